//! Chooses the tables to sieve next, and shares them among threads.

use super::Tables;
use super::moves::Moves;
use crate::sylver::meter::Meter;
use crate::{Cause, Error, Limits};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Levels stay far below the checker's bound on a horizon.
const MAX_WORDS: usize = 1 << 20;

/// A batch takes at most about this many steps, and a thread is started for each so many.
const BATCH_STEPS: u64 = 1 << 31;
const THREAD_STEPS: u64 = 1 << 20;

/// To say what a sieve that is too large would need, this many more sets or tables are counted.
const FORESEEN_SETS: usize = 1 << 27;
const FORESEEN_TABLES: usize = 1 << 16;

impl<const N: usize> Tables<N> {
    /// Sieves some of the tables that the root waits for, on its way to so many words.
    pub(super) fn advance(
        &mut self,
        root: u32,
        words: usize,
        end: u64,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        if words > MAX_WORDS {
            let last = 128 * self.table(root).words();
            return Err(Error::undecided(format!("the sieve stops at the move {last}")));
        }
        let allowed = end.saturating_sub(meter.spent).min(BATCH_STEPS);
        let (mut batch, mut steps, mut kept, mut working) = (Vec::new(), 0, 0, 0);
        self.unfinished(root, words, meter, &mut |tables, id| {
            let table = &mut tables.tables[id as usize];
            let (count, moves) = (table.counted(), (table.top + table.even.count()) as usize);
            let cost = count * (5 * moves + 32 * (words - table.words())) + 256;
            steps += (cost * N.isqrt()) as u64;
            kept += count * words * 8;
            working = working.max(count * (8 * (moves + words) + 40 * N));
            batch.push(id);
            steps < allowed
        })?;
        let threads = meter.limits.threads().min((steps / THREAD_STEPS) as usize).max(1);
        if batch.iter().any(|&id| self.table(id).count >= Moves::<N>::MOST_SETS) {
            let (sets, bytes) = (Moves::<N>::MOST_SETS, indicatif::BinaryBytes(working as u64));
            let need = format!("an even part would need a table of over {sets} sets, and {bytes}");
            return Err(Error::stopped(Cause::Memory, need));
        }
        if steps > THREAD_STEPS && meter.limits.reserve(kept + threads * working).is_err() {
            let rest = self.foresee(root, words, meter)?;
            meter.limits.reserve(rest.max(kept) + threads * working)?;
        }
        batch.sort_by_key(|&id| self.table(id).even.count());
        let results = self.sieve_all(&batch, words, threads, &meter.limits);
        for (&id, losing) in batch.iter().zip(results) {
            losing.into_iter().for_each(|losing| self.tables[id as usize].extend(losing));
        }
        meter.limits.poll()?;
        let count = self.tables.len();
        let progress = || Some(format!("{count} even parts, up to the move {}", 128 * words));
        meter.spend_with(steps as usize, progress)
    }

    /// Visits the tables below the root that do not reach so far, each after those that it waits
    /// for, as long as `visit` asks for more.
    fn unfinished(
        &mut self,
        root: u32,
        words: usize,
        meter: &mut Meter,
        visit: &mut dyn FnMut(&mut Self, u32) -> bool,
    ) -> Result<(), Error> {
        let (mut seen, mut stack) = (FxHashSet::default(), vec![root]);
        while let Some(&id) = stack.last() {
            self.link(id);
            meter.spend(self.table(id).top as usize)?;
            let waits = |child: &u32| !self.table(*child).reaches(words) && !seen.contains(child);
            let child = self.table(id).moves().map(|(_, child)| child).find(waits);
            match child {
                Some(child) => stack.push(child),
                None if visit(self, id) => seen.extend(stack.pop()),
                None => break,
            }
        }
        Ok(())
    }

    /// A lower bound on the bytes that the root still needs, to reach so many words.
    fn foresee(&mut self, root: u32, words: usize, meter: &mut Meter) -> Result<usize, Error> {
        // Counting takes a small part of the time in which the memory was filled.
        let most = FORESEEN_SETS.min((meter.limits.memory() / 16) as usize);
        let (mut sizes, mut sets, mut bytes) = (FxHashMap::default(), 0, 0);
        self.unfinished(root, words, meter, &mut |tables, id| {
            if sets < most {
                sets += tables.tables[id as usize].counted();
            }
            // The sets of a child are among those of its parent.
            let table = tables.table(id);
            let size = |(_, child)| sizes.get(&child).copied().unwrap_or(tables.table(child).count);
            let count = table.moves().map(size).fold(table.count, usize::max);
            sizes.insert(id, count);
            // A table may end early, but only past its top.
            let least = words.min((table.top as usize / 64).max(table.words()) + 1);
            bytes += count * (least - table.words()) * 8;
            sizes.len() < FORESEEN_TABLES
        })?;
        Ok(bytes)
    }

    /// The new outcomes of tables that come after their children. Each thread takes the next table,
    /// and waits for those that it needs. At a limit, the rest are left as they are.
    fn sieve_all(
        &self,
        batch: &[u32],
        words: usize,
        threads: usize,
        limits: &Limits,
    ) -> Vec<Option<Vec<u64>>> {
        let results = Vec::from_iter(batch.iter().map(|_| OnceLock::<Option<Vec<u64>>>::new()));
        let pending = FxHashMap::from_iter(batch.iter().copied().zip(&results));
        let outcomes = |(_, child): (u32, u32)| {
            let table = self.table(child);
            let fresh = pending.get(&child).map(|result| result.wait().as_ref());
            Some((table.count, fresh.unwrap_or(Some(&table.losing))?.as_slice()))
        };
        let next = AtomicUsize::new(0);
        let work = || {
            let mut moves = Moves::default();
            while let Some(id) = batch.get(next.fetch_add(1, Relaxed)) {
                pending[id].get_or_init(|| {
                    limits.poll().ok()?;
                    let table = self.table(*id);
                    let children: Vec<_> = table.moves().map(outcomes).collect::<Option<_>>()?;
                    Some(table.sieve(words, &children, &mut moves))
                });
            }
        };
        std::thread::scope(|scope| {
            // Where the system gives no thread, this one does the work.
            (1..threads).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
        results.into_iter().map(|result| result.into_inner().flatten()).collect()
    }
}
