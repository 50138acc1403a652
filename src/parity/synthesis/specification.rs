//! An automaton together with the functions of its guards.

use super::diagrams::{Bdd, Computed, Diagrams, FALSE};
use crate::checker::synthesis::Automaton;
use crate::{Error, Limits};

/// The levels before the signals' are kept for the latches of a controller.
pub(super) const LATCH_LEVELS: u32 = 32;

/// The signals as variables of decision diagrams. Outputs are the quantified ones.
#[derive(Debug)]
pub(crate) struct Alphabet {
    pub diagrams: Diagrams,
    /// The signals, from 0 and inputs first, in the order in which diagrams test them.
    pub variables: Vec<u32>,
    /// The function of each input, and of each output.
    pub inputs: Vec<Bdd>,
    pub outputs: Vec<Bdd>,
}

/// A deterministic parity automaton over inputs and outputs, ready to be solved or to judge a
/// circuit. It keeps what it has computed about its guards, so its methods take `&mut self`.
#[derive(Debug)]
pub struct Specification {
    pub(crate) automaton: Automaton,
    pub(crate) alphabet: Alphabet,
    /// The function of each node of the automaton.
    functions: Vec<Bdd>,
}

impl Alphabet {
    pub(super) fn new(automaton: &Automaton, variables: Vec<u32>, limits: &Limits) -> Alphabet {
        let is_output = variables.iter().map(|&signal| signal as usize >= automaton.inputs.len());
        let quantified = [false; LATCH_LEVELS as usize].into_iter().chain(is_output).collect();
        let mut diagrams = Diagrams::new(quantified, limits);
        let mut inputs = vec![FALSE; variables.len()];
        for (&signal, level) in variables.iter().zip(LATCH_LEVELS..) {
            inputs[signal as usize] = diagrams.variable(level);
        }
        let outputs = inputs.split_off(automaton.inputs.len());
        Alphabet { diagrams, variables, inputs, outputs }
    }

    /// The signal that a level tests.
    pub(super) fn signal(&self, level: u32) -> usize {
        self.variables[(level - LATCH_LEVELS) as usize] as usize
    }

    /// Values of the inputs, and of the outputs, that satisfy a function that is not false.
    pub(super) fn example(&self, f: Bdd) -> (Vec<bool>, Vec<bool>) {
        let mut inputs = vec![false; self.variables.len()];
        self.diagrams
            .true_levels(f)
            .into_iter()
            .for_each(|level| inputs[self.signal(level)] = true);
        let outputs = inputs.split_off(self.inputs.len());
        (inputs, outputs)
    }

    /// The substitution that puts these functions in place of the signals.
    pub(crate) fn by_level(&self, inputs: &[Bdd], outputs: &[Bdd]) -> Vec<Bdd> {
        let value = |&signal: &u32| match (signal as usize).checked_sub(inputs.len()) {
            Some(output) => outputs[output],
            None => inputs[signal as usize],
        };
        [FALSE; LATCH_LEVELS as usize].into_iter().chain(self.variables.iter().map(value)).collect()
    }
}

impl Specification {
    /// Evaluates every gate. Whether the automaton is deterministic is for the caller to ask.
    pub(crate) fn new(
        automaton: Automaton,
        variables: Vec<u32>,
        limits: &Limits,
    ) -> Result<Specification, Error> {
        let alphabet = Alphabet::new(&automaton, variables, limits);
        let functions = [&[FALSE][..], &alphabet.inputs, &alphabet.outputs].concat();
        let mut this = Specification { automaton, alphabet, functions };
        for gate in &this.automaton.gates {
            let (left, right) = (this.function(gate.left), this.function(gate.right));
            this.functions.push(this.alphabet.diagrams.and(left, right)?);
        }
        Ok(this)
    }

    /// The automaton, as a statement holds it.
    pub fn automaton(&self) -> &Automaton {
        &self.automaton
    }

    pub(crate) fn function(&self, literal: u32) -> Bdd {
        self.functions[literal as usize / 2].negated_if(literal % 2 == 1)
    }

    pub(super) fn guards(&self, state: u32) -> Vec<Bdd> {
        self.automaton.states[state as usize].iter().map(|t| self.function(t.guard)).collect()
    }

    /// The first state in which one round meets two guards.
    pub(crate) fn nondeterministic_state(&mut self) -> Computed<Option<u32>> {
        for state in 0..self.automaton.states.len() as u32 {
            let mut earlier = FALSE;
            for guard in self.guards(state) {
                if self.alphabet.diagrams.and(earlier, guard)? != FALSE {
                    return Ok(Some(state));
                }
                earlier = self.alphabet.diagrams.or(earlier, guard)?;
            }
        }
        Ok(None)
    }

    /// Makes the work that follows answer to these limits.
    pub(crate) fn begin(&mut self, phase: &'static str, limits: &Limits) -> Result<(), Error> {
        self.alphabet.diagrams.limits = limits.clone();
        limits.enter(phase);
        limits.poll()
    }
}
