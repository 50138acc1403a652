//! Judges other people's work: certificates, tables, ledgers and solvers.

use crate::finding::{Finding, Source};
use crate::job::{Errand, Event, Job, seconds};
use crate::parity::{Game, Reading};
use certamen::host::{self, About, Function, Reply, Solver, Table, TestSettings};
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::Duration;

#[derive(FromPyObject)]
pub enum Against {
    Named(String),
    Game(Py<Game>),
}

#[pyfunction]
pub fn check(
    py: Python,
    path: PathBuf,
    lemmas: Vec<PathBuf>,
    against: Option<Against>,
    reading: Reading,
    job: &Job,
) -> PyResult<Finding> {
    let about = against.map(|against| match against {
        Against::Named(text) => About::Named(text, reading.into()),
        Against::Game(game) => About::Game(Arc::clone(&game.get().0)),
    });
    job.run(py, move |limits| host::check(&path, &lemmas, about.as_ref(), limits).map(Into::into))
}

#[pyfunction]
pub fn check_all(py: Python, paths: Vec<PathBuf>, job: &Job) -> PyResult<Finding> {
    job.run(py, move |limits| host::check_all(&paths, limits).map(Into::into))
}

#[pyfunction]
pub fn run_ledgers(
    py: Python,
    ledgers: Vec<Source>,
    deep: bool,
    bundle: Option<PathBuf>,
    check_only: bool,
    job: &Job,
) -> PyResult<Finding> {
    let (ledgers, time) = (Vec::from_iter(ledgers.into_iter().map(Into::into)), job.time);
    job.run(py, move |limits| {
        host::run_ledgers(&ledgers, deep, bundle.as_deref(), check_only, time, limits)
            .map(Into::into)
    })
}

#[derive(FromPyObject)]
pub struct TableFlags {
    columns: Vec<(String, String)>,
    no_header: bool,
    all_moves: bool,
    row_time_limit: f64,
    output: Option<PathBuf>,
}

#[pyfunction]
pub fn audit_table(
    py: Python,
    game: String,
    table: Source,
    flags: TableFlags,
    job: &Job,
) -> PyResult<Finding> {
    let TableFlags { columns, no_header, all_moves, row_time_limit, output } = flags;
    let (source, row_time_limit) = (table.into(), seconds(row_time_limit)?);
    let table = Table { source, columns, no_header, all_moves, row_time_limit, output };
    job.run(py, move |limits| host::audit_table(&game, table, limits).map(Into::into))
}

#[derive(FromPyObject)]
pub struct TestFlags {
    seed: u64,
    cases: Option<usize>,
    exhaustive: Option<usize>,
    max_size: Option<usize>,
    timeout: f64,
    shrink_time: f64,
    replay: Option<PathBuf>,
    output: Option<PathBuf>,
    winners_only: bool,
    all_moves: bool,
    infinite: bool,
}

/// Without `call`, the solver's name is a command. `call` takes a case and the seconds allowed, and
/// gives how the solver ended, its answer or the reason for none, and a traceback.
#[pyfunction]
pub fn test_solver(
    py: Python,
    game: String,
    name: String,
    call: Option<Py<PyAny>>,
    flags: TestFlags,
    job: &Job,
) -> PyResult<Finding> {
    let settings = TestSettings {
        seed: flags.seed,
        cases: flags.cases,
        exhaustive: flags.exhaustive,
        max_size: flags.max_size,
        timeout: seconds(flags.timeout)?,
        shrink_time: seconds(flags.shrink_time)?,
        replay: flags.replay,
        output: flags.output,
        winners_only: flags.winners_only,
        all_moves: flags.all_moves,
        infinite: flags.infinite,
    };
    job.run_with_errands(py, move |limits, caller| {
        let solver = match call.map(Arc::new) {
            None => Solver::Command(name),
            // In the caller's thread, the function gets Ctrl-C itself and need not be thread-safe.
            Some(call) => {
                let call = Box::new(move |case: &str, timeout| {
                    let (sender, reply) = mpsc::channel();
                    let errand = trial(Arc::clone(&call), case.into(), timeout, sender);
                    caller.send(Event::Errand(errand)).ok()?;
                    reply.recv().ok()
                });
                Solver::Function(Function { name, call })
            }
        };
        host::test_solver(&game, solver, settings, limits).map(Into::into)
    })
}

fn trial(call: Arc<Py<PyAny>>, case: String, time: Duration, to: mpsc::Sender<Reply>) -> Errand {
    Box::new(move |py| {
        let (ending, text, trace): (String, String, String) =
            call.call1(py, (case, time.as_secs_f64()))?.extract(py)?;
        drop(to.send(match ending.as_str() {
            "answered" => Reply::Answered(text),
            "raised" => Reply::Raised { summary: text, trace },
            "timed out" => Reply::TimedOut,
            _ => Reply::Unreadable(text),
        }));
        Ok(())
    })
}
