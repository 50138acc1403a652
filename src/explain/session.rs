//! Play in the terminal: one line typed, some lines back.
//!
//! Between two lines it is the reader's move or the game is over. A move that the proof cannot
//! answer within the limits is taken back.

use super::contest::{self, Contest, GameOver, Guidance, Ply, Side};
use super::text::{labelled, paragraph};
use crate::report::{clipped, list};
use crate::{Error, Limits};
use std::collections::HashMap;

/// The legal moves that are listed unasked, and when asked for.
const MOVES_SHOWN: (usize, usize) = (30, 1000);
/// Of a run of the proof's own moves, this many are shown at each end.
const RUN_SHOWN: usize = 5;

/// A game against a proof, of any of the three kinds.
pub(crate) trait Dialogue {
    /// What can be typed.
    fn help(&self) -> String;

    /// Answers a move or a command. Nothing means that the reader has left.
    fn respond(&mut self, typed: &str, limits: &Limits) -> Option<String>;

    /// Opens the game and plays the reader's moves in a line, each of which must be legal.
    fn follow(&mut self, line: &str, limits: &Limits) -> Result<String, Error>;
}

pub(super) struct Session<C: Contest> {
    contest: C,
    /// The start, and each move since.
    line: Vec<Ply<C::State>>,
    /// Where in the line each position first stands.
    seen: HashMap<C::Key, usize>,
    /// The length of the line before each of the reader's moves.
    turns: Vec<usize>,
}

impl<C: Contest> Session<C> {
    pub(super) fn new(contest: C) -> Self {
        let state = contest.starts()[0].state.clone();
        let mut session = Session { contest, line: vec![], seen: HashMap::new(), turns: vec![] };
        session.push(Ply { played: String::new(), state });
        session
    }

    /// The start and each move of a game in which the reader makes these moves.
    pub(super) fn line(
        contest: C,
        moves: &str,
        limits: &Limits,
    ) -> Result<Vec<Ply<C::State>>, Error> {
        let mut session = Session::new(contest);
        session.follow(moves, limits)?;
        Ok(session.line)
    }

    fn state(&self) -> &C::State {
        &self.line[self.line.len() - 1].state
    }

    fn push(&mut self, step: Ply<C::State>) {
        self.seen.entry(self.contest.key(&step.state)).or_insert(self.line.len());
        self.line.push(step);
    }

    fn ending(&self) -> Option<GameOver> {
        let first = self.seen[&self.contest.key(self.state())];
        let cycle = Some(&self.line[first..self.line.len() - 1]).filter(|cycle| !cycle.is_empty());
        self.contest.ending(self.state()).or_else(|| self.contest.repetition(cycle?))
    }

    /// Takes back the reader's moves after the first `kept`, with their replies.
    fn take_back(&mut self, kept: usize) {
        let Some(length) = self.turns.drain(kept..).next() else { return };
        self.line.truncate(length);
        self.seen.retain(|_, at| *at < length);
    }

    /// Lets the proof move until the reader is to move or the game is over.
    fn advance(&mut self, limits: &Limits, said: &mut String) -> Result<(), Error> {
        let first = self.line.len();
        while self.contest.mover(self.state()) == Side::Proof && self.ending().is_none() {
            if let Guidance::Leaf(reason) = self.contest.answer(self.state()) {
                *said += &labelled("leaf", reason);
            }
            let (step, solved) = contest::reply(&self.contest, self.state(), limits)?;
            if let Some(verified) = solved {
                *said += &labelled("verified", verified.statement());
            }
            self.push(step);
        }
        let run = &self.line[first..];
        let hidden =
            if run.len() > 3 * RUN_SHOWN { RUN_SHOWN..run.len() - RUN_SHOWN } else { 0..0 };
        for (number, step) in run.iter().enumerate() {
            if !hidden.contains(&number) {
                *said += &labelled("proof", self.contest.describe(step));
            } else if number == hidden.start {
                *said += &labelled("proof", format!("… {} more moves", hidden.len()));
            }
        }
        Ok(())
    }

    /// Makes the reader's move and the proof's replies. An illegal move is bad input.
    fn play(&mut self, typed: &str, limits: &Limits, said: &mut String) -> Result<(), Error> {
        if self.ending().is_some() {
            return Err(Error::input("the game is over"));
        }
        let step = self.contest.after(self.state(), typed).map_err(Error::input)?;
        *said += &labelled("you", self.contest.describe(&step));
        self.turns.push(self.line.len());
        self.push(step);
        self.advance(limits, said).inspect_err(|_| self.take_back(self.turns.len() - 1))
    }

    fn moves(&self, most: usize) -> String {
        match self.ending() {
            Some(ending) => labelled("over", ending),
            None => labelled("moves", list(self.contest.moves(self.state()), most)),
        }
    }

    fn situation(&self) -> String {
        labelled("position", self.contest.draw(&self.line)) + &self.moves(MOVES_SHOWN.0)
    }

    fn forced_move(&self) -> Option<String> {
        let mut moves = self.contest.moves(self.state());
        moves.next().filter(|_| moves.next().is_none() && self.ending().is_none())
    }

    fn attempt(&mut self, typed: &str, limits: &Limits) -> String {
        let mut said = String::new();
        let outcome = match self.play(typed, limits, &mut said) {
            Ok(()) => String::new(),
            Err(Error::Input(error)) => {
                let refusal = labelled("illegal", clipped(&error.cause, 300));
                return refusal + &self.moves(MOVES_SHOWN.0);
            }
            Err(error) => format!("{error}; your move is taken back\n"),
        };
        said + &outcome + &self.situation()
    }
}

impl<C: Contest> Dialogue for Session<C> {
    fn help(&self) -> String {
        let commands = "undo, restart, moves, help and quit are commands.";
        paragraph(&format!("{} An empty line makes a forced move; {commands}", C::NOTATION))
    }

    fn respond(&mut self, typed: &str, limits: &Limits) -> Option<String> {
        let typed = typed.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        Some(match typed.to_lowercase().as_str() {
            "quit" | "exit" | "q" => return None,
            "help" | "?" => self.help(),
            "moves" => self.moves(MOVES_SHOWN.1),
            "undo" | "u" if self.turns.is_empty() => {
                labelled("illegal", "there is no move to undo")
            }
            "undo" | "u" => {
                self.take_back(self.turns.len() - 1);
                self.situation()
            }
            "restart" => {
                self.take_back(0);
                self.situation()
            }
            "" => match self.forced_move() {
                Some(forced) => self.attempt(&forced, limits),
                None => self.moves(MOVES_SHOWN.0),
            },
            _ => self.attempt(typed, limits),
        })
    }

    fn follow(&mut self, line: &str, limits: &Limits) -> Result<String, Error> {
        let mut said = paragraph(&self.contest.starts()[0].sides);
        self.advance(limits, &mut said)?;
        for (number, typed) in (1..).zip(C::split(line)) {
            let place = format!("move {number} of --line");
            self.play(&typed, limits, &mut said).map_err(|error| error.within(place))?;
        }
        Ok(said + &self.situation())
    }
}
