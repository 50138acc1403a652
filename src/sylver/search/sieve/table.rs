//! The outcomes of all positions with one even part, at every level up to some bound.
//!
//! Everything is halved. The even part is E, the level i stands for the least odd member 2i + 1,
//! and the *offsets* A are the d such that 2(i + d) + 1 is a member: a set that holds 0 and is
//! closed under adding E. One word holds the outcomes of (E, A) at 64 levels, and nothing else is
//! kept for a set unless a position is looked up.
//!
//! At a low level, a sum of two odd members may be missing from E. Such a triple has the outcome
//! of the position that it generates, so that one formula for each move serves all levels.

use super::gaps::Gaps;
use super::moves::{self, Moves};
use crate::checker::sylver::Fold;
use crate::sylver::search::bits::{below, ones};
use hashbrown::HashTable;
use std::sync::OnceLock;

pub(super) struct LevelTable<const N: usize> {
    pub even: Gaps<N>,
    /// The largest gap of E, or 0. An odd move further below the level than this is far.
    pub top: u32,
    /// By gap of E, the table that the even move leads to. Empty until the table is linked.
    pub children: Vec<u32>,
    /// The number of sets of offsets, or 0 until they are counted.
    pub count: usize,
    offsets: OnceLock<Offsets<N>>,
    /// For each 64 levels, a word for each set of offsets, with a bit set where it is P.
    pub losing: Vec<u64>,
    /// The least level at which (E, E) is P. It wins as a far move from `top` levels higher on.
    pub killer: Option<u32>,
    /// How the levels repeat, in halved levels, once that is known.
    pub fold: Option<Fold>,
}

/// All sets of offsets over an even part. E itself is first, and a set precedes its supersets.
pub(super) struct Offsets<const N: usize> {
    pub sets: Vec<Gaps<N>>,
    index: HashTable<u32>,
}

impl<const N: usize> LevelTable<N> {
    pub fn new(even: Gaps<N>) -> Self {
        let (children, count, offsets, losing, killer, fold) = Default::default();
        let top = even.largest().unwrap_or(0);
        LevelTable { even, top, children, count, offsets, losing, killer, fold }
    }

    /// Counts the sets of offsets, as far as a table can hold them.
    pub fn counted(&mut self) -> usize {
        if self.count == 0 {
            self.count = moves::list(&self.even, Moves::<N>::MOST_SETS, |_| {}).len();
        }
        self.count
    }

    pub fn offsets(&self) -> &Offsets<N> {
        self.offsets.get_or_init(|| {
            let mut sets = moves::list(&self.even, usize::MAX, |_| {});
            sets.shrink_to_fit();
            let mut index = HashTable::with_capacity(sets.len());
            for (at, set) in (0..).zip(&sets) {
                index.insert_unique(set.mixed(), at, |&at| sets[at as usize].mixed());
            }
            Offsets { sets, index }
        })
    }

    /// The tables of the even moves, by ascending gap.
    pub fn moves(&self) -> impl Iterator<Item = (u32, u32)> {
        self.even.iter().map(|gap| (gap, self.children[gap as usize]))
    }

    /// How many words of levels have been sieved.
    pub fn words(&self) -> usize {
        self.losing.len().checked_div(self.count).unwrap_or(0)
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
        let Offsets { sets, index } = self.offsets();
        let found = index.find(set.mixed(), |&at| sets[at as usize] == *set);
        let at = *found.expect("every set of offsets is listed") as usize;
        (level as usize / 64 * self.count + at, 1 << (level % 64))
    }

    /// The outcomes up to so many words. `children` has those of the even moves, by ascending gap,
    /// each with its number of sets. They must reach as far.
    pub fn sieve(
        &self,
        words: usize,
        children: &[(usize, &[u64])],
        moves: &mut Moves<N>,
    ) -> Vec<u64> {
        moves.list(&self.even);
        let (count, first, reach) = (self.count, self.words(), self.top.div_ceil(64) as usize);
        // The marks begin so early and end so late that none falls outside.
        let base = first.saturating_sub(reach);
        let mut winning = vec![0; (words + reach - base) * count];
        let fresh = &mut winning[(first - base) * count..(words - base) * count];
        let copied = self.even_moves(fresh, children, moves);
        let mark = |winning: &mut [u64], set: usize, level: usize| {
            for (parent, rise) in moves.parents(set) {
                let level = level.wrapping_add(rise);
                let word = (level / 64).wrapping_mul(count).wrapping_add(parent);
                winning[word] |= 1 << (level % 64);
            }
        };
        for (word, row) in self.losing[base * count..].chunks(count).enumerate() {
            for (set, &bits) in row.iter().enumerate() {
                ones(bits).for_each(|bit| mark(&mut winning, set, 64 * word + bit as usize));
            }
        }
        let mut end = self.end().map_or(usize::MAX, |end| end as usize);
        let mut level = (64 * first).max(1);
        while level < end.min(64 * words) {
            let (word, bit, mut set) = (level / 64, 1 << (level % 64), count);
            let copied = copied.chunks(count).nth(word - first).unwrap_or_default();
            while let Some(lost) =
                last_losing(&winning[(word - base) * count..][..set], copied, bit)
            {
                set = lost;
                mark(&mut winning, set, level - 64 * base);
            }
            if set == 0 {
                end = end.min(level + self.top as usize + 1);
            }
            level += 1;
        }
        let mut losing = Vec::with_capacity(level.div_ceil(64) * count);
        losing.extend(&self.losing);
        let copied = copied.iter().chain(std::iter::repeat(&0));
        let mut cells = winning[(first - base) * count..].iter().zip(copied);
        for word in first..level.div_ceil(64) {
            let levels = below((level - 64 * word) as u32) & !u64::from(word == 0);
            losing.extend(cells.by_ref().take(count).map(|(won, copy)| (!won | copy) & levels));
        }
        losing
    }

    /// Takes the outcomes that have been found.
    pub fn extend(&mut self, losing: Vec<u64>) {
        let mut openings = (0..).step_by(64).zip(losing.iter().step_by(self.count));
        self.killer = openings.find_map(|(base, &bits)| Some(base + ones(bits).next()?));
        self.losing = losing;
    }

    /// Marks, in the words from the first that is not sieved, where an even move wins or the triple
    /// generates a larger even part. Returns, for the low words, where it does so and that is P.
    fn even_moves(
        &self,
        winning: &mut [u64],
        children: &[(usize, &[u64])],
        moves: &Moves<N>,
    ) -> Vec<u64> {
        let (count, first) = (self.count, self.words());
        let low = (self.top.div_ceil(128) as usize).saturating_sub(first);
        let mut copied = vec![0; winning.len().min(low * count)];
        let sums = if low > 0 { sums(moves) } else { Vec::new() };
        let mut places = vec![0; count];
        for (gap, &(size, losing)) in self.even.iter().zip(children) {
            let Some(losing) = losing.get(first * size..).filter(|rest| !rest.is_empty()) else {
                continue;
            };
            moves.even_move(gap, size, &mut places);
            let mut copied = copied.chunks_mut(count);
            let rows = winning.chunks_mut(count).zip(losing.chunks(size));
            for (word, (winning, losing)) in (first as u32..).zip(rows) {
                let lost = places.iter().map(|&place| losing[place as usize]);
                let Some(copied) = copied.next() else {
                    winning.iter_mut().zip(lost).for_each(|(won, lost)| *won |= lost);
                    continue;
                };
                // The gap is the sum of two odd members where it is 2i + 1 above a sum of offsets.
                let parity = (gap as usize - 1) % 2;
                let start = Gaps::<N>::WIDTH - 1 - (gap - 1) / 2 + 64 * word;
                let forced = sums.iter().map(|sums| window(&sums[parity], start));
                for ((won, copy), (lost, forced)) in
                    winning.iter_mut().zip(copied).zip(lost.zip(forced))
                {
                    *won |= lost | forced;
                    *copy |= lost & forced;
                }
            }
        }
        copied
    }
}

/// The last set that is P at the level of a bit. Most are not, so eight are passed at a time.
#[inline(always)]
fn last_losing(winning: &[u64], copied: &[u64], bit: u64) -> Option<usize> {
    let copies = |sets: std::ops::Range<usize>| copied.get(sets).unwrap_or_default().iter();
    let mut end = winning.len();
    while end >= 8 {
        let open = winning[end - 8..end].iter().fold(0, |open, won| open | !won);
        if copies(end - 8..end).fold(open, |open, copy| open | copy) & bit != 0 {
            break;
        }
        end -= 8;
    }
    (0..end).rev().find(|&set| (!winning[set] | copied.get(set).unwrap_or(&0)) & bit != 0)
}

/// A set by parity and backwards: the member 2j + p is bit `WIDTH` − 1 − j of part p.
type Mirror<const N: usize> = [[u64; N]; 2];

/// For each set of offsets, the sums of two members.
fn sums<const N: usize>(moves: &Moves<N>) -> Vec<Mirror<N>> {
    let with = |mut set: Mirror<N>, member: u32| {
        let place = Gaps::<N>::WIDTH - 1 - member / 2;
        set[member as usize % 2][place as usize / 64] |= 1 << (place % 64);
        set
    };
    let even = (0..Gaps::<N>::WIDTH).filter(|&n| !moves.sets[0].has(n)).fold([[0; N]; 2], with);
    let (mut sets, mut sums) = (vec![even], vec![even]);
    for origin in &moves.origins {
        let set = with(sets[origin.without as usize], origin.member);
        let mut sum = sums[origin.without as usize];
        for (part, shift) in set.iter().zip(origin.member..) {
            for (at, word) in (0..).zip(&mut sum[shift as usize % 2]) {
                *word |= window(part, 64 * at + shift / 2);
            }
        }
        sets.push(set);
        sums.push(sum);
    }
    sums
}

/// The 64 bits from a place on.
#[inline(always)]
fn window(words: &[u64], start: u32) -> u64 {
    let word = |at: u32| words.get(at as usize).copied().unwrap_or(0);
    word(start / 64) >> (start % 64) | word(start / 64 + 1) << 1 << (63 - start % 64)
}
