//! Every endless path of steps is won by the side that the claim favours. That is a claim
//! about a parity game in which the other side makes every move.

use super::memory::{self, Grow};
use super::parity::{self, Game, Player, Strategies};
use super::{Automaton, Context, Proof, Rejection, Result, Rule, Statement};

pub(super) fn check(statement: &Statement, proof: &Proof, context: &Context) -> Result {
    let (winner, loser) = match statement.claim.is_positive() {
        true => (Player::Even, Player::Odd),
        false => (Player::Odd, Player::Even),
    };
    let game = game(&statement.automaton, proof, loser)?;
    let vertices = game.ids.len();
    let solution = Strategies {
        winners: memory::filled(Some(winner), vertices)?,
        moves: memory::filled(None, vertices)?,
        order: memory::copied(&proof.order)?,
    };
    let claim = parity::Claim::Regions(memory::filled(winner, vertices)?);
    let proof = parity::Proof { solution: Some(solution), counter: None };
    parity::check(&parity::Statement { game, claim }, &proof, context)
}

/// The vertices are the positions, and then the steps of each position in turn.
fn game(automaton: &Automaton, proof: &Proof, owner: Player) -> Result<Game> {
    let mut game = Game { dead_ends_lose: true, ..Game::default() };
    let mut first_step = proof.positions.len();
    for position in &proof.positions {
        let end = first_step.saturating_add(position.steps.len());
        add(&mut game, owner, 0, narrow(first_step)?..narrow(end)?)?;
        first_step = end;
    }
    for position in &proof.positions {
        for step in &position.steps {
            let priority = automaton.transition_of(position, step)?.priority;
            add(&mut game, owner, priority, [step.next].into_iter())?;
        }
    }
    Ok(game)
}

fn add(
    game: &mut Game,
    owner: Player,
    priority: u64,
    successors: impl ExactSizeIterator<Item = u32>,
) -> Result {
    let id = game.ids.len() as u64;
    game.ids.grow(1)?.push(id);
    game.priorities.grow(1)?.push(priority);
    game.owners.grow(1)?.push(owner);
    game.successors.grow(successors.len())?.extend(successors);
    game.ends.grow(1)?.push(narrow(game.successors.len())?);
    Ok(())
}

fn narrow(count: usize) -> Result<u32> {
    u32::try_from(count).map_err(|_| Rejection::new(Rule::GameForm, "there are too many steps"))
}
