//! A cursor over the text of a board or a value, which skips white space and knows its place.

use crate::Error;
use std::fmt::Display;

/// The hyphen, and what word processors and typeset papers put in its place.
pub(super) const MINUS: [&str; 3] = ["-", "−", "–"];

/// The bar, and the glyphs that stand for it in print and on East Asian keyboards.
pub(super) const BARS: [char; 4] = ['|', '∣', '｜', '│'];

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Cursor<'a> {
        let mut cursor = Cursor { text, at: 0 };
        cursor.advance(0);
        cursor
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn is_done(&self) -> bool {
        self.rest().is_empty()
    }

    pub fn advance(&mut self, bytes: usize) {
        let rest = self.rest()[bytes..].trim_start_matches(is_blank);
        self.at = self.text.len() - rest.len();
    }

    /// Takes one of these spellings of a token, in any letter case, if it comes next.
    pub fn take(&mut self, spellings: &[&str]) -> bool {
        let starts = |word: &str| {
            self.rest().get(..word.len()).is_some_and(|s| s.eq_ignore_ascii_case(word))
        };
        let found = spellings.iter().find(|word| starts(word));
        found.map(|word| self.advance(word.len())).is_some()
    }

    pub fn expect(&mut self, token: &str) -> Result<(), Error> {
        if self.take(&[token]) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    /// Takes the digits that come next, which may be none.
    pub fn digits(&mut self) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().take_while(u8::is_ascii_digit).count();
        self.advance(length);
        &rest[..length]
    }

    pub fn natural(&mut self) -> Result<u64, Error> {
        let start = *self;
        match self.digits() {
            "" => Err(start.expected("a number")),
            digits => digits.parse().map_err(|_| start.fault("the number is too large")),
        }
    }

    pub fn finish(&self) -> Result<(), Error> {
        if self.is_done() { Ok(()) } else { Err(self.expected("the end")) }
    }

    pub fn expected(&self, what: &str) -> Error {
        match self.rest().chars().next() {
            Some(found) => self.fault(format_args!("expected {what}, but found {found:?}")),
            None => self.fault(format_args!("expected {what}, but the text ends")),
        }
    }

    pub fn fault(&self, cause: impl Display) -> Error {
        Error::at(self.text.as_bytes(), self.at, cause)
    }
}

pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}
