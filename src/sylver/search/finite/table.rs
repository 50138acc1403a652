//! The P-positions found so far, each with the replies that prove it.
//!
//! N-positions far outnumber them and are not stored. Nearly every look-up misses, so a Bloom
//! filter that is small enough for the processor's cache stands in front of the table. Threads look
//! up without a lock, and take one to insert.

use super::kunz::{Kunz, Lane};
use crate::sylver::stream::{self, ENDER};
use crate::{Error, Limits};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

/// The filter has a word for this many slots.
const SLOTS_PER_WORD: usize = 8;

/// For each byte, up to three bits of a word, which look random.
static PATTERNS: [[u64; 256]; 2] = [patterns(1), patterns(2)];

const fn patterns(seed: u64) -> [u64; 256] {
    let (mut patterns, mut state, mut drawn) = ([0; 256], seed, 0);
    while drawn < 3 * 256 {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        patterns[drawn / 3] |= 1 << (state >> 58);
        drawn += 1;
    }
    patterns
}

/// How a move is answered: by a reply that leads to the P-position with this id, or by `ENDER`.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(super) struct Refutation {
    pub reply: u32,
    pub target: u32,
}

/// The key is in the slot, to save a cache miss.
type Slot<L, const N: usize> = OnceLock<(Kunz<L, N>, u32)>;

pub(super) struct LosingTable<L, const N: usize> {
    filter: Vec<AtomicU64>,
    /// Open addressing, about two thirds full at most.
    slots: Vec<Slot<L, N>>,
    proofs: Mutex<Proofs>,
}

/// By id, each position's part of the stream, and the ids that its replies lead to. It has
/// cache lines of its own, since every thread writes here.
#[repr(align(128))]
pub(super) struct Proofs {
    replies: Vec<u8>,
    targets: Vec<u32>,
    /// Where each position's replies and targets start, and where the last ones end.
    starts: Vec<(usize, usize)>,
}

impl Proofs {
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn replies(&self, id: usize) -> &[u8] {
        &self.replies[self.starts[id].0..self.starts[id + 1].0]
    }

    pub fn targets(&self, id: usize) -> &[u32] {
        &self.targets[self.starts[id].1..self.starts[id + 1].1]
    }

    /// The answers with which a position was inserted.
    pub fn answers(&self, id: usize) -> Vec<Refutation> {
        let (mut replies, mut targets) = (self.replies(id), self.targets(id).iter().copied());
        let mut answers = Vec::new();
        while !replies.is_empty() {
            let reply = stream::read(&mut replies);
            let target = (reply != ENDER).then(|| targets.next()).flatten();
            answers.push(Refutation { reply, target: target.unwrap_or(0) });
        }
        answers
    }

    fn push(&mut self, answers: &[Refutation]) {
        for &Refutation { reply, target } in answers {
            stream::write(&mut self.replies, reply);
            if reply != ENDER {
                self.targets.push(target);
            }
        }
        self.starts.push((self.replies.len(), self.targets.len()));
    }
}

impl<L: Lane, const N: usize> LosingTable<L, N> {
    pub fn new() -> Self {
        let proofs = Proofs { replies: Vec::new(), targets: Vec::new(), starts: vec![(0, 0)] };
        let (filter, slots) = (empty(8), empty(8 * SLOTS_PER_WORD));
        LosingTable { filter, slots, proofs: Mutex::new(proofs) }
    }

    pub fn proofs(&self) -> MutexGuard<'_, Proofs> {
        self.proofs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn len(&self) -> usize {
        self.proofs().len()
    }

    /// The positions in the order of their ids.
    pub fn positions(&self) -> impl Iterator<Item = Kunz<L, N>> {
        let mut places = vec![0; self.len()];
        for (place, slot) in (0u32..).zip(&self.slots) {
            slot.get().into_iter().for_each(|&(_, id)| places[id as usize] = place);
        }
        places.into_iter().filter_map(|place| Some(self.slots[place as usize].get()?.0))
    }

    /// A bit for each position, which is clear only if that is absent.
    #[inline(never)]
    pub fn may_contain(&self, positions: &[Kunz<L, N>; 8]) -> u8 {
        // Shows the compiler that the filter has a word, which spares eight tests.
        let filter = &self.filter[..=self.filter.len() - 1];
        positions.iter().rev().fold(0u8, |hits, position| {
            let (word, bits) = place(filter, position.hash());
            hits.wrapping_add(hits).wrapping_add(u8::from(word.load(Relaxed) & bits == bits))
        })
    }

    pub fn contains(&self, position: &Kunz<L, N>) -> bool {
        let (word, bits) = place(&self.filter, position.hash());
        word.load(Relaxed) & bits == bits && self.id(position).is_some()
    }

    /// Reads the slots near that of a position. A run of these overlaps the cache misses of the
    /// look-ups to come.
    #[inline(always)]
    pub fn touch(&self, position: &Kunz<L, N>) {
        let (home, mask) = (self.home(position), self.slots.len().wrapping_sub(1));
        for offset in [-1, 1, 3, 5] {
            self.slots[home.wrapping_add_signed(offset) & mask].get();
        }
    }

    #[inline(always)]
    pub fn id(&self, position: &Kunz<L, N>) -> Option<u32> {
        self.find(position).ok()
    }

    /// The id of a position, which is added if it is new, with the answers that its stream holds.
    pub fn insert(&self, position: Kunz<L, N>, answers: &[Refutation]) -> u32 {
        let mut proofs = self.proofs();
        self.id(&position).unwrap_or_else(|| {
            let id = proofs.len() as u32;
            proofs.push(answers);
            self.put(position, id);
            id
        })
    }

    /// Whether the table has to grow once it has given out this id.
    pub fn is_crowded_by(&self, id: usize) -> bool {
        3 * id >= 2 * self.slots.len()
    }

    /// Grows if need be. Then each thread may insert until it gets an id that crowds the table.
    pub fn make_room(&mut self, limits: &Limits) -> Result<(), Error> {
        let (count, size) = (self.len(), 2 * self.slots.len());
        if !self.is_crowded_by(count) {
            return Ok(());
        }
        if size > u32::MAX as usize {
            return Err(Error::undecided(format!("the table is full at {count} P-positions")));
        }
        if size >= 1 << 16 {
            limits.reserve(size * size_of::<Slot<L, N>>())?;
        }
        self.filter = empty(size / SLOTS_PER_WORD);
        let old = std::mem::replace(&mut self.slots, empty(size));
        for (position, id) in old.into_iter().filter_map(OnceLock::into_inner) {
            self.put(position, id);
        }
        Ok(())
    }

    /// No two threads are ever here at one time.
    fn put(&self, position: Kunz<L, N>, id: u32) {
        if let Err(vacant) = self.find(&position) {
            vacant.get_or_init(|| (position, id));
        }
        let (word, bits) = place(&self.filter, position.hash());
        word.store(word.load(Relaxed) | bits, Relaxed);
    }

    /// The id of a position, or else a slot that was vacant when it was read.
    #[inline(always)]
    fn find(&self, position: &Kunz<L, N>) -> Result<u32, &Slot<L, N>> {
        let mut at = self.home(position);
        loop {
            match self.slots[at].get() {
                None => return Err(&self.slots[at]),
                Some((other, id)) if other == position => return Ok(*id),
                Some(_) => at = at.wrapping_add(1) & self.slots.len().wrapping_sub(1),
            }
        }
    }

    #[inline(always)]
    fn home(&self, position: &Kunz<L, N>) -> usize {
        (position.hash() >> 32) as usize & self.slots.len().wrapping_sub(1)
    }
}

fn empty<T: Default>(length: usize) -> Vec<T> {
    std::iter::repeat_with(T::default).take(length).collect()
}

/// The word of the filter for a hash, and its bits there.
#[inline(always)]
fn place(filter: &[AtomicU64], hash: u64) -> (&AtomicU64, u64) {
    let bits = PATTERNS[0][hash as usize & 255] | PATTERNS[1][(hash >> 8) as usize & 255];
    (&filter[(hash >> 32) as usize & filter.len().wrapping_sub(1)], bits)
}
