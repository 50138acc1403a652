//! Finds where the outcomes of a table, and of all that it leads to, begin to repeat.

use super::Tables;
use crate::checker::sylver::Fold;
use crate::sylver::position::gcd;
use crate::sylver::search::bits::{mix, ones};
use rustc_hash::FxHashSet;

impl<const N: usize> Tables<N> {
    /// The fold of a table that has no end, if its words so far show one.
    pub(super) fn period(&mut self, root: u32) -> Option<Fold> {
        let words = self.table(root).words();
        match self.periods.get(&root).copied().unwrap_or_default() {
            (tried, None) if tried < words => {}
            (_, fold) => return fold,
        }
        let (fold, living) = self.common_fold(root).unzip();
        for (id, new) in living.into_iter().flatten().filter_map(|id| Some((id, fold?))) {
            // What repeats in two ways, repeats from the earlier start with the gcd of the periods.
            let old = self.table(id).fold.unwrap_or(new);
            let (start, period) = (old.start.min(new.start), gcd(old.period, new.period));
            self.tables[id as usize].fold = Some(Fold { start, period });
        }
        self.periods.insert(root, (words, fold));
        fold
    }

    /// Looks for a period in a hash of each level of the tables with no end that a table leads to,
    /// which it lists too. Should two levels collide, the checker refuses the proof.
    fn common_fold(&self, root: u32) -> Option<(Fold, Vec<u32>)> {
        let mut living = Vec::new();
        let (words, top) = (self.table(root).words(), self.table(root).top as usize);
        let (mut hashes, mut start) = (vec![0u64; 64 * words], top / 2 + 1);
        let (mut stack, mut seen) = (vec![root], FxHashSet::from_iter([root]));
        while let Some(id) = stack.pop() {
            let table = self.table(id);
            if let Some(end) = table.end() {
                start = start.max(end as usize);
                continue;
            }
            living.push(id);
            stack.extend(table.children.iter().filter(|&&child| seen.insert(child)));
            for (hashes, row) in hashes.chunks_mut(64).zip(table.losing.chunks(table.count)) {
                for (set, &bits) in (0..).zip(row) {
                    let key = mix(mix(id.into(), set), 0);
                    ones(bits).for_each(|bit| hashes[bit as usize] ^= key);
                }
            }
        }
        let (before, period) = repeating_tail(hashes.get(start..)?, top + 1)?;
        Some((Fold { start: (start + before) as u32, period: period as u32 }, living))
    }
}

/// The start and the least period of a tail that is one period and `margin` long, by the
/// Z algorithm on the reversed list.
fn repeating_tail(items: &[u64], margin: usize) -> Option<(usize, usize)> {
    let reversed: Vec<u64> = items.iter().rev().copied().collect();
    let (mut matches, mut left, mut right) = (vec![0], 0, 0);
    for period in 1..reversed.len() {
        let mut length =
            if period < right { (right - period).min(matches[period - left]) } else { 0 };
        while reversed.get(period + length) == Some(&reversed[length]) {
            length += 1;
        }
        if length >= margin {
            return Some((items.len() - period - length, period));
        }
        if period + length > right {
            (left, right) = (period, period + length);
        }
        matches.push(length);
    }
    None
}
