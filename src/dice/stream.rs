//! Seeds, and the portable streams of chance that grow from them.

use std::convert::Infallible;
use std::fmt::{self, Display};
use std::str::FromStr;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sha2::{Digest, Sha256};

/// Any text. The same seed gives the same rolls on every machine.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Seed(String);

impl Seed {
    /// A seed nobody chose, short enough to copy off a page.
    pub fn fresh() -> Self {
        Self(rand::random_range(100_000..1_000_000u32).to_string())
    }

    /// The seed of one record within this seed's batch.
    pub fn child(&self, key: impl Display) -> Self {
        Self(format!("{}/{key}", self.0))
    }

    /// The seed that was typed, from which this one grew.
    pub fn root(&self) -> Self {
        self.0.split('/').next().unwrap_or("").into()
    }

    /// The seed of the batch that all of these belong to.
    pub fn common<'a>(seeds: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        let mut seeds = seeds.into_iter().map(|seed| seed.0.as_str());
        let first = seeds.next()?.rsplit_once('/')?.0;
        let common = seeds.try_fold(first, |mut parent, seed| {
            while !seed.strip_prefix(parent).is_some_and(|rest| rest.starts_with('/')) {
                parent = parent.rsplit_once('/')?.0;
            }
            Some(parent)
        });
        common.map(Self::from)
    }

    /// Each step of a procedure has its own stream, so that fixing one step leaves the others alone.
    pub fn stream(&self, step: &str) -> Stream {
        let key = Sha256::new().chain_update(&self.0).chain_update([0]).chain_update(step).finalize();
        Stream(ChaCha8Rng::from_seed(key.into()))
    }
}

impl From<&str> for Seed {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl FromStr for Seed {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.into())
    }
}

impl Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

crate::wording::serde_as_text!(Seed);

pub struct Stream(ChaCha8Rng);

impl Stream {
    /// From 1 to `sides`. Scaled here, so that no library update can change what a seed rolls.
    pub fn die(&mut self, sides: u32) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(sides)) >> 64) as u32 + 1
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> Option<&'a T> {
        options.get(self.index(options.len()))
    }

    /// Of a list that is known not to be empty.
    pub fn one_of<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        &options[self.index(options.len())]
    }

    pub fn shuffled<T>(&mut self, options: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut options: Vec<T> = options.into_iter().collect();
        for last in (1..options.len()).rev() {
            options.swap(last, self.index(last + 1));
        }
        options
    }

    /// Rolls again until a result suits. The last one stands if none does, so this always ends.
    pub fn until<T>(&mut self, mut roll: impl FnMut(&mut Self) -> T, suits: impl Fn(&T) -> bool) -> T {
        const TRIES: usize = 400;
        for _ in 1..TRIES {
            let result = roll(self);
            if suits(&result) {
                return result;
            }
        }
        roll(self)
    }

    fn index(&mut self, count: usize) -> usize {
        self.die(count as u32) as usize - 1
    }
}
