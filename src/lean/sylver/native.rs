//! A statement as a term, and the sentences that follow once the proved checker has accepted it.

use super::claims::{family_sentence, kind_sentence, set};
use crate::checker::sylver::Statement;
use crate::lean::native::Stated;
use crate::lean::source::plain_list;
use crate::sylver::{Claim, Family, Outcome};

pub(in crate::lean) fn stated(statement: &Statement) -> Stated {
    let claims = plain_list(statement.claims.iter().map(term));
    Stated {
        game: "Sylver",
        definitions: format!("def statement : Statement := ⟨{claims}⟩"),
        theorem: "result",
        conjuncts: statement.claims.iter().flat_map(conjuncts).collect(),
    }
}

fn term(claim: &Claim) -> String {
    match claim {
        Claim::P(position) => format!(".p {position:?}"),
        Claim::N { position, winning_moves, complete } => {
            format!(".n {position:?} {winning_moves:?} {complete}")
        }
        Claim::Family(Family { fixed, offsets, from, step, outcome, exceptions }) => {
            let outcome = if *outcome == Outcome::P { ".p" } else { ".n" };
            format!(".family {fixed:?} {offsets:?} {from} {step} {outcome} {exceptions:?}")
        }
        Claim::Every(kind) => format!(".every {}", kind_sentence(*kind).0),
    }
}

/// The sentences of the kernel's export, each with its proof.
fn conjuncts(claim: &Claim) -> Vec<(String, String)> {
    let holds = format!("(show Claim.Holds ({}) from holds _ (by decide +kernel))", term(claim));
    let named = |position: &[u32]| set(position.iter().map(u32::to_string));
    match claim {
        Claim::P(position) => vec![(format!("IsP {}", named(position)), format!("{holds}.lost"))],
        Claim::N { position, winning_moves, complete } => {
            let (position, holds) = (named(position), format!("{holds}.won"));
            let mut found = vec![(format!("IsN {position}"), format!("{holds}.1"))];
            if *complete {
                found.push((
                    format!("(∀ a, Wins {position} a ↔ a ∈ {winning_moves:?})"),
                    format!("fun a => ⟨{holds}.2.2 rfl a, {holds}.2.1 a⟩"),
                ));
            } else {
                found.extend(winning_moves.iter().map(|a| {
                    (format!("Wins {position} {a}"), format!("{holds}.2.1 {a} (by decide)"))
                }));
            }
            found
        }
        Claim::Family(family) => {
            let member = format!("Claim.Holds.member {holds} x large congruent");
            let (sentence, proof) = family_sentence(family, &member);
            vec![(format!("({sentence})"), proof)]
        }
        Claim::Every(kind) => vec![(format!("({})", kind_sentence(*kind).1), holds)],
    }
}
