//! Shows that a condition on one variable repeats, so that finitely many values settle it for all.

use super::arithmetic::operate;
use super::{Label, Mistake, Syntax};
use std::collections::BTreeSet;

const MAX_PERIOD: i128 = 100_000;

/// `slope * variable + offset`, with a slope that is not negative.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Linear {
    pub slope: i128,
    pub offset: i128,
}

/// What is known of the expressions seen so far. From one mark up to the next, and from the last
/// on, each of the conditions depends on the variable modulo `period` alone.
#[derive(Clone, Debug)]
pub(crate) struct Periodicity {
    /// The first name that was seen. No other may occur.
    pub variable: Option<String>,
    pub marks: BTreeSet<i128>,
    pub period: i128,
    /// From here on, no subtraction that involves the variable goes below zero.
    pub natural_from: i128,
}

impl Periodicity {
    pub(crate) fn new() -> Periodicity {
        Periodicity { variable: None, marks: BTreeSet::new(), period: 1, natural_from: 0 }
    }

    pub(crate) fn linear(&mut self, syntax: &Syntax) -> Option<Linear> {
        let (name, left, right) = match (&syntax.node, &syntax.children[..]) {
            (Label::Number(number), _) => {
                return Some(Linear { slope: 0, offset: (*number).into() });
            }
            (Label::Name(name), _) => {
                let is_variable = self.variable.get_or_insert_with(|| name.clone()) == name;
                return is_variable.then_some(Linear { slope: 1, offset: 0 });
            }
            (Label::Call(name), [left, right]) => (name, self.linear(left)?, self.linear(right)?),
            _ => return None,
        };
        let apply = |x, y| operate(name, &[x, y]).ok();
        let slope = match (name.as_str(), left.slope, right.slope) {
            (_, 0, 0) => 0,
            ("+" | "-", _, _) => apply(left.slope, right.slope)?,
            ("*", 0, slope) => apply(left.offset, slope)?,
            ("*", slope, 0) => apply(slope, right.offset)?,
            _ => return None,
        };
        let offset = apply(left.offset, right.offset)?;
        if slope > 0 {
            self.natural_from = self.natural_from.max(-offset.div_euclid(slope));
        }
        (slope >= 0).then_some(Linear { slope, offset })
    }

    /// Takes in an expression whose value repeats between marks, or says where it may not.
    pub(crate) fn include(&mut self, syntax: &Syntax) -> Result<(), Mistake> {
        let (name, arguments) = match (&syntax.node, syntax.as_call()) {
            (Label::Number(_) | Label::Set, _) => ("", &syntax.children[..]),
            (_, Some(call)) => call,
            _ => {
                let x = self.variable.as_deref().unwrap_or("x");
                let cause = format!("expected a test such as {x} % 4 == 1, odd({x}) or {x} >= 21");
                return Err(Mistake::new(syntax.at, cause));
            }
        };
        let operands = match (name, arguments) {
            ("in" | "not in", [element, set]) if set.node == Label::Set => {
                Vec::from_iter(std::iter::once(element).chain(&set.children))
            }
            _ => Vec::from_iter(arguments),
        };
        let lines: Option<Vec<_>> = operands.into_iter().map(|each| self.linear(each)).collect();
        let modulus = match (name, lines.as_deref()) {
            ("odd" | "even", Some([_])) => 2,
            ("%" | "gcd", Some([_, Linear { slope: 0, offset }]))
            | ("divides" | "gcd", Some([Linear { slope: 0, offset }, _])) => *offset,
            ("==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "not in", Some([first, rest @ ..])) => {
                rest.iter().for_each(|other| self.mark_crossing(*first, *other));
                1
            }
            // Any function of what repeats, repeats.
            _ => return arguments.iter().try_for_each(|argument| self.include(argument)),
        };
        let period = operate("lcm", &[self.period, modulus]).ok();
        self.period =
            period.filter(|period| (1..=MAX_PERIOD).contains(period)).ok_or_else(|| {
                Mistake::new(
                    syntax.at,
                    format!("the moduli have no common multiple up to {MAX_PERIOD}"),
                )
            })?;
        Ok(())
    }

    fn mark_crossing(&mut self, a: Linear, b: Linear) {
        let (steep, flat) = if a.slope > b.slope { (a, b) } else { (b, a) };
        if let Some(crossing) =
            (flat.offset - steep.offset).checked_div_euclid(steep.slope - flat.slope)
        {
            self.marks.extend([crossing, crossing + 1]);
        }
    }
}
