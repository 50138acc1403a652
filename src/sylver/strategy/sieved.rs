//! One sieve section. It holds no replies, so its tables are computed again and asked for them.

use super::Answer;
use crate::checker::sylver::Sieve as Section;
use crate::sylver::Position;
use crate::sylver::meter::Meter;
use crate::sylver::search::sieve::{self, Sieve};
use crate::{Error, Limits};
use std::fmt;

pub(crate) struct Sieved(Box<dyn Sieve>);

impl Sieved {
    pub(super) fn of(section: &Section, limits: &Limits) -> Result<Sieved, Error> {
        sieve::replayed(&section.rows, &mut Meter::new(limits)).map(Sieved)
    }

    /// Why a position is N, if the tables say. Past a quiet row they need not.
    pub(super) fn winning_move(&self, position: &Position) -> Option<Answer> {
        let ender = position.is_ender() && position.largest_gap() > 1;
        self.0.winning_move(position).map(Answer::Reply).or(ender.then_some(Answer::Ender))
    }
}

impl fmt::Debug for Sieved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sieved").finish_non_exhaustive()
    }
}
