//! The `parity generate` command.

use super::destination::{self, Destination};
use crate::parity::generate::{Family, Priorities, Recipe};
use crate::report::Status;
use crate::{Error, files};
use std::ops::RangeInclusive;

/// Write a random game, a deep game or a member of a hard family, as PGSolver text
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen parity generate random 1000000 --seed 7 -o random.pg
  certamen parity generate random 1000 --priorities distinct --degree 1-3
  certamen parity generate two-counters 20 | certamen parity solve -")]
pub(super) struct Arguments {
    /// The kind of game
    #[arg(ignore_case = true)]
    family: Family,
    /// The size N, such as 1000 or 1e6
    #[arg(value_name = "N", value_parser = count)]
    size: u64,
    /// The seed of a random game or a cycle
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Draw a random game's priorities from 0 to COUNT - 1, or make all distinct [default: 8]
    #[arg(long, value_name = "COUNT|distinct", value_parser = priorities)]
    priorities: Option<Priorities>,
    /// Give each vertex of a random game this many successors [default: 2-4]
    #[arg(long, value_name = "MIN-MAX", value_parser = degrees)]
    degree: Option<RangeInclusive<u64>>,
    /// Write the game to this file; - is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-", value_parser = destination::file(&["pg", "gm"]))]
    output: Destination,
}

pub(super) fn run(arguments: Arguments) -> Result<Status, Error> {
    let Arguments { family, size, seed, priorities, degree, output } = arguments;
    if family != Family::Random && (priorities.is_some() || degree.is_some()) {
        return Err(Error::input("--priorities and --degree apply to the family `random` only"));
    }
    let recipe = Recipe::new(family, size)?.with_seed(seed);
    let recipe = priorities.into_iter().try_fold(recipe, Recipe::with_priorities)?;
    let recipe = degree.into_iter().try_fold(recipe, Recipe::with_degrees)?;
    files::write_with(&output, |file| recipe.write(file))?;
    Ok(Status::Proved)
}

/// A whole number, perhaps with `_` between digits or a power of ten, as in `3e6`.
pub(super) fn count(text: &str) -> Result<u64, String> {
    let text = text.trim().replace('_', "");
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let value = || 10u64.checked_pow(exponent.parse().ok()?)?.checked_mul(digits.parse().ok()?);
    value().ok_or_else(|| "expected a whole number, such as 1000 or 1e6".into())
}

fn priorities(text: &str) -> Result<Priorities, String> {
    if text.eq_ignore_ascii_case("distinct") {
        return Ok(Priorities::Distinct);
    }
    count(text).map(Priorities::Below).map_err(|_| "expected a number or `distinct`".into())
}

fn degrees(text: &str) -> Result<RangeInclusive<u64>, String> {
    let ends = ["..=", "..", "-"].into_iter().find_map(|dash| text.split_once(dash));
    let (least, most) = ends.unwrap_or((text, text));
    match (count(least), count(most)) {
        (Ok(least), Ok(most)) => Ok(least..=most),
        _ => Err("expected a number or a range, such as 3 or 2-4".into()),
    }
}
