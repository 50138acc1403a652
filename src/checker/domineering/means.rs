//! Mean values and temperatures, and with them the winner of a sum of forms.
//!
//! A form is kept as a mean and a shape: what is left of it when the mean is subtracted. Shape 0 is
//! that of a number. Amounts are counted in favour of the player whom they are passed with. They
//! are sums of a few numbers below 2^20, or the worth of one frame's cells, so none saturates.

use super::Player::{self, Left, Right};
use super::{Rejection, Result, all, forms::Forms, put};
use std::{cell::RefCell, collections::HashMap};

/// A game as the number of a shape, plus an amount.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Term {
    pub shape: u32,
    pub amount: i64,
}

/// A temperature, and the options of Left and of Right with what each gains for its player.
type Shape = (i64, Vec<Term>, Vec<Term>);

/// The shapes of a sum, and its starter.
type Sum = (Vec<u32>, Player);

#[derive(Default)]
pub(super) struct Means {
    /// The forms whose mean is known, with amounts in favour of Left.
    terms: HashMap<u32, Term>,
    /// The shapes from number 1 on, and the number of each.
    shapes: Vec<Shape>,
    numbering: HashMap<Shape, u32>,
    /// The greatest lead with which the starter is known to lose, and the least to win.
    known: RefCell<HashMap<Sum, (i64, i64)>>,
}

impl Means {
    pub fn term(&self, forms: &Forms, id: u32, player: Player) -> Result<Term> {
        let number = forms.get(id)?.number.map(|amount| Term { shape: 0, amount });
        let found = number.or_else(|| self.terms.get(&id).copied());
        let Term { shape, amount } = found.ok_or_else(|| Rejection::new("earlier-mean", id))?;
        Ok(Term { shape, amount: player.pick(amount, amount.saturating_neg()) })
    }

    /// The temperature of a shape, and one player's options.
    fn shape(&self, shape: u32, player: Player) -> (i64, &[Term]) {
        let found = shape.checked_sub(1).and_then(|at| self.shapes.get(at as usize));
        found.map_or((0, &[]), |(heat, left, right)| (*heat, player.pick(left, right)))
    }

    /// A scaffold: what a player gets by starting with one of these options, when each move costs
    /// `tax`. She loses what the opponent's wall of the option lies past its mean, which is nothing
    /// from its temperature on.
    fn gain(&self, forms: &Forms, side: (Player, &[Term]), tax: i64, depth: u16) -> Result<i64> {
        let (next, mut best) = (side.0.opponent(), i64::MIN);
        for option in side.1 {
            let (depth, (heat, replies)) =
                (forms.deeper(depth, 8)?, self.shape(option.shape, next));
            let loss = if tax < heat { self.gain(forms, (next, replies), tax, depth)? } else { 0 };
            best = best.max(option.amount.saturating_sub(loss).saturating_sub(tax));
        }
        Ok(best)
    }

    /// Accepts a temperature at which the scaffolds of a form meet. Where they meet is its mean.
    pub fn accept(&mut self, forms: &Forms, id: u32, heat: i64) -> Result {
        // A player's scaffold, and her options less that.
        let side = |player| -> Result<(i64, Vec<Term>)> {
            let options = forms.get(id)?.form.options(player);
            forms.context.spend(options.len(), 100)?;
            let terms = options.iter().map(|&option| self.term(forms, option, player));
            let mut terms = terms.collect::<Result<Vec<Term>>>()?;
            let gain = self.gain(forms, (player, &terms), heat, 0)?;
            terms.iter_mut().for_each(|term| term.amount = term.amount.saturating_sub(gain));
            Ok((gain, terms))
        };
        let ((mean, left), (against, right)) = (side(Left)?, side(Right)?);
        let meet = (0..1 << 60).contains(&heat) && mean.saturating_add(against) == 0;
        require!(meet, "mean", "the walls of form {id} do not meet at {heat}/2^40");
        let shape = *self.numbering.entry((heat, left, right)).or_insert_with_key(|shape| {
            self.shapes.push(shape.clone());
            u32::try_from(self.shapes.len()).unwrap_or(u32::MAX)
        });
        self.terms.insert(id, Term { shape, amount: mean });
        Ok(())
    }

    /// Whether the starter wins a sum of shapes and of a number, her `lead`.
    pub fn wins(&self, forms: &Forms, mut sum: Sum, lead: i64, depth: u16) -> Result<bool> {
        let depth = forms.deeper(depth, sum.0.len().saturating_mul(16))?;
        // Her stop lies between the lead, and the lead plus the greatest temperature.
        let heat = |shape: &u32| self.shape(*shape, Left).0;
        if lead > 0 || lead.saturating_add(sum.0.iter().map(heat).max().unwrap_or(0)) < 0 {
            return Ok(lead > 0);
        }
        sum.0.retain(|&shape| shape != 0);
        sum.0.sort_unstable_by_key(|shape| (heat(shape), *shape));
        let (lost, won) = self.known.borrow().get(&sum).copied().unwrap_or((i64::MIN, i64::MAX));
        if lead <= lost || lead >= won {
            return Ok(lead >= won);
        }
        // She loses if her opponent wins after each of her moves. The hottest terms come first.
        let options = |(at, &shape)| self.shape(shape, sum.1).1.iter().map(move |term| (at, term));
        let loses = all(sum.0.iter().enumerate().rev().flat_map(options), |(at, option)| {
            let mut next = (sum.0.clone(), sum.1.opponent());
            put(&mut next.0, at, option.shape);
            self.wins(forms, next, lead.saturating_add(option.amount).saturating_neg(), depth)
        })?;
        self.known.borrow_mut().insert(sum, if loses { (lead, won) } else { (lost, lead) });
        forms.context.spend(1, 200).map(|()| !loses)
    }
}
