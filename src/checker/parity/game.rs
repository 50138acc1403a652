//! The rules on the form of a game, and look-ups in its columns.
//!
//! Once the game has passed [`check`], and a column [`one_per_vertex`], no look-up of a
//! vertex fails. One that did would be a rejection.

use super::{Game, Player, Rejection, Result, Rule};
use std::fmt;

/// One row of a game's columns.
pub(super) struct Vertex<'a> {
    pub index: u32,
    pub id: u64,
    pub owner: Player,
    /// The player of the priority's parity.
    pub favoured: Player,
    pub successors: &'a [u32],
}

pub(super) fn check(game: &Game) -> Result {
    one_per_vertex(game, &[game.priorities.len(), game.owners.len(), game.ends.len()])?;
    game_form(game)?;
    for v in game.vertices() {
        let v = v?;
        game_form_at(game, &v)?;
        has_successor(game, &v)?;
    }
    Ok(())
}

/// `one-per-vertex`: each of these lengths, of columns or of an order, is n.
pub(super) fn one_per_vertex(game: &Game, lengths: &[usize]) -> Result {
    let n = game.ids.len();
    let fit = lengths.iter().all(|&length| length == n);
    require!(fit, Rule::OnePerVertex, "{lengths:?} entries for {n}");
    Ok(())
}

/// `game-form`: a game has one way to be written.
fn game_form(game: &Game) -> Result {
    let Game { ids, ends, successors, names, .. } = game;

    let ascend = ids.is_sorted_by(|a, b| a < b) && u32::try_from(ids.len()).is_ok();
    require!(ascend, Rule::GameForm, "the ids do not ascend");

    let last_end = ends.last().map(|&end| end as usize);
    require!(
        ends.is_sorted() && last_end == Some(successors.len()),
        Rule::GameForm,
        "there is no vertex, or the runs of successors do not tile"
    );

    let fit = !names.ends_with('\n') && names.split('\n').count() <= ids.len();
    require!(fit, Rule::GameForm, "there are surplus lines of names");

    let starts = match game.start {
        Some(start) => game.has_vertex(start),
        None => !game.realizability,
    };
    require!(starts, Rule::GameForm, "the start vertex is missing");
    Ok(())
}

/// The rest of `game-form`: the successors of a vertex are vertices, and ascend.
fn game_form_at(game: &Game, v: &Vertex) -> Result {
    let ascend = v.successors.is_sorted_by(|a, b| a < b);
    let valid = ascend && v.successors.last().is_none_or(|&w| game.has_vertex(w));
    require!(valid, Rule::GameForm, "the successors of {v} are not ascending vertices");
    Ok(())
}

/// `has-successor`: a vertex has a successor, unless dead ends lose.
fn has_successor(game: &Game, v: &Vertex) -> Result {
    let moves = game.dead_ends_lose || !v.successors.is_empty();
    require!(moves, Rule::HasSuccessor, "{v} has no successor");
    Ok(())
}

impl Game {
    pub(super) fn has_vertex(&self, index: u32) -> bool {
        (index as usize) < self.ids.len()
    }

    /// The entry of a column at a vertex.
    #[inline(always)]
    pub(super) fn at<'a, T>(&self, column: &'a [T], index: u32) -> Result<&'a T> {
        column.get(index as usize).ok_or_else(|| self.no_entry(index))
    }

    #[cold]
    fn no_entry(&self, index: u32) -> Rejection {
        let rule = match self.has_vertex(index) {
            true => Rule::OnePerVertex,
            false => Rule::GameForm,
        };
        Rejection::new(rule, format!("a column has no entry {index}"))
    }

    #[inline(always)]
    pub(super) fn vertex(&self, index: u32) -> Result<Vertex<'_>> {
        let begin = match index.checked_sub(1) {
            Some(before) => *self.at(&self.ends, before)?,
            None => 0,
        };
        let run = begin as usize..*self.at(&self.ends, index)? as usize;
        let no_run = || Rejection::new(Rule::GameForm, "a run is out of place");
        let even = self.at(&self.priorities, index)? % 2 == 0;
        Ok(Vertex {
            index,
            id: *self.at(&self.ids, index)?,
            owner: *self.at(&self.owners, index)?,
            favoured: if even { Player::Even } else { Player::Odd },
            successors: self.successors.get(run).ok_or_else(no_run)?,
        })
    }

    /// Every vertex, by ascending id.
    pub(super) fn vertices(&self) -> impl Iterator<Item = Result<Vertex<'_>>> {
        let indices = (0..u32::MAX).take(self.ids.len());
        indices.map(|index| self.vertex(index))
    }

    /// Grows with the significance of a vertex's priority, under either convention.
    #[inline(always)]
    pub(super) fn significance(&self, index: u32) -> Result<u64> {
        let priority = *self.at(&self.priorities, index)?;
        Ok(if self.min_parity { !priority } else { priority })
    }

    /// A vertex as messages name it. Nothing is looked up until it is shown.
    pub(super) fn place(&self, index: u32) -> impl fmt::Display {
        fmt::from_fn(move |f| match self.ids.get(index as usize) {
            Some(id) => write!(f, "vertex {id}"),
            None => f.write_str("no vertex"),
        })
    }
}

impl fmt::Display for Vertex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "vertex {}", self.id)
    }
}
