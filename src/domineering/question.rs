//! What can be asked about the winner of a board.

use super::{Board, Cell, Player, domino};
use crate::Error;

/// What [`solve`](super::solve()) is to settle about a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// The outcome class, with a winning first move for each player who has one.
    #[default]
    Outcome,
    /// Who wins when this player starts, with a winning first move if that is the starter.
    Starter(Player),
    /// Who wins when this player starts with this move.
    Move(Player, Cell),
}

impl Question {
    /// Each starter that is asked about, with the opening if it is given.
    pub(super) fn starts(self) -> Vec<(Player, Option<Cell>)> {
        match self {
            Question::Outcome => vec![(Player::Left, None), (Player::Right, None)],
            Question::Starter(player) => vec![(player, None)],
            Question::Move(player, cell) => vec![(player, Some(cell))],
        }
    }
}

pub(super) fn require_legal(board: &Board, player: Player, cell: Cell) -> Result<(), Error> {
    if board.is_legal(player, cell) {
        return Ok(());
    }
    let side = if player == Player::Left { "below it" } else { "to its left" };
    let absent = domino(player, cell).into_iter().flatten().find(|&cell| !board.contains(cell));
    let absent = absent.map_or("that".into(), |cell| format!("{cell:?}"));
    Err(Error::input(format!(
        "{player:?}'s move at {cell:?} covers that cell and the one {side}, but {absent} is not on the board"
    )))
}
