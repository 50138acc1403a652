//! Controllers as files: what a synthesis tool prints, and what certamen writes. Signals are matched
//! with the specification's by name.

use super::aiger::{self, NamedCircuit};
use super::hoa::{self, Document};
use crate::checker::Verified;
use crate::checker::synthesis::{Automaton, Circuit, Claim, Position, Signal, Step};
use crate::parity::synthesis::diagrams::TRUE;
use crate::parity::synthesis::gates::literal;
use crate::parity::synthesis::machine::{Edge, Machine};
use crate::parity::synthesis::{Finding, Specification};
use crate::parity::{Algorithm, Verdict};
use crate::report::list;
use crate::{Error, Limits, files};
use rustc_hash::FxHashMap;

/// A mismatch lists this many names on each side.
const LISTED: usize = 20;

/// How a controller is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// AIGER as text.
    Aag,
    /// Binary AIGER.
    Aig,
    /// A Mealy machine in HOA.
    Hoa,
}

/// The bytes of a controller's file, and the proof that what they say meets the specification.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Controller {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// The audit of the circuit that was read back from them.
    pub audit: Verified,
}

/// What a synthesis tool says of a specification. Nothing in it is known to be true.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// The word `REALIZABLE` alone, or `UNREALIZABLE` and whatever follows it.
    Word {
        /// Which of the two.
        realizable: bool,
    },
    /// A controller, perhaps after the word `REALIZABLE`.
    Controller {
        /// It has the specification's inputs and outputs, in their order.
        circuit: Circuit,
        /// Whether it was a Mealy machine that leaves outputs open. The circuit makes each in turn
        /// false where it may be.
        has_open_outputs: bool,
    },
}

const WORDS: [&[u8]; 2] = [b"UNREALIZABLE", b"REALIZABLE"];

/// Where the text goes on after white space and the word `REALIZABLE`.
fn after_word(bytes: &[u8]) -> usize {
    let rest = bytes.trim_ascii_start();
    bytes.len() - rest.strip_prefix(WORDS[1]).unwrap_or(rest).trim_ascii_start().len()
}

impl Reply {
    /// Whether a file begins as a reply does.
    pub(crate) fn is_one(bytes: &[u8]) -> bool {
        let text = files::decode_text(bytes);
        let mut starts = WORDS.into_iter().chain([&b"aag"[..], b"aig"]);
        starts.any(|start| text.trim_start().as_bytes().starts_with(start)) || hoa::is_hoa(&text)
    }

    /// Reads a circuit in AIGER or a Mealy machine in HOA, or SYNTCOMP's verdict, or both.
    pub fn parse(bytes: &[u8], automaton: &Automaton, limits: &Limits) -> Result<Reply, Error> {
        let text;
        let mut bytes = bytes;
        if !bytes[after_word(bytes)..].starts_with(b"aig") {
            text = files::decode_text(bytes);
            bytes = text.as_bytes();
        }
        let (start, first) = (after_word(bytes), bytes.trim_ascii());
        let (named, has_open_outputs) = match &bytes[start..] {
            _ if first.starts_with(WORDS[0]) => return Ok(Reply::Word { realizable: false }),
            _ if first == WORDS[1] => return Ok(Reply::Word { realizable: true }),
            [b'a', b'a' | b'i', b'g', ..] => (aiger::parse(bytes, start, limits)?, false),
            _ => {
                // The word gives way to spaces, so that faults keep their places.
                let mut text = String::from_utf8_lossy(bytes).into_owned();
                text.replace_range(..start, &text[..start].replace(char::is_alphabetic, " "));
                mealy(&text, automaton, limits)?
            }
        };
        Ok(Reply::Controller { circuit: named.for_signals_of(automaton)?, has_open_outputs })
    }
}

/// A Mealy machine as a circuit, and whether it leaves outputs open.
fn mealy(text: &str, of: &Automaton, limits: &Limits) -> Result<(NamedCircuit, bool), Error> {
    if !hoa::is_hoa(text) {
        return Err(Error::input("expected AIGER, a Mealy machine in HOA, or UNREALIZABLE"));
    }
    let document = Document::read(text, Some(&of.outputs), limits)?;
    let mut machine = document.specification()?;
    let Automaton { inputs, outputs, states, start, .. } = machine.automaton.clone();
    // The start changes places with state 0.
    let swapped = |state: u32| {
        if state == start {
            0
        } else if state == 0 {
            start
        } else {
            state
        }
    };
    let mut moves = Vec::new();
    for state in (0..states.len() as u32).map(swapped) {
        let transitions = &states[state as usize];
        let edges = transitions.iter();
        let edges =
            edges.map(|t| Edge { condition: machine.function(t.guard), next: swapped(t.target) });
        let edges = Vec::from_iter(edges);
        let diagrams = &mut machine.alphabet.diagrams;
        let allowed = diagrams.any(edges.iter().map(|edge| edge.condition))?;
        if transitions.iter().any(|transition| transition.priority % 2 == 1) {
            return Err(document.fault_at(state, "can reject, and a Mealy machine accepts all"));
        } else if diagrams.exists(allowed)? != TRUE {
            return Err(document.fault_at(state, "has no answer to some inputs"));
        }
        moves.push(edges);
    }
    let (given, has_open_outputs) = Machine::as_given(&mut machine.alphabet, &moves)?;
    let circuit = given.circuit(&mut machine.alphabet)?;
    let [inputs, outputs] =
        [inputs, outputs].map(|all| all.into_iter().map(|name| name.0).collect());
    Ok((NamedCircuit { inputs, outputs, circuit }, has_open_outputs))
}

impl NamedCircuit {
    fn for_signals_of(self, automaton: &Automaton) -> Result<Circuit, Error> {
        let NamedCircuit { inputs, outputs, mut circuit } = self;
        let inputs = places("input", &inputs, &automaton.inputs);
        let (inputs, outputs) = match (inputs, places("output", &outputs, &automaton.outputs)) {
            (Ok(inputs), Ok(outputs)) => (inputs, outputs),
            (inputs, outputs) => {
                let faults = Vec::from_iter(inputs.err().into_iter().chain(outputs.err()));
                return Err(Error::input(format!(
                    "the signals do not match: {}",
                    faults.join("; ")
                )));
            }
        };
        let operands = circuit.gates.iter_mut().flat_map(|gate| [&mut gate.left, &mut gate.right]);
        let next = circuit.latches.iter_mut().map(|latch| &mut latch.next);
        for used in operands.chain(next).chain(&mut circuit.outputs) {
            if let Some(&place) =
                (*used as usize / 2).checked_sub(1).and_then(|own| inputs.get(own))
            {
                *used = literal(place) ^ (*used % 2);
            }
        }
        let own = circuit.outputs.clone();
        outputs.into_iter().zip(own).for_each(|(place, output)| circuit.outputs[place] = output);
        Ok(circuit)
    }
}

/// For each of a controller's names, its place among the specification's, or else the mismatch.
fn places(kind: &str, own: &[String], wanted: &[Signal]) -> Result<Vec<usize>, String> {
    let own = Vec::from_iter(own.iter().map(String::as_str));
    let wanted = Vec::from_iter(wanted.iter().map(|signal| signal.0.as_str()));
    let sides = [("the controller", &own), ("the specification", &wanted)];
    let mut indices = [FxHashMap::default(), FxHashMap::default()];
    for ((side, names), index) in sides.into_iter().zip(&mut indices) {
        let mut numbered = names.iter().enumerate();
        if let Some((_, name)) =
            numbered.find(|&(place, &name)| index.insert(name, place).is_some())
        {
            return Err(format!("{side} has two {kind}s named {name:?}"));
        }
    }
    let mut faults = Vec::new();
    for ((side, names), other) in sides.into_iter().zip(indices.iter().rev()) {
        let alone = Vec::from_iter(names.iter().filter(|name| !other.contains_key(*name)));
        let (plural, quoted) = (if alone.len() > 1 { "s" } else { "" }, |name| format!("{name:?}"));
        let names = list(alone.iter().map(quoted), LISTED);
        faults.extend(
            (!alone.is_empty()).then(|| format!("only {side} has the {kind}{plural} {names}")),
        );
    }
    match faults.is_empty() {
        true => Ok(own.iter().map(|name| indices[1][name]).collect()),
        false => Err(faults.join("; ")),
    }
}

impl Specification {
    /// Reads extended HOA.
    pub fn parse(text: &str, limits: &Limits) -> Result<Specification, Error> {
        Document::read(text.trim_start_matches('\u{feff}'), None, limits)?.specification()
    }

    /// The verdict on a reply, and its proof. `REALIZABLE` with no controller is incomplete.
    pub fn judge(&mut self, reply: Reply, limits: &Limits) -> Result<(Verdict, Verified), Error> {
        let (verified, said, if_true) = match reply {
            Reply::Controller { circuit, .. } => {
                (self.audit(circuit, limits)?, true, Verdict::Correct)
            }
            Reply::Word { realizable } => {
                let if_true = if realizable { Verdict::Incomplete } else { Verdict::Correct };
                (self.solve(Algorithm::Auto, limits)?, realizable, if_true)
            }
        };
        let is_true = Finding::of(&verified).is_some_and(|found| found.claim.is_positive() == said);
        Ok((if is_true { if_true } else { Verdict::Wrong }, verified))
    }

    /// A controller, if the certificate proves this specification realizable. Its bytes are read
    /// back and audited, so a fault in writing them cannot pass.
    pub fn controller(
        &mut self,
        verified: &Verified,
        format: Format,
        limits: &Limits,
    ) -> Result<Option<Controller>, Error> {
        let is_own = |found: &Finding| *found.automaton == self.automaton;
        let Some(Finding { claim: Claim::Realizable, proof, .. }) =
            Finding::of(verified).filter(is_own)
        else {
            return Ok(None);
        };
        self.begin("synthesize", limits)?;
        let edges = |position: &Position| {
            let transitions = &self.automaton.states[position.state as usize];
            let edge = |&Step { transition, next }: &Step| Edge {
                condition: self.function(transitions[transition as usize].guard),
                next,
            };
            position.steps.iter().map(edge).collect()
        };
        let moves = Vec::from_iter(proof.positions.iter().map(edges));
        let machine = Machine::small(&mut self.alphabet, &moves)?;
        let mut bytes = Vec::new();
        if format == Format::Hoa {
            bytes = machine.hoa(&self.automaton, &mut self.alphabet)?.into_bytes();
        } else {
            let circuit = machine.circuit(&mut self.alphabet)?;
            aiger::write(&self.automaton, &circuit, format == Format::Aig, &mut bytes)
                .expect("a list takes any bytes");
        }
        let audit = self.audit(self.read_back(&bytes, limits)?, limits)?;
        match Finding::of(&audit) {
            Some(finding) if finding.claim.is_positive() => Ok(Some(Controller { bytes, audit })),
            _ => Err(Error::undecided("certamen's own controller failed its audit")),
        }
    }

    /// This fails where names are repeated, or where the format cannot hold one.
    fn read_back(&self, bytes: &[u8], limits: &Limits) -> Result<Circuit, Error> {
        let cause = match Reply::parse(bytes, &self.automaton, limits) {
            Ok(Reply::Controller { circuit, .. }) => return Ok(circuit),
            Ok(Reply::Word { .. }) => "it holds no circuit".into(),
            Err(Error::Input(error)) => error.cause,
            Err(error) => return Err(error),
        };
        Err(Error::input(format!("no controller can be written with these names, since {cause}")))
    }
}
