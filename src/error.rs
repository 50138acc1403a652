//! The three ways in which a job ends without a proof.

use crate::checker::{Rejection, Rule, visible};
use std::fmt;
use std::path::Path;

/// Why there is no verified result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed, or a file cannot be read or written.
    Input(InputError),
    /// A limit was reached or no rule applies. Nothing is claimed.
    Undecided(Stop),
    /// The checker refused a certificate.
    Rejected(Rejection),
}

/// Why a job stopped undecided. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    /// What a program may act on.
    pub cause: Cause,
    words: String,
}

/// The kinds of [`Stop`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// A signal came.
    Interrupted,
    /// The time limit was reached.
    Time,
    /// The memory limit was reached, or the system gave no more.
    Memory,
    /// The checker ran out of steps or of depth.
    Budget,
    /// No rule applies, or a fixed bound was reached. More time or memory would not help.
    Other,
}

impl Stop {
    pub(crate) fn new(cause: Cause, words: impl fmt::Display) -> Stop {
        Stop { cause, words: words.to_string() }
    }

    /// The same stop, with the name of what was being worked on before its words.
    pub(crate) fn within(&self, place: impl fmt::Display) -> Stop {
        Stop::new(self.cause, format_args!("{place}: {self}"))
    }
}

/// A fault in what the user gave, with its place as far as it is known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputError {
    /// What is wrong.
    pub cause: String,
    /// The file or argument that holds the fault.
    pub source: Option<String>,
    /// The line and the column, in characters, both counted from 1.
    pub place: Option<(usize, usize)>,
    /// Further faults in the same source, each with its own place.
    pub others: Vec<String>,
}

impl Error {
    /// No rule applies, or a fixed bound was reached.
    pub(crate) fn undecided(words: impl fmt::Display) -> Error {
        Error::stopped(Cause::Other, words)
    }

    pub(crate) fn stopped(cause: Cause, words: impl fmt::Display) -> Error {
        Error::Undecided(Stop::new(cause, words))
    }

    /// Bad input with no place in a text.
    pub(crate) fn input(cause: impl fmt::Display) -> Error {
        Error::Input(InputError {
            cause: cause.to_string(),
            source: None,
            place: None,
            others: Vec::new(),
        })
    }

    /// Several faults in one source, to be shown one below another.
    pub(crate) fn inputs(first: String, others: Vec<String>) -> Error {
        Error::Input(InputError { cause: first, source: None, place: None, others })
    }

    /// Bad input at a byte offset of `text`.
    pub(crate) fn at(text: &[u8], offset: usize, cause: impl fmt::Display) -> Error {
        let before = &text[..offset.min(text.len())];
        let line = memchr::memchr_iter(b'\n', before).count() + 1;
        let start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
        let column = String::from_utf8_lossy(&before[start..]).chars().count() + 1;
        let place = Some((line, column));
        Error::Input(InputError {
            cause: cause.to_string(),
            source: None,
            place,
            others: Vec::new(),
        })
    }

    /// A file that cannot be read or written.
    pub(crate) fn file(path: &Path, cause: impl fmt::Display) -> Error {
        Error::input(cause).within(path.display())
    }

    /// Names the file or argument that bad input came from, unless it is named already.
    pub(crate) fn within(mut self, source: impl fmt::Display) -> Error {
        if let Error::Input(error) = &mut self {
            error.source.get_or_insert_with(|| source.to_string());
        }
        self
    }
}

impl From<Rejection> for Error {
    fn from(rejection: Rejection) -> Error {
        if rejection.is_undecided() {
            let cause = if rejection.rule == Rule::Memory { Cause::Memory } else { Cause::Budget };
            Error::stopped(cause, format!("{}: {}", rejection.rule, rejection.detail))
        } else {
            Error::Rejected(rejection)
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(source) = &self.source {
            write!(f, "{source}: ")?;
        }
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Input(error) => {
                write!(f, "error: {}", visible(&error.to_string()))?;
                error.others.iter().try_for_each(|other| write!(f, "\n  {}", visible(other)))
            }
            Error::Undecided(reason) => write!(f, "undecided  {}", visible(&reason.words)),
            Error::Rejected(rejection) => rejection.fmt(f),
        }
    }
}

impl std::error::Error for Error {}
