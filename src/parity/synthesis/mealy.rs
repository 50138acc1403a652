//! A Mealy machine in HOA, as Spot reads one: an automaton that accepts every run, with one edge
//! for each next state, whose label holds the inputs and the outputs that go with them.

use super::diagrams::{Bdd, Computed, FALSE, TRUE, Test};
use super::machine::{Edge, Machine};
use super::specification::Alphabet;
use crate::checker::synthesis::{Automaton, Signal};
use rustc_hash::FxHashMap;

/// A function with more paths than this is written through aliases, and not as a sum of products.
const MOST_PRODUCTS: u32 = 32;

/// Writes functions as formulas.
struct Labels<'a> {
    alphabet: &'a Alphabet,
    /// For each function, how many paths of its diagram end in true.
    paths: FxHashMap<Bdd, u32>,
}

impl Machine {
    pub(crate) fn hoa(&self, automaton: &Automaton, alphabet: &mut Alphabet) -> Computed<String> {
        let mut states = Vec::new();
        for (state, number) in self.states.iter().zip(0..) {
            let diagrams = &mut alphabet.diagrams;
            let rest = !diagrams.any(state.edges.iter().map(|edge| edge.condition))?;
            let mut edges = state.edges.clone();
            match edges.first_mut() {
                Some(first) => first.condition = diagrams.or(first.condition, rest)?,
                None => edges.push(Edge { condition: TRUE, next: number }),
            }
            for edge in &mut edges {
                let rounds = self.behaviours[state.behaviour].rounds;
                edge.condition = diagrams.and(edge.condition, rounds)?;
            }
            states.push(edges);
        }
        let conditions = Vec::from_iter(states.iter().flatten().map(|edge| edge.condition));
        let (labels, aliases) = Labels::new(alphabet, &conditions);
        let mut text = header(automaton, states.len()) + &aliases + "--BODY--\n";
        for (number, edges) in states.iter().enumerate() {
            text += &format!("State: {number}\n");
            text.extend(edges.iter().map(|e| format!("[{}] {}\n", labels.of(e.condition), e.next)));
        }
        Ok(text + "--END--\n")
    }
}

fn header(automaton: &Automaton, states: usize) -> String {
    let quoted =
        |name: &Signal| format!(" \"{}\"", name.0.replace('\\', r"\\").replace('"', "\\\""));
    let names: String = automaton.inputs.iter().chain(&automaton.outputs).map(quoted).collect();
    let (inputs, signals) = (automaton.inputs.len(), automaton.signals());
    let outputs: String = (inputs..signals).map(|output| format!(" {output}")).collect();
    format!(
        "HOA: v1\nStates: {states}\nStart: 0\nAP: {signals}{names}\ncontrollable-AP:{outputs}\n\
         acc-name: all\nAcceptance: 0 t\nproperties: trans-labels explicit-labels deterministic\n"
    )
}

impl<'a> Labels<'a> {
    /// Also returns the definitions of the aliases that these functions need.
    fn new(alphabet: &'a Alphabet, functions: &[Bdd]) -> (Labels<'a>, String) {
        let mut labels = Labels { alphabet, paths: FxHashMap::from_iter([(FALSE, 0), (TRUE, 1)]) };
        let mut aliases = String::new();
        let diagrams = &alphabet.diagrams;
        let all = Vec::from_iter(diagrams.below(functions).into_iter().flat_map(|f| [f, !f]));
        let mut is_needed = FxHashMap::from_iter(functions.iter().map(|&f| (f, true)));
        for &f in all.iter().rev() {
            if *is_needed.entry(f).or_default() {
                is_needed.extend([(diagrams.top(f).low, true), (diagrams.top(f).high, true)]);
            }
        }
        for f in all.into_iter().filter(|f| is_needed[f]) {
            let Test { level, low, high } = diagrams.top(f);
            let paths = labels.paths[&low].saturating_add(labels.paths[&high]);
            labels.paths.insert(f, paths);
            if paths > MOST_PRODUCTS {
                let (signal, low, high) = (alphabet.signal(level), labels.of(low), labels.of(high));
                let name = labels.of(f);
                aliases += &format!("Alias: {name} !{signal}&({low}) | {signal}&({high})\n");
            }
        }
        (labels, aliases)
    }

    fn of(&self, f: Bdd) -> String {
        if f.is_constant() {
            return if f == TRUE { "t" } else { "f" }.into();
        } else if self.paths[&f] > MOST_PRODUCTS {
            return format!("@{}{}", if f.is_negated() { "m" } else { "n" }, f.node());
        }
        let (mut products, mut open) = (Vec::new(), vec![(f, String::new())]);
        while let Some((rest, product)) = open.pop() {
            if rest == TRUE {
                products.push(product[1..].to_owned());
            } else if rest != FALSE {
                let Test { level, low, high } = self.alphabet.diagrams.top(rest);
                let signal = self.alphabet.signal(level);
                open.push((high, format!("{product}&{signal}")));
                open.push((low, format!("{product}&!{signal}")));
            }
        }
        products.join(" | ")
    }
}
