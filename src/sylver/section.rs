//! The closure sections of a proof, as those who write them and those who read them see them.

use super::{Claim, Family, Outcome, Position};
use crate::Error;
use crate::checker::sylver::{Closure, Fold};

/// A section that has no lemmas or replies yet.
pub(super) fn unproved(base: &[u32], fold: Option<Fold>, claims: Vec<Claim>) -> Closure {
    Closure { base: base.to_vec(), fold, lemmas: Vec::new(), claims, replies: Vec::new() }
}

pub(super) fn losing_claim(position: &Position) -> Claim {
    Claim::P(position.generators().to_vec())
}

pub(super) fn winning_claim(position: &Position, winners: &[u32], complete: bool) -> Claim {
    Claim::N { position: position.generators().to_vec(), winning_moves: winners.to_vec(), complete }
}

impl Fold {
    /// The level from which the checker takes every answer to be a shift of an earlier one.
    pub(crate) fn horizon_over(self, base: &Position) -> u32 {
        self.start + 2 * base.largest_gap() as u32 + self.period
    }
}

impl Family {
    /// The members that the checker looks at, in its order, with their outcomes.
    pub(super) fn checked_members(
        &self,
        period: u32,
        horizon: u32,
    ) -> impl Iterator<Item = (Result<Position, Error>, Outcome)> {
        let settled = self.exceptions.last().map_or(self.from, |last| last + 1);
        let end = settled.max(horizon + self.offsets[0].min(0).unsigned_abs()) + period;
        (self.from..end).step_by(self.step as usize).map(|x| {
            let losing = (self.outcome == Outcome::P) != self.exceptions.binary_search(&x).is_ok();
            (self.member(x), if losing { Outcome::P } else { Outcome::N })
        })
    }
}
