//! Priority promotion (Benerecetti, Dell'Erba and Mogavero, CAV 2016).
//!
//! A region that the opponent can leave only upwards joins the lowest region that they can reach,
//! and the regions between are made afresh. One that they cannot leave at all is won.

use super::decomposition::{Decomposition, Region};
use super::graph::Graph;
use super::{Regions, Resumable};

pub(super) struct Promotion<'a> {
    parts: Decomposition<'a>,
    regions: Vec<Region>,
    /// Whether the opponent cannot leave the lowest region downwards.
    closed: bool,
}

impl<'a> Promotion<'a> {
    pub(super) fn new(graph: &'a Graph<'a>) -> Promotion<'a> {
        Promotion { parts: Decomposition::new(graph), regions: Vec::new(), closed: false }
    }

    fn grow(&mut self, region: Region, from: usize) {
        self.parts.subgame.attract(region.player, &mut self.parts.taken, from);
        self.parts.number(from);
    }

    fn close(&mut self, region: Region) {
        self.parts.close_heads(region);
        self.closed = self.parts.open.is_empty();
    }

    fn promote(&mut self, region: Region) {
        let (graph, parts) = (self.parts.subgame.graph, &mut self.parts);
        let members = parts.taken[region.floor..].to_vec();
        let theirs = members.iter().filter(|&&v| graph.owner(v) != region.player);
        let reached = theirs.flat_map(|&v| graph.successors.of(v));
        let places = reached.map(|&w| parts.places[w as usize] as usize);
        let exit = places.filter(|place| (parts.solved..region.floor).contains(place)).max();
        parts.subgame.work += 2 * members.len() as u64;
        let higher = self.regions.partition_point(|above| Some(above.floor) <= exit);
        let from = self.regions[higher].floor;
        self.regions.truncate(higher);
        parts.keep_only(from, &members);
        self.grow(region, from);
        if let Some(&joined) = self.regions.last() {
            self.parts.cursor = joined.cursor;
            self.close(joined);
        } else {
            self.parts.settle(region.player);
            self.closed = false;
        }
    }
}

impl Resumable for Promotion<'_> {
    fn step(&mut self) -> bool {
        if let Some(&region) = self.regions.last().filter(|_| self.closed) {
            self.promote(region);
        } else if let Some(region) = self.parts.begin_region() {
            self.regions.push(region);
            self.grow(region, region.floor);
            self.close(region);
        }
        self.parts.is_solved()
    }

    fn work(&self) -> u64 {
        self.parts.subgame.work
    }

    fn settled(&self) -> usize {
        self.parts.solved
    }

    fn regions(&mut self) -> Regions {
        // A promoted region keeps its inner order, and its exits lead to earlier vertices.
        Regions { order: Some(std::mem::take(&mut self.parts.taken)), ..self.parts.regions() }
    }
}
