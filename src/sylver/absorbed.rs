//! What the winning moves of a position say of its other moves, under the rule `absorbed`.

use super::Position;
use super::position::least_factor;
use crate::Error;
use std::collections::BTreeMap;

/// A position, with some moves that win from it.
#[derive(Debug)]
pub(crate) struct Winners {
    pub position: Position,
    /// Each move, and the P-position that it leaves.
    pub children: BTreeMap<u32, Position>,
}

impl Winners {
    pub(super) fn of(position: &Position, moves: &[u32]) -> Result<Winners, Error> {
        let children = moves.iter().map(|&winner| Ok((winner, position.after(winner)?)));
        let children = children.collect::<Result<_, Error>>()?;
        Ok(Winners { position: position.clone(), children })
    }

    /// The least winning move that eliminates a number, and so still wins after it. A winning move
    /// eliminates itself, and no other winning move does.
    pub fn eliminating(&self, number: u32) -> Option<u32> {
        self.children.iter().find(|(_, child)| child.contains(number)).map(|(&winner, _)| winner)
    }

    /// Whether one of the moves leaves a finite position, and so eliminates all large numbers.
    pub fn leave_finite(&self) -> bool {
        self.children.values().any(Position::is_finite)
    }

    /// The number past which every move is eliminated or leaves an ender, if the rule gives one.
    pub fn bound(&self) -> Option<u32> {
        let quotient = self.position.quotient();
        let is_left = |prime| self.children.values().any(|child| child.gcd() == prime);
        let is_quiet = quotient.is_symmetric() && prime_factors(self.position.gcd()).all(is_left);
        let gaps = self.children.values().chain([&quotient]).map(Position::largest_gap);
        gaps.fold(3, u64::max).try_into().ok().filter(|_| self.leave_finite() || is_quiet)
    }

    /// The moves that a section has a reply to, ascending.
    pub fn answered(&self) -> impl Iterator<Item = u32> {
        (2..=self.bound().unwrap_or(0)).filter(|&number| self.eliminating(number).is_none())
    }
}

/// The primes that divide a positive number, ascending.
pub(super) fn prime_factors(mut number: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let prime = (number > 1).then(|| least_factor(number))?;
        while number.is_multiple_of(prime) {
            number /= prime;
        }
        Some(prime)
    })
}
