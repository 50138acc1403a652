//! Specifications and circuits from the definition: every valuation of the signals is tried, and
//! the winning positions are the nested fixpoint of one round.

use certamen::checker::synthesis::{Automaton, Circuit, Gate, Statement, Transition};
use std::collections::BTreeSet;

const MOST_SIGNALS: usize = 9;
const MOST_POSITIONS: usize = 300;
const MOST_PRIORITIES: usize = 7;

/// The states that some run is in, and the values of the latches.
type Position = (BTreeSet<u32>, Vec<bool>);

/// For each valuation of the inputs, the priorities and positions that the controller can choose.
type Choices = Vec<Vec<(u64, usize)>>;

/// Whether the statement is true, unless it is malformed or too large to tell.
pub fn holds(Statement { automaton, claim }: &Statement) -> Option<bool> {
    Some(is_met(automaton, claim.circuit())? == claim.is_positive())
}

/// Whether this circuit, or else some controller, meets the specification.
pub fn is_met(automaton: &Automaton, circuit: Option<&Circuit>) -> Option<bool> {
    let game = explore(automaton, circuit)?;
    let priorities = game.iter().flatten().flatten().map(|&(priority, _)| priority);
    let priorities = Vec::from_iter(BTreeSet::from_iter(priorities).into_iter().rev());
    (priorities.len() <= MOST_PRIORITIES).then(|| winning(&game, &priorities, &mut Vec::new())[0])
}

/// The value of a literal, as a function, for these values of the leaves.
fn evaluate(gates: &[Gate], leaves: &[&[bool]]) -> Option<impl Fn(u32) -> Option<bool> + use<>> {
    let value = |nodes: &[bool], literal: u32| {
        nodes.get(literal as usize / 2).map(|node| node ^ (literal % 2 == 1))
    };
    let mut nodes = [vec![false], leaves.concat()].concat();
    for gate in gates {
        nodes.push(value(&nodes, gate.left)? & value(&nodes, gate.right)?);
    }
    Some(move |literal| value(&nodes, literal))
}

/// The outputs of one round, and the next values of the latches.
pub fn simulate(
    circuit: &Circuit,
    latches: &[bool],
    inputs: &[bool],
) -> Option<(Vec<bool>, Vec<bool>)> {
    let value = evaluate(&circuit.gates, &[inputs, latches])?;
    let outputs: Option<_> = circuit.outputs.iter().map(|&literal| value(literal)).collect();
    outputs.zip(circuit.latches.iter().map(|latch| value(latch.next)).collect())
}

fn valuations(count: usize) -> impl Iterator<Item = Vec<bool>> {
    (0..1 << count).map(move |bits| (0..count).map(|at| bits >> at & 1 == 1).collect())
}

/// Several runs at once are followed only where every endless run accepts, since only there does
/// the set of their states tell enough.
fn explore(automaton: &Automaton, circuit: Option<&Circuit>) -> Option<Vec<Choices>> {
    let is_safety = automaton.states.iter().flatten().all(|t| t.priority % 2 == 0);
    let fits = circuit.is_none_or(|circuit| circuit.outputs.len() == automaton.outputs.len());
    (fits && automaton.signals() <= MOST_SIGNALS).then_some(())?;
    let initial = circuit.iter().flat_map(|circuit| &circuit.latches).map(|latch| latch.initial);
    let mut positions: Vec<Position> = vec![([automaton.start].into(), initial.collect())];
    let mut game = Vec::new();
    while let Some((states, latches)) = positions.get(game.len()).cloned() {
        let mut choices = Choices::new();
        for inputs in valuations(automaton.inputs.len()) {
            let answers = match circuit {
                Some(circuit) => vec![simulate(circuit, &latches, &inputs)?],
                None => valuations(automaton.outputs.len()).map(|o| (o, Vec::new())).collect(),
            };
            let mut open = Vec::new();
            for (outputs, next_latches) in answers {
                let value = evaluate(&automaton.gates, &[&inputs, &outputs])?;
                let mut taken = Vec::<&Transition>::new();
                for &state in &states {
                    for transition in automaton.states.get(state as usize)? {
                        taken.extend(value(transition.guard)?.then_some(transition));
                    }
                }
                (is_safety || taken.len() <= 1).then_some(())?;
                let Some(first) = taken.first() else { continue };
                let next = (taken.iter().map(|t| t.target).collect(), next_latches);
                let index = positions.iter().position(|known| *known == next);
                open.push((first.priority, index.unwrap_or(positions.len())));
                positions.extend(index.is_none().then_some(next));
            }
            choices.push(open);
        }
        game.push(choices);
        (positions.len() <= MOST_POSITIONS).then_some(())?;
    }
    Some(game)
}

/// One set of positions for each priority, the largest outermost: a greatest fixpoint for an even
/// priority and a least one for an odd. Innermost, each input has an answer into its priority's set.
fn winning(game: &[Choices], priorities: &[u64], sets: &mut Vec<Vec<bool>>) -> Vec<bool> {
    let Some(priority) = priorities.get(sets.len()) else {
        let is_good = |&(priority, next): &(u64, usize)| {
            sets[priorities.iter().position(|&known| known == priority).unwrap()][next]
        };
        let wins = |choices: &Choices| choices.iter().all(|open| open.iter().any(is_good));
        return game.iter().map(wins).collect();
    };
    sets.push(vec![priority % 2 == 0; game.len()]);
    loop {
        let next = winning(game, priorities, sets);
        if sets.pop().unwrap() == next {
            return next;
        }
        sets.push(next);
    }
}
