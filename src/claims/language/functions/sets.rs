//! Finite sets. The elements of a set are ascending and distinct; a list of sets keeps its order.

use super::super::datum::Datum;
use super::super::evaluate::Evaluation;
use super::super::types::{ANY, INTEGER, NATURAL, NUMBERS, SET, TRUTH};
use super::{Function, function};
use crate::evidence::Halt;
use crate::expression::arithmetic::gcd;

pub(crate) static FUNCTIONS: &[Function] = &[
    function("..", &[NATURAL, NATURAL], NUMBERS, |s, a| range(s, a, 0)),
    function("..", &[INTEGER, INTEGER], INTEGER.set(), |s, a| range(s, a, 0)),
    function("..=", &[NATURAL, NATURAL], NUMBERS, |s, a| range(s, a, 1)),
    function("..=", &[INTEGER, INTEGER], INTEGER.set(), |s, a| range(s, a, 1)),
    function("from", &[NATURAL], NUMBERS, |s, _| Err(s.fault("this range has no end"))),
    function("in", &[ANY, SET], TRUTH, |_, a| Ok(a[1].contains(&a[0]).into())),
    function("not in", &[ANY, SET], TRUTH, |_, a| Ok((!a[1].contains(&a[0])).into())),
    function("count", &[SET], NATURAL, count),
    function("count", &[SET.set()], NATURAL, count),
    function("subset", &[SET, SET], TRUTH, |_, a| {
        Ok(a[0].elements().iter().all(|element| a[1].contains(element)).into())
    }),
    function("insert", &[SET, ANY], SET, |_, a| Ok(joined(&a[0], &a[1..]))),
    function("union", &[SET, SET], SET, |_, a| Ok(joined(&a[0], a[1].elements()))),
    function("erase", &[SET, ANY], SET, |_, a| Ok(those(&a[0], |element| *element != a[1]))),
    function("intersection", &[SET, SET], SET, |_, a| Ok(those(&a[0], |e| a[1].contains(e)))),
    function("difference", &[SET, SET], SET, |_, a| Ok(those(&a[0], |e| !a[1].contains(e)))),
    function("min", &[SET], ANY, |s, a| extreme(s, a[0].elements().first())),
    function("max", &[SET], ANY, |s, a| extreme(s, a[0].elements().last())),
    function("gcd", &[NUMBERS], NATURAL, |_, a| {
        Ok(Datum::Number(a[0].elements().iter().map(Datum::number).fold(0, gcd)))
    }),
    function("subsets", &[SET], SET.set(), |s, a| {
        Ok(Datum::Set(subsets(s, a[0].elements())?.into()))
    }),
];

fn range(scope: &mut Evaluation, ends: &[Datum], beyond: i128) -> Result<Datum, Halt> {
    let (start, end) = (ends[0].number(), ends[1].number() + beyond);
    scope.allocate((end - start).max(0).unsigned_abs())?;
    Ok(Datum::Set((start..end).map(Datum::Number).collect()))
}

fn count(_: &mut Evaluation, arguments: &[Datum]) -> Result<Datum, Halt> {
    Ok((arguments[0].elements().len() as u64).into())
}

fn joined(set: &Datum, more: &[Datum]) -> Datum {
    Datum::set(set.elements().iter().chain(more).cloned())
}

fn those(set: &Datum, keep: impl Fn(&Datum) -> bool) -> Datum {
    Datum::Set(set.elements().iter().filter(|element| keep(element)).cloned().collect())
}

fn extreme(scope: &Evaluation, element: Option<&Datum>) -> Result<Datum, Halt> {
    element.cloned().ok_or_else(|| scope.fault("an empty set has no least or greatest element"))
}

/// Every subset, those with fewer elements first.
pub(crate) fn subsets(scope: &mut Evaluation, elements: &[Datum]) -> Result<Vec<Datum>, Halt> {
    scope.allocate(1 << elements.len().min(64))?;
    let mut choices: Vec<u32> = (0..1 << elements.len()).collect();
    choices.sort_by_key(|choice| choice.count_ones());
    let subset = |choice: u32| {
        let chosen = elements.iter().enumerate().filter(|(index, _)| choice >> index & 1 == 1);
        scope.spend(elements.len())?;
        Ok(Datum::Set(chosen.map(|(_, element)| element.clone()).collect()))
    };
    choices.into_iter().map(subset).collect()
}
