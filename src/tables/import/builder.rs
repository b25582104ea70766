//! Builds a table from a block whose header is known.

use std::collections::BTreeMap;

use super::block::{Block, FirstColumn};
use super::die;
use super::ranges::{RangeCell, RangeColumn, parse_range_list};
use super::selector::{Selector, classify_columns};
use crate::dice::Dice;
use crate::problem::{Error, Problem, Result};
use crate::spreadsheet;
use crate::tables::{Column, Range, Region, Row, Table, check};
use crate::text::html::extract_secret_sections;
use crate::text::{HeadingVocabulary, RichText, contains_markup, convert_to_plain_text};
use crate::wording::capitalised;

/// Separates a result from its description, in files made for one Foundry importer.
const DESCRIPTION_SEPARATOR: &str = "###";
const SECRET_FIELD: &str = "secret";

/// Fills `table`, which has its id, title and file.
pub fn build_table(
    mut block: Block,
    mut table: Table,
    vocabulary: &HeadingVocabulary,
    warnings: &mut Vec<Problem>,
) -> Result<Table> {
    table.aliases = std::mem::take(&mut block.aliases);
    table.row_unit = block.row_unit;
    table.line_number = block.line_number;
    let mut own_warnings = Vec::new();
    let selector =
        classify_columns(&mut block, vocabulary, &mut own_warnings).map_err(|problem| table.blame(problem))?;
    warnings.extend(own_warnings.into_iter().map(|warning| table.blame(warning)));
    let mut named_die = find_named_die(&block, &selector);
    let ranges = match &selector {
        Selector::Ranges { column, region_columns, .. } => {
            let ranges = read_ranges(&mut block, *column, !region_columns.is_empty(), &table)?;
            table.ranges = Some(block.get_heading(*column).trim_start_matches("dice:").trim().to_owned())
                .filter(|heading| !heading.is_empty());
            ranges
        }
        Selector::Weights { weights, .. } => accumulate_weights(weights),
        Selector::Position | Selector::None => {
            let totals =
                named_die.as_ref().and_then(Dice::odds).map(|odds| Vec::from_iter(odds.iter().map(|(total, _)| total)));
            let totals = totals.filter(|totals| totals.len() == block.rows.len());
            named_die = named_die.filter(|_| totals.is_some());
            let positions = (1..=block.rows.len() as i64).filter(|_| matches!(selector, Selector::Position)).collect();
            totals.unwrap_or(positions).into_iter().map(|total| Some(Range::between(total, total))).collect()
        }
    };
    let mut note = block.notes.join(" ");
    table.secret_note = extract_secret_sections(&mut note).map(|secret| normalize_markup(&secret));
    table.note = Some(normalize_markup(&note)).filter(|note| !note.is_empty());
    fill_table(&mut table, &block, &selector, &ranges);
    mark_secret_columns(&mut table.columns, vocabulary);
    assign_die(&mut table, &block, &selector, named_die);
    check_dates(&table, &block, &selector)?;
    Ok(table)
}

/// A secret heading counts only beside a public column: a table of secret doors has no other.
pub fn mark_secret_columns(columns: &mut [Column], vocabulary: &HeadingVocabulary) {
    if columns.iter().any(|column| !column.is_selector && !column.is_secret && !vocabulary.is_secret(&column.heading)) {
        for column in columns {
            column.is_secret |= vocabulary.is_secret(&column.heading);
        }
    }
}

fn find_named_die(block: &Block, selector: &Selector) -> Option<Dice> {
    let heading = match selector {
        Selector::Ranges { column, .. } => block.get_heading(*column),
        Selector::Position => block.get_heading(0),
        _ if !block.has_cells(0) => block.get_heading(0),
        _ => "",
    };
    let names = [Some(heading), block.title.as_deref(), block.fallback_title.as_deref()];
    block.die.clone().or_else(|| names.into_iter().flatten().find_map(die::find_die))
}

/// Returns each row's range, after it has joined each continuation row to the row above it.
fn read_ranges(block: &mut Block, column: usize, has_regions: bool, table: &Table) -> Result<Vec<Option<Range>>> {
    let cells = RangeColumn::parse(block, column).cells;
    let mut ranges = Vec::new();
    let mut problems = Vec::new();
    let mut has_range_lists = false;
    for (mut row, cell) in std::mem::take(&mut block.rows).into_iter().zip(cells) {
        move_footnote_mark(&mut row, column, &cell);
        match (cell, block.rows.last_mut()) {
            (RangeCell::Continuation, Some(previous_row)) if !has_regions => append_row(previous_row, &row),
            // A line of words across the table is a subheading or a footnote.
            (RangeCell::Invalid, _)
                if row.count_filled_cells() == 1
                    && !row.is_hidden
                    && !row.get_cell(column).starts_with(char::is_numeric) =>
            {
                block.notes.push(row.join_cells());
            }
            // `3, 5` gives the result a row for each range.
            (RangeCell::Invalid, _) if !has_regions && parse_range_list(row.get_cell(column)).is_some() => {
                let listed_ranges = parse_range_list(row.get_cell(column)).unwrap_or_default();
                block.rows.extend(std::iter::repeat_n(row, listed_ranges.len()));
                ranges.extend(listed_ranges.into_iter().map(Some));
                has_range_lists = true;
            }
            (RangeCell::Invalid, _) => {
                let problem = Problem::new(format!("`{}` is not a range", row.get_cell(column)));
                problems.push(table.locate_problem(row.number, problem.hint("write 4, 5-9, 96-00 or 21+")));
            }
            _ => {
                ranges.push(cell.get_range());
                block.rows.push(row);
            }
        }
    }
    if has_range_lists {
        let mut sorted: Vec<_> = ranges.into_iter().zip(std::mem::take(&mut block.rows)).collect();
        sorted.sort_by_key(|(range, _)| range.map(|range| range.lo));
        (ranges, block.rows) = sorted.into_iter().unzip();
    }
    Error::unless_empty(problems).map(|()| ranges)
}

/// The `*` of `6*` goes after the row's result, since a range is printed from its numbers.
fn move_footnote_mark(row: &mut spreadsheet::Row, column: usize, cell: &RangeCell) {
    let text = convert_to_plain_text(row.get_cell(column)).into_owned();
    let mark = &text[text.trim_end_matches(['*', '†']).len()..];
    let result_column = row.list_filled_cells().map(|(index, _)| index).find(|index| *index != column);
    if let Some(index) = result_column.filter(|_| cell.get_range().is_some()) {
        row.cells[index].push_str(mark);
    }
}

fn append_row(target: &mut spreadsheet::Row, continuation: &spreadsheet::Row) {
    target.is_hidden |= continuation.is_hidden;
    for (column, cell) in
        continuation.list_filled_cells().filter(|(column, _)| !continuation.continued_columns.contains(column))
    {
        let separator = if cell.starts_with(char::is_lowercase) { " " } else { "\n" };
        target.set_cell(column, format!("{}{separator}{cell}", target.get_cell(column)).trim_start().to_owned());
    }
}

/// A weight of 0 keeps a row on the page and out of the rolls.
fn accumulate_weights(weights: &[i64]) -> Vec<Option<Range>> {
    let mut total = 0;
    let to_range = |weight: &i64| {
        total += weight;
        (*weight > 0).then(|| Range::between(total - weight + 1, total))
    };
    weights.iter().map(to_range).collect()
}

fn fill_table(table: &mut Table, block: &Block, selector: &Selector, ranges: &[Option<Range>]) {
    let (omitted_column, selector_columns) = match selector {
        Selector::Ranges { column, region_columns, .. } => (Some(*column), region_columns.clone()),
        Selector::Weights { column, .. } if block.first_column == Some(FirstColumn::Weights) => {
            (Some(*column), Vec::new())
        }
        Selector::Weights { column, .. } => (None, vec![*column]),
        // An empty column under a die is the place for the numbers that are assigned by position.
        _ => ((!block.has_cells(0) && !ranges.is_empty()).then_some(0), Vec::new()),
    };
    let is_used = |column: &usize| {
        Some(*column) != omitted_column && (block.has_cells(*column) || !block.get_heading(*column).is_empty())
    };
    let columns: Vec<usize> = (0..block.count_columns()).filter(is_used).collect();
    let result_columns =
        || columns.iter().copied().filter(|column| !selector_columns.contains(column) && block.has_cells(*column));
    let text_column =
        result_columns().find(|column| !block.hidden_columns.contains(column)).or(result_columns().next());
    let get_field_name = |column: usize| format!("column {}", column + 1);

    let has_regions = matches!(selector, Selector::Ranges { region_columns, .. } if !region_columns.is_empty());
    for (index, source_row) in block.rows.iter().enumerate() {
        let mut cells: BTreeMap<usize, String> =
            columns.iter().map(|column| (*column, source_row.get_cell(*column).to_owned())).collect();
        let secrets: Vec<String> = cells.values_mut().filter_map(extract_secret_sections).collect();
        let text = text_column.and_then(|column| cells.remove(&column)).unwrap_or_default();
        let (text, note) =
            text.split_once(DESCRIPTION_SEPARATOR).map_or((&*text, None), |(text, note)| (text, Some(note)));
        let fields = cells.iter().map(|(column, cell)| (get_field_name(*column), cell.clone()));
        let fields = fields.chain((!secrets.is_empty()).then(|| (SECRET_FIELD.to_owned(), secrets.join("\n"))));
        let row = Row {
            roll: ranges.get(index).copied().flatten(),
            text: normalize_markup(text),
            note: note.map(normalize_markup),
            number: source_row.number,
            is_hidden: source_row.is_hidden,
            fields: fields.map(|(name, cell)| (name, normalize_markup(&cell).into())).collect(),
            ..Row::default()
        };
        match table.rows.last_mut() {
            Some(previous_row) if !has_regions && extends_row(previous_row, &row) => {
                previous_row.roll = previous_row.roll.zip(row.roll).map(|(first, last)| Range { hi: last.hi, ..first });
            }
            _ => table.rows.push(row),
        }
    }

    for &column in &columns {
        let field = if Some(column) == text_column { "text".to_owned() } else { get_field_name(column) };
        let pattern = if table.rows.iter().any(|row| row.field(&field, false).is_some()) {
            format!("{{{field}}}")
        } else {
            String::new()
        };
        table.columns.push(Column {
            is_secret: block.hidden_columns.contains(&column),
            is_selector: selector_columns.contains(&column),
            ..Column::new(&format_heading(block.get_heading(column)), &pattern)
        });
    }
    if table.columns.is_empty() {
        table.columns.push(Column::default());
    }
    if table.rows.iter().any(|row| row.field("note", false).is_some()) {
        table.columns.push(Column::new("", "{note}"));
    }
    if table.rows.iter().any(|row| row.field(SECRET_FIELD, false).is_some()) {
        table.columns.push(Column { is_secret: true, ..Column::new("Secret", &format!("{{{SECRET_FIELD}}}")) });
    }
}

/// A result that is repeated for each of its totals is one row.
fn extends_row(previous: &Row, next: &Row) -> bool {
    (&previous.text, &previous.note, &previous.fields, previous.is_hidden)
        == (&next.text, &next.note, &next.fields, next.is_hidden)
        && previous.roll.zip(next.roll).is_some_and(|(previous, next)| previous.precedes(next))
}

fn format_heading(heading: &str) -> String {
    if die::find_die(heading).is_some() { heading.to_owned() } else { capitalised(heading.replace('_', " ").trim()) }
}

/// Rewrites `_italic_` and the like as tags, beside which dice and links are still recognized.
fn normalize_markup(text: &str) -> String {
    let text = text.trim();
    if contains_markup(text) { RichText::parse(text).to_markup().trim().to_owned() } else { text.to_owned() }
}

fn assign_die(table: &mut Table, block: &Block, selector: &Selector, named_die: Option<Dice>) {
    let ranges: Vec<Range> = table.rows.iter().filter_map(|row| row.roll).collect();
    table.die = match selector {
        Selector::Ranges { is_rolled: false, .. } => None,
        Selector::Weights { .. } => die::infer_die(&ranges),
        _ => named_die.clone().map(|die| die::fit_die(die, &ranges)).or_else(|| die::infer_die(&ranges)),
    };
    let get_notation = |die: &Option<Dice>| die.as_ref().map(Dice::to_string);
    match (&named_die, &table.die) {
        // A d10 that is marked 0 to 9 is still called a d10.
        (Some(named), Some(_))
            if get_notation(&named_die) != get_notation(&table.die)
                && !matches!(selector, Selector::Weights { .. }) =>
        {
            table.aside = Some(named.to_string().trim_start_matches('1').to_owned());
        }
        // A die in the title that the table is not rolled with is part of the title.
        _ if get_notation(&named_die) != get_notation(&table.die) || table.die.is_none() => {
            if let Some(title) = block.title.as_deref().filter(|title| die::find_die(title).is_some()) {
                table.title = convert_to_plain_text(title).trim_matches(['#', ':', ' ']).to_owned();
            }
        }
        _ => {}
    }
    table.aside = block.die_label.clone().or(table.aside.take());
    table.ranges = table.ranges.take().or(table.aside.clone().filter(|_| block.die_label.is_none()));
    if let Selector::Ranges { column, region_columns, .. } = selector
        && !region_columns.is_empty()
    {
        table.regions = [column].into_iter().chain(region_columns).map(|column| build_region(block, *column)).collect();
        table.regions[0].die.clone_from(&table.die);
        if table.regions.iter().any(|region| get_notation(&region.die) != get_notation(&table.die)) {
            table.aside = Some(String::new());
        }
    }
}

fn build_region(block: &Block, column: usize) -> Region {
    let range_column = RangeColumn::parse(block, column);
    let heading = block.get_heading(column);
    Region {
        heading: heading.to_owned(),
        die: die::find_die(heading).or_else(|| die::infer_die(&range_column.list_ranges())),
        ranges: range_column.cells.iter().map(RangeCell::get_range).collect(),
    }
}

/// A range that was read from a date is trusted only if the table then has no gap or overlap.
fn check_dates(table: &Table, block: &Block, selector: &Selector) -> Result<(), Problem> {
    let Selector::Ranges { column, .. } = selector else { return Ok(()) };
    let cells = RangeColumn::parse(block, *column).cells;
    let first_date = cells.iter().zip(&block.rows).find_map(|(cell, row)| match cell {
        RangeCell::Range(parsed) if parsed.was_date => Some((parsed.range, row.number)),
        _ => None,
    });
    let Some((range, row_number)) = first_date else { return Ok(()) };
    let Some(fault) = check::coverage(table).into_iter().next() else { return Ok(()) };
    let problem = Problem::new(format!(
        "a spreadsheet has turned this range into a date; read as {range}, it does not fit the table ({})",
        fault.message
    ));
    Err(table.locate_problem(row_number, problem.hint("format the column as text, and type the ranges again")))
}
