//! A claim whose last parameter has a range that one certificate covers: every length of a
//! rectangle, by `strip`, or every connected board, by `census`.
//!
//! The certificate names the few values that it does not show to be in order. Those are then
//! instances like any other, with their hypotheses, and with a certificate each.

use crate::claims::language::{Datum, Evaluation, Term, TermForm};
use crate::claims::ledger::Part;
use crate::domineering::{Board, Family, Player, Relation, Value};
use crate::evidence::{Halt, Inquiry};

/// Where a family has no certificate, this many lengths are tried one by one.
const LENGTHS_TRIED: u64 = 12;

#[derive(Debug)]
pub(crate) enum Survey {
    /// The player who plays along the rectangles wins each, from some n on.
    Rectangles { family: Family, from: u32 },
    /// The claim holds of each connected board that does not have this value.
    Value { cells: u8, value: Value },
    /// No connected board is hotter than the bound or, if it is strict, as hot.
    Temperature { cells: u8, bound: Value, is_strict: bool },
}

/// Reads the terms of a part, given the values of all its parameters but the last.
struct Reading<'a, 'b>(&'a mut Evaluation<'b>);

impl Survey {
    /// The survey of a part, if `domain` is that of its last parameter and a rule covers it.
    pub(crate) fn of(part: &Part, domain: &Term, scope: &mut Evaluation) -> Option<Survey> {
        let is_last = scope.variables.len() + 1 == part.parameters.len();
        let (range, [size]) = domain.call().filter(|_| is_last)? else { return None };
        let mut reading = Reading(scope);
        match range {
            "from" => reading.rectangles(part, size),
            "connected" => reading.census(part, size),
            _ => None,
        }
    }

    pub(crate) fn is_endless(&self) -> bool {
        matches!(self, Survey::Rectangles { .. })
    }

    /// The range in words, for a parameter of this name.
    pub(crate) fn label(&self, name: &str) -> String {
        match self {
            Survey::Rectangles { from, .. } => {
                format!("{name} = {from}, {}, …", u64::from(*from) + 1)
            }
            Survey::Value { cells, .. } | Survey::Temperature { cells, .. } => {
                format!("{name} in connected({cells})")
            }
        }
    }

    /// The value of the range that no certificate speaks of: the length 0.
    pub(crate) fn before(&self) -> Option<Datum> {
        matches!(self, Survey::Rectangles { from: 0, .. }).then(|| 0.into())
    }

    /// The values to try where the survey has no certificate.
    pub(crate) fn sample(&self) -> impl Iterator<Item = Datum> {
        let lengths = match *self {
            Survey::Rectangles { from, .. } => {
                u64::from(from.max(1))..u64::from(from) + LENGTHS_TRIED
            }
            _ => 0..0,
        };
        lengths.map(Datum::from)
    }

    /// The values at which the claim may fail. If a bound on the temperature is passed, they are the
    /// hottest boards alone, which is enough to refute it.
    pub(crate) fn exceptions(&self, inquiry: &mut Inquiry) -> Result<Vec<Datum>, Halt> {
        let boards = match self {
            Survey::Rectangles { family, from } => {
                let exceptions = inquiry.rectangles(*family, *from)?.exceptions().into_iter();
                let lengths = exceptions.map(|(n, _)| n).filter(|n| n >= from);
                return Ok(lengths.map(|n| u64::from(n).into()).collect());
            }
            Survey::Value { cells, value } => inquiry.census(*cells, Some(value.clone()))?.boards(),
            Survey::Temperature { cells, bound, is_strict } => {
                let census = inquiry.census(*cells, None)?;
                let hottest = census.temperature().expect("the census is of temperatures");
                match Value::parse(&hottest.to_string())?.compare(bound) {
                    Relation::Less => Vec::new(),
                    Relation::Equal if !is_strict => Vec::new(),
                    _ => census.boards(),
                }
            }
        };
        let images = boards.iter().flat_map(|b| Board::MIRRORS.map(|m| Board::new(b.image(m))));
        Ok(Datum::set(images.map(|board| Datum::from(&board))).elements().to_vec())
    }
}

impl Reading<'_, '_> {
    /// Reads `outcome(rectangle(3, n)) == R` and its like, as the only conclusion.
    fn rectangles(&mut self, part: &Part, start: &Term) -> Option<Survey> {
        let [conclusion] = &part.conclusions[..] else { return None };
        let ("==", [found, stated]) = conclusion.call()? else { return None };
        let ("rectangle", [rows, columns]) = argument(found, "outcome")?.call()? else {
            return None;
        };
        let (along, breadth, length) = match stated.call()? {
            ("R", []) => (Player::Right, rows, columns),
            ("L", []) => (Player::Left, columns, rows),
            _ => return None,
        };
        let step = match length.call() {
            None if self.is_parameter(length) => 1,
            Some(("*", [factor, n] | [n, factor])) if self.is_parameter(n) => {
                self.number(factor)?
            }
            _ => return None,
        };
        let family = Family { along, breadth: self.number(breadth)?, step };
        let from = self.number(start)?;
        (family.breadth > 0 && step > 0).then_some(Survey::Rectangles { family, from })
    }

    /// Reads a hypothesis `value(b) == G`, or as the only conclusion `value(b) != G` or, with no
    /// hypothesis, `temperature(value(b)) <= t` or `< t`.
    fn census(&mut self, part: &Part, size: &Term) -> Option<Survey> {
        let cells = self.number(size).filter(|&cells| cells > 0)?;
        let lone = part.conclusions.first().filter(|_| part.conclusions.len() == 1);
        let mut tests = part.hypotheses.iter().map(|h| (h, "==")).chain(lone.map(|c| (c, "!=")));
        let value = tests.find_map(|(test, wanted)| match test.call()? {
            (sign, [found, stated] | [stated, found])
                if sign == wanted && self.is_its_value(found) =>
            {
                Some(self.constant(stated)?.value().clone())
            }
            _ => None,
        });
        if let Some(value) = value {
            return Some(Survey::Value { cells, value });
        }
        let (found, bound, sign) = match lone.filter(|_| part.hypotheses.is_empty())?.call()? {
            (sign @ ("<" | "<="), [found, bound]) | (sign @ (">" | ">="), [bound, found]) => {
                (found, bound, sign)
            }
            _ => return None,
        };
        argument(found, "temperature").filter(|value| self.is_its_value(value))?;
        let bound = self.constant(bound)?.value().clone();
        Some(Survey::Temperature { cells, bound, is_strict: matches!(sign, "<" | ">") })
    }

    fn is_parameter(&self, term: &Term) -> bool {
        matches!(term.form, TermForm::Variable(index) if index == self.0.variables.len())
    }

    fn is_its_value(&self, term: &Term) -> bool {
        argument(term, "value").is_some_and(|board| self.is_parameter(board))
    }

    /// What a term comes to, if it uses earlier parameters only, and no solver.
    fn constant(&mut self, term: &Term) -> Option<Datum> {
        let known = self.0.variables.len();
        let varies = term.any(&|inner| match inner.form {
            TermForm::Variable(index) => index >= known,
            _ => false,
        });
        if varies { None } else { self.0.evaluate(term).ok() }
    }

    fn number<T: TryFrom<i128>>(&mut self, term: &Term) -> Option<T> {
        self.constant(term)?.number().try_into().ok()
    }
}

/// The argument of a call of this function.
fn argument<'a>(term: &'a Term, function: &str) -> Option<&'a Term> {
    match term.call()? {
        (name, [only]) if name == function => Some(only),
        _ => None,
    }
}
