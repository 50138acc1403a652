//! The types of expressions.

use std::fmt;

/// A simple thing (depth 0), a set of them (1), or a list of such sets (2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Type {
    pub(crate) kind: Kind,
    pub(crate) depth: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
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

pub(crate) const TRUTH: Type = Type::one(Kind::Truth);
pub(crate) const NATURAL: Type = Type::one(Kind::Natural);
pub(crate) const INTEGER: Type = Type::one(Kind::Integer);
pub(crate) const CELL: Type = Type::one(Kind::Cell);
pub(crate) const OUTCOME: Type = Type::one(Kind::Outcome);
pub(crate) const PLAYER: Type = Type::one(Kind::Player);
pub(crate) const RELATION: Type = Type::one(Kind::Relation);
pub(crate) const VALUE: Type = Type::one(Kind::Value);
pub(crate) const TEXT: Type = Type::one(Kind::Text);
pub(crate) const ANY: Type = Type::one(Kind::Any);
pub(crate) const NUMBERS: Type = NATURAL.set();
pub(crate) const BOARD: Type = CELL.set();
pub(crate) const SET: Type = ANY.set();

impl Type {
    const fn one(kind: Kind) -> Type {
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

impl Kind {
    /// The kind that things of both kinds can be taken as.
    pub(crate) fn join(self, other: Kind) -> Kind {
        let width = |kind| match kind {
            Kind::Any => 0,
            Kind::Text => 1,
            Kind::Natural => 2,
            Kind::Integer => 3,
            _ => 4,
        };
        if width(other) > width(self) { other } else { self }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            Kind::Truth => "condition",
            Kind::Natural => "natural number",
            Kind::Integer => "integer",
            Kind::Cell => "cell",
            Kind::Outcome => "outcome",
            Kind::Player => "player",
            Kind::Relation => "relation",
            Kind::Value => "value",
            Kind::Text => "quotation",
            Kind::Any => "element",
        };
        match (self.depth, self.kind) {
            (0, _) => f.write_str(kind),
            (1, Kind::Cell) => f.write_str("board"),
            (1, Kind::Any) => f.write_str("set"),
            (1, _) => write!(f, "set of {kind}s"),
            (_, Kind::Cell) => f.write_str("list of boards"),
            _ => f.write_str("list of sets"),
        }
    }
}
