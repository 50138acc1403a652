//! What users name: a game, a position, a family or a board, an outcome, and a player.
//!
//! This is also where a statement is handed to its own game, to be described or to be held against
//! a subject.

use crate::checker::synthesis::Automaton;
use crate::checker::{Rejection, Rule, Statement, Verified};
use crate::domineering::{self, Board};
use crate::parity::parse::Problem;
use crate::parity::{self, Conventions, Game};
use crate::report::Report;
use crate::sylver::{self, Position, pattern};
use crate::{Error, Limits, files};
use std::path::Path;

/// Something that a statement can be about.
pub(crate) enum Subject {
    Game(Box<Game>),
    /// The text is kept for a statement about its game, which can be far larger than it.
    Specification {
        automaton: Box<Automaton>,
        text: String,
    },
    Position(Position),
    Family {
        fixed: Position,
        offsets: Vec<i32>,
    },
    Board(Board),
}

impl Subject {
    /// Reads typed text, or else the file of that name. `(4,5)` is a position, not a cell.
    pub(crate) fn read(text: &str, limits: &Limits) -> Result<Subject, Error> {
        Ok(Subject::readings(text, Conventions::default(), limits)?.remove(0))
    }

    /// All that the text can mean, the likeliest first. There is at least one.
    fn readings(
        text: &str,
        conventions: Conventions,
        limits: &Limits,
    ) -> Result<Vec<Subject>, Error> {
        let family = |(fixed, offsets)| Subject::Family { fixed, offsets };
        let position = sylver::parse(text)
            .map(Subject::Position)
            .or_else(|fault| pattern::parse_terms(text).map(family).map_err(|_| fault));
        let board = Board::parse(text).map(Subject::Board);
        let typed = [&position, &board].into_iter().any(Result::is_ok);
        let path = Path::new(text);
        let is_file = text == "-" || (path.exists() && !path.is_dir());
        let file = (is_file || (!typed && resembles_name(text)))
            .then(|| Subject::in_file(path, conventions, limits));
        match (position, board, file) {
            (Err(_), Err(_), Some(Err(fault))) => Err(fault),
            (Err(_), Err(fault), None) if resembles_board(text) => Err(fault.within("the board")),
            (Err(fault), Err(_), None) => Err(fault.within("position")),
            (position, board, file) => {
                Ok([position, board].into_iter().chain(file).flatten().collect())
            }
        }
    }

    fn in_file(path: &Path, conventions: Conventions, limits: &Limits) -> Result<Subject, Error> {
        let text = files::read_text(path, limits)?;
        let is_drawn = text.trim_start().starts_with(['.', '#', '(']);
        let subject = match Board::parse(&text) {
            Ok(board) if !text.trim().is_empty() => Ok(Subject::Board(board)),
            Err(fault) if is_drawn => Err(fault),
            _ if parity::parse::is_hoa(&text) => {
                Problem::parse(&text, conventions, limits).map(|problem| match problem {
                    Problem::Game(game) => Subject::Game(game),
                    Problem::Specification(read) => {
                        Subject::Specification { automaton: read.automaton.into(), text }
                    }
                })
            }
            _ => game(&text, conventions, limits).map(|game| Subject::Game(Box::new(game))),
        };
        subject.map_err(|fault| fault.within(path.display()))
    }

    /// If the statement is about this, the part of it that is, or nothing where all of it is.
    fn part_of(&self, statement: &Statement) -> Option<Option<String>> {
        match (self, statement) {
            (Subject::Game(game), Statement::Parity(statement)) => {
                statement.is_about(game).then_some(None)
            }
            (Subject::Specification { automaton, .. }, Statement::Synthesis(statement)) => {
                (statement.automaton == **automaton).then_some(None)
            }
            (Subject::Position(position), Statement::Sylver(statement)) => {
                sylver::report::about_position(statement, position).map(Some)
            }
            (Subject::Family { fixed, offsets }, Statement::Sylver(statement)) => {
                sylver::report::about_family(statement, fixed, offsets).map(Some)
            }
            (Subject::Board(board), Statement::Domineering(statement)) => {
                domineering::report::about_board(statement, board)
            }
            _ => None,
        }
    }
}

/// This and [`resembles_board`] choose only which complaint is made of text that cannot be read.
fn resembles_name(text: &str) -> bool {
    !text.contains(',') && text.contains(|c: char| c == '/' || (c.is_alphabetic() && c != 'x'))
}

fn resembles_board(text: &str) -> bool {
    text.contains(['.', '#', ')', '×']) || (text.contains('x') && !text.contains(','))
}

/// A game whose dead ends the user has given no meaning is read all the same. No statement is
/// about it, which is a verdict and no mistake in the file.
fn game(text: &str, conventions: Conventions, limits: &Limits) -> Result<Game, Error> {
    parity::parse(text, conventions, limits).or_else(|fault| {
        let lenient = Conventions { dead_ends_lose: true, ..conventions };
        let game = parity::parse(text, lenient, limits).map_err(|_| fault)?;
        Ok(Game { dead_ends_lose: false, ..game })
    })
}

/// The subject of `--against`.
pub(crate) struct Against<'a> {
    typed: &'a str,
    readings: Vec<Subject>,
    limits: Limits,
}

impl<'a> Against<'a> {
    pub(crate) fn read(
        typed: &'a str,
        conventions: Conventions,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let readings = Subject::readings(typed, conventions, limits)?;
        Ok(Against { typed, readings, limits: limits.clone() })
    }

    /// The game of the subject, if that is a specification and the statement is about a translation.
    fn translated(&self, statement: &Statement) -> Result<Option<Subject>, Error> {
        match (self.readings.last(), statement) {
            (Some(Subject::Specification { text, .. }), Statement::Parity(statement))
                if statement.game.realizability =>
            {
                let game = parity::parse(text, Conventions::default(), &self.limits)?;
                Ok(Some(Subject::Game(game.into())))
            }
            _ => Ok(None),
        }
    }

    /// The report of a statement, which must be about the subject, with what it says of that.
    pub(crate) fn report(&self, verified: &Verified) -> Result<Report, Error> {
        let statement = verified.statement();
        let translated = self.translated(statement)?;
        let mut readings = self.readings.iter().chain(&translated);
        let Some(part) = readings.find_map(|subject| subject.part_of(statement)) else {
            let detail = format!("not about {:?}; it states: {statement}", self.typed);
            return Err(Rejection::new(Rule::Against, detail).into());
        };
        let mut report = report(verified);
        if let Some(part) = part {
            if !statement.to_string().ends_with(&part) {
                report.line("asked", &part);
            }
            report.field("asked", part);
        }
        Ok(report)
    }
}

/// A verified statement in words, with its game's own lines and fields.
pub(crate) fn report(verified: &Verified) -> Report {
    Report::verified(verified, |report| match verified.statement() {
        Statement::Parity(statement) => parity::report::describe(statement, report),
        Statement::Synthesis(_) => parity::synthesis::report::describe(verified, report),
        Statement::Sylver(statement) => sylver::report::describe(statement, report),
        Statement::Domineering(statement) => domineering::report::describe(statement, report),
    })
}

/// The spellings of each outcome class, in lower case, less a final "position".
const OUTCOMES: [(domineering::Outcome, &str); 4] = [
    (domineering::Outcome::N, "n next first 1st 1 𝒩 𝓝 𝐍 𝑁 𝑵 𝔑 𝕹 ℕ"),
    (domineering::Outcome::P, "p previous second 2nd 2 𝒫 𝓟 𝐏 𝑃 𝑷 𝔓 𝕻 ℙ"),
    (domineering::Outcome::L, "l left v vertical ℒ 𝓛 𝐋 𝐿 𝑳 𝔏 𝕷 𝕃"),
    (domineering::Outcome::R, "r right h horizontal ℛ 𝓡 𝐑 𝑅 𝑹 ℜ 𝕽 ℝ"),
];

/// An outcome class, however papers write it: `P`, `p-position`, `2nd`, `V`, `$\mathcal{N}$`.
pub(crate) fn outcome(text: &str) -> Result<domineering::Outcome, Error> {
    let mut word = text.trim().trim_end_matches([':', ',', ';', '.']).to_lowercase();
    for markup in ["\\mathcal", "\\mathscr", "\\mathbf", "\\mathrm", "\\cal", "$", "{", "}"] {
        word = word.replace(markup, "");
    }
    let word = word.strip_suffix("position").map_or(&*word, |rest| rest.trim_end_matches('-'));
    let named = OUTCOMES.iter().find(|(_, names)| names.split(' ').any(|name| name == word.trim()));
    named.map(|(outcome, _)| *outcome).ok_or_else(|| Error::input("expected L, R, N or P"))
}

/// As [`outcome`], for a game in which both players have the same moves.
pub(crate) fn sylver_outcome(text: &str) -> Result<sylver::Outcome, Error> {
    match outcome(text) {
        Ok(domineering::Outcome::P) => Ok(sylver::Outcome::P),
        Ok(domineering::Outcome::N) => Ok(sylver::Outcome::N),
        _ => Err(Error::input("expected P or N")),
    }
}

/// A player of Domineering, by direction or by name.
pub(crate) fn starter(text: &str) -> Result<domineering::Player, Error> {
    match outcome(text) {
        Ok(domineering::Outcome::L) => Ok(domineering::Player::Left),
        Ok(domineering::Outcome::R) => Ok(domineering::Player::Right),
        _ => Err(Error::input(format!("{text:?} is not vertical or horizontal"))),
    }
}
