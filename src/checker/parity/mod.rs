//! Parity games: what can be claimed about them, and which rules each claim needs.
//!
//! A vertex is its index in [`Game::ids`], and a *column* is a list with one entry for each vertex.
//! Messages give the user's ids, never indices.

mod attractor;
mod audit;
mod game;
mod measure;
mod pgsolver;
mod strategies;
mod wording;

pub use audit::{Audit, Fault};
pub use game::{Game, Player};
pub use strategies::Strategies;

use super::{Context, Rejection, Result, put};
use serde::{Deserialize, Serialize};

/// Steps for each vertex and each edge, which cover the few linear passes of any claim.
const PASSES: usize = 256;

/// A game, and what is claimed about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statement {
    /// The whole game.
    pub game: Game,
    /// The result.
    pub claim: Claim,
}

/// What can be claimed about a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Claim {
    /// The winning regions: the winner of each vertex.
    Regions(Vec<Player>),
    /// The attractor of a target, stage by stage. The rest of the subgame is a trap for `player`.
    Attractor {
        /// Who forces the visit.
        player: Player,
        /// For each vertex, whether it is in the target.
        target: Vec<bool>,
        /// For each vertex, whether it is in the subgame. Edges that leave it are ignored.
        within: Vec<bool>,
        /// For each vertex, the first stage that holds it, if any does. Targets have rank 1.
        ranks: Vec<Option<u32>>,
    },
    /// The winning regions, with a small progress measure on each.
    Measure {
        /// The winner of each vertex.
        winners: Vec<Player>,
        /// For each vertex, a count for each priority of the game that favours its loser, the most
        /// significant first.
        tuples: Vec<Vec<u32>>,
    },
    /// The verdict on somebody's solution.
    Audit(Audit),
}

/// The evidence. Attractors and measures are their own evidence, and need neither part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    /// Strategies that win in the game.
    pub solution: Option<Strategies>,
    /// Strategies that win against an audited solution's moves.
    pub counter: Option<Strategies>,
}

pub(super) fn check(statement: &Statement, proof: &Proof, context: &Context) -> Result {
    let Statement { game, claim } = statement;
    context.spend(game.ids.len().saturating_add(game.successors.len()), PASSES)?;
    game.check()?;
    let audited = if let Claim::Audit(audit) = claim { audit.moves.as_slice() } else { &[] };
    proof.solution.iter().try_for_each(|solution| solution.check(game, &[], context))?;
    proof.counter.iter().try_for_each(|counter| counter.check(game, audited, context))?;
    match claim {
        Claim::Regions(winners) => regions_proved(game, winners, proof),
        Claim::Attractor { player, target, within, ranks } => {
            context.rests_on("attractor-rank");
            attractor::check(game, *player, target, within, ranks)
        }
        Claim::Measure { winners, tuples } => measure::check(game, winners, tuples, context),
        Claim::Audit(audit) => audit.check(game, proof, context),
    }
}

/// `regions-proved`: each stated winner is the one whose strategy wins there.
fn regions_proved(game: &Game, winners: &[Player], proof: &Proof) -> Result {
    game.columns(&[winners.len()])?;
    for (v, &winner) in game.vertices().zip(winners) {
        let proved = proof.solution.as_ref().and_then(|solution| solution.winner(v.index));
        require!(proved == Some(winner), "regions-proved", "{winner:?} is not shown to win {v}");
    }
    Ok(())
}

/// The entry of a column at a vertex.
fn at<T: Copy>(column: &[T], vertex: u32) -> Option<T> {
    column.get(vertex as usize).copied()
}
