//! A set that holds all large numbers, kept as the bits of its gaps.

use crate::sylver::Position;
use crate::sylver::search::bits::mix;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Gaps<const N: usize>([u64; N]);

impl<const N: usize> Gaps<N> {
    /// Every gap is below this.
    pub const WIDTH: u32 = 64 * N as u32;

    /// The set that has no member below the width.
    pub const ALL: Self = Gaps([u64::MAX; N]);

    /// The even members of a position, halved.
    pub fn halved(position: &Position) -> Self {
        Gaps::from_fn(|half| position.is_legal(2 * half))
    }

    pub fn from_fn(is_gap: impl Fn(u32) -> bool) -> Self {
        let word = |at: u32| (0..64).filter(|bit| is_gap(64 * at + bit)).map(|bit| 1 << bit).sum();
        Gaps(std::array::from_fn(|at| word(at as u32)))
    }

    /// The set with these first words, if it has room for them.
    pub fn from_words(first: &[u64]) -> Option<Self> {
        let mut words = [0; N];
        words.get_mut(..first.len())?.copy_from_slice(first);
        Some(Gaps(words))
    }

    pub fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    pub fn has(&self, number: u32) -> bool {
        self.0.get(number as usize / 64).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    /// The set with one more member.
    #[inline(always)]
    pub fn fill(mut self, number: u32) -> Self {
        self.0[number as usize / 64] &= !(1 << (number % 64));
        self
    }

    /// The set with one member less.
    pub fn with_gap(mut self, number: u32) -> Self {
        self.0[number as usize / 64] |= 1 << (number % 64);
        self
    }

    /// Whether there is no gap.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The union of this set and the other one moved up by `distance`.
    #[inline(always)]
    pub fn join(mut self, other: &Self, distance: u32) -> Self {
        if let (&mut [ref mut low, ref mut high], &[from_low, from_high]) =
            (&mut self.0[..], &other.0[..])
        {
            let members = !(u128::from(from_high) << 64 | u128::from(from_low));
            let gaps = !members.unbounded_shl(distance);
            (*low, *high) = (*low & gaps as u64, *high & (gaps >> 64) as u64);
            return self;
        }
        let (words, bits) = (distance as usize / 64, distance % 64);
        for at in words..N {
            let below = if at > words { other.0[at - words - 1] } else { u64::MAX };
            self.0[at] &= other.0[at - words] << bits | below >> 1 >> (63 - bits);
        }
        self
    }

    /// The gaps of this set that are members of the other.
    #[inline(always)]
    pub fn without(self, other: &Self) -> Self {
        Gaps(std::array::from_fn(|at| self.0[at] & !other.0[at]))
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn smallest(&self) -> Option<u32> {
        let at = self.0.iter().position(|&word| word != 0)?;
        Some(64 * at as u32 + self.0[at].trailing_zeros())
    }

    #[inline(always)]
    pub fn largest(&self) -> Option<u32> {
        let at = self.0.iter().rposition(|&word| word != 0)?;
        Some(64 * at as u32 + self.0[at].ilog2())
    }

    /// The gaps, ascending.
    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || self.smallest().inspect(|&gap| self = self.fill(gap)))
    }

    /// The set of sums of two members. The members of `even` only translate the set into itself.
    pub fn doubled(&self, even: &Self) -> Self {
        even.without(self).iter().fold(*self, |sums, member| sums.join(self, member))
    }

    /// The set after adding all multiples of a gap of `even`, under which it is closed.
    #[inline(always)]
    pub fn closed_under(&self, gap: u32, even: &Self) -> Self {
        let (mut closed, mut multiple) = (*self, gap);
        while even.has(multiple) {
            closed = closed.join(self, multiple);
            multiple = multiple.wrapping_add(gap);
        }
        closed
    }

    #[inline(always)]
    pub fn mixed(&self) -> u64 {
        self.0.iter().fold(0, |hash, word| mix(hash ^ word, 0))
    }
}
