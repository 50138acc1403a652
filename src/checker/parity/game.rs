//! The game, as columns. [`Game::check`] makes its form canonical and every index valid.

use super::{Rejection, Result, at};
use serde::{Deserialize, Deserializer, Serialize};
use std::fmt;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    /// Wins a play whose most significant recurring priority is even. Owner 0 in files.
    Even,
    /// Wins a play whose most significant recurring priority is odd. Owner 1 in files.
    Odd,
}

/// A parity game as the user wrote it, with its vertices in the order of their ids.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    /// The user's id of each vertex, ascending.
    pub ids: Vec<u64>,
    /// The priority of each vertex.
    pub priorities: Vec<u64>,
    /// Who moves at each vertex.
    pub owners: Vec<Player>,
    /// For each vertex, where its run in `successors` ends and the next one's begins.
    pub ends: Vec<u32>,
    /// The successors of each vertex in turn, each run ascending.
    pub successors: Vec<u32>,
    /// Line k is the name of vertex k. An empty or missing line is no name. No line end comes last.
    #[serde(deserialize_with = "text")]
    pub names: String,
    /// The vertex at which play starts.
    pub start: Option<u32>,
    /// Whether the least priority is the most significant, and not the largest.
    pub min_parity: bool,
    /// Whether a vertex may have no successor. Its owner loses there.
    pub dead_ends_lose: bool,
    /// Whether the game was translated from a specification, which is then realizable if Even wins
    /// the start vertex. The translation is not checked.
    pub realizability: bool,
}

/// One row of a game's columns.
pub(super) struct Vertex<'a> {
    pub index: u32,
    pub id: u64,
    pub owner: Player,
    /// The player of the priority's parity.
    pub favoured: Player,
    pub successors: &'a [u32],
}

impl Game {
    /// `game-form` and `has-successor`.
    pub(super) fn check(&self) -> Result {
        let Game { ids, ends, successors, names, start, .. } = self;
        self.columns(&[self.priorities.len(), self.owners.len(), ends.len()])?;
        let is_vertex = |v: &u32| (*v as usize) < ids.len();
        let ascending = ids.is_sorted_by(|a, b| a < b) && u32::try_from(ids.len()).is_ok();
        require!(ascending, "game-form", "the ids do not ascend");
        let whole = ends.is_sorted() && ends.last().map(|&e| e as usize) == Some(successors.len());
        require!(whole, "game-form", "there is no vertex, or the runs of successors do not tile");
        let fits = !names.ends_with('\n') && names.split('\n').count() <= ids.len();
        require!(fits, "game-form", "there are surplus lines of names");
        let starts = start.as_ref().map_or(!self.realizability, is_vertex);
        require!(starts, "game-form", "the start vertex is missing");
        for v in self.vertices() {
            let sorted = v.successors.is_sorted_by(|a, b| a < b);
            let valid = sorted && v.successors.last().is_none_or(is_vertex);
            require!(valid, "game-form", "the successors of {v} are not ascending vertices");
            let moves = self.dead_ends_lose || !v.successors.is_empty();
            require!(moves, "has-successor", "{v} has no successor");
        }
        Ok(())
    }

    /// `one-per-vertex`: these are the lengths of columns.
    pub(super) fn columns(&self, lengths: &[usize]) -> Result {
        let n = self.ids.len();
        require!(lengths.iter().all(|&l| l == n), "one-per-vertex", "{lengths:?} entries for {n}");
        Ok(())
    }

    #[inline(always)]
    pub(super) fn vertex(&self, index: u32) -> Option<Vertex<'_>> {
        let begin = index.checked_sub(1).map_or(Some(0), |before| at(&self.ends, before))?;
        let even = at(&self.priorities, index)? & 1 == 0;
        Some(Vertex {
            index,
            id: at(&self.ids, index)?,
            owner: at(&self.owners, index)?,
            favoured: if even { Player::Even } else { Player::Odd },
            successors: self.successors.get(begin as usize..at(&self.ends, index)? as usize)?,
        })
    }

    /// Every vertex, in a game that has passed [`Game::check`].
    pub(super) fn vertices(&self) -> impl Iterator<Item = Vertex<'_>> {
        (0..u32::MAX).map_while(|index| self.vertex(index))
    }

    /// Grows with the significance of a vertex's priority, under either convention.
    pub(super) fn significance(&self, index: u32) -> u64 {
        at(&self.priorities, index).map_or(0, |p| if self.min_parity { !p } else { p })
    }

    /// A vertex as messages name it. Nothing is looked up until it is shown.
    pub(super) fn place(&self, index: u32) -> impl fmt::Display {
        fmt::from_fn(move |f| self.vertex(index).map_or(Ok(()), |v| write!(f, "{v}")))
    }
}

impl fmt::Display for Vertex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "vertex {}", self.id)
    }
}

/// Borrows before it copies, so that a stated length allocates nothing.
fn text<'a, D: Deserializer<'a>>(source: D) -> Result<String, D::Error> {
    match source.is_human_readable() {
        true => String::deserialize(source),
        false => <&str>::deserialize(source).map(String::from),
    }
}
