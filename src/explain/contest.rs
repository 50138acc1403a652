//! A game between the reader, on the losing side, and a proof. The terminal, the page and the
//! drawn proof tree all play through this one interface.
//!
//! Moves are text, as the reader types them. The proof's moves pass the same test of legality as
//! the reader's, and who has won is decided by the rules of the game, never assumed.

use crate::checker::Verified;
use crate::{Error, Limits};
use std::hash::Hash;

pub(super) trait Contest {
    /// A position, who moves there, and the checked proof that is being followed.
    type State: Clone;
    /// A position and who moves there.
    type Key: Eq + Hash;

    /// How a move is typed.
    const NOTATION: &'static str;

    /// The ways to begin, at least one. The first is the default.
    fn starts(&self) -> &[StartingPoint<Self::State>];

    fn key(&self, state: &Self::State) -> Self::Key;

    fn mover(&self, state: &Self::State) -> Side;

    /// The position in a few words, or as a small drawing.
    fn name(&self, state: &Self::State) -> String;

    /// The last position of a line, for the terminal.
    fn draw(&self, line: &[Ply<Self::State>]) -> String {
        line.last().map(|step| self.name(&step.state)).unwrap_or_default()
    }

    /// The legal moves, which may be endless.
    fn moves(&self, state: &Self::State) -> impl Iterator<Item = String>;

    /// The moves of a line that is typed as one piece of text.
    fn split(line: &str) -> Vec<String> {
        words(line).map(String::from).collect()
    }

    /// Makes a move, or says why it is illegal.
    fn after(&self, state: &Self::State, typed: &str) -> Result<Ply<Self::State>, String>;

    /// A move with what the reader should know of it.
    fn describe(&self, step: &Ply<Self::State>) -> String {
        step.played.clone()
    }

    /// What the proof does where it is to move.
    fn answer(&self, state: &Self::State) -> Guidance;

    /// The proof's move without solving on, or why it has none.
    fn stated_move(&self, state: &Self::State) -> Result<Ply<Self::State>, String> {
        match self.answer(state) {
            Guidance::Move(played) => self.after(state, &played),
            Guidance::Leaf(reason) => Err(reason),
        }
    }

    /// Solves a position at which the proof names no move, and follows the new proof from there.
    fn solve_on(&self, state: &mut Self::State, limits: &Limits) -> Result<Verified, Error>;

    /// Who has won and why, if the game is over in this position.
    fn ending(&self, state: &Self::State) -> Option<GameOver>;

    /// Who wins by going round a cycle for ever. Only a parity game has one.
    fn repetition(&self, _cycle: &[Ply<Self::State>]) -> Option<GameOver> {
        None
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Reader,
    Proof,
}

pub(super) struct StartingPoint<S> {
    /// What `--from` takes to begin here.
    pub from: String,
    /// A few words that tell this start from the others.
    pub label: String,
    /// Who plays which side, and who claims what.
    pub sides: String,
    pub state: S,
}

/// A move in its usual spelling, and where it leads.
#[derive(Clone)]
pub(super) struct Ply<S> {
    pub played: String,
    pub state: S,
}

pub(super) enum Guidance {
    Move(String),
    /// The proof shows that the position is won, for this reason, and names no move.
    Leaf(String),
}

pub(super) struct GameOver {
    pub winner: Side,
    pub reason: String,
}

impl Side {
    pub(super) fn other(self) -> Side {
        match self {
            Side::Reader => Side::Proof,
            Side::Proof => Side::Reader,
        }
    }
}

impl std::fmt::Display for GameOver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let winner = if self.winner == Side::Proof { "The proof wins" } else { "You win" };
        write!(f, "{winner}: {}.", self.reason)
    }
}

/// The pieces of a text between spaces, commas, semicolons and brackets.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;()[]{}".contains(c)).filter(|w| !w.is_empty())
}

/// The proof's move, after solving on if need be, and the new proof if there is one.
pub(super) fn reply<C: Contest>(
    contest: &C,
    state: &C::State,
    limits: &Limits,
) -> Result<(Ply<C::State>, Option<Verified>), Error> {
    let (mut state, mut solved) = (state.clone(), None);
    if let Guidance::Leaf(_) = contest.answer(&state) {
        solved = Some(contest.solve_on(&mut state, limits)?);
    }
    let no_move = |reason| Error::undecided(format!("no winning move was found: {reason}"));
    Ok((contest.stated_move(&state).map_err(no_move)?, solved))
}
