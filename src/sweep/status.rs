//! How far a sweep has come, by its workers' own word. Nothing here is checked.

use super::folder::Folder;
use super::journal;
use crate::{Error, Limits};
use serde::Serialize;
use std::fmt;

#[derive(Default, Serialize)]
pub(crate) struct Overview {
    rounds: usize,
    shards: usize,
    finished: usize,
    /// The shards that can run now.
    pub pending: Vec<usize>,
    tasks: usize,
    decided: usize,
    undecided: usize,
    /// The time that workers spent on solving and checking.
    seconds: f64,
}

impl Overview {
    pub(crate) fn of(folder: &Folder, limits: &Limits) -> Result<Overview, Error> {
        let (rounds, pending) = (folder.rounds(limits)?, folder.earliest_pending(limits)?);
        let mut status = Overview { rounds: rounds.len(), pending, ..Overview::default() };
        for (shard, tasks) in rounds.iter().flatten().enumerate() {
            let finished = folder.is_finished(shard);
            let place = if finished { folder.result(shard) } else { folder.draft(shard) };
            status.shards += 1;
            status.finished += usize::from(finished);
            status.tasks += tasks.len();
            for entry in journal::read(&place)?.values() {
                status.seconds += entry.seconds;
                status.decided += usize::from(entry.undecided.is_none());
                status.undecided += usize::from(entry.undecided.is_some());
            }
        }
        Ok(status)
    }
}

impl fmt::Display for Overview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Overview { rounds, shards, finished, tasks, decided, undecided, seconds, .. } = self;
        writeln!(f, "{finished} of {shards} shards finished, in round {rounds}")?;
        writeln!(f, "  tasks      {decided} of {tasks} decided, {undecided} stopped at a limit")?;
        writeln!(f, "  work       {seconds:.1} s")?;
        let next =
            if finished < shards { "`sweep run` goes on" } else { "`sweep merge` checks it" };
        write!(f, "  next       nothing is claimed yet: {next}")
    }
}
