//! A demon in words and figures.

use serde_json::Value;

use super::{DemonRecord, Power, Rank, sigil};
use crate::dice::Seed;
use crate::games::albion::encounters::{save_dc_of, to_hit_of};
use crate::games::{Detail, Emblem, HOUSE, Line, Record, View, json};
use crate::tables::Chart;
use crate::wording::{filled, plain, signed};

impl DemonRecord {
    fn rank(&self) -> &Rank {
        self.hierarchy.ranks.iter().nth(self.rung).expect("the rung came from this table")
    }

    fn traits(&self) -> Vec<Line> {
        let held = self.hierarchy.traits.iter().filter(|it| it.from_rank <= self.rung + 1);
        let lines = held.filter_map(|it| {
            let own = it.own.as_ref().map(|own| own.get(self.rung + 1 - it.from_rank).or(own.last()));
            let text = own.unwrap_or(Some(&it.effect))?;
            Some(Line::new(&it.name, filled(text, &[("below_half", plain((self.demon.hd.0 - 1) / 2))])))
        });
        lines.collect()
    }

    fn facts(&self) -> Vec<Line> {
        let (demon, rank) = (&self.demon, self.rank());
        let attacks = format!("{}, at {}{HOUSE} to hit", rank.strikes, signed(to_hit_of(demon.hd.0)));
        let daily = rank.daily_talisman.map(|cost| format!(", or {cost} for one a day")).unwrap_or_default();
        Line::filled([
            Line::new("Attacks", if rank.breath.is_empty() { attacks } else { format!("{attacks}; {}", rank.breath) }),
            Line::new("Techniques", demon.techniques.join(", ")),
            Line::new("Calls allies", &rank.allies),
            Line::new("Sends at most", &rank.servants),
            Line::new("Talisman", format!("{} for one use{daily}", rank.talisman)),
        ])
    }
}

/// A power that the tables lack is printed by its name alone.
fn explained(chart: &Chart<Power>, names: &[String], grade: &str) -> Vec<Line> {
    let effect = |name: &String| chart.named(name).map_or("", |power| &power.effect);
    names.iter().map(|name| Line::new(format!("{name} ({grade})"), effect(name))).collect()
}

impl Record for DemonRecord {
    fn name(&self) -> &str {
        &self.demon.name
    }

    fn view(&self, detail: Detail) -> View {
        let (demon, rank, traits) = (&self.demon, self.rank(), self.traits());
        let mut facts = self.facts();
        let paragraphs = if detail == Detail::Full {
            let minor = explained(&self.hierarchy.minor, &demon.minor_powers, "minor power");
            [minor, explained(&self.hierarchy.major, &demon.major_powers, "major power"), traits].concat()
        } else {
            let traits: Vec<&str> = traits.iter().map(|line| &*line.name).collect();
            facts.extend(Line::filled([
                Line::new("Minor powers", demon.minor_powers.join(", ")),
                Line::new("Major powers", demon.major_powers.join(", ")),
                Line::new("Traits", traits.join(", ")),
            ]));
            Vec::new()
        };
        let own = [
            Line::new("HD", demon.hd.to_string()),
            Line::new("HP", demon.hp.to_string()),
            Line::new("AC", demon.ac.to_string()),
            Line::new(format!("Save{HOUSE}"), plain(save_dc_of(demon.hd.0))),
            Line::new(format!("Morale{HOUSE}"), plain(rank.morale)),
        ];
        let bargain = [
            Line::new("Summon DC", plain(rank.dc)),
            Line::new("Dominate", signed(rank.penalty)),
            Line::new("Teaches", format!("{}%", rank.teaches)),
        ];
        View {
            title: demon.name.clone(),
            subtitle: format!("A {} among demons", rank.name.to_lowercase()),
            opening: format!("{} {}", demon.appearance, demon.desire).trim().to_owned(),
            stats: vec![own.into(), bargain.into()],
            boxes: Some(demon.hp.0),
            has_house_rules: true,
            facts,
            paragraphs,
            ..View::default()
        }
    }

    fn emblem(&self) -> Option<Emblem> {
        Some(sigil::draw(&self.demon.seed.clone().unwrap_or(Seed::from(self.name())), self.rung + 1))
    }

    fn saved(&self) -> Value {
        json(&self.demon)
    }

    fn cells(&self) -> Vec<Line> {
        self.view(Detail::Brief).cells()
    }

    fn seed(&self) -> Option<&Seed> {
        self.demon.seed.as_ref()
    }
}
