//! Complete lists of winning moves where no rule bounds the moves beforehand.

use super::positions::{answer, limits, options, position, solve, statement};
use super::strategies::play;
use crate::oracles::sylver as oracle;
use certamen::checker::sylver::{Absorbed, Section};
use certamen::checker::{self, Lemmas, Proof, Statement};
use certamen::sylver::{self, Claim};
use certamen::{Error, Limits};

/// The replies are those of OEIS A248380.
#[test]
fn the_small_openings_have_their_published_replies() {
    let openings = [(4, &[6][..]), (6, &[4, 9]), (8, &[12, 14]), (9, &[6]), (10, &[5, 14, 26])];
    for (opening, replies) in openings {
        let verified = solve(&[opening], true);
        let found = sylver::Answer::of(&verified).unwrap();
        assert_eq!((&found.winning_moves[..], found.complete), (replies, true));
        assert!(verified.rules().contains(&"absorbed"), "{verified}");
        play(&verified);
    }
}

/// By Hutchings' theorem, a prime factor wins, and a coprime move loses.
#[test]
fn an_opening_coprime_to_six_loses_to_exactly_its_prime_factors() {
    assert_eq!(answer(&[25], true).winning_moves, [5]);
    assert_eq!(answer(&[7 * 11 * 13], true).winning_moves, [7, 11, 13]);
    assert_eq!(answer(&[65_521 * 65_521], true).winning_moves, [65_521]);
    assert_eq!(answer(&[5 * 858_993_433], true).winning_moves, [5, 858_993_433]);
}

/// Each list is compared with the definition. Without any one of its moves the checker refuses it,
/// however many more moves are said to leave enders.
#[test]
fn a_list_is_the_oracles_and_no_shorter_one_is_accepted() {
    let quotients = sylver::Position::up_to_genus(4).collect::<Vec<_>>();
    let (mut options, mut lists) = (options(true, false), 0);
    (options.move_bound, options.effort) = (30, Some(1));
    for (gcd, quotient) in (3..=5).flat_map(|gcd| quotients.iter().map(move |q| (gcd, q))) {
        let numbers = Vec::from_iter(quotient.generators().iter().map(|number| gcd * number));
        let verified = match sylver::solve(&position(&numbers), &options, &limits()) {
            Err(Error::Undecided(_)) => continue,
            result => result.unwrap(),
        };
        if !verified.rules().contains(&"absorbed") {
            continue;
        }
        lists += 1;
        assert_ne!(oracle::holds_within(statement(&verified), 2_000), Some(false), "{verified}");
        play(&verified);
        for at in 0..sylver::Answer::of(&verified).unwrap().winning_moves.len() {
            for enders in 0..4 {
                let mut forged = verified.certificate().clone();
                let (Statement::Sylver(stated), Proof::Sylver(proof)) =
                    (&mut forged.statement, &mut forged.proof)
                else {
                    panic!()
                };
                let ([Claim::N { winning_moves, .. }], Some(Section::Absorbed(section))) =
                    (&mut stated.claims[..], proof.sections.last_mut())
                else {
                    panic!()
                };
                winning_moves.remove(at);
                section.winning_moves.remove(at);
                section.replies.extend(vec![0; enders]);
                assert!(checker::verify(forged, &Lemmas::default(), None).is_err(), "{verified}");
            }
        }
    }
    assert!(lists >= 10, "{lists}");
}

#[test]
fn a_list_that_the_rule_does_not_cover_is_undecided() {
    let is_undecided = |numbers: &[u32], explicit| {
        let mut options = options(true, explicit);
        options.effort = Some(20);
        let result = sylver::solve(&position(numbers), &options, &Limits::default());
        matches!(result, Err(Error::Undecided(_)))
    };
    // Every prime from 5 wins the start. The reply 8 to 12 leaves gcd 4, which is no prime.
    assert!(is_undecided(&[], false) && is_undecided(&[12], false));
    assert!(is_undecided(&[6, 16], true));
}

/// This is no file of the gallery, since the missing replies would refuse it too.
#[test]
fn a_finite_position_with_no_winner_is_refused_by_the_rule() {
    let (position, none) = (vec![2, 3], Vec::new);
    let claim = Claim::N { position: position.clone(), winning_moves: none(), complete: true };
    let section = Section::Absorbed(Absorbed { position, winning_moves: none(), replies: none() });
    let forged = checker::Certificate {
        statement: Statement::Sylver(checker::sylver::Statement { claims: vec![claim] }),
        proof: Proof::Sylver(checker::sylver::Proof { imports: vec![], sections: vec![section] }),
    };
    let rejection = checker::verify(forged, &Lemmas::default(), None).unwrap_err();
    assert_eq!(rejection.rule, checker::Rule::Absorbed);
}
