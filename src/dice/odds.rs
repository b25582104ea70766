//! The exact chance of each total.

use std::collections::BTreeMap;

use super::expression::{Dice, Keep, Pool, Throw};

/// Past this much arithmetic, dice are too many to head a table.
const MOST_STEPS: usize = 1_000_000;
const MIN_EXPLOSION_CHANCE: f64 = 1e-9;

/// Each possible total with its chance, from 0 to 1.
#[derive(Debug, Clone)]
pub struct Odds(BTreeMap<i64, f64>);

impl Odds {
    pub fn certain(total: i64) -> Self {
        Self(BTreeMap::from([(total, 1.0)]))
    }

    fn even(totals: impl ExactSizeIterator<Item = i64>) -> Self {
        let chance = 1.0 / totals.len() as f64;
        totals.map(|total| (total, chance)).collect()
    }

    /// The odds of this total plus another, unless they are too many to work out.
    pub fn plus(&self, other: &Self) -> Option<Self> {
        let sums = self.iter().flat_map(|(a, p)| other.iter().map(move |(b, q)| (a + b, p * q)));
        (self.0.len() * other.0.len() <= MOST_STEPS).then(|| sums.collect())
    }

    /// Totals in rising order.
    pub fn iter(&self) -> impl Iterator<Item = (i64, f64)> {
        self.0.iter().map(|(total, chance)| (*total, *chance))
    }
}

impl FromIterator<(i64, f64)> for Odds {
    fn from_iter<I: IntoIterator<Item = (i64, f64)>>(outcomes: I) -> Self {
        let mut odds = BTreeMap::new();
        for (total, chance) in outcomes {
            *odds.entry(total).or_default() += chance;
        }
        Self(odds)
    }
}

impl Dice {
    /// `None` if the dice are too many. Exploding dice omit the totals that are rarer than `MIN_EXPLOSION_CHANCE`.
    pub fn odds(&self) -> Option<Odds> {
        self.terms.iter().try_fold(Odds::certain(0), |sum, term| {
            let odds = match term.throw {
                Throw::Constant(number) => Odds::certain(number.into()),
                Throw::TensAndUnits => Odds::even((0..36).map(|n: u32| i64::from(11 + n / 6 * 10 + n % 6))),
                Throw::Pool(pool) => pool_odds(pool)?,
            };
            sum.plus(&odds.iter().map(|(total, chance)| (total * term.times, chance)).collect())
        })
    }
}

fn pool_odds(Pool { count, sides, explodes, keep }: Pool) -> Option<Odds> {
    let affordable = |steps: Option<u32>| steps.filter(|steps| *steps as usize <= MOST_STEPS);
    if keep == Keep::All {
        affordable((count * sides).checked_mul(count * sides - sides + 1))?;
        let one = if explodes {
            compute_exploding_odds(sides)
        } else {
            Odds::even((0..sides).map(|face| i64::from(face) + 1))
        };
        return (0..count).try_fold(Odds::certain(0), |sum, _| sum.plus(&one));
    }
    let throws = affordable(sides.checked_pow(count).filter(|_| !explodes))?;
    let faces = |throw: u32| (0..count).map(move |die| i64::from(throw / sides.pow(die) % sides) + 1);
    Some(Odds::even((0..throws).map(|throw| keep.total(faces(throw)))))
}

fn compute_exploding_odds(sides: u32) -> Odds {
    let sides = i64::from(sides);
    let chances = (1..).map(|throw_count| (sides as f64).powi(-throw_count));
    let throws = (0..).zip(chances.take_while(|chance| *chance >= MIN_EXPLOSION_CHANCE));
    throws.flat_map(|(explosions, chance)| (1..sides).map(move |face| (explosions * sides + face, chance))).collect()
}
