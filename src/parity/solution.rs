//! Winners and moves as somebody claims them, and the moves among them that count.

use super::{Game, Player};

/// What somebody says about a game. Nothing in it is known to be true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// For each vertex, its winner, if one is named.
    pub winners: Vec<Option<Player>>,
    /// For each vertex, the id to move to, if one is given. It need not be an id of the game.
    pub moves: Vec<Option<u64>>,
}

impl Solution {
    /// Gives the vertex with this id to a player, and returns that vertex, or else says why not.
    pub(super) fn give(&mut self, game: &Game, id: u64, winner: Player) -> Result<usize, String> {
        let v = game.index_of(id).ok_or_else(|| format!("the game has no vertex {id}"))? as usize;
        match self.winners[v].replace(winner) {
            Some(_) => Err(format!("vertex {id} is listed twice")),
            None => Ok(v),
        }
    }

    /// Whether a vertex is given to its owner. Only there is a move part of a strategy.
    pub(crate) fn is_owners(&self, game: &Game, v: u32) -> bool {
        self.winners[v as usize] == Some(game.owners[v as usize])
    }
}
