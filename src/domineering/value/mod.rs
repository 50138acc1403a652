//! Values of games, each held as its canonical form in the one listing that a statement allows.

pub(super) mod dyadic;
pub(super) mod games;
mod notation;
pub(super) mod thermograph;

use super::{Dyadic, Outcome, Relation};
use crate::checker::domineering::Form;
use crate::{Error, Limits};
use games::{Games, Id, ZERO, renumbered};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A short combinatorial game in canonical form. Two values are equal exactly if the games are.
///
/// Arithmetic on values is not checked: only a [`Verified`](crate::checker::Verified) is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Value(pub(super) Vec<Form>);

impl Value {
    /// The game and its followers. Options are indices of earlier forms, and the game is last.
    pub fn forms(&self) -> &[Form] {
        &self.0
    }

    /// The game with the players exchanged.
    pub fn negated(&self) -> Value {
        let (mut games, id) = self.unpacked();
        let negative = games.negative(id);
        games.value(negative)
    }

    /// The sum of two games. It is undecided if it passes the limits on numbers and on nesting.
    pub fn plus(&self, other: &Value) -> Result<Value, Error> {
        self.plus_within(other, &Limits::default())
    }

    /// As [`Value::plus`], and also undecided if it passes these limits.
    pub fn plus_within(&self, other: &Value, limits: &Limits) -> Result<Value, Error> {
        let mut games = Games::new(limits);
        let terms = vec![games.load(self), games.load(other)];
        games.total(terms).map(|sum| games.value(sum))
    }

    /// How this game stands to another.
    pub fn compare(&self, other: &Value) -> Relation {
        let (mut games, g) = self.unpacked();
        let h = games.load(other);
        games.compare(g, h)
    }

    /// Who wins the game.
    pub fn outcome(&self) -> Outcome {
        self.compare(&Value(vec![Form::default()])).into()
    }

    /// The number that the game equals, if it equals one.
    pub fn number(&self) -> Option<Dyadic> {
        let (games, id) = self.unpacked();
        games.number(id).map(Dyadic::from_units)
    }

    /// The Left stop and the Right stop: the numbers that best play reaches when each starts.
    pub fn stops(&self) -> (Dyadic, Dyadic) {
        let (games, id) = self.unpacked();
        let (left, right) = games.stops(id);
        (Dyadic::from_units(left), Dyadic::from_units(right))
    }

    pub(super) fn unpacked(&self) -> (Games, Id) {
        let mut games = Games::new(&Limits::default());
        let id = games.load(self);
        (games, id)
    }
}

impl Games {
    /// Lists a canonical form and its followers: next is always the least whose options are listed.
    pub fn value(&self, root: Id) -> Value {
        let form = |id: Id| self.form(id);
        let options = |id: Id| form(id).left.iter().chain(&form(id).right).copied();
        let mut parents = FxHashMap::from_iter([(root, Vec::new())]);
        let (mut unlisted, mut waiting) = (FxHashMap::default(), vec![root]);
        let mut ready = BinaryHeap::new();
        while let Some(id) = waiting.pop() {
            unlisted.insert(id, options(id).count());
            if options(id).next().is_none() {
                ready.push(Reverse((None, Vec::new(), Vec::new(), id)));
            }
            for option in options(id) {
                let parents = parents.entry(option).or_insert_with(|| {
                    waiting.push(option);
                    Vec::new()
                });
                parents.push(id);
            }
        }
        let (mut forms, mut index) = (Vec::new(), FxHashMap::<Id, Id>::default());
        while let Some(Reverse((_, left, right, id))) = ready.pop() {
            let latest = forms.len() as Id;
            index.insert(id, latest);
            forms.push(Form { left, right });
            for &parent in &parents[&id] {
                if *unlisted.entry(parent).and_modify(|count| *count -= 1).or_default() == 0 {
                    let Form { left, right } = renumbered(form(parent), |option| index[&option]);
                    ready.push(Reverse((Some(latest), left, right, parent)));
                }
            }
        }
        Value(forms)
    }

    pub fn load(&mut self, value: &Value) -> Id {
        self.load_all(&value.0).pop().unwrap_or(ZERO)
    }

    /// The id of each of some canonical forms, whose options are indices of earlier ones.
    pub fn load_all(&mut self, forms: &[Form]) -> Vec<Id> {
        let mut ids: Vec<Id> = Vec::with_capacity(forms.len());
        for form in forms {
            ids.push(self.intern(renumbered(form, |option| ids[option as usize])));
        }
        ids
    }
}
