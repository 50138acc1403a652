//! Tangle learning (van Dijk, CAV 2018).
//!
//! A tangle is a strongly connected set, with a strategy, in which one player wins every cycle. The
//! opponent must leave it, so it is attracted as a whole once all its exits are. Each pass down the
//! levels learns a new tangle, at the latest in the lowest region. One with no exit is won.
//! Those are removed together after the pass, since a game can have as many as it has vertices.

use super::bits::VertexSet;
use super::components::Components;
use super::decomposition::{Decomposition, Region};
use super::graph::{Graph, NONE};
use super::{Regions, Resumable};
use crate::parity::Player;
use rustc_hash::FxHashSet;

pub(super) struct TangleLearning<'a> {
    pub parts: Decomposition<'a>,
    components: Components,
    tangles: Vec<Tangle>,
    /// For each vertex, each player's tangles that have it as an exit.
    entered_from: Vec<[Vec<Entry>; 2]>,
    /// For each player, the vertices that have such a tangle.
    exits: [VertexSet; 2],
    /// A fingerprint of each tangle, since a subgame can yield the same one in pass after pass.
    known: FxHashSet<u64>,
    /// The component in hand. Empty between uses.
    members: VertexSet,
    /// For each player, the vertices of the tangles with no exit that this pass has found.
    won: [Vec<u32>; 2],
}

struct Tangle {
    /// Each vertex with its move.
    moves: Vec<(u32, u32)>,
    exits: Vec<u32>,
    /// The exit that was last found free, and likely still is.
    escape: u32,
}

/// A tangle, and its highest vertex. The tangle is offered only while that is free.
#[derive(Clone)]
struct Entry {
    tangle: u32,
    top: u32,
}

impl Tangle {
    /// Joins the region that begins at `floor`, if no exit is free and no vertex is in another.
    #[inline]
    fn offer(&mut self, parts: &mut Decomposition, floor: usize) {
        let free = |v: u32| parts.subgame.free.has(v);
        if free(self.escape) {
            return;
        }
        if let Some(&escape) = self.exits.iter().find(|&&w| free(w)) {
            self.escape = escape;
            parts.subgame.work += 4;
            return;
        }
        let usable = |&&(v, _): &&(u32, u32)| free(v) || parts.is_above(floor, v);
        let usable = self.moves.iter().take_while(usable).count();
        parts.subgame.work += (usable + self.exits.len()) as u64 / 2;
        if usable == self.moves.len() {
            let first = parts.taken.len();
            for &(v, next) in &self.moves {
                if parts.subgame.free.has(v) {
                    parts.subgame.take(v, next, &mut parts.taken);
                }
            }
            parts.number(first);
        }
    }
}

impl<'a> TangleLearning<'a> {
    pub(super) fn new(graph: &'a Graph<'a>) -> TangleLearning<'a> {
        TangleLearning {
            parts: Decomposition::new(graph),
            components: Components::new(graph.len()),
            tangles: Vec::new(),
            entered_from: vec![Default::default(); graph.len()],
            exits: [(); 2].map(|()| VertexSet::from_fn(graph.len(), |_| false)),
            known: FxHashSet::default(),
            members: VertexSet::from_fn(graph.len(), |_| false),
            won: Default::default(),
        }
    }

    /// Attracts vertices and tangles to all that is taken from `floor` on.
    pub(super) fn attract(&mut self, player: Player, floor: usize) {
        let parts = &mut self.parts;
        let mut from = floor;
        while from < parts.taken.len() {
            parts.subgame.attract(player, &mut parts.taken, from);
            parts.number(from);
            let end = parts.taken.len();
            for at in from..end {
                let exit = parts.taken[at];
                if !self.exits[player as usize].has(exit) {
                    continue;
                }
                let entries = &self.entered_from[exit as usize][player as usize];
                parts.subgame.work += entries.len() as u64;
                for entry in entries {
                    if parts.subgame.free.has(entry.top) {
                        self.tangles[entry.tangle as usize].offer(parts, floor);
                    }
                }
            }
            from = end;
        }
    }

    /// Learns the tangles of the lowest region.
    fn learn(&mut self, Region { player, floor, .. }: Region) {
        let TangleLearning { parts, components, tangles, entered_from, exits, known, members, won } =
            self;
        let any_exit = &mut exits[player as usize];
        let is_inner = floor >= parts.places.len();
        let (graph, moves) = (parts.subgame.graph, &parts.subgame.moves);
        let kept = |v: u32| match &moves[v as usize] {
            _ if graph.owner(v) != player => graph.successors.of(v),
            &NONE => &[],
            next => std::slice::from_ref(next),
        };
        // No tangle of this region holds an open head.
        let mut open = parts.open.iter().peekable();
        let mut candidates = parts.taken[floor..].to_vec();
        candidates.retain(|v| open.next_if_eq(&v).is_none());
        components.each(&candidates, kept, |component| {
            if matches!(*component, [v] if !kept(v).contains(&v)) {
                return;
            }
            component.iter().for_each(|&v| members.insert(v));
            let reached = component.iter().flat_map(|&v| kept(v)).copied();
            let mut exits: Vec<u32> = reached.filter(|&w| !members.has(w)).collect();
            component.iter().for_each(|&v| members.remove(v));
            if exits.iter().any(|&w| parts.subgame.free.has(w) || parts.is_above(floor, w)) {
                return;
            }
            exits.retain(|&w| parts.is_above(parts.solved, w));
            exits.sort_unstable();
            exits.dedup();
            if exits.is_empty() {
                return won[player as usize].extend(component);
            }
            // Progress rests on the outer regions, so no clash of fingerprints may silence them.
            if !known.insert(fingerprint(player, component)) && is_inner {
                return;
            }
            let top = component.iter().max_by_key(|&&v| graph.levels[v as usize]);
            let entry = Entry { tangle: tangles.len() as u32, top: *top.expect("it has a cycle") };
            for &w in &exits {
                entered_from[w as usize][player as usize].push(entry.clone());
                any_exit.insert(w);
            }
            let moves = component.iter().map(|&v| (v, moves[v as usize])).collect();
            tangles.push(Tangle { moves, escape: exits[0], exits });
        });
        parts.subgame.work += 8 * candidates.len() as u64;
    }

    /// Makes the next region and learns its tangles, unless nothing is free.
    pub(super) fn next_region(&mut self) -> Option<Region> {
        let region = self.parts.begin_region()?;
        self.attract(region.player, region.floor);
        self.parts.close_heads(region);
        if self.parts.open.len() < region.heads {
            self.learn(region);
        }
        Some(region)
    }

    /// Whether this pass has found a tangle with no exit.
    pub(super) fn has_won(&self) -> bool {
        self.won.iter().any(|won| !won.is_empty())
    }

    /// Removes what is won and frees the rest. Says whether the game is solved.
    pub(super) fn end_pass(&mut self) -> bool {
        for player in [Player::Even, Player::Odd] {
            let solved = self.parts.solved;
            self.parts.keep_only(solved, &std::mem::take(&mut self.won[player as usize]));
            self.attract(player, solved);
            self.parts.settle(player);
        }
        self.parts.is_solved()
    }
}

/// The same for any order of the vertices, which determine the exits.
fn fingerprint(player: Player, vertices: &[u32]) -> u64 {
    let mixed = |&v: &u32| {
        let spread = (u64::from(v) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (spread ^ spread >> 32).wrapping_mul(spread | 1)
    };
    vertices.iter().map(mixed).fold(player as u64, u64::wrapping_add)
}

impl Resumable for TangleLearning<'_> {
    fn step(&mut self) -> bool {
        self.next_region().is_none() && self.end_pass()
    }

    fn work(&self) -> u64 {
        self.parts.subgame.work
    }

    fn regions(&mut self) -> Regions {
        self.parts.regions()
    }
}
