//! Boolean formulas, for guards and acceptance conditions alike, evaluated as they are read.
//!
//! Open parentheses are kept on the heap, so no depth of nesting overflows the stack.

use super::tokens::{Token, Tokens};
use crate::Error;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Connective {
    And,
    Or,
}

/// What the atoms and connectives of a formula mean.
pub(super) trait Algebra {
    type Value;

    fn atom(&mut self, tokens: &mut Tokens) -> Result<Self::Value, Error>;
    fn not(&self, value: Self::Value, tokens: &Tokens) -> Result<Self::Value, Error>;
    /// Joins one or more values.
    fn join(
        &mut self,
        connective: Connective,
        values: Vec<Self::Value>,
        tokens: &Tokens,
    ) -> Result<Self::Value, Error>;
}

/// The part read so far of the formula, or of one pair of parentheses.
struct Parenthesis<V> {
    negated: bool,
    disjuncts: Vec<V>,
    conjuncts: Vec<V>,
}

impl<V> Parenthesis<V> {
    fn new(negated: bool) -> Parenthesis<V> {
        Parenthesis { negated, disjuncts: Vec::new(), conjuncts: Vec::new() }
    }
}

/// Reads the longest formula that starts at the current token. `!` binds tightest, then `&`.
pub(super) fn read<A: Algebra>(tokens: &mut Tokens, algebra: &mut A) -> Result<A::Value, Error> {
    let (mut group, mut enclosing) = (Parenthesis::new(false), Vec::new());
    loop {
        let mut negated = false;
        while tokens.accept(Token::Symbol(b'!'))? {
            negated = !negated;
        }
        if tokens.accept(Token::Symbol(b'('))? {
            enclosing.push(std::mem::replace(&mut group, Parenthesis::new(negated)));
            continue;
        }
        let mut value = algebra.atom(tokens)?;
        loop {
            group.conjuncts.push(if negated { algebra.not(value, tokens)? } else { value });
            if tokens.accept(Token::Symbol(b'&'))? {
                break;
            }
            let conjuncts = std::mem::take(&mut group.conjuncts);
            group.disjuncts.push(algebra.join(Connective::And, conjuncts, tokens)?);
            if tokens.accept(Token::Symbol(b'|'))? {
                break;
            }
            value = algebra.join(Connective::Or, group.disjuncts, tokens)?;
            let Some(outer) = enclosing.pop() else { return Ok(value) };
            tokens.expect(Token::Symbol(b')'), "`)`")?;
            (negated, group) = (group.negated, outer);
        }
    }
}
