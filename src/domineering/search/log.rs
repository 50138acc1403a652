//! What the search has found for one winner, in her view, shared by all threads.
//!
//! Each board that her opponent loses moving first is appended with its answers, after all that they
//! rest on. Nothing is ever dropped: the certificate is read from here, and so is the checkpoint. A
//! table holds only the keys, and where their records begin.

use super::frame::Frame;
use super::mask::Mask;
use super::position::{Images, Position};
use crate::checker::domineering::Words;
use crate::domineering::Player::{self, Left, Right};
use bincode::config::standard;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};
use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Many small tables are seldom locked at once, and grow in small steps.
const SHARDS: usize = 64;

/// The filter has at most 2 to this power of words.
const LARGEST_FILTER: u32 = 19;

/// Why a position is won: a move to make first, and then a cut. Without a cut, the position from
/// there is in the log or is a lemma.
#[derive(Clone, Copy)]
pub(in crate::domineering) struct Reason<M> {
    pub reply: Option<u16>,
    /// The winner's moves that the cut keeps.
    pub kept: Option<M>,
}

/// A board with the loser to move. The order of fields and variants is stored: only append.
#[derive(Serialize, Deserialize)]
pub(in crate::domineering) struct Record {
    board: Words,
    finding: Finding,
}

#[derive(Serialize, Deserialize)]
enum Finding {
    /// For each move, in the order of their bits: a reply, and a cut counted from 1. 0 is none.
    Lost { answers: Vec<(u16, u16)>, cuts: Vec<Words> },
    /// The search with this index of breadth found no proof. That shows nothing.
    GivenUp(u8),
}

#[derive(Clone, Copy)]
enum Entry {
    Lost { offset: usize },
    GivenUp(u8),
}

struct Shard<M> {
    entries: FxHashMap<M, Entry>,
    /// Boards on which some thread is trying a reply, each with the board that the reply leaves.
    claims: Vec<(M, M)>,
}

pub(in crate::domineering) struct Log<M> {
    pub frame: Frame,
    bytes: Mutex<Vec<u8>>,
    shards: Vec<Mutex<Shard<M>>>,
    /// A bit for the hash of each entry. Most look-ups find nothing, and this spares them the lock.
    filter: Vec<AtomicU64>,
    /// For a key and a mover, whether a verified lemma has the winner win or lose.
    lemmas: FxHashMap<(M, Player), bool>,
}

impl<M> Reason<M> {
    pub const KNOWN: Reason<M> = Reason { reply: None, kept: None };
}

impl<M: Mask> Log<M> {
    /// The logs for Left and for Right, on boards of a frame.
    pub fn for_both(frame: Frame) -> [Log<M>; 2] {
        [frame, frame.transposed()].map(|frame| {
            let shard = |_| Mutex::new(Shard { entries: FxHashMap::default(), claims: Vec::new() });
            let words = 1 << (frame.columns * frame.rows / 4).min(LARGEST_FILTER);
            let filter = (0..words).map(|_| AtomicU64::new(0)).collect();
            let (bytes, lemmas) = Default::default();
            Log { frame, bytes, shards: (0..SHARDS).map(shard).collect(), filter, lemmas }
        })
    }

    pub fn key(&self, board: M) -> M {
        Images::of(self.frame, board).key()
    }

    pub fn add_lemma(&mut self, position: Position<M>, is_won: bool) {
        self.lemmas.insert((self.key(position.board), position.mover), is_won);
    }

    /// Whether the winner wins, if a lemma says.
    #[inline]
    pub fn lemma(&self, board: M, mover: Player) -> Option<bool> {
        if self.lemmas.is_empty() {
            return None;
        }
        self.lemmas.get(&(self.key(board), mover)).copied()
    }

    fn shard(&self, key: M) -> MutexGuard<'_, Shard<M>> {
        lock(&self.shards[(FxBuildHasher.hash_one(key) >> 40) as usize % SHARDS])
    }

    #[inline]
    fn filter_bit(&self, key: M) -> (&AtomicU64, u64) {
        let hash = FxBuildHasher.hash_one(key);
        (&self.filter[(hash >> 6) as usize & (self.filter.len() - 1)], 1 << (hash % 64))
    }

    #[inline]
    fn entry(&self, key: M) -> Option<Entry> {
        let (word, bit) = self.filter_bit(key);
        if word.load(Relaxed) & bit == 0 {
            None
        } else {
            self.shard(key).entries.get(&key).copied()
        }
    }

    /// Whether the loser, moving first, is known to lose. It is `false` if she is known to win, or
    /// if a search of this breadth or more has given up.
    #[inline]
    pub fn verdict(&self, key: M, breadth: u8) -> Option<bool> {
        self.lemmas.get(&(key, Right)).copied().or_else(|| match self.entry(key)? {
            Entry::Lost { .. } => Some(true),
            Entry::GivenUp(tried) => (tried >= breadth).then_some(false),
        })
    }

    /// Records the answers to all moves of a board, in the order of their bits. Cuts that agree
    /// wherever both matter are stored as one.
    pub fn add_loss(&self, board: M, reasons: Vec<Reason<M>>) {
        let (mut answers, mut cuts) = (Vec::new(), Vec::<Shared<M>>::new());
        for (bit, reason) in self.frame.moves(board, Right).members().zip(reasons) {
            let cut = reason.kept.map(|kept| {
                let moves = self.frame.moves(self.after(board, bit, reason.reply), Left);
                let cut = Shared { members: kept & moves, among: moves };
                cuts.iter_mut().position(|other| other.absorb(cut)).unwrap_or_else(|| {
                    cuts.push(cut);
                    cuts.len() - 1
                })
            });
            answers.push((reason.reply.unwrap_or(0), cut.map_or(0, |at| at as u16 + 1)));
        }
        let cuts = cuts.iter().map(|cut| cut.members.words()).collect();
        self.append(&Record { board: board.words(), finding: Finding::Lost { answers, cuts } });
    }

    pub fn give_up(&self, board: M, breadth: u8) {
        self.append(&Record { board: board.words(), finding: Finding::GivenUp(breadth) });
    }

    /// A loss is final. Two threads may both find it, and then the first one's counts.
    fn append(&self, record: &Record) {
        let key = self.key(M::from_words(&record.board));
        let encoded = bincode::serde::encode_to_vec(record, standard()).expect("a record encodes");
        let entries = &mut self.shard(key).entries;
        if matches!(entries.get(&key), Some(Entry::Lost { .. })) {
            return;
        }
        let mut bytes = lock(&self.bytes);
        let entry = match record.finding {
            Finding::Lost { .. } => Entry::Lost { offset: bytes.len() },
            Finding::GivenUp(breadth) => Entry::GivenUp(breadth),
        };
        bytes.extend(encoded);
        drop(bytes);
        entries.insert(key, entry);
        let (word, bit) = self.filter_bit(key);
        word.fetch_or(bit, Relaxed);
    }

    /// The board after a move of the loser's and a reply.
    pub fn after(&self, board: M, bit: u32, reply: Option<u16>) -> M {
        let board = self.frame.after(board, Right, bit);
        reply.map_or(board, |reply| self.frame.after(board, Left, reply.into()))
    }

    /// The board of a recorded loss, and the answers to its moves.
    pub fn loss(&self, key: M) -> Option<(M, Vec<Reason<M>>)> {
        let Entry::Lost { offset } = self.entry(key)? else { return None };
        let Record { board, finding } = self.record_at(offset)?.0;
        Some((M::from_words(&board), finding.reasons()?))
    }

    /// A record, and where the next begins.
    fn record_at(&self, offset: usize) -> Option<(Record, usize)> {
        let decoded = bincode::serde::decode_from_slice(&lock(&self.bytes)[offset..], standard());
        decoded.ok().map(|(record, length)| (record, offset + length))
    }

    pub fn records(&self) -> impl Iterator<Item = Record> {
        let all = std::iter::successors(self.record_at(0), |(_, next)| self.record_at(*next));
        all.map(|(record, _)| record)
    }

    /// The size of all records, in bytes.
    pub fn size(&self) -> usize {
        lock(&self.bytes).len()
    }

    /// Takes back a stored record, unless it rests on a lemma that has gone. Returns whether it is
    /// well formed.
    pub fn restore(&self, record: &Record) -> bool {
        let (frame, board) = (self.frame, M::from_words(&record.board));
        if board & !frame.full::<M>() != M::EMPTY {
            return false;
        }
        let mut is_founded = true;
        if let Finding::Lost { .. } = record.finding {
            let moves = frame.moves(board, Right);
            let is_whole = |reasons: &Vec<_>| reasons.len() == moves.count() as usize;
            let Some(reasons) = record.finding.reasons::<M>().filter(is_whole) else {
                return false;
            };
            for (bit, Reason { reply, kept }) in moves.members().zip(reasons) {
                let replies = frame.moves(frame.after(board, Right, bit), Left);
                if reply.map(u32::from).is_some_and(|bit| bit >= M::BITS || !replies.has(bit)) {
                    return false;
                }
                let rest = self.after(board, bit, reply);
                is_founded &= match (kept, reply) {
                    (Some(_), _) => true,
                    (None, Some(_)) => self.verdict(self.key(rest), 0) == Some(true),
                    (None, None) => self.lemma(rest, Left) == Some(true),
                };
            }
        }
        if is_founded {
            self.append(record);
        }
        true
    }

    /// Notes that a thread tries the reply that leads from one key to another. If one is trying a
    /// reply there already, it returns the key that this leads to.
    pub fn claim(&self, from: M, to: M) -> Option<M> {
        let claims = &mut self.shard(from).claims;
        let rival = claims.iter().find(|claim| claim.0 == from).map(|claim| claim.1);
        claims.extend(rival.is_none().then_some((from, to)));
        rival
    }

    pub fn release(&self, from: M, to: M) {
        self.shard(from).claims.retain(|&claim| claim != (from, to));
    }
}

impl Finding {
    fn reasons<M: Mask>(&self) -> Option<Vec<Reason<M>>> {
        let Finding::Lost { answers, cuts } = self else { return None };
        let reason = |&(reply, cut): &(u16, u16)| {
            let kept = match usize::from(cut).checked_sub(1) {
                Some(at) => Some(M::from_words(cuts.get(at)?)),
                None => None,
            };
            Some(Reason { reply: (reply != 0).then_some(reply), kept })
        };
        answers.iter().map(reason).collect()
    }
}

/// A set of moves that matters only among some, and so can stand for other sets too.
#[derive(Clone, Copy)]
pub(in crate::domineering) struct Shared<M> {
    pub members: M,
    pub among: M,
}

impl<M: Mask> Shared<M> {
    /// Makes this set stand for another as well, if they agree wherever both matter.
    #[inline]
    pub fn absorb(&mut self, other: Shared<M>) -> bool {
        let agrees = (self.members ^ other.members) & self.among & other.among == M::EMPTY;
        if agrees {
            *self =
                Shared { members: self.members | other.members, among: self.among | other.among };
        }
        agrees
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
