//! Figures in a description that grow with the character.

use std::num::NonZeroU8;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use crate::games::albion::terms::{Ability, Level};
use crate::tables::Row;
use crate::wording::plain;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scale {
    base: i16,
    per_level: i16,
    /// Counts only each so many levels.
    every: Option<NonZeroU8>,
    round_up: bool,
    /// An ability whose modifier is added.
    plus: Option<Ability>,
    least: Option<i16>,
    unit: Option<String>,
}

/// The figures of one description, by the names of its blanks.
pub type Scales = IndexMap<String, Scale>;

/// A description with this character's numbers in it.
pub fn scaled(text: &str, scales: &Scales, level: Level, modifier: impl Fn(Ability) -> i32) -> String {
    let blanks: Vec<_> = scales.iter().map(|(name, scale)| (name.as_str(), scale.at(level, &modifier))).collect();
    crate::wording::filled(text, &blanks)
}

/// Fills a row's blanks with formulas, for a reader who is no character in particular.
pub fn put_in_general_terms(row: &mut Row) {
    let Some(scales) = row.fields.get("figures").and_then(|figures| Scales::deserialize(figures).ok()) else { return };
    let blanks: Vec<_> = scales.iter().map(|(name, scale)| (name.as_str(), scale.formula())).collect();
    for value in row.fields.values_mut() {
        if let Value::String(text) = value {
            *text = crate::wording::filled(text, &blanks);
        }
    }
}

impl Scale {
    /// Such as `(3 + level) days` or `(10 × level) minutes`.
    fn formula(&self) -> String {
        let times = Some(self.per_level.abs())
            .filter(|times| *times > 1)
            .map(|times| format!("{times} × "))
            .unwrap_or_default();
        let every = self
            .every
            .map(|every| format!(" ÷ {every}, rounded {}", if self.round_up { "up" } else { "down" }))
            .unwrap_or_default();
        let terms = [
            (self.base != 0).then(|| format!("+ {}", self.base)),
            (self.per_level != 0)
                .then(|| format!("{} {times}level{every}", if self.per_level < 0 { "−" } else { "+" })),
            self.plus.map(|ability| format!("+ {}", ability.id().to_uppercase())),
        ];
        let sum = terms.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let least = self.least.map(|least| format!(", at least {least}")).unwrap_or_default();
        let unit = self
            .unit
            .as_deref()
            .map_or(String::new(), |unit| format!(" {unit}{}", if unit == "ft" { "" } else { "s" }));
        format!("({}{least}){unit}", sum.trim_start_matches("+ "))
    }

    fn at(&self, level: Level, modifier: impl Fn(Ability) -> i32) -> String {
        let every = self.every.map_or(1, |every| i32::from(every.get()));
        let steps = (level.0 + if self.round_up { every - 1 } else { 0 }) / every;
        let number = i32::from(self.base) + i32::from(self.per_level) * steps + self.plus.map_or(0, modifier);
        let number = self.least.map_or(number, |least| number.max(least.into()));
        match self.unit.as_deref() {
            None => plain(number),
            Some("minute") if number >= 120 && number % 30 == 0 => {
                format!("{}{} hours", number / 60, if number % 60 == 0 { "" } else { "½" })
            }
            Some(unit) if number == 1 || unit == "ft" => format!("{number} {unit}"),
            Some(unit) => format!("{number} {unit}s"),
        }
    }
}
