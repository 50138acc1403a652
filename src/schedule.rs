//! Runs independent jobs side by side, so that a hard one does not keep the others from their turn.

use crate::{Cause, Limits};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// No turn but the last is shorter than this, and each is `GROWTH` times the one before.
const SHORTEST_TURN: Duration = Duration::from_millis(50);
const GROWTH: u32 = 8;

/// A kind of job that can be tried again.
pub(crate) trait Repeatable<Job>: Sync {
    type Attempt: Send;
    /// What the jobs are, in a line of progress.
    const UNIT: &'static str;

    fn attempt(&self, job: &Job, limits: &Limits) -> Self::Attempt;
    fn has_met(attempt: &Self::Attempt, limit: Cause) -> bool;

    /// How many jobs' turns this one pools.
    fn weight(_: &Job) -> u32 {
        1
    }

    fn start_round(&self) {}
}

/// The last attempt at each job. With `longest`, the jobs get turns that grow to that, so all quick
/// ones are done before any slow one has had long. The shorter turns add a seventh at most.
pub(crate) fn in_turns<Job: Sync, W: Repeatable<Job>>(
    work: &W,
    jobs: &[Job],
    longest: Option<Duration>,
    limits: &Limits,
) -> Vec<W::Attempt> {
    let shorter = |turn: &Duration| Some(*turn / GROWTH).filter(|turn| *turn >= SHORTEST_TURN);
    let mut turns = Vec::from_iter(std::iter::successors(longest, shorter));
    let attempt = |index: usize, turn: Option<Duration>, own: Limits| {
        let pooled = turn.map(|turn| turn.saturating_mul(W::weight(&jobs[index])));
        work.attempt(&jobs[index], &pooled.into_iter().fold(own, Limits::with_time))
    };
    let mut attempts = Vec::from_iter(jobs.iter().map(|_| None));
    let (mut waiting, mut crowded) = (Vec::from_iter(0..jobs.len()), Vec::new());
    while !waiting.is_empty() {
        if waiting.len() <= limits.threads() {
            turns.truncate(1);
        }
        let (turn, is_alone) = (turns.pop(), waiting.len() == 1);
        let own = || if is_alone { limits.clone() } else { limits.for_instance() };
        work.start_round();
        let results = each(&waiting, limits, W::UNIT, |&index| attempt(index, turn, own()));
        for (index, result) in std::mem::take(&mut waiting).into_iter().zip(results) {
            if W::has_met(&result, Cause::Time) && !turns.is_empty() {
                waiting.push(index);
            } else if W::has_met(&result, Cause::Memory) && !is_alone && limits.threads() > 1 {
                // The memory may have been another job's.
                crowded.push(index);
            }
            attempts[index] = Some(result);
        }
    }
    work.start_round();
    for index in crowded {
        attempts[index] = Some(attempt(index, longest, limits.for_instance()));
    }
    attempts.into_iter().flatten().collect()
}

/// Does the jobs, starting them in order, and returns their results in order.
///
/// These are plain threads: a pool's worker that waits for a solver would take up another job,
/// which may wait for the same answer.
pub(crate) fn each<J: Sync, R: Send>(
    jobs: &[J],
    limits: &Limits,
    unit: &str,
    work: impl Fn(&J) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let turn = |index| {
            limits.report_progress(format!("{index} of {} {unit}", jobs.len()));
            Some((index, work(jobs.get(index)?)))
        };
        turns.map_while(turn).collect::<Vec<_>>()
    };
    let mut results = std::thread::scope(|scope| {
        let others: Vec<_> =
            (1..limits.threads().min(jobs.len())).map(|_| scope.spawn(worker)).collect();
        let mut results = worker();
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
