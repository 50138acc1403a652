//! A claim about every `x` that the periodic rule can certify: the outcome of a position that
//! `sylver family` would take, under hypotheses that it would take.

use crate::Error;
use crate::claims::language::{Term, TermForm};
use crate::claims::ledger::Part;
use crate::evidence::sylver::PositionQuery;
use crate::evidence::{Oracle, Query};
use crate::expression::Periodicity;
use crate::sylver::pattern::Terms;
use crate::sylver::{Family, Outcome};

/// The values before the periodic ones are decided one by one, and so may be this many.
const MAX_THRESHOLD: u64 = 100_000;
/// When a family is not certified as claimed, this many members are tried one by one.
const MEMBERS_TRIED: usize = 12;
/// Up to this largest even gap, a family has a short proof without a theorem.
const SMALL_GAP: u64 = 14;

/// A position that depends on the parameter, and where it is claimed to have an outcome.
#[derive(Clone, Debug)]
pub(crate) struct FamilyClaim {
    terms: Terms,
    pub expected: Outcome,
    /// From here on the hypotheses depend on the parameter modulo `period` alone.
    pub threshold: u64,
    pub period: u64,
}

impl FamilyClaim {
    pub(crate) fn of(part: &Part) -> Option<FamilyClaim> {
        let ([_], [conclusion]) = (&part.parameters[..], &part.conclusions[..]) else {
            return None;
        };
        let (position, expected) = outcome_claimed(conclusion).filter(|_| !part.explicit)?;
        let numbers = matches!(position.form, TermForm::Set).then(|| position.syntax())??.children;
        let mut periodicity = Periodicity::new();
        let terms = Terms::of(&numbers, &mut periodicity).ok()?;
        for hypothesis in &part.hypotheses {
            periodicity.include(&hypothesis.syntax()?).ok()?;
        }
        // A member that holds 1 is N by definition, and so is looked at alone.
        let bounds = [terms.first_without_one()?, periodicity.natural_from];
        let threshold = u64::try_from(periodicity.marks.into_iter().chain(bounds).max()?).ok()?;
        let period = periodicity.period as u64;
        (threshold <= MAX_THRESHOLD).then_some(FamilyClaim { terms, expected, threshold, period })
    }

    /// Whether the fixed numbers have the gcd that the periodic rule needs.
    pub(crate) fn has_gcd_two(&self) -> bool {
        self.terms.fixed.gcd() == 2
    }

    /// Whether the certificate of the class of `first` is at hand, or costs next to nothing.
    pub(crate) fn is_at_hand(&self, first: u64, source: &dyn Oracle) -> bool {
        self.terms.fixed.largest_gap() <= SMALL_GAP
            || self.query(first).is_ok_and(|query| source.holds(&Query::Sylver(query)))
    }

    /// The query about `first` and each value a period on.
    pub(crate) fn query(&self, first: u64) -> Result<PositionQuery, Error> {
        Ok(PositionQuery::Family {
            fixed: self.terms.fixed.generators().to_vec(),
            offsets: self.terms.offsets.clone(),
            from: self.terms.x_at(first.into())?,
            step: self.terms.step(self.period.into())?,
        })
    }

    /// The first values from `first`, to be tried where the family has no certificate.
    pub(crate) fn sample(&self, first: u64) -> Vec<u64> {
        (first..).step_by(self.period as usize).take(MEMBERS_TRIED).collect()
    }

    /// The values in a class that lack the expected outcome: all, or the first of infinitely many.
    pub(crate) fn failing(&self, class: &Family) -> Vec<u64> {
        let members = (class.from..=u32::MAX).step_by(class.step as usize);
        let usual = members.filter(|x| class.exceptions.binary_search(x).is_err());
        let failing = match class.outcome == self.expected {
            true => class.exceptions.clone(),
            false => usual.take(MEMBERS_TRIED).collect(),
        };
        failing.into_iter().map(|x| self.terms.variable_at(x)).collect()
    }
}

/// Reads `P(M)`, `N(M)` or `outcome(M) == P`.
pub(super) fn outcome_claimed(term: &Term) -> Option<(&Term, Outcome)> {
    let (name, position) = match term.call()? {
        ("==", [left, right]) => match (left.call()?, right.call()?) {
            (("outcome", [position]), (name, [])) => (name, position),
            _ => return None,
        },
        (name, [position]) => (name, position),
        _ => return None,
    };
    match name {
        "P" => Some((position, Outcome::P)),
        "N" => Some((position, Outcome::N)),
        _ => None,
    }
}
