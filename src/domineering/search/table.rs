//! The positions that are known to be lost, each with its proof, shared by all threads.
//!
//! Nothing is ever dropped: the certificate is read from here. Won positions are not kept, since
//! one look at their options finds the lost one again.

use super::mask::Mask;
use crate::domineering::Player;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Many small tables are seldom locked at once, and grow in small steps.
const SHARDS: usize = 64;

/// A board up to translation and mirror images, and the player to move.
pub(in crate::domineering) type Key<M> = (M, Player);

/// Why a position is won: a move to make first, and then a cut. Without a cut, the position from
/// there is a known loss or a lemma.
#[derive(Clone, Copy)]
pub(in crate::domineering) struct Reason<M> {
    pub reply: Option<u16>,
    /// The winner's moves that the cut gives up, and all her moves.
    pub cut: Option<(M, M)>,
}

/// The answers to all moves of a lost board, in the order of their bits.
pub(in crate::domineering) struct Loss<M> {
    pub board: M,
    /// Each a reply, and an index into `cuts`.
    pub answers: Box<[(Option<u16>, Option<u16>)]>,
    pub cuts: Box<[M]>,
    /// The nodes that it took to find.
    pub effort: u64,
}

struct Bucket<M> {
    losses: [FxHashMap<M, Arc<Loss<M>>>; 2],
    /// The positions that some thread is working on.
    busy: Vec<Key<M>>,
}

pub(in crate::domineering) struct LossTable<M> {
    shards: Vec<Mutex<Bucket<M>>>,
    /// The winners that verified lemmas state.
    pub lemmas: FxHashMap<Key<M>, Player>,
}

impl<M: Mask> Loss<M> {
    /// Cuts that agree wherever both matter are stored as one.
    pub fn new(board: M, reasons: impl Iterator<Item = Reason<M>>, effort: u64) -> Loss<M> {
        let mut cuts: Vec<(M, M)> = Vec::new();
        let mut share = |(severed, moves): (M, M)| {
            let agrees = |&(other, cared): &(M, M)| (other ^ severed) & cared & moves == M::EMPTY;
            let at = cuts.iter().position(agrees).unwrap_or(cuts.len());
            cuts.resize(cuts.len().max(at + 1), (M::EMPTY, M::EMPTY));
            cuts[at] = (cuts[at].0 | severed, cuts[at].1 | moves);
            at as u16
        };
        let answers = reasons.map(|reason| (reason.reply, reason.cut.map(&mut share))).collect();
        Loss { board, answers, cuts: cuts.iter().map(|cut| cut.0).collect(), effort }
    }
}

impl<M: Mask> LossTable<M> {
    pub fn new(lemmas: FxHashMap<Key<M>, Player>) -> LossTable<M> {
        let shard = |_| Mutex::new(Bucket { losses: Default::default(), busy: Vec::new() });
        LossTable { shards: (0..SHARDS).map(shard).collect(), lemmas }
    }

    fn shard(&self, board: M) -> MutexGuard<'_, Bucket<M>> {
        let at = (FxBuildHasher.hash_one(board) >> 40) as usize % SHARDS;
        self.shards[at].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, (board, mover): Key<M>) -> Option<Arc<Loss<M>>> {
        self.shard(board).losses[mover as usize].get(&board).cloned()
    }

    pub fn is_lost(&self, key @ (board, mover): Key<M>) -> bool {
        self.lemmas.get(&key) == Some(&mover.opponent())
            || self.shard(board).losses[mover as usize].contains_key(&board)
    }

    pub fn insert(&self, (board, mover): Key<M>, loss: Loss<M>) {
        self.shard(board).losses[mover as usize].entry(board).or_insert(Arc::new(loss));
    }

    /// Marks a position as in work, unless it is so already.
    pub fn claim(&self, key: Key<M>) -> bool {
        let busy = &mut self.shard(key.0).busy;
        let free = !busy.contains(&key);
        busy.extend(free.then_some(key));
        free
    }

    pub fn release(&self, key: Key<M>) {
        self.shard(key.0).busy.retain(|other| *other != key);
    }
}
