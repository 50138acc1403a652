//! The time, memory and threads that a job may use, and the record of how it is going.
//!
//! Searches call [`Limits::poll`] every millisecond or so, and [`Limits::reserve`] before they
//! grow a large table.

use crate::checker::{self, Certificate, Lemmas, Verified};
use crate::{Cause, Error};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Asking the system for the resident size costs a file read, so it is done this seldom.
const MEMORY_POLL_MILLISECONDS: u64 = 10;

/// Three quarters of the memory of the machine, or of its control group if that is less.
static DEFAULT_MEMORY: LazyLock<u64> = LazyLock::new(|| {
    let Ok(mut system) = sysinfo::System::new() else { return u64::MAX };
    system.refresh_memory();
    let group = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    match system.total_memory().min(group) {
        0 => u64::MAX,
        total => total / 4 * 3,
    }
});

/// Bounds on one job. Passing one ends the job with [`Error::Undecided`].
///
/// By default there is no time limit, the process may use three quarters of the machine's memory,
/// and every core is used.
#[derive(Clone, Debug)]
pub struct Limits {
    start: Instant,
    /// The deadline, and the allowance that it came from.
    deadline: Option<(Instant, Duration)>,
    memory: Option<u64>,
    threads: Option<usize>,
    budget: Option<usize>,
    input_size: u64,
    interrupted: Arc<AtomicBool>,
    monitor: Arc<Monitor>,
}

#[derive(Debug, Default)]
struct Monitor {
    next_memory_poll: AtomicU64,
    progress: Mutex<String>,
    /// Each phase entered, with the time at which it was.
    phases: Mutex<Vec<(&'static str, Instant)>>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            start: Instant::now(),
            deadline: None,
            memory: None,
            threads: None,
            budget: None,
            input_size: 1 << 31,
            interrupted: Arc::default(),
            monitor: Arc::default(),
        }
    }
}

impl Limits {
    /// Stops the job this long from now, or at an earlier deadline that is already set.
    #[must_use]
    pub fn with_time(mut self, time: Duration) -> Limits {
        let deadline = Instant::now().checked_add(time).map(|end| (end, time));
        self.deadline = [self.deadline, deadline].into_iter().flatten().min();
        self
    }

    /// Stops the job when the whole process holds this many bytes.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Limits {
        Limits { memory: Some(bytes), ..self }
    }

    /// Uses at most this many threads. With one, the same input gives the same certificate.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Limits {
        Limits { threads: Some(threads.max(1)), ..self }
    }

    /// Gives the checker this many steps for each certificate, in place of its default.
    #[must_use]
    pub fn with_budget(self, steps: usize) -> Limits {
        Limits { budget: Some(steps), ..self }
    }

    /// Refuses a file that holds more than this many bytes, after decompression.
    #[must_use]
    pub fn with_input_size(self, bytes: u64) -> Limits {
        Limits { input_size: bytes, ..self }
    }

    /// The limits of one instance among many that run side by side: one thread, and progress and
    /// timings of its own.
    pub(crate) fn for_instance(&self) -> Limits {
        Limits { threads: Some(1), monitor: Arc::default(), ..self.clone() }
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// Runs a job whose parallel iterators use the permitted number of threads.
    pub(crate) fn in_parallel<T: Send>(&self, job: impl FnOnce() -> T + Send) -> T {
        match rayon::ThreadPoolBuilder::new().num_threads(self.threads()).build() {
            Ok(pool) => pool.install(job),
            Err(_) => job(),
        }
    }

    pub(crate) fn memory(&self) -> u64 {
        self.memory.unwrap_or_else(|| *DEFAULT_MEMORY)
    }

    pub(crate) fn input_size(&self) -> u64 {
        self.input_size
    }

    /// The flag that a signal handler sets to stop the job at its next poll.
    pub(crate) fn interrupt_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.interrupted)
    }

    /// Whether the job is interrupted or out of time, which unlike a lack of memory cannot pass.
    pub(crate) fn is_over(&self) -> bool {
        self.interrupted.load(Relaxed)
            || self.deadline.is_some_and(|(end, _)| Instant::now() >= end)
    }

    /// Fails once the job is interrupted, out of time or out of memory.
    pub(crate) fn poll(&self) -> Result<(), Error> {
        if self.interrupted.load(Relaxed) {
            return Err(Error::stopped(Cause::Interrupted, "interrupted"));
        }
        let now = Instant::now();
        if let Some((_, time)) = self.deadline.filter(|(end, _)| now >= *end) {
            let seconds = time.as_secs_f64();
            return Err(Error::stopped(
                Cause::Time,
                format!("the time limit of {seconds} s was reached"),
            ));
        }
        let elapsed = (now - self.start).as_millis() as u64;
        let due = &self.monitor.next_memory_poll;
        if elapsed < due.load(Relaxed) || (self.memory.is_none() && elapsed == 0) {
            return Ok(());
        }
        // A failure leaves the poll due, so that every thread sees it.
        self.reserve(0)?;
        due.store(elapsed + MEMORY_POLL_MILLISECONDS, Relaxed);
        Ok(())
    }

    /// Fails if allocating this many more bytes would pass the memory limit.
    pub(crate) fn reserve(&self, bytes: usize) -> Result<(), Error> {
        let resident = memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem);
        if resident.saturating_add(bytes) as u64 > self.memory() {
            let limit = self.memory() as f64 / f64::from(1 << 20);
            return Err(Error::stopped(
                Cause::Memory,
                format!("the memory limit of {limit:.1} MiB was reached"),
            ));
        }
        Ok(())
    }

    /// Runs the checker on a solver's certificate. Every solver ends with this call.
    pub(crate) fn verify(
        &self,
        certificate: Certificate,
        lemmas: &Lemmas,
    ) -> Result<Verified, Error> {
        self.enter("check");
        Ok(checker::verify(certificate, lemmas, self.budget)?)
    }

    /// Says how far the job has come. A terminal shows the latest such line.
    pub(crate) fn report_progress(&self, line: String) {
        *lock(&self.monitor.progress) = line;
    }

    pub(crate) fn progress(&self) -> String {
        let phase = lock(&self.monitor.phases).last().map_or("", |(name, _)| name);
        format!("{phase} {}", lock(&self.monitor.progress))
    }

    /// Starts a phase (`read`, `solve`, `certify`, `check`, `write`), ending the one before.
    pub(crate) fn enter(&self, phase: &'static str) {
        lock(&self.monitor.progress).clear();
        lock(&self.monitor.phases).push((phase, Instant::now()));
    }

    /// The time spent in each phase so far, in the order of first entry.
    pub(crate) fn timings(&self) -> Vec<(&'static str, Duration)> {
        let phases = lock(&self.monitor.phases);
        let ends = phases.iter().skip(1).map(|(_, start)| *start).chain([Instant::now()]);
        let mut totals: Vec<(&'static str, Duration)> = Vec::new();
        for (&(name, start), end) in phases.iter().zip(ends) {
            match totals.iter_mut().find(|(known, _)| *known == name) {
                Some((_, total)) => *total += end - start,
                None => totals.push((name, end - start)),
            }
        }
        totals
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
