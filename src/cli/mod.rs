//! Arguments, output, progress and exit statuses. No game logic lives here.

mod check;
mod claims;
mod completions;
mod convert;
mod destination;
mod domineering;
mod export;
mod generate;
mod grade;
mod job;
mod lemmas;
mod manual;
mod options;
mod output;
mod parity;
mod pipeline;
mod play;
mod show;
mod sweep;
mod sylver;
mod table;
mod test;

use crate::Error;
use crate::report::Status;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use std::process::ExitCode;

/// Solves parity games, Sylver Coinage and Domineering, and proves each answer.
#[derive(Parser)]
#[command(name = "certamen", version, max_term_width = 100)]
#[command(after_help = "Examples:
  certamen sylver solve 4,11,13,14 --all-moves -o proof.cert
  certamen check proof.cert

Exit status: 0 proved; 1 rejected, wrong or not as expected; 2 bad input; 3 undecided.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Solve, audit and convert parity games
    #[command(subcommand)]
    Parity(parity::Command),
    /// Solve positions of Sylver Coinage
    #[command(subcommand)]
    Sylver(sylver::Command),
    /// Find outcomes and values of Domineering boards
    #[command(subcommand)]
    Domineering(domineering::Command),
    Check(check::Arguments),
    Show(show::Arguments),
    Play(play::Arguments),
    Claims(claims::Arguments),
    Export(export::Arguments),
    Sweep(sweep::Arguments),
    Completions(completions::Arguments),
    Manual(manual::Arguments),
    Convert(convert::Arguments),
}

/// Runs the program on the arguments of the process. This is not part of the library's API.
pub fn main() -> ExitCode {
    ExitCode::from(pipeline::enter(definition(), run) as u8)
}

/// Every command and its arguments.
pub fn definition() -> clap::Command {
    Arguments::command()
}

fn run(all: &clap::ArgMatches, own: &clap::ArgMatches) -> Result<Status, Error> {
    let Arguments { command } = Arguments::from_arg_matches(all).map_err(Error::input)?;
    let is_batch = matches!(&command, Command::Parity(command) if command.has_several_games());
    destination::guard(own, is_batch)?;
    match command {
        Command::Parity(command) => parity::run(command),
        Command::Sylver(command) => sylver::run(command),
        Command::Domineering(command) => domineering::run(command),
        Command::Check(arguments) => check::run(arguments),
        Command::Show(arguments) => show::run(arguments),
        Command::Play(arguments) => play::run(arguments),
        Command::Claims(arguments) => claims::run(arguments),
        Command::Export(arguments) => export::run(arguments),
        Command::Sweep(arguments) => sweep::run(arguments),
        Command::Completions(arguments) => completions::run(arguments),
        Command::Manual(arguments) => manual::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
    }
}
