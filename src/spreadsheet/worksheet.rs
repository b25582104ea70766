//! The grid that every spreadsheet format is read into.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::problem::Problem;

/// A worksheet, or the whole of a CSV file.
#[derive(Debug, Clone, Default)]
pub struct Worksheet {
    /// `None` for a CSV file.
    pub name: Option<String>,
    /// The non-empty rows, in order.
    pub rows: Vec<Row>,
    pub merges: Vec<Merge>,
    pub hidden_columns: BTreeSet<usize>,
    /// Cells that have no value to read. They are errors only where the cell is used.
    pub cell_errors: Vec<CellError>,
}

#[derive(Debug, Clone, Default)]
pub struct Row {
    /// The row number that a spreadsheet program shows, or a line number.
    pub number: usize,
    /// Without trailing empty cells.
    pub cells: Vec<String>,
    pub is_hidden: bool,
    /// The columns whose text is repeated from a merged cell that starts in an earlier row.
    pub continued_columns: Vec<usize>,
}

#[derive(Debug, Clone)]
pub struct Merge {
    pub row_numbers: Range<usize>,
    pub columns: Range<usize>,
}

#[derive(Debug, Clone)]
pub struct CellError {
    pub row_number: usize,
    pub column: usize,
    pub problem: Problem,
}

impl Worksheet {
    /// Turns rows into columns. The rows of the result are numbered by the original's columns, from 1.
    pub fn transpose(self) -> Self {
        let find_index = |number: usize| self.rows.partition_point(|row| row.number < number);
        let mut rows = transpose_rows(&self.rows);
        rows.iter_mut().for_each(|row| row.is_hidden = self.hidden_columns.contains(&(row.number - 1)));
        let transpose_merge = |merge: &Merge| Merge {
            row_numbers: merge.columns.start + 1..merge.columns.end + 1,
            columns: find_index(merge.row_numbers.start)..find_index(merge.row_numbers.end),
        };
        let transpose_error = |error: &CellError| CellError {
            row_number: error.column + 1,
            column: find_index(error.row_number),
            problem: error.problem.clone(),
        };
        Self {
            rows,
            merges: self.merges.iter().map(transpose_merge).collect(),
            hidden_columns: (0..self.rows.len()).filter(|index| self.rows[*index].is_hidden).collect(),
            cell_errors: self.cell_errors.iter().map(transpose_error).collect(),
            name: self.name,
        }
    }

    /// The columns that the cell covers, if it is part of a merge that starts in `column`.
    pub fn get_merged_columns(&self, row_number: usize, column: usize) -> Option<Range<usize>> {
        let mut merges = self.merges.iter().filter(|merge| merge.columns.start == column);
        merges.find(|merge| merge.row_numbers.contains(&row_number)).map(|merge| merge.columns.clone())
    }
}

impl CellError {
    /// The problem, located by the cell's address.
    pub fn to_problem(&self) -> Problem {
        self.problem.clone().at(format!("cell {}{}", format_column_letter(self.column), self.row_number))
    }
}

impl Row {
    pub fn new(number: usize, cells: Vec<String>) -> Self {
        Self { number, cells, ..Self::default() }
    }

    pub fn get_cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn set_cell(&mut self, column: usize, text: String) {
        if self.cells.len() <= column {
            self.cells.resize(column + 1, String::new());
        }
        self.cells[column] = text;
    }

    /// The non-empty cells, with their column indices.
    pub fn list_filled_cells(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(String::as_str).enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    pub fn count_filled_cells(&self) -> usize {
        self.list_filled_cells().count()
    }

    /// The non-empty cells on one line.
    pub fn join_cells(&self) -> String {
        self.list_filled_cells().map(|(_, cell)| cell).collect::<Vec<_>>().join(", ")
    }

    /// True for a line such as `# by the GM`. A lone `#` is a heading, and `#2` is a name.
    pub fn is_comment(&self) -> bool {
        let first_cell = self.list_filled_cells().next().map_or("", |(_, cell)| cell);
        ["# ", "##", "//", "```"].iter().any(|marker| first_cell.starts_with(marker))
    }
}

/// Returns a row for each non-empty column of `rows`, numbered from 1.
pub fn transpose_rows(rows: &[Row]) -> Vec<Row> {
    let column_count = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let mut transposed: Vec<Row> = (1..=column_count).map(|number| Row::new(number, Vec::new())).collect();
    for (index, row) in rows.iter().enumerate() {
        row.list_filled_cells().for_each(|(column, cell)| transposed[column].set_cell(index, cell.to_owned()));
    }
    transposed.retain(|row| !row.cells.is_empty());
    transposed
}

/// Index 0 is `A`, and index 26 is `AA`.
pub fn format_column_letter(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    if index < 26 { letter.into() } else { format!("{}{letter}", format_column_letter(index / 26 - 1)) }
}
