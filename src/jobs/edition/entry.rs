//! A record, with the particulars that a record of any game can have.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::games::{Detail, Kind, Line, Record, View, json};
use crate::problem::{Problem, typed};

pub struct Entry<'a> {
    pub record: Box<dyn Record + 'a>,
    pub kind: Kind,
    /// Its place in its batch, from 1.
    pub number: usize,
    /// How messages refer to it.
    pub place: String,
    pub particulars: Particulars,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Particulars {
    /// Its section.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub group: String,
    /// A picture's path, beneath the folder of the file that names it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub portrait: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub secrets: Vec<Line>,
    /// Its history with others at its table.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bonds: Vec<String>,
    /// The whole record is withheld from the players' pages.
    #[serde(rename = "hidden", skip_serializing_if = "std::ops::Not::not")]
    pub is_hidden: bool,
    /// The name by which bonds and its party's story know it. If `name` is edited, they follow.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub known_as: String,
    /// Its id within an event's table.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub seat: String,
}

impl Particulars {
    /// Takes them out of a saved record, leaving what is its game's own.
    pub fn take_from(saved: &mut Value) -> Result<Self, Problem> {
        let Some(saved) = saved.as_object_mut() else { return Ok(Self::default()) };
        let own = ["group", "portrait", "secrets", "bonds", "hidden", "known_as", "seat"]
            .into_iter()
            .filter_map(|key| saved.shift_remove_entry(key));
        typed(Value::Object(own.filter(|(_, value)| !value.is_null()).collect()))
    }

    /// The inverse of `take_from`.
    pub fn add_to(&self, mut saved: Value) -> Value {
        if let (Value::Object(saved), Value::Object(particulars)) = (&mut saved, json(self)) {
            saved.extend(particulars);
        }
        saved
    }
}

impl<'a> Entry<'a> {
    pub fn new(record: Box<dyn Record + 'a>, kind: Kind, number: usize) -> Self {
        Self {
            place: place(kind.id(), number, record.name()),
            record,
            kind,
            number,
            particulars: Particulars::default(),
        }
    }

    pub fn secrets(&self) -> Vec<Line> {
        self.particulars.secrets.iter().map(Line::labelled).collect()
    }

    pub fn view(&self, detail: Detail) -> View {
        let mut view = self.record.view(detail);
        view.paragraphs.extend(self.particulars.bonds.iter().map(|bond| Line::new("Bond", bond)));
        view
    }

    pub fn saved(&self) -> Value {
        self.particulars.add_to(self.record.saved())
    }
}

/// `character 3 (Maud Baker)`
pub fn place(noun: &str, number: usize, name: &str) -> String {
    label_position(&format!("{noun} {number}"), name)
}

pub fn label_position(position: &str, name: &str) -> String {
    let name: String = name.lines().next().unwrap_or("").chars().take(40).collect();
    if name.is_empty() { position.to_owned() } else { format!("{position} ({name})") }
}
