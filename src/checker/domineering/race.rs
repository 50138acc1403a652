//! The winner of a sum of forms whose means are known.
//!
//! The sum is some shapes and a number, the starter's *lead*. Means and temperatures
//! decide most sums at once, and the others are played out.

use super::means::{Means, Shape};
use super::memory::{self, Grow};
use super::{Budget, Depth, Player, Result, Rule, slot};
use std::{cell::RefCell, collections::HashMap};

pub(super) struct Race {
    pub shapes: Vec<Shape>,
    pub starter: Player,
    /// The sum of the means, in favour of the starter.
    pub lead: i64,
}

/// The races that have been played out. A result holds for any lead that is better for
/// its winner, so one record serves all sums that differ by a number.
#[derive(Default)]
pub(super) struct Races(RefCell<HashMap<Field, Leads>>);

/// A race but for its lead.
#[derive(PartialEq, Eq, Hash)]
struct Field {
    /// The numbers of the shapes.
    shapes: Vec<usize>,
    starter: Player,
}

/// The greatest lead with which the starter is known to lose, and the least to win.
#[derive(Clone, Copy)]
struct Leads {
    lost: i64,
    won: i64,
}

const UNKNOWN: Leads = Leads { lost: i64::MIN, won: i64::MAX };

impl Means {
    pub fn starter_wins(&self, mut race: Race, depth: Depth, budget: &Budget) -> Result<bool> {
        let depth = depth.deeper(race.shapes.len().saturating_mul(16), budget)?;
        if let Some(wins) = by_means(&race) {
            return Ok(wins);
        }
        race.shapes.retain(|&shape| shape != Shape::NUMBER);
        race.shapes.sort_unstable();
        let shapes = memory::collected(race.shapes.iter().map(|shape| Ok(shape.number)))?;
        let field = Field { shapes, starter: race.starter };
        let mut leads = self.races.0.borrow().get(&field).copied().unwrap_or(UNKNOWN);
        if race.lead <= leads.lost || race.lead >= leads.won {
            return Ok(race.lead >= leads.won);
        }
        let wins = self.has_winning_move(&race, depth, budget)?;
        match wins {
            true => leads.won = race.lead,
            false => leads.lost = race.lead,
        }
        budget.spend(1, 200)?;
        self.races.0.borrow_mut().grow(1)?.insert(field, leads);
        Ok(wins)
    }

    /// Tries each move in each shape, the hottest first. By number translation, no move
    /// in the lead is needed.
    fn has_winning_move(&self, race: &Race, depth: Depth, budget: &Budget) -> Result<bool> {
        for (index, &shape) in race.shapes.iter().enumerate().rev() {
            for option in self.options(shape, race.starter)? {
                let mut next = Race {
                    shapes: memory::copied(&race.shapes)?,
                    starter: race.starter.opponent(),
                    lead: race.lead.saturating_add(option.amount).saturating_neg(),
                };
                *slot(&mut next.shapes, index, Rule::Cut)? = option.shape;
                if !self.starter_wins(next, depth, budget)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// Whether the starter wins, if the means tell. The starter's stop lies between the lead,
/// and the lead plus the greatest temperature.
fn by_means(race: &Race) -> Option<bool> {
    if race.lead > 0 {
        return Some(true);
    }
    let hottest = race.shapes.iter().map(|shape| shape.temperature).max();
    (race.lead.saturating_add(hottest.unwrap_or(0)) < 0).then_some(false)
}
