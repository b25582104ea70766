//! Parses ranges as people type them, and as spreadsheets convert them to dates.

use std::sync::LazyLock;

use regex::Regex;

use super::block::Block;
use crate::tables::Range;
use crate::text::convert_to_plain_text;

/// The first letters of each month in English, French, German, Spanish, Italian, Portuguese and Dutch.
const MONTHS: [&str; 12] = [
    "jan ene gen",
    "feb fev fév",
    "mar mär mrz mrt",
    "apr avr abr",
    "may mai mag mei",
    "jun juin giu",
    "jul juil lug",
    "aug aoû ago",
    "sep set",
    "oct okt ott out",
    "nov",
    "dec déc dez dic",
];

/// No range is longer than this many bytes, even as a list of numbers.
const MAX_RANGE_LENGTH: usize = 80;

#[derive(Debug, Clone, Copy)]
pub struct ParsedRange {
    pub range: Range,
    /// A spreadsheet had turned it into a date.
    pub was_date: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum RangeCell {
    Range(ParsedRange),
    /// Empty, or merged with the cell above: its row continues that row.
    Continuation,
    /// A dash: its row is never selected.
    Dash,
    Invalid,
}

/// A column's cells, read as ranges.
pub struct RangeColumn {
    pub cells: Vec<RangeCell>,
}

impl RangeCell {
    pub fn get_range(&self) -> Option<Range> {
        if let Self::Range(parsed) = self { Some(parsed.range) } else { None }
    }
}

impl RangeColumn {
    pub fn parse(block: &Block, column: usize) -> Self {
        let mut previous_end = None;
        let parse_cell = |row: &crate::spreadsheet::Row| {
            let text = row.get_cell(column);
            if text.is_empty() || row.continued_columns.contains(&column) {
                return RangeCell::Continuation;
            }
            let Some(mut parsed) = parse_range(text) else {
                return if text.chars().all(|character| "-–—−".contains(character)) {
                    RangeCell::Dash
                } else {
                    RangeCell::Invalid
                };
            };
            // A last 0 is the highest face of a d10 or d100, and a first 00 is the lowest.
            match (parsed.range.lo, parsed.range.hi, previous_end) {
                (Some(0), Some(0), Some(end @ (9 | 99))) => parsed.range = Range::between(end + 1, end + 1),
                (Some(100), _, None) if convert_to_plain_text(text) == "00" && block.rows.len() > 1 => {
                    parsed.range = Range::between(0, 0)
                }
                _ => {}
            }
            previous_end = parsed.range.hi.or(previous_end);
            RangeCell::Range(parsed)
        };
        Self { cells: block.rows.iter().map(parse_cell).collect() }
    }

    /// Empty unless most of the filled cells are ranges.
    pub fn list_ranges(&self) -> Vec<Range> {
        let ranges: Vec<Range> = self.cells.iter().filter_map(RangeCell::get_range).collect();
        if ranges.len() > self.count_invalid_cells() { ranges } else { Vec::new() }
    }

    pub fn count_invalid_cells(&self) -> usize {
        self.cells.iter().filter(|cell| matches!(cell, RangeCell::Invalid)).count()
    }
}

/// True if there are at least `min_count` ranges, and they mostly follow one another in the order written or once sorted.
pub fn is_sequence(ranges: &[Range], min_count: usize) -> bool {
    // A range that is two after its predecessor's predecessor has only a mistyped number before it.
    let count_steps = |ranges: &[Range]| {
        let skips_one = |triple: &&[Range]| {
            !triple[0].precedes(triple[1]) && triple[0].hi.is_some_and(|hi| triple[2].lo == Some(hi + 2))
        };
        ranges.windows(2).filter(|pair| pair[0].precedes(pair[1])).count() + ranges.windows(3).filter(skips_one).count()
    };
    let mut sorted_ranges = ranges.to_vec();
    sorted_ranges.sort_by_key(|range| range.lo);
    let step_count = ranges.len().saturating_sub(1);
    ranges.len() >= min_count
        && (count_steps(ranges) * 2 >= step_count || count_steps(&sorted_ranges) * 4 >= step_count * 3)
}

/// True if every range directly follows the one before it.
pub fn is_contiguous(ranges: &[Range]) -> bool {
    ranges.len() > 1 && ranges.windows(2).all(|pair| pair[0].precedes(pair[1]))
}

pub fn parse_range(cell: &str) -> Option<ParsedRange> {
    if cell.len() > MAX_RANGE_LENGTH || !cell.contains(|character: char| character.is_ascii_digit()) {
        return None;
    }
    let text = convert_to_plain_text(cell).replace('−', "-").to_lowercase();
    let text = text.trim().trim_start_matches(['\'', '(']).trim_end_matches(['.', ':', ')', '%', '*', '†']).trim();
    let typed = parse_notation(text).map(|range| ParsedRange { range, was_date: false });
    typed.or_else(|| parse_date(text).map(|range| ParsedRange { range, was_date: true }))
}

/// Parses `3, 5` or `1-2 or 6`.
pub fn parse_range_list(cell: &str) -> Option<Vec<Range>> {
    let text = cell.replace(" or ", ",").replace(" and ", ",").replace(['&', '/'], ",");
    let items = text.split(',').filter(|item| !item.trim().is_empty());
    items.map(|item| Some(parse_range(item)?.range)).collect::<Option<Vec<_>>>().filter(|ranges| ranges.len() > 1)
}

fn parse_notation(cell: &str) -> Option<Range> {
    static SPELLINGS: LazyLock<[(Regex, &str); 6]> = LazyLock::new(|| {
        [
            (r"^([-+]?\d+) ?(?:or|and|&|oder|ou|o|lub) (?:more|higher|above|over|up|greater|better|mehr|plus|más|più|mais|więcej)$", "$1+"),
            (r"^([-+]?\d+) ?(?:or|and|&|oder|ou|o|lub) (?:less|lower|below|under|fewer|weniger|moins|menos|meno|mniej)$", "$1-"),
            (r"^(?:>=|≥) ?(-?\d+)$", "$1+"),
            (r"^(?:<=|≤|up to) ?(-?\d+)$", "$1-"),
            (r"^([-+–]?\d+)%? ?(?:to|bis|à|a|do|\.\.\.?|…|--|‒|‑|~) ?([-+–]?\d+)$", "$1-$2"),
            // At the start of a range, 00 is the lowest face and not the highest.
            (r"^00 ?[-–—] ?(\d+)$", "0-$1"),
        ]
        .map(|(pattern, replacement)| (Regex::new(pattern).expect("valid pattern"), replacement))
    });
    // `-5--3` is already in the standard form, and `1--3` has a typed dash.
    if let Some(range) = cell.parse().ok().filter(|_| !cell.starts_with("00") || cell == "00") {
        return Some(range);
    }
    let parse_bound = |sign: char| cell.strip_prefix(sign)?.trim().parse::<i32>().ok().map(i64::from);
    let exclusive = (parse_bound('<').map(|bound| Range { lo: None, hi: Some(bound - 1) }))
        .or(parse_bound('>').map(|bound| Range { lo: Some(bound + 1), hi: None }));
    let cell = SPELLINGS
        .iter()
        .fold(cell.to_owned(), |cell, (pattern, replacement)| pattern.replace(&cell, *replacement).into_owned());
    // `1, 2, 3` is 1-3, and `9-0` ends on a d10's 0.
    let listed = || {
        let numbers = cell
            .split([',', '&'])
            .map(|number| number.trim().parse::<u16>().ok().map(i64::from))
            .collect::<Option<Vec<_>>>()?;
        numbers
            .windows(2)
            .all(|pair| pair[0] + 1 == pair[1])
            .then(|| Range::between(numbers[0], numbers[numbers.len() - 1]))
    };
    let to_zero = || {
        let lo: i64 = cell.strip_suffix('0')?.trim_end().strip_suffix(['-', '–'])?.trim().parse().ok()?;
        (1..100).contains(&lo).then(|| Range::between(lo, if lo < 10 { 10 } else { 100 }))
    };
    exclusive.or(cell.parse().ok()).or_else(listed).or_else(to_zero)
}

/// `03-Jan`, `Jan-03`, `3/1/2024` and `2024-01-03` were all 1-3. `Nov-35` and `1935-11-01` were 11-35.
fn parse_date(cell: &str) -> Option<Range> {
    let cell = cell
        .strip_suffix(" 00:00:00")
        .or(cell.strip_suffix("t00:00:00"))
        .or(cell.strip_suffix(" 00:00"))
        .unwrap_or(cell);
    let month = |word: &str| {
        (1..).zip(MONTHS).find(|(_, starts)| word.len() <= 9 && starts.split(' ').any(|start| word.starts_with(start)))
    };
    let parts: Vec<&str> = cell.split(['-', '/', '.', ' ', ',']).filter(|part| !part.is_empty()).collect();
    let numbers = parts.iter().map(|part| part.parse::<u16>().ok().map(i64::from).or_else(|| Some(month(part)?.0)));
    let months = parts.iter().filter(|part| month(part).is_some()).count();
    let (a, b) = match numbers.collect::<Option<Vec<_>>>()?[..] {
        [a, b] if months == 1 => (a, b),
        [year @ 1900..2000, month, 1] => (month, year % 100),
        [1900..=9999, a, b] | [a, b, _] if months <= 1 => (a, b),
        _ => return None,
    };
    (1..=12).contains(&a.min(b)).then(|| Range::between(a.min(b), a.max(b))).filter(|_| a.max(b) < 100)
}
