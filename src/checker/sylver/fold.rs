//! Folds, by which finitely many entries stand for infinitely many positions.
//!
//! The set holds every shift, by a multiple of the period, of an entry whose level is at
//! least the start. From the horizon on, each answer is a shift of one that was checked.

use super::memory::{self, Grow};
use super::{ABSENT, Family, Fold, Outcome, Position, braced, closure::Walk};
use super::{Context, Rejection, Result, Rule};
use std::iter::successors;

/// A fold that meets `periodic`: B, p and H in `SPEC.md`.
#[derive(Clone, Copy)]
pub(super) struct Folding {
    start: u32,
    period: u32,
    pub horizon: u32,
}

/// `periodic`: the base has gcd 2, B ≥ 3, 2B > T, p is even and positive, and H < 2^28.
pub(super) fn periodic(base: &Position, fold: Fold, context: &Context) -> Result<Folding> {
    let Fold { start, period } = fold;
    let largest = base.largest_gap();
    let horizon = start.saturating_add(largest.saturating_mul(2)).saturating_add(period);
    let high = start >= 3 && start > largest / 2;
    let even = period > 0 && period % 2 == 0;
    require!(
        base.gcd() == 2 && high && even && horizon < 1 << 28,
        Rule::Periodic,
        "{} has no fold from {start} by {period}",
        base.describe(&context.budget)
    );
    context.rests_on(Rule::Periodic);
    Ok(Folding { start, period, horizon })
}

impl Folding {
    /// The level of a position, if it is high enough to stand for its shifts.
    pub fn folded_level(self, position: &Position) -> Option<u32> {
        position.level().filter(|&level| level >= self.start)
    }
}

impl Walk<'_> {
    /// `lemma-unfolded`: no lemma has a level of B or more.
    pub fn lemma_unfolded(&self, generators: &[u32], lemma: &Position) -> Result {
        require!(
            self.fold.is_none_or(|fold| fold.folded_level(lemma).is_none()),
            Rule::LemmaUnfolded,
            "{} says nothing of its shifts",
            braced(generators)
        );
        Ok(())
    }

    /// `family`: there is a fold, and the step divides its period. Then each member is
    /// checked, up to a whole period past the horizon and the exceptions.
    pub fn family(&mut self, family: &Family) -> Result {
        let Family { from, step, .. } = *family;
        let (period, horizon) = self.fold.map_or((0, 0), |fold| (fold.period, fold.horizon));
        require!(
            period > 0 && period.is_multiple_of(step),
            Rule::Family,
            "the step {step} does not divide a period of the section"
        );
        self.context.rests_on(Rule::Family);
        let end = settled(family, horizon)?.saturating_add(period);
        progression(from, step, end).try_for_each(|x| self.take_member(family, x))
    }

    fn take_member(&mut self, family: &Family, x: u32) -> Result {
        self.budget.spend(family.offsets.len(), 8)?;
        let term = |&offset: &i32| Ok(x.saturating_add_signed(offset));
        let terms = memory::collected(family.offsets.iter().map(term))?;
        let mut member = self.position(&family.fixed, &terms)?;
        let is_exception = family.exceptions.binary_search(&x).is_ok();
        let said_to_be_p = match family.outcome {
            Outcome::P => !is_exception,
            Outcome::N => is_exception,
        };
        if said_to_be_p {
            self.enter(&member)?;
        } else if member.contains(1) {
            self.context.rests_on(Rule::ContainsOne);
        } else {
            self.answer(&mut member)?;
        }
        Ok(())
    }

    /// Enters the shifts of a position to each level in [B, H) that is congruent to its
    /// own.
    pub fn enter_shifts(&mut self, position: &Position, fold: Folding, level: u32) -> Result {
        let above = level.saturating_sub(fold.start);
        let phase = above.checked_rem(fold.period).unwrap_or(0);
        let lowest = fold.start.saturating_add(phase);
        for to in progression(lowest, fold.period, fold.horizon) {
            let shift = position.shifted(level, to)?;
            // The shifts of a position are listed together, so one stands for all.
            if self.entries.contains(&shift.least) {
                break;
            }
            self.entries.insert(&shift.least, self.budget)?;
        }
        Ok(())
    }

    /// Answers the moves of a finite entry in two batches. An odd move far below the
    /// level eliminates every odd member, so it is answered for the even part alone.
    pub fn expand_in_fold(
        &mut self,
        entry: &Position,
        fold: Folding,
        level: u32,
        bound: u32,
    ) -> Result {
        let even = entry.even_part()?;
        let near = level.saturating_sub(even.largest_gap()).max(2);
        // An entry that stands for its shifts has the far moves of them all.
        let far_end = if level >= fold.start { fold.horizon } else { near };
        self.answer_far_moves(&even, far_end)?;
        // The other moves are the even ones below `near`, and all from there.
        let even_end = near.min(even.largest_gap().saturating_add(1));
        self.answer_batch(entry, (2..even_end).step_by(2).chain(near..=bound))
    }

    /// Answers the odd moves of an even part below `end`, unless that has been done.
    fn answer_far_moves(&mut self, even: &Position, end: u32) -> Result {
        self.budget.spend(even.least.len().saturating_add(32), 4)?;
        let key = memory::copied(&even.least)?;
        let done = self.answered_below.grow(1)?.entry(key).or_insert(3);
        let moves = (*done..end).step_by(2);
        let next_odd = end | 1;
        *done = next_odd.max(*done);
        self.answer_batch(even, moves)
    }
}

/// x₁: from here on there is no exception, and every term is at least the horizon. It
/// has its own part of `number-range`.
pub(super) fn settled(family: &Family, horizon: u32) -> Result<u32> {
    let least_offset = family.offsets.iter().copied().fold(0, i32::min);
    let high = horizon.saturating_add(least_offset.unsigned_abs());
    let regular = family.exceptions.iter().max().map_or(0, |last| last.saturating_add(1));
    let settled = family.from.max(regular).max(high);
    require!(settled < ABSENT, Rule::NumberRange, "x = {settled} is not below 2^30");
    Ok(settled)
}

/// `from`, `from + step`, … below `end`. With a step of 0 that is `from` alone.
fn progression(from: u32, step: u32, end: u32) -> impl Iterator<Item = u32> {
    let next = move |x: &u32| x.checked_add(step).filter(|_| step > 0);
    successors(Some(from), next).take_while(move |&x| x < end)
}
