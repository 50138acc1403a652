//! Many instances, or one large proof, in resumable shards.
//!
//! Workers are untrusted and may die at any moment. They share nothing but the folder, and
//! [`merge`] believes nothing in it that the checker has not accepted.

mod faults;
mod folder;
mod games;
mod goal;
mod journal;
mod local;
mod merge;
mod plan;
mod slurm;
mod split;
mod status;
mod work;
mod worker;

pub(crate) use folder::Folder;
pub(crate) use games::Games;
pub(crate) use goal::Goal;
pub(crate) use local::stop_with_parent;
pub(crate) use merge::{Merged, merge};
pub(crate) use plan::{Plan, Splitting};
pub(crate) use slurm::Slurm;
pub(crate) use status::Overview;
pub(crate) use worker::{Worker, reopen_undecided};

use crate::{Error, Limits};
use std::ffi::OsString;
use std::path::PathBuf;

/// The command that starts a worker, to which a back end adds which shards it is to do.
pub(crate) struct Invocation {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
}

/// Runs round after round, on Slurm or on this machine, until nothing is left to do.
pub(crate) fn run(
    folder: &Folder,
    slurm: Option<&Slurm>,
    worker: &Invocation,
    limits: &Limits,
) -> Result<(), Error> {
    limits.enter("solve");
    loop {
        match (folder.advance(limits)?.as_slice(), slurm) {
            ([], _) => return Ok(()),
            (pending, Some(slurm)) => slurm.run_round(folder, pending, worker, limits)?,
            (pending, None) => local::run_round(folder, pending, worker, limits)?,
        }
    }
}

fn report_progress(folder: &Folder, round: &[usize], limits: &Limits) {
    let finished = round.iter().filter(|&&shard| folder.is_finished(shard)).count();
    limits.report_progress(format!("{finished} of {} shards of this round", round.len()));
}
