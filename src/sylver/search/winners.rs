//! Finds all winning moves of a position whose moves no rule bounds beforehand.
//!
//! Each winner that is found refutes the moves that it eliminates. With enough of them, the rule
//! `absorbed` leaves finitely many.

use super::{Headway, SLICE, Solver};
use crate::Error;
use crate::sylver::absorbed::{Winners, prime_factors};
use crate::sylver::progress::LISTED_MOVES;
use crate::sylver::{Belief, Position};

impl Solver<'_> {
    /// All winning moves, given one. The search stops when the meter reads `end`, unless no effort
    /// was set and rules bound both the open moves and the moves after those.
    pub fn winners(
        &mut self,
        position: &Position,
        first: u32,
        end: u64,
    ) -> Result<Vec<u32>, Error> {
        let (options, mut winners) = (self.options, Winners::of(position, &[first])?);
        let tried = position.moves_up_to(options.move_bound).take(LISTED_MOVES).last().unwrap_or(1);
        // These win by Hutchings' theorem, however large they are.
        let primes = prime_factors(position.gcd()).filter(|&p| p > tried && !options.explicit);
        let (mut open, mut admitted) = (Vec::from_iter(primes), 1);
        let (mut steps, mut is_ruled) = (SLICE, false);
        loop {
            let bound = winners.bound().filter(|_| !options.explicit);
            let last = bound.unwrap_or(tried);
            open.extend(position.moves_up_to(last).filter(|&number| number > admitted));
            admitted = admitted.max(last);
            let end = if is_ruled && options.effort.is_none() { u64::MAX } else { end };
            let (known, mut is_pending) = (winners.children.len(), false);
            is_ruled = bound.is_some();
            for number in std::mem::take(&mut open) {
                let child = position.after(number)?;
                let share = steps.min(end.saturating_sub(self.meter.spent));
                match self.try_move(&winners, number, &child, share)? {
                    Headway::Decided(Belief::P) => drop(winners.children.insert(number, child)),
                    Headway::Decided(Belief::N(_)) => {}
                    headway => {
                        is_pending |= headway == Headway::Pending;
                        is_ruled &= headway == Headway::Pending && self.is_ruled(&child);
                        open.push(number);
                    }
                }
            }
            if winners.children.len() > known {
                continue;
            } else if bound.is_some() && open.is_empty() {
                return Ok(winners.children.into_keys().collect());
            }
            let may_go_on = self.meter.spent < end || (is_ruled && options.effort.is_none());
            if !(is_pending && may_go_on) {
                return Err(Error::undecided(match bound {
                    Some(_) => format!("some moves of {position} are still open"),
                    None => format!(
                        "no rule covers all the moves of {position}, so no list of winners is \
                         proved complete"
                    ),
                }));
            }
            steps = steps.saturating_mul(2);
        }
    }

    /// Spends about so many steps on the position that a move leaves, unless a winner eliminates it.
    fn try_move(
        &mut self,
        winners: &Winners,
        number: u32,
        child: &Position,
        steps: u64,
    ) -> Result<Headway, Error> {
        self.meter.spend(256)?;
        match winners.eliminating(number).filter(|&winner| winner != number) {
            Some(winner) => {
                self.winning.entry(child.clone()).or_insert(winner);
                Ok(Headway::Decided(Belief::N(winner)))
            }
            None => self.refute(child, steps),
        }
    }
}
