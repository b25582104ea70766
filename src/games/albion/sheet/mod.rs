//! The words and figures of a character's sheet, ready for its template.

mod news;
mod powers;
mod story;
mod talents;
mod view;

use serde::Serialize;

pub use view::{role_of, view, weapons_in_brief};

use self::powers::Powers;
use super::figures::Figures;
use super::money::Money;
use super::rules::{Reminder, Rules};
use super::terms::{Ability, SocialClass};
use crate::games::{HOUSE, Line};
use crate::wording::{capitalised, plain, signed};

#[derive(Default, Serialize)]
pub struct Sheet<'a> {
    name: &'a str,
    level: i32,
    is_caster: bool,
    subtitle: String,
    player: &'a str,
    experience: String,
    alignment: String,
    languages: String,
    literacy: &'static str,
    abilities: Vec<AbilityLine<'a>>,
    hp: Option<i32>,
    stats: [Line; 5],
    saves: Vec<Line>,
    attacks: Vec<AttackLine>,
    skills: Vec<Line>,
    hindrance: String,
    news: Option<Line>,
    talents: Vec<Line>,
    powers: Vec<Powers>,
    gear: Vec<Line>,
    load: String,
    purse: [String; 3],
    coins: String,
    savings: String,
    story: Vec<Line>,
    extras: Vec<Line>,
    notes: &'a str,
    reminders: &'a [Reminder],
}

#[derive(Serialize)]
struct AbilityLine<'a> {
    id: &'static str,
    name: &'a str,
    uses: &'a str,
    score: String,
    modifier: String,
}

#[derive(Serialize)]
struct AttackLine {
    weapon: String,
    to_hit: String,
    damage: String,
    initiative: String,
    notes: String,
}

const STATS: [&str; 5] = ["Hit points", "Armour", "Save", "Initiative", "Move"];

impl<'a> Sheet<'a> {
    pub fn blank(rules: &'a Rules) -> Self {
        Self {
            abilities: abilities(rules, |_| Default::default()),
            stats: STATS.map(|name| Line::new(name, "")),
            saves: rules.skills.saves.iter().map(|save| Line::new(&save.name, "")).collect(),
            reminders: &rules.figures.words.reminders,
            ..Self::default()
        }
    }

    pub fn new(figures: &Figures<'a>) -> Self {
        let (rules, character) = (figures.rules, figures.character);
        let skills = figures.skills();
        let hindrance = Some(figures.hindrance()).filter(|hindrance| *hindrance != 0);
        let savings = Some(character.savings).filter(|savings| *savings != Money::NONE);
        Self {
            name: &character.name,
            level: figures.level(),
            is_caster: figures.class.prays || figures.class.summons,
            subtitle: subtitle(figures),
            player: &character.player,
            experience: experience(figures),
            alignment: capitalised(character.alignment.id()),
            languages: languages(figures),
            literacy: if figures.is_literate() { "can read" } else { "cannot read" },
            abilities: abilities(rules, |ability| {
                (character.abilities.get(ability).to_string(), signed(figures.modifier(ability)))
            }),
            hp: Some(figures.hp()),
            stats: stats(figures),
            saves: figures.saves().into_iter().map(|(name, bonus)| Line::new(name, signed(bonus.0))).collect(),
            attacks: attacks(figures),
            skills: (skills.iter().filter(|(name, _)| rules.skills.lore(name).is_none()))
                .map(|(name, bonus)| Line::new(name, signed(bonus.0)).noted(rules.skills.basis(name).0.id()))
                .collect(),
            hindrance: hindrance
                .map(|by| format!("Your kit gives {} on other DEX checks.", signed(by)))
                .unwrap_or_default(),
            news: news::news(figures),
            talents: talents::talents(figures, &skills),
            powers: powers::powers(figures, &skills),
            gear: gear(figures),
            load: format!("load {} of {}", figures.load(), figures.load_limit()),
            purse: character.purse.coins().map(|count| count.to_string()),
            coins: character.purse.to_string(),
            savings: savings.map(|savings| format!("Has earned {savings} in savings.{HOUSE}")).unwrap_or_default(),

            story: story::story(figures),
            extras: character.extras.iter().map(Line::labelled).collect(),
            notes: &character.notes,
            reminders: &rules.figures.words.reminders,
        }
    }
}

fn abilities(rules: &Rules, values: impl Fn(Ability) -> (String, String)) -> Vec<AbilityLine<'_>> {
    let lines = rules.birth.abilities.values().map(|ability| {
        let (score, modifier) = values(ability.id);
        AbilityLine { id: ability.id.id(), name: &ability.name, uses: &ability.uses, score, modifier }
    });
    lines.collect()
}

fn subtitle(figures: &Figures) -> String {
    let (character, class) = (figures.character, figures.class);
    let born = match (&character.lineage, figures.rules.birth.stations.get(&character.social_class), &class.outsider) {
        (Some(lineage), ..) => format!("of {lineage}"),
        (_, Some(station), _) => station.born.clone(),
        (.., Some(outsider)) => outsider.born.clone(),
        _ => format!("an {}", SocialClass::Outsider),
    };
    format!("Level {} {}, {born}, aged {}", character.level, class.noun(), character.age)
}

fn experience(figures: &Figures) -> String {
    let xp = |level: i32| figures.rules.experience.at(level.into()).map(|row| row.xp);
    match (xp(figures.level()), xp(figures.level() + 1)) {
        (Some(has), Some(next)) => format!("{has} of {next}"),
        (Some(has), None) => has.to_string(),
        _ => String::new(),
    }
}

fn languages(figures: &Figures) -> String {
    let mark = if figures.house_language().is_some() { HOUSE } else { "" };
    figures.languages().join(", ") + mark
}

fn stats(figures: &Figures) -> [Line; 5] {
    let healing = match figures.healing() {
        ..=0 => "heals 1 in 2 nights".to_owned(),
        hp => format!("heals {hp} a night"),
    };
    let armour = match (i32::from(figures.armour().against_missiles), figures.shield()) {
        (0, Some(shield)) => format!("{} without shield", plain(figures.ac() - i32::from(shield.armour))),
        (0, None) => figures.character.armour.as_ref().map_or("unarmoured", |_| "with helmet").to_owned(),
        (more, _) => format!("{} against missiles", plain(figures.ac() + more)),
    };
    let values = [
        (plain(figures.hp()), healing),
        (plain(figures.ac()), armour),
        (plain(figures.save_dc()), "to reach on d20".to_owned()),
        (signed(figures.initiative()), "on a d6".to_owned()),
        (format!("{}′", plain(figures.move_ft())), format!("run {}′", plain(3 * figures.move_ft()))),
    ];
    let mut names = STATS.into_iter();
    values.map(|(value, note)| Line::new(names.next().unwrap_or_default(), value).noted(note))
}

fn attacks(figures: &Figures) -> Vec<AttackLine> {
    let lines = figures.attacks().into_iter().map(|attack| AttackLine {
        weapon: attack.weapon,
        to_hit: signed(attack.to_hit.0),
        damage: attack.damage.replace('-', "−"),
        initiative: attack.initiative.map_or("–".to_owned(), |by| signed(by.0)),
        notes: attack.notes,
    });
    lines.collect()
}

/// What is worn and held, then what counts towards load, then the rest.
fn gear(figures: &Figures) -> Vec<Line> {
    let (character, equipment) = (figures.character, &figures.rules.equipment);
    let mut lines: Vec<Line> = character.armour.iter().map(|armour| Line::new(armour, "worn")).collect();
    lines.extend(figures.shield().map(|shield| Line::new(&shield.name, "held")));
    lines.extend(character.weapons.iter().map(|weapon| Line::new(weapon, "1")));
    let mut items: Vec<_> = character.gear.iter().map(|item| (item, equipment.load_of(item))).collect();
    items.sort_by_key(|(_, load)| *load == 0);
    lines.extend(
        items
            .into_iter()
            .map(|(item, load)| Line::new(item.to_string(), if load == 0 { String::new() } else { load.to_string() })),
    );
    lines
}
