//! The game of an automaton. A round has three kinds of vertex:
//!
//! 1. a state, with the state's number as its id, where Odd, the environment, picks a set of steps;
//! 2. such a set, where Even, the controller, picks a step;
//! 3. a step, which has the priority of its colours and leads to its state.
//!
//! Equal sets and equal steps share a vertex. A step of priority 0 needs none. Stored certificates
//! hold these games, so the order in which ids are given out must not change.

use super::Document;
use super::acceptance::Acceptance;
use super::tokens::unescape;
use crate::Error;
use crate::parity::synthesis::choices::{self, Choice};
use crate::parity::synthesis::diagrams::{Bdd, Computed, Diagrams, FALSE};
use crate::parity::{Builder, Conventions, Game, Player};
use std::collections::{BTreeMap, HashMap};

struct Translation {
    builder: Builder,
    next_id: u64,
    steps: HashMap<(u32, u64), u64>,
    sets: HashMap<Vec<u64>, u64>,
}

pub(super) fn build(document: &Document, acceptance: &Acceptance) -> Result<Game, Error> {
    let Document { header, states, .. } = document;
    let mut specification = document.under(acceptance)?;
    let next_id = states.last_key_value().map_or(0, |(&last, _)| u64::from(last) + 1);
    let mut arena = Translation {
        builder: Builder::new(),
        next_id,
        steps: HashMap::new(),
        sets: HashMap::new(),
    };
    for (&number, state) in states {
        let mut guards = BTreeMap::new();
        for edge in &state.edges {
            let guard = specification.function(edge.guard);
            let union = guards.entry((edge.target, &edge.colours)).or_insert(FALSE);
            *union = specification.alphabet.diagrams.or(*union, guard)?;
        }
        let (steps, guards): (Vec<_>, Vec<_>) = guards.into_iter().unzip();
        let owner = header.owners.as_ref().map(|owners| owners[number as usize]);
        let choose = |choice: Choice| {
            let steps = choice.into_iter().map(|at| steps[at]);
            let steps = steps.map(|(to, colours)| arena.step(to, acceptance.priority(colours)));
            let steps = steps.collect();
            arena.set(steps)
        };
        let choices = choices(&mut specification.alphabet.diagrams, &guards, owner)?;
        let sets: Vec<u64> = choices.into_iter().map(choose).collect();
        let name = state.name.map_or_else(|| format!("state {number}"), unescape);
        let name = name.replace(char::is_control, " ");
        arena.builder.named(number.into(), 0, Player::Odd, sets, &name);
    }
    arena.builder.start(header.start.into());
    Ok(Game { realizability: true, ..arena.builder.finish(Conventions::default())? })
}

/// The sets of steps, ascending. The environment picks one, and the controller a step in it.
fn choices(
    diagrams: &mut Diagrams,
    guards: &[Bdd],
    owner: Option<Player>,
) -> Result<Vec<Choice>, Error> {
    let Some(owner) = owner else {
        let open = guards.iter().map(|&guard| diagrams.exists(guard));
        let open: Vec<Bdd> = open.collect::<Computed<_>>()?;
        let mut all = choices::all(diagrams, &open, usize::MAX)?.expect("the effort has no bound");
        all.sort_unstable();
        return Ok(all);
    };
    let open = Vec::from_iter((0..guards.len()).filter(|&at| guards[at] != FALSE));
    // As in Spot, a state with no transition rejects, whoever owns it.
    Ok(match owner == Player::Even || open.is_empty() {
        true => vec![open],
        false => open.into_iter().map(|step| vec![step]).collect(),
    })
}

impl Translation {
    fn step(&mut self, target: u32, priority: u64) -> u64 {
        if priority == 0 {
            return target.into();
        }
        *self.steps.entry((target, priority)).or_insert_with(|| {
            self.builder.vertex(self.next_id, priority, Player::Even, [target.into()]);
            self.next_id += 1;
            self.next_id - 1
        })
    }

    fn set(&mut self, mut steps: Vec<u64>) -> u64 {
        steps.sort_unstable();
        steps.dedup();
        *self.sets.entry(steps).or_insert_with_key(|steps| {
            let id = self.next_id;
            self.next_id += 1;
            if steps.is_empty() {
                // A run that cannot go on is rejected.
                self.builder.named(id, 1, Player::Even, [id], "no transition");
            } else {
                self.builder.vertex(id, 0, Player::Even, steps.iter().copied());
            }
            id
        })
    }
}
