//! Seeded boards, and the proved facts about them.

use certamen::Limits;
use certamen::checker::{self, Verified};
use certamen::domineering::{self, Answer, Board, Value};
use quickcheck::{Arbitrary, Gen};

/// A subset of a box of `ROWS` by `COLUMNS`, with about three cells in four free.
#[derive(Clone, Debug)]
pub struct Within<const ROWS: i64, const COLUMNS: i64>(pub Board);

impl<const ROWS: i64, const COLUMNS: i64> Arbitrary for Within<ROWS, COLUMNS> {
    fn arbitrary(source: &mut Gen) -> Self {
        let cells = (0..COLUMNS).flat_map(|x| (0..ROWS).map(move |y| (x, y)));
        Within(Board::new(cells.filter(|_| bool::arbitrary(source) || bool::arbitrary(source))))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let cells = self.0.cells().to_vec();
        let without = move |at| Within(Board::new([&cells[..at], &cells[at + 1..]].concat()));
        Box::new((0..self.0.len()).map(without))
    }
}

pub fn limits() -> Limits {
    Limits::default().with_threads(1)
}

pub fn board(text: &str) -> Board {
    Board::parse(text).unwrap()
}

pub fn value_of(board: &Board) -> Value {
    Answer::of(&domineering::value(board, &limits()).unwrap()).unwrap().value().unwrap()
}

pub fn statement(verified: &Verified) -> &checker::domineering::Statement {
    let checker::Statement::Domineering(statement) = verified.statement() else {
        panic!("another game")
    };
    statement
}
