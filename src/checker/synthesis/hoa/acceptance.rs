//! A nested acceptance formula, as a priority for each colour.

use super::formulas::{Formulas, literal};
use super::memory::Grow;
use super::{Result, Tokens};
use std::collections::HashMap;

pub(super) struct Acceptance {
    colours: u32,
    /// The priority of a transition with no colour that the formula names: 0 or 1.
    pub floor: u64,
    /// By the literal that says that a colour recurs.
    priorities: HashMap<u32, u64>,
}

/// Reads one of so many colours, as the literal that says that it recurs.
fn colour(tokens: &mut Tokens, colours: u32) -> Result<u32> {
    match tokens.number()? {
        colour if colour < colours => literal(colour as usize),
        _ => Err(tokens.expected("a declared colour")),
    }
}

impl Acceptance {
    /// Reads what follows `Acceptance:`.
    pub fn read(tokens: &mut Tokens) -> Result<Acceptance> {
        let colours = tokens.number()?;
        let atom = |tokens: &mut Tokens| {
            let finitely = tokens.take("Fin")?;
            if !finitely {
                tokens.expect("Inf")?;
            }
            tokens.expect("(")?;
            let recurs = colour(tokens, colours)?;
            tokens.expect(")")?;
            Ok(recurs ^ u32::from(finitely))
        };
        let mut formulas = Formulas::new(colours as usize);
        let mut rest = formulas.read(tokens, &atom)?;

        // `Fin(c) & rest` rejects if c recurs, and is otherwise `rest`. Its negation accepts.
        let not_nested = || tokens.expected("a nested parity condition, with each colour once");
        let is_fin = |operand| operand > 1 && operand % 2 == 1 && formulas.gate(operand).is_none();
        let mut deciding = Vec::new();
        while let Some(gate) = formulas.gate(rest) {
            let (fin, other) = match is_fin(gate.left) {
                true => (gate.left, gate.right),
                false if is_fin(gate.right) => (gate.right, gate.left),
                false => return Err(not_nested()),
            };
            deciding.grow(1)?.push((fin ^ 1, rest % 2 == 1));
            rest = other ^ (rest % 2);
        }
        if rest > 1 {
            deciding.grow(1)?.push((rest & !1, rest % 2 == 0));
        }

        let floor = u64::from(rest % 2 == 0);
        let (mut priority, mut priorities) = (floor, HashMap::new());
        for (colour, accepts) in deciding.into_iter().rev() {
            priority = priority.saturating_add(u64::from((priority % 2 == 0) != accepts));
            if priorities.grow(1)?.insert(colour, priority).is_some() {
                return Err(not_nested());
            }
        }
        Ok(Acceptance { colours, floor, priorities })
    }

    /// Raises a priority by the colours in braces, if those come next.
    pub fn raise(&self, mut priority: u64, tokens: &mut Tokens) -> Result<u64> {
        if tokens.take("{")? {
            while !tokens.take("}")? {
                let recurs = colour(tokens, self.colours)?;
                priority = priority.max(self.priorities.get(&recurs).copied().unwrap_or(0));
            }
        }
        Ok(priority)
    }
}
