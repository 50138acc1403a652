//! The P-positions that a proof has entered so far, and the choice of a reply that adds none.
//!
//! Nearly every reply that is looked at leads elsewhere. A Bloom filter for each table says so with
//! one read of memory, where the table needs three.

use super::Tables;
use super::gaps::Gaps;
use super::shape::Shape;
use super::table::LevelTable;
use crate::sylver::search::bits::{below, ones};
use crate::sylver::stream::ENDER;
use std::sync::OnceLock;

/// A filter has a word for at most this many P-positions of its table.
const PER_WORD: usize = 4;

pub(super) struct Entries<'a, const N: usize> {
    sieve: &'a Tables<N>,
    /// By table, bits like its `losing`, or nothing before its first entry.
    entered: Vec<Vec<u64>>,
    /// By table, made when it is first needed.
    filters: Vec<OnceLock<Filter>>,
}

/// Holds a table's entries, and its P-triples of a level so low that they may generate an entry.
struct Filter(Box<[u64]>);

impl<'a, const N: usize> Entries<'a, N> {
    pub fn new(sieve: &'a Tables<N>) -> Self {
        let filters = sieve.tables.iter().map(|_| OnceLock::new()).collect();
        Entries { sieve, entered: vec![Vec::new(); sieve.tables.len()], filters }
    }

    /// Adds a P-position, and says whether it is new.
    pub fn insert(&mut self, shape: Shape<N>) -> bool {
        let (table, id) = (self.sieve.table(shape.table), shape.table as usize);
        let (word, bit) = table.place(&shape.offsets, shape.level);
        self.entered[id].resize(table.losing.len(), 0);
        if self.entered[id][word] & bit != 0 {
            return false;
        }
        self.entered[id][word] |= bit;
        self.filter(shape.table);
        self.filters[id].get_mut().expect("it was just made").insert(&shape.offsets, shape.level);
        true
    }

    /// The answer for an N-position: by a reply to an entry if there is one, and otherwise with
    /// the position that has to be entered.
    pub fn answer(&self, shape: Shape<N>) -> (u32, Option<Shape<N>>) {
        let sieve = self.sieve;
        if sieve.is_ender(shape) {
            return (ENDER, None);
        }
        let (home, filter) = (shape.table, self.filter(shape.table));
        let into_entries = sieve.find_reply(
            shape,
            #[inline(always)]
            |to| {
                let filter = if to.table == home { filter } else { self.filter(to.table) };
                filter.may_hold(&to.offsets, to.level) && self.generates_entry(to)
            },
        );
        if let Some((reply, _)) = into_entries {
            return (reply, None);
        }
        // Only a falsified checkpoint leaves no winner. The checker then refuses the answer.
        sieve.winner(shape).map_or((ENDER, None), |(reply, to)| (reply, Some(sieve.generated(to))))
    }

    #[inline(never)]
    fn generates_entry(&self, triple: Shape<N>) -> bool {
        let Shape { table, offsets, level } = self.sieve.generated(triple);
        let (word, bit) = self.sieve.table(table).place(&offsets, level);
        self.entered[table as usize].get(word).is_some_and(|word| word & bit != 0)
    }

    #[inline(always)]
    fn filter(&self, table: u32) -> &Filter {
        self.filters[table as usize].get_or_init(|| Filter::of(self.sieve.table(table)))
    }
}

impl Filter {
    fn of<const N: usize>(table: &LevelTable<N>) -> Filter {
        let count: usize = table.losing.iter().map(|word| word.count_ones() as usize).sum();
        let mut filter = Filter(vec![0; (count / PER_WORD).next_power_of_two()].into());
        let (sets, low) = (&table.offsets().sets, table.top.div_ceil(2));
        for (base, row) in (0..low).step_by(64).zip(table.losing.chunks(sets.len().max(1))) {
            for (set, &levels) in sets.iter().zip(row) {
                ones(levels & below(low - base)).for_each(|bit| filter.insert(set, base + bit));
            }
        }
        filter
    }

    fn insert<const N: usize>(&mut self, set: &Gaps<N>, level: u32) {
        let (word, bits) = self.place(set, level);
        self.0[word] |= bits;
    }

    #[inline(always)]
    fn may_hold<const N: usize>(&self, set: &Gaps<N>, level: u32) -> bool {
        let (word, bits) = self.place(set, level);
        self.0[word] & bits == bits
    }

    /// The levels of one set lie side by side, since they are asked for at about the same time.
    #[inline(always)]
    fn place<const N: usize>(&self, set: &Gaps<N>, level: u32) -> (usize, u64) {
        let hash = set.mixed();
        let word = ((hash >> 32) as usize).wrapping_add(level as usize / 8);
        let bits: u64 = 1 << (hash & 63) | 1 << (hash >> 6 & 63);
        (word & self.0.len().wrapping_sub(1), bits.rotate_left(level))
    }
}
