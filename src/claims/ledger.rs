//! A ledger after reading: every expression in it has been parsed and its types checked.

use super::game::Dialect;
use super::language::Term;
use super::parity::{GameRange, Property};
use crate::Error;
use crate::audit::Checkable;
use crate::evidence::parity::NamedGame;
use crate::expression::Mistake;
use std::sync::Arc;

/// One TOML file of claims.
#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    /// The file's name, for messages.
    pub name: String,
    pub(super) text: String,
    pub(super) claims: Vec<LedgerClaim>,
}

/// A named statement: all of its parts hold.
#[derive(Clone, Debug)]
pub(crate) struct LedgerClaim {
    pub at: usize,
    pub name: String,
    pub game: &'static Dialect,
    /// The statement in the author's words.
    pub statement: Option<String>,
    pub citation: Option<String>,
    pub lean: Option<String>,
    pub known_false: bool,
    pub wording: Vec<Wording>,
    pub parts: Vec<Part>,
    /// The columns of its tables that are not read.
    pub ignored_columns: Vec<String>,
}

/// What a part says, as text. Two parts with the same wording mean the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Wording {
    pub formula: String,
    /// The usual range, and the one under `--deep`.
    pub ranges: [String; 2],
}

/// For all parameters that meet the hypotheses, the conclusions hold.
#[derive(Clone, Debug, Default)]
pub(crate) struct Part {
    pub at: usize,
    pub parameters: Vec<Parameter>,
    pub hypotheses: Vec<Term>,
    pub conclusions: Vec<Term>,
    /// What the report shows of each instance.
    pub witness: Option<Term>,
    /// Whether certificates must rest on the definition of the game alone.
    pub explicit: bool,
    /// The parity game that the expressions speak of.
    pub game: Option<NamedGame>,
    /// A statement about all parity games, with its usual and its deep range.
    pub property: Option<(&'static Property, [GameRange; 2])>,
    /// The row of a table that this part stands for, with its line.
    pub row: Option<(usize, Arc<dyn Checkable>)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub name: String,
    /// The usual domain, and the one under `--deep`.
    pub domains: [Term; 2],
}

impl Part {
    /// The mistake of a part that no instance belongs to.
    pub(super) fn vacuity(&self) -> Mistake {
        let at = self.hypotheses.first().map_or(self.at, Term::start);
        Mistake::new(at, "no instance meets the hypotheses, so nothing is claimed")
    }
}

impl Ledger {
    /// A fault in words, with its place.
    pub(super) fn place(&self, fault: Mistake) -> String {
        Mistake::within(0, self.locate(fault)).cause
    }

    /// A fault as an error with the ledger's name, a line and a column.
    pub(super) fn locate(&self, fault: Mistake) -> Error {
        fault.placed_in(&self.text).within(&self.name)
    }
}
