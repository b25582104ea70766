//! Miracles, magic and lores: each with its difficulty, the character's bonus and its effect.

use indexmap::IndexMap;
use serde::Serialize;

use crate::games::Line;
use crate::games::albion::figures::Figures;
use crate::games::albion::rules::{Art, scaled};
use crate::games::albion::terms::Figure;
use crate::wording::{listed, signed};

#[derive(Serialize)]
pub struct Powers {
    id: &'static str,
    pub title: &'static str,
    rule: String,
    pub powers: Vec<Power>,
}

#[derive(Default, Serialize)]
pub struct Power {
    pub name: String,
    pub dc: String,
    pub bonus: String,
    pub effect: String,
    /// Goods that it needs and the character lacks.
    pub lacks: String,
    /// The talismans of a planet.
    pub parts: Vec<Line>,
    /// What holds for this power and the others of its magical skill, which follow it.
    pub preface: Option<Line>,
}

pub fn powers(figures: &Figures, skills: &IndexMap<String, Figure>) -> Vec<Powers> {
    let words = &figures.rules.figures.words;
    let miracles = figures.miracles().into_iter().map(|art| power(figures, art, figures.prayer_bonus(art)));
    let casting = if figures.casting_penalty().is_some() { &words.magic } else { &words.no_magic_in_armour };
    let lores = skills.iter().filter_map(|(name, bonus)| {
        let lore = figures.rules.skills.lore(name)?;
        let (name, dc, effect) = (name.clone(), lore.dc.clone(), lore.effect.clone());
        Some(Power { name, dc, bonus: signed(bonus.0), effect, ..Power::default() })
    });
    let groups = [
        Powers { id: "miracles", title: "Miracles", rule: words.prayer.clone(), powers: miracles.collect() },
        Powers { id: "magic", title: "Magic", rule: casting.clone(), powers: magic(figures) },
        Powers { id: "lores", title: "Lores", rule: words.lore.clone(), powers: lores.collect() },
    ];
    groups.into_iter().filter(|group| !group.powers.is_empty()).collect()
}

fn magic(figures: &Figures) -> Vec<Power> {
    let magic = &figures.rules.magic;
    let summoning = magic.summoning.iter().filter(|_| figures.summons());
    let mut powers: Vec<_> =
        summoning.map(|art| power(figures, art, figures.magic_bonus(magic.summoning_name()))).collect();
    for school in magic.schools.iter() {
        let mut preface = school.rule.as_ref().map(|rule| Line::new(&school.name, rule));
        for art in figures.arts(school) {
            // A rank of alchemy has no check of its own, but each of its recipes does.
            let arts: Vec<&Art> = if art.dc.is_some() { vec![art] } else { magic.parts_of(art).collect() };
            let bonus = figures.magic_bonus(&school.name);
            powers.extend(arts.into_iter().map(|art| Power { preface: preface.take(), ..power(figures, art, bonus) }));
        }
    }
    powers
}

fn power(figures: &Figures, art: &Art, bonus: i32) -> Power {
    let (character, equipment) = (figures.character, &figures.rules.equipment);
    let effect = |art: &Art| scaled(&art.effect, &art.figures, character.level, |ability| figures.modifier(ability));
    let owns = |name: &String| {
        character.gear.iter().any(|item| equipment.good(&item.name).is_some_and(|good| good.name == *name))
    };
    let lacking: Vec<String> = (art.needs.iter().filter(|name| !owns(name)))
        .map(|name| match equipment.good(name).and_then(|good| good.price) {
            Some(price) => format!("{} ({})", name.to_lowercase(), price.0),
            None => name.to_lowercase(),
        })
        .collect();
    Power {
        name: art.name.clone(),
        dc: art.dc.clone().unwrap_or_default(),
        bonus: signed(bonus),
        effect: effect(art),
        lacks: if lacking.is_empty() { String::new() } else { format!("To buy: {}.", listed(&lacking)) },
        parts: figures.rules.magic.parts_of(art).map(|part| Line::new(&part.name, effect(part))).collect(),
        preface: None,
    }
}
