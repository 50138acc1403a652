//! Sylver Coinage for a solver under test: a position in, an outcome or winning moves out.

mod claim;
mod row;

pub(crate) use row::PositionRow;

use super::solver::{FailureKind, Graded, Protocol, SizeFlag};
use super::{Checkable, Judgement, is_outcome, only_line};
use crate::sylver::{self, Position};
use crate::{Error, Limits, subject};
use claim::PositionClaim;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

/// An infinite position is the double of a position of at most this genus.
const HALF_GENUS: usize = 6;
/// A failure in an infinite position is followed into options of at most this genus, since a larger
/// one may fail for another reason. Moves above twice the genus cannot give one.
const OPTION_GENUS: u32 = 24;

pub(crate) struct Sylver {
    /// Whether a list of winning moves must be complete.
    pub all_moves: bool,
    pub infinite: bool,
}

impl Protocol for Sylver {
    type Case = Position;

    const GAME: &'static str = "sylver";
    const CASE_FILE: &'static str = "position.txt";
    const EXHAUSTIVE: SizeFlag = SizeFlag { default: 7, most: 20 };
    const MAX_SIZE: SizeFlag = SizeFlag { default: 16, most: 200 };

    fn tiny(&self, genus: usize) -> impl Iterator<Item = Position> + Send {
        // The game is over once 1 is named, so solvers need not accept {1}.
        let of_genus = |genus: u32| {
            Position::up_to_genus(genus)
                .filter(move |position| position.genus() == Some(genus.into()))
        };
        (1..=genus as u32).flat_map(of_genus)
    }

    fn random(&self, genus: usize, random: &mut ChaCha8Rng) -> Position {
        if self.infinite && random.random_bool(0.2) {
            loop {
                let half = played_out(random.random_range(1..=HALF_GENUS.min(genus)), random);
                if half.is_symmetric() {
                    return position(half.generators().iter().map(|generator| 2 * generator));
                }
            }
        }
        played_out(genus, random)
    }

    /// Two coprime numbers, whose winning moves no theorem gives, and positions with a 4.
    fn hard(&self, genus: usize) -> Vec<Position> {
        let numbers = move |from: u32| from..=2 * genus as u32 + 1;
        let pairs = numbers(2).flat_map(|a| numbers(a + 1).map(move |b| position([a, b])));
        let odd = move |from: u32| numbers(from).step_by(2);
        let fours = odd(5).flat_map(|q| odd(q + 2).step_by(2).map(move |x| position([4, q, x])));
        let small = |position: &Position| position.genus().is_some_and(|g| g <= genus as u64);
        let mut positions: Vec<Position> = pairs.chain(fours).filter(small).collect();
        positions.sort_by_key(Position::genus);
        positions
    }

    /// The options. Each is a larger semigroup, and no chain of those is endless.
    fn simpler(&self, position: &Position) -> impl Iterator<Item = Position> {
        let most = position.genus().map_or(OPTION_GENUS, |genus| genus.min(1000) as u32);
        let moves = position.legal_moves().skip(1).take_while(|&number| number <= 2 * most + 1);
        let mut options: Vec<Position> = moves.flat_map(|number| position.after(number)).collect();
        options.retain(|option| option.genus().is_none_or(|genus| genus <= most.into()));
        options.sort_by_key(|option| option.genus().unwrap_or(u64::MAX));
        options.into_iter()
    }

    fn size(&self, position: &Position) -> (Option<usize>, String) {
        let genus = position.genus().map(|genus| genus as usize);
        (genus, genus.map_or("an infinite position".into(), |genus| format!("genus {genus}")))
    }

    fn input(&self, position: &Position) -> String {
        Vec::from_iter(position.generators().iter().map(u32::to_string)).join(",") + "\n"
    }

    fn parse(&self, text: &str, _: &Limits) -> Result<Position, Error> {
        sylver::parse(text)
    }

    fn flag(&self) -> Option<&'static str> {
        self.all_moves.then_some("--all-moves")
    }

    fn judge(&self, position: &Position, answer: &str, limits: &Limits) -> Result<Graded, Error> {
        let line = only_line(answer)?;
        let (first, rest) = line.split_once([' ', '\t', ':', ',', ';']).unwrap_or((line, ""));
        let outcome = is_outcome(first).then(|| subject::sylver_outcome(first)).transpose()?;
        let moves = claim::moves(if outcome.is_some() { rest } else { line })?;
        let claim = PositionClaim::new(outcome, moves, self.all_moves);
        Ok((PositionRow::new(position.clone(), claim).judge_afresh(limits)?, FailureKind::Wrong))
    }

    fn solve(&self, position: &Position, limits: &Limits) -> Result<Judgement, Error> {
        PositionRow::new(position.clone(), PositionClaim::default()).judge_afresh(limits)
    }
}

fn position(numbers: impl IntoIterator<Item = u32>) -> Position {
    Position::new(numbers).expect("the numbers are small and positive")
}

/// A position of this genus, reached by random moves. The largest move lowers the genus by one,
/// so there is always one that does not overshoot.
fn played_out(genus: usize, random: &mut ChaCha8Rng) -> Position {
    let (genus, top) = (genus as u64, 2 * genus as u32 + 1);
    // No position of this genus has a gap from `top` on, so all those numbers are named first.
    let mut current = position(top..2 * top);
    while current.genus() > Some(genus) {
        let moves: Vec<u32> = current.legal_moves().skip(1).collect();
        let next = current.after(moves[random.random_range(0..moves.len())]);
        let next = next.expect("the numbers are small and positive");
        if next.genus() >= Some(genus) {
            current = next;
        }
    }
    current
}
