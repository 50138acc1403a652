//! A position on the current line of play, with its moves as sets of bits.

use super::kunz::{Addend, Kunz, Lane, Parent};
use super::table::Refutation;
use crate::sylver::search::bits::ones;

pub(super) struct Frame<L, const N: usize> {
    pub position: Parent<L, N>,
    /// The move that is being searched.
    pub current: u32,
    /// By number. Those of open moves and of members are left over from other positions.
    pub answers: Vec<Refutation>,
    moves: Vec<u64>,
    /// The moves with neither an answer nor a guess.
    open: Vec<u64>,
    /// From the middle in both directions, the distances that are gaps.
    apart: Vec<u64>,
}

impl<L: Lane, const N: usize> Frame<L, N> {
    pub fn new(modulus: u32) -> Self {
        let (answers, moves, open, apart) = Default::default();
        Frame {
            position: Parent::new(Kunz::default(), modulus),
            current: 0,
            answers,
            moves,
            open,
            apart,
        }
    }

    /// Becomes a position with all moves open. They are among the given ones.
    pub fn reset(&mut self, position: Parent<L, N>, among: &[u64], steps: &[Addend<L, N>]) {
        self.position = position;
        self.moves.clear();
        self.moves.extend((0u32..).zip(among).map(|(word, &bits)| {
            let is_gap = |bit: u32| position.kunz.is_gap(steps[(64 * word + bit) as usize].split);
            ones(bits).fold(0, |gaps, bit| gaps | u64::from(is_gap(bit)) << bit)
        }));
        while self.moves.pop_if(|bits| *bits == 0).is_some() {}
        self.open.clone_from(&self.moves);
        let size = self.answers.len().max(64 * self.moves.len());
        self.answers.resize(size, Refutation { reply: 0, target: 0 });
        // The middle is the first bit of a word, and 1 is a gap though it is no move.
        let gaps =
            || self.moves.iter().enumerate().map(|(word, bits)| bits | u64::from(word == 0) << 1);
        let mut carry = 0;
        self.apart.clear();
        self.apart.extend(
            gaps()
                .rev()
                .map(|bits| bits.reverse_bits() << 1 | std::mem::replace(&mut carry, bits & 1)),
        );
        self.apart.extend(gaps().chain([0]));
    }

    pub fn moves(&self) -> &[u64] {
        &self.moves
    }

    /// The moves, ascending.
    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        (0u32..)
            .zip(&self.moves)
            .flat_map(|(word, &bits)| ones(bits).map(move |bit| 64 * word + bit))
    }

    #[inline(always)]
    pub fn first_open(&self) -> Option<u32> {
        let word = self.open.iter().position(|&bits| bits != 0)?;
        Some(64 * word as u32 + self.open[word].trailing_zeros())
    }

    /// Takes a move out of the open ones, and says whether it was among them.
    #[inline(always)]
    pub fn take(&mut self, number: u32) -> bool {
        let (word, bit) = (&mut self.open[number as usize / 64], 1 << (number % 64));
        std::mem::replace(word, *word & !bit) & bit != 0
    }

    pub fn reopen(&mut self, number: u32) {
        self.open[number as usize / 64] |= 1 << (number % 64);
    }

    /// Records the answer to a move, and to its reply if that is still open.
    #[inline(always)]
    pub fn answer(&mut self, played: u32, answer: Refutation) {
        self.take(played);
        self.answers[played as usize] = answer;
        if self.take(answer.reply) {
            self.answers[answer.reply as usize] = Refutation { reply: played, ..answer };
        }
    }

    /// In one word of numbers, those whose distance from a move is a gap. Of any other and the
    /// move, the smaller eliminates the larger.
    #[inline(always)]
    pub fn independent(&self, played: u32, word: usize) -> u64 {
        let start = (64 * (self.moves.len().wrapping_add(word))).wrapping_sub(played as usize);
        let pair =
            u128::from(self.apart[start / 64 + 1]) << 64 | u128::from(self.apart[start / 64]);
        (pair >> (start % 64)) as u64
    }

    /// In one word, the open or the other moves that may answer a move.
    #[inline(always)]
    pub fn replies(&self, played: u32, word: usize, open: bool) -> u64 {
        let among = if open { self.open[word] } else { self.moves[word] & !self.open[word] };
        among & self.independent(played, word)
    }
}
