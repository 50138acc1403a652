//! A board of a frame with a player to move, and its mirror images.
//!
//! Each player has a view of the board in which her own dominoes are vertical, so one piece of code
//! serves both. Left's view is the proof's.

use super::frame::Frame;
use super::mask::Mask;
use crate::domineering::Player;

#[derive(Clone, Copy)]
pub(in crate::domineering) struct Position<M> {
    pub frame: Frame,
    pub board: M,
    pub mover: Player,
}

/// The four mirror images of a board within its frame. The least is its key.
#[derive(Clone, Copy)]
pub(super) struct Images<M>([M; 4]);

impl<M: Mask> Position<M> {
    pub fn after(self, bit: u32) -> Position<M> {
        let board = self.frame.after(self.board, self.mover, bit);
        Position { board, mover: self.mover.opponent(), ..self }
    }

    /// The same position with this player in the part of Left. Done twice, it changes nothing.
    pub fn seen_by(self, player: Player) -> Position<M> {
        match player {
            Player::Left => self,
            Player::Right => Position {
                frame: self.frame.transposed(),
                board: self.frame.transpose(self.board),
                mover: self.mover.opponent(),
            },
        }
    }
}

impl<M: Mask> Images<M> {
    #[inline]
    pub fn of(frame: Frame, board: M) -> Images<M> {
        let last = frame.rows * frame.stride() - 2;
        let half_turn = |cells: M| cells.reversed() >> (M::BITS - 1 - last);
        let flipped = frame.flipped(board);
        Images([board, flipped, half_turn(board), half_turn(flipped)])
    }

    /// The images once some of the cells are covered.
    #[inline]
    pub fn without(&self, cells: &Images<M>) -> Images<M> {
        Images(std::array::from_fn(|at| self.0[at] ^ cells.0[at]))
    }

    #[inline]
    pub fn key(&self) -> M {
        let [a, b, c, d] = self.0;
        a.min(b).min(c.min(d))
    }
}
