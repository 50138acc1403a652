//! Logic, and the types that arithmetic takes and gives.

use super::super::datum::Datum;
use super::super::evaluate::Evaluation;
use super::super::types::{ANY, INTEGER, NATURAL, SET, TRUTH, Type};
use super::{Action, Function, function};
use crate::evidence::Halt;
use crate::expression::arithmetic::{Undefined, operate, relate};

const NATURALS: &[Type] = &[NATURAL, NATURAL];
const INTEGERS: &[Type] = &[INTEGER, INTEGER];
const TRUTHS: &[Type] = &[TRUTH, TRUTH];

pub(crate) static FUNCTIONS: &[Function] = &[
    function("true", &[], TRUTH, |_, _| Ok(true.into())),
    function("false", &[], TRUTH, |_, _| Ok(false.into())),
    function("not", &[TRUTH], TRUTH, |_, a| Ok((!a[0].truth()).into())),
    function("iff", TRUTHS, TRUTH, |_, a| Ok((a[0] == a[1]).into())),
    lazy("and", TRUTHS, TRUTH, |first| if first { Err(1) } else { Ok(false) }),
    lazy("or", TRUTHS, TRUTH, |first| if first { Ok(true) } else { Err(1) }),
    lazy("implies", TRUTHS, TRUTH, |first| if first { Err(1) } else { Ok(true) }),
    choice(&[TRUTH, ANY, ANY], ANY),
    choice(&[TRUTH, SET, SET], SET),
    function("==", &[ANY, ANY], TRUTH, |_, a| Ok((a[0] == a[1]).into())),
    function("==", &[SET, SET], TRUTH, |_, a| Ok((a[0] == a[1]).into())),
    function("!=", &[ANY, ANY], TRUTH, |_, a| Ok((a[0] != a[1]).into())),
    function("!=", &[SET, SET], TRUTH, |_, a| Ok((a[0] != a[1]).into())),
    function("prime", &[NATURAL], TRUTH, |s, a| is_prime(s, a[0].natural())),
    numeric("<", INTEGERS, TRUTH),
    numeric("<=", INTEGERS, TRUTH),
    numeric(">", INTEGERS, TRUTH),
    numeric(">=", INTEGERS, TRUTH),
    numeric("divides", INTEGERS, TRUTH),
    numeric("odd", &[INTEGER], TRUTH),
    numeric("even", &[INTEGER], TRUTH),
    numeric("+", NATURALS, NATURAL),
    numeric("+", INTEGERS, INTEGER),
    numeric("-", NATURALS, NATURAL),
    numeric("-", INTEGERS, INTEGER),
    numeric("-", &[INTEGER], INTEGER),
    numeric("*", NATURALS, NATURAL),
    numeric("*", INTEGERS, INTEGER),
    numeric("/", NATURALS, NATURAL),
    numeric("/", INTEGERS, INTEGER),
    numeric("%", INTEGERS, NATURAL),
    numeric("^", NATURALS, NATURAL),
    numeric("^", &[INTEGER, NATURAL], INTEGER),
    numeric("min", NATURALS, NATURAL),
    numeric("min", INTEGERS, INTEGER),
    numeric("max", NATURALS, NATURAL),
    numeric("max", INTEGERS, INTEGER),
    numeric("floor", &[NATURAL], NATURAL),
    numeric("floor", &[INTEGER], INTEGER),
    numeric("int", &[INTEGER], INTEGER),
    numeric("abs", &[INTEGER], NATURAL),
    numeric("gcd", NATURALS, NATURAL),
    numeric("lcm", NATURALS, NATURAL),
];

const fn numeric(name: &'static str, parameters: &'static [Type], result: Type) -> Function {
    Function { name, parameters, result, derived: None, action: Action::Numeric }
}

const fn lazy(
    name: &'static str,
    parameters: &'static [Type],
    result: Type,
    choose: fn(bool) -> Result<bool, usize>,
) -> Function {
    Function { name, parameters, result, derived: None, action: Action::Lazy(choose) }
}

/// `if … then … else …`, for branches of one type.
pub(crate) const fn choice(parameters: &'static [Type], result: Type) -> Function {
    lazy("if", parameters, result, |first| Err(if first { 1 } else { 2 }))
}

/// Applies an operator to one or two numbers.
pub(crate) fn compute(
    scope: &Evaluation,
    name: &str,
    sides: &[Datum],
    result: Type,
) -> Result<Datum, Halt> {
    let both @ [x, y] = [&sides[0], &sides[sides.len() - 1]].map(Datum::number);
    let numbers = &both[..sides.len()];
    if let Some(truth) = relate(name, numbers) {
        return Ok(truth.into());
    }
    match operate(name, numbers) {
        Ok(..0) if result == NATURAL => {
            let cause = format!("{x} - {y} is below zero; exclude this case, or write `int(…)`");
            Err(scope.fault(cause))
        }
        Ok(number) => Ok(Datum::Number(number)),
        Err(Undefined::DivisionByZero) => Err(scope.fault("division by zero")),
        Err(Undefined::Overflow) => {
            Err(scope.overflow(format!("{x} {name} {y} needs over 64 bits")))
        }
        Err(Undefined::NoSuchOperation) => unreachable!("`{name}` is in the table above"),
    }
}

fn is_prime(scope: &mut Evaluation, number: u64) -> Result<Datum, Halt> {
    for divisor in 2..=number.isqrt() {
        if number.is_multiple_of(divisor) {
            return Ok(false.into());
        }
        scope.spend(1)?;
    }
    Ok((number > 1).into())
}
