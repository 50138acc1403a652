//! The quick ways of the search, each against a plain one.

use super::bound::Bounds;
use super::frame::Frame;
use super::mask::Mask;
use super::network::{PATIENT, Windows};
use super::order::BREADTHS;
use super::position::Images;
use super::searcher::{Goal, Searcher, Task};
use super::{Log, Position};
use crate::Limits;
use crate::domineering::Player::{Left, Right};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

/// Boards of a frame from which about one cell in seven is gone.
fn boards(frame: Frame, count: usize) -> Vec<u128> {
    let mut random = ChaCha8Rng::seed_from_u64(19);
    let mut board = || {
        let cells = frame.full::<u128>().members().filter(|_| random.random_ratio(6, 7));
        cells.fold(0, |board, bit| board | 1 << bit)
    };
    (0..count).map(|_| board()).collect()
}

const FRAME: Frame = Frame { columns: 7, rows: 9 };

#[test]
fn the_score_after_a_move_is_that_of_the_board_that_it_leaves() {
    let [mut quick, mut plain] = [(); 2].map(|()| Bounds::new(FRAME));
    for board in boards(FRAME, 20) {
        for player in [Left, Right] {
            for bit in FRAME.moves(board, player).members() {
                let expected = plain.of(FRAME).score(FRAME.after(board, player, bit));
                assert_eq!(quick.of(FRAME).score_after(board, player, bit), expected);
            }
        }
    }
}

#[test]
fn the_sum_after_a_move_is_that_of_the_board_that_it_leaves_and_of_its_images() {
    let sum = |board| PATIENT.sum(&Windows::of(FRAME, board));
    for board in boards(FRAME, 10) {
        let windows = Windows::of(FRAME, board);
        for bit in FRAME.moves(board, Left).members() {
            let quick = PATIENT.sum_after(&sum(board), &windows, FRAME.cell(bit));
            let plain = sum(Images::of(FRAME, FRAME.after(board, Left, bit)).key());
            assert!(quick.iter().zip(plain).all(|(a, b)| (a - b).abs() < 1e-3), "{board:#x}");
        }
    }
}

fn mover_wins(position: Position<u128>, known: &mut FxHashMap<(u128, bool), bool>) -> bool {
    let key = (position.board, position.mover == Left);
    known.get(&key).copied().unwrap_or_else(|| {
        let mut moves = position.frame.moves(position.board, position.mover).members();
        let wins = moves.any(|bit| !mover_wins(position.after(bit), known));
        known.insert(key, wins);
        wins
    })
}

#[test]
fn the_broadest_search_gives_up_only_on_a_lost_board() {
    let (frame, limits) = (Frame { columns: 5, rows: 5 }, &Limits::default());
    let (mut bounds, mut known) = (Bounds::new(frame), FxHashMap::default());
    let [log, _] = &Log::for_both(frame);
    for board in boards(frame, 100) {
        for (goal, mover) in [(Goal::Opening, Left), (Goal::Win(Right), Right)] {
            let (breadth, allowed) = (BREADTHS.len() as u8 - 1, u64::MAX);
            let (positions, is_over) = (&0.into(), false.into());
            let task = Task { log, board, goal, breadth, limits, positions, allowed, is_over };
            let found = Searcher::new(&task, &mut bounds).run().is_ok_and(|found| found.is_some());
            let wins = mover_wins(Position { frame, board, mover }, &mut known);
            assert_eq!(found, wins == (mover == Left), "{board:#x}");
        }
    }
}
