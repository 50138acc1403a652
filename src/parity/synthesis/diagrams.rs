//! Boolean functions as ordered binary decision diagrams that share their nodes, so that equal
//! functions are equal values. Nothing is ever freed: a table lives for one job.

use crate::{Error, Limits};
use rustc_hash::FxHashMap;
use std::ops::Not;

const MOST_NODES: usize = 1 << 26;
/// The cache of results grows with the table, between these sizes.
const CACHE_SIZES: (usize, usize) = (1 << 10, 1 << 22);
/// Limits are polled after this many recursive calls.
const SLICE: u32 = 1 << 15;
/// A recursion moves to a fresh stack after this many calls, so that no diagram is too deep.
const CALLS_ON_A_STACK: u32 = 1 << 10;

/// Twice the index of a node, and one more for its negation. A node's halves are lesser than it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bdd(u32);

pub(crate) const FALSE: Bdd = Bdd(0);
pub(crate) const TRUE: Bdd = Bdd(1);

/// `high` if the variable of this level is true, and otherwise `low`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Test {
    pub level: u32,
    pub low: Bdd,
    pub high: Bdd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operation {
    And,
    Exists,
    Between,
}

#[derive(Clone, Copy, Debug)]
struct Remembered {
    call: (Operation, Bdd, Bdd),
    result: Bdd,
}

/// A limit was reached. It is boxed so that results stay in registers.
pub(crate) struct Stopped(Box<Error>);

pub(crate) type Computed<T = Bdd> = Result<T, Stopped>;

#[derive(Debug)]
pub(crate) struct Diagrams {
    nodes: Vec<Test>,
    unique: FxHashMap<Test, Bdd>,
    cache: Vec<Remembered>,
    /// For each level, whether [`Diagrams::exists`] removes its variable.
    quantified: Vec<bool>,
    pub limits: Limits,
    calls: u32,
    depth: u32,
}

impl Bdd {
    pub(crate) fn constant(value: bool) -> Bdd {
        Bdd(value.into())
    }

    pub(crate) fn is_constant(self) -> bool {
        self <= TRUE
    }

    pub(crate) fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }

    pub(crate) fn negated_if(self, negated: bool) -> Bdd {
        Bdd(self.0 ^ u32::from(negated))
    }

    /// The number of the node, which a function and its negation share.
    pub(crate) fn node(self) -> usize {
        self.0 as usize / 2
    }
}

impl Not for Bdd {
    type Output = Bdd;

    fn not(self) -> Bdd {
        self.negated_if(true)
    }
}

impl From<Stopped> for Error {
    fn from(stopped: Stopped) -> Error {
        *stopped.0
    }
}

/// A true entry, to fill a cache with.
const NOTHING: Remembered = Remembered { call: (Operation::And, FALSE, FALSE), result: FALSE };

impl Diagrams {
    pub(crate) fn new(quantified: Vec<bool>, limits: &Limits) -> Diagrams {
        Diagrams {
            nodes: vec![Test { level: u32::MAX, low: FALSE, high: FALSE }],
            unique: FxHashMap::default(),
            cache: vec![NOTHING; CACHE_SIZES.0],
            quantified,
            limits: limits.clone(),
            calls: 0,
            depth: 0,
        }
    }

    pub(crate) fn variable(&mut self, level: u32) -> Bdd {
        self.test(level, FALSE, TRUE)
    }

    /// The function that tests a level first. Both halves must test only greater levels.
    pub(crate) fn test(&mut self, level: u32, low: Bdd, high: Bdd) -> Bdd {
        if low == high {
            return low;
        }
        let negated = low.is_negated();
        let node = Test { level, low: low.negated_if(negated), high: high.negated_if(negated) };
        let found = self.unique.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            Bdd(2 * (self.nodes.len() as u32 - 1))
        });
        found.negated_if(negated)
    }

    /// The first test of a function. That of a constant has the greatest level.
    #[inline]
    pub(crate) fn top(&self, f: Bdd) -> Test {
        let (Test { level, low, high }, negated) = (self.nodes[f.node()], f.is_negated());
        Test { level, low: low.negated_if(negated), high: high.negated_if(negated) }
    }

    /// A function with the variable of a level fixed in both ways. It tests no lesser level.
    #[inline]
    pub(crate) fn split(&self, f: Bdd, level: u32) -> Test {
        let top = self.top(f);
        if top.level == level { top } else { Test { level, low: f, high: f } }
    }

    /// The nodes of some functions, not negated, each after its halves.
    pub(crate) fn below(&self, roots: &[Bdd]) -> Vec<Bdd> {
        let mut seen = vec![false; self.nodes.len()];
        roots.iter().for_each(|root| seen[root.node()] = true);
        for (index, node) in self.nodes.iter().enumerate().rev() {
            if seen[index] {
                (seen[node.low.node()], seen[node.high.node()]) = (true, true);
            }
        }
        (1..seen.len()).filter(|&index| seen[index]).map(|index| Bdd(2 * index as u32)).collect()
    }

    /// The levels that are true in one valuation that satisfies a function, with false preferred.
    pub(crate) fn true_levels(&self, mut f: Bdd) -> Vec<u32> {
        let mut levels = Vec::new();
        while !f.is_constant() {
            let Test { level, low, high } = self.top(f);
            levels.extend((low == FALSE).then_some(level));
            f = if low == FALSE { high } else { low };
        }
        levels
    }

    #[inline]
    fn slot(&self, (operation, f, g): (Operation, Bdd, Bdd)) -> usize {
        let key = (u64::from(f.0) << 32 | u64::from(g.0)) ^ (operation as u64) << 30;
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & (self.cache.len() - 1)
    }

    /// The result of a call from the cache, or else from `compute`.
    #[inline]
    fn cached(
        &mut self,
        call: (Operation, Bdd, Bdd),
        compute: impl FnMut(&mut Diagrams) -> Computed + Send,
    ) -> Computed {
        let entry = self.cache[self.slot(call)];
        if entry.call == call {
            return Ok(entry.result);
        }
        let result = self.deeper(compute)?;
        let slot = self.slot(call);
        self.cache[slot] = Remembered { call, result };
        Ok(result)
    }

    #[inline]
    fn deeper(&mut self, mut compute: impl FnMut(&mut Diagrams) -> Computed + Send) -> Computed {
        self.calls = self.calls.wrapping_add(1);
        if self.calls.is_multiple_of(SLICE / 32) {
            self.maintain().map_err(|error| Stopped(error.into()))?;
        }
        self.depth += 1;
        let result = match self.depth.is_multiple_of(CALLS_ON_A_STACK) {
            true => self.on_a_fresh_stack(&mut compute),
            false => compute(self),
        };
        self.depth -= 1;
        result
    }

    #[cold]
    fn on_a_fresh_stack(
        &mut self,
        compute: &mut (dyn FnMut(&mut Diagrams) -> Computed + Send),
    ) -> Computed {
        std::thread::scope(|scope| scope.spawn(|| compute(self)).join().expect("no call panics"))
    }

    #[cold]
    fn maintain(&mut self) -> Result<(), Error> {
        if self.nodes.len() > MOST_NODES {
            return Err(Error::undecided(format!(
                "decision diagrams need over {MOST_NODES} nodes"
            )));
        } else if self.nodes.len() > self.cache.len() && self.cache.len() < CACHE_SIZES.1 {
            self.cache = vec![NOTHING; 4 * self.cache.len()];
        }
        if self.calls.is_multiple_of(SLICE) { self.limits.poll() } else { Ok(()) }
    }

    pub(crate) fn and(&mut self, f: Bdd, g: Bdd) -> Computed {
        let (f, g) = (f.min(g), f.max(g));
        if f == FALSE || f == !g {
            return Ok(FALSE);
        } else if f == TRUE || f == g {
            return Ok(g);
        }
        self.cached((Operation::And, f, g), |table| {
            let level = table.top(f).level.min(table.top(g).level);
            let (f, g) = (table.split(f, level), table.split(g, level));
            let (low, high) = (table.and(f.low, g.low)?, table.and(f.high, g.high)?);
            Ok(table.test(level, low, high))
        })
    }

    pub(crate) fn or(&mut self, f: Bdd, g: Bdd) -> Computed {
        Ok(!self.and(!f, !g)?)
    }

    pub(crate) fn any(&mut self, functions: impl IntoIterator<Item = Bdd>) -> Computed {
        functions.into_iter().try_fold(FALSE, |union, f| self.or(union, f))
    }

    /// `high` where the condition holds, and `low` elsewhere.
    pub(crate) fn choose(&mut self, condition: Bdd, low: Bdd, high: Bdd) -> Computed {
        let (low, high) = (self.and(!condition, low)?, self.and(condition, high)?);
        self.or(low, high)
    }

    /// Where some values of the quantified variables make a function true.
    pub(crate) fn exists(&mut self, f: Bdd) -> Computed {
        if f.is_constant() {
            return Ok(f);
        }
        self.cached((Operation::Exists, f, f), |table| {
            let Test { level, low, high } = table.top(f);
            let (low, is_quantified) = (table.exists(low)?, table.quantified[level as usize]);
            if is_quantified && low == TRUE {
                return Ok(TRUE);
            }
            let high = table.exists(high)?;
            if is_quantified { table.or(low, high) } else { Ok(table.test(level, low, high)) }
        })
    }

    /// A small function that is true on `on` and false on `off`, which must be disjoint.
    pub(crate) fn between(&mut self, on: Bdd, off: Bdd) -> Computed {
        if on == FALSE || on == !off {
            return Ok(on);
        } else if off == FALSE {
            return Ok(TRUE);
        }
        self.cached((Operation::Between, on, off), |table| {
            let level = table.top(on).level.min(table.top(off).level);
            let (on, off) = (table.split(on, level), table.split(off, level));
            if table.and(on.low, off.high)? == FALSE && table.and(on.high, off.low)? == FALSE {
                let (on, off) = (table.or(on.low, on.high)?, table.or(off.low, off.high)?);
                return table.between(on, off);
            }
            let (low, high) = (table.between(on.low, off.low)?, table.between(on.high, off.high)?);
            Ok(table.test(level, low, high))
        })
    }

    /// A function with the given one in place of the variable of each level. `known` holds the
    /// earlier results for the same substitution.
    pub(crate) fn substitute(
        &mut self,
        f: Bdd,
        by_level: &[Bdd],
        known: &mut FxHashMap<Bdd, Bdd>,
    ) -> Computed {
        if f.is_constant() {
            return Ok(f);
        } else if let Some(&result) = known.get(&f) {
            return Ok(result);
        }
        let result = self.deeper(|table| {
            let Test { level, low, high } = table.top(f);
            let value = by_level[level as usize];
            let mut half = |half, is_needed: bool| match is_needed {
                true => table.substitute(half, by_level, known),
                false => Ok(FALSE),
            };
            let (low, high) = (half(low, value != TRUE)?, half(high, value != FALSE)?);
            table.choose(value, low, high)
        })?;
        known.insert(f, result);
        Ok(result)
    }
}
