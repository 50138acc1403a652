//! Judges another solver's solution. The verdict and its witness both go through the checker.
//!
//! A complete solution that holds is certified from its own moves, with no search. One that leaves
//! something out is completed by solving the game in which its moves are the only ones.

use super::certify::{self, Kept};
use super::search::graph::{self, NONE};
use super::solve::{self, strategies};
use super::{Algorithm, Audit, Claim, Fault, Game, Player, Solution};
use crate::checker::Verified;
use crate::checker::parity::{Proof, Strategies};
use crate::{Error, Limits};

/// A witness settles the verdict, so the search for the true winners gets only this much work, and
/// `EFFORT_PER_EDGE` more for each edge. That is a few seconds for a small game.
const EFFORT: u64 = 1 << 29;
const EFFORT_PER_EDGE: u64 = 1 << 9;

/// How much a solution has to say. Whatever is judged must hold, in every scope.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// Every winner, and every winner's move.
    #[default]
    Complete,
    /// Any winners and moves.
    Partial,
    /// Any winners, and any moves of this player. The opponent's moves are not judged.
    Player(Player),
    /// Any winners. No move is judged.
    WinnersOnly,
}

/// Proves that a solution holds, or that it does not. [`super::Answer`] reads the verdict.
///
/// A move at a vertex that the solution gives to its owner's opponent means nothing, and is dropped.
pub fn audit(
    game: Game,
    Solution { winners, mut moves }: Solution,
    scope: Scope,
    limits: &Limits,
) -> Result<Verified, Error> {
    game.ensure_solvable()?;
    game.ensure_set(&winners).and(game.ensure_set(&moves))?;
    limits.enter("certify");
    for ((next, &winner), &owner) in moves.iter_mut().zip(&winners).zip(&game.owners) {
        let judged = scope != Scope::WinnersOnly && scope != Scope::Player(owner.opponent());
        next.take_if(|_| !judged || winner != Some(owner));
    }
    // A solution that says nothing passes in no scope.
    let partial = scope != Scope::Complete && winners.iter().any(Option::is_some);
    let mut audit = Audit { winners, moves, partial, fault: None, regions: None };
    let mut proof = Proof::default();
    match examine(&game, &audit) {
        Examination::Fault(fault) => audit.fault = Some(fault),
        Examination::Proved(solution) => proof.solution = Some(solution),
        Examination::Open(moves) => {
            let best = strategies(&held_to(&game, &moves), Algorithm::Auto, u64::MAX, limits)?;
            let lost = |&v: &u32| {
                audit.winners[v as usize].is_some_and(|p| Some(p) != best.winners[v as usize])
            };
            audit.fault = game.indices().find(lost).map(Fault::Beaten);
            proof.counter = audit.fault.as_ref().map(|_| best.clone());
            if audit.fault.is_none() || moves.iter().all(|&next| next == NONE) {
                proof.solution = Some(best);
            }
        }
    }
    if audit.fault.is_some() {
        let effort = EFFORT + EFFORT_PER_EDGE * game.successors.len() as u64;
        let search = || strategies(&game, Algorithm::Auto, effort, limits).ok();
        proof.solution = proof.solution.or_else(search);
        audit.regions = proof.solution.as_ref().map(solve::winners);
    }
    solve::verify(game, Claim::Audit(audit), proof, limits)
}

/// What a solution's own moves show.
enum Examination {
    Fault(Fault),
    Proved(Strategies),
    /// Play can reach a vertex with no winner or no move. These are the moves, or [`NONE`].
    Open(Vec<u32>),
}

fn examine(game: &Game, Audit { winners, moves: given, .. }: &Audit) -> Examination {
    let mut moves = vec![NONE; given.len()];
    for (v, id) in game.indices().filter_map(|v| Some((v, given[v as usize]?))) {
        match game.index_of(id).filter(|w| game.successors_of(v).contains(w)) {
            Some(w) => moves[v as usize] = w,
            None => return Examination::Fault(Fault::IllegalMove(v)),
        }
    }
    let kept = Kept { game, levels: &graph::levels(game), winners, moves: &moves };
    let mut closed = true;
    for (v, winner) in game.indices().filter_map(|v| Some((v, winners[v as usize]?))) {
        closed &= game.owners[v as usize] != winner || moves[v as usize] != NONE;
        for &w in kept.successors(v) {
            match winners[w as usize] {
                Some(other) if other != winner => return Examination::Fault(Fault::Escape(v, w)),
                other => closed &= other.is_some(),
            }
        }
    }
    match kept.order() {
        Err(top) => Examination::Fault(Fault::LosingCycle(kept.cycle_through(top))),
        Ok(order) if closed => {
            Examination::Proved(certify::assemble(winners.clone(), &moves, order))
        }
        Ok(_) => Examination::Open(moves),
    }
}

/// The game in which a vertex with a move has no other edge.
fn held_to(game: &Game, moves: &[u32]) -> Game {
    let (mut ends, mut successors) = (Vec::with_capacity(moves.len()), Vec::new());
    for (v, &next) in game.indices().zip(moves) {
        successors.extend(game.successors_of(v).iter().filter(|&&w| next == NONE || w == next));
        ends.push(successors.len() as u32);
    }
    let (ids, priorities, owners) =
        (game.ids.clone(), game.priorities.clone(), game.owners.clone());
    Game { ids, priorities, owners, ends, successors, names: String::new(), ..*game }
}
