//! Specifications and controllers: which rules each claim needs.
//!
//! The proof lists positions, and steps between them. `rounds` shows on the guards that
//! the winning side can keep play to those steps, and `graph` that it then wins.

mod diagrams;
mod form;
mod gates;
mod graph;
mod hoa;
mod proof;
mod rounds;
mod statement;
mod wording;

pub use hoa::HoaError;
pub use proof::{Position, Proof, Step};
pub use statement::{Automaton, Circuit, Claim, Gate, Latch, Signal, Statement, Transition};

use super::{Budget, Context, Rejection, Result, Rule, memory, parity, rejection::slot, text};

pub(super) fn check(statement: &Statement, proof: &Proof, context: &Context) -> Result {
    form::check(statement, proof)?;
    rounds::check(statement, proof, context)?;
    graph::check(statement, proof, context)
}

/// An entry of a list. An index past its end is refused under the rule that bounds it.
#[inline]
fn entry<T>(list: &[T], index: u32, rule: Rule) -> Result<&T> {
    let absent = || Rejection::new(rule, format!("there is no entry {index}"));
    list.get(index as usize).ok_or_else(absent)
}

impl Automaton {
    /// How many inputs and outputs there are.
    pub fn signals(&self) -> usize {
        self.inputs.len().saturating_add(self.outputs.len())
    }

    fn transitions_at(&self, position: &Position) -> Result<&[Transition]> {
        entry(&self.states, position.state, Rule::PositionForm).map(Vec::as_slice)
    }

    fn transition_of(&self, position: &Position, step: &Step) -> Result<&Transition> {
        entry(self.transitions_at(position)?, step.transition, Rule::PositionForm)
    }
}

impl Proof {
    fn after(&self, step: &Step) -> Result<&Position> {
        entry(&self.positions, step.next, Rule::PositionForm)
    }
}
