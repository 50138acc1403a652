//! What a verified statement says about its board.

use super::{Board, Cell, Outcome, Player, Relation, Start, Value};
use crate::checker::domineering::{Claim, Statement};
use crate::checker::{self, Verified};

/// The facts that a verified Domineering statement holds, or that follow from it at once.
#[derive(Clone, Copy, Debug)]
pub struct Answer<'a>(pub(super) &'a Statement);

impl<'a> Answer<'a> {
    /// The answer, if the statement is about one Domineering board.
    pub fn of(verified: &'a Verified) -> Option<Answer<'a>> {
        match verified.statement() {
            checker::Statement::Domineering(statement) if statement.claim.has_board() => {
                Some(Answer(statement))
            }
            _ => None,
        }
    }

    /// The board that the statement is about.
    pub fn board(self) -> Board {
        Board::new(self.0.board.iter().copied())
    }

    /// The board's canonical value, if that is what was proved.
    pub fn value(self) -> Option<Value> {
        self.compared_value().filter(|_| self.relation() == Some(Relation::Equal))
    }

    /// The value that the board was compared with, whatever the relation.
    pub(crate) fn compared_value(self) -> Option<Value> {
        match &self.0.claim {
            Claim::Value(_, forms) => Some(Value(forms.clone())),
            _ => None,
        }
    }

    /// How the board stands to the board or the value that it was compared with.
    pub fn relation(self) -> Option<Relation> {
        match self.0.claim {
            Claim::Value(relation, _) | Claim::Board(relation, _) => Some(relation),
            Claim::Winners(_) | Claim::Strip(_) | Claim::Census(_) => None,
        }
    }

    /// The starts whose winners are stated.
    pub fn starts(self) -> &'a [Start] {
        match &self.0.claim {
            Claim::Winners(starts) => starts,
            _ => &[],
        }
    }

    /// The board's outcome class, if the statement settles it.
    pub fn outcome(self) -> Option<Outcome> {
        match &self.0.claim {
            Claim::Value(relation, forms) if forms.len() == 1 => Some((*relation).into()),
            Claim::Board(relation, cells) if cells.is_empty() => Some((*relation).into()),
            Claim::Value(..) | Claim::Board(..) => self.value().map(|value| value.outcome()),
            Claim::Winners(_) => {
                let [left, right] = [Player::Left, Player::Right].map(|p| self.stated_winner(p));
                Some(Outcome::from_winners(left?, right?))
            }
            Claim::Strip(_) | Claim::Census(_) => None,
        }
    }

    /// Who wins when this player starts, if the statement settles it.
    pub fn winner(self, starter: Player) -> Option<Player> {
        self.stated_winner(starter).or_else(|| Some(self.outcome()?.winner(starter)))
    }

    /// The first move with which this player is stated to win.
    pub fn winning_move(self, starter: Player) -> Option<Cell> {
        self.starts().iter().find(|s| s.starter == starter && s.winner == starter)?.opening
    }

    fn stated_winner(self, starter: Player) -> Option<Player> {
        let decisive = |start: &&Start| start.opening.is_none() || start.winner == starter;
        self.starts().iter().filter(decisive).find(|s| s.starter == starter).map(|s| s.winner)
    }
}
