//! The Slurm back end: one job array for each round, on a shared file system.
//!
//! Slurm schedules, and requeues after a preemption or a lost node. This side only submits, waits
//! until the array has left the queue, and submits again whatever is still unfinished, which is
//! how a task that ran out of time goes on from its checkpoint. The job's id is kept in the
//! folder, so that a second run waits for it and does not submit a twin.

use super::Invocation;
use super::folder::Folder;
use crate::{Error, Limits, files};
use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Slurm's own value, for a cluster that does not tell.
const DEFAULT_MAX_ARRAY_SIZE: usize = 1001;
/// The pause between two questions to the controller grows from the first to the second of these.
const POLL: (Duration, Duration) = (Duration::from_millis(500), Duration::from_secs(30));
/// How many times in a row the controller may fail to answer.
const PATIENCE: usize = 8;

/// How long the results of an array that has ended may take to show on a shared file system.
const LATE_FILES: Duration = Duration::from_secs(15);

/// What is passed through to `sbatch`.
pub(crate) struct Slurm {
    /// Options such as `--partition=long`.
    pub options: Vec<String>,
    /// The most array tasks that run at once.
    pub concurrency: Option<usize>,
    /// How many arrays in a row may end with no shard finished.
    pub attempts: usize,
}

impl Slurm {
    pub(super) fn run_round(
        &self,
        folder: &Folder,
        pending: &[usize],
        invocation: &Invocation,
        limits: &Limits,
    ) -> Result<(), Error> {
        let home = folder.root().join("slurm");
        files::create_folder(&home)?;
        let _submitting = folder.lock("slurm", limits)?;
        let (record, mut left, mut fruitless) = (home.join("job"), pending.to_vec(), 0);
        loop {
            if let Ok(job) = std::fs::read_to_string(&record) {
                wait(job.trim(), || super::report_progress(folder, pending, limits), limits)?;
                await_results(folder, &left, limits)?;
                std::fs::remove_file(&record).map_err(|cause| Error::file(&record, cause))?;
                fruitless += 1;
            }
            let before = left.len();
            left.retain(|&shard| !folder.is_finished(shard));
            match left.first() {
                None => return Ok(()),
                Some(_) if left.len() < before => fruitless = 0,
                Some(shard) if fruitless >= self.attempts => {
                    return Err(Error::undecided(format!(
                        "shard {shard} is unfinished after {fruitless} jobs; see the logs in {}, \
                         and run again to go on",
                        home.display()
                    )));
                }
                Some(_) => {}
            }
            files::write(&record, self.submit(&home, &left, invocation)?.as_bytes())?;
        }
    }

    fn submit(&self, home: &Path, shards: &[usize], worker: &Invocation) -> Result<String, Error> {
        let tasks = shards.len().min(self.max_array_size());
        let path = home.join("array.sh");
        files::write(&path, &script(shards, tasks, worker)?)?;
        let cap = self.concurrency.map_or(String::new(), |most| format!("%{most}"));
        let mut sbatch = Command::new("sbatch");
        sbatch.current_dir(home).args(["--parsable", "--job-name=certamen", "--requeue"]);
        sbatch.arg("--open-mode=append").arg(log_option(home));
        sbatch.arg(format!("--array=0-{}{cap}", tasks - 1)).args(&self.options).arg("array.sh");
        let answer = ask(&mut sbatch)?.map_err(|why| Error::input(format!("sbatch: {why}")))?;
        // The id is followed by `;CLUSTER` if the job has gone to a cluster that was named.
        let job = answer.lines().last().filter(|job| job.starts_with(|c: char| c.is_ascii_digit()));
        job.map(String::from).ok_or_else(|| Error::input(format!("sbatch said {answer:?}")))
    }

    /// The most tasks in one array. Their indices are below `MaxArraySize`.
    fn max_array_size(&self) -> usize {
        let cluster = self.options.iter().filter(|option| option.starts_with("--clusters="));
        let settings = ask(Command::new("scontrol").args(cluster).args(["show", "config"])).ok();
        let settings = settings.and_then(Result::ok).unwrap_or_default();
        let number = |key: &str| -> Option<usize> {
            let value = settings.split_once(key)?.1.trim_start_matches([' ', '=']);
            value.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
        };
        let size = number("MaxArraySize").unwrap_or(DEFAULT_MAX_ARRAY_SIZE);
        size.min(number("max_array_tasks").unwrap_or(usize::MAX)).max(1)
    }
}

/// Gives each task a log, where Slurm also says that it ran out of memory or time. Slurm expands
/// `%` anywhere in the path, but nowhere if the path holds a backslash: the tasks then share a log.
fn log_option(home: &Path) -> String {
    let home = home.to_string_lossy();
    if home.contains('\\') {
        format!("--output={}/all.log", home.replace('\\', r"\\"))
    } else {
        format!("--output={}/%A_%a.log", home.replace('%', "%%"))
    }
}

/// A script whose task i does every `tasks`-th shard from the i-th on. `exec` lets the worker
/// get Slurm's SIGTERM itself, and save its work before the SIGKILL that follows.
fn script(shards: &[usize], tasks: usize, worker: &Invocation) -> Result<Vec<u8>, Error> {
    let mut text = b"#!/bin/sh\n".to_vec();
    text.extend(b"case \"$SLURM_ARRAY_TASK_ID\" in\n");
    for task in 0..tasks {
        let own: Vec<_> = shards[task..].iter().step_by(tasks).map(usize::to_string).collect();
        text.extend(format!("  {task}) shards={} ;;\n", own.join(",")).bytes());
    }
    let words = std::iter::once(worker.program.as_os_str());
    let words = words.chain(worker.arguments.iter().map(OsStr::new)).map(OsStr::as_encoded_bytes);
    text.extend(b"esac\nexec ");
    text.extend(shlex::bytes::try_join(words).map_err(Error::input)?);
    text.extend(b" --shard \"$shards\"\n");
    Ok(text)
}

/// Waits until no task of the job is pending, running or being requeued.
fn wait(job: &str, progress: impl Fn(), limits: &Limits) -> Result<(), Error> {
    let (id, cluster) = job.split_once(';').map_or((job, None), |(id, name)| (id, Some(name)));
    let mut squeue = Command::new("squeue");
    squeue.args(["--noheader", "--format=%i", "--jobs", id]);
    // Any other cluster would call the id invalid.
    squeue.args(cluster.map(|name| format!("--clusters={name}")));
    // The user's standing filters, such as SQUEUE_STATES, would hide tasks.
    for (name, _) in std::env::vars_os() {
        if name.as_encoded_bytes().starts_with(b"SQUEUE_") {
            squeue.env_remove(name);
        }
    }
    let (mut pause, mut silences) = (POLL.0, 0);
    loop {
        match ask(&mut squeue)? {
            Ok(tasks) if tasks.lines().all(|line| line.starts_with("CLUSTER:")) => return Ok(()),
            Ok(_) => silences = 0,
            // The controller forgets a job some minutes after its end.
            Err(why) if why.contains("Invalid job id") => return Ok(()),
            Err(why) if silences == PATIENCE => return Err(Error::input(format!("squeue: {why}"))),
            Err(_) => silences += 1,
        }
        progress();
        let resume = Instant::now() + pause;
        while Instant::now() < resume {
            if limits.is_over() {
                return Err(Error::undecided(format!(
                    "Slurm job {job} goes on; run again to wait for it, or stop it with scancel"
                )));
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        pause = pause.mul_f64(1.25).min(POLL.1);
    }
}

/// Waits a while for the shards that an ended array seems to have left unfinished.
fn await_results(folder: &Folder, shards: &[usize], limits: &Limits) -> Result<(), Error> {
    let start = Instant::now();
    loop {
        folder.refresh();
        if start.elapsed() > LATE_FILES || shards.iter().all(|&shard| folder.is_finished(shard)) {
            return Ok(());
        }
        limits.poll()?;
        std::thread::sleep(POLL.0);
    }
}

/// What a Slurm command printed, or its complaint. One that cannot start is an error.
fn ask(command: &mut Command) -> Result<Result<String, String>, Error> {
    let output = command.stdin(Stdio::null()).output().map_err(|cause| {
        let program = command.get_program().display();
        Error::input(format!("{program} cannot be run ({cause}); is this a Slurm login node?"))
    })?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
    Ok(if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) })
}
