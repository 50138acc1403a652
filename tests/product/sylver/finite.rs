//! Finite positions and the 4-pairs, against the oracle.

use super::positions::{Finite, answer, between, limits, options, position, solve, statement};
use crate::oracles::sylver as oracle;
use crate::support::{Scratch, certamen, property};
use certamen::checker::{self, Certificate, Lemmas, Proof};
use certamen::sylver::{self, Answer, Claim, Form, Outcome, Position};
use quickcheck::{Arbitrary, Gen};

#[test]
fn the_winning_moves_are_the_oracles() {
    fn agrees(Finite(numbers): Finite, explicit: bool) {
        let verified =
            sylver::solve(&position(&numbers), &options(true, explicit), &limits()).unwrap();
        let (found, expected) =
            (Answer::of(&verified).unwrap(), oracle::winning_moves(&numbers).unwrap());
        assert_eq!(found.outcome == Outcome::P, expected.is_empty());
        assert_eq!((found.winning_moves, found.complete), (expected, true));
        assert!(!explicit || verified.rules() == ["reply"]);
    }
    property(300, 100, agrees as fn(Finite, bool));
}

/// A position whose search is long enough for threads to start, as a rule.
#[derive(Clone, Debug)]
struct Wide(Vec<u32>);

impl Arbitrary for Wide {
    fn arbitrary(g: &mut Gen) -> Wide {
        let numbers = || vec![between(g, 13, 18), between(g, 14, 40), between(g, 19, 60)];
        let is_wide = |numbers: &Vec<u32>| {
            oracle::legal_moves(numbers).is_some_and(|legal| (52..=60).contains(&legal.len()))
        };
        Wide(std::iter::repeat_with(numbers).find(is_wide).unwrap())
    }
}

#[test]
fn threads_find_the_winning_moves_of_the_oracle() {
    fn agrees(Wide(numbers): Wide, explicit: bool) {
        let solve = |all_moves, threads| {
            let mut options = options(all_moves, explicit);
            options.form = Form::Replies;
            sylver::solve(&position(&numbers), &options, &limits().with_threads(threads)).unwrap()
        };
        let complete = solve(true, 4);
        assert_eq!(oracle::holds_within(statement(&complete), 2_000_000), Some(true));
        let least = Answer::of(&complete).unwrap().winning_moves.first().copied();
        assert_eq!(Answer::of(&solve(false, 3)).unwrap().winning_moves.first().copied(), least);
    }
    property(4, 100, agrees as fn(Wide, bool));
}

#[test]
fn threads_stop_at_a_limit_and_their_work_is_resumed() {
    let scratch = Scratch::new();
    let solve = ["sylver", "solve", "13,16,140", "--threads=4", "--checkpoint", &scratch.path("a")];
    let mut runs = (0..).map(|run| {
        let limit = format!("--time-limit={}", 0.02 * 1.5f64.powi(run));
        certamen([&solve[..], &[&limit]].concat())
    });
    runs.find(|run| run.status != 3).unwrap().exits(0).says("is a P-position");
}

/// Each reply that is changed, and each place at which the stream is cut, falls to some thread.
#[test]
fn a_check_has_the_same_verdict_with_any_number_of_threads() {
    let (scratch, honest) = (Scratch::new(), solve(&[11, 16, 58], false).certificate().clone());
    let status = |certificate: &Certificate, budget: u64| {
        let file = scratch.write("a.cert", certificate.to_bytes().unwrap());
        let check = |threads| certamen(["check", &file, threads, &format!("--budget={budget}")]);
        let (alone, shared) = (check("--threads=1"), check("--threads=3"));
        assert_eq!((&alone.stdout, alone.status), (&shared.stdout, shared.status));
        alone.status
    };
    let (mut too_few, mut enough) = (0, 1 << 24);
    assert_eq!(status(&honest, enough), 0);
    while too_few + 1 < enough {
        let middle = u64::midpoint(too_few, enough);
        if status(&honest, middle) == 0 { enough = middle } else { too_few = middle }
    }
    let mut g = Gen::from_size_and_seed(100, 1);
    for is_cut in [false, true].repeat(6) {
        let mut forged = honest.clone();
        let Proof::Sylver(proof) = &mut forged.proof else { panic!("another game") };
        let [checker::sylver::Section::Closure(section)] = &mut proof.sections[..] else {
            panic!("not one closure")
        };
        let place = between(&mut g, 0, section.replies.len() as u32 - 1) as usize;
        section.replies[place] ^= 1;
        section.replies.truncate(if is_cut { place } else { usize::MAX });
        assert_eq!(status(&forged, 1 << 30), 1);
    }
}

#[test]
fn every_semigroup_of_small_genus_is_decided() {
    for position in Position::up_to_genus(11) {
        assert_eq!(oracle::holds(statement(&solve(position.generators(), false))), Some(true));
    }
}

/// Each false claim goes into the statement and the section alike, so that the rules must catch it.
#[test]
fn a_proof_does_not_pass_for_a_false_claim() {
    fn refused(Finite(numbers): Finite) {
        let verified = solve(&numbers, true);
        let (honest, Answer { position, winning_moves, .. }) =
            (&statement(&verified).claims[0], Answer::of(&verified).unwrap());
        let generators = position.generators().to_vec();
        let won_by = |winning_moves| Claim::N {
            position: generators.clone(),
            winning_moves,
            complete: true,
        };
        let mut lies = vec![if winning_moves.is_empty() {
            won_by(vec![])
        } else {
            Claim::P(generators.clone())
        }];
        for toggled in position.legal_moves() {
            let listed =
                position.legal_moves().filter(|n| winning_moves.contains(n) != (*n == toggled));
            lies.push(won_by(listed.collect()));
        }
        for lie in lies {
            let Certificate { proof: Proof::Sylver(mut proof), .. } =
                verified.certificate().clone()
            else {
                panic!()
            };
            for section in &mut proof.sections {
                if let checker::sylver::Section::Closure(section) = section {
                    section
                        .claims
                        .iter_mut()
                        .filter(|claim| *claim == honest)
                        .for_each(|claim| *claim = lie.clone());
                }
            }
            let statement =
                checker::Statement::Sylver(checker::sylver::Statement { claims: vec![lie] });
            let forged = Certificate { statement, proof: Proof::Sylver(proof) };
            assert!(checker::verify(forged, &Lemmas::default(), None).is_err());
        }
    }
    property(60, 100, refused as fn(Finite));
}

/// Moves near 64 and 128, rows near 255, and least numbers past each width of the search.
#[test]
fn no_size_of_word_or_lane_is_a_limit() {
    for odd in (61..70).step_by(2).chain((125..134).step_by(2)) {
        for numbers in [&[4, 10, odd, odd + 6][..], &[2, odd], &[3, odd, odd + 1]] {
            let expected = oracle::winning_moves(numbers).unwrap();
            assert_eq!(answer(numbers, true).winning_moves, expected, "{numbers:?}");
        }
    }
    for x in [1013, 1017, 1021, 1025] {
        let verified =
            sylver::solve(&position(&[4, 6, x, x + 2]), &options(false, true), &limits());
        assert_eq!(
            Answer::of(&verified.unwrap()).unwrap().outcome,
            Outcome::P,
            "Proposition 8 at {x}"
        );
    }
    // Naming 4 leaves {4, q, x}, for a 4-pair with q just past a width of the search.
    let pairs = sylver::four_pairs(&sylver::pairs(75, &limits()).unwrap()).unwrap();
    for width in [8, 16, 32, 64] {
        let &(q, x) = pairs.iter().find(|&&(q, _)| q > width).unwrap();
        let found = answer(&[q, x], false);
        assert_eq!((found.winning_moves, oracle::is_p(&[4, q, x])), (vec![4], Some(true)));
    }
}

#[test]
fn the_pairs_are_the_oracles() {
    let partner =
        |q| (q, <[u32; 1]>::try_from(oracle::winning_moves(&[4, q]).unwrap()).unwrap()[0]);
    let all: Vec<(u32, u32)> = (5..=41).step_by(2).map(partner).filter(|(q, x)| q < x).collect();
    for up_to in 5..=41 {
        let expected: Vec<_> = all.iter().copied().filter(|&(q, _)| q <= up_to).collect();
        assert_eq!(sylver::four_pairs(&sylver::pairs(up_to, &limits()).unwrap()), Some(expected));
    }
    assert_eq!(sylver::four_pairs(&solve(&[4, 7], true)), None);
}

#[test]
fn one_thread_gives_the_same_bytes() {
    for numbers in [&[11, 16, 58][..], &[12, 14, 16]] {
        assert_eq!(solve(numbers, true).certificate(), solve(numbers, true).certificate());
    }
}
