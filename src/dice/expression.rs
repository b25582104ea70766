//! A dice expression, and rolling it.

use super::Stream;

/// An exploding die stops after this many throws.
const MOST_THROWS: usize = 100;

/// A sum such as `4d6kh3`, `2d6x10` or `1d12-1`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dice {
    pub(super) written: String,
    pub(super) terms: Vec<Term>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Term {
    pub throw: Throw,
    /// The multiplier, negative for a term that is subtracted.
    pub times: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Throw {
    Constant(u32),
    /// `d66`: one die for the tens and one for the units.
    TensAndUnits,
    Pool(Pool),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Pool {
    pub count: u32,
    pub sides: u32,
    pub explodes: bool,
    pub keep: Keep,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    All,
    Highest(u32),
    Lowest(u32),
}

impl Dice {
    pub fn roll(&self, stream: &mut Stream) -> i64 {
        self.terms.iter().map(|term| term.times * term.throw.roll(stream)).sum()
    }

    /// The best total, not counting explosions.
    pub fn highest(&self) -> i64 {
        let best = |term: &Term| term.times * term.throw.with_every_face(term.times > 0);
        self.terms.iter().map(best).sum()
    }

    /// In how many equally likely ways the dice can fall. Infinite if they explode.
    pub fn ways(&self) -> f64 {
        let ways = |term: &Term| match term.throw {
            Throw::Constant(_) => 1.0,
            Throw::TensAndUnits => 36.0,
            Throw::Pool(pool) if pool.explodes => f64::INFINITY,
            Throw::Pool(pool) => f64::from(pool.sides).powi(pool.count as i32),
        };
        self.terms.iter().map(ways).product()
    }

    /// The same, but with `d66` as one die of 66 sides, for a table that is numbered from 1.
    pub fn numbered(mut self) -> Self {
        for term in self.terms.iter_mut().filter(|term| term.throw == Throw::TensAndUnits) {
            term.throw = Throw::Pool(Pool { count: 1, sides: 66, explodes: false, keep: Keep::All });
        }
        self
    }

    /// How many dice one roll throws.
    pub fn count(&self) -> u32 {
        let thrown = |term: &Term| match term.throw {
            Throw::Constant(_) => 0,
            Throw::TensAndUnits => 2,
            Throw::Pool(pool) => pool.count,
        };
        self.terms.iter().map(thrown).sum()
    }
}

impl Throw {
    fn roll(self, stream: &mut Stream) -> i64 {
        match self {
            Self::Constant(number) => number.into(),
            Self::TensAndUnits => (10 * stream.die(6) + stream.die(6)).into(),
            Self::Pool(pool) => pool.keep.total((0..pool.count).map(|_| pool.throw_one(stream))),
        }
    }

    fn with_every_face(self, highest: bool) -> i64 {
        let face = |sides: u32| if highest { i64::from(sides) } else { 1 };
        match self {
            Self::Constant(number) => number.into(),
            Self::TensAndUnits => 11 * face(6),
            Self::Pool(pool) => pool.keep.total((0..pool.count).map(|_| face(pool.sides))),
        }
    }
}

impl Pool {
    fn throw_one(self, stream: &mut Stream) -> i64 {
        let mut total = 0;
        for _ in 0..MOST_THROWS {
            let face = stream.die(self.sides);
            total += i64::from(face);
            if !self.explodes || face < self.sides {
                break;
            }
        }
        total
    }
}

impl Keep {
    pub fn total(self, faces: impl Iterator<Item = i64>) -> i64 {
        let (Self::Highest(kept) | Self::Lowest(kept)) = self else { return faces.sum() };
        let mut faces: Vec<i64> = faces.collect();
        faces.sort_unstable();
        if matches!(self, Self::Highest(_)) {
            faces.reverse();
        }
        faces.iter().take(kept as usize).sum()
    }
}
