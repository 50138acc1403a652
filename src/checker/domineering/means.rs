//! Mean values and temperatures.
//!
//! A form is kept as a mean and a shape: what is left of it when the mean is subtracted.
//! Amounts are counted in favour of the player whom they are passed with. They are sums
//! of a few numbers below 2^20, or the worth of one frame's cells, so none saturates.

use super::Player::{self, Left, Right};
use super::memory::{self, Grow};
use super::race::Races;
use super::{Budget, Depth, Forms, Interner, Rejection, Result, Rule, forms::RANGE};
use std::collections::HashMap;

/// A game less its mean. Shapes are ordered by temperature first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Shape {
    pub temperature: i64,
    /// Its number in [`Means::shapes`].
    pub number: usize,
}

impl Shape {
    /// The shape of every number. It has no option, and is listed first.
    pub const NUMBER: Shape = Shape { temperature: 0, number: 0 };
}

/// A game as a shape, plus an amount.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Term {
    pub shape: Shape,
    pub amount: i64,
}

/// What tells shapes apart: the temperature, and the options with what each gains for
/// its player.
#[derive(Default, PartialEq, Eq, Hash)]
struct Outline {
    temperature: i64,
    left: Vec<Term>,
    right: Vec<Term>,
}

pub(super) struct Means {
    /// The forms whose mean is known, with amounts in favour of Left.
    terms: HashMap<u32, Term>,
    shapes: Interner<Outline>,
    pub races: Races,
    /// Whether a temperature must be exact. For a cut, an upper bound will do.
    exact: bool,
}

impl Means {
    pub fn new(exact: bool) -> Result<Means> {
        let mut shapes = Interner::new();
        shapes.intern(Outline::default())?;
        Ok(Means { terms: HashMap::new(), shapes, races: Races::default(), exact })
    }

    /// `mean`: the two scaffolds of a form meet at this temperature. Where they meet is
    /// its mean.
    pub fn mean(&mut self, forms: &Forms, id: u32, temperature: i64) -> Result {
        let (for_left, left) = self.side(forms, id, Left, temperature)?;
        let (for_right, right) = self.side(forms, id, Right, temperature)?;
        require!(
            (0..RANGE).contains(&temperature) && for_left.saturating_add(for_right) == 0,
            Rule::Mean,
            "the walls of form {id} do not meet at {temperature}/2^40"
        );
        if self.exact {
            self.least_temperature(forms, id, temperature)?;
        }
        let number = self.shapes.intern(Outline { temperature, left, right })?;
        let term = Term { shape: Shape { temperature, number }, amount: for_left };
        self.terms.grow(1)?.insert(id, term);
        Ok(())
    }

    /// `least-temperature`: the scaffolds are still apart one unit below the temperature,
    /// unless that is 0. They bend only at whole units, and their gap never grows, so they
    /// are then apart at every lower tax.
    fn least_temperature(&self, forms: &Forms, id: u32, temperature: i64) -> Result {
        if temperature > 0 {
            let scaffold = |player| self.side(forms, id, player, temperature.saturating_sub(1));
            let ((for_left, _), (for_right, _)) = (scaffold(Left)?, scaffold(Right)?);
            let apart = for_left.saturating_add(for_right) > 0;
            require!(apart, Rule::LeastTemperature, "form {id} is cooler than {temperature}/2^40");
        }
        Ok(())
    }

    /// A player's scaffold of a form at a temperature, and their options less that.
    fn side(
        &self,
        forms: &Forms,
        id: u32,
        player: Player,
        temperature: i64,
    ) -> Result<(i64, Vec<Term>)> {
        let options = forms.earlier_form(id)?.form.options(player);
        forms.budget.spend(options.len(), 100)?;
        let term = |&option: &u32| self.earlier_mean(forms, option, player);
        let mut terms = memory::collected(options.iter().map(term))?;
        let gain = self.scaffold(player, &terms, temperature, Depth::TOP, forms.budget)?;
        for term in &mut terms {
            term.amount = term.amount.saturating_sub(gain);
        }
        Ok((gain, terms))
    }

    /// What a player gets by starting with one of these options, when each move costs
    /// `tax`. They lose what the opponent's wall of the option lies past its mean, which
    /// is nothing from its temperature on.
    fn scaffold(
        &self,
        player: Player,
        options: &[Term],
        tax: i64,
        depth: Depth,
        budget: &Budget,
    ) -> Result<i64> {
        let (opponent, mut best) = (player.opponent(), i64::MIN);
        for option in options {
            let depth = depth.deeper(8, budget)?;
            let mut gain = option.amount;
            if tax < option.shape.temperature {
                let replies = self.options(option.shape, opponent)?;
                let loss = self.scaffold(opponent, replies, tax, depth, budget)?;
                gain = gain.saturating_sub(loss);
            }
            best = best.max(gain.saturating_sub(tax));
        }
        Ok(best)
    }

    /// `earlier-mean`: a form is a number, or has an earlier `mean` step.
    pub fn earlier_mean(&self, forms: &Forms, id: u32, player: Player) -> Result<Term> {
        let unknown = || Rejection::new(Rule::EarlierMean, id);
        let Term { shape, amount } = match forms.earlier_form(id)?.number {
            Some(amount) => Term { shape: Shape::NUMBER, amount },
            None => *self.terms.get(&id).ok_or_else(unknown)?,
        };
        Ok(Term { shape, amount: player.pick(amount, amount.saturating_neg()) })
    }

    /// One player's options in a shape.
    pub fn options(&self, shape: Shape, player: Player) -> Result<&[Term]> {
        let unknown = || Rejection::new(Rule::EarlierMean, "a shape is not listed");
        let outline = self.shapes.get(shape.number).ok_or_else(unknown)?;
        Ok(player.pick(&outline.left, &outline.right))
    }
}
