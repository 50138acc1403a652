//! What the operators on numbers mean. A number lies strictly between -2^64 and 2^64.

use super::{Label, Mistake, Syntax};

/// Why an operation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Undefined {
    NoSuchOperation,
    DivisionByZero,
    Overflow,
}

pub(crate) fn operate(name: &str, numbers: &[i128]) -> Result<i128, Undefined> {
    let result = match (name, numbers) {
        ("+", &[x, y]) => x.checked_add(y),
        ("-", &[x, y]) => x.checked_sub(y),
        ("*", &[x, y]) => x.checked_mul(y),
        ("/" | "%", [_, 0]) => return Err(Undefined::DivisionByZero),
        ("/", &[x, y]) => x.checked_div_euclid(y),
        ("%", &[x, y]) => x.checked_rem_euclid(y),
        ("^", &[x, y]) => u32::try_from(y).ok().and_then(|y| x.checked_pow(y)),
        ("min", &[x, y]) => Some(x.min(y)),
        ("max", &[x, y]) => Some(x.max(y)),
        ("gcd", &[x, y]) => Some(gcd(x, y)),
        ("lcm", &[x, y]) => (x / gcd(x, y).max(1)).checked_mul(y),
        ("-", &[x]) => Some(-x),
        ("abs", &[x]) => Some(x.abs()),
        ("floor" | "int", &[x]) => Some(x),
        _ => return Err(Undefined::NoSuchOperation),
    };
    result.filter(|result| result.unsigned_abs() <= u64::MAX.into()).ok_or(Undefined::Overflow)
}

/// Whether numbers are so related, if that is the name of a relation between so many.
pub(crate) fn relate(name: &str, numbers: &[i128]) -> Option<bool> {
    Some(match (name, numbers) {
        ("==", [x, y]) => x == y,
        ("!=", [x, y]) => x != y,
        ("<", [x, y]) => x < y,
        ("<=", [x, y]) => x <= y,
        (">", [x, y]) => x > y,
        (">=", [x, y]) => x >= y,
        ("divides", &[x, y]) => y.checked_rem(x).unwrap_or(y) == 0,
        ("odd", [x]) => x % 2 != 0,
        ("even", [x]) => x % 2 == 0,
        _ => return None,
    })
}

pub(crate) fn gcd(x: i128, y: i128) -> i128 {
    if y == 0 { x.abs() } else { gcd(y, x % y) }
}

impl Syntax {
    /// Whether a condition on numbers alone holds, when its one variable is `x`.
    pub(crate) fn holds_at(&self, x: i128) -> Result<bool, Mistake> {
        Ok(match self.as_call().unwrap_or_default() {
            ("not", [a]) => !a.holds_at(x)?,
            ("and", [a, b]) => a.holds_at(x)? && b.holds_at(x)?,
            ("or", [a, b]) => a.holds_at(x)? || b.holds_at(x)?,
            ("implies", [a, b]) => !a.holds_at(x)? || b.holds_at(x)?,
            ("iff", [a, b]) => a.holds_at(x)? == b.holds_at(x)?,
            (name @ ("in" | "not in"), [element, set]) if set.node == Label::Set => {
                numbers_at(&set.children, x)?.contains(&element.number_at(x)?) == (name == "in")
            }
            (name, arguments) => relate(name, &numbers_at(arguments, x)?)
                .ok_or_else(|| Mistake::new(self.at, "expected a condition on numbers"))?,
        })
    }

    fn number_at(&self, x: i128) -> Result<i128, Mistake> {
        let (name, arguments) = match self.node {
            Label::Number(number) => return Ok(number.into()),
            Label::Name(_) => return Ok(x),
            _ => self.as_call().unwrap_or_default(),
        };
        operate(name, &numbers_at(arguments, x)?).map_err(|undefined| {
            let cause = match undefined {
                Undefined::NoSuchOperation => "expected a number",
                Undefined::DivisionByZero => "division by zero",
                Undefined::Overflow => "overflow: this needs over 64 bits",
            };
            Mistake::new(self.at, cause)
        })
    }
}

fn numbers_at(list: &[Syntax], x: i128) -> Result<Vec<i128>, Mistake> {
    list.iter().map(|syntax| syntax.number_at(x)).collect()
}
