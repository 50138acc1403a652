//! The evidence for a statement about a parity game.

use super::{Player, memory};
use serde::{Deserialize, Serialize};

/// The evidence. Attractors and measures are their own evidence, and need neither part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    /// Strategies that win in the game.
    pub solution: Option<Strategies>,
    /// Strategies that win against an audited solution's moves.
    pub counter: Option<Strategies>,
}

/// Regions that need not cover the game, with the strategies that win them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strategies {
    /// For each vertex, the player whose region holds it, if either does.
    #[serde(deserialize_with = "memory::list")]
    pub winners: Vec<Option<Player>>,
    /// For each vertex that its winner owns, the successor to move to. Other entries mean
    /// nothing.
    #[serde(deserialize_with = "memory::list")]
    pub moves: Vec<Option<u32>>,
    /// Every vertex, once.
    #[serde(deserialize_with = "memory::list")]
    pub order: Vec<u32>,
}
