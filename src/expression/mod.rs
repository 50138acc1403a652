//! The one language of conditions, for ledgers and for `sylver family`: its words, its grammar and
//! its arithmetic. Nothing here knows a game.

pub(crate) mod arithmetic;
mod periodic;
mod syntax;
mod token;

pub(crate) use periodic::{Linear, Periodicity};
pub(crate) use syntax::{Binder, Label, Syntax};
pub(crate) use token::{Snippet, is_name};

use crate::Error;

/// The deepest nesting of an expression, which bounds every recursion over one.
pub(crate) const MAX_DEPTH: usize = 100;
/// The most operators and operands in one part of a claim.
pub(crate) const MAX_SIZE: usize = 1_000_000;

/// A mistake at a byte offset of the text that holds an expression.
#[derive(Clone, Debug)]
pub(crate) struct Mistake {
    pub at: usize,
    pub cause: String,
}

impl Mistake {
    pub(crate) fn new(at: usize, cause: impl ToString) -> Mistake {
        Mistake { at, cause: cause.to_string() }
    }

    /// A library's complaint about a piece of text that starts at `at`.
    pub(crate) fn within(at: usize, error: Error) -> Mistake {
        match error {
            Error::Input(error) => {
                Mistake::new(at, [vec![error.to_string()], error.others].concat().join("; "))
            }
            error => Mistake::new(at, error),
        }
    }

    pub(crate) fn too_large(at: usize) -> Mistake {
        let cause = format!("the expression is over {MAX_DEPTH} deep or {MAX_SIZE} terms long");
        Mistake::new(at, cause)
    }

    /// The mistake as an error with its line and column.
    pub(crate) fn placed_in(self, text: &str) -> Error {
        Error::at(text.as_bytes(), self.at, self.cause)
    }
}
