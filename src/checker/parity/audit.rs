//! Verdicts on somebody's solution, which may leave out vertices and moves.
//!
//! A solution *holds* if each player has a strategy that makes the solution's moves and wins from
//! every vertex that the solution gives to that player.

use super::{Context, Game, Player, Proof, Rejection, Result, at, regions_proved};
use serde::{Deserialize, Serialize};

/// A solution, and whether it holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Audit {
    /// For each vertex, the winner that the solution names, if any.
    pub winners: Vec<Option<Player>>,
    /// For each vertex given to its owner, the *id* that the solution moves to, if any.
    pub moves: Vec<Option<u64>>,
    /// Whether the solution was allowed to leave things out. It only words the verdict.
    pub partial: bool,
    /// Why the solution does not hold. Without a fault, it holds.
    pub fault: Option<Fault>,
    /// The true winner of each vertex, which tells a losing strategy from a wrong winner.
    pub regions: Option<Vec<Player>>,
}

/// A witness that a solution does not hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// The move at this vertex is not an edge.
    IllegalMove(u32),
    /// The solution lets play go from the first vertex to the second, and gives them to different
    /// players.
    Escape(u32, u32),
    /// The solution lets play go round these vertices, whose top priority favours the other player.
    LosingCycle(Vec<u32>),
    /// The other player wins from this vertex, however the solution's moves are completed.
    Beaten(u32),
}

impl Audit {
    pub(super) fn check(&self, game: &Game, proof: &Proof, context: &Context) -> Result {
        game.columns(&[self.winners.len(), self.moves.len()])?;
        self.regions.iter().try_for_each(|regions| regions_proved(game, regions, proof))?;
        for ((v, &winner), &given) in game.vertices().zip(&self.winners).zip(&self.moves) {
            let owned = given.is_none() || winner == Some(v.owner);
            require!(owned, "audit-form", "{v} has a move, but is not given to its owner");
            let agrees = proof.solution.as_ref().is_some_and(|solution| {
                let chosen = at(&solution.moves, v.index).flatten().and_then(|w| at(&game.ids, w));
                solution.winner(v.index) == winner && (given.is_none() || given == chosen)
            });
            let holds = agrees || winner.is_none() || self.fault.is_some();
            require!(holds, "audit-holds", "the proof departs from the solution at {v}");
        }
        context.rests_on(if self.fault.is_some() { "audit-witness" } else { "audit-holds" });
        let shown = self.fault.iter().all(|fault| self.shows(fault, game, proof) == Some(true));
        require!(shown, "audit-witness", "the witness shows no fault");
        Ok(())
    }

    fn shows(&self, fault: &Fault, game: &Game, proof: &Proof) -> Option<bool> {
        let claimed = |v| at(&self.winners, v).flatten();
        // The player who is given `from`, if their opponent can force the step.
        let forced = |from, to| {
            let (v, winner) = (game.vertex(from)?, claimed(from)?);
            let allowed = v.owner != winner || at(&self.moves, from)? == at(&game.ids, to);
            (allowed && v.successors.binary_search(&to).is_ok()).then_some(winner)
        };
        Some(match *fault {
            Fault::IllegalMove(v) => {
                let given = at(&self.moves, v)??;
                game.vertex(v)?.successors.iter().all(|&w| at(&game.ids, w) != Some(given))
            }
            Fault::Escape(from, to) => forced(from, to)? != claimed(to)?,
            Fault::LosingCycle(ref cycle) if cycle.len() > game.ids.len() => false,
            Fault::LosingCycle(ref cycle) => {
                let top = game.vertex(*cycle.iter().max_by_key(|&&v| game.significance(v))?)?;
                let mut steps = cycle.iter().zip(cycle.iter().cycle().skip(1));
                steps.all(|(&from, &to)| forced(from, to).is_some_and(|p| p != top.favoured))
            }
            Fault::Beaten(v) => proof.counter.as_ref()?.winner(v)? != claimed(v)?,
        })
    }
}
