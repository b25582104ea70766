//! The numbers and words that stand in no table. `figures.toml` explains each.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::games::albion::money::Money;
use crate::games::albion::terms::{Sex, SocialClass};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleFigures {
    pub least_score: i32,
    pub first_hit_die: Dice,
    pub benefit_rolls: u8,
    pub background_bonus: i8,
    pub base_save_dc: i32,
    pub least_save_dc: i32,
    pub base_move_ft: i32,
    pub load_limit: i32,
    pub coins_per_item: std::num::NonZeroU64,
    pub surprise_bonus: i32,
    pub charge_bonus: i32,
    pub shield_parry_bonus: i32,
    pub named_weapon_bonus: i32,
    pub berserk: Berserk,
    pub common_tongue: String,
    pub learned_tongue: String,
    pub savings: Savings,
    pub bequest: SocialClass,
    pub family: Family,
    pub height: Height,
    pub score_methods: IndexMap<String, Dice>,
    pub titles: IndexMap<Sex, Vec<String>>,
    pub honours: IndexMap<String, SocialClass>,
    pub words: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Berserk {
    pub armour: i32,
    pub bonus: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Savings {
    pub dice: Dice,
    pub coin: Money,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Family {
    pub parent_lives: u32,
    pub born: Dice,
    pub died: Dice,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Height {
    pub spread: Dice,
    pub women: i64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Words {
    pub prayer: String,
    pub magic: String,
    pub lore: String,
    pub no_magic_in_armour: String,
    pub reminders: Vec<Reminder>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reminder {
    pub name: String,
    pub text: String,
}
