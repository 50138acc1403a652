//! The rules for infinitely many moves, unfolded and compared with the oracle.

use super::positions::{Even, answer, between, limits, options, position, solve, statement};
use crate::oracles::sylver as oracle;
use crate::support::property;
use certamen::Error;
use certamen::checker::{self, Certificate, Lemmas, Proof, Verified};
use certamen::sylver::{self, Claim, Library, Outcome, Pattern};
use quickcheck::{Arbitrary, Gen};

#[test]
fn the_odd_winners_at_gcd_two_are_the_oracles() {
    fn agrees(Even(numbers): Even) {
        let found = answer(&numbers, true).winning_moves;
        for odd in (3..90).step_by(2) {
            let wins = oracle::is_p(&[&numbers[..], &[odd]].concat()).unwrap();
            assert_eq!(found.contains(&odd), wins, "{odd}");
        }
    }
    property(60, 100, agrees as fn(Even));
}

/// The plain search is the twin of the sieve, at widths of one word and two.
#[test]
fn the_sieve_agrees_with_the_search() {
    let positions = [
        &[8, 10, 22, 301][..],
        &[8, 10, 22, 303, 307],
        &[6, 8, 259],
        &[4, 130, 263],
        &[4, 134, 269, 331],
    ];
    for numbers in positions {
        let (sieved, plain) = (solve(numbers, true), options(true, true));
        let searched = sylver::solve(&position(numbers), &plain, &limits()).unwrap();
        assert_eq!(sieved.statement(), searched.statement());
    }
    // Too large for the twin, so the checker is the judge: a high level, and a wider sieve.
    assert!(solve(&[4, 6, 100_001, 100_003], false).rules().contains(&"periodic"));
    assert!(solve(&[4, 258, 519], true).rules().contains(&"periodic"));
}

/// The outcomes are those of OEIS A248380.
#[test]
fn the_openings_up_to_fifteen_are_decided() {
    let winning = (1..=15).filter(|&opening| answer(&[opening], false).outcome == Outcome::P);
    assert_eq!(winning.collect::<Vec<_>>(), [5, 7, 11, 13]);
    assert_eq!(answer(&[], false).winning_moves, [5]);
    assert_eq!(answer(&[4_294_967_291], false).outcome, Outcome::P);
    assert_eq!(answer(&[4_294_967_295], false).winning_moves, [5]);
    assert_eq!(answer(&[2], true).winning_moves, [3]);
}

#[test]
fn each_rule_is_found_where_it_applies() {
    let cases = [
        (&[6, 9][..], "quiet-end"),
        (&[12, 15, 18], "quiet-end"),
        (&[8, 10, 22], "periodic"),
        (&[8, 14], "periodic"),
        (&[8, 12], "pairing"),
        (&[8, 12, 42, 46], "pairing"),
    ];
    for (numbers, rule) in cases {
        let verified = solve(numbers, false);
        assert_eq!(statement(&verified).claims, [Claim::P(numbers.to_vec())]);
        assert!(verified.rules().contains(&rule), "{verified}");
        assert_eq!(oracle::holds(statement(&verified)), Some(true));
    }
}

#[test]
fn an_explicit_proof_names_a_move_to_a_finite_position_or_is_undecided() {
    let explicit =
        |numbers: &[u32]| sylver::solve(&position(numbers), &options(false, true), &limits());
    let verified = explicit(&[6, 16]).unwrap();
    assert_eq!(
        (verified.rules(), sylver::Answer::of(&verified).unwrap().winning_moves),
        (vec!["reply"], vec![7])
    );
    assert!(matches!(explicit(&[4, 6]), Err(Error::Undecided(_))));
}

#[derive(Clone, Debug)]
pub struct AnyPattern(pub Pattern, u32, u32);

impl Arbitrary for AnyPattern {
    fn arbitrary(g: &mut Gen) -> AnyPattern {
        let offsets: Vec<i32> =
            (0..between(g, 1, 3)).map(|_| between(g, 0, 12) as i32 - 4).collect();
        let (from, step) = (between(g, 5, 30), between(g, 1, 8));
        AnyPattern(
            Pattern::new(position(&Even::arbitrary(g).0), &offsets, from, step).unwrap(),
            from,
            step,
        )
    }
}

pub fn family(pattern: &Pattern) -> Verified {
    sylver::family(pattern, &Library::default(), &limits()).unwrap()
}

#[test]
fn a_family_gives_each_member_the_oracles_outcome_once() {
    fn agrees(AnyPattern(pattern, from, step): AnyPattern) {
        let verified = family(&pattern);
        for x in (from..130).step_by(step as usize) {
            let outcomes = statement(&verified).claims.iter().filter_map(|claim| match claim {
                Claim::Family(f) if x >= f.from && (x - f.from) % f.step == 0 => {
                    Some((f.outcome == Outcome::P) != f.exceptions.contains(&x))
                }
                _ => None,
            });
            let member = pattern.member(x).unwrap();
            let expected = oracle::is_p(member.generators());
            let expected = expected
                .unwrap_or_else(|| answer(member.generators(), false).outcome == Outcome::P);
            assert_eq!(outcomes.collect::<Vec<_>>(), [expected], "x = {x}");
        }
    }
    property(60, 100, agrees as fn(AnyPattern));
}

#[test]
fn conditions_may_be_typed_in_many_ways() {
    let parse = |terms, condition, from| Pattern::parse(terms, Some(condition), from).unwrap();
    let expected = Pattern::new(position(&[4, 14]), &[-2, 0], 21, 8).unwrap();
    assert_eq!(parse("4, x, x - 2, 14", "x % 8 == 5", Some(14)), expected);
    for condition in
        ["x%8=5 and x>13", "X ≡ 5 (mod 8) && 21 <= x", "odd(x) AND x mod 8 = 5 and x ≥ 20"]
    {
        assert_eq!(parse("{14, X−2, 4, x, 8}", condition, None), expected, "{condition}");
    }
    assert_eq!(
        parse("4,6,2+x", "x%4==1 or x%4==3", None),
        parse("4,6,x+2", "x%4!=0 and x%4!=2", None)
    );
}

/// Whatever fold and family a proof is moved to, the checker accepts nothing that is false.
#[test]
fn a_wrong_fold_or_family_proves_nothing_false() {
    let proofs = [
        ("4, x, x - 2, 14", "x % 8 == 5"),
        ("4, 6, x, x + 2", "x % 4 == 1"),
        ("6, 8, 10, x", "odd(x)"),
    ];
    let mut accepted = 0;
    for (terms, condition) in proofs {
        let honest = family(&Pattern::parse(terms, Some(condition), None).unwrap());
        for change in 0..12 * 12 * 8 * 4 {
            let Proof::Sylver(mut proof) = honest.certificate().proof.clone() else { panic!() };
            let Some(checker::sylver::Section::Closure(section)) = proof.sections.last_mut() else {
                panic!()
            };
            let (Some(fold), [Claim::Family(family)]) =
                (&mut section.fold, &mut section.claims[..])
            else {
                panic!()
            };
            (fold.start, fold.period) =
                ((fold.start + change % 12).saturating_sub(6), change / 12 % 12);
            (family.step, family.from) = (1 + change / 144 % 8, family.from + change / 1152 * 2);
            let claims = checker::sylver::Statement { claims: section.claims.clone() };
            let statement = checker::Statement::Sylver(claims.clone());
            if checker::verify(
                Certificate { statement, proof: Proof::Sylver(proof) },
                &Lemmas::default(),
                None,
            )
            .is_ok()
            {
                assert_eq!(oracle::holds(&claims), Some(true), "{claims}");
                accepted += 1;
            }
        }
    }
    assert!(accepted >= proofs.len());
}
