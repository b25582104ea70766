//! Collects the rows of any spreadsheet format, normalizes their cells and enforces the size limits.

use std::ops::Range;

use super::{CellError, Merge, Row, Worksheet, export, format_column_letter};
use crate::input::{self, Megabytes};
use crate::problem::Problem;

const MAX_ROW_COUNT: usize = 100_000;
pub const MAX_COLUMN_COUNT: usize = 1_000;
/// The capacity of a cell in Excel.
pub const MAX_CELL_LENGTH: usize = 32_767;
const MAX_UNPACKED_SIZE: Megabytes = Megabytes(200);

/// What spreadsheet programs show, and export to CSV, for a formula that failed.
const ERROR_VALUES: [&str; 14] = [
    "#REF!", "#N/A", "#DIV/0!", "#NAME?", "#VALUE!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!", "#BEZUG!",
    "#WERT!", "#NV", "#VALEUR!",
];

#[derive(Default)]
pub struct WorkbookBuilder {
    finished_worksheets: Vec<Worksheet>,
    worksheet: Worksheet,
    hidden_worksheet_names: Vec<String>,
    pub has_comments: bool,
    /// A workbook can repeat a cell without storing it again, so its file size is no bound on this.
    size_in_bytes: u128,
}

impl WorkbookBuilder {
    pub fn check_size(size_in_bytes: u128) -> Result<(), Problem> {
        MAX_UNPACKED_SIZE.check(size_in_bytes).map_err(|problem| problem.at("unpacked"))
    }

    pub fn begin_worksheet(&mut self, name: Option<String>) {
        self.finished_worksheets
            .push(std::mem::replace(&mut self.worksheet, Worksheet { name, ..Worksheet::default() }));
    }

    pub fn skip_hidden_worksheet(&mut self, name: String) {
        self.hidden_worksheet_names.push(name);
    }

    pub fn hide_columns(&mut self, columns: Range<usize>) {
        self.worksheet.hidden_columns.extend(columns.start..columns.end.min(MAX_COLUMN_COUNT));
    }

    pub fn add_merge(&mut self, merge: Merge) {
        let columns = merge.columns.start..merge.columns.end.min(MAX_COLUMN_COUNT);
        if !columns.is_empty() && !merge.row_numbers.is_empty() {
            self.worksheet.merges.push(Merge { columns, ..merge });
        }
    }

    /// Records a formula that has no stored result, and returns the text that stands for it in its row.
    pub fn add_uncached_formula(&mut self, row_number: usize, column: usize) -> String {
        let problem = Problem::new("the formula has no stored result")
            .hint("open the workbook in a spreadsheet program, and save it again");
        self.worksheet.cell_errors.push(CellError { row_number, column, problem });
        "=…".to_owned()
    }

    pub fn push_row(&mut self, number: usize, cells: &[impl AsRef<str>], is_hidden: bool) -> Result<(), Problem> {
        let Some(last_index) = cells.iter().rposition(|cell| !cell.as_ref().trim_matches(is_padding).is_empty()) else {
            return Ok(());
        };
        let cells = cells[..=last_index].iter().map(AsRef::as_ref);
        let report_limit =
            |limit: String| Problem::new(format!("it is past the limit of {limit}")).at(format!("row {number}"));
        if self.worksheet.rows.len() == MAX_ROW_COUNT {
            return Err(report_limit(format!("{MAX_ROW_COUNT} rows")));
        }
        if cells.len() > MAX_COLUMN_COUNT {
            return Err(report_limit(format!("{MAX_COLUMN_COUNT} columns")));
        }
        if cells.clone().any(is_too_long) {
            return Err(report_limit(format!("{MAX_CELL_LENGTH} characters in a cell")));
        }
        self.size_in_bytes += cells.clone().map(measure_cell).sum::<u128>();
        let row = Row { is_hidden, ..Row::new(number, cells.map(normalize_cell).collect()) };
        for (column, cell) in row.list_filled_cells().filter(|(_, cell)| is_error_value(cell)) {
            let problem = Problem::new(format!("the formula's result is the error `{cell}`"));
            let problem = problem.hint("correct the formula, or clear the cell");
            self.worksheet.cell_errors.push(CellError { row_number: number, column, problem });
        }
        self.worksheet.rows.push(row);
        Self::check_size(self.size_in_bytes)
    }

    /// Returns the worksheets that have cells.
    pub fn finish(mut self, warnings: &mut Vec<Problem>) -> Result<Vec<Worksheet>, Problem> {
        self.begin_worksheet(None);
        let mut worksheets = std::mem::take(&mut self.finished_worksheets);
        worksheets.retain(|worksheet| !worksheet.rows.is_empty());
        for worksheet in &mut worksheets {
            worksheet.rows.sort_by_key(|row| row.number);
            for merge in &worksheet.merges {
                self.apply_merge(&mut worksheet.rows, merge, warnings)?;
            }
        }
        for name in &self.hidden_worksheet_names {
            warnings.push(Problem::new(format!("worksheet `{name}` is hidden, and is not read")));
        }
        warnings.extend(self.has_comments.then(|| Problem::new("its cells have comments, which are not read")));
        if worksheets.is_empty() { Err(Problem::new("it is empty")) } else { Ok(worksheets) }
    }

    /// Repeats a merged cell's text in each row that it spans, and removes any text that it covers.
    fn apply_merge(&mut self, rows: &mut [Row], merge: &Merge, warnings: &mut Vec<Problem>) -> Result<(), Problem> {
        let find_index = |number: usize| rows.partition_point(|row| row.number < number);
        let indices = find_index(merge.row_numbers.start)..find_index(merge.row_numbers.end);
        let first_column = merge.columns.start;
        let mut text = String::new();
        for row in &mut rows[indices] {
            let is_first_row = row.number == merge.row_numbers.start;
            if is_first_row {
                text = row.get_cell(first_column).to_owned();
            }
            let covered_columns = first_column + usize::from(is_first_row)..merge.columns.end.min(row.cells.len());
            self.size_in_bytes += measure_cell(&text) + covered_columns.len() as u128;
            Self::check_size(self.size_in_bytes)?;
            for column in covered_columns {
                let covered_text = std::mem::take(&mut row.cells[column]);
                if !covered_text.is_empty() && covered_text != text {
                    let problem =
                        Problem::new(format!("`{covered_text}` is covered by a merged cell, and is not read"));
                    warnings.push(problem.at(format!("cell {}{}", format_column_letter(column), row.number)));
                }
            }
            if !is_first_row && !text.is_empty() {
                row.set_cell(first_column, text.clone());
                row.continued_columns.push(first_column);
            }
            while row.cells.pop_if(|cell| cell.is_empty()).is_some() {}
        }
        Ok(())
    }
}

pub fn is_too_long(cell: &str) -> bool {
    cell.len() > MAX_CELL_LENGTH && cell.chars().count() > MAX_CELL_LENGTH
}

fn measure_cell(cell: &str) -> u128 {
    (size_of::<String>() + cell.len()) as u128
}

/// LibreOffice also has numbered errors, such as `Err:502`.
fn is_error_value(cell: &str) -> bool {
    ERROR_VALUES.contains(&cell) || cell.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok())
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || "\u{feff}\u{200b}".contains(character)
}

/// Undoes what saving does to a cell: padding, no-break spaces, decomposed accents, `3.0` for 3, and the apostrophe
/// that guards against formulas.
fn normalize_cell(cell: &str) -> String {
    let cell = export::unguarded(cell.trim_matches(is_padding));
    match cell.split_once(['.', ',']) {
        Some((integer, "0" | "00")) if integer.parse::<i32>().is_ok() => integer.to_owned(),
        _ if cell.contains('\r') => input::normalised(&cell.replace("\r\n", "\n")),
        _ => input::normalised(cell),
    }
}
