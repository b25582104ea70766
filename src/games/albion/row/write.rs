//! From a character to its cells.

use super::Column;
use super::lists::{write_attacks, write_benefits, write_bonuses};
use crate::games::Line;
use crate::games::albion::character::{Character, Item};
use crate::games::albion::money::Money;
use crate::games::albion::terms::Figure;
use crate::games::cells::{NONE, SEED_PREFIX, joined};

pub fn write(character: &Character) -> Vec<Line> {
    let known = Column::ALL.iter().map(|column| Line::new(column.id(), cell(character, *column)));
    [Line::new("Name", &character.name)].into_iter().chain(known).chain(character.extras.iter().cloned()).collect()
}

fn cell(character: &Character, column: Column) -> String {
    let (scores, overrides) = (character.abilities, &character.overrides);
    let figure = |figure: Option<Figure>| figure.map(|figure| figure.0.to_string()).unwrap_or_default();
    let optional = |text: &Option<String>| text.clone().unwrap_or_default();
    let prose = |text: &String| if text.is_empty() { NONE.to_owned() } else { text.clone() };
    match column {
        Column::Player => character.player.clone(),
        Column::Class => character.class.to_string(),
        Column::Level => character.level.to_string(),
        Column::AdvancedFrom => character.advanced_from.map(|level| level.to_string()).unwrap_or_default(),
        Column::Sex => character.sex.to_string(),
        Column::Alignment => character.alignment.to_string(),
        Column::SocialClass => character.social_class.to_string(),
        Column::Str => scores.str.to_string(),
        Column::Dex => scores.dex.to_string(),
        Column::Con => scores.con.to_string(),
        Column::Int => scores.int.to_string(),
        Column::Wis => scores.wis.to_string(),
        Column::Cha => scores.cha.to_string(),
        Column::Hp => figure(overrides.hp),
        Column::Ac => figure(overrides.ac),
        Column::SaveDc => figure(overrides.save_dc),
        Column::Initiative => figure(overrides.initiative),
        Column::Move => figure(overrides.move_ft),
        Column::Load => figure(overrides.load),
        Column::Armour => character.armour.clone().unwrap_or(NONE.into()),
        Column::Shield => if character.shield { "yes" } else { "no" }.into(),
        Column::Weapons => joined(&character.weapons),
        Column::NamedWeapon => {
            character.named_weapon.as_ref().map_or(NONE.into(), |it| format!("{}: {}", it.weapon, it.name))
        }
        Column::Gear => joined(character.gear.iter().map(Item::to_string)),
        Column::Purse => money(character.purse),
        Column::StartingPurse => money(character.starting_purse),
        Column::Savings => money(character.savings),
        Column::Notes => character.notes.clone(),
        Column::Age => figure(Some(character.age)),
        Column::Looks => prose(&character.looks),
        Column::Manner => prose(&character.manner),
        Column::Motive => prose(&character.motive),
        Column::Family => prose(&character.family),
        Column::Background => prose(&character.background),
        Column::Event => prose(&character.event),
        Column::EventDetail => optional(&character.event_detail),
        Column::Lineage => optional(&character.lineage),
        Column::Ethnicity => character.ethnicity.to_string(),
        Column::BirthLanguages => joined(&character.birth_languages),
        Column::HitDice => character.hit_dice.iter().map(Figure::to_string).collect::<Vec<_>>().join(" and "),
        Column::Miracle => optional(&character.miracle),
        Column::Benefits => write_benefits(&character.benefits),
        Column::Languages => overrides.languages.as_ref().map(joined).unwrap_or_default(),
        Column::Saves => overrides.saves.as_ref().map(write_bonuses).unwrap_or_default(),
        Column::Skills => overrides.skills.as_ref().map(write_bonuses).unwrap_or_default(),
        Column::Attacks => overrides.attacks.as_deref().map(write_attacks).unwrap_or_default(),
        Column::Seed => format!("{SEED_PREFIX}{}", character.seed),
    }
}

/// In full, since a spreadsheet may take a lone `5p` for five in the afternoon.
fn money(money: Money) -> String {
    let [pounds, shillings, pence] = money.coins();
    format!("{pounds}L {shillings}sh {pence}p")
}
