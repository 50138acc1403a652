//! The entry points. Each searches, builds a certificate, and returns what the checker accepted.

use super::search::bits::VertexSet;
use super::search::graph::{self, Graph, NONE};
use super::search::lifting::Lifting;
use super::search::subgame::Subgame;
use super::{Algorithm, Claim, Game, Player, certify, search};
use crate::checker::parity::{Proof, Statement, Strategies};
use crate::checker::{self, Certificate, Lemmas, Verified};
use crate::{Error, Limits};

/// Proves both winning regions, with a positional strategy for each.
pub fn solve(game: Game, algorithm: Algorithm, limits: &Limits) -> Result<Verified, Error> {
    let solution = strategies(&game, algorithm, u64::MAX, limits)?;
    let claim = Claim::Regions(winners(&solution));
    verify(game, claim, Proof { solution: Some(solution), counter: None }, limits)
}

/// Proves the first stage at which each vertex joins `player`'s attractor to `target`, in the
/// subgame `within` or in the whole game. Targets have rank 1.
pub fn attractor(
    game: Game,
    player: Player,
    target: Vec<bool>,
    within: Option<Vec<bool>>,
    limits: &Limits,
) -> Result<Verified, Error> {
    game.ensure_solvable()?;
    let within = within.unwrap_or_else(|| vec![true; game.ids.len()]);
    game.ensure_set(&target).and(game.ensure_set(&within))?;
    limits.enter("solve");
    let ranks = ranks(&game, player, &target, &within);
    limits.poll()?;
    verify(game, Claim::Attractor { player, target, within, ranks }, Proof::default(), limits)
}

/// Proves both winning regions by Jurdziński's small progress measures. With `least`, the measures
/// are the least ones; that they are least is not certified.
pub fn measure(
    game: Game,
    algorithm: Algorithm,
    least: bool,
    limits: &Limits,
) -> Result<Verified, Error> {
    let solution = strategies(&game, algorithm, u64::MAX, limits)?;
    let winners = winners(&solution);
    let components = [Player::Even, Player::Odd].map(|winner| components(&game, winner));
    let counts: usize = winners.iter().map(|&winner| components[winner as usize].len()).sum();
    // A count takes most room in a report, as a JSON value.
    limits.reserve(counts.saturating_mul(size_of::<serde_json::Value>()))?;
    let mut tuples = vec![Vec::new(); winners.len()];
    if least {
        lift(&game, &winners, &mut tuples, limits)?;
    } else {
        // Each component counts the vertices of its priority so far in the order of the region.
        let mut counts = components.each_ref().map(|priorities| vec![0; priorities.len()]);
        for v in solution.order.iter().map(|&v| v as usize) {
            let (winner, priority) = (winners[v] as usize, game.priorities[v]);
            if let Some(component) = components[winner].iter().position(|&k| k == priority) {
                counts[winner][component] += 1;
            }
            tuples[v].clone_from(&counts[winner]);
        }
    }
    verify(game, Claim::Measure { winners, tuples }, Proof::default(), limits)
}

/// The priorities that the components of a winner's tuples count, the most significant first.
pub(crate) fn components(game: &Game, winner: Player) -> Vec<u64> {
    let mut priorities = game.distinct_priorities();
    priorities.retain(|&priority| Player::favoured_by(priority) != winner);
    if !game.min_parity {
        priorities.reverse();
    }
    priorities
}

/// Solves within `effort` units of work, and builds the proof.
pub(super) fn strategies(
    game: &Game,
    algorithm: Algorithm,
    effort: u64,
    limits: &Limits,
) -> Result<Strategies, Error> {
    game.ensure_solvable()?;
    limits.enter("solve");
    limits.poll()?;
    let levels = graph::levels(game);
    let regions = search::regions(game, &levels, algorithm, effort, limits)?;
    certify::strategies(game, &levels, regions, limits)
}

pub(super) fn winners(solution: &Strategies) -> Vec<Player> {
    solution.winners.iter().flatten().copied().collect()
}

pub(super) fn verify(
    game: Game,
    claim: Claim,
    proof: Proof,
    limits: &Limits,
) -> Result<Verified, Error> {
    let statement = checker::Statement::Parity(Statement { game, claim });
    let certificate = Certificate { statement, proof: checker::Proof::Parity(proof) };
    limits.verify(certificate, &Lemmas::default())
}

fn ranks(game: &Game, player: Player, target: &[bool], within: &[bool]) -> Vec<Option<u32>> {
    let graph = Graph::new(game, &[], |_, w| within[w as usize]);
    let mut subgame = Subgame::new(&graph, VertexSet::from_fn(graph.len(), |v| within[v]));
    let (mut taken, mut ranks) = (Vec::new(), vec![None; graph.len()]);
    for v in graph.vertices().filter(|&v| within[v as usize]) {
        if target[v as usize] || graph.owner(v) != player && graph.successors.of(v).is_empty() {
            subgame.take(v, NONE, &mut taken);
        }
    }
    let (mut stage, mut rank) = (0..taken.len(), 1);
    while !stage.is_empty() {
        taken[stage.clone()].iter().for_each(|&v| ranks[v as usize] = Some(rank));
        // A vertex of the stage that is being made is still an escape.
        subgame.pull(player, &mut taken, stage.clone(), |_, w| ranks[w as usize].is_none());
        (stage, rank) = (stage.end..taken.len(), rank + 1);
    }
    ranks
}

/// Fills in the least measure of each region, with the other region at the top from the start.
fn lift(
    game: &Game,
    winners: &[Player],
    tuples: &mut [Vec<u32>],
    limits: &Limits,
) -> Result<(), Error> {
    let levels = graph::levels(game);
    let graph = Graph::new(game, &levels, |_, _| true);
    for player in [Player::Even, Player::Odd].into_iter().filter(|player| winners.contains(player))
    {
        let mut lifting = Lifting::new(&graph, player, false, limits)?;
        let (won, lost): (Vec<u32>, _) =
            graph.vertices().partition(|&v| winners[v as usize] == player);
        lost.into_iter().for_each(|v| lifting.raise_to_top(v));
        while !lifting.round() {
            limits.poll()?;
        }
        won.into_iter().for_each(|v| tuples[v as usize] = lifting.tuple(v).to_vec());
    }
    Ok(())
}
