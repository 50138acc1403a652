//! The way of every command: read the arguments, guard the outputs, run the job, print.

use super::job::{self, Overrun};
use super::options::{JobOptions, ProofOptions};
use super::output;
use crate::checker::Verified;
use crate::report::{AS_JSON, Printout, Report, Status};
use crate::{Error, Limits, platform, store, subject};
use clap::ArgMatches;
use std::path::Path;

/// Parses the arguments of the process, and gives all of them and the innermost command's own to
/// `command`. Whatever happens then ends in a status.
pub(super) fn enter(
    definition: clap::Command,
    command: impl FnOnce(&ArgMatches, &ArgMatches) -> Result<Status, Error>,
) -> Status {
    // When an allocation fails, in whatever crate, Rust says so and aborts. That decides nothing.
    platform::exit_on_abort(Status::Undecided as i32);

    let all = match definition.try_get_matches() {
        Ok(all) => all,
        Err(message) => return output::usage(&message),
    };
    let mut own = &all;
    while let Some((_, inner)) = own.subcommand() {
        own = inner;
    }
    let json = *AS_JSON.get_or_init(|| matches!(own.try_get_one("json"), Ok(Some(true))));
    command(&all, own).unwrap_or_else(|error| output::fail(&error, json))
}

/// Runs a job under the limits of its flags, and prints its result or its failure.
pub(super) fn run<R: Into<Printout>>(
    options: &JobOptions,
    job: impl FnOnce(&Limits) -> Result<R, Error>,
) -> Result<Status, Error> {
    let limits = options.limits.limits();
    finish(job(&limits), options, &limits)
}

/// Runs a solver, writes its certificate, and prints its report, to which `judge` may add.
pub(super) fn prove(
    options: &ProofOptions,
    solve: impl FnOnce(&Limits) -> Result<Verified, Error>,
    judge: impl FnOnce(&Verified, &mut Report) -> Result<(), Error>,
) -> Result<Status, Error> {
    run(&options.job, |limits| {
        let verified = job::watch(limits, options.job.json, Overrun::Exit, || solve(limits))?;
        conclude(&verified, options.output.as_deref(), limits, judge)
    })
}

/// Writes a certificate if that was asked for, and makes its report.
pub(super) fn conclude(
    verified: &Verified,
    output: Option<&Path>,
    limits: &Limits,
    judge: impl FnOnce(&Verified, &mut Report) -> Result<(), Error>,
) -> Result<Report, Error> {
    limits.enter("write");
    if let Some(path) = output {
        store::save(verified.certificate(), path)?;
    }
    let mut report = subject::report(verified);
    judge(verified, &mut report).map(|()| report)
}

/// Prints a job's result, with the timings if they were asked for. Bad input is no result.
pub(super) fn finish(
    result: Result<impl Into<Printout>, Error>,
    options: &JobOptions,
    limits: &Limits,
) -> Result<Status, Error> {
    let mut printout = match result {
        Ok(result) => result.into(),
        Err(error @ Error::Input(_)) => return Err(error),
        Err(error) => Report::of_failure(&error).into(),
    };
    if let Some(timings) = timings(options, limits) {
        printout.json["timings"] = timings;
    }
    output::publish(printout, options.json)
}

/// With `--timings`, prints the seconds of each phase on standard error and returns them.
pub(super) fn timings(options: &JobOptions, limits: &Limits) -> Option<serde_json::Value> {
    let phases = options.timings.then(|| limits.timings())?;
    let seconds = phases.iter().map(|(phase, time)| (*phase, time.as_secs_f64()));
    let listed: Vec<String> = seconds.clone().map(|(p, time)| format!("{p} {time:.3} s")).collect();
    output::note(format_args!("timings  {}", listed.join(", ")));
    Some(seconds.collect())
}
