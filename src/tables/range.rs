//! The totals that pick a row.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::problem::Problem;

/// `4`, `5-9`, `-3--1`, `21+` or `2-`. An open end is `None`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Range {
    pub lo: Option<i64>,
    pub hi: Option<i64>,
}

impl Range {
    pub fn between(lo: i64, hi: i64) -> Self {
        Self { lo: Some(lo), hi: Some(hi) }
    }

    /// The number of totals in a closed range.
    pub fn count_totals(self) -> Option<i64> {
        Some(self.hi? - self.lo? + 1)
    }

    /// True if `next` starts directly after this range.
    pub fn precedes(self, next: Self) -> bool {
        self.hi.is_some_and(|hi| next.lo == Some(hi + 1))
    }

    pub fn contains(self, total: i64) -> bool {
        self.lo.is_none_or(|lo| lo <= total) && self.hi.is_none_or(|hi| total <= hi)
    }
}

impl FromStr for Range {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let tidy = text.replace(['–', '—', '−'], "-");
        let number = |digits: &str| match digits.trim() {
            "00" => Some(100),
            digits => digits.parse::<i32>().ok().map(i64::from),
        };
        let range = if let Some(lo) = tidy.trim().strip_suffix('+') {
            number(lo).map(|lo| Self { lo: Some(lo), hi: None })
        } else if let Some(hi) = tidy.trim().strip_suffix('-') {
            number(hi).map(|hi| Self { lo: None, hi: Some(hi) })
        } else {
            // A leading hyphen is a minus sign.
            let text = tidy.trim();
            let separator_index = text.match_indices('-').map(|(index, _)| index).find(|index| *index > 0);
            let (lo, hi) = separator_index.map_or((text, text), |index| (&text[..index], &text[index + 1..]));
            number(lo).zip(number(hi)).filter(|(lo, hi)| lo <= hi).map(|(lo, hi)| Self::between(lo, hi))
        };
        range.ok_or_else(|| Problem::new(format!("`{text}` is not a range")).hint("write 4, 5-9, 96-00 or 21+"))
    }
}

impl Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = match (self.lo, self.hi) {
            (Some(lo), Some(hi)) if lo == hi => lo.to_string(),
            (Some(lo), Some(hi)) if lo < 0 => format!("{lo} to {hi}"),
            (Some(lo), Some(hi)) => format!("{lo}–{hi}"),
            (Some(lo), None) => format!("{lo}+"),
            (None, Some(hi)) => format!("≤{hi}"),
            (None, None) => "any".to_owned(),
        };
        f.write_str(&text.replace('-', "−"))
    }
}

crate::wording::deserialize_from_text!(Range);
