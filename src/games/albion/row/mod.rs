//! A character as a row of a spreadsheet. A row holds every choice; a filled derived column is an override.

mod lists;
mod read;
mod write;

pub use read::read;
pub use write::write;

use super::terms::Class;
use crate::games::Member;
use crate::terms::term;

term!(Column, "column":
    Player = "Player" | "player name" | "played by",
    Class = "Class" | "character class",
    Level = "Level" | "lvl" | "lv" | "lev",
    Sex = "Sex" | "gender",
    Alignment = "Alignment" | "align" | "al",
    SocialClass = "Social class" | "station" | "social" | "social status",
    Str = "STR" | "strength",
    Dex = "DEX" | "dexterity",
    Con = "CON" | "constitution",
    Int = "INT" | "intelligence",
    Wis = "WIS" | "wisdom",
    Cha = "CHA" | "charisma" | "chr",
    Hp = "HP" | "hit points" | "hits" | "max hp",
    Ac = "AC" | "armour class" | "armor class",
    SaveDc = "Save DC" | "save" | "saving throw",
    Initiative = "Initiative" | "init",
    Move = "Move" | "movement" | "move ft" | "speed",
    Armour = "Armour" | "armor",
    Shield = "Shield",
    Weapons = "Weapons" | "weapon",
    NamedWeapon = "Named weapon",
    Gear = "Gear" | "equipment" | "items" | "inventory" | "possessions",
    Purse = "Purse" | "money" | "coin" | "coins" | "cash",
    Notes = "Notes" | "note",
    Age = "Age",
    Looks = "Looks" | "appearance",
    Manner = "Manner",
    Motive = "Motive" | "motivation",
    Family = "Family",
    Lineage = "Lineage",
    Ethnicity = "Ethnicity",
    Background = "Background skill",
    Event = "Prior event",
    EventDetail = "Event detail",
    BirthLanguages = "Birth languages",
    StartingPurse = "Starting purse",
    Savings = "Savings",
    HitDice = "Hit dice rolled" | "hit dice",
    Miracle = "First miracle",
    Benefits = "Benefits",
    AdvancedFrom = "Advanced from",
    Languages = "Languages" | "language",
    Load = "Load",
    Saves = "Saves",
    Skills = "Skills",
    Attacks = "Attacks",
    Seed = "Seed",
);

/// Whether most rows name a class of this game.
pub fn recognises(members: &[Member]) -> bool {
    let classes = members
        .iter()
        .flat_map(|member| &member.cells)
        .filter(|cell| Column::from_word(&cell.name) == Some(Column::Class));
    let known: Vec<bool> = classes.map(|cell| cell.text.parse::<Class>().is_ok()).collect();
    known.iter().filter(|known| **known).count() * 4 > known.len() * 3
}
