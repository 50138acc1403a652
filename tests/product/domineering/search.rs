//! The search for winners, against the oracle and against exact values, and its lemmas.

use super::generated::{Within, board, limits, statement, value_of};
use crate::{oracles::domineering as oracle, support};
use certamen::checker::domineering::Claim;
use certamen::checker::{self, Lemmas, Statement, Verified};
use certamen::domineering::Player::{Left, Right};
use certamen::domineering::{self, Answer, Board, Outcome, Question, Relation};

fn solve(board: &Board, question: Question) -> Verified {
    domineering::solve(board, question, &limits()).unwrap()
}

fn outcome(verified: &Verified) -> Outcome {
    Answer::of(verified).unwrap().outcome().unwrap()
}

#[test]
fn winners_agree_with_the_oracle() {
    fn holds(Within(board): Within<4, 6>, pick: usize) -> bool {
        let moves = board.moves(Right);
        let opening = moves.get(pick % moves.len().max(1)).map(|&cell| Question::Move(Right, cell));
        let mut questions =
            [Question::Outcome, Question::Starter(Right)].into_iter().chain(opening);
        questions.all(|question| oracle::holds(statement(&solve(&board, question))) == Some(true))
    }
    support::property(40, 100, holds as fn(_, _) -> _);
}

#[test]
fn the_search_agrees_with_exact_values() {
    fn holds(Within(board): Within<5, 6>) -> bool {
        let (verified, expected) = (solve(&board, Question::Outcome), value_of(&board).outcome());
        let named = |player| Answer::of(&verified).unwrap().winning_move(player).is_some();
        outcome(&verified) == expected
            && [Left, Right].iter().all(|&p| named(p) == (expected.winner(p) == p))
    }
    support::property(40, 10, holds as fn(_) -> _);
}

#[test]
fn a_proof_is_refused_under_the_other_winner() {
    fn holds(Within(board): Within<6, 7>, second: bool) -> bool {
        let mut certificate = solve(&board, Question::Outcome).certificate().clone();
        let Statement::Domineering(stated) = &mut certificate.statement else { return false };
        let Claim::Winners(starts) = &mut stated.claim else { return false };
        starts[usize::from(second)].winner = starts[usize::from(second)].winner.opponent();
        checker::verify(certificate, &Lemmas::default(), None)
            .is_err_and(|why| why.rule == checker::Rule::Winner)
    }
    support::property(40, 10, holds as fn(_, _) -> _);
}

/// The outcomes are those of Breuker, Uiterwijk and van den Herik, "Solving 8x8 Domineering".
#[test]
fn rectangles_have_their_published_outcomes() {
    use Outcome::{L, N, P, R};
    for (size, expected) in
        [("5x5", P), ("6x6", N), ("4x7", L), ("5x6", R), ("7x7", N), ("2x13", P), ("8x8", N)]
    {
        assert_eq!(outcome(&solve(&board(size), Question::Outcome)), expected, "{size}");
    }
}

#[test]
fn frames_of_more_than_128_bits_are_searched() {
    // Right cuts 3x44 into copies of 3x4, each of which is -3/2.
    assert_eq!(outcome(&solve(&board("3x44"), Question::Outcome)), Outcome::R);
    let far = board("5x6")
        .shifted(i64::MIN, 0)
        .unwrap()
        .union(&board("3x8").shifted(0, 1 << 62).unwrap());
    assert_eq!(outcome(&solve(&far.transposed(), Question::Outcome)), Outcome::L);
}

#[test]
fn one_thread_repeats_its_bytes_and_two_find_the_same_winner() {
    let [first, second] = [(); 2].map(|()| solve(&board("7x7"), Question::Outcome));
    assert_eq!(first.certificate(), second.certificate());
    let shared =
        domineering::solve(&board("7x9"), Question::Starter(Left), &limits().with_threads(2));
    assert_eq!(Answer::of(&shared.unwrap()).unwrap().winner(Left), Some(Right));
}

#[test]
fn large_boards_are_compared_by_search() {
    let relation = |verified: Verified| Answer::of(&verified).unwrap().relation().unwrap();
    let zero = value_of(&Board::default());
    assert_eq!(
        relation(domineering::compare_value(&board("6x7"), &zero, &limits()).unwrap()),
        Relation::Greater
    );
    // 4x5 is 1, and 3x11 is less than 0.
    assert_eq!(
        relation(domineering::compare(&board("3x11"), &board("4x5"), &limits()).unwrap()),
        Relation::Less
    );
}

const FIVE_BY_FIVE: [&str; 7] =
    ["domineering", "solve", "5x5", "--first", "vertical", "--expect", "P"];

/// A folder of certificates about all that Left can leave of 5x5.
fn write_lemmas(scratch: &support::Scratch) -> String {
    let whole = board("5x5");
    for cell in whole.moves(Left) {
        let lemma = solve(&whole.after(Left, cell).unwrap(), Question::Starter(Right));
        scratch.write(&format!("lemmas/{cell:?}.cert"), lemma.certificate().to_bytes().unwrap());
    }
    scratch.path("lemmas")
}

/// The first release kept such lemmas as its checkpoint.
#[test]
fn lemmas_on_the_options_settle_a_board() {
    let scratch = support::Scratch::new();
    let (lemmas, proof) = (write_lemmas(&scratch), scratch.path("proof.cert"));
    for flag in ["--lemmas", "--checkpoint"] {
        // The twenty moves are six, up to mirror images.
        let arguments = [&FIVE_BY_FIVE[..], &[flag, &lemmas, "-o", &proof]].concat();
        support::certamen(arguments).exits(0).says("6 of");
        support::certamen_check([&proof]).exits(1).says("lemma-verified");
        support::certamen_check([&proof, &lemmas]).exits(0);
    }
}

#[test]
fn a_saved_search_does_without_the_lemmas_that_have_gone() {
    let scratch = support::Scratch::new();
    let (lemmas, proof) = (write_lemmas(&scratch), scratch.path("proof.cert"));
    let saved = scratch.path("saved");
    let solve = [&FIVE_BY_FIVE[..], &["--checkpoint", &saved, "-o", &proof]].concat();
    support::certamen([&solve[..], &["--lemmas", &lemmas]].concat()).exits(0).says("6 of");
    support::certamen(solve).exits(0);
    support::certamen_check([&proof]).exits(0);
}

/// Each run is half as long again as the last, so this ends however slow the machine is.
#[test]
fn an_interrupted_search_resumes_from_its_log() {
    let scratch = support::Scratch::new();
    let (saved, proof) = (scratch.path("saved"), scratch.path("proof.cert"));
    let solve = ["domineering", "solve", "7x9", "--expect", "R", "-o", &proof];
    let resume = |seconds: f64| {
        let limit = format!("--time-limit={seconds}");
        support::certamen([&solve[..], &[&limit, "--checkpoint", &saved]].concat())
    };
    let mut runs = (0..).map(|run| resume(0.01 * 1.5f64.powi(run)));
    runs.find(|run| run.status != 3).unwrap().exits(0);
    support::certamen_check([&proof]).exits(0);
    support::certamen(["check", &proof, &saved]).exits(0);
    // With no time to spend, only the log can tell.
    resume(0.0).exits(0);
}

#[test]
fn a_damaged_log_is_named_and_a_falsified_one_proves_nothing_false() {
    use sha2::{Digest, Sha256};
    let scratch = support::Scratch::new();
    let saved = scratch.path("saved");
    let resume = || support::certamen([&FIVE_BY_FIVE[..], &["--checkpoint", &saved]].concat());
    resume().exits(0);
    let stored = std::fs::read(scratch.path("saved/losses-5x5.state")).unwrap();
    scratch.write("saved/losses-5x5.state", &stored[..stored.len() - 1]);
    resume().exits(2).says("losses-5x5.state").says("damaged");
    let (header, body) = (&stored[..12], &stored[44..]);
    for at in (0..body.len()).step_by(body.len().div_ceil(60)) {
        let mut body = body.to_vec();
        body[at] ^= 1 << (at % 7);
        scratch.write("saved/losses-5x5.state", [header, &Sha256::digest(&body), &body].concat());
        let run = resume();
        assert!(run.status <= 3 && !run.stdout.contains("Left wins"), "byte {at}: {}", run.stderr);
    }
}
