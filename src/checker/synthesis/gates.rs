//! The functions that a list of gates computes from given functions at its leaves.
//!
//! A gate is evaluated only when it is asked for, and its greater literal only if the
//! lesser is not false. So a position pays for its own guards, and for the part of a
//! circuit that its latch values select.

use super::diagrams::{Diagrams, FALSE, Function};
use super::memory::{self, Grow};
use super::{Budget, Gate, Result, Rule, entry, slot};

/// Steps for each visit to a node.
const VISIT: usize = 8;

pub(super) struct Evaluation<'a> {
    gates: &'a [Gate],
    budget: &'a Budget,
    /// The rule that says how the gates are wired.
    form: Rule,
    /// The function of node 0, and of each leaf.
    leaves: Vec<Function>,
    /// The function of each gate, where it is known.
    values: Vec<Option<Function>>,
    /// The gates whose function is known.
    known: Vec<u32>,
    /// The gates that wait for an operand. It is kept for its room.
    waiting: Vec<u32>,
}

/// The function of a literal, or the gate that must be evaluated first.
enum Operand {
    Known(Function),
    Awaits(u32),
}

impl<'a> Evaluation<'a> {
    pub fn new(gates: &'a [Gate], form: Rule, budget: &'a Budget) -> Result<Self> {
        let values = memory::filled(None, gates.len())?;
        let (leaves, known, waiting) = (vec![FALSE], Vec::new(), Vec::new());
        Ok(Evaluation { gates, budget, form, leaves, values, known, waiting })
    }

    /// Puts functions at the leaves. What is known is forgotten, unless they are the same.
    pub fn assign(&mut self, first: &[Function], rest: &[Function]) -> Result {
        let count = first.len().saturating_add(rest.len());
        self.budget.spend(count, VISIT)?;
        if self.leaves.iter().skip(1).eq(first.iter().chain(rest)) {
            return Ok(());
        }
        self.leaves.truncate(1);
        self.leaves.grow(count)?.extend(first.iter().chain(rest));
        for gate in self.known.drain(..) {
            *slot(&mut self.values, gate as usize, self.form)? = None;
        }
        Ok(())
    }

    #[inline]
    fn operand(&self, literal: u32) -> Result<Operand> {
        let (node, negated) = (literal / 2, literal % 2 == 1);
        let leaves = u32::try_from(self.leaves.len()).unwrap_or(u32::MAX);
        let Some(gate) = node.checked_sub(leaves) else {
            return Ok(Operand::Known(entry(&self.leaves, node, self.form)?.negated_if(negated)));
        };
        Ok(match entry(&self.values, gate, self.form)? {
            Some(function) => Operand::Known(function.negated_if(negated)),
            None => Operand::Awaits(gate),
        })
    }

    pub fn function(&mut self, literal: u32, diagrams: &mut Diagrams) -> Result<Function> {
        loop {
            self.budget.spend(1, VISIT)?;
            let outcome = match self.waiting.last() {
                Some(&gate) => self.conjunction(gate, diagrams)?,
                None => self.operand(literal)?,
            };
            match outcome {
                Operand::Awaits(gate) => self.waiting.grow(1)?.push(gate),
                Operand::Known(function) => {
                    let Some(gate) = self.waiting.pop() else { return Ok(function) };
                    *slot(&mut self.values, gate as usize, self.form)? = Some(function);
                    self.known.grow(1)?.push(gate);
                }
            }
        }
    }

    fn conjunction(&self, gate: u32, diagrams: &mut Diagrams) -> Result<Operand> {
        let Gate { left, right } = *entry(self.gates, gate, self.form)?;
        let lesser = match self.operand(left.min(right))? {
            Operand::Known(lesser) if lesser != FALSE => lesser,
            false_or_awaited => return Ok(false_or_awaited),
        };
        Ok(match self.operand(left.max(right))? {
            Operand::Known(greater) => Operand::Known(diagrams.and(lesser, greater)?),
            awaited => awaited,
        })
    }
}
