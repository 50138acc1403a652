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

#[test]
fn lemmas_on_the_options_settle_a_board() {
    let (whole, scratch) = (board("5x5"), support::Scratch::new());
    let (lemmas, proof) = (scratch.path("lemmas"), scratch.path("proof.cert"));
    for cell in whole.moves(Left) {
        let lemma = solve(&whole.after(Left, cell).unwrap(), Question::Starter(Right));
        scratch.write(&format!("lemmas/{cell:?}.cert"), lemma.certificate().to_bytes().unwrap());
    }
    let solve = ["domineering", "solve", "5x5", "--first", "vertical", "--expect", "P"];
    // The twenty moves are six, up to mirror images.
    support::certamen([&solve[..], &["--lemmas", &lemmas, "-o", &proof]].concat())
        .exits(0)
        .says("6 of");
    support::certamen_check([&proof]).exits(1).says("lemma-verified");
}

/// Each run is half as long again as the last, so this ends however slow the machine is.
#[test]
fn an_interrupted_search_resumes_from_its_lemmas() {
    let scratch = support::Scratch::new();
    let solve = ["domineering", "solve", "8x8", "--first", "vertical", "--expect", "N"];
    let mut runs = (0..).map(|run| {
        let limit = format!("--time-limit={}", 0.01 * 1.5f64.powi(run));
        support::certamen([&solve[..], &[&limit, "--checkpoint", &scratch.path("saved")]].concat())
    });
    runs.find(|run| run.status != 3).unwrap().exits(0).says("check them together");
}
