//! The tokens of the Hanoi Omega-Automata format, read on demand with one of look-ahead.

use crate::Error;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A name followed by a colon, without the colon.
    Header(&'a str),
    Word(&'a str),
    /// A name that starts with `@`.
    Alias(&'a str),
    Number(u32),
    /// What stands between double quotes, with its escapes as written.
    Text(&'a str),
    Symbol(u8),
    Body,
    End,
    Abort,
    EndOfFile,
}

#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    current: Token<'a>,
    /// Where the current token starts and ends.
    start: usize,
    end: usize,
}

impl<'a> Tokens<'a> {
    /// Starts reading at a byte offset.
    pub(super) fn new(text: &'a str, offset: usize) -> Result<Tokens<'a>, Error> {
        let mut tokens = Tokens { text, current: Token::EndOfFile, start: offset, end: offset };
        tokens.advance()?;
        Ok(tokens)
    }

    pub(super) fn peek(&self) -> Token<'a> {
        self.current
    }

    /// The offset of the current token.
    pub(super) fn offset(&self) -> usize {
        self.start
    }

    /// The text from the current token on.
    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.start..]
    }

    /// Moves to the first token that starts at least this many bytes into [`Tokens::rest`].
    pub(super) fn skip(&mut self, bytes: usize) -> Result<(), Error> {
        self.end = self.start + bytes;
        self.advance()
    }

    /// Passes the automata that their writer gave up with `--ABORT--`, as the format asks. Returns
    /// the offset of the last such mark.
    pub(super) fn pass_aborted(&mut self) -> Result<Option<usize>, Error> {
        let (mut ahead, mut aborted) = (*self, None);
        let may_abort = self.rest().contains("--ABORT--");
        while may_abort && !matches!(ahead.current, Token::End | Token::EndOfFile) {
            let (token, offset) = (ahead.current, ahead.start);
            ahead.advance()?;
            if token == Token::Abort {
                (*self, aborted) = (ahead, Some(offset));
            }
        }
        Ok(aborted)
    }

    pub(super) fn error_at(&self, offset: usize, cause: impl fmt::Display) -> Error {
        Error::at(self.text.as_bytes(), offset, cause)
    }

    pub(super) fn error(&self, cause: impl fmt::Display) -> Error {
        self.error_at(self.start, cause)
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        if self.current == Token::EndOfFile {
            return self.error(format!("expected {what}, but the file ends: it looks cut short"));
        }
        let found: String = self.text[self.start..self.end].chars().take(40).collect();
        self.error(format!("expected {what}, but found {found:?}"))
    }

    /// Passes the current token if it is this one.
    pub(super) fn accept(&mut self, token: Token) -> Result<bool, Error> {
        let found = self.current == token;
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    pub(super) fn expect(&mut self, token: Token, what: &str) -> Result<(), Error> {
        if self.accept(token)? { Ok(()) } else { Err(self.expected(what)) }
    }

    pub(super) fn number(&mut self, what: &str) -> Result<u32, Error> {
        let Token::Number(number) = self.current else { return Err(self.expected(what)) };
        self.advance()?;
        Ok(number)
    }

    /// Reads the number of one of `count` things of a kind.
    pub(super) fn index(&mut self, kind: &str, count: u32) -> Result<u32, Error> {
        match self.current {
            Token::Number(number) if number >= count => Err(self.error(format!(
                "there is no {kind} {number}: the header declares {count}, counted from 0"
            ))),
            Token::Number(number) => self.advance().map(|()| number),
            _ => Err(self.expected(&format!("the number of the {kind}"))),
        }
    }

    pub(super) fn text(&mut self) -> Result<Option<&'a str>, Error> {
        let Token::Text(text) = self.current else { return Ok(None) };
        self.advance()?;
        Ok(Some(text))
    }

    pub(super) fn advance(&mut self) -> Result<(), Error> {
        self.pass_blanks()?;
        let rest = self.rest();
        let run = |from: usize, belongs: fn(&u8) -> bool| {
            from + rest.as_bytes()[from..].iter().take_while(|byte| belongs(byte)).count()
        };
        let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-.".contains(byte);
        let (token, length) = match rest.as_bytes().first() {
            None => (Token::EndOfFile, 0),
            Some(symbol) if b"[]{}()!&|".contains(symbol) => (Token::Symbol(*symbol), 1),
            Some(b'0'..=b'9') => {
                let digits = &rest[..run(0, u8::is_ascii_digit)];
                let too_large = |_| self.error(format!("a number is larger than {}", u32::MAX));
                (Token::Number(digits.parse().map_err(too_large)?), digits.len())
            }
            Some(b'@') => (Token::Alias(&rest[..run(1, in_name)]), run(1, in_name)),
            Some(b'a'..=b'z' | b'A'..=b'Z' | b'_') => match rest.split_at(run(0, in_name)) {
                (name, after) if after.starts_with(':') => (Token::Header(name), name.len() + 1),
                (name, _) => (Token::Word(name), name.len()),
            },
            Some(b'"') => self.quoted()?,
            _ if rest.starts_with("--BODY--") => (Token::Body, "--BODY--".len()),
            _ if rest.starts_with("--END--") => (Token::End, "--END--".len()),
            _ if rest.starts_with("--ABORT--") => (Token::Abort, "--ABORT--".len()),
            _ if "--BODY--".starts_with(rest) || "--END--".starts_with(rest) => {
                return Err(self.error("the file looks cut short"));
            }
            _ => {
                let found = rest.chars().next().unwrap_or_default();
                return Err(self.error(format!("{found:?} has no meaning in HOA")));
            }
        };
        (self.current, self.end) = (token, self.start + length);
        Ok(())
    }

    fn quoted(&self) -> Result<(Token<'a>, usize), Error> {
        let (rest, mut escaped) = (self.rest(), false);
        for (at, byte) in rest.bytes().enumerate().skip(1) {
            if byte == b'"' && !escaped {
                return Ok((Token::Text(&rest[1..at]), at + 1));
            }
            escaped = byte == b'\\' && !escaped;
        }
        Err(self.error("this quote is never closed: the file looks cut short"))
    }

    /// Moves the start past white space and comments, which nest.
    fn pass_blanks(&mut self) -> Result<(), Error> {
        self.start = self.end;
        loop {
            self.start = self.text.len() - self.rest().trim_start().len();
            if !self.rest().starts_with("/*") {
                return Ok(());
            }
            let (mut at, mut depth) = (self.start + 2, 1usize);
            while depth > 0 {
                (at, depth) = match self.text.as_bytes()[at..] {
                    [] => return Err(self.error("this comment is never closed")),
                    [b'/', b'*', ..] => (at + 2, depth + 1),
                    [b'*', b'/', ..] => (at + 2, depth - 1),
                    _ => (at + 1, depth),
                };
            }
            self.start = at;
        }
    }
}

/// A text without the backslashes that protect its quotes.
pub(super) fn unescape(text: &str) -> String {
    let mut characters = text.chars();
    let next =
        || characters.next().and_then(|c| if c == '\\' { characters.next() } else { Some(c) });
    std::iter::from_fn(next).collect()
}
