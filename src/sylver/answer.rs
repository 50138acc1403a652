//! The result for one position, as read from a verified statement.

use super::{Claim, Outcome, Position};
use crate::checker::{Statement, Verified};

/// What a verified statement says of one position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The position.
    pub position: Position,
    /// Who wins it.
    pub outcome: Outcome,
    /// Moves that win, ascending.
    pub winning_moves: Vec<u32>,
    /// Whether no other move does.
    pub complete: bool,
}

impl Answer {
    /// The answer, if the statement is one claim about one Sylver Coinage position.
    pub fn of(verified: &Verified) -> Option<Answer> {
        match claims(verified) {
            [claim] => Answer::of_claim(claim),
            _ => None,
        }
    }

    /// The answers for all single positions that the statement speaks of, in its order.
    pub fn all(verified: &Verified) -> Vec<Answer> {
        claims(verified).iter().filter_map(Answer::of_claim).collect()
    }

    pub(super) fn of_claim(claim: &Claim) -> Option<Answer> {
        let (generators, outcome, winning_moves, complete) = match claim {
            Claim::P(position) => (position, Outcome::P, Vec::new(), true),
            Claim::N { position, winning_moves, complete } => {
                (position, Outcome::N, winning_moves.clone(), *complete)
            }
            Claim::Family(_) | Claim::Every(_) => return None,
        };
        let position = Position::of(generators).ok()?;
        Some(Answer { position, outcome, winning_moves, complete })
    }
}

/// The claims of a verified statement. One about another game has none.
pub(crate) fn claims(verified: &Verified) -> &[Claim] {
    match verified.statement() {
        Statement::Sylver(statement) => &statement.claims,
        _ => &[],
    }
}

/// The 4-pairs (q, x), with q < x, if the statement is one that [`pairs`](super::pairs) proves.
pub fn four_pairs(verified: &Verified) -> Option<Vec<(u32, u32)>> {
    pairs_in(claims(verified))
}

pub(super) fn pairs_in(claims: &[Claim]) -> Option<Vec<(u32, u32)>> {
    let partner = |(claim, q): (&Claim, u32)| match claim {
        Claim::N { position, winning_moves, complete: true } if *position == [4, q] => {
            <[u32; 1]>::try_from(winning_moves.as_slice()).ok().map(|[x]| (q, x))
        }
        _ => None,
    };
    let mut pairs: Vec<_> =
        claims.iter().zip((5..).step_by(2)).map(partner).collect::<Option<_>>()?;
    pairs.retain(|(q, x)| q < x);
    Some(pairs).filter(|pairs| !pairs.is_empty())
}
