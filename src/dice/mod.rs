//! Dice expressions, and the seeded streams that roll them.

mod expression;
mod notation;
mod odds;
mod stream;

pub use expression::Dice;
pub use odds::Odds;
pub use stream::{Seed, Stream};
