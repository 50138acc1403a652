//! What a host language needs beyond the public library: reports, pictures, audits and ledgers.
//!
//! The Python package in `python/` is built on this. It is no stable interface. Like `cli`, it
//! only joins the modules below it, and unlike `cli` it prints nothing and catches no signal.

mod audits;
mod controllers;
mod finding;
mod questions;

pub use crate::audit::solver::{Function, Reply};
pub use audits::{Solver, Table, TestSettings, audit_table, run_ledgers, test_solver};
pub use controllers::{audit_controller, synthesize};
pub use finding::Finding;
pub use questions::{
    About, algorithm, audit_solution, board, check, check_all, compare, solve_vertex, starter,
    with_strategies,
};

use crate::{Error, Limits};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

/// Where an input is.
pub enum Source {
    /// In a file.
    File(PathBuf),
    /// Here.
    Text(String),
}

/// The phase that a job is in, and how far it has come.
pub fn progress(limits: &Limits) -> String {
    limits.progress()
}

/// Stops a job at its next poll.
pub fn interrupt(limits: &Limits) {
    limits.interrupt_flag().store(true, Relaxed);
}

/// A number of bytes, written as for `--memory-limit`.
pub fn size(text: &str) -> Result<u64, Error> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text.trim());
    let bytes = bytes.ok().filter(|&bytes| bytes > 0);
    bytes.ok_or_else(|| Error::input(format!("{text:?} is not a size, such as 500M or 8G")))
}
