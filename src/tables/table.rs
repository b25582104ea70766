//! One table.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Column, Range};
use crate::dice::Dice;
use crate::problem::Problem;

#[derive(Debug, Clone, Default)]
pub struct Table {
    pub id: String,
    pub title: String,
    /// The file that it came from.
    pub file: String,
    /// Where it starts in that file, if its rows are not located by line.
    pub line_number: Option<usize>,
    pub row_unit: RowUnit,
    /// Other names by which links refer to it: an Obsidian block id, or a Foundry document id.
    pub aliases: Vec<String>,
    /// None for a table that is only looked up.
    pub die: Option<Dice>,
    /// Invented here, not taken from a game's book.
    pub house: bool,
    pub note: Option<String>,
    /// The part of the note that is for the GM alone.
    pub secret_note: Option<String>,
    /// A few words beside the title, in place of the die.
    pub aside: Option<String>,
    /// The heading of the range column. The default is the die.
    pub ranges: Option<String>,
    /// Its rows belong in an index.
    pub index: bool,
    /// Its rows are numbered steps.
    pub steps: bool,
    pub columns: Vec<Column>,
    /// The headings of the only columns that a screen shows.
    pub brief: Option<Vec<String>>,
    pub rows: Vec<Row>,
    /// Empty unless it has several range columns.
    pub regions: Vec<Region>,
}

/// What `Row::number` counts.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum RowUnit {
    #[default]
    Row,
    Line,
    /// A Foundry table's results.
    Result,
}

/// One of several range columns, each of which gives the same rows other odds.
#[derive(Debug, Clone)]
pub struct Region {
    pub heading: String,
    pub die: Option<Dice>,
    /// One for each row of the table.
    pub ranges: Vec<Option<Range>>,
}

impl RowUnit {
    pub fn format_position(self, number: usize) -> String {
        let noun = match self {
            Self::Row => "row",
            Self::Line => "line",
            Self::Result => "result",
        };
        format!("{noun} {number}")
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
pub struct Row {
    pub roll: Option<Range>,
    /// May hold `[[dice]]` and `[[another-table]]`.
    #[serde(default)]
    pub text: String,
    /// Results chosen among evenly, in place of the text.
    #[serde(default)]
    pub one_of: Vec<String>,
    /// A table whose result stands in for this row.
    pub then: Option<String>,
    /// A remark for the reader, which no rule uses.
    pub note: Option<String>,
    /// How messages refer to it: its row in a spreadsheet, or else its position.
    #[serde(skip)]
    pub number: usize,
    /// It was hidden in its worksheet.
    #[serde(skip)]
    pub is_hidden: bool,
    /// Figures and effects, which a game reads as its own types.
    #[serde(flatten)]
    pub fields: Map<String, Value>,
}

impl Table {
    pub fn blame(&self, problem: Problem) -> Problem {
        let line = self.line_number.map(|number| format!(" at line {number}")).unwrap_or_default();
        problem.at(format!("table `{}`{line}", self.id)).at(&self.file)
    }

    pub fn blame_row(&self, row: &Row, problem: Problem) -> Problem {
        self.locate_problem(row.number, problem)
    }

    pub fn locate_problem(&self, row_number: usize, problem: Problem) -> Problem {
        let line_number = self.line_number.filter(|_| self.row_unit != RowUnit::Line);
        let table = Self { id: self.id.clone(), file: self.file.clone(), line_number, ..Self::default() };
        table.blame(problem.at(self.row_unit.format_position(row_number)))
    }

    /// Returns a copy for the players' pages, and a description of each part that it lacks.
    pub fn remove_secrets(&self) -> (Self, Vec<String>) {
        let mut table = self.clone();
        let secret_columns = table.columns.extract_if(.., |column| column.is_secret);
        let mut withheld: Vec<String> = secret_columns.map(|column| format!("column `{}`", column.heading)).collect();
        let hidden_rows = table.rows.extract_if(.., |row| row.is_hidden);
        withheld.extend(hidden_rows.map(|row| self.row_unit.format_position(row.number)));
        withheld.extend(table.secret_note.take().map(|_| "the secret note".to_owned()));
        if table.columns.is_empty() && !self.columns.is_empty() {
            table.rows.clear();
        }
        table.regions.clear();
        (table, withheld)
    }
}

impl Row {
    pub fn covers(&self, total: i64) -> bool {
        self.roll.is_some_and(|range| range.contains(total))
    }

    /// All of its words that can be shown.
    pub(super) fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let fields = self
            .fields
            .values_mut()
            .filter_map(|value| if let Value::String(text) = value { Some(text) } else { None });
        [&mut self.text].into_iter().chain(&mut self.one_of).chain(&mut self.note).chain(fields)
    }
}
