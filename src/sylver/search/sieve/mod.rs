//! The level sieve: the outcomes of all positions above an even position of gcd 2, level by level.
//!
//! There is one table for each even part. A table is sieved only as far as the tables of its even
//! moves reach, and no further than the level from which a far move wins. Since a level depends
//! only on the few below it, the outcomes repeat in the end.

mod advance;
mod certify;
mod entries;
mod gaps;
mod moves;
mod period;
mod rows;
mod saved;
mod shape;
mod table;

pub(in crate::sylver) use certify::Obligation;
pub(crate) use rows::shapes;
pub(in crate::sylver) use rows::{MAX_ROW_GAP, Plan};
pub(in crate::sylver) use saved::Saved;

use crate::Error;
use crate::checker::sylver::{Claim, Closure, Fold, Row};
use crate::sylver::meter::Meter;
use crate::sylver::{Belief, Position};
use gaps::Gaps;
use rustc_hash::FxHashMap;
use std::panic::{RefUnwindSafe, UnwindSafe};
use table::LevelTable;

/// The largest even gap must be below this.
pub(in crate::sylver) const MAX_GAP: u64 = 4096;

/// A table with a larger top than this seldom ends within one word.
const LOW_TOP: u32 = 23;

/// What the odd moves of an even position come to.
#[derive(Clone, Copy)]
pub(in crate::sylver) struct OddMoves {
    /// The least one that wins.
    pub winner: Option<u32>,
    /// All outcomes with this even part repeat so, and all that a proof of them needs.
    pub fold: Fold,
}

/// A sieve for even parts up to some width. Each `even` has gcd 2.
pub(in crate::sylver) trait Sieve:
    Send + Sync + UnwindSafe + RefUnwindSafe
{
    fn fits(&self, even: &Position) -> bool;

    /// Sieves until it is known which least odd move wins, if any, or the meter reads `end`.
    fn odd_winner(
        &mut self,
        even: &Position,
        end: u64,
        meter: &mut Meter,
    ) -> Result<Option<Option<u32>>, Error>;

    /// Sieves until the outcomes repeat, or the meter reads `end`.
    fn odd_moves(
        &mut self,
        even: &Position,
        end: u64,
        meter: &mut Meter,
    ) -> Result<Option<OddMoves>, Error>;

    /// Sieves up to an odd number, or until the meter reads `end`.
    fn reach(
        &mut self,
        even: &Position,
        odd: u32,
        end: u64,
        meter: &mut Meter,
    ) -> Result<(), Error>;

    /// The verdict on a finite position, if the sieve has come so far. N comes with a move.
    fn verdict(&self, position: &Position) -> Option<Belief>;

    /// A winning move from a position of gcd 2 or a finite one, if the tables have one.
    fn winning_move(&self, position: &Position) -> Option<u32>;

    /// A plan with the rows for more claims, if the tables show those, and its words of outcomes.
    fn plan(&self, claims: &[Claim], plan: &Plan) -> Option<(Plan, usize)>;

    fn rows(&self, plan: &Plan) -> Vec<Row>;

    /// All that has been sieved, in the order in which [`restored`] takes it back.
    fn saved(&self) -> Vec<Saved<'_>>;

    /// Completes a section with a fold, whose claims the goals follow, by its replies and lemmas.
    /// `outside` answers the N-positions that the sieve does not cover.
    fn certify(
        &self,
        section: &mut Closure,
        goals: &[Obligation],
        outside: &dyn Fn(&Position) -> u32,
        meter: &mut Meter,
    ) -> Result<(), Error>;
}

/// The narrowest sieve that fits, if any does.
pub(in crate::sylver) fn fitting(even: &Position) -> Option<Box<dyn Sieve>> {
    let sieves: [Box<dyn Sieve>; 2] = [Box::<Tables<2>>::default(), Box::<Tables<32>>::default()];
    sieves.into_iter().find(|sieve| sieve.fits(even))
}

/// The sieve that gave these tables, if one can have.
pub(in crate::sylver) fn restored(tables: Vec<Saved>) -> Option<Box<dyn Sieve>> {
    fn of<const N: usize>(tables: Vec<Saved>) -> Option<Box<dyn Sieve>> {
        let mut sieve = Tables::<N>::default();
        tables.into_iter().try_for_each(|table| sieve.restore(table))?;
        Some(Box::new(sieve))
    }
    match tables.first()?.even.len() {
        ..=2 => of::<2>(tables),
        _ => of::<32>(tables),
    }
}

/// The sieve that the rows of a verified section stand for.
pub(in crate::sylver) fn replayed(
    rows: &[Row],
    meter: &mut Meter,
) -> Result<Box<dyn Sieve>, Error> {
    let mut sieve = Box::<Tables<2>>::default();
    sieve.replay(rows, meter)?;
    Ok(sieve)
}

#[derive(Default)]
struct Tables<const N: usize> {
    tables: Vec<LevelTable<N>>,
    ids: FxHashMap<Gaps<N>, u32>,
    /// For each table that was asked about, the words at which a period was last looked for.
    periods: FxHashMap<u32, (usize, Option<Fold>)>,
}

impl<const N: usize> Tables<N> {
    fn id(&mut self, even: Gaps<N>) -> u32 {
        *self.ids.entry(even).or_insert_with(|| {
            self.tables.push(LevelTable::new(even));
            self.tables.len() as u32 - 1
        })
    }

    fn table(&self, id: u32) -> &LevelTable<N> {
        &self.tables[id as usize]
    }

    fn root(&mut self, even: &Position) -> u32 {
        self.id(Gaps::halved(even))
    }

    /// Half as many words again, up to `most`. Listing the moves of a table costs more than sieving
    /// a word, so a large one begins with two.
    fn next_words(&self, id: u32, most: usize) -> usize {
        let (done, top) = (self.table(id).words(), self.table(id).top);
        (done + done / 2).max(done + 1).min(most).max(if top > LOW_TOP { 2 } else { 1 })
    }

    /// Finds the tables that the even moves of one lead to.
    fn link(&mut self, id: u32) {
        let (even, top) = (self.table(id).even, self.table(id).top);
        if self.table(id).children.is_empty() && top > 0 {
            let child =
                |gap| if even.has(gap) { self.id(even.closed_under(gap, &even)) } else { id };
            self.tables[id as usize].children = (0..=top).map(child).collect();
        }
    }
}

impl<const N: usize> Sieve for Tables<N> {
    fn fits(&self, even: &Position) -> bool {
        even.largest_gap() / 2 < Gaps::<N>::WIDTH.into()
    }

    fn odd_winner(
        &mut self,
        even: &Position,
        end: u64,
        meter: &mut Meter,
    ) -> Result<Option<Option<u32>>, Error> {
        let root = self.root(even);
        let quiet = self.quiet_depth(root).map(|depth| depth.div_ceil(64) as usize);
        loop {
            let table = self.table(root);
            if let Some(killer) = table.killer {
                return Ok(Some(Some(2 * killer + 1)));
            } else if table.fold.is_some() || quiet.is_some_and(|words| table.reaches(words)) {
                return Ok(Some(None));
            } else if meter.spent >= end {
                return Ok(None);
            } else if self.period(root).is_none() {
                self.advance(root, self.next_words(root, usize::MAX), end, meter)?;
            }
        }
    }

    fn odd_moves(
        &mut self,
        even: &Position,
        end: u64,
        meter: &mut Meter,
    ) -> Result<Option<OddMoves>, Error> {
        let root = self.root(even);
        loop {
            let (killer, last) = (self.table(root).killer, self.table(root).end());
            let fold = match last {
                Some(start) => {
                    self.table(root).reaches(usize::MAX).then_some(Fold { start, period: 1 })
                }
                None => self.period(root),
            };
            if let Some(Fold { start, period }) = fold {
                let fold = Fold { start: 2 * start + 1, period: 2 * period };
                return Ok(Some(OddMoves { winner: killer.map(|level| 2 * level + 1), fold }));
            } else if meter.spent >= end {
                return Ok(None);
            }
            let most = last.map_or(usize::MAX, |last| last.div_ceil(64) as usize);
            self.advance(root, self.next_words(root, most), end, meter)?;
        }
    }

    fn reach(
        &mut self,
        even: &Position,
        odd: u32,
        end: u64,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let (root, words) = (self.root(even), odd as usize / 128 + 1);
        while !self.table(root).reaches(words) && meter.spent < end {
            self.advance(root, self.next_words(root, words), end, meter)?;
        }
        Ok(())
    }

    fn winning_move(&self, position: &Position) -> Option<u32> {
        Tables::winning_move(self, position)
    }

    fn plan(&self, claims: &[Claim], plan: &Plan) -> Option<(Plan, usize)> {
        let mut plan = plan.clone();
        claims.iter().try_for_each(|claim| Tables::plan(self, claim, &mut plan))?;
        let weight = self.weight(&plan);
        Some((plan, weight))
    }

    fn rows(&self, plan: &Plan) -> Vec<Row> {
        Tables::rows(self, plan)
    }

    fn verdict(&self, position: &Position) -> Option<Belief> {
        let winner = self.winner(self.shape(position)?);
        Some(winner.map_or(Belief::P, |(winner, _)| Belief::N(winner)))
    }

    fn saved(&self) -> Vec<Saved<'_>> {
        Tables::saved(self)
    }

    fn certify(
        &self,
        section: &mut Closure,
        goals: &[Obligation],
        outside: &dyn Fn(&Position) -> u32,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        certify::complete(self, section, goals, outside, meter)
    }
}
