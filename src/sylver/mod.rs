//! Sylver Coinage: two players name positive numbers that are not sums of earlier ones, and whoever
//! names 1 loses.
//!
//! [`solve`] decides a [`Position`], [`family`] infinitely many at once, and [`pairs`] finds the
//! 4-pairs. Each returns a statement that the checker has accepted, which [`Answer`] and
//! [`four_pairs`] read.

mod absorbed;
mod answer;
mod certify;
mod family;
mod kind;
mod library;
mod meter;
mod pairing;
mod pairs;
pub(crate) mod parse;
pub(crate) mod pattern;
mod position;
mod progress;
pub(crate) mod report;
mod search;
mod section;
mod solve;
pub mod strategy;
mod stream;

pub use crate::checker::sylver::{Claim, Family, Kind, Outcome};
pub(crate) use absorbed::Winners;
pub(crate) use answer::claims;
pub use answer::{Answer, four_pairs};
pub use family::{family, family_in};
pub use library::Library;
pub(crate) use pairing::{is_paired, mate};
pub(crate) use pairs::MAX_PAIR;
pub use pairs::pairs;
pub use parse::parse;
pub use pattern::Pattern;
pub use position::Position;
pub(crate) use progress::{OpenQuestion, SettledMoves};
pub(crate) use search::sieve::shapes;
pub(crate) use solve::{Attempt, DEFAULT_EFFORT, DEFAULT_MOVE_BOUND, attempt, solve_all};
pub use solve::{Form, Options, solve};

/// What a search believes of a position, before anything is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Belief {
    P,
    /// With a winning move, or with `stream::ENDER` where a theorem is enough.
    N(u32),
}
