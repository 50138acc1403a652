//! The entries of a section, each once, in the order of their first appearance.
//!
//! Soundness needs one thing of this table: a position is dropped only if an equal one is
//! listed. The rest is for speed, since most of the time of a large proof is spent here.
//! The hash is keyed afresh in each run, so that no certificate can be built to collide.

use super::memory::{self, Grow};
use super::{Budget, Result, Rule, slot};
use std::hash::{BuildHasher, RandomState};

/// This many positions are looked up together, so that their cache misses overlap.
const QUEUE: usize = 32;

/// Stands in a slot that holds no index.
const EMPTY: usize = usize::MAX;

pub(super) struct Table {
    /// A random factor for each class. There are as many as an Apéry set has numbers.
    factors: Vec<u64>,
    /// The Apéry sets, end to end, and how many there are.
    entries: Vec<u32>,
    count: usize,
    /// Indices of entries, by open addressing. The length is a power of 2, and at most a
    /// third are in use.
    slots: Vec<usize>,
    /// Apéry sets that are yet to be looked up, end to end.
    queue: Vec<u32>,
}

/// The search for a position of the queue.
#[derive(Clone, Copy)]
struct Search {
    hash: usize,
    /// What its first slot held, and whether that entry is the position.
    candidate: usize,
    found: bool,
}

impl Table {
    pub fn new(modulus: usize) -> Result<Table> {
        let random = RandomState::new();
        let factors = (0..modulus).map(|class| Ok(random.hash_one(class) >> 32));
        Ok(Table {
            factors: memory::collected(factors)?,
            entries: Vec::new(),
            count: 0,
            slots: vec![EMPTY; 2],
            queue: Vec::new(),
        })
    }

    fn width(&self) -> usize {
        self.factors.len()
    }

    pub fn get(&self, index: usize) -> Option<&[u32]> {
        let start = index.checked_mul(self.width())?;
        self.entries.get(start..)?.get(..self.width())
    }

    /// Whether a position is listed. One that is still in the queue is not.
    pub fn contains(&self, least: &[u32]) -> bool {
        self.vacancy(least, self.hash(least)).is_none()
    }

    /// Lists a position at the next flush, unless it is listed by then.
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
        let searches = self.try_first_slots(&queue);
        for (least, search) in queue.chunks(self.width()).zip(searches) {
            if !search.found
                && let Some(vacant) = self.vacancy(least, search.hash)
            {
                self.append(least, vacant, budget)?;
            }
        }
        queue.clear();
        self.queue = queue;
        Ok(self.count)
    }

    /// Looks for each position in its first slot, where most are found. Each pass reads
    /// one level of memory and hardly branches on it, so that its reads overlap.
    fn try_first_slots(&self, queue: &[u32]) -> Vec<Search> {
        let start = |least| Search { hash: self.hash(least), candidate: EMPTY, found: false };
        let mut searches = Vec::from_iter(queue.chunks(self.width()).map(start));
        for search in &mut searches {
            search.candidate = self.index_at(search.hash);
        }
        for (search, least) in searches.iter_mut().zip(queue.chunks(self.width())) {
            search.found = self.get(search.candidate).is_some_and(|entry| {
                let pairs = entry.iter().zip(least);
                pairs.fold(0, |difference, (a, b)| difference | (a ^ b)) == 0
            });
        }
        searches
    }

    fn append(&mut self, least: &[u32], vacant: usize, budget: &Budget) -> Result {
        budget.spend(least.len().saturating_add(9), 8)?;
        *slot(&mut self.slots, vacant, Rule::Reply)? = self.count;
        self.entries.grow(least.len())?.extend_from_slice(least);
        self.count = self.count.saturating_add(1);
        if self.count > self.slots.len() / 3 {
            self.double_the_slots()?;
        }
        Ok(())
    }

    fn double_the_slots(&mut self) -> Result {
        // The old slots go first, so that both are never in memory.
        let length = std::mem::take(&mut self.slots).len().saturating_mul(2);
        self.slots = memory::filled(EMPTY, length)?;
        for (index, least) in self.entries.chunks(self.width()).enumerate() {
            // Entries are distinct, so none needs to be compared.
            let mut probe = self.hash(least);
            while self.index_at(probe) != EMPTY {
                probe = probe.wrapping_add(1);
            }
            let vacant = self.wrapped(probe);
            *slot(&mut self.slots, vacant, Rule::Reply)? = index;
        }
        Ok(())
    }

    fn hash(&self, least: &[u32]) -> usize {
        let term = |(&number, factor): (&u32, &u64)| {
            (factor & u64::from(u32::MAX)).wrapping_mul(number.into())
        };
        let sum = least.iter().zip(&self.factors).map(term).fold(0, u64::wrapping_add);
        let mixed = (sum ^ (sum >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        usize::try_from(mixed >> 32).unwrap_or(0)
    }

    fn wrapped(&self, probe: usize) -> usize {
        probe & self.slots.len().saturating_sub(1)
    }

    fn index_at(&self, probe: usize) -> usize {
        self.slots.get(self.wrapped(probe)).copied().unwrap_or(EMPTY)
    }

    /// The empty slot where a position belongs, unless it is listed. The search ends,
    /// since most slots are empty.
    fn vacancy(&self, least: &[u32], hash: usize) -> Option<usize> {
        let mut probe = hash;
        while let Some(entry) = self.get(self.index_at(probe)) {
            if entry == least {
                return None;
            }
            probe = probe.wrapping_add(1);
        }
        Some(self.wrapped(probe))
    }
}
