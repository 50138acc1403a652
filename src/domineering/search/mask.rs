//! Sets of bits of a fixed size: one machine word, two, or an array of them.

use crate::checker::domineering::Words;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A shift is by fewer places than the set has bits.
pub(in crate::domineering) trait Mask:
    Copy
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    const EMPTY: Self;

    fn from_word(word: u64) -> Self;
    fn low_word(self) -> u64;
    /// The lowest bit of a set that is not empty.
    fn lowest(self) -> u32;
    fn reversed(self) -> Self;
    fn count(self) -> u32;

    #[inline]
    fn bit(at: u32) -> Self {
        Self::from_word(1) << at
    }

    #[inline]
    fn has(self, at: u32) -> bool {
        (self >> at).low_word() & 1 == 1
    }

    #[inline]
    fn members(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let at = (self != Self::EMPTY).then(|| self.lowest())?;
            self = self ^ Self::bit(at);
            Some(at)
        })
    }

    /// The set that a proof lists so. Words past its size are left out.
    fn from_words(words: &[u64]) -> Self {
        let placed = words.iter().zip((0..Self::BITS).step_by(64));
        placed.fold(Self::EMPTY, |set, (&word, at)| set | Self::from_word(word) << at)
    }

    /// The set as a proof lists it.
    fn words(self) -> Words {
        let starts = (0..Self::BITS).step_by(64).take_while(|&at| self >> at != Self::EMPTY);
        let mut words = Vec::with_capacity(starts.clone().count());
        words.extend(starts.map(|at| (self >> at).low_word()));
        words
    }
}

macro_rules! primitive_mask {
    ($type:ty) => {
        impl Mask for $type {
            const BITS: u32 = <$type>::BITS;
            const EMPTY: Self = 0;

            #[inline]
            fn from_word(word: u64) -> Self {
                word.into()
            }

            #[inline]
            fn low_word(self) -> u64 {
                self as u64
            }

            #[inline]
            fn lowest(self) -> u32 {
                self.trailing_zeros()
            }

            #[inline]
            fn reversed(self) -> Self {
                self.reverse_bits()
            }

            #[inline]
            fn count(self) -> u32 {
                self.count_ones()
            }
        }
    };
}

primitive_mask!(u64);
primitive_mask!(u128);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::domineering) struct Wide<const N: usize>([u64; N]);

impl<const N: usize> Wide<N> {
    /// As `array::from_fn`, which is slow in a build that is only lightly optimized.
    #[inline(always)]
    fn of(word: impl Fn(usize) -> u64) -> Wide<N> {
        let mut words = [0; N];
        for (at, place) in words.iter_mut().enumerate() {
            *place = word(at);
        }
        Wide(words)
    }

    /// The word at an index, or 0 for an index out of range on either side.
    fn word(&self, at: usize) -> u64 {
        self.0.get(at).copied().unwrap_or(0)
    }
}

impl<const N: usize> Mask for Wide<N> {
    const BITS: u32 = 64 * N as u32;
    const EMPTY: Self = Wide([0; N]);

    fn from_word(word: u64) -> Self {
        Wide::of(|at| if at == 0 { word } else { 0 })
    }

    fn low_word(self) -> u64 {
        self.0[0]
    }

    fn lowest(self) -> u32 {
        let at = self.0.iter().take_while(|&&word| word == 0).count();
        64 * at as u32 + self.word(at).trailing_zeros()
    }

    fn reversed(self) -> Self {
        Wide::of(|at| self.0[N - 1 - at].reverse_bits())
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident) => {
        impl<const N: usize> $operator for Wide<N> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Wide::of(|at| self.0[at].$method(other.0[at]))
            }
        }
    };
}

word_by_word!(BitAnd, bitand);
word_by_word!(BitOr, bitor);
word_by_word!(BitXor, bitxor);

impl<const N: usize> Not for Wide<N> {
    type Output = Self;

    fn not(self) -> Self {
        Wide::of(|at| !self.0[at])
    }
}

impl<const N: usize> Shl<u32> for Wide<N> {
    type Output = Self;

    fn shl(self, by: u32) -> Self {
        let (words, bits) = (by as usize / 64, by % 64);
        Wide::of(|at| {
            let from = at.wrapping_sub(words);
            self.word(from) << bits | self.word(from.wrapping_sub(1)) >> 1 >> (63 - bits)
        })
    }
}

impl<const N: usize> Shr<u32> for Wide<N> {
    type Output = Self;

    fn shr(self, by: u32) -> Self {
        let (words, bits) = (by as usize / 64, by % 64);
        Wide::of(|at| self.word(at + words) >> bits | self.word(at + words + 1) << 1 << (63 - bits))
    }
}

/// Evaluates an expression with `$mask` as the smallest type that holds this many bits.
macro_rules! with_mask {
    ($bits:expr, $mask:ident => $body:expr) => {
        match $bits {
            0..=64 => with_mask!(@ $mask = u64, $body),
            65..=128 => with_mask!(@ $mask = u128, $body),
            129..=512 => with_mask!(@ $mask = $crate::domineering::search::mask::Wide<8>, $body),
            513..=1024 => with_mask!(@ $mask = $crate::domineering::search::mask::Wide<16>, $body),
            _ => with_mask!(@ $mask = $crate::domineering::search::mask::Wide<256>, $body),
        }
    };
    (@ $mask:ident = $type:ty, $body:expr) => {{
        type $mask = $type;
        $body
    }};
}

/// The same for a search, which is a lot of code to compile for each type and takes no large frame.
macro_rules! with_search_mask {
    ($bits:expr, $mask:ident => $body:expr) => {
        match $bits {
            0..=128 => with_mask!(@ $mask = u128, $body),
            _ => with_mask!(@ $mask = $crate::domineering::search::mask::Wide<8>, $body),
        }
    };
}

pub(in crate::domineering) use {with_mask, with_search_mask};
