//! A lower bound on what a board is worth to the vertical player, who is here called Left.
//!
//! It starts from the best staggered cut into strips. Where that falls short, neighbouring pieces
//! are joined again, the greatest gain in mean first, as long as they stay small. Joining gives
//! Left moves back, so it never hurts her.

use super::chart::Chart;
use super::frame::Frame;
use super::mask::Mask;
use super::strips::{MOVE, Score, Strips, score_of};
use super::sums::{Profile, Summand};
use crate::domineering::Player::{self, Left, Right};

/// A sum whose estimated stop is further behind is neither played out nor improved.
const HOPELESS: Score = MOVE;

/// Two pieces that could be joined, and the value of their union.
#[derive(Clone, Copy)]
struct Join<M> {
    union: M,
    term: Summand,
    gain: i64,
}

pub(super) struct Bound<M> {
    pub chart: Chart,
    pub strips: Strips<M>,
    /// The cut that is being judged. A single cell is a piece too, since it can be joined.
    pieces: Vec<(M, Summand)>,
    joins: Vec<Join<M>>,
    shapes: Vec<Profile>,
}

impl<M: Mask> Bound<M> {
    pub fn new(frame: Frame) -> Bound<M> {
        let (pieces, joins, shapes) = Default::default();
        Bound { chart: Chart::new(frame), strips: Strips::new(frame), pieces, joins, shapes }
    }

    pub fn survey(&mut self, board: M) -> Score {
        self.chart.survey(board, &mut self.strips)
    }

    /// The vertical moves that a winning cut keeps, with no joined piece above `largest` cells.
    pub fn judge(&mut self, board: M, starter: Player, largest: u32) -> Option<M> {
        let score = self.survey(board);
        if score < -HOPELESS - if starter == Left { 3 * MOVE / 2 } else { 0 } {
            return None;
        }
        let (frame, kept) = (self.strips.frame, self.chart.kept(&mut self.strips));
        if starter == Left && score > 0 {
            return Some(kept);
        }
        self.pieces.clear();
        let pieces = frame.pieces(kept, frame.moves(board, Right));
        self.pieces.extend(pieces.map(|piece| (piece, self.strips.term(piece))));
        match self.standing(starter) {
            None => None,
            Some(true) => Some(kept),
            Some(false) => self.rejoin(board, kept, starter, largest),
        }
    }

    fn mean(&self) -> i64 {
        self.pieces.iter().map(|(_, term)| term.1).sum()
    }

    /// Whether Left wins the pieces, unless she is so far behind that it is not worth a try.
    fn standing(&mut self, starter: Player) -> Option<bool> {
        let (mean, sums) = (self.mean(), &mut self.strips.sums);
        self.shapes.clear();
        self.shapes.extend(self.pieces.iter().filter_map(|(_, term)| term.0));
        self.shapes.sort_unstable();
        let initiative = self.shapes.iter().fold(0, |rest, &shape| sums.temperature(shape) - rest);
        let sign = if starter == Left { 1 } else { -1 };
        let hopeful = score_of(mean + sign * initiative) >= -HOPELESS;
        hopeful
            .then(|| sums.starter_wins(&mut self.shapes, starter, sign * mean) == (starter == Left))
    }

    fn rejoin(&mut self, board: M, mut kept: M, starter: Player, largest: u32) -> Option<M> {
        let frame = self.strips.frame;
        let single = self.pieces.iter().fold(board, |rest, (piece, _)| rest ^ *piece);
        self.pieces.extend(single.members().map(|bit| (M::bit(bit), (None, 0))));
        self.joins.clear();
        (1..self.pieces.len()).for_each(|at| self.propose(at, largest));
        let mut joined = false;
        while let Some(&join) =
            self.joins.iter().max_by_key(|join| (join.gain, !join.union.count()))
        {
            self.pieces.retain(|(piece, _)| *piece & join.union == M::EMPTY);
            self.joins.retain(|other| other.union & join.union == M::EMPTY);
            self.pieces.push((join.union, join.term));
            (kept, joined) = (kept | frame.moves(join.union, Left), true);
            if starter == Left && self.mean() > 0 {
                return Some(kept);
            }
            self.propose(self.pieces.len() - 1, largest);
        }
        let wins = joined && self.standing(starter) == Some(true);
        wins.then_some(kept)
    }

    /// Lists the joins of one piece with those before it.
    fn propose(&mut self, at: usize, largest: u32) {
        let ((piece, own), stride) = (self.pieces[at], self.strips.frame.stride());
        let beside = piece << stride | piece >> stride;
        for &(other, (_, mean)) in &self.pieces[..at] {
            let union = piece | other;
            if beside & other != M::EMPTY && union.count() <= largest {
                let term = self.strips.term(union);
                self.joins.push(Join { union, term, gain: term.1 - own.1 - mean });
            }
        }
    }
}
