//! Domineering for a solver under test: a board in, an outcome or a value out.
//!
//! Every board is moved so that it touches both axes, and so has one drawing.

mod claim;
mod row;

pub(crate) use row::BoardRow;

use super::solver::{FailureKind, Graded, Protocol, SizeFlag};
use super::{Checkable, Judgement, is_outcome, only_line};
use crate::domineering::{Board, Cell, Player};
use crate::evidence::domineering::at_origin;
use crate::report::count;
use crate::{Error, Limits, subject};
use claim::BoardClaim;
use rand::Rng;
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

/// A replayed board has at most this many rows and columns, since it is drawn in full.
const WIDEST: i64 = 1000;

pub(crate) struct Domineering;

impl Protocol for Domineering {
    type Case = Board;

    const GAME: &'static str = "domineering";
    const CASE_FILE: &'static str = "board.txt";
    const EXHAUSTIVE: SizeFlag = SizeFlag { default: 6, most: 10 };
    const MAX_SIZE: SizeFlag = SizeFlag { default: 14, most: 64 };

    /// The polyominoes, in every orientation.
    fn tiny(&self, cells: usize) -> impl Iterator<Item = Board> + Send {
        let grow = |boards: &BTreeSet<Board>| {
            let larger = |board| border(board).map(move |cell| with(board, cell));
            Some(boards.iter().flat_map(larger).collect())
        };
        std::iter::successors(Some(BTreeSet::from([Board::new([(0, 0)])])), grow)
            .take(cells)
            .flatten()
    }

    /// A connected board. One in four then loses a cell, and may fall apart.
    fn random(&self, cells: usize, random: &mut ChaCha8Rng) -> Board {
        let spare = usize::from(random.random_bool(0.25));
        let mut board = Board::new([(0, 0)]);
        while board.len() < cells + spare {
            // A cell is listed once for each neighbour, which favours compact boards.
            let free: Vec<Cell> = border(&board).collect();
            board = with(&board, free[random.random_range(0..free.len())]);
        }
        if spare == 0 { board } else { without(&board, random.random_range(0..board.len())) }
    }

    fn hard(&self, cells: usize) -> Vec<Board> {
        let cells = cells as u64;
        let sides =
            (1..=cells).flat_map(|rows| (1..=cells / rows).map(move |columns| (rows, columns)));
        let mut boards: Vec<Board> =
            sides.flat_map(|(rows, columns)| Board::rectangle(rows, columns)).collect();
        boards.sort_by_key(Board::len);
        boards
    }

    /// The parts, the options, and the boards with one cell less.
    fn simpler(&self, board: &Board) -> impl Iterator<Item = Board> {
        let options = move |player| {
            board.moves(player).into_iter().filter_map(move |cell| board.after(player, cell))
        };
        let options = [Player::Left, Player::Right].into_iter().flat_map(options);
        let smaller = board
            .parts()
            .into_iter()
            .chain(options)
            .chain((0..board.len()).map(|at| without(board, at)));
        smaller.filter(|other| (1..board.len()).contains(&other.len())).map(at_origin)
    }

    fn size(&self, board: &Board) -> (Option<usize>, String) {
        (Some(board.len()), count(board.len(), "cell", "cells"))
    }

    fn input(&self, board: &Board) -> String {
        let [_, (right, top)] = board.bounds().unwrap_or_default();
        let mark = |cell| if board.contains(cell) { '.' } else { '#' };
        let row = |y| String::from_iter((0..=right).map(|x| mark((x, y))));
        Vec::from_iter((0..=top).rev().map(row)).join("|") + "\n"
    }

    fn parse(&self, text: &str, _: &Limits) -> Result<Board, Error> {
        let board = Board::parse(text)?;
        let [(left, bottom), (right, top)] = board.bounds().unwrap_or_default();
        if right.saturating_sub(left).max(top.saturating_sub(bottom)) >= WIDEST {
            return Err(Error::input(format!(
                "the board spans more than {WIDEST} rows or columns"
            )));
        }
        Ok(at_origin(board))
    }

    fn judge(&self, board: &Board, answer: &str, limits: &Limits) -> Result<Graded, Error> {
        let line = only_line(answer)?;
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        // A small v is the value down, and not the player Vertical.
        let outcome = subject::outcome(first).ok().filter(|_| is_outcome(first) && first != "v");
        let value = if outcome.is_some() { rest.trim() } else { line };
        let value =
            (outcome.is_none() || !value.is_empty()).then(|| claim::value(value)).transpose()?;
        let claim = BoardClaim { board: board.clone(), outcome, value, ..BoardClaim::default() };
        Ok((claim.judge_afresh(limits)?, FailureKind::Wrong))
    }

    fn solve(&self, board: &Board, limits: &Limits) -> Result<Judgement, Error> {
        BoardClaim { board: board.clone(), ..BoardClaim::default() }.judge_afresh(limits)
    }
}

/// The absent cells beside each cell of a board.
fn border(board: &Board) -> impl Iterator<Item = Cell> {
    let beside = |&(x, y): &Cell| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
    board.cells().iter().flat_map(beside).filter(|&cell| !board.contains(cell))
}

fn with(board: &Board, cell: Cell) -> Board {
    at_origin(board.union(&Board::new([cell])))
}

fn without(board: &Board, index: usize) -> Board {
    let gone = board.cells()[index];
    at_origin(Board::new(board.cells().iter().copied().filter(|&cell| cell != gone)))
}
