//! The neutral view of a record, which cards, tents and lists print for any game.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, Serialize)]
pub struct View {
    pub title: String,
    pub subtitle: String,
    /// Where and when it belongs.
    pub setting: String,
    /// Words to read first.
    pub opening: String,
    /// Rows of stat boxes.
    pub stats: Vec<Vec<Line>>,
    /// The title of each row of stats, if any has one.
    pub stat_titles: Vec<String>,
    /// Hit points, as boxes to tick.
    pub boxes: Option<i32>,
    /// Facts of a word or two, which share a line.
    pub terms: Vec<Line>,
    pub foes: Vec<Foe>,
    pub facts: Vec<Line>,
    pub paragraphs: Vec<Line>,
    /// Something in it bears the mark of a house rule.
    pub has_house_rules: bool,
}

impl View {
    /// Who plays it, or nothing.
    pub fn player(&self) -> &str {
        self.facts.iter().find(|fact| fact.name.eq_ignore_ascii_case("player")).map_or("", |fact| &fact.text)
    }

    /// As a row of a spreadsheet.
    pub fn cells(self) -> Vec<Line> {
        let foes = self.foes.iter().map(|Foe { name, note, text, hp }| {
            let note = if note.is_empty() { String::new() } else { format!(" ({note})") };
            format!("{name}{note}: {text}; hp {}", hp.iter().map(i32::to_string).collect::<Vec<_>>().join(", "))
        });
        let own = [
            Line::new("Name", self.title),
            Line::new("Description", self.subtitle),
            Line::new("Setting", self.setting),
            Line::new("Scene", self.opening),
            Line::new("Who", foes.collect::<Vec<_>>().join("\n")),
        ];
        Line::filled([own.into(), self.stats.concat(), self.terms, self.facts, self.paragraphs].concat())
    }
}

/// One kind of opponent, with the hit points of each.
#[derive(Debug, Clone, Serialize)]
pub struct Foe {
    pub name: String,
    pub note: String,
    pub text: String,
    pub hp: Vec<i32>,
}

/// A drawing in SVG.
pub struct Emblem {
    pub colour: String,
    /// The same in black line.
    pub line: String,
    /// Width over height.
    pub aspect: f64,
    /// It is worth its room on a card, and not only on a sheet or a tent.
    pub on_cards: bool,
}

impl Emblem {
    /// Our ink is a warm near-black, which a printer would mix from colours.
    pub fn blackened(svg: &str) -> String {
        svg.replace("#1d1a17", "black")
    }
}

/// How much room a layout has for a game's own explanations. What a user wrote is always given whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Full,
    Brief,
    /// One of many on a GM's page.
    Terse,
}

/// A name with its value, and perhaps a remark in smaller type.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    pub name: String,
    pub text: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
}

impl Line {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), note: String::new() }
    }

    /// Those that say something.
    pub fn filled(lines: impl IntoIterator<Item = Self>) -> Vec<Self> {
        lines.into_iter().filter(|line| !line.text.is_empty()).collect()
    }

    pub fn noted(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// A cell as it is printed: the heading `hit_points` reads `Hit points`.
    pub fn labelled(&self) -> Self {
        Self::new(crate::wording::capitalised(self.name.replace('_', " ").trim()), &self.text)
    }
}
