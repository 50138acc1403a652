//! Sums of accepted forms.

use super::Player::{self, Left, Right};
use super::{Form, Forms, Rejection, Result, Rule, forms::ZERO, memory::Grow};

impl Forms<'_> {
    /// `add`: a + b = c. Two numbers add up as numbers, and other games by their options.
    pub fn add(&mut self, a: u32, b: u32, c: u32) -> Result {
        let holds = match (self.earlier_form(a)?.number, self.earlier_form(b)?.number) {
            (Some(x), Some(y)) => self.earlier_form(c)?.number == Some(x.saturating_add(y)),
            _ => {
                let left = self.options_of_sum(a, b, Left)?;
                let right = self.options_of_sum(a, b, Right)?;
                self.equals(&Form { left, right }, c)?
            }
        };
        require!(holds, Rule::Add, "forms {a} and {b} do not add up to form {c}");
        self.sums.grow(1)?.insert((a.min(b), a.max(b)), c);
        Ok(())
    }

    /// A player's options in a + b. By number translation, a number's are never needed.
    fn options_of_sum(&self, a: u32, b: u32, player: Player) -> Result<Vec<u32>> {
        let mut options = Vec::new();
        for (moving, resting) in [(a, b), (b, a)] {
            let moving = self.earlier_form(moving)?;
            if moving.number.is_none() {
                for &option in moving.form.options(player) {
                    self.budget.spend(1, 40)?;
                    options.grow(1)?.push(self.earlier_sum(option, resting)?);
                }
            }
        }
        Ok(options)
    }

    /// `earlier-sum`: a sum, other than with zero, was recorded by an earlier step.
    pub fn earlier_sum(&self, a: u32, b: u32) -> Result<u32> {
        let (low, high) = (a.min(b), a.max(b));
        if low == ZERO {
            return Ok(high);
        }
        self.sums
            .get(&(low, high))
            .copied()
            .ok_or_else(|| Rejection::new(Rule::EarlierSum, format!("no step adds {a} and {b}")))
    }
}
