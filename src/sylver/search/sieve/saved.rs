//! The tables of a sieve as plain data, and the way back.
//!
//! Only the even parts and the outcomes are kept. The order of the sets of offsets, which is
//! computed again, is therefore part of the stored format.

use super::Tables;
use super::gaps::Gaps;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// One table that has been sieved.
#[derive(Serialize, Deserialize)]
pub(in crate::sylver) struct Saved<'a> {
    /// The halved gaps of the even part, as bits.
    pub(super) even: Cow<'a, [u64]>,
    losing: Cow<'a, [u64]>,
}

impl Saved<'_> {
    /// A measure that grows with the work done.
    pub fn size(&self) -> usize {
        self.losing.len()
    }
}

impl<const N: usize> Tables<N> {
    /// Each table comes after those of its even moves.
    pub(super) fn saved(&self) -> Vec<Saved<'_>> {
        let mut tables = Vec::from_iter(self.tables.iter().filter(|table| table.words() > 0));
        tables.sort_by_key(|table| table.even.count());
        let saved = tables.into_iter().map(|table| (table.even.words(), &table.losing));
        saved.map(|(even, losing)| Saved { even: even.into(), losing: losing.into() }).collect()
    }

    /// Takes back one table, unless it cannot have been sieved after those that are here.
    pub(super) fn restore(&mut self, saved: Saved) -> Option<()> {
        let even = Gaps::<N>::from_words(&saved.even)?;
        let mut members = (0..=even.largest().unwrap_or(0)).filter(|&half| !even.has(half));
        (!even.has(0) && members.all(|half| even.join(&even, half) == even)).then_some(())?;
        let id = self.id(even);
        self.link(id);
        let table = &mut self.tables[id as usize];
        (table.losing.is_empty() && saved.losing.len().is_multiple_of(table.counted()))
            .then(|| table.extend(saved.losing.into_owned()))?;
        let table = self.table(id);
        let mut children = even.iter().map(|gap| self.table(table.children[gap as usize]));
        children.all(|child| child.reaches(table.words())).then_some(())
    }
}
