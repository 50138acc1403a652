//! Positional strategies, shown to win by one order of the vertices.
//!
//! Play may always step backwards in the order. Only a vertex whose priority favours its winner
//! may step forwards, and never as far as a more significant priority. So play cannot come back
//! to a vertex whose priority favours the loser without meeting a more significant one.

use super::{Context, Game, Player, Rejection, Result, at, put};
use serde::{Deserialize, Serialize};

/// Regions that need not cover the game, with the strategies that win them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strategies {
    /// For each vertex, the player whose region holds it, if either does.
    pub winners: Vec<Option<Player>>,
    /// For each vertex that its winner owns, the successor to move to. Other entries mean nothing.
    pub moves: Vec<Option<u32>>,
    /// Every vertex, once.
    pub order: Vec<u32>,
}

impl Strategies {
    pub(super) fn winner(&self, vertex: u32) -> Option<Player> {
        at(&self.winners, vertex).flatten()
    }

    /// Shows that each region is won, if the loser takes the move to the id in `held_to` wherever
    /// there is one.
    pub(super) fn check(&self, game: &Game, held_to: &[Option<u64>], context: &Context) -> Result {
        context.rests_on("order-progress");
        game.columns(&[self.winners.len(), self.moves.len(), self.order.len()])?;
        let (positions, fences) = self.positions_and_fences(game);
        let mut vertices = game.vertices().zip(positions.iter().zip(&fences)).peekable();
        // Kept edges are listed first and judged after, so that their cache misses overlap.
        while vertices.peek().is_some() {
            let mut steps = Vec::new();
            for (v, (&position, &fence)) in vertices.by_ref().take(1024) {
                require!(position != u32::MAX, "order-complete", "{v} is left out");
                let Some(winner) = self.winner(v.index) else { continue };
                let chosen = at(&self.moves, v.index).flatten();
                let (mut edges, mut held) = (v.successors, at(held_to, v.index).flatten());
                if v.owner == winner {
                    let legal = chosen.is_some_and(|w| v.successors.contains(&w));
                    require!(legal, "strategy-move", "{winner:?} has no legal move at {v}");
                    (edges, held) = (chosen.as_slice(), None);
                }
                let fence = if v.favoured == winner { fence } else { position };
                let kept = edges.iter().filter(|&&w| held.is_none() || held == at(&game.ids, w));
                steps.extend(kept.map(|&w| (v.index, w, winner, fence)));
            }
            for (v, w, winner, fence) in steps {
                let (from, to) = (game.place(v), game.place(w));
                let stays = self.winner(w) == Some(winner);
                require!(stays, "region-closed", "play can leave {winner:?}'s {from} for {to}");
                let progresses = at(&positions, w) < Some(fence);
                require!(progresses, "order-progress", "{to} is too late for a step from {from}");
            }
        }
        Ok(())
    }

    /// For each vertex its position, and the next position with a more significant priority, with
    /// `u32::MAX` for none. If each vertex has a position, the n entries are a permutation.
    fn positions_and_fences(&self, game: &Game) -> (Vec<u32>, Vec<u32>) {
        // A pass of its own, in which the cache misses overlap.
        let ranks: Vec<u64> = self.order.iter().map(|&v| game.significance(v)).collect();
        let mut positions = vec![u32::MAX; ranks.len()];
        let (mut fences, mut open) = (positions.clone(), Vec::<(u32, u64)>::new());
        for ((&v, rank), position) in self.order.iter().zip(ranks).zip(0..u32::MAX) {
            put(&mut positions, v as usize, position);
            while let Some((before, _)) = open.pop_if(|(_, lower)| *lower < rank) {
                put(&mut fences, before as usize, position);
            }
            open.push((v, rank));
        }
        (positions, fences)
    }
}
