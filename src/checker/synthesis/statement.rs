//! What can be claimed about a specification. The order of variants and fields is the
//! format: only append.
//!
//! Guards and circuits are lists of and-gates, as in AIGER. Node 0 is false, some leaves
//! follow, and then one node for each gate. The literal 2n is node n, and 2n + 1 is its
//! negation.

use super::memory;
use serde::{Deserialize, Serialize};

/// The name of an input or an output. No rule reads it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Signal(#[serde(deserialize_with = "memory::text")] pub String);

/// The conjunction of two literals of earlier nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Gate {
    /// One literal.
    pub left: u32,
    /// The other.
    pub right: u32,
}

/// One way to leave a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transition {
    /// The literal that the inputs and outputs of the round must make true.
    pub guard: u32,
    /// The next state.
    pub target: u32,
    /// A run accepts if its largest recurring priority is even.
    pub priority: u64,
}

/// A specification: a parity automaton that reads the signals of one round at each step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Automaton {
    /// What the environment sets.
    #[serde(deserialize_with = "memory::list")]
    pub inputs: Vec<Signal>,
    /// What the controller sets, having seen the inputs.
    #[serde(deserialize_with = "memory::list")]
    pub outputs: Vec<Signal>,
    /// The gates of the guards. The leaves are the inputs, and then the outputs.
    #[serde(deserialize_with = "memory::list")]
    pub gates: Vec<Gate>,
    /// The transitions of each state.
    #[serde(deserialize_with = "memory::lists")]
    pub states: Vec<Vec<Transition>>,
    /// The state in which a run starts.
    pub start: u32,
}

/// One bit of a circuit's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Latch {
    /// Its value in the first round.
    pub initial: bool,
    /// The literal that gives its value in the next round.
    pub next: u32,
}

/// A controller for an automaton's signals.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Circuit {
    /// Its memory.
    #[serde(deserialize_with = "memory::list")]
    pub latches: Vec<Latch>,
    /// Its gates. The leaves are the automaton's inputs, and then the latches.
    #[serde(deserialize_with = "memory::list")]
    pub gates: Vec<Gate>,
    /// A literal for each output of the automaton.
    #[serde(deserialize_with = "memory::list")]
    pub outputs: Vec<u32>,
}

/// A specification, and what is claimed about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statement {
    /// The whole specification.
    pub automaton: Automaton,
    /// The result.
    pub claim: Claim,
}

/// What can be claimed about a specification. A controller *meets* it if, whatever the
/// inputs, the sequence of rounds has an accepting run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Claim {
    /// Some controller meets it.
    Realizable,
    /// No controller meets it.
    Unrealizable,
    /// This circuit meets it.
    Correct(Circuit),
    /// This circuit does not meet it.
    Wrong(Circuit),
}

impl Claim {
    /// The circuit that the claim is about, if any.
    pub fn circuit(&self) -> Option<&Circuit> {
        match self {
            Claim::Realizable | Claim::Unrealizable => None,
            Claim::Correct(circuit) | Claim::Wrong(circuit) => Some(circuit),
        }
    }

    /// Whether the claim is that the specification is met.
    pub fn is_positive(&self) -> bool {
        matches!(self, Claim::Realizable | Claim::Correct(_))
    }
}
