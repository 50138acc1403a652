//! The bound on the work that one certificate may ask for.
//!
//! A step is a few machine operations, or one byte of memory that is kept.

use super::{Rejection, Result, Rule};
use std::cell::Cell;

/// The default budget is this many steps, and more for each byte of the body.
const BASE_STEPS: usize = 100_000_000;
const STEPS_PER_BYTE: usize = 50_000;

#[derive(Clone)]
pub(super) struct Budget {
    steps_left: Cell<usize>,
    /// Whether the user has set the number of steps.
    given: bool,
}

impl Budget {
    /// So many steps, or else the default for a body of so many bytes.
    pub fn new(steps: Option<usize>, body: usize) -> Budget {
        let default = body.saturating_mul(STEPS_PER_BYTE).saturating_add(BASE_STEPS);
        Budget { steps_left: Cell::new(steps.unwrap_or(default)), given: steps.is_some() }
    }

    pub fn left(&self) -> usize {
        self.steps_left.get()
    }

    /// Pays for some items, at so many steps each.
    #[inline]
    pub fn spend(&self, items: usize, each: usize) -> Result {
        let steps = items.saturating_mul(each);
        let left = self.steps_left.get();
        self.steps_left.set(left.saturating_sub(steps));
        work_budget(steps, left)
    }

    /// Pays for work that the size of a file does not bound. By default, memory does.
    pub fn spend_if_given(&self, items: usize, each: usize) -> Result {
        if self.given { self.spend(items, each) } else { Ok(()) }
    }
}

/// `work-budget`: checking ends within its budget.
#[inline]
fn work_budget(steps: usize, left: usize) -> Result {
    let enough = steps <= left;
    require!(enough, Rule::WorkBudget, "checking needs more steps; raise --budget");
    Ok(())
}
