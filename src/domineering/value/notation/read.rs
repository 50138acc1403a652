//! Reads a value. Nesting has a fixed limit, so no text can overflow the stack.

use super::numbers::{STARS, SUBSCRIPTS};
use crate::checker::domineering::{Form, Player};
use crate::domineering::Value;
use crate::domineering::cursor::{BARS, Cursor, MINUS};
use crate::domineering::value::games::{Games, Id, ONE, ZERO};
use crate::{Error, Limits};
use std::time::Duration;

const DEEPEST_NESTING: usize = 150;
/// A short text can stand for a sum whose canonical form is astronomically large.
const LONGEST_SIMPLIFICATION: Duration = Duration::from_secs(10);

const PLUS_MINUS: [&str; 3] = ["+-", "±", "+−"];
const TINY: [&str; 2] = ["tiny", "⧾"];
const MINY: [&str; 2] = ["miny", "⧿"];
const DOUBLE_BARS: [char; 2] = ['‖', '∥'];

struct ValueReader<'a> {
    cursor: Cursor<'a>,
    games: Games,
    depth: usize,
}

impl Value {
    /// Reads a value or a sum of values: `1/2`, `*2`, `^`, `v*`, `+-1`, `{2|-1/2}`, `{1||0|-1}`,
    /// `2Tiny(2)`, `^[2]`, `1½ + ⋆ - {1|0}`. The form need not be canonical.
    pub fn parse(text: &str) -> Result<Value, Error> {
        let games = Games::new(&Limits::default().with_time(LONGEST_SIMPLIFICATION));
        let mut reader = ValueReader { cursor: Cursor::new(text), games, depth: 0 };
        match reader.whole().and_then(|id| reader.cursor.finish().map(|()| id)) {
            Err(Error::Undecided(limit)) => Err(reader.cursor.fault(limit)),
            id => Ok(reader.games.value(id?)),
        }
    }
}

impl ValueReader<'_> {
    /// The outermost braces may be left out, as they are in print.
    fn whole(&mut self) -> Result<Id, Error> {
        match self.list()?[..] {
            [] if !self.is_at_bar() => self.sum(),
            [id] if !self.is_at_bar() => Ok(id),
            ref first => self.options_after(first.to_vec()),
        }
    }

    fn is_at_bar(&self) -> bool {
        self.cursor.rest().starts_with(BARS) || self.cursor.rest().starts_with(DOUBLE_BARS)
    }

    fn sum(&mut self) -> Result<Id, Error> {
        let mut sum = self.term()?;
        loop {
            let mut ahead = self.cursor;
            let is_signed = ahead.take(&PLUS_MINUS) || is_at_tiny_sign(self.cursor);
            let term = if is_signed || self.cursor.take(&["+"]) {
                self.term()?
            } else if self.cursor.take(&MINUS) {
                self.term().map(|term| self.games.negative(term))?
            } else {
                return Ok(sum);
            };
            sum = self.games.add(sum, term)?;
        }
    }

    fn term(&mut self) -> Result<Id, Error> {
        self.nested(|reader| {
            let cursor = &mut reader.cursor;
            if cursor.take(&PLUS_MINUS) {
                reader.switch()
            } else if cursor.take(&["{"]) {
                reader.closed_by("}", ValueReader::options)
            } else if cursor.take(&["!{"]) {
                reader.closed_by("}", ValueReader::sets)
            } else if cursor.take(&["("]) {
                reader.closed_by(")", ValueReader::sum)
            } else if is_at_tiny_sign(*cursor) || !cursor.take(&MINUS) {
                reader.named(1)
            } else if cursor.clone().number()?.is_some() {
                reader.named(-1)
            } else {
                reader.term().map(|term| reader.games.negative(term))
            }
        })
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<Id, Error>) -> Result<Id, Error> {
        if self.depth == DEEPEST_NESTING {
            return Err(self.cursor.fault(format_args!("nested more than {DEEPEST_NESTING} deep")));
        }
        self.depth += 1;
        let id = read(self);
        self.depth -= 1;
        id
    }

    fn closed_by<T>(
        &mut self,
        close: &str,
        read: fn(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let inside = read(self)?;
        self.cursor.expect(close).map(|()| inside)
    }

    fn options(&mut self) -> Result<Id, Error> {
        let first = self.list()?;
        self.options_after(first)
    }

    /// Lists of options between runs of bars.
    fn options_after(&mut self, first: Vec<Id>) -> Result<Id, Error> {
        let (mut lists, mut bars) = (vec![first], Vec::new());
        while self.is_at_bar() {
            let run = self
                .cursor
                .rest()
                .chars()
                .take_while(|c| BARS.contains(c) || DOUBLE_BARS.contains(c));
            let (strength, bytes) = run.fold((0, 0), |(n, bytes), c| {
                (n + 1 + usize::from(DOUBLE_BARS.contains(&c)), bytes + c.len_utf8())
            });
            bars.push((strength, self.cursor));
            self.cursor.advance(bytes);
            lists.push(self.list()?);
        }
        self.divide(&lists, &bars)
    }

    /// The longest run of bars divides Left's options from Right's.
    fn divide(&mut self, lists: &[Vec<Id>], bars: &[(usize, Cursor)]) -> Result<Id, Error> {
        let longest =
            bars.iter().map(|bar| bar.0).max().ok_or_else(|| self.cursor.expected("`|`"))?;
        let mut places = (0..bars.len()).filter(|&at| bars[at].0 == longest);
        let at = places.next().unwrap_or(0);
        if let Some(second) = places.next() {
            return Err(bars[second].1.fault("two runs of bars are equally long; add braces"));
        }
        let mut side = |lists: &[Vec<Id>], bars| match lists {
            [list] => Ok(list.clone()),
            _ => self.nested(|reader| reader.divide(lists, bars)).map(|id| vec![id]),
        };
        let left = side(&lists[..=at], &bars[..at])?;
        let right = side(&lists[at + 1..], &bars[at + 1..])?;
        self.game(&left, &right)
    }

    fn list(&mut self) -> Result<Vec<Id>, Error> {
        let mut list = Vec::new();
        if !self.cursor.is_done() && !self.is_at_bar() && !self.cursor.rest().starts_with('}') {
            list.push(self.sum()?);
            while self.cursor.take(&[","]) {
                list.push(self.sum()?);
            }
        }
        Ok(list)
    }

    /// What follows the `!{` of Lean's combinatorial games: two sets with a bar between them.
    fn sets(&mut self) -> Result<Id, Error> {
        let set = |reader: &mut Self| match reader.cursor.take(&["∅"]) {
            true => Ok(Vec::new()),
            false => {
                reader.cursor.expect("{").and_then(|()| reader.closed_by("}", ValueReader::list))
            }
        };
        let left = set(self)?;
        self.cursor.expect("|")?;
        let right = set(self)?;
        self.game(&left, &right)
    }

    /// What follows `+-`: one game, or a list of them in brackets.
    fn switch(&mut self) -> Result<Id, Error> {
        let left = if self.cursor.take(&["("]) {
            self.closed_by(")", ValueReader::list)?
        } else if self.cursor.take(&["{"]) {
            let mut list = self.list()?;
            if self.is_at_bar() {
                list = vec![self.options_after(list)?];
            }
            self.cursor.expect("}").map(|()| list)?
        } else {
            let (start, mut ahead) = (self.cursor, self.cursor);
            if ahead.number()?.is_some()
                && (ahead.ups()?.1 != 0 || ahead.take(&TINY) || ahead.take(&MINY))
            {
                return Err(start.fault("it is not clear how far `+-` reaches; add parentheses"));
            }
            vec![self.term()?]
        };
        let right = Vec::from_iter(left.iter().map(|&option| self.games.negative(option)));
        self.game(&left, &right)
    }

    /// An atom, a tiny or a miny, or a number and then one of those two.
    fn named(&mut self, sign: i64) -> Result<Id, Error> {
        let start = self.cursor;
        let atom = self.cursor.atom(sign)?.build(&mut self.games)?;
        let is_first = self.cursor.rest().len() == start.rest().len();
        // After an atom, a lowered sign is left to the sum.
        let is_signed = is_first && is_at_tiny_sign(start);
        let tiny = if self.cursor.take(&TINY) || is_signed && self.cursor.take(&["+"]) {
            self.tiny()?
        } else if self.cursor.take(&MINY) || is_signed && self.cursor.take(&MINUS) {
            self.tiny().map(|tiny| self.games.negative(tiny))?
        } else if is_first {
            return Err(start.expected("a value such as 1/2, *, ^ or {1|-1}"));
        } else {
            ZERO
        };
        self.games.add(atom, tiny)
    }

    /// The tiny of what comes next: a game in brackets, or a number with no sign.
    fn tiny(&mut self) -> Result<Id, Error> {
        let (start, is_lowered) = (self.cursor, self.cursor.take(&["_"]));
        let game = if self.cursor.take(&["("]) {
            self.closed_by(")", ValueReader::whole)?
        } else if is_lowered && self.cursor.take(&["{"]) {
            self.closed_by("}", ValueReader::whole)?
        } else if self.cursor.rest().starts_with('{') {
            self.term()?
        } else if let Some(whole) = self.cursor.script(SUBSCRIPTS) {
            self.games.of_number(i64::try_from(whole).unwrap_or(i64::MAX).saturating_mul(ONE))?
        } else {
            // In `tiny-2` the hyphen may be a minus, and in `tiny 2*` the star may be a summand.
            let number = self.cursor.number()?.filter(|_| !self.cursor.clone().take(&STARS));
            let unclear = || start.fault("put the game of a tiny in parentheses, as in Tiny(2)");
            self.games.of_number(number.ok_or_else(unclear)?)?
        };
        let threat = self.games.negative(game);
        let reply = self.game(&[ZERO], &[threat])?;
        self.game(&[ZERO], &[reply])
    }

    fn game(&mut self, left: &[Id], right: &[Id]) -> Result<Id, Error> {
        let mut x = Form::default();
        left.iter().for_each(|&option| self.games.offer(Player::Left, &mut x.left, option));
        right.iter().for_each(|&option| self.games.offer(Player::Right, &mut x.right, option));
        self.games.simplify(x)
    }
}

/// Whether a sign with a subscript is next, as papers write tiny and miny: `+₂`, `-_2`.
fn is_at_tiny_sign(mut cursor: Cursor) -> bool {
    (cursor.take(&["+"]) || cursor.take(&MINUS))
        && cursor.rest().starts_with(|c| c == '_' || SUBSCRIPTS.contains(c))
}
