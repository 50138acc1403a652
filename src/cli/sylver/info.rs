//! The `sylver info` command.

use super::{PositionWords, listing};
use crate::Error;
use crate::cli::output;
use crate::report::{Printout, Status};
use crate::sylver::Position;
use serde_json::json;

/// The JSON form lists at most this many legal moves.
const LISTED_MOVES: usize = 1_000_000;

/// Of infinitely many legal moves, this many are listed.
const FIRST_MOVES: usize = 40;

/// Describe a position: its generators, legal moves and semigroup invariants
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen sylver info 4,11,13,14
  certamen sylver info '{8, 14}' --json")]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    position: PositionWords,
    /// Print one JSON object in place of text
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<Status, Error> {
    let position = arguments.position.parse()?;
    let most = if position.is_finite() { LISTED_MOVES } else { FIRST_MOVES };
    let moves: Vec<u32> = position.legal_moves().take(most).collect();
    let json = json!({
        "position": position.generators(),
        "gcd": position.gcd(),
        "kind": kind(&position),
        "legal_moves": moves,
        "legal_moves_complete": position.genus() == Some(moves.len() as u64),
        "frobenius": position.frobenius(),
        "genus": position.genus(),
        "apery_set": position.apery_set(),
        "ends": position.ends(),
        "ender": position.is_ender(),
        "symmetric": position.is_symmetric(),
        "pseudo_symmetric": position.is_pseudo_symmetric(),
        "quotient": position.quotient().generators(),
    });
    let line = |(label, text)| format!("{label:<17} {text}\n");
    let text = lines(&position, &moves).into_iter().map(line).collect();
    output::publish(Printout { status: Status::Proved, text, json }, arguments.json)
}

fn kind(position: &Position) -> &'static str {
    match position {
        _ if position.is_finite() => "finite",
        _ if position.is_short() => "short",
        _ if position.is_long() => "long",
        _ => "other",
    }
}

fn lines(position: &Position, moves: &[u32]) -> Vec<(&'static str, String)> {
    let yes = |holds: bool| if holds { "yes" } else { "no" }.to_string();
    let moves = match position.genus() {
        Some(genus) => listing((0..genus as usize).map(|at| moves[at])),
        None => format!("{} and infinitely many more", listing(moves.iter())),
    };
    let mut lines = vec![
        ("position", position.to_string()),
        ("gcd", position.gcd().to_string()),
        ("kind", kind(position).to_string()),
        ("legal moves", moves),
        ("Frobenius number", position.frobenius().map_or("none".into(), |f| f.to_string())),
        ("genus", position.genus().map_or("infinite".into(), |genus| genus.to_string())),
        ("Apéry set", listing(position.apery_set().iter())),
        ("ends", listing(position.ends().iter())),
        ("ender", yes(position.is_ender())),
        ("symmetric", yes(position.is_symmetric())),
        ("pseudo-symmetric", yes(position.is_pseudo_symmetric())),
    ];
    lines.extend((position.gcd() > 1).then(|| ("divided by gcd", position.quotient().to_string())));
    lines
}
