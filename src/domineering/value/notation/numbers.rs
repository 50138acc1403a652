//! Reads numbers and atoms. Each glyph is read for what it is, since Unicode's normal forms would
//! turn `1½` into 11/2 and `↑²` into two ups.

use super::atom::{Atom, UpKind};
use crate::Error;
use crate::domineering::cursor::Cursor;
use crate::domineering::value::games::ONE;

/// The greatest count after an arrow or a star.
const GREATEST_COUNT: u64 = 100;

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
pub(super) const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉";
const SLASHES: [&str; 3] = ["/", "⁄", "∕"];
/// The glyphs of fractions, by their eighths.
const EIGHTHS: [&str; 7] = ["⅛", "¼", "⅜", "½", "⅝", "¾", "⅞"];
pub(super) const STARS: [&str; 6] = ["*", "∗", "⋆", "★", "✱", "＊"];
/// Each arrow, and the ups that it stands for.
const ARROWS: [(&str, i32); 8] =
    [("^", 1), ("v", -1), ("↑", 1), ("↓", -1), ("⇑", 2), ("⇓", -2), ("⤊", 3), ("⤋", -3)];

/// The notation of values, on the cursor that boards share.
impl Cursor<'_> {
    /// An integer, a fraction, a decimal or a mixed number, in the units of a proof.
    pub(super) fn number(&mut self) -> Result<Option<i64>, Error> {
        let (start, whole) = (*self, self.digits());
        let scaled = |numerator: Option<u64>, denominator: Option<u64>| {
            let large = || start.fault("the number is too large");
            let scaled = i128::from(numerator.ok_or_else(large)?) * i128::from(ONE);
            match denominator.map(i128::from).filter(|&d| d > 0 && scaled % d == 0) {
                Some(denominator) => i64::try_from(scaled / denominator).map_err(|_| large()),
                None => Err(start.fault("the denominator must be a power of two, up to 2^39")),
            }
        };
        let mut ahead = *self;
        let fraction = if let Some(at) = EIGHTHS.iter().position(|glyph| self.take(&[glyph])) {
            (at as i64 + 1) * (ONE / 8)
        } else if let Some(numerator) = self.script(SUPERSCRIPTS) {
            if !self.take(&SLASHES) {
                return Err(self.expected("the slash of a fraction"));
            }
            let denominator = self.script(SUBSCRIPTS).map_or_else(|| self.natural(), Ok)?;
            scaled(Some(numerator), Some(denominator))?
        } else if whole.is_empty() {
            return Ok(None);
        } else if self.take(&SLASHES) {
            return scaled(whole.parse().ok(), Some(self.natural()?)).map(Some);
        } else if ahead.take(&["."]) && ahead.rest().starts_with(|c: char| c.is_ascii_digit()) {
            let places = ahead.digits().trim_end_matches('0');
            let denominator = 10u64.checked_pow(places.len() as u32);
            *self = ahead;
            return scaled(format!("{whole}{places}").parse().ok(), denominator).map(Some);
        } else {
            0
        };
        Ok(Some(scaled(format!("0{whole}").parse().ok(), Some(1))?.saturating_add(fraction)))
    }

    /// A number in raised or lowered digits.
    pub(super) fn script(&mut self, digits: &str) -> Option<u64> {
        let rest = self.rest().trim_start_matches(|c| digits.contains(c));
        let written = &self.rest()[..self.rest().len() - rest.len()];
        self.advance(written.len());
        let values = written.chars().filter_map(|c| digits.chars().position(|digit| digit == c));
        values
            .map(|digit| digit as u64)
            .reduce(|n, digit| n.saturating_mul(10).saturating_add(digit))
    }

    /// A number, ups or downs, and a nimber, each optional. The sign belongs to the number, which
    /// in `2.↑` or `2·↑` counts the ups.
    pub(super) fn atom(&mut self, sign: i64) -> Result<Atom, Error> {
        let start = *self;
        let number = self.number()?;
        let mut atom = Atom { number: sign * number.unwrap_or(0), ..Atom::default() };
        if number.is_some() && self.take(&[".", "·", "⋅"]) {
            let (copies, arrow) = (atom.number / ONE, *self);
            let (kind, each) = self.ups()?;
            if kind != UpKind::Multiple || each.abs() != 1 || atom.number % ONE != 0 {
                return Err(arrow.expected("digits, or one arrow after a whole number"));
            }
            atom.ups = start.count(copies.unsigned_abs())? * each * sign as i32;
            atom.number = 0;
        } else {
            (atom.kind, atom.ups) = self.ups()?;
        }
        if self.take(&STARS) {
            let at = *self;
            atom.nimber = at.count(self.plain_count()?.unwrap_or(1))? as usize;
        }
        Ok(atom)
    }

    /// `^`, `^^`, `^3`, `^<2>` or `↑²`, `^[2]`, and the same for downs.
    pub(super) fn ups(&mut self) -> Result<(UpKind, i32), Error> {
        let Some(&(arrow, each)) = ARROWS.iter().find(|(arrow, _)| self.take(&[arrow])) else {
            return Ok((UpKind::Multiple, 0));
        };
        let (start, mut copies) = (*self, 1);
        while self.take(&[arrow]) {
            copies += 1;
        }
        let (kind, count) = if copies > 1 || each.abs() > 1 {
            (UpKind::Multiple, copies)
        } else if let Some(power) = self.script(SUPERSCRIPTS).or_else(|| self.script(SUBSCRIPTS)) {
            (UpKind::Power, power)
        } else if self.take(&["<"]) {
            (UpKind::Power, self.natural().and_then(|power| self.expect(">").map(|()| power))?)
        } else if self.take(&["["]) {
            (UpKind::PowerSum, self.natural().and_then(|power| self.expect("]").map(|()| power))?)
        } else {
            (UpKind::Multiple, self.plain_count()?.unwrap_or(1))
        };
        if kind == UpKind::Power && count == 0 {
            return Err(start.fault("the powers of up begin with the first"));
        }
        Ok((kind, each * start.count(count)?))
    }

    fn plain_count(&mut self) -> Result<Option<u64>, Error> {
        self.rest().starts_with(|c: char| c.is_ascii_digit()).then(|| self.natural()).transpose()
    }

    fn count(&self, count: u64) -> Result<i32, Error> {
        match count {
            ..=GREATEST_COUNT => Ok(count as i32),
            _ => Err(self.fault(format_args!("a count is at most {GREATEST_COUNT}"))),
        }
    }
}
