//! Files of games and solutions. A game's first token names its format, since no two can begin
//! alike: `{` is an encoded game, `HOA:` an automaton, and anything else PGSolver text.

pub(crate) mod encoded;
mod hoa;
pub(crate) mod lists;
mod paritysol;
pub(crate) mod pgsolver;
mod printout;
mod scanner;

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

/// Reads PGSolver text, an encoded game in JSON, or an automaton in extended HOA. An automaton
/// states its own acceptance condition, so the conventions do not apply to it.
pub fn parse(text: &str, conventions: Conventions, limits: &Limits) -> Result<Game, Error> {
    let text = text.trim_start_matches('\u{feff}');
    match text.trim_start().as_bytes() {
        [b'{', ..] => encoded::parse(text, conventions),
        _ if hoa::is_hoa(text) => hoa::parse(text, limits),
        _ => pgsolver::parse(text, conventions, limits),
    }
}
