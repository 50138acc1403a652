//! SYNTCOMP's extended HOA: a deterministic parity automaton, some of whose propositions belong to
//! a controller, read as the game that decides whether the controller can satisfy it. An arena
//! of Spot's is read too: there each state has an owner, who picks the transition.
//!
//! The translation is outside the trusted base. A certificate speaks of the game that comes out.

mod acceptance;
mod arena;
mod body;
mod formula;
mod guards;
mod header;
mod tokens;

use crate::parity::{self, Algorithm, Answer, Game, Player};
use crate::{Error, Limits};
use header::Header;
use tokens::{Token, Tokens};

/// Whether a text starts as an automaton does.
pub(super) fn is_hoa(text: &str) -> bool {
    Tokens::new(text, 0).is_ok_and(|tokens| tokens.peek() == Token::Header("HOA"))
}

/// The game of an automaton. Even is the controller, and wins the start vertex exactly if the
/// specification is realizable.
pub(super) fn parse(text: &str, limits: &Limits) -> Result<Game, Error> {
    let mut tokens = Tokens::new(text, 0)?;
    if let Some(offset) = tokens.pass_aborted()?
        && tokens.peek() == Token::EndOfFile
    {
        return Err(tokens.error_at(offset, "the program that wrote this automaton aborted it"));
    }
    let mut header = Header::read(text, &mut tokens, limits)?;
    let states = body::read(&mut tokens, &mut header)?;
    let game = arena::build(&states, header.start, &header.acceptance)?;
    // SYNTCOMP has files that call `Inf(1) & Fin(0)` by the name `parity max odd 2`. Those are
    // read if it makes no difference to the verdict which of the two was meant.
    if let Some((named, disagreement)) = header.misnomer {
        let other = arena::build(&states, header.start, &named)?;
        if is_realizable(game.clone(), limits)? != is_realizable(other, limits)? {
            return Err(disagreement);
        }
    }
    Ok(game)
}

fn is_realizable(game: Game, limits: &Limits) -> Result<bool, Error> {
    let start = game.start.expect("an arena has a start");
    let verified = parity::solve(game, Algorithm::Auto, &limits.for_instance())?;
    Ok(Answer::of(&verified).and_then(|answer| answer.winner(start)) == Some(Player::Even))
}
