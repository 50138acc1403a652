//! Queries about Domineering. A board lies at the origin, which changes nothing in the game.

use super::{Content, Excerpt, Halt, Inquiry, Query};
use crate::checker::Verified;
use crate::checker::domineering::{Claim, Statement};
use crate::domineering::{self, Answer, Board, Cell, Outcome, Question, Relation, Value};
use crate::{Error, Limits};
use std::cmp::Ordering;
use std::fmt;

pub(crate) const HEAT_FIGURES: &str = "temperatures and means";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum BoardQuery {
    Value(Board),
    Outcome(Board),
    AgainstBoard(Board, Board),
    AgainstValue(Board, Sortable),
}

/// A value with an arbitrary total order, for use as a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sortable(pub Value);

#[derive(Clone, Debug)]
pub(super) struct BoardResult {
    value: Option<Value>,
    outcome: Option<Outcome>,
    relation: Option<Relation>,
}

impl Inquiry<'_> {
    pub(crate) fn value(&mut self, board: Board) -> Result<Value, Halt> {
        let query = Query::Domineering(BoardQuery::Value(at_origin(board)));
        self.ask(query, |content| content.board()?.value.clone())
    }

    pub(crate) fn board_outcome(&mut self, board: Board) -> Result<Outcome, Halt> {
        let query = Query::Domineering(BoardQuery::Outcome(at_origin(board)));
        self.ask(query, |content| content.board()?.outcome)
    }

    pub(crate) fn against_board(&mut self, board: Board, other: Board) -> Result<Relation, Halt> {
        let query = BoardQuery::AgainstBoard(at_origin(board), at_origin(other));
        self.ask(Query::Domineering(query), |content| content.board()?.relation)
    }

    pub(crate) fn against_value(&mut self, board: Board, value: Value) -> Result<Relation, Halt> {
        let query = BoardQuery::AgainstValue(at_origin(board), Sortable(value));
        self.ask(Query::Domineering(query), |content| content.board()?.relation)
    }
}

impl Content {
    fn board(&self) -> Option<&BoardResult> {
        if let Content::Board(result) = self { Some(result) } else { None }
    }
}

impl BoardQuery {
    pub(super) fn solve(&self, limits: &Limits) -> Result<Verified, Error> {
        match self {
            BoardQuery::Value(board) => domineering::value(board, limits),
            BoardQuery::Outcome(board) => domineering::solve(board, Question::Outcome, limits),
            BoardQuery::AgainstBoard(board, other) => domineering::compare(board, other, limits),
            BoardQuery::AgainstValue(board, value) => {
                domineering::compare_value(board, &value.0, limits)
            }
        }
    }
}

pub(super) fn excerpt(statement: &Statement, verified: &Verified) -> Excerpt {
    let answer = Answer::of(verified).expect("the statement is about a board");
    let (board, value, outcome) = (at_origin(answer.board()), answer.value(), answer.outcome());
    let other = match &statement.claim {
        Claim::Board(_, cells) => Some(at_origin(Board::new(cells.clone()))),
        _ => None,
    };
    let compared = answer.compared_value().or_else(|| integer_of(other.as_ref()?));
    let queries = [
        value.as_ref().map(|_| BoardQuery::Value(board.clone())),
        outcome.map(|_| BoardQuery::Outcome(board.clone())),
        compared.map(|value| BoardQuery::AgainstValue(board.clone(), Sortable(value))),
        other.map(|other| BoardQuery::AgainstBoard(board, other)),
    ];
    Excerpt {
        says: verified.statement().to_string(),
        content: Content::Board(BoardResult { value, outcome, relation: answer.relation() }),
        queries: queries.into_iter().flatten().map(Query::Domineering).collect(),
    }
}

/// The value of a single column or row, which stands for an integer in a comparison by search.
fn integer_of(board: &Board) -> Option<Value> {
    let column = Board::rectangle(board.len() as u64, 1).ok()?;
    let sign =
        if *board == column { "" } else { (*board == column.transposed()).then_some("-")? };
    Value::parse(&format!("{sign}{}", board.len() / 2)).ok()
}

/// The board shifted so that its least coordinates are 0, if the plane has room for that.
pub(crate) fn at_origin(board: Board) -> Board {
    let shift = |[(x, y), _]: [Cell; 2]| board.shifted(x.checked_neg()?, y.checked_neg()?);
    board.bounds().and_then(shift).unwrap_or(board)
}

impl Ord for Sortable {
    fn cmp(&self, other: &Sortable) -> Ordering {
        let [these, those] = [self, other].map(|v| v.0.forms().iter().map(|f| (&f.left, &f.right)));
        these.cmp(those)
    }
}

impl PartialOrd for Sortable {
    fn partial_cmp(&self, other: &Sortable) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for BoardQuery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BoardQuery::Value(board) => write!(f, "the value of {board}"),
            BoardQuery::Outcome(board) => write!(f, "the outcome of {board}"),
            BoardQuery::AgainstBoard(board, other) => write!(f, "how {board} stands to {other}"),
            BoardQuery::AgainstValue(board, value) => {
                write!(f, "how {board} stands to {}", value.0)
            }
        }
    }
}
