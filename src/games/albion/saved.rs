//! A character in a saved file: the choices, and beside them the derived figures.

use serde_json::Value;

use super::character::Character;
use super::creation::{Method, complete};
use super::figures::Figures;
use super::rules::Rules;
use crate::dice::Seed;
use crate::games::derived;
use crate::problem::Result;

const DERIVED: [&str; 10] =
    ["hp", "ac", "save_dc", "initiative", "move_ft", "load", "languages", "saves", "skills", "attacks"];

pub fn write(figures: &Figures) -> Value {
    derived::write(figures.character, figures.all(), "abilities")
}

pub fn read(rules: &Rules, saved: &Value, seed: Seed) -> Result<Character> {
    let (draft, edits) = derived::read(saved, &DERIVED)?;
    let mut character = complete(rules, rules.vet(draft)?, seed, &Method::default(), &[]);
    character.overrides = edits.over(&character.overrides, || Figures::new(rules, &character).all())?;
    Ok(character)
}
