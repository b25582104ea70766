//! A table whose rows are read as a game's own type.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Table, Tables};
use crate::dice::Stream;
use crate::problem::{Problem, Result, gather, typed};
use crate::wording::alike;

/// The very table that is listed and printed, with each row's fields as a `T`.
/// A row's text reaches `T` as the field `name`.
#[derive(Debug, Clone)]
pub struct Chart<T> {
    table: Table,
    slots: Vec<Slot<T>>,
}

#[derive(Debug, Clone)]
enum Slot<T> {
    Entry(T),
    Then(Box<Chart<T>>),
}

impl Tables {
    pub fn chart<T: DeserializeOwned>(&self, id: &str) -> Result<Chart<T>> {
        let table = self.get(id)?;
        let slots = table.rows.iter().map(|row| match &row.then {
            Some(next) => self.chart(next).map(Box::new).map(Slot::Then),
            None => {
                let mut fields = row.fields.clone();
                fields.insert("name".into(), row.text.as_str().into());
                typed(Value::Object(fields)).map(Slot::Entry).map_err(|problem| table.blame_row(row, problem).into())
            }
        });
        Ok(Chart { table: table.clone(), slots: gather(slots)? })
    }

    /// The entries of a table that is never rolled. There is at least one.
    pub fn rows<T: DeserializeOwned>(&self, id: &str) -> Result<Vec<T>> {
        self.chart(id).map(Chart::into_entries)
    }
}

impl<T> Chart<T> {
    pub fn roll(&self, stream: &mut Stream) -> &T {
        self.throw(stream).1
    }

    /// What the die showed, and the entry that it led to.
    pub fn throw(&self, stream: &mut Stream) -> (i64, &T) {
        let (total, rows) = self.table.throw(stream);
        match &self.slots[rows[0]] {
            Slot::Entry(entry) => (total, entry),
            Slot::Then(chart) => (total, chart.roll(stream)),
        }
    }

    /// The entry whose range holds a number.
    pub fn at(&self, total: i64) -> Option<&T> {
        match &self.slots[self.table.rows.iter().position(|row| row.covers(total))?] {
            Slot::Entry(entry) => Some(entry),
            Slot::Then(_) => None,
        }
    }

    /// The entry with this text, whatever its case or punctuation.
    pub fn named(&self, name: &str) -> Option<&T> {
        self.find(&|text| text == name).or_else(|| self.find(&|text| alike(text, name)))
    }

    /// Like `named`, with the nearest name as a hint.
    pub fn require(&self, what: &str, name: &str) -> Result<&T, Problem> {
        self.named(name).ok_or_else(|| Problem::unknown(what, name, self.rows().into_iter().map(|(text, _)| text)))
    }

    fn find(&self, matches: &impl Fn(&str) -> bool) -> Option<&T> {
        self.table.rows.iter().zip(&self.slots).find_map(|(row, slot)| match slot {
            Slot::Entry(entry) => matches(&row.text).then_some(entry),
            Slot::Then(chart) => chart.find(matches),
        })
    }

    /// Every entry, those of follow-up tables included.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.rows().into_iter().map(|(_, entry)| entry)
    }

    fn rows(&self) -> Vec<(&str, &T)> {
        let mut rows = Vec::with_capacity(self.slots.len());
        for (row, slot) in self.table.rows.iter().zip(&self.slots) {
            match slot {
                Slot::Entry(entry) => rows.push((row.text.as_str(), entry)),
                Slot::Then(chart) => rows.extend(chart.rows()),
            }
        }
        rows
    }

    fn into_entries(self) -> Vec<T> {
        let entries = |slot| match slot {
            Slot::Entry(entry) => vec![entry],
            Slot::Then(chart) => Chart::into_entries(*chart),
        };
        self.slots.into_iter().flat_map(entries).collect()
    }

    pub fn table(&self) -> &Table {
        &self.table
    }
}
