//! Canonical forms, interned so that equal games have equal ids, with their order and their sums.
//!
//! A form or a sum is written down as a step when it is first made, which is after all that it
//! rests on. So the ids are those of the proof.

use super::dyadic::PROOF_PLACES;
use crate::checker::domineering::{Form, Player, ProofStep, Relation};
use crate::{Error, Limits};
use Player::{Left, Right};
use rustc_hash::FxHashMap;

pub(crate) type Id = u32;

pub(crate) const ZERO: Id = 0;
pub(in crate::domineering) const ONE: i64 = 1 << PROOF_PLACES;

/// Comparison recurses through two forms, and the checker allows 300 levels.
const GREATEST_HEIGHT: u16 = 120;

/// What comparison needs first, kept apart from the options so that it stays in the cache.
#[derive(Clone, Copy)]
struct Summary {
    left_stop: i64,
    right_stop: i64,
    /// The longest run of moves to a number: 0 for a number.
    height: u16,
}

pub(crate) struct Games {
    forms: Vec<Form>,
    summaries: Vec<Summary>,
    /// The game with given options, none of them dominated: canonical or not.
    ids: FxHashMap<Form, Id>,
    numbers: FxHashMap<i64, Id>,
    order: FxHashMap<(Id, Id), bool>,
    sums: FxHashMap<(Id, Id), Id>,
    negatives: FxHashMap<Id, Id>,
    /// The steps so far, if a proof is being written.
    pub steps: Option<Vec<ProofStep>>,
    limits: Limits,
    work: u32,
}

impl Games {
    pub fn new(limits: &Limits) -> Games {
        Games {
            forms: vec![Form::default()],
            summaries: vec![Summary { left_stop: 0, right_stop: 0, height: 0 }],
            ids: FxHashMap::from_iter([(Form::default(), ZERO)]),
            numbers: FxHashMap::from_iter([(0, ZERO)]),
            order: FxHashMap::default(),
            sums: FxHashMap::default(),
            negatives: FxHashMap::default(),
            steps: None,
            limits: limits.clone(),
            work: 0,
        }
    }

    pub fn form(&self, id: Id) -> &Form {
        &self.forms[id as usize]
    }

    pub fn number(&self, id: Id) -> Option<i64> {
        let summary = self.summaries[id as usize];
        (summary.height == 0).then_some(summary.left_stop)
    }

    pub fn stops(&self, id: Id) -> (i64, i64) {
        let summary = self.summaries[id as usize];
        (summary.left_stop, summary.right_stop)
    }

    pub fn record(&mut self, step: impl FnOnce() -> ProofStep) {
        if let Some(steps) = &mut self.steps {
            steps.push(step());
        }
    }

    /// Counts a unit of work, and looks at the limits now and then.
    pub fn tick(&mut self) -> Result<(), Error> {
        self.work = self.work.wrapping_add(1);
        if self.work.is_multiple_of(1 << 10) { self.limits.poll() } else { Ok(()) }
    }

    pub fn compare(&mut self, g: Id, h: Id) -> Relation {
        match (self.at_least(g, h), self.at_least(h, g)) {
            (true, true) => Relation::Equal,
            (true, false) => Relation::Greater,
            (false, true) => Relation::Less,
            (false, false) => Relation::Confused,
        }
    }

    /// Whether `g` is at least as good as `h` for the player.
    #[inline]
    pub fn prefers(&mut self, player: Player, g: Id, h: Id) -> bool {
        if player == Left { self.at_least(g, h) } else { self.at_least(h, g) }
    }

    #[inline]
    fn at_least(&mut self, g: Id, h: Id) -> bool {
        let (a, b) = (self.summaries[g as usize], self.summaries[h as usize]);
        if a.left_stop < b.left_stop || a.right_stop < b.right_stop {
            return false;
        }
        g == h || a.right_stop > b.left_stop || self.at_least_by_options(g, h)
    }

    fn at_least_by_options(&mut self, g: Id, h: Id) -> bool {
        if let Some(&known) = self.order.get(&(g, h)) {
            return known;
        }
        let holds = !self.any_option(g, Right, |games, option| games.at_least(h, option))
            && !self.any_option(h, Left, |games, option| games.at_least(option, g));
        self.order.insert((g, h), holds);
        holds
    }

    fn any_option(&mut self, g: Id, player: Player, test: impl Fn(&mut Games, Id) -> bool) -> bool {
        (0..self.form(g).options(player).len()).any(|at| {
            let option = self.form(g).options(player)[at];
            test(self, option)
        })
    }

    /// Whether the game with the options `x` is at least as good as `g` for the player.
    fn prefers_options(&mut self, player: Player, x: &Form, g: Id) -> bool {
        !x.options(player.opponent()).iter().any(|&option| self.prefers(player, g, option))
            && !self
                .any_option(g, player, |games, o| games.prefers_options(player.opponent(), x, o))
    }

    /// Adds an option to a list of options none of which dominates another, and keeps it so.
    #[inline]
    pub fn offer(&mut self, player: Player, options: &mut Vec<Id>, option: Id) {
        if !options.iter().any(|&kept| self.prefers(player, kept, option)) {
            options.retain(|&kept| !self.prefers(player, option, kept));
            options.push(option);
        }
    }

    /// The canonical form of the game with these options, which were gathered by [`Games::offer`].
    pub fn simplify(&mut self, mut x: Form) -> Result<Id, Error> {
        self.tick()?;
        x.left.sort_unstable();
        x.right.sort_unstable();
        if let Some(&id) = self.ids.get(&x) {
            return Ok(id);
        }
        let form = Form { left: self.bypass(Left, &x), right: self.bypass(Right, &x) };
        let id = self.intern(form);
        if self.summaries[id as usize].height > GREATEST_HEIGHT {
            let limit = format!("a value is nested more than {GREATEST_HEIGHT} deep");
            return Err(Error::undecided(limit));
        }
        self.number(id).map(in_range).transpose()?;
        self.ids.insert(x, id);
        Ok(id)
    }

    /// A player's options once each reversible one is replaced by what it reverses to.
    fn bypass(&mut self, player: Player, x: &Form) -> Vec<Id> {
        let (mut waiting, mut kept) = (x.options(player).to_vec(), Vec::new());
        while let Some(option) = waiting.pop() {
            let replies = self.form(option).options(player.opponent()).len();
            let through = (0..replies).find_map(|at| {
                let reply = self.form(option).options(player.opponent())[at];
                self.prefers_options(player, x, reply).then_some(reply)
            });
            match through {
                Some(reply) => waiting.extend(self.form(reply).options(player)),
                None => self.offer(player, &mut kept, option),
            }
        }
        kept.sort_unstable();
        kept
    }

    /// The id of a form that is canonical, with its options in increasing order.
    pub fn intern(&mut self, form: Form) -> Id {
        if let Some(&id) = self.ids.get(&form) {
            return id;
        }
        let (id, summary) = (self.forms.len() as Id, self.summarize(&form));
        if summary.height == 0 {
            self.numbers.insert(summary.left_stop, id);
        }
        self.record(|| ProofStep::Form(form.clone()));
        self.ids.insert(form.clone(), id);
        self.forms.push(form);
        self.summaries.push(summary);
        id
    }

    fn summarize(&self, form: &Form) -> Summary {
        let of = |&option: &Id| self.summaries[option as usize];
        let best = form.left.iter().map(|o| of(o).right_stop).max();
        let worst = form.right.iter().map(|o| of(o).left_stop).min();
        let height = form.left.iter().chain(&form.right).map(|o| of(o).height).max().unwrap_or(0);
        let number = match (best, worst) {
            (Some(left_stop), Some(right_stop)) if left_stop >= right_stop => {
                return Summary { left_stop, right_stop, height: height.saturating_add(1) };
            }
            (Some(low), Some(high)) => low.midpoint(high),
            (Some(low), None) => low + ONE,
            (None, Some(high)) => high - ONE,
            (None, None) => 0,
        };
        Summary { left_stop: number, right_stop: number, height: 0 }
    }

    /// The form of a number, given in the units of a proof.
    pub fn of_number(&mut self, x: i64) -> Result<Id, Error> {
        if let Some(&id) = self.numbers.get(&in_range(x)?) {
            return Ok(id);
        }
        let unit = 1 << x.trailing_zeros();
        if unit < ONE {
            let (left, right) = (vec![self.of_number(x - unit)?], vec![self.of_number(x + unit)?]);
            return Ok(self.intern(Form { left, right }));
        }
        let step = ONE * x.signum();
        let known = |n: i64| Some((n, *self.numbers.get(&(n * step))?));
        let (nearest, id) = (0..x / step).rev().find_map(known).unwrap_or((0, ZERO));
        Ok((nearest..x / step).fold(id, |id, _| {
            let (left, right) = if x > 0 { (vec![id], vec![]) } else { (vec![], vec![id]) };
            self.intern(Form { left, right })
        }))
    }

    #[inline]
    pub fn add(&mut self, a: Id, b: Id) -> Result<Id, Error> {
        let (low, high) = (a.min(b), a.max(b));
        if low == ZERO {
            return Ok(high);
        }
        self.sums.get(&(low, high)).copied().map_or_else(|| self.add_afresh(low, high), Ok)
    }

    fn add_afresh(&mut self, a: Id, b: Id) -> Result<Id, Error> {
        let sum = if let Some((x, y)) = self.number(a).zip(self.number(b)) {
            self.of_number(x + y)?
        } else {
            let x = Form {
                left: self.moves_in_sum(Left, a, b)?,
                right: self.moves_in_sum(Right, a, b)?,
            };
            self.simplify(x)?
        };
        self.sums.insert((a, b), sum);
        self.record(|| ProofStep::Add(a, b, sum));
        Ok(sum)
    }

    /// No move in a number is needed while the other term is not one.
    fn moves_in_sum(&mut self, player: Player, a: Id, b: Id) -> Result<Vec<Id>, Error> {
        let mut options = Vec::new();
        for (moving, other) in [(a, b), (b, a)] {
            if self.number(moving).is_none() {
                for at in 0..self.form(moving).options(player).len() {
                    let option = self.add(self.form(moving).options(player)[at], other)?;
                    self.offer(player, &mut options, option);
                }
            }
        }
        Ok(options)
    }

    /// The game with the players exchanged.
    pub fn negative(&mut self, id: Id) -> Id {
        // A number is not followed down, since an integer has as many followers as its size.
        if let Some(Ok(negative)) = self.number(id).map(|x| self.of_number(-x)) {
            return negative;
        } else if let Some(&known) = self.negatives.get(&id) {
            return known;
        }
        let Form { left, right } = self.form(id).clone();
        let form = renumbered(&Form { left: right, right: left }, |option| self.negative(option));
        let negative = self.intern(form);
        self.negatives.insert(id, negative);
        negative
    }

    /// The sum of several games, added in the order that the checker uses for a statement.
    pub fn total(&mut self, mut terms: Vec<Id>) -> Result<Id, Error> {
        terms.sort_unstable();
        terms.into_iter().try_fold(ZERO, |sum, term| self.add(sum, term))
    }
}

/// The same form under another numbering, with its options in increasing order.
pub(in crate::domineering) fn renumbered(form: &Form, mut number: impl FnMut(Id) -> Id) -> Form {
    let [left, right] = [&form.left, &form.right].map(|options| {
        let mut options = Vec::from_iter(options.iter().map(|&option| number(option)));
        options.sort_unstable();
        options
    });
    Form { left, right }
}

fn in_range(x: i64) -> Result<i64, Error> {
    if x % 2 == 0 && x.abs() < ONE << 20 {
        return Ok(x);
    }
    Err(Error::undecided("a number is 2^20 or more, or has a denominator above 2^39"))
}
