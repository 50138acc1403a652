//! The tokens that game and solution files share. Every error has its line and column.

use crate::Error;
use crate::parity::Player;

/// A comment runs from one of these to the end of its line.
const COMMENT_MARKS: [&str; 3] = ["%", "#", "//"];

pub(super) struct Scanner<'a> {
    text: &'a str,
    /// The offset of the next token. White space and comments after a token are skipped with it.
    pub at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Scanner<'a> {
        let mut scanner = Scanner { text, at: 0 };
        scanner.pass(text.len() - text.trim_start_matches('\u{feff}').len());
        scanner
    }

    #[inline]
    pub fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Passes the next `length` bytes, and returns a scanner of them alone.
    pub fn split_off(&mut self, length: usize) -> Scanner<'a> {
        let piece = Scanner { text: &self.text[..self.at + length], at: self.at };
        self.pass(length);
        piece
    }

    /// Goes past a token of this length, and the white space after it.
    #[inline(always)]
    pub fn pass(&mut self, length: usize) {
        self.at += length;
        while let Some(byte) = self.peek() {
            match byte {
                b'0'..=b'~' | b',' | b'"' => return,
                b' ' | b'\n' => self.at += 1,
                _ => return self.pass_any_space(),
            }
        }
    }

    #[inline(never)]
    fn pass_any_space(&mut self) {
        let mut rest = self.rest().trim_start();
        while COMMENT_MARKS.iter().any(|mark| rest.starts_with(mark)) {
            rest = rest.trim_start_matches(|c| c != '\n' && c != '\r').trim_start();
        }
        self.at = self.text.len() - rest.len();
    }

    /// Whether a line has ended since the token at this offset began.
    pub fn has_left_line_of(&self, token: usize) -> bool {
        self.text[token..self.at].contains(['\n', '\r'])
    }

    #[inline]
    pub fn take(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        if found {
            self.pass(1);
        }
        found
    }

    /// Takes a word in any letter case, if it is next.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        let word = self.rest().bytes().take_while(u8::is_ascii_alphabetic).count();
        let found = self.rest()[..word].eq_ignore_ascii_case(keyword);
        if found {
            self.pass(word);
        }
        found
    }

    /// Reads `keyword number;`, if the keyword is next. A line end will do for the semicolon.
    pub fn setting(&mut self, keyword: &str) -> Result<Option<u64>, Error> {
        if !self.keyword(keyword) {
            return Ok(None);
        }
        let (at, number) = (self.at, self.number(None, "number")?);
        if !self.take(b';') && !self.has_left_line_of(at) {
            return Err(self.missing_semicolon(None));
        }
        Ok(Some(number))
    }

    /// Reads a number below 2^64: the `role` of `vertex`, for messages.
    #[inline(always)]
    pub fn number(&mut self, vertex: Option<u64>, role: &str) -> Result<u64, Error> {
        // Up to seven digits are converted at once, with no branch on their number.
        if let Some(&bytes) = self.text.as_bytes()[self.at..].first_chunk::<8>() {
            let values = u64::from_le_bytes(bytes) ^ 0x3030_3030_3030_3030;
            let others =
                (values.wrapping_add(0x7676_7676_7676_7676) | values) & 0x8080_8080_8080_8080;
            let digits = others.trailing_zeros() / 8;
            if (1..8).contains(&digits) {
                let ones = values << (64 - 8 * digits);
                let pairs = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
                let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
                self.pass(digits as usize);
                return Ok(fours.wrapping_mul(10_000 << 32 | 1) >> 32);
            }
        }
        self.long_number(vertex, role)
    }

    fn long_number(&mut self, vertex: Option<u64>, role: &str) -> Result<u64, Error> {
        let leading = |text: &'a str| &text[..text.bytes().take_while(u8::is_ascii_digit).count()];
        let digits = leading(self.rest());
        if let Ok(number) = digits.parse() {
            self.pass(digits.len());
            return Ok(number);
        }
        let negative = self.rest().strip_prefix(['-', '\u{2212}']).map_or("", leading);
        let cause = match (digits, negative) {
            ("", "") => return Err(self.unexpected(vertex, &format!("the {role}"))),
            ("", _) => format!("{role} -{negative:.30} must not be negative"),
            _ => format!("{role} too large: {digits:.30} is above 2^64 - 1"),
        };
        Err(self.error(self.at, vertex, cause))
    }

    /// Reads 0 for Even or 1 for Odd.
    #[inline]
    pub fn player(&mut self, vertex: u64, role: &str) -> Result<Player, Error> {
        let at = self.at;
        match self.number(Some(vertex), role)? {
            number @ (0 | 1) => Ok(Player::favoured_by(number)),
            other => Err(self.error(at, Some(vertex), format!("{role} {other} must be 0 or 1"))),
        }
    }

    #[inline]
    pub fn semicolon(&mut self, vertex: Option<u64>) -> Result<(), Error> {
        if self.take(b';') { Ok(()) } else { Err(self.missing_semicolon(vertex)) }
    }

    #[cold]
    fn missing_semicolon(&self, vertex: Option<u64>) -> Error {
        let end = self.text[..self.at].trim_end().len();
        match self.peek() {
            None => self.error(end, vertex, "missing semicolon; the file looks truncated"),
            _ if self.text[end..self.at].contains('\n') => {
                self.error(end, vertex, "missing semicolon")
            }
            Some(b'0'..=b'9') => self.unexpected(vertex, "a comma or a semicolon"),
            _ => self.unexpected(vertex, "a semicolon"),
        }
    }

    #[cold]
    pub fn unexpected(&self, vertex: Option<u64>, expected: &str) -> Error {
        let found: String =
            self.rest().chars().take_while(|c| !c.is_whitespace()).take(20).collect();
        if found.is_empty() {
            let cause = format!("{expected} is missing; the file looks truncated");
            return self.error(self.text.trim_end().len(), vertex, cause);
        }
        self.error(self.at, vertex, format!("expected {expected}, found {found:?}"))
    }

    #[cold]
    pub fn error(&self, at: usize, vertex: Option<u64>, cause: impl std::fmt::Display) -> Error {
        let subject = vertex.map(|id| format!("vertex {id}: ")).unwrap_or_default();
        Error::at(self.text.as_bytes(), at, format!("{subject}{cause}"))
    }
}
