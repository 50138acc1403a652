//! Positions as people type them, as papers print them and as GAP does: `4,11,13,14`, `4 11 13 14`,
//! `⟨4, 11, 13, 14⟩`, `\{5, \ldots, 9\}` or `[ 5, 7 .. 11 ]`.

use super::Position;
use crate::Error;
use std::str::FromStr;

/// In the order in which they may enclose one another.
const BRACKETS: [(&str, &str); 15] = [
    ("$", "$"),
    ("NumericalSemigroup(", ")"),
    ("(", ")"),
    ("{", "}"),
    ("[", "]"),
    ("<", ">"),
    ("⟨", "⟩"),
    ("\u{2329}", "\u{232a}"),
    ("\u{3008}", "\u{3009}"),
    ("‹", "›"),
    ("｛", "｝"),
    ("（", "）"),
    ("\\{", "\\}"),
    ("\\langle", "\\rangle"),
    ("\\left\\langle", "\\right\\rangle"),
];
const EMPTY: [&str; 5] = ["", "∅", "Ø", "\\emptyset", "\\varnothing"];
const ELLIPSES: [&str; 7] = ["...", ". . .", "…", "⋯", "\\ldots", "\\dots", "\\cdots"];

/// A range may stand for this many numbers.
const MAX_RANGE: u32 = 10_000;

/// Reads a position, and reduces it to its minimal generators. `{}` is the start of the game.
pub fn parse(text: &str) -> Result<Position, Error> {
    Position::new(numbers(text)?)
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Position, Error> {
        parse(text)
    }
}

/// The positive numbers of a list, as they were typed.
pub(crate) fn numbers(text: &str) -> Result<Vec<u32>, Error> {
    let (mut items, mut numbers) = (items(text)?.into_iter().peekable(), Vec::new());
    while let Some(item) = items.next() {
        if let Some((before, last)) = item.split_once("..").filter(|_| !is_ellipsis(item)) {
            // Outside GAP's brackets, `5..9` may or may not hold 9.
            if !text.contains('[') || numbers.len() > 1 || items.peek().is_some() {
                return Err(fault(text, item, "a range is written [5 .. 9] or [5, 7 .. 11]"));
            }
            let (before, last) = (number(text, before.trim())?, number(text, last.trim())?);
            let step = numbers.first().map_or(1, |&first| i64::from(before) - i64::from(first));
            numbers.push(before);
            numbers.extend(run(before, step, last).map_err(|cause| fault(text, item, cause))?);
        } else if is_ellipsis(item) {
            // {4, 9, …, 14} may go on in steps of 1 or of 5.
            let before = match numbers[..] {
                [before] => Some(before),
                [.., earlier, before] if earlier == before - 1 => Some(before),
                _ => None,
            };
            let unclear =
                "what the dots stand for is not clear; write each number, or [5, 7 .. 11]";
            let (before, last) =
                before.zip(items.next()).ok_or_else(|| fault(text, item, unclear))?;
            let last = number(text, last.trim())?;
            numbers.extend(run(before, 1, last).map_err(|cause| fault(text, item, cause))?);
        } else {
            for word in item.split(is_blank).filter(|word| !word.is_empty()) {
                numbers.push(number(text, word)?);
            }
        }
    }
    Ok(numbers)
}

fn is_ellipsis(item: &str) -> bool {
    ELLIPSES.contains(&item.trim())
}

/// Text that is copied from a page may hold spaces of no width.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{2060}')
}

/// The numbers after `before` in equal steps, which must end on `last`.
fn run(before: u32, step: i64, last: u32) -> Result<impl Iterator<Item = u32>, String> {
    let distance = i64::from(last) - i64::from(before);
    let count = distance.checked_div(step).filter(|&count| count >= 0 && count * step == distance);
    let count =
        count.ok_or_else(|| format!("steps of {step} from {before} do not reach {last}"))?;
    if count >= MAX_RANGE.into() {
        return Err(format!("the range is past the limit of {MAX_RANGE} numbers"));
    }
    Ok((1..=count).map(move |steps| (i64::from(before) + steps * step) as u32))
}

/// The parts of a list between its commas or semicolons, without the brackets around it.
pub(super) fn items(text: &str) -> Result<Vec<&str>, Error> {
    let mut list = text.trim_matches(is_blank);
    if list.is_empty() {
        return Err(fault(text, list, "no number is given; write {} for the start of the game"));
    }
    for (open, close) in BRACKETS {
        if let Some(rest) = list.strip_prefix(open) {
            // GAP ends a statement with a semicolon.
            let inner = rest.trim_end_matches(';').strip_suffix(close);
            let unclosed = || fault(text, list, format!("{open} has no {close} at the end"));
            list = inner.ok_or_else(unclosed)?.trim_matches(is_blank);
        }
    }
    if EMPTY.contains(&list) {
        return Ok(Vec::new());
    }
    let items: Vec<&str> = list.split_terminator([',', ';', '，']).collect();
    match items.iter().find(|item| item.trim_matches(is_blank).is_empty()) {
        Some(empty) => Err(fault(text, empty, "a number is missing before this separator")),
        None => Ok(items),
    }
}

/// Reads a word, which is a part of `text`, as a positive number.
pub(super) fn number(text: &str, word: &str) -> Result<u32, Error> {
    let is_digits = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_digit());
    let cause = match word.parse::<u32>() {
        Ok(0) => "cannot be named: the numbers of a position are positive".into(),
        Ok(number) => return Ok(number),
        Err(_) if is_digits(word) => format!("is past the limit of {}", u32::MAX),
        Err(_) if word.strip_prefix(['-', '−', '–']).is_some_and(is_digits) => {
            "is negative: the numbers of a position are positive".into()
        }
        Err(_) => "is not a whole number".into(),
    };
    Err(fault(text, word, format!("{:?} {cause}", word.chars().take(40).collect::<String>())))
}

/// Bad input at `part`, which is a slice of `text`.
pub(super) fn fault(text: &str, part: &str, cause: impl std::fmt::Display) -> Error {
    Error::at(text.as_bytes(), part.as_ptr().addr() - text.as_ptr().addr(), cause)
}
