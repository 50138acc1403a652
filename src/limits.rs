//! The time, memory and threads that a job may use, and the record of how it is going.
//!
//! Searches call [`Limits::poll`] every millisecond or so, and [`Limits::reserve`] before they
//! grow a large table.

use crate::checker::{self, Certificate, Lemmas, Resources, Statement, Verified};
use crate::{Cause, Error};
use indicatif::BinaryBytes;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate};

/// Asking the system for the resident size costs a file read, so it is done this seldom.
const MEMORY_POLL_MILLISECONDS: u64 = 10;

/// Learning the default limit takes longer than a small job does, so a process this small is not
/// held to it.
const SMALL_PROCESS: u64 = 24 << 20;

/// Counting them reads the files of the control group.
static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

/// Three quarters of the least of the machine's memory, the limit of this process's control group,
/// and what Slurm has granted. The rest is room for saving the work.
static DEFAULT_MEMORY: LazyLock<u64> = LazyLock::new(|| {
    let Ok(mut system) = sysinfo::System::new() else { return u64::MAX };
    system.refresh_memory();
    // `System::cgroup_limits` is about the root group, which holds no job's limit.
    let group = sysinfo::get_current_pid().ok().and_then(|pid| {
        let own = ProcessesToUpdate::Some(&[pid]);
        system.refresh_processes_specifics(own, false, ProcessRefreshKind::nothing());
        Some(system.process(pid)?.cgroup_limits()?.total_memory)
    });
    let totals = [Some(system.total_memory()), group, slurm_memory()].into_iter().flatten();
    totals.filter(|&total| total > 0).min().map_or(u64::MAX, |total| total / 4 * 3)
});

/// The `--mem` or `--mem-per-cpu` of the Slurm job that this process is in. Not every cluster puts
/// it in a control group: some sample the size of a job, and kill it.
fn slurm_memory() -> Option<u64> {
    let number = |name| std::env::var(name).ok()?.parse::<u64>().ok();
    let by_cores = || number("SLURM_MEM_PER_CPU")?.checked_mul(number("SLURM_CPUS_ON_NODE")?);
    number("SLURM_MEM_PER_NODE").or_else(by_cores)?.checked_mul(1 << 20)
}

/// Bounds on one job. Passing one ends the job with [`Error::Undecided`].
///
/// By default there is no time limit, the process may use three quarters of the memory that it
/// can have, and every core is used.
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
    witness: Option<Arc<dyn Witness>>,
}

/// What is shown each certificate that a job verifies.
pub(crate) trait Witness: std::fmt::Debug + Send + Sync + std::panic::RefUnwindSafe {
    fn see(&self, verified: &Verified);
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
            witness: None,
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

    pub(crate) fn with_witness(self, witness: Arc<dyn Witness>) -> Limits {
        Limits { witness: Some(witness), ..self }
    }

    /// The same limits, but for that of time.
    pub(crate) fn untimed(&self) -> Limits {
        Limits { deadline: None, ..self.clone() }
    }

    /// The same limits, with some time that has passed left out of the count.
    pub(crate) fn excusing(&self, passed: Duration) -> Limits {
        Limits { deadline: self.deadline.map(|(end, time)| (end + passed, time)), ..self.clone() }
    }

    /// The limits of one instance among many that run side by side: one thread, and progress and
    /// timings of its own.
    pub(crate) fn for_instance(&self) -> Limits {
        Limits { threads: Some(1), monitor: Arc::default(), ..self.clone() }
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| *CORES)
    }

    /// Runs a job whose parallel iterators use the permitted number of threads.
    pub(crate) fn in_parallel<T: Send>(&self, job: impl FnOnce() -> T + Send) -> T {
        let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads);
        // Where the system gives no threads, this one becomes a pool, unless it is one already.
        match pool(self.threads()).build().or_else(|_| pool(1).use_current_thread().build()) {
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
        let needed = resident.saturating_add(bytes) as u64;
        if needed <= self.memory.unwrap_or(SMALL_PROCESS) || needed <= self.memory() {
            return Ok(());
        }
        let (needed, limit) = (BinaryBytes(needed), BinaryBytes(self.memory()));
        let words = match bytes {
            0 => format!("the memory limit of {limit} was reached"),
            _ => format!("the job would need at least {needed}, and the memory limit is {limit}"),
        };
        Err(Error::stopped(Cause::Memory, words))
    }

    /// Runs the checker on a solver's certificate. Every solver ends with this call.
    pub(crate) fn verify(
        &self,
        certificate: Certificate,
        lemmas: &Lemmas,
    ) -> Result<Verified, Error> {
        self.enter("check");
        let mut resources = Resources { budget: self.budget, threads: 1, memory: usize::MAX };
        // Only the rules of Sylver Coinage ask for these, which are slow to learn.
        if let Statement::Sylver(_) = certificate.statement {
            resources.threads = self.threads();
            resources.memory = usize::try_from(self.memory()).unwrap_or(usize::MAX);
        }
        let verified = checker::verify_with(certificate, lemmas, resources)?;
        self.witness.iter().for_each(|witness| witness.see(&verified));
        Ok(verified)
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
