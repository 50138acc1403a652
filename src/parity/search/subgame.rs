//! A shrinking subgame, and the one attractor routine.
//!
//! A vertex is *free* while it is in the subgame. Attracting takes vertices out and appends them
//! to a list, which is the queue of the search as well.

use super::bits::VertexSet;
use super::graph::{Graph, NONE, Ranked};
use super::locality::{SWEEP, grouped};
use crate::parity::Player;

/// Up to this many successors are scanned afresh for an escape. Of more, the place is remembered.
const FEW: usize = 8;
/// So many vertices' edges are fetched together, and still fit the first-level cache.
const BATCH: usize = 128;
/// A queue shorter than this is not worth a batch.
const NARROW: usize = 8;

pub(in crate::parity) struct Subgame<'a> {
    pub graph: &'a Graph<'a>,
    pub free: VertexSet,
    /// For an attracted vertex, the successor that drew it in.
    pub moves: Vec<u32>,
    /// Edges and vertices looked at so far.
    pub work: u64,
    /// Where each vertex last found an escape. Scanning on from there, and round, keeps a whole
    /// attractor linear with nothing to reset afterwards.
    escapes: Vec<u32>,
    scratch: [Vec<(u32, u32)>; 2],
}

impl<'a> Subgame<'a> {
    pub fn new(graph: &'a Graph<'a>, free: VertexSet) -> Subgame<'a> {
        let (moves, escapes) = (vec![0; graph.len()], vec![0; graph.len()]);
        Subgame { graph, free, moves, work: 0, escapes, scratch: Default::default() }
    }

    pub fn whole(graph: &'a Graph<'a>) -> Subgame<'a> {
        Subgame::new(graph, VertexSet::from_fn(graph.len(), |_| true))
    }

    #[inline]
    pub fn take(&mut self, v: u32, next: u32, taken: &mut Vec<u32>) {
        self.free.remove(v);
        self.moves[v as usize] = next;
        taken.push(v);
    }

    /// Frees `taken[from..]` again.
    pub fn release(&mut self, taken: &mut Vec<u32>, from: usize) {
        self.work += (taken.len() - from) as u64;
        taken.drain(from..).for_each(|v| self.free.insert(v));
    }

    /// Extends `taken[from..]` to its attractor for `player`.
    pub fn attract(&mut self, player: Player, taken: &mut Vec<u32>, mut from: usize) {
        while from < taken.len() {
            let end = taken.len();
            if end - from < NARROW || self.graph.successors.is_cached() {
                self.pull_one(player, taken[from], taken);
                from += 1;
            } else {
                self.pull(player, taken, from..end, VertexSet::has);
                from = end;
            }
        }
    }

    /// As [`Self::pull`] for one vertex, with none of its care for the cache.
    #[inline]
    fn pull_one(&mut self, player: Player, w: u32, taken: &mut Vec<u32>) {
        let predecessors = self.graph.predecessors.of(w);
        self.work += 1 + predecessors.len() as u64;
        for &v in predecessors {
            if self.free.has(v)
                && (self.graph.owner(v) == player || !self.escapes(v, VertexSet::has))
            {
                self.take(v, w, taken);
            }
        }
    }

    /// Takes the free predecessors of `taken[batch]` that `player` owns, and those whose owner has
    /// no successor left that `is_escape`, which is given the free set.
    #[inline]
    pub fn pull(
        &mut self,
        player: Player,
        taken: &mut Vec<u32>,
        batch: std::ops::Range<usize>,
        is_escape: impl Fn(&VertexSet, u32) -> bool,
    ) {
        let (graph, [mut edges, mut spare]) = (self.graph, std::mem::take(&mut self.scratch));
        for first in batch.clone().step_by(SWEEP) {
            let count =
                self.free_edges_into(&taken[first..batch.end.min(first + SWEEP)], &mut edges);
            for edges in grouped(&edges[..count], graph.len(), &mut spare).chunks(BATCH) {
                let theirs = |&(v, _): &(u32, u32)| if graph.owner(v) == player { 0 } else { v };
                graph.successors.warm(edges.iter().map(theirs));
                for &(v, w) in edges {
                    let owned = graph.owner(v) == player;
                    if self.free.has(v) && (owned || !self.escapes(v, &is_escape)) {
                        self.take(v, w, taken);
                    }
                }
            }
        }
        self.scratch = [edges, spare];
    }

    /// Writes the edges from free vertices into `targets` at the front of `edges`, and counts them.
    #[inline]
    fn free_edges_into(&mut self, targets: &[u32], edges: &mut Vec<(u32, u32)>) -> usize {
        let mut count = 0;
        for targets in targets.chunks(BATCH) {
            self.graph.predecessors.warm(targets.iter().copied());
            for &w in targets {
                let predecessors = self.graph.predecessors.of(w);
                self.work += 1 + predecessors.len() as u64;
                if edges.len() < count + predecessors.len() {
                    edges.resize(count + predecessors.len() + BATCH, (0, 0));
                }
                for &v in predecessors {
                    edges[count] = (v, w);
                    count += usize::from(self.free.has(v));
                }
            }
        }
        count
    }

    #[inline]
    fn escapes(&mut self, v: u32, is_escape: impl Fn(&VertexSet, u32) -> bool) -> bool {
        let successors = self.graph.successors.of(v);
        if successors.len() <= FEW {
            return successors.iter().any(|&w| is_escape(&self.free, w));
        }
        let last = self.escapes[v as usize] as usize;
        let mut round = (last..successors.len()).chain(0..last);
        let found = round.find(|&at| is_escape(&self.free, successors[at]));
        found.inspect(|&at| self.escapes[v as usize] = at as u32).is_some()
    }

    /// Takes the *heads*: the highest free vertices, down to the first that favours the other
    /// player. `cursor` moves through `descending`, and no free vertex lies before it.
    pub fn take_heads(
        &mut self,
        descending: &[Ranked],
        cursor: &mut usize,
        taken: &mut Vec<u32>,
    ) -> Option<Player> {
        let (mut player, first) = (None, *cursor);
        while let Some(&ranked) = descending.get(*cursor) {
            if self.free.has(ranked.vertex()) {
                if *player.get_or_insert(ranked.favoured()) != ranked.favoured() {
                    break;
                }
                self.take(ranked.vertex(), NONE, taken);
            }
            *cursor += 1;
        }
        self.work += 1 + (*cursor - first) as u64 / 4;
        player
    }
}
