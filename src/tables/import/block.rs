//! The common form of every table format: a block of cells with its source positions.

use std::collections::BTreeSet;

use super::die;
use crate::dice::Dice;
use crate::spreadsheet::{Merge, Row};
use crate::tables::{RowUnit, title_of};
use crate::text::convert_to_plain_text;

#[derive(Clone, Default)]
pub struct Block {
    /// As written, with any die that it names.
    pub title: Option<String>,
    /// Its worksheet's name or its block id, for when it has no title.
    pub fallback_title: Option<String>,
    pub aliases: Vec<String>,
    pub notes: Vec<String>,
    /// The die that its format states, and what to print for it if that differs.
    pub die: Option<Dice>,
    pub die_label: Option<String>,
    pub header_position: HeaderPosition,
    /// Filled by the header stage, and empty if the block has no header.
    pub headings: Vec<String>,
    /// Set if its format says what the first column holds.
    pub first_column: Option<FirstColumn>,
    pub rows: Vec<Row>,
    /// Lines among its rows that are not part of it.
    pub skipped_rows: Vec<Row>,
    pub row_unit: RowUnit,
    pub line_number: Option<usize>,
    pub hidden_columns: BTreeSet<usize>,
    /// Those that span columns.
    pub merges: Vec<Merge>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum HeaderPosition {
    #[default]
    Unknown,
    /// The header is so many rows from this index. A count of 0 says that there is none.
    Rows { index: usize, count: usize },
}

#[derive(Clone, Copy, PartialEq)]
pub enum FirstColumn {
    Ranges,
    Weights,
    /// The entries of a list without numbers.
    Results,
}

impl HeaderPosition {
    pub const ABSENT: Self = Self::Rows { index: 0, count: 0 };
    pub const FIRST_ROW: Self = Self::Rows { index: 0, count: 1 };
}

impl Block {
    pub fn count_columns(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).fold(self.headings.len(), usize::max)
    }

    pub fn get_heading(&self, column: usize) -> &str {
        self.headings.get(column).map_or("", String::as_str)
    }

    pub fn list_cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.get_cell(column))
    }

    pub fn has_cells(&self, column: usize) -> bool {
        self.list_cells(column).any(|cell| !cell.is_empty())
    }

    /// Returns `None` if the file's name should serve. Among several tables, a heading tells them apart better.
    pub fn get_title(&self, is_only_table: bool) -> Option<String> {
        let title = self.title.as_deref().map(|title| die::remove_die(&convert_to_plain_text(title)));
        let heading = self.headings.iter().skip(1).find(|heading| !heading.is_empty());
        let has_die_heading = die::find_die(self.get_heading(0)).is_some();
        (title.filter(|title| !title.is_empty()))
            .or(self.fallback_title.as_deref().map(die::remove_die).filter(|title| !title.is_empty()))
            .or(heading.filter(|_| !is_only_table && has_die_heading).map(|heading| title_of(heading)))
    }

    /// Returns a block of these columns alone, without the rows that are then empty.
    pub fn slice_columns(&self, columns: std::ops::Range<usize>) -> Self {
        let slice = |cells: &[String]| {
            let mut cells = cells.get(columns.start..columns.end.min(cells.len())).unwrap_or_default().to_vec();
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
            cells
        };
        let shift = |column: &usize| columns.contains(column).then(|| column - columns.start);
        let rows = self.rows.iter().map(|row| Row {
            number: row.number,
            cells: slice(&row.cells),
            is_hidden: row.is_hidden,
            continued_columns: row.continued_columns.iter().filter_map(shift).collect(),
        });
        let merges = self.merges.iter().filter_map(|merge| {
            let start = shift(&merge.columns.start)?;
            Some(Merge { row_numbers: merge.row_numbers.clone(), columns: start..start + merge.columns.len() })
        });
        Self {
            headings: slice(&self.headings),
            rows: rows.filter(|row| !row.cells.is_empty()).collect(),
            hidden_columns: self.hidden_columns.iter().filter_map(shift).collect(),
            merges: merges.collect(),
            ..self.clone_without_cells()
        }
    }

    pub fn clone_without_cells(&self) -> Self {
        Self {
            title: self.title.clone(),
            fallback_title: self.fallback_title.clone(),
            aliases: self.aliases.clone(),
            notes: self.notes.clone(),
            die: self.die.clone(),
            die_label: self.die_label.clone(),
            headings: Vec::new(),
            rows: Vec::new(),
            skipped_rows: Vec::new(),
            hidden_columns: self.hidden_columns.clone(),
            merges: Vec::new(),
            ..*self
        }
    }
}
