//! The winners of boards, each shown by an earlier winner or by a cut.

use super::{Bits, Depth, Known, Player, Rejection, Result, Rule, WinningAnswer};
use super::{memory::Grow, race::Race};

/// A board, and the player who moves first on it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Position<const N: usize> {
    pub board: Bits<N>,
    pub starter: Player,
}

impl<const N: usize> Position<N> {
    /// The position after the starter has covered these cells.
    fn after(self, domino: Bits<N>) -> Self {
        Position { board: self.board.without(domino), starter: self.starter.opponent() }
    }
}

impl<const N: usize> Known<'_, N> {
    /// `win`: the answer holds in the position.
    pub fn win(&mut self, position: Position<N>, winner: Player, answer: WinningAnswer) -> Result {
        self.answer_holds(position, winner, answer)?;
        let keys = self.frame.keys(position.board)?;
        self.record_winner(keys, position.starter, winner)
    }

    /// `loss`: each move of the starter has an answer, which holds for the other player.
    pub fn loss(&mut self, position: Position<N>, answers: &[WinningAnswer]) -> Result {
        let keys = self.frame.keys(position.board)?;
        let winner = position.starter.opponent();
        let moves = self.frame.moves(position.board, position.starter);
        let count = moves.heads.members().count();
        let (verb, noun) = if count == 1 { ("is", "move") } else { ("are", "moves") };
        require!(count == answers.len(), Rule::Loss, "there {verb} {count} {noun}");
        for (bit, &answer) in moves.heads.members().zip(answers) {
            self.answer_holds(position.after(moves.domino(bit)), winner, answer)?;
        }
        self.record_winner(keys, position.starter, winner)
    }

    fn record_winner(&mut self, keys: [Bits<N>; 2], starter: Player, winner: Player) -> Result {
        for board in keys {
            self.winners.grow(1)?.insert(Position { board, starter }, winner);
        }
        Ok(())
    }

    /// An answer is a reply or none, and then an earlier winner or a cut.
    fn answer_holds(
        &self,
        mut position: Position<N>,
        winner: Player,
        answer: WinningAnswer,
    ) -> Result {
        self.frame.spend(1, 32)?;
        if let Some(bit) = answer.reply {
            winners_turn(position.starter, winner)?;
            position.starter = winner;
            position = self.legal_reply(position, bit.into())?;
        }
        match answer.cut {
            None => self.earlier_win(position, winner),
            Some(index) => self.cut(position, winner, self.listed_cut(index)?),
        }
    }

    /// `legal-reply`: the reply is a legal move. Returns the position after it.
    fn legal_reply(&self, position: Position<N>, bit: i32) -> Result<Position<N>> {
        let player = position.starter;
        let moves = self.frame.moves(position.board, player);
        let legal = moves.heads.and(Bits::single(bit)) != Bits::EMPTY;
        require!(legal, Rule::LegalReply, "{player:?} cannot play bit {bit}");
        Ok(position.after(moves.domino(bit)))
    }

    /// `earlier-win`: a step or an import has recorded this winner for the position.
    fn earlier_win(&self, position: Position<N>, winner: Player) -> Result {
        let key = Position { board: position.board.key(), ..position };
        require!(
            self.winners.get(&key) == Some(&winner),
            Rule::EarlierWin,
            "{:?} is not yet won",
            self.frame.cells(position.board)
        );
        Ok(())
    }

    /// `listed-cut`: the index is in the proof's list of cuts.
    fn listed_cut(&self, index: u32) -> Result<Bits<N>> {
        let cut = self.cuts.get(index as usize).map(|words| Bits::new(words));
        cut.ok_or_else(|| Rejection::new(Rule::ListedCut, index))
    }

    /// `cut`: the winner gives up some moves, and still wins the sum of the pieces.
    fn cut(&self, position: Position<N>, winner: Player, cut: Bits<N>) -> Result {
        self.context.rests_on(Rule::Cut);
        let Position { board, starter } = position;
        let mut race = Race { shapes: Vec::new(), starter, lead: 0 };
        self.frame.for_each_piece(board, winner, cut, |key| {
            let value = self.earlier_piece(key)?;
            let term = self.means.earlier_mean(&self.forms, value, starter)?;
            race.shapes.push(term.shape);
            race.lead = race.lead.saturating_add(term.amount);
            Ok(())
        })?;
        let budget = &self.context.budget;
        let starter_wins = self.means.starter_wins(race, Depth::TOP, budget)?;
        require!(
            starter_wins == (starter == winner),
            Rule::Cut,
            "{winner:?} loses the pieces of {:?}",
            self.frame.cells(board)
        );
        Ok(())
    }
}

/// `winners-turn`: an answer has a reply only if the winner is to move.
fn winners_turn(starter: Player, winner: Player) -> Result {
    require!(starter == winner, Rule::WinnersTurn, "{winner:?} replies out of turn");
    Ok(())
}
