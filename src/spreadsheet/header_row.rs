//! Decides whether a row is a header or the first record.

use std::str::FromStr;

use super::Row;
use crate::problem::Problem;
use crate::terms::whole_number;
use crate::text::{HeadingKind, HeadingVocabulary};

/// How many rows below the candidate are compared with it.
const SAMPLE_ROW_COUNT: usize = 50;
/// A cell with more words than this is not a heading.
const MAX_HEADING_WORD_COUNT: usize = 5;

/// The value of `--header-row`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum HeaderRow {
    Number(usize),
    Absent,
}

impl FromStr for HeaderRow {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Ok(Self::Absent);
        }
        let number = whole_number(text, "a row number", 1..=i32::MAX);
        number
            .map(|number| Self::Number(number as usize))
            .map_err(|problem| problem.hint("write a number from 1, or `none`"))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum HeaderEvidence {
    Header,
    Data,
    Ambiguous,
}

/// Compares `candidate` with the `rows` below it, column by column. A known heading, or a word above a column of
/// numbers, is evidence of a header. A cell like those below it is evidence of data.
pub fn weigh_header_evidence(candidate: &Row, rows: &[Row], vocabulary: &HeadingVocabulary) -> HeaderEvidence {
    let rows = &rows[..rows.len().min(SAMPLE_ROW_COUNT)];
    let mut score = 0;
    // The columns of a matrix are numbered 1, 2, 3.
    let numbers: Vec<i64> = candidate.cells.iter().skip(1).map_while(|cell| cell.parse().ok()).collect();
    if numbers.len() > 2
        && numbers.len() + 1 == candidate.cells.len()
        && numbers.iter().zip(1..).all(|(number, expected)| *number == expected)
    {
        return HeaderEvidence::Header;
    }
    for (column, cell) in candidate.list_filled_cells() {
        if vocabulary.matches(HeadingKind::Name, cell) {
            return HeaderEvidence::Header;
        }
        let cells_below: Vec<&str> =
            rows.iter().map(|row| row.get_cell(column)).filter(|cell| cell.contains(char::is_alphanumeric)).collect();
        score += score_cell(cell, &cells_below, vocabulary);
    }
    match score {
        1.. => HeaderEvidence::Header,
        0 => HeaderEvidence::Ambiguous,
        _ => HeaderEvidence::Data,
    }
}

/// Positive if `cell` is like a heading, and negative if it is like the `cells_below`.
fn score_cell(cell: &str, cells_below: &[&str], vocabulary: &HeadingVocabulary) -> i32 {
    let is_usual =
        |test: &dyn Fn(&str) -> bool| cells_below.iter().filter(|cell| test(cell)).count() * 2 > cells_below.len();
    let count_words = |text: &str| text.split_whitespace().count();
    if !cell.contains(char::is_alphanumeric) && !vocabulary.is_known(cell) {
        0
    } else if is_usual(&is_numeric) {
        if is_numeric(cell) { -4 } else { 3 }
    } else if cells_below.contains(&cell) {
        -2
    } else if vocabulary.is_known(cell)
        || vocabulary.is_secrecy_label(cell)
        || cell.contains('_') && !is_usual(&|text| text.contains('_'))
    {
        2
    } else if count_words(cell) > MAX_HEADING_WORD_COUNT && !cell.ends_with(['?', ':'])
        || cell.ends_with('.') && count_words(cell) > 2
    {
        -2
    } else {
        let is_lower_case = |text: &str| text.starts_with(char::is_lowercase);
        let has_other_case = is_lower_case(cell) && is_usual(&|text| text.starts_with(char::is_uppercase));
        let is_shorter = is_usual(&|text| count_words(text) > count_words(cell) + 1 || text.contains("[["));
        i32::from(has_other_case || is_shorter || vocabulary.contains(HeadingKind::Name, cell))
    }
}

/// True for `12`, `+3`, `1-4`, `2d6` and `30 ft`.
fn is_numeric(cell: &str) -> bool {
    let starts_with_digit =
        cell.trim_start_matches(['+', '-', '−', '£', '$', '€']).starts_with(|first: char| first.is_ascii_digit());
    starts_with_digit && cell.chars().filter(|character| character.is_alphabetic()).count() <= 3
}
