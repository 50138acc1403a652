//! The values of boards, each found from the values of smaller ones.

use super::Player::{self, Left, Right};
use super::{Bits, Form, Known, Rejection, Result, Rule, forms::ZERO, memory::Grow};

impl<const N: usize> Known<'_, N> {
    /// `piece`: the game with the options of the board equals the form.
    pub fn piece(&mut self, board: Bits<N>, form: u32) -> Result {
        let keys = self.frame.keys(board)?;
        let left = self.options(board, Left)?;
        let right = self.options(board, Right)?;
        let equal = self.forms.equals(&Form { left, right }, form)?;
        require!(equal, Rule::Piece, "the board is not form {form}");
        for key in keys {
            self.values.grow(1)?.insert(key, form);
        }
        Ok(())
    }

    /// The values of the boards that a player can move to, each the sum of its parts.
    fn options(&self, board: Bits<N>, player: Player) -> Result<Vec<u32>> {
        let moves = self.frame.moves(board, player);
        let value_after = |bit| {
            let (rest, mut total) = (board.without(moves.domino(bit)), ZERO);
            self.frame.for_each_piece(rest, player, Bits::EMPTY, |key| {
                total = self.forms.earlier_sum(total, self.earlier_piece(key)?)?;
                Ok(())
            })?;
            Ok(total)
        };
        moves.heads.members().map(value_after).collect()
    }

    /// `earlier-piece`: a part or piece has its value from an earlier step.
    pub fn earlier_piece(&self, key: Bits<N>) -> Result<u32> {
        self.values.get(&key).copied().ok_or_else(|| {
            let cells = self.frame.cells_of_key(key);
            let detail = format!("the piece {cells:?} has no value yet");
            Rejection::new(Rule::EarlierPiece, detail)
        })
    }
}
