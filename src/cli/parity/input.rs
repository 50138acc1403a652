//! The arguments that name a game, a player or a set of vertices.

use crate::checker::Verified;
use crate::cli::options::ReadingOptions;
use crate::parity::parse::lists;
use crate::parity::{self, Answer, Game, Player};
use crate::{Error, Limits, files};
use std::path::{Path, PathBuf};

pub(super) const GAME_HELP: &str = "PGSolver text, extended HOA or an encoded game in JSON, compressed or not; - is standard input";
pub(super) const WITHIN_HELP: &str =
    "Keep to the subgame on these vertices, where a player with no move loses";

/// One game.
#[derive(clap::Args)]
pub(super) struct GameFile {
    #[arg(value_name = "GAME", help = GAME_HELP)]
    pub path: PathBuf,
    #[command(flatten)]
    pub reading: ReadingOptions,
}

/// One game, or a part of it.
#[derive(clap::Args)]
pub(super) struct GamePart {
    #[command(flatten)]
    pub file: GameFile,
    #[arg(long, value_name = "IDS", help = WITHIN_HELP)]
    pub within: Option<String>,
}

impl GameFile {
    pub(super) fn read(&self, limits: &Limits) -> Result<Game, Error> {
        parity::read(&self.path, self.reading.conventions(), limits)
    }
}

impl GamePart {
    /// The whole game, and the set of `--within`, or else of all vertices. A subgame may have dead
    /// ends, so with `--within` the game may too.
    pub(super) fn with_set(&self, limits: &Limits) -> Result<(Game, Vec<bool>), Error> {
        let mut conventions = self.file.reading.conventions();
        conventions.dead_ends_lose |= self.within.is_some();
        let game = parity::read(&self.file.path, conventions, limits)?;
        let within = match &self.within {
            Some(ids) => set(&game, "--within", ids, limits)?,
            None => vec![true; game.vertex_count()],
        };
        Ok((game, within))
    }

    pub(super) fn subgame(&self, limits: &Limits) -> Result<Game, Error> {
        let (game, within) = self.with_set(limits)?;
        if self.within.is_some() { game.subgame(&within) } else { Ok(game) }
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
