//! Boolean functions of the signals, as ordered binary decision diagrams.
//!
//! Soundness needs only that each operation gives the function that it names, since the
//! rules conclude nothing but that a diagram which is a constant is that constant. Equal
//! functions share a node so that true claims are accepted.

use super::memory::Grow;
use super::{Budget, Rejection, Result, Rule, entry};
use std::{collections::HashMap, ops::Not};

/// Steps for each result that is remembered, with the node that it may add.
const RESULT: usize = 128;

/// Twice the index of a node, and one more for its negation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Function(u32);

pub(super) const FALSE: Function = Function(0);
pub(super) const TRUE: Function = Function(1);

/// `high` if the variable of this level is true, and otherwise `low`. Both test only
/// greater levels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    level: u32,
    low: Function,
    high: Function,
}

/// The conjunction of two functions: to be begun, or to be made from its two halves.
enum Task {
    Begin(Function, Function),
    Finish { operands: (Function, Function), level: u32 },
}

pub(super) struct Diagrams<'a> {
    budget: &'a Budget,
    /// For each level, whether its variable is an output.
    is_output: Vec<bool>,
    nodes: Vec<Node>,
    functions: HashMap<Node, Function>,
    conjunctions: HashMap<(Function, Function), Function>,
    projections: HashMap<Function, Function>,
    /// The stacks of `and`, which are kept for their room.
    tasks: Vec<Task>,
    halves: Vec<Function>,
}

impl Function {
    pub fn constant(value: bool) -> Function {
        Function(value.into())
    }

    pub fn negated_if(self, negated: bool) -> Function {
        Function(self.0 ^ u32::from(negated))
    }

    fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }
}

impl Not for Function {
    type Output = Function;

    fn not(self) -> Function {
        self.negated_if(true)
    }
}

impl<'a> Diagrams<'a> {
    pub fn new(is_output: Vec<bool>, budget: &'a Budget) -> Self {
        Diagrams {
            budget,
            is_output,
            nodes: vec![Node { level: u32::MAX, low: FALSE, high: FALSE }],
            functions: HashMap::new(),
            conjunctions: HashMap::new(),
            projections: HashMap::new(),
            tasks: Vec::new(),
            halves: Vec::new(),
        }
    }

    pub fn variable(&mut self, level: u32) -> Result<Function> {
        self.budget.spend(1, RESULT)?;
        self.join(level, FALSE, TRUE)
    }

    /// The first test of a function. That of a constant has the greatest level.
    fn top(&self, f: Function) -> Result<Node> {
        let Node { level, low, high } = *entry(&self.nodes, f.0 / 2, Rule::Memory)?;
        let negated = f.is_negated();
        Ok(Node { level, low: low.negated_if(negated), high: high.negated_if(negated) })
    }

    /// The function that tests a level first. No stored node has a negated `low`.
    fn join(&mut self, level: u32, low: Function, high: Function) -> Result<Function> {
        if low == high {
            return Ok(low);
        }
        let negated = low.is_negated();
        let node = Node { level, low: low.negated_if(negated), high: high.negated_if(negated) };
        let fresh = u32::try_from(self.nodes.len().saturating_mul(2)).map(Function);
        let fresh = fresh.map_err(|_| Rejection::new(Rule::Memory, "there are 2^31 nodes"))?;
        let function = *self.functions.grow(1)?.entry(node).or_insert(fresh);
        if function == fresh {
            self.nodes.grow(1)?.push(node);
        }
        Ok(function.negated_if(negated))
    }

    /// The conjunction of `f` and a no lesser `g`, if it is plain or remembered.
    fn known(&self, f: Function, g: Function) -> Option<Function> {
        if f == FALSE || f == !g {
            Some(FALSE)
        } else if f == TRUE || f == g {
            Some(g)
        } else {
            self.conjunctions.get(&(f, g)).copied()
        }
    }

    pub fn and(&mut self, f: Function, g: Function) -> Result<Function> {
        self.budget.spend(1, 8)?;
        self.tasks.grow(1)?.push(Task::Begin(f, g));
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Begin(f, g) => self.begin(f.min(g), f.max(g))?,
                Task::Finish { operands, level } => {
                    let (high, low) = (self.half()?, self.half()?);
                    let whole = self.join(level, low, high)?;
                    self.conjunctions.grow(1)?.insert(operands, whole);
                    self.halves.push(whole);
                }
            }
        }
        self.half()
    }

    fn begin(&mut self, f: Function, g: Function) -> Result {
        if let Some(known) = self.known(f, g) {
            self.halves.grow(1)?.push(known);
            return Ok(());
        }
        self.budget.spend(1, RESULT)?;
        let (top_f, top_g) = (self.top(f)?, self.top(g)?);
        let level = top_f.level.min(top_g.level);
        let split = |whole, top: Node| match top.level == level {
            true => top,
            false => Node { level, low: whole, high: whole },
        };
        let (of_f, of_g) = (split(f, top_f), split(g, top_g));
        self.tasks.grow(3)?.extend([
            Task::Finish { operands: (f, g), level },
            Task::Begin(of_f.high, of_g.high),
            Task::Begin(of_f.low, of_g.low),
        ]);
        Ok(())
    }

    fn half(&mut self) -> Result<Function> {
        self.halves.pop().ok_or_else(|| Rejection::new(Rule::Memory, "a result is lost"))
    }

    pub fn or(&mut self, f: Function, g: Function) -> Result<Function> {
        Ok(!self.and(!f, !g)?)
    }

    /// The function of the inputs that is true where some outputs make `f` true.
    pub fn for_some_outputs(&mut self, f: Function) -> Result<Function> {
        let (mut current, mut waiting) = (f, Vec::new());
        loop {
            if let Some(projection) = self.projection(current) {
                let Some(parent) = waiting.pop() else { return Ok(projection) };
                current = parent;
                continue;
            }
            self.budget.spend(1, RESULT)?;
            let Node { level, low, high } = self.top(current)?;
            let (Some(low), Some(high)) = (self.projection(low), self.projection(high)) else {
                waiting.grow(1)?.push(current);
                current = if self.projection(low).is_none() { low } else { high };
                continue;
            };
            let projection = match entry(&self.is_output, level, Rule::VariableOrder)? {
                true => self.or(low, high)?,
                false => self.join(level, low, high)?,
            };
            self.projections.grow(1)?.insert(current, projection);
        }
    }

    fn projection(&self, f: Function) -> Option<Function> {
        if f <= TRUE { Some(f) } else { self.projections.get(&f).copied() }
    }
}
