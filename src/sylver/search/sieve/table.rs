//! The outcomes of all positions with one even part, at every level up to some bound.
//!
//! Everything is halved. The even part is E, the level i stands for the least odd member 2i + 1,
//! and the *offsets* A are the d such that 2(i + d) + 1 is a member: a set that holds 0 and is
//! closed under adding E. One word holds the outcomes of (E, A) at 64 levels.
//!
//! At a low level, a sum of two odd members may be missing from E. Such a triple has the outcome
//! of the position that it generates, so that one formula for each move serves all levels.

use super::gaps::Gaps;
use crate::sylver::search::bits::{below, ones};
use hashbrown::HashTable;

pub(super) struct LevelTable<const N: usize> {
    pub even: Gaps<N>,
    /// The largest gap of E, or 0. An odd move further below the level than this is far.
    pub top: u32,
    /// By gap of E, the table that the even move leads to. Empty until the table is linked.
    pub children: Vec<u32>,
    pub offsets: Offsets<N>,
    /// For each 64 levels, a word for each set of offsets, with a bit set where it is P.
    pub losing: Vec<u64>,
    /// The least level at which (E, E) is P. It wins as a far move from `top` levels higher on.
    pub killer: Option<u32>,
}

/// All sets of offsets over an even part. E itself is first, and a set precedes its supersets.
pub(super) struct Offsets<const N: usize> {
    pub sets: Vec<Gaps<N>>,
    index: HashTable<u32>,
}

/// What one run of the sieve adds to a table.
pub(super) struct Extension<const N: usize> {
    offsets: Option<Offsets<N>>,
    losing: Vec<u64>,
    killer: Option<u32>,
    pub steps: usize,
}

impl<const N: usize> Offsets<N> {
    /// From the largest gap down, a set may take in a gap if that brings in nothing else.
    fn all(even: &Gaps<N>) -> Self {
        let mut sets = vec![*even];
        for gap in (1..=even.largest().unwrap_or(0)).rev().filter(|&gap| even.has(gap)) {
            for at in 0..sets.len() {
                let larger = sets[at].fill(gap);
                if sets[at].join(even, gap) == larger {
                    sets.push(larger);
                }
            }
        }
        sets.shrink_to_fit();
        let mut index = HashTable::with_capacity(sets.len());
        for (at, set) in (0..).zip(&sets) {
            index.insert_unique(set.mixed(), at, |&at| sets[at as usize].mixed());
        }
        Offsets { sets, index }
    }

    #[inline(always)]
    pub fn id(&self, set: &Gaps<N>) -> usize {
        let found = self.index.find(set.mixed(), |&at| self.sets[at as usize] == *set);
        *found.expect("every set of offsets is listed") as usize
    }
}

impl<const N: usize> LevelTable<N> {
    pub fn new(even: Gaps<N>) -> Self {
        let offsets = Offsets { sets: Vec::new(), index: HashTable::new() };
        let top = even.largest().unwrap_or(0);
        LevelTable { even, top, children: Vec::new(), offsets, losing: Vec::new(), killer: None }
    }

    /// How many words of levels have been sieved.
    pub fn words(&self) -> usize {
        self.losing.len().checked_div(self.offsets.sets.len()).unwrap_or(0)
    }

    /// The level from which a far move wins, so that nothing is P.
    pub fn end(&self) -> Option<u32> {
        self.killer.map(|killer| killer + self.top + 1)
    }

    /// Whether every outcome in so many words of levels is known.
    pub fn reaches(&self, words: usize) -> bool {
        self.words() >= self.end().map_or(words, |end| words.min(end.div_ceil(64) as usize))
    }

    /// Where the outcome of a set of offsets at a level is, or would be.
    #[inline(always)]
    pub fn place(&self, set: &Gaps<N>, level: u32) -> (usize, u64) {
        (level as usize / 64 * self.offsets.sets.len() + self.offsets.id(set), 1 << (level % 64))
    }

    /// Sieves up to so many words, which the tables of all even moves must reach.
    pub fn sieve(&self, words: usize, tables: &[LevelTable<N>]) -> Extension<N> {
        let fresh = self.losing.is_empty().then(|| Offsets::all(&self.even));
        let offsets = fresh.as_ref().unwrap_or(&self.offsets);
        let (count, first) = (offsets.sets.len(), self.words());
        let (mut winning, forced) = self.even_moves(offsets, first..words, tables);
        let parents = Parents::of(self, offsets);
        let mark = |winning: &mut [u64], set: usize, level: u32| {
            for &(parent, rise) in parents.at(set) {
                // The levels before `first` wrap round to places past the end, and are dropped.
                let level = (level.wrapping_add(rise) as usize).wrapping_sub(64 * first);
                let at = (level / 64).saturating_mul(count).saturating_add(parent as usize);
                winning.get_mut(at).into_iter().for_each(|word| *word |= 1 << (level % 64));
            }
        };
        for word in first.saturating_sub(self.top.div_ceil(64) as usize)..first {
            for (set, &bits) in self.losing[word * count..][..count].iter().enumerate() {
                ones(bits).for_each(|bit| mark(&mut winning, set, 64 * word as u32 + bit));
            }
        }
        let (mut losing, mut killer) = (Vec::new(), self.killer);
        for level in 64 * first as u32..64 * words as u32 {
            if killer.is_some_and(|killer| level > killer + self.top) {
                break;
            }
            let (row, bit) = ((level as usize / 64 - first) * count, 1 << (level % 64));
            losing.resize(row + count, 0);
            let forced = forced.get(row..row + count);
            for set in (0..count).rev().filter(|_| level > 0) {
                let lost = match forced {
                    Some(forced) if forced[set].levels & bit != 0 => forced[set].losing & bit != 0,
                    _ => winning[row + set] & bit == 0,
                };
                if lost {
                    losing[row + set] |= bit;
                    mark(&mut winning, set, level);
                }
            }
            killer = killer.or((losing[row] & bit != 0).then_some(level));
        }
        let steps = parents.edges.len() * 6 + losing.len() * 32 + 256;
        Extension { offsets: fresh, losing, killer, steps }
    }

    pub fn extend(&mut self, extension: Extension<N>) {
        if let Some(offsets) = extension.offsets {
            self.offsets = offsets;
        }
        self.losing.reserve_exact(extension.losing.len());
        self.losing.extend(extension.losing);
        self.killer = extension.killer;
    }

    /// Takes the outcomes that an earlier run found, if the table is fresh and they fit it.
    pub fn restore(&mut self, losing: Vec<u64>) -> Option<()> {
        let offsets = Offsets::all(&self.even);
        let count = offsets.sets.len();
        (self.losing.is_empty() && losing.len().is_multiple_of(count)).then_some(())?;
        let mut openings = (0..).step_by(64).zip(losing.iter().step_by(count));
        self.killer = openings.find_map(|(base, &bits)| Some(base + ones(bits).next()?));
        (self.offsets, self.losing) = (offsets, losing);
        Some(())
    }

    /// For each word and set, the levels at which an even move wins, and the forced outcomes.
    fn even_moves(
        &self,
        offsets: &Offsets<N>,
        words: std::ops::Range<usize>,
        tables: &[LevelTable<N>],
    ) -> (Vec<u64>, Vec<Forced>) {
        let count = offsets.sets.len();
        let mut winning = vec![0; words.len() * count];
        let low = 64 * words.start as u32..self.top.div_ceil(2).min(64 * words.end as u32);
        let mut forced = vec![Forced::default(); low.len().div_ceil(64) * count];
        let sums: Vec<_> =
            forced.iter().zip(&offsets.sets).map(|(_, a)| a.doubled(&self.even)).collect();
        for gap in self.even.iter() {
            let child = &tables[self.children[gap as usize] as usize];
            let (size, known) = (child.offsets.sets.len(), child.words().min(words.end));
            for (set, offsets) in offsets.sets.iter().enumerate().filter(|_| known > words.start) {
                let target = child.offsets.id(&offsets.closed_under(gap, &self.even));
                for (row, word) in (words.start..known).enumerate() {
                    let lost = child.losing[word * size + target];
                    winning[row * count + set] |= lost;
                    let Some(forced) = forced.get_mut(row * count + set) else { continue };
                    // The gap is the sum of two odd members where it is 2i + 1 above such a sum.
                    let base = 64 * word as u32;
                    let low = lost & !forced.losing & below(gap.div_ceil(2).saturating_sub(base));
                    let is_sum = |bit: &u32| !sums[set].has(gap - 2 * (base + bit) - 1);
                    forced.losing |= ones(low).filter(is_sum).map(|bit| 1 << bit).sum::<u64>();
                }
            }
        }
        for level in low {
            let row = (level as usize / 64 - words.start) * count;
            for (forced, sums) in forced[row..].iter_mut().zip(&sums) {
                let misses = self.even.join(sums, 2 * level + 1) != self.even;
                forced.levels |= u64::from(misses) << (level % 64);
            }
        }
        (winning, forced)
    }
}

/// The levels of a word at which a triple generates a larger even part, and where that is P.
#[derive(Clone, Copy, Default)]
struct Forced {
    levels: u64,
    losing: u64,
}

/// The odd moves of a table, reversed. P-positions are few, so it is cheaper to mark the parents
/// of each than to look at the children of every position.
struct Parents {
    starts: Vec<u32>,
    /// A parent, and how many levels higher it is.
    edges: Vec<(u32, u32)>,
}

impl Parents {
    fn of<const N: usize>(table: &LevelTable<N>, offsets: &Offsets<N>) -> Parents {
        let (even, count) = (&table.even, offsets.sets.len());
        let mut moves = Vec::with_capacity(count * (table.top as usize + 8));
        for (parent, set) in (0u32..).zip(&offsets.sets) {
            let above = set.iter().map(|gap| (set.join(even, gap), 0));
            let below = (1..=table.top).map(|fall| (even.join(set, fall), fall));
            let mut add = |(child, rise)| moves.push((offsets.id(&child) as u32, parent, rise));
            above.for_each(&mut add);
            below.for_each(&mut add);
        }
        let mut starts = vec![0u32; count + 1];
        moves.iter().for_each(|&(child, ..)| starts[child as usize] += 1);
        (0..count).for_each(|set| starts[set + 1] += starts[set]);
        let mut edges = vec![(0, 0); moves.len()];
        for (child, parent, rise) in moves {
            starts[child as usize] -= 1;
            edges[starts[child as usize] as usize] = (parent, rise);
        }
        Parents { starts, edges }
    }

    fn at(&self, set: usize) -> &[(u32, u32)] {
        &self.edges[self.starts[set] as usize..self.starts[set + 1] as usize]
    }
}
