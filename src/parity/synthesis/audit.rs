//! Judges a circuit by exploring it together with the automaton, nearest positions first. Latch
//! values are listed one by one, and inputs never are.

use super::Specification;
use super::diagrams::{Bdd, Computed, FALSE, TRUE};
use super::gates::Evaluation;
use super::graph::{self, Exit};
use crate::checker::Verified;
use crate::checker::synthesis::{Circuit, Claim, Position, Step};
use crate::parity::Player;
use crate::{Error, Limits};
use rustc_hash::FxHashMap;

/// A rejecting cycle is looked for each time that the positions have grown by this factor, so that
/// one near the start is found soon, and is short.
const GROWTH: usize = 4;

/// The positions that have been reached. Those not yet explored have no steps.
#[derive(Default)]
struct Product {
    positions: Vec<Position>,
    numbers: FxHashMap<(u32, Vec<bool>), u32>,
    /// For each explored position, the inputs under which each of its steps is taken.
    conditions: Vec<Vec<Bdd>>,
    /// For each position, the step by which it was first reached.
    parents: Vec<Option<Exit>>,
}

/// How a run fails.
enum Failure {
    /// Under these inputs, the position has no transition.
    Stuck {
        position: usize,
        inputs: Bdd,
    },
    Cycle(Vec<Exit>),
}

impl Specification {
    /// Proves that a circuit meets the specification, or that it does not. Its inputs and outputs
    /// are the specification's, in their order.
    pub fn audit(&mut self, circuit: Circuit, limits: &Limits) -> Result<Verified, Error> {
        self.begin("audit", limits)?;
        self.ensure_wired(&circuit)?;
        let mut product = Product::default();
        match self.explore(&circuit, &mut product, limits)? {
            None => self.prove(Claim::Correct(circuit), product.positions, limits),
            Some(failure) => self.prove(Claim::Wrong(circuit), self.run(&product, failure), limits),
        }
    }

    /// The fields of a circuit are public, so a caller can make one that cannot be run.
    fn ensure_wired(&self, circuit: &Circuit) -> Result<(), Error> {
        let first_gate = 1 + self.automaton.inputs.len() + circuit.latches.len();
        let operands = circuit.gates.iter().map(|gate| gate.left.max(gate.right));
        let results = circuit.latches.iter().map(|latch| &latch.next).chain(&circuit.outputs);
        let results = results.map(|&literal| (literal, first_gate + circuit.gates.len()));
        let mut uses = operands.zip(first_gate..).chain(results);
        let is_wired = uses.all(|(literal, nodes)| literal as usize / 2 < nodes);
        match is_wired && circuit.outputs.len() == self.automaton.outputs.len() {
            true => Ok(()),
            false => Err(Error::input("the circuit is not wired to the specification's signals")),
        }
    }

    fn explore(
        &mut self,
        circuit: &Circuit,
        product: &mut Product,
        limits: &Limits,
    ) -> Result<Option<Failure>, Error> {
        let leaves = self.automaton.inputs.len() + circuit.latches.len();
        let (mut gates, mut next_look) = (Evaluation::new(leaves, &circuit.gates), 1);
        let initial = circuit.latches.iter().map(|latch| latch.initial).collect();
        product.visit(self.automaton.start, initial, None);
        while product.conditions.len() < product.positions.len() {
            let position = product.conditions.len();
            let answered = self.expand(circuit, &mut gates, product, limits)?;
            if answered != TRUE {
                return Ok(Some(Failure::Stuck { position, inputs: !answered }));
            } else if [next_look, product.positions.len()].contains(&(position + 1)) {
                next_look *= GROWTH;
                limits.report_progress(format!("{} positions", product.positions.len()));
                if let Err(cycle) = graph::order(&self.automaton, &product.positions, Player::Even)
                {
                    return Ok(Some(Failure::Cycle(cycle)));
                }
            }
        }
        Ok(None)
    }

    /// Finds the steps of the first unexplored position, and the inputs that have one.
    fn expand(
        &mut self,
        circuit: &Circuit,
        gates: &mut Evaluation,
        product: &mut Product,
        limits: &Limits,
    ) -> Result<Bdd, Error> {
        let position = product.conditions.len();
        let Position { state, ref latches, .. } = product.positions[position];
        let latches = latches.iter().map(|&value| Bdd::constant(value));
        gates.assign(self.alphabet.inputs.iter().copied().chain(latches));
        let diagrams = &mut self.alphabet.diagrams;
        let outputs = gates.functions(circuit.outputs.iter().copied(), diagrams)?;
        let next = gates.functions(circuit.latches.iter().map(|latch| latch.next), diagrams)?;
        let signals = self.alphabet.by_level(&self.alphabet.inputs, &outputs);
        let (mut known, mut conditions, mut answered) = (FxHashMap::default(), Vec::new(), FALSE);
        for (transition, guard) in self.guards(state).into_iter().enumerate() {
            let taken = self.alphabet.diagrams.substitute(guard, &signals, &mut known)?;
            answered = self.alphabet.diagrams.or(answered, taken)?;
            let target = self.automaton.states[state as usize][transition].target;
            let mut parts = Vec::from_iter((taken != FALSE).then(|| (taken, Vec::new())));
            while let Some((inputs, latches)) = self.settle(&mut parts, &next)? {
                limits.poll()?;
                let exit = Exit { position, step: conditions.len() };
                let next = product.visit(target, latches, Some(exit));
                product.positions[position]
                    .steps
                    .push(Step { transition: transition as u32, next });
                conditions.push(inputs);
            }
        }
        product.conditions.push(conditions);
        Ok(answered)
    }

    /// A part is some inputs, with the next values that they give the first latches. Narrows the
    /// last part until all latches have a value, and leaves what is split off for later.
    fn settle(
        &mut self,
        parts: &mut Vec<(Bdd, Vec<bool>)>,
        next: &[Bdd],
    ) -> Computed<Option<(Bdd, Vec<bool>)>> {
        let Some((mut inputs, mut values)) = parts.pop() else { return Ok(None) };
        for &latch in &next[values.len()..] {
            let low = self.alphabet.diagrams.and(inputs, !latch)?;
            if low != FALSE && low != inputs {
                let high = self.alphabet.diagrams.and(inputs, latch)?;
                parts.push((high, [values.as_slice(), &[true]].concat()));
                inputs = low;
            }
            values.push(low == FALSE);
        }
        Ok(Some((inputs, values)))
    }

    /// The failing run, as one position for each round.
    fn run(&self, product: &Product, failure: Failure) -> Vec<Position> {
        let (end, cycle, stuck) = match failure {
            Failure::Stuck { position, inputs } => (position, Vec::new(), Some(inputs)),
            Failure::Cycle(mut cycle) => {
                let nearest = (0..cycle.len()).min_by_key(|&at| cycle[at].position);
                cycle.rotate_left(nearest.unwrap_or(0));
                (cycle[0].position, cycle, None)
            }
        };
        let back = |exit: &Exit| product.parents[exit.position];
        let stem = Vec::from_iter(std::iter::successors(product.parents[end], back));
        let round = |position: usize, inputs: Bdd, steps: Vec<Step>| {
            let (inputs, _) = self.alphabet.example(inputs);
            Position { inputs, steps, ..product.positions[position].clone() }
        };
        let mut rounds = Vec::new();
        for (&Exit { position, step }, after) in stem.iter().rev().chain(&cycle).zip(1..) {
            let closes = stuck.is_none() && after == stem.len() + cycle.len();
            let next = if closes { stem.len() } else { after } as u32;
            let taken = Step { next, ..product.positions[position].steps[step] };
            rounds.push(round(position, product.conditions[position][step], vec![taken]));
        }
        rounds.extend(stuck.map(|inputs| round(end, inputs, Vec::new())));
        rounds
    }
}

impl Product {
    fn visit(&mut self, state: u32, latches: Vec<bool>, parent: Option<Exit>) -> u32 {
        *self.numbers.entry((state, latches)).or_insert_with_key(|(_, latches)| {
            let latches = latches.clone();
            self.positions.push(Position { state, latches, inputs: Vec::new(), steps: Vec::new() });
            self.parents.push(parent);
            self.positions.len() as u32 - 1
        })
    }
}
