//! Where the cells of a board lie in the frame of a search. Empty space and dead cells take no room.

use super::frame::Frame;
use super::mask::Mask;
use super::position::Position;
use crate::domineering::{Board, Cell, Player};
use rustc_hash::FxHashMap;

/// The most columns or rows that the search takes: a row is one word.
const LONGEST_SIDE: u64 = 62;

/// The most bits of a frame that the search takes.
const LARGEST_FRAME: u32 = 512;

pub(in crate::domineering) struct Placement {
    pub frame: Frame,
    /// The cell of the frame for each cell of the first board that has a neighbour.
    places: FxHashMap<Cell, Cell>,
    /// The cells of the frame that the second board takes.
    extra: Vec<Cell>,
}

impl Placement {
    /// Lays out the sum of two boards, unless it is too large to search.
    pub fn new(board: &Board, extra: &Board) -> Option<Placement> {
        let (own, others) = (board.parts(), extra.parts());
        let whole =
            [&own, &others].map(|parts| Board::new(parts.iter().flat_map(Board::cells).copied()));
        let whole = whole.map(|board| Vec::from_iter((!board.is_empty()).then_some(board)));
        let arrangements = [(&whole[0], &whole[1]), (&own, &others)].into_iter();
        let layouts = arrangements
            .flat_map(|(own, others)| [true, false].map(|up| Placement::in_line(own, others, up)));
        layouts
            .flatten()
            .min_by_key(Placement::bits)
            .filter(|layout| layout.bits() <= LARGEST_FRAME)
    }

    /// Puts blocks side by side or above one another, with an empty line between them.
    fn in_line(own: &[Board], others: &[Board], upwards: bool) -> Option<Placement> {
        let (mut places, mut extra, mut size) = (FxHashMap::default(), Vec::new(), (0, 0));
        for (at, block) in own.iter().chain(others).enumerate() {
            let ([(left, bottom), _], (columns, rows)) = (block.bounds()?, block.extent());
            let gap = u64::from(at > 0);
            let corner = if upwards { (0, size.1 + gap) } else { (size.0 + gap, 0) };
            size = (
                size.0.max(corner.0.saturating_add(columns)),
                size.1.max(corner.1.saturating_add(rows)),
            );
            if size.0.max(size.1) > LONGEST_SIDE {
                return None;
            }
            let place = |&(x, y): &Cell| {
                ((x, y), (x - left + corner.0 as i64, y - bottom + corner.1 as i64))
            };
            if at < own.len() {
                places.extend(block.cells().iter().map(place));
            } else {
                extra.extend(block.cells().iter().map(|cell| place(cell).1));
            }
        }
        Some(Placement { frame: Frame::around([size]).ok()?, places, extra })
    }

    /// The bits that a mask needs to hold the frame and its transpose.
    pub fn bits(&self) -> u32 {
        self.frame.bits().max(self.frame.transposed().bits())
    }

    /// The whole sum.
    pub fn root<M: Mask>(&self, mover: Player) -> Position<M> {
        let board = self.frame.draw(self.places.values().chain(&self.extra).copied());
        Position { frame: self.frame, board, mover }
    }

    pub fn bit(&self, cell: Cell) -> Option<u32> {
        self.places.get(&cell).map(|&place| self.frame.bit(place))
    }

    /// A board whose parts lie within the first board.
    pub fn mask<M: Mask>(&self, board: &Board) -> Option<M> {
        let placed = |cell: &&Cell| self.places.contains_key(cell);
        let within = board.parts().iter().flat_map(Board::cells).all(|cell| placed(&cell));
        within.then(|| {
            self.frame.draw(board.cells().iter().filter(placed).map(|cell| self.places[cell]))
        })
    }

    pub fn cell(&self, bit: u32) -> Option<Cell> {
        self.places.iter().find(|&(_, &place)| self.frame.bit(place) == bit).map(|(&cell, _)| cell)
    }
}
