//! Shares the entries of a closure section among threads. No rule is here.
//!
//! Each thread expands a run of entries just as one thread would, and keeps the positions
//! that are new. These are then listed in the order of the runs. If a run fails, one thread
//! does them all again, so the verdict does not depend on the number of threads.

use super::closure::{self, Walk};
use super::memory::{self, THREAD_SPACE};
use super::{Context, Result, batch::Batch};
use std::collections::HashMap;
use std::ops::Range;
use std::{slice, thread};

/// The fewest and the most entries in a run.
const SHORTEST: usize = 1 << 7;
const LONGEST: usize = 1 << 12;

/// What came of a run.
struct Run<'a> {
    /// With the steps that it has left, and the rules that it used.
    context: Context<'a>,
    new_entries: Vec<u32>,
    /// The length of the stream after its replies.
    replies_left: usize,
}

impl<'a> Walk<'a> {
    /// Expands one or more of the first of these entries, and returns the index after them.
    pub fn expand_some(&mut self, listed: Range<usize>) -> Result<usize> {
        let threads = self.threads(listed.len());
        let length = listed.len().checked_div(threads).unwrap_or(1).min(LONGEST);
        let taken = listed.start..listed.start.saturating_add(length.saturating_mul(threads));
        match (threads > 1).then(|| self.run_all(taken.clone(), length)).flatten() {
            Some(runs) => self.take(runs)?,
            None => self.expand(taken.clone())?,
        }
        Ok(taken.end)
    }

    /// Under a fold, the batches of an entry depend on those before it.
    fn threads(&self, entries: usize) -> usize {
        let resources = self.context.resources;
        let useful = if self.fold.is_some() { 1 } else { entries / SHORTEST };
        let space = |threads: usize| threads.saturating_sub(1).saturating_mul(THREAD_SPACE);
        let fits = |&threads: &usize| memory::foresee(space(threads), resources.memory).is_ok();
        (2..=useful.min(resources.threads)).rfind(fits).unwrap_or(1)
    }

    /// Expands entries in runs of a length, unless one fails or the system gives no thread.
    fn run_all(&self, entries: Range<usize>, length: usize) -> Option<Vec<Run<'a>>> {
        let (section, base, table) = (self.section, &self.base, &self.entries);
        let run = |context: Context<'a>, replies, entries| {
            let mut walk = Walk {
                context: &context,
                budget: &context.budget,
                section,
                base: base.copy().ok()?,
                replies,
                entries: table.continued().ok()?,
                fold: None,
                answered_below: HashMap::new(),
            };
            walk.expand(entries).ok()?;
            let (replies_left, new_entries) = (walk.replies.len(), walk.entries.into_entries());
            Some(Run { context, new_entries, replies_left })
        };
        thread::scope(|scope| {
            let (mut replies, mut helpers) = (self.replies.clone(), Vec::new());
            let last = entries.end.saturating_sub(length);
            for first in (entries.start..last).step_by(length) {
                let own = first..first.saturating_add(length);
                let (context, stream, share) = (self.context.fork(), replies.clone(), own.clone());
                let help = move || run(context, stream, share);
                helpers.push(thread::Builder::new().spawn_scoped(scope, help).ok()?);
                self.skip(own, &mut replies)?;
            }
            let last = run(self.context.fork(), replies, last..entries.end);
            helpers.into_iter().map(|helper| helper.join().ok()?).chain([last]).collect()
        })
    }

    /// Reads past the replies of some entries, and pays nothing.
    fn skip(&self, entries: Range<usize>, replies: &mut slice::Iter<u8>) -> Option<()> {
        let (context, mut entry) = (self.context.fork(), self.base.copy().ok()?);
        for index in entries {
            self.entries.get(index).ok()?.clone_into(&mut entry.least);
            let bound = closure::bound(&entry, None, &context).ok()?;
            let mut batch = Batch::of(&entry, 2..=bound, &context.budget).ok()?;
            while batch.take().is_some() {
                batch.skip(closure::read_number(replies)?).ok()?;
            }
        }
        Some(())
    }

    fn take(&mut self, runs: Vec<Run>) -> Result {
        let before = self.budget.left();
        for Run { context, new_entries, replies_left } in runs {
            self.budget.spend(before.saturating_sub(context.budget.left()), 1)?;
            self.context.join(context);
            self.entries.merge(&new_entries, self.budget)?;
            let read = self.section.replies.len().saturating_sub(replies_left);
            self.replies = self.section.replies.get(read..).unwrap_or_default().iter();
        }
        Ok(())
    }
}
