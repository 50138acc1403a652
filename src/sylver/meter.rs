//! Counts the steps of a search, so that effort is shared and bounded the same way in every run.

use crate::{Error, Limits};

/// A step takes a few nanoseconds, so this many take about a millisecond.
const STEPS_PER_POLL: u64 = 1 << 18;

pub(super) struct Meter {
    pub limits: Limits,
    pub spent: u64,
    /// Whether a bound on the steps is in force, which must end every run at the same place.
    pub is_binding: bool,
    next_poll: u64,
}

impl Meter {
    pub fn new(limits: &Limits) -> Meter {
        Meter { limits: limits.clone(), spent: 0, is_binding: false, next_poll: 0 }
    }

    /// The threads for work whose steps vary with their timing.
    pub fn threads(&self) -> usize {
        if self.is_binding { 1 } else { self.limits.threads() }
    }

    /// Records work, and fails once a limit has been passed.
    pub fn spend(&mut self, steps: usize) -> Result<(), Error> {
        self.spend_with(steps, || None)
    }

    /// As [`Meter::spend`], with a line of progress that is made only now and then.
    pub fn spend_with(
        &mut self,
        steps: usize,
        progress: impl FnOnce() -> Option<String>,
    ) -> Result<(), Error> {
        self.spent += steps as u64;
        if self.spent >= self.next_poll {
            self.limits.poll()?;
            progress().into_iter().for_each(|line| self.limits.report_progress(line));
            self.next_poll = self.spent + STEPS_PER_POLL;
        }
        Ok(())
    }
}
