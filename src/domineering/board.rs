//! Boards as finite sets of cells of the plane, with the coordinates and moves of Mathlib's
//! `SetTheory.PGame.Domineering`. The cells are kept sorted, each once.

use super::{Cell, Player};
use crate::Error;
use rustc_hash::FxHashSet;
use std::fmt;

/// The most cells that a rectangle may have.
const LARGEST_RECTANGLE: u64 = 1 << 22;

/// A board is drawn if its bounding box has at most this many cells for each free one.
const SPARSEST_DRAWING: u128 = 64;

/// A finite set of free cells. It may be disconnected.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board(Vec<Cell>);

/// The cell above, unless it is beyond the range of coordinates.
pub fn shift_up((x, y): Cell) -> Option<Cell> {
    Some((x, y.checked_add(1)?))
}

/// The cell to the right, unless it is beyond the range of coordinates.
pub fn shift_right((x, y): Cell) -> Option<Cell> {
    Some((x.checked_add(1)?, y))
}

/// The two cells of a move: the named one, and the one below it (Left) or to its left (Right).
pub(crate) fn domino(player: Player, (x, y): Cell) -> Option<[Cell; 2]> {
    match player {
        Player::Left => Some([(x, y), (x, y.checked_sub(1)?)]),
        Player::Right => Some([(x, y), (x.checked_sub(1)?, y)]),
    }
}

impl Board {
    /// The mirror images, numbered as Lean's checker numbers them: bit 0 exchanges left and right,
    /// and bit 1 top and bottom.
    pub(crate) const MIRRORS: std::ops::Range<u8> = 0..4;

    /// The board with these cells, in any order.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Board {
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable();
        cells.dedup();
        Board(cells)
    }

    /// The full rectangle whose bottom left cell is (0, 0). It may have up to 2^22 cells.
    pub fn rectangle(rows: u64, columns: u64) -> Result<Board, Error> {
        match rows.saturating_mul(columns) {
            0 => Ok(Board::default()),
            1..=LARGEST_RECTANGLE => {
                let column = |x| (0..rows as i64).map(move |y| (x, y));
                Ok(Board((0..columns as i64).flat_map(column).collect()))
            }
            _ => Err(Error::undecided(format!(
                "{rows}x{columns} is past the limit of {LARGEST_RECTANGLE} cells"
            ))),
        }
    }

    /// The free cells, in increasing order of x and then of y.
    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    /// The number of free cells.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether no cell is free.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a cell is free.
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.binary_search(&cell).is_ok()
    }

    /// Whether both cells of a move are free.
    pub(crate) fn is_legal(&self, player: Player, cell: Cell) -> bool {
        domino(player, cell).is_some_and(|cells| cells.iter().all(|&cell| self.contains(cell)))
    }

    /// A player's legal moves, in increasing order: Mathlib's `left` and `right`.
    pub fn moves(&self, player: Player) -> Vec<Cell> {
        self.0.iter().copied().filter(|&cell| self.is_legal(player, cell)).collect()
    }

    /// The board after a move, if it is legal: Mathlib's `moveLeft` and `moveRight`.
    pub fn after(&self, player: Player, cell: Cell) -> Option<Board> {
        let covered = domino(player, cell).filter(|_| self.is_legal(player, cell))?;
        Some(Board(self.0.iter().copied().filter(|cell| !covered.contains(cell)).collect()))
    }

    /// The board moved right by `dx` and up by `dy`, unless it leaves the range of coordinates.
    pub fn shifted(&self, dx: i64, dy: i64) -> Option<Board> {
        let shift = |&(x, y): &Cell| Some((x.checked_add(dx)?, y.checked_add(dy)?));
        self.0.iter().map(shift).collect::<Option<_>>().map(Board)
    }

    /// The board with x and y exchanged, which exchanges the players.
    pub fn transposed(&self) -> Board {
        Board::new(self.0.iter().map(|&(x, y)| (y, x)))
    }

    /// The board with left and right exchanged, in the same bounding box.
    pub fn mirrored(&self) -> Board {
        let [(left, _), (right, _)] = self.bounds().unwrap_or_default();
        Board::new(self.0.iter().map(|&(x, y)| (left.wrapping_add(right.wrapping_sub(x)), y)))
    }

    /// The board with top and bottom exchanged, in the same bounding box.
    pub fn flipped(&self) -> Board {
        self.transposed().mirrored().transposed()
    }

    /// The cells of a mirror image, in the order of the board's, shifted to touch both axes.
    pub(crate) fn image(&self, mirror: u8) -> impl Iterator<Item = Cell> {
        let [low, high] = self.bounds().unwrap_or_default();
        self.0.iter().map(move |&(x, y)| {
            let x = if mirror & 1 == 0 { x - low.0 } else { high.0 - x };
            (x, if mirror & 2 == 0 { y - low.1 } else { high.1 - y })
        })
    }

    /// The cells that are on either board.
    pub fn union(&self, other: &Board) -> Board {
        Board::new(self.0.iter().chain(&other.0).copied())
    }

    /// The bottom left and top right corners of the bounding box, unless the board is empty.
    pub(crate) fn bounds(&self) -> Option<[Cell; 2]> {
        let ys = || self.0.iter().map(|cell| cell.1);
        Some([(self.0.first()?.0, ys().min()?), (self.0.last()?.0, ys().max()?)])
    }

    /// The components under edge adjacency, in order of their least cells. Single cells have no
    /// move, and are left out.
    pub fn parts(&self) -> Vec<Board> {
        self.pieces(|_, _| true)
    }

    /// The components of more than one cell, under the dominoes that `holds`.
    pub(crate) fn pieces(&self, holds: impl Fn(Player, Cell) -> bool) -> Vec<Board> {
        let mut rest: FxHashSet<Cell> = self.0.iter().copied().collect();
        let mut pieces = Vec::new();
        for seed in &self.0 {
            let mut piece = Vec::from_iter(rest.take(seed));
            let mut next = 0;
            while let Some(&cell) = piece.get(next) {
                next += 1;
                let heads = [(Player::Left, shift_up(cell)), (Player::Right, shift_right(cell))];
                for (player, ahead) in heads {
                    let held = ahead.into_iter().chain([cell]).filter(|&head| holds(player, head));
                    let reached = held.filter_map(|head| domino(player, head)).flatten();
                    piece.extend(reached.filter(|cell| rest.remove(cell)));
                }
            }
            if piece.len() > 1 {
                pieces.push(Board::new(piece));
            }
        }
        pieces
    }

    /// The columns and the rows of the bounding box, where 2^64 counts as one less.
    pub(super) fn extent(&self) -> (u64, u64) {
        let span = |low: i64, high: i64| high.abs_diff(low).saturating_add(1);
        self.bounds().map_or((0, 0), |[low, high]| (span(low.0, high.0), span(low.1, high.1)))
    }
}

/// Rows of `.` and `#` if the bounding box starts at (0, 0) and is not mostly empty, and otherwise
/// a list of cells. [`Board::parse`] reads either back as the same board.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some([corner, (right, top)]) = self.bounds() else { return f.write_str("#") };
        let (columns, rows) = self.extent();
        let area = u128::from(columns) * u128::from(rows);
        if corner != (0, 0) || area > SPARSEST_DRAWING * self.len() as u128 {
            let cells = Vec::from_iter(self.0.iter().map(|(x, y)| format!("({x},{y})")));
            return f.write_str(&cells.join(","));
        }
        let mark = |cell| if self.contains(cell) { '.' } else { '#' };
        let row = |y| String::from_iter((0..=right).map(|x| mark((x, y))));
        f.write_str(&Vec::from_iter((0..=top).rev().map(row)).join("|"))
    }
}
