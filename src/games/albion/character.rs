//! A character: only what was rolled or chosen, and what a GM overrode. All else is derived.

use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize};

use super::gain::Gain;
use super::money::Money;
use super::terms::{Ability, Alignment, Class, Figure, Level, People, Score, Sex, SocialClass};
use crate::dice::Seed;
use crate::games::Line;

#[derive(Debug, Clone, Serialize)]
pub struct Character {
    pub name: String,
    pub player: String,
    pub class: Class,
    pub level: Level,
    /// What it has gained since this level is marked as new.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advanced_from: Option<Level>,
    pub sex: Sex,
    pub alignment: Alignment,
    pub social_class: SocialClass,
    /// Which sort of great house an aristocrat comes from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lineage: Option<String>,
    pub ethnicity: People,
    pub age: Figure,
    pub abilities: Abilities<Score>,
    pub background: String,
    pub event: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event_detail: Option<String>,
    pub birth_languages: Vec<String>,
    pub family: String,
    pub looks: String,
    pub manner: String,
    pub motive: String,
    pub notes: String,
    /// A roster's columns that mean nothing to the rules.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub extras: Vec<Line>,
    pub armour: Option<String>,
    pub shield: bool,
    pub weapons: Vec<String>,
    pub named_weapon: Option<NamedWeapon>,
    pub gear: Vec<Item>,
    pub purse: Money,
    pub starting_purse: Money,
    pub savings: Money,
    /// The faces rolled at level 0 and level 1.
    pub hit_dice: Vec<Figure>,
    /// A cleric's first miracle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub miracle: Option<String>,
    pub benefits: Vec<Benefit>,
    pub overrides: Overrides,
    pub seed: Seed,
}

/// A character with blanks, which creation fills in.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Draft {
    pub name: Option<String>,
    pub player: Option<String>,
    pub class: Option<Class>,
    pub level: Option<Level>,
    pub advanced_from: Option<Level>,
    pub sex: Option<Sex>,
    pub alignment: Option<Alignment>,
    pub social_class: Option<SocialClass>,
    pub lineage: Option<String>,
    pub ethnicity: Option<People>,
    pub age: Option<Figure>,
    pub abilities: Abilities<Option<Score>>,
    pub background: Option<String>,
    pub event: Option<String>,
    pub event_detail: Option<String>,
    pub birth_languages: Option<Vec<String>>,
    pub family: Option<String>,
    pub looks: Option<String>,
    pub manner: Option<String>,
    pub motive: Option<String>,
    pub notes: Option<String>,
    pub extras: Vec<Line>,
    #[serde(deserialize_with = "given")]
    pub armour: Option<Option<String>>,
    pub shield: Option<bool>,
    pub weapons: Option<Vec<String>>,
    #[serde(deserialize_with = "given")]
    pub named_weapon: Option<Option<NamedWeapon>>,
    pub gear: Option<Vec<Item>>,
    pub purse: Option<Money>,
    pub starting_purse: Option<Money>,
    pub savings: Option<Money>,
    pub hit_dice: Vec<Figure>,
    pub miracle: Option<String>,
    pub benefits: Vec<Benefit>,
    pub overrides: Overrides,
    pub seed: Option<Seed>,
}

/// Tells a `null`, which means "has none", from a key that is left out.
fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(value: D) -> Result<Option<T>, D::Error> {
    T::deserialize(value).map(Some)
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Abilities<T> {
    pub str: T,
    pub dex: T,
    pub con: T,
    pub int: T,
    pub wis: T,
    pub cha: T,
}

impl<T: Copy> Abilities<T> {
    /// Fills them in the book's order.
    pub fn from_fn(mut each: impl FnMut(Ability) -> T) -> Self {
        use Ability::*;
        Self { str: each(Str), dex: each(Dex), con: each(Con), int: each(Int), wis: each(Wis), cha: each(Cha) }
    }

    pub fn get(&self, ability: Ability) -> T {
        [self.str, self.dex, self.con, self.int, self.wis, self.cha][ability as usize]
    }
}

/// One roll or pick on a class's benefit table.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Benefit {
    pub level: Level,
    /// What the die showed. None for a pick.
    pub roll: Option<i64>,
    pub gains: Vec<Gain>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedWeapon {
    pub weapon: String,
    pub name: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub name: String,
    #[serde(default = "one")]
    pub count: u16,
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.count == 1 { f.write_str(&self.name) } else { write!(f, "{} ×{}", self.name, self.count) }
    }
}

pub fn one() -> u16 {
    1
}

/// Derived figures that a GM has set by hand.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Overrides {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hp: Option<Figure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ac: Option<Figure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub save_dc: Option<Figure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub initiative: Option<Figure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_ft: Option<Figure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub load: Option<Figure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub languages: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saves: Option<IndexMap<String, Figure>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skills: Option<IndexMap<String, Figure>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attacks: Option<Vec<Attack>>,
}

/// One way of striking, with everything counted in.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub weapon: String,
    pub to_hit: Figure,
    pub damage: String,
    /// The weapon's own modifier. None for a missile.
    pub initiative: Option<Figure>,
    #[serde(default)]
    pub notes: String,
}
