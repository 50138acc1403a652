//! The expression language of ledgers: text, to syntax, to checked terms, to results.

mod comparison;
mod datum;
mod evaluate;
mod functions;
mod syntax;
mod term;
mod token;
mod types;

pub(super) use datum::{Datum, Sortable};
pub(super) use evaluate::{Elements, Halt, Scope};
pub(super) use functions::{read_board, read_value};
pub(super) use syntax::Syntax;
pub(super) use term::{Form, Names, Term};
pub(super) use token::{Snippet, is_name};

use crate::Error;

/// The deepest nesting of an expression, which bounds every recursion over one.
const MAX_DEPTH: usize = 100;
/// The most operators and operands in one part of a claim.
const MAX_SIZE: usize = 1_000_000;
/// The most elements in a set.
const MAX_ELEMENTS: usize = 2_000_000;

/// A mistake at a byte offset of a ledger.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub at: usize,
    pub cause: String,
}

impl Fault {
    pub(super) fn new(at: usize, cause: impl ToString) -> Fault {
        Fault { at, cause: cause.to_string() }
    }

    /// A library's complaint about a piece of text that starts at `at`.
    pub(super) fn within(at: usize, error: Error) -> Fault {
        match error {
            Error::Input(error) => Fault::new(at, error),
            error => Fault::new(at, error),
        }
    }

    fn too_large(at: usize) -> Fault {
        let cause = format!("the expression is over {MAX_DEPTH} deep or {MAX_SIZE} terms long");
        Fault::new(at, cause)
    }
}

/// The end of a message about an unknown word, if a known word is close to it.
pub(super) fn suggestion<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let word = word.to_lowercase();
    let likeness = |known: &str| strsim::jaro(&word, &known.to_lowercase());
    let close = known.into_iter().filter(|known| word.len() < 100 && likeness(known) > 0.8);
    let closest = close.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    Some(format!("; did you mean `{closest}`?"))
}
