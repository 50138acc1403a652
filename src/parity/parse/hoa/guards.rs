//! Guards as and-gates, in the one form that `SPEC.md` prescribes.

use super::formula::{self, Algebra, Connective};
use super::tokens::{Token, Tokens};
use crate::Error;
use crate::parity::synthesis::gates::Wiring;
use rustc_hash::FxHashMap;

/// The most atomic propositions.
pub(super) const MOST_PROPOSITIONS: u32 = 1 << 15;

pub(super) struct Guards<'a> {
    pub wiring: Wiring,
    /// The literal of each proposition.
    literals: Vec<u32>,
    /// The propositions in order of first use, and whether each is among them.
    used: Vec<u32>,
    is_used: Vec<bool>,
    aliases: FxHashMap<String, u32>,
    /// Labels by their text, since automata repeat a few labels many times.
    labels: FxHashMap<&'a str, u32>,
}

impl<'a> Guards<'a> {
    pub(super) fn new(literals: Vec<u32>) -> Guards<'a> {
        Guards {
            wiring: Wiring::new(literals.len()),
            used: Vec::new(),
            is_used: vec![false; literals.len()],
            literals,
            aliases: FxHashMap::default(),
            labels: FxHashMap::default(),
        }
    }

    pub(super) fn propositions(&self) -> u32 {
        self.literals.len() as u32
    }

    /// The signals in order of first use, which tends to put related ones side by side and so keeps
    /// decision diagrams small.
    pub(super) fn variables(&self) -> Vec<u32> {
        let unused = (0..self.propositions()).filter(|&p| !self.is_used[p as usize]);
        self.used.iter().copied().chain(unused).map(|p| self.literals[p as usize] / 2 - 1).collect()
    }

    /// Reads what follows `Alias:`.
    pub(super) fn read_alias(&mut self, tokens: &mut Tokens) -> Result<(), Error> {
        let Token::Alias(name) = tokens.peek() else { return Err(tokens.expected("an @name")) };
        if self.aliases.contains_key(name) {
            return Err(tokens.error(format!("the alias {name} is defined twice")));
        }
        tokens.advance()?;
        let guard = formula::read(tokens, self)?;
        self.aliases.insert(name.into(), guard);
        Ok(())
    }

    /// Reads a guard in square brackets, if one comes next.
    pub(super) fn read_label(&mut self, tokens: &mut Tokens<'a>) -> Result<Option<u32>, Error> {
        if tokens.peek() != Token::Symbol(b'[') {
            return Ok(None);
        }
        let (start, rest) = (tokens.offset(), tokens.rest());
        let label = &rest[..rest.find(']').unwrap_or(0)];
        if let Some(&guard) = self.labels.get(label) {
            tokens.skip(label.len() + 1)?;
            return Ok(Some(guard));
        }
        tokens.advance()?;
        let guard = formula::read(tokens, self)?;
        // The first bracket may have stood in a comment.
        if tokens.offset() == start + label.len() {
            self.labels.insert(label, guard);
        }
        tokens.expect(Token::Symbol(b']'), "`&`, `|` or `]`")?;
        Ok(Some(guard))
    }

    /// The guard of the unlabelled transition with this index: bit i is proposition i.
    pub(super) fn implicit(&mut self, index: usize) -> u32 {
        let literals = self.literals.iter().enumerate();
        let literals = literals.map(|(bit, literal)| literal ^ u32::from(index >> bit & 1 == 0));
        self.combine(Connective::And, literals.collect())
    }

    /// Joins literals from the right.
    fn combine(&mut self, connective: Connective, literals: Vec<u32>) -> u32 {
        let join = |right, left| match connective {
            Connective::And => self.wiring.and(left, right),
            Connective::Or => self.wiring.or(left, right),
        };
        literals.into_iter().rev().reduce(join).unwrap_or((connective == Connective::And).into())
    }
}

impl Algebra for Guards<'_> {
    type Value = u32;

    fn atom(&mut self, tokens: &mut Tokens) -> Result<u32, Error> {
        let guard = match tokens.peek() {
            Token::Number(_) => {
                let proposition = tokens.index("proposition", self.propositions())?;
                if !std::mem::replace(&mut self.is_used[proposition as usize], true) {
                    self.used.push(proposition);
                }
                return Ok(self.literals[proposition as usize]);
            }
            Token::Word(word @ ("t" | "f")) => u32::from(word == "t"),
            Token::Alias(name) => match self.aliases.get(name) {
                Some(&guard) => guard,
                None => return Err(tokens.error(format!("the alias {name} is not yet defined"))),
            },
            _ => return Err(tokens.expected("a proposition's number, an alias, `t` or `f`")),
        };
        tokens.advance()?;
        Ok(guard)
    }

    fn not(&self, guard: u32, _: &Tokens) -> Result<u32, Error> {
        Ok(guard ^ 1)
    }

    fn join(&mut self, connective: Connective, guards: Vec<u32>, _: &Tokens) -> Result<u32, Error> {
        Ok(self.combine(connective, guards))
    }
}
