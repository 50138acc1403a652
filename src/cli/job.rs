//! One command's run: its limits, its progress line, and how its result leaves the process.

use super::options::{JobOptions, ProofOptions};
use super::output;
use super::status::Status;
use crate::checker::Verified;
use crate::report::Report;
use crate::{Error, Limits, store};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(50);
/// Jobs shorter than this show no progress.
const QUIET: Duration = Duration::from_millis(500);
/// How long a job may stay past a limit without noticing, before the process is ended for it.
const GRACE: Duration = Duration::from_millis(250);

/// What happens to a job that is past a limit and does not poll, as the checker does not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overrun {
    /// The process ends, undecided. For a job with one result and nothing to save.
    Exit,
    /// The job ends by itself. For a job with partial results to report or save.
    Wait,
}

/// Runs a solver, writes its certificate, and reports its result.
///
/// `judge` may add to the report, and gives the status, as after `--expect`.
pub(super) fn prove(
    options: &ProofOptions,
    solve: impl FnOnce(&Limits) -> Result<Verified, Error>,
    judge: impl FnOnce(&Verified, &mut Report) -> Result<Status, Error>,
) -> Result<Status, Error> {
    let limits = options.job.limits.limits();
    let (report, status) =
        match attempt(options, &limits, Overrun::Exit, || solve(&limits).map(Ok))? {
            Ok(verified) => {
                let mut report = Report::of(&verified);
                let status = judge(&verified, &mut report)?;
                (report, status)
            }
            Err(failure) => failure,
        };
    finish(report, &options.job, &limits).map(|()| status)
}

/// Runs a solver and writes its certificate, but prints nothing. The solver may give a report of
/// its own on an undecided job. Any failure but bad input comes back as a report.
pub(super) fn attempt(
    options: &ProofOptions,
    limits: &Limits,
    overrun: Overrun,
    solve: impl FnOnce() -> Result<Result<Verified, Report>, Error>,
) -> Result<Result<Verified, (Report, Status)>, Error> {
    match watch(limits, options.job.json, overrun, solve) {
        Ok(Ok(verified)) => {
            limits.enter("write");
            options.output.iter().try_for_each(|path| store::save(verified.certificate(), path))?;
            Ok(Ok(verified))
        }
        Ok(Err(undecided)) => Ok(Err((undecided, Status::Undecided))),
        Err(error @ Error::Input(_)) => Err(error),
        Err(error) => Ok(Err((Report::of_failure(&error), Status::of(&error)))),
    }
}

/// Prints a report, with the timings if they were asked for.
pub(super) fn finish(
    mut report: Report,
    options: &JobOptions,
    limits: &Limits,
) -> Result<(), Error> {
    if let Some(timings) = timings(options, limits) {
        report.field("timings", timings);
    }
    output::report(report, options.json)
}

/// With `--timings`, prints the seconds of each phase on standard error and returns them.
pub(super) fn timings(options: &JobOptions, limits: &Limits) -> Option<serde_json::Value> {
    let phases = options.timings.then(|| limits.timings())?;
    let seconds = phases.iter().map(|(phase, time)| (*phase, time.as_secs_f64()));
    let listed: Vec<String> = seconds.clone().map(|(p, time)| format!("{p} {time:.3} s")).collect();
    output::note(format_args!("timings  {}", listed.join(", ")));
    Some(seconds.collect())
}

/// Runs a job while a second thread shows its progress on a terminal and enforces its limits.
pub(super) fn watch<T>(
    limits: &Limits,
    json: bool,
    overrun: Overrun,
    job: impl FnOnce() -> T,
) -> T {
    let (done, running) = mpsc::channel::<()>();
    let (start, limits) = (Instant::now(), limits.clone());
    // Where the system has no room for a thread, the job still polls its limits itself.
    let watcher = std::thread::Builder::new().spawn(move || {
        let (mut spinner, mut passed) = (None, None);
        while running.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if start.elapsed() > QUIET && std::io::stderr().is_terminal() {
                spinner.get_or_insert_with(new_spinner).set_message(limits.progress());
            }
            let Err(error) = limits.poll() else { continue };
            let since = *passed.get_or_insert_with(Instant::now);
            if overrun == Overrun::Exit && since.elapsed() > GRACE {
                drop(spinner);
                std::process::exit(output::fail(&error, json) as i32);
            }
        }
    });
    let result = job();
    drop(done);
    // Before its first tick the watcher has done nothing, so a short job need not wait for it.
    if let Ok(watcher) = watcher
        && start.elapsed() >= TICK
    {
        watcher.join().expect("the watcher does not panic");
    }
    result
}

/// Lets Ctrl-C and SIGTERM stop the job at its next poll, so that it can save its work. A second
/// Ctrl-C ends the process at once.
pub(super) fn catch_signals(limits: &Limits) -> Result<(), Error> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::flag::{register, register_conditional_default};
    let pressed = std::sync::Arc::default();
    register_conditional_default(SIGINT, std::sync::Arc::clone(&pressed))
        .and_then(|_| register(SIGINT, pressed))
        .and_then(|_| register(SIGINT, limits.interrupt_flag()))
        .and_then(|_| register(SIGTERM, limits.interrupt_flag()))
        .map(drop)
        .map_err(|cause| Error::input(format!("signals cannot be caught: {cause}")))
}

/// A progress line that clears itself when dropped.
fn new_spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed} {wide_msg}").expect("a valid template");
    ProgressBar::new_spinner().with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}
