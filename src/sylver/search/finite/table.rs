//! The P-positions found so far, each with the replies that prove it.
//!
//! N-positions far outnumber them and are not stored. Nearly every look-up misses, so a Bloom
//! filter that is small enough for the processor's cache stands in front of the table.

use super::kunz::{Kunz, Lane};
use crate::sylver::stream::{self, ENDER};
use crate::{Error, Limits};

/// The filter has a word for this many slots.
const SLOTS_PER_WORD: usize = 8;

const EMPTY: u32 = u32::MAX;

/// How a move is answered: by a reply that leads to the P-position with this id, or by `ENDER`.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(super) struct Refutation {
    pub reply: u32,
    pub target: u32,
}

pub(super) struct LosingTable<L, const N: usize> {
    filter: Vec<u64>,
    /// Open addressing, at most two thirds full. The key is in the slot, to save a cache miss.
    slots: Vec<(Kunz<L, N>, u32)>,
    /// Each position's part of the stream, and the ids that its replies lead to, in base 128.
    replies: Vec<u8>,
    targets: Vec<u8>,
    /// Where each position's replies and targets start, and where the last ones end.
    starts: Vec<(usize, usize)>,
}

impl<L: Lane, const N: usize> LosingTable<L, N> {
    pub fn new() -> Self {
        let (filter, slots) = (vec![0; 8], vec![(Kunz::default(), EMPTY); 8 * SLOTS_PER_WORD]);
        LosingTable {
            filter,
            slots,
            replies: Vec::new(),
            targets: Vec::new(),
            starts: vec![(0, 0)],
        }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The positions in the order of their ids.
    pub fn positions(&self) -> impl Iterator<Item = Kunz<L, N>> {
        let mut slots = vec![0; self.len()];
        for (slot, &(_, id)) in (0u32..).zip(&self.slots).filter(|(_, (_, id))| *id != EMPTY) {
            slots[id as usize] = slot;
        }
        slots.into_iter().map(|slot| self.slots[slot as usize].0)
    }

    /// The answers with which a position was inserted.
    pub fn answers(&self, id: usize) -> Vec<Refutation> {
        let (mut replies, mut targets, mut answers) = (self.replies(id), self.targets(id), vec![]);
        while !replies.is_empty() {
            let reply = stream::read(&mut replies);
            let target = (reply != ENDER).then(|| targets.next()).flatten();
            answers.push(Refutation { reply, target: target.unwrap_or(0) as u32 });
        }
        answers
    }

    pub fn replies(&self, id: usize) -> &[u8] {
        &self.replies[self.starts[id].0..self.starts[id + 1].0]
    }

    /// The ids that the replies of a position lead to, in their order.
    pub fn targets(&self, id: usize) -> impl Iterator<Item = usize> {
        let numbers =
            self.targets[self.starts[id].1..self.starts[id + 1].1].split_inclusive(|b| *b < 128);
        numbers.map(|digits| {
            digits.iter().rev().fold(0, |id, digit| id << 7 | usize::from(digit & 127))
        })
    }

    /// False only if the position with this hash is absent.
    #[inline(always)]
    pub fn may_contain(&self, hash: u64) -> bool {
        let (word, bits) = self.place(hash);
        self.filter[word] & bits == bits
    }

    /// Reads the slot of a hash. A run of these overlaps the cache misses of the look-ups to come.
    #[inline(always)]
    pub fn touch(&self, hash: u64) -> u32 {
        self.slots[self.home(hash)].1
    }

    #[inline(always)]
    pub fn id(&self, position: &Kunz<L, N>) -> Option<u32> {
        Some(self.slots[self.slot(position)].1).filter(|&id| id != EMPTY)
    }

    /// Adds a position that is not in the table, with the answers that its stream holds.
    pub fn insert(
        &mut self,
        position: Kunz<L, N>,
        answers: &[Refutation],
        limits: &Limits,
    ) -> Result<u32, Error> {
        let id = self.len() as u32;
        if 3 * self.len() >= 2 * self.slots.len() {
            self.grow(limits)?;
        }
        for &Refutation { reply, mut target } in answers {
            stream::write(&mut self.replies, reply);
            if reply != ENDER {
                while target >= 128 {
                    self.targets.push(target as u8 | 128);
                    target >>= 7;
                }
                self.targets.push(target as u8);
            }
        }
        self.starts.push((self.replies.len(), self.targets.len()));
        self.put(position, id);
        Ok(id)
    }

    fn grow(&mut self, limits: &Limits) -> Result<(), Error> {
        let size = 2 * self.slots.len();
        if size > u32::MAX as usize {
            return Err(Error::undecided(format!(
                "the table is full at {} P-positions",
                self.len()
            )));
        }
        if size >= 1 << 16 {
            limits.reserve(size * size_of::<(Kunz<L, N>, u32)>())?;
        }
        self.filter = vec![0; size / SLOTS_PER_WORD];
        let old = std::mem::replace(&mut self.slots, vec![(Kunz::default(), EMPTY); size]);
        old.into_iter().filter(|(_, id)| *id != EMPTY).for_each(|(kunz, id)| self.put(kunz, id));
        Ok(())
    }

    fn put(&mut self, position: Kunz<L, N>, id: u32) {
        let (slot, (word, bits)) = (self.slot(&position), self.place(position.hash()));
        self.slots[slot] = (position, id);
        self.filter[word] |= bits;
    }

    #[inline(always)]
    fn slot(&self, position: &Kunz<L, N>) -> usize {
        let mut slot = self.home(position.hash());
        while self.slots[slot].0 != *position && self.slots[slot].1 != EMPTY {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> 32) as usize & self.slots.len().wrapping_sub(1)
    }

    #[inline(always)]
    fn place(&self, hash: u64) -> (usize, u64) {
        let word = (hash >> 18) as usize & self.filter.len().wrapping_sub(1);
        (word, 1 << (hash & 63) | 1 << (hash >> 6 & 63) | 1 << (hash >> 12 & 63))
    }
}
