//! Does shards in this process. Doing a finished shard again changes nothing.

use super::folder::{self, Folder, Shard};
use super::journal::{self, Journal, TaskRecord};
use super::work::Work;
use crate::{Error, Limits};
use std::time::{Duration, Instant};

/// Solves the tasks of a sweep.
pub(crate) struct Worker<'a> {
    folder: &'a Folder,
    shards: Vec<Shard>,
    work: Work<'a>,
    /// A task that takes longer is recorded as undecided.
    task_time: Option<Duration>,
    limits: &'a Limits,
}

impl<'a> Worker<'a> {
    pub(crate) fn new(
        folder: &'a Folder,
        task_time: Option<Duration>,
        limits: &'a Limits,
    ) -> Result<Worker<'a>, Error> {
        let (shards, work) = (folder.shards(limits)?, Work::of(folder, limits)?);
        Ok(Worker { folder, shards, work, task_time, limits })
    }

    /// Finishes each of these shards, or waits for the worker that is doing it.
    pub(crate) fn run(&self, shards: &[usize]) -> Result<(), Error> {
        if let Some(shard) = shards.iter().find(|&&shard| shard >= self.shards.len()) {
            let planned = self.shards.len();
            let cause = format!("there is no shard {shard}: {planned} are planned, from 0");
            return Err(Error::file(self.folder.root(), cause));
        }
        let mut busy = Vec::new();
        for &shard in shards.iter().filter(|&&shard| !self.folder.is_finished(shard)) {
            match self.folder.try_lock(&shard.to_string())? {
                Some(_lock) => self.finish(shard)?,
                None => busy.push(shard),
            }
        }
        busy.into_iter().try_for_each(|shard| {
            let _lock = self.folder.lock(&shard.to_string(), self.limits)?;
            self.finish(shard)
        })
    }

    /// Finishes the earliest unfinished round.
    pub(crate) fn run_round(&self) -> Result<(), Error> {
        let mut pending = self.folder.earliest_pending(self.limits)?;
        pending.retain(|&shard| shard < self.shards.len());
        self.run(&pending)
    }

    fn finish(&self, shard: usize) -> Result<(), Error> {
        self.folder.refresh();
        if self.folder.is_finished(shard) {
            return Ok(());
        }
        let mut journal = Journal::open(self.folder, shard)?;
        for (index, task) in self.shards[shard].iter().enumerate() {
            if journal.entries.get(&index).is_some_and(|entry| entry.undecided.is_none()) {
                continue;
            }
            self.limits.poll()?;
            let (start, limits) = (Instant::now(), self.limits.for_instance());
            let limits = self.task_time.into_iter().fold(limits, Limits::with_time);
            let (proofs, undecided) =
                match self.work.solve(task, shard, self.task_time.is_none(), &limits) {
                    Ok(proofs) => (proofs, None),
                    // A limit of the whole run leaves the task to be resumed. Its own limit ends it.
                    Err(Error::Undecided(_)) if self.limits.is_over() => return self.limits.poll(),
                    Err(Error::Undecided(reason)) => (Vec::new(), Some(reason.to_string())),
                    Err(error) => return Err(error),
                };
            let (certificates, seconds) = (proofs.len(), start.elapsed().as_secs_f64());
            let entry = TaskRecord { shard, task: index, certificates, undecided, seconds };
            journal.record(entry, &proofs)?;
        }
        journal.publish(&self.folder.result(shard))
    }
}

/// Makes the shards with undecided tasks unfinished again. Their decided tasks stay done.
pub(crate) fn reopen_undecided(folder: &Folder, limits: &Limits) -> Result<(), Error> {
    for shard in (0..folder.shards(limits)?.len()).filter(|&shard| folder.is_finished(shard)) {
        let _lock = folder.lock(&shard.to_string(), limits)?;
        if journal::read(&folder.result(shard))?.values().any(|entry| entry.undecided.is_some()) {
            folder::rename(&folder.result(shard), &folder.draft(shard))?;
        }
    }
    Ok(())
}
