//! The moves of a batch that still need an answer.
//!
//! Soundness needs one thing of it: each legal move is given out, unless it was skipped.
//! For speed the numbers are read a window at a time, into a set of bits.

use super::memory::Grow;
use super::{Budget, Position, Result};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The numbers in a window. Most batches have fewer.
const WINDOW: usize = 256;

pub(super) struct Batch<'a, I> {
    position: &'a Position,
    window: Vec<u32>,
    /// A bit for each number of the window, set while it is a move that needs an answer.
    open: [u64; WINDOW / 64],
    /// The numbers past the window, and those of them that are to be skipped, least first.
    later: I,
    skipped: BinaryHeap<Reverse<u32>>,
}

impl<'a, I: Iterator<Item = u32>> Batch<'a, I> {
    /// The legal moves among ascending numbers.
    pub fn of(position: &'a Position, numbers: I, budget: &Budget) -> Result<Self> {
        let most = numbers.size_hint().1.unwrap_or(usize::MAX);
        budget.spend(most, 16)?;
        let (window, skipped) = (Vec::with_capacity(most.min(WINDOW)), BinaryHeap::new());
        Ok(Batch { position, window, open: [0; _], later: numbers, skipped })
    }

    /// Takes the least move.
    #[inline]
    pub fn take(&mut self) -> Option<u32> {
        loop {
            if let Some((word, bits)) = self.open.iter_mut().enumerate().find(|(_, b)| **b != 0) {
                let place = (word << 6) | bits.trailing_zeros() as usize;
                *bits &= bits.wrapping_sub(1);
                return self.window.get(place).copied();
            }
            self.next_window()?;
        }
    }

    /// Takes out a number, if it is there.
    #[inline]
    pub fn skip(&mut self, number: u32) -> Result {
        if self.window.last().is_some_and(|&last| number > last) {
            self.skipped.grow(1)?.push(Reverse(number));
        } else {
            self.close(number);
        }
        Ok(())
    }

    fn next_window(&mut self) -> Option<()> {
        self.window.clear();
        self.window.extend(self.later.by_ref().take(WINDOW));
        let last = *self.window.last()?;
        let append = |bits, &number| (bits << 1) | u64::from(!self.position.contains(number));
        for (bits, numbers) in self.open.iter_mut().zip(self.window.chunks(64)) {
            *bits = numbers.iter().rfold(0, append);
        }
        while let Some(&Reverse(number)) = self.skipped.peek()
            && number <= last
        {
            self.skipped.pop();
            self.close(number);
        }
        Some(())
    }

    /// Clears the bit of a number, if it is in the window.
    #[inline]
    fn close(&mut self, number: u32) {
        if let Some(place) = self.place(number)
            && let Some(bits) = self.open.get_mut(place / 64)
        {
            *bits &= !(1 << (place % 64));
        }
    }

    /// Most windows have consecutive numbers, and need no search.
    #[inline]
    fn place(&self, number: u32) -> Option<usize> {
        let likely = number.checked_sub(*self.window.first()?)? as usize;
        if self.window.get(likely) == Some(&number) {
            return Some(likely);
        }
        self.window.binary_search(&number).ok()
    }
}
