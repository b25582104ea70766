//! Everything that follows from a character's skills, as a panel for each.

mod beasts;
mod foraging;
mod home;
mod learning;
mod swimming;

use indexmap::IndexMap;
use serde::Serialize;

use super::character::{Attribute, Bundle, Character, Figure, Skill};
use super::formulas::over;
use super::rules::Rules;
use crate::games::{HOUSE, Line};
use crate::wording::plain;

pub struct Worked<'a> {
    pub rules: &'a Rules,
    pub character: &'a Character,
}

#[derive(Default, Serialize)]
pub struct Panel {
    pub title: &'static str,
    /// What the AV is made of.
    pub basis: &'static str,
    pub values: Vec<Av>,
    pub grids: Vec<Grid>,
    pub lines: Vec<Line>,
    /// The figures that a small card has room for.
    #[serde(skip)]
    pub gist: String,
}

#[derive(Serialize)]
pub struct Av {
    /// The subject, or nothing for a skill that has none.
    pub subject: String,
    pub sl: i32,
    pub shown: String,
    #[serde(skip)]
    key: String,
    #[serde(skip)]
    value: i32,
}

/// The first row holds the headings, and the first cell of each row its name.
pub type Grid = Vec<Vec<String>>;

fn row(name: &str, cells: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    [name.to_owned()].into_iter().chain(cells.into_iter().map(|cell| cell.to_string())).collect()
}

/// The figures that a saved file holds for other programs.
#[derive(Serialize)]
pub struct Derived {
    swim_speed: Option<i32>,
    av: IndexMap<String, Figure>,
}

impl<'a> Worked<'a> {
    pub fn new(rules: &'a Rules, character: &'a Character) -> Self {
        Self { rules, character }
    }

    pub fn panels(&self) -> Vec<Panel> {
        let panels = [
            self.swimmer(),
            self.forager(),
            self.horseman(),
            self.drover(),
            self.lore(),
            self.linguist(),
            self.literatus(),
            self.dancer(),
            self.crafts(),
        ];
        panels.into_iter().flatten().collect()
    }

    pub fn all(&self) -> Derived {
        let values = self.panels().into_iter().flat_map(|panel| panel.values);
        Derived { swim_speed: self.swim_speed(), av: values.map(|av| (av.key, Figure(av.value))).collect() }
    }

    pub fn score(&self, attribute: Attribute) -> i32 {
        self.character.attributes[&attribute].0
    }

    pub fn modifier(&self, attribute: Attribute) -> i32 {
        let given = self.character.modifiers.get(&attribute).map(|given| given.0);
        given.unwrap_or_else(|| self.rules.modifier(self.character.attributes[&attribute]))
    }

    /// The mark for whatever rests on the modifiers of these, if any is a stand-in.
    pub fn mark(&self, attributes: &[Attribute]) -> &'static str {
        if attributes.iter().all(|it| self.character.modifiers.contains_key(it)) { "" } else { HOUSE }
    }

    /// The mark for a figure that was rolled by the stand-in rules.
    pub fn rolled(&self, figure: &str) -> &'static str {
        if self.character.stand_ins.contains(figure) { HOUSE } else { "" }
    }

    pub fn level(&self, skill: Skill) -> Option<i32> {
        self.character.skills.get(&skill).map(|level| level.0).filter(|level| *level > 0)
    }

    /// What a supporting skill adds.
    fn bonus(&self, skill: Skill) -> i32 {
        over(self.level(skill).unwrap_or(0), 4)
    }

    fn subjects(&self, bundle: Bundle) -> Option<Vec<(&'a str, i32)>> {
        let subjects = self.character.subjects.get(&bundle).filter(|subjects| !subjects.is_empty())?;
        Some(subjects.iter().map(|(name, level)| (&**name, level.0)).collect())
    }

    /// How many things share a skill slot.
    fn per_slot(&self) -> usize {
        over(self.score(Attribute::Awa), 4).max(1) as usize
    }

    /// Two attributes' modifiers are averaged.
    fn av(&self, title: &str, subject: &str, sl: i32, attributes: &[Attribute], bonus: i32) -> Av {
        let modifier = over(attributes.iter().map(|it| self.modifier(*it)).sum(), attributes.len() as i32);
        let key = if subject.is_empty() { title.to_owned() } else { format!("{title}: {subject}") };
        let value = self.character.overrides.av.get(&key).map_or(sl + modifier + bonus, |given| given.0);
        let mark = if self.character.overrides.av.contains_key(&key) { "" } else { self.mark(attributes) };
        Av { subject: subject.to_owned(), sl, shown: plain(value) + mark, key, value }
    }

    fn each_av(&self, title: &str, subjects: &[(&str, i32)], attribute: Attribute, bonus: i32) -> Vec<Av> {
        subjects.iter().map(|(subject, sl)| self.av(title, subject, *sl, &[attribute], bonus)).collect()
    }
}
