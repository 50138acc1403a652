//! The positions of a section, each once, in the order of their first appearance.
//!
//! Soundness needs one thing of this table: a position is dropped only if an equal one is listed.
//! The hash is keyed afresh in each run, so that no certificate can be built to collide.

use super::{Context, Result, put};
use std::hash::{BuildHasher, RandomState};

/// This many positions are looked up together, so that their cache misses overlap.
const QUEUE: usize = 32;

const EMPTY: usize = usize::MAX;

#[derive(Default)]
pub(super) struct Table {
    /// A random factor for each class. There are as many as an Apéry set has numbers.
    factors: Vec<u64>,
    /// The Apéry sets, end to end, and how many there are.
    entries: Vec<u32>,
    count: usize,
    /// Indices of entries, by open addressing. The length is a power of 2, with at most a third in use.
    slots: Vec<usize>,
    /// Apéry sets that are yet to be looked up, end to end.
    queue: Vec<u32>,
}

impl Table {
    pub fn new(modulus: usize) -> Table {
        let random = RandomState::new();
        let factors = (0..modulus).map(|class| random.hash_one(class)).collect();
        Table { factors, slots: vec![EMPTY; 2], ..Table::default() }
    }

    pub fn get(&self, index: usize) -> Option<&[u32]> {
        self.entries.get(index.checked_mul(self.factors.len())?..)?.get(..self.factors.len())
    }

    /// Whether a position is listed. One that is still in the queue is not.
    pub fn contains(&self, least: &[u32]) -> bool {
        self.vacancy(least, self.hash(least)).is_none()
    }

    /// Lists a position at the next flush, unless it is listed by then.
    pub fn insert(&mut self, least: &[u32], context: &Context) -> Result {
        context.spend(least.len(), 4)?;
        self.queue.extend(least);
        if self.queue.len() / QUEUE < least.len() { Ok(()) } else { self.flush(context).map(drop) }
    }

    /// Empties the queue, and returns the number of entries.
    pub fn flush(&mut self, context: &Context) -> Result<usize> {
        let sets = self.queue.split_off(0);
        let hashes = Vec::from_iter(sets.chunks(self.factors.len()).map(|least| self.hash(least)));
        // These reads serve only to bring the slots, and then the entries, into the cache.
        let indices = hashes.iter().filter_map(|&hash| self.slots.get(self.wrapped(hash)));
        let ends = |&i: &usize| self.get(i).and_then(|e| Some(e.first()?.wrapping_add(*e.last()?)));
        std::hint::black_box((indices.clone().copied().max(), indices.filter_map(ends).max()));
        for (least, hash) in sets.chunks(self.factors.len()).zip(hashes) {
            let Some(slot) = self.vacancy(least, hash) else { continue };
            context.spend(least.len().saturating_add(9), 8)?;
            put(&mut self.slots, slot, self.count);
            self.entries.extend(least);
            self.count = self.count.saturating_add(1);
            if self.count > self.slots.len() / 3 {
                self.grow();
            }
        }
        Ok(self.count)
    }

    fn grow(&mut self) {
        self.slots = vec![EMPTY; self.slots.len().saturating_mul(2)];
        for (index, least) in self.entries.chunks(self.factors.len()).enumerate() {
            // Entries are distinct, so each finds a vacancy.
            let slot = self.vacancy(least, self.hash(least));
            put(&mut self.slots, slot.unwrap_or(EMPTY), index);
        }
    }

    fn hash(&self, least: &[u32]) -> usize {
        let terms = least.iter().zip(&self.factors).map(|(&l, f)| (f >> 32).wrapping_mul(l.into()));
        let sum = terms.fold(0, u64::wrapping_add);
        usize::try_from((sum ^ (sum >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32).unwrap_or(0)
    }

    fn wrapped(&self, slot: usize) -> usize {
        slot & self.slots.len().saturating_sub(1)
    }

    /// The empty slot where a position belongs, unless it is listed. The probe ends, since most
    /// slots are empty.
    fn vacancy(&self, least: &[u32], hash: usize) -> Option<usize> {
        let held = |slot: usize| self.slots.get(slot).and_then(|&index| self.get(index));
        let mut slots = (hash..usize::MAX).map(|slot| self.wrapped(slot));
        slots.find(|&slot| held(slot).is_none_or(|e| e == least)).filter(|&s| held(s).is_none())
    }
}
