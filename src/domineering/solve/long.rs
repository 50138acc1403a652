//! Winners of long boards by bands, which need no search and take any length that a frame does.

use super::attempt::Aim;
use crate::checker::domineering::Claim;
use crate::checker::{Lemmas, Verified};
use crate::domineering::assembly::Assembly;
use crate::domineering::certify::verify;
use crate::domineering::search::bands::Bands;
use crate::domineering::search::frame::Frame;
use crate::domineering::{Board, Outcome, Player, Question, Start};
use crate::{Error, Limits};

/// A smaller board is left to the search, which settles it at once if bands do.
const FEWEST_CELLS: usize = 63;

/// Whether a board is large, and about twice as long as it is broad or more.
pub(super) fn suits(board: &Board) -> bool {
    let (columns, rows) = board.extent();
    board.len() >= FEWEST_CELLS && columns.max(rows).div_ceil(2) >= columns.min(rows)
}

/// Proves that the player who plays along a board wins each start that is asked about, if bands
/// show that.
pub(super) fn prove(board: &Board, aim: Aim, limits: &Limits) -> Result<Option<Verified>, Error> {
    let (columns, rows) = board.extent();
    let winner = if columns >= rows { Player::Right } else { Player::Left };
    let mut whole = Board::default();
    let question = match aim {
        Aim::Winners(question) => question,
        Aim::Relation(other) => {
            let beyond = columns.max(rows).saturating_add(1);
            let gap = if winner == Player::Right { (beyond, 0) } else { (0, beyond) };
            let Some(beside) = placed(&other.transposed(), gap) else { return Ok(None) };
            whole = beside;
            Question::Outcome
        }
    };
    let Some(own) = placed(board, (0, 0)) else { return Ok(None) };
    let whole = whole.union(&own);
    let (columns, rows) = whole.extent();
    let bands = Bands::new(winner, if winner == Player::Right { rows } else { columns }, limits);
    let (Ok(frame), Some(mut bands)) = (Frame::around([(columns, rows)]), bands) else {
        return Ok(None);
    };

    let [(left, bottom), _] = board.bounds().unwrap_or_default();
    let (mut starts, mut cuts) = (Vec::new(), Vec::new());
    for (starter, given) in question.starts() {
        let mut opening = given.map(|(x, y)| (x - left, y - bottom));
        let after = |opening| match opening {
            Some(cell) => (whole.after(starter, cell).unwrap_or_default(), starter.opponent()),
            None => (whole.clone(), starter),
        };
        let (rest, mover) = after(opening);
        let Some(slicing) = bands.win(&rest, mover)? else { return Ok(None) };
        if matches!(aim, Aim::Winners(_)) && starter == winner && opening.is_none() {
            let Some(cell) = bands.opening(&slicing)? else { return Ok(None) };
            opening = Some(cell);
        }
        cuts.push((after(opening), slicing.given_up));
        let opening = opening.map(|(x, y)| (x + left, y + bottom));
        starts.push(Start { starter, opening, winner });
    }

    limits.enter("certify");
    let mut assembly = Assembly::new(frame, limits);
    assembly.absorb(bands.finish())?;
    cuts.iter().for_each(|((rest, mover), given_up)| assembly.cut(rest, *mover, winner, given_up));
    let claim = match aim {
        Aim::Winners(_) => Claim::Winners(starts),
        Aim::Relation(other) => {
            Claim::Board(Outcome::from_winners(winner, winner).into(), other.cells().to_vec())
        }
    };
    verify(board, claim, assembly.finish(), &Lemmas::default(), limits).map(Some)
}

/// The board with its bottom left corner at a place, if it fits a frame.
fn placed(board: &Board, (x, y): (u64, u64)) -> Option<Board> {
    Frame::around([board.extent(), (x, y)]).ok()?;
    Board::new(board.image(0)).shifted(x as i64, y as i64)
}
