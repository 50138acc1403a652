//! Parity games: which rules each claim needs.
//!
//! A vertex is its index in [`Game::ids`], and a *column* is a list with one entry for
//! each vertex. Messages give the user's ids, never indices.

mod attractor;
mod audit;
mod game;
mod measure;
mod order;
mod pgsolver;
mod proof;
mod statement;
mod strategies;
mod wording;

pub use pgsolver::PgsolverError;
pub use proof::{Proof, Strategies};
pub use statement::{Audit, Claim, Fault, Game, Player, Statement};

use super::{Context, Rejection, Result, Rule, memory, rejection::slot, text};
use game::Vertex;

/// Steps for each vertex and each edge, which cover the few linear passes of any claim.
const PASSES: usize = 256;

pub(super) fn check(statement: &Statement, proof: &Proof, context: &Context) -> Result {
    let Statement { game, claim } = statement;
    let size = game.ids.len().saturating_add(game.successors.len());
    context.budget.spend(size, PASSES)?;
    game::check(game)?;
    if let Some(solution) = &proof.solution {
        strategies::check(game, solution, None, context)?;
    }
    if let Some(counter) = &proof.counter {
        let audited = if let Claim::Audit(audit) = claim { Some(audit) } else { None };
        strategies::check(game, counter, audited, context)?;
    }
    match claim {
        Claim::Regions(winners) => strategies::regions_proved(game, winners, proof),
        Claim::Attractor { player, target, within, ranks } => {
            context.rests_on(Rule::AttractorRank);
            attractor::attractor_rank(game, *player, target, within, ranks)
        }
        Claim::Measure { winners, tuples } => {
            context.rests_on(Rule::MeasureProgress);
            measure::check(game, winners, tuples, context)
        }
        Claim::Audit(audit) => audit::check(game, audit, proof, context),
    }
}
