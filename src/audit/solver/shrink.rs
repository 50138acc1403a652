//! Follows a failure into simpler cases for as long as the same kind of failure persists.

use super::{Bench, FailedCase, FailureKind, Protocol, Trial};
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

/// While a time-out is shrunk, a run counts as hung after this many times the slowest good run.
const PATIENCE: u32 = 4;
const LEAST_PATIENCE: Duration = Duration::from_millis(100);

impl<P: Protocol> Bench<'_, P> {
    /// The simplest failure found, and the number of steps that led to it.
    pub(super) fn shrink(
        &self,
        first: FailedCase<P::Case>,
        slowest_pass: Duration,
    ) -> (FailedCase<P::Case>, usize) {
        let (start, timeout) = (Instant::now(), self.plan.timeout);
        let hasty = (slowest_pass * PATIENCE).max(LEAST_PATIENCE);
        // Waiting out every hang would make shrinking slow, so only the last is waited out.
        if first.kind == FailureKind::Timeout && hasty < timeout {
            let Some((last, steps)) = self.descend(&first, hasty, start) else { return (first, 0) };
            if let Some(confirmed) = self.fails(&last.case, FailureKind::Timeout, timeout) {
                return (confirmed, steps);
            }
        }
        self.descend(&first, timeout, start).unwrap_or((first, 0))
    }

    /// Ends where no simpler case fails, or when the time for shrinking is used up.
    fn descend(
        &self,
        first: &FailedCase<P::Case>,
        timeout: Duration,
        start: Instant,
    ) -> Option<(FailedCase<P::Case>, usize)> {
        let (mut best, mut tried) = (None::<(FailedCase<P::Case>, usize)>, HashSet::new());
        let hasher = RandomState::new();
        loop {
            let (current, steps) = best.as_ref().map_or((first, 0), |(last, steps)| (last, *steps));
            self.limits.report_progress(self.protocol.size(&current.case).1);
            let in_time =
                |_: &P::Case| start.elapsed() < self.plan.shrink_time && !self.is_interrupted();
            let simpler = self.protocol.simpler(&current.case).take_while(in_time);
            let untried = simpler.filter(|case| tried.insert(hasher.hash_one(case)));
            let found = untried.filter_map(|case| self.fails(&case, first.kind, timeout)).next();
            match found {
                Some(failure) => best = Some((failure, steps + 1)),
                None => return best,
            }
        }
    }

    fn fails(
        &self,
        case: &P::Case,
        kind: FailureKind,
        timeout: Duration,
    ) -> Option<FailedCase<P::Case>> {
        match self.trial(case, timeout, false) {
            Ok(Trial::Failed(failure)) if failure.kind == kind => Some(*failure),
            _ => None,
        }
    }
}
