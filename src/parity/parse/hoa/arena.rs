//! The game of an automaton. A round has three kinds of vertex:
//!
//! 1. a state, with the state's number as its id, where Odd, the environment, picks a set of steps;
//! 2. such a set, where Even, the controller, picks a step;
//! 3. a step, which has the priority of its colours and leads to its state.
//!
//! Equal sets and equal steps share a vertex. A step of priority 0 needs none.

use super::acceptance::Acceptance;
use super::body::ListedState;
use crate::Error;
use crate::parity::{Builder, Conventions, Game, Player};
use std::collections::{BTreeMap, HashMap};

struct Translation {
    builder: Builder,
    next_id: u64,
    steps: HashMap<(u32, u64), u64>,
    sets: HashMap<Vec<u64>, u64>,
}

pub(super) fn build(
    states: &BTreeMap<u32, ListedState>,
    start: u32,
    acceptance: &Acceptance,
) -> Result<Game, Error> {
    let next_id = states.last_key_value().map_or(0, |(&last, _)| u64::from(last) + 1);
    let mut arena = Translation {
        builder: Builder::new(),
        next_id,
        steps: HashMap::new(),
        sets: HashMap::new(),
    };
    for (&number, state) in states {
        let choose = |choice: &Vec<usize>| {
            let steps = choice.iter().map(|&at| &state.steps[at]);
            let steps = steps.map(|(to, colours)| arena.step(*to, acceptance.priority(colours)));
            let steps = steps.collect();
            arena.set(steps)
        };
        let sets: Vec<u64> = state.choices.iter().map(choose).collect();
        let name = state.name.map_or_else(|| format!("state {number}"), unescape);
        arena.builder.named(number.into(), 0, Player::Odd, sets, &name);
    }
    arena.builder.start(start.into());
    Ok(Game { realizability: true, ..arena.builder.finish(Conventions::default())? })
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

/// A name on one line, without the backslashes that protect its quotes.
fn unescape(name: &str) -> String {
    let mut characters = name.chars();
    let next =
        || characters.next().and_then(|c| if c == '\\' { characters.next() } else { Some(c) });
    std::iter::from_fn(next).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
