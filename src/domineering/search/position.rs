//! A position as both players see it. Each sees the board turned so that her own dominoes are
//! vertical, so one piece of code serves both. Left's view is the proof's.

use super::frame::Frame;
use super::mask::Mask;
use super::table::Key;
use crate::domineering::Player::{self, Left, Right};

#[derive(Clone, Copy)]
pub(in crate::domineering) struct Position<M> {
    pub frame: Frame,
    views: [M; 2],
    pub mover: Player,
}

/// The same cells in the transposed frame.
pub(super) fn transposed<M: Mask>(frame: Frame, cells: M) -> M {
    let turned = frame.transposed();
    let row =
        |y| ((cells >> (y * frame.stride())).low_word() & ((1 << frame.columns) - 1)).members();
    let bits = (0..frame.rows).flat_map(|y| row(y).map(move |x| x * turned.stride() + y));
    bits.fold(M::EMPTY, |set, bit| set | M::bit(bit))
}

impl<M: Mask> Position<M> {
    pub fn new(frame: Frame, board: M, mover: Player) -> Position<M> {
        Position { frame, views: [board, transposed(frame, board)], mover }
    }

    pub fn board(self) -> M {
        self.views[0]
    }

    pub fn view(self, player: Player) -> M {
        self.views[player as usize]
    }

    pub fn key(self) -> Key<M> {
        (self.frame.key(self.board()), self.mover)
    }

    /// The legal moves, as bits of the proof's frame.
    pub fn moves(self) -> impl Iterator<Item = u32> {
        self.frame.moves(self.board(), self.mover).members()
    }

    /// The column and the row of a bit in a player's view.
    pub fn seen_by(self, player: Player, bit: u32) -> (u32, u32) {
        let (x, y) = (bit % self.frame.stride(), bit / self.frame.stride());
        if player == Left { (x, y) } else { (y, x) }
    }

    pub fn after(self, bit: u32) -> Position<M> {
        let (turned, (x, y)) = (self.frame.transposed(), self.seen_by(Right, bit));
        let views = [
            self.frame.after(self.views[0], self.mover, bit),
            turned.after(self.views[1], self.mover.opponent(), y * turned.stride() + x),
        ];
        Position { views, mover: self.mover.opponent(), ..self }
    }
}
