//! What the rules of every game share: the lemmas, the budget, and the record of rules used.

use super::{Rejection, Result, Statement};
use std::{cell::Cell, cell::RefCell, collections::BTreeSet};

pub(super) struct Context<'a> {
    /// The verified statements that the proof cites, in its order.
    pub imports: Vec<&'a Statement>,
    /// The rules of inference that the proof and its lemmas rest on.
    pub rules: RefCell<BTreeSet<&'static str>>,
    pub steps_left: Cell<usize>,
}

impl Context<'_> {
    /// `work-budget`: pays for some items before they are worked on, at so many steps each. A step
    /// is a few machine operations, or one byte of memory that is kept.
    pub fn spend(&self, items: usize, each: usize) -> Result {
        let (steps, left) = (items.saturating_mul(each), self.steps_left.get());
        // A refusal empties the budget, so that no later rule can take the blame for it.
        self.steps_left.set(left.saturating_sub(steps));
        require!(steps <= left, "work-budget", "checking needs more steps; raise --budget");
        Ok(())
    }

    /// Lists a rule of inference in the verdict.
    pub fn rests_on(&self, rule: &'static str) {
        self.rules.borrow_mut().insert(rule);
    }
}

/// Writes an item of a list. Past its end, nothing happens.
pub fn put<T: Copy>(list: &mut [T], index: usize, item: T) {
    list.get_mut(index).into_iter().for_each(|slot| *slot = item);
}

/// Whether every item passes a test that may end in a rejection. It stops at the first that fails.
pub fn all<T>(list: impl Iterator<Item = T>, test: impl Fn(T) -> Result<bool>) -> Result<bool> {
    list.map(test).find(|result| *result != Ok(true)).unwrap_or(Ok(true))
}
