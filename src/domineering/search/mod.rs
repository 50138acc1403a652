//! The search for the winner of a large board: depth first, with cuts as leaves.
//!
//! Each player's best cut is a lower bound on what the board is worth to her. It ends the search
//! where it wins, and orders her moves where it does not. The proof is recorded on the way.

pub(super) mod bands;
mod bound;
mod chart;
pub(super) mod frame;
pub(super) mod mask;
mod order;
pub(super) mod pieces;
pub(super) mod placement;
mod position;
mod searcher;
mod strips;
mod sums;
mod table;

use crate::{Error, Limits};
use frame::Frame;
use mask::Mask;
pub(super) use position::Position;
use searcher::{Halt, Searcher, Teamwork};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
pub(super) use table::{Key, LossTable, Reason};

/// Other threads have to value their own pieces, so they join only after this many nodes.
const NODES_ALONE: u64 = 10_000;

/// A search on one frame, by as many threads as the limits allow.
pub(super) struct Search<'a, M> {
    frame: Frame,
    searchers: Vec<Searcher<'a, M>>,
    table: &'a LossTable<M>,
    progress: Arc<Teamwork>,
    limits: &'a Limits,
}

impl<'a, M: Mask> Search<'a, M> {
    pub fn new(frame: Frame, table: &'a LossTable<M>, limits: &'a Limits) -> Search<'a, M> {
        let progress = Arc::default();
        let searchers = vec![Searcher::new(frame, table, &progress, limits)];
        Search { frame, searchers, table, progress, limits }
    }

    /// The moves of a position, best first, one of each class of mirror images.
    pub fn candidates(&mut self, position: Position<M>) -> Vec<u32> {
        let mut seen = rustc_hash::FxHashSet::default();
        let moves = self.searchers[0].ranked(position).into_iter();
        moves.map(|step| step.bit).filter(|&bit| seen.insert(position.after(bit).key())).collect()
    }

    /// A winning move, if there is one, and why the position after it is won. Otherwise, why the
    /// position itself is lost.
    pub fn opening(&mut self, position: Position<M>) -> Result<(Option<u32>, Reason<M>), Error> {
        if let Some(reason) = self.searchers[0].evident_loss(position) {
            return Ok((None, reason));
        }
        let candidates = self.candidates(position);
        let evident =
            |&bit: &u32| Some((Some(bit), self.searchers[0].evident_loss(position.after(bit))?));
        if let Some(found) = candidates.iter().find_map(evident) {
            return Ok(found);
        }
        // The searcher would find a move too, but which one would depend on the threads' timing.
        if let Some(&best) = candidates.first()
            && let (false, reason) = self.settle(position.after(best))?
        {
            return Ok((Some(best), reason));
        }
        match self.settle(position)? {
            (false, reason) => Ok((None, reason)),
            (true, Reason { reply: Some(bit), cut }) => {
                Ok((Some(bit.into()), Reason { reply: None, cut }))
            }
            (true, _) => self.any_opening(position, &candidates),
        }
    }

    /// A winning move of a position that a cut or a lemma wins without naming one.
    fn any_opening(
        &mut self,
        position: Position<M>,
        candidates: &[u32],
    ) -> Result<(Option<u32>, Reason<M>), Error> {
        for &bit in candidates {
            if let (false, reason) = self.settle(position.after(bit))? {
                return Ok((Some(bit), reason));
            }
        }
        Err(Error::undecided("the search lost track of its winning move"))
    }

    /// Whether the mover wins, and why the winner does.
    pub fn settle(&mut self, position: Position<M>) -> Result<(bool, Reason<M>), Error> {
        let threads = self.limits.threads();
        self.progress.over.store(false, Relaxed);
        if self.searchers.len() == 1 {
            match self.searchers[0].run(position, if threads > 1 { NODES_ALONE } else { u64::MAX })
            {
                Ok(result) => return Ok(result),
                Err(Halt::Limit(error)) => return Err(error),
                Err(Halt::Yield) => {}
            }
        }
        let Search { frame, table, limits, .. } = *self;
        self.searchers.resize_with(threads, || Searcher::new(frame, table, &self.progress, limits));
        let over = &self.progress.over;
        let work = |searcher: &mut Searcher<M>| {
            let result = searcher.run(position, u64::MAX);
            over.store(true, Relaxed);
            result
        };
        let (own, others) = self.searchers.split_at_mut(1);
        let results = std::thread::scope(|scope| {
            let spawn = |searcher| {
                std::thread::Builder::new().spawn_scoped(scope, move || work(searcher)).ok()
            };
            let threads = Vec::from_iter(others.iter_mut().filter_map(spawn));
            let own = work(&mut own[0]);
            let joined =
                threads.into_iter().map(|thread| thread.join().expect("no searcher panics"));
            Vec::from_iter(joined.chain([own]))
        });
        let mut failure = Error::undecided("the search was stopped");
        for result in results {
            match result {
                Ok(result) => return Ok(result),
                Err(Halt::Limit(error)) => failure = error,
                Err(Halt::Yield) => {}
            }
        }
        Err(failure)
    }

    /// As [`Search::settle`], on one thread, unless that takes more than so many nodes.
    pub fn settle_within(
        &mut self,
        position: Position<M>,
        nodes: u64,
    ) -> Result<Option<(bool, Reason<M>)>, Error> {
        match self.searchers[0].run(position, nodes) {
            Ok(result) => Ok(Some(result)),
            Err(Halt::Limit(error)) => Err(error),
            Err(Halt::Yield) => Ok(None),
        }
    }

    /// The lost positions that an interrupted search was relying on, those that took some work.
    pub fn salvage(&self) -> Vec<Position<M>> {
        let least = self.progress.nodes.load(Relaxed) / 256;
        let mut seen = rustc_hash::FxHashSet::default();
        let worthy = |position: &Position<M>| {
            self.table.get(position.key()).is_some_and(|loss| loss.effort > least)
        };
        let trail = self.searchers.iter().flat_map(|searcher| &searcher.trail).copied();
        trail.filter(worthy).filter(|position| seen.insert(position.key())).collect()
    }
}
