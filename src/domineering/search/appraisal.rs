//! What speaks for each move of the vertical player: the cuts, the mobility and the network.

use super::bound::Bounds;
use super::frame::Frame;
use super::mask::Mask;
use super::network::{Features, Network, Windows};
use super::strips::{MOVE, Score};
use crate::domineering::Player::{self, Left, Right};

/// A move, and how things stand after it.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub bit: u32,
    /// The mean of the mover's best cut into strips, and that of her opponent's.
    pub own: Score,
    pub other: Score,
    pub mobility: i32,
    /// The log-odds that the mover wins.
    pub odds: f32,
}

impl Move {
    pub fn features(&self) -> Features {
        let [own, other] = [self.own, self.other].map(|score| score as f32 / MOVE as f32 + 1.0);
        [own, other, self.mobility as f32 / 2.0, 1.0]
    }
}

/// The vertical moves whose cut is within `slack` of the best one's.
pub(super) fn appraise<M: Mask>(
    (frame, board): (Frame, M),
    slack: Score,
    bounds: &mut Bounds<M>,
    network: &Network,
) -> Vec<Move> {
    let bound = bounds.of(frame);
    let mut moves = Vec::from_iter(frame.moves(board, Left).members().map(|bit| {
        let own = bound.score_after(board, Left, bit);
        Move { bit, own, other: 0, mobility: 0, odds: 0.0 }
    }));
    let best = moves.iter().map(|step| step.own).max().unwrap_or(0);
    moves.retain(|step| best - step.own <= slack);

    let (bound, transposed) = (bounds.of(frame.transposed()), frame.transpose(board));
    let windows = Windows::of(frame, board);
    let sum = network.sum(&windows);
    for step in &mut moves {
        step.other = bound.score_after(transposed, Right, frame.transpose_bit(step.bit));
        step.mobility = mobility(frame, frame.after(board, Left, step.bit));
        let sum = network.sum_after(&sum, &windows, frame.cell(step.bit));
        step.odds = network.layers(sum, &step.features()).odds;
    }
    moves
}

/// The dominoes that Left could place, counting twice those that cannot be taken from her, less
/// the same for Right.
fn mobility<M: Mask>(frame: Frame, board: M) -> i32 {
    let count = |player: Player| {
        let across = frame.reach(player.opponent());
        let sheltered = board & !(board << across) & !(board >> across);
        packing(frame, board, player) + packing(frame, sheltered, player)
    };
    count(Left) - count(Right)
}

/// The most dominoes of a player's that fit.
#[inline]
fn packing<M: Mask>(frame: Frame, cells: M, player: Player) -> i32 {
    let (mut moves, mut placed, reach) =
        (frame.moves(cells, player), M::EMPTY, frame.reach(player));
    while moves != M::EMPTY {
        let first = moves & !(moves << reach);
        (moves, placed) = (moves & !(first | first << reach), placed | first);
    }
    placed.count() as i32
}
