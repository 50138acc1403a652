//! Plays by a verified proof: its moves, cuts and values, in the user's own coordinates.

mod playbook;
mod shape;

pub(crate) use playbook::{Playbook, Variation};

use super::value::games::ZERO;
use super::{Board, Cell, Player, Start, Value};
use crate::checker::Verified;
use crate::{Error, Limits};
use std::cell::RefCell;

/// The winner's moves in a verified proof. The positions of imported lemmas are not in it.
pub(crate) struct Strategy(RefCell<Playbook>);

impl Strategy {
    pub(crate) fn of(verified: &Verified, limits: &Limits) -> Result<Strategy, Error> {
        // A strategy outlives the deadline under which it was read.
        let mut playbook = Playbook::new(&Limits::default().with_memory(limits.memory()));
        playbook.learn(verified).map(|()| Strategy(RefCell::new(playbook)))
    }

    /// Why `winner` wins a board on which `starter` moves, if a lemma gives one reason for it.
    pub(crate) fn reason(
        &self,
        board: &Board,
        starter: Player,
        winner: Player,
    ) -> Option<Variation> {
        self.line(board, Start { starter, opening: None, winner })
    }

    /// The answer to a move, on a board that a lemma shows its starter to lose move by move.
    pub(crate) fn answer(&self, board: &Board, starter: Player, played: Cell) -> Option<Variation> {
        self.line(board, Start { starter, opening: Some(played), winner: starter.opponent() })
    }

    /// A line that holds a move, a cut, or a move and then a cut.
    fn line(&self, board: &Board, start: Start) -> Option<Variation> {
        let says_why = |line: &Variation| line.reply.is_some() || line.pieces.is_some();
        let playbook = self.0.borrow();
        let mut lines = playbook.lemmas(board, start).flatten();
        lines.find(|line| line.opening == start.opening && says_why(line))
    }

    /// The sum of some connected pieces, if each has a certified value.
    pub(crate) fn sum(&self, pieces: &[Board]) -> Option<Value> {
        let mut playbook = self.0.borrow_mut();
        playbook.total(pieces).ok()?.map(|total| playbook.games.value(total))
    }

    /// A move inside one of some connected pieces, after which their sum is won moving second.
    /// A certified value rests on those of all that a move can leave, so play can go on like this.
    pub(crate) fn move_by_values(&self, parts: &[Board], player: Player) -> Option<Cell> {
        let playbook = &mut *self.0.borrow_mut();
        let terms: Vec<_> = parts.iter().map(|part| playbook.value(part)).collect::<Option<_>>()?;
        parts.iter().enumerate().find_map(|(at, part)| {
            let others = playbook.games.total([&terms[..at], &terms[at + 1..]].concat()).ok()?;
            let mut wins = |cell| {
                let rest = playbook.total(&part.after(player, cell)?.parts()).ok()??;
                let total = playbook.games.add(rest, others).ok()?;
                Some(playbook.games.prefers(player, total, ZERO))
            };
            part.moves(player).into_iter().find(|&cell| wins(cell) == Some(true))
        })
    }
}
