//! Statements in words. A board or a value that is too long to read is abridged, and
//! with `{:#}` its cells or its forms are listed instead.

use super::forms::{ONE, number};
use super::text::{counted, joined, listed};
use super::{Cell, Census, Claim, Feature, Form, Relation, Start, Statement, Strip};
use std::convert::Infallible;
use std::fmt::{self, Display, Formatter};

/// The most characters that a drawing or a value may take.
const LONGEST: usize = 400;

/// The most lengths of a strip with one outcome, and the most boards of a census.
const MOST_LENGTHS: usize = 40;
const MOST_BOARDS: usize = 4;

impl Display for Statement {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.claim.has_board() {
            f.write_str("Domineering on ")?;
            board(f, &self.board)?;
        }
        match &self.claim {
            Claim::Value(relation, forms) => {
                f.write_str(words_for(*relation))?;
                Value::of(forms).fmt(f)
            }
            Claim::Board(relation, other) => {
                f.write_str(words_for(*relation))?;
                board(f, other)
            }
            // No more than two pass `starter-order`.
            Claim::Winners(starts) => starts.iter().take(2).try_for_each(|s| start(f, s)),
            Claim::Strip(claim) => strip(f, claim),
            Claim::Census(claim) => census(f, claim),
        }
    }
}

fn strip(f: &mut Formatter, Strip { winner, breadth, step, shorter }: &Strip) -> fmt::Result {
    let length = if *step == 1 { "n".into() } else { format!("{step}n") };
    let (rows, columns): (&dyn Display, &dyn Display) = match winner {
        super::Player::Left => (&length, breadth),
        super::Player::Right => (breadth, &length),
    };
    let from = shorter.len().saturating_add(1);
    write!(f, "Domineering on the {rows} x {columns} board: ")?;
    write!(f, "{winner:?} wins, whoever starts, for every n >= {from}")?;
    let most = if f.alternate() { usize::MAX } else { MOST_LENGTHS };
    for (outcome, words) in [
        (Relation::Greater, "Left wins"),
        (Relation::Less, "Right wins"),
        (Relation::Confused, "the starter wins"),
        (Relation::Equal, "the starter loses"),
    ] {
        let numbered = shorter.iter().zip(1_u64..);
        let lengths = numbered.filter(|(stated, _)| **stated == Some(outcome)).map(|(_, n)| n);
        let count = lengths.clone().count();
        for (place, n) in lengths.take(most).enumerate() {
            match place {
                0 => write!(f, "; {words} for n = {n}")?,
                _ => write!(f, ", {n}")?,
            }
        }
        if let rest @ 1.. = count.saturating_sub(most) {
            write!(f, ", and {rest} more")?;
        }
    }
    Ok(())
}

fn census(f: &mut Formatter, Census { cells, feature, boards }: &Census) -> fmt::Result {
    let cells = counted(usize::from(*cells), "cell", "cells");
    write!(f, "Domineering on connected boards of at most {cells}, ")?;
    f.write_str("up to translation and mirror images: ")?;
    f.write_str(if boards.is_empty() { "none" } else { "exactly " })?;
    let most = if f.alternate() { usize::MAX } else { MOST_BOARDS };
    let drawn = boards.iter().map(|cells| fmt::from_fn(move |f| board(f, cells)));
    joined(drawn, ", ", most).fmt(f)?;
    let (has, is) = if boards.len() <= 1 { ("has", "is") } else { ("have", "are") };
    match feature {
        Feature::Hottest(t) => write!(f, " {has} the greatest temperature, {}", fraction(*t)),
        Feature::Value(forms) => {
            write!(f, " {is} equal to ")?;
            Value::of(forms).fmt(f)
        }
    }
}

fn words_for(relation: Relation) -> &'static str {
    match relation {
        Relation::Greater => " is greater than ",
        Relation::Less => " is less than ",
        Relation::Equal => " is equal to ",
        Relation::Confused => " is confused with ",
    }
}

fn start(f: &mut Formatter, Start { starter, opening, winner }: &Start) -> fmt::Result {
    write!(f, "; if {starter:?} starts")?;
    if let Some(cell) = opening {
        write!(f, " at {}", point(cell))?;
    }
    write!(f, ", {winner:?} wins")
}

fn point((x, y): &Cell) -> impl Display {
    fmt::from_fn(move |f| write!(f, "({x}, {y})"))
}

fn board(f: &mut Formatter, cells: &[Cell]) -> fmt::Result {
    let Some(&(mut left, mut bottom)) = cells.first() else {
        return f.write_str("the empty board");
    };
    let (mut right, mut top) = (left, bottom);
    for &(x, y) in cells {
        (left, right) = (left.min(x), right.max(x));
        (bottom, top) = (bottom.min(y), top.max(y));
    }
    let length = |low: i64, high: i64| low.abs_diff(high).saturating_add(1);
    let (rows, columns) = (length(bottom, top), length(left, right));
    let area = rows.saturating_mul(columns);
    let corner = (left, bottom);
    if area == cells.len() as u64 {
        write!(f, "the {rows}x{columns} board")?;
    } else if area <= LONGEST as u64 {
        let mark = |cell| if cells.binary_search(&cell).is_ok() { '.' } else { '#' };
        let row = |y| String::from_iter((left..=right).map(|x| mark((x, y))));
        f.write_str(&Vec::from_iter((bottom..=top).rev().map(row)).join("|"))?;
    } else if f.alternate() {
        return write!(f, "the cells {}", listed(cells.iter().map(point)));
    } else {
        write!(f, "{} cells between {}", cells.len(), point(&corner))?;
        return write!(f, " and {}", point(&(right, top)));
    }
    if corner != (0, 0) {
        write!(f, " from {}", point(&corner))?;
    }
    Ok(())
}

/// The forms of a statement, with the number that each is, if it is one.
struct Value<'a> {
    forms: &'a [Form],
    numbers: Vec<Option<i64>>,
}

impl<'a> Value<'a> {
    fn of(forms: &'a [Form]) -> Self {
        let mut numbers = Vec::with_capacity(forms.len());
        for form in forms {
            let earlier = |id: u32| Ok(numbers.get(id as usize).copied().flatten());
            let Ok(number) = number::<Infallible>(form, earlier);
            numbers.push(number);
        }
        Value { forms, numbers }
    }

    /// Appends a form, with its options spelled out, until the text is `LONGEST` long.
    /// Each level writes a brace, so that bounds the depth too.
    fn spell(&self, index: usize, text: &mut String) {
        match (self.numbers.get(index), self.forms.get(index)) {
            (Some(&Some(number)), _) => text.push_str(&fraction(number)),
            (_, Some(form)) => {
                text.push('{');
                self.spell_options(&form.left, text);
                text.push('|');
                self.spell_options(&form.right, text);
                text.push('}');
            }
            (_, None) => text.push('?'),
        }
    }

    fn spell_options(&self, options: &[u32], text: &mut String) {
        for (place, &option) in options.iter().enumerate() {
            if text.len() >= LONGEST {
                break;
            }
            text.push_str(if place == 0 { "" } else { "," });
            self.spell(option as usize, text);
        }
    }

    /// Defines the forms one by one. Spelled out, their text could be exponential.
    fn define(&self, f: &mut Formatter) -> fmt::Result {
        let names =
            |options: &'a [u32]| joined(options.iter().map(|id| format!("g{id}")), ",", usize::MAX);
        for (index, (form, number)) in self.forms.iter().zip(&self.numbers).enumerate() {
            write!(f, "\n    g{index} = ")?;
            match number {
                Some(number) => f.write_str(&fraction(*number))?,
                None => write!(f, "{{{}|{}}}", names(&form.left), names(&form.right))?,
            }
        }
        Ok(())
    }
}

impl Display for Value<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (last, mut text) = (self.forms.len().saturating_sub(1), String::new());
        self.spell(last, &mut text);
        if text.len() < LONGEST {
            f.write_str(&text)
        } else if f.alternate() {
            write!(f, "g{last}, where")?;
            self.define(f)
        } else {
            let forms = counted(self.forms.len(), "form", "forms");
            write!(f, "{text:.LONGEST$}... ({forms})")
        }
    }
}

/// A number in lowest terms.
fn fraction(number: i64) -> String {
    let zeros = (number | ONE).trailing_zeros();
    match ONE >> zeros {
        1 => format!("{}", number >> zeros),
        denominator => format!("{}/{denominator}", number >> zeros),
    }
}
