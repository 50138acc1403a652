//! Tests somebody's solver: tiny cases first, then random and hard ones, until one fails.
//!
//! Cases come in an order that the seed fixes, and the first failure in that order is reported,
//! so the number of threads does not change the result.

mod child;
mod report;
mod save;
mod shrink;

pub(crate) use child::Program;
pub(crate) use report::Report;

use super::{Judgement, quoted};
use crate::{Error, Limits, files};
use child::Ending;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use report::{Shrunk, Tally};
use std::hash::Hash;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

/// This many random cases come before the hard ones, and all others after.
const EARLY_RANDOM: usize = 400;
/// Random cases grow from small to the largest size over this many, and then start again.
const GROWTH: usize = 400;
/// A case that certamen cannot decide in this time is counted, and passed over.
const JUDGING_TIME: Duration = Duration::from_secs(30);

/// One game, as solvers of it are tested.
pub(crate) trait Protocol: Sync {
    type Case: Clone + Hash + Send + Sync;

    /// The game's command, and the name of a file that holds a case.
    const NAMES: (&'static str, &'static str);
    /// The defaults of [`Plan::exhaustive`] and [`Plan::max_size`], each with its greatest value.
    const SIZES: [(usize, usize); 2];

    /// Every case up to a size, the smallest first.
    fn tiny(&self, size: usize) -> impl Iterator<Item = Self::Case> + Send;
    fn random(&self, size: usize, random: &mut ChaCha8Rng) -> Self::Case;
    /// Cases up to a size that are known to trouble solvers, the smallest first.
    fn hard(&self, size: usize) -> Vec<Self::Case>;
    /// Simpler cases, the simplest first. No chain of them is endless.
    fn simpler(&self, case: &Self::Case) -> impl Iterator<Item = Self::Case>;
    /// A size, with its description in words.
    fn size(&self, case: &Self::Case) -> (Option<usize>, String);

    /// What the solver is given.
    fn input(&self, case: &Self::Case) -> String;
    /// Reads [`Protocol::input`] back.
    fn parse(&self, text: &str, limits: &Limits) -> Result<Self::Case, Error>;
    /// The flags that a replay needs to be judged in the same way.
    fn flags(&self) -> Vec<&'static str>;

    /// Judges an answer. [`Error::Input`] means that the answer cannot be read.
    fn judge(&self, case: &Self::Case, answer: &str, limits: &Limits) -> Result<Graded, Error>;
    /// The right answer, for a solver that gave none.
    fn solve(&self, case: &Self::Case, limits: &Limits) -> Result<Judgement, Error>;
}

/// A judgement, and the kind of failure that its fault is, if it has one.
pub(crate) type Graded = (Judgement, Kind);

/// How a solver failed. Shrinking keeps the kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Wrong,
    Incomplete,
    Unreadable,
    Crash,
    Timeout,
    Flood,
}

/// What to run, and where to keep a failure.
pub(crate) struct Plan {
    pub program: Program,
    pub seed: u64,
    /// Without this, cases are run until the time limit.
    pub cases: Option<usize>,
    /// Every case up to this size is run.
    pub exhaustive: Option<usize>,
    pub max_size: Option<usize>,
    /// The time that the solver has for one case.
    pub timeout: Duration,
    /// The time allowed for shrinking.
    pub shrink_time: Duration,
    /// A file that holds the only case to run.
    pub replay: Option<PathBuf>,
    pub folder: Option<PathBuf>,
}

struct Failure<Case> {
    case: Case,
    kind: Kind,
    witness: String,
    answer: String,
    stderr: String,
    /// Present once the answer has been judged.
    judgement: Option<Judgement>,
}

enum Trial<Case> {
    Passed(Duration),
    Failed(Box<Failure<Case>>),
    /// Certamen itself could not decide the case.
    Undecided(String),
}

struct Bench<'a, P> {
    protocol: &'a P,
    plan: &'a Plan,
    /// The limits of the run, whose time limit is the budget for starting new cases.
    limits: &'a Limits,
}

/// The state that the threads of a search share.
struct Search<Case, Cases> {
    cases: Cases,
    tallies: Vec<Tally>,
    slowest: Duration,
    /// The earliest failure, with its number and its stage.
    failure: Option<(usize, &'static str, Box<Failure<Case>>)>,
    error: Option<Error>,
}

pub(crate) fn test<P: Protocol>(
    protocol: &P,
    plan: &Plan,
    limits: &Limits,
) -> Result<Report, Error> {
    let bench = Bench { protocol, plan, limits };
    limits.enter("test");
    let cases = bench.cases()?.take(plan.cases.unwrap_or(usize::MAX)).zip(1..);
    let search =
        Search { cases, tallies: vec![], slowest: Duration::ZERO, failure: None, error: None };
    let search = Mutex::new(search);
    // A program that cannot start shows on the first case, which is therefore run alone.
    bench.advance(&search);
    std::thread::scope(|scope| {
        for _ in 0..limits.threads() {
            scope.spawn(|| while bench.advance(&search) {});
        }
    });
    let Search { tallies, slowest, failure, error, .. } = search.into_inner().expect("no panic");
    let mut report = Report::new(P::NAMES.0, plan, tallies);
    match (failure, error) {
        (Some((number, stage, first)), _) => {
            limits.enter("shrink");
            let first_size = protocol.size(&first.case).1;
            let (mut failure, steps) = bench.shrink(*first, slowest);
            limits.enter("write");
            if failure.judgement.is_none() {
                failure.judgement = protocol.solve(&failure.case, &bench.judging_limits()).ok();
            }
            let shrunk = Shrunk { number, stage, first_size, steps };
            report.finding = Some(save::finding(&bench, failure, shrunk));
        }
        (None, Some(Error::Undecided(reason))) => report.stopped = Some(reason.to_string()),
        (None, Some(error)) => return Err(error),
        (None, None) => {}
    }
    Ok(report)
}

type Cases<'a, Case> = Box<dyn Iterator<Item = (&'static str, Case)> + Send + 'a>;

impl<'a, P: Protocol> Bench<'a, P> {
    fn cases(&self) -> Result<Cases<'a, P::Case>, Error> {
        let Bench { protocol, plan, limits } = *self;
        if let Some(path) = &plan.replay {
            let case = protocol.parse(&files::read_text(path, limits)?, limits);
            let case = case.map_err(|error| error.within(path.display()))?;
            return Ok(Box::new(std::iter::once(("replayed", case))));
        }
        let size = |flag, given: Option<usize>, (default, most)| match given.unwrap_or(default) {
            size if size > most => Err(Error::input(format!("{flag} is at most {most}"))),
            size => Ok(size),
        };
        let largest = size("--max-size", plan.max_size, P::SIZES[1])?;
        let exhaustive = size("--exhaustive", plan.exhaustive, P::SIZES[0])?.min(largest);
        let random = move |index: usize| {
            // Most cases are small, since those are quick and their failures shrink furthest.
            let (least, growth) = (largest.min(exhaustive + 1), index % GROWTH + 1);
            let size = least + (largest - least) * growth.pow(2) / GROWTH.pow(2);
            let mut random = ChaCha8Rng::seed_from_u64(plan.seed);
            random.set_stream(index as u64);
            ("random", protocol.random(size, &mut random))
        };
        let tiny = protocol.tiny(exhaustive).map(|case| ("tiny", case));
        let hard = protocol.hard(largest).into_iter().map(|case| ("hard", case));
        let (early, late) = ((0..EARLY_RANDOM).map(random), (EARLY_RANDOM..).map(random));
        Ok(Box::new(tiny.chain(early).chain(hard).chain(late)))
    }

    /// Runs the next case, if the search is to go on.
    fn advance(
        &self,
        search: &Mutex<Search<P::Case, impl Iterator<Item = ((&'static str, P::Case), usize)>>>,
    ) -> bool {
        let lock = || search.lock().expect("no holder panics");
        let mut shared = lock();
        if self.is_interrupted() {
            shared.error.get_or_insert(Error::stopped(crate::Cause::Interrupted, "interrupted"));
        } else if let Err(error) = self.limits.reserve(0) {
            shared.error.get_or_insert(error);
        }
        let goes_on = shared.failure.is_none() && shared.error.is_none();
        let next = (goes_on && !self.limits.is_over()).then(|| shared.cases.next());
        let Some(((stage, case), number)) = next.flatten() else { return false };
        drop(shared);
        self.limits.report_progress(format!("case {number} ({stage})"));
        let trial = self.trial(&case, self.plan.timeout, number == 1);
        let mut shared = lock();
        match trial {
            Ok(Trial::Passed(time)) => {
                Tally::of(stage, &mut shared.tallies).passed += 1;
                shared.slowest = shared.slowest.max(time);
            }
            Ok(Trial::Undecided(reason)) => {
                Tally::of(stage, &mut shared.tallies).undecided.push(reason);
            }
            Ok(Trial::Failed(failure)) => {
                if shared.failure.as_ref().is_none_or(|(earliest, ..)| number < *earliest) {
                    shared.failure = Some((number, stage, failure));
                }
            }
            Err(error) => drop(shared.error.get_or_insert(error)),
        }
        true
    }

    fn trial(
        &self,
        case: &P::Case,
        timeout: Duration,
        is_first: bool,
    ) -> Result<Trial<P::Case>, Error> {
        let (program, input) = (&self.plan.program, self.protocol.input(case));
        let run = program.run(P::NAMES.1, &input, timeout, self.limits)?;
        let (mut answer, mut judgement) = (String::new(), None);
        let (kind, witness) = match run.ending {
            // A shell, or a wrapper such as `env`, reports a missing program in this way.
            Ending::Crashed(status) if is_first && matches!(status.code(), Some(126 | 127)) => {
                return Err(program.cannot_start(quoted(run.stderr.trim())));
            }
            Ending::Crashed(status) => {
                (Kind::Crash, format!("the solver {}", child::describe(status)))
            }
            Ending::TimedOut => {
                let seconds = timeout.as_secs_f64();
                (Kind::Timeout, format!("the solver was still running after {seconds} s"))
            }
            Ending::Flooded => {
                (Kind::Flood, format!("the solver wrote over {} MiB", child::MOST_OUTPUT >> 20))
            }
            Ending::Silent => (Kind::Unreadable, "the solver did not write {solution}".into()),
            Ending::Answered(bytes) => {
                answer = String::from_utf8_lossy(&bytes).into_owned();
                let judge = |text: String| self.protocol.judge(case, &text, &self.judging_limits());
                match files::decode_text(bytes).and_then(judge) {
                    Ok((Judgement { fault: None, .. }, _)) => return Ok(Trial::Passed(run.time)),
                    Ok((found, kind)) => {
                        (kind, judgement.insert(found).fault.clone().unwrap_or_default())
                    }
                    Err(Error::Input(error)) => {
                        (Kind::Unreadable, format!("the answer cannot be read: {error}"))
                    }
                    Err(error) => return Ok(Trial::Undecided(super::reason(error))),
                }
            }
        };
        let (case, stderr) = (case.clone(), run.stderr);
        Ok(Trial::Failed(Box::new(Failure { case, kind, witness, answer, stderr, judgement })))
    }

    /// A case that was started within the budget is judged even if the budget ends meanwhile.
    fn judging_limits(&self) -> Limits {
        Limits::default().with_threads(1).with_memory(self.limits.memory()).with_time(JUDGING_TIME)
    }

    fn is_interrupted(&self) -> bool {
        self.limits.interrupt_flag().load(Relaxed)
    }
}
