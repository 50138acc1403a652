//! Recursive tangle learning (van Dijk).
//!
//! A head from which the opponent escapes only distracts its player. So each region loses those
//! heads, or else its highest one, with all that the opponent attracts to them, and the rest is cut
//! into regions again as a game of its own. The tangles found there do without the distractions.
//!
//! An inner game is cut up after all of the outer one, when nothing else is free. Its regions follow
//! the outermost ones in the list, and leave it again before the next inner game.

use super::decomposition::Region;
use super::graph::{Graph, NONE, Ranked};
use super::schedule::QUICK_PASSES;
use super::tangles::TangleLearning;
use super::{Regions, Resumable};
use crate::parity::Player;

pub(super) struct RecursiveTangleLearning<'a> {
    learner: TangleLearning<'a>,
    /// The regions of the game in hand.
    regions: Vec<Interior>,
    /// For each vertex of the game in hand, its place in `regions`, or [`NONE`].
    region_of: Vec<u32>,
    /// Disjoint regions that are still to be looked into.
    pending: Vec<Interior>,
    /// The whole game's vertices by level, while an inner game is in hand.
    outermost: Option<Vec<Ranked>>,
    /// The work that a pass may spend on inner games. It doubles whenever it runs out, since they
    /// can be nested as deeply as the game is large, where the next pass might have ended it.
    allowance: u64,
    /// The work at which this pass gives up its inner games.
    deadline: u64,
}

struct Interior {
    player: Player,
    distractions: Vec<u32>,
    descending: Vec<Ranked>,
}

impl<'a> RecursiveTangleLearning<'a> {
    pub(super) fn new(graph: &'a Graph<'a>) -> RecursiveTangleLearning<'a> {
        RecursiveTangleLearning {
            learner: TangleLearning::new(graph),
            regions: Vec::new(),
            region_of: vec![NONE; graph.len()],
            pending: Vec::new(),
            outermost: None,
            allowance: QUICK_PASSES * graph.size(),
            deadline: 0,
        }
    }

    /// Notes the lowest region, if there can be a cycle in it without its distractions.
    fn note(&mut self, region: Region) {
        let parts = &self.learner.parts;
        let members = &parts.taken[region.floor..];
        let distractions = if parts.open.is_empty() { &members[..1] } else { &parts.open };
        if members.len() > distractions.len() + 1 {
            let distractions = distractions.to_vec();
            members.iter().for_each(|&v| self.region_of[v as usize] = self.regions.len() as u32);
            let descending = Vec::with_capacity(members.len());
            self.regions.push(Interior { player: region.player, distractions, descending });
        }
    }

    /// Hands the vertices of the game in hand to its regions, and takes an inner one off the list.
    fn leave(&mut self) {
        let parts = &mut self.learner.parts;
        for &ranked in &parts.descending {
            let region = std::mem::replace(&mut self.region_of[ranked.vertex() as usize], NONE);
            if let Some(region) = self.regions.get_mut(region as usize) {
                region.descending.push(ranked);
            }
        }
        parts.subgame.work += parts.descending.len() as u64;
        self.pending.append(&mut self.regions);
        let end = parts.places.len();
        // The last outer place is neither solved nor in any inner region.
        parts.taken.drain(end..).for_each(|v| parts.places[v as usize] = end as u32 - 1);
    }

    fn enter(&mut self, Interior { player, distractions, descending }: Interior) {
        let parts = &mut self.learner.parts;
        descending.iter().for_each(|ranked| parts.subgame.free.insert(ranked.vertex()));
        let outer = std::mem::replace(&mut parts.descending, descending);
        self.outermost.get_or_insert(outer);
        parts.cursor = 0;
        let floor = parts.taken.len();
        distractions.into_iter().for_each(|v| parts.subgame.take(v, NONE, &mut parts.taken));
        self.learner.attract(player.opponent(), floor);
    }
}

impl Resumable for RecursiveTangleLearning<'_> {
    fn step(&mut self) -> bool {
        if let Some(region) = self.learner.next_region() {
            self.note(region);
            return false;
        }
        self.leave();
        if self.outermost.is_none() {
            self.deadline = self.work() + self.allowance;
        }
        if self.learner.has_won() {
            self.pending.clear();
        } else if self.work() > self.deadline {
            self.pending.clear();
            self.allowance *= 2;
        }
        if let Some(interior) = self.pending.pop() {
            self.enter(interior);
            return false;
        }
        if let Some(outermost) = self.outermost.take() {
            self.learner.parts.descending = outermost;
        }
        self.learner.end_pass()
    }

    fn work(&self) -> u64 {
        self.learner.work()
    }

    fn regions(&mut self) -> Regions {
        self.learner.regions()
    }
}
