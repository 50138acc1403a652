//! The order of games: G ≥ H unless some G^R ≤ H or some H^L ≥ G.
//!
//! [`Forms::as_good_for`] is that definition. Between two accepted forms, and only there,
//! stops and a record of earlier comparisons spare most of its work.

use super::Player::{self, Left, Right};
use super::forms::Accepted;
use super::{Depth, Form, Forms, Relation, Result, memory::Grow};

/// The steps for one level of a comparison.
const LEVEL: usize = 4;

/// A game whose options are accepted forms.
#[derive(Clone, Copy)]
pub(super) struct Game<'a> {
    form: &'a Form,
    /// Its number, if it is an accepted form itself.
    id: Option<u32>,
}

impl<'a> Game<'a> {
    /// A game of which nothing is known but its options.
    pub fn of(form: &'a Form) -> Self {
        Game { form, id: None }
    }
}

/// How one game stands to another, given whether it is at least, and at most, the other.
pub(super) fn relation_from(at_least: bool, at_most: bool) -> Relation {
    match (at_least, at_most) {
        (true, true) => Relation::Equal,
        (true, false) => Relation::Greater,
        (false, true) => Relation::Less,
        (false, false) => Relation::Confused,
    }
}

impl Forms<'_> {
    /// How one accepted form stands to another.
    pub fn compare(&self, g: u32, h: u32) -> Result<Relation> {
        let at_least = self.at_least(g, h, Depth::TOP)?;
        let at_most = self.at_least(h, g, Depth::TOP)?;
        Ok(relation_from(at_least, at_most))
    }

    /// Whether the game with these options equals an accepted form.
    pub fn equals(&self, options: &Form, g: u32) -> Result<bool> {
        let as_good = |player| self.as_good_for(player, Game::of(options), g, Depth::TOP);
        Ok(as_good(Left)? && as_good(Right)?)
    }

    /// Whether `x` is at least as good as `g` for a player. For Left it is, unless some
    /// x^R ≤ g (a threat) or some g^L ≥ x (a rival).
    pub fn as_good_for(&self, player: Player, x: Game, g: u32, depth: Depth) -> Result<bool> {
        let prefers = |a, b| match player {
            Left => self.at_least(a, b, depth),
            Right => self.at_least(b, a, depth),
        };
        for &threat in x.form.options(player.opponent()) {
            if prefers(g, threat)? {
                return Ok(false);
            }
        }
        for &rival in self.earlier_form(g)?.form.options(player) {
            let beats_x = match x.id {
                Some(x) => prefers(rival, x)?,
                None => {
                    let depth = depth.deeper(LEVEL, self.budget)?;
                    self.as_good_for(player.opponent(), x, rival, depth)?
                }
            };
            if beats_x {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether `g ≥ h`: by their stops, by the record, or else by the definition.
    fn at_least(&self, g: u32, h: u32, depth: Depth) -> Result<bool> {
        let (first, second) = (self.earlier_form(g)?, self.earlier_form(h)?);
        let depth = depth.deeper(LEVEL, self.budget)?;
        if g == h {
            return Ok(true);
        }
        if let Some(holds) = at_least_by_stops(first, second) {
            return Ok(holds);
        }
        if let Some(&holds) = self.comparisons.borrow().get(&(g, h)) {
            return Ok(holds);
        }
        let game = Game { form: &first.form, id: Some(g) };
        let holds = self.as_good_for(Left, game, h, depth)?;
        self.budget.spend(1, 40)?;
        self.comparisons.borrow_mut().grow(1)?.insert((g, h), holds);
        Ok(holds)
    }
}

/// Whether `g ≥ h`, if their stops tell. Stops are monotone, a number lies between two
/// forms whose stops are apart, and numbers are their own stops.
fn at_least_by_stops(g: &Accepted, h: &Accepted) -> Option<bool> {
    if g.stops.left < h.stops.left || g.stops.right < h.stops.right {
        return Some(false);
    }
    let apart = g.stops.right > h.stops.left;
    let numbers = g.number.is_some() && h.number.is_some();
    (apart || numbers).then_some(true)
}
