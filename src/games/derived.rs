//! Derived figures in a saved record, which are written for other programs.
//!
//! One that a GM edits must win, yet one that merely went stale, because a score was edited, must not.
//! A checksum of each figure as it was written tells the two apart.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use super::json;
use crate::problem::{Problem, typed};

const CHECKSUMS: &str = "checksums";

/// The figures that people look for come early: after the choice of this name.
pub fn write(choices: impl Serialize, derived: impl Serialize, after: &str) -> Value {
    let (choices, derived) = (object(choices), object(derived));
    let checksums: Vec<String> = derived.iter().map(|(key, value)| checksum(key, value)).collect();
    let mut saved = Map::with_capacity(choices.len() + derived.len() + 1);
    let mut derived = Some(derived);
    for (key, value) in choices {
        let figures = if key == after { derived.take() } else { None };
        saved.insert(key, value);
        saved.extend(figures.into_iter().flatten());
    }
    saved.insert(CHECKSUMS.into(), checksums.join(" ").into());
    saved.into()
}

/// The derived figures that were changed by hand.
pub struct Edits(Map<String, Value>);

/// Parts a record's choices from the derived figures of these names.
pub fn read<T: DeserializeOwned>(saved: &Value, derived: &[&str]) -> Result<(T, Edits), Problem> {
    let mut choices = saved.as_object().cloned().ok_or_else(|| Problem::new("expected a character, in { braces }"))?;
    let checksums = choices.shift_remove(CHECKSUMS).unwrap_or_default();
    let is_edited = |key: &str, value: &Value| !checksums.as_str().unwrap_or("").contains(&checksum(key, value));
    let figures = derived.iter().filter_map(|key| choices.shift_remove_entry(*key));
    let edits = figures.filter(|(key, value)| !value.is_null() && is_edited(key, value)).collect();
    Ok((typed(Value::Object(choices))?, Edits(edits)))
}

impl Edits {
    /// The overrides, with each edit that differs from what is derived.
    pub fn over<T: Serialize + DeserializeOwned + Clone, D: Serialize>(
        self,
        overrides: &T,
        derived: impl FnOnce() -> D,
    ) -> Result<T, Problem> {
        if self.0.is_empty() {
            return Ok(overrides.clone());
        }
        let (derived, mut overrides) = (object(derived()), object(overrides));
        overrides.extend(self.0.into_iter().filter(|(key, value)| derived.get(key) != Some(value)));
        typed(Value::Object(overrides))
    }
}

fn object(value: impl Serialize) -> Map<String, Value> {
    match json(value) {
        Value::Object(map) => map,
        _ => Map::new(),
    }
}

/// The order of keys is left out, since other programs may sort them.
fn checksum(key: &str, value: &Value) -> String {
    let mut value = value.clone();
    value.sort_all_objects();
    let digest = Sha256::new().chain_update(key).chain_update(value.to_string()).finalize();
    format!("{:08x}", u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]]))
}
