//! Where the cells of a board go in a drawing, and what is drawn on each.
//!
//! A run of empty rows or columns shrinks to one, so cells that lie far apart cost no space.

use super::contest::{Piece, Situation};
use crate::domineering::{Board, Cell, Player, domino};
use crate::explain::contest::Ply;
use std::collections::{BTreeSet, HashMap};

/// The most rows, and the most columns, of a drawing in the terminal.
const TERMINAL: usize = 40;

pub(super) struct Axes {
    /// The x of each column from the left, or nothing for a run of empty ones.
    pub columns: Vec<Option<i64>>,
    /// The y of each row from the top.
    pub rows: Vec<Option<i64>>,
}

/// A domino on the board: whose it is, and its upper or right-hand cell.
pub(super) type Placed = (Player, Cell);

pub(super) fn dominoes(line: &[Ply<Situation>]) -> Vec<Placed> {
    line.iter().filter_map(|step| step.state.latest).collect()
}

/// The name of a piece, by its number.
pub(super) fn letter(number: usize) -> char {
    let letters = ('A'..='Z').chain('a'..='z');
    letters.into_iter().nth(number).unwrap_or('+')
}

fn axis(values: impl Iterator<Item = i64>) -> Vec<Option<i64>> {
    let mut axis: Vec<Option<i64>> = Vec::new();
    for value in values.collect::<BTreeSet<_>>() {
        match axis.last() {
            Some(&Some(last)) if last.abs_diff(value) == 2 => axis.push(Some(last + 1)),
            Some(&Some(last)) if last.abs_diff(value) > 2 => axis.push(None),
            _ => {}
        }
        axis.push(Some(value));
    }
    axis
}

impl Axes {
    pub(super) fn of(board: &Board) -> Axes {
        let columns = axis(board.cells().iter().map(|cell| cell.0));
        let rows = axis(board.cells().iter().map(|cell| cell.1)).into_iter().rev().collect();
        Axes { columns, rows }
    }

    /// The rows alone, with `.` for a free cell and `#` for any other. Nothing if they are too long.
    pub(super) fn bare(&self, board: &Board) -> Option<String> {
        let mark =
            |x: Option<i64>, y| if x.zip(y).is_some_and(|c| board.contains(c)) { '.' } else { '#' };
        let row = |&y| self.columns.iter().map(|&x| mark(x, y)).collect::<String>();
        let fits = self.rows.len().max(self.columns.len()) <= TERMINAL;
        fits.then(|| self.rows.iter().map(row).collect::<Vec<_>>().join("\n"))
    }

    /// The board with its axes, its dominoes, and a letter on each cell of a piece.
    pub(super) fn text(&self, board: &Board, placed: &[Placed], pieces: &[Piece]) -> String {
        if self.rows.is_empty() {
            return "no cells".into();
        }
        let mut marks: HashMap<Cell, char> =
            board.cells().iter().map(|&cell| (cell, '.')).collect();
        for (number, piece) in pieces.iter().enumerate() {
            marks.extend(piece.cells.cells().iter().map(|&cell| (cell, letter(number))));
        }
        for &(player, cell) in placed {
            let ends = if player == Player::Left { ['▲', '▼'] } else { ['▶', '◀'] };
            marks.extend(domino(player, cell).into_iter().flatten().zip(ends));
        }
        let label = |at: &Option<i64>| at.map_or("…".into(), |at| at.to_string());
        let widest = |axis: &[Option<i64>]| axis.iter().map(|at| label(at).chars().count()).max();
        let rows = &self.rows[..self.rows.len().min(TERMINAL)];
        let columns = &self.columns[..self.columns.len().min(TERMINAL)];
        let (margin, width) = (widest(rows).unwrap_or(0), widest(columns).unwrap_or(0) + 1);
        let mut lines = Vec::new();
        for y in rows {
            let mark =
                |x: &Option<i64>| x.zip(*y).and_then(|cell| marks.get(&cell)).unwrap_or(&' ');
            let cells: String = columns.iter().map(|x| format!("{:>width$}", mark(x))).collect();
            lines.push(format!("{:>margin$} {cells}", label(y)));
        }
        let axis: String = columns.iter().map(|x| format!("{:>width$}", label(x))).collect();
        lines.push(format!("{:margin$} {axis}", ""));
        let hidden = (self.rows.len() - rows.len(), self.columns.len() - columns.len());
        if hidden != (0, 0) {
            lines.push(format!(
                "left out: {} rows below, {} columns to the right",
                hidden.0, hidden.1
            ));
        }
        lines.join("\n")
    }
}
