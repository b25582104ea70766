//! How a table's rows are shown: each column is a pattern over a row's fields.

use serde_json::Value;

use super::{Row, Table};
use crate::wording::{plain, signed};

#[derive(Debug, Clone, Default)]
pub struct Column {
    pub heading: String,
    /// Such as `{trained} / {others}` or `{+initiative}`. One whose fields are absent is left out.
    pub patterns: Vec<String>,
    /// It is left off the players' pages.
    pub is_secret: bool,
    /// It holds weights or ranges, so it is printed but is no part of a rolled result.
    pub is_selector: bool,
}

impl Column {
    pub fn new(heading: &str, pattern: &str) -> Self {
        Self { heading: heading.to_owned(), patterns: vec![pattern.to_owned()], ..Self::default() }
    }

    pub fn cell(&self, row: &Row) -> String {
        self.patterns.iter().filter_map(|pattern| fill(pattern, row)).collect::<Vec<_>>().join(" ")
    }

    /// The fields that it names.
    pub(super) fn fields(&self) -> impl Iterator<Item = &str> {
        let blanks = self.patterns.iter().flat_map(|pattern| pattern.split('{').skip(1));
        blanks.filter_map(|rest| Some(rest.split_once('}')?.0.trim_start_matches('+')))
    }
}

impl Table {
    /// The note of the row with this text.
    pub fn note_on(&self, text: &str) -> &str {
        self.rows.iter().find(|row| row.text == text).and_then(|row| row.note.as_deref()).unwrap_or("")
    }

    /// Without any of its own, a table shows its text and its rows' notes, under no headings.
    pub fn shown_columns(&self) -> Vec<Column> {
        if !self.columns.is_empty() {
            return self.columns.clone();
        }
        let notes = self.rows.iter().any(|row| row.note.is_some()).then(|| Column::new("", "{note}"));
        [Column::new("", "{text}")].into_iter().chain(notes).collect()
    }
}

impl Row {
    pub(super) fn field(&self, name: &str, with_sign: bool) -> Option<String> {
        let text = match name {
            "text" => self.text.clone(),
            "note" => self.note.clone()?,
            _ => shown(self.fields.get(name)?, with_sign),
        };
        Some(text).filter(|text| !text.is_empty())
    }
}

fn fill(mut pattern: &str, row: &Row) -> Option<String> {
    let mut cell = String::new();
    while let Some((before, rest)) = pattern.split_once('{')
        && let Some((name, after)) = rest.split_once('}')
    {
        cell.extend([before, &row.field(name.trim_start_matches('+'), name.starts_with('+'))?]);
        pattern = after;
    }
    Some(cell + pattern)
}

fn shown(value: &Value, with_sign: bool) -> String {
    match (value, value.as_i64().and_then(|number| i32::try_from(number).ok())) {
        (_, Some(number)) if with_sign => signed(number),
        (_, Some(number)) => plain(number),
        (Value::String(text), _) => text.clone(),
        (Value::Array(items), _) => {
            let between = if items.iter().all(Value::is_number) { " / " } else { ", " };
            items.iter().map(|item| shown(item, with_sign)).collect::<Vec<_>>().join(between)
        }
        (Value::Bool(true), _) => "yes".into(),
        (Value::Bool(false) | Value::Null, _) => String::new(),
        (other, _) => other.to_string(),
    }
}
