//! The way of every command: read the arguments, guard the outputs, run the job, print.

use super::output;
use super::status::Status;
use crate::Error;
use clap::ArgMatches;
use signal_hook::consts::SIGABRT;
use std::sync::Arc;

/// Parses the arguments of the process, and gives all of them and the innermost command's own to
/// `command`. Whatever happens then ends in a status.
pub(super) fn enter(
    definition: clap::Command,
    command: impl FnOnce(&ArgMatches, &ArgMatches) -> Result<Status, Error>,
) -> Status {
    // When an allocation fails, in whatever crate, Rust says so and aborts. That decides nothing.
    let always = Arc::new(true.into());
    let undecided = Status::Undecided as i32;
    drop(signal_hook::flag::register_conditional_shutdown(SIGABRT, undecided, always));

    let all = match definition.try_get_matches() {
        Ok(all) => all,
        Err(message) => return output::usage(&message),
    };
    let mut own = &all;
    while let Some((_, inner)) = own.subcommand() {
        own = inner;
    }
    let json = matches!(own.try_get_one("json"), Ok(Some(true)));
    command(&all, own).unwrap_or_else(|error| output::fail(&error, json))
}
