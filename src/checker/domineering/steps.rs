//! The lemmas about boards: values of pieces, and winners. Every entry of a table is true.

use super::Player::{self, Left, Right};
use super::board::{Bits, Frame};
use super::means::{Means, Term};
use super::{Answer, Form, Rejection, Result, Step, Words, forms::Forms};
use std::collections::HashMap;

/// A board, and the player who moves first on it.
type Position<const N: usize> = (Bits<N>, Player);

pub(super) struct Known<'a, const N: usize> {
    pub frame: Frame<'a, N>,
    pub forms: Forms<'a>,
    pub means: Means,
    pub cuts: &'a [Words],
    pub values: HashMap<Bits<N>, u32>,
    pub winners: HashMap<Position<N>, Player>,
    /// For a signature, the keys of the layouts that have it.
    pub layouts: HashMap<Vec<Bits<N>>, Vec<Bits<N>>>,
}

impl<const N: usize> Known<'_, N> {
    /// Checks a step, and returns its rule.
    pub fn step(&mut self, step: &Step) -> Result<&'static str> {
        let keys = |words| self.frame.keys(&self.frame.cells(Bits::new(words)), (0, 0));
        match *step {
            Step::Form(ref form) => self.forms.accept(form.clone()).map(|()| "form"),
            Step::Add(a, b, c) => self.forms.add(a, b, c).map(|()| "add"),
            Step::Mean(id, heat) => self.means.accept(&self.forms, id, heat).map(|()| "mean"),
            Step::Piece(ref words, id) => {
                let (keys, side) = (keys(words)?, |p| self.options((Bits::new(words), p)));
                let x = Form { left: side(Left)?, right: side(Right)? };
                require!(self.forms.equals(&x, id)?, "piece", "the board is not form {id}");
                self.values.extend(keys.map(|key| (key, id)));
                Ok("piece")
            }
            Step::Win(ref words, starter, winner, answer) => {
                self.answer((Bits::new(words), starter), winner, answer)?;
                self.winners.extend(keys(words)?.map(|key| ((key, starter), winner)));
                Ok("win")
            }
            Step::Loss(ref words, starter, ref answers) => {
                let (keys, board, winner) = (keys(words)?, Bits::new(words), starter.opponent());
                let moves = Vec::from_iter(self.frame.moves(board, starter).0.members());
                require!(moves.len() == answers.len(), "loss", "there are {} moves", moves.len());
                for (&bit, &answer) in moves.iter().zip(answers) {
                    self.answer((self.frame.play(board, starter, bit)?, winner), winner, answer)?;
                }
                self.winners.extend(keys.map(|key| ((key, starter), winner)));
                Ok("loss")
            }
        }
    }

    pub fn value(&self, key: Bits<N>) -> Result<u32> {
        let detail = || format!("the piece {:?} has no value yet", self.frame.shape(key));
        self.values.get(&key).copied().ok_or_else(|| Rejection::new("earlier-piece", detail()))
    }

    /// The values of the boards that a player can move to, each the sum of its parts.
    fn options(&self, (board, player): Position<N>) -> Result<Vec<u32>> {
        let value_after = |bit| {
            let uncut = (self.frame.play(board, player, bit)?, player, Bits::new(&[]));
            self.frame.split(uncut, 0, |total, key| self.forms.sum(total, self.value(key)?))
        };
        self.frame.moves(board, player).0.members().map(value_after).collect()
    }

    /// An answer is a reply or none, and then an earlier lemma or a cut.
    fn answer(&self, position: Position<N>, winner: Player, answer: Answer) -> Result {
        let (mut board, mut starter) = position;
        self.frame.spend(1, 32)?;
        if let Some(bit) = answer.reply {
            require!(starter == winner, "winners-turn", "{winner:?} replies out of turn");
            (board, starter) = (self.frame.play(board, winner, bit.into())?, winner.opponent());
        }
        if let Some(index) = answer.cut {
            return self.cut((board, starter), winner, index);
        }
        let proved = self.winners.get(&(board.key(), starter)) == Some(&winner);
        require!(proved, "earlier-win", "{:?} is not yet won", self.frame.cells(board));
        Ok(())
    }

    /// `cut`: the winner gives up some moves, and still wins the sum of the pieces.
    fn cut(&self, (board, starter): Position<N>, winner: Player, index: u32) -> Result {
        self.frame.context.rests_on("cut");
        let cut = self.cuts.get(index as usize).ok_or_else(|| Rejection::new("listed-cut", index));
        let mut shapes = Vec::new();
        let lead = self.frame.split((board, winner, Bits::new(cut?)), 0, |lead: i64, key| {
            let Term { shape, amount } = self.means.term(&self.forms, self.value(key)?, starter)?;
            shapes.push(shape);
            Ok(lead.saturating_add(amount))
        })?;
        let won = self.means.wins(&self.forms, (shapes, starter), lead, 0)? == (starter == winner);
        require!(won, "cut", "{winner:?} loses the pieces of {:?}", self.frame.cells(board));
        Ok(())
    }
}
