//! Families as people type them: terms such as `4, x, x + 2, 6` and a condition on `x`.

use super::parse::items;
use super::{Family, Position};
use crate::Error;
use crate::expression::{Linear, Mistake, Periodicity, Snippet, Syntax};

const NO_VARIABLE: &str = "no term of the family has x";
const MAX_OFFSET: u32 = 1_000_000;

/// The positions with some fixed numbers and some terms `x + offset`, for infinitely many `x`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub(super) fixed: Position,
    pub(super) offsets: Vec<i32>,
    /// The least `x` of each residue class that is taken, ascending.
    pub(super) starts: Vec<u32>,
    pub(super) step: u32,
}

impl Pattern {
    /// The family with `x = from, from + step, …`. Every term must be positive.
    pub fn new(fixed: Position, offsets: &[i32], from: u32, step: u32) -> Result<Pattern, Error> {
        Pattern::of_classes(fixed, offsets.to_vec(), vec![from], step)
    }

    /// Reads the terms, and a condition on residues and bounds in the language of ledgers, such as
    /// `x % 8 == 5 and x > 13`. Without `from` or a bound, `x` starts where every term is at least 2.
    pub fn parse(
        terms: &str,
        condition: Option<&str>,
        from: Option<u32>,
    ) -> Result<Pattern, Error> {
        let mut periodicity = Periodicity::new();
        let terms = Terms::parse(terms, &mut periodicity).map_err(|e| e.within("family"))?;
        let lowest = terms.first_without_one().ok_or_else(|| Error::input(NO_VARIABLE))?;
        let starts = match condition.filter(|text| !text.trim().is_empty()) {
            None => vec![from.map_or(lowest, i128::from)],
            Some(text) => starts(text, &mut periodicity, from, lowest)
                .map_err(|mistake| mistake.placed_in(text).within("--where"))?,
        };
        let starts = starts.into_iter().map(|start| terms.x_at(start)).collect::<Result<_, _>>()?;
        let step = terms.step(periodicity.period)?;
        Pattern::of_classes(terms.fixed, terms.offsets, starts, step)
    }

    fn of_classes(
        fixed: Position,
        mut offsets: Vec<i32>,
        mut starts: Vec<u32>,
        step: u32,
    ) -> Result<Pattern, Error> {
        offsets.sort_unstable();
        offsets.dedup();
        starts.sort_unstable();
        let offset = *offsets.first().ok_or_else(|| Error::input(NO_VARIABLE))?;
        let first = starts.first().filter(|_| step > 0);
        let first =
            *first.ok_or_else(|| Error::input("no endless run of x meets the condition"))?;
        if i64::from(first) + i64::from(offset) < 1 {
            return Err(Error::input(format!(
                "at x = {first}, the term x{offset:+} is not positive"
            )));
        }
        Ok(Pattern { fixed, offsets, starts, step })
    }

    /// The position for one value of `x`, whether or not it meets the condition.
    pub fn member(&self, x: u32) -> Result<Position, Error> {
        member(self.fixed.generators(), &self.offsets, x)
    }
}

impl Family {
    /// The position for one value of `x`, whether or not the family takes it.
    pub fn member(&self, x: u32) -> Result<Position, Error> {
        member(&self.fixed, &self.offsets, x)
    }

    /// Values of `x` for which the member is this position, if there are any.
    pub(crate) fn values_for(&self, position: &Position) -> impl Iterator<Item = u32> {
        // Either some term is a minimal generator, or none adds anything to the fixed part.
        let terms = position.generators().iter();
        let named =
            terms.flat_map(|g| self.offsets.iter().filter_map(|&o| g.checked_sub_signed(o)));
        let far = self.from + (u32::MAX / 2).saturating_sub(self.from) / self.step * self.step;
        named.chain([far, far.saturating_add(self.step)]).filter(|&x| {
            let taken = x.checked_sub(self.from).is_some_and(|d| d.is_multiple_of(self.step));
            taken && self.member(x).is_ok_and(|member| member == *position)
        })
    }
}

fn member(fixed: &[u32], offsets: &[i32], x: u32) -> Result<Position, Error> {
    let terms: Option<Vec<u32>> =
        offsets.iter().map(|&offset| x.checked_add_signed(offset)).collect();
    let terms = terms.ok_or_else(|| Error::input(format!("at x = {x}, a term is out of range")))?;
    Position::new(fixed.iter().copied().chain(terms))
}

/// The fixed part and the offsets of a list of terms. A lone word is none.
pub(crate) fn parse_terms(text: &str) -> Result<(Position, Vec<i32>), Error> {
    let terms = Terms::parse(text, &mut Periodicity::new())?;
    let is_family = !terms.offsets.is_empty() && (items(text)?.len() > 1 || text.trim() == "x");
    is_family.then_some((terms.fixed, terms.offsets)).ok_or_else(|| Error::input(NO_VARIABLE))
}

/// Fixed numbers, and terms `x + offset` with `x = slope * variable + shift`. So `4*n + 1, 4*n + 3`
/// is `x, x + 2`.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    pub fixed: Position,
    pub offsets: Vec<i32>,
    slope: i128,
    shift: i128,
}

impl Terms {
    fn parse(text: &str, periodicity: &mut Periodicity) -> Result<Terms, Error> {
        let mut list = Vec::new();
        for item in items(text)? {
            let start = item.as_ptr().addr() - text.as_ptr().addr();
            let numbers = Syntax::position(&snippet(item, start));
            list.extend(numbers.map_err(|mistake| mistake.placed_in(text))?.children);
        }
        Terms::of(&list, periodicity).map_err(|mistake| mistake.placed_in(text))
    }

    pub(crate) fn of(list: &[Syntax], periodicity: &mut Periodicity) -> Result<Terms, Mistake> {
        let (mut fixed, mut offsets, mut slope) = (Vec::new(), Vec::new(), None);
        for syntax in list {
            let cause = format!(
                "expected a number, or a term such as x - 2 or 4*n + 1 that grows as the others do \
                 and adds at most {MAX_OFFSET}"
            );
            match periodicity.linear(syntax) {
                Some(Linear { slope: 0, offset }) if u32::try_from(offset).is_ok() => {
                    fixed.push(offset as u32);
                }
                Some(term @ Linear { slope: 1.., offset })
                    if *slope.get_or_insert(term.slope) == term.slope
                        && offset.unsigned_abs() <= MAX_OFFSET.into() =>
                {
                    offsets.push(offset as i32);
                }
                _ => return Err(Mistake::new(syntax.at, cause)),
            }
        }
        offsets.sort_unstable();
        offsets.dedup();
        let slope = slope.unwrap_or(1);
        let shift =
            offsets.first().filter(|&&least| least > 0).map_or(0, |&l| i128::from(l) % slope);
        offsets.iter_mut().for_each(|offset| *offset -= shift as i32);
        let fixed = Position::new(fixed).map_err(|error| Mistake::within(0, error))?;
        Ok(Terms { fixed, offsets, slope, shift })
    }

    /// The least value of the variable that makes every term at least 2, if a term has it.
    pub(crate) fn first_without_one(&self) -> Option<i128> {
        let least = self.shift + i128::from(*self.offsets.first()?);
        Some((-(least - 2).div_euclid(self.slope)).max(0))
    }

    pub(crate) fn x_at(&self, variable: i128) -> Result<u32, Error> {
        let x = self.slope.saturating_mul(variable).saturating_add(self.shift);
        x.try_into().map_err(|_| Error::input(format!("x = {x} is out of range")))
    }

    pub(crate) fn variable_at(&self, x: u32) -> u64 {
        ((i128::from(x) - self.shift) / self.slope) as u64
    }

    /// How far `x` moves when the variable moves by `period`.
    pub(crate) fn step(&self, period: i128) -> Result<u32, Error> {
        Ok(self.x_at(period)? - self.x_at(0)?)
    }
}

/// On the command line, letters may be of either case.
fn snippet(text: &str, start: usize) -> Snippet {
    let text = text.to_ascii_lowercase();
    Snippet::new(&text, &text, start)
}

/// The least value in each residue class that meets a condition. All later ones must meet it too.
fn starts(
    condition: &str,
    periodicity: &mut Periodicity,
    from: Option<u32>,
    lowest: i128,
) -> Result<Vec<i128>, Mistake> {
    let condition = Syntax::expression(&snippet(condition, 0))?;
    periodicity.include(&condition)?;
    let Periodicity { marks, period, .. } = &*periodicity;
    let floor = from.map_or(marks.iter().copied().fold(lowest, i128::min).max(0), i128::from);
    let mut starts = Vec::new();
    for residue in 0..*period {
        let mut start = None;
        for mark in std::iter::once(&floor).chain(marks.range(floor..)) {
            let value = mark + (residue - mark).rem_euclid(*period);
            if condition.holds_at(value)? {
                start.get_or_insert(value);
            } else if let Some(start) = start {
                let cause = format!(
                    "the condition holds at {start} and not at {value}, but a family has no gap \
                     and no end; raise --from, or use a ledger"
                );
                return Err(Mistake::new(condition.at, cause));
            }
        }
        starts.extend(start);
    }
    Ok(starts)
}
