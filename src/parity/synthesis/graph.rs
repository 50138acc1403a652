//! The positions of a proof as a graph: the order that proves it, or a cycle that refutes it.

use super::Specification;
use crate::checker::synthesis::{Automaton, Claim, Position, Proof, Statement};
use crate::checker::{self, Certificate, Lemmas, Verified};
use crate::parity::certify::Kept;
use crate::parity::search::graph::{NONE, levels};
use crate::parity::{Game, Player};
use crate::{Error, Limits};

/// A position, and the index of one of its steps.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub position: usize,
    pub step: usize,
}

/// The order that shows that every endless path is won by `winner`, or else a cycle that is not.
pub(super) fn order(
    automaton: &Automaton,
    positions: &[Position],
    winner: Player,
) -> Result<Vec<u32>, Vec<Exit>> {
    let (mut game, mut exits) = (Game { dead_ends_lose: true, ..Game::default() }, Vec::new());
    for (position, Position { steps, .. }) in positions.iter().enumerate() {
        exits.extend((0..steps.len()).map(|step| Exit { position, step }));
        game.ends.push(exits.len() as u32);
    }
    let size = positions.len() + exits.len();
    game.successors.extend(positions.len() as u32..size as u32);
    game.priorities.resize(positions.len(), 0);
    for exit in &exits {
        let position = &positions[exit.position];
        let step = position.steps[exit.step];
        let transitions = &automaton.states[position.state as usize];
        game.priorities.push(transitions[step.transition as usize].priority);
        game.successors.push(step.next);
        game.ends.push(game.successors.len() as u32);
    }
    (game.ids, game.owners) = ((0..size as u64).collect(), vec![winner.opponent(); size]);
    let (winners, moves) = (vec![Some(winner); size], vec![NONE; size]);
    let kept = Kept { game: &game, levels: &levels(&game), winners: &winners, moves: &moves };
    kept.order().map_err(|top| {
        let exit = |vertex: u32| Some(exits[(vertex as usize).checked_sub(positions.len())?]);
        kept.cycle_through(top).into_iter().filter_map(exit).collect()
    })
}

impl Specification {
    /// Orders the positions, and hands them to the checker.
    pub(super) fn prove(
        &self,
        claim: Claim,
        positions: Vec<Position>,
        limits: &Limits,
    ) -> Result<Verified, Error> {
        limits.enter("certify");
        let winner = if claim.is_positive() { Player::Even } else { Player::Odd };
        // A search whose positions lose gets no order, and the checker's refusal.
        let order = order(&self.automaton, &positions, winner).unwrap_or_default();
        let proof = Proof { variables: self.alphabet.variables.clone(), positions, order };
        let statement = Statement { automaton: self.automaton.clone(), claim };
        let certificate = Certificate {
            statement: checker::Statement::Synthesis(statement),
            proof: checker::Proof::Synthesis(proof),
        };
        limits.verify(certificate, &Lemmas::default())
    }
}
