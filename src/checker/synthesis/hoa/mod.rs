//! The checker's own reader of extended HOA, so that a fault in the solver's cannot pass
//! unseen. It refuses whatever it does not know the meaning of.

mod acceptance;
mod formulas;
mod tokens;

use super::memory::{self, Grow};
use super::{Automaton, Gate, Rejection, Signal, Transition};
use acceptance::Acceptance;
use formulas::{Formulas, literal};
use std::{collections::HashMap, fmt};
use tokens::Tokens;

/// Why a file was not read as a specification.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HoaError {
    /// It does not begin with `HOA:` in UTF-8, and may be in another format.
    NotHoa,
    /// It departs from the part of HOA that is read.
    Syntax {
        /// Where, from 1.
        line: usize,
        /// What should stand there.
        expected: &'static str,
    },
    /// It has 2^31 nodes or colours.
    TooLarge,
    /// There is no memory for it.
    Memory(Rejection),
}

type Result<T> = std::result::Result<T, HoaError>;

/// The items of a header, as they are written.
#[derive(Default)]
struct Header<'a> {
    states: Option<u32>,
    start: Option<u32>,
    names: Option<Vec<String>>,
    controllable: Option<Vec<u32>>,
    acceptance: Option<Acceptance>,
    /// Each is read once the propositions are known.
    aliases: Vec<Tokens<'a>>,
}

/// What the atoms of guards stand for, and the gates so far.
struct Guards<'a> {
    propositions: Vec<u32>,
    aliases: HashMap<&'a str, u32>,
    formulas: Formulas,
}

impl Automaton {
    /// Reads one automaton in extended HOA, in UTF-8, with a label on each transition.
    pub fn from_hoa(bytes: &[u8]) -> Result<Automaton> {
        memory::taken(bytes.len())?;
        let tokens = str::from_utf8(bytes).ok().and_then(|text| Tokens::new(text).ok());
        let mut tokens = tokens.filter(|first| first.current == "HOA:").ok_or(HoaError::NotHoa)?;
        tokens.advance()?;
        tokens.expect("v1")?;
        let header = Header::read(&mut tokens)?;
        let (Some(start), Some(controllable), Some(acceptance)) =
            (header.start, header.controllable, header.acceptance)
        else {
            return Err(tokens.expected("Start:, controllable-AP: and Acceptance:"));
        };
        let mut automaton = Automaton { start, ..Automaton::default() };
        let propositions =
            automaton.name(header.names.unwrap_or_default(), &controllable, &tokens)?;
        let formulas = Formulas::new(automaton.signals());
        let mut guards = Guards { propositions, aliases: HashMap::new(), formulas };
        for alias in header.aliases {
            guards.define(alias)?;
        }

        let mut states = Vec::new();
        while tokens.take("State:")? {
            let number = tokens.number()?;
            states.grow(1)?.push((number, guards.transitions(&acceptance, &mut tokens)?));
        }
        tokens.expect("--END--")?;
        if !tokens.current.is_empty() {
            return Err(tokens.expected("the end of the file"));
        }
        states.sort_unstable_by_key(|(number, _)| *number);
        let count = header.states.map_or(states.len(), |count| count as usize);
        if !states.iter().map(|(number, _)| *number as usize).eq(0..count) {
            return Err(tokens.expected("each state from 0 on to be listed once"));
        }
        for (_, transitions) in states {
            automaton.states.grow(1)?.push(guards.merged(transitions)?);
        }
        Ok(Automaton { gates: guards.formulas.gates, ..automaton })
    }

    /// Sorts the propositions into inputs and outputs, and returns the literal of each.
    fn name(&mut self, names: Vec<String>, controllable: &[u32], at: &Tokens) -> Result<Vec<u32>> {
        let mut is_output = memory::filled(false, names.len())?;
        for &number in controllable {
            let undeclared = || at.expected("declared propositions in controllable-AP:");
            *is_output.get_mut(number as usize).ok_or_else(undeclared)? = true;
        }
        let inputs = is_output.iter().filter(|&&is_output| !is_output).count();
        let mut literals = Vec::new();
        for (name, is_output) in names.into_iter().zip(is_output) {
            let (signals, first) = match is_output {
                true => (&mut self.outputs, inputs),
                false => (&mut self.inputs, 0),
            };
            literals.grow(1)?.push(literal(first.saturating_add(signals.len()))?);
            signals.grow(1)?.push(Signal(name));
        }
        Ok(literals)
    }
}

impl<'a> Header<'a> {
    /// Reads the items, and `--BODY--`.
    fn read(tokens: &mut Tokens<'a>) -> Result<Header<'a>> {
        let mut header = Header::default();
        while !tokens.take("--BODY--")? {
            let at = *tokens;
            match tokens.advance()? {
                "States:" if header.states.is_none() => header.states = Some(tokens.number()?),
                "Start:" if header.start.is_none() => header.start = Some(tokens.number()?),
                "AP:" if header.names.is_none() => {
                    let names = header.names.insert(Vec::new());
                    for _ in 0..tokens.number()? {
                        let name = tokens.text()?.ok_or_else(|| tokens.expected("a name"))?;
                        names.grow(1)?.push(name);
                    }
                }
                "controllable-AP:" if header.controllable.is_none() => {
                    let numbers = header.controllable.insert(Vec::new());
                    while tokens.at_number() {
                        numbers.grow(1)?.push(tokens.number()?);
                    }
                }
                "Acceptance:" if header.acceptance.is_none() => {
                    header.acceptance = Some(Acceptance::read(tokens)?);
                }
                item if item == "Alias:" || is_remark(item) => {
                    header.aliases.grow(1)?.extend((item == "Alias:").then_some(*tokens));
                    while !ends_item(tokens.current) {
                        tokens.advance()?;
                    }
                }
                _ => return Err(at.expected("a known header item, given once, or --BODY--")),
            }
        }
        Ok(header)
    }
}

/// In HOA, an item in lower case leaves the meaning alone. Those of synthesis do not.
fn is_remark(item: &str) -> bool {
    let has_meaning = item == "controllable-AP:" || item.ends_with("state-player:");
    item.starts_with(|c: char| c.is_ascii_lowercase()) && item.ends_with(':') && !has_meaning
}

fn ends_item(token: &str) -> bool {
    token.is_empty() || token.ends_with(':') || token.starts_with("--")
}

impl<'a> Guards<'a> {
    fn read(&mut self, tokens: &mut Tokens<'a>) -> Result<u32> {
        self.formulas.read(tokens, &|tokens| {
            let atom = match tokens.current.parse::<usize>() {
                Ok(number) => self.propositions.get(number),
                Err(_) => self.aliases.get(tokens.current),
            };
            let atom = *atom.ok_or_else(|| tokens.expected("a proposition or an alias"))?;
            tokens.advance().map(|_| atom)
        })
    }

    /// Reads what follows `Alias:`.
    fn define(&mut self, mut tokens: Tokens<'a>) -> Result<()> {
        let name = tokens.advance()?;
        let guard = self.read(&mut tokens)?;
        let is_new = self.aliases.grow(1)?.insert(name, guard).is_none();
        match is_new && name.starts_with('@') && ends_item(tokens.current) {
            true => Ok(()),
            false => Err(tokens.expected("a new alias and one formula")),
        }
    }

    /// Reads what follows the number of a state.
    fn transitions(
        &mut self,
        acceptance: &Acceptance,
        tokens: &mut Tokens<'a>,
    ) -> Result<Vec<Transition>> {
        tokens.text()?;
        let of_state = acceptance.raise(acceptance.floor, tokens)?;
        let mut transitions = Vec::new();
        while tokens.take("[")? {
            let guard = self.read(tokens)?;
            tokens.expect("]")?;
            let (target, priority) = (tokens.number()?, acceptance.raise(of_state, tokens)?);
            transitions.grow(1)?.push(Transition { guard, target, priority });
        }
        Ok(transitions)
    }

    /// Joins each transition by *or* to the first with its target and priority.
    fn merged(&mut self, transitions: Vec<Transition>) -> Result<Vec<Transition>> {
        let (mut merged, mut places) = (Vec::<Transition>::new(), HashMap::new());
        for next in transitions {
            let place = places.grow(1)?.entry((next.target, next.priority));
            let place = *place.or_insert(merged.len());
            match merged.get_mut(place) {
                Some(first) => {
                    first.guard = self.formulas.and(first.guard ^ 1, next.guard ^ 1)? ^ 1
                }
                None => merged.grow(1)?.push(next),
            }
        }
        Ok(merged)
    }
}

impl From<Rejection> for HoaError {
    fn from(shortage: Rejection) -> Self {
        HoaError::Memory(shortage)
    }
}

impl fmt::Display for HoaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            HoaError::NotHoa => f.write_str("not HOA in plain UTF-8 text"),
            HoaError::Syntax { line, expected } => {
                write!(f, "line {line}: expected {expected}; ")?;
                f.write_str("`certamen check --against` reads more of HOA")
            }
            HoaError::TooLarge => f.write_str("too large"),
            HoaError::Memory(shortage) => shortage.fmt(f),
        }
    }
}

impl std::error::Error for HoaError {}
