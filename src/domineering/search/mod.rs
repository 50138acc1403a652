//! The search for the winner of a large board: depth first, with cuts as leaves.
//!
//! It looks for a proof for one player at a time, the likelier winner first, and at first tries only
//! her promising moves. If neither player gets a proof it tries more, and in the end all of them.
//! The proof is recorded on the way.

mod appraisal;
pub(super) mod bands;
mod bound;
mod chart;
mod cut;
pub(super) mod frame;
mod log;
pub(super) mod mask;
mod network;
mod order;
pub(super) mod pieces;
pub(super) mod placement;
mod position;
mod searcher;
mod strips;
mod sums;
#[cfg(test)]
mod tests;
pub(super) mod training;

use super::Player::{self, Left, Right};
use crate::{Error, Limits};
use bound::Bounds;
use cut::Effort;
use frame::Frame;
pub(super) use log::{Log, Reason, Record, Shared};
use mask::Mask;
use order::{BREADTHS, Guide, Tally};
use position::Images;
pub(super) use position::Position;
use searcher::{Goal, Halt, Searcher, Task};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Other threads have to value their own pieces, so they join only after this many positions.
const POSITIONS_ALONE: u64 = 30_000;

/// A search on one frame, by as many threads as the limits allow.
pub(super) struct Search<'a, M> {
    /// For Left and for Right.
    logs: &'a [Log<M>; 2],
    /// For each thread.
    bounds: Vec<Bounds<M>>,
    positions: AtomicU64,
}

/// Who wins a position, and why. The reason is in the winner's view.
#[derive(Clone, Copy)]
pub(super) struct Verdict<M> {
    pub position: Position<M>,
    pub winner: Player,
    pub reason: Reason<M>,
}

/// The moves of a position, best first, one of each class of mirror images.
pub(super) fn candidates<M: Mask>(position: Position<M>) -> Vec<u32> {
    let Position { frame, board, .. } = position.seen_by(position.mover);
    let (all, none) = (BREADTHS[BREADTHS.len() - 1], &Tally::default());
    let moves = Guide::new(frame, all).replies(board, [none; 2], &mut Bounds::new(frame));
    let mut seen = rustc_hash::FxHashSet::default();
    let is_new = |&bit: &u32| seen.insert(Images::of(frame, frame.after(board, Left, bit)).key());
    let bits = moves.iter().map(|step| step.bit).filter(is_new);
    bits.map(|bit| frame.bit_for(position.mover, bit)).collect()
}

impl<'a, M: Mask> Search<'a, M> {
    pub fn new(logs: &'a [Log<M>; 2]) -> Search<'a, M> {
        Search { logs, bounds: vec![Bounds::new(logs[0].frame)], positions: AtomicU64::new(0) }
    }

    /// The verdict on a position.
    pub fn settle(&mut self, position: Position<M>, limits: &Limits) -> Result<Verdict<M>, Error> {
        self.decide(position, Goal::Win(Left), u64::MAX, limits).map_err(Halt::into_error)
    }

    /// A winning move, if there is one, and the verdict after it. Otherwise, that on the position.
    pub fn opening(
        &mut self,
        position: Position<M>,
        limits: &Limits,
    ) -> Result<(Option<u32>, Verdict<M>), Error> {
        let mut verdict =
            self.decide(position, Goal::Opening, u64::MAX, limits).map_err(Halt::into_error)?;
        let frame = self.logs[position.mover as usize].frame;
        let opening =
            verdict.reason.reply.take().map(|bit| frame.bit_for(position.mover, bit.into()));
        verdict.position = opening.map_or(position, |bit| position.after(bit));
        Ok((opening, verdict))
    }

    /// As [`Search::settle`], on one thread, unless that takes more than so many positions.
    pub fn settle_within(
        &mut self,
        position: Position<M>,
        positions: u64,
        limits: &Limits,
    ) -> Result<Option<Verdict<M>>, Error> {
        match self.decide(position, Goal::Win(Left), positions, &limits.clone().with_threads(1)) {
            Err(Halt::Limit(error)) => Err(error),
            result => Ok(result.ok()),
        }
    }

    /// `first` is the goal of the player who is to move.
    fn decide(
        &mut self,
        position: Position<M>,
        first: Goal,
        allowed: u64,
        limits: &Limits,
    ) -> Result<Verdict<M>, Halt> {
        let favourite = self.favourite(position);
        for breadth in 0..BREADTHS.len() as u8 {
            for winner in [favourite, favourite.opponent()] {
                let goal = if winner == position.mover { first } else { Goal::Win(Right) };
                let (log, board) = (&self.logs[winner as usize], position.seen_by(winner).board);
                let (positions, is_over) = (&self.positions, AtomicBool::new(false));
                let task = Task { log, board, goal, breadth, limits, positions, allowed, is_over };
                let found = attempt(task, &mut self.bounds)?;
                if let Some(reason) = found {
                    return Ok(Verdict { position, winner, reason });
                }
            }
        }
        Err(Halt::Limit(Error::undecided("the saved search has given up on both players")))
    }

    /// The player who wins by a cut, or else seems the likelier to win.
    fn favourite(&mut self, position: Position<M>) -> Player {
        let (mover, bounds) = (position.mover, &mut self.bounds[0]);
        let wins_by_cut = |&player: &Player| {
            let Position { frame, board, mover } = position.seen_by(player);
            bounds.of(frame).judge(board, mover, Effort::GLANCE).is_some()
        };
        // The player whose strips are narrow comes first, since they cost less.
        let Frame { columns, rows } = position.frame;
        let players = if columns <= rows { [Left, Right] } else { [Right, Left] };
        players.into_iter().find(wins_by_cut).unwrap_or_else(|| {
            let Position { frame, board, .. } = position.seen_by(mover);
            if order::seems_won((frame, board), bounds) { mover } else { mover.opponent() }
        })
    }
}

/// Runs a task on one thread while the search is short, and then on all.
fn attempt<M: Mask>(
    mut task: Task<M>,
    bounds: &mut Vec<Bounds<M>>,
) -> Result<Option<Reason<M>>, Halt> {
    let threads = task.limits.threads();
    if threads > bounds.len() {
        let allowed = std::mem::replace(&mut task.allowed, POSITIONS_ALONE);
        match Searcher::new(&task, &mut bounds[0]).run() {
            Err(Halt::Yield) => task.allowed = allowed,
            result => return result,
        }
        bounds.resize_with(threads, || Bounds::new(task.log.frame));
    }
    let work = |bounds: &mut Bounds<M>| {
        let result = Searcher::new(&task, bounds).run();
        task.is_over.store(true, Relaxed);
        result
    };
    let (own, others) = bounds.split_at_mut(1);
    let results = std::thread::scope(|scope| {
        let spawn = |bounds| std::thread::Builder::new().spawn_scoped(scope, || work(bounds)).ok();
        let threads = Vec::from_iter(others.iter_mut().filter_map(spawn));
        let own = work(&mut own[0]);
        let joined = threads.into_iter().map(|thread| thread.join().expect("no searcher panics"));
        Vec::from_iter([own].into_iter().chain(joined))
    });
    let precedence = |result: &Result<Option<_>, Halt>| match result {
        Ok(Some(_)) => 0,
        Ok(None) => 1,
        Err(Halt::Limit(_)) => 2,
        Err(_) => 3,
    };
    results.into_iter().min_by_key(precedence).expect("this thread has a result")
}
