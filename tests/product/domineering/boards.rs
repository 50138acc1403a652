//! Boards: their text, and the operations of Mathlib's definition.

use super::generated::{Within, board};
use crate::{oracles::domineering as oracle, support};
use certamen::domineering::{Board, Player, shift_right, shift_up};

#[test]
fn every_spelling_gives_mathlibs_l() {
    let expected = Board::new([(0, 2), (0, 1), (0, 0), (1, 0)]);
    let spellings = [
        ".#|.#|..",
        " .# | .# | .. ",
        ".#\n.#\n..\n",
        "\u{feff}\r\n. #\r\n\r\n. #\t\r\n. .",
        "(0,2),(0,1),(0,0),(1,0)",
        "[(0, 2), (0, 1), (0, 0), (1, 0), (0, 0)]",
        "{(0,2); (0,1)\n(−0,0) (1,0)}",
        ".#\r.#\r..",
        ".#｜.#∣..",
        "[(0, 2), (0, 1), (0, 0), (1, 0)].toFinset",
        "List.toFinset [⟨0, 2⟩, ⟨0, 1⟩, ⟨0, 0⟩, ⟨1, 0⟩]",
        "({(0, 2), (0, 1), (0, 0), (1, 0)} : Finset (ℤ × ℤ))",
        "[[0, 2], [0, 1], [0, 0], [1, 0]]",
        "game.grid.Domineering(\".#|.#|..\")",
    ];
    spellings.iter().for_each(|text| assert_eq!(board(text), expected, "{text:?}"));
    ["2x3", "2 X 3", "2×3"].iter().for_each(|text| assert_eq!(board(text), board("...|...")));
    ["", "0x7", "{}", "∅", "##|##"].iter().for_each(|text| assert!(board(text).is_empty()));
}

#[test]
fn a_fault_is_named_with_its_place() {
    let faults = [
        "..|...|..",
        "..|..|.",
        "..|..|",
        "..\n..\n.\n",
        "..|.o",
        "(0,0),(1",
        "(0,0),(1,x)",
        "(0,0),1,1",
        "(0,9223372036854775808)",
        "[(0,0)",
        "5x",
        "5x4x3",
        "54",
    ];
    let message = |text: &&str| format!("{text:?}\n  {}\n", Board::parse(text).unwrap_err());
    support::snapshot("domineering-bad-boards", &String::from_iter(faults.iter().map(message)));
}

#[test]
fn a_printed_board_reads_back() {
    fn holds(Within(original): Within<3, 4>, dx: i8) -> bool {
        let boards = [original.shifted(dx.into(), 0).unwrap(), original];
        boards.iter().all(|original| board(&original.to_string()) == *original)
    }
    support::property(100, 10, holds as fn(_, _) -> _);
}

#[test]
fn moves_follow_the_definition() {
    fn holds(Within(board): Within<4, 4>) -> bool {
        let cells = oracle::Cells::from_iter(board.cells().iter().copied());
        [(Player::Left, shift_up as fn(_) -> _), (Player::Right, shift_right)].into_iter().all(
            |(player, shift)| {
                let shifted =
                    oracle::Cells::from_iter(cells.iter().filter_map(|&cell| shift(cell)));
                let after = |&cell| {
                    board.after(player, cell) == oracle::after(&cells, player, cell).map(Board::new)
                };
                board.moves(player).iter().eq(cells.intersection(&shifted))
                    && cells.iter().all(after)
            },
        )
    }
    support::property(100, 10, holds as fn(_) -> _);
}

#[test]
fn the_ends_of_the_range_do_not_meet() {
    let ends = Board::new([(0, i64::MIN), (0, i64::MAX), (i64::MIN, 0), (i64::MAX, 0)]);
    assert_eq!((ends.moves(Player::Left), ends.moves(Player::Right)), (vec![], vec![]));
    assert_eq!((ends.parts(), ends.shifted(1, 0), shift_up((0, i64::MAX))), (vec![], None, None));
    assert_eq!(ends.mirrored().mirrored(), ends);
}
