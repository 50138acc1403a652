//! The `sylver` commands.

mod family;
mod info;
mod pairs;
mod solve;

use crate::Error;
use crate::report::Status;
use crate::sylver::{self, Position};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Solve(solve::Arguments),
    Info(info::Arguments),
    Pairs(pairs::Arguments),
    Family(family::Arguments),
    Audit(super::table::SylverArguments),
    Test(super::test::SylverArguments),
}

pub(super) fn run(command: Command) -> Result<Status, Error> {
    match command {
        Command::Solve(arguments) => solve::run(arguments),
        Command::Info(arguments) => info::run(arguments),
        Command::Pairs(arguments) => pairs::run(arguments),
        Command::Family(arguments) => family::run(arguments),
        Command::Audit(arguments) => super::table::sylver(arguments),
        Command::Test(arguments) => super::test::sylver(arguments),
    }
}

/// A position in one argument, or in several as when it is typed with spaces and no quotes.
#[derive(clap::Args)]
struct PositionWords {
    /// The numbers named so far: 4,11,13,14 or '{4, 11, 13, 14}' or 4 11 13 14; '{}' for none
    #[arg(value_name = "POSITION", required = true, allow_negative_numbers = true)]
    words: Vec<String>,
}

impl PositionWords {
    fn parse(&self) -> Result<Position, Error> {
        sylver::parse(&self.words.join(" ")).map_err(|error| error.within("position"))
    }
}

/// Items joined by commas, with a count in place of the tail of a long list.
fn listing(items: impl ExactSizeIterator<Item = impl ToString>) -> String {
    const SHOWN: usize = 200;
    let count = items.len();
    let shown: Vec<String> = items.take(SHOWN).map(|item| item.to_string()).collect();
    match count {
        0 => "none".into(),
        1..=SHOWN => shown.join(", "),
        _ => format!("{} and {} more", shown.join(", "), count - SHOWN),
    }
}
