//! Lists of and-gates: building one, and finding what it computes.

use super::diagrams::{Bdd, Computed, Diagrams, FALSE};
use crate::checker::synthesis::Gate;
use rustc_hash::FxHashMap;

/// Gates in the order in which they were first asked for. No two are equal.
#[derive(Clone)]
pub(crate) struct Wiring {
    leaves: usize,
    pub gates: Vec<Gate>,
    literals: FxHashMap<Gate, u32>,
}

/// The literal of a leaf or a gate, by its number from 0.
pub(crate) fn literal(number: usize) -> u32 {
    u32::try_from(2 * (number + 1)).expect("2^31 nodes need more memory than any limit allows")
}

impl Wiring {
    pub(crate) fn new(leaves: usize) -> Wiring {
        Wiring { leaves, gates: Vec::new(), literals: FxHashMap::default() }
    }

    pub(crate) fn and(&mut self, left: u32, right: u32) -> u32 {
        *self.literals.entry(Gate { left, right }).or_insert_with(|| {
            self.gates.push(Gate { left, right });
            literal(self.leaves + self.gates.len() - 1)
        })
    }

    pub(crate) fn or(&mut self, left: u32, right: u32) -> u32 {
        self.and(left ^ 1, right ^ 1) ^ 1
    }
}

/// The functions of gates, found only as they are asked for. A gate whose lesser literal is false
/// is false, so fixed latches leave most of a large circuit unread.
pub(super) struct Evaluation<'a> {
    gates: &'a [Gate],
    /// For each node, its function if that is known.
    values: Vec<Option<Bdd>>,
    known: Vec<usize>,
}

impl<'a> Evaluation<'a> {
    pub(super) fn new(leaves: usize, gates: &'a [Gate]) -> Evaluation<'a> {
        let mut values = vec![None; 1 + leaves + gates.len()];
        values[0] = Some(FALSE);
        Evaluation { gates, values, known: Vec::new() }
    }

    /// Puts a function at each leaf.
    pub(super) fn assign(&mut self, leaves: impl IntoIterator<Item = Bdd>) {
        self.known.drain(..).for_each(|node| self.values[node] = None);
        self.values[1..].iter_mut().zip(leaves).for_each(|(value, leaf)| *value = Some(leaf));
    }

    fn get(&self, literal: u32) -> Option<Bdd> {
        self.values[literal as usize / 2].map(|f| f.negated_if(literal % 2 == 1))
    }

    pub(super) fn function(&mut self, literal: u32, diagrams: &mut Diagrams) -> Computed {
        let (first_gate, mut waiting) = (self.values.len() - self.gates.len(), Vec::new());
        loop {
            if let Some(function) = self.get(literal) {
                return Ok(function);
            }
            let node = waiting.pop().unwrap_or(literal) as usize / 2;
            let Gate { left, right } = self.gates[node - first_gate];
            let (lesser, greater) = (left.min(right), left.max(right));
            match (self.get(lesser), self.get(greater)) {
                (Some(FALSE), _) | (_, Some(FALSE)) => self.learn(node, FALSE),
                (Some(f), Some(g)) => self.learn(node, diagrams.and(f, g)?),
                (None, _) => waiting.extend([2 * node as u32, lesser]),
                (_, None) => waiting.extend([2 * node as u32, greater]),
            }
        }
    }

    pub(super) fn functions(
        &mut self,
        literals: impl Iterator<Item = u32>,
        diagrams: &mut Diagrams,
    ) -> Computed<Vec<Bdd>> {
        literals.map(|literal| self.function(literal, diagrams)).collect()
    }

    fn learn(&mut self, node: usize, function: Bdd) {
        self.values[node] = Some(function);
        self.known.push(node);
    }
}
