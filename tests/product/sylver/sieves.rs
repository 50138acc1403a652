//! Proofs with no replies, against those with replies and against the oracle.

use super::infinite::AnyPattern;
use super::positions::{Even, between, limits, options, position, statement};
use super::strategies::play;
use crate::oracles::sylver as oracle;
use crate::support::{Scratch, certamen, certamen_check, property};
use certamen::checker::sylver::{Fold, Proof, Row, Section, Sieve, Statement};
use certamen::checker::{self, Certificate, Lemmas, Verified};
use certamen::sylver::{self, Answer, Claim, Form, Library, Position};
use quickcheck::{Arbitrary, Gen};
use std::collections::BTreeSet;

fn solve_in(form: Form, root: &Position) -> Verified {
    let mut options = options(true, false);
    options.form = form;
    sylver::solve(root, &options, &limits()).unwrap_or_else(|error| panic!("{root}: {error}"))
}

fn is_sieved(verified: &Verified) -> bool {
    verified.rules().contains(&"sieve")
}

/// A finite position above an even one, with its least odd member below a bound.
fn above(even: &[u32], bound: u32, g: &mut Gen) -> Position {
    let level = 2 * between(g, 1, bound / 2) + 1;
    let others = (0..between(g, 0, 2)).map(|_| level + 2 * between(g, 1, 6));
    Position::new(others.chain([level]).chain(even.iter().copied())).unwrap()
}

#[test]
fn sieve_and_closure_prove_the_same_statements_of_2000_positions() {
    let (mut g, mut compared) = (Gen::from_size_and_seed(100, 1), BTreeSet::new());
    for half in Position::up_to_genus(8) {
        let even = Vec::from_iter(half.generators().iter().map(|number| 2 * number));
        let finite = Vec::from_iter((0..22).map(|_| above(&even, 40, &mut g)));
        for root in finite.into_iter().chain([position(&even)]).collect::<BTreeSet<_>>() {
            let (sieved, closed) = (solve_in(Form::Sieve, &root), solve_in(Form::Replies, &root));
            assert_eq!(sieved.statement(), closed.statement());
            assert_eq!(oracle::holds(statement(&sieved)), Some(true), "{sieved}");
            assert!(!is_sieved(&closed), "{closed}");
            compared.extend(is_sieved(&sieved).then_some(root));
        }
    }
    assert!(compared.len() >= 2000, "{}", compared.len());
}

/// Sets of two words, the widest row, levels of several words, and many shapes.
#[test]
fn they_agree_on_wide_and_deep_rows() {
    let positions = [
        &[4, 134, 269, 331][..],
        &[4, 258, 131],
        &[6, 70, 74],
        &[8, 10, 22, 303, 307],
        &[10, 16, 24],
    ];
    for root in positions.map(position) {
        let sieved = solve_in(Form::Sieve, &root);
        assert!(is_sieved(&sieved), "{sieved}");
        assert_eq!(sieved.statement(), solve_in(Form::Replies, &root).statement());
    }
}

#[test]
fn they_agree_on_families_and_the_strategy_never_loses() {
    fn agrees(pattern: AnyPattern) {
        let prove = |form| sylver::family_in(form, &pattern.0, &Library::default(), &limits());
        let sieved = prove(Form::Sieve).unwrap();
        assert_eq!(sieved.statement(), prove(Form::Replies).unwrap().statement());
        assert!(is_sieved(&sieved), "{sieved}");
        play(&sieved);
    }
    property(40, 100, agrees as fn(AnyPattern));
}

#[test]
fn the_strategy_of_a_sieve_never_loses() {
    let wins = |Even(numbers)| play(&solve_in(Form::Sieve, &position(&numbers)));
    property(40, 100, wins as fn(Even));
    for root in [&[8, 10, 22][..], &[8, 14], &[4, 10, 501, 507]] {
        play(&solve_in(Form::Sieve, &position(root)));
    }
}

fn shows(rows: &[Row], claim: Claim) -> bool {
    let claims = vec![claim];
    let sections = vec![Section::Sieve(Sieve { rows: rows.to_vec(), claims: claims.clone() })];
    let proof = checker::Proof::Sylver(Proof { imports: Vec::new(), sections });
    let statement = checker::Statement::Sylver(Statement { claims });
    checker::verify(Certificate { statement, proof }, &Lemmas::default(), None).is_ok()
}

fn mutate(rows: &mut [Row], g: &mut Gen) {
    let first = between(g, 0, rows.len() as u32 - 1) as usize;
    // A change to a row and all later ones is seldom caught by a parent.
    let last = if bool::arbitrary(g) { first } else { rows.len() - 1 };
    let fold = Fold { start: between(g, 0, 12), period: between(g, 0, 4) };
    let (kind, depth) = (between(g, 0, 3), between(g, 0, 24));
    for row in &mut rows[first..=last] {
        match kind {
            0 => (row.depth, row.fold) = (row.depth.min(depth), None),
            1 => (row.depth, row.fold) = (row.depth.min(depth), Some(fold)),
            2 => row.fold = row.fold.map(|_| fold),
            _ => row.fold = Some(fold),
        }
    }
}

/// The truth about an even position is what its proof by replies says.
#[test]
fn rows_with_other_depths_and_folds_prove_nothing_false() {
    let (mut g, mut accepted) = (Gen::from_size_and_seed(100, 2), 0);
    for _ in 0..60 {
        let Even(even) = Even::arbitrary(&mut g);
        let honest = solve_in(Form::Sieve, &position(&even));
        let checker::Proof::Sylver(proof) = &honest.certificate().proof else { panic!() };
        let Section::Sieve(Sieve { rows, .. }) = &proof.sections[0] else { continue };
        let truth = Answer::of(&solve_in(Form::Replies, &position(&even))).unwrap();
        for _ in 0..40 {
            let mut rows = rows.clone();
            mutate(&mut rows, &mut g);
            let finite = above(&even, 70, &mut g);
            let winners = oracle::winning_moves(finite.generators()).unwrap();
            for (root, winners) in [(&finite, &winners), (&truth.position, &truth.winning_moves)] {
                let position = root.generators().to_vec();
                let n = |winners: &[u32], complete| Claim::N {
                    position: position.clone(),
                    winning_moves: winners.to_vec(),
                    complete,
                };
                let (p, outcome) = (Claim::P(position.clone()), winners.split_last());
                let (true_one, false_ones) = match outcome {
                    None => (p, vec![n(&[], false)]),
                    Some((_, others)) => (n(winners, true), vec![p, n(others, true)]),
                };
                accepted += usize::from(shows(&rows, true_one));
                for claim in false_ones {
                    assert!(!shows(&rows, claim.clone()), "{claim} by {rows:?}");
                }
            }
        }
    }
    assert!(accepted > 200, "{accepted}");
}

/// {16, 20, 34} is P by Sicherman's tables. It is large enough for threads to be started.
#[test]
fn a_sieve_is_small_the_same_on_any_threads_and_serves_as_a_lemma() {
    let scratch = Scratch::new();
    let [one, two] = ["1", "2"].map(|threads| {
        let path = scratch.path(&format!("{threads}.cert"));
        let solve = ["sylver", "solve", "16,20,34", "--form", "sieve", "--expect", "P"];
        certamen([&solve[..], &["--threads", threads, "-o", &path]].concat()).exits(0);
        std::fs::read(path).unwrap()
    });
    assert!(one == two && one.len() < 5000, "{} bytes", one.len());
    let (lemma, citing) = (scratch.path("1.cert"), scratch.path("citing.cert"));
    certamen(["sylver", "solve", "16,20", "--lemmas", &lemma, "-o", &citing]).exits(0);
    certamen_check([&lemma, &citing]).exits(0).says("naming 34 wins");
    certamen(["show", &lemma]).exits(0).says("by the quiet-end theorem");
    certamen(["check", &lemma, "--memory-limit", "1M"]).exits(3);
    certamen_check([&lemma, "--budget", "10000000"]).exits(3).says("work-budget");
}

#[test]
fn rows_that_no_machine_can_hold_are_refused_before_they_are_sieved() {
    let honest = solve_in(Form::Sieve, &position(&[16, 20, 34]));
    let (mut hostile, scratch) = (honest.certificate().clone(), Scratch::new());
    let checker::Proof::Sylver(proof) = &mut hostile.proof else { panic!() };
    let Section::Sieve(sieve) = &mut proof.sections[0] else { panic!() };
    sieve.rows.iter_mut().for_each(|row| row.depth = (1 << 26) - 1);
    let file = scratch.write("hostile.cert", hostile.to_bytes().unwrap());
    certamen(["check", &file]).exits(3).says("memory: checking needs at least");
}

#[test]
fn a_position_too_large_for_the_memory_saves_its_work_and_says_what_it_needs() {
    let scratch = Scratch::new();
    let solve = ["sylver", "solve", "16,40,76,90", "--form", "sieve", "--memory-limit", "48M"];
    let run = certamen([&solve[..], &["--checkpoint", &scratch.path("saved")]].concat());
    run.exits(3).says("would need at least").says("saved in");
    assert!(std::fs::exists(scratch.path("saved/sieves.state")).unwrap());
}
