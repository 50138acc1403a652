//! The statements and rules of Sylver Coinage.
//!
//! Imports and sections add claims to what is known, in order, so no argument is circular. Each
//! claim of the statement must then be known, or follow from known P-positions by one move.

mod closure;
mod position;
mod proof;
mod statement;
mod table;
mod theorems;

pub use proof::{Closure, Fold, Proof, Section};
pub use statement::{Claim, Family, Outcome, Statement};

use super::{Context, Rejection, Result, all, put};
use position::{ABSENT, Position, minimal};
use statement::list;
use std::collections::HashSet;

pub(super) fn check(goal: &Statement, proof: &Proof, context: &Context) -> Result {
    let ordered = !goal.claims.is_empty() && ascending(&goal.claims);
    require!(ordered, "claims-ascending", "there is no claim, or the claims are out of order");
    goal.claims.iter().try_for_each(|claim| canonical(claim, context))?;
    let mut known = HashSet::new();
    for import in &context.imports {
        if let super::Statement::Sylver(lemma) = import {
            context.rests_on("lemma");
            learn(&mut known, &lemma.claims, context)?;
        }
    }
    for section in &proof.sections {
        match section {
            Section::Closure(section) => {
                for lemma in &section.lemmas {
                    let proved = known.contains(&Claim::P(lemma.clone()));
                    require!(proved, "lemma", "{{{}}} is not yet known to be P", list(lemma));
                }
                section.claims.iter().try_for_each(|claim| canonical(claim, context))?;
                closure::check(section, context)?;
                learn(&mut known, &section.claims, context)?;
            }
            Section::Prime(prime) => {
                theorems::hutchings(*prime, context)?;
                known.insert(Claim::P(vec![*prime]));
            }
            Section::Pairing(generators) => {
                theorems::pairing(generators, context)?;
                known.insert(Claim::P(generators.clone()));
            }
        }
    }
    for claim in goal.claims.iter().filter(|claim| !known.contains(claim)) {
        require!(follows(claim, &known, context)?, "claim-proved", "nothing shows that {claim}");
    }
    Ok(())
}

/// Records claims, and the P-positions to which their winning moves lead.
fn learn(known: &mut HashSet<Claim>, claims: &[Claim], context: &Context) -> Result {
    for claim in claims {
        context.spend(super::bytes::size(claim)?.saturating_add(8), 4)?;
        known.insert(claim.clone());
        if let Claim::N { position, winning_moves, .. } = claim {
            for &winner in winning_moves {
                known.insert(Claim::P(minimal(position, &[winner], context)?));
            }
        }
    }
    Ok(())
}

/// `contains-one`, and `reply` at the root, where the position may have any gcd or be empty.
fn follows(claim: &Claim, known: &HashSet<Claim>, context: &Context) -> Result<bool> {
    let Claim::N { position, winning_moves, complete } = claim else { return Ok(false) };
    if winning_moves.is_empty() {
        context.rests_on("contains-one");
        return Ok(*position == [1]);
    }
    context.rests_on("reply");
    let wins = |&winner: &u32| {
        let child = minimal(position, &[winner], context)?;
        Ok(child != *position && known.contains(&Claim::P(child)))
    };
    Ok(!complete && all(winning_moves.iter(), wins)?)
}

/// A claim has one way to be written.
fn canonical(claim: &Claim, context: &Context) -> Result {
    let (generators, ordered) = match claim {
        Claim::P(position) => (position, true),
        Claim::N { position, winning_moves, .. } => (position, ascending(winning_moves)),
        Claim::Family(Family { fixed, offsets, from, step, exceptions, .. }) => {
            let member = |x: &u32| x.checked_sub(*from).is_some_and(|d| d.is_multiple_of(*step));
            let positive = offsets.first().is_some_and(|&o| from.saturating_add_signed(o) > 0);
            let even = fixed.iter().all(|number| number % 2 == 0);
            let holds = positive && even && exceptions.iter().all(member);
            require!(holds, "family-members", "a number is out of place in: {claim}");
            (fixed, ascending(offsets) && ascending(exceptions))
        }
    };
    require!(ordered, "numbers-ascending", "a list is out of order in: {claim}");
    let reduced = minimal(generators, &[], context)? == *generators;
    require!(reduced, "minimal-generators", "{{{}}} is not reduced", list(generators));
    Ok(())
}

fn ascending<T: Ord>(items: &[T]) -> bool {
    items.is_sorted_by(|a, b| a < b)
}
