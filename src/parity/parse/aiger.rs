//! Circuits in AIGER, as text (`aag`) or binary (`aig`), with the reset values of version 1.9.
//!
//! Memory follows what the file holds, never what its header promises, and no depth of gates
//! overflows the stack.

use crate::checker::synthesis::{Automaton, Circuit, Gate, Latch};
use crate::parity::synthesis::gates::literal;
use crate::{Error, Limits};
use rustc_hash::FxHashMap;
use std::io::{self, Write};

/// Every count of the header is below this, so that literals fit in 32 bits.
const MOST_VARIABLES: u32 = 1 << 31;

/// A circuit with the names of its own inputs and outputs, in its own order.
pub(super) struct NamedCircuit {
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
    pub circuit: Circuit,
}

struct Reader<'a> {
    bytes: &'a [u8],
    /// Where the line that was last read starts, and where the next does.
    line: usize,
    next: usize,
    /// The greatest literal that the header allows.
    most: u32,
    /// For each variable that the text form has defined, its place among inputs, latches and gates.
    defined: FxHashMap<u32, usize>,
}

/// Reads the circuit that starts at an offset.
pub(super) fn parse(bytes: &[u8], offset: usize, limits: &Limits) -> Result<NamedCircuit, Error> {
    let defined = FxHashMap::default();
    let mut reader = Reader { bytes, line: offset, next: offset + 3, most: u32::MAX, defined };
    let is_binary = bytes[offset..].starts_with(b"aig");
    let [inputs, latches, outputs, gates] = reader.header(is_binary)?;
    for _ in 0..if is_binary { 0 } else { inputs } {
        let input = reader.literals("an input's literal", 1, 1)?[0];
        reader.define(input)?;
    }
    let mut circuit = Circuit::default();
    for number in 0..latches {
        circuit.latches.push(reader.latch(is_binary.then(|| literal(inputs + number)))?);
    }
    for _ in 0..outputs {
        circuit.outputs.push(reader.literals("an output's literal", 1, 1)?[0]);
    }
    for number in 0..gates {
        circuit.gates.push(match is_binary {
            true => reader.binary_gate(literal(inputs + latches + number))?,
            false => reader.text_gate()?,
        });
    }
    limits.poll()?;
    if !is_binary {
        circuit = sorted(circuit, &reader.defined)?;
    }
    let [inputs, _, outputs] = reader.symbols([inputs, latches, outputs])?;
    Ok(NamedCircuit { inputs: inputs.all("input")?, outputs: outputs.all("output")?, circuit })
}

/// The symbols of one kind.
struct Symbols {
    count: usize,
    names: FxHashMap<usize, String>,
}

impl Symbols {
    fn all(mut self, kind: &str) -> Result<Vec<String>, Error> {
        let cause = "has no name in the symbol table, and signals are matched by name";
        let unnamed = |number| Error::input(format!("{kind} {number} {cause}"));
        (0..self.count).map(|at| self.names.remove(&at).ok_or_else(|| unnamed(at))).collect()
    }
}

impl<'a> Reader<'a> {
    fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::at(self.bytes, self.line, cause)
    }

    /// The next line that is not blank, without the white space around it.
    fn line(&mut self) -> Option<&'a [u8]> {
        let rest = self.bytes[self.next..].trim_ascii_start();
        self.line = self.bytes.len() - rest.len();
        let length = memchr::memchr(b'\n', rest).map_or(rest.len(), |end| end + 1);
        self.next = self.line + length;
        (length > 0).then(|| rest[..length].trim_ascii_end())
    }

    fn literals(&mut self, what: &str, least: usize, most: usize) -> Result<Vec<u32>, Error> {
        let Some(line) = self.line() else {
            return Err(
                self.error(format!("expected {what}, but the file ends: it looks cut short"))
            );
        };
        let words = str::from_utf8(line).unwrap_or("?").split_ascii_whitespace().take(most + 1);
        let numbers: Option<Vec<u32>> = words.map(|word| word.parse().ok()).collect();
        let numbers = numbers.filter(|numbers| (least..=most).contains(&numbers.len()));
        let numbers = numbers.ok_or_else(|| self.error(format!("expected {what}")))?;
        match numbers.iter().find(|&&number| number > self.most) {
            Some(number) => Err(self.error(format!("the literal {number} is past the header's M"))),
            None => Ok(numbers),
        }
    }

    /// The numbers of inputs, latches, outputs and gates.
    fn header(&mut self, is_binary: bool) -> Result<[usize; 4], Error> {
        let counts = self.literals("the header `aag M I L O A`, with numbers below 2^31", 5, 9)?;
        let [variables, inputs, latches, outputs, gates] =
            [0, 1, 2, 3, 4].map(|at| counts[at] as usize);
        let needed = inputs + latches + gates;
        let cause = if counts.iter().any(|&count| count >= MOST_VARIABLES) {
            "the numbers of the header must be below 2^31"
        } else if counts[5..].iter().any(|&count| count > 0) {
            "a controller has no bad states, constraints, justice or fairness properties"
        } else if needed > variables || (is_binary && needed < variables) {
            "the header's M does not fit I + L + A"
        } else {
            self.most = 2 * counts[0] + 1;
            return Ok([inputs, latches, outputs, gates]);
        };
        Err(self.error(cause))
    }

    fn define(&mut self, literal: u32) -> Result<(), Error> {
        if literal < 2 || literal % 2 == 1 {
            return Err(
                self.error(format!("{literal} cannot be defined: it is constant or negated"))
            );
        }
        let place = self.defined.len();
        match self.defined.insert(literal / 2, place) {
            Some(_) => Err(self.error(format!("the literal {literal} is defined twice"))),
            None => Ok(()),
        }
    }

    /// The binary form leaves out the latch's own literal.
    fn latch(&mut self, implied: Option<u32>) -> Result<Latch, Error> {
        let mut numbers = match implied {
            Some(_) => self.literals("a latch's next literal", 1, 2)?,
            None => self.literals("a latch's literal and its next one", 2, 3)?,
        };
        let own = implied.unwrap_or_else(|| numbers.remove(0));
        if implied.is_none() {
            self.define(own)?;
        }
        match numbers.get(1).copied().unwrap_or(0) {
            reset @ (0 | 1) => Ok(Latch { initial: reset == 1, next: numbers[0] }),
            _ => Err(self.error(format!("the latch {own} must start at 0 or 1"))),
        }
    }

    fn text_gate(&mut self) -> Result<Gate, Error> {
        let numbers = self.literals("a gate's three literals", 3, 3)?;
        self.define(numbers[0]).map(|()| Gate { left: numbers[1], right: numbers[2] })
    }

    /// Two differences: from the gate's own literal to the first operand, and on to the second.
    fn binary_gate(&mut self, own: u32) -> Result<Gate, Error> {
        let start = self.next;
        let left = self.difference().filter(|&gap| gap > 0).and_then(|gap| own.checked_sub(gap));
        let right = left.and_then(|left| left.checked_sub(self.difference()?));
        let cause = || format!("the gate {own}, at byte {start}, is damaged or cut short");
        let (left, right) = left.zip(right).ok_or_else(|| Error::input(cause()))?;
        Ok(Gate { left, right })
    }

    /// Seven bits to a byte, the lowest first. The eighth bit says that more follow.
    fn difference(&mut self) -> Option<u32> {
        let mut value = 0u64;
        for shift in (0..35).step_by(7) {
            let byte = *self.bytes.get(self.next)?;
            self.next += 1;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return value.try_into().ok();
            }
        }
        None
    }

    /// The names of inputs, latches and outputs, up to the comments.
    fn symbols(&mut self, counts: [usize; 3]) -> Result<[Symbols; 3], Error> {
        let mut all = counts.map(|count| Symbols { count, names: FxHashMap::default() });
        while let Some(line) = self.line().filter(|line| line[0] != b'c') {
            let kind = b"ilo".iter().position(|&letter| letter == line[0]);
            let rest = String::from_utf8_lossy(&line[1..]);
            let entry = rest.split_once([' ', '\t']);
            let entry = entry.and_then(|(at, name)| Some((at.parse::<usize>().ok()?, name)));
            let (Some(kind), Some((at, name))) = (kind, entry) else {
                return Err(self.error("expected a symbol such as `i0 request`, or `c`"));
            };
            if at >= all[kind].count || all[kind].names.insert(at, name.into()).is_some() {
                return Err(self.error("this symbol names nothing, or what has a name already"));
            }
        }
        Ok(all)
    }
}

/// Renumbers a circuit of the text form, whose variables may come in any order, so that each gate
/// follows its operands.
fn sorted(circuit: Circuit, defined: &FxHashMap<u32, usize>) -> Result<Circuit, Error> {
    let Circuit { mut latches, gates: written, mut outputs } = circuit;
    let leaves = defined.len() - written.len();
    let mut literals =
        Vec::from_iter((0..defined.len()).map(|at| (at < leaves).then(|| literal(at))));
    // A literal's new value, or the place of the gate that has none yet.
    let renumber = |literals: &[Option<u32>], old: u32| match defined.get(&(old / 2)) {
        _ if old < 2 => Ok(Ok(old)),
        Some(&place) => Ok(literals[place].map(|new| new ^ (old % 2)).ok_or(place)),
        None => Err(Error::input(format!("the literal {old} is used, and never defined"))),
    };
    let (mut gates, mut waiting) = (Vec::new(), Vec::new());
    for first in leaves..defined.len() {
        waiting.extend(literals[first].is_none().then_some(first));
        while let Some(&place) = waiting.last() {
            let Gate { left, right } = written[place - leaves];
            match (renumber(&literals, left)?, renumber(&literals, right)?) {
                (Ok(left), Ok(right)) => {
                    literals[place] = Some(literal(leaves + gates.len()));
                    gates.push(Gate { left, right });
                    waiting.pop();
                }
                _ if waiting.len() > written.len() => {
                    let cause = format!("the gate that reads {left} and {right} depends on itself");
                    return Err(Error::input(cause));
                }
                (Err(operand), _) | (_, Err(operand)) => waiting.push(operand),
            }
        }
    }
    for old in latches.iter_mut().map(|latch| &mut latch.next).chain(&mut outputs) {
        *old = renumber(&literals, *old)?.expect("every gate has its new literal");
    }
    Ok(Circuit { latches, gates, outputs })
}

/// Writes a controller for an automaton's signals, with their names.
pub(super) fn write(
    automaton: &Automaton,
    circuit: &Circuit,
    is_binary: bool,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let Circuit { latches, gates, outputs } = circuit;
    let (inputs, leaves) = (automaton.inputs.len(), automaton.inputs.len() + latches.len());
    let counts = [leaves + gates.len(), inputs, latches.len(), outputs.len(), gates.len()];
    let format = if is_binary { "aig" } else { "aag" };
    writeln!(out, "{format} {}", counts.map(|count| count.to_string()).join(" "))?;
    (0..inputs).filter(|_| !is_binary).try_for_each(|input| writeln!(out, "{}", literal(input)))?;
    for (latch, number) in latches.iter().zip(inputs..) {
        let own = if is_binary { String::new() } else { format!("{} ", literal(number)) };
        writeln!(out, "{own}{}{}", latch.next, if latch.initial { " 1" } else { "" })?;
    }
    outputs.iter().try_for_each(|output| writeln!(out, "{output}"))?;
    for (&Gate { left, right }, number) in gates.iter().zip(leaves..) {
        let (own, greater, lesser) = (literal(number), left.max(right), left.min(right));
        if !is_binary {
            writeln!(out, "{own} {greater} {lesser}")?;
            continue;
        }
        for mut difference in [own - greater, greater - lesser] {
            while difference >= 0x80 {
                out.push(difference as u8 | 0x80);
                difference >>= 7;
            }
            out.push(difference as u8);
        }
    }
    for (kind, signals) in [('i', &automaton.inputs), ('o', &automaton.outputs)] {
        let mut named = signals.iter().enumerate();
        named.try_for_each(|(number, signal)| writeln!(out, "{kind}{number} {}", signal.0))?;
    }
    Ok(())
}
