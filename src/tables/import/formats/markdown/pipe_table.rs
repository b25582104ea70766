//! Reads a table whose cells are separated by pipes.

use super::cell::convert_cell;
use super::scanner::Line;
use crate::spreadsheet::{Merge, Row};
use crate::tables::RowUnit;
use crate::tables::import::block::{Block, HeaderPosition};
use crate::tables::import::ranges::parse_range;

/// Homebrewery allows several rows above the delimiter row.
const MAX_HEADER_ROW_COUNT: usize = 3;

pub fn has_markdown_table(text: &str) -> bool {
    text.lines().any(|line| is_delimiter_row(line.trim()))
}

fn is_delimiter_row(text: &str) -> bool {
    text.contains('|') && text.contains('-') && text.chars().all(|character| "|-:+ \t".contains(character))
}

/// Returns `None` if no table starts at the first line, and 0 for a table with no delimiter row.
pub fn count_header_rows(lines: &[Line]) -> Option<usize> {
    let table_lines = || lines.iter().take(MAX_HEADER_ROW_COUNT + 1).take_while(|line| line.text.contains('|'));
    let is_enclosed = |line: &Line| line.text.starts_with('|') && line.text.ends_with('|');
    let header_row_count = table_lines().position(|line| is_delimiter_row(line.text));
    let header_row_count = header_row_count.filter(|count| *count <= 1 || lines[0].text.starts_with('|'));
    header_row_count.or((table_lines().take_while(|line| is_enclosed(line)).count() > 1).then_some(0))
}

/// Returns the table at the start of `lines`, and the number of lines that it takes.
pub fn read_table(lines: &[Line], stem: &str) -> Option<(Block, usize)> {
    let header_row_count = count_header_rows(lines)?;
    let line_count = lines.iter().take_while(|line| line.text.contains('|') && !line.is_boundary()).count().max(1);
    let mut block = Block { row_unit: RowUnit::Line, line_number: Some(lines[0].number), ..Block::default() };
    for line in
        lines[..line_count].iter().filter(|line| !is_delimiter_row(line.text) || line.text.matches('-').count() < 2)
    {
        let row = read_row(line, stem, &mut block);
        block.rows.extend(Some(row).filter(|row| !row.cells.is_empty()));
    }
    let count = block.rows.iter().take_while(|row| row.number < lines[0].number + header_row_count).count();
    // Under an empty header row, converters put the real header in the first row, in bold.
    let is_bold_header = |row: &Row| {
        row.list_filled_cells().all(|(_, cell)| cell.starts_with("<b>")) && parse_range(row.get_cell(0)).is_none()
    };
    block.header_position = match block.rows.first() {
        _ if count > 0 => HeaderPosition::Rows { index: 0, count },
        Some(row) if is_bold_header(row) => HeaderPosition::FIRST_ROW,
        _ => HeaderPosition::Unknown,
    };
    Some((block, line_count))
}

/// In Homebrewery, `||` extends a cell over the next column, and a final `^` joins a cell to the one above it.
fn read_row(line: &Line, stem: &str, block: &mut Block) -> Row {
    let mut row = Row::new(line.number, Vec::new());
    for (column, source) in split_cells(line.text).into_iter().enumerate() {
        let text = source.trim();
        match (text.strip_suffix('^'), block.rows.last_mut()) {
            (Some(addition), Some(row_above)) => {
                let joined =
                    format!("{} {}", row_above.get_cell(column), convert_cell(addition, stem)).trim().to_owned();
                row_above.set_cell(column, joined.clone());
                row.set_cell(column, joined);
                row.continued_columns.push(column);
            }
            _ if source.is_empty() && !row.cells.is_empty() => {
                let columns = row.cells.len() - 1..column + 1;
                block
                    .merges
                    .pop_if(|merge| merge.row_numbers.start == line.number && merge.columns.start == columns.start);
                block.merges.push(Merge { row_numbers: line.number..line.number + 1, columns });
            }
            _ if text.is_empty() => {}
            // A header's `dice:` names the table's own die, and is not a roll to make.
            (_, None) if column == 0 && text.trim_start_matches('`').starts_with("dice:") => {
                row.set_cell(column, text.trim_matches('`').to_owned());
            }
            _ => row.set_cell(column, convert_cell(text, stem)),
        }
    }
    row
}

/// Splits at each pipe that is not escaped, and not inside a wiki link or a code span.
fn split_cells(line: &str) -> Vec<String> {
    let mut cells = vec![String::new()];
    let mut remaining = line.strip_prefix('|').unwrap_or(line);
    while let Some(character) = remaining.chars().next() {
        let measure_span = |opening: &str, closing: &str| {
            let length = remaining.strip_prefix(opening)?.find(closing)? + opening.len() + closing.len();
            Some(length).filter(|length| !remaining[..*length].contains(" | "))
        };
        let span_length =
            measure_span("[[", "]]").or_else(|| measure_span("`", "`")).or(remaining.starts_with("\\|").then_some(2));
        let (token, rest) = remaining.split_at(span_length.unwrap_or(character.len_utf8()));
        match cells.last_mut() {
            Some(cell) if token != "|" => cell.push_str(&token.replace("\\|", "|")),
            _ => cells.push(String::new()),
        }
        remaining = rest;
    }
    cells.pop_if(|cell| cell.is_empty());
    cells
}
