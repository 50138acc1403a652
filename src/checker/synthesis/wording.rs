//! A statement in words. The automaton and the circuit are given by their sizes, and the
//! digest and `--against` pin the rest. With `{:#}` both follow whole, as literals.

use super::text::{Quoted, counted};
use super::{Automaton, Circuit, Claim, Gate, Statement, Transition};
use std::fmt::{self, Formatter};

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Statement { automaton, claim } = self;
        if let Some(circuit) = claim.circuit() {
            let latches = counted(circuit.latches.len(), "latch", "latches");
            let gates = counted(circuit.gates.len(), "gate", "gates");
            let verb = if claim.is_positive() { "meets" } else { "violates" };
            write!(f, "a circuit of {latches} and {gates} {verb} ")?;
        }
        let states = counted(automaton.states.len(), "state", "states");
        let inputs = counted(automaton.inputs.len(), "input", "inputs");
        let outputs = counted(automaton.outputs.len(), "output", "outputs");
        write!(f, "a specification of {states}, {inputs} and {outputs}")?;
        match claim {
            Claim::Realizable => f.write_str(" is realizable")?,
            Claim::Unrealizable => f.write_str(" is unrealizable")?,
            Claim::Correct(_) | Claim::Wrong(_) => {}
        }
        if f.alternate() {
            whole_automaton(f, automaton)?;
            if let Some(circuit) = claim.circuit() {
                whole_circuit(f, automaton, circuit)?;
            }
        }
        Ok(())
    }
}

/// The literals of the nodes, from the first leaf on.
type Literals = std::iter::StepBy<std::ops::RangeFrom<u64>>;

fn whole_automaton(f: &mut Formatter, automaton: &Automaton) -> fmt::Result {
    f.write_str("\n    in the specification, where 0 is false and 2n + 1 negates 2n:")?;
    let mut literals = (2..).step_by(2);
    for (kind, signals) in [("input", &automaton.inputs), ("output", &automaton.outputs)] {
        for (signal, literal) in signals.iter().zip(&mut literals) {
            write!(f, "\n    {literal} is the {kind} {}", Quoted(&signal.0))?;
        }
    }
    gates(f, &automaton.gates, literals)?;
    write!(f, "\n    the start is state {}", automaton.start)?;
    for (state, transitions) in automaton.states.iter().enumerate() {
        for Transition { guard, target, priority } in transitions {
            write!(f, "\n    state {state} goes to {target} if {guard}, with priority {priority}")?;
        }
    }
    Ok(())
}

fn whole_circuit(f: &mut Formatter, automaton: &Automaton, circuit: &Circuit) -> fmt::Result {
    f.write_str("\n    in the circuit:")?;
    let mut literals = (2..).step_by(2);
    for (signal, literal) in automaton.inputs.iter().zip(&mut literals) {
        write!(f, "\n    {literal} is the input {}", Quoted(&signal.0))?;
    }
    for (latch, literal) in circuit.latches.iter().zip(&mut literals) {
        let initial = u8::from(latch.initial);
        write!(f, "\n    {literal} is a latch, at first {initial} and then {}", latch.next)?;
    }
    gates(f, &circuit.gates, literals)?;
    for (signal, literal) in automaton.outputs.iter().zip(&circuit.outputs) {
        write!(f, "\n    the output {} is {literal}", Quoted(&signal.0))?;
    }
    Ok(())
}

fn gates(f: &mut Formatter, gates: &[Gate], literals: Literals) -> fmt::Result {
    for (Gate { left, right }, literal) in gates.iter().zip(literals) {
        write!(f, "\n    {literal} is {left} and {right}")?;
    }
    Ok(())
}
