//! Positions, and the numerical semigroups behind them.
//!
//! A position is kept as its minimal generators, with the Apéry set of its quotient by the gcd.

use crate::Error;
use std::fmt;
use std::hash::{Hash, Hasher};

/// The limit on the least generator divided by the gcd, which is the size of the Apéry set.
const MAX_MULTIPLICITY: u32 = 4_000_000;

/// All sums of the numbers named so far. Positions are ordered by their minimal generators.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    generators: Vec<u32>,
    gcd: u32,
    /// The least member of the quotient in each class modulo its least generator.
    quotient: Vec<u64>,
}

impl Position {
    /// The position after naming these numbers, which may be repeated, unordered or redundant.
    ///
    /// Fails on 0, and if the least number is over four million times the gcd.
    pub fn new(numbers: impl IntoIterator<Item = u32>) -> Result<Position, Error> {
        let mut numbers: Vec<u32> = numbers.into_iter().collect();
        numbers.sort_unstable();
        let Some(&least) = numbers.first() else { return Ok(Position::default()) };
        if least == 0 {
            return Err(Error::input("0 cannot be named: the numbers of a position are positive"));
        }
        let gcd = numbers.iter().copied().fold(0, gcd);
        if least / gcd > MAX_MULTIPLICITY {
            return Err(Error::input(format!(
                "the least number divided by the gcd is {}, past the limit of {MAX_MULTIPLICITY}",
                least / gcd
            )));
        }
        let mut quotient = vec![u64::MAX; (least / gcd) as usize];
        quotient[0] = 0;
        let mut position = Position { generators: vec![least], gcd, quotient };
        for number in numbers {
            if !position.contains(number) {
                position.generators.push(number);
                adjoin(&mut position.quotient, number / gcd);
            }
        }
        Ok(position)
    }

    /// As [`Position::new`], for the generators in a certificate.
    pub(crate) fn of(numbers: &[u32]) -> Result<Position, Error> {
        Position::new(numbers.iter().copied())
    }

    /// The position after naming one more number.
    pub fn after(&self, number: u32) -> Result<Position, Error> {
        Position::new(self.generators.iter().copied().chain([number]))
    }

    /// The minimal generators, ascending.
    pub fn generators(&self) -> &[u32] {
        &self.generators
    }

    /// The gcd of the members, which is 0 before the first move.
    pub fn gcd(&self) -> u32 {
        self.gcd
    }

    /// Whether finitely many moves are legal, which is when the gcd is 1.
    pub fn is_finite(&self) -> bool {
        self.gcd == 1
    }

    /// Whether the number is a sum of generators. The empty sum is 0.
    pub fn contains(&self, number: u32) -> bool {
        self.holds(number.into())
    }

    fn holds(&self, number: u64) -> bool {
        let gcd = u64::from(self.gcd);
        let least = |n: u64| self.quotient[(n % self.quotient.len() as u64) as usize];
        number == 0 || (number.is_multiple_of(gcd) && least(number / gcd) <= number / gcd)
    }

    /// Whether the number may be named. As in the definition, that includes 1, which loses.
    pub fn is_legal(&self, number: u32) -> bool {
        !self.contains(number)
    }

    /// The legal moves below 2^32, ascending and with 1 among them.
    pub fn legal_moves(&self) -> impl Iterator<Item = u32> + '_ {
        let last = if self.is_finite() { self.largest_gap() } else { u64::MAX };
        (1..=u32::try_from(last).unwrap_or(u32::MAX)).filter(|&number| self.is_legal(number))
    }

    /// The legal moves from 2 up to a bound, ascending.
    pub(crate) fn moves_up_to(&self, last: u32) -> impl Iterator<Item = u32> + '_ {
        self.legal_moves().skip(1).take_while(move |&number| number <= last)
    }

    /// The largest legal move of a finite position that has one.
    pub fn frobenius(&self) -> Option<u64> {
        Some(self.largest_gap()).filter(|&largest| self.is_finite() && largest > 0)
    }

    /// The largest multiple of the gcd that is legal, or 0.
    pub(crate) fn largest_gap(&self) -> u64 {
        let top = self.quotient.iter().max().copied().unwrap_or(0);
        top.saturating_sub(self.quotient.len() as u64) * u64::from(self.gcd)
    }

    /// The number of legal moves of a finite position.
    pub fn genus(&self) -> Option<u64> {
        let modulus = self.quotient.len() as u64;
        self.is_finite().then(|| self.quotient.iter().map(|least| least / modulus).sum())
    }

    /// The least member of each class modulo the least generator that has one, ascending.
    pub fn apery_set(&self) -> Vec<u64> {
        let mut set: Vec<u64> = self.quotient.iter().map(|w| w * u64::from(self.gcd)).collect();
        set.sort_unstable();
        set
    }

    /// The legal moves that eliminate no other, ascending. Only a finite position has any.
    pub fn ends(&self) -> Vec<u64> {
        let Some(&modulus) = self.generators.first().filter(|_| self.is_finite()) else {
            return Vec::new();
        };
        let is_end = |&gap: &u64| {
            self.holds(2 * gap) && self.generators.iter().all(|&g| self.holds(gap + u64::from(g)))
        };
        // Adding the modulus to an end gives a member, so an end is the largest gap of its class.
        let largest = self.apery_set().into_iter().filter_map(|w| w.checked_sub(modulus.into()));
        largest.filter(is_end).collect()
    }

    /// Whether the largest legal move is the only end. An ender other than {2, 3} is N.
    pub fn is_ender(&self) -> bool {
        self.frobenius().is_some_and(|largest| self.genus() == Some(largest / 2 + 1))
    }

    /// Whether exactly one of n and F − n is a member for every n, F being the Frobenius number.
    pub fn is_symmetric(&self) -> bool {
        self.is_finite() && (self.contains(1) || (self.is_ender() && self.largest_gap() % 2 == 1))
    }

    /// Whether F is even, and the position is symmetric but for F/2.
    pub fn is_pseudo_symmetric(&self) -> bool {
        self.is_ender() && self.largest_gap().is_multiple_of(2)
    }

    /// The position divided by its gcd.
    pub fn quotient(&self) -> Position {
        let generators = self.generators.iter().map(|generator| generator / self.gcd).collect();
        Position { generators, gcd: self.gcd.min(1), quotient: self.quotient.clone() }
    }

    /// Whether the gcd is prime and the quotient symmetric, so that all large moves leave enders.
    pub fn is_short(&self) -> bool {
        is_prime(self.gcd) && self.quotient().is_symmetric()
    }

    /// Whether the gcd is prime and the position is not short.
    pub fn is_long(&self) -> bool {
        is_prime(self.gcd) && !self.is_short()
    }

    /// Every finite position with at most this many legal moves, {1} included, each once.
    pub fn up_to_genus(genus: u32) -> impl Iterator<Item = Position> {
        // Removing a generator above the Frobenius number walks the tree of all semigroups.
        let mut stack = vec![Position { generators: vec![1], gcd: 1, quotient: vec![0] }];
        std::iter::from_fn(move || {
            let position = stack.pop()?;
            if position.genus() < Some(genus.into()) {
                let all = &position.generators;
                for &removed in all.iter().rev().filter(|&&g| u64::from(g) > position.largest_gap())
                {
                    let kept = all.iter().copied().filter(|&g| g != removed);
                    let sums = all.iter().map(|g| g + removed).chain([3 * removed]);
                    stack.extend(Position::new(kept.chain(sums)));
                }
            }
            Some(position)
        })
    }

    /// The least member of each class modulo a member, with `u64::MAX` where there is none.
    pub(crate) fn least_members(&self, modulus: u32) -> Vec<u64> {
        let mut least = vec![u64::MAX; modulus as usize];
        least[0] = 0;
        self.generators.iter().for_each(|&generator| adjoin(&mut least, generator));
        least
    }

    /// The size of the Apéry set.
    pub(super) fn classes(&self) -> usize {
        self.quotient.len()
    }

    /// The even members, unless a generator of theirs is past the limits.
    pub(super) fn even_part(&self) -> Option<Position> {
        let (even, odd): (Vec<u32>, Vec<u32>) = self.generators.iter().partition(|&g| g % 2 == 0);
        let sums = odd.iter().flat_map(|a| odd.iter().map(|b| a.checked_add(*b)));
        Position::new(even.into_iter().map(Some).chain(sums).collect::<Option<Vec<u32>>>()?).ok()
    }

    /// The least odd member.
    pub(crate) fn level(&self) -> Option<u32> {
        self.generators.iter().copied().find(|generator| generator % 2 == 1)
    }
}

/// Adds a generator to an Apéry set, by the round-robin algorithm of Böcker and Lipták: each
/// cycle of classes is walked once from its least member.
pub(super) fn adjoin(least: &mut [u64], generator: u32) {
    let modulus = least.len();
    let stride = generator as usize % modulus;
    if least[stride] <= u64::from(generator) {
        return;
    }
    let cycles = gcd(modulus as u32, generator) as usize;
    for cycle in 0..cycles {
        let mut class = (cycle..modulus).step_by(cycles).min_by_key(|&c| least[c]).unwrap_or(cycle);
        let mut member = least[class];
        for _ in 1..modulus / cycles {
            class += stride;
            class -= if class >= modulus { modulus } else { 0 };
            member = member.saturating_add(generator.into()).min(least[class]);
            least[class] = member;
        }
    }
}

pub(super) fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn is_prime(number: u32) -> bool {
    number >= 2 && least_factor(number) == number
}

/// The least prime factor of a number from 2 up.
pub(super) fn least_factor(number: u32) -> u32 {
    (2..=number.isqrt()).find(|&divisor| number.is_multiple_of(divisor)).unwrap_or(number)
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.generators.hash(state);
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<String> = self.generators.iter().map(u32::to_string).collect();
        write!(f, "{{{}}}", numbers.join(", "))
    }
}
