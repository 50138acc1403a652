//! The rectangle of a proof, in which a board is a set of bits: (x, y) is bit `y * stride + x`.
//! One column stays empty, so that no row runs into the next.

use super::mask::Mask;
use crate::Error;
use crate::checker::domineering::Proof;
use crate::domineering::{Board, Cell, Player};

/// The checker's limit on the bits of a frame.
const MOST_BITS: u64 = 1 << 14;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::domineering) struct Frame {
    pub columns: u32,
    pub rows: u32,
}

impl Frame {
    /// The least frame that holds boards of these extents, one at a time.
    pub fn around(extents: impl IntoIterator<Item = (u64, u64)>) -> Result<Frame, Error> {
        let (columns, rows) = extents.into_iter().fold((1, 1), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        if columns.saturating_add(1).saturating_mul(rows) > MOST_BITS {
            let limit = format!(
                "{rows} rows by {columns} columns do not fit the {MOST_BITS} bits of a proof's frame"
            );
            return Err(Error::undecided(limit));
        }
        Ok(Frame { columns: columns as u32, rows: rows as u32 })
    }

    #[inline]
    pub fn stride(self) -> u32 {
        self.columns + 1
    }

    /// The bits that a mask needs. A shift by one row has to be a legal one, even in a single row.
    pub fn bits(self) -> u32 {
        self.stride() * self.rows.max(2)
    }

    pub fn empty_proof(self) -> Proof {
        Proof { frame: (self.columns as u16, self.rows as u16), ..Proof::default() }
    }

    pub fn transposed(self) -> Frame {
        Frame { columns: self.rows, rows: self.columns }
    }

    pub fn bit(self, (x, y): Cell) -> u32 {
        y as u32 * self.stride() + x as u32
    }

    /// The set of some cells of the frame.
    pub fn draw<M: Mask>(self, cells: impl IntoIterator<Item = Cell>) -> M {
        cells.into_iter().fold(M::EMPTY, |set, cell| set | M::bit(self.bit(cell)))
    }

    /// A board that fits in the frame, moved to its corner.
    pub fn place<M: Mask>(self, board: &Board) -> M {
        let [(left, bottom), _] = board.bounds().unwrap_or_default();
        self.draw(board.cells().iter().map(|(x, y)| (x - left, y - bottom)))
    }

    #[inline]
    pub fn reach(self, player: Player) -> u32 {
        if player == Player::Left { self.stride() } else { 1 }
    }

    #[inline]
    pub fn moves<M: Mask>(self, board: M, player: Player) -> M {
        board & board << self.reach(player)
    }

    #[inline]
    pub fn after<M: Mask>(self, board: M, player: Player, bit: u32) -> M {
        board ^ M::bit(bit) ^ M::bit(bit - self.reach(player))
    }

    /// The board with top and bottom exchanged.
    #[inline]
    pub fn flipped<M: Mask>(self, board: M) -> M {
        let row = !(!M::EMPTY << self.stride());
        (0..self.rows)
            .fold(M::EMPTY, |image, y| image << self.stride() | board >> (y * self.stride()) & row)
    }

    /// The column and the row of a bit.
    #[inline]
    pub fn cell(self, bit: u32) -> (u32, u32) {
        (bit % self.stride(), bit / self.stride())
    }

    /// The same cell in the transposed frame.
    #[inline]
    pub fn transpose_bit(self, bit: u32) -> u32 {
        let (x, y) = self.cell(bit);
        x * self.transposed().stride() + y
    }

    /// A bit of a player's view, which has this frame, as a bit of the proof's frame.
    pub fn bit_for(self, player: Player, bit: u32) -> u32 {
        if player == Player::Left { bit } else { self.transpose_bit(bit) }
    }

    /// The same cells in the transposed frame. A row must fit a word.
    pub fn transpose<M: Mask>(self, cells: M) -> M {
        let stride = self.transposed().stride();
        let row = |y| (cells >> (y * self.stride())).low_word() & ((1 << self.columns) - 1);
        let bits = (0..self.rows).flat_map(|y| row(y).members().map(move |x| x * stride + y));
        bits.fold(M::EMPTY, |set, bit| set | M::bit(bit))
    }

    /// All the cells of the frame. A row must fit a word.
    pub fn full<M: Mask>(self) -> M {
        let row = M::from_word((1 << self.columns) - 1);
        (0..self.rows).fold(M::EMPTY, |cells, _| cells << self.stride() | row)
    }

    /// The horizontal runs of some cells, single cells included.
    #[inline]
    pub fn runs<M: Mask>(self, mut cells: M) -> impl Iterator<Item = M> {
        std::iter::from_fn(move || {
            let start = (cells != M::EMPTY).then(|| cells.lowest())?;
            let length = (cells >> start).low_word().trailing_ones();
            let run = M::from_word((1 << length) - 1) << start;
            cells = cells ^ run;
            Some(run)
        })
    }

    /// The components of more than one cell, in order of their lowest bits.
    #[inline]
    pub fn parts<M: Mask>(self, board: M) -> impl Iterator<Item = M> {
        self.pieces(self.moves(board, Player::Left), self.moves(board, Player::Right))
    }

    /// The sets of cells that these vertical and horizontal dominoes hold together.
    #[inline]
    pub fn pieces<M: Mask>(self, vertical: M, horizontal: M) -> impl Iterator<Item = M> {
        let stride = self.stride();
        let mut rest = vertical | vertical >> stride | horizontal | horizontal >> 1;
        std::iter::from_fn(move || {
            let mut piece = (rest != M::EMPTY).then(|| M::bit(rest.lowest()))?;
            loop {
                let grown = spread(spread(piece, horizontal, 1), vertical, stride);
                if grown == piece || grown == rest {
                    rest = rest ^ grown;
                    return Some(grown);
                }
                piece = grown;
            }
        })
    }
}

/// Some cells, and more that these dominoes join to them. A large mask may hold long lines, so there
/// the steps double while they gain something.
#[inline]
fn spread<M: Mask>(mut cells: M, mut heads: M, mut reach: u32) -> M {
    loop {
        let grown = cells | (cells << reach & heads) | (cells & heads) >> reach;
        if M::BITS <= 512 || grown == cells {
            return grown;
        }
        (cells, heads, reach) = (grown, heads & heads << reach, 2 * reach);
    }
}

/// The same for all translates of a board and of its half turn.
#[inline]
pub(in crate::domineering) fn turned_key<M: Mask>(board: M) -> M {
    if board == M::EMPTY {
        return board;
    }
    let turned = board.reversed();
    (board >> board.lowest()).min(turned >> turned.lowest())
}
