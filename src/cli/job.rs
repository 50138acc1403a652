//! What goes on beside a running job: its progress line, its limits, and signals.

use super::output;
use crate::{Cause, Error, Limits};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::JoinHandle;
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

/// Runs a job while a second thread shows its progress on a terminal and enforces its limits.
pub(super) fn watch<T>(
    limits: &Limits,
    json: bool,
    overrun: Overrun,
    job: impl FnOnce() -> T,
) -> T {
    let (done, running) = mpsc::channel::<()>();
    let start = Instant::now();
    // Where the system has no room for a thread, the job still polls its limits itself.
    let watcher = spawn_watcher(limits.clone(), json, overrun, running);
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

/// The watcher ends when the sender of `running` is dropped.
fn spawn_watcher(
    limits: Limits,
    json: bool,
    overrun: Overrun,
    running: Receiver<()>,
) -> io::Result<JoinHandle<()>> {
    let start = Instant::now();
    std::thread::Builder::new().spawn(move || {
        let (mut spinner, mut passed) = (None, None);
        while running.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if start.elapsed() > QUIET && io::stderr().is_terminal() {
                spinner.get_or_insert_with(new_spinner).set_message(limits.progress());
            }
            let Err(error) = limits.poll() else { continue };
            let since = *passed.get_or_insert_with(Instant::now);
            // Signals are caught only by jobs that have something to say then.
            let is_signal =
                matches!(&error, Error::Undecided(stop) if stop.cause == Cause::Interrupted);
            if overrun == Overrun::Exit && !is_signal && since.elapsed() > GRACE {
                drop(spinner);
                std::process::exit(output::fail(&error, json) as i32);
            }
        }
    })
}

/// Lets a signal stop the job at its next poll, so that it can save or report its work.
pub(super) fn catch_signals(limits: &Limits) -> Result<(), Error> {
    crate::platform::on_stop_signals(&limits.interrupt_flag())
        .map_err(|cause| Error::input(format!("signals cannot be caught: {cause}")))
}

/// A progress line that clears itself when dropped.
fn new_spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed} {wide_msg}").expect("a valid template");
    ProgressBar::new_spinner().with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}
