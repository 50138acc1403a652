//! Ledgers of claims, and their runner.
//!
//! The stages are apart: `read` checks a ledger's text, `expand` lists its instances, a source of
//! evidence (the solvers, or a folder of certificates) decides each, `judge` gives each claim its
//! grade, and `render` prints the report. Who wins is only ever read from a verified statement.

mod bundle;
mod domineering;
mod expand;
mod game;
mod instance;
mod judge;
mod language;
mod ledger;
mod parity;
mod read;
mod render;
pub(crate) mod report;
mod run;
pub(crate) mod shipped;
mod sylver;
mod tally;

pub(crate) use bundle::certified;
pub(crate) use expand::{LedgerPlan, expand};
pub(crate) use ledger::Ledger;
pub(crate) use report::LedgerReport;
pub(crate) use run::{RunOptions, check_only, run};
