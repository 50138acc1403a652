//! Sylver Coinage on a page: its rules in words, and a move for each ender that is easy to solve.

use super::contest::{SylverContest, Turn};
use crate::explain::View;
use crate::explain::page::{self, Stage, Staging};
use crate::sylver::strategy::Strategy;
use crate::sylver::{self, Library, Options};
use crate::{Error, Limits};
use serde_json::{Value, json};
use std::rc::Rc;

/// A page solves on in positions with at most this many legal moves, and spends at most this many
/// million steps on each.
const MOST_GAPS: u64 = 400;
const EFFORT: u64 = 2;

const RULES: &str = "You and the proof take turns to name a positive number that is not a sum of \
                     numbers named so far, each used as often as you like. Whoever names 1 loses.";
const KEY: &str = "Click a boxed number to name it. Light orange: yours. Dark blue: the proof's. \
                   Dark grey: named at the start. Struck out: a sum; click it to see how.";
const ENDER: &str = "An ender is a position in which every legal move rules out the largest legal \
                     number. If that number is above 1, the mover wins: should naming it lose to \
                     some reply, then naming that reply first wins. This is strategy stealing, and \
                     it does not say which move wins.";

pub(super) fn of(contest: &SylverContest, view: &View, limits: &Limits) -> Stage {
    let staging = Staging {
        game: "sylver",
        rules: RULES.into(),
        setting: Value::Null,
        place: &|state: &Turn| json!(state.position.generators()),
        solve: &solve_leaves,
    };
    let mut stage = page::stage(contest, staging, view, limits);
    stage.notes = vec![KEY.into(), ENDER.into()];
    stage
}

fn solve_leaves(leaves: &mut [Turn], limits: &Limits) {
    let is_small = |leaf: &&mut Turn| leaf.position.genus().is_some_and(|gaps| gaps <= MOST_GAPS);
    let mut small: Vec<&mut Turn> = leaves.iter_mut().filter(is_small).collect();
    small.sort_by_key(|leaf| leaf.position.genus());
    solve_in_order(&mut small, limits);
}

/// Solves leaves up to the first that is too hard, and says whether that was all of them.
fn solve_in_order(leaves: &mut [&mut Turn], limits: &Limits) -> bool {
    if leaves.is_empty() || solve_together(leaves, limits).is_ok() {
        return true;
    }
    let (easier, harder) = leaves.split_at_mut(leaves.len() / 2);
    !easier.is_empty() && solve_in_order(easier, limits) && solve_in_order(harder, limits)
}

/// One search and one check serve all the leaves. The proof uses no theorem, so it has no leaves of
/// its own.
fn solve_together(leaves: &mut [&mut Turn], limits: &Limits) -> Result<(), Error> {
    let positions: Vec<_> = leaves.iter().map(|leaf| leaf.position.clone()).collect();
    let options = Options { explicit: true, effort: Some(EFFORT), ..Options::default() };
    let verified = sylver::solve_all(&positions, &options, &Library::default(), limits)?;
    let strategy = Rc::new(Strategy::of(&verified, limits)?);
    leaves.iter_mut().for_each(|leaf| leaf.found = Some(Rc::clone(&strategy)));
    Ok(())
}
