//! Files of games, solutions and controllers. A game's first token names its format, since no two can begin
//! alike: `{` is an encoded game, `HOA:` an automaton, and anything else PGSolver text.

mod aiger;
pub(crate) mod controller;
pub(crate) mod encoded;
mod hoa;
pub(crate) mod lists;
mod paritysol;
pub(crate) mod pgsolver;
mod printout;
mod scanner;

pub(crate) use hoa::is_hoa;

use super::synthesis::Specification;
use super::{Conventions, Game};
use crate::{Error, Limits, files};
use std::path::Path;

/// Reads a game from a file, or from standard input for `-`, as [`parse`] does. The file may be
/// compressed with gzip, bzip2, xz or zstd.
pub fn read(path: &Path, conventions: Conventions, limits: &Limits) -> Result<Game, Error> {
    limits.enter("read");
    let text = files::read_text(path, limits)?;
    parse(&text, conventions, limits).map_err(|error| error.within(path.display()))
}

/// Reads PGSolver text, an encoded game in JSON, or the game of an automaton in extended HOA. An
/// automaton states its own acceptance condition, so the conventions do not apply to it.
pub fn parse(text: &str, conventions: Conventions, limits: &Limits) -> Result<Game, Error> {
    let text = text.trim_start_matches('\u{feff}');
    match text.trim_start().as_bytes() {
        [b'{', ..] => encoded::parse(text, conventions),
        _ if is_hoa(text) => hoa::Document::read(text, None, limits)?.game(),
        _ => pgsolver::parse(text, conventions, limits),
    }
}

/// What a file asks to have solved.
pub(crate) enum Problem {
    Game(Box<Game>),
    Specification(Box<Specification>),
}

impl Problem {
    /// As [`read`], but a specification is not translated.
    pub(crate) fn read(
        path: &Path,
        conventions: Conventions,
        limits: &Limits,
    ) -> Result<Self, Error> {
        limits.enter("read");
        let text = files::read_text(path, limits)?;
        Problem::parse(&text, conventions, limits).map_err(|error| error.within(path.display()))
    }

    pub(crate) fn parse(
        text: &str,
        conventions: Conventions,
        limits: &Limits,
    ) -> Result<Self, Error> {
        if !is_hoa(text) {
            return Ok(Problem::Game(parse(text, conventions, limits)?.into()));
        }
        let document = hoa::Document::read(text, None, limits)?;
        Ok(match document.is_arena() {
            true => Problem::Game(document.game()?.into()),
            false => Problem::Specification(document.specification()?.into()),
        })
    }
}
