//! The closure principle: if no position of a set holds 1, and every move from each is answered
//! by a reply into the set or leaves an ender, then all of them are P.
//!
//! Under a fold, the set holds every shift of an entry whose level is at least the start.

use super::{ABSENT, Claim, Closure, Context, Family, Fold, Outcome, Position, Rejection, Result};
use super::{list, minimal, proof, put, table::Table, theorems};
use std::collections::HashMap;

struct Walk<'a> {
    section: &'a Closure,
    context: &'a Context<'a>,
    base: Position,
    /// Under a fold, the level from which every answer is a shift of one that was checked.
    horizon: u32,
    replies: std::slice::Iter<'a, u8>,
    table: Table,
    /// For each even part, the odd move below which all have been answered.
    far: HashMap<Vec<u32>, u32>,
}

/// Checks the claims of a section, given that its lemmas are P.
pub(super) fn check(section: &Closure, context: &Context) -> Result {
    context.rests_on("reply");
    let base = Position::of(&section.base, context)?;
    let horizon = section.fold.map_or(Ok(0), |fold| periodic(&base, fold, context))?;
    let (replies, table) = (section.replies.iter(), Table::new(base.least.len()));
    let mut walk = Walk { section, context, base, horizon, replies, table, far: HashMap::new() };
    for lemma in &section.lemmas {
        let position = walk.position(lemma, &[])?;
        let fixed = walk.folded_level(&position).is_none();
        require!(fixed, "lemma-unfolded", "{{{}}} says nothing of its shifts", list(lemma));
        walk.table.insert(&position.least, context)?;
    }
    // The lemmas are never expanded. The list of entries grows while the others are.
    let (lemmas, mut entry) = (walk.table.flush(context)?, walk.base.clone());
    section.claims.iter().try_for_each(|claim| walk.claim(claim))?;
    for index in lemmas..usize::MAX {
        walk.table.flush(context)?;
        let Some(least) = walk.table.get(index) else { break };
        least.clone_into(&mut entry.least);
        walk.expand(&entry)?;
    }
    require!(walk.replies.len() == 0, "replies-used", "{} bytes are left", walk.replies.len());
    Ok(())
}

/// `periodic`: tests the hypotheses of a fold, and returns its horizon.
fn periodic(base: &Position, fold: Fold, context: &Context) -> Result<u32> {
    let (Fold { start, period }, largest) = (fold, base.largest_gap());
    let horizon = largest.saturating_mul(2).saturating_add(start).saturating_add(period);
    let (high, even) = (start >= 3 && start > largest / 2, period > 0 && period % 2 == 0);
    let holds = base.gcd() == 2 && high && even && horizon < ABSENT / 4;
    require!(holds, "periodic", "{} has no fold from {start} by {period}", base.describe(context));
    context.rests_on("periodic");
    Ok(horizon)
}

impl Walk<'_> {
    /// The position with these minimal generators, after naming some more numbers.
    fn position(&self, generators: &[u32], named: &[u32]) -> Result<Position> {
        let contains = minimal(generators, &self.section.base, self.context)? == generators;
        require!(contains, "contains-base", "{{{}}} lacks its section's base", list(generators));
        self.context.spend(self.base.least.len(), 4)?;
        let mut position = self.base.clone();
        generators.iter().chain(named).try_for_each(|&n| position.add(n, self.context))?;
        Ok(position)
    }

    fn claim(&mut self, claim: &Claim) -> Result {
        match claim {
            Claim::P(generators) => self.position(generators, &[]).and_then(|p| self.enter(&p)),
            Claim::N { position, winning_moves, complete } => {
                let mut root = self.position(position, &[])?;
                for &winner in winning_moves {
                    self.reply(&mut root.clone(), winner)?;
                }
                if *complete {
                    let loses = |number: &u32| winning_moves.binary_search(number).is_err();
                    self.answer_each(&root, (2..=self.last_move(&root)?).filter(loses))?;
                }
                // With no move named, the stream must show that the root is N.
                if winning_moves.is_empty() { self.answer(&mut root).map(drop) } else { Ok(()) }
            }
            Claim::Family(family) => self.family(family),
        }
    }

    /// `family`: checks each member up to a whole period past the horizon and the exceptions.
    fn family(&mut self, family: &Family) -> Result {
        let Family { fixed, offsets, from, step, outcome, exceptions } = family;
        let period = self.section.fold.map_or(0, |fold| fold.period);
        let repeats = period > 0 && period.is_multiple_of(*step);
        require!(repeats, "family", "the step {step} does not divide a period of the section");
        self.context.rests_on("family");
        // From `settled` on there is no exception, and every term is at least the horizon.
        let lag = offsets.iter().min().map_or(0, |&least| least.min(0).unsigned_abs());
        let regular = exceptions.iter().max().map_or(0, |last| last.saturating_add(1));
        let settled = regular.max(*from).max(self.horizon.saturating_add(lag));
        require!(settled < ABSENT, "number-range", "x = {settled} is not below 2^30");
        for x in (*from..settled.saturating_add(period)).step_by((*step).max(1) as usize) {
            self.context.spend(offsets.len(), 8)?;
            let terms: Vec<u32> = offsets.iter().map(|&o| x.saturating_add_signed(o)).collect();
            let mut member = self.position(fixed, &terms)?;
            // It is said to be P as a regular member of a P family, or an exception to an N family.
            if (*outcome == Outcome::P) != exceptions.binary_search(&x).is_ok() {
                self.enter(&member)?;
            } else if member.contains(1) {
                self.context.rests_on("contains-one");
            } else {
                self.answer(&mut member)?;
            }
        }
        Ok(())
    }

    /// The level of a position that stands for its shifts, and the fold that makes it so.
    fn folded_level(&self, position: &Position) -> Option<(u32, Fold)> {
        let fold = self.section.fold?;
        position.odd().min().filter(|&level| level >= fold.start).map(|level| (level, fold))
    }

    /// Puts a position in the set: as it is, or as all its shifts from the start to the horizon.
    fn enter(&mut self, position: &Position) -> Result {
        require!(!position.contains(1), "one-loses", "a position that holds 1 is said to be P");
        let Some((level, Fold { start, period })) = self.folded_level(position) else {
            return self.table.insert(&position.least, self.context);
        };
        let phase = level.saturating_sub(start).checked_rem(period).unwrap_or(0);
        for to in (start.saturating_add(phase)..self.horizon).step_by(period.max(1) as usize) {
            let shift = position.shifted(level, to);
            // The shifts of a position are listed together, so one stands for all.
            if self.table.contains(&shift.least) {
                break;
            }
            self.table.insert(&shift.least, self.context)?;
        }
        Ok(())
    }

    /// The bound past which the moves of a position need no answer.
    fn last_move(&self, position: &Position) -> Result<u32> {
        match (position.gcd(), self.section.fold) {
            (1, _) => Ok(position.largest_gap()),
            (_, Some(_)) => Ok(self.horizon),
            (_, None) => theorems::quiet_end(position, self.context),
        }
    }

    /// Answers the moves of an entry. Under a fold, an odd move far below the level eliminates
    /// every odd member, so it is answered once for all entries with the same even part.
    fn expand(&mut self, entry: &Position) -> Result {
        let last = self.last_move(entry)?;
        let Some(level) = self.section.fold.and_then(|_| entry.odd().min()) else {
            return self.answer_each(entry, 2..=last);
        };
        // Odd moves below `near` are far. The others are the even moves below it, and all from there.
        let even = entry.even_part();
        let near = level.saturating_sub(even.largest_gap()).max(2);
        // An entry that stands for its shifts has the far moves of them all.
        self.answer_far(&even, self.folded_level(entry).map_or(near, |_| self.horizon))?;
        let small_even = (2..near.min(even.largest_gap().saturating_add(1))).step_by(2);
        self.answer_each(entry, small_even.chain(near..=last))
    }

    /// Answers the odd moves of an even part below `end`, unless that has been done.
    fn answer_far(&mut self, even: &Position, end: u32) -> Result {
        self.context.spend(even.least.len().saturating_add(32), 4)?;
        let done = self.far.entry(even.least.clone()).or_insert(3);
        let moves = (*done..end).step_by(2);
        // This is the first odd number that is not answered then.
        *done = (end | 1).max(*done);
        self.answer_each(even, moves)
    }

    /// Answers the legal moves among ascending numbers. A larger reply is in turn answered by the
    /// move, since it cannot eliminate a smaller number.
    fn answer_each(&mut self, position: &Position, numbers: impl Iterator<Item = u32>) -> Result {
        self.context.spend(numbers.size_hint().1.unwrap_or(usize::MAX), 16)?;
        let mut moves = Vec::from_iter(numbers);
        moves.retain(|&number| !position.contains(number));
        let (mut paired, mut child) = (vec![false; moves.len()], position.clone());
        for (index, &number) in moves.iter().enumerate() {
            if paired.get(index) == Some(&false) {
                child.least.copy_from_slice(&position.least);
                child.add(number, self.context)?;
                let reply = self.answer(&mut child)?;
                moves.binary_search(&reply).into_iter().for_each(|at| put(&mut paired, at, true));
            }
        }
        Ok(())
    }

    /// Shows that a position is N by the next number of the stream, which it returns.
    fn answer(&mut self, position: &mut Position) -> Result<u32> {
        let Some(reply) = proof::read(&mut self.replies) else {
            let detail = format!("{} has no reply", position.describe(self.context));
            return Err(Rejection::new("move-answered", detail));
        };
        match reply {
            0 => theorems::ender(position, self.context).map(|()| reply),
            _ => self.reply(position, reply).map(|()| reply),
        }
    }

    /// `reply`: a legal move into the set.
    fn reply(&mut self, position: &mut Position, number: u32) -> Result {
        let legal = !position.contains(number);
        require!(legal, "reply", "{number} is not legal in {}", position.describe(self.context));
        position.add(number, self.context)?;
        self.enter(position)
    }
}
