//! A game cut into regions from its highest level down, as promotion and tangle learning need it.
//!
//! One list holds the solved vertices, and after them each region in turn. A region is the
//! attractor of its heads in what the higher regions leave.

use super::Regions;
use super::graph::{Graph, NONE, Ranked};
use super::subgame::Subgame;
use crate::parity::Player;

pub(super) struct Decomposition<'a> {
    pub subgame: Subgame<'a>,
    pub taken: Vec<u32>,
    /// The place in `taken` of each vertex that is not free.
    pub places: Vec<u32>,
    /// How many vertices are solved.
    pub solved: usize,
    pub cursor: usize,
    /// The open heads of the lowest region, in their order.
    pub open: Vec<u32>,
    /// The vertices from which heads are taken, the highest first.
    pub descending: Vec<Ranked>,
    winners: Vec<Player>,
}

#[derive(Clone, Copy)]
pub(super) struct Region {
    pub player: Player,
    /// Where the region begins in the list, with its heads.
    pub floor: usize,
    pub heads: usize,
    /// Where the search for the heads of the next region begins.
    pub cursor: usize,
}

impl<'a> Decomposition<'a> {
    pub fn new(graph: &'a Graph<'a>) -> Decomposition<'a> {
        Decomposition {
            subgame: Subgame::whole(graph),
            taken: Vec::new(),
            places: vec![0; graph.len()],
            solved: 0,
            cursor: 0,
            open: Vec::new(),
            descending: graph.descending(),
            winners: vec![Player::Even; graph.len()],
        }
    }

    /// Takes the heads of the next region, unless nothing is free.
    pub fn begin_region(&mut self) -> Option<Region> {
        let floor = self.taken.len();
        let player =
            self.subgame.take_heads(&self.descending, &mut self.cursor, &mut self.taken)?;
        Some(Region { player, floor, heads: self.taken.len() - floor, cursor: self.cursor })
    }

    /// Records the places of `taken[from..]`.
    pub fn number(&mut self, from: usize) {
        for (&v, place) in self.taken[from..].iter().zip(from as u32..) {
            self.places[v as usize] = place;
        }
    }

    pub fn is_above(&self, floor: usize, v: u32) -> bool {
        !self.subgame.free.has(v) && self.places[v as usize] as usize >= floor
    }

    /// Gives the heads of the lowest region their moves, and lists in `open` those from which the
    /// opponent can force play down out of it.
    pub fn close_heads(&mut self, Region { player, floor, heads, .. }: Region) {
        let graph = self.subgame.graph;
        self.open.clear();
        for &head in &self.taken[floor..floor + heads] {
            let mut successors = graph.successors.of(head).iter().copied();
            self.subgame.work += 1 + successors.len() as u64;
            let is_open = if graph.owner(head) == player {
                let next = successors.find(|&w| self.is_above(floor, w));
                self.subgame.moves[head as usize] = next.unwrap_or(NONE);
                next.is_none()
            } else {
                successors.any(|w| self.subgame.free.has(w))
            };
            if is_open {
                self.open.push(head);
            }
        }
    }

    /// Frees everything from `floor` on but `kept`, which then begins there with its moves.
    pub fn keep_only(&mut self, floor: usize, kept: &[u32]) {
        self.subgame.release(&mut self.taken, floor);
        kept.iter().for_each(|&v| self.subgame.free.remove(v));
        self.taken.extend(kept);
    }

    /// Gives all that is taken and not yet solved to `player`, and starts again from the top.
    pub fn settle(&mut self, player: Player) {
        self.taken[self.solved..].iter().for_each(|&v| self.winners[v as usize] = player);
        (self.solved, self.cursor) = (self.taken.len(), 0);
        let left = self.places.len() - self.solved;
        if self.descending.len() > left + left / 8 {
            self.descending.retain(|ranked| self.subgame.free.has(ranked.vertex()));
        }
    }

    pub fn is_solved(&self) -> bool {
        self.solved == self.places.len()
    }

    pub fn regions(&mut self) -> Regions {
        let moves = std::mem::take(&mut self.subgame.moves);
        Regions { winners: std::mem::take(&mut self.winners), moves, order: None }
    }
}
