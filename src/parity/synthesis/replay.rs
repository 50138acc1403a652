//! Follows a verified proof through rounds in which every signal has a value.

use super::diagrams::{Bdd, FALSE, TRUE};
use super::gates::Evaluation;
use super::specification::Alphabet;
use crate::checker::synthesis::{Automaton, Circuit, Claim, Position, Proof, Signal, Step};
use crate::checker::{self, Verified, visible};
use crate::{Error, Limits};

/// What a verified certificate proves about a specification.
#[derive(Clone, Copy, Debug)]
pub struct Finding<'a> {
    /// The specification.
    pub automaton: &'a Automaton,
    /// What is proved about it.
    pub claim: &'a Claim,
    pub(crate) proof: &'a Proof,
}

/// One round of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Round {
    /// The state of the automaton before it.
    pub state: u32,
    /// The value of each input.
    pub inputs: Vec<bool>,
    /// The value of each output.
    pub outputs: Vec<bool>,
    /// The priority of its transition, unless it has none.
    pub priority: Option<u64>,
}

/// Rounds on which a circuit violates a specification.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CounterRun {
    /// From the first on.
    pub rounds: Vec<Round>,
    /// The index from which the rounds repeat for ever. Without one, the last has no transition.
    pub repeats_from: Option<usize>,
}

pub(crate) struct Replay<'a> {
    pub finding: Finding<'a>,
    alphabet: Alphabet,
    guards: Evaluation<'a>,
    circuit: Option<(&'a Circuit, Evaluation<'a>)>,
}

impl<'a> Finding<'a> {
    /// The finding, if the certificate is about a specification.
    pub fn of(verified: &'a Verified) -> Option<Finding<'a>> {
        match (verified.statement(), &verified.certificate().proof) {
            (checker::Statement::Synthesis(statement), checker::Proof::Synthesis(proof)) => {
                Some(Finding { automaton: &statement.automaton, claim: &statement.claim, proof })
            }
            _ => None,
        }
    }

    /// The run that refutes a wrong circuit.
    pub fn counter_run(self) -> Option<CounterRun> {
        let Claim::Wrong(_) = self.claim else { return None };
        // Every signal is a constant, so no diagram is built and no limit can be reached.
        let mut replay = Replay::new(self, &Limits::default());
        let (mut rounds, mut round_at) = (Vec::new(), vec![None; self.proof.positions.len()]);
        let mut next = Some(0);
        while let Some(at) = next.filter(|&at: &usize| round_at[at].is_none()) {
            round_at[at] = Some(rounds.len());
            let position @ Position { state, inputs, .. } = &self.proof.positions[at];
            let outputs = replay.outputs(position, inputs).ok()?;
            let step = replay.step(position, inputs, &outputs).ok()?;
            let priority = step.map(|step| self.priority(position, step));
            rounds.push(Round { state: *state, inputs: inputs.clone(), outputs, priority });
            next = step.map(|step| step.next as usize);
        }
        Some(CounterRun { rounds, repeats_from: next.and_then(|at| round_at[at]) })
    }

    pub(crate) fn priority(self, position: &Position, step: Step) -> u64 {
        self.automaton.states[position.state as usize][step.transition as usize].priority
    }
}

impl CounterRun {
    /// The largest priority of the rounds that repeat, which is odd.
    pub fn top_priority(&self) -> Option<u64> {
        self.rounds[self.repeats_from?..].iter().filter_map(|round| round.priority).max()
    }
}

/// Signals with their values, as in `request !cancel`.
pub(crate) fn spelled(signals: &[Signal], values: &[bool]) -> String {
    let word = |(signal, &value): (&Signal, _)| {
        format!("{}{}", if value { "" } else { "!" }, visible(&signal.0))
    };
    match signals {
        [] => "-".into(),
        _ => Vec::from_iter(signals.iter().zip(values).map(word)).join(" "),
    }
}

fn constants(values: &[bool]) -> impl Iterator<Item = Bdd> {
    values.iter().map(|&value| Bdd::constant(value))
}

impl<'a> Replay<'a> {
    pub(crate) fn new(finding: Finding<'a>, limits: &Limits) -> Replay<'a> {
        let Finding { automaton, claim, proof } = finding;
        let evaluated = |circuit: &'a Circuit| {
            (
                circuit,
                Evaluation::new(automaton.inputs.len() + circuit.latches.len(), &circuit.gates),
            )
        };
        Replay {
            finding,
            alphabet: Alphabet::new(automaton, proof.variables.clone(), limits),
            guards: Evaluation::new(automaton.signals(), &automaton.gates),
            circuit: claim.circuit().map(evaluated),
        }
    }

    /// The circuit's answer to some inputs, or else outputs that meet the guard of a step, if any do.
    pub(crate) fn outputs(&mut self, at: &Position, inputs: &[bool]) -> Result<Vec<bool>, Error> {
        if let Some((circuit, _)) = self.circuit {
            return self.simulate(at, inputs, circuit.outputs.clone());
        }
        self.guards.assign(constants(inputs).chain(self.alphabet.outputs.iter().copied()));
        let mut allowed = FALSE;
        for step in &at.steps {
            let guard = self.guard(at, step)?;
            allowed = self.alphabet.diagrams.or(allowed, guard)?;
        }
        let (_, outputs) = self.alphabet.example(allowed);
        Ok(outputs)
    }

    /// The first step that a round fits.
    pub(crate) fn step(
        &mut self,
        at: &Position,
        inputs: &[bool],
        outputs: &[bool],
    ) -> Result<Option<Step>, Error> {
        let latches = self.circuit.iter().flat_map(|(circuit, _)| &circuit.latches);
        let latches = self.simulate(at, inputs, latches.map(|latch| latch.next).collect())?;
        self.guards.assign(constants(inputs).chain(constants(outputs)));
        for step in &at.steps {
            let next = &self.finding.proof.positions[step.next as usize];
            if next.latches == latches && self.guard(at, step)? == TRUE {
                return Ok(Some(*step));
            }
        }
        Ok(None)
    }

    fn guard(&mut self, at: &Position, step: &Step) -> Result<Bdd, Error> {
        let transition = self.finding.automaton.states[at.state as usize][step.transition as usize];
        Ok(self.guards.function(transition.guard, &mut self.alphabet.diagrams)?)
    }

    /// The values of some literals of the circuit.
    fn simulate(
        &mut self,
        at: &Position,
        inputs: &[bool],
        literals: Vec<u32>,
    ) -> Result<Vec<bool>, Error> {
        let Some((_, gates)) = &mut self.circuit else { return Ok(Vec::new()) };
        gates.assign(constants(inputs).chain(constants(&at.latches)));
        let values = gates.functions(literals.into_iter(), &mut self.alphabet.diagrams)?;
        Ok(values.into_iter().map(|value| value == TRUE).collect())
    }
}
