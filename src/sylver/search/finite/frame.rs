//! A position on the line of play, with the positions after its moves and the answers so far.
//!
//! A move is known by its rank, from 0 for the largest. Ranks come in blocks of eight.

use super::kunz::{Addend, Kunz, Lane, Split, Twice};
use crate::Error;
use crate::sylver::meter::Meter;

/// Two moves that lead to a P-position together, so that each answers the other. Or one move,
/// given twice, that leaves an ender, which is then the target.
#[derive(Clone, Copy)]
pub(super) struct Pair<L, const N: usize> {
    pub ranks: [u32; 2],
    pub target: Kunz<L, N>,
    /// Of the target, in the table.
    pub id: u32,
}

pub(super) struct Frame<L, const N: usize> {
    modulus: u32,
    pub position: Kunz<L, N>,
    pub moves: Vec<Split>,
    /// The position after each move. Past the last, they are left over from other frames.
    children: Vec<[Twice<L, N>; 8]>,
    /// For each block, the moves that are neither in a pair nor deferred.
    open: Vec<u8>,
    pub pairs: Vec<Pair<L, N>>,
    /// The move that is being searched.
    pub current: u32,
    /// The moves that are left to other threads for now.
    pub deferred: Vec<u32>,
    /// For each move of the frame before, its rank here if it is still legal.
    ranks: Vec<u32>,
}

impl<L: Lane, const N: usize> Frame<L, N> {
    pub fn new(modulus: u32) -> Self {
        let (position, moves, children, open, pairs, deferred, ranks) = Default::default();
        Frame { modulus, position, moves, children, open, pairs, current: 0, deferred, ranks }
    }

    /// Becomes a position with all moves open.
    pub fn start(&mut self, position: Kunz<L, N>, meter: &mut Meter) -> Result<(), Error> {
        let mut addend = Addend::new(self.modulus);
        self.moves = position.moves(self.modulus).rev().collect();
        self.reset(position);
        for (&number, child) in self.moves.iter().zip(self.children.as_flattened_mut()) {
            meter.spend(4)?;
            child.set(&addend.child(number, &position), self.modulus);
        }
        Ok(())
    }

    /// Becomes the position after the current move of a parent, which is the addend.
    #[inline(never)]
    pub fn follow(&mut self, parent: &Self, addend: &Addend<L, N>) {
        let position = parent.child(parent.current);
        self.keep_moves(&parent.moves, &position);
        self.reset(position);
        let gone = self.rank_before(0) as usize / 8;
        let (children, mut after) = (self.children.as_flattened_mut(), [position; 8]);
        for (block, ranks) in parent.children.iter().zip(self.ranks.chunks(8)).skip(gone) {
            addend.play(block, &mut after);
            for (child, &rank) in after.iter().zip(ranks) {
                children[rank as usize].set(child, self.modulus);
            }
        }
        self.keep_pairs(&parent.pairs, parent.moves[parent.current as usize]);
    }

    /// Keeps the moves that are legal. This and the next filter with no branch: each item is
    /// written, and the next takes its place unless it stays.
    #[inline(always)]
    fn keep_moves(&mut self, before: &[Split], position: &Kunz<L, N>) {
        self.moves.resize(before.len(), Split::default());
        self.ranks.resize(before.len(), 0);
        let (moves, mut count) = (&mut self.moves[..], 0u32);
        for (&number, rank) in before.iter().zip(&mut self.ranks) {
            (moves[count as usize], *rank) = (number, count);
            count = count.wrapping_add(position.is_gap(number).into());
        }
        self.moves.truncate(count as usize);
    }

    /// Keeps the pairs that eliminate the move played, since they lead to the same targets still.
    #[inline(always)]
    fn keep_pairs(&mut self, before: &[Pair<L, N>], played: Split) {
        self.pairs.extend_from_slice(before);
        let (pairs, mut count) = (&mut self.pairs[..], 0usize);
        for pair in before {
            pairs[count] = *pair;
            count = count.wrapping_add(usize::from(!pair.target.is_gap(played)));
        }
        self.pairs.truncate(count);
        let (open, ranks) = (&mut self.open[..], &self.ranks[..]);
        for rank in self.pairs.iter_mut().flat_map(|pair| &mut pair.ranks) {
            *rank = ranks[*rank as usize];
            open[*rank as usize / 8] &= !(1 << (*rank % 8));
        }
    }

    /// Opens all moves, and makes room for their children and one more.
    #[inline(always)]
    fn reset(&mut self, position: Kunz<L, N>) {
        let (full, rest) = (self.moves.len() / 8, self.moves.len() % 8);
        self.position = position;
        self.open.clear();
        self.open.resize(full + 1, u8::MAX);
        self.open[full] = !(u8::MAX << rest);
        if self.children.len() <= full {
            self.children.resize(full + 1, [Twice::of(&position, self.modulus); 8]);
        }
        self.pairs.clear();
        self.deferred.clear();
    }

    pub fn number(&self, rank: u32) -> u32 {
        self.moves[rank as usize].number(self.modulus)
    }

    /// The rank that a move has in the frame before.
    pub fn rank_before(&self, rank: u32) -> u32 {
        (self.ranks.partition_point(|&other| other <= rank) as u32).saturating_sub(1)
    }

    #[inline(always)]
    pub fn child(&self, rank: u32) -> Kunz<L, N> {
        self.children.as_flattened()[rank as usize].kunz(self.modulus)
    }

    /// The blocks of children, each with its open moves.
    #[inline(always)]
    pub fn blocks(&self) -> impl Iterator<Item = (&[Twice<L, N>; 8], &u8)> {
        self.children[..self.moves.len().div_ceil(8)].iter().zip(&self.open)
    }

    /// The least open move.
    #[inline(always)]
    pub fn first_open(&self) -> Option<u32> {
        let block = self.open.iter().rposition(|&bits| bits != 0)?;
        Some((block as u32) << 3 | self.open[block].ilog2())
    }

    /// Takes a move out of the open ones, and says whether it was among them.
    #[inline(always)]
    pub fn take(&mut self, rank: u32) -> bool {
        let (bits, bit) = (&mut self.open[rank as usize / 8], 1 << (rank % 8));
        std::mem::replace(bits, *bits & !bit) & bit != 0
    }

    pub fn reopen(&mut self, rank: u32) {
        self.open[rank as usize / 8] |= 1 << (rank % 8);
    }

    /// Records a pair. If one of its moves reaches the P-position alone, as happens when another
    /// thread has found that, returns this winning move.
    #[inline(always)]
    pub fn answer(&mut self, pair: Pair<L, N>) -> Option<u32> {
        for rank in pair.ranks {
            self.take(rank);
        }
        self.deferred.retain(|rank| !pair.ranks.contains(rank));
        self.pairs.push(pair);
        pair.ranks.into_iter().find(|&rank| self.child(rank) == pair.target)
    }
}
