//! Reading a game's columns, and the games derived from it.
//!
//! A vertex is its index in [`Game::ids`], and a set of vertices is one Boolean for each.

use super::{Game, Player};
use crate::Error;
use std::ops::Range;

/// The solvers pack a vertex, or a level of up to 2n + 2, with one more bit into 32.
pub(super) const MOST_VERTICES: usize = 1 << 30;

impl Player {
    /// The other player.
    #[must_use]
    pub fn opponent(self) -> Player {
        if self == Player::Even { Player::Odd } else { Player::Even }
    }

    /// The player who wins a play whose most significant recurring priority is this one.
    pub fn favoured_by(priority: u64) -> Player {
        if priority & 1 == 0 { Player::Even } else { Player::Odd }
    }

    /// The name in JSON and on the command line.
    pub(crate) fn name(self) -> &'static str {
        if self == Player::Even { "even" } else { "odd" }
    }
}

/// These methods panic on a vertex or a set that does not fit the game, and on columns that were
/// edited so that they no longer fit one another.
impl Game {
    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.ids.len()
    }

    /// Every vertex.
    pub fn indices(&self) -> Range<u32> {
        0..self.ids.len() as u32
    }

    /// The successors of a vertex, ascending.
    #[inline]
    pub fn successors_of(&self, v: u32) -> &[u32] {
        let begin = v.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.successors[begin as usize..self.ends[v as usize] as usize]
    }

    /// The vertex with this id.
    #[inline]
    pub fn index_of(&self, id: u64) -> Option<u32> {
        let guess = id.checked_sub(*self.ids.first()?)?;
        match self.ids.last()? - self.ids[0] == self.ids.len() as u64 - 1 {
            true => (guess < self.ids.len() as u64).then_some(guess as u32),
            false => self.ids.binary_search(&id).ok().map(|v| v as u32),
        }
    }

    /// The name of each vertex, empty where it has none.
    pub fn vertex_names(&self) -> Vec<&str> {
        self.each_name().collect()
    }

    pub(crate) fn each_name(&self) -> impl Iterator<Item = &str> {
        self.names.split('\n').chain(std::iter::repeat("")).take(self.ids.len())
    }

    /// The set of the vertices with these ids.
    pub fn set_of(&self, ids: impl IntoIterator<Item = u64>) -> Result<Vec<bool>, Error> {
        let mut set = vec![false; self.ids.len()];
        for id in ids {
            set[self.defined(id)? as usize] = true;
        }
        Ok(set)
    }

    /// The ids of the vertices in a set, ascending.
    pub fn ids_of(&self, set: &[bool]) -> Vec<u64> {
        self.ids.iter().zip(set).filter(|(_, member)| **member).map(|(id, _)| *id).collect()
    }

    pub(crate) fn defined(&self, id: u64) -> Result<u32, Error> {
        self.index_of(id).ok_or_else(|| Error::input(format!("the game has no vertex {id}")))
    }

    pub(crate) fn favoured(&self, v: u32) -> Player {
        Player::favoured_by(self.priorities[v as usize])
    }

    /// The most significant priority of some vertices, under the game's convention.
    pub(crate) fn top_priority(&self, vertices: &[u32]) -> Option<u64> {
        let priorities = vertices.iter().map(|&v| self.priorities[v as usize]);
        if self.min_parity { priorities.min() } else { priorities.max() }
    }

    /// The dual game: every owner is swapped and every priority raised by one, so the winners swap.
    pub fn dual(&self) -> Result<Game, Error> {
        let raised = self.priorities.iter().map(|p| p.checked_add(1)).collect::<Option<_>>();
        let cause = "the dual needs a priority above 2^64 - 1; compress the game first";
        Ok(Game {
            priorities: raised.ok_or_else(|| Error::input(cause))?,
            owners: self.owners.iter().map(|owner| owner.opponent()).collect(),
            realizability: false,
            ..self.clone()
        })
    }

    /// The number of distinct priorities in the game that are smaller than this one.
    pub fn priority_rank(&self, priority: u64) -> usize {
        self.distinct_priorities().partition_point(|&other| other < priority)
    }

    /// The priorities that occur, ascending. The rank of each is its place in the list.
    pub fn distinct_priorities(&self) -> Vec<u64> {
        let mut distinct = self.priorities.clone();
        distinct.sort_unstable();
        distinct.dedup();
        distinct
    }

    /// The game in which a priority p of rank r becomes 2r + (p mod 2). The winners are the same.
    #[must_use]
    pub fn compressed(&self) -> Game {
        let priorities = self.compressed_priorities().into_iter().map(u64::from).collect();
        Game { priorities, ..self.clone() }
    }

    pub(super) fn compressed_priorities(&self) -> Vec<u32> {
        let mut sorted: Vec<(u64, u32)> = self.priorities.iter().copied().zip(0..).collect();
        sorted.sort_unstable_by_key(|&(priority, _)| priority);
        let mut compressed = vec![0; sorted.len()];
        for (equal, rank) in sorted.chunk_by(|a, b| a.0 == b.0).zip(0u32..) {
            equal.iter().for_each(|&(p, v)| compressed[v as usize] = 2 * rank + (p % 2) as u32);
        }
        compressed
    }

    /// The same game under max-parity. Each priority of a min-parity game is taken from the least
    /// even number that none exceeds, after compression if that number would be 2^64.
    #[must_use]
    pub fn with_max_parity(mut self) -> Game {
        if !self.min_parity {
            return self;
        }
        let top = self.priorities.iter().copied().max().unwrap_or(0);
        let Some(mirror) = top.checked_next_multiple_of(2) else {
            return self.compressed().with_max_parity();
        };
        self.priorities.iter_mut().for_each(|priority| *priority = mirror - *priority);
        Game { min_parity: false, ..self }
    }

    pub(super) fn ensure_set<T>(&self, column: &[T]) -> Result<(), Error> {
        let (entries, vertices) = (column.len(), self.ids.len());
        match entries == vertices {
            true => Ok(()),
            false => Err(Error::input(format!("{entries} entries given for {vertices} vertices"))),
        }
    }

    /// Refuses what the solvers could not index. The fields are public, so a caller can make that.
    pub(super) fn ensure_solvable(&self) -> Result<(), Error> {
        self.ensure_set(&self.priorities)?;
        self.ensure_set(&self.owners)?;
        self.ensure_set(&self.ends)?;
        let tiled = self.ends.last().is_some_and(|&end| end as usize == self.successors.len());
        let highest = self.successors.iter().fold(0, |highest, &w| w.max(highest));
        let fits = (highest as usize + 1..=MOST_VERTICES).contains(&self.ids.len());
        match tiled && fits && self.ends.is_sorted() && self.ids.is_sorted_by(|a, b| a < b) {
            true => Ok(()),
            false => Err(Error::input("the game is malformed; make it with parity::Builder")),
        }
    }
}
