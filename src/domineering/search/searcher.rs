//! One thread's depth-first search.
//!
//! Threads share the table, and all start from the same position. Each puts off a move that another
//! is working on, unless it is the first, which alone may settle the matter.

use super::bound::Bound;
use super::frame::Frame;
use super::mask::Mask;
use super::order::{self, Move};
use super::position::{Position, transposed};
use super::strips::MOVE;
use super::table::{Loss, LossTable, Reason};
use crate::domineering::Player::{self, Left, Right};
use crate::{Error, Limits};
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// The limits are looked at once in this many nodes.
const NODES_PER_POLL: u64 = 32;

/// The most cells of a joined piece, from a number of nodes on. Larger pieces prune more, but their
/// values cost the search and the proof more, which only a long search pays back.
const JOINED_CELLS: [(u64, u32); 4] = [(0, 12), (10_000, 14), (100_000, 16), (3_000_000, 18)];

pub(super) enum Halt {
    Limit(Error),
    /// Another thread has the answer, or the nodes that were allowed are used up.
    Yield,
}

#[derive(Default)]
pub(super) struct Teamwork {
    pub nodes: AtomicU64,
    pub over: AtomicBool,
}

pub(super) struct Searcher<'a, M> {
    /// The bound for each player, or one for both in a square frame.
    bounds: Vec<Bound<M>>,
    table: &'a LossTable<M>,
    progress: Arc<Teamwork>,
    limits: &'a Limits,
    nodes: u64,
    allowed: u64,
    joined_cells: u32,
    /// For each position on the present line: the moves that are answered, and all its moves.
    line: Vec<(usize, usize)>,
    /// After a stop, the lost positions that the answers so far lead to.
    pub trail: Vec<Position<M>>,
}

/// The winner has nothing to add: the position is in the table.
const fn known<M>() -> Reason<M> {
    Reason { reply: None, cut: None }
}

impl<'a, M: Mask> Searcher<'a, M> {
    pub fn new(
        frame: Frame,
        table: &'a LossTable<M>,
        progress: &Arc<Teamwork>,
        limits: &'a Limits,
    ) -> Searcher<'a, M> {
        let mut frames = vec![frame, frame.transposed()];
        frames.dedup();
        Searcher {
            bounds: frames.into_iter().map(Bound::new).collect(),
            table,
            progress: Arc::clone(progress),
            limits,
            nodes: 0,
            allowed: 0,
            joined_cells: JOINED_CELLS[0].1,
            line: Vec::new(),
            trail: Vec::new(),
        }
    }

    fn bound(&mut self, player: Player) -> &mut Bound<M> {
        let at = player as usize % self.bounds.len();
        &mut self.bounds[at]
    }

    pub fn ranked(&mut self, position: Position<M>) -> Vec<Move> {
        order::ranked(position, self.bound(position.mover))
    }

    /// Searches until the position is settled, or until this searcher has seen `allowed` nodes.
    pub fn run(&mut self, position: Position<M>, allowed: u64) -> Result<(bool, Reason<M>), Halt> {
        self.allowed = allowed;
        self.line.clear();
        self.trail.clear();
        self.settle(position)
    }

    /// A cut with which a player wins.
    fn cut(&mut self, position: Position<M>, player: Player) -> Option<Reason<M>> {
        let (starter, cells) =
            (if position.mover == player { Left } else { Right }, self.joined_cells);
        let kept = self.bound(player).judge(position.view(player), starter, cells)?;
        let kept =
            if player == Left { kept } else { transposed(position.frame.transposed(), kept) };
        let moves = position.frame.moves(position.board(), player);
        Some(Reason { reply: None, cut: Some((moves & !kept, moves)) })
    }

    /// Why the mover loses, if that needs no search.
    pub fn evident_loss(&mut self, position: Position<M>) -> Option<Reason<M>> {
        let cut = self.cut(position, position.mover.opponent());
        cut.or_else(|| self.table.is_lost(position.key()).then(known))
    }

    /// A move to a position that is known to be lost.
    fn move_to_loss(&self, position: Position<M>) -> Option<u32> {
        let (frame, mover, board) = (position.frame, position.mover, position.board());
        let flipped = frame.flipped(board);
        position.moves().find(|&bit| {
            let (x, y) = position.seen_by(Left, bit);
            let image = (frame.rows - y - u32::from(mover == Right)) * frame.stride() + x;
            let key =
                frame.key_with(frame.after(board, mover, bit), frame.after(flipped, mover, image));
            self.table.is_lost((key, mover.opponent()))
        })
    }

    /// Whether the mover wins, and why the winner does.
    fn settle(&mut self, position: Position<M>) -> Result<(bool, Reason<M>), Halt> {
        let (key, mover) = (position.key(), position.mover);
        let by_move =
            |bit: u32, reason: Reason<M>| Ok((true, Reason { reply: Some(bit as u16), ..reason }));
        if self.table.is_lost(key) {
            return Ok((false, known()));
        } else if self.table.lemmas.contains_key(&key) {
            return Ok((true, known()));
        } else if let Some(reason) = self.cut(position, mover) {
            return Ok((true, reason));
        } else if let Some(bit) = self.move_to_loss(position) {
            return by_move(bit, known());
        } else if let Some(reason) = self.cut(position, mover.opponent()) {
            return Ok((false, reason));
        }
        self.count_node()?;
        let moves = self.ranked(position);
        for step in moves.iter().filter(|step| step.own >= -MOVE / 2) {
            if let Some(reason) = self.cut(position.after(step.bit), mover) {
                return by_move(step.bit, reason);
            }
        }
        match self.try_moves(position, &moves)? {
            Some((bit, reason)) => by_move(bit, reason),
            None => Ok((false, known())),
        }
    }

    /// Finds a winning move, or records the position as lost.
    fn try_moves(
        &mut self,
        position: Position<M>,
        moves: &[Move],
    ) -> Result<Option<(u32, Reason<M>)>, Halt> {
        let (start, mut answers) = (self.nodes, Vec::with_capacity(moves.len()));
        let mut waiting =
            VecDeque::from_iter(moves.iter().enumerate().map(|(at, step)| (step.bit, at > 0)));
        while let Some((bit, may_wait)) = waiting.pop_front() {
            let child = position.after(bit);
            let key = child.key();
            let claimed = self.table.claim(key);
            if !claimed && may_wait {
                waiting.push_back((bit, false));
                continue;
            }
            self.line.push((answers.len(), moves.len()));
            let result = self.settle(child);
            self.line.pop();
            if claimed {
                self.table.release(key);
            }
            match result {
                Ok((true, reason)) => answers.push((bit, reason)),
                Ok((false, reason)) => return Ok(Some((bit, reason))),
                Err(stop) => {
                    let replies =
                        answers.iter().filter_map(|(bit, reason)| Some((*bit, reason.reply?)));
                    self.trail.extend(
                        replies.map(|(bit, reply)| position.after(bit).after(reply.into())),
                    );
                    return Err(stop);
                }
            }
        }
        answers.sort_unstable_by_key(|answer| answer.0);
        let reasons = answers.into_iter().map(|answer| answer.1);
        self.table
            .insert(position.key(), Loss::new(position.board(), reasons, 1 + self.nodes - start));
        Ok(None)
    }

    fn count_node(&mut self) -> Result<(), Halt> {
        self.nodes += 1;
        if !self.nodes.is_multiple_of(NODES_PER_POLL) {
            return Ok(());
        }
        let all = self.progress.nodes.fetch_add(NODES_PER_POLL, Relaxed);
        let reached = JOINED_CELLS.iter().take_while(|(nodes, _)| *nodes <= all);
        self.joined_cells = reached.fold(0, |_, &(_, cells)| cells);
        if all.is_multiple_of(NODES_PER_POLL << 7) {
            let busy = self.line.iter().filter(|(answered, _)| *answered > 0).take(3);
            let places = Vec::from_iter(busy.map(|(answered, all)| format!("{answered}/{all}")));
            self.limits
                .report_progress(format!("{all} positions; moves answered: {}", places.join(", ")));
        }
        self.limits.poll().map_err(Halt::Limit)?;
        if self.nodes > self.allowed || self.progress.over.load(Relaxed) {
            Err(Halt::Yield)
        } else {
            Ok(())
        }
    }
}
