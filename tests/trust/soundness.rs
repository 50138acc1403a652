//! Whatever the checker accepts, the plain oracles must not contradict.

use crate::mutation::Mutator;
use crate::oracles;
use crate::specimens::{FORGERIES, FROZEN, LEMMAS, unsealed};
use certamen::checker::{Certificate, Statement, verify};
use serde::Deserialize;
use std::collections::HashMap;

/// Enough for every specimen, and little enough that a mutant with huge numbers ends at once.
const BUDGET: usize = 3_000_000;

pub fn holds(statement: &Statement) -> Option<bool> {
    match statement {
        Statement::Parity(statement) => oracles::parity::holds(statement),
        Statement::Sylver(statement) => oracles::sylver::holds(statement),
        Statement::Domineering(statement) => oracles::domineering::holds(statement),
        Statement::Synthesis(statement) => oracles::synthesis::holds(statement),
        _ => panic!("a game with no oracle"),
    }
}

/// Checks `count` resealed mutants of valid certificates and of forgeries, which are one step from
/// a false acceptance already. An accepted mutant is mutated further.
fn no_false_statement_among(count: usize, seed: u64) {
    let valid = FROZEN.iter().map(|(_, verified)| verified.certificate());
    let specimens = valid.chain(FORGERIES.iter().map(|forgery| &forgery.certificate));
    let specimens = specimens.filter(|certificate| unsealed(certificate).len() < 600);
    let mut pool: Vec<_> = specimens.map(|c| serde_json::to_value(c).unwrap()).collect();
    let mut mutator = Mutator::new(seed, &pool);
    let (mut checked, mut accepted, mut statements) = (0, 0, HashMap::new());
    while checked < count {
        let parent = mutator.below(pool.len());
        let mut mutant = pool[parent].clone();
        (0..=mutator.below(3)).for_each(|_| mutator.mutate(&mut mutant));
        let certificate = Certificate::deserialize(&mutant);
        let Some(certificate) = certificate.ok().filter(|_| mutant != pool[parent]) else {
            continue;
        };
        checked += 1;
        let resealed = Certificate::from_bytes(&certificate.to_bytes().unwrap()).unwrap();
        let Ok(verified) = verify(resealed, &LEMMAS, Some(BUDGET)) else { continue };
        accepted += 1;
        statements.entry(verified.digest()).or_insert_with(|| {
            let truth = holds(verified.statement());
            assert_ne!(truth, Some(false), "a false statement is accepted:\n{verified}\n{mutant}");
            if pool.len() < 600 {
                pool.push(mutant);
            }
            truth
        });
    }
    let confirmed = statements.values().flatten().count();
    println!(
        "{checked} mutants, {accepted} accepted, of {} statements; the oracles confirm {confirmed}",
        statements.len()
    );
    assert!(confirmed > statements.len() / 2 && confirmed > FROZEN.len(), "too few were compared");
}

#[test]
fn no_mutant_proves_a_false_statement() {
    no_false_statement_among(10_000, 1);
}

#[test]
#[ignore = "the long mode"]
fn no_mutant_in_a_million_proves_a_false_statement() {
    no_false_statement_among(1_000_000, 2);
}

#[test]
fn no_proof_proves_a_false_statement_of_the_gallery() {
    let is_false = |statement: &&Statement| holds(statement) == Some(false);
    let statements = FORGERIES.iter().map(|forgery| &forgery.certificate.statement);
    let false_statements: Vec<_> = statements.filter(is_false).collect();
    assert!(!false_statements.is_empty());
    for statement in false_statements {
        for (name, verified) in FROZEN.iter() {
            let proof = verified.certificate().proof.clone();
            let mixed = Certificate { statement: statement.clone(), proof };
            assert!(verify(mixed, &LEMMAS, Some(BUDGET)).is_err(), "{name} proves {statement}");
        }
    }
}

/// Conditions on how a certificate is written, and bounds on its numbers. No false statement is
/// known to need them, so their forgeries are malformed, and may state something true.
const OF_FORM: [&str; 24] = [
    "audit-form",
    "audit-witness.cycle-too-long",
    "automaton-form",
    "cell-order",
    "circuit-form",
    "claims-ascending",
    "family-members",
    "form-depth",
    "form-order",
    "frame",
    "game-form",
    "least-temperature",
    "mean.negative-temperature",
    "minimal-generators.absorbed-section",
    "numbers-ascending",
    "one-per-vertex",
    "order-complete",
    "periodic.horizon",
    "periodic.start-low",
    "position-form",
    "replies-used",
    "sieve-fold.zero-period",
    "sieve-row",
    "starter-order",
];

/// False statements about infinite or huge positions, which the oracle cannot refute.
const FALSE_BY_THEORY: [(&str, &str); 12] = [
    ("absorbed.composite", "14 wins from {8, 28}"),
    ("absorbed.no-winner", "{5} is P"),
    ("absorbed.prime-missing", "9 wins from {6}"),
    ("base-positive.absorbed", "7 wins from {}"),
    ("ender.infinite", "{4, 6} is P"),
    ("hutchings.square", "5 wins from {25}"),
    ("number-range.family", "{4, 6, x} is an ender for odd x"),
    ("number-range.generator", "{4, 6, x} is an ender for odd x"),
    ("pairing.twelve", "14 wins from {8}"),
    ("periodic.gcd", "14 wins from {8}"),
    ("quiet-end.composite", "6 wins from {4}"),
    ("work-budget.modulus", "5 wins from {4000000000}"),
];

#[test]
fn each_forgery_is_false_unless_it_is_malformed() {
    for forgery in FORGERIES.iter() {
        let name = forgery.name.split_once('/').unwrap().1;
        let excused = OF_FORM.iter().any(|&listed| listed == name || listed == forgery.rule)
            || FALSE_BY_THEORY.iter().any(|&(listed, _)| listed == name);
        assert!(excused || holds(&forgery.certificate.statement) == Some(false), "{name}");
    }
}
