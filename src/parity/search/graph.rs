//! The one graph that all solvers work on: both directions of the edges, and small priorities.

use super::bits::VertexSet;
use super::locality::offsets;
use crate::parity::{Game, Player};

/// No vertex.
pub(in crate::parity) const NONE: u32 = u32::MAX;

/// Up to this many edges stay in the cache by themselves.
const CACHED: usize = 1 << 17;

/// The vertices in one block of [`Adjacency::reversed`].
const BLOCK: usize = 1 << 14;

/// A list of neighbours for each vertex, all in one array.
pub(in crate::parity) struct Adjacency {
    starts: Vec<u32>,
    targets: Vec<u32>,
}

pub(in crate::parity) struct Graph<'a> {
    pub successors: Adjacency,
    pub predecessors: Adjacency,
    /// Priorities under max-parity, with the order and the parities of the game's own.
    pub levels: std::borrow::Cow<'a, [u32]>,
    odd_owned: VertexSet,
}

/// The priorities as max-parity levels of at most 2n + 2. Equal levels are equal priorities.
pub(in crate::parity) fn levels(game: &Game) -> Vec<u32> {
    let top = game.priorities.iter().copied().max().unwrap_or(0);
    let mut levels: Vec<u32> = if top <= 2 * game.ids.len() as u64 {
        game.priorities.iter().map(|&priority| priority as u32).collect()
    } else {
        game.compressed_priorities()
    };
    if game.min_parity {
        let mirror = levels.iter().max().map_or(0, |top| top.next_multiple_of(2));
        levels.iter_mut().for_each(|level| *level = mirror - *level);
    }
    levels
}

impl Adjacency {
    /// The lists of vertices 0, 1, 2, …, with about `edges` entries in all.
    pub fn from_lists<L: Iterator<Item = u32>>(
        lists: impl ExactSizeIterator<Item = L>,
        edges: usize,
    ) -> Adjacency {
        let (mut starts, mut targets) =
            (Vec::with_capacity(lists.len() + 1), Vec::with_capacity(edges));
        starts.push(0);
        for list in lists {
            list.for_each(|w| targets.push(w));
            starts.push(targets.len() as u32);
        }
        Adjacency { starts, targets }
    }

    #[inline]
    pub fn of(&self, v: u32) -> &[u32] {
        let bounds = &self.starts[v as usize..v as usize + 2];
        &self.targets[bounds[0] as usize..bounds[1] as usize]
    }

    #[inline]
    pub fn is_cached(&self) -> bool {
        self.targets.len() <= CACHED
    }

    /// Brings these vertices' lists into the cache. With no branch between them the loads overlap,
    /// whereas a search would wait for each in turn.
    #[inline]
    pub fn warm(&self, vertices: impl Iterator<Item = u32>) {
        if !self.is_cached() {
            let first = |v: u32| self.targets.get(self.starts[v as usize] as usize);
            std::hint::black_box(vertices.fold(0, |sum, v| sum ^ first(v).unwrap_or(&0)));
        }
    }

    /// A counting sort by target in two passes: into blocks of targets, and then within each block,
    /// which fits the cache.
    fn reversed(&self) -> Adjacency {
        let vertices = self.starts.len() - 1;
        let mut ends = vec![0u32; vertices.div_ceil(BLOCK)];
        self.targets.iter().for_each(|&w| ends[w as usize / BLOCK] += 1);
        offsets(&mut ends, 0);
        let (mut targets, mut keys) = (vec![0; self.targets.len()], vec![0u16; self.targets.len()]);
        for v in 0..vertices as u32 {
            for w in self.of(v).iter().map(|&w| w as usize) {
                let slot = ends[w / BLOCK] as usize;
                (targets[slot], keys[slot]) = (v, (w % BLOCK) as u16);
                ends[w / BLOCK] = slot as u32 + 1;
            }
        }
        let (mut starts, mut sources, mut begin) = (vec![0; vertices + 1], Vec::new(), 0);
        // Each cursor runs from its vertex's start to the next vertex's, where it belongs.
        for (cursors, end) in starts[1..].chunks_mut(BLOCK).zip(ends) {
            let keys = &keys[begin..end as usize];
            keys.iter().for_each(|&key| cursors[usize::from(key)] += 1);
            offsets(cursors, begin as u32);
            targets[begin..end as usize].clone_into(&mut sources);
            for (&key, &v) in keys.iter().zip(&sources) {
                let cursor = &mut cursors[usize::from(key)];
                (targets[*cursor as usize], *cursor) = (v, *cursor + 1);
            }
            begin = end as usize;
        }
        Adjacency { starts, targets }
    }
}

impl<'a> Graph<'a> {
    /// The game's graph, with only the edges that `keep` accepts. Attractors need no levels.
    pub fn new(game: &Game, levels: &'a [u32], keep: impl Fn(u32, u32) -> bool) -> Graph<'a> {
        let keep = &keep;
        let kept = |v| game.successors_of(v).iter().copied().filter(move |&w| keep(v, w));
        let successors = Adjacency::from_lists(game.indices().map(kept), game.successors.len());
        let odd_owned = VertexSet::from_fn(game.ids.len(), |v| game.owners[v] == Player::Odd);
        Graph { predecessors: successors.reversed(), successors, levels: levels.into(), odd_owned }
    }

    /// The subgraph on `vertices`, numbered in their order. `numbers` is scratch, all [`NONE`].
    pub fn induced(&self, vertices: &[u32], numbers: &mut [u32]) -> Graph<'static> {
        vertices.iter().zip(0..).for_each(|(&v, number)| numbers[v as usize] = number);
        let renumbered = |&v: &u32| {
            self.successors.of(v).iter().map(|&w| numbers[w as usize]).filter(|&w| w != NONE)
        };
        let successors = Adjacency::from_lists(vertices.iter().map(renumbered), 2 * vertices.len());
        vertices.iter().for_each(|&v| numbers[v as usize] = NONE);
        Graph {
            predecessors: successors.reversed(),
            successors,
            levels: vertices.iter().map(|&v| self.levels[v as usize]).collect(),
            odd_owned: VertexSet::from_fn(vertices.len(), |v| self.odd_owned.has(vertices[v])),
        }
    }

    pub fn len(&self) -> usize {
        self.successors.starts.len() - 1
    }

    pub fn vertices(&self) -> std::ops::Range<u32> {
        0..self.len() as u32
    }

    /// Vertices and edges together: the work of one pass.
    pub fn size(&self) -> u64 {
        (self.len() + self.successors.targets.len()) as u64
    }

    #[inline]
    pub fn owner(&self, v: u32) -> Player {
        if self.odd_owned.has(v) { Player::Odd } else { Player::Even }
    }

    #[inline]
    pub fn favoured(&self, v: u32) -> Player {
        Player::favoured_by(self.levels[v as usize].into())
    }

    /// The vertices from the highest level down, each with the player whom it favours.
    pub fn descending(&self) -> Vec<Ranked> {
        let ranked = |v: u32| Ranked(v << 1 | self.levels[v as usize] & 1);
        let top = self.levels.iter().max().map_or(0, |&top| top as usize);
        if top > 4 * self.len() {
            let mut vertices: Vec<Ranked> = self.vertices().map(ranked).collect();
            vertices.sort_by_key(|v| std::cmp::Reverse(self.levels[v.vertex() as usize]));
            return vertices;
        }
        let mut starts = vec![0u32; top + 1];
        self.levels.iter().for_each(|&level| starts[level as usize] += 1);
        starts.iter_mut().rev().fold(0, |total, start| total + std::mem::replace(start, total));
        let mut vertices = vec![Ranked(0); self.len()];
        for (v, &level) in self.vertices().zip(self.levels.iter()) {
            vertices[starts[level as usize] as usize] = ranked(v);
            starts[level as usize] += 1;
        }
        vertices
    }
}

/// A vertex and the parity of its level, so that a scan by level touches no other array.
#[derive(Clone, Copy)]
pub(in crate::parity) struct Ranked(u32);

impl Ranked {
    pub fn vertex(self) -> u32 {
        self.0 >> 1
    }

    pub fn favoured(self) -> Player {
        Player::favoured_by(self.0.into())
    }
}
