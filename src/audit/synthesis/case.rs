//! A small specification as a table, which is easy to take apart. It is complete, has one colour on
//! each transition and is `parity max even`, which every tool of SYNTCOMP's parity track accepts.

use crate::Error;
use crate::checker::synthesis::Automaton;
use rand::Rng;
use rand_chacha::ChaCha8Rng;
use std::fmt;

/// The most signals of a case, since it has an entry for each valuation.
const MOST_SIGNALS: usize = 10;

#[derive(Clone, Hash)]
pub(crate) struct SmallSpecification {
    inputs: usize,
    outputs: usize,
    /// For each state and each valuation, in which bit k is signal k. Inputs come first, and state 0
    /// is the start.
    table: Vec<Vec<Entry>>,
}

#[derive(Clone, Copy, Hash, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    target: usize,
    colour: u64,
}

impl SmallSpecification {
    /// One input and one output. `entry` gets a state and the values of the two.
    fn of_two_signals(states: usize, mut entry: impl FnMut(usize, usize, usize) -> Entry) -> Self {
        let row = |state| (0..4).map(|bits| entry(state, bits % 2, bits / 2)).collect();
        SmallSpecification { inputs: 1, outputs: 1, table: (0..states).map(row).collect() }
    }

    /// Every specification of `states` states, one input, one output, and the colours 1 and 2.
    pub(super) fn all(states: usize) -> impl Iterator<Item = Self> {
        let entries = 2 * states;
        (0..entries.pow(4 * states as u32)).map(move |mut code| {
            SmallSpecification::of_two_signals(states, |_, _, _| {
                let digit = code % entries;
                code /= entries;
                Entry { target: digit / 2, colour: 2 - digit as u64 % 2 }
            })
        })
    }

    pub(super) fn random(states: usize, random: &mut ChaCha8Rng) -> Self {
        let (inputs, outputs) = (random.random_range(1..=3), random.random_range(1..=2));
        let colours = random.random_range(2..=6);
        let row = |_| {
            let count = random.random_range(2..=4);
            let entry = |_| Entry {
                target: random.random_range(0..states),
                colour: random.random_range(0..colours),
            };
            let entries = Vec::from_iter((0..count).map(entry));
            (0..1 << (inputs + outputs)).map(|_| entries[random.random_range(0..count)]).collect()
        };
        SmallSpecification { inputs, outputs, table: (0..states).map(row).collect() }
    }

    /// The output repeats the input of so many rounds before. It needs that many latches.
    pub(super) fn delay(rounds: usize) -> Self {
        let sink = 1 << rounds;
        SmallSpecification::of_two_signals(sink + 1, |state, input, output| {
            match state < sink && output == state % 2 {
                true => Entry { target: (state + input * sink) / 2, colour: 2 },
                false => Entry { target: sink, colour: 1 },
            }
        })
    }

    /// The output is true infinitely often, but only after the input has been so `period` times more.
    pub(super) fn divider(period: usize) -> Self {
        let sink = period + 1;
        SmallSpecification::of_two_signals(sink + 1, |state, input, output| match output {
            0 if state < period => Entry { target: state + input, colour: 0 },
            0 if state == period => Entry { target: state, colour: 1 },
            1 if state == period => Entry { target: 0, colour: 2 },
            _ => Entry { target: sink, colour: 1 },
        })
    }

    /// The table of any deterministic automaton. A missing transition leads to a rejecting sink.
    pub(super) fn of(automaton: &Automaton) -> Result<Self, Error> {
        let Automaton { gates, states, .. } = automaton;
        if automaton.signals() > MOST_SIGNALS {
            return Err(Error::input(format!("a test case has at most {MOST_SIGNALS} signals")));
        }
        // Reading `parity max even` adds 2 to each colour.
        let shift = if states.iter().flatten().all(|t| t.priority >= 2) { 2 } else { 0 };
        let start = automaton.start as usize;
        let swapped = |state| {
            if state == start {
                0
            } else if state == 0 {
                start
            } else {
                state
            }
        };
        let sink = Entry { target: states.len(), colour: 1 };
        let mut table = vec![vec![sink; 1 << automaton.signals()]; states.len() + 1];
        #[expect(clippy::needless_range_loop, reason = "`bits` picks a column, not a row")]
        for bits in 0..1 << automaton.signals() {
            let mut nodes =
                Vec::from_iter((0..=automaton.signals()).map(|at| (2 * bits) >> at & 1 == 1));
            let value =
                |nodes: &[bool], literal: u32| nodes[literal as usize / 2] ^ (literal % 2 == 1);
            gates
                .iter()
                .for_each(|gate| nodes.push(value(&nodes, gate.left) && value(&nodes, gate.right)));
            for (state, transitions) in states.iter().enumerate() {
                if let Some(taken) = transitions.iter().find(|t| value(&nodes, t.guard)) {
                    let (target, colour) = (swapped(taken.target as usize), taken.priority - shift);
                    table[swapped(state)][bits] = Entry { target, colour };
                }
            }
        }
        if !table[..states.len()].iter().flatten().any(|&entry| entry == sink) {
            table.pop();
        }
        Ok(SmallSpecification {
            inputs: automaton.inputs.len(),
            outputs: automaton.outputs.len(),
            table,
        })
    }

    pub(super) fn len(&self) -> usize {
        self.table.len()
    }

    /// Cases with fewer states, then with fewer signals, then with lesser entries.
    pub(super) fn simpler(&self) -> impl Iterator<Item = Self> {
        let (states, signals) = (self.len(), self.inputs + self.outputs);
        let sizes = std::iter::successors(Some(states / 2), |size| Some(size / 2));
        let cut = Vec::from_iter(sizes.take_while(|&size| size > 0)).into_iter().rev();
        let cut = cut.map(|size| self.renumbered(|state| state % size, |state| state < size));
        let merged = (1..states).flat_map(move |gone| {
            let next = self.distinct(gone).into_iter().map(|entry| entry.target);
            let others = [0].into_iter().chain(next).filter(move |&other| other != gone);
            others.map(move |other| self.merging(gone, other))
        });
        let is_spare = move |&signal: &usize| match signal < self.inputs {
            true => self.inputs > 1,
            false => self.outputs > 1,
        };
        let fixed = (0..signals)
            .filter(is_spare)
            .flat_map(|signal| [0, 1].map(|value| self.fixing(signal, value)));
        let lowered = (0..states).flat_map(move |state| {
            self.distinct(state).into_iter().flat_map(move |old| {
                let lesser =
                    [2, 1].map(|step| Entry { colour: old.colour.saturating_sub(step), ..old });
                let new = self
                    .distinct(state)
                    .into_iter()
                    .chain([Entry { target: 0, ..old }])
                    .chain(lesser);
                new.filter(move |&new| new < old).map(move |new| self.replacing(state, old, new))
            })
        });
        cut.chain(merged).chain(fixed).chain(lowered)
    }

    /// The entries of a state, ascending.
    fn distinct(&self, state: usize) -> Vec<Entry> {
        let mut entries = self.table[state].clone();
        entries.sort_unstable();
        entries.dedup();
        entries
    }

    fn renumbered(&self, number: impl Fn(usize) -> usize, is_kept: impl Fn(usize) -> bool) -> Self {
        let entry = |entry: &Entry| Entry { target: number(entry.target), ..*entry };
        let kept = (0..self.len()).filter(|&state| is_kept(state));
        let table = kept.map(|state| self.table[state].iter().map(entry).collect()).collect();
        SmallSpecification { table, ..*self }
    }

    fn merging(&self, gone: usize, other: usize) -> Self {
        let number = |state| if state == gone { other } else { state };
        self.renumbered(
            |state| number(state) - usize::from(number(state) > gone),
            |state| state != gone,
        )
    }

    fn fixing(&self, signal: usize, value: usize) -> Self {
        let part = |row: &Vec<Entry>| {
            (0..row.len())
                .filter(|bits| bits >> signal & 1 == value)
                .map(|bits| row[bits])
                .collect()
        };
        SmallSpecification {
            inputs: self.inputs - usize::from(signal < self.inputs),
            outputs: self.outputs - usize::from(signal >= self.inputs),
            table: self.table.iter().map(part).collect(),
        }
    }

    fn replacing(&self, state: usize, old: Entry, new: Entry) -> Self {
        let mut case = self.clone();
        case.table[state].iter_mut().filter(|entry| **entry == old).for_each(|entry| *entry = new);
        case
    }

    fn guard(&self, state: usize, entry: Entry) -> String {
        let row = &self.table[state];
        let literal =
            |bits: usize, at| format!("{}{at}", if bits >> at & 1 == 1 { "" } else { "!" });
        let signals = 0..self.inputs + self.outputs;
        let product = |bits| Vec::from_iter(signals.clone().map(|at| literal(bits, at))).join("&");
        let products =
            Vec::from_iter((0..row.len()).filter(|&bits| row[bits] == entry).map(product));
        if products.len() == row.len() { "t".into() } else { products.join(" | ") }
    }
}

impl fmt::Display for SmallSpecification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (inputs, signals) = (self.inputs, self.inputs + self.outputs);
        write!(f, "HOA: v1\nStates: {}\nStart: 0\nAP: {signals}", self.len())?;
        (0..inputs).try_for_each(|input| write!(f, " \"i{input}\""))?;
        (0..self.outputs).try_for_each(|output| write!(f, " \"o{output}\""))?;
        f.write_str("\ncontrollable-AP:")?;
        (inputs..signals).try_for_each(|output| write!(f, " {output}"))?;
        let colours = self.table.iter().flatten().map(|entry| entry.colour).fold(2, u64::max) + 1;
        write!(f, "\nacc-name: parity max even {colours}\nAcceptance: {colours} ")?;
        for colour in (1..colours).rev() {
            let (mark, connective) = if colour % 2 == 0 { ("Inf", '|') } else { ("Fin", '&') };
            write!(f, "{mark}({colour}) {connective} {}", if colour > 1 { "(" } else { "" })?;
        }
        writeln!(f, "Inf(0){}", ")".repeat(colours as usize - 2))?;
        writeln!(
            f,
            "properties: trans-labels explicit-labels trans-acc colored complete deterministic"
        )?;
        writeln!(f, "--BODY--")?;
        for state in 0..self.len() {
            writeln!(f, "State: {state}")?;
            for entry in self.distinct(state) {
                writeln!(
                    f,
                    "[{}] {} {{{}}}",
                    self.guard(state, entry),
                    entry.target,
                    entry.colour
                )?;
            }
        }
        writeln!(f, "--END--")
    }
}
