//! A comparison of sums of boards' values, put to the checker as one statement.
//!
//! The boards of a sum are laid side by side, and one that is subtracted changes sides.

use crate::claims::language::{Datum, Evaluation, Term};
use crate::domineering::{Board, Relation, Value};
use crate::evidence::domineering::at_origin;
use crate::evidence::{Halt, Inquiry};

pub(super) const VALUE_FIGURES: &str = "sums and order of values";
const SIDE_BY_SIDE: &str = "the laying of boards side by side";

/// The terms of `left - right`, each with whether it is added.
#[derive(Default)]
struct SignedTerms {
    boards: Vec<(Board, bool)>,
    constants: Vec<(Value, bool)>,
}

pub(super) fn evaluate(scope: &mut Evaluation, term: &Term) -> Result<Datum, Halt> {
    let Some((sign, [left, right])) = term.call() else { unreachable!("it compares two values") };
    let is_sum = |side: &Term| side.is_board_value() && matches!(side.call(), Some(("+" | "-", _)));
    // Certified canonical forms are equal as games exactly when they are identical.
    let is_identity = matches!(sign, "==" | "!=") && !is_sum(left) && !is_sum(right);
    let mut certified = None;
    if !is_identity && (left.is_board_value() || right.is_board_value()) {
        let mut difference = SignedTerms::default();
        let collected = difference.collect(scope, left, true);
        scope.guard(collected, [right])?;
        difference.collect(scope, right, false)?;
        certified = match difference.sign(&mut scope.inquiry) {
            // A bundle may hold the values instead, which then give a weaker grade.
            Err(Halt::Missing(_)) => None,
            relation => relation?,
        };
    }
    let relation = match certified {
        Some(relation) => relation,
        None => {
            let sides = scope.arguments(term, (!is_identity).then_some(VALUE_FIGURES))?;
            sides[0].value().compare(sides[1].value())
        }
    };
    Ok(Datum::from(match relation {
        Relation::Less => matches!(sign, "<" | "<=" | "!="),
        Relation::Equal => matches!(sign, "<=" | "==" | ">="),
        Relation::Greater => matches!(sign, ">" | ">=" | "!="),
        Relation::Confused => sign == "!=",
    }))
}

impl SignedTerms {
    fn collect(&mut self, scope: &mut Evaluation, term: &Term, added: bool) -> Result<(), Halt> {
        match term.call().filter(|_| term.is_board_value()) {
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

    /// How the added boards stand to the others, or all of them to a constant, if that can be stated.
    fn sign(&self, inquiry: &mut Inquiry) -> Result<Option<Relation>, Halt> {
        let side = |wanted: bool| {
            let boards = self.boards.iter().filter(move |(_, added)| *added == wanted);
            boards.map(|(board, _)| board.clone())
        };
        let mut constants = self.constants.iter().map(|(value, added)| match added {
            true => value.negated(),
            false => value.clone(),
        });
        let relation = match constants.next() {
            _ if self.boards.is_empty() => None,
            None => {
                let sides = side_by_side(side(true)).zip(side_by_side(side(false)));
                sides.map(|(left, right)| inquiry.against_board(left, right)).transpose()?
            }
            Some(first) => {
                let constant = constants.try_fold(first, |sum, value| sum.plus(&value))?;
                // Transposing a board exchanges the players, and so negates its value.
                let all = side_by_side(side(true).chain(side(false).map(|b| b.transposed())));
                all.map(|board| inquiry.against_value(board, constant)).transpose()?
            }
        };
        inquiry
            .grounds
            .derived
            .extend(relation.filter(|_| self.boards.len() > 1).map(|_| SIDE_BY_SIDE));
        Ok(relation)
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
