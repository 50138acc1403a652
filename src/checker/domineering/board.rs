//! Boards as sets of bits, and their moves, parts and keys.
//!
//! Left's dominoes join bits that are a stride apart and Right's join neighbouring bits. The last
//! column of each row stays empty, so no domino wraps around. Shifting or reversing the bits keeps
//! both kinds of link, and so keeps the game.

use super::{Cell, Context, Player, Rejection, Result};
use std::{array::from_fn, collections::BTreeSet, iter::successors};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Bits<const N: usize>([u64; N]);

/// The rectangle that holds every board of a proof. Its bits fit in `N` words.
pub(super) struct Frame<'a, const N: usize> {
    pub stride: i32,
    pub rows: u16,
    pub context: &'a Context<'a>,
}

impl<const N: usize> Bits<N> {
    pub fn new(words: &[u64]) -> Self {
        Bits(from_fn(|at| words.get(at).copied().unwrap_or(0)))
    }

    /// The word at an index, where an index that wrapped below zero is out of range like any other.
    fn word(&self, at: usize) -> u64 {
        self.0.get(at).copied().unwrap_or(0)
    }

    fn and(self, other: Self) -> Self {
        Bits(from_fn(|at| self.word(at) & other.word(at)))
    }

    fn or(self, other: Self) -> Self {
        Bits(from_fn(|at| self.word(at) | other.word(at)))
    }

    fn without(self, other: Self) -> Self {
        Bits(from_fn(|at| self.word(at) & !other.word(at)))
    }

    /// Moves every bit up by `by` places, or down if that is negative.
    fn shift(self, by: i32) -> Self {
        let (words, bits) = (by.div_euclid(64) as isize, by.rem_euclid(64).unsigned_abs());
        let word = |at: usize| self.word(at.wrapping_sub_signed(words));
        let carry = |at: usize| word(at.wrapping_sub(1)).unbounded_shr(bits.abs_diff(64));
        Bits(from_fn(|at| word(at) << bits | carry(at)))
    }

    fn single(bit: i32) -> Self {
        Self::new(&[1]).shift(bit)
    }

    fn lowest(&self) -> Option<i32> {
        let (word, at) = self.0.iter().zip((0..).step_by(64)).find(|(word, _)| **word != 0)?;
        word.trailing_zeros().cast_signed().checked_add(at)
    }

    pub fn members(self) -> impl Iterator<Item = i32> {
        let rests = successors(Some(self), |rest| Some(rest.without(Self::single(rest.lowest()?))));
        rests.map_while(|rest| rest.lowest())
    }

    /// The same for boards that differ by a shift or a half turn.
    pub fn key(self) -> Self {
        let mut turned = Bits(self.0.map(u64::reverse_bits));
        turned.0.reverse();
        let lowered = |bits: Self| bits.shift(bits.lowest().unwrap_or(0).wrapping_neg());
        lowered(self).min(lowered(turned))
    }
}

impl<const N: usize> Frame<'_, N> {
    /// Pays for some items, at so many operations on a board each.
    pub fn spend(&self, items: usize, operations: usize) -> Result {
        self.context.spend(items, operations.saturating_mul(N))
    }

    /// The links of a player's dominoes: their upper or right-hand bits, and their reach.
    pub fn moves(&self, board: Bits<N>, player: Player) -> (Bits<N>, i32) {
        let reach = player.pick(self.stride, 1);
        (board.and(board.shift(reach)), reach)
    }

    pub fn play(&self, board: Bits<N>, player: Player, bit: i32) -> Result<Bits<N>> {
        let ((moves, reach), head) = (self.moves(board, player), Bits::single(bit));
        require!(moves.without(head) != moves, "legal-reply", "{player:?} cannot play bit {bit}");
        Ok(board.without(head).without(head.shift(reach.wrapping_neg())))
    }

    pub fn cells(&self, board: Bits<N>) -> Vec<Cell> {
        let cell = |bit: i32| (bit.rem_euclid(self.stride), bit.div_euclid(self.stride));
        board.members().map(cell).map(|(x, y)| (x.into(), y.into())).collect()
    }

    /// The cells of a key, for a message. Those right of an empty column have wrapped around.
    pub fn shape(&self, key: Bits<N>) -> Vec<Cell> {
        let used = BTreeSet::from_iter(key.members().map(|bit| bit.rem_euclid(self.stride)));
        let lag = (0..self.stride).rev().take_while(|column| used.contains(column)).count();
        self.cells(key.shift(i32::try_from(lag).unwrap_or(0)))
    }

    /// The keys of a board and of its mirror image. Its cells lie above and right of `corner`.
    pub fn keys(&self, cells: &[Cell], corner: Cell) -> Result<[Bits<N>; 2]> {
        self.spend(cells.len().saturating_add(16), 4)?;
        let (mut images, stride) = ([Bits::new(&[]); 2], self.stride);
        for (x, y) in cells {
            let offset = |a: &i64, b| i32::try_from(a.abs_diff(b)).unwrap_or(i32::MAX);
            let (x, y) = (offset(x, corner.0), offset(y, corner.1));
            let mirrored = stride.saturating_sub(x).saturating_sub(2);
            require!(mirrored >= 0 && y < self.rows.into(), "frame", "({x}, {y}) is outside");
            for (image, x) in images.iter_mut().zip([x, mirrored]) {
                let bit = y.saturating_mul(stride).saturating_add(x);
                *image = image.or(Bits::single(bit));
            }
        }
        Ok(images.map(Bits::key))
    }

    /// Folds the keys of the pieces that hold together when `player` gives up the moves in `cut`,
    /// in order of their lowest bits. Single cells have no move, and are left out.
    pub fn split<T>(
        &self,
        (mut rest, player, cut): (Bits<N>, Player, Bits<N>),
        mut state: T,
        mut fold: impl FnMut(T, Bits<N>) -> Result<T>,
    ) -> Result<T> {
        let (own, reach) = self.moves(rest, player);
        let links = [(own.without(cut), reach), self.moves(rest, player.opponent())];
        let grow = |piece: Bits<N>, (moves, reach): (Bits<N>, i32)| {
            let touching = moves.and(piece.or(piece.shift(reach)));
            piece.or(touching).or(touching.shift(reach.wrapping_neg()))
        };
        while let Some(seed) = rest.lowest().map(Bits::single) {
            let (mut piece, mut before) = (seed, Bits::new(&[]));
            while piece != before {
                self.spend(1, 2)?;
                (before, piece) = (piece, links.into_iter().fold(piece, grow));
            }
            rest = rest.without(piece);
            state = if piece == seed { state } else { fold(state, piece.key())? };
        }
        Ok(state)
    }

    /// The least key of each part of `a - b`, sorted. Games with one signature are equal.
    /// Exchanging the coordinates exchanges the players, and so negates a board.
    pub fn signature(&self, a: &[Cell], b: &[Cell]) -> Result<Vec<Bits<N>>> {
        let mut keys = Vec::new();
        self.context.spend(a.len().saturating_add(b.len()), 100)?;
        let negative = BTreeSet::from_iter(b.iter().map(|&(x, y)| (y, x)));
        for mut rest in [BTreeSet::from_iter(a.iter().copied()), negative] {
            while let Some(seed) = rest.pop_first() {
                let (mut part, mut waiting, mut bottom) = (Vec::new(), vec![seed], seed.1);
                while let Some((x, y)) = waiting.pop() {
                    // At the end of the range a neighbour is the cell itself, which is taken.
                    let around = |d| [(x.saturating_add(d), y), (x, y.saturating_add(d))];
                    waiting.extend([-1, 1].into_iter().flat_map(around).filter(|c| rest.remove(c)));
                    bottom = bottom.min(y);
                    part.push((x, y));
                }
                let [key, mirrored] = self.keys(&part, (seed.0, bottom))?;
                keys.extend((part.len() > 1).then_some(key.min(mirrored)));
            }
        }
        keys.sort_unstable();
        Ok(keys)
    }
}
