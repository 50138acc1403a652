//! A position as its Apéry set: the least member of each residue class modulo one of its
//! members.
//!
//! Each generator times the modulus is below `ABSENT`. A least member is a sum of fewer
//! generators than the modulus, so it is below `ABSENT` too, and no sum here passes 2^31.

use super::memory::{self, Grow};
use super::{Budget, Rejection, Result, Rule, braced, slot, unrolled};
use std::num::NonZeroU32;

/// Stands for the least member of a class that has none. It is even, so it is no level.
pub(super) const ABSENT: u32 = 1 << 30;

pub(super) struct Position {
    modulus: NonZeroU32,
    /// One number for each class.
    pub least: Vec<u32>,
    /// Room for [`add`] to work in, if the modulus is large.
    twice: Vec<u32>,
}

/// `base-positive`: a base begins with a positive number, the modulus.
fn base_positive(base: &[u32]) -> Result<NonZeroU32> {
    base.first().copied().and_then(NonZeroU32::new).ok_or_else(|| {
        Rejection::new(Rule::BasePositive, "a base must begin with a positive number")
    })
}

/// `number-range`: a number that changes a position, times the modulus, is below 2^30.
#[inline]
fn number_range(number: u32, modulus: NonZeroU32) -> Result {
    let fits = number.saturating_mul(modulus.get()) < ABSENT;
    require!(fits, Rule::NumberRange, "{number} times {modulus} is not below 2^30");
    Ok(())
}

#[inline(always)]
fn contains(least: &[u32], modulus: NonZeroU32, number: u32) -> bool {
    let least = least.get((number % modulus) as usize);
    least.is_some_and(|&least| least <= number.min(ABSENT - 1))
}

/// Names a number n, with `twice` as room for two copies of `least`.
///
/// Whenever `step` is k·n, the set S has become S + {0, 1, …, k − 1}·n. If it holds `step`,
/// then S holds j·n for some j from 1 to k, so no further multiple adds anything. That is so
/// by the time k is the modulus. A pass makes k up to eight times as large.
#[inline(always)]
pub(super) fn add(
    least: &mut [u32],
    twice: &mut [u32],
    modulus: NonZeroU32,
    number: u32,
    budget: &Budget,
) -> Result {
    let mut step = number;
    while !contains(least, modulus, step) {
        number_range(number, modulus)?;
        twice.chunks_exact_mut(least.len()).for_each(|copy| copy.copy_from_slice(least));
        let stride = step;
        for strides in 1..8u32 {
            // Each doubling of k is paid for.
            budget.spend(least.len().saturating_add(8), strides.is_power_of_two().into())?;
            add_translate(least, twice, modulus, step)?;
            step = step.saturating_add(stride);
            if contains(twice, modulus, step) {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Adds the members of a set that is written twice, each raised by `step`: a class may now
/// be reached from the one that lies `step` before it.
#[inline(always)]
fn add_translate(least: &mut [u32], twice: &[u32], modulus: NonZeroU32, step: u32) -> Result {
    let start = least.len().saturating_sub((step % modulus) as usize);
    let sources = twice.get(start..).and_then(|rest| rest.get(..least.len()));
    for (least, source) in least.iter_mut().zip(sources.ok_or_else(misfit)?) {
        *least = source.wrapping_add(step).min(*least);
    }
    Ok(())
}

#[cold]
pub(super) fn misfit() -> Rejection {
    Rejection::new(Rule::BasePositive, "a position has the wrong number of classes")
}

impl Position {
    /// The position that the numbers generate, modulo the first.
    pub fn of(numbers: &[u32], budget: &Budget) -> Result<Position> {
        let modulus = base_positive(numbers)?;
        let classes = modulus.get() as usize;
        // This pays for the copies that are in use at one time, too.
        budget.spend(classes, 96)?;
        let mut least = memory::filled(ABSENT, classes)?;
        *slot(&mut least, 0, Rule::BasePositive)? = 0;
        let mut position = Position { modulus, least, twice: Vec::new() };
        for &number in numbers {
            position.add(number, budget)?;
        }
        Ok(position)
    }

    pub fn copy(&self) -> Result<Position> {
        let least = memory::copied(&self.least)?;
        Ok(Position { modulus: self.modulus, least, twice: Vec::new() })
    }

    fn class(&self, number: u32) -> usize {
        (number % self.modulus) as usize
    }

    pub fn contains(&self, number: u32) -> bool {
        contains(&self.least, self.modulus, number)
    }

    /// Names a number.
    #[inline]
    pub fn add(&mut self, number: u32, budget: &Budget) -> Result {
        if let Some(add) = unrolled::ADD.get(self.least.len()) {
            return add(&mut self.least, number, budget);
        }
        if self.twice.is_empty() {
            self.twice = memory::filled(0, self.least.len().saturating_mul(2))?;
        }
        add(&mut self.least, &mut self.twice, self.modulus, number, budget)
    }

    /// The least member of each class that has one.
    fn present(&self) -> impl Iterator<Item = u32> {
        self.least.iter().copied().filter(|&least| least < ABSENT)
    }

    /// The least positive residue that has a member, which is the gcd of all members.
    pub fn gcd(&self) -> u32 {
        let mut classes = (0..).zip(&self.least).skip(1);
        let first = classes.find(|(_, least)| **least < ABSENT);
        first.map_or(self.modulus.get(), |(class, _)| class)
    }

    /// The largest multiple of the gcd that is a legal move, or 0.
    pub fn largest_gap(&self) -> u32 {
        self.present().max().unwrap_or(0).saturating_sub(self.modulus.get())
    }

    /// How many multiples of the gcd are legal moves.
    pub fn genus(&self) -> u32 {
        self.present().map(|least| least / self.modulus).sum()
    }

    /// The least member of each odd class, if the modulus is even.
    fn odd(&self) -> impl Iterator<Item = u32> {
        self.present().filter(|least| least % 2 == 1)
    }

    /// The least odd member, if there is one and the modulus is even.
    pub fn level(&self) -> Option<u32> {
        self.odd().min()
    }

    /// The even members, if the modulus is even.
    pub fn even_part(&self) -> Result<Position> {
        let mut even = self.copy()?;
        for least in &mut even.least {
            *least = if *least % 2 == 0 { *least } else { ABSENT };
        }
        Ok(even)
    }

    /// The position with its odd members moved from their level to another.
    pub fn shifted(&self, level: u32, to: u32) -> Result<Position> {
        let mut shift = self.even_part()?;
        for odd in self.odd() {
            let moved = odd.saturating_sub(level).saturating_add(to);
            *slot(&mut shift.least, self.class(moved), Rule::Periodic)? = moved;
        }
        Ok(shift)
    }

    /// Words for a rejection that is certain already. They give the minimal generators,
    /// unless finding those would pass a limit.
    pub fn describe(&self, budget: &Budget) -> String {
        let generators = memory::collected(self.present().map(Ok))
            .and_then(|members| minimal(&members, &[self.modulus.get()], budget));
        match generators {
            Ok(generators) => braced(&generators).to_string(),
            Err(_) => "a position".into(),
        }
    }
}

/// The minimal generators, ascending, of the position that two lists generate together.
///
/// Dividing by the gcd, and adding a generator only when a larger number needs it, keeps
/// openings such as {1000000007} cheap.
pub(super) fn minimal(a: &[u32], b: &[u32], budget: &Budget) -> Result<Vec<u32>> {
    budget.spend(a.len().saturating_add(b.len()), 32)?;
    let mut numbers = memory::collected(a.iter().chain(b).copied().map(Ok))?;
    numbers.retain(|&number| number > 0);
    numbers.sort_unstable();
    let gcd = NonZeroU32::new(numbers.iter().copied().fold(0, gcd));
    let Some(((&least, others), gcd)) = numbers.split_first().zip(gcd) else {
        return Ok(Vec::new());
    };
    let mut quotient = Position::of(&[least / gcd], budget)?;
    let (mut generators, mut latest) = (vec![least], least);
    for &number in others {
        quotient.add(latest / gcd, budget)?;
        if !quotient.contains(number / gcd) {
            generators.grow(1)?.push(number);
            latest = number;
        }
    }
    Ok(generators)
}

/// Euclid's algorithm, which recurses at most 47 times on 32 bits.
pub(super) fn gcd(a: u32, b: u32) -> u32 {
    a.checked_rem(b).map_or(a, |remainder| gcd(b, remainder))
}
