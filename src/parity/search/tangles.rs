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

pub(super) struct TangleLearning<'a> {
    parts: Decomposition<'a>,
    components: Components,
    tangles: Vec<Tangle>,
    /// For each vertex, the tangles that have it as an exit.
    entered_from: Vec<Vec<u32>>,
    /// The component in hand. Empty between uses.
    members: VertexSet,
    /// For each player, the vertices of the tangles with no exit that this pass has found.
    won: [Vec<u32>; 2],
}

struct Tangle {
    player: Player,
    /// Each vertex with its move.
    moves: Vec<(u32, u32)>,
    exits: Vec<u32>,
}

impl<'a> TangleLearning<'a> {
    pub(super) fn new(graph: &'a Graph<'a>) -> TangleLearning<'a> {
        TangleLearning {
            parts: Decomposition::new(graph),
            components: Components::new(graph.len()),
            tangles: Vec::new(),
            entered_from: vec![Vec::new(); graph.len()],
            members: VertexSet::from_fn(graph.len(), |_| false),
            won: Default::default(),
        }
    }

    /// Attracts vertices and tangles to all that is taken from `floor` on.
    fn attract(&mut self, player: Player, floor: usize) {
        let parts = &mut self.parts;
        let mut from = floor;
        while from < parts.taken.len() {
            parts.subgame.attract(player, &mut parts.taken, from);
            parts.number(from);
            let end = parts.taken.len();
            for at in from..end {
                for &tangle in &self.entered_from[parts.taken[at] as usize] {
                    let Tangle { player: winner, moves, exits } = &self.tangles[tangle as usize];
                    parts.subgame.work += 4;
                    let free = |v: u32| parts.subgame.free.has(v);
                    if *winner != player || exits.iter().any(|&w| free(w)) {
                        continue;
                    }
                    let usable = |&&(v, _): &&(u32, u32)| free(v) || parts.is_above(floor, v);
                    let usable = moves.iter().take_while(usable).count();
                    parts.subgame.work += (usable + exits.len()) as u64;
                    if usable < moves.len() {
                        continue;
                    }
                    let first = parts.taken.len();
                    for &(v, next) in moves {
                        if parts.subgame.free.has(v) {
                            parts.subgame.take(v, next, &mut parts.taken);
                        }
                    }
                    parts.number(first);
                }
            }
            from = end;
        }
    }

    /// Learns the tangles of the lowest region.
    fn learn(&mut self, Region { player, floor, .. }: Region) {
        let TangleLearning { parts, components, tangles, entered_from, members, won } = self;
        let (graph, moves) = (parts.subgame.graph, &parts.subgame.moves);
        let kept = |v: u32| match &moves[v as usize] {
            _ if graph.owner(v) != player => graph.successors.of(v),
            &NONE => &[],
            next => std::slice::from_ref(next),
        };
        components.each(&parts.taken[floor..], kept, |component| {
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
            exits.iter().for_each(|&w| entered_from[w as usize].push(tangles.len() as u32));
            let moves = component.iter().map(|&v| (v, moves[v as usize])).collect();
            tangles.push(Tangle { player, moves, exits });
        });
        parts.subgame.work += 8 * (parts.taken.len() - floor) as u64;
    }
}

impl Resumable for TangleLearning<'_> {
    fn step(&mut self) -> bool {
        if let Some(region) = self.parts.begin_region() {
            self.attract(region.player, region.floor);
            if self.parts.close_heads(region) > 0 {
                self.learn(region);
            }
            return false;
        }
        for player in [Player::Even, Player::Odd] {
            let solved = self.parts.solved;
            self.parts.keep_only(solved, &std::mem::take(&mut self.won[player as usize]));
            self.attract(player, solved);
            self.parts.settle(player);
        }
        self.parts.is_solved()
    }

    fn work(&self) -> u64 {
        self.parts.subgame.work
    }

    fn regions(&mut self) -> Regions {
        self.parts.regions()
    }
}
