//! One thread's depth-first search for a proof that one player wins. It works in her view, where she
//! is Left. Where it finds none it gives up, which proves nothing unless it has left no reply out.
//!
//! Threads share the log, and all start from the same position. Each puts off a move that another is
//! answering, unless it is the hardest. When none else is left, it helps with the same reply.

use super::appraisal::Move;
use super::bound::{Bound, Bounds};
use super::cut::Effort;
use super::log::{Log, Reason};
use super::mask::Mask;
use super::order::{self, BREADTHS, Guide, Tally};
use super::position::Images;
use crate::domineering::Player::{self, Left, Right};
use crate::{Error, Limits};
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// The other threads are looked at once in this many positions.
const POSITIONS_PER_POLL: u64 = 64;

/// The most cells of a joined piece, from a number of positions on. Larger pieces prune more, but
/// their values cost the search and the proof more, which only a long search pays back.
const JOINED_CELLS: [(u64, u32); 4] = [(0, 12), (8_000, 14), (50_000, 16), (200_000, 18)];

/// The answers to siblings that are tried again.
const MOST_REPEATED: usize = 4;

pub(super) enum Halt {
    Limit(Error),
    /// Another thread has the answer, or the positions that were allowed are used up.
    Yield,
    /// Another thread has settled the board at this depth of the line.
    Overtaken(usize),
}

/// What the threads of one attempt share.
pub(super) struct Task<'a, M> {
    pub log: &'a Log<M>,
    pub board: M,
    pub goal: Goal,
    /// An index into the breadths.
    pub breadth: u8,
    pub limits: &'a Limits,
    /// The positions of the whole search so far, and the number at which this attempt yields.
    pub positions: &'a AtomicU64,
    pub allowed: u64,
    pub is_over: AtomicBool,
}

#[derive(Clone, Copy)]
pub(super) enum Goal {
    /// To win with this starter.
    Win(Player),
    /// To start and win, and to name the move.
    Opening,
}

enum Response<M> {
    Found(Reason<M>),
    NotFound,
    /// Another thread is looking for it.
    Deferred,
}

/// A board of the present line, with the loser to move.
struct Stage<M> {
    key: M,
    moves: usize,
    answered: usize,
}

/// How the other moves of the last board were answered.
struct Siblings<M> {
    /// Replies with cuts, the latest to succeed first.
    cuts: Vec<(Option<u16>, M)>,
    searched: Tally,
}

pub(super) struct Searcher<'a, M> {
    task: &'a Task<'a, M>,
    bounds: &'a mut Bounds<M>,
    /// For each bit, the images of the vertical domino with this head.
    dominoes: Vec<Images<M>>,
    guide: Guide,
    effort: Effort,
    positions: u64,
    line: Vec<Stage<M>>,
    /// The replies that have won by search, for each depth.
    habits: Vec<Tally>,
}

fn effort_after(positions: u64) -> Effort {
    let reached = JOINED_CELLS.iter().take_while(|&&(least, _)| least <= positions);
    Effort { cells: reached.fold(0, |_, &(_, cells)| cells), persists: true }
}

impl Halt {
    pub fn into_error(self) -> Error {
        if let Halt::Limit(error) = self {
            error
        } else {
            Error::undecided("the search was stopped")
        }
    }
}

impl<M: Mask> Siblings<M> {
    fn new() -> Siblings<M> {
        Siblings { cuts: Vec::new(), searched: Tally::default() }
    }

    fn remember(&mut self, reply: Option<u16>, kept: M) -> Response<M> {
        self.cuts.insert(0, (reply, kept));
        Response::Found(Reason { reply, kept: Some(kept) })
    }
}

impl<'a, M: Mask> Searcher<'a, M> {
    pub fn new(task: &'a Task<'a, M>, bounds: &'a mut Bounds<M>) -> Searcher<'a, M> {
        let frame = task.log.frame;
        let domino = |bit| {
            let cells = M::bit(bit) | M::bit(bit) >> frame.stride();
            Images::of(frame, cells & frame.full())
        };
        Searcher {
            task,
            bounds,
            dominoes: (0..frame.bits()).map(domino).collect(),
            guide: Guide::new(frame, BREADTHS[usize::from(task.breadth)]),
            effort: effort_after(task.positions.load(Relaxed)),
            positions: 0,
            line: Vec::new(),
            habits: (0..=frame.bits() / 4).map(|_| Tally::default()).collect(),
        }
    }

    /// Why the winner reaches the goal of the task, if this search finds that she does.
    pub fn run(&mut self) -> Result<Option<Reason<M>>, Halt> {
        let Task { log, board, goal, .. } = *self.task;
        let siblings = &mut Siblings::new();
        let response = match goal {
            Goal::Win(Right) if log.lemma(board, Right) == Some(true) => {
                Response::Found(Reason::KNOWN)
            }
            Goal::Win(Right) => return self.win_second(board),
            Goal::Win(Left) => self.answer(board, siblings, false)?,
            Goal::Opening => match self.move_to_loss(board) {
                Some(reason) => Response::Found(reason),
                None => self.reply(board, siblings, false)?,
            },
        };
        Ok(if let Response::Found(reason) = response { Some(reason) } else { None })
    }

    fn bound(&mut self) -> &mut Bound<M> {
        self.bounds.of(self.task.log.frame)
    }

    fn judge(&mut self, board: M, starter: Player) -> Option<M> {
        let effort = self.effort;
        self.bound().judge(board, starter, effort)
    }

    /// Why the winner wins moving second: by a cut, or by an answer to each move.
    fn win_second(&mut self, board: M) -> Result<Option<Reason<M>>, Halt> {
        Ok(match self.judge(board, Right) {
            Some(kept) => Some(Reason { reply: None, kept: Some(kept) }),
            None => self.refute(board)?.then_some(Reason::KNOWN),
        })
    }

    /// Whether each of the loser's moves has an answer. The log gets the result.
    fn refute(&mut self, board: M) -> Result<bool, Halt> {
        let Task { log, breadth, .. } = *self.task;
        let key = log.key(board);
        if let Some(verdict) = log.verdict(key, breadth) {
            return Ok(verdict);
        }
        let depth = self.line.len();
        let moves = log.frame.moves(board, Right).count() as usize;
        self.line.push(Stage { key, moves, answered: 0 });
        let answers = self.answer_all(board);
        self.line.pop();
        match answers {
            Ok(Some(answers)) => log.add_loss(board, answers),
            Ok(None) => log.give_up(board, breadth),
            Err(Halt::Overtaken(settled)) if settled == depth => {}
            Err(halt) => return Err(halt),
        }
        Ok(log.verdict(key, breadth) == Some(true))
    }

    /// The answers to the loser's moves, in the order of their bits.
    fn answer_all(&mut self, board: M) -> Result<Option<Vec<Reason<M>>>, Halt> {
        let Some(threats) = self.threats(board) else { return Ok(None) };
        let (mut siblings, mut answers) = (Siblings::new(), Vec::with_capacity(threats.len()));
        let mut waiting: VecDeque<_> =
            threats.iter().enumerate().map(|(at, &bit)| (bit, at > 0)).collect();
        let depth = self.line.len() - 1;
        while let Some((bit, may_wait)) = waiting.pop_front() {
            let rest = self.task.log.frame.after(board, Right, bit);
            match self.answer(rest, &mut siblings, may_wait)? {
                Response::Found(reason) => answers.push((bit, reason)),
                Response::NotFound => return Ok(None),
                Response::Deferred => waiting.push_back((bit, false)),
            }
            self.line[depth].answered = answers.len();
        }
        answers.sort_unstable_by_key(|answer| answer.0);
        Ok(Some(answers.into_iter().map(|answer| answer.1).collect()))
    }

    /// The loser's moves, hardest first, unless she wins by a lemma or a cut, or seems to win.
    fn threats(&mut self, board: M) -> Option<Vec<u32>> {
        let (log, frame) = (self.task.log, self.task.log.frame);
        let escapes = |bit| log.lemma(frame.after(board, Right, bit), Left) == Some(false);
        let (bound, view) = (self.bounds.of(frame.transposed()), frame.transpose(board));
        if frame.moves(board, Right).members().any(escapes) || bound.is_plain_win(view) {
            return None;
        }
        self.guide.threats(board, self.bounds)
    }

    /// Why the winner wins moving first. The cheapest reasons are tried first.
    fn answer(
        &mut self,
        board: M,
        siblings: &mut Siblings<M>,
        may_wait: bool,
    ) -> Result<Response<M>, Halt> {
        self.count_position()?;
        if let Some(is_won) = self.task.log.lemma(board, Left) {
            return Ok(if is_won { Response::Found(Reason::KNOWN) } else { Response::NotFound });
        }
        if let Some(reason) = self.repeat(board, siblings).or_else(|| self.move_to_loss(board)) {
            return Ok(Response::Found(reason));
        }
        match self.judge(board, Left) {
            Some(kept) => Ok(siblings.remember(None, kept)),
            None => self.reply(board, siblings, may_wait),
        }
    }

    /// One of the latest replies and cuts that answered a sibling, if it wins here too.
    fn repeat(&mut self, board: M, siblings: &mut Siblings<M>) -> Option<Reason<M>> {
        let (frame, effort, bound) = (self.task.log.frame, self.effort, self.bound());
        let holds = |&(reply, kept): &(Option<u16>, M)| match reply.map(u32::from) {
            None => bound.holds(board, kept, Left, effort),
            Some(bit) => {
                frame.moves(board, Left).has(bit)
                    && bound.holds(frame.after(board, Left, bit), kept, Right, effort)
            }
        };
        let at = siblings.cuts.iter().take(MOST_REPEATED).position(holds)?;
        siblings.cuts[..=at].rotate_right(1);
        let (reply, kept) = siblings.cuts[0];
        Some(Reason { reply, kept: Some(kept) })
    }

    /// A move to a board that is known to be lost.
    fn move_to_loss(&self, board: M) -> Option<Reason<M>> {
        let log = self.task.log;
        let images = Images::of(log.frame, board);
        let is_lost = |&bit: &u32| log.verdict(self.key_after(&images, bit), 0) == Some(true);
        let bit = log.frame.moves(board, Left).members().find(is_lost)?;
        Some(Reason { reply: Some(bit as u16), kept: None })
    }

    #[inline]
    fn key_after(&self, images: &Images<M>, bit: u32) -> M {
        images.without(&self.dominoes[bit as usize]).key()
    }

    /// A move after which the winner wins by a cut, or else by search.
    fn reply(
        &mut self,
        board: M,
        siblings: &mut Siblings<M>,
        may_wait: bool,
    ) -> Result<Response<M>, Halt> {
        let tallies = [&self.habits[self.line.len()], &siblings.searched];
        let mut replies = self.guide.replies(board, tallies, self.bounds);
        for bit in order::near_a_cut(&replies) {
            if let Some(kept) = self.judge(self.task.log.frame.after(board, Left, bit), Right) {
                return Ok(siblings.remember(Some(bit as u16), kept));
            }
        }
        replies.retain(|reply| self.guide.is_worth_a_search(reply));
        self.search(board, replies, siblings, may_wait)
    }

    /// Tries replies in turn. One that another thread is trying comes first.
    fn search(
        &mut self,
        board: M,
        mut replies: Vec<Move>,
        siblings: &mut Siblings<M>,
        may_wait: bool,
    ) -> Result<Response<M>, Halt> {
        let log = self.task.log;
        let images = Images::of(log.frame, board);
        while let Some(best) = replies.first() {
            let rival = log.claim(images.key(), self.key_after(&images, best.bit));
            if rival.is_some() && may_wait {
                return Ok(Response::Deferred);
            }
            let is_rival = |step: &Move| Some(self.key_after(&images, step.bit)) == rival;
            let bit = replies.remove(replies.iter().position(is_rival).unwrap_or(0)).bit;
            let result = self.win_second(log.frame.after(board, Left, bit));
            log.release(images.key(), self.key_after(&images, bit));
            match result? {
                Some(Reason { kept: Some(kept), .. }) => {
                    return Ok(siblings.remember(Some(bit as u16), kept));
                }
                Some(_) => {
                    self.habits[self.line.len()].count(bit);
                    siblings.searched.count(bit);
                    return Ok(Response::Found(Reason { reply: Some(bit as u16), kept: None }));
                }
                None => {}
            }
        }
        Ok(Response::NotFound)
    }

    fn count_position(&mut self) -> Result<(), Halt> {
        self.task.limits.poll().map_err(Halt::Limit)?;
        self.positions += 1;
        if !self.positions.is_multiple_of(POSITIONS_PER_POLL) {
            return Ok(());
        }
        let Task { log, breadth, limits, allowed, .. } = *self.task;
        let all = self.task.positions.fetch_add(POSITIONS_PER_POLL, Relaxed);
        self.effort = effort_after(all);
        if all.is_multiple_of(POSITIONS_PER_POLL << 7) {
            let busy = self.line.iter().filter(|stage| stage.answered > 0).take(3);
            let places = Vec::from_iter(busy.map(|at| format!("{}/{}", at.answered, at.moves)));
            limits
                .report_progress(format!("{all} positions; moves answered: {}", places.join(", ")));
        }
        if all >= allowed || self.task.is_over.load(Relaxed) {
            return Err(Halt::Yield);
        }
        let settled = self.line.iter().position(|stage| log.verdict(stage.key, breadth).is_some());
        settled.map_or(Ok(()), |depth| Err(Halt::Overtaken(depth)))
    }
}
