//! Decides a position of any gcd, by choosing the rule or search that applies to it.
//!
//! Nobody knows beforehand which move of an infinite position is cheap to settle, so the work is
//! given out in slices. Every call keeps what it has learnt, and the next goes on from there.

mod bits;
mod finite;
mod saver;
pub(crate) mod sieve;
mod winners;

pub(super) use saver::Saver;

use super::absorbed::prime_factors;
use super::meter::Meter;
use super::pairing::is_paired;
use super::stream::ENDER;
use super::{Belief, Form, Library, Options, Position};
use crate::checker::Digest;
use crate::{Error, Limits};
use finite::Search;
use rustc_hash::FxHashMap;
use sieve::{OddMoves, Sieve};

/// The least number of steps worth giving to one move.
const SLICE: u64 = 1 << 15;

/// The number of undecided moves of a position that are worked on at one time.
const WINDOW: usize = 64;

/// From this level on, a plain tree is large enough for the sieve to be worth its extra rule.
const SIEVE_LEVEL: u64 = 256;

/// From so many legal moves on, a short position of gcd 2, or a finite one, is too large for a tree.
/// For the first, only the even moves count.
const LARGE_SHORT: u64 = 17;
const LARGE_FINITE: u64 = 60;

/// Why a position is P.
#[derive(Clone, Copy)]
pub(super) enum LossReason {
    Import(Digest),
    Prime,
    Pairing,
    /// It is in the table of this search.
    Search(usize),
    /// It is finite, and in this sieve.
    Sieve(usize),
    /// It is finite or short, and each of its moves has a verdict, here or in a sieve.
    Moves,
    /// It has gcd 2, each even move has a verdict, and a sieve has the odd ones.
    Periodic,
}

/// How far a call has come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Headway {
    Decided(Belief),
    /// More steps may decide the position.
    Pending,
    /// No rule will.
    Stuck,
}

/// The moves of a position that are still to be settled.
#[derive(Default)]
struct OpenMoves {
    open: Vec<(u32, Position)>,
    /// The moves up to this one are open, stuck or refuted.
    admitted: u32,
    stuck: bool,
}

pub(super) struct Solver<'a> {
    pub options: &'a Options,
    pub library: &'a Library,
    pub meter: Meter,
    pub searches: Vec<Box<dyn Search>>,
    pub sieves: Vec<Box<dyn Sieve>>,
    pub losing: FxHashMap<Position, LossReason>,
    /// N-positions with a move to one in `losing`.
    pub winning: FxHashMap<Position, u32>,
    frontiers: FxHashMap<Position, OpenMoves>,
}

impl<'a> Solver<'a> {
    pub fn new(options: &'a Options, library: &'a Library, limits: &Limits) -> Self {
        let (losing, winning, frontiers) = Default::default();
        let (searches, sieves, meter) = (Vec::new(), Vec::new(), Meter::new(limits));
        Solver { options, library, meter, searches, sieves, losing, winning, frontiers }
    }

    /// Works on a position with ever larger slices until it is decided or the meter reads `end`.
    pub fn settle(&mut self, position: &Position, end: u64) -> Result<Headway, Error> {
        let mut steps = 4 * SLICE;
        loop {
            let step = self.decide(position, steps.min(end.saturating_sub(self.meter.spent)))?;
            if step != Headway::Pending || self.meter.spent >= end {
                return Ok(step);
            }
            steps = steps.saturating_add(steps / 2);
        }
    }

    /// The answer to a move that has left this position: `ENDER` if that applies, or a reply.
    pub fn answer(&self, position: &Position) -> Option<u32> {
        let ender = !self.options.explicit && position.is_ender() && position.largest_gap() > 1;
        if ender { Some(ENDER) } else { self.winning.get(position).copied() }
    }

    /// As [`Solver::decide`], but an ender needs no winning move.
    pub fn refute(&mut self, position: &Position, steps: u64) -> Result<Headway, Error> {
        match self.answer(position) {
            Some(reply) => Ok(Headway::Decided(Belief::N(reply))),
            None => self.decide(position, steps),
        }
    }

    /// Spends about so many steps on a position that lacks 1. With none, it only looks it up.
    pub fn decide(&mut self, position: &Position, steps: u64) -> Result<Headway, Error> {
        self.meter.spend(128 + position.generators().len() * position.classes())?;
        if self.losing.contains_key(position) {
            return Ok(Headway::Decided(Belief::P));
        }
        if let Some(&winner) = self.winning.get(position) {
            return Ok(Headway::Decided(Belief::N(winner)));
        }
        if let Some((verdict, digest)) = self.library.get(position, self.options.explicit) {
            return self.record(position, verdict, LossReason::Import(digest));
        }
        if position.is_finite() {
            return self.finite(position, steps);
        }
        if !self.options.explicit {
            // A prime factor of the gcd eliminates everything named so far.
            let prime = prime_factors(position.gcd()).find(|&prime| prime >= 5);
            match prime {
                Some(prime) if position.contains(prime) => {
                    return self.record(position, Belief::P, LossReason::Prime);
                }
                Some(prime) => return self.record(position, Belief::N(prime), LossReason::Prime),
                // Small paired positions of gcd 2 have short proofs without the theorem.
                None if is_paired(position)
                    && (position.gcd() == 4 || position.largest_gap() > 14) =>
                {
                    return self.record(position, Belief::P, LossReason::Pairing);
                }
                None => {}
            }
        }
        if self.is_sieved(position) || self.is_large_short(position) {
            self.by_sieve(position, steps)
        } else {
            self.by_moves(position, steps)
        }
    }

    /// Stores a verdict. For N, the source is that of the position which the move leaves.
    fn record(
        &mut self,
        position: &Position,
        verdict: Belief,
        source: LossReason,
    ) -> Result<Headway, Error> {
        self.frontiers.remove(position);
        let losing = match verdict {
            Belief::P => position.clone(),
            Belief::N(winner) => {
                self.winning.insert(position.clone(), winner);
                position.after(winner)?
            }
        };
        self.losing.entry(losing).or_insert(source);
        Ok(Headway::Decided(verdict))
    }

    fn finite(&mut self, position: &Position, steps: u64) -> Result<Headway, Error> {
        let sieve = self.part_to_sieve(position).and_then(|even| Some((self.sieve(&even)?, even)));
        if let Some((index, even)) = &sieve {
            let (level, end) =
                (position.level().unwrap_or(0), self.meter.spent.saturating_add(steps));
            self.sieves[*index].reach(even, level, end, &mut self.meter)?;
        }
        if sieve.is_some() || self.is_large(position, LARGE_FINITE) {
            let mut verdicts = self.sieves.iter().map(|sieve| sieve.verdict(position)).enumerate();
            if let Some((index, Some(verdict))) = verdicts.find(|(_, verdict)| verdict.is_some()) {
                return self.record(position, verdict, LossReason::Sieve(index));
            }
        }
        if sieve.is_some() && self.options.proof_form() == Form::Sieve {
            return Ok(Headway::Pending);
        }
        // A small move may still win at once where the sieve is out of reach.
        let steps = if sieve.is_some() { steps / 16 } else { steps };
        let Some(index) = self.search(position, steps > 0)? else {
            return self.by_moves(position, steps);
        };
        let end = self.meter.spent.saturating_add(steps);
        match self.searches[index].decide(position, end, &mut self.meter)? {
            Some(verdict) => self.record(position, verdict, LossReason::Search(index)),
            None => Ok(Headway::Pending),
        }
    }

    /// Whether a finite position is one for a proof with no replies, if it has so many moves.
    fn is_large(&self, finite: &Position, genus: u64) -> bool {
        match self.options.proof_form() {
            Form::Replies => false,
            Form::Sieve => true,
            Form::Cheapest => finite.genus() >= Some(genus),
        }
    }

    pub fn is_large_short(&self, position: &Position) -> bool {
        let fits = position.gcd() == 2 && position.largest_gap() < sieve::MAX_ROW_GAP;
        fits && position.is_short() && self.is_large(&position.quotient(), LARGE_SHORT)
    }

    /// The even part of a finite position that a sieve decides sooner than a search does. Its level
    /// is high, or else fairly high while the even part has few classes, and so few sets of offsets.
    /// With fewer still, the search is quick.
    fn part_to_sieve(&self, position: &Position) -> Option<Position> {
        let (level, least) = (u64::from(position.level()?), position.generators()[0]);
        let is_forced = self.options.proof_form() == Form::Sieve;
        let is_narrow = [10, 12, 14, 16].contains(&least) && self.is_large(position, LARGE_FINITE);
        let is_high = level > SIEVE_LEVEL && !self.options.explicit;
        let even = (is_forced || is_narrow || is_high).then(|| position.even_part())??;
        let gap = even.largest_gap();
        let is_row = gap < sieve::MAX_ROW_GAP && (is_forced || (is_narrow && 4 * level > gap));
        (is_row || (is_high && level > 2 * gap)).then_some(even)
    }

    /// A search that fits: the one with the largest modulus, which shares the most, or a new one.
    fn search(&mut self, position: &Position, create: bool) -> Result<Option<usize>, Error> {
        let fitting = (0..self.searches.len()).filter(|&index| self.searches[index].fits(position));
        if let Some(index) = fitting.max_by_key(|&index| self.searches[index].modulus()) {
            return Ok(Some(index));
        }
        let search = create.then(|| finite::fitting(position, self.options.explicit)).flatten();
        search.map(|search| self.adopt(search)).transpose()
    }

    /// Tells an empty search the lemmas, and returns its index.
    pub fn adopt(&mut self, mut search: Box<dyn Search>) -> Result<usize, Error> {
        for lemma in self.library.losing(self.options.explicit) {
            self.meter.limits.poll()?;
            search.assume(&lemma, &self.meter)?;
        }
        self.searches.push(search);
        Ok(self.searches.len() - 1)
    }

    /// The first sieve that fits an even position, which is a new one if need be.
    pub fn sieve(&mut self, even: &Position) -> Option<usize> {
        self.sieves.iter().position(|sieve| sieve.fits(even)).or_else(|| {
            self.sieves.push(sieve::fitting(even)?);
            Some(self.sieves.len() - 1)
        })
    }

    /// Whether the odd moves of a position are left to the sieve.
    pub fn is_sieved(&self, position: &Position) -> bool {
        let long = position.gcd() == 2 && position.is_long();
        long && !self.options.explicit && position.largest_gap() < sieve::MAX_GAP
    }

    /// What the odd moves of a position of gcd 2 come to, if so many steps show it.
    pub fn odd_moves(
        &mut self,
        even: &Position,
        steps: u64,
    ) -> Result<Option<(usize, OddMoves)>, Error> {
        let Some(index) = self.sieve(even) else { return Ok(None) };
        let end = self.meter.spent.saturating_add(steps);
        Ok(self.sieves[index].odd_moves(even, end, &mut self.meter)?.map(|odd| (index, odd)))
    }

    /// The least odd move that wins from a position of gcd 2, if any, once so many steps show it.
    pub fn odd_winner(
        &mut self,
        even: &Position,
        steps: u64,
    ) -> Result<Option<(usize, Option<u32>)>, Error> {
        let Some(index) = self.sieve(even) else { return Ok(None) };
        let end = self.meter.spent.saturating_add(steps);
        Ok(self.sieves[index].odd_winner(even, end, &mut self.meter)?.map(|odd| (index, odd)))
    }

    /// A position of gcd 2, whose odd moves a sieve decides.
    fn by_sieve(&mut self, position: &Position, steps: u64) -> Result<Headway, Error> {
        // A small move may win long before the sieve is done. Otherwise its search is wasted.
        let aside = (steps / 8).min(steps / 64 + 16 * SLICE);
        match self.odd_winner(position, steps - aside)? {
            Some((index, Some(winner))) => {
                self.record(position, Belief::N(winner), LossReason::Sieve(index))
            }
            Some(_) => {
                let source =
                    if position.is_long() { LossReason::Periodic } else { LossReason::Moves };
                self.work(position, steps, |number| number % 2 == 0, Some(source))
            }
            None => match self.work(position, aside, |_| true, None)? {
                Headway::Stuck => Ok(Headway::Pending),
                step => Ok(step),
            },
        }
    }

    fn by_moves(&mut self, position: &Position, steps: u64) -> Result<Headway, Error> {
        let source = self.is_bounded(position).then_some(LossReason::Moves);
        self.work(position, steps, |_| true, source)
    }

    /// Whether the moves up to [`Solver::last_move`] are all that need a verdict.
    pub fn is_bounded(&self, position: &Position) -> bool {
        position.is_finite() || (position.is_short() && !self.options.explicit)
    }

    /// Whether a rule can show that a position is P, without a winning move to go by.
    pub fn is_ruled(&self, position: &Position) -> bool {
        self.is_bounded(position) || self.is_sieved(position)
    }

    /// The largest move that is tried one by one.
    pub fn last_move(&self, position: &Position) -> u32 {
        let largest = u32::try_from(position.largest_gap()).unwrap_or(u32::MAX);
        match position.gcd() {
            1 => largest,
            _ if self.is_ruled(position) => largest.max(3),
            _ => self.options.move_bound,
        }
    }

    /// Shares steps among the undecided moves that are `wanted`, small ones getting the most.
    /// With a source, refuting them all shows that the position is P.
    fn work(
        &mut self,
        position: &Position,
        steps: u64,
        wanted: impl Fn(u32) -> bool,
        source: Option<LossReason>,
    ) -> Result<Headway, Error> {
        if steps == 0 {
            return Ok(Headway::Pending);
        }
        let (end, last) = (self.meter.spent.saturating_add(steps), self.last_move(position));
        let mut frontier = self.frontiers.remove(position).unwrap_or_default();
        frontier.open.retain(|&(number, _)| wanted(number));
        let step = loop {
            let mut rank = 0;
            while rank < WINDOW {
                let fresh = rank == frontier.open.len();
                if fresh {
                    let mut moves = (frontier.admitted.max(1)..last).map(|before| before + 1);
                    let Some(number) = moves.find(|&n| wanted(n) && position.is_legal(n)) else {
                        frontier.admitted = last;
                        break;
                    };
                    // Moves that a theorem refutes cost no search, but there may be billions.
                    self.meter.spend(256)?;
                    frontier.admitted = number;
                    frontier.open.push((number, position.after(number)?));
                }
                let left = end.saturating_sub(self.meter.spent);
                let share = (steps / ((rank + 1) * (rank + 2)) as u64).min(left);
                let share = match rank {
                    0 if left > 0 => share.max(SLICE),
                    _ if share >= SLICE => share,
                    _ if fresh => 0,
                    _ => {
                        rank += 1;
                        continue;
                    }
                };
                let (number, child) = &frontier.open[rank];
                match self.refute(child, share)? {
                    Headway::Decided(Belief::P) => {
                        return self.record(position, Belief::N(*number), LossReason::Moves);
                    }
                    Headway::Decided(Belief::N(reply)) => {
                        // A larger reply is in turn refuted by the move.
                        if reply > *number {
                            self.winning.entry(position.after(reply)?).or_insert(*number);
                        }
                        frontier.open.remove(rank);
                    }
                    Headway::Stuck => {
                        frontier.stuck = true;
                        frontier.open.remove(rank);
                    }
                    Headway::Pending => rank += 1,
                }
            }
            match source.filter(|_| !frontier.stuck) {
                Some(source) if frontier.open.is_empty() => {
                    return self.record(position, Belief::P, source);
                }
                _ if frontier.open.is_empty() => break Headway::Stuck,
                _ if self.meter.spent >= end => break Headway::Pending,
                _ => {}
            }
        };
        self.frontiers.insert(position.clone(), frontier);
        Ok(step)
    }
}
