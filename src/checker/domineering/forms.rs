//! Canonical forms, their order and their sums. Every accepted form is canonical.

use super::Player::{self, Left, Right};
use super::{Context, Form, Rejection, Result, all};
use std::{cell::RefCell, collections::HashMap};

/// Numbers are exact multiples of 2^-40. They stay below 2^20, so no sum of a few saturates.
pub(super) const ONE: i64 = 1 << 40;

pub(super) struct Entry {
    pub form: Form,
    pub number: Option<i64>,
    /// The Left stop and the Right stop.
    stops: (i64, i64),
}

pub(super) struct Forms<'a> {
    pub context: &'a Context<'a>,
    entries: Vec<Entry>,
    /// Whether the first form is at least the second.
    order: RefCell<HashMap<(u32, u32), bool>>,
    sums: HashMap<(u32, u32), u32>,
}

/// The number that a canonical form is, if it is one, given the numbers that earlier forms are.
pub(super) fn number(form: &Form, known: impl Fn(u32) -> Option<i64>) -> Option<i64> {
    match (form.left.as_slice(), form.right.as_slice()) {
        ([], []) => Some(0),
        (&[a], []) => Some(known(a)?.saturating_add(ONE)),
        ([], &[b]) => Some(known(b)?.saturating_sub(ONE)),
        (&[a], &[b]) => known(a).zip(known(b)).filter(|(a, b)| a < b).map(|(a, b)| a.midpoint(b)),
        _ => None,
    }
}

impl<'a> Forms<'a> {
    /// Form 0 is zero, and needs no step.
    pub fn new(context: &'a Context) -> Self {
        let zero = Entry { form: Form::default(), number: Some(0), stops: (0, 0) };
        Forms { context, entries: vec![zero], order: RefCell::default(), sums: HashMap::new() }
    }

    /// Pays for one more level of a recursion over forms, whose depth has a fixed limit.
    pub fn deeper(&self, depth: u16, steps: usize) -> Result<u16> {
        require!(depth < 300, "form-depth", "forms are nested too deeply");
        self.context.spend(1, steps).map(|()| depth.saturating_add(1))
    }

    pub fn get(&self, id: u32) -> Result<&Entry> {
        self.entries.get(id as usize).ok_or_else(|| Rejection::new("earlier-form", id))
    }

    /// Accepts a form that has no dominated and no reversible option.
    pub fn accept(&mut self, form: Form) -> Result {
        let mut stops = (i64::MIN, i64::MAX);
        for player in [Left, Right] {
            for (at, &g) in form.options(player).iter().enumerate() {
                for &h in form.options(player).iter().take(at) {
                    require!(self.compare(g, h)? == [false; 2], "undominated", "{g} and {h}");
                }
                let Entry { form: option, stops: (left, right), .. } = self.get(g)?;
                for &back in option.options(player.opponent()) {
                    let reverses = self.unfold(player, (&form, None), back, 0)?;
                    require!(!reverses, "irreversible", "option {g} reverses through {back}");
                }
                stops = player.pick((stops.0.max(*right), stops.1), (stops.0, stops.1.min(*left)));
            }
        }
        let number = number(&form, |option| self.get(option).ok()?.number);
        let exact = number.is_none_or(|x| x & 1 == 0 && (0..1 << 60).contains(&x.unsigned_abs()));
        require!(exact, "number-range", "the number is too large or too fine");
        self.entries.push(Entry { form, number, stops: number.map_or(stops, |x| (x, x)) });
        self.context.spend(1, 200)
    }

    /// Accepts the forms of a statement, which are numbered among themselves. Returns the last.
    pub fn accept_value(&mut self, forms: &[Form]) -> Result<u32> {
        let first = u32::try_from(self.entries.len()).unwrap_or(u32::MAX);
        let moved = |ids: &[u32]| ids.iter().map(|id| id.saturating_add(first)).collect();
        for Form { left, right } in forms {
            self.accept(Form { left: moved(left), right: moved(right) })?;
        }
        Ok(u32::try_from(self.entries.len().saturating_sub(1)).unwrap_or(u32::MAX))
    }

    /// Whether `g >= h`, and whether `g <= h`.
    pub fn compare(&self, g: u32, h: u32) -> Result<[bool; 2]> {
        Ok([self.at_least((g, h), 0)?, self.at_least((h, g), 0)?])
    }

    fn at_least(&self, pair: (u32, u32), depth: u16) -> Result<bool> {
        let (g, h, depth) = (self.get(pair.0)?, self.get(pair.1)?, self.deeper(depth, 4)?);
        // Stops are monotone, and a number lies between two forms whose stops are apart.
        if g.stops.0 < h.stops.0 || g.stops.1 < h.stops.1 {
            return Ok(false);
        } else if pair.0 == pair.1 || g.stops.1 > h.stops.0 || g.number.and(h.number).is_some() {
            return Ok(true);
        } else if let Some(&known) = self.order.borrow().get(&pair) {
            return Ok(known);
        }
        let holds = self.unfold(Left, (&g.form, Some(pair.0)), pair.1, depth)?;
        self.order.borrow_mut().insert(pair, holds);
        self.context.spend(1, 40).map(|()| holds)
    }

    /// Whether `x` is at least as good as `g` for the player, by the definition: for Left,
    /// unless some x^R <= g (a threat) or some g^L >= x (a rival). `x.1` is the id of `x` if it has
    /// been accepted. Only then do its stops and the recorded comparisons apply.
    fn unfold(&self, player: Player, x: (&Form, Option<u32>), g: u32, depth: u16) -> Result<bool> {
        let prefers = |a, b| self.at_least(player.pick((a, b), (b, a)), depth);
        let beats_x = |option| match x.1 {
            Some(x) => prefers(option, x),
            None => self.unfold(player.opponent(), x, option, self.deeper(depth, 4)?),
        };
        let safe = all(x.0.options(player.opponent()).iter(), |&threat| Ok(!prefers(g, threat)?))?;
        Ok(safe && all(self.get(g)?.form.options(player).iter(), |&rival| Ok(!beats_x(rival)?))?)
    }

    /// Whether the game with these options equals an accepted form.
    pub fn equals(&self, x: &Form, g: u32) -> Result<bool> {
        Ok(self.unfold(Left, (x, None), g, 0)? && self.unfold(Right, (x, None), g, 0)?)
    }

    pub fn sum(&self, a: u32, b: u32) -> Result<u32> {
        let (low, high) = (a.min(b), a.max(b));
        let found = if low == 0 { Some(high) } else { self.sums.get(&(low, high)).copied() };
        found.ok_or_else(|| Rejection::new("earlier-sum", format!("no step adds {a} and {b}")))
    }

    /// Accepts `a + b = c`. By number translation, a number's own options are never needed.
    pub fn add(&mut self, a: u32, b: u32, c: u32) -> Result {
        let terms = [(self.get(a)?, b), (self.get(b)?, a)];
        let side = |player| -> Result<Vec<u32>> {
            let moving = terms.iter().filter(|(term, _)| term.number.is_none());
            let pairs = moving.flat_map(|(g, h)| g.form.options(player).iter().map(|&o| (o, *h)));
            pairs.map(|(option, h)| self.context.spend(1, 40).and(self.sum(option, h))).collect()
        };
        let holds = match self.get(a)?.number.zip(self.get(b)?.number) {
            Some((x, y)) => self.get(c)?.number == Some(x.saturating_add(y)),
            None => self.equals(&Form { left: side(Left)?, right: side(Right)? }, c)?,
        };
        require!(holds, "add", "forms {a} and {b} do not add up to form {c}");
        self.sums.insert((a.min(b), a.max(b)), c);
        Ok(())
    }
}
