//! Random positions, and short ways to ask about one.

use certamen::Limits;
use certamen::checker::{self, Verified};
use certamen::sylver::{self, Answer, Options, Position};
use quickcheck::{Arbitrary, Gen};

/// A finite position that the oracle can search, as typed: unordered, and maybe redundant.
#[derive(Clone, Debug)]
pub struct Finite(pub Vec<u32>);

/// A small position of gcd 2.
#[derive(Clone, Debug)]
pub struct Even(pub Vec<u32>);

pub fn between(g: &mut Gen, low: u32, high: u32) -> u32 {
    low + u32::arbitrary(g) % (high - low + 1)
}

fn numbers(g: &mut Gen, least: u32, most_moves: usize) -> Vec<u32> {
    loop {
        let least = between(g, 2, least);
        let mut numbers: Vec<u32> =
            (0..between(g, 1, 5)).map(|_| between(g, least, 4 * least)).collect();
        numbers.push(least);
        if crate::oracles::sylver::legal_moves(&numbers)
            .is_some_and(|legal| legal.len() <= most_moves)
        {
            return numbers;
        }
    }
}

impl Arbitrary for Finite {
    fn arbitrary(g: &mut Gen) -> Finite {
        Finite(numbers(g, 12, 26))
    }

    /// Making a move keeps the position finite.
    fn shrink(&self) -> Box<dyn Iterator<Item = Finite>> {
        let (numbers, legal) =
            (self.0.clone(), crate::oracles::sylver::legal_moves(&self.0).unwrap());
        Box::new(legal.into_iter().skip(1).map(move |n| Finite([&numbers[..], &[n]].concat())))
    }
}

impl Arbitrary for Even {
    fn arbitrary(g: &mut Gen) -> Even {
        Even(numbers(g, 6, 7).iter().map(|number| 2 * number).collect())
    }
}

pub fn position(numbers: &[u32]) -> Position {
    Position::new(numbers.iter().copied()).unwrap()
}

pub fn limits() -> Limits {
    Limits::default().with_threads(1)
}

pub fn options(all_moves: bool, explicit: bool) -> Options {
    let mut options = Options::default();
    (options.all_moves, options.explicit) = (all_moves, explicit);
    options
}

#[track_caller]
pub fn solve(numbers: &[u32], all_moves: bool) -> Verified {
    sylver::solve(&position(numbers), &options(all_moves, false), &limits()).unwrap()
}

#[track_caller]
pub fn answer(numbers: &[u32], all_moves: bool) -> Answer {
    Answer::of(&solve(numbers, all_moves)).unwrap()
}

pub fn statement(verified: &Verified) -> &checker::sylver::Statement {
    let checker::Statement::Sylver(statement) = verified.statement() else {
        panic!("another game")
    };
    statement
}
