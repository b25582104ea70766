//! Looks, manner and motive, from tables of our own.

use super::Creation;
use crate::dice::Stream;
use crate::games::albion::character::Character;
use crate::games::albion::terms::{Sex, SocialClass};

impl Creation<'_> {
    /// A line from a table that nobody else in the company has.
    pub(super) fn line(&self, given: &Option<String>, table: &str, theirs: impl Fn(&Character) -> &str) -> String {
        self.given_or(given, table, |stream| {
            let roll =
                |stream: &mut Stream| self.rules.tables.get(table).map(|table| self.rules.tables.roll(table, stream));
            let is_free = |line: &String| !self.company.iter().any(|other| theirs(other).ends_with(line));
            stream.until(|stream| roll(stream).unwrap_or_default(), is_free)
        })
    }

    pub(super) fn looks(&self, character: &Character) -> String {
        let (rules, class) = (self.rules, &self.rules.classes[&character.class]);
        self.given_or(&self.draft.looks, "build", |stream| {
            let outsider = class.outsider.as_ref().filter(|_| character.social_class == SocialClass::Outsider);
            let average = outsider.map_or(self.station(class, character.social_class).height, |born| born.height);
            let shorter = if character.sex == Sex::Female { rules.figures.height.women } else { 0 };
            let height = match average + rules.figures.height.spread.roll(stream) - shorter {
                inches if inches % 12 == 0 => format!("{} ft", inches / 12),
                inches => format!("{} ft {} in", inches / 12, inches % 12),
            };
            let hair = rules.tables.resolve(&rules.birth.peoples[&character.ethnicity].hair, stream);
            format!("{height}, {hair} hair. {}", self.line(&None, "looks", |other| &other.looks))
        })
    }
}
