//! Collects records whose fields have names, and flattens nested values into cells.

use indexmap::IndexSet;
use serde_json::{Map, Value};

use super::{RosterGrid, RowSource, SECTION_SEPARATOR, SourceColumn};
use crate::input::{self, format_scalar};
use crate::jobs::MOST_RECORDS;
use crate::problem::Problem;
use crate::spreadsheet::{MAX_CELL_LENGTH, MAX_COLUMN_COUNT, Row, is_too_long};
use crate::text::{HeadingKind, HeadingVocabulary};

/// List items up to this long share a line.
const MAX_INLINE_ITEM_LENGTH: usize = 40;

pub struct RecordCollector<'a> {
    pub vocabulary: &'a HeadingVocabulary,
    columns: IndexSet<SourceColumn>,
    rows: Vec<Row>,
    positions: Vec<String>,
}

impl<'a> RecordCollector<'a> {
    pub fn new(vocabulary: &'a HeadingVocabulary) -> Self {
        Self { vocabulary, columns: IndexSet::new(), rows: Vec::new(), positions: Vec::new() }
    }

    /// `position` is how messages locate the record.
    pub fn begin_record(&mut self, position: String, is_hidden: bool) -> Result<(), Problem> {
        if self.rows.len() == MOST_RECORDS {
            return Err(Problem::new(format!("it holds more than the limit of {MOST_RECORDS} characters")));
        }
        self.rows.push(Row { number: self.rows.len(), is_hidden, ..Row::default() });
        self.positions.push(position);
        Ok(())
    }

    /// True if the current record has a cell under a heading of `kind`.
    pub fn has_field(&self, kind: HeadingKind) -> bool {
        let mut cells = self.rows.last().into_iter().flat_map(Row::list_filled_cells);
        cells.any(|(column, _)| self.vocabulary.matches(kind, &self.columns[column].heading))
    }

    pub fn has_text(&self, text: &str) -> bool {
        self.rows.last().into_iter().flat_map(Row::list_filled_cells).any(|(_, cell)| crate::wording::alike(cell, text))
    }

    /// Adds `text` to the current record, on a new line if the cell has text already.
    pub fn add_cell(&mut self, heading: &str, text: &str, is_secret: bool) -> Result<(), Problem> {
        let Some(row) = self.rows.last_mut().filter(|_| !text.trim().is_empty()) else { return Ok(()) };
        let (column, _) = self.columns.insert_full(SourceColumn { heading: input::normalised(heading), is_secret });
        let text = input::normalised(text.trim());
        // A stat block repeats the name that the front matter gives.
        if row.get_cell(column) == text {
            return Ok(());
        }
        let cell = format!("{}\n{text}", row.get_cell(column)).trim().to_owned();
        let exceeded_limit = match (column >= MAX_COLUMN_COUNT, is_too_long(&cell)) {
            (true, _) => format!("{MAX_COLUMN_COUNT} different keys"),
            (_, true) => format!("{MAX_CELL_LENGTH} characters in a value"),
            _ => {
                row.set_cell(column, cell);
                return Ok(());
            }
        };
        Err(Problem::new(format!("`{heading}` is past the limit of {exceeded_limit}")).at(&self.positions[row.number]))
    }

    pub fn add_fields(&mut self, fields: &Map<String, Value>) -> Result<(), Problem> {
        fields.iter().try_for_each(|(key, value)| self.add_value(key, value, false))
    }

    /// An object becomes a group of columns, and a list becomes one cell with an entry on each line.
    fn add_value(&mut self, heading: &str, value: &Value, is_secret: bool) -> Result<(), Problem> {
        let mut secret_parts = Vec::new();
        let text = match value {
            Value::Object(fields) => {
                let is_secret = is_secret || self.is_marked_secret(fields);
                let separator = if heading.contains(SECTION_SEPARATOR) { " " } else { SECTION_SEPARATOR };
                for (key, field) in
                    fields.iter().filter(|(key, field)| !self.is_secrecy_flag(key, field)).collect::<Vec<_>>()
                {
                    self.add_value(&format!("{heading}{separator}{key}"), field, is_secret)?;
                }
                return Ok(());
            }
            _ => self.format_value(value, &mut secret_parts),
        };
        self.add_cell(heading, &text, is_secret)?;
        self.add_cell(heading, &secret_parts.join("\n"), true)
    }

    fn is_secrecy_flag(&self, key: &str, value: &Value) -> bool {
        value.is_boolean() && self.vocabulary.is_secrecy_label(key)
    }

    fn is_marked_secret(&self, fields: &Map<String, Value>) -> bool {
        fields.iter().any(|(key, value)| {
            let text = format_scalar(value).unwrap_or_default();
            self.vocabulary.marks_as_hidden(key, &text) || self.is_name_key(key) && self.vocabulary.is_secret(&text)
        })
    }

    fn is_name_key(&self, key: &str) -> bool {
        [HeadingKind::Name, HeadingKind::FallbackName].iter().any(|kind| self.vocabulary.matches(*kind, key))
    }

    /// Moves whatever is the GM's into `secret_parts`.
    fn format_value(&self, value: &Value, secret_parts: &mut Vec<String>) -> String {
        match value {
            Value::Array(items) => {
                let texts = items.iter().map(|item| self.format_value(item, secret_parts));
                let texts: Vec<String> = texts.filter(|text| !text.is_empty()).collect();
                let needs_line = |text: &String| {
                    text.len() > MAX_INLINE_ITEM_LENGTH || text.contains([',', '\n']) || text.starts_with("<b>")
                };
                texts.join(if texts.iter().any(needs_line) { "\n" } else { ", " })
            }
            Value::Object(fields) if self.is_marked_secret(fields) => {
                let entry = self.format_entry(fields, secret_parts);
                secret_parts.push(entry);
                String::new()
            }
            Value::Object(fields) => self.format_entry(fields, secret_parts),
            scalar => format_scalar(scalar).unwrap_or_default(),
        }
    }

    /// `{name: Bite, desc: It festers., damage: 1d4}` gives `Bite. It festers. (damage 1d4)`, with the name in bold.
    fn format_entry(&self, fields: &Map<String, Value>, secret_parts: &mut Vec<String>) -> String {
        let mut name = String::new();
        let mut descriptions = Vec::new();
        let mut details = Vec::new();
        let mut own_secret_parts = Vec::new();
        for (key, value) in fields.iter().filter(|(key, value)| !self.is_secrecy_flag(key, value)) {
            let text = self.format_value(value, secret_parts);
            let labeled_text = format!("{} {}", key.replace('_', " "), text.replace('\n', "; "));
            match () {
                _ if text.is_empty() => {}
                _ if self.vocabulary.is_secret(key) => own_secret_parts.push(labeled_text),
                _ if name.is_empty() && self.is_name_key(key) => name = text,
                _ if self.vocabulary.matches(HeadingKind::Description, key) => descriptions.push(text),
                _ => details.push(labeled_text),
            }
        }
        let stop = if name.ends_with(['.', '!', '?', ':']) { "" } else { "." };
        let lead = if name.is_empty() { String::new() } else { format!("<b><i>{name}{stop}</i></b> ") };
        secret_parts.extend(own_secret_parts.into_iter().map(|part| format!("{lead}{part}")));
        let details = details.join("; ");
        match (descriptions.join(" "), details.is_empty()) {
            (description, true) if description.is_empty() => name,
            (description, true) => format!("{lead}{description}"),
            (description, false) if description.is_empty() => format!("{lead}{details}"),
            (description, false) => format!("{lead}{description} ({details})"),
        }
    }

    pub fn finish(self) -> RosterGrid {
        RosterGrid {
            columns: self.columns.into_iter().collect(),
            rows: self.rows,
            row_source: RowSource::Records(self.positions),
            ..RosterGrid::default()
        }
    }
}
