//! A ledger after reading: every expression in it has been parsed and its types checked.

use super::language::Term;
use super::properties::{Games, Property};
use crate::checker::Digest;
use crate::expression::Mistake;
use crate::{Error, parity};

/// The game that a claim is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Game {
    Sylver,
    Parity,
    Domineering,
}

/// One TOML file of claims.
#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    /// The file's name, for messages.
    pub name: String,
    pub(super) text: String,
    pub(super) claims: Vec<Claim>,
}

/// A named statement: all of its parts hold.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    pub at: usize,
    pub name: String,
    pub game: Game,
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
pub(super) struct Wording {
    pub formula: String,
    /// The usual range, and the one under `--deep`.
    pub ranges: [String; 2],
}

/// For all parameters that meet the hypotheses, the conclusions hold.
#[derive(Clone, Debug, Default)]
pub(super) struct Part {
    pub at: usize,
    pub parameters: Vec<Parameter>,
    pub hypotheses: Vec<Term>,
    pub conclusions: Vec<Term>,
    /// What the report shows of each instance.
    pub witness: Option<Term>,
    /// Whether certificates must rest on the definition of the game alone.
    pub explicit: bool,
    /// The parity game that the expressions speak of.
    pub arena: Option<Arena>,
    /// A statement about all parity games, with its usual and its deep range.
    pub property: Option<(&'static Property, [Games; 2])>,
    /// The line of the table that this part stands for.
    pub line: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Arena {
    pub game: parity::Game,
    /// What stands for the game in a question.
    pub name: Digest,
}

#[derive(Clone, Debug)]
pub(super) struct Parameter {
    pub name: String,
    /// The usual domain, and the one under `--deep`.
    pub domains: [Term; 2],
}

impl Game {
    pub(crate) const ALL: [Game; 3] = [Game::Sylver, Game::Parity, Game::Domineering];

    /// The name in ledgers, in JSON and among a bundle's folders.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Game::Sylver => "sylver",
            Game::Parity => "parity",
            Game::Domineering => "domineering",
        }
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Game::Sylver => "Sylver Coinage",
            Game::Parity => "Parity games",
            Game::Domineering => "Domineering",
        }
    }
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
