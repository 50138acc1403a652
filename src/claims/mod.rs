//! Ledgers of claims, and their runner.
//!
//! The stages are apart: `read` checks a ledger's text, `expand` lists its instances, a source of
//! `evidence` (the solvers, or a folder of certificates) decides each, `judge` gives each claim its
//! status, and `render` prints the report. Who wins is only ever read from a verified statement.

mod bundle;
mod evidence;
mod expand;
mod instance;
mod judge;
mod language;
mod ledger;
mod properties;
mod read;
mod render;
pub(crate) mod report;
mod run;
mod schedule;
pub(crate) mod shipped;
mod solver;
mod sylver;
mod tally;

pub(crate) use evidence::Knowledge;
pub(crate) use expand::{Plan, expand};
pub(crate) use ledger::{Game, Ledger};
pub(crate) use report::{Report, Standing};
pub(crate) use run::{Options, check_only, run};
