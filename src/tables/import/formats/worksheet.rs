//! Splits a worksheet into blocks, at titles, headers and restarts of the numbering.

use super::plain_text::read_lines;
use crate::problem::Problem;
use crate::spreadsheet::{HeaderEvidence, HeaderRow, Row, Worksheet, weigh_header_evidence};
use crate::tables::RowUnit;
use crate::tables::import::FileContext;
use crate::tables::import::block::{Block, HeaderPosition};
use crate::tables::import::header::starts_with_roll_header;
use crate::tables::import::ranges::{RangeColumn, is_sequence, parse_range};
use crate::text::HeadingVocabulary;

/// How many rows of titles and headers may stand between two tables.
const MAX_PREAMBLE_ROW_COUNT: usize = 4;

pub fn read_worksheet(worksheet: Worksheet, context: &mut FileContext) -> Vec<Block> {
    let locate = |problem: Problem| {
        worksheet.name.iter().fold(problem, |problem, name| problem.at(format!("worksheet `{name}`")))
    };
    context.errors.extend(worksheet.cell_errors.iter().map(|error| locate(error.to_problem())));
    let is_default_name = |name: &String| {
        let name = name.trim_end_matches(|character: char| character.is_ascii_digit()).trim().to_lowercase();
        ["sheet", "tabelle", "feuil", "feuille", "hoja", "foglio", "planilha", "folha", "arkusz"].contains(&&*name)
    };
    let whole_sheet = Block {
        fallback_title: worksheet.name.clone().filter(|name| !is_default_name(name)),
        rows: worksheet.rows.into_iter().filter(|row| !row.get_cell(0).starts_with("```")).collect(),
        hidden_columns: worksheet.hidden_columns,
        merges: worksheet.merges.into_iter().filter(|merge| merge.columns.len() > 1).collect(),
        ..Block::default()
    };
    let mut blocks = Vec::new();
    for area in split_at_empty_columns(&whole_sheet) {
        let is_list = area.rows.iter().all(|row| row.cells.len() == 1);
        blocks.extend(if is_list { read_lists(&area, context) } else { split_rows(area, context) });
    }
    blocks
}

/// An empty column separates two areas if the one to its right has ranges of its own that start again from the top.
fn split_at_empty_columns(sheet: &Block) -> Vec<Block> {
    let column_count = sheet.count_columns();
    let filled_columns: Vec<usize> = (0..column_count).filter(|column| sheet.has_cells(*column)).collect();
    let mut starts = Vec::from_iter(filled_columns.first().copied());
    for pair in filled_columns.windows(3).filter(|columns| columns[0] + 1 < columns[1]) {
        let ranges = RangeColumn::parse(sheet, pair[1]).list_ranges();
        if is_sequence(&ranges, 2) && ranges[0].lo <= Some(2) {
            starts.push(pair[1]);
        }
    }
    let ends = starts.iter().skip(1).copied().chain([column_count]);
    starts.iter().zip(ends).map(|(start, end)| sheet.slice_columns(*start..end)).collect()
}

/// In one column, only its look tells a title from an entry, as in plain text.
fn read_lists(area: &Block, context: &mut FileContext) -> Vec<Block> {
    let lines: Vec<(usize, String)> =
        area.rows.iter().map(|row| (row.number, row.get_cell(0).replace('\n', " "))).collect();
    let mut blocks = match context.options.header_row {
        Some(_) => split_rows(area.clone(), context),
        None => read_lines(lines.iter().map(|(number, text)| (*number, text.as_str())), true, context),
    };
    for block in &mut blocks {
        block.row_unit = RowUnit::Row;
        block.fallback_title.clone_from(&area.fallback_title);
        block.hidden_columns = (0..2).filter(|_| area.hidden_columns.contains(&0)).collect();
        for row in &mut block.rows {
            let index = area.rows.partition_point(|source| source.number < row.number);
            row.is_hidden = area.rows.get(index).is_some_and(|source| source.is_hidden);
        }
    }
    blocks
}

/// The state of the block that is being collected.
#[derive(Default)]
struct Numbering {
    first_number: Option<i64>,
    last_number: Option<i64>,
}

impl Numbering {
    fn restarts_at(&self, row: &Row) -> bool {
        get_leading_number(row)
            .is_some_and(|number| Some(number) <= self.last_number && Some(number) <= self.first_number.max(Some(3)))
    }
}

/// The lowest total of the range in the first cell. An open range counts as below all others.
fn get_leading_number(row: &Row) -> Option<i64> {
    parse_range(row.get_cell(0)).map(|parsed| parsed.range.lo.unwrap_or(i64::MIN))
}

fn split_rows(area: Block, context: &FileContext) -> Vec<Block> {
    let start_block =
        |header_position| Block { header_position, merges: area.merges.clone(), ..area.clone_without_cells() };
    let option = context.options.header_row;
    let default_position =
        if option == Some(HeaderRow::Absent) { HeaderPosition::ABSENT } else { HeaderPosition::Unknown };
    let mut blocks = Vec::new();
    let mut block = start_block(default_position);
    let mut numbering = Numbering::default();
    for (index, row) in area.rows.iter().enumerate() {
        let is_above_header = matches!(option, Some(HeaderRow::Number(number)) if row.number <= number);
        if !block.rows.is_empty()
            && !is_above_header
            && starts_block(&area.rows, index, &block, &numbering, context.vocabulary)
        {
            blocks.push(std::mem::replace(&mut block, start_block(default_position)));
            numbering = Numbering::default();
        }
        let number = get_leading_number(row);
        let is_lone_text = row.count_filled_cells() == 1 && number.is_none();
        let next_row = area.rows.get(index + 1);
        let is_banner = row.get_cell(0).is_empty()
            && next_row.is_some_and(|next| next.number == row.number + 1 && !next.get_cell(0).is_empty());
        let is_title =
            is_lone_text && !is_banner && block.rows.is_empty() && area.rows.iter().any(|row| row.cells.len() > 1);
        if option == Some(HeaderRow::Number(row.number)) {
            block.header_position = HeaderPosition::Rows { index: block.rows.len(), count: 1 };
            block.rows.push(row.clone());
        } else if is_title && block.title.is_none() {
            block.title = Some(row.join_cells());
        } else if is_title {
            block.notes.push(row.join_cells());
        } else if is_lone_text
            && numbering.last_number.is_some()
            && row.get_cell(0).starts_with(|first: char| !first.is_ascii_digit())
        {
            add_line_among_ranges(&mut block, row);
        } else {
            numbering.first_number = numbering.first_number.or(number);
            numbering.last_number = number.or(numbering.last_number);
            block.rows.push(row.clone());
        }
    }
    blocks.push(block);
    blocks
}

/// Text in the range column is the wrapped end of the row above if it starts in lower case, and a note otherwise.
fn add_line_among_ranges(block: &mut Block, line: &Row) {
    let text = line.get_cell(0);
    let previous_row = block.rows.last_mut().filter(|row| row.number + 1 >= line.number || row.cells.len() == 2);
    match previous_row.and_then(|row| row.cells.last_mut()) {
        Some(cell) if text.starts_with(char::is_lowercase) => *cell += &format!(" {text}"),
        _ if line.is_hidden => block.notes.push(format!("<section class=\"secret\">{text}</section>")),
        _ => block.notes.push(text.to_owned()),
    }
}

fn starts_block(
    rows: &[Row],
    index: usize,
    block: &Block,
    numbering: &Numbering,
    vocabulary: &HeadingVocabulary,
) -> bool {
    let row = &rows[index];
    let follows_gap = rows[index - 1].number + 1 < row.number;
    if get_leading_number(row).is_some() {
        return follows_gap && numbering.restarts_at(row) && numbering.first_number < numbering.last_number;
    }
    let is_lone_text = row.count_filled_cells() == 1;
    let is_wrapped_line =
        !follows_gap && (row.get_cell(0).is_empty() || is_lone_text && row.get_cell(0).starts_with(char::is_lowercase));
    let next_numbered_row =
        rows[index..].iter().take(MAX_PREAMBLE_ROW_COUNT).find(|row| get_leading_number(row).is_some());
    let is_before_gap = rows.get(index + 1).is_some_and(|next| {
        next.number > row.number + 1 && next.count_filled_cells() == 1 && get_leading_number(next).is_none()
    });
    if next_numbered_row.is_some_and(|row| numbering.restarts_at(row)) {
        // A note stays with the table above it if a gap and another title follow.
        let is_closing_note = is_lone_text && is_before_gap && !follows_gap;
        return !is_wrapped_line && !is_closing_note;
    }
    let has_records = block.rows.len() > 1 || numbering.last_number.is_some();
    let rows_below = &rows[index + 1..];
    if is_lone_text {
        let next_wide_row = rows_below.iter().take(MAX_PREAMBLE_ROW_COUNT).find(|next| next.count_filled_cells() > 1);
        let precedes_table =
            next_wide_row.is_some_and(|next| numbering.last_number.is_none() || get_leading_number(next).is_none());
        return has_records && (follows_gap || row.is_comment()) && precedes_table;
    }
    let repeats_header =
        block.rows[0].cells == row.cells && row.continued_columns.is_empty() && numbering.last_number.is_some();
    let is_all_text =
        row.cells.iter().all(|cell| !cell.starts_with(|first: char| first.is_ascii_digit()) && !cell.is_empty());
    let is_header = || is_all_text && weigh_header_evidence(row, rows_below, vocabulary) == HeaderEvidence::Header;
    let is_roll_header = (follows_gap || numbering.last_number.is_some())
        && !is_wrapped_line
        && starts_with_roll_header(&rows[index..], vocabulary);
    has_records && (repeats_header || is_roll_header || follows_gap && rows_below.len() > 1 && is_header())
}
