//! Audits of other people's work: solvers, run on generated cases, and tables of results.
//!
//! Whatever is called wrong comes with a verified certificate of what is right.

pub(crate) mod solver;
pub(crate) mod table;

mod domineering;
mod family;
mod junit;
mod parity;
mod sylver;

pub(crate) use domineering::{Domineering, Row as DomineeringRow};
pub(crate) use family::Family;
pub(crate) use parity::Parity;
pub(crate) use sylver::{Row as SylverRow, Sylver};

use crate::Error;
use crate::checker::Verified;
use std::path::Path;
use std::sync::Arc;

/// A quotation shows at most this many characters.
const QUOTED: usize = 80;

/// How a row, a table or a solver stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Correct,
    Wrong,
    Undecided,
}

/// What the checker says to somebody's claim.
pub(crate) struct Judgement {
    /// The certified result, in the words of a claim.
    certified: String,
    /// What is false in the claim, if anything is.
    fault: Option<String>,
    /// The certificates that show it. Each stands alone.
    evidence: Vec<Arc<Verified>>,
}

/// A user's text in quotes, shortened, and with nothing that a terminal would obey.
fn quoted(text: &str) -> String {
    let ellipsis = if text.chars().nth(QUOTED).is_some() { "…" } else { "" };
    format!("{:?}{ellipsis}", text.chars().take(QUOTED).collect::<String>())
}

/// A user's text with its control characters escaped, line ends apart.
fn printable(text: &str) -> String {
    Vec::from_iter(text.split('\n').map(crate::checker::visible)).join("\n")
}

/// A number with its noun, as in `1 row` and `2 rows`.
fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn create_folder(folder: &Path) -> Result<(), Error> {
    std::fs::create_dir_all(folder)
        .map_err(|cause| Error::file(folder, format!("cannot be created: {cause}")))
}

/// Why certamen has no verdict. A refusal of its own certificate is no fault of the user's.
fn reason(error: Error) -> String {
    match error {
        Error::Undecided(stop) => stop.to_string(),
        Error::Input(error) => error.cause,
        Error::Rejected(rejection) => format!("certamen's own proof was {rejection}"),
    }
}

/// The line of a one-line answer, which may be blank but must be there.
fn only_line(answer: &str) -> Result<&str, Error> {
    match answer.trim().lines().count() {
        0 if answer.is_empty() => Err(Error::input("the solver printed nothing")),
        0 | 1 => Ok(answer.trim()),
        _ => Err(Error::input("it has several lines; print remarks on standard error")),
    }
}

/// Whether a word names an outcome class where it could also be a move or a value, as a digit could.
fn is_outcome(word: &str) -> bool {
    word.contains(char::is_alphabetic) && crate::subject::outcome(word).is_ok()
}

/// Keeps a limit of certamen's own, such as a board too wide, from passing for an unreadable answer.
fn undecided(error: Error) -> Error {
    if let Error::Undecided(_) = error { error } else { Error::undecided(reason(error)) }
}
