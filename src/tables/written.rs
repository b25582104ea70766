//! Tables as they are written in TOML, each under its id.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::{Column, Range, Row, Table};
use crate::dice::Dice;
use crate::problem::{Problem, Result, from_toml, gather, typed};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    title: Option<String>,
    die: Option<Dice>,
    #[serde(default)]
    house: bool,
    note: Option<String>,
    aside: Option<String>,
    ranges: Option<String>,
    #[serde(default)]
    index: bool,
    #[serde(default)]
    steps: bool,
    #[serde(default)]
    columns: IndexMap<String, Patterns>,
    brief: Option<Vec<String>>,
    #[serde(default)]
    also_prints: Vec<Companion>,
    rows: Vec<Value>,
}

/// Further columns of the same rows, shown as a table of their own.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Companion {
    id: String,
    title: String,
    note: Option<String>,
    aside: Option<String>,
    columns: IndexMap<String, Patterns>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Patterns {
    One(String),
    Several(Vec<String>),
}

fn columns(written: IndexMap<String, Patterns>) -> Vec<Column> {
    let column = |(heading, patterns)| match patterns {
        Patterns::One(pattern) => Column { heading, patterns: vec![pattern], ..Column::default() },
        Patterns::Several(patterns) => Column { heading, patterns, ..Column::default() },
    };
    written.into_iter().map(column).collect()
}

impl Table {
    /// A file that has `rows` of its own is one table, called by `stem`.
    pub fn from_toml(file: &str, stem: &str, toml: &str) -> Result<Vec<Self>> {
        let entries: IndexMap<toml::Spanned<String>, Value> = from_toml(toml).map_err(|problem| problem.at(file))?;
        let line_starts: Vec<usize> = memchr::memchr_iter(b'\n', toml.as_bytes()).collect();
        let get_line_number = |offset: usize| line_starts.partition_point(|start| *start < offset) + 1;
        let is_one_table = entries.iter().any(|(key, value)| key.get_ref() == "rows" && value.is_array());
        let entries =
            entries.into_iter().map(|(key, value)| (get_line_number(key.span().start), key.into_inner(), value));
        let tables: Vec<(usize, String, Value)> = match is_one_table {
            true => vec![(1, stem.to_owned(), entries.map(|(_, key, value)| (key, value)).collect())],
            false => entries.collect(),
        };
        let tables = gather(tables.into_iter().map(|(line_number, id, written)| {
            let title = super::title_of(&id);
            let table = Self { title, id, file: file.to_owned(), line_number: Some(line_number), ..Self::default() };
            let written = typed(written).map_err(|problem| table.blame(problem))?;
            table.filled(written)
        }))?;
        Ok(tables.into_iter().flatten().collect())
    }

    fn filled(mut self, written: Written) -> Result<Vec<Self>> {
        let Written { title, die, house, note, aside, ranges, index, steps, brief, .. } = written;
        self =
            Self { title: title.unwrap_or(self.title), die, house, note, aside, ranges, index, steps, brief, ..self };
        self.columns = columns(written.columns);
        self.rows = gather(written.rows.into_iter().zip(1..).map(|(row, number)| {
            let mut row = match row {
                Value::String(text) => Row { text, ..Row::default() },
                row => typed(row).map_err(|problem| self.blame_row(&Row { number, ..Row::default() }, problem))?,
            };
            // Where no range is given, each row takes the face of its own position.
            row.roll = row.roll.or(self.die.as_ref().map(|_| Range::between(number as i64, number as i64)));
            if row.text.is_empty() {
                row.text = row.one_of.join(", ");
            }
            Ok::<_, Problem>(Row { number, ..row })
        }))?;
        let companions = written.also_prints.into_iter().map(|Companion { id, title, note, aside, columns: own }| {
            Self { id, title, note, aside, columns: columns(own), brief: None, ..self.clone() }
        });
        let companions: Vec<Self> = companions.collect();
        Ok([self].into_iter().chain(companions).collect())
    }
}
