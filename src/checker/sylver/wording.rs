//! Statements in words. A long list is abridged and says so, except with `{:#}`.

use super::text::joined;
use super::{Claim, Family, Kind, Statement};
use std::fmt::{self, Display, Formatter};

/// How many claims, and how many numbers of a list, an abridged statement shows.
const CLAIMS_SHOWN: usize = 4;
const NUMBERS_SHOWN: usize = 40;

/// A position for a message.
pub(super) fn braced(generators: &[u32]) -> impl Display {
    let numbers = joined(generators.iter(), ", ", NUMBERS_SHOWN);
    fmt::from_fn(move |f| write!(f, "{{{numbers}}}"))
}

impl Display for Statement {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("Sylver Coinage ")?;
        if !f.alternate() {
            return joined(self.claims.iter(), "; ", CLAIMS_SHOWN).fmt(f);
        }
        let whole = |claim| fmt::from_fn(move |f| write!(f, "{claim:#}"));
        joined(self.claims.iter().map(whole), ";\n    ", usize::MAX).fmt(f)
    }
}

impl Display for Claim {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let most = if f.alternate() { usize::MAX } else { NUMBERS_SHOWN };
        match self {
            Claim::P(position) => {
                write!(f, "{{{}}} is a P-position", numbers(position, most))
            }
            Claim::N { position, winning_moves, complete } => {
                write!(f, "{{{}}} is an N-position", numbers(position, most))?;
                let moves = numbers(winning_moves, most);
                match (winning_moves.len(), complete) {
                    (0, _) => Ok(()),
                    (1, false) => write!(f, ": naming {moves} wins"),
                    (_, false) => write!(f, ": naming any of {moves} wins"),
                    (_, true) => write!(f, ", won by exactly {moves}"),
                }
            }
            Claim::Family(family) => members(f, family, most),
            Claim::Every(kind) => f.write_str(match kind {
                Kind::PrimeOpening => "{p} is P for every prime p from 5",
                Kind::CoprimePair => "{m, n} is N for all coprime m and n, unless it is {2, 3}",
                Kind::PairedPosition => {
                    "{8, 12} is P with any number of the pairs {2, 3}, {4, 6}, \
                     {4j+1, 4j+3} and {8j+2, 8j+6}, j from 1"
                }
            }),
        }
    }
}

fn numbers(list: &[u32], most: usize) -> impl Display {
    joined(list.iter(), ", ", most)
}

fn members(f: &mut Formatter, family: &Family, most: usize) -> fmt::Result {
    let Family { fixed, offsets, from, step, outcome, exceptions } = family;
    let term = |&offset: &i32| match offset {
        0 => "x".to_owned(),
        _ => format!("x{offset:+}"),
    };
    let terms = joined(offsets.iter().map(term), ", ", most);
    write!(f, "{{{}, {terms}}} is {outcome:?} ", numbers(fixed, most))?;
    write!(f, "for every x from {from} in steps of {step}")?;
    if !exceptions.is_empty() {
        write!(f, ", except exactly x = {}", numbers(exceptions, most))?;
    }
    Ok(())
}
