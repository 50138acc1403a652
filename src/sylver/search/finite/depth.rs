//! The depth-first search of one thread, with its own stack.
//!
//! The moves of a position are taken in ascending order. A move is searched only if no reply to it
//! leads into the table. A reply that passes the filter is taken on trust for a while, and such
//! guesses are confirmed together before anything rests on them: their cache misses then overlap.

use super::frame::{Frame, Pair};
use super::kunz::{Addend, Kunz, Lane, Twice};
use super::matching::Matching;
use super::table::LosingTable;
use super::team::Shared;
use crate::Error;
use crate::sylver::Belief;
use crate::sylver::meter::Meter;
use crate::sylver::search::bits::ones;

/// Threads keep out of each other's way down to this depth. Deeper searches are short.
const SHARED_DEPTH: usize = 8;

/// A frame with more moves than this asks for its memory first.
const MANY_MOVES: usize = 1 << 13;

/// What the top frame needs next.
enum Outlook {
    /// A search of this move.
    Search(u32),
    /// Nothing: this move leads to the P-position with this id.
    Won { rank: u32, id: u32 },
    /// Nothing: no move is open.
    Answered,
    /// More looking up.
    Unfinished,
}

/// A move and a reply that may lead into the table.
struct Guess<L, const N: usize> {
    pair: Pair<L, N>,
    was_reply_open: bool,
}

pub(super) struct Depth<L, const N: usize> {
    /// The line of play, and past `depth` some frames that are kept for their memory.
    frames: Vec<Frame<L, N>>,
    depth: usize,
    addend: Addend<L, N>,
    guesses: Vec<Guess<L, N>>,
    /// The moves whose guesses have just proved wrong. The next look for them is exact.
    doubted: Vec<u32>,
    matching: Matching,
    /// The steps that the meter has not yet been told.
    steps: usize,
}

impl<L: Lane, const N: usize> Depth<L, N> {
    pub fn new(root: Kunz<L, N>, modulus: u32, meter: &mut Meter) -> Result<Self, Error> {
        let (mut frame, addend) = (Frame::new(modulus), Addend::new(modulus));
        reserve(&root, meter)?;
        frame.start(root, meter)?;
        let (guesses, doubted, matching, steps) = Default::default();
        Ok(Depth { frames: vec![frame], depth: 0, addend, guesses, doubted, matching, steps })
    }

    /// Searches until the meter reads `end`, or the threads pause.
    pub fn run(
        &mut self,
        shared: &Shared<L, N>,
        end: u64,
        meter: &mut Meter,
    ) -> Result<Option<Belief>, Error> {
        while meter.spent < end && !shared.is_paused() {
            let outlook = self.look_up(shared);
            let verdict = match self.confirm(outlook, shared) {
                Outlook::Search(rank) => self.descend(rank, shared, meter).map(|()| None)?,
                Outlook::Won { rank, id } => self.win(rank, id, shared),
                Outlook::Answered => self.finish(shared, meter)?,
                Outlook::Unfinished => None,
            };
            if verdict.is_some() {
                return Ok(verdict);
            }
            let progress = || Some(format!("{} P-positions", shared.table.len()));
            meter.spend_with(std::mem::take(&mut self.steps), progress)?;
        }
        Ok(None)
    }

    /// Guesses answers to the moves of the top frame, until one has to be searched.
    #[inline(never)]
    fn look_up(&mut self, shared: &Shared<L, N>) -> Outlook {
        let is_shared = (1..SHARED_DEPTH).contains(&self.depth);
        let frame = &mut self.frames[self.depth];
        while let Some(rank) = frame.first_open() {
            if self.steps > 1 << 16 {
                return Outlook::Unfinished;
            }
            self.steps += 8;
            let child = frame.child(rank);
            if !shared.explicit && child.is_ender(shared.modulus) {
                frame.take(rank);
                frame.pairs.push(Pair { ranks: [rank; 2], target: child, id: 0 });
                continue;
            }
            self.addend.set(frame.moves[rank as usize], &frame.position);
            let exact = self.doubted.contains(&rank);
            let found = reply(frame, &self.addend, &shared.table, exact);
            self.steps += found.map_or(frame.moves.len(), |(reply, _)| reply as usize);
            if let Some((reply, target)) = found {
                frame.take(rank);
                let pair = Pair { ranks: [rank, reply], target, id: 0 };
                self.guesses.push(Guess { pair, was_reply_open: frame.take(reply) });
            } else if is_shared && shared.is_busy(&child) {
                frame.take(rank);
                frame.deferred.push(rank);
            } else {
                return Outlook::Search(rank);
            }
        }
        Outlook::Answered
    }

    /// Turns the guesses into answers. The outlook stands if all were right and none wins.
    #[inline(never)]
    fn confirm(&mut self, mut outlook: Outlook, shared: &Shared<L, N>) -> Outlook {
        let frame = &mut self.frames[self.depth];
        self.doubted.clear();
        if matches!(outlook, Outlook::Answered) {
            shared.table.touch(&frame.position);
        }
        self.guesses.iter().for_each(|guess| shared.table.touch(&guess.pair.target));
        for Guess { pair, was_reply_open } in self.guesses.drain(..) {
            let Some(id) = shared.table.id(&pair.target) else {
                frame.reopen(pair.ranks[0]);
                if was_reply_open {
                    frame.reopen(pair.ranks[1]);
                }
                self.doubted.push(pair.ranks[0]);
                outlook = Outlook::Unfinished;
                continue;
            };
            if let Some(rank) = frame.answer(Pair { id, ..pair }) {
                return Outlook::Won { rank, id };
            }
        }
        outlook
    }

    /// Goes on in the position after a move of the top frame.
    fn descend(&mut self, rank: u32, shared: &Shared<L, N>, meter: &Meter) -> Result<(), Error> {
        self.frames[self.depth].current = rank;
        self.depth += 1;
        if self.depth == self.frames.len() {
            self.frames.push(Frame::new(shared.modulus));
        }
        let [.., parent, frame] = &mut self.frames[..=self.depth] else { return Ok(()) };
        if parent.moves.len() > MANY_MOVES {
            reserve(&parent.child(rank), meter)?;
        }
        self.addend.set(parent.moves[rank as usize], &parent.position);
        frame.follow(parent, &self.addend);
        self.steps += 2 * parent.moves.len();
        if self.depth <= SHARED_DEPTH {
            shared.set_busy(&frame.position, true);
        }
        Ok(())
    }

    /// Leaves the top frame for the one before, and returns that unless the root is left.
    fn ascend(&mut self, shared: &Shared<L, N>) -> Option<&mut Frame<L, N>> {
        if self.depth <= SHARED_DEPTH {
            shared.set_busy(&self.frames[self.depth].position, false);
        }
        self.depth = self.depth.checked_sub(1)?;
        let frame = &mut self.frames[self.depth];
        while let Some(rank) = frame.deferred.pop() {
            frame.reopen(rank);
        }
        Some(frame)
    }

    /// With no move open, joins another thread, or else stores the top frame as P.
    fn finish(&mut self, shared: &Shared<L, N>, meter: &Meter) -> Result<Option<Belief>, Error> {
        let frame = &self.frames[self.depth];
        if let Some(&rank) = frame.deferred.first() {
            return self.descend(rank, shared, meter).map(|()| None);
        }
        self.steps += 2 * frame.moves.len();
        let id = shared.insert(frame.position, self.matching.answers(frame));
        Ok(match self.ascend(shared).map(|parent| parent.current) {
            Some(rank) => self.win(rank, id, shared),
            None => Some(Belief::P),
        })
    }

    /// A move wins from the top frame, and so answers the move before. Returns the verdict if that
    /// decides the root.
    fn win(&mut self, mut rank: u32, id: u32, shared: &Shared<L, N>) -> Option<Belief> {
        loop {
            let frame = &self.frames[self.depth];
            let (number, target) = (frame.number(rank), frame.child(rank));
            let reply = frame.rank_before(rank);
            let Some(parent) = self.ascend(shared) else { return Some(Belief::N(number)) };
            rank = parent.answer(Pair { ranks: [parent.current, reply], target, id })?;
        }
    }
}

/// Fails if there is no memory for the frame of a position.
fn reserve<L: Lane, const N: usize>(position: &Kunz<L, N>, meter: &Meter) -> Result<(), Error> {
    match position.genus() as usize {
        ..=MANY_MOVES => Ok(()),
        moves => meter.limits.reserve(moves * (size_of::<Twice<L, N>>() + size_of::<Pair<L, N>>())),
    }
}

/// The first reply to a move that passes the filter, and if `exact` the table too, with its result.
#[inline(always)]
fn reply<L: Lane, const N: usize>(
    frame: &Frame<L, N>,
    played: &Addend<L, N>,
    table: &LosingTable<L, N>,
    exact: bool,
) -> Option<(u32, Kunz<L, N>)> {
    let mut targets = [Kunz::default(); 8];
    for (block, (children, &open)) in frame.blocks().enumerate() {
        played.play(children, &mut targets);
        let hits = table.may_contain(&targets);
        // Open moves come first, since they need no answer of their own then.
        for bit in ones(u64::from(hits & open) | u64::from(hits & !open) << 8) {
            let at = bit as usize % 8;
            let (rank, target) = ((block << 3) | at, &targets[at]);
            if rank < frame.moves.len() && (!exact || table.id(target).is_some()) {
                return Some((rank as u32, *target));
            }
        }
    }
    None
}
