//! The `test` command of each game.

use super::destination::{self, Destination};
use super::generate::count;
use super::job::{self, Overrun};
use super::options::{JobOptions, seconds};
use super::pipeline;
use crate::audit::solver::{self, Candidate, Program, Protocol, TestPlan};
use crate::audit::{AuditForms, Domineering, Parity, Sylver, Synthesis};
use crate::report::Status;
use crate::{Error, Limits, files, platform};
use std::path::PathBuf;
use std::time::Duration;

const DEFAULT_CASES: u64 = 1000;
const DEFAULT_SHRINK_TIME: Duration = Duration::from_secs(60);

/// Test your solver on generated games, and shrink a game on which it fails
#[derive(clap::Args)]
#[command(after_help = "\
The solver gets a max-parity game as PGSolver text, and answers with a paritysol file.
Sizes count vertices. Defaults: --exhaustive 2, --max-size 48.
With --synthesis it gets extended HOA, and answers UNREALIZABLE, or REALIZABLE and a circuit in
AIGER text. Sizes then count states. Defaults: --exhaustive 1, --max-size 24.

Examples:
  certamen parity test --solver 'oink {game} {solution}'
  certamen parity test --solver 'python3 solve.py' --time-limit 60 --junit report.xml
  certamen parity test --synthesis --solver './synthesize {game}'")]
pub(super) struct ParityArguments {
    /// Test a synthesis tool on specifications, and audit its controllers or only its verdicts
    #[arg(long, value_name = "WHAT", value_parser = ["controllers", "verdicts"])]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "controllers")]
    #[arg(conflicts_with = "winners_only")]
    synthesis: Option<String>,
    /// Require no moves, and judge the winners alone
    #[arg(long)]
    winners_only: bool,
    #[command(flatten)]
    arguments: CommonArguments,
}

/// Test your solver on generated positions, and follow a failure to a smallest position
#[derive(clap::Args)]
#[command(after_help = "\
The solver gets one line, such as 4,11,13,14, and answers with one: P or N, winning moves, or both,
as in `N 5 7`. Sizes are the genus. Defaults: --exhaustive 7, --max-size 16.

Examples:
  certamen sylver test --solver 'python3 solve.py'
  certamen sylver test --solver './solve {game}' --all-moves --max-size 30 --seed 7")]
pub(super) struct SylverArguments {
    /// Require all the winning moves of each position
    #[arg(long)]
    all_moves: bool,
    /// Add short positions with gcd 2, which have infinitely many moves
    #[arg(long)]
    infinite: bool,
    #[command(flatten)]
    arguments: CommonArguments,
}

/// Test your solver on generated boards, and follow a failure to a smallest board
#[derive(clap::Args)]
#[command(after_help = "\
The solver gets one line, such as .#|.#|.., and answers with one: L, R, N or P, a value, or both,
as in `L 1/2`. Left plays vertically. Sizes count cells. Defaults: --exhaustive 6, --max-size 14.

Examples:
  certamen domineering test --solver 'python3 solve.py'
  certamen domineering test --solver './solve {game}' --max-size 24 --cases 5000")]
pub(super) struct DomineeringArguments {
    #[command(flatten)]
    arguments: CommonArguments,
}

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |flag| flag.help("Start new cases for this long")))]
#[command(mut_arg("threads", |flag| flag.help("Run N cases at once [default: one for each core]")))]
struct CommonArguments {
    /// A shell command. {game} and {solution} stand for files; without them it reads standard
    /// input and writes standard output
    #[arg(long, value_name = "COMMAND")]
    solver: String,
    /// The seed of the random cases
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Run at most N cases [default: 1000, or as many as --time-limit allows]
    #[arg(long, value_name = "N", value_parser = count)]
    cases: Option<u64>,
    /// Start with every case up to this size
    #[arg(long, value_name = "SIZE")]
    exhaustive: Option<usize>,
    /// Generate no case above this size
    #[arg(long, value_name = "SIZE", value_parser = clap::value_parser!(u32).range(1..))]
    max_size: Option<u32>,
    /// Stop the solver, as a failure, after this long on one case
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "2")]
    timeout: Duration,
    /// Shrink a failure for at most this long [default: 60, or 0 with --replay]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    shrink_time: Option<Duration>,
    /// Run only the case in this file
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Save a failure here [default: a folder in certamen-failures]
    #[arg(short, long, value_name = "DIR", value_parser = destination::folder())]
    output: Option<Destination>,
    #[command(flatten)]
    reports: ReportOptions,
}

/// The flags of a command that audits many cases.
#[derive(clap::Args)]
pub(super) struct ReportOptions {
    /// Also write the report as JUnit XML
    #[arg(long, value_name = "FILE", value_parser = destination::file(&["xml"]))]
    pub junit: Option<Destination>,
    #[command(flatten)]
    job: JobOptions,
}

pub(super) fn parity(given: ParityArguments) -> Result<Status, Error> {
    match given.synthesis {
        Some(what) => run(&Synthesis { winners_only: what == "verdicts" }, given.arguments),
        None => run(&Parity { winners_only: given.winners_only }, given.arguments),
    }
}

pub(super) fn sylver(given: SylverArguments) -> Result<Status, Error> {
    run(&Sylver { all_moves: given.all_moves, infinite: given.infinite }, given.arguments)
}

pub(super) fn domineering(given: DomineeringArguments) -> Result<Status, Error> {
    run(&Domineering, given.arguments)
}

fn run<P: Protocol>(protocol: &P, arguments: CommonArguments) -> Result<Status, Error> {
    let reports = &arguments.reports;
    let unless_timed = reports.job.limits.time_limit.is_none().then_some(DEFAULT_CASES);
    let unless_replayed = arguments.replay.is_none().then_some(DEFAULT_SHRINK_TIME);
    let plan = TestPlan {
        candidate: Candidate::Command(Program::new(&arguments.solver)?),
        seed: arguments.seed,
        cases: arguments.cases.or(unless_timed).map(|cases| cases as usize),
        exhaustive: arguments.exhaustive,
        max_size: arguments.max_size.map(|size| size as usize),
        timeout: arguments.timeout,
        shrink_time: arguments.shrink_time.or(unless_replayed).unwrap_or_default(),
        replay: arguments.replay,
        folder: arguments.output.as_deref().map(PathBuf::from),
    };
    if let Some(folder) = plan.folder.as_ref().filter(|folder| folder.is_dir()) {
        files::ensure_writable(&folder.join(P::CASE_FILE))?;
    }
    let limits = reports.limits();
    // The solver is in a process group of its own, so no signal may end us before it is stopped.
    platform::outlive_stop_signals(&limits.interrupt_flag())
        .map_err(|cause| Error::input(format!("signals cannot be caught: {cause}")))?;
    let report = reports.watch(&limits, || solver::test(protocol, &plan, &limits))?;
    reports.publish(report, &limits)
}

impl ReportOptions {
    pub(super) fn limits(&self) -> Limits {
        self.job.limits.limits()
    }

    pub(super) fn watch<T>(&self, limits: &Limits, audit: impl FnOnce() -> T) -> T {
        job::watch(limits, self.job.json, Overrun::Wait, audit)
    }

    pub(super) fn publish(&self, audited: AuditForms, limits: &Limits) -> Result<Status, Error> {
        // Neither form is lost because the other cannot be written.
        let written = self.junit.as_ref().map(|path| files::write(path, audited.junit.as_bytes()));
        let status = pipeline::finish(Ok(audited.printout), &self.job, limits)?;
        written.transpose().map(|_| status)
    }
}
