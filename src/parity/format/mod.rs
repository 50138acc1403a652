//! Files of games and solutions. A game's first token names its format, since no two can begin
//! alike: `{` is an encoded game, `HOA:` an automaton, and anything else PGSolver text.

pub(crate) mod encoded;
pub(crate) mod lists;
mod paritysol;
pub(crate) mod pgsolver;
mod printout;
mod scanner;

pub use paritysol::Solution;

use super::{Conventions, Game, hoa};
use crate::{Error, Limits, files};
use std::path::Path;

/// Reads a game from a file, or from standard input for `-`, as [`parse`] does. The file may be
/// compressed with gzip, bzip2, xz or zstd.
pub fn read(path: &Path, conventions: Conventions, limits: &Limits) -> Result<Game, Error> {
    read_with_doubt(path, conventions, limits).map(|(game, _)| game)
}

/// Reads PGSolver text, an encoded game in JSON, or an automaton in extended HOA. An automaton
/// states its own acceptance condition, so the conventions do not apply to it.
pub fn parse(text: &str, conventions: Conventions, limits: &Limits) -> Result<Game, Error> {
    parse_with_header(text, conventions, limits).map(|(game, _)| game)
}

/// As [`read`], with a warning if the header promises more than the file holds. The format lets a
/// header be too large, so a file cut between two entries can be a game with no other sign.
pub(crate) fn read_with_doubt(
    path: &Path,
    conventions: Conventions,
    limits: &Limits,
) -> Result<(Game, Option<String>), Error> {
    limits.enter("read");
    let parsed = parse_with_header(&files::read_text(path, limits)?, conventions, limits);
    let (game, header) = parsed.map_err(|error| error.within(path.display()))?;
    let last = game.ids[game.ids.len() - 1];
    let doubt = header.filter(|&header| header > last.saturating_add(1)).map(|header| {
        format!("the header promises ids up to {header}, but they end at {last}: is it cut short?")
    });
    Ok((game, doubt))
}

fn parse_with_header(
    text: &str,
    conventions: Conventions,
    limits: &Limits,
) -> Result<(Game, Option<u64>), Error> {
    let text = text.trim_start_matches('\u{feff}');
    match text.trim_start().as_bytes() {
        [b'{', ..] => Ok((encoded::parse(text, conventions)?, None)),
        _ if hoa::is_hoa(text) => Ok((hoa::parse(text, limits)?, None)),
        _ => pgsolver::parse(text, conventions, limits),
    }
}
