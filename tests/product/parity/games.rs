//! The games that the tests share.

use certamen::Limits;
use certamen::checker::{self, Certificate, Lemmas, Verified, parity::Statement};
use certamen::parity::{self, Algorithm, Answer, Builder, Conventions, Game, Player};
use quickcheck::{Arbitrary, Gen};

pub const ALGORITHMS: [Algorithm; 7] = [
    Algorithm::Auto,
    Algorithm::Zielonka,
    Algorithm::PriorityPromotion,
    Algorithm::TangleLearning,
    Algorithm::RecursiveTangleLearning,
    Algorithm::StrategyImprovement,
    Algorithm::SmallProgressMeasures,
];

/// Even wins 10, 20 and 30 by keeping to 10 and 20. Odd wins 40 and 50 on the cycle between them.
pub const DOOR: &str = "parity 50;
start 10;
10 4 0 20,40 \"hall\";
20 3 1 10,30 \"door\";
30 2 0 10,20;
40 5 1 30,50 \"cellar\";
50 0 0 40;
";

/// A game of up to `N` vertices under any conventions, with two arbitrary sets.
#[derive(Clone, Debug)]
pub struct Sample<const N: u32> {
    /// Priority, whether Odd owns it, and successors, which are taken modulo the number of rows.
    rows: Vec<(u32, bool, Vec<u32>)>,
    min_parity: bool,
    /// Whether ids and priorities are spread over 64 bits.
    sparse: bool,
    noise: u64,
}

impl<const N: u32> Arbitrary for Sample<N> {
    fn arbitrary(source: &mut Gen) -> Self {
        // The library's own integers favour a few special values.
        let mut below = |bound: u32| *source.choose(&Vec::from_iter(0..bound)).unwrap();
        let (n, dead_ends) = (1 + below(N), below(4) == 0);
        let priorities = 1 + below(2 * n);
        let row = |_| {
            let degree = if dead_ends { below(4) } else { 1 + below(3) };
            (below(priorities), below(2) == 1, (0..degree).map(|_| below(n)).collect())
        };
        let rows = (0..n).map(row).collect();
        let noise = (0..16).fold(0, |bits, _| bits << 4 | u64::from(below(16)));
        Sample { rows, min_parity: below(3) == 0, sparse: below(3) == 0, noise }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let mut smaller = Vec::new();
        for v in 0..self.rows.len() {
            let (mut fewer_rows, mut fewer_edges) = (self.clone(), self.clone());
            fewer_rows.rows.remove(v);
            smaller.extend((!fewer_rows.rows.is_empty()).then_some(fewer_rows));
            smaller.extend(fewer_edges.rows[v].2.pop().map(|_| fewer_edges));
        }
        Box::new(smaller.into_iter())
    }
}

impl<const N: u32> Sample<N> {
    pub fn game(&self) -> Game {
        let spread = |x: u32| u64::from(x) * if self.sparse { (1 << 55) + 1 } else { 1 };
        let (mut builder, n) = (Builder::new(), self.rows.len() as u32);
        for (v, (priority, odd, successors)) in self.rows.iter().enumerate().rev() {
            let owner = if *odd { Player::Odd } else { Player::Even };
            let successors = successors.iter().map(|w| spread(w % n));
            builder.vertex(spread(v as u32), spread(*priority), owner, successors);
        }
        let mut conventions = Conventions::default();
        conventions.min_parity = self.min_parity;
        conventions.dead_ends_lose = self.rows.iter().any(|row| row.2.is_empty());
        builder.finish(conventions).unwrap()
    }

    /// Two arbitrary bits for a vertex, from one of four independent draws.
    pub fn draw(&self, which: usize, v: usize) -> usize {
        (self.noise >> (16 * which + 2 * (v % 8)) & 3) as usize
    }

    /// A set that holds about `quarters` quarters of the vertices.
    pub fn set(&self, which: usize, quarters: usize) -> Vec<bool> {
        (0..self.rows.len()).map(|v| self.draw(which, v) < quarters).collect()
    }
}

pub fn parsed(text: &str) -> Game {
    parity::parse(text, Conventions::default(), &Limits::default()).unwrap()
}

pub fn solved(game: &Game, algorithm: Algorithm) -> Verified {
    parity::solve(game.clone(), algorithm, &Limits::default()).unwrap()
}

pub fn winners(verified: &Verified) -> Vec<Player> {
    let answer = Answer::of(verified).unwrap();
    answer.game().indices().map(|v| answer.winner(v).unwrap()).collect()
}

pub fn statement(verified: &Verified) -> &Statement {
    let checker::Statement::Parity(statement) = verified.statement() else { panic!() };
    statement
}

/// The rule that refuses a verified proof once its statement is altered and the file resealed.
pub fn refusal(verified: &Verified, alter: impl FnOnce(&mut Statement)) -> Option<&'static str> {
    let mut altered = statement(verified).clone();
    alter(&mut altered);
    let statement = checker::Statement::Parity(altered);
    let bytes = Certificate { statement, ..verified.certificate().clone() }.to_bytes().unwrap();
    let resealed = Certificate::from_bytes(&bytes).unwrap();
    checker::verify(resealed, &Lemmas::default(), None).err().map(|why| why.rule.name())
}
