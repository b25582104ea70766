//! Classifies a block's columns: which one selects a row, and whether a die is rolled for it.

use super::block::{Block, FirstColumn};
use super::die;
use super::header::is_roll_heading;
use super::ranges::{RangeCell, RangeColumn, is_contiguous, is_sequence, parse_range};
use crate::problem::Problem;
use crate::tables::Range;
use crate::text::{HeadingKind, HeadingVocabulary, convert_to_plain_text};

/// Rounded percentages may miss 100 by this much.
const PERCENTAGE_TOLERANCE: f64 = 2.0;

pub enum Selector {
    Ranges {
        column: usize,
        /// If false, the ranges are keys to look up, such as levels.
        is_rolled: bool,
        /// Further range columns, which give the same rows other odds.
        region_columns: Vec<usize>,
    },
    Weights {
        column: usize,
        weights: Vec<i64>,
    },
    /// A list, in which each row is numbered by its position.
    Position,
    /// A look-up table.
    None,
}

/// May rewrite the block so that its ranges are in one column. Any warning is not located yet.
pub fn classify_columns(
    block: &mut Block,
    vocabulary: &HeadingVocabulary,
    warnings: &mut Vec<Problem>,
) -> Result<Selector, Problem> {
    let ranges_in = |column| Selector::Ranges { column, is_rolled: true, region_columns: Vec::new() };
    match block.first_column {
        Some(FirstColumn::Ranges) => return Ok(ranges_in(0)),
        Some(FirstColumn::Weights) => {
            return Ok(
                read_weights(block, 0).map_or(Selector::None, |weights| Selector::Weights { column: 0, weights })
            );
        }
        Some(FirstColumn::Results) => return Ok(Selector::Position),
        None => {}
    }
    let filled_columns: Vec<usize> = (0..block.count_columns()).filter(|column| block.has_cells(*column)).collect();
    if filled_columns.len() < 2 {
        return Ok(Selector::Position);
    }
    combine_digit_dice(block)?;
    if let Some(column) = combine_bounds(block, vocabulary) {
        return Ok(ranges_in(column));
    }
    let columns: Vec<RangeColumn> =
        (0..block.count_columns()).map(|column| RangeColumn::parse(block, column)).collect();
    let region_columns: Vec<usize> = (0..columns.len()).filter(|column| is_region(&columns[*column])).collect();
    let is_rolled = |column: &usize| is_rolled_column(block, *column, &columns[*column], vocabulary);
    let has_die_heading = |column: &usize| die::is_die(block.get_heading(*column));
    let rolled_column = (0..columns.len()).filter(has_die_heading).chain(0..columns.len()).find(is_rolled);
    if let Some(column) = rolled_column.or(region_columns.first().copied().filter(|_| region_columns.len() > 1)) {
        let region_columns = region_columns.into_iter().filter(|region| *region != column).collect();
        return Ok(Selector::Ranges { column, is_rolled: true, region_columns });
    }
    if let Some(selector) = find_weights(block, vocabulary, warnings) {
        return Ok(selector);
    }
    // A sign would be lost in a range column, so modifiers stay text.
    let has_keys = is_contiguous(&columns[0].list_ranges())
        && columns[0].cells.iter().all(|cell| matches!(cell, RangeCell::Range(parsed) if !parsed.was_date))
        && !block.list_cells(0).any(|cell| cell.contains(['%', '*', '†']) || cell.starts_with('+'));
    Ok(if has_keys {
        Selector::Ranges { column: 0, is_rolled: false, region_columns: Vec::new() }
    } else {
        Selector::None
    })
}

fn is_rolled_column(block: &Block, index: usize, column: &RangeColumn, vocabulary: &HeadingVocabulary) -> bool {
    let heading = block.get_heading(index);
    let ranges = column.list_ranges();
    let has_spans = ranges.iter().any(|range| range.count_totals() != Some(1));
    let is_numbered = is_sequence(&ranges, 1) || has_spans && ranges.is_sorted_by(|first, second| first.hi < second.lo);
    if die::is_die(heading) {
        let has_only_numbers =
            block.list_cells(index).all(|cell| cell.is_empty() || cell.starts_with(char::is_numeric));
        return !ranges.is_empty() || index == 0 && block.has_cells(0) && has_only_numbers;
    }
    if is_roll_heading(heading, vocabulary) || die::find_die(heading).is_some() {
        // `Range` and `No.` also head distances and counts, which do not start where a die does.
        return is_numbered
            && (index == 0 || ranges.iter().any(|range| range.lo <= Some(3)) && is_sequence(&ranges, 2));
    }
    let has_die_title = block.title.as_deref().is_some_and(|title| die::find_die(title).is_some());
    let is_unnamed = heading.is_empty()
        || [HeadingKind::Result, HeadingKind::Identifier].iter().any(|kind| vocabulary.matches(*kind, heading));
    match index {
        0 => is_numbered && (is_unnamed || has_die_title),
        _ => heading.is_empty() && is_region(column) && !is_sequence(&RangeColumn::parse(block, 0).list_ranges(), 2),
    }
}

/// True if the ranges cover a standard die exactly, and are not just the row numbers.
fn is_region(column: &RangeColumn) -> bool {
    let ranges = column.list_ranges();
    column.count_invalid_cells() == 0
        && is_contiguous(&ranges)
        && die::spans_standard_die(&ranges)
        && (ranges.len() < column.cells.len() || ranges.iter().any(|range| range.count_totals() > Some(1)))
}

/// Rewrites columns headed `Min` and `Max` as one range column, and returns its index.
fn combine_bounds(block: &mut Block, vocabulary: &HeadingVocabulary) -> Option<usize> {
    let is_headed = |column: usize, kind| vocabulary.contains(kind, block.get_heading(column));
    let column = (0..block.headings.len())
        .find(|column| is_headed(*column, HeadingKind::RangeStart) && is_headed(column + 1, HeadingKind::RangeEnd))?;
    let mut combined = block.clone();
    combine_columns(&mut combined, column, "–", |start, end| {
        if end.is_empty() { start.to_owned() } else { format!("{start}-{end}") }
    });
    let ranges = RangeColumn::parse(&combined, column).list_ranges();
    (is_sequence(&ranges, 1) && ranges.iter().any(|range| range.lo <= Some(11))).then(|| {
        *block = combined;
        column
    })
}

/// Moves the column after `column` into it.
fn combine_columns(
    block: &mut Block,
    column: usize,
    heading_separator: &str,
    mut combine: impl FnMut(&str, &str) -> String,
) {
    let second_heading = std::mem::take(&mut block.headings[column + 1]);
    block.headings[column] += &format!("{heading_separator}{second_heading}");
    for row in &mut block.rows {
        let cell = combine(row.get_cell(column), row.get_cell(column + 1));
        row.set_cell(column, cell);
        row.set_cell(column + 1, String::new());
        row.continued_columns.retain(|continued| *continued != column);
    }
}

/// Rewrites one d6 for each digit, in two columns or as `1-3;1-6` under `1d6;1d6`, as the ranges of a d66.
fn combine_digit_dice(block: &mut Block) -> Result<(), Problem> {
    let is_d6 = |text: &str| die::is_die(text) && die::find_die(text).is_some_and(|die| die.to_string() == "1d6");
    let has_repeated_tens = !is_contiguous(&RangeColumn::parse(block, 0).list_ranges())
        || block.list_cells(0).any(str::is_empty)
        || block.rows.iter().any(|row| row.continued_columns.contains(&0));
    if is_d6(block.get_heading(0)) && is_d6(block.get_heading(1)) && has_repeated_tens {
        let mut last_tens = String::new();
        combine_columns(block, 0, ";", |tens, units| {
            if !tens.is_empty() {
                tens.clone_into(&mut last_tens);
            }
            format!("{last_tens};{units}")
        });
    }
    let heading = block.get_heading(0).to_owned();
    let Some((first_die, second_die)) = heading.split_once(';').filter(|(first, _)| die::is_die(first)) else {
        return Ok(());
    };
    for row in &mut block.rows {
        let range = parse_digit_range(row.get_cell(0)).filter(|_| is_d6(first_die) && is_d6(second_die));
        let problem = || Problem::new(format!("`{}` under `{heading}` is not a range of a d66", row.get_cell(0)));
        let range =
            range.ok_or_else(|| problem().hint("use two d6, and give a row one first digit or all second digits"))?;
        row.set_cell(0, range.to_string());
    }
    block.die = "d66".parse().ok();
    Ok(())
}

fn parse_digit_range(cell: &str) -> Option<Range> {
    let (tens, units) = cell.split_once(';')?;
    let [tens, units] = [parse_range(tens)?.range, parse_range(units)?.range];
    let is_unbroken = tens.lo == tens.hi || units == Range::between(1, 6);
    is_unbroken.then_some(Range::between(10 * tens.lo? + units.lo?, 10 * tens.hi? + units.hi?))
}

fn find_weights(block: &Block, vocabulary: &HeadingVocabulary, warnings: &mut Vec<Problem>) -> Option<Selector> {
    let has_prices = block.headings.iter().any(|heading| vocabulary.matches(HeadingKind::Price, heading));
    let has_single_numbers = || {
        let numbers: Option<Vec<u16>> = block.list_cells(0).map(|cell| cell.parse().ok()).collect();
        numbers.is_some_and(|numbers| !numbers.is_sorted_by(|first, second| first < second))
    };
    for column in 0..block.count_columns() {
        let heading = block.get_heading(column);
        let is_percentage = heading.contains('%') || block.list_cells(column).all(|cell| cell.ends_with('%'));
        let is_named = vocabulary.matches(HeadingKind::Weight, heading)
            && !(has_prices && crate::wording::alike(heading, "weight"));
        let is_guessed = column == 0 && block.headings.is_empty() && has_single_numbers();
        let Some(numbers) = parse_weights(block, column)
            .filter(|_| is_named || is_guessed || is_percentage && (heading.is_empty() || heading == "%"))
        else {
            continue;
        };
        let total: f64 = numbers.iter().sum();
        if is_percentage && (total - 100.0).abs() > PERCENTAGE_TOLERANCE {
            let problem = Problem::new(format!(
                "the percentages total {total}, so they are not weights and the table has no die"
            ));
            warnings.extend(is_named.then(|| problem.hint("make them total 100, or remove the % signs")));
            continue;
        }
        if is_guessed {
            let problem = Problem::new("the numbers in its first column do not rise, so they are read as weights");
            warnings.push(problem.hint("head the column `Weight` or `Roll` to be sure"));
        }
        return Some(Selector::Weights { column, weights: scale_weights(&numbers) });
    }
    None
}

fn read_weights(block: &Block, column: usize) -> Option<Vec<i64>> {
    parse_weights(block, column).map(|numbers| scale_weights(&numbers))
}

fn parse_weights(block: &Block, column: usize) -> Option<Vec<f64>> {
    let parse = |cell: &str| {
        let number =
            convert_to_plain_text(cell).trim_matches(['x', '×', '%', ' ']).replace(',', ".").parse::<f64>().ok();
        number.filter(|number| (0.0..=f64::from(u16::MAX)).contains(number))
    };
    block
        .list_cells(column)
        .map(parse)
        .collect::<Option<Vec<f64>>>()
        .filter(|numbers| numbers.iter().any(|number| *number >= 0.001))
}

/// Returns whole weights as they are. Fractions are scaled to a d100 if that is exact, and otherwise to the smallest die.
fn scale_weights(numbers: &[f64]) -> Vec<i64> {
    let scale = |factor: f64| numbers.iter().map(|number| (number * factor).round() as i64).collect::<Vec<_>>();
    let is_exact =
        |factor: f64| numbers.iter().all(|number| (number * factor - (number * factor).round()).abs() < 1e-6);
    if is_exact(1.0) {
        return scale(1.0);
    }
    if is_exact(100.0) && scale(100.0).iter().sum::<i64>() == 100 {
        return scale(100.0);
    }
    let weights = scale(1000.0);
    let divisor = weights.iter().copied().fold(0, find_greatest_common_divisor).max(1);
    weights.into_iter().map(|weight| weight / divisor).collect()
}

fn find_greatest_common_divisor(first: i64, second: i64) -> i64 {
    if second == 0 { first } else { find_greatest_common_divisor(second, first % second) }
}
