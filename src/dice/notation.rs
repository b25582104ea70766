//! Reading and writing dice notation, within its limits.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::expression::{Dice, Keep, Pool, Term, Throw};
use crate::problem::Problem;

const MOST_DICE: u32 = 1_000;
const MOST_TERMS: usize = 20;
const LARGEST_NUMBER: u32 = 1_000_000;
const MAX_PARENTHESIS_DEPTH: usize = 10;

impl FromStr for Dice {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let tidy = text.trim().to_lowercase().replace(['−', '–'], "-").replace(['*', '×'], "x");
        let fault = |why: String| {
            Problem::new(format!("cannot roll `{text}`: {why}"))
                .hint("write dice as 3d6, d%, 4d6kh3, 2d6x10, 1d12-1 or 1d8!")
        };
        let terms = Reader(&tidy).read_expression().map_err(fault)?;
        let written: String = tidy.replace('%', "100").replace("df", "dF").split_whitespace().collect();
        let has_no_count = written.starts_with('d') && terms[0].throw != Throw::TensAndUnits;
        let dice = Self { written: if has_no_count { format!("1{written}") } else { written }, terms };
        if dice.count() > MOST_DICE {
            return Err(fault(format!("the limit is {MOST_DICE} dice")));
        }
        Ok(dice)
    }
}

impl Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.written)
    }
}

crate::wording::serde_as_text!(Dice);

/// What is left to read.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn read_expression(&mut self) -> Result<Vec<Term>, String> {
        let terms = self.read_sum(0)?;
        if self.0.is_empty() { Ok(terms) } else { Err(self.expected("`+` or `-`")) }
    }

    fn read_sum(&mut self, depth: usize) -> Result<Vec<Term>, String> {
        let mut terms = Vec::new();
        loop {
            let sign = if self.eat("-") {
                -1
            } else if self.eat("+") || terms.is_empty() {
                1
            } else {
                return Ok(terms);
            };
            let mut product = self.read_factor(depth)?;
            while self.eat("x") {
                product = multiply_terms(product, self.read_factor(depth)?)?;
            }
            terms.extend(product.into_iter().map(|term| Term { times: sign * term.times, ..term }));
            if terms.len() > MOST_TERMS {
                return Err(format!("the limit is {MOST_TERMS} terms"));
            }
        }
    }

    fn read_factor(&mut self, depth: usize) -> Result<Vec<Term>, String> {
        if self.eat("(") {
            if depth == MAX_PARENTHESIS_DEPTH {
                return Err(format!("the limit is {MAX_PARENTHESIS_DEPTH} levels of parentheses"));
            }
            let terms = self.read_sum(depth + 1)?;
            return if self.eat(")") { Ok(terms) } else { Err(self.expected("`)`")) };
        }
        let count = self.number()?;
        if self.eat("df") {
            // A Fate die shows −1, 0 or +1, which is d3 − 2.
            let count = count.unwrap_or(1);
            let pool = Throw::Pool(Pool { count, sides: 3, explodes: false, keep: Keep::All });
            return Ok(vec![Term { throw: pool, times: 1 }, Term { throw: Throw::Constant(count), times: -2 }]);
        }
        Ok(vec![Term { throw: self.read_throw(count)?, times: 1 }])
    }

    fn read_throw(&mut self, count: Option<u32>) -> Result<Throw, String> {
        if !self.eat("d") {
            return count.map(Throw::Constant).ok_or_else(|| self.expected("dice or a number"));
        }
        let count = count.unwrap_or(1);
        let sides = if self.eat("%") { 100 } else { self.required("the number of sides")? };
        let explodes = self.eat("!");
        let keep = if self.eat("kl") {
            Keep::Lowest(self.kept(count)?)
        } else if self.eat("kh") || self.eat("k") {
            Keep::Highest(self.kept(count)?)
        } else if self.eat("dl") {
            Keep::Highest(count - self.kept(count.saturating_sub(1))?)
        } else if self.eat("dh") {
            Keep::Lowest(count - self.kept(count.saturating_sub(1))?)
        } else {
            Keep::All
        };
        match (Pool { count, sides, explodes, keep }) {
            Pool { count: 0, .. } => Err("there are no dice".into()),
            Pool { sides: 0, .. } => Err("a die needs at least one side".into()),
            Pool { sides: 1, explodes: true, .. } => Err("a die of one side would explode for ever".into()),
            Pool { count: 1, sides: 66, explodes: false, .. } => Ok(Throw::TensAndUnits),
            pool => Ok(Throw::Pool(pool)),
        }
    }

    fn kept(&mut self, count: u32) -> Result<u32, String> {
        match self.number()?.unwrap_or(1) {
            kept if (1..=count).contains(&kept) => Ok(kept),
            kept => Err(format!("{kept} of {count} dice cannot be kept")),
        }
    }

    fn required(&mut self, what: &str) -> Result<u32, String> {
        self.number()?.ok_or_else(|| self.expected(what))
    }

    fn number(&mut self) -> Result<Option<u32>, String> {
        let rest = self.0.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &self.0[..self.0.len() - rest.len()];
        self.0 = rest.trim_start();
        match digits.parse() {
            _ if digits.is_empty() => Ok(None),
            Ok(number) if number <= LARGEST_NUMBER => Ok(Some(number)),
            _ => Err(format!("the limit for a number is {LARGEST_NUMBER}")),
        }
    }

    fn eat(&mut self, token: &str) -> bool {
        self.0.strip_prefix(token).inspect(|rest| self.0 = rest.trim_start()).is_some()
    }

    fn expected(&self, what: &str) -> String {
        match self.0 {
            "" => format!("expected {what} at the end"),
            rest => format!("expected {what} at `{rest}`"),
        }
    }
}

/// One side must be a constant.
fn multiply_terms(left: Vec<Term>, right: Vec<Term>) -> Result<Vec<Term>, String> {
    let evaluate_constant = |terms: &[Term]| -> Option<i64> {
        let evaluate = |term: &Term| {
            if let Throw::Constant(number) = term.throw { Some(i64::from(number) * term.times) } else { None }
        };
        terms.iter().map(evaluate).sum()
    };
    let (terms, multiplier) = match (evaluate_constant(&left), evaluate_constant(&right)) {
        (_, Some(multiplier)) => (left, multiplier),
        (Some(multiplier), None) => (right, multiplier),
        (None, None) => return Err("dice can be multiplied only by a number".into()),
    };
    let scale = |term: Term| {
        let times = term.times.checked_mul(multiplier).filter(|times| times.unsigned_abs() <= LARGEST_NUMBER.into());
        times
            .map(|times| Term { times, ..term })
            .ok_or_else(|| format!("the limit for a multiplier is {LARGEST_NUMBER}"))
    };
    terms.into_iter().map(scale).collect()
}
