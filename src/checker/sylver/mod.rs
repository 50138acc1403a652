//! Sylver Coinage: which rules each section of a proof needs.
//!
//! Imports and sections add claims to what is known, in order, so no argument is
//! circular. Each claim of the statement must then be known, or follow from known
//! P-positions by one move.

mod absorbed;
mod batch;
mod canonical;
mod closure;
mod fold;
mod known;
mod position;
mod proof;
mod sieve;
mod statement;
mod table;
mod theorems;
mod threads;
mod unrolled;
mod wording;

pub use proof::{Absorbed, Closure, Fold, Proof, Row, Section, Sieve};
pub use statement::{Claim, Family, Kind, Outcome, Statement};

use super::{Budget, Context, Rejection, Result, Rule};
use super::{bytes, memory, rejection::slot, text};
use known::Known;
use position::{ABSENT, Position, minimal};
use wording::braced;

pub(super) fn check(statement: &Statement, proof: &Proof, context: &Context) -> Result {
    canonical::claims_ascending(&statement.claims)?;
    canonical::check(&statement.claims, &context.budget)?;
    let mut known = Known::new(context);
    for import in &context.imports {
        if let super::Statement::Sylver(lemma) = import {
            context.rests_on(Rule::Lemma);
            known.learn(&lemma.claims)?;
        }
    }
    for section in &proof.sections {
        match section {
            Section::Closure(section) => {
                section.lemmas.iter().try_for_each(|lemma| known.lemma(lemma))?;
                canonical::check(&section.claims, &context.budget)?;
                closure::check(section, context)?;
                known.learn(&section.claims)?;
            }
            Section::Sieve(section) => {
                canonical::check(&section.claims, &context.budget)?;
                sieve::check(section, context)?;
                known.learn(&section.claims)?;
            }
            Section::Prime(prime) => {
                theorems::hutchings(*prime, context)?;
                known.learn_p(&[*prime])?;
            }
            Section::Pairing(generators) => {
                theorems::pairing(generators, context)?;
                known.learn_p(generators)?;
            }
            Section::Absorbed(section) => {
                let claims = [Claim::N {
                    position: memory::copied(&section.position)?,
                    winning_moves: memory::copied(&section.winning_moves)?,
                    complete: true,
                }];
                canonical::check(&claims, &context.budget)?;
                absorbed::check(section, &known, context)?;
                known.learn(&claims)?;
            }
        }
    }
    statement.claims.iter().try_for_each(|claim| known.claim_proved(claim))
}
