//! The entries of a section, each once, in the order of their first appearance.
//!
//! Soundness needs one thing of this table: a position is dropped only if an equal one is
//! listed. The rest is for speed, since most of the time of a large proof is spent here.
//! The hash is keyed afresh in each run, so that no certificate can be built to collide.

use super::memory::{self, Grow};
use super::{Budget, Rejection, Result, Rule, slot};
use std::hash::{BuildHasher, RandomState};

/// This many positions are looked up together, so that their cache misses overlap.
const QUEUE: usize = 64;

/// The index of an entry, and its hash.
#[derive(Clone, Copy, PartialEq)]
struct Slot {
    index: u32,
    hash: u32,
}

const EMPTY: Slot = Slot { index: u32::MAX, hash: 0 };

pub(super) struct Table<'a> {
    /// A table that this one continues, and whose entries it seldom lists again.
    earlier: Option<&'a Table<'a>>,
    /// A random factor for each class. There are as many as an Apéry set has numbers.
    factors: Vec<u64>,
    /// The Apéry sets, end to end, and how many there are.
    entries: Vec<u32>,
    count: usize,
    /// Open addressing. The length is a power of 2, and at most a third are in use.
    slots: Vec<Slot>,
    /// Apéry sets that are yet to be looked up, end to end.
    queue: Vec<u32>,
}

/// The search for a position of the queue.
#[derive(Clone, Copy)]
struct Search {
    hash: u32,
    /// The likeliest slot, and whether its entry is the position.
    candidate: Slot,
    found: bool,
}

impl<'a> Table<'a> {
    pub fn new(modulus: usize) -> Result<Self> {
        let random = RandomState::new();
        let factors = (0..modulus).map(|class| Ok(random.hash_one(class) >> 32));
        Ok(Table::empty(memory::collected(factors)?, None))
    }

    /// A table for the positions that are new to this one. They are paid for when they are
    /// [merged](Table::merge) into it.
    pub fn continued(&'a self) -> Result<Self> {
        Ok(Table::empty(memory::copied(&self.factors)?, Some(self)))
    }

    fn empty(factors: Vec<u64>, earlier: Option<&'a Table<'a>>) -> Self {
        let (entries, queue) = Default::default();
        Table { earlier, factors, entries, count: 0, slots: vec![EMPTY; 2], queue }
    }

    /// The Apéry sets that this table has listed itself, end to end.
    pub fn into_entries(self) -> Vec<u32> {
        self.entries
    }

    /// Lists Apéry sets that are given end to end, unless they are listed.
    pub fn merge(&mut self, entries: &[u32], budget: &Budget) -> Result {
        for some in entries.chunks(self.width().saturating_mul(QUEUE)) {
            self.queue.grow(some.len())?.extend_from_slice(some);
            self.flush(budget)?;
        }
        Ok(())
    }

    fn width(&self) -> usize {
        self.factors.len()
    }

    /// An entry of the table that this one continues, or else of this one.
    pub fn get(&self, index: usize) -> Result<&[u32]> {
        let absent = || Rejection::new(Rule::Reply, format!("there is no entry {index}"));
        self.earlier.unwrap_or(self).own(index).ok_or_else(absent)
    }

    fn own(&self, index: usize) -> Option<&[u32]> {
        let start = index.checked_mul(self.width())?;
        self.entries.get(start..)?.get(..self.width())
    }

    /// Whether a position is listed. One that is still in the queue is not.
    pub fn contains(&self, least: &[u32]) -> bool {
        self.vacancy(least, self.hash(least)).is_none()
    }

    /// Lists a position at the next flush, unless it is listed by then.
    #[inline]
    pub fn insert(&mut self, least: &[u32], budget: &Budget) -> Result {
        budget.spend(least.len(), 4)?;
        self.queue.grow(least.len())?.extend_from_slice(least);
        if self.queue.len() / QUEUE >= least.len() {
            self.flush(budget)?;
        }
        Ok(())
    }

    /// Empties the queue, and returns the number of entries.
    pub fn flush(&mut self, budget: &Budget) -> Result<usize> {
        let mut queue = std::mem::take(&mut self.queue);
        let searches = self.earlier.unwrap_or(self).try_likeliest(&queue);
        for (least, search) in queue.chunks(self.width()).zip(searches) {
            if !search.found
                && let Some(vacant) = self.vacancy(least, search.hash)
            {
                self.append(least, search.hash, vacant, budget)?;
            }
        }
        queue.clear();
        self.queue = queue;
        Ok(self.count)
    }

    /// Compares each position with the first entry that has its hash. Each pass reads one
    /// level of memory, and those that miss the cache hardly branch, so their reads overlap.
    fn try_likeliest(&self, queue: &[u32]) -> Vec<Search> {
        let start = |least| Search { hash: self.hash(least), candidate: EMPTY, found: false };
        let mut searches = Vec::from_iter(queue.chunks(self.width()).map(start));
        for search in &mut searches {
            search.candidate = self.slot_at(search.hash as usize);
        }
        for Search { hash, candidate, .. } in &mut searches {
            if candidate.hash != *hash {
                *candidate = self.slot_at(self.probe(*hash, |slot| slot.hash == *hash));
            }
        }
        let entry = |search: &Search| self.own(search.candidate.index as usize).unwrap_or(&[]);
        for (search, least) in searches.iter_mut().zip(queue.chunks(self.width())) {
            let entry = entry(search);
            search.found = (entry.first() == least.first()) & (entry.last() == least.last());
        }
        for (search, least) in searches.iter_mut().zip(queue.chunks(self.width())) {
            search.found &= entry(search) == least;
        }
        searches
    }

    fn append(&mut self, least: &[u32], hash: u32, vacant: usize, budget: &Budget) -> Result {
        if self.earlier.is_none() {
            budget.spend(least.len().saturating_add(9), 8)?;
        }
        let index = u32::try_from(self.count).unwrap_or(EMPTY.index);
        require!(index < EMPTY.index, Rule::Memory, "a section has 2^32 entries");
        *slot(&mut self.slots, vacant, Rule::Reply)? = Slot { index, hash };
        self.entries.grow(least.len())?.extend_from_slice(least);
        self.count = self.count.saturating_add(1);
        if self.count > self.slots.len() / 3 {
            self.double_the_slots()?;
        }
        Ok(())
    }

    fn double_the_slots(&mut self) -> Result {
        let doubled = memory::filled(EMPTY, self.slots.len().saturating_mul(2))?;
        for old in std::mem::replace(&mut self.slots, doubled) {
            if old != EMPTY {
                let vacant = self.probe(old.hash, |_| false);
                *slot(&mut self.slots, vacant, Rule::Reply)? = old;
            }
        }
        Ok(())
    }

    fn hash(&self, least: &[u32]) -> u32 {
        let term = |(&number, factor): (&u32, &u64)| {
            (factor & u64::from(u32::MAX)).wrapping_mul(number.into())
        };
        let sum = least.iter().zip(&self.factors).map(term).fold(0, u64::wrapping_add);
        let mixed = (sum ^ (sum >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        u32::try_from(mixed >> 32).unwrap_or(0)
    }

    fn wrapped(&self, probe: usize) -> usize {
        probe & self.slots.len().saturating_sub(1)
    }

    fn slot_at(&self, probe: usize) -> Slot {
        self.slots.get(self.wrapped(probe)).copied().unwrap_or(EMPTY)
    }

    /// The place of the first slot from that of a hash which is empty or wanted. The search
    /// ends, since most slots are empty.
    fn probe(&self, hash: u32, is_wanted: impl Fn(Slot) -> bool) -> usize {
        let mut probe = hash as usize;
        while self.slot_at(probe) != EMPTY && !is_wanted(self.slot_at(probe)) {
            probe = probe.wrapping_add(1);
        }
        self.wrapped(probe)
    }

    /// The empty slot where a position belongs, unless it is listed.
    fn vacancy(&self, least: &[u32], hash: u32) -> Option<usize> {
        let holds = |slot: Slot| slot.hash == hash && self.own(slot.index as usize) == Some(least);
        let place = self.probe(hash, holds);
        (self.slot_at(place) == EMPTY).then_some(place)
    }
}
