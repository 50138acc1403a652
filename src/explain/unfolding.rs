//! A strategy unfolded into a graph of positions, nearest first, up to a size.
//!
//! Every position at which the graph stops says why. Nothing is guessed to make it go on.

use super::contest::{Contest, Side};
use crate::Limits;
use std::collections::HashMap;

/// The moves that are offered where a position has too many to offer them all.
pub(super) const MOVES_OFFERED: usize = 120;
/// Leaves are solved together, as soon as this many are waiting.
const BATCH: usize = 256;

/// Solves what it can of some leaves, so that the contest then names a move in them.
pub(super) type LeafSolver<'a, S> = &'a dyn Fn(&mut [S], &Limits);

/// How far to unfold.
pub(super) struct Reach<'a, S> {
    /// What the positions and the reader's moves may cost in all.
    pub budget: usize,
    pub position_cost: &'a dyn Fn(&S) -> usize,
    pub move_cost: usize,
    /// A position with more moves than this gets only its first [`MOVES_OFFERED`].
    pub most_moves: usize,
    /// Whether a line from each start is first followed to its end.
    pub deep: bool,
    pub solve: LeafSolver<'a, S>,
}

pub(super) struct Unfolding<S> {
    pub nodes: Vec<Unfolded<S>>,
    /// The node of each of the contest's starts.
    pub starts: Vec<usize>,
}

pub(super) struct Unfolded<S> {
    pub state: S,
    pub next: Next,
}

pub(super) enum Next {
    /// The reader's moves, and whether further ones are legal.
    Choice {
        moves: Vec<(String, usize)>,
        more: bool,
    },
    /// The proof's move. `leaf` is why the position had to be solved, if it had to be.
    Reply {
        played: String,
        to: usize,
        leaf: Option<String>,
    },
    Over(String),
    /// The proof names no move, for this reason, and the position was not solved.
    Leaf(String),
    /// The graph had reached its size, or a limit.
    Unexplored,
}

struct Unfolder<'a, C: Contest> {
    contest: &'a C,
    reach: &'a Reach<'a, C::State>,
    limits: &'a Limits,
    spent: usize,
    nodes: Vec<Unfolded<C::State>>,
    index: HashMap<C::Key, usize>,
    /// The leaves that the solver has not seen.
    waiting: Vec<usize>,
}

impl<S> Reach<'_, S> {
    /// About this many positions of the proof itself.
    pub(super) fn positions(budget: usize) -> Self {
        Reach {
            budget,
            position_cost: &|_| 1,
            move_cost: 0,
            most_moves: MOVES_OFFERED,
            deep: false,
            solve: &|_, _| {},
        }
    }
}

impl<S: Clone> Unfolding<S> {
    /// Unfolds until the game is whole, the budget is spent or the limits are reached.
    pub(super) fn of<C: Contest<State = S>>(
        contest: &C,
        reach: &Reach<S>,
        limits: &Limits,
    ) -> Unfolding<S> {
        let (nodes, index, waiting) = (Vec::new(), HashMap::new(), Vec::new());
        let mut builder = Unfolder { contest, reach, limits, spent: 0, nodes, index, waiting };
        let starts: Vec<usize> =
            contest.starts().iter().map(|start| builder.node(start.state.clone())).collect();
        for &start in starts.iter().filter(|_| reach.deep) {
            builder.follow(start);
        }
        builder.spread();
        Unfolding { nodes: builder.nodes, starts }
    }
}

impl<C: Contest> Unfolder<'_, C> {
    fn has_room(&self, budget: usize) -> bool {
        self.spent < budget && self.limits.poll().is_ok()
    }

    fn node(&mut self, state: C::State) -> usize {
        *self.index.entry(self.contest.key(&state)).or_insert_with(|| {
            let ending = self.contest.ending(&state);
            let next = ending.map_or(Next::Unexplored, |ending| Next::Over(ending.to_string()));
            self.spent += (self.reach.position_cost)(&state);
            self.nodes.push(Unfolded { state, next });
            self.nodes.len() - 1
        })
    }

    /// Explores one line until it ends, meets explored ground or half the budget is spent.
    fn follow(&mut self, mut node: usize) {
        let budget = self.reach.budget / 2;
        while self.has_room(budget) && matches!(self.nodes[node].next, Next::Unexplored) {
            self.explore(node);
            self.solve_waiting();
            let replied = |&(_, child): &(String, usize)| match self.nodes[child].next {
                Next::Reply { to, .. } => Some(to),
                Next::Unexplored => Some(child),
                _ => None,
            };
            node = match &self.nodes[node].next {
                Next::Choice { moves, .. } => moves.iter().find_map(replied).unwrap_or(node),
                Next::Reply { to, .. } => *to,
                _ => node,
            };
        }
    }

    /// Explores the nodes in the order of their finding. The leaves that one layer of them leads to
    /// are solved before the next layer, so that what follows a near leaf is near too.
    fn spread(&mut self) {
        let (mut node, mut layer_end) = (0, self.nodes.len());
        while node < layer_end && self.has_room(self.reach.budget) {
            self.explore(node);
            node += 1;
            if node == layer_end || self.waiting.len() >= BATCH {
                self.solve_waiting();
            }
            if node == layer_end {
                layer_end = self.nodes.len();
            }
            self.limits.report_progress(format!("{} positions", self.nodes.len()));
        }
        self.solve_waiting();
    }

    /// Explores a node, and the proof's first reply to each of the reader's moves there.
    fn explore(&mut self, node: usize) {
        if !matches!(self.nodes[node].next, Next::Unexplored) {
            return;
        }
        let (contest, state) = (self.contest, self.nodes[node].state.clone());
        if contest.mover(&state) == Side::Proof {
            self.nodes[node].next = match contest.stated_move(&state) {
                Ok(ply) => Next::Reply { played: ply.played, to: self.node(ply.state), leaf: None },
                Err(reason) => {
                    self.waiting.push(node);
                    Next::Leaf(reason)
                }
            };
            return;
        }
        let mut legal: Vec<_> = contest.moves(&state).take(self.reach.most_moves + 1).collect();
        let more = legal.len() > self.reach.most_moves;
        if more {
            legal.truncate(MOVES_OFFERED);
        }
        let steps = legal.iter().flat_map(|played| contest.after(&state, played));
        let moves: Vec<_> = steps.map(|step| (step.played, self.node(step.state))).collect();
        for &(_, child) in &moves {
            if contest.mover(&self.nodes[child].state) == Side::Proof {
                self.explore(child);
            }
        }
        self.spent += moves.len() * self.reach.move_cost;
        self.nodes[node].next = Next::Choice { moves, more };
    }

    fn solve_waiting(&mut self) {
        let leaves = std::mem::take(&mut self.waiting);
        let mut states: Vec<_> = leaves.iter().map(|&n| self.nodes[n].state.clone()).collect();
        (self.reach.solve)(&mut states, &self.limits.for_instance());
        for (node, state) in leaves.into_iter().zip(states) {
            if let Next::Leaf(reason) = &self.nodes[node].next
                && let Ok(ply) = self.contest.stated_move(&state)
            {
                let leaf = Some(reason.clone());
                let to = self.node(ply.state);
                self.nodes[node].next = Next::Reply { played: ply.played, to, leaf };
            }
        }
    }
}
