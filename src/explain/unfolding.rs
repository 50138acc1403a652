//! A strategy unfolded into a graph of positions, nearest first, up to a size.
//!
//! Every position at which the graph stops says why. Nothing is guessed to make it go on.

use super::contest::{self, Contest, Guidance, Side};
use crate::Limits;
use std::collections::{HashMap, VecDeque};

/// The reader is offered this many moves in one position.
pub(super) const MOVES_OFFERED: usize = 120;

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
    solves: &'a dyn Fn(&C::State) -> bool,
    limits: &'a Limits,
    nodes: Vec<Unfolded<C::State>>,
    index: HashMap<C::Key, usize>,
    /// The unexplored nodes, and some that were explored out of turn.
    queue: VecDeque<usize>,
}

impl<S: Clone> Unfolding<S> {
    /// Unfolds about `size` positions. At a leaf that `solves` accepts it solves on, until the
    /// limits are reached. With `deep`, some lines are first followed to their ends.
    pub(super) fn of<C: Contest<State = S>>(
        contest: &C,
        size: usize,
        deep: bool,
        solves: &dyn Fn(&S) -> bool,
        limits: &Limits,
    ) -> Unfolding<S> {
        let (nodes, index, queue) = (Vec::new(), HashMap::new(), VecDeque::new());
        let mut builder = Unfolder { contest, solves, limits, nodes, index, queue };
        let starts: Vec<usize> =
            contest.starts().iter().map(|start| builder.node(start.state.clone())).collect();
        for &start in starts.iter().filter(|_| deep) {
            builder.follow(start, size / 2);
        }
        while let Some(node) = builder.queue.pop_front().filter(|_| builder.has_room(size)) {
            builder.explore(node);
            limits.report_progress(format!("{} positions", builder.nodes.len()));
        }
        Unfolding { nodes: builder.nodes, starts }
    }
}

impl<C: Contest> Unfolder<'_, C> {
    fn has_room(&self, size: usize) -> bool {
        self.nodes.len() < size && self.limits.poll().is_ok()
    }

    fn node(&mut self, state: C::State) -> usize {
        *self.index.entry(self.contest.key(&state)).or_insert_with(|| {
            let ending = self.contest.ending(&state);
            let next = ending.map_or(Next::Unexplored, |ending| Next::Over(ending.to_string()));
            self.queue.push_back(self.nodes.len());
            self.nodes.push(Unfolded { state, next });
            self.nodes.len() - 1
        })
    }

    /// Explores one line until it ends, meets explored ground or the graph has this size.
    fn follow(&mut self, mut node: usize, size: usize) {
        while self.has_room(size) && matches!(self.nodes[node].next, Next::Unexplored) {
            self.explore(node);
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

    /// Explores a node, and the proof's first reply to each of the reader's moves there.
    fn explore(&mut self, node: usize) {
        if !matches!(self.nodes[node].next, Next::Unexplored) {
            return;
        }
        let (contest, state) = (self.contest, self.nodes[node].state.clone());
        if contest.mover(&state) == Side::Proof {
            self.nodes[node].next = self.reply(&state);
            return;
        }
        let mut legal = contest.moves(&state);
        let steps = legal.by_ref().take(MOVES_OFFERED).flat_map(|m| contest.after(&state, &m));
        let moves: Vec<_> = steps.map(|step| (step.played, self.node(step.state))).collect();
        for &(_, child) in &moves {
            if contest.mover(&self.nodes[child].state) == Side::Proof {
                self.explore(child);
            }
        }
        self.nodes[node].next = Next::Choice { moves, more: legal.next().is_some() };
    }

    fn reply(&mut self, state: &C::State) -> Next {
        let leaf = match self.contest.answer(state) {
            Guidance::Move(_) => None,
            Guidance::Leaf(reason) if (self.solves)(state) && self.limits.poll().is_ok() => {
                Some(reason)
            }
            Guidance::Leaf(reason) => return Next::Leaf(reason),
        };
        match contest::reply(self.contest, state, &self.limits.for_instance()) {
            Ok((step, _)) => Next::Reply { played: step.played, to: self.node(step.state), leaf },
            Err(error) => Next::Leaf(leaf.unwrap_or_else(|| error.to_string())),
        }
    }
}
