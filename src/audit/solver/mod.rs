//! Tests somebody's solver: tiny cases first, then random and hard ones, until one fails.
//!
//! Cases come in an order that the seed fixes, and the first failure in that order is reported,
//! so the number of threads does not change the result.

mod candidate;
mod child;
mod report;
mod save;
mod shrink;

pub(crate) use candidate::Candidate;
pub use candidate::{Function, Reply};
pub(crate) use child::Program;

use super::{AuditForms, Judgement, quoted};
use crate::{Error, Limits, files};
use child::Ending;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use report::StageCount;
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

    /// The game's command.
    const GAME: &'static str;
    /// The name of a file that holds a case.
    const CASE_FILE: &'static str;
    const EXHAUSTIVE: SizeFlag;
    const MAX_SIZE: SizeFlag;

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
    /// The flag that a replay needs to be judged in the same way.
    fn flag(&self) -> Option<&'static str> {
        None
    }

    /// Judges an answer. [`Error::Input`] means that the answer cannot be read.
    fn judge(&self, case: &Self::Case, answer: &str, limits: &Limits) -> Result<Graded, Error>;
    /// The right answer, for a solver that gave none.
    fn solve(&self, case: &Self::Case, limits: &Limits) -> Result<Judgement, Error>;
}

pub(crate) struct SizeFlag {
    pub default: usize,
    pub most: usize,
}

/// A judgement, and the kind of failure that its fault is, if it has one.
pub(crate) type Graded = (Judgement, FailureKind);

/// How a solver failed. Shrinking keeps the kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FailureKind {
    Wrong,
    Incomplete,
    Unreadable,
    Crash,
    Timeout,
    Flood,
}

impl FailureKind {
    fn name(self) -> &'static str {
        match self {
            FailureKind::Wrong => "wrong",
            FailureKind::Incomplete => "incomplete",
            FailureKind::Unreadable => "unreadable",
            FailureKind::Crash => "crash",
            FailureKind::Timeout => "timeout",
            FailureKind::Flood => "flood",
        }
    }
}

/// What to run, and where to keep a failure.
pub(crate) struct TestPlan {
    pub candidate: Candidate,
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

struct FailedCase<Case> {
    case: Case,
    kind: FailureKind,
    witness: String,
    answer: String,
    stderr: String,
    /// Present once the answer has been judged.
    judgement: Option<Judgement>,
}

/// A failure, where it was first seen, and how far it was followed.
struct Shrunk<Case> {
    failure: FailedCase<Case>,
    number: usize,
    stage: &'static str,
    first_size: String,
    steps: usize,
}

enum Trial<Case> {
    Passed(Duration),
    Failed(Box<FailedCase<Case>>),
    /// Certamen itself could not decide the case.
    Undecided(String),
}

struct Bench<'a, P> {
    protocol: &'a P,
    plan: &'a TestPlan,
    /// The limits of the run, whose time limit is the budget for starting new cases.
    limits: &'a Limits,
}

/// The state that the threads of a search share.
struct Campaign<Case, Cases> {
    cases: Cases,
    stages: Vec<StageCount>,
    slowest: Duration,
    earliest: Option<Shrunk<Case>>,
    error: Option<Error>,
}

pub(crate) fn test<P: Protocol>(
    protocol: &P,
    plan: &TestPlan,
    limits: &Limits,
) -> Result<AuditForms, Error> {
    let bench = Bench { protocol, plan, limits };
    limits.enter("test");
    let cases = bench.cases()?.take(plan.cases.unwrap_or(usize::MAX)).zip(1..);
    let search =
        Campaign { cases, stages: vec![], slowest: Duration::ZERO, earliest: None, error: None };
    let search = Mutex::new(search);
    // A program that cannot start shows on the first case, which is therefore run alone.
    bench.advance(&search);
    std::thread::scope(|scope| {
        for _ in 0..limits.threads() {
            scope.spawn(|| while bench.advance(&search) {});
        }
    });
    let Campaign { stages, slowest, earliest, error, .. } = search.into_inner().expect("no panic");
    match (earliest, error) {
        (Some(first), _) => {
            limits.enter("shrink");
            let (mut failure, steps) = bench.shrink(first.failure, slowest);
            limits.enter("write");
            if failure.judgement.is_none() {
                failure.judgement = protocol.solve(&failure.case, &bench.judging_limits()).ok();
            }
            Ok(bench.report(&stages, None, Some(Shrunk { failure, steps, ..first })))
        }
        (None, Some(Error::Undecided(stop))) => {
            Ok(bench.report(&stages, Some(stop.to_string()), None))
        }
        (None, Some(error)) => Err(error),
        (None, None) => Ok(bench.report(&stages, None, None)),
    }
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
        let size = |flag, given: Option<usize>, SizeFlag { default, most }| match given
            .unwrap_or(default)
        {
            size if size > most => Err(Error::input(format!("{flag} is at most {most}"))),
            size => Ok(size),
        };
        let largest = size("--max-size", plan.max_size, P::MAX_SIZE)?;
        let exhaustive = size("--exhaustive", plan.exhaustive, P::EXHAUSTIVE)?.min(largest);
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
        search: &Mutex<Campaign<P::Case, impl Iterator<Item = ((&'static str, P::Case), usize)>>>,
    ) -> bool {
        let lock = || search.lock().expect("no holder panics");
        let mut shared = lock();
        if self.is_interrupted() {
            shared.error.get_or_insert(Error::stopped(crate::Cause::Interrupted, "interrupted"));
        } else if let Err(error) = self.limits.reserve(0) {
            shared.error.get_or_insert(error);
        }
        let goes_on = shared.earliest.is_none() && shared.error.is_none();
        let next = (goes_on && !self.limits.is_over()).then(|| shared.cases.next());
        let Some(((stage, case), number)) = next.flatten() else { return false };
        if shared.stages.iter().all(|known| known.name != stage) {
            shared.stages.push(StageCount { name: stage, passed: 0, undecided: Vec::new() });
        }
        drop(shared);
        self.limits.report_progress(format!("case {number} ({stage})"));
        let trial = self.trial(&case, self.plan.timeout, number == 1);
        let mut shared = lock();
        let counts = shared.stages.iter_mut().find(|known| known.name == stage).expect("added");
        match trial {
            Ok(Trial::Passed(time)) => {
                counts.passed += 1;
                shared.slowest = shared.slowest.max(time);
            }
            Ok(Trial::Undecided(reason)) => counts.undecided.push(reason),
            Ok(Trial::Failed(failure)) => {
                if shared.earliest.as_ref().is_none_or(|earliest| number < earliest.number) {
                    let (failure, first_size) = (*failure, self.protocol.size(&case).1);
                    shared.earliest = Some(Shrunk { failure, number, stage, first_size, steps: 0 });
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
        let (candidate, input) = (&self.plan.candidate, self.protocol.input(case));
        let run = candidate.run(P::CASE_FILE, &input, timeout, self.limits)?;
        let (mut answer, mut judgement) = (String::new(), None);
        let (kind, witness) = match run.ending {
            // A shell, or a wrapper such as `env`, reports a missing program in this way.
            Ending::Crashed(status) if is_first && matches!(status.code(), Some(126 | 127)) => {
                return Err(child::cannot_start(candidate.name(), quoted(run.stderr.trim())));
            }
            Ending::Crashed(status) => {
                (FailureKind::Crash, format!("the solver {}", child::describe(status)))
            }
            Ending::Raised(summary) => (FailureKind::Crash, format!("the solver raised {summary}")),
            Ending::TimedOut => {
                let seconds = timeout.as_secs_f64();
                (FailureKind::Timeout, format!("the solver was still running after {seconds} s"))
            }
            Ending::Flooded => (
                FailureKind::Flood,
                format!("the solver wrote over {} MiB", child::MOST_OUTPUT >> 20),
            ),
            Ending::Unreadable(reason) => (FailureKind::Unreadable, reason),
            Ending::Answered(bytes) => {
                answer = files::decode_text(&bytes);
                match self.protocol.judge(case, &answer, &self.judging_limits()) {
                    Ok((Judgement { fault: None, .. }, _)) => return Ok(Trial::Passed(run.time)),
                    Ok((found, kind)) => {
                        (kind, judgement.insert(found).fault.clone().unwrap_or_default())
                    }
                    Err(Error::Input(error)) => {
                        (FailureKind::Unreadable, format!("the answer cannot be read: {error}"))
                    }
                    Err(error) => return Ok(Trial::Undecided(super::reason(error))),
                }
            }
        };
        let (case, stderr) = (case.clone(), run.stderr);
        Ok(Trial::Failed(Box::new(FailedCase { case, kind, witness, answer, stderr, judgement })))
    }

    /// A case that was started within the budget is judged even if the budget ends meanwhile.
    fn judging_limits(&self) -> Limits {
        Limits::default().with_threads(1).with_memory(self.limits.memory()).with_time(JUDGING_TIME)
    }

    fn is_interrupted(&self) -> bool {
        self.limits.interrupt_flag().load(Relaxed)
    }
}
