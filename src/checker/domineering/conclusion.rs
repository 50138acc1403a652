//! Between the plane and the frame: what imports give, and how the statement follows.

use super::Player::{self, Left, Right};
use super::canonical::{cell_order, form_order, starter_order};
use super::memory::{self, Grow};
use super::{Bits, Cell, Claim, Known, Position, Relation, Start, Statement};
use super::{Rejection, Result, Rule};
use super::{forms::ZERO, frame::Difference, order::relation_from};

impl<const N: usize> Known<'_, N> {
    /// Lets a board of the frame stand for every board with its signature.
    pub fn list_layout(&mut self, layout: Bits<N>) -> Result {
        let keys = self.frame.keys(layout)?;
        let signature = self.frame.signature(Difference::of(&self.frame.cells(layout)))?;
        let listed = self.layouts.grow(1)?.entry(signature).or_default();
        listed.grow(keys.len())?.extend(keys);
        Ok(())
    }

    /// Records the winners that a lemma states, on the layouts with its signature.
    pub fn import(&mut self, lemma: &Statement) -> Result {
        let Claim::Winners(starts) = &lemma.claim else { return Ok(()) };
        let signature = self.frame.signature(Difference::of(&lemma.board))?;
        let Some(keys) = self.layouts.get(&signature) else { return Ok(()) };
        for &Start { starter, opening, winner } in starts {
            // That one opening loses says nothing about the others.
            if opening.is_none() || winner == starter {
                self.frame.spend(keys.len(), 32)?;
                for &board in keys {
                    self.winners.grow(1)?.insert(Position { board, starter }, winner);
                }
            }
        }
        Ok(())
    }

    pub fn conclude(&mut self, Statement { board, claim }: &Statement) -> Result {
        if !matches!(claim, Claim::Census(_)) {
            self.context.rests_on(Rule::Sum);
        }
        cell_order(board)?;
        let is_used = claim.has_board() || board.is_empty();
        require!(is_used, Rule::CellOrder, "a claim about many boards lists cells");
        match claim {
            Claim::Value(stated, forms) => {
                form_order(forms)?;
                let value = self.forms.accept_value(forms)?;
                let found = self.forms.compare(self.sum(Difference::of(board))?, value)?;
                relation(*stated, found)
            }
            Claim::Board(stated, other) => {
                cell_order(other)?;
                let difference = Difference { plus: board, minus: other };
                let at_least = self.winner_of_sum(difference, Right)? == Left;
                let at_most = self.winner_of_sum(difference, Left)? == Right;
                relation(*stated, relation_from(at_least, at_most))
            }
            Claim::Winners(starts) => {
                starter_order(starts)?;
                starts.iter().try_for_each(|start| self.winner(board, start))
            }
            Claim::Strip(strip) => self.strip(strip),
            Claim::Census(census) => self.census(census),
        }
    }

    /// `sum`: the value of a game is the sum of the values of its parts, added in order
    /// of their forms' numbers.
    fn sum(&self, game: Difference) -> Result<u32> {
        let parts = self.frame.signature(game)?.into_iter();
        let mut values = memory::collected(parts.map(|key| self.earlier_piece(key)))?;
        values.sort_unstable();
        values.into_iter().try_fold(ZERO, |a, b| self.forms.earlier_sum(a, b))
    }

    /// The rest of `sum`: the winner is the one recorded for the game or, with the
    /// players exchanged, for its negative. Failing that, it follows from the value.
    fn winner_of_sum(&self, game: Difference, starter: Player) -> Result<Player> {
        if let Some(winner) = self.recorded_winner(game, starter)? {
            return Ok(winner);
        }
        if let Some(loser) = self.recorded_winner(game.negated(), starter.opponent())? {
            return Ok(loser.opponent());
        }
        Ok(match self.forms.compare(self.sum(game)?, ZERO)? {
            Relation::Greater => Left,
            Relation::Less => Right,
            Relation::Equal => starter.opponent(),
            Relation::Confused => starter,
        })
    }

    /// The winner that is recorded for a layout with the signature of a game, if any.
    pub fn recorded_winner(&self, game: Difference, starter: Player) -> Result<Option<Player>> {
        let signature = match self.frame.signature(game) {
            // Every layout lies in the frame, so none stands for a game that does not.
            Err(why) if why.rule == Rule::Frame => return Ok(None),
            signature => signature?,
        };
        let mut keys = self.layouts.get(&signature).into_iter().flatten();
        let winner = keys.find_map(|&board| self.winners.get(&Position { board, starter }));
        Ok(winner.copied())
    }

    /// `winner`: the winner of the board, after the opening if there is one, is the
    /// stated one.
    fn winner(&self, board: &[Cell], start: &Start) -> Result {
        let starter = start.starter;
        let found = match start.opening {
            None => self.winner_of_sum(Difference::of(board), starter)?,
            Some(opening) => {
                let rest = legal_opening(board, starter, opening)?;
                self.winner_of_sum(Difference::of(&rest), starter.opponent())?
            }
        };
        let right = found == start.winner;
        require!(right, Rule::Winner, "{found:?} wins if {starter:?} starts");
        Ok(())
    }
}

/// `relation`: the relation that is found is the stated one.
fn relation(stated: Relation, found: Relation) -> Result {
    require!(found == stated, Rule::Relation, "the relation is not {stated:?}");
    Ok(())
}

/// `legal-opening`: both cells of an opening are on the board. Returns the others.
fn legal_opening(board: &[Cell], starter: Player, (x, y): Cell) -> Result<Vec<Cell>> {
    // At the end of the range both cells are the same one, and the move is refused.
    let other = match starter {
        Left => (x, y.saturating_sub(1)),
        Right => (x.saturating_sub(1), y),
    };
    let mut rest = memory::copied(board)?;
    let covered = rest.extract_if(.., |cell| [(x, y), other].contains(cell)).count();
    require!(covered == 2, Rule::LegalOpening, "{starter:?} cannot play at ({x}, {y})");
    Ok(rest)
}
