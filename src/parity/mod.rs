//! Parity games: formats, attractors, solvers, the certificate builder and the audit.
//!
//! A vertex is its index in [`Game::ids`], and a set of vertices is one Boolean for each. Nothing
//! here is trusted: [`solve`], [`solve_from`], [`attractor`], [`measure`] and [`audit`] return only
//! what the checker has accepted, and [`Answer`] reads it.
//!
//! Imports run from `report` and `parse` through `answer`, `solve`, `certify` and `search` down to
//! `game`. Parsing is that high because one misnamed kind of automaton is solved to be read.
//!
//! ```
//! use certamen::parity::{self, Algorithm, Answer, Conventions, Player};
//!
//! let limits = certamen::Limits::default();
//! let game = parity::parse("0 2 0 0,1; 1 1 1 1;", Conventions::default(), &limits)?;
//! let verified = parity::solve(game, Algorithm::Auto, &limits)?;
//! let answer = Answer::of(&verified).unwrap();
//! assert_eq!((answer.winner(0), answer.next(0)), (Some(Player::Even), Some(0)));
//! # Ok::<(), certamen::Error>(())
//! ```

mod answer;
mod audit;
mod builder;
mod certify;
mod game;
pub mod generate;
mod local;
pub(crate) mod parse;
pub(crate) mod report;
mod search;
mod sets;
mod solution;
mod solve;
mod strategy;
pub mod synthesis;
mod witness;

pub use crate::checker::parity::{Audit, Claim, Fault, Game, Player};
pub use answer::{Answer, Verdict};
pub use audit::{Scope, audit};
pub use builder::{Builder, Conventions};
pub use local::solve_from;
pub use parse::{parse, pgsolver::write, read};
pub use search::Algorithm;
pub use sets::Play;
pub use solution::Solution;
pub use solve::{attractor, measure, solve};
