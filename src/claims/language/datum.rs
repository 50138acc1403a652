//! What an expression evaluates to. Types are checked beforehand, so each accessor is total on
//! the data that reach it.

use crate::domineering::{Board, Cell, Relation, Value};
use crate::evidence::domineering::Sortable;
use crate::parity::Player;
use crate::sylver::Position;
use std::fmt;
use std::sync::Arc;

/// In words, a set shows this many elements.
const SHOWN: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Datum {
    Truth(bool),
    Number(i128),
    Cell(Cell),
    /// An outcome, a player or a relation, by the name of its constant.
    Word(&'static str),
    Value(Arc<Sortable>),
    Set(Arc<[Datum]>),
}

impl Datum {
    pub(crate) fn set(elements: impl IntoIterator<Item = Datum>) -> Datum {
        let mut elements = Vec::from_iter(elements);
        elements.sort();
        elements.dedup();
        Datum::Set(elements.into())
    }

    pub(crate) fn numbers(numbers: impl IntoIterator<Item = impl Into<i128>>) -> Datum {
        Datum::set(numbers.into_iter().map(|number| Datum::Number(number.into())))
    }

    pub(crate) fn truth(&self) -> bool {
        *self == Datum::Truth(true)
    }

    pub(crate) fn number(&self) -> i128 {
        let Datum::Number(number) = self else { unreachable!("{self} is no number") };
        *number
    }

    pub(crate) fn natural(&self) -> u64 {
        self.number() as u64
    }

    pub(crate) fn cell(&self) -> Cell {
        let Datum::Cell(cell) = self else { unreachable!("{self} is no cell") };
        *cell
    }

    pub(crate) fn player(&self) -> Player {
        if *self == Player::Even.into() { Player::Even } else { Player::Odd }
    }

    pub(crate) fn value(&self) -> &Value {
        let Datum::Value(value) = self else { unreachable!("{self} is no value") };
        &value.0
    }

    pub(crate) fn elements(&self) -> &Arc<[Datum]> {
        let Datum::Set(elements) = self else { unreachable!("{self} is no set") };
        elements
    }

    pub(crate) fn naturals(&self) -> impl Iterator<Item = u64> {
        self.elements().iter().map(Datum::natural)
    }

    pub(crate) fn board(&self) -> Board {
        Board::new(self.elements().iter().map(Datum::cell))
    }

    pub(crate) fn contains(&self, element: &Datum) -> bool {
        self.elements().binary_search(element).is_ok()
    }

    /// The steps that it costs to go through.
    pub(crate) fn weight(&self) -> usize {
        match self {
            Datum::Set(elements) => elements.len() / 8,
            Datum::Value(value) => 64 * value.0.forms().len(),
            _ => 0,
        }
    }

    /// What makes one counterexample smaller than another: a number's distance from 0, a finite
    /// position's genus, or else the number of elements.
    pub(crate) fn size(&self, sets_are_positions: bool) -> u128 {
        match self {
            Datum::Number(number) => number.unsigned_abs(),
            Datum::Set(elements) if sets_are_positions => {
                let numbers: Option<Vec<u32>> = elements.iter().map(Datum::small_number).collect();
                let genus = numbers.and_then(|numbers| Position::new(numbers).ok()?.genus());
                genus.map_or(u128::from(u64::MAX) + elements.len() as u128, u128::from)
            }
            Datum::Set(elements) => elements.len() as u128,
            _ => 0,
        }
    }

    fn small_number(&self) -> Option<u32> {
        if let Datum::Number(number) = self { (*number).try_into().ok() } else { None }
    }

    /// A board is the list of cells that the command line takes.
    pub(crate) fn to_json(&self) -> serde_json::Value {
        match self {
            Datum::Truth(truth) => (*truth).into(),
            Datum::Number(number) if *number >= 0 => self.natural().into(),
            Datum::Number(number) => {
                i64::try_from(*number).map_or(self.to_string().into(), Into::into)
            }
            Datum::Set(elements) if matches!(elements.first(), Some(Datum::Cell(_))) => {
                elements.iter().map(Datum::to_string).collect::<Vec<_>>().join(",").into()
            }
            Datum::Set(elements) => elements.iter().map(Datum::to_json).collect(),
            _ => self.to_string().into(),
        }
    }
}

impl From<bool> for Datum {
    fn from(truth: bool) -> Datum {
        Datum::Truth(truth)
    }
}

impl From<u64> for Datum {
    fn from(number: u64) -> Datum {
        Datum::Number(number.into())
    }
}

impl From<Player> for Datum {
    fn from(player: Player) -> Datum {
        Datum::Word(if player == Player::Even { "even" } else { "odd" })
    }
}

impl From<crate::sylver::Outcome> for Datum {
    fn from(outcome: crate::sylver::Outcome) -> Datum {
        Datum::Word(if outcome == crate::sylver::Outcome::P { "P" } else { "N" })
    }
}

impl From<crate::domineering::Outcome> for Datum {
    fn from(outcome: crate::domineering::Outcome) -> Datum {
        use crate::domineering::Outcome;
        Datum::Word(match outcome {
            Outcome::L => "L",
            Outcome::R => "R",
            Outcome::N => "N",
            Outcome::P => "P",
        })
    }
}

impl From<Relation> for Datum {
    fn from(relation: Relation) -> Datum {
        Datum::Word(match relation {
            Relation::Less => "less",
            Relation::Equal => "equal",
            Relation::Greater => "greater",
            Relation::Confused => "confused",
        })
    }
}

impl From<Value> for Datum {
    fn from(value: Value) -> Datum {
        Datum::Value(Arc::new(Sortable(value)))
    }
}

impl From<&Board> for Datum {
    fn from(board: &Board) -> Datum {
        Datum::set(board.cells().iter().copied().map(Datum::Cell))
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Datum::Truth(truth) => truth.fmt(f),
            Datum::Number(number) => number.fmt(f),
            Datum::Cell((x, y)) => write!(f, "({x},{y})"),
            Datum::Word(word) => word.fmt(f),
            Datum::Value(value) => value.0.fmt(f),
            Datum::Set(elements) => {
                let shown: Vec<String> =
                    elements.iter().take(SHOWN).map(Datum::to_string).collect();
                match elements.len().saturating_sub(SHOWN) {
                    0 => write!(f, "{{{}}}", shown.join(", ")),
                    more => write!(f, "{{{} and {more} more}}", shown.join(", ")),
                }
            }
        }
    }
}
