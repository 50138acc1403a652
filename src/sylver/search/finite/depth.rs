//! The depth-first search itself, with its own stack.
//!
//! All children of a position are looked up before any is searched, and moves are searched in
//! ascending order. A reply that passes the filter is taken on trust for a while, and such guesses
//! are confirmed together before anything rests on them: their cache misses then overlap.

use super::frame::Frame;
use super::kunz::{Addend, Kunz, Lane, Parent};
use super::matching::Matching;
use super::table::{LosingTable, Refutation};
use crate::Error;
use crate::sylver::Belief;
use crate::sylver::meter::Meter;
use crate::sylver::search::bits::{below, ones};
use crate::sylver::stream::ENDER;

/// In place of a reply: the move is part of a guess, or a wrong guess has left it open again.
const GUESSED: u32 = u32::MAX;
const DOUBTED: u32 = u32::MAX - 1;

/// Replies are put to the filter so many at a time, with no branch on each result.
const PROBES: usize = 16;

/// The most N-positions that are remembered. Half of all that come up were seen a moment ago.
const RECENT: usize = 1 << 12;

/// A move and a reply that may lead into the table.
#[derive(Clone, Copy)]
struct Guess<L, const N: usize> {
    played: u32,
    reply: u32,
    child: Kunz<L, N>,
    target: Kunz<L, N>,
}

pub(super) struct Depth<L, const N: usize> {
    pub modulus: u32,
    explicit: bool,
    pub table: LosingTable<L, N>,
    /// By number, how to play it.
    steps: Vec<Addend<L, N>>,
    /// The line of play, and past `depth` some frames that are kept for their memory.
    frames: Vec<Frame<L, N>>,
    depth: usize,
    guesses: Vec<Guess<L, N>>,
    recent: Vec<(Kunz<L, N>, Refutation)>,
    matching: Matching,
}

impl<L: Lane, const N: usize> Depth<L, N> {
    pub fn new(modulus: u32, explicit: bool) -> Self {
        let (steps, guesses, recent, matching) = Default::default();
        let (table, frames) = (LosingTable::new(), vec![Frame::new(modulus)]);
        Depth { modulus, explicit, table, steps, frames, depth: 0, guesses, recent, matching }
    }

    /// Searches until the meter reads `end`. An N-position comes with a winning move.
    pub fn decide(
        &mut self,
        root: Kunz<L, N>,
        end: u64,
        meter: &mut Meter,
    ) -> Result<Option<Belief>, Error> {
        if self.table.id(&root).is_some() {
            return Ok(Some(Belief::P));
        }
        let size = (root.rows() * self.modulus).next_multiple_of(64);
        if size > 1 << 14 {
            meter.limits.reserve(2 * size_of::<Addend<L, N>>() * size as usize)?;
        }
        self.steps
            .extend((self.steps.len() as u32..size).map(|number| Addend::of(number, self.modulus)));
        let (position, mut numbers) =
            (Parent::new(root, self.modulus), vec![u64::MAX; size as usize / 64]);
        numbers[0] &= !below(2);
        self.frames[0].reset(position, &numbers, &self.steps);
        for number in self.frames[0].numbers() {
            meter.spend(4)?;
            let child = position.child(&self.steps[number as usize]);
            if self.table.may_contain(child.hash()) && self.table.id(&child).is_some() {
                return Ok(Some(Belief::N(number)));
            }
        }
        self.depth = 0;
        self.guesses.clear();
        while meter.spent < end {
            let wanted = (self.table.len() + 8).next_power_of_two().min(RECENT);
            if self.recent.len() < wanted {
                self.recent =
                    vec![(Kunz::default(), Refutation { reply: ENDER, target: 0 }); wanted];
            }
            let (steps, child) = self.look_up();
            let found = self.table.len();
            meter.spend_with(steps, || Some(format!("{found} P-positions")))?;
            match child {
                _ if !self.confirm() => {}
                Some(child) => self.open(child),
                None if self.frames[self.depth].first_open().is_some() => {}
                None => {
                    if let Some(verdict) = self.close(meter)? {
                        return Ok(Some(verdict));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Answers moves of the top frame from what is known. Returns the steps taken, and the child
    /// that has to be searched if it meets one.
    #[inline(never)]
    fn look_up(&mut self) -> (usize, Option<Parent<L, N>>) {
        let (frame, mut steps) = (&mut self.frames[self.depth], 8);
        while let Some(played) = frame.first_open().filter(|_| steps < 1 << 16) {
            let child = frame.position.child(&self.steps[played as usize]);
            let (seen, answer) = &self.recent[child.hash() as usize & (self.recent.len() - 1)];
            steps += 8;
            if *seen == child {
                frame.answer(played, *answer);
                continue;
            }
            if !self.explicit && child.is_ender(self.modulus) {
                frame.answer(played, Refutation { reply: ENDER, target: 0 });
                continue;
            }
            steps += 16 * frame.moves().len();
            let parent = Parent::new(child, self.modulus);
            let exact = frame.answers[played as usize].reply == DOUBTED;
            let probe = Probe { table: &self.table, steps: &self.steps, position: &parent, exact };
            // Open moves come first, since they need no answer of their own then.
            let among =
                |open| probe.first(frame.moves().len(), |word| frame.replies(played, word, open));
            let Some((reply, target)) = [true, false].into_iter().find_map(among) else {
                frame.current = played;
                return (steps, Some(parent));
            };
            for number in [played, reply] {
                if frame.take(number) {
                    frame.answers[number as usize].reply = GUESSED;
                }
            }
            self.guesses.push(Guess { played, reply, child, target });
        }
        (steps, None)
    }

    /// Turns the guesses into answers, and says whether all were right.
    #[inline(never)]
    fn confirm(&mut self) -> bool {
        let touched = self.guesses.iter().map(|guess| self.table.touch(guess.target.hash()));
        std::hint::black_box(touched.fold(0, u32::wrapping_add));
        let (frame, mut right) = (&mut self.frames[self.depth], true);
        for Guess { played, reply, child, target } in self.guesses.drain(..) {
            let Some(target) = self.table.id(&target) else {
                for number in [played, reply] {
                    if frame.answers[number as usize].reply == GUESSED {
                        frame.answers[number as usize].reply = DOUBTED;
                        frame.reopen(number);
                    }
                }
                right = false;
                continue;
            };
            if frame.answers[reply as usize].reply == GUESSED {
                frame.reopen(reply);
            }
            frame.answer(played, Refutation { reply, target });
            remember(&mut self.recent, child, Refutation { reply, target });
        }
        right
    }

    /// Descends into the child in work, which inherits the answers to moves that eliminate its own.
    #[inline(never)]
    fn open(&mut self, child: Parent<L, N>) {
        self.depth += 1;
        if self.depth == self.frames.len() {
            self.frames.push(Frame::new(self.modulus));
        }
        let [.., parent, frame] = &mut self.frames[..=self.depth] else { return };
        frame.reset(child, parent.moves(), &self.steps);
        for (word, &moves) in (0..=parent.current / 64).zip(parent.moves()) {
            let smaller = moves & below(parent.current - 64 * word);
            for bit in ones(smaller & !parent.independent(parent.current, word as usize)) {
                frame.answer(64 * word + bit, parent.answers[(64 * word + bit) as usize]);
            }
        }
    }

    /// Stores the top frame as P. The move to it wins for its parent, which answers the move
    /// before. Returns the verdict if that decides the root.
    #[inline(never)]
    fn close(&mut self, meter: &Meter) -> Result<Option<Belief>, Error> {
        let frame = &self.frames[self.depth];
        let answers = self.matching.shortest(frame.numbers(), &frame.answers);
        let target = self.table.insert(frame.position.kunz, answers, &meter.limits)?;
        match &mut self.frames[..self.depth] {
            [] => Ok(Some(Belief::P)),
            [root] => Ok(Some(Belief::N(root.current))),
            [.., frame, parent] => {
                let answer = Refutation { reply: parent.current, target };
                remember(&mut self.recent, parent.position.kunz, answer);
                frame.answer(frame.current, answer);
                self.depth -= 2;
                Ok(None)
            }
        }
    }
}

fn remember<L: Lane, const N: usize>(
    recent: &mut [(Kunz<L, N>, Refutation)],
    position: Kunz<L, N>,
    answer: Refutation,
) {
    recent[position.hash() as usize & (recent.len() - 1)] = (position, answer);
}

/// A look for a move from a position into the table.
struct Probe<'a, L, const N: usize> {
    table: &'a LosingTable<L, N>,
    steps: &'a [Addend<L, N>],
    position: &'a Parent<L, N>,
    /// Whether passing the filter is not enough.
    exact: bool,
}

impl<L: Lane, const N: usize> Probe<'_, L, N> {
    /// The largest move among so many words of candidates that passes.
    #[inline(always)]
    fn first(&self, words: usize, candidates: impl Fn(usize) -> u64) -> Option<(u32, Kunz<L, N>)> {
        let (mut numbers, mut children, mut count) = ([0; PROBES], [Kunz::default(); PROBES], 0);
        for word in (0..words).rev() {
            let mut bits = candidates(word).reverse_bits();
            while bits != 0 {
                let number = (word as u32) << 6 | (63 - bits.trailing_zeros());
                bits &= bits.wrapping_sub(1);
                numbers[count % PROBES] = number;
                children[count % PROBES] = self.position.after(&self.steps[number as usize]);
                count = count.wrapping_add(1);
                if count == PROBES {
                    count = 0;
                    if let Some(at) = self.passing(&children) {
                        return Some((numbers[at], children[at]));
                    }
                }
            }
        }
        self.passing(&children[..count]).map(|at| (numbers[at], children[at]))
    }

    /// Kept apart from the loop above, whose moves are compiled to vector instructions only as long
    /// as their results go to memory and not straight into a hash.
    #[inline(never)]
    fn passing(&self, children: &[Kunz<L, N>]) -> Option<usize> {
        let mut hits = 0;
        for child in children.iter().rev() {
            hits = hits << 1 | u64::from(self.table.may_contain(child.hash()));
        }
        let mut hits = ones(hits).map(|at| at as usize);
        hits.find(|&at| !self.exact || self.table.id(&children[at]).is_some())
    }
}
