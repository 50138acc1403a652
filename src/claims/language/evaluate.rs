//! Evaluation. All that is known of who wins comes from a [`Oracle`] of verified statements.

use super::MAX_ELEMENTS;
use super::datum::Datum;
use super::functions::{Action, compute};
use super::term::{Term, TermForm};
use crate::claims::ledger::Part;
use crate::evidence::{Halt, Inquiry, Oracle};
use crate::expression::{Binder, Mistake};
use crate::{Error, Limits};
use std::sync::Arc;

/// One instance may take this many steps, which is some seconds.
const MAX_STEPS: usize = 200_000_000;
const STEPS_PER_POLL: usize = 1 << 12;

/// The state of one instance's evaluation.
pub(crate) struct Evaluation<'a> {
    pub inquiry: Inquiry<'a>,
    pub variables: Vec<Datum>,
    /// The place of the call in progress.
    at: usize,
    steps: usize,
}

/// The elements of a domain. A range is never written out.
pub(crate) enum Elements {
    Range(std::ops::RangeInclusive<i128>),
    Listed(Arc<[Datum]>, usize),
}

impl Elements {
    pub(crate) fn count_left(&self) -> u64 {
        match self {
            Elements::Range(range) => {
                (range.end() - range.start() + 1).clamp(0, u64::MAX.into()) as u64
            }
            Elements::Listed(list, next) => (list.len() - next) as u64,
        }
    }
}

impl Iterator for Elements {
    type Item = Datum;

    fn next(&mut self) -> Option<Datum> {
        match self {
            Elements::Range(range) => range.next().map(Datum::Number),
            Elements::Listed(list, next) => list.get(*next).cloned().inspect(|_| *next += 1),
        }
    }
}

impl<'a> Evaluation<'a> {
    pub(crate) fn new(
        part: &'a Part,
        values: &[Datum],
        source: &'a dyn Oracle,
        limits: &'a Limits,
    ) -> Evaluation<'a> {
        let mut inquiry = Inquiry::new(source, limits);
        (inquiry.game, inquiry.explicit) = (part.game.as_ref(), part.explicit);
        Evaluation { inquiry, variables: values.to_vec(), at: part.at, steps: 0 }
    }

    pub(crate) fn fault(&self, cause: impl ToString) -> Halt {
        Halt::Mistake(Mistake::new(self.at, cause))
    }

    pub(crate) fn overflow(&self, what: impl std::fmt::Display) -> Halt {
        Halt::Overflow(Mistake::new(self.at, format!("overflow: {what}")))
    }

    /// Places a library's refusal of an argument at the call in progress.
    pub(crate) fn refusal(&self, error: Error) -> Halt {
        match error {
            Error::Input(error) => self.fault(error.cause),
            error => Halt::Failed(error),
        }
    }

    /// Pays for a set of this many elements before it is built.
    pub(crate) fn allocate(&mut self, elements: u128) -> Result<(), Halt> {
        if elements > MAX_ELEMENTS as u128 {
            return Err(self.fault(format!("this set has more than {MAX_ELEMENTS} elements")));
        }
        self.spend(elements as usize)
    }

    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        let before = self.steps;
        self.steps = before.saturating_add(steps);
        if self.steps > MAX_STEPS {
            return Err(
                Error::undecided(format!("it takes over {MAX_STEPS} steps to evaluate")).into()
            );
        }
        if before / STEPS_PER_POLL != self.steps / STEPS_PER_POLL {
            self.inquiry.limits.poll()?;
        }
        Ok(())
    }

    pub(crate) fn holds(&mut self, term: &Term) -> Result<bool, Halt> {
        Ok(self.evaluate(term)?.truth())
    }

    pub(crate) fn evaluate(&mut self, term: &Term) -> Result<Datum, Halt> {
        self.spend(1)?;
        match &term.form {
            TermForm::Constant(datum) => Ok(datum.clone()),
            TermForm::Quoted(_) => unreachable!("checking turns each quotation into a constant"),
            TermForm::Variable(index) => Ok(self.variables[*index].clone()),
            TermForm::Set if term.ty.depth > 1 => Ok(Datum::Set(self.each(&term.children)?.into())),
            TermForm::Set => Ok(Datum::set(self.each(&term.children)?)),
            TermForm::Binder(binder) => {
                self.quantify(*binder, &term.children[0], &term.children[1])
            }
            TermForm::Call(function) => match function.action {
                Action::Lazy(choose) => {
                    let first = self.holds(&term.children[0]);
                    match choose(self.guard(first, &term.children[1..])?) {
                        Ok(result) => Ok(result.into()),
                        Err(branch) => self.evaluate(&term.children[branch]),
                    }
                }
                Action::Numeric => {
                    let sides = self.arguments(term, None)?;
                    compute(self, function.name, &sides, term.ty)
                }
                Action::Strict(apply) => {
                    let arguments = self.arguments(term, function.derived)?;
                    apply(self, &arguments)
                }
                Action::Whole(apply) => apply(self, term),
            },
        }
    }

    /// Evaluates and pays for the arguments of a call, which may compute a figure of its own.
    pub(crate) fn arguments(
        &mut self,
        call: &Term,
        derived: Option<&'static str>,
    ) -> Result<Vec<Datum>, Halt> {
        let arguments = self.each(&call.children)?;
        self.at = call.at;
        self.spend(arguments.iter().map(Datum::weight).sum())?;
        if let Some(figure) = derived {
            self.inquiry.grounds.derived.insert(figure);
            self.inquiry.grounds.has_computed |= call.children.iter().any(Term::is_board_value);
        }
        Ok(arguments)
    }

    /// Passes on a result. If it waits for a solver, the terms that it guards are searched for
    /// an overflow now, so that none turns up after the solving.
    pub(crate) fn guard<'t, T>(
        &mut self,
        result: Result<T, Halt>,
        guarded: impl IntoIterator<Item = &'t Term>,
    ) -> Result<T, Halt> {
        if let Err(Halt::Open) = result {
            for term in guarded {
                if let Err(overflow @ Halt::Overflow(_)) = self.evaluate(term) {
                    return Err(overflow);
                }
            }
        }
        result
    }

    /// Evaluates every term, going on past one that waits for a solver to find any fault.
    fn each(&mut self, terms: &[Term]) -> Result<Vec<Datum>, Halt> {
        let mut results = Vec::with_capacity(terms.len());
        for term in terms {
            match self.evaluate(term) {
                Err(Halt::Open) => {}
                result => results.push(result?),
            }
        }
        if results.len() == terms.len() { Ok(results) } else { Err(Halt::Open) }
    }

    pub(crate) fn elements(&mut self, domain: &Term) -> Result<Elements, Halt> {
        Ok(match domain.call() {
            Some((name @ (".." | "..="), ends)) => {
                let ends = self.each(ends)?;
                Elements::Range(ends[0].number()..=ends[1].number() - i128::from(name == ".."))
            }
            _ => Elements::Listed(self.evaluate(domain)?.elements().clone(), 0),
        })
    }

    fn quantify(&mut self, binder: Binder, domain: &Term, body: &Term) -> Result<Datum, Halt> {
        let (mut satisfying, mut open) = (Vec::new(), false);
        for element in self.elements(domain)? {
            self.variables.push(element.clone());
            let holds = self.holds(body);
            self.variables.pop();
            match (holds, binder) {
                (Err(Halt::Open), _) => open = true,
                // An earlier element may end the search before this one is reached.
                (Err(Halt::Mistake(_)), _) if open => break,
                (Err(halt), _) => return Err(halt),
                (Ok(false), Binder::All) | (Ok(true), Binder::Some) if open => break,
                (Ok(false), Binder::All) => return Ok(false.into()),
                (Ok(true), Binder::Some) => return Ok(true.into()),
                (Ok(true), Binder::ExactlyOne) if !satisfying.is_empty() => {
                    satisfying.push(element);
                    break;
                }
                (Ok(true), Binder::ExactlyOne | Binder::Those) => satisfying.push(element),
                (Ok(_), _) => {}
            }
            if satisfying.len() > MAX_ELEMENTS {
                self.at = domain.at;
                self.allocate(satisfying.len() as u128)?;
            }
        }
        match binder {
            _ if open => Err(Halt::Open),
            Binder::All => Ok(true.into()),
            Binder::Some => Ok(false.into()),
            Binder::ExactlyOne => Ok((satisfying.len() == 1).into()),
            Binder::Those => Ok(Datum::Set(satisfying.into())),
        }
    }
}
