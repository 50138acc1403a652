//! The `sweep run` command, which is also what each worker runs.

use crate::cli::job::{self, Overrun};
use crate::cli::options::{self, JobOptions};
use crate::cli::{output, pipeline};
use crate::report::{Report, Status};
use crate::sweep::{self, Folder, Invocation, Slurm, Worker};
use crate::{Error, Limits};
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

/// Do the unfinished shards of a sweep, on one process for each thread or on Slurm
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen sweep run sweep --task-time-limit 600
  certamen sweep run sweep --slurm --partition long --time 12:00:00 --mem 8G --concurrency 200
  certamen sweep run sweep --shard 17

A run may be stopped at any moment, and the same command goes on. It claims nothing: `merge` does.")]
pub(super) struct Arguments {
    #[arg(value_name = "DIR", help = super::FOLDER)]
    folder: PathBuf,
    /// Do only these shards, in this process
    #[arg(long, value_name = "K", value_delimiter = ',', conflicts_with_all = ["slurm", "retry"])]
    shard: Vec<usize>,
    /// Give up on an instance after this long; a lemma is then split
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    task_time_limit: Option<Duration>,
    /// Try again the tasks that stopped at a limit
    #[arg(long)]
    retry: bool,
    /// Be one of the local workers of a run
    #[arg(long, hide = true)]
    worker: bool,
    #[command(flatten)]
    slurm: SlurmOptions,
    #[command(flatten)]
    options: JobOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Slurm")]
struct SlurmOptions {
    /// Submit each round as a job array, and wait for it
    #[arg(long)]
    slurm: bool,
    /// The partition
    #[arg(long, value_name = "NAME", requires = "slurm")]
    partition: Option<String>,
    /// The time of each array task, as sbatch takes it
    #[arg(long, value_name = "TIME", requires = "slurm")]
    time: Option<String>,
    /// The memory of each array task, as sbatch takes it
    #[arg(long, value_name = "SIZE", requires = "slurm")]
    mem: Option<String>,
    /// Run at most this many array tasks at once
    #[arg(long, value_name = "N", requires = "slurm")]
    concurrency: Option<NonZeroUsize>,
    /// Stop after this many arrays in a row have finished no shard
    #[arg(long, value_name = "N", default_value = "3")]
    attempts: NonZeroUsize,
    /// Any other option of sbatch, as in --sbatch=--account=maths; may be repeated
    #[arg(long, value_name = "OPTION", requires = "slurm", allow_hyphen_values = true)]
    sbatch: Vec<String>,
}

pub(super) fn run(arguments: Arguments) -> Result<Status, Error> {
    let (limits, json) = (arguments.options.limits.limits(), arguments.options.json);
    let folder = Folder::open(&arguments.folder, &limits)?;
    job::catch_signals(&limits)?;
    let worker = || Worker::new(&folder, arguments.task_time_limit, &limits);
    if arguments.worker {
        sweep::stop_with_parent(&limits);
        return worker()?.run_round().map(|()| Status::Proved).inspect_err(|error| {
            // Standard output is the run's own, so a worker's verdict would be lost there.
            if let Error::Rejected(_) = error {
                output::note(error);
            }
        });
    }
    let result = job::watch(&limits, json, Overrun::Wait, || {
        if !arguments.shard.is_empty() {
            // Whoever ends a round plans the next, so that no other process need be running.
            return worker()?
                .run(&arguments.shard)
                .and_then(|()| folder.advance(&limits).map(drop));
        }
        if arguments.retry {
            sweep::reopen_undecided(&folder, &limits)?;
        }
        let slurm = arguments.slurm.back_end();
        sweep::run(&folder, slurm.as_ref(), &arguments.invocation(&folder)?, &limits)
    });
    pipeline::timings(&arguments.options, &limits);
    match result {
        Ok(()) if !arguments.shard.is_empty() && !json => Ok(Status::Proved),
        Ok(()) => super::print_status(&folder, None, json, &Limits::default()),
        Err(error @ Error::Undecided(_)) => {
            let mut report = Report::of_failure(&error);
            report.line("next", "the work is saved, and the same command resumes");
            output::publish(report, json)
        }
        Err(error) => Err(error),
    }
}

impl Arguments {
    fn invocation(&self, folder: &Folder) -> Result<Invocation, Error> {
        let program = std::env::current_exe().map_err(Error::input)?;
        let limits = &self.options.limits;
        // A local run shares its memory among its workers, and passes their part itself.
        let memory = limits.memory_limit.filter(|_| self.slurm.slurm);
        let flags = [
            self.task_time_limit.map(|time| format!("--task-time-limit={}", time.as_secs_f64())),
            limits.budget.map(|steps| format!("--budget={steps}")),
            limits.input_limit.map(|bytes| format!("--input-limit={bytes}")),
            memory.map(|bytes| format!("--memory-limit={bytes}")),
        ];
        let words = ["sweep".into(), "run".into(), folder.root().into(), "--threads=1".into()];
        let arguments = words.into_iter().chain(flags.into_iter().flatten().map(OsString::from));
        Ok(Invocation { program, arguments: arguments.collect() })
    }
}

impl SlurmOptions {
    fn back_end(&self) -> Option<Slurm> {
        let named = [("partition", &self.partition), ("time", &self.time), ("mem", &self.mem)];
        let named = named.map(|(name, value)| value.as_ref().map(|v| format!("--{name}={v}")));
        self.slurm.then(|| Slurm {
            options: named.into_iter().flatten().chain(self.sbatch.iter().cloned()).collect(),
            concurrency: self.concurrency.map(usize::from),
            attempts: self.attempts.get(),
        })
    }
}
