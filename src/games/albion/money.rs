//! Pounds, shillings and pence: 1L = 20sh = 200p.

use std::fmt::{self, Display};
use std::ops::{Add, Mul};
use std::str::FromStr;

use crate::problem::Problem;
use crate::wording::{deserialize_from_text, serde_as_text};

const SHILLING: u64 = 10;
const POUND: u64 = 200;
const MOST_POUNDS: u64 = 1_000_000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Money {
    pence: u64,
}

impl Money {
    pub const NONE: Self = Self { pence: 0 };

    /// Pounds, shillings and pence, in the fewest coins.
    pub fn coins(self) -> [u64; 3] {
        [self.pence / POUND, self.pence % POUND / SHILLING, self.pence % SHILLING]
    }

    /// What is left after paying, if there is enough.
    pub fn less(self, cost: Self) -> Option<Self> {
        self.pence.checked_sub(cost.pence).map(|pence| Self { pence })
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { pence: self.pence.saturating_add(other.pence) }
    }
}

impl std::iter::Sum for Money {
    fn sum<I: Iterator<Item = Self>>(sums: I) -> Self {
        sums.fold(Self::NONE, Add::add)
    }
}

impl Mul<i64> for Money {
    type Output = Self;

    fn mul(self, times: i64) -> Self {
        Self { pence: self.pence.saturating_mul(times.try_into().unwrap_or(0)) }
    }
}

impl FromStr for Money {
    type Err = Problem;

    /// Reads `1L 10sh 4p`, `£2 5s`, or a bare number of pence.
    fn from_str(text: &str) -> Result<Self, Problem> {
        let pence = pence(&text.trim().to_lowercase()).filter(|pence| *pence <= MOST_POUNDS * POUND);
        pence.map(|pence| Self { pence }).ok_or_else(|| {
            Problem::new(format!("`{text}` is not a sum of money"))
                .hint(format!("write it as 2L 10sh 4p, or in pence, up to {MOST_POUNDS}L"))
        })
    }
}

fn pence(text: &str) -> Option<u64> {
    if let Ok(pence) = crate::terms::whole_number(text, "pence", 0..=i32::MAX) {
        return pence.try_into().ok();
    }
    let text = &*crate::terms::remove_thousands_separators(text);
    let (mut rest, mut total) = (text, None);
    while !rest.is_empty() {
        let (sterling, after_sign) = rest.strip_prefix('£').map_or((false, rest), |after| (true, after.trim_start()));
        let (digits, after) =
            after_sign.split_at(after_sign.find(|c: char| !c.is_ascii_digit()).unwrap_or(after_sign.len()));
        let after = after.trim_start();
        let (unit, after) = after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
        let coin = match (sterling, unit) {
            (true, "") | (false, "l" | "pound" | "pounds") => POUND,
            (false, "sh" | "s" | "shilling" | "shillings") => SHILLING,
            (false, "p" | "d" | "penny" | "pence" | "pennies") => 1,
            _ => return None,
        };
        total = Some(total.unwrap_or(0) + u64::from(digits.parse::<u32>().ok()?) * coin);
        rest = after.strip_prefix([',', '.']).unwrap_or(after).trim_start();
    }
    total
}

impl Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let coins = self.coins().into_iter().zip(["L", "sh", "p"]).filter(|(count, _)| *count > 0);
        let written: Vec<String> = coins.map(|(count, unit)| format!("{count}{unit}")).collect();
        if written.is_empty() { f.write_str("0p") } else { f.write_str(&written.join(" ")) }
    }
}

serde_as_text!(Money);

/// What a character pays for something listed at `5sh` or at `3p–12p`: the top of the range.
#[derive(Debug, Clone, Copy)]
pub struct Price(pub Money);

impl FromStr for Price {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        text.split(['–', '-']).try_fold(Money::NONE, |top, end| Ok(top.max(end.parse()?))).map(Self)
    }
}

deserialize_from_text!(Price);
