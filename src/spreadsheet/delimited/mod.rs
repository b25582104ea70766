//! Reads text whose cells are separated by commas, semicolons, tabs or pipes.
//!
//! A strict CSV reader would misread a space before a quote, drop the quotes of `"Mad" Jack`, swallow the rows after
//! an unbalanced quote, and leave empty lines out of the row numbers.

mod separator;

use std::borrow::Cow;

use self::separator::{count_bare_separators, detect_separator};
use super::builder::{MAX_COLUMN_COUNT, WorkbookBuilder};
use crate::problem::Problem;

/// Empty columns may run to the edge of a spreadsheet, but no further.
const MAX_FIELD_COUNT: usize = 16_384;

struct RowReader<'a> {
    remaining_text: &'a str,
    /// `None` for a list with one column.
    separator: Option<char>,
    /// The number of cells in the previous non-empty row.
    previous_width: usize,
}

pub fn read(text: &str, builder: &mut WorkbookBuilder) -> Result<(), Problem> {
    let (separator, remaining_text, first_row_number) = match parse_separator_directive(text) {
        Some((separator, remaining_text)) => (Some(separator), remaining_text, 2),
        None => (detect_separator(text)?, text, 1),
    };
    let mut reader = RowReader { remaining_text, separator, previous_width: 0 };
    builder.begin_worksheet(None);
    for row_number in first_row_number.. {
        if reader.remaining_text.is_empty() {
            break;
        }
        let cells = reader.read_row().map_err(|problem| problem.at(format!("row {row_number}")))?;
        builder.push_row(row_number, &cells, false)?;
    }
    Ok(())
}

/// Reads Excel's first line `sep=;`, and returns the separator and the text after that line.
fn parse_separator_directive(text: &str) -> Option<(char, &str)> {
    let (first_line, remaining_text) = text.split_once('\n')?;
    let separator = first_line.trim_start_matches('"').strip_prefix("sep=")?.chars().next()?;
    separator.is_ascii().then_some((separator, remaining_text))
}

impl<'a> RowReader<'a> {
    fn read_row(&mut self) -> Result<Vec<Cow<'a, str>>, Problem> {
        let mut cells = Vec::new();
        loop {
            let (cell, after_cell) = self.read_cell(cells.len())?;
            cells.push(cell);
            if cells.len() > MAX_FIELD_COUNT {
                return Err(Problem::new(format!("it is past the limit of {MAX_COLUMN_COUNT} columns")));
            }
            self.remaining_text = after_cell.get(1..).unwrap_or("");
            if after_cell.is_empty() || after_cell.starts_with('\n') {
                if cells.len() > 1 {
                    self.previous_width = cells.len();
                }
                return Ok(cells);
            }
        }
    }

    fn is_cell_end(&self, character: char) -> bool {
        character == '\n' || Some(character) == self.separator
    }

    /// Returns the cell in `column`, and the text from the separator or line break that ends it.
    fn read_cell(&self, column: usize) -> Result<(Cow<'a, str>, &'a str), Problem> {
        let text = self.remaining_text;
        let (unquoted, after_unquoted) = text.split_at(text.find(|next| self.is_cell_end(next)).unwrap_or(text.len()));
        let Some(after_opening_quote) = text.trim_start_matches(' ').strip_prefix('"') else {
            return Ok((unquoted.into(), after_unquoted));
        };
        match split_at_closing_quote(after_opening_quote) {
            Some((_, after)) if after.starts_with(|next| !self.is_cell_end(next)) => {}
            Some((quoted, after)) if !self.swallows_rows(column, quoted, after) => {
                return Ok((quoted.replace("\"\"", "\"").into(), after));
            }
            // Many programs write tab-separated text with no quoting at all.
            _ if self.separator == Some('\t') => {}
            _ => {
                return Err(Problem::new("a cell opens with a quotation mark that is not closed in its row")
                    .hint("close it or remove it; to keep a literal one, double it and quote the whole cell"));
            }
        }
        Ok((unquoted.into(), after_unquoted))
    }

    /// True if a quoted cell spans lines that are each a complete row, so that its quotes are probably two stray ones.
    fn swallows_rows(&self, column: usize, quoted: &str, after: &str) -> bool {
        let Some(separator) = self.separator.filter(|_| quoted.contains('\n')) else { return false };
        let count_separators = |line: &str| line.matches(separator).count();
        let mut counts: Vec<usize> = quoted.split('\n').map(count_separators).collect();
        let last_index = counts.len() - 1;
        counts[0] += column;
        counts[last_index] += count_separators(after.split('\n').next().unwrap_or(""));
        let min_bare_count = if separator == '\t' { 1 } else { 2 };
        counts.iter().all(|count| count + 1 == self.previous_width)
            && count_bare_separators(quoted, separator) >= min_bare_count
    }
}

/// Returns the text before the closing quote, and the text after it and any spaces.
fn split_at_closing_quote(text: &str) -> Option<(&str, &str)> {
    let mut search_start = 0;
    loop {
        let quote_index = search_start + text[search_start..].find('"')?;
        let after_quote = &text[quote_index + 1..];
        if !after_quote.starts_with('"') {
            return Some((&text[..quote_index], after_quote.trim_start_matches(' ')));
        }
        search_start = quote_index + 2;
    }
}
