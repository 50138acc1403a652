//! What tables and ledgers can ask about who wins, and how verified statements answer.
//!
//! [`Knowledge::of`] is the one way in, for a solver's certificate and a bundle's alike.

pub(crate) mod domineering;
pub(crate) mod parity;
mod sources;
pub(crate) mod sylver;

pub(crate) use sources::{Knowledge, Oracle, Solvers, Unsolved};

use crate::checker::{Digest, Verified};
use crate::expression::Mistake;
use crate::{Error, Limits};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Query {
    Sylver(sylver::PositionQuery),
    Domineering(domineering::BoardQuery),
    Parity(parity::GameQuery),
}

/// A verified statement, or one claim of a conjunction.
#[derive(Clone, Debug)]
pub(crate) struct Attested {
    pub says: String,
    pub digest: Digest,
    pub rules: Vec<&'static str>,
    /// Where its certificate is: on disk, in memory, or neither.
    pub file: Option<String>,
    pub certificate: Option<Arc<Verified>>,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Position(sylver::PositionResult),
    /// A family, or the classes that make it up.
    Classes(Vec<crate::sylver::Family>),
    /// The outcome of a whole kind of Sylver position, which the query names.
    Theorem,
    Board(domineering::BoardResult),
    Rectangles(crate::domineering::FamilyAnswer),
    Census(crate::domineering::CensusAnswer),
    Winners(Arc<[crate::parity::Player]>),
    Ranks(Arc<[Option<u32>]>),
}

/// Part of a statement: its words, what it holds, and the queries that this answers.
struct Excerpt {
    says: String,
    content: Content,
    queries: Vec<Query>,
}

/// Why a claim is neither shown to hold nor to fail.
#[derive(Clone, Debug)]
pub(crate) enum Halt {
    /// It has no meaning for these parameters.
    Mistake(Mistake),
    /// As `Mistake`, for a number that no hypothesis could excuse.
    Overflow(Mistake),
    /// A solver is needed, and solving has not begun.
    Open,
    /// No certificate at hand settles this.
    Missing(Query),
    /// A solver or the checker gave no result.
    Failed(Error),
}

/// What a finding rests on.
#[derive(Clone, Default)]
pub(crate) struct Grounds {
    pub facts: BTreeMap<Query, Arc<Attested>>,
    /// The figures used that no certificate states.
    pub derived: BTreeSet<&'static str>,
    /// Whether something was computed from a certified value, outside the checker.
    pub has_computed: bool,
}

/// The queries about one claim, with a record of what has answered them.
pub(crate) struct Inquiry<'a> {
    source: &'a dyn Oracle,
    pub limits: &'a Limits,
    /// The parity game that is asked about.
    pub game: Option<&'a parity::NamedGame>,
    /// Whether Sylver certificates must rest on the definition of the game alone.
    pub explicit: bool,
    pub grounds: Grounds,
}

impl<'a> Inquiry<'a> {
    pub(crate) fn new(source: &'a dyn Oracle, limits: &'a Limits) -> Inquiry<'a> {
        Inquiry { source, limits, game: None, explicit: false, grounds: Grounds::default() }
    }

    fn ask<T>(&mut self, query: Query, read: fn(&Content) -> Option<T>) -> Result<T, Halt> {
        let fact = self.source.answer(&query, self)?;
        let answer =
            read(&fact.content).expect("a fact is filed under the queries that it answers");
        self.grounds.facts.insert(query, fact);
        Ok(answer)
    }

    fn solve(&self, query: &Query) -> Result<Verified, Error> {
        match query {
            Query::Sylver(query) => query.solve(self.limits),
            Query::Domineering(query) => query.solve(self.limits),
            Query::Parity(query) => query.solve(self.named_game(), self.limits),
        }
    }
}

impl Grounds {
    /// Whether certificates decide the finding, with no arithmetic on the values that they state.
    pub(crate) fn are_certified(&self) -> bool {
        !self.facts.is_empty() && !self.has_computed
    }

    /// The facts, each once.
    pub(crate) fn distinct_facts(&self) -> impl Iterator<Item = &Arc<Attested>> {
        let mut seen = BTreeSet::new();
        self.facts.values().filter(move |fact| seen.insert(&fact.says))
    }

    pub(crate) fn absorb(&mut self, other: Grounds) {
        self.facts.extend(other.facts);
        self.derived.extend(other.derived);
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Failed(error)
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Error {
        match halt {
            Halt::Mistake(mistake) | Halt::Overflow(mistake) => Error::input(mistake.cause),
            Halt::Open => Error::undecided("it was not solved"),
            Halt::Missing(query) => Error::undecided(format!("no certificate gives {query}")),
            Halt::Failed(error) => error,
        }
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Query::Sylver(query) => query.fmt(f),
            Query::Domineering(query) => query.fmt(f),
            Query::Parity(query) => query.fmt(f),
        }
    }
}
