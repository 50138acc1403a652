//! The order in which moves are tried.

use super::bound::Bound;
use super::frame::Frame;
use super::mask::Mask;
use super::position::Position;
use super::strips::{MOVE, Score};
use crate::domineering::Player::{self, Left, Right};

/// The weights of two further signs of a good move, beside the mean of the mover's cut.
const MOBILITY: Score = 3 * MOVE / 10;
const INWARDNESS: Score = MOVE / 80;

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub bit: u32,
    /// The mean of the mover's best cut after the move.
    pub own: Score,
    /// What else speaks for the move, in the same units.
    pub bonus: Score,
}

impl Move {
    pub fn rank(&self) -> Score {
        -(self.own + self.bonus)
    }
}

/// The mover's moves, best first.
pub(super) fn ranked<M: Mask>(position: Position<M>, bound: &mut Bound<M>) -> Vec<Move> {
    bound.survey(position.view(position.mover));
    bound.chart.descend(&mut bound.strips);
    let mut moves = Vec::from_iter(position.moves().map(|bit| {
        let (x, y) = position.seen_by(position.mover, bit);
        Move { bit, own: bound.chart.after_own(x, y, &mut bound.strips), bonus: 0 }
    }));
    let best = moves.iter().map(|step| step.own).max().unwrap_or(0);
    let before = mobility(position);
    for step in moves.iter_mut().filter(|step| step.own >= best - MOVE) {
        let gain = -mobility(position.after(step.bit)) - before;
        step.bonus = MOVE + gain * MOBILITY - inwardness(position, step.bit) * INWARDNESS;
    }
    moves.sort_by_key(Move::rank);
    moves
}

/// The dominoes that the mover could place, counting twice those that cannot be taken from her,
/// less the same for her opponent.
fn mobility<M: Mask>(position: Position<M>) -> Score {
    // A player's dominoes are horizontal in the other's view.
    let count = |player: Player| {
        let frame = if player == Right { position.frame } else { position.frame.transposed() };
        let board = position.view(player.opponent());
        let sheltered = board & !(board << frame.stride()) & !(board >> frame.stride());
        packing(frame, board) + packing(frame, sheltered)
    };
    count(position.mover) - count(position.mover.opponent())
}

/// The most horizontal dominoes that fit.
fn packing<M: Mask>(frame: Frame, cells: M) -> Score {
    let (mut moves, mut placed) = (frame.moves(cells, Right), M::EMPTY);
    while moves != M::EMPTY {
        let first = moves & !(moves << 1);
        (moves, placed) = (moves & !(first | first << 1), placed | first);
    }
    placed.count() as Score
}

/// A move's distance from the nearest corner. Breaking ties by it leads lines of play together.
fn inwardness<M: Mask>(position: Position<M>, bit: u32) -> Score {
    let frame = if position.mover == Left { position.frame } else { position.frame.transposed() };
    let (x, y) = position.seen_by(position.mover, bit);
    (x.min(frame.columns - 1 - x) + (y - 1).min(frame.rows - 1 - y)) as Score
}
