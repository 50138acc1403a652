//! The questions with one proof whose readers or reports the public library does not have.

use super::{Finding, Source};
use crate::checker::{Rejection, Rule, Statement, Verified};
use crate::domineering::{self, Board, Value};
use crate::lemmas::Grounded;
use crate::parity::report::audit::{IgnoredMove, name_ignored};
use crate::parity::{self, Algorithm, Conventions, Game, Scope, Solution, Verdict};
use crate::report::Printout;
use crate::subject::{self, Against};
use crate::{Error, Limits, store};
use clap::ValueEnum;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a certificate has to be about.
pub enum About {
    /// What `--against` would take.
    Named(String, Conventions),
    /// A parity game that is in no file.
    Game(Arc<Game>),
}

/// Checks a certificate, with those that it cites among some files and folders.
pub fn check(
    path: &Path,
    lemmas: &[PathBuf],
    about: Option<&About>,
    limits: &Limits,
) -> Result<Finding, Error> {
    let proof = Grounded::load(path, lemmas, limits)?;
    let mut report = match (about, proof.verified.statement()) {
        (None, _) => subject::report(&proof.verified),
        (Some(About::Named(text, conventions)), _) => {
            Against::read(text, *conventions, limits)?.report(&proof.verified)?
        }
        (Some(About::Game(game)), Statement::Parity(statement)) if statement.is_about(game) => {
            subject::report(&proof.verified)
        }
        (Some(About::Game(_)), statement) => {
            let detail = format!("not about the given game; it states: {statement}");
            return Err(Rejection::new(Rule::Against, detail).into());
        }
    };
    report.field("file", path.display().to_string());
    Ok(Finding::of_proof(report, proof))
}

/// Checks the certificates in some files and folders, which may cite one another.
pub fn check_all(paths: &[PathBuf], limits: &Limits) -> Result<Finding, Error> {
    let files = store::expand(paths)?;
    if files.is_empty() {
        return Err(Error::input("there is no *.cert file, so there is nothing to check"));
    }
    let results = store::verify_all(&files, limits, |verified, _| Ok(subject::report(&verified)));
    if let Some(Err(unread)) = results.iter().find(|one| matches!(one, Err(Error::Input(_)))) {
        return Err(unread.clone());
    }
    Ok(Finding::of_many(Printout::of_files("certificates", files.iter().zip(results)), vec![]))
}

/// Reads a board, or else the file of that name.
pub fn board(text: &str, limits: &Limits) -> Result<Board, Error> {
    Board::read(text, limits)
}

/// A player of Domineering, by direction or by name.
pub fn starter(text: &str) -> Result<domineering::Player, Error> {
    subject::starter(text)
}

/// Proves how a board stands to a value, or else to the board that the text gives.
pub fn compare(board: &Board, other: &str, limits: &Limits) -> Result<Verified, Error> {
    match Value::parse(other) {
        Ok(value) => domineering::compare_value(board, &value, limits),
        Err(fault) if domineering::resembles_value(other) => Err(fault.within("the value")),
        Err(_) => domineering::compare(board, &Board::read(other, limits)?, limits),
    }
}

/// An algorithm for parity games, by one of its names on the command line.
pub fn algorithm(name: &str) -> Result<Algorithm, Error> {
    Algorithm::from_str(&name.replace('_', "-"), true).map_err(|_| {
        let known = Algorithm::value_variants().iter().filter_map(ValueEnum::to_possible_value);
        let known = Vec::from_iter(known.map(|value| value.get_name().to_owned())).join(", ");
        Error::input(format!("{name:?} is not one of the algorithms: {known}"))
    })
}

/// Proves who wins from the vertex with this id, from as little of the game as will do.
pub fn solve_vertex(
    game: Game,
    id: u64,
    algorithm: Algorithm,
    strategies: bool,
    limits: &Limits,
) -> Result<Finding, Error> {
    let from = game.defined(id)?;
    let verified = parity::solve_from(game, from, algorithm, limits)?;
    let answer = parity::Answer::of(&verified).expect("a statement about a parity game");
    let winner = answer.winner(from).expect("the vertex was decided");
    let mut report = parity::report::of_vertex(&verified, from, winner);
    if strategies {
        parity::report::moves(answer, &mut report);
    }
    Ok(Finding::of_solver(report, verified))
}

/// The finding of a proof about a parity game, with the players' moves among its fields.
pub fn with_strategies(verified: Verified) -> Finding {
    let mut report = subject::report(&verified);
    if let Some(answer) = parity::Answer::of(&verified) {
        parity::report::moves(answer, &mut report);
    }
    Finding::of_solver(report, verified)
}

/// Judges a solution of a parity game. The finding is ok only if the solution is correct.
pub fn audit_solution(
    game: Game,
    solution: &Source,
    scope: Scope,
    limits: &Limits,
) -> Result<Finding, Error> {
    let claimed = match solution {
        Source::File(path) => Solution::read(path, &game, limits)?,
        Source::Text(text) => Solution::parse(text, &game).map_err(|e| e.within("the solution"))?,
    };
    let ignored = IgnoredMove::all(&game, &claimed);
    let verified = parity::audit(game, claimed, scope, limits)?;
    let verdict = parity::Answer::of(&verified).and_then(parity::Answer::verdict);
    let verdict = verdict.expect("an audit has a verdict");
    let mut report = subject::report(&verified);
    name_ignored(&ignored, &mut report);
    report.retitle(verdict.name());
    report.require(verdict == Verdict::Correct);
    Ok(Finding::of_solver(report, verified))
}
