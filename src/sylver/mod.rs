//! Sylver Coinage: two players name positive numbers that are not sums of earlier ones, and whoever
//! names 1 loses.
//!
//! [`solve`] decides a [`Position`], [`family`] infinitely many at once, and [`pairs`] finds the
//! 4-pairs. Each returns a statement that the checker has accepted, which [`Answer`] and
//! [`four_pairs`] read.

mod answer;
mod bits;
mod certify;
mod checkpoint;
mod decide;
mod family;
mod library;
mod meter;
mod pairs;
pub(crate) mod parse;
pub(crate) mod pattern;
mod position;
mod progress;
pub(crate) mod report;
mod search;
mod sieve;
mod solve;
pub mod strategy;
mod stream;

pub use crate::checker::sylver::{Claim, Family, Outcome};
pub use answer::Answer;
pub(crate) use answer::claims;
pub use family::family;
pub use library::Library;
pub use pairs::{MAX_PAIR, four_pairs, pairs};
pub use parse::parse;
pub use pattern::Pattern;
pub use position::{MAX_MULTIPLICITY, Position};
pub(crate) use progress::{Progress, Settled};
pub(crate) use solve::{Attempt, DEFAULT_EFFORT, DEFAULT_MOVE_BOUND, attempt};
pub use solve::{Options, solve, solve_all};

/// What a search believes of a position, before anything is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    P,
    /// With a winning move, or with `stream::ENDER` where a theorem is enough.
    N(u32),
}
