//! A claim about all values of its parameters that is a case of a theorem which the checker can
//! state: of prime openings, of coprime pairs, or of paired positions.
//!
//! A hypothesis that is not understood is passed over, since it can only leave instances out.

use super::family::outcome_claimed;
use crate::Limits;
use crate::claims::language::types::NATURAL;
use crate::claims::language::{Datum, Evaluation, Term, TermForm};
use crate::claims::ledger::Part;
use crate::evidence::{Halt, Unsolved};
use crate::expression::{Linear, Periodicity};
use crate::sylver::{Kind, Outcome, Position, mate};
use std::collections::BTreeSet;

/// The primes and coprime pairs that the theorems leave out have no number above this.
const LARGEST_EXCEPTION: i128 = 3;
/// From this number on, the distance to its mate depends on its class modulo 8 alone.
const REGULAR_MATES: i128 = 7;
/// So many values of a parameter may be looked at one by one.
const MAX_VALUES: i128 = 1_000_000;

/// The theorem covers each instance in which a parameter is past its last doubtful value.
#[derive(Debug)]
pub(crate) struct KindClaim {
    pub kind: Kind,
    /// For each parameter whose range has no end, that value.
    pub doubtful: Vec<Option<i128>>,
}

/// `slope * parameter + offset`, with a positive slope, or else a constant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    parameter: Option<usize>,
    slope: i128,
    offset: i128,
}

impl Line {
    fn of(term: &Term) -> Option<Line> {
        let mut periodicity = Periodicity::new();
        let syntax = term.syntax().filter(|_| !term.any(&|inner| inner.ty != NATURAL))?;
        let Linear { slope, offset } = periodicity.linear(&syntax)?;
        let parameter = periodicity.variable.filter(|_| slope > 0).and_then(|v| v.parse().ok());
        Some(Line { parameter, slope, offset })
    }

    fn all(terms: &[Term]) -> Option<Vec<Line>> {
        terms.iter().map(Line::of).collect()
    }

    /// The last value of the parameter at which the line is at most a number.
    fn last_up_to(&self, number: i128) -> i128 {
        (number - self.offset).div_euclid(self.slope)
    }
}

impl KindClaim {
    pub(crate) fn of(part: &Part, deep: bool, limits: &Limits) -> Option<KindClaim> {
        let [conclusion] = &part.conclusions[..] else { return None };
        let (position, outcome) = outcome_claimed(conclusion).filter(|_| !part.explicit)?;
        let lines = Line::all(elements(position)?)?;
        let domains = part.parameters.iter().map(|parameter| &parameter.domains[usize::from(deep)]);
        let starts = Vec::from_iter(domains.map(|domain| match domain.call() {
            Some(("from", [start])) => Some(start),
            _ => None,
        }));
        if starts.iter().all(Option::is_none) {
            return None;
        }
        let lowest =
            |start: &Option<&Term>| start.and_then(Line::of).map_or(0, |l| l.offset.max(0));
        let mut least = Vec::from_iter(starts.iter().map(lowest));
        let assumes = |test: fn(&Term, &[Line]) -> Option<bool>| {
            let mut defined = part.hypotheses.iter().filter(|term| !may_underflow(term, &least));
            defined.any(|hypothesis| test(hypothesis, &lines) == Some(true))
        };
        let kind = match (outcome, lines.len()) {
            (Outcome::P, 1) if assumes(says_prime) => Kind::PrimeOpening,
            (Outcome::N, 2) if assumes(says_coprime) => Kind::CoprimePair,
            (Outcome::P, _) => {
                least = paired_from(part, &lines, &least, limits)?;
                Kind::PairedPosition
            }
            _ => return None,
        };
        if may_underflow(position, &least) {
            return None;
        }
        let mut doubtful = Vec::new();
        for (index, start) in starts.iter().enumerate() {
            let line = lines.iter().find(|line| line.parameter == Some(index));
            doubtful.push(match (start, kind) {
                (None, _) => None,
                (_, Kind::PairedPosition) => Some(-1),
                // Without a term of its own, a parameter could meet an exception at any value.
                _ => Some(Some(line?.last_up_to(LARGEST_EXCEPTION)).filter(|&v| v < MAX_VALUES)?),
            });
        }
        Some(KindClaim { kind, doubtful })
    }
}

/// The terms of a set that is written out.
fn elements(term: &Term) -> Option<&[Term]> {
    matches!(term.form, TermForm::Set).then_some(&term.children)
}

/// Reads `prime(p)`.
fn says_prime(hypothesis: &Term, lines: &[Line]) -> Option<bool> {
    let ("prime", argument) = hypothesis.call()? else { return None };
    Some(Line::all(argument)? == lines)
}

/// Reads `gcd(m, n) == 1` or `gcd({m, n}) == 1`, in any order.
fn says_coprime(hypothesis: &Term, lines: &[Line]) -> Option<bool> {
    let ("==", [left, right]) = hypothesis.call()? else { return None };
    let is_one = |term| Line::of(term).is_some_and(|line| (line.slope, line.offset) == (0, 1));
    let gcd = if is_one(left) { right } else { Some(left).filter(|_| is_one(right))? };
    let pair = match gcd.call()? {
        ("gcd", [set]) => Line::all(elements(set)?)?,
        ("gcd", pair) => Line::all(pair)?,
        _ => return None,
    };
    Some(pair == lines || pair.iter().rev().eq(lines))
}

/// Whether a linear subtraction goes below zero, and so has no meaning, at the least values.
fn may_underflow(term: &Term, least: &[i128]) -> bool {
    let is_negative = |line: Line| match line.parameter {
        Some(index) => least.get(index).is_none_or(|&value| value <= line.last_up_to(-1)),
        None => line.offset < 0,
    };
    term.any(&|inner| Line::of(inner).is_some_and(is_negative))
}

/// If the constants make a paired position, and the terms of each parameter whole pairs: the least
/// value of each parameter that its hypotheses allow.
fn paired_from(part: &Part, lines: &[Line], least: &[i128], limits: &Limits) -> Option<Vec<i128>> {
    let own = |parameter| lines.iter().copied().filter(move |line| line.parameter == parameter);
    let fixed: Option<Vec<u32>> = own(None).map(|line| line.offset.try_into().ok()).collect();
    Kind::PairedPosition.outcome_of(&Position::new(fixed?).ok()?)?;
    let first =
        |(index, &least)| in_pairs_from(part, index, own(Some(index)).collect(), least, limits);
    least.iter().enumerate().map(first).collect()
}

/// The first value of a parameter from `least` that the hypotheses on that parameter alone allow,
/// if at each such value the mate of each line is one of them. Past a threshold, both repeat.
fn in_pairs_from(
    part: &Part,
    index: usize,
    lines: BTreeSet<Line>,
    least: i128,
    limits: &Limits,
) -> Option<i128> {
    let mut periodicity = Periodicity { variable: Some(index.to_string()), ..Periodicity::new() };
    let is_periodic =
        |term: &&Term| term.syntax().is_some_and(|syntax| periodicity.include(&syntax).is_ok());
    let hypotheses = Vec::from_iter(part.hypotheses.iter().filter(is_periodic));
    let regular = lines.iter().map(|line| line.last_up_to(REGULAR_MATES) + 1);
    let marks = periodicity.marks.iter().copied().chain([periodicity.natural_from]);
    let end = marks.chain(regular).fold(least, i128::max) + 8 * periodicity.period;
    let mut first = None;
    for value in least..Some(end).filter(|end| end - least <= MAX_VALUES)? {
        limits.poll().ok()?;
        let values = vec![Datum::Number(value); part.parameters.len()];
        let mut scope = Evaluation::new(part, &values, &Unsolved, limits);
        let mut truths = hypotheses.iter().map(|hypothesis| scope.holds(hypothesis));
        match truths.find(|truth| !matches!(truth, Ok(true) | Err(Halt::Open))) {
            None => first = first.or(Some(value)),
            Some(Ok(_)) => continue,
            Some(Err(_)) => return None,
        }
        for line in &lines {
            let number = line.slope.checked_mul(value)?.checked_add(line.offset)?;
            let mate = mate(u32::try_from(number).ok().filter(|&number| number > 1)?);
            lines.get(&Line { offset: line.offset + i128::from(mate) - number, ..*line })?;
        }
    }
    first
}
