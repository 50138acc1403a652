//! The rules that read no guard. Each takes one pass over the certificate.

use super::{Automaton, Circuit, Gate, Position, Proof, Statement};
use super::{Rejection, Result, Rule};

/// So that every literal fits in 32 bits.
const MOST_NODES: usize = 1 << 31;

pub(super) fn check(statement: &Statement, proof: &Proof) -> Result {
    let Statement { automaton, claim } = statement;
    automaton_form(automaton)?;
    if let Some(circuit) = claim.circuit() {
        circuit_form(automaton, circuit)?;
    }
    for (index, position) in proof.positions.iter().enumerate() {
        position_form(statement, proof, index, position)?;
        step_target(automaton, proof, index, position)?;
    }
    first_position(statement, proof)
}

/// Whether each gate reads earlier nodes only, and each of the literals names a node.
fn is_wired(leaves: usize, gates: &[Gate], mut literals: impl Iterator<Item = u32>) -> bool {
    let mut nodes = leaves.saturating_add(1);
    for gate in gates {
        if (gate.left.max(gate.right) / 2) as usize >= nodes {
            return false;
        }
        nodes = nodes.saturating_add(1);
    }
    nodes <= MOST_NODES && literals.all(|literal| ((literal / 2) as usize) < nodes)
}

/// `automaton-form`: gates read earlier nodes, guards name nodes, and the start and the
/// targets are states.
fn automaton_form(automaton: &Automaton) -> Result {
    let transitions = automaton.states.iter().flatten();
    let guards = transitions.clone().map(|transition| transition.guard);
    let wired = is_wired(automaton.signals(), &automaton.gates, guards);
    require!(wired, Rule::AutomatonForm, "a gate or a guard reads no earlier node");
    for state in transitions.map(|transition| transition.target).chain([automaton.start]) {
        let exists = (state as usize) < automaton.states.len();
        require!(exists, Rule::AutomatonForm, "there is no state {state}");
    }
    Ok(())
}

/// `circuit-form`: gates read earlier nodes, and each output and each latch has a literal
/// that names a node.
fn circuit_form(automaton: &Automaton, circuit: &Circuit) -> Result {
    let (given, wanted) = (circuit.outputs.len(), automaton.outputs.len());
    require!(given == wanted, Rule::CircuitForm, "it has {given} outputs for {wanted}");
    let leaves = automaton.inputs.len().saturating_add(circuit.latches.len());
    let next = circuit.latches.iter().map(|latch| latch.next);
    let wired = is_wired(leaves, &circuit.gates, next.chain(circuit.outputs.iter().copied()));
    require!(wired, Rule::CircuitForm, "a gate, a latch or an output reads no earlier node");
    Ok(())
}

/// `position-form`: a position has a state, the values that the claim calls for, and
/// steps that name a transition of that state and a position.
fn position_form(
    Statement { automaton, claim }: &Statement,
    proof: &Proof,
    index: usize,
    position: &Position,
) -> Result {
    let latches = claim.circuit().map_or(0, |circuit| circuit.latches.len());
    let inputs = if claim.is_positive() { 0 } else { automaton.inputs.len() };
    require!(
        position.latches.len() == latches && position.inputs.len() == inputs,
        Rule::PositionForm,
        "position {index} needs the values of {latches} latches and {inputs} inputs"
    );
    let transitions = automaton.states.get(position.state as usize).map(Vec::len);
    let exist = transitions.is_some_and(|transitions| {
        position.steps.iter().all(|step| {
            (step.transition as usize) < transitions && (step.next as usize) < proof.positions.len()
        })
    });
    require!(exist, Rule::PositionForm, "position {index} names what does not exist");
    Ok(())
}

/// `step-target`: a step leads to a position whose state is the target of its transition.
fn step_target(automaton: &Automaton, proof: &Proof, index: usize, position: &Position) -> Result {
    for step in &position.steps {
        let target = automaton.transition_of(position, step)?.target;
        require!(
            proof.after(step)?.state == target,
            Rule::StepTarget,
            "a step from position {index} does not lead to state {target}"
        );
    }
    Ok(())
}

/// `first-position`: there is one, with the start state and the initial latch values.
fn first_position(Statement { automaton, claim }: &Statement, proof: &Proof) -> Result {
    let latches = claim.circuit().map_or(&[][..], |circuit| &circuit.latches);
    let starts = proof.positions.first().is_some_and(|first| {
        let mut values = latches.iter().zip(&first.latches);
        first.state == automaton.start && values.all(|(latch, &value)| latch.initial == value)
    });
    require!(starts, Rule::FirstPosition, "the proof does not begin where play does");
    Ok(())
}
