//! The level sieve: the outcomes of all positions above an even position of gcd 2, level by level.
//!
//! There is one table for each even part. A table is sieved only as far as the tables of its even
//! moves reach, and no further than the level from which a far move wins. Since a level depends
//! only on the few below it, the outcomes repeat in the end.

mod certify;
mod entries;
mod gaps;
mod saved;
mod shape;
mod table;

pub(in crate::sylver) use certify::Obligation;
pub(in crate::sylver) use saved::Saved;

use super::bits::{mix, ones};
use crate::Error;
use crate::checker::sylver::{Closure, Fold};
use crate::sylver::meter::Meter;
use crate::sylver::{Belief, Position};
use gaps::Gaps;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use table::LevelTable;

/// The largest even gap must be below this.
pub(in crate::sylver) const MAX_GAP: u64 = 4096;

/// Levels stay far below the checker's bound on a horizon.
const MAX_WORDS: usize = 1 << 20;

/// Tables of one genus are sieved in parallel when they are about this large together.
const PARALLEL_SETS: usize = 20_000;

/// What the odd moves of an even position come to.
#[derive(Clone, Copy)]
pub(in crate::sylver) struct OddMoves {
    /// The least one that wins.
    pub winner: Option<u32>,
    /// All outcomes with this even part repeat so, and all that a proof of them needs.
    pub fold: Fold,
}

/// A sieve for even parts up to some width. Each `even` has gcd 2.
pub(in crate::sylver) trait Sieve: Send {
    fn fits(&self, even: &Position) -> bool;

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
    let sieves: [Box<dyn Sieve>; 3] =
        [Box::<Tables<1>>::default(), Box::<Tables<2>>::default(), Box::<Tables<32>>::default()];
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
        1 => of::<1>(tables),
        2 => of::<2>(tables),
        _ => of::<32>(tables),
    }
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
        self.id(Gaps::from_fn(|half| even.is_legal(2 * half)))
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

    /// Sieves some of the tables that the root waits for, on its way to half as many words again.
    fn advance(
        &mut self,
        root: u32,
        most: usize,
        end: u64,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let done = self.table(root).words();
        let words = (done + done / 2).max(done + 1).min(most);
        if words > MAX_WORDS {
            return Err(Error::undecided(format!("the sieve stops at the move {}", 128 * done)));
        }
        let size = (end.saturating_sub(meter.spent) >> 14).clamp(1, 4096) as usize;
        let mut batch = self.unfinished(root, words, size, meter)?;
        batch.sort_by_cached_key(|&id| self.table(id).even.count());
        let genus: Vec<_> = batch.iter().map(|&id| (self.table(id).even.count(), id)).collect();
        for layer in genus.chunk_by(|a, b| a.0 == b.0).flat_map(|layer| layer.chunks(64)) {
            let (tables, limits) = (&self.tables, &meter.limits);
            let sieve = |&(_, id): &(u32, u32)| {
                limits.poll().map(|()| tables[id as usize].sieve(words, tables))
            };
            // The table of the largest even move is almost as large as the one to be sieved.
            let sets = |&(_, id): &(u32, u32)| {
                let largest = self.table(id).children.last();
                largest.map_or(1, |&child| self.table(child).offsets.sets.len())
            };
            let sets = layer.iter().map(sets).sum::<usize>();
            let extensions: Result<Vec<_>, Error> = if sets * words < PARALLEL_SETS {
                layer.iter().map(sieve).collect()
            } else {
                limits.reserve(sets * (words - done) * 16)?;
                limits.in_parallel(|| layer.par_iter().map(sieve).collect())
            };
            for (&(_, id), extension) in layer.iter().zip(extensions?) {
                let count = self.tables.len();
                let progress =
                    || Some(format!("{count} even parts, up to the move {}", 128 * words));
                let steps = extension.steps * N.isqrt();
                self.tables[id as usize].extend(extension);
                meter.spend_with(steps, progress)?;
            }
            if meter.spent >= end {
                break;
            }
        }
        Ok(())
    }

    /// Up to `size` tables below the root that do not reach so far, with all that they wait for.
    fn unfinished(
        &mut self,
        root: u32,
        words: usize,
        size: usize,
        meter: &mut Meter,
    ) -> Result<Vec<u32>, Error> {
        let (mut found, mut seen, mut stack) = (Vec::new(), FxHashSet::default(), vec![root]);
        while let Some(&id) = stack.last().filter(|_| found.len() < size) {
            let (even, top) = (self.table(id).even, self.table(id).top);
            self.link(id);
            meter.spend(top as usize)?;
            let mut children = even.iter().map(|gap| self.table(id).children[gap as usize]);
            match children.find(|child| !self.table(*child).reaches(words) && !seen.contains(child))
            {
                Some(child) => stack.push(child),
                None => {
                    seen.insert(id);
                    found.extend(stack.pop());
                }
            }
        }
        Ok(found)
    }

    /// Looks for a period in a hash of each level of the tables that a living table leads to.
    /// Should two levels collide, the checker refuses the proof.
    fn period(&self, root: u32) -> Option<Fold> {
        let (words, top) = (self.table(root).words(), self.table(root).top as usize);
        let (mut hashes, mut start) = (vec![0u64; 64 * words], top / 2 + 1);
        let (mut stack, mut seen) = (vec![root], FxHashSet::from_iter([root]));
        while let Some(id) = stack.pop() {
            let table = self.table(id);
            if let Some(end) = table.end() {
                start = start.max(end as usize);
                continue;
            }
            stack.extend(table.children.iter().filter(|&&child| seen.insert(child)));
            for (hashes, row) in
                hashes.chunks_mut(64).zip(table.losing.chunks(table.offsets.sets.len()))
            {
                for (set, &bits) in (0..).zip(row) {
                    let key = mix(mix(id.into(), set), 0);
                    ones(bits).for_each(|bit| hashes[bit as usize] ^= key);
                }
            }
        }
        let (before, period) = repeating_tail(hashes.get(start..)?, 2 * top + 2)?;
        Some(Fold { start: 2 * (start + before) as u32 + 1, period: 2 * period as u32 })
    }
}

/// The start and the least period of a tail that is two periods and `margin` long, by the
/// Z algorithm on the reversed list.
fn repeating_tail(items: &[u64], margin: usize) -> Option<(usize, usize)> {
    let reversed: Vec<u64> = items.iter().rev().copied().collect();
    let (mut matches, mut left, mut right) = (vec![0], 0, 0);
    for period in 1..reversed.len() / 2 {
        let mut length =
            if period < right { (right - period).min(matches[period - left]) } else { 0 };
        while reversed.get(period + length) == Some(&reversed[length]) {
            length += 1;
        }
        if length >= period + margin {
            return Some((items.len() - period - length, period));
        }
        if period + length > right {
            (left, right) = (period, period + length);
        }
        matches.push(length);
    }
    None
}

impl<const N: usize> Sieve for Tables<N> {
    fn fits(&self, even: &Position) -> bool {
        even.largest_gap() / 2 < Gaps::<N>::WIDTH.into()
    }

    fn odd_moves(
        &mut self,
        even: &Position,
        end: u64,
        meter: &mut Meter,
    ) -> Result<Option<OddMoves>, Error> {
        let root = self.root(even);
        loop {
            let table = self.table(root);
            let words = table.words();
            if let Some(last) = table.end().filter(|_| table.reaches(usize::MAX)) {
                let fold = Fold { start: 2 * last + 1, period: 2 };
                return Ok(Some(OddMoves {
                    winner: table.killer.map(|level| 2 * level + 1),
                    fold,
                }));
            }
            let most = table.end().map_or(usize::MAX, |last| last.div_ceil(64) as usize);
            let (tried, mut fold) = self.periods.get(&root).copied().unwrap_or_default();
            if fold.is_none() && tried < words && meter.spent < end {
                fold = self.period(root);
                self.periods.insert(root, (words, fold));
            }
            if fold.is_some() || meter.spent >= end {
                return Ok(fold.map(|fold| OddMoves { winner: None, fold }));
            }
            self.advance(root, most, end, meter)?;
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
            self.advance(root, words, end, meter)?;
        }
        Ok(())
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
