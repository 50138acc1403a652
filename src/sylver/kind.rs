//! The kinds of positions whose outcome a theorem gives.

use super::certify;
use super::position::least_factor;
use super::{Claim, Kind, Library, Outcome, Position, is_paired};
use crate::checker::Verified;
use crate::checker::sylver::Proof;
use crate::{Error, Limits};

impl Kind {
    /// Has the checker state the theorem, which needs no evidence.
    pub(crate) fn prove(self, limits: &Limits) -> Result<Verified, Error> {
        let certificate = certify::certificate(vec![Claim::Every(self)], Proof::default());
        certify::verify(certificate, &Library::default(), limits)
    }

    /// The outcome of a position, if it is of this kind.
    pub(crate) fn outcome_of(self, position: &Position) -> Option<Outcome> {
        match (self, position.generators()) {
            (Kind::PrimeOpening, &[p]) if p >= 5 && least_factor(p) == p => Some(Outcome::P),
            (Kind::CoprimePair, [1]) => Some(Outcome::N),
            (Kind::CoprimePair, &[_, n]) if n > 3 && position.is_finite() => Some(Outcome::N),
            (Kind::PairedPosition, _) if is_paired(position) && !position.contains(1) => {
                Some(Outcome::P)
            }
            _ => None,
        }
    }

    /// A few positions of this kind.
    pub(crate) fn examples(self) -> impl Iterator<Item = Position> {
        let examples: [&[u32]; 3] = match self {
            Kind::PrimeOpening => [&[5], &[7], &[11]],
            Kind::CoprimePair => [&[4, 5], &[5, 6], &[5, 7]],
            Kind::PairedPosition => [&[8, 12], &[8, 12, 18, 22], &[8, 12, 13, 15]],
        };
        examples.into_iter().flat_map(Position::of)
    }
}
