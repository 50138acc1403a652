//! A comparison of sums of boards' values, put to the checker as one statement.
//!
//! The boards of a sum are laid side by side, and one that is subtracted changes sides.

use super::datum::{Datum, Sortable};
use super::evaluate::{Halt, Scope};
use super::term::Term;
use super::types::VALUE;
use crate::claims::evidence::{Question, at_origin};
use crate::domineering::{Board, Relation, Value};

const SIDE_BY_SIDE: &str = "the laying of boards side by side";

/// The terms of `left - right`, each with whether it is added.
#[derive(Default)]
struct Difference {
    boards: Vec<(Board, bool)>,
    constants: Vec<(Value, bool)>,
}

/// Whether the term is a value that rests on the value of a board.
pub(crate) fn is_board_value(term: &Term) -> bool {
    term.ty == VALUE && term.any(&|inner| matches!(inner.call(), Some(("value", _))))
}

/// Whether a comparison holds, if the term is one that a certificate at hand can state.
pub(crate) fn certified(scope: &mut Scope, term: &Term) -> Result<Option<bool>, Halt> {
    use Relation::{Confused, Equal, Greater, Less};
    let Some((sign, [left, right])) = term.call() else { return Ok(None) };
    if !is_board_value(left) && !is_board_value(right) {
        return Ok(None);
    }
    let is_sum = |side: &Term| is_board_value(side) && matches!(side.call(), Some(("+" | "-", _)));
    let wanted: &[Relation] = match sign {
        "<" => &[Less],
        "<=" => &[Less, Equal],
        ">" => &[Greater],
        ">=" => &[Greater, Equal],
        // Without a sum, certified canonical forms are equal exactly when they are identical.
        "==" if is_sum(left) || is_sum(right) => &[Equal],
        "!=" if is_sum(left) || is_sum(right) => &[Less, Greater, Confused],
        _ => return Ok(None),
    };
    let mut difference = Difference::default();
    let collected = difference.collect(scope, left, true);
    scope.guard(collected, [right])?;
    difference.collect(scope, right, false)?;
    let Some(question) = difference.question()? else { return Ok(None) };
    match scope.ask(&question) {
        // A bundle may hold the values instead, which then give a weaker status.
        Err(Halt::Missing(_)) => Ok(None),
        answer => {
            let relation = answer?.into_datum();
            scope.derived.extend((difference.boards.len() > 1).then_some(SIDE_BY_SIDE));
            Ok(Some(wanted.iter().any(|&wanted| Datum::from(wanted) == relation)))
        }
    }
}

impl Difference {
    fn collect(&mut self, scope: &mut Scope, term: &Term, added: bool) -> Result<(), Halt> {
        match term.call().filter(|_| is_board_value(term)) {
            Some(("value", [board])) => self.boards.push((scope.evaluate(board)?.board(), added)),
            Some(("-", [only])) => self.collect(scope, only, !added)?,
            Some((sign @ ("+" | "-"), [first, second])) => {
                self.collect(scope, first, added)?;
                self.collect(scope, second, added == (sign == "+"))?;
            }
            Some(("if", [test, then, otherwise])) => {
                let branch = if scope.holds(test)? { then } else { otherwise };
                self.collect(scope, branch, added)?;
            }
            _ => self.constants.push((scope.evaluate(term)?.value().clone(), added)),
        }
        Ok(())
    }

    /// How the added boards stand to the others, or all of them to a constant.
    fn question(&self) -> Result<Option<Question>, Halt> {
        let side = |wanted: bool| {
            let boards = self.boards.iter().filter(move |(_, added)| *added == wanted);
            boards.map(|(board, _)| board.clone())
        };
        let mut constants = self.constants.iter().map(|(value, added)| match added {
            true => value.negated(),
            false => value.clone(),
        });
        let Some(first) = constants.next() else {
            let sides = side_by_side(side(true)).zip(side_by_side(side(false)));
            return Ok(sides.map(|(left, right)| Question::AgainstBoard(left, right)));
        };
        let constant = constants.try_fold(first, |sum, value| sum.plus(&value))?;
        // Transposing a board exchanges the players, and so negates its value.
        let all = side_by_side(side(true).chain(side(false).map(|board| board.transposed())));
        let all = all.filter(|_| !self.boards.is_empty());
        Ok(all.map(|board| Question::AgainstValue(board, Sortable(constant))))
    }
}

/// The boards in a row with an empty column between them, unless the plane is too narrow.
fn side_by_side(mut boards: impl Iterator<Item = Board>) -> Option<Board> {
    boards.try_fold(Board::default(), |row, board| {
        let free = row.bounds().map_or(Some(0), |[_, (right, _)]| right.checked_add(2))?;
        let board = at_origin(board);
        let is_placed = board.bounds().is_none_or(|[corner, _]| corner == (0, 0));
        Some(row.union(&board.shifted(free, 0).filter(|_| is_placed)?))
    })
}
