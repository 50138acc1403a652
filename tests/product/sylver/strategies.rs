//! Random opponents against the strategy that is read from a proof.

use super::infinite::{AnyPattern, family};
use super::positions::{Even, Finite, between, limits, position, solve, statement};
use crate::oracles::sylver as oracle;
use crate::support::property;
use certamen::checker::Verified;
use certamen::sylver::strategy::{Answer, Strategy};
use certamen::sylver::{self, Claim, Outcome, Position};
use quickcheck::Gen;

/// Follows an answer, and then plays on at random until the game or the proof ends.
fn follow(strategy: &Strategy, mut position: Position, mut answer: Answer, g: &mut Gen) {
    while let Answer::Reply(reply) = answer {
        assert!(reply > 1 && position.is_legal(reply), "{reply} in {position}");
        let losing = position.after(reply).unwrap();
        let Some(next) = random_move(strategy, &losing, &[], g) else { return };
        (position, answer) = next;
    }
    assert!(position.is_ender() && position.frobenius() > Some(1), "{position}");
}

fn random_move(
    strategy: &Strategy,
    from: &Position,
    winners: &[u32],
    g: &mut Gen,
) -> Option<(Position, Answer)> {
    if winners.is_empty() && from.genus().is_some_and(|genus| genus < 25) {
        assert_eq!(oracle::is_p(from.generators()), Some(true), "{from}");
    }
    let moves: Vec<u32> =
        from.legal_moves().skip(1).filter(|n| !winners.contains(n)).take(700).collect();
    // Large moves keep the game at high levels, where replies have to be unfolded.
    let back = if between(g, 0, 2) == 0 { between(g, 0, 700) } else { between(g, 0, 12) };
    let &number = moves.iter().rev().cycle().nth(back as usize)?;
    let answer =
        strategy.answer(from, number).unwrap_or_else(|| panic!("no answer to {number} in {from}"));
    Some((from.after(number).unwrap(), answer))
}

pub fn play(verified: &Verified) {
    let (strategy, mut g) =
        (Strategy::of(verified, &limits()).unwrap(), Gen::from_size_and_seed(100, 7));
    let from = |root: &Position, outcome, g: &mut Gen| match outcome {
        Outcome::N => follow(&strategy, root.clone(), strategy.winning_move(root).unwrap(), g),
        Outcome::P => random_move(&strategy, root, &[], g)
            .into_iter()
            .for_each(|(next, a)| follow(&strategy, next, a, g)),
    };
    for _ in 0..12 {
        for answer in sylver::Answer::all(verified) {
            from(&answer.position, answer.outcome, &mut g);
            if let Some((next, reply)) = answer
                .complete
                .then(|| random_move(&strategy, &answer.position, &answer.winning_moves, &mut g))
                .flatten()
            {
                follow(&strategy, next, reply, &mut g);
            }
        }
        for claim in &statement(verified).claims {
            let Claim::Family(family) = claim else { continue };
            let x = family.from + family.step * between(&mut g, 0, 60);
            let losing = (family.outcome == Outcome::P) != family.exceptions.contains(&x);
            let member = family.member(x).unwrap();
            if !member.contains(1) {
                from(&member, if losing { Outcome::P } else { Outcome::N }, &mut g);
            }
        }
    }
}

#[test]
fn the_strategy_never_loses_a_finite_game() {
    property(40, 100, (|Finite(numbers), all| play(&solve(&numbers, all))) as fn(Finite, bool));
    play(&sylver::pairs(25, &limits()).unwrap());
}

#[test]
fn the_strategy_never_loses_an_infinite_game() {
    property(40, 100, (|Even(numbers), all| play(&solve(&numbers, all))) as fn(Even, bool));
    for numbers in [&[][..], &[8], &[9], &[8, 10, 22], &[12, 15, 18], &[8, 14], &[4, 10, 501, 507]]
    {
        play(&solve(numbers, false));
    }
    assert_eq!(
        Strategy::of(&solve(&[5], false), &limits()).unwrap().answer(&position(&[5]), 10),
        None
    );
}

#[test]
fn the_strategy_never_loses_in_a_family() {
    property(40, 100, (|pattern: AnyPattern| play(&family(&pattern.0))) as fn(AnyPattern));
}
