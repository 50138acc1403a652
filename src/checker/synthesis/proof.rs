//! The evidence for a statement about a specification.

use super::memory;
use serde::{Deserialize, Serialize};

/// The positions to which the winning side keeps play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    /// Each signal once, from 0 and inputs first, in the order in which decision diagrams
    /// test them. Only the cost of checking depends on that order.
    #[serde(deserialize_with = "memory::list")]
    pub variables: Vec<u32>,
    /// Play starts at the first.
    #[serde(deserialize_with = "memory::list")]
    pub positions: Vec<Position>,
    /// The vertices of the graph of positions and steps, in an order that shows who wins.
    #[serde(deserialize_with = "memory::list")]
    pub order: Vec<u32>,
}

/// Where play stands before a round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    /// The state of the automaton.
    pub state: u32,
    /// The value of each latch, if the claim has a circuit.
    #[serde(deserialize_with = "memory::list")]
    pub latches: Vec<bool>,
    /// The value that the environment gives each input, if the claim is negative.
    #[serde(deserialize_with = "memory::list")]
    pub inputs: Vec<bool>,
    /// The ways in which play goes on.
    #[serde(deserialize_with = "memory::list")]
    pub steps: Vec<Step>,
}

/// One round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// The index of a transition among those of the position's state.
    pub transition: u32,
    /// The index of the next position.
    pub next: u32,
}
