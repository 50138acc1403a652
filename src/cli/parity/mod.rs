//! The `parity` commands.

mod audit;
mod controller;
mod convert;
mod input;
mod sets;
mod solve;

use crate::Error;
use crate::report::Status;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Solve(solve::Solve),
    Audit(audit::Arguments),
    Attractor(sets::Attractor),
    Measure(solve::Measure),
    Trap(sets::Trap),
    Cpre(sets::Cpre),
    Play(sets::Playout),
    Info(sets::Info),
    Convert(convert::Arguments),
    Generate(super::generate::Arguments),
    Test(super::test::ParityArguments),
}

impl Command {
    pub(super) fn has_several_games(&self) -> bool {
        matches!(self, Command::Solve(solve) if solve.games.len() > 1)
    }
}

pub(super) fn run(command: Command) -> Result<Status, Error> {
    match command {
        Command::Solve(arguments) => solve::solve(arguments),
        Command::Audit(arguments) => audit::run(arguments),
        Command::Attractor(arguments) => sets::attractor(arguments),
        Command::Measure(arguments) => solve::measure(arguments),
        Command::Trap(arguments) => sets::trap(arguments),
        Command::Cpre(arguments) => sets::cpre(arguments),
        Command::Play(arguments) => sets::play(arguments),
        Command::Info(arguments) => sets::info(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Generate(arguments) => super::generate::run(arguments),
        Command::Test(arguments) => super::test::parity(arguments),
    }
}
