//! The `parity convert` command.

use super::input::GamePart;
use crate::cli::destination::{self, Destination};
use crate::cli::options::LimitOptions;
use crate::parity::Game;
use crate::parity::parse::{encoded, pgsolver};
use crate::report::Status;
use crate::{Error, files};
use std::path::Path;

/// Write a game, its dual, its compression or a subgame, as PGSolver text or an encoded game
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen parity convert game.pg dual.pg --dual
  certamen parity convert arbiter.ehoa arbiter.pg --renumber
  certamen parity convert game.pg part.json --within 0-9 --compress

OUT is always a max-parity game: with --min-parity, the order of the priorities is reversed.
The steps are in the order --within, --min-parity, --dual, --compress.")]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    source: GamePart,
    /// The file to write: an encoded game if the name ends in .json; - is standard output
    #[arg(value_name = "OUT", value_parser = destination::file(&["pg", "gm", "json"]))]
    output: Destination,
    /// Swap the owners, and add 1 to every priority
    #[arg(long)]
    dual: bool,
    /// Replace each priority p by 2r + (p mod 2), where r priorities in the game are smaller
    #[arg(long)]
    compress: bool,
    /// Give the vertices the ids 0, 1, 2, … in their order, as Oink needs them
    #[arg(long)]
    renumber: bool,
    #[command(flatten)]
    limits: LimitOptions,
}

pub(super) fn run(arguments: Arguments) -> Result<Status, Error> {
    let Arguments { source, output: path, dual, compress, renumber, limits } = arguments;
    let mut game = source.subgame(&limits.limits())?.with_max_parity();
    if dual {
        // Compression depends on order and parity alone, so doing it first too only makes room.
        game = if compress { game.compressed().dual()? } else { game.dual()? };
    }
    if compress {
        game = game.compressed();
    }
    if renumber {
        game.ids = game.indices().map(u64::from).collect();
    }
    write_game(&game, &path)?;
    Ok(Status::Proved)
}

/// Writes a game in the format that the file's name asks for.
pub(super) fn write_game(game: &Game, path: &Path) -> Result<(), Error> {
    let write = if files::format_of(path) == "json" { encoded::write } else { pgsolver::write };
    files::write_with(path, |file| write(game, file))
}
