//! Runs the search on several threads, which share one table.
//!
//! Each thread searches the whole root. One that meets a position in which another is at work
//! takes other moves first, and joins it when none is left. The moves of the root itself are taken
//! in order, so the least one that wins is found. All threads pause while the table grows.

use super::depth::Depth;
use super::kunz::{Addend, Kunz, Lane};
use super::table::{LosingTable, Refutation};
use crate::Error;
use crate::sylver::Belief;
use crate::sylver::meter::Meter;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

/// A thread is started for each so many steps, and each so many positions of the table, at most.
const THREAD_STEPS: u64 = 1 << 18;
const THREAD_POSITIONS: usize = 1 << 8;

/// The places for the positions that one of several threads is at work in.
const BUSY_PLACES: usize = 1 << 10;

/// What the threads of a search have in common.
pub(super) struct Shared<L, const N: usize> {
    pub modulus: u32,
    pub explicit: bool,
    pub table: LosingTable<L, N>,
    /// The hashes of positions in work. A lost or stale one changes only the order of the search.
    busy: Vec<AtomicU64>,
    paused: AtomicBool,
}

impl<L: Lane, const N: usize> Shared<L, N> {
    pub fn new(modulus: u32, explicit: bool) -> Self {
        let (table, busy, paused) = (LosingTable::new(), Vec::new(), AtomicBool::new(false));
        Shared { modulus, explicit, table, busy, paused }
    }

    /// Searches until the meter reads `end`. An N-position comes with a winning move.
    pub fn decide(
        &mut self,
        root: Kunz<L, N>,
        end: u64,
        meter: &mut Meter,
    ) -> Result<Option<Belief>, Error> {
        if let Some(verdict) = self.known(root, meter)? {
            return Ok(Some(verdict));
        }
        let mut searches = Vec::new();
        self.busy.clear();
        while meter.spent < end {
            self.table.make_room(&meter.limits)?;
            let useful = usize::try_from((end - meter.spent) / THREAD_STEPS).unwrap_or(usize::MAX);
            // Counting the cores reads a file, which a short search has no time for.
            let threads = match useful.min(self.table.len() / THREAD_POSITIONS) {
                ..2 => 1,
                useful => useful.min(meter.threads()),
            };
            while searches.len() < threads {
                searches.push(Depth::new(root, self.modulus, meter)?);
            }
            if searches.len() > 1 {
                self.busy.resize_with(BUSY_PLACES * searches.len(), AtomicU64::default);
            }
            if let Some(verdict) = self.run(&mut searches, end, meter)? {
                return Ok(Some(verdict));
            }
        }
        Ok(None)
    }

    /// The verdict, if the position is in the table or one move from it.
    fn known(&self, root: Kunz<L, N>, meter: &mut Meter) -> Result<Option<Belief>, Error> {
        if self.table.contains(&root) {
            return Ok(Some(Belief::P));
        }
        let mut addend = Addend::new(self.modulus);
        for number in root.moves(self.modulus) {
            meter.spend(4)?;
            if self.table.contains(&addend.child(number, &root)) {
                return Ok(Some(Belief::N(number.number(self.modulus))));
            }
        }
        Ok(None)
    }

    /// Runs the searches side by side until one of them stops.
    fn run(
        &self,
        searches: &mut [Depth<L, N>],
        end: u64,
        meter: &mut Meter,
    ) -> Result<Option<Belief>, Error> {
        let share = end.saturating_sub(meter.spent).div_ceil(searches.len() as u64);
        let work = |search: &mut Depth<L, N>, meter: &mut Meter| {
            let result = search.run(self, meter.spent + share, meter);
            self.paused.store(true, Relaxed);
            result
        };
        self.paused.store(false, Relaxed);
        let [first, others @ ..] = searches else { return Ok(None) };
        thread::scope(|scope| {
            let start = |search| {
                let mut meter = Meter::new(&meter.limits);
                let help = move || (work(search, &mut meter), meter.spent);
                // Where the system gives no thread, the others do the work.
                thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers = Vec::from_iter(others.iter_mut().filter_map(start));
            let mut result = work(first, meter);
            for helper in helpers {
                let (other, spent) = helper.join().unwrap_or_else(|e| std::panic::resume_unwind(e));
                meter.spent += spent;
                if matches!(result, Ok(None)) {
                    result = other;
                }
            }
            result
        })
    }

    #[inline(always)]
    pub fn is_paused(&self) -> bool {
        self.paused.load(Relaxed)
    }

    /// Stores a P-position, and returns its id.
    pub fn insert(&self, position: Kunz<L, N>, answers: &[Refutation]) -> u32 {
        let id = self.table.insert(position, answers);
        if self.table.is_crowded_by(id as usize) {
            self.paused.store(true, Relaxed);
        }
        id
    }

    pub fn is_busy(&self, position: &Kunz<L, N>) -> bool {
        self.place(position).is_some_and(|place| place.load(Relaxed) == position.hash())
    }

    pub fn set_busy(&self, position: &Kunz<L, N>, is_busy: bool) {
        if let Some(place) = self.place(position) {
            place.store(if is_busy { position.hash() } else { 0 }, Relaxed);
        }
    }

    /// With one thread there is none.
    fn place(&self, position: &Kunz<L, N>) -> Option<&AtomicU64> {
        self.busy.get((position.hash() as usize).checked_rem(self.busy.len())?)
    }
}
