//! One absorbed section: the answer to each move of its position but the winning ones.

use super::Answer;
use crate::Error;
use crate::checker::sylver::Absorbed;
use crate::sylver::Position;
use crate::sylver::absorbed::Winners;
use crate::sylver::stream::ENDER;
use std::collections::BTreeMap;

#[derive(Debug)]
pub(crate) struct Absorption {
    pub winners: Winners,
    /// For each move up to the bound that no winner eliminates.
    replies: BTreeMap<u32, u32>,
}

impl Absorption {
    pub(super) fn of(section: &Absorbed) -> Result<Absorption, Error> {
        let winners = Winners::of(&Position::of(&section.position)?, &section.winning_moves)?;
        let replies = winners.answered().zip(section.replies.iter().copied()).collect();
        Ok(Absorption { winners, replies })
    }

    /// As [`Strategy::answer`](super::Strategy::answer), for a legal move from 2 up.
    pub fn answer(&self, position: &Position, number: u32) -> Option<Answer> {
        let loses = !self.winners.children.contains_key(&number);
        (loses && *position == self.winners.position).then_some(())?;
        match self.winners.eliminating(number).or(self.replies.get(&number).copied()) {
            None | Some(ENDER) => Some(Answer::Ender),
            Some(reply) => Some(Answer::Reply(reply)),
        }
    }
}
