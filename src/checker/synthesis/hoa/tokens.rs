//! The tokens of HOA. Each is the piece of the text that spells it, and the end of the
//! text is the empty one.

use super::{HoaError, Result, memory};

#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    whole: &'a str,
    pub current: &'a str,
    /// What follows the current token.
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(whole: &'a str) -> Result<Self> {
        let mut tokens = Tokens { whole, current: "", rest: whole.trim_start_matches('\u{feff}') };
        tokens.advance()?;
        Ok(tokens)
    }

    /// Passes the current token, and returns it.
    pub fn advance(&mut self) -> Result<&'a str> {
        self.pass_comments()?;
        let in_name = |c: char| c.is_ascii_alphanumeric() || "_-.@".contains(c);
        let after = match self.rest.chars().next() {
            None => "",
            Some('"') => self.after_quote()?,
            Some('0'..='9') => self.rest.trim_start_matches(|c: char| c.is_ascii_digit()),
            Some(first) if in_name(first) => {
                let after = self.rest.trim_start_matches(in_name);
                after.strip_prefix(':').unwrap_or(after)
            }
            Some(_) => {
                let symbol = self.rest.strip_prefix(['[', ']', '{', '}', '(', ')', '!', '&', '|']);
                symbol.ok_or_else(|| self.expected("a token of HOA"))?
            }
        };
        let token = self.rest.get(..self.rest.len().saturating_sub(after.len())).unwrap_or("");
        self.rest = after;
        Ok(std::mem::replace(&mut self.current, token))
    }

    /// Passes white space, and comments, which nest.
    fn pass_comments(&mut self) -> Result<()> {
        let mut depth = 0usize;
        loop {
            self.rest = self.rest.trim_start();
            let mut characters = self.rest.chars();
            if let Some(inside) = self.rest.strip_prefix("/*") {
                (self.rest, depth) = (inside, depth.saturating_add(1));
            } else if depth == 0 {
                return Ok(());
            } else if let Some(after) = self.rest.strip_prefix("*/") {
                (self.rest, depth) = (after, depth.saturating_sub(1));
            } else {
                characters.next().ok_or_else(|| self.expected("the end of a comment"))?;
                self.rest = characters.as_str();
            }
        }
    }

    fn after_quote(&self) -> Result<&'a str> {
        let mut characters = self.rest.chars();
        characters.next();
        while let Some(character) = characters.next() {
            match character {
                '"' => return Ok(characters.as_str()),
                '\\' => _ = characters.next(),
                _ => {}
            }
        }
        Err(self.expected("a closing quote"))
    }

    /// Passes the current token if it is this one.
    pub fn take(&mut self, token: &str) -> Result<bool> {
        Ok(self.current == token && self.advance().map(|_| true)?)
    }

    pub fn expect(&mut self, token: &'static str) -> Result<()> {
        if self.take(token)? { Ok(()) } else { Err(self.expected(token)) }
    }

    pub fn at_number(&self) -> bool {
        self.current.starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn number(&mut self) -> Result<u32> {
        let number = self.current.parse().map_err(|_| self.expected("a number"))?;
        self.advance().map(|_| number)
    }

    /// The text in quotes, if that comes next, without the backslashes that escape.
    pub fn text(&mut self) -> Result<Option<String>> {
        let inside = self.current.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let Some(mut characters) = inside.map(str::chars) else { return Ok(None) };
        memory::expect(self.current.len(), 1)?;
        let mut text = String::with_capacity(self.current.len());
        while let Some(character) = characters.next() {
            text.extend(if character == '\\' { characters.next() } else { Some(character) });
        }
        self.advance().map(|_| Some(text))
    }

    pub fn expected(&self, expected: &'static str) -> HoaError {
        let read = self.whole.strip_suffix(self.rest).unwrap_or(self.whole);
        HoaError::Syntax { line: read.split('\n').count(), expected }
    }
}
