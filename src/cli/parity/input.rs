//! The arguments that name a game, a player or a set of vertices.

use crate::checker::Verified;
use crate::cli::options::Reading;
use crate::parity::format::{self, lists};
use crate::parity::{Answer, Game, Player};
use crate::{Error, Limits, files};
use std::path::{Path, PathBuf};

pub(super) const GAME_HELP: &str = "PGSolver text, extended HOA or an encoded game in JSON, compressed or not; - is standard input";
pub(super) const WITHIN_HELP: &str =
    "Keep to the subgame on these vertices, where a player with no move loses";

/// One game.
#[derive(clap::Args)]
pub(super) struct Source {
    #[arg(value_name = "GAME", help = GAME_HELP)]
    pub path: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

impl Reading {
    /// Reads a game. A subgame may have dead ends, so the game may too if `within` is given.
    pub(super) fn read(self, path: &Path, within: bool, limits: &Limits) -> Result<Game, Error> {
        let mut conventions = self.conventions();
        conventions.dead_ends_lose |= within;
        format::read(path, conventions, limits)
    }

    /// Reads a game, and cuts it down to the subgame of `--within`.
    pub(super) fn subgame(
        self,
        path: &Path,
        within: Option<&str>,
        limits: &Limits,
    ) -> Result<Game, Error> {
        let game = self.read(path, within.is_some(), limits)?;
        match within {
            Some(ids) => game.subgame(&set(&game, "--within", ids, limits)?),
            None => Ok(game),
        }
    }
}

impl Source {
    pub(super) fn subgame(&self, within: Option<&str>, limits: &Limits) -> Result<Game, Error> {
        self.reading.subgame(&self.path, within, limits)
    }

    /// The whole game, and the set of `--within`, or else of all vertices.
    pub(super) fn with_set(
        &self,
        within: Option<&str>,
        limits: &Limits,
    ) -> Result<(Game, Vec<bool>), Error> {
        let game = self.reading.read(&self.path, within.is_some(), limits)?;
        let within = within.map(|ids| set(&game, "--within", ids, limits)).transpose()?;
        let within = within.unwrap_or_else(|| vec![true; game.vertex_count()]);
        Ok((game, within))
    }
}

/// The value of a flag that lists vertices.
pub(super) fn set(game: &Game, flag: &str, ids: &str, limits: &Limits) -> Result<Vec<bool>, Error> {
    list(flag, ids, limits, |text| lists::parse_set(text, game))
}

/// Parses a flag's value, or the file that it names after an `@`.
pub(super) fn list<T>(
    flag: &str,
    value: &str,
    limits: &Limits,
    parse: impl Fn(&str) -> Result<T, Error>,
) -> Result<T, Error> {
    match value.strip_prefix('@') {
        Some(path) => {
            parse(&files::read_text(Path::new(path), limits)?).map_err(|e| e.within(path))
        }
        None => parse(value).map_err(|error| error.within(flag)),
    }
}

pub(super) fn answer(verified: &Verified) -> Answer<'_> {
    Answer::of(verified).expect("a parity command proves a parity statement")
}

impl clap::ValueEnum for Player {
    fn value_variants<'a>() -> &'a [Player] {
        &[Player::Even, Player::Odd]
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(clap::builder::PossibleValue::new(self.name()).alias(["0", "1"][*self as usize]))
    }
}
