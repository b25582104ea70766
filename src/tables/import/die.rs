//! Finds the die that a title or heading names, or infers one from the ranges.

use std::sync::LazyLock;

use regex::Regex;

use crate::dice::Dice;
use crate::tables::Range;

const STANDARD_SIDES: [i64; 10] = [2, 3, 4, 6, 8, 10, 12, 20, 30, 100];

/// `W` is the German letter for a die, and `k` the Polish one.
static DIE_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)[(\[]?(?:\broll |\bdice: ?)?\b(\d*[dwk](?:\d+\b|%)(?: ?[-+−] ?(?:\d*d)?\d+\b)*|\d+df\b)[)\]]?")
        .expect("valid pattern")
});

pub fn find_die(text: &str) -> Option<Dice> {
    DIE_PATTERN.captures(text)?[1].to_lowercase().replace(['w', 'k'], "d").replace("d00", "d100").parse().ok()
}

/// `Weather (2d6):` gives `Weather`.
pub fn remove_die(title: &str) -> String {
    let is_punctuation = |character: char| character.is_whitespace() || "#:-–—*".contains(character);
    DIE_PATTERN.replace(title, "").trim_matches(is_punctuation).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// True if `text` is a die and nothing else.
pub fn is_die(text: &str) -> bool {
    find_die(text).is_some() && remove_die(text).is_empty()
}

/// Adapts a named die to how its table is numbered: a d10 marked 0 to 9, or a d66 with 66 faces.
pub fn fit_die(die: Dice, ranges: &[Range]) -> Dice {
    let Some((lowest, highest)) = find_bounds(ranges) else { return die };
    let has_single_die = die.to_string() == format!("1d{}", die.highest());
    if has_single_die && lowest == 0 && highest == die.highest() - 1 && ranges.iter().all(|range| range.lo.is_some()) {
        return format!("{die}-1").parse().unwrap_or(die);
    }
    if ranges.iter().any(|range| range.contains(1)) { die.numbered() } else { die }
}

/// Returns `None` if the ranges leave the die open, as `6-`, `7-9`, `10+` do.
pub fn infer_die(ranges: &[Range]) -> Option<Dice> {
    let (lowest, mut highest) = find_bounds(ranges)?;
    let is_open_below = ranges.iter().any(|range| range.lo.is_none());
    let is_open_above = ranges.iter().any(|range| range.hi.is_none());
    // A last row of 21+ is beyond a d20, and one of 12+ is the top of 2d6.
    if is_open_above && !STANDARD_SIDES.contains(&highest) && STANDARD_SIDES.contains(&(highest - 1)) {
        highest -= 1;
    }
    let has_d6_digits = |end: i64| (1..=6).contains(&(end % 10)) && (1..=6).contains(&(end / 10));
    let notation = match lowest {
        11 if highest == 66 && ranges.iter().flat_map(|range| [range.lo, range.hi]).flatten().all(has_d6_digits) => {
            return "d66".parse().ok();
        }
        2..=6 if highest % lowest == 0 && STANDARD_SIDES[1..].contains(&(highest / lowest)) => {
            format!("{lowest}d{}", highest / lowest)
        }
        1 => format!("1d{highest}"),
        _ if is_open_below && !is_open_above => format!("1d{highest}"),
        _ if is_open_below || is_open_above => return None,
        _ => format!("1d{}{:+}", highest - lowest + 1, lowest - 1),
    };
    notation.parse().ok().map(Dice::numbered)
}

/// True if the ranges run from the lowest to the highest total of a die that people own.
pub fn spans_standard_die(ranges: &[Range]) -> bool {
    let is_standard = |(lowest, highest): (i64, i64)| {
        (1..=3).contains(&lowest) && highest % lowest == 0 && STANDARD_SIDES.contains(&(highest / lowest))
    };
    find_bounds(ranges).is_some_and(is_standard)
}

/// Returns the lowest and highest written numbers. One that interrupts a run is mistyped, and does not count.
fn find_bounds(ranges: &[Range]) -> Option<(i64, i64)> {
    let is_outlier = |index: usize| {
        let (Some(before), Some(after)) = (ranges.get(index.wrapping_sub(1)), ranges.get(index + 1)) else {
            return false;
        };
        before.hi < after.lo
            && ranges[index].hi > ranges[ranges.len() - 1].hi
            && ranges[0].lo < ranges[ranges.len() - 1].lo
    };
    let is_ordered = super::ranges::is_sequence(ranges, 3);
    let kept_ranges = ranges.iter().enumerate().filter(|(index, _)| !(is_ordered && is_outlier(*index)));
    let ends: Vec<i64> = kept_ranges.flat_map(|(_, range)| [range.lo, range.hi]).flatten().collect();
    Some((*ends.iter().min()?, *ends.iter().max()?))
}
