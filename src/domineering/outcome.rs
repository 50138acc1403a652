//! Outcome classes.

use super::{Player, Relation};
use std::fmt;

/// Who wins a game with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Left wins, whoever starts.
    L,
    /// Right wins, whoever starts.
    R,
    /// The player who starts wins.
    N,
    /// The player who starts loses.
    P,
}

impl Outcome {
    /// The outcome with these winners, when Left starts and when Right does.
    pub(crate) fn from_winners(left_starts: Player, right_starts: Player) -> Outcome {
        match (left_starts, right_starts) {
            (Player::Left, Player::Left) => Outcome::L,
            (Player::Right, Player::Right) => Outcome::R,
            (Player::Left, Player::Right) => Outcome::N,
            (Player::Right, Player::Left) => Outcome::P,
        }
    }

    /// The winner when this player starts.
    pub fn winner(self, starter: Player) -> Player {
        match self {
            Outcome::L => Player::Left,
            Outcome::R => Player::Right,
            Outcome::N => starter,
            Outcome::P => starter.opponent(),
        }
    }

    pub(super) fn meaning(self) -> &'static str {
        match self {
            Outcome::L => "Left (vertical) wins, whoever starts",
            Outcome::R => "Right (horizontal) wins, whoever starts",
            Outcome::N => "whoever starts wins",
            Outcome::P => "whoever starts loses",
        }
    }
}

/// The outcome of a game that stands in this relation to 0.
impl From<Relation> for Outcome {
    fn from(relation: Relation) -> Outcome {
        match relation {
            Relation::Greater => Outcome::L,
            Relation::Less => Outcome::R,
            Relation::Confused => Outcome::N,
            Relation::Equal => Outcome::P,
        }
    }
}

/// How a game with this outcome stands to 0.
impl From<Outcome> for Relation {
    fn from(outcome: Outcome) -> Relation {
        match outcome {
            Outcome::L => Relation::Greater,
            Outcome::R => Relation::Less,
            Outcome::N => Relation::Confused,
            Outcome::P => Relation::Equal,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
