//! Boolean formulas as gates, in the one form that `SPEC.md` prescribes.

use super::memory::Grow;
use super::{Gate, HoaError, Result, Tokens};
use std::collections::HashMap;

/// Gates, no two of them equal.
pub(super) struct Formulas {
    leaves: usize,
    pub gates: Vec<Gate>,
    literals: HashMap<Gate, u32>,
}

/// Where the operands of an open parenthesis begin on the stack of operands.
#[derive(Clone, Copy)]
struct Group {
    negated: bool,
    /// Its finished conjunctions, each negated.
    disjuncts: usize,
    /// The operands of the conjunction that is being read.
    conjuncts: usize,
}

/// The literal of a leaf or a gate, by its number from 0.
pub(super) fn literal(number: usize) -> Result<u32> {
    u32::try_from(number.saturating_add(1).saturating_mul(2)).map_err(|_| HoaError::TooLarge)
}

impl Formulas {
    pub fn new(leaves: usize) -> Self {
        Formulas { leaves, gates: Vec::new(), literals: HashMap::new() }
    }

    pub fn and(&mut self, left: u32, right: u32) -> Result<u32> {
        let gate = Gate { left, right };
        let fresh = literal(self.leaves.saturating_add(self.gates.len()))?;
        let found = *self.literals.grow(1)?.entry(gate).or_insert(fresh);
        if found == fresh {
            self.gates.grow(1)?.push(gate);
        }
        Ok(found)
    }

    /// The gate that a literal names, negated or not.
    pub fn gate(&self, literal: u32) -> Option<Gate> {
        let index = (literal as usize / 2).checked_sub(self.leaves.saturating_add(1))?;
        self.gates.get(index).copied()
    }

    /// Takes the operands from a place on, and joins them from the right.
    fn conjunction(&mut self, operands: &mut Vec<u32>, from: usize) -> Result<u32> {
        let mut taken = operands.drain(from.min(operands.len())..).rev();
        let last = taken.next().unwrap_or(1);
        taken.try_fold(last, |right, left| self.and(left, right))
    }

    /// Reads the longest formula. `atom` reads whatever is not `t`, `f` or in parentheses.
    pub fn read<'a>(
        &mut self,
        tokens: &mut Tokens<'a>,
        atom: &dyn Fn(&mut Tokens<'a>) -> Result<u32>,
    ) -> Result<u32> {
        let (mut operands, mut enclosing) = (Vec::new(), Vec::new());
        let mut group = Group { negated: false, disjuncts: 0, conjuncts: 0 };
        loop {
            let mut negated = false;
            while tokens.take("!")? {
                negated = !negated;
            }
            if tokens.take("(")? {
                enclosing.grow(1)?.push(group);
                group = Group { negated, disjuncts: operands.len(), conjuncts: operands.len() };
                continue;
            }
            let mut value = match tokens.current {
                "t" | "f" => u32::from(tokens.advance()? == "t"),
                _ => atom(tokens)?,
            };
            loop {
                operands.grow(1)?.push(value ^ u32::from(negated));
                if tokens.take("&")? {
                    break;
                }
                let conjunction = self.conjunction(&mut operands, group.conjuncts)?;
                operands.push(conjunction ^ 1);
                if tokens.take("|")? {
                    group.conjuncts = operands.len();
                    break;
                }
                value = self.conjunction(&mut operands, group.disjuncts)? ^ 1;
                let Some(outer) = enclosing.pop() else { return Ok(value) };
                tokens.expect(")")?;
                (negated, group) = (group.negated, outer);
            }
        }
    }
}
