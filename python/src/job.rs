//! Runs the library without the GIL, while the calling thread shows progress and heeds Ctrl-C.

use certamen::{Cause, Error, Limits, host};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// A thread costs more than a small position does, so a job first has this long without one.
const BRIEF: Duration = Duration::from_millis(20);
const TICK: Duration = Duration::from_millis(50);
/// Progress is shown after this long, and then this often.
const QUIET: Duration = Duration::from_millis(500);
/// An interrupted job has this long to stop. The checker does not poll, and is left to end unheard.
const GRACE: Duration = Duration::from_secs(1);
/// What the command line's main thread has on Linux.
const STACK: usize = 8 << 20;

pyo3::import_exception!(certamen._errors, BadInput);
pyo3::import_exception!(certamen._errors, Rejected);
pyo3::import_exception!(certamen._errors, Undecided);

pub fn raised(error: Error) -> PyErr {
    match error {
        Error::Input(fault) => {
            let lines = Vec::from_iter([fault.to_string()].into_iter().chain(fault.others));
            BadInput::new_err(lines.join("\n"))
        }
        Error::Rejected(why) => {
            Rejected::new_err((format!("{}: {}", why.rule, why.detail), why.rule.name()))
        }
        Error::Undecided(stop) => {
            let cause = match stop.cause {
                Cause::Time => "time",
                Cause::Memory => "memory",
                Cause::Budget => "budget",
                _ => "other",
            };
            Undecided::new_err((stop.to_string(), cause))
        }
        other => PyRuntimeError::new_err(other.to_string()),
    }
}

pub fn seconds(time: f64) -> PyResult<Duration> {
    let refusal = |_| BadInput::new_err(format!("{time} is not a number of seconds"));
    Duration::try_from_secs_f64(time).map_err(refusal)
}

/// Work that a job hands back to the calling thread. An exception in it ends the job.
pub type Errand = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

pub enum Event<T> {
    Errand(Errand),
    Done(Result<T, Error>),
}

/// The limits of one call, whose clock starts when they are made, and where its progress goes.
#[pyclass(frozen, module = "certamen._native")]
pub struct Job {
    pub limits: Limits,
    pub time: Option<Duration>,
    start: Instant,
    /// Takes a line and the seconds so far.
    progress: Option<Py<PyAny>>,
}

#[pymethods]
impl Job {
    #[new]
    fn new(
        time: Option<f64>,
        memory: Option<&str>,
        threads: Option<usize>,
        budget: Option<usize>,
        input_size: Option<&str>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Job> {
        let size = |text: Option<&str>| text.map(host::size).transpose().map_err(raised);
        let time = time.map(seconds).transpose()?;
        let mut limits = time.into_iter().fold(Limits::default(), Limits::with_time);
        limits = size(memory)?.into_iter().fold(limits, Limits::with_memory);
        limits = threads.into_iter().fold(limits, Limits::with_threads);
        limits = budget.into_iter().fold(limits, Limits::with_budget);
        limits = size(input_size)?.into_iter().fold(limits, Limits::with_input_size);
        Ok(Job { limits, time, start: Instant::now(), progress })
    }
}

impl Job {
    /// As [`Job::run`], for work that is often brief, polls its limits, and may be begun again.
    pub fn run_eagerly<T: Send + 'static>(
        &self,
        py: Python,
        work: impl Fn(&Limits) -> Result<T, Error> + Send + Sync + 'static,
    ) -> PyResult<T> {
        let start = Instant::now();
        match py.detach(|| work(&self.limits.clone().with_time(BRIEF))) {
            Err(Error::Undecided(_)) if start.elapsed() >= BRIEF => self.run(py, work),
            result => result.map_err(raised),
        }
    }

    /// Runs some work on a thread of its own.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&Limits) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        self.run_with_errands(py, |limits, _| work(limits))
    }

    /// As [`Job::run`], for work that has to call Python.
    pub fn run_with_errands<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&Limits, Sender<Event<T>>) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let (limits, (sender, mut events)) = (self.limits.clone(), mpsc::channel());
        let report = move || drop(sender.send(Event::Done(work(&limits, sender.clone()))));
        std::thread::Builder::new().stack_size(STACK).spawn(report)?;
        let mut shown = false;
        let result = self.attend(py, &mut events, &mut shown);
        if result.is_err() {
            host::interrupt(&self.limits);
            // An errand that is dropped tells the job that nobody is there.
            py.detach(move || while let Ok(Event::Errand(_)) = events.recv_timeout(GRACE) {});
        }
        let cleared = if shown { self.show(py, None) } else { Ok(()) };
        let value = result?.map_err(raised)?;
        cleared.map(|()| value)
    }

    /// Waits for the job's own result, unless Python raises an exception first.
    fn attend<T: Send>(
        &self,
        py: Python,
        events: &mut Receiver<Event<T>>,
        shown: &mut bool,
    ) -> PyResult<Result<T, Error>> {
        let mut last_shown = Instant::now();
        loop {
            let events = &mut *events;
            match py.detach(move || events.recv_timeout(TICK)) {
                Ok(Event::Done(result)) => return Ok(result),
                Ok(Event::Errand(errand)) => errand(py)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("certamen has panicked, which is a bug"));
                }
            }
            py.check_signals()?;
            if last_shown.elapsed() >= QUIET {
                (last_shown, *shown) = (Instant::now(), true);
                self.show(py, Some(host::progress(&self.limits).trim()))?;
            }
        }
    }

    /// No line means that the job has ended.
    fn show(&self, py: Python, line: Option<&str>) -> PyResult<()> {
        let seconds = self.start.elapsed().as_secs_f64();
        self.progress.iter().try_for_each(|progress| progress.call1(py, (line, seconds)).map(drop))
    }
}
