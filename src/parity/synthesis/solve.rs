//! Decides realizability by a parity game that holds only some of the environment's choices.
//!
//! A state with few choices has them all. Any other begins with a handful. If the environment wins
//! that game, it wins. If the controller does, the guards tell whether its strategy answers all
//! inputs, and the inputs that it does not answer become new choices. So a state with 2^n choices
//! costs only those that matter.

use super::Specification;
use super::choices::{self, Choice};
use super::diagrams::{Bdd, Computed, FALSE, TRUE};
use crate::checker::Verified;
use crate::checker::parity::Strategies;
use crate::checker::synthesis::{Automaton, Claim, Position, Step};
use crate::parity::{Algorithm, Builder, Conventions, Game, Player, solve};
use crate::{Error, Limits};
use rustc_hash::FxHashMap;

/// A state has all its choices if they are found within this many cases, and more for each
/// transition.
const CASES: (usize, usize) = (32, 4);
/// Any other gains at most this many choices at a time.
const BATCH: usize = 16;

/// What the game knows of one state.
#[derive(Clone)]
struct Options {
    /// For each transition, the inputs under which it is open.
    open: Vec<Bdd>,
    choices: Vec<Choice>,
    is_complete: bool,
}

/// The game, solved. Its first vertices are the states, with priority 0.
struct Solved {
    /// For each state, the vertex of each transition, and of each choice.
    transitions: Vec<Vec<u32>>,
    choices: Vec<Vec<u32>>,
    strategies: Strategies,
    /// For each vertex, its position in the strategies' order, and the first later one whose
    /// priority is above 0.
    positions: Vec<u32>,
    fences: Vec<u32>,
}

impl Specification {
    /// Proves that some controller meets the specification, or that none does.
    pub fn solve(&mut self, algorithm: Algorithm, limits: &Limits) -> Result<Verified, Error> {
        self.begin("solve", limits)?;
        let mut options = self.first_options()?;
        loop {
            let solved = Solved::of(&self.automaton, &options, algorithm, limits)?;
            if !solved.controller_wins(self.automaton.start) {
                let positions = self.environment(&options, &solved)?;
                return self.prove(Claim::Unrealizable, positions, limits);
            } else if !self.refine(&mut options, &solved)? {
                let positions = self.controller_positions(&options, &solved)?;
                return self.prove(Claim::Realizable, positions, limits);
            }
        }
    }

    fn first_options(&mut self) -> Result<Vec<Options>, Error> {
        // Large automata repeat a few lists of guards.
        let (mut all, mut first_with) = (Vec::<Options>::new(), FxHashMap::default());
        for state in 0..self.automaton.states.len() {
            let guards = self.guards(state as u32);
            let first = *first_with.entry(guards.clone()).or_insert(state);
            if first < state {
                all.push(all[first].clone());
                continue;
            }
            let diagrams = &mut self.alphabet.diagrams;
            let open = guards.into_iter().map(|guard| diagrams.exists(guard));
            let open: Vec<Bdd> = open.collect::<Computed<_>>()?;
            let complete = choices::all(diagrams, &open, CASES.0 + CASES.1 * open.len())?;
            let (is_complete, order) = (complete.is_some(), Vec::from_iter(0..open.len()));
            let choices = match complete {
                Some(choices) => choices,
                None => choices::hardest(diagrams, &open, &order, TRUE, BATCH)?,
            };
            all.push(Options { open, choices, is_complete });
        }
        Ok(all)
    }

    /// Adds choices wherever the controller's strategy leaves inputs unanswered, if anywhere.
    /// They are new, since they hold no kept transition and each old one does.
    fn refine(&mut self, options: &mut [Options], solved: &Solved) -> Computed<bool> {
        let (diagrams, mut has_grown) = (&mut self.alphabet.diagrams, false);
        for (state, Options { open, choices, is_complete }) in options.iter_mut().enumerate() {
            if *is_complete || !solved.controller_wins(state as u32) {
                continue;
            }
            let answered = diagrams.any(solved.kept(state).map(|transition| open[transition]))?;
            let mut best_first = Vec::from_iter(0..open.len());
            best_first.sort_by_key(|&transition| solved.rank(state, transition));
            choices.extend(choices::hardest(diagrams, open, &best_first, !answered, BATCH)?);
            has_grown |= answered != TRUE;
        }
        Ok(has_grown)
    }

    /// Few states that the controller can keep to, with every kept transition between them.
    fn controller_positions(
        &mut self,
        options: &[Options],
        solved: &Solved,
    ) -> Computed<Vec<Position>> {
        let Specification { automaton, alphabet, .. } = self;
        let (mut reached, mut done) = (Reached::new(automaton), 0);
        while let Some(state) = reached.states.get(done).map(|&state| state as usize) {
            let (transitions, open) = (&automaton.states[state], &options[state].open);
            let mut kept = Vec::from_iter(solved.kept(state));
            kept.sort_by_key(|&t| {
                let is_new = reached.position(transitions[t].target).is_none();
                (is_new, open[t] != TRUE, solved.rank(state, t))
            });
            let mut answered = FALSE;
            for transition in kept {
                let more = alphabet.diagrams.or(answered, open[transition])?;
                if std::mem::replace(&mut answered, more) != more {
                    reached.visit(transitions[transition].target);
                }
            }
            done += 1;
        }
        let position = |&state: &u32| {
            let step = |transition: usize| {
                let next = reached.position(automaton.states[state as usize][transition].target)?;
                Some(Step { transition: transition as u32, next })
            };
            let steps = solved.kept(state as usize).filter_map(step).collect();
            Position { state, latches: Vec::new(), inputs: Vec::new(), steps }
        };
        Ok(reached.states.iter().map(position).collect())
    }

    /// The environment's inputs in each state that it can be led to.
    fn environment(&mut self, options: &[Options], solved: &Solved) -> Computed<Vec<Position>> {
        let Specification { automaton, alphabet, .. } = self;
        let (mut reached, mut positions) = (Reached::new(automaton), Vec::new());
        while let Some(&state) = reached.states.get(positions.len()) {
            let Options { open, choices, .. } = &options[state as usize];
            let choice = &choices[solved.chosen(state as usize)];
            let mut exactly = TRUE;
            for (transition, &condition) in open.iter().enumerate() {
                let is_closed = choice.binary_search(&transition).is_err();
                exactly = alphabet.diagrams.and(exactly, condition.negated_if(is_closed))?;
            }
            let step = |&transition: &usize| {
                let next = reached.visit(automaton.states[state as usize][transition].target);
                Step { transition: transition as u32, next }
            };
            let (steps, (inputs, _)) =
                (choice.iter().map(step).collect(), alphabet.example(exactly));
            positions.push(Position { state, latches: Vec::new(), inputs, steps });
        }
        Ok(positions)
    }
}

/// States, numbered as they are reached from the start.
struct Reached {
    states: Vec<u32>,
    positions: Vec<Option<u32>>,
}

impl Reached {
    fn new(automaton: &Automaton) -> Reached {
        let mut reached = Reached { states: vec![], positions: vec![None; automaton.states.len()] };
        reached.visit(automaton.start);
        reached
    }

    fn position(&self, state: u32) -> Option<u32> {
        self.positions[state as usize]
    }

    fn visit(&mut self, state: u32) -> u32 {
        *self.positions[state as usize].get_or_insert_with(|| {
            self.states.push(state);
            self.states.len() as u32 - 1
        })
    }
}

/// The vertices after the states. The controller owns them all, and equal ones are shared.
struct Inner {
    first: u32,
    vertices: Vec<(u64, Vec<u32>)>,
    numbers: FxHashMap<(u64, Vec<u32>), u32>,
}

impl Inner {
    fn vertex(&mut self, priority: u64, successors: Vec<u32>) -> u32 {
        if let (0, &[only]) = (priority, successors.as_slice()) {
            return only;
        }
        *self.numbers.entry((priority, successors)).or_insert_with_key(|vertex| {
            self.vertices.push(vertex.clone());
            self.first + self.vertices.len() as u32 - 1
        })
    }

    fn game(self, choices: &[Vec<u32>]) -> Result<Game, Error> {
        let states = choices.iter().map(|choices| (0, Player::Odd, choices));
        let inner = self.vertices.iter().map(|(priority, next)| (*priority, Player::Even, next));
        let mut builder = Builder::new();
        for ((priority, owner, successors), id) in states.chain(inner).zip(0..) {
            builder.vertex(id, priority, owner, successors.iter().map(|&next| next.into()));
        }
        builder.finish(Conventions { dead_ends_lose: true, ..Conventions::default() })
    }
}

impl Solved {
    fn of(
        automaton: &Automaton,
        options: &[Options],
        algorithm: Algorithm,
        limits: &Limits,
    ) -> Result<Solved, Error> {
        let first = options.len() as u32;
        let mut inner = Inner { first, vertices: Vec::new(), numbers: FxHashMap::default() };
        let (mut transitions, mut choices) = (Vec::new(), Vec::new());
        for (leaving, options) in automaton.states.iter().zip(options) {
            let own =
                Vec::from_iter(leaving.iter().map(|t| inner.vertex(t.priority, vec![t.target])));
            let vertex =
                |choice: &Choice| inner.vertex(0, choice.iter().map(|&t| own[t]).collect());
            choices.push(Vec::from_iter(options.choices.iter().map(vertex)));
            transitions.push(own);
        }
        let game = inner.game(&choices)?;
        let strategies = solve::strategies(&game, algorithm, u64::MAX, limits)?;
        let (mut positions, mut fences) = (vec![0; game.ids.len()], vec![0; game.ids.len()]);
        let mut fence = u32::MAX;
        for (position, &v) in strategies.order.iter().enumerate().rev() {
            (positions[v as usize], fences[v as usize]) = (position as u32, fence);
            if game.priorities[v as usize] > 0 {
                fence = position as u32;
            }
        }
        Ok(Solved { transitions, choices, strategies, positions, fences })
    }

    fn controller_wins(&self, vertex: u32) -> bool {
        self.strategies.winners[vertex as usize] == Some(Player::Even)
    }

    /// Lesser for a transition that is better for the controller.
    fn rank(&self, state: usize, transition: usize) -> u32 {
        let vertex = self.transitions[state][transition];
        if self.controller_wins(vertex) { self.positions[vertex as usize] } else { u32::MAX }
    }

    /// The transitions that the order lets the controller take from a state that it wins. They
    /// include its strategy's, since a choice has priority 0 and so no later fence than its state.
    fn kept(&self, state: usize) -> impl Iterator<Item = usize> {
        let transitions = 0..self.transitions[state].len();
        transitions.filter(move |&transition| self.rank(state, transition) < self.fences[state])
    }

    /// The index of the environment's choice in a state that it wins.
    fn chosen(&self, state: usize) -> usize {
        let is_taken = |&vertex: &u32| Some(vertex) == self.strategies.moves[state];
        // A solver with no move there gets any choice, and the checker's refusal.
        self.choices[state].iter().position(is_taken).unwrap_or(0)
    }
}
