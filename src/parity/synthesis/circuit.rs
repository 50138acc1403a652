//! A Mealy machine as a circuit. The latches hold the number of its state in binary. Each output
//! and each next latch is one decision diagram, latches first, whose nodes become gates.

use super::diagrams::{Bdd, Computed, Diagrams, FALSE, Test};
use super::gates::{Wiring, literal};
use super::machine::{Machine, State};
use super::specification::{Alphabet, LATCH_LEVELS};
use crate::checker::synthesis::{Circuit, Latch};

/// Where a function must be true, and where false.
#[derive(Clone, Copy)]
struct Demand {
    on: Bdd,
    off: Bdd,
}

impl Machine {
    pub(crate) fn circuit(&self, alphabet: &mut Alphabet) -> Computed<Circuit> {
        let latches = self.states.len().next_power_of_two().ilog2();
        let diagrams = &mut alphabet.diagrams;
        let mut functions = Vec::new();
        for output in 0..alphabet.outputs.len() {
            let own = self.states.iter().map(|s| self.behaviours[s.behaviour].outputs[output]);
            functions.push(by_state(diagrams, own.map(|on| Demand { on, off: !on }).collect())?);
        }
        for bit in 0..latches {
            let demands = self.states.iter().map(|state| next_bit(diagrams, state, bit));
            let demands = demands.collect::<Computed<_>>()?;
            functions.push(by_state(diagrams, demands)?);
        }

        let inputs = alphabet.inputs.len();
        let mut wiring = Wiring::new(inputs + latches as usize);
        let nodes = alphabet.diagrams.below(&functions);
        let mut literals = vec![0; nodes.last().map_or(1, |last| last.node() + 1)];
        let literal_of = |literals: &[u32], f: Bdd| literals[f.node()] ^ u32::from(f.is_negated());
        for node in nodes {
            let test = alphabet.diagrams.top(node);
            let leaf = match test.level < LATCH_LEVELS {
                true => inputs + (LATCH_LEVELS - 1 - test.level) as usize,
                false => alphabet.signal(test.level),
            };
            let wires =
                [literal(leaf), literal_of(&literals, test.low), literal_of(&literals, test.high)];
            literals[node.node()] = multiplexer(&mut alphabet.diagrams, &mut wiring, test, wires)?;
        }
        let mut outputs = Vec::from_iter(functions.iter().map(|&f| literal_of(&literals, f)));
        let next = outputs.split_off(alphabet.outputs.len());
        let latches = next.into_iter().map(|next| Latch { initial: false, next }).collect();
        Ok(Circuit { latches, gates: wiring.gates, outputs })
    }
}

fn next_bit(diagrams: &mut Diagrams, state: &State, bit: u32) -> Computed<Demand> {
    let mut with = |value: u32| {
        let edges = state.edges.iter().filter(|edge| edge.next >> bit & 1 == value);
        diagrams.any(edges.map(|edge| edge.condition))
    };
    Ok(Demand { on: with(1)?, off: with(0)? })
}

/// A function of latches and inputs that meets the demand of each state.
fn by_state(diagrams: &mut Diagrams, mut demands: Vec<Demand>) -> Computed {
    let mut level = LATCH_LEVELS;
    while demands.len() > 1 {
        level -= 1;
        let join = |pair: &[Demand]| {
            let (low, high) = (pair[0], *pair.get(1).unwrap_or(&Demand { on: FALSE, off: FALSE }));
            let on = diagrams.test(level, low.on, high.on);
            Demand { on, off: diagrams.test(level, low.off, high.off) }
        };
        demands = demands.chunks(2).map(join).collect();
    }
    diagrams.between(demands[0].on, demands[0].off)
}

/// The gates of one test: three, or fewer if a half is constant or implies the other.
fn multiplexer(
    diagrams: &mut Diagrams,
    wiring: &mut Wiring,
    test: Test,
    [variable, low, high]: [u32; 3],
) -> Computed<u32> {
    let mut and = |one: u32, other: u32| match (one.max(other), one.min(other)) {
        (_, 0) => 0,
        (greater, 1) => greater,
        (greater, lesser) => wiring.and(greater, lesser),
    };
    let low = match diagrams.and(test.low, !test.high)? == FALSE {
        true => low,
        false => and(variable ^ 1, low),
    };
    let high = match diagrams.and(test.high, !test.low)? == FALSE {
        true => high,
        false => and(variable, high),
    };
    Ok(and(low ^ 1, high ^ 1) ^ 1)
}
