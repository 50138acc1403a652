//! Sets of bits in a fixed number of words.

use std::{array::from_fn, iter};

/// The low word comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Bits([0; N]);

    /// Missing words are 0, and those past the first `N` are no part of the set.
    pub fn new(words: &[u64]) -> Self {
        Bits(from_fn(|at| words.get(at).copied().unwrap_or(0)))
    }

    /// The set of one bit, or the empty set if that is out of range.
    pub fn single(bit: i32) -> Self {
        Self::new(&[1]).shift(bit)
    }

    /// The word at an index. Outside the set all is 0, also where an index has wrapped.
    fn word(&self, at: usize) -> u64 {
        self.0.get(at).copied().unwrap_or(0)
    }

    pub fn and(self, other: Self) -> Self {
        Bits(from_fn(|at| self.word(at) & other.word(at)))
    }

    pub fn or(self, other: Self) -> Self {
        Bits(from_fn(|at| self.word(at) | other.word(at)))
    }

    pub fn without(self, other: Self) -> Self {
        Bits(from_fn(|at| self.word(at) & !other.word(at)))
    }

    /// Moves every bit up by `by` places, or down if that is negative.
    pub fn shift(self, by: i32) -> Self {
        let words = by.div_euclid(64) as isize;
        let bits = by.rem_euclid(64).unsigned_abs();
        let word = |at: usize| self.word(at.wrapping_sub_signed(words));
        let carry = |at: usize| word(at.wrapping_sub(1)).unbounded_shr(bits.abs_diff(64));
        Bits(from_fn(|at| word(at) << bits | carry(at)))
    }

    pub fn shift_down(self, by: i32) -> Self {
        self.shift(by.wrapping_neg())
    }

    pub fn lowest(&self) -> Option<i32> {
        let mut words = self.0.iter().zip((0..).step_by(64));
        let (word, offset) = words.find(|(word, _)| **word != 0)?;
        word.trailing_zeros().cast_signed().checked_add(offset)
    }

    /// The bits of the set, ascending.
    pub fn members(mut self) -> impl Iterator<Item = i32> {
        iter::from_fn(move || {
            let bit = self.lowest()?;
            self = self.without(Self::single(bit));
            Some(bit)
        })
    }

    /// The lesser of the set and its reverse, each shifted down to bit 0. It is the same
    /// for boards that differ by a shift or a half turn.
    pub fn key(self) -> Self {
        let mut turned = Bits(self.0.map(u64::reverse_bits));
        turned.0.reverse();
        let lowered = |bits: Self| bits.shift_down(bits.lowest().unwrap_or(0));
        lowered(self).min(lowered(turned))
    }
}
