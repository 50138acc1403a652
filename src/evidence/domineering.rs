//! Queries about Domineering. A board lies at the origin, which changes nothing in the game.

use super::{Content, Excerpt, Halt, Inquiry, Query};
use crate::checker::Verified;
use crate::checker::domineering::{Claim, Statement};
use crate::domineering::{self, Answer, Board, Cell, Outcome, Question, Relation, Value};
use crate::domineering::{CensusAnswer, Family, FamilyAnswer, HORIZON};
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
    /// The outcome for each n from this one on.
    Rectangles(Family, u32),
    /// The connected boards up to a size that have this value, or else the greatest temperature.
    Census(u8, Option<Sortable>),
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

    /// An answer that leaves no n open from `from` on.
    pub(crate) fn rectangles(&mut self, family: Family, from: u32) -> Result<FamilyAnswer, Halt> {
        let query = BoardQuery::Rectangles(family, from.clamp(1, HORIZON));
        self.ask(Query::Domineering(query), |content| match content {
            Content::Rectangles(answer) => Some(answer.clone()),
            _ => None,
        })
    }

    pub(crate) fn census(&mut self, cells: u8, value: Option<Value>) -> Result<CensusAnswer, Halt> {
        let query = BoardQuery::Census(cells, value.map(Sortable));
        self.ask(Query::Domineering(query), |content| match content {
            Content::Census(answer) => Some(answer.clone()),
            _ => None,
        })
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
            BoardQuery::Rectangles(family, from) => {
                domineering::family(*family, Some(*from), limits)
            }
            BoardQuery::Census(cells, value) => {
                domineering::census(*cells, value.as_ref().map(|value| &value.0), limits)
            }
        }
    }
}

pub(super) fn excerpt(statement: &Statement, verified: &Verified) -> Excerpt {
    let (content, queries) = if let Some(answer) = FamilyAnswer::of(verified) {
        let settled = answer.open().last().map_or(1, |open| open + 1);
        let queries = (settled..=HORIZON).map(|from| BoardQuery::Rectangles(answer.family(), from));
        (Content::Rectangles(answer.clone()), queries.collect())
    } else if let Some(answer) = CensusAnswer::of(verified) {
        let query = BoardQuery::Census(answer.cells(), answer.value().map(Sortable));
        (Content::Census(answer), vec![query])
    } else {
        about_board(statement, Answer::of(verified).expect("the statement is about a board"))
    };
    let queries = queries.into_iter().map(Query::Domineering).collect();
    Excerpt { says: verified.statement().to_string(), content, queries }
}

fn about_board(statement: &Statement, answer: Answer) -> (Content, Vec<BoardQuery>) {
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
    let result = BoardResult { value, outcome, relation: answer.relation() };
    (Content::Board(result), queries.into_iter().flatten().collect())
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
            BoardQuery::Rectangles(family, from) => {
                write!(f, "the outcome of {family} for every n >= {from}")
            }
            BoardQuery::Census(cells, None) => {
                write!(f, "the greatest temperature of a connected board of at most {cells} cells")
            }
            BoardQuery::Census(cells, Some(value)) => {
                write!(f, "the connected boards of at most {cells} cells that equal {}", value.0)
            }
        }
    }
}
