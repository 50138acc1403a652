//! A controller as a Mealy machine with few states, from the moves that it is allowed.

use super::diagrams::{Bdd, Computed, FALSE, TRUE};
use super::specification::Alphabet;
use rustc_hash::FxHashMap;

/// A position tries to share the behaviour of this many others, the latest first.
const TRIED: usize = 48;

/// Under a condition, the next position or state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edge {
    pub condition: Bdd,
    pub next: u32,
}

/// One answer to all inputs.
#[derive(Debug)]
pub(super) struct Behaviour {
    /// Each output as a function of the inputs.
    pub outputs: Vec<Bdd>,
    /// The rounds in which the outputs are those.
    pub rounds: Bdd,
}

#[derive(Debug)]
pub(super) struct State {
    /// An index into the machine's behaviours.
    pub behaviour: usize,
    /// Their conditions are on the inputs, and disjoint. Under any other inputs, nothing that the
    /// machine does later matters.
    pub edges: Vec<Edge>,
}

/// It starts in its first state.
#[derive(Debug)]
pub(crate) struct Machine {
    pub(super) behaviours: Vec<Behaviour>,
    pub(super) states: Vec<State>,
}

/// What an output is where either value is allowed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Preference {
    Simple,
    False,
}

impl Machine {
    /// A small machine that makes only the given moves, from position 0. At each position, the
    /// conditions are on rounds, are disjoint, and leave an answer to all inputs.
    pub(crate) fn small(alphabet: &mut Alphabet, moves: &[Vec<Edge>]) -> Computed<Machine> {
        let (mut shared, mut index_of, mut indices) =
            (Vec::new(), FxHashMap::default(), Vec::new());
        let mut is_free = Vec::new();
        for (edges, position) in moves.iter().zip(0..) {
            let allowed = alphabet.diagrams.any(edges.iter().map(|edge| edge.condition))?;
            let index = match index_of.get(&allowed) {
                Some(&index) => index,
                None => share(alphabet, &mut shared, allowed)?,
            };
            index_of.insert(allowed, index);
            indices.push(index);
            is_free.push(allowed == TRUE && edges.iter().all(|edge| edge.next == position));
        }
        let behaviours = shared.into_iter().map(|all| behaviour(alphabet, all, Preference::Simple));
        let behaviours = behaviours.collect::<Computed<_>>()?;
        Machine::following(alphabet, moves, behaviours, &indices, &is_free)?.minimized(alphabet)
    }

    /// The machine that makes the given moves, in which each output in turn is false wherever it
    /// may be, and whether any had a choice.
    pub(crate) fn as_given(
        alphabet: &mut Alphabet,
        moves: &[Vec<Edge>],
    ) -> Computed<(Machine, bool)> {
        let (mut behaviours, mut has_choice) = (Vec::new(), false);
        for edges in moves {
            let allowed = alphabet.diagrams.any(edges.iter().map(|edge| edge.condition))?;
            let chosen = behaviour(alphabet, allowed, Preference::False)?;
            has_choice |= chosen.rounds != allowed;
            behaviours.push(chosen);
        }
        let (indices, is_free) = (Vec::from_iter(0..moves.len()), vec![false; moves.len()]);
        Ok((Machine::following(alphabet, moves, behaviours, &indices, &is_free)?, has_choice))
    }

    /// The positions that the behaviours lead to. Edges to a position that allows all are left out.
    fn following(
        alphabet: &mut Alphabet,
        moves: &[Vec<Edge>],
        behaviours: Vec<Behaviour>,
        indices: &[usize],
        is_free: &[bool],
    ) -> Computed<Machine> {
        let (mut reached, mut numbers) = (vec![0], FxHashMap::from_iter([(0, 0)]));
        let mut states = Vec::new();
        while let Some(position) = reached.get(states.len()).map(|&position| position as usize) {
            let (behaviour, mut edges) = (indices[position], Vec::new());
            for edge in moves[position].iter().filter(|edge| !is_free[edge.next as usize]) {
                let rounds = alphabet.diagrams.and(edge.condition, behaviours[behaviour].rounds)?;
                if rounds != FALSE {
                    let next = *numbers.entry(edge.next).or_insert_with(|| {
                        reached.push(edge.next);
                        reached.len() as u32 - 1
                    });
                    edges.push(Edge { condition: alphabet.diagrams.exists(rounds)?, next });
                }
            }
            states.push(State { behaviour, edges: joined(alphabet, edges)? });
        }
        Ok(Machine { behaviours, states })
    }

    /// Merges the states that no inputs tell apart.
    fn minimized(self, alphabet: &mut Alphabet) -> Computed<Machine> {
        let classes = self.classes(alphabet)?;
        let (mut numbers, mut firsts) = (FxHashMap::default(), Vec::new());
        let number = |(class, state)| {
            *numbers.entry(class).or_insert_with(|| {
                firsts.push(state);
                firsts.len() as u32 - 1
            })
        };
        let merged: Vec<u32> = classes.into_iter().zip(&self.states).map(number).collect();
        let state = |first: &State| {
            Ok(State { behaviour: first.behaviour, edges: first.edges_by(&merged, alphabet)? })
        };
        let states = firsts.into_iter().map(state).collect::<Computed<_>>()?;
        Ok(Machine { behaviours: self.behaviours, states })
    }

    /// Splits classes until their members agree. Only a state whose successor has moved to a new
    /// class is looked at again, and it then differs from each member that is not looked at.
    fn classes(&self, alphabet: &mut Alphabet) -> Computed<Vec<u32>> {
        let mut classes = Vec::from_iter(self.states.iter().map(|state| state.behaviour as u32));
        let mut sizes = vec![0; self.behaviours.len()];
        let mut before = vec![Vec::new(); self.states.len()];
        for (number, state) in self.states.iter().enumerate() {
            sizes[state.behaviour] += 1;
            state.edges.iter().for_each(|edge| before[edge.next as usize].push(number));
        }
        let mut doubted = Vec::from_iter(0..self.states.len());
        while !doubted.is_empty() {
            let mut groups = FxHashMap::<_, Vec<usize>>::default();
            for state in doubted.drain(..) {
                let edges = self.states[state].edges_by(&classes, alphabet)?;
                groups.entry((classes[state], edges)).or_default().push(state);
            }
            // The largest group of a class goes last, and stays if it is all that is left.
            let mut groups = Vec::from_iter(groups.into_values());
            groups.sort_unstable_by_key(|members| (members.len(), members[0]));
            for members in groups {
                let old = classes[members[0]] as usize;
                if sizes[old] > members.len() {
                    sizes[old] -= members.len();
                    members.iter().for_each(|&state| classes[state] = sizes.len() as u32);
                    sizes.push(members.len());
                    doubted.extend(members.iter().flat_map(|&state| &before[state]));
                }
            }
            doubted.sort_unstable();
            doubted.dedup();
        }
        Ok(classes)
    }
}

impl State {
    /// The edges, with other numbers for the states.
    fn edges_by(&self, numbers: &[u32], alphabet: &mut Alphabet) -> Computed<Vec<Edge>> {
        let renumbered = |edge: &Edge| Edge { next: numbers[edge.next as usize], ..*edge };
        joined(alphabet, self.edges.iter().map(renumbered).collect())
    }
}

/// One edge to each next state, ascending.
fn joined(alphabet: &mut Alphabet, mut edges: Vec<Edge>) -> Computed<Vec<Edge>> {
    edges.sort_unstable_by_key(|edge| edge.next);
    let join = |same: &[Edge]| {
        let condition = alphabet.diagrams.any(same.iter().map(|edge| edge.condition))?;
        Ok(Edge { condition, next: same[0].next })
    };
    edges.chunk_by(|one, other| one.next == other.next).map(join).collect()
}

/// Narrows one of the sets of rounds to the allowed ones, if it still answers all inputs then, or
/// else adds those as a new set. Returns its index.
fn share(alphabet: &mut Alphabet, shared: &mut Vec<Bdd>, allowed: Bdd) -> Computed<usize> {
    for (index, rounds) in shared.iter_mut().enumerate().rev().take(TRIED) {
        let common = alphabet.diagrams.and(*rounds, allowed)?;
        if alphabet.diagrams.exists(common)? == TRUE {
            *rounds = common;
            return Ok(index);
        }
    }
    shared.push(allowed);
    Ok(shared.len() - 1)
}

/// Fixes one output after another, within the allowed rounds.
fn behaviour(alphabet: &mut Alphabet, allowed: Bdd, prefer: Preference) -> Computed<Behaviour> {
    let Alphabet { diagrams, outputs: variables, .. } = alphabet;
    let (mut rounds, mut outputs) = (allowed, Vec::new());
    for &output in variables.iter() {
        let (low, high) = (diagrams.and(rounds, !output)?, diagrams.and(rounds, output)?);
        let must_be_true = !diagrams.exists(low)?;
        let function = match prefer {
            Preference::False => must_be_true,
            Preference::Simple => {
                let must_be_false = !diagrams.exists(high)?;
                diagrams.between(must_be_true, must_be_false)?
            }
        };
        rounds = diagrams.choose(function, low, high)?;
        outputs.push(function);
    }
    Ok(Behaviour { outputs, rounds })
}
