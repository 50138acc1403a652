//! Sylver Coinage. A position is a set of numbers, which need not be minimal generators.

use crate::Error;
use crate::claims::language::functions::{Apply, Function, function};
use crate::claims::language::types::{NATURAL, NUMBERS, OUTCOME, TRUTH, Type};
use crate::claims::language::{Datum, Evaluation};
use crate::evidence::Halt;
use crate::evidence::sylver::SEMIGROUP_FIGURES;
use crate::sylver::{Outcome, Position};

const POSITION: &[Type] = &[NUMBERS];
const WITH_MOVE: &[Type] = &[NUMBERS, NATURAL];
/// There are about 1.2 million semigroups up to this genus.
const MAX_GENUS: u64 = 25;

pub(crate) static FUNCTIONS: &[Function] = &[
    function("P", &[], OUTCOME, |_, _| Ok(Outcome::P.into())),
    function("N", &[], OUTCOME, |_, _| Ok(Outcome::N.into())),
    function("outcome", POSITION, OUTCOME, |s, a| Ok(outcome(s, &a[0])?.into())),
    function("P", POSITION, TRUTH, |s, a| Ok((outcome(s, &a[0])? == Outcome::P).into())),
    function("N", POSITION, TRUTH, |s, a| Ok((outcome(s, &a[0])? == Outcome::N).into())),
    function("winning_moves", POSITION, NUMBERS, |s, a| {
        let position = position(s, &a[0])?;
        Ok(Datum::numbers(s.inquiry.position(&position, true)?.moves))
    }),
    function("four_pair", &[NATURAL, NATURAL], TRUTH, |s, a| {
        let (q, x, four) = (a[0].natural(), a[1].natural(), || Datum::Number(4));
        let is_pair = (3 < q && q < x && q % 2 == 1 && x % 2 == 1)
            && outcome(s, &Datum::set([four(), x.into()]))? == Outcome::N
            && outcome(s, &Datum::set([four(), q.into(), x.into()]))? == Outcome::P;
        Ok(is_pair.into())
    }),
    semigroup("member", WITH_MOVE, TRUTH, |s, a| {
        Ok(position(s, &a[0])?.contains(number(s, &a[1])?).into())
    }),
    semigroup("legal", WITH_MOVE, TRUTH, |s, a| {
        Ok(position(s, &a[0])?.is_legal(number(s, &a[1])?).into())
    }),
    semigroup("moves", POSITION, NUMBERS, |s, a| {
        let position = finite(s, &a[0])?;
        s.allocate(position.genus().unwrap_or(0).into())?;
        Ok(Datum::numbers(position.legal_moves()))
    }),
    semigroup("generators", POSITION, NUMBERS, |s, a| {
        Ok(Datum::numbers(position(s, &a[0])?.generators().iter().copied()))
    }),
    semigroup("finite", POSITION, TRUTH, |s, a| Ok(position(s, &a[0])?.is_finite().into())),
    semigroup("frobenius", POSITION, NATURAL, |s, a| {
        let largest = finite(s, &a[0])?.frobenius();
        largest.map(Datum::from).ok_or_else(|| s.fault(format!("{} has no legal move", a[0])))
    }),
    semigroup("genus", POSITION, NATURAL, |s, a| Ok(finite(s, &a[0])?.genus().unwrap_or(0).into())),
    semigroup("apery_set", POSITION, NUMBERS, |s, a| {
        Ok(Datum::numbers(position(s, &a[0])?.apery_set()))
    }),
    semigroup("ends", POSITION, NUMBERS, |s, a| Ok(Datum::numbers(position(s, &a[0])?.ends()))),
    // By its ends, and not by counting gaps, since that count is a theorem which a ledger may test.
    semigroup("ender", POSITION, TRUTH, |s, a| Ok((position(s, &a[0])?.ends().len() == 1).into())),
    semigroup("symmetric", POSITION, TRUTH, |s, a| Ok(position(s, &a[0])?.is_symmetric().into())),
    semigroup("pseudo_symmetric", POSITION, TRUTH, |s, a| {
        Ok(position(s, &a[0])?.is_pseudo_symmetric().into())
    }),
    semigroup("short", POSITION, TRUTH, |s, a| Ok(position(s, &a[0])?.is_short().into())),
    function("semigroups", &[NATURAL], NUMBERS.set(), semigroups),
];

const fn semigroup(
    name: &'static str,
    parameters: &'static [Type],
    result: Type,
    apply: Apply,
) -> Function {
    function(name, parameters, result, apply).derived(SEMIGROUP_FIGURES)
}

fn number(scope: &Evaluation, datum: &Datum) -> Result<u32, Halt> {
    let too_large = |_| scope.overflow(format!("{datum} is too large for a position or a move"));
    u32::try_from(datum.natural()).map_err(too_large)
}

fn position(scope: &mut Evaluation, set: &Datum) -> Result<Position, Halt> {
    let numbers: Result<Vec<u32>, Halt> = set.elements().iter().map(|n| number(scope, n)).collect();
    let position = Position::new(numbers?).map_err(|error: Error| scope.refusal(error))?;
    let modulus = position.generators().first().map_or(0, |least| least / position.gcd());
    scope.spend(modulus as usize)?;
    Ok(position)
}

fn finite(scope: &mut Evaluation, set: &Datum) -> Result<Position, Halt> {
    let position = Some(position(scope, set)?).filter(Position::is_finite);
    position.ok_or_else(|| scope.fault(format!("{set} has infinitely many legal moves")))
}

fn outcome(scope: &mut Evaluation, set: &Datum) -> Result<Outcome, Halt> {
    let position = position(scope, set)?;
    Ok(scope.inquiry.position(&position, false)?.outcome)
}

/// The minimal generators of each semigroup up to a genus, by ascending genus.
fn semigroups(scope: &mut Evaluation, arguments: &[Datum]) -> Result<Datum, Halt> {
    let genus = arguments[0].natural();
    if genus > MAX_GENUS {
        return Err(scope.fault(format!("semigroups are listed up to genus {MAX_GENUS}")));
    }
    let mut all = Vec::new();
    for position in Position::up_to_genus(genus as u32) {
        scope.spend(position.generators().len())?;
        all.push((position.genus(), Datum::numbers(position.generators().iter().copied())));
    }
    all.sort();
    Ok(Datum::Set(all.into_iter().map(|(_, generators)| generators).collect()))
}
