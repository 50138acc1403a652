//! Runs independent jobs side by side, so that a hard one does not keep the others from their turn.

use super::evidence::Source;
use super::instance::Instance;
use super::language::Halt;
use super::tally::Tally;
use crate::{Cause, Error, Limits};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// Under a time limit, each instance first gets this long, and then `GROWTH` times more a round.
const FIRST_TURN: Duration = Duration::from_millis(50);
const GROWTH: u32 = 4;

/// Does the jobs, starting them in order, and returns their results in order.
///
/// These are plain threads: a pool's worker that waits for a solver would take up another job,
/// which may wait for the same answer.
pub(super) fn each<J: Sync, R: Send>(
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

/// Decides the instances, and adds each to the tally of its claim. With `in_turns`, those that
/// take long wait until all the others have been tried. Returns those that the end of the time cut
/// short, with their tallies, which are not added.
pub(super) fn decide<'a>(
    instances: &[Instance<'a>],
    source: &dyn Source,
    in_turns: bool,
    limits: &Limits,
    tallies: &mut [Tally],
) -> Vec<(Instance<'a>, Tally)> {
    let mut waiting = interleaved(instances);
    let (mut turn, mut crowded, mut cut_short) = (FIRST_TURN, Vec::new(), Vec::new());
    while !waiting.is_empty() {
        let allowance = (in_turns && waiting.len() > limits.threads()).then_some(turn);
        let alone = waiting.len() == 1;
        source.forget_failures();
        let results = each(&waiting, limits, "instances", |instance| {
            let own = if alone { limits.clone() } else { limits.for_instance() };
            attempt(instance, source, &allowance.into_iter().fold(own, Limits::with_time))
        });
        for (instance, tally) in std::mem::take(&mut waiting).into_iter().zip(results) {
            let met = |limit| tally.unsettled.iter().any(|(_, open)| open.cause == limit);
            if met(Cause::Time) && limits.is_over() {
                cut_short.push((instance.clone(), tally));
            } else if met(Cause::Time) && allowance.is_some() {
                waiting.push(instance);
            } else if met(Cause::Memory) && !alone && limits.threads() > 1 {
                // The memory may have been another instance's.
                crowded.push(instance);
            } else {
                tallies[instance.subject.number].absorb(tally);
            }
        }
        turn = turn.saturating_mul(GROWTH);
    }
    source.forget_failures();
    for instance in crowded {
        tallies[instance.subject.number].absorb(attempt(instance, source, &limits.for_instance()));
    }
    cut_short
}

/// As [`decide`], where there will be no further attempt.
pub(super) fn settle(
    instances: &[Instance],
    source: &dyn Source,
    in_turns: bool,
    limits: &Limits,
    tallies: &mut [Tally],
) {
    for (instance, mut tally) in decide(instances, source, in_turns, limits, tallies) {
        // The user should read of the run's limit, and not of a turn's.
        if let Err(Error::Undecided(reason)) = limits.poll() {
            let overdue = tally.unsettled.iter_mut().filter(|(_, open)| open.cause == Cause::Time);
            overdue.for_each(|(_, open)| open.reason = reason.to_string());
        }
        tallies[instance.subject.number].absorb(tally);
    }
}

fn attempt(instance: &Instance, source: &dyn Source, limits: &Limits) -> Tally {
    let Err(error) = limits.poll() else { return instance.decide(source, limits) };
    let mut tally = Tally::default();
    tally.halt(instance.clone(), Halt::Failed(error));
    tally
}

/// The first instance of each claim, then the second of each, and so on.
fn interleaved<'a, 'b>(instances: &'a [Instance<'b>]) -> Vec<&'a Instance<'b>> {
    let claims = instances.chunk_by(|a, b| a.subject.number == b.subject.number);
    let mut ranked: Vec<_> = claims.flat_map(|claim| claim.iter().enumerate()).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, instance)| instance).collect()
}
