//! The types of expressions.

use std::fmt;

/// A simple thing (depth 0), a set of them (1), or a list of such sets (2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Type {
    pub(crate) kind: Sort,
    pub(crate) depth: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Truth,
    /// Subtraction below zero is an error.
    Natural,
    /// A coordinate, or a number with a minus sign.
    Integer,
    Cell,
    Outcome,
    Player,
    Relation,
    Value,
    /// A quotation, which becomes a board or a value where one is needed.
    Text,
    /// In a signature, the same kind wherever it stands. In a term, the elements of `{}`.
    Any,
}

pub(crate) const TRUTH: Type = Type::one(Sort::Truth);
pub(crate) const NATURAL: Type = Type::one(Sort::Natural);
pub(crate) const INTEGER: Type = Type::one(Sort::Integer);
pub(crate) const CELL: Type = Type::one(Sort::Cell);
pub(crate) const OUTCOME: Type = Type::one(Sort::Outcome);
pub(crate) const PLAYER: Type = Type::one(Sort::Player);
pub(crate) const RELATION: Type = Type::one(Sort::Relation);
pub(crate) const VALUE: Type = Type::one(Sort::Value);
pub(crate) const TEXT: Type = Type::one(Sort::Text);
pub(crate) const ANY: Type = Type::one(Sort::Any);
pub(crate) const NUMBERS: Type = NATURAL.set();
pub(crate) const BOARD: Type = CELL.set();
pub(crate) const SET: Type = ANY.set();

impl Type {
    const fn one(kind: Sort) -> Type {
        Type { kind, depth: 0 }
    }

    pub(crate) const fn set(self) -> Type {
        Type { depth: self.depth + 1, ..self }
    }

    pub(crate) fn element(self) -> Option<Type> {
        Some(Type { depth: self.depth.checked_sub(1)?, ..self })
    }

    pub(crate) fn is_number(self) -> bool {
        self == NATURAL || self == INTEGER
    }
}

impl Sort {
    /// The kind that things of both kinds can be taken as.
    pub(crate) fn join(self, other: Sort) -> Sort {
        let width = |kind| match kind {
            Sort::Any => 0,
            Sort::Text => 1,
            Sort::Natural => 2,
            Sort::Integer => 3,
            _ => 4,
        };
        if width(other) > width(self) { other } else { self }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            Sort::Truth => "condition",
            Sort::Natural => "natural number",
            Sort::Integer => "integer",
            Sort::Cell => "cell",
            Sort::Outcome => "outcome",
            Sort::Player => "player",
            Sort::Relation => "relation",
            Sort::Value => "value",
            Sort::Text => "quotation",
            Sort::Any => "element",
        };
        match (self.depth, self.kind) {
            (0, _) => f.write_str(kind),
            (1, Sort::Cell) => f.write_str("board"),
            (1, Sort::Any) => f.write_str("set"),
            (1, _) => write!(f, "set of {kind}s"),
            (_, Sort::Cell) => f.write_str("list of boards"),
            _ => f.write_str("list of sets"),
        }
    }
}
