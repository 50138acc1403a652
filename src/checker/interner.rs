//! Numbers for values, so that equal values can be told by their numbers.

use super::Result;
use super::memory::{self, Grow};
use std::{collections::HashMap, hash::Hash, rc::Rc};

/// Distinct values, numbered from 0 in the order of their first appearance.
pub(super) struct Interner<T> {
    values: Vec<Rc<T>>,
    numbers: HashMap<Rc<T>, usize>,
}

impl<T: Eq + Hash> Interner<T> {
    pub fn new() -> Self {
        Interner { values: Vec::new(), numbers: HashMap::new() }
    }

    /// The number of a value, which is the next one unless an equal value has one.
    pub fn intern(&mut self, value: T) -> Result<usize> {
        if let Some(&number) = self.numbers.get(&value) {
            return Ok(number);
        }
        memory::expect(1, size_of::<T>())?;
        let (number, value) = (self.values.len(), Rc::new(value));
        self.values.grow(1)?.push(Rc::clone(&value));
        self.numbers.grow(1)?.insert(value, number);
        Ok(number)
    }

    pub fn get(&self, number: usize) -> Option<&T> {
        self.values.get(number).map(Rc::as_ref)
    }
}
