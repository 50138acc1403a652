//! One round from each position: the winning side can keep play to the listed steps.
//!
//! A signal is a variable unless something fixes it. A negative claim's position fixes
//! the inputs, and a circuit makes the outputs functions of the inputs.

use super::diagrams::{Diagrams, FALSE, Function, TRUE};
use super::gates::Evaluation;
use super::{Automaton, Circuit, Position, Proof, Statement};
use super::{Context, Rejection, Result, Rule, memory, slot};

struct Rounds<'a> {
    automaton: &'a Automaton,
    proof: &'a Proof,
    diagrams: Diagrams<'a>,
    guards: Evaluation<'a>,
    circuit: Option<(&'a Circuit, Evaluation<'a>)>,
}

pub(super) fn check(statement: &Statement, proof: &Proof, context: &Context) -> Result {
    let (Statement { automaton, claim }, budget) = (statement, &context.budget);
    let levels = variable_order(automaton, proof)?;
    let is_output = |&signal: &u32| Ok(signal as usize >= automaton.inputs.len());
    let is_output = memory::collected(proof.variables.iter().map(is_output))?;
    let mut diagrams = Diagrams::new(is_output, budget);
    let mut variables = levels.into_iter().map(|level| diagrams.variable(level));
    let inputs = memory::collected(variables.by_ref().take(automaton.inputs.len()))?;
    let outputs = memory::collected(variables)?;

    let guards = Evaluation::new(&automaton.gates, Rule::AutomatonForm, budget)?;
    let circuit = match claim.circuit() {
        Some(circuit) => {
            Some((circuit, Evaluation::new(&circuit.gates, Rule::CircuitForm, budget)?))
        }
        None => None,
    };
    let mut rounds = Rounds { automaton, proof, diagrams, guards, circuit };
    for position in &proof.positions {
        if claim.is_positive() {
            context.rests_on(Rule::InputsAnswered);
            let listed = rounds.listed(position, &inputs, &outputs)?;
            rounds.inputs_answered(position, listed)?;
        } else {
            context.rests_on(Rule::OutputsAnswered);
            let listed = rounds.listed(position, &constants(&position.inputs)?, &outputs)?;
            let possible = rounds.guards_disjoint(position)?;
            rounds.outputs_answered(position, possible, listed)?;
        }
    }
    Ok(())
}

/// `variable-order`: the proof lists each signal once. Returns the level of each signal.
fn variable_order(automaton: &Automaton, proof: &Proof) -> Result<Vec<u32>> {
    let mut levels = memory::filled(None, automaton.signals())?;
    for (&signal, level) in proof.variables.iter().zip(0..u32::MAX) {
        *slot(&mut levels, signal as usize, Rule::VariableOrder)? = Some(level);
    }
    let once = proof.variables.len() == levels.len() && !levels.contains(&None);
    require!(once, Rule::VariableOrder, "a signal is left out or repeated");
    memory::collected(levels.into_iter().map(|level| Ok(level.unwrap_or(0))))
}

fn constants(values: &[bool]) -> Result<Vec<Function>> {
    memory::collected(values.iter().map(|&value| Ok(Function::constant(value))))
}

impl Rounds<'_> {
    /// Puts the signals of a round into the guards, and returns where it fits some step:
    /// it meets the step's guard, and gives the latches their values after the step.
    fn listed(
        &mut self,
        position: &Position,
        inputs: &[Function],
        free_outputs: &[Function],
    ) -> Result<Function> {
        let Rounds { automaton, proof, diagrams, guards, circuit } = self;
        let mut next = Vec::new();
        if let Some((circuit, gates)) = circuit {
            gates.assign(inputs, &constants(&position.latches)?)?;
            let mut function = |literal| gates.function(literal, diagrams);
            next = memory::collected(circuit.latches.iter().map(|latch| function(latch.next)))?;
            let outputs = memory::collected(circuit.outputs.iter().copied().map(function))?;
            guards.assign(inputs, &outputs)?;
        } else {
            guards.assign(inputs, free_outputs)?;
        }
        let mut listed = FALSE;
        for step in &position.steps {
            let mut fits =
                guards.function(automaton.transition_of(position, step)?.guard, diagrams)?;
            for (latch, &value) in next.iter().zip(&proof.after(step)?.latches) {
                fits = diagrams.and(fits, latch.negated_if(!value))?;
            }
            listed = diagrams.or(listed, fits)?;
        }
        Ok(listed)
    }

    /// `inputs-answered`: for all inputs, some round with those inputs fits a step.
    fn inputs_answered(&mut self, position: &Position, listed: Function) -> Result {
        require!(
            self.diagrams.for_some_outputs(listed)? == TRUE,
            Rule::InputsAnswered,
            "in state {}, some inputs have no step",
            position.state
        );
        Ok(())
    }

    /// `guards-disjoint`: no round meets the guards of two transitions. Returns where it
    /// meets one.
    fn guards_disjoint(&mut self, position: &Position) -> Result<Function> {
        let mut earlier = FALSE;
        for transition in self.automaton.transitions_at(position)? {
            let guard = self.guards.function(transition.guard, &mut self.diagrams)?;
            require!(
                self.diagrams.and(earlier, guard)? == FALSE,
                Rule::GuardsDisjoint,
                "in state {}, one round meets two guards",
                position.state
            );
            earlier = self.diagrams.or(earlier, guard)?;
        }
        Ok(earlier)
    }

    /// `outputs-answered`: each round that meets a guard fits a step.
    fn outputs_answered(
        &mut self,
        position: &Position,
        possible: Function,
        listed: Function,
    ) -> Result {
        require!(
            self.diagrams.and(possible, !listed)? == FALSE,
            Rule::OutputsAnswered,
            "in state {}, the controller has a way on that is no step",
            position.state
        );
        Ok(())
    }
}
