//! The entry points. Each ends in the checker.

pub(super) mod attempt;
pub(super) mod census;
pub(super) mod exact;
mod long;
pub(super) mod strip;

use super::question::require_legal;
use super::search::candidates;
use super::search::mask::{with_mask, with_search_mask};
use super::search::placement::Placement;
use super::value::games::{Id, ZERO};
use super::{Board, Cell, Player, Question, Relation, Value, domino};
use crate::checker::Verified;
use crate::checker::domineering::Claim;
use crate::checkpoint::Checkpoint;
use crate::{Error, Limits};
use attempt::{Aim, Job, Library};
use exact::Totals;

/// A connected board of up to this many cells is settled soonest by its value.
const FEW_CELLS: usize = 16;

/// The pieces that may be valued for a board in several parts, or a thin one, before it is searched.
const FEW_PIECES: usize = 100_000;

/// A part of more cells is compared with a small integer by search, if it is not thin.
const MANY_CELLS: usize = 30;

/// Proves a board's canonical value.
pub fn value(board: &Board, limits: &Limits) -> Result<Verified, Error> {
    from_value(board, limits, |totals, id| {
        Claim::Value(Relation::Equal, totals.games().value(id).0)
    })
}

/// Proves who wins a board.
pub fn solve(board: &Board, question: Question, limits: &Limits) -> Result<Verified, Error> {
    attempt(board, question, &Library::default(), None, limits)
}

/// Proves who wins a board, citing lemmas of the library where they help.
///
/// With a checkpoint, the search saves what it has proved now and then, and at a limit. Writing and
/// checking proofs then heed no limit, and take a fraction of the time that the search took.
pub(crate) fn attempt(
    board: &Board,
    question: Question,
    library: &Library,
    checkpoint: Option<&Checkpoint>,
    limits: &Limits,
) -> Result<Verified, Error> {
    if let Question::Move(player, cell) = question {
        require_legal(board, player, cell)?;
    }
    let settle = |totals: &mut dyn Totals, parts: &[Board]| {
        let starts =
            question.starts().into_iter().map(|start| exact::start(totals, board, parts, start));
        starts.collect::<Result<_, _>>().map(Claim::Winners)
    };
    by_values_or_search(board, Aim::Winners(question), (library, checkpoint), limits, settle)
}

/// A player's moves in the order that the search would try them, one of each class of mirror images.
pub(crate) fn ordered_moves(board: &Board, starter: Player) -> Vec<Cell> {
    let Some(layout) = Placement::new(board, &Board::default()) else {
        return board.moves(starter);
    };
    let bits = with_search_mask!(layout.bits(), M => candidates(layout.root::<M>(starter)));
    bits.into_iter().filter_map(|bit| layout.cell(bit)).collect()
}

/// Proves how one board stands to another.
pub fn compare(board: &Board, other: &Board, limits: &Limits) -> Result<Verified, Error> {
    let settle = |totals: &mut dyn Totals, parts: &[Board]| {
        let difference = totals.total(parts)?;
        Ok(Claim::Board(totals.games().compare(difference, ZERO), other.cells().to_vec()))
    };
    by_values_or_search(board, Aim::Relation(other), (&Library::default(), None), limits, settle)
}

/// Proves how a board stands to a value.
///
/// If the board is too large for its value and the other is an integer from -8 to 8, the statement
/// compares it with the single column or row that has that value, which a search can do.
pub fn compare_value(board: &Board, value: &Value, limits: &Limits) -> Result<Verified, Error> {
    let integer = value.number().filter(|x| x.denominator() == 1 && x.numerator().abs() <= 8);
    let is_large = |part: &Board| {
        part.len() > MANY_CELLS && !is_thin(part) && part.extent().0.min(part.extent().1) > 2
    };
    if let Some(n) = integer.map(|x| x.numerator()).filter(|_| board.parts().iter().any(is_large)) {
        let column = Board::rectangle(2 * n.unsigned_abs() as u64, 1)?;
        return compare(board, &if n > 0 { column } else { column.transposed() }, limits);
    }
    from_value(board, limits, |totals, id| {
        let other = totals.games().load(value);
        Claim::Value(totals.games().compare(id, other), value.0.clone())
    })
}

fn from_value(
    board: &Board,
    limits: &Limits,
    claim: impl FnOnce(&mut dyn Totals, Id) -> Claim + Send,
) -> Result<Verified, Error> {
    limits.enter("solve");
    let parts = board.parts();
    let settle = |totals: &mut dyn Totals| totals.total(&parts).map(|id| claim(totals, id));
    exact::prove(board, &parts, usize::MAX, limits, settle)?.ok_or_else(too_many_pieces)
}

fn too_many_pieces() -> Error {
    Error::undecided("the board has too many pieces")
}

/// Whether few 2x2 blocks lie on a board, so that moves soon break it up.
fn is_thin(part: &Board) -> bool {
    let is_corner = |&cell: &Cell| {
        let pair = domino(Player::Right, cell).filter(|_| part.is_legal(Player::Right, cell));
        pair.is_some_and(|pair| pair.iter().all(|&cell| part.is_legal(Player::Left, cell)))
    };
    4 * part.cells().iter().filter(|cell| is_corner(cell)).count() <= part.len()
}

/// Bands suit a long part, values suit small ones, however many, and the search suits the rest.
fn by_values_or_search(
    board: &Board,
    goal: Aim,
    (library, checkpoint): (&Library, Option<&Checkpoint>),
    limits: &Limits,
    settle: impl FnOnce(&mut dyn Totals, &[Board]) -> Result<Claim, Error> + Send,
) -> Result<Verified, Error> {
    limits.enter("solve");
    let extra = if let Aim::Relation(other) = goal { other.transposed() } else { Board::default() };
    let parts = [board.parts(), extra.parts()].concat();
    if parts.iter().any(long::suits)
        && let Some(verified) = long::prove(board, goal, limits)?
    {
        return Ok(verified);
    }
    let largest = if parts.len() > 1 { MANY_CELLS } else { FEW_CELLS };
    let is_light = parts.iter().all(|part| part.len() <= largest || is_thin(part));
    let layout = Placement::new(board, &extra);
    if is_light || layout.is_none() {
        let allowance = if layout.is_some() { FEW_PIECES } else { usize::MAX };
        if let Some(verified) =
            exact::prove(board, &parts, allowance, limits, |totals| settle(totals, &parts))?
        {
            return Ok(verified);
        }
    }
    let layout = &layout.ok_or_else(too_many_pieces)?;
    let job = Job { board, layout, library, checkpoint, limits };
    with_search_mask!(layout.bits(), M => job.run::<M>(goal))
}
