//! Finds a block's header, and combines a header of several rows into one heading for each column.

use super::block::{Block, HeaderPosition};
use super::ranges::{is_contiguous, parse_range};
use super::{FileContext, die, halves};
use crate::problem::Problem;
use crate::spreadsheet::{HeaderEvidence, Row, transpose_rows, weigh_header_evidence};
use crate::tables::RowUnit;
use crate::text::{HeadingKind, HeadingVocabulary, convert_to_plain_text};

/// How many remarks may stand above a header.
const MAX_REMARK_COUNT: usize = 4;

/// Moves the header and the remarks above it out of the rows. Returns several blocks if tables stand side by side.
pub fn resolve_header(mut block: Block, context: &mut FileContext) -> Vec<Block> {
    for row in std::mem::take(&mut block.skipped_rows) {
        let problem =
            Problem::new(format!("`{}` looks like a page number or a running head, and is not read", row.join_cells()));
        context.warnings.push(problem.at(block.row_unit.format_position(row.number)));
    }
    if is_horizontal(&block, context.vocabulary) {
        let line_number = block.rows[0].number;
        block.hidden_columns = (0..block.rows.len()).filter(|index| block.rows[*index].is_hidden).collect();
        block.rows = transpose_rows(&block.rows);
        block.rows.iter_mut().for_each(|row| row.number = line_number);
        block.merges.clear();
        block.header_position = HeaderPosition::FIRST_ROW;
    }
    let (index, mut count) = match block.header_position {
        HeaderPosition::Rows { index, count } => (index, count),
        HeaderPosition::Unknown => detect_header(&block, context),
    };
    if count == 1 && continues_header(&block, index) {
        count += 1;
    }
    let remarks: Vec<Row> = block.rows.drain(..index).collect();
    let header_rows: Vec<Row> = block.rows.drain(..count.min(block.rows.len())).collect();
    block.headings = combine_header_rows(&header_rows, &block);
    if block.rows.is_empty() {
        let position = block.row_unit.format_position(header_rows.first().map_or(1, |row| row.number));
        let text = block
            .title
            .iter()
            .chain(&block.notes)
            .chain(&block.headings)
            .cloned()
            .chain(remarks.iter().map(Row::join_cells));
        let problem = Problem::new(format!("`{}` has no rows, and is not read", Vec::from_iter(text).join(", ")));
        context.warnings.push(problem.at(position));
        return Vec::new();
    }
    halves::split_side_by_side(block, &remarks, context.vocabulary)
}

/// True if the first row is a roll heading and its ranges, and the first column has no ranges.
fn is_horizontal(block: &Block, vocabulary: &HeadingVocabulary) -> bool {
    let [first_row, _, ..] = &block.rows[..] else { return false };
    let ranges: Option<Vec<_>> = first_row.cells.iter().skip(1).map(|cell| Some(parse_range(cell)?.range)).collect();
    is_roll_heading(&convert_to_plain_text(first_row.get_cell(0)), vocabulary)
        && ranges.is_some_and(|ranges| is_contiguous(&ranges))
        && block.list_cells(0).all(|cell| parse_range(cell).is_none())
}

/// True for a heading that is a die and nothing else, or a word such as `Roll`.
pub fn is_roll_heading(heading: &str, vocabulary: &HeadingVocabulary) -> bool {
    die::is_die(heading) || vocabulary.matches(HeadingKind::Roll, heading)
}

/// True if `rows` starts with a header in which a roll heading stands above a range.
pub fn starts_with_roll_header(rows: &[Row], vocabulary: &HeadingVocabulary) -> bool {
    let [header, rows_below @ ..] = rows else { return false };
    let has_range = |row: &Row, column: usize| parse_range(row.get_cell(column)).is_some();
    let has_leading_range = header.list_filled_cells().take(1).any(|(column, _)| has_range(header, column));
    !has_leading_range
        && header.list_filled_cells().any(|(column, cell)| {
            is_roll_heading(&convert_to_plain_text(cell), vocabulary)
                && rows_below.iter().take(2).any(|row| has_range(row, column))
        })
}

/// Returns the header's index and its number of rows.
fn detect_header(block: &Block, context: &mut FileContext) -> (usize, usize) {
    let rows = &block.rows;
    let Some((first_row, other_rows)) = rows.split_first() else { return (0, 0) };
    let is_remark = |row: &Row| parse_range(row.get_cell(0)).is_none();
    let remark_count = rows.iter().take(MAX_REMARK_COUNT).take_while(|row| is_remark(row)).count();
    let has_roll_header = |index: &usize| starts_with_roll_header(&rows[*index..], context.vocabulary);
    if let Some(index) = (0..=remark_count.min(rows.len() - 1)).find(has_roll_header) {
        let is_banner = |row: &Row| row.get_cell(0).is_empty() || row.get_cell(0) == rows[index].get_cell(0);
        return if index > 0 && is_banner(&rows[index - 1]) { (index - 1, 2) } else { (index, 1) };
    }
    if !is_remark(first_row) {
        return (0, 0);
    }
    // A remark has fewer cells than the header below it, and than the rows.
    let width = other_rows.iter().take(MAX_REMARK_COUNT).map(Row::count_filled_cells).max().unwrap_or(0);
    if let [second_row, rows_below @ ..] = other_rows
        && first_row.cells.len() < width
        && second_row.count_filled_cells() == width
        && second_row.continued_columns.is_empty()
        && !rows_below.is_empty()
        && weigh_header_evidence(second_row, rows_below, context.vocabulary) == HeaderEvidence::Header
    {
        return if first_row.get_cell(0).is_empty() { (0, 2) } else { (1, 1) };
    }
    let heads_ranges = other_rows.first().is_some_and(|row| !is_remark(row));
    match weigh_header_evidence(first_row, other_rows, context.vocabulary) {
        _ if other_rows.is_empty() => (0, 0),
        _ if heads_ranges || first_row.get_cell(0).is_empty() || die::is_die(first_row.get_cell(0)) => (0, 1),
        HeaderEvidence::Header => (0, 1),
        HeaderEvidence::Data => (0, 0),
        // Markdown and HTML have a way to mark a header, which was not used.
        HeaderEvidence::Ambiguous if block.row_unit == RowUnit::Line => (0, 0),
        HeaderEvidence::Ambiguous => {
            let problem = Problem::new(format!(
                "`{}` may be a header or a result, and is read as the header",
                first_row.join_cells()
            ));
            let problem = problem.hint("set --header-row to this row's number, or to `none`");
            context.warnings.push(problem.at(block.row_unit.format_position(first_row.number)));
            (0, 1)
        }
    }
}

/// True if the row after the header at `index` leaves the first column empty and heads columns that the header does not.
fn continues_header(block: &Block, index: usize) -> bool {
    let [header, next_row, _, ..] = &block.rows[index.min(block.rows.len())..] else { return false };
    let has_no_own_first_cell = next_row.get_cell(0).is_empty() || next_row.continued_columns.contains(&0);
    has_no_own_first_cell
        && next_row.list_filled_cells().any(|(column, _)| column > 0 && header.get_cell(column).is_empty())
}

/// A heading in an upper row spans its merged cells, or else the empty cells to its right.
fn combine_header_rows(header_rows: &[Row], block: &Block) -> Vec<String> {
    let width = header_rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let mut parts: Vec<Vec<String>> = vec![Vec::new(); width];
    for (row_index, row) in header_rows.iter().enumerate() {
        let rows_below = &header_rows[row_index + 1..];
        for (column, cell) in row.list_filled_cells() {
            let merge = block
                .merges
                .iter()
                .find(|merge| merge.columns.start == column && merge.row_numbers.contains(&row.number));
            let has_subheading = |column: usize| rows_below.iter().any(|row| !row.get_cell(column).is_empty());
            let is_spanned =
                |next: &usize| has_subheading(column) && has_subheading(*next) && row.get_cell(*next).is_empty();
            let end = merge.map_or_else(
                || column + 1 + (column + 1..width).take_while(is_spanned).count(),
                |merge| merge.columns.end,
            );
            parts.resize(parts.len().max(end), Vec::new());
            for column_parts in &mut parts[column..end] {
                column_parts.push(convert_to_plain_text(cell).split_whitespace().collect::<Vec<_>>().join(" "));
            }
        }
    }
    let join_parts = |mut parts: Vec<String>| {
        parts.dedup();
        parts.join(": ")
    };
    parts.into_iter().map(join_parts).collect()
}
