//! Domineering: canonical values, outcomes and comparisons of boards, each with a checked proof.
//!
//! Left places dominoes vertically and Right horizontally, and whoever cannot move loses.
//!
//! ```
//! use certamen::Limits;
//! use certamen::domineering::{self, Answer, Board, Value};
//!
//! let verified = domineering::value(&Board::parse(".#|.#|..")?, &Limits::default())?;
//! assert_eq!(Answer::of(&verified).unwrap().value(), Some(Value::parse("1/2")?));
//! # Ok::<(), certamen::Error>(())
//! ```

mod answer;
mod attempt;
mod board;
mod certify;
mod dyadic;
mod exact;
mod frame;
mod games;
mod layout;
mod mask;
mod notation;
mod outcome;
mod parse;
mod pieces;
pub(crate) mod report;
mod scanner;
mod search;
mod solve;
pub(crate) mod strategy;
mod thermograph;
mod value;

pub use crate::checker::domineering::{Cell, Player, Relation, Start};
pub use answer::Answer;
pub(crate) use attempt::Library;
pub use board::{Board, domino, shift_right, shift_up};
pub use dyadic::Dyadic;
pub(crate) use games::{Games, Id, ZERO};
pub use outcome::Outcome;
pub(crate) use parse::{parse_cell, resembles_value};
pub use solve::{Question, compare, compare_value, solve, value};
pub(crate) use solve::{attempt, ordered_moves};
pub use thermograph::Thermograph;
pub use value::Value;
