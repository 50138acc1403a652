//! The accepted forms. Every one of them is canonical.

use super::Player::{self, Left, Right};
use super::memory::{self, Grow};
use super::order::Game;
use super::{Budget, Form, Rejection, Relation, Result, Rule};
use std::{cell::RefCell, collections::HashMap};

/// Numbers are exact multiples of 2^-40.
pub(super) const ONE: i64 = 1 << 40;

/// Numbers and temperatures stay below 2^20, so no sum of a few saturates.
pub(super) const RANGE: i64 = ONE << 20;

/// The number of the form {|}, which needs no step.
pub(super) const ZERO: u32 = 0;

pub(super) struct Forms<'a> {
    pub budget: &'a Budget,
    accepted: Vec<Accepted>,
    /// For two forms that have been compared, whether the first is at least the second.
    pub comparisons: RefCell<HashMap<(u32, u32), bool>>,
    /// For two forms, the lower number first, their sum.
    pub sums: HashMap<(u32, u32), u32>,
}

pub(super) struct Accepted {
    pub form: Form,
    /// The number that it is, if it is one.
    pub number: Option<i64>,
    pub stops: Stops,
}

#[derive(Clone, Copy)]
pub(super) struct Stops {
    pub left: i64,
    pub right: i64,
}

/// How far a recursion over forms has gone.
#[derive(Clone, Copy)]
pub(super) struct Depth(u16);

impl Depth {
    pub const TOP: Depth = Depth(0);

    /// Goes one level down, and pays so many steps for that.
    #[inline]
    pub fn deeper(self, steps: usize, budget: &Budget) -> Result<Depth> {
        form_depth(self.0)?;
        budget.spend(1, steps)?;
        Ok(Depth(self.0.saturating_add(1)))
    }
}

impl<'a> Forms<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        let stops = Stops { left: 0, right: 0 };
        let zero = Accepted { form: Form::default(), number: Some(0), stops };
        Forms {
            budget,
            accepted: vec![zero],
            comparisons: RefCell::default(),
            sums: HashMap::new(),
        }
    }

    /// `form`: a form with no dominated and no reversible option is canonical. It takes
    /// the next number.
    pub fn form(&mut self, form: &Form) -> Result {
        for player in [Left, Right] {
            let options = form.options(player);
            for (index, &option) in options.iter().enumerate() {
                for &other in options.iter().take(index) {
                    self.undominated(option, other)?;
                }
                self.irreversible(form, player, option)?;
            }
        }
        let number = number(form, |option| Ok(self.earlier_form(option)?.number))?;
        let stops = match number {
            Some(number) => {
                number_range(number)?;
                Stops { left: number, right: number }
            }
            None => self.stops(form)?,
        };
        self.budget.spend(1, 200)?;
        let left = memory::copied(&form.left)?;
        let form = Form { left, right: memory::copied(&form.right)? };
        self.accepted.grow(1)?.push(Accepted { form, number, stops });
        Ok(())
    }

    /// Accepts the forms of a statement, which are numbered among themselves, and returns
    /// the number that the last one takes.
    pub fn accept_value(&mut self, forms: &[Form]) -> Result<u32> {
        let first = self.count()?;
        let renumbered = |options: &[u32]| {
            memory::collected(options.iter().map(|id| Ok(id.saturating_add(first))))
        };
        for Form { left, right } in forms {
            self.form(&Form { left: renumbered(left)?, right: renumbered(right)? })?;
        }
        Ok(self.count()?.saturating_sub(1))
    }

    fn count(&self) -> Result<u32> {
        let too_many = |_| Rejection::new(Rule::EarlierForm, "there are 2^32 forms");
        u32::try_from(self.accepted.len()).map_err(too_many)
    }

    /// `earlier-form`: a form that is named has been accepted.
    #[inline]
    pub fn earlier_form(&self, id: u32) -> Result<&Accepted> {
        let accepted = self.accepted.get(id as usize);
        accepted.ok_or_else(|| Rejection::new(Rule::EarlierForm, id))
    }

    /// `undominated`: two options on one side are confused with each other.
    fn undominated(&self, g: u32, h: u32) -> Result {
        let confused = self.compare(g, h)? == Relation::Confused;
        require!(confused, Rule::Undominated, "{g} and {h}");
        Ok(())
    }

    /// `irreversible`: no G^LR ≤ G, and no G^RL ≥ G.
    fn irreversible(&self, form: &Form, player: Player, option: u32) -> Result {
        for &back in self.earlier_form(option)?.form.options(player.opponent()) {
            require!(
                !self.as_good_for(player, Game::of(form), back, Depth::TOP)?,
                Rule::Irreversible,
                "option {option} reverses through {back}"
            );
        }
        Ok(())
    }

    /// The stops of a form that is no number: each player's is the best of the
    /// opponent's stops in their options.
    fn stops(&self, form: &Form) -> Result<Stops> {
        let mut stops = Stops { left: i64::MIN, right: i64::MAX };
        for &option in &form.left {
            stops.left = stops.left.max(self.earlier_form(option)?.stops.right);
        }
        for &option in &form.right {
            stops.right = stops.right.min(self.earlier_form(option)?.stops.left);
        }
        Ok(stops)
    }
}

/// `number-range`: a number is a multiple of 2^-39, and below 2^20 in size. So the middle
/// of two numbers is exact.
fn number_range(number: i64) -> Result {
    let exact = number % 2 == 0 && number.unsigned_abs() < RANGE.unsigned_abs();
    require!(exact, Rule::NumberRange, "the number is too large or too fine");
    Ok(())
}

/// `form-depth`: no recursion over forms is more than 300 levels deep.
#[inline]
fn form_depth(level: u16) -> Result {
    require!(level < 300, Rule::FormDepth, "forms are nested too deeply");
    Ok(())
}

/// The number that a canonical form is, if it is one, given the same of its options.
pub(super) fn number<E>(
    form: &Form,
    of_option: impl Fn(u32) -> Result<Option<i64>, E>,
) -> Result<Option<i64>, E> {
    Ok(match (form.left.as_slice(), form.right.as_slice()) {
        ([], []) => Some(0),
        (&[a], []) => of_option(a)?.map(|a| a.saturating_add(ONE)),
        ([], &[b]) => of_option(b)?.map(|b| b.saturating_sub(ONE)),
        (&[a], &[b]) => match (of_option(a)?, of_option(b)?) {
            (Some(a), Some(b)) if a < b => Some(a.midpoint(b)),
            _ => None,
        },
        _ => None,
    })
}
