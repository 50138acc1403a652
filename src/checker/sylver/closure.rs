//! The closure principle: if no position of a set holds 1, and every move from each is
//! answered by a reply into the set or leaves an ender, then all of them are P.
//!
//! What a fold changes is in [`super::fold`], and how threads share the entries in
//! [`super::threads`].

use super::fold::{self, Folding};
use super::{Budget, Context, Rejection, Result, Rule};
use super::{Claim, Closure, Position, braced, minimal};
use super::{batch::Batch, table::Table, text::counted, theorems};
use std::collections::HashMap;
use std::ops::Range;

/// The number in the stream which says that a position is an ender.
const ENDER: u32 = 0;

/// A section, part of the way through its replies.
pub(super) struct Walk<'a> {
    pub context: &'a Context<'a>,
    pub budget: &'a Budget,
    pub section: &'a Closure,
    pub base: Position,
    pub replies: std::slice::Iter<'a, u8>,
    pub entries: Table<'a>,
    pub fold: Option<Folding>,
    /// Under a fold, for each even part, the odd move below which all are answered.
    pub answered_below: HashMap<Vec<u32>, u32>,
}

/// Checks the claims of a section, given that its lemmas are P.
pub(super) fn check(section: &Closure, context: &Context) -> Result {
    context.rests_on(Rule::Reply);
    let mut walk = Walk::new(section, context)?;
    let lemmas = walk.list_lemmas()?;
    for claim in &section.claims {
        walk.take_claim(claim)?;
    }
    walk.expand_from(lemmas)?;
    walk.replies_used()
}

impl<'a> Walk<'a> {
    fn new(section: &'a Closure, context: &'a Context) -> Result<Self> {
        let base = Position::of(&section.base, &context.budget)?;
        let fold = section.fold.map(|fold| fold::periodic(&base, fold, context));
        Ok(Walk {
            context,
            budget: &context.budget,
            section,
            replies: section.replies.iter(),
            fold: fold.transpose()?,
            entries: Table::new(base.least.len())?,
            answered_below: HashMap::new(),
            base,
        })
    }

    /// Step 1: lists the lemmas, and returns how many entries they make.
    fn list_lemmas(&mut self) -> Result<usize> {
        for lemma in &self.section.lemmas {
            let position = self.position(lemma, &[])?;
            self.lemma_unfolded(lemma, &position)?;
            self.entries.insert(&position.least, self.budget)?;
        }
        self.entries.flush(self.budget)
    }

    /// Step 2: enters what a claim says is P, and answers what it says is N.
    fn take_claim(&mut self, claim: &Claim) -> Result {
        match claim {
            Claim::P(generators) => self.enter(&self.position(generators, &[])?),
            Claim::N { position, winning_moves, complete } => {
                let mut root = self.position(position, &[])?;
                for &winner in winning_moves {
                    self.reply(&mut root.copy()?, winner)?;
                }
                if *complete {
                    let loses = |number: &u32| winning_moves.binary_search(number).is_err();
                    let others = (2..=bound(&root, self.fold, self.context)?).filter(loses);
                    self.answer_batch(&root, others)?;
                }
                if winning_moves.is_empty() {
                    self.answer(&mut root)?;
                }
                Ok(())
            }
            Claim::Family(family) => self.family(family),
            Claim::Every(_) => Ok(()),
        }
    }

    /// Step 3: answers the moves of each entry from the `first`, while the list grows.
    fn expand_from(&mut self, mut first: usize) -> Result {
        loop {
            let listed = self.entries.flush(self.budget)?;
            if first >= listed {
                return Ok(());
            }
            first = self.expand_some(first..listed)?;
        }
    }

    /// Answers the moves of these entries, in order.
    pub fn expand(&mut self, indices: Range<usize>) -> Result {
        let mut entry = self.base.copy()?;
        for index in indices {
            self.entries.get(index)?.clone_into(&mut entry.least);
            let bound = bound(&entry, self.fold, self.context)?;
            match self.fold.and_then(|fold| entry.level().map(|level| (fold, level))) {
                Some((fold, level)) => self.expand_in_fold(&entry, fold, level, bound)?,
                None => self.answer_batch(&entry, 2..=bound)?,
            }
            self.entries.flush(self.budget)?;
        }
        Ok(())
    }

    /// The position with these minimal generators, after naming some more numbers.
    pub fn position(&self, generators: &[u32], named: &[u32]) -> Result<Position> {
        self.contains_base(generators)?;
        self.budget.spend(self.base.least.len(), 4)?;
        let mut position = self.base.copy()?;
        for &number in generators.iter().chain(named) {
            position.add(number, self.budget)?;
        }
        Ok(position)
    }

    /// Puts a position in the set.
    #[inline]
    pub fn enter(&mut self, position: &Position) -> Result {
        one_loses(position)?;
        if let Some(fold) = self.fold
            && let Some(level) = fold.folded_level(position)
        {
            return self.enter_shifts(position, fold, level);
        }
        self.entries.insert(&position.least, self.budget)
    }

    /// Answers the legal moves among ascending numbers. A move that was the reply to an
    /// earlier one is skipped: it cannot eliminate that smaller number, which answers it.
    pub fn answer_batch(
        &mut self,
        position: &Position,
        numbers: impl Iterator<Item = u32>,
    ) -> Result {
        let mut batch = Batch::of(position, numbers, self.budget)?;
        let mut child = position.copy()?;
        while let Some(number) = batch.take() {
            position.least.clone_into(&mut child.least);
            child.add(number, self.budget)?;
            batch.skip(self.answer(&mut child)?)?;
        }
        Ok(())
    }

    /// Shows that a position is N by the next number of the stream, which it returns.
    #[inline]
    pub fn answer(&mut self, position: &mut Position) -> Result<u32> {
        let number = self.move_answered(position)?;
        match number {
            ENDER => theorems::ender(position, self.context)?,
            _ => self.reply(position, number)?,
        }
        Ok(number)
    }

    /// `contains-base`: naming the numbers of the base changes nothing.
    fn contains_base(&self, generators: &[u32]) -> Result {
        require!(
            minimal(generators, &self.section.base, self.budget)? == generators,
            Rule::ContainsBase,
            "{} lacks its section's base",
            braced(generators)
        );
        Ok(())
    }

    /// `move-answered`: the stream holds another whole number below 2^32.
    fn move_answered(&mut self, position: &Position) -> Result<u32> {
        read_number(&mut self.replies).ok_or_else(|| {
            let detail = format!("{} has no reply", position.describe(self.budget));
            Rejection::new(Rule::MoveAnswered, detail)
        })
    }

    /// `replies-used`: the stream ends when the last entry has been expanded.
    fn replies_used(&self) -> Result {
        let left = self.replies.len();
        require!(left == 0, Rule::RepliesUsed, "{} left", counted(left, "byte is", "bytes are"));
        Ok(())
    }

    /// `reply`: a legal move, whose result is entered.
    #[inline]
    fn reply(&mut self, position: &mut Position, number: u32) -> Result {
        require!(
            !position.contains(number),
            Rule::Reply,
            "{number} is not legal in {}",
            position.describe(self.budget)
        );
        position.add(number, self.budget)?;
        self.enter(position)
    }
}

/// The number past which the moves of a position need no answer.
pub(super) fn bound(position: &Position, fold: Option<Folding>, context: &Context) -> Result<u32> {
    match (position.gcd(), fold) {
        (1, _) => Ok(position.largest_gap()),
        (_, Some(fold)) => Ok(fold.horizon),
        (_, None) => theorems::quiet_end(position, context),
    }
}

/// `one-loses`: no entry holds 1.
fn one_loses(position: &Position) -> Result {
    let over = position.contains(1);
    require!(!over, Rule::OneLoses, "a position that holds 1 is said to be P");
    Ok(())
}

/// Takes a number off the stream. A byte below 224 is its last digit, in base 224. The
/// bytes before are digits from 1 to 32, in base 32, so that a number has one encoding.
pub(super) fn read_number(stream: &mut std::slice::Iter<u8>) -> Option<u32> {
    let mut high = 0u32;
    loop {
        let byte = u32::from(*stream.next()?);
        if byte < 224 {
            return high.checked_mul(224)?.checked_add(byte);
        }
        high = high.checked_mul(32)?.checked_add(byte.saturating_sub(223))?;
    }
}
