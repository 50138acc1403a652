//! A position as its Apéry set: the least member of each residue class modulo one of its members.
//!
//! Each generator times the modulus is below `ABSENT`. A least member is a sum of fewer generators
//! than the modulus, so it is below `ABSENT` too, and no sum here passes 2^31.

use super::{Context, Rejection, Result, put};
use std::num::NonZeroU32;

/// Stands for the least member of a class that has none. It is even, so it is never a level.
pub(super) const ABSENT: u32 = 1 << 30;

#[derive(Clone)]
pub(super) struct Position {
    modulus: NonZeroU32,
    pub least: Vec<u32>,
    /// Room for two copies of `least`, of which each rotation is a slice.
    twice: Vec<u32>,
}

impl Position {
    /// The position that the numbers generate, modulo the first.
    pub fn of(numbers: &[u32], context: &Context) -> Result<Position> {
        let modulus = numbers.first().copied().and_then(NonZeroU32::new);
        let none = || Rejection::new("base-positive", "a base must begin with a positive number");
        let modulus = modulus.ok_or_else(none)?;
        // This pays for the copies that are in use at one time, too.
        context.spend(modulus.get() as usize, 96)?;
        let least = (0..modulus.get()).map(|class| if class == 0 { 0 } else { ABSENT }).collect();
        let mut position = Position { modulus, least, twice: Vec::new() };
        numbers.iter().try_for_each(|&number| position.add(number, context))?;
        Ok(position)
    }

    pub fn contains(&self, number: u32) -> bool {
        let least = self.least.get((number % self.modulus) as usize);
        least.is_some_and(|&least| least <= number.min(ABSENT - 1))
    }

    /// Names a number n. After k rounds the set S has become S + {0, 1, …, 2^k − 1}·n. If that
    /// holds 2^k·n, then S holds j·n for some j from 1 to 2^k, so no further multiple adds anything.
    pub fn add(&mut self, number: u32, context: &Context) -> Result {
        let mut step = number;
        while !self.contains(step) {
            let fits = number.saturating_mul(self.modulus.get()) < ABSENT;
            require!(fits, "number-range", "{number} times {} is not below 2^30", self.modulus);
            context.spend(self.least.len().saturating_add(8), 1)?;
            // Each class may now be reached from the one that lies `step` before it.
            self.twice.clone_from(&self.least);
            self.twice.extend(&self.least);
            let start = self.least.len().saturating_sub((step % self.modulus) as usize);
            for (least, source) in self.least.iter_mut().zip(self.twice.iter().skip(start)) {
                *least = source.wrapping_add(step).min(*least);
            }
            step = step.saturating_mul(2);
        }
        Ok(())
    }

    fn present(&self) -> impl Iterator<Item = u32> {
        self.least.iter().copied().filter(|&least| least < ABSENT)
    }

    /// The least positive residue that has a member, which is the gcd of all members.
    pub fn gcd(&self) -> u32 {
        let mut classes = (0..).zip(&self.least).skip(1);
        classes.find(|(_, least)| **least < ABSENT).map_or(self.modulus.get(), |(class, _)| class)
    }

    /// The largest multiple of the gcd that is a legal move, or 0.
    pub fn largest_gap(&self) -> u32 {
        self.present().max().unwrap_or(0).saturating_sub(self.modulus.get())
    }

    /// How many multiples of the gcd are legal moves.
    pub fn genus(&self) -> u32 {
        self.present().map(|least| least / self.modulus).sum()
    }

    /// The least member of each odd class, if the modulus is even. The least of all is the level.
    pub fn odd(&self) -> impl Iterator<Item = u32> {
        self.present().filter(|least| least % 2 == 1)
    }

    /// The even members, if the modulus is even.
    pub fn even_part(&self) -> Position {
        let least = self.least.iter().map(|&least| if least % 2 == 0 { least } else { ABSENT });
        Position { modulus: self.modulus, least: least.collect(), twice: Vec::new() }
    }

    /// The position with its odd members moved from their level to another.
    pub fn shifted(&self, level: u32, to: u32) -> Position {
        let mut shift = self.even_part();
        for odd in self.odd().map(|odd| odd.saturating_sub(level).saturating_add(to)) {
            put(&mut shift.least, (odd % self.modulus) as usize, odd);
        }
        shift
    }

    /// The minimal generators for a message, if the budget allows finding them.
    pub fn describe(&self, context: &Context) -> String {
        let generators = minimal(&Vec::from_iter(self.present()), &[self.modulus.get()], context);
        generators.map_or("a position".into(), |numbers| format!("{{{}}}", super::list(&numbers)))
    }
}

/// The minimal generators, ascending, of the position that two lists generate together.
pub(super) fn minimal(a: &[u32], b: &[u32], context: &Context) -> Result<Vec<u32>> {
    context.spend(a.len().saturating_add(b.len()), 32)?;
    let mut numbers: Vec<u32> = a.iter().chain(b).copied().filter(|&number| number > 0).collect();
    numbers.sort_unstable();
    let Some(gcd) = NonZeroU32::new(numbers.iter().copied().fold(0, gcd)) else {
        return Ok(numbers);
    };
    // Dividing by the gcd, and adding a generator only when a larger number needs it, keeps
    // openings such as {1000000007} cheap.
    let mut generators: Vec<u32> = numbers.drain(..1).collect();
    let mut quotient = Position::of(&[generators.first().map_or(1, |&m| m / gcd)], context)?;
    for number in numbers {
        quotient.add(generators.last().map_or(0, |&last| last / gcd), context)?;
        generators.extend((!quotient.contains(number / gcd)).then_some(number));
    }
    Ok(generators)
}

/// Euclid's algorithm, which recurses at most 47 times on 32 bits.
fn gcd(a: u32, b: u32) -> u32 {
    a.checked_rem(b).map_or(a, |remainder| gcd(b, remainder))
}
