//! Queries about Sylver Coinage. A position is its minimal generators.

use super::{Content, Excerpt, Halt, Inquiry, Query};
use crate::checker::Verified;
use crate::checker::sylver::Statement;
use crate::sylver::{self, Claim, Family, Kind, Library, Options, Outcome, Pattern, Position};
use crate::{Error, Limits};
use std::fmt;

/// The rules of a proof that uses no theorem.
const DEFINITION: [&str; 3] = ["reply", "contains-one", "lemma"];
/// Up to this genus all winning moves are found even if one would do. It costs little, and a
/// report then does not depend on which move the solver happens to find first.
const SMALL_GENUS: u64 = 24;
/// From so many even moves on, the tables of a sieve are worth sharing.
const SIEVED_GENUS: u64 = 20;
pub(crate) const SEMIGROUP_FIGURES: &str = "legal moves, ends and symmetry";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PositionQuery {
    One(Manner, Vec<u32>),
    Family { fixed: Vec<u32>, offsets: Vec<i32>, from: u32, step: u32 },
    Every(Kind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Manner {
    all_moves: bool,
    explicit: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct PositionResult {
    pub outcome: Outcome,
    /// Moves that win, ascending.
    pub moves: Vec<u32>,
    /// Whether no other move does.
    pub complete: bool,
}

impl Inquiry<'_> {
    /// The outcome, with all winning moves if they are asked for.
    pub(crate) fn position(
        &mut self,
        position: &Position,
        all_moves: bool,
    ) -> Result<PositionResult, Halt> {
        self.ask(self.query_about(position, all_moves), |content| match content {
            Content::Position(result) => Some(result.clone()),
            _ => None,
        })
    }

    /// Whether all winning moves are at hand, or cost next to nothing.
    pub(crate) fn has_all_moves(&self, position: &Position) -> bool {
        is_small(position) || self.source.holds(&self.query_about(position, true))
    }

    fn query_about(&self, position: &Position, all_moves: bool) -> Query {
        let manner = Manner { all_moves, explicit: self.explicit };
        Query::Sylver(PositionQuery::One(manner, position.generators().to_vec()))
    }

    /// Asks for the theorem about a kind of position.
    pub(crate) fn theorem(&mut self, kind: Kind) -> Result<(), Halt> {
        let query = Query::Sylver(PositionQuery::Every(kind));
        self.ask(query, |content| matches!(content, Content::Theorem).then_some(()))
    }

    pub(crate) fn classes(&mut self, family: PositionQuery) -> Result<Vec<Family>, Halt> {
        self.ask(Query::Sylver(family), |content| match content {
            Content::Classes(classes) => Some(classes.clone()),
            _ => None,
        })
    }
}

fn is_small(position: &Position) -> bool {
    position.genus().is_some_and(|genus| genus <= SMALL_GENUS)
}

impl Manner {
    fn options(self) -> Options {
        let Manner { all_moves, explicit } = self;
        Options { all_moves, explicit, outcome_only: true, ..Options::default() }
    }

    /// One proof for several positions, which have most of theirs in common.
    pub(crate) fn solve_all(self, positions: &[Position], limits: &Limits) -> Option<Verified> {
        sylver::solve_all(positions, &self.options(), &Library::default(), limits).ok()
    }
}

impl Query {
    /// The large position of gcd 2 that is asked about, and how.
    pub(crate) fn sieved_position(&self) -> Option<(Manner, Position)> {
        let Query::Sylver(PositionQuery::One(manner, generators)) = self else { return None };
        let position = Position::new(generators.clone()).ok()?;
        let is_large = position.gcd() == 2 && position.quotient().genus() >= Some(SIEVED_GENUS);
        (is_large && !manner.explicit).then_some((*manner, position))
    }

    /// The finite position that is asked about, and how.
    pub(crate) fn finite_position(&self) -> Option<(Manner, Position)> {
        let Query::Sylver(PositionQuery::One(manner, generators)) = self else { return None };
        Some((*manner, Position::new(generators.clone()).ok().filter(Position::is_finite)?))
    }
}

impl PositionQuery {
    pub(super) fn solve(&self, limits: &Limits) -> Result<Verified, Error> {
        match self.clone() {
            PositionQuery::One(mut manner, generators) => {
                let position = Position::new(generators)?;
                manner.all_moves |= is_small(&position);
                sylver::solve(&position, &manner.options(), limits)
            }
            PositionQuery::Family { fixed, offsets, from, step } => {
                let pattern = Pattern::new(Position::new(fixed)?, &offsets, from, step)?;
                sylver::family(&pattern, &Library::default(), limits)
            }
            PositionQuery::Every(kind) => kind.prove(limits),
        }
    }
}

pub(crate) fn is_explicit(verified: &Verified) -> bool {
    verified.rules().iter().all(|rule| DEFINITION.contains(rule))
}

/// Each claim, and the family that they make up together.
pub(super) fn excerpts(statement: &Statement, verified: &Verified) -> Vec<Excerpt> {
    let is_explicit = is_explicit(verified);
    let each = statement.claims.iter().filter_map(|claim| excerpt(claim, is_explicit));
    each.chain(classes(&statement.claims, statement)).collect()
}

fn excerpt(claim: &Claim, is_explicit: bool) -> Option<Excerpt> {
    let (position, outcome, moves, complete) = match claim {
        Claim::P(position) => (position, Outcome::P, Vec::new(), true),
        // Once 1 is named, no move is legal.
        Claim::N { position, winning_moves, complete } => {
            (position, Outcome::N, winning_moves.clone(), *complete || *position == [1])
        }
        Claim::Family(_) => return classes(std::slice::from_ref(claim), claim),
        Claim::Every(kind) => {
            let queries = vec![Query::Sylver(PositionQuery::Every(*kind))];
            return Some(Excerpt { says: claim.to_string(), content: Content::Theorem, queries });
        }
    };
    let mut queries = Vec::new();
    for (all_moves, explicit) in [(false, false), (false, true), (true, false), (true, true)] {
        if (complete || !all_moves) && (is_explicit || !explicit) {
            let manner = Manner { all_moves, explicit };
            queries.push(Query::Sylver(PositionQuery::One(manner, position.clone())));
        }
    }
    let content = Content::Position(PositionResult { outcome, moves, complete });
    Some(Excerpt { says: claim.to_string(), content, queries })
}

/// The family that the claims make up, if they are its classes in order.
fn classes(claims: &[Claim], words: &dyn fmt::Display) -> Option<Excerpt> {
    let family = |claim: &Claim| if let Claim::Family(f) = claim { Some(f.clone()) } else { None };
    let classes: Vec<Family> = claims.iter().map(family).collect::<Option<_>>()?;
    let Family { fixed, offsets, from, step: period, .. } = classes.first()?.clone();
    let count = u32::try_from(classes.len()).ok().filter(|count| period.is_multiple_of(*count))?;
    let step = period / count;
    let in_place = |(index, class): (u32, &Family)| {
        (&class.fixed, &class.offsets, class.step) == (&fixed, &offsets, period)
            && from.checked_add(index * step) == Some(class.from)
    };
    (0..count).zip(&classes).all(in_place).then(|| Excerpt {
        says: words.to_string(),
        content: Content::Classes(classes),
        queries: vec![Query::Sylver(PositionQuery::Family { fixed, offsets, from, step })],
    })
}

impl fmt::Display for PositionQuery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PositionQuery::One(Manner { all_moves, explicit }, generators) => {
                let what = if *all_moves { "all winning moves" } else { "the outcome" };
                let how = if *explicit { " from the definition alone" } else { "" };
                let generators = Vec::from_iter(generators.iter().map(u32::to_string));
                write!(f, "{what} of {{{}}}{how}", generators.join(", "))
            }
            PositionQuery::Family { from, step, .. } => {
                write!(f, "the family from {from} in steps of {step}")
            }
            PositionQuery::Every(kind) => write!(f, "that {}", Claim::Every(*kind)),
        }
    }
}
