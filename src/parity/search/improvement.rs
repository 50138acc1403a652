//! Strategy improvement, in which Even may halt play before any vertex (after Björklund and
//! Vorobyov, 2007).
//!
//! Both players' moves make a forest of finite plays, rooted at the halt. Every cycle is Even's, and
//! best of all for Even. Two finite plays are compared by the highest vertex that only one of them
//! visits, which jump pointers find in O(log n), so memory is linear for any number of priorities.
//! Odd improves until the reply is best, and then Even makes every switch that gains.

use super::graph::Graph;
use super::{Regions, Resumable};
use crate::parity::Player;
use std::cell::Cell;

/// The depth of a vertex whose play never halts.
const ENDLESS: u32 = u32::MAX;
const UNKNOWN: u32 = u32::MAX - 1;

pub(super) struct Improvement<'a> {
    graph: &'a Graph<'a>,
    moves: Vec<u32>,
    /// Whether Even halts in front of a vertex.
    halts: Vec<bool>,
    /// One node for each vertex, and last the root.
    forest: Vec<PlayNode>,
    /// Comparisons count their steps too, which in deep forests take most of the time.
    work: Cell<u64>,
}

#[derive(Clone, Copy)]
struct PlayNode {
    /// Distinct, in the order of the levels and with their parity.
    weight: u32,
    depth: u32,
    parent: u32,
    jump: u32,
    /// The greatest weight from this node up to `jump`, without the latter.
    jumped: u32,
}

impl<'a> Improvement<'a> {
    pub(super) fn new(graph: &'a Graph<'a>) -> Improvement<'a> {
        let root = graph.len() as u32;
        let node = PlayNode { weight: 0, depth: 0, parent: root, jump: root, jumped: 0 };
        let mut forest = vec![node; graph.len() + 1];
        for (ranked, rank) in graph.descending().into_iter().rev().zip(1..) {
            forest[ranked.vertex() as usize].weight = 2 * rank + ranked.favoured() as u32;
        }
        let moves = graph.vertices().map(|v| graph.successors.of(v)[0]).collect();
        Improvement { graph, moves, halts: vec![true; graph.len()], forest, work: Cell::new(0) }
    }

    fn root(&self) -> u32 {
        self.graph.len() as u32
    }

    /// The node at which play goes on after a move to `v`.
    fn entered(&self, v: u32) -> u32 {
        if self.halts[v as usize] { self.root() } else { v }
    }

    fn evaluate(&mut self) {
        self.forest[..self.graph.len()].iter_mut().for_each(|node| node.depth = UNKNOWN);
        let mut path = Vec::new();
        for first in self.graph.vertices() {
            let mut parent = first;
            while self.forest[parent as usize].depth == UNKNOWN {
                self.forest[parent as usize].depth = ENDLESS;
                path.push(parent);
                parent = self.entered(self.moves[parent as usize]);
            }
            if self.forest[parent as usize].depth == ENDLESS {
                path.clear();
            }
            while let Some(v) = path.pop() {
                let (weight, above) =
                    (self.forest[v as usize].weight, self.forest[parent as usize]);
                let far = self.forest[above.jump as usize];
                let even =
                    above.depth - far.depth == far.depth - self.forest[far.jump as usize].depth;
                let (jump, jumped) = match even {
                    true => (far.jump, weight.max(above.jumped).max(far.jumped)),
                    false => (parent, weight),
                };
                self.forest[v as usize] =
                    PlayNode { weight, depth: above.depth + 1, parent, jump, jumped };
                parent = v;
            }
        }
    }

    /// The player who prefers the play from node `a` to that from node `b`, unless they are equal.
    fn prefers(&self, mut a: u32, mut b: u32) -> Option<Player> {
        let node = |v: u32| &self.forest[v as usize];
        match (node(a).depth == ENDLESS, node(b).depth == ENDLESS) {
            (true, true) => return None,
            (true, false) => return Some(Player::Even),
            (false, true) => return Some(Player::Odd),
            (false, false) => {}
        }
        let climb = |v: &mut u32, top: &mut u32, far: bool| {
            self.work.update(|work| work + 1);
            let PlayNode { weight, parent, jump, jumped, .. } = *node(*v);
            (*v, *top) = if far { (jump, jumped.max(*top)) } else { (parent, weight.max(*top)) };
        };
        let (mut only_a, mut only_b) = (0, 0);
        let depth = node(a).depth.min(node(b).depth);
        for (v, top) in [(&mut a, &mut only_a), (&mut b, &mut only_b)] {
            while node(*v).depth > depth {
                let far = node(node(*v).jump).depth >= depth;
                climb(v, top, far);
            }
        }
        while a != b {
            let far = node(a).jump != node(b).jump;
            climb(&mut a, &mut only_a, far);
            climb(&mut b, &mut only_b, far);
        }
        let favoured = Player::favoured_by(only_a.max(only_b).into());
        (only_a != only_b).then(|| if only_a > only_b { favoured } else { favoured.opponent() })
    }

    /// Switches each of the player's vertices to its best successor. Says whether any changed.
    fn switch(&mut self, player: Player) -> bool {
        let (graph, mut changed) = (self.graph, false);
        for v in graph.vertices().filter(|&v| graph.owner(v) == player) {
            for &w in graph.successors.of(v) {
                let (new, old) = (self.entered(w), self.entered(self.moves[v as usize]));
                if new != old && self.prefers(new, old) == Some(player) {
                    (self.moves[v as usize], changed) = (w, true);
                }
            }
        }
        changed
    }
}

impl Resumable for Improvement<'_> {
    fn step(&mut self) -> bool {
        *self.work.get_mut() += 2 * self.graph.size();
        self.evaluate();
        if self.switch(Player::Odd) {
            return false;
        }
        let mut changed = false;
        for v in self.graph.vertices() {
            if self.halts[v as usize] && self.prefers(v, self.root()) == Some(Player::Even) {
                (self.halts[v as usize], changed) = (false, true);
            }
        }
        !(self.switch(Player::Even) || changed)
    }

    fn work(&self) -> u64 {
        self.work.get()
    }

    fn regions(&mut self) -> Regions {
        let winner =
            |node: &PlayNode| if node.depth == ENDLESS { Player::Even } else { Player::Odd };
        let winners = self.forest[..self.graph.len()].iter().map(winner).collect();
        Regions { winners, moves: std::mem::take(&mut self.moves), order: None }
    }
}
