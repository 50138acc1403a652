//! Domineering: canonical values, outcomes and comparisons of boards, each with a checked proof.
//!
//! Left places dominoes vertically and Right horizontally, and whoever cannot move loses.
//!
//! Imports run from `report`, `strategy` and `solve` through `answer`, `survey`, `assembly`,
//! `certify` and `search` down to `value` and `board`.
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
mod assembly;
mod board;
mod certify;
mod connected;
mod cursor;
mod family;
mod outcome;
mod parse;
mod question;
pub(crate) mod report;
mod search;
mod solve;
pub(crate) mod strategy;
mod survey;
mod value;

pub use crate::checker::domineering::{Cell, Player, Relation, Start};
pub use answer::Answer;
pub(crate) use board::domino;
pub use board::{Board, shift_right, shift_up};
pub(crate) use connected::for_each_connected;
pub use family::Family;
pub use outcome::Outcome;
pub(crate) use parse::{parse_cell, resembles_value};
pub use question::Question;
#[doc(hidden)]
pub use search::training::{RECIPES, Recipe};
pub(crate) use solve::attempt::Library;
pub use solve::census::census;
pub(crate) use solve::exact::on_stack_of;
pub(crate) use solve::strip::HORIZON;
pub use solve::strip::family;
pub(crate) use solve::{attempt, ordered_moves};
pub use solve::{compare, compare_value, solve, value};
pub use survey::{CensusAnswer, FamilyAnswer};
pub use value::Value;
pub use value::dyadic::Dyadic;
pub(crate) use value::games::{Games, Id, ZERO};
pub use value::thermograph::Thermograph;
