//! The `[[dice]]` and `[[table]]` references in a result.

use std::fmt::{self, Display};

use super::{Row, Table, Tables};
use crate::dice::Dice;
use crate::problem::Problem;
use crate::wording::alike;

const COUNT_SEPARATOR: &str = " rolls on ";
/// The column name with which Obsidian's Dice Roller picks any cell outside the first column.
pub(super) const ANY_COLUMN: &str = "xy";

pub enum Piece<'a> {
    Words(&'a str),
    /// As written, and as read.
    Dice(&'a str, Dice),
    Table(TableReference),
}

/// The parts of `[[2d4 rolls on ?key^name|column]]`, all optional but the name.
#[derive(Debug, Clone, Default)]
pub struct TableReference {
    /// How many times to roll.
    pub count: Option<Dice>,
    /// The link may be to something other than a table. If no table has its key, it is plain text.
    pub is_optional: bool,
    /// A note's file name, or a Foundry document id.
    pub key: Option<String>,
    pub name: String,
    /// The heading of the column to give, or of the range column to roll on.
    pub column: Option<String>,
}

impl TableReference {
    pub fn parse(text: &str) -> Self {
        let counted =
            text.split_once(COUNT_SEPARATOR).and_then(|(count, rest)| Some((Some(count.parse().ok()?), rest)));
        let (count, text) = counted.unwrap_or((None, text));
        let (text, column) =
            text.split_once('|').map_or((text, None), |(text, column)| (text, Some(column.trim().into())));
        let (key, name) = text.split_once('^').map_or((None, text), |(key, name)| (Some(key), name));
        Self {
            count,
            is_optional: key.is_some_and(|key| key.starts_with('?')),
            key: key.map(|key| key.trim_start_matches('?').to_owned()),
            name: name.trim().to_owned(),
            column,
        }
    }
}

/// Writes the reference with its brackets.
impl Display for TableReference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let count = self.count.as_ref().map(|count| format!("{count}{COUNT_SEPARATOR}")).unwrap_or_default();
        let optional_mark = if self.is_optional { "?" } else { "" };
        let key = self.key.as_ref().map(|key| format!("{optional_mark}{key}^")).unwrap_or_default();
        let column = self.column.as_ref().map(|column| format!("|{column}")).unwrap_or_default();
        write!(f, "[[{count}{key}{}{column}]]", self.name)
    }
}

pub fn pieces(mut text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    while let Some((before, rest)) = text.split_once("[[")
        && let Some((inside, after)) = rest.split_once("]]")
    {
        pieces.push(Piece::Words(before));
        pieces.push(match inside.parse() {
            Ok(dice) => Piece::Dice(inside.trim(), dice),
            Err(_) => Piece::Table(TableReference::parse(inside)),
        });
        text = after;
    }
    pieces.push(Piece::Words(text));
    pieces
}

pub(super) fn list_references(text: &str) -> impl Iterator<Item = TableReference> {
    pieces(text)
        .into_iter()
        .filter_map(|piece| if let Piece::Table(reference) = piece { Some(reference) } else { None })
}

impl Table {
    /// Each row, with every table that it refers to.
    pub(super) fn list_calls(&self) -> impl Iterator<Item = (&Row, Vec<TableReference>)> {
        let columns = self.shown_columns();
        self.rows.iter().map(move |row| {
            let mut references = Vec::new();
            for column in &columns {
                references.extend(list_references(&column.cell(row)));
            }
            references.extend(row.then.clone().map(|name| TableReference { name, ..TableReference::default() }));
            (row, references)
        })
    }

    fn list_headings(&self) -> impl Iterator<Item = &str> {
        let headings =
            self.regions.iter().map(|region| &region.heading).chain(self.columns.iter().map(|column| &column.heading));
        headings.map(String::as_str)
    }
}

impl Tables {
    pub fn find_target(&self, reference: &TableReference) -> Result<&Table, Problem> {
        let by_key = reference.key.as_ref().and_then(|key| {
            self.get_by_alias(&format!("{key}^{}", reference.name)).or_else(|| self.get_by_alias(&format!("{key}^")))
        });
        match by_key {
            Some(table) => Ok(table),
            None if reference.is_optional => Err(Problem::new(format!("`{}` is not a table", reference.name))),
            None => self.get(&reference.name),
        }
    }

    /// Fails if the table or the column does not exist.
    pub fn check_reference(&self, reference: &TableReference) -> Result<(), Problem> {
        match (self.find_target(reference), &reference.column) {
            (Err(_), _) if reference.is_optional => Ok(()),
            (Ok(table), Some(column))
                if column != ANY_COLUMN && !table.list_headings().any(|heading| alike(heading, column)) =>
            {
                Err(Problem::unknown(&format!("column of `{}`", table.id), column, table.list_headings()))
            }
            (target, _) => target.map(drop),
        }
    }
}
