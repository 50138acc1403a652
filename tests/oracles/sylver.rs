//! Sylver Coinage straight from its definition, with no theorem and nothing from the solvers.
//!
//! A finite position is its list of legal moves. An infinite one cannot be searched, so a claim
//! about it is compared with all the finite positions that a move up to a bound leads to.

use certamen::checker::sylver::{Claim, Family, Kind, Outcome, Statement};
use std::cell::RefCell;
use std::collections::HashMap;

/// Moves of an infinite position are followed up to here, and a family this far past its start.
const FAR: u32 = 120;
/// A position with a larger legal move is too large.
const LARGEST: u32 = 1_200;
/// So is a statement that needs more new positions than this.
const POSITIONS: usize = 60_000;

thread_local! {
    static SHARED: RefCell<Oracle> = RefCell::default();
}

/// False if the statement is refuted. True if it holds, which for an infinite claim means as far as
/// it was unfolded. None if it is too large.
pub fn holds(statement: &Statement) -> Option<bool> {
    holds_within(statement, POSITIONS)
}

/// As [`holds`], for a statement that needs at most so many new positions.
pub fn holds_within(statement: &Statement, positions: usize) -> Option<bool> {
    with(|oracle| {
        oracle.most = oracle.known.len() + positions;
        let verdicts: Vec<_> = statement.claims.iter().map(|claim| oracle.claim(claim)).collect();
        all(verdicts)
    })
}

/// The winning moves of a finite position, or None if it is too large or not finite.
#[allow(dead_code, reason = "each test program uses its own part")]
pub fn winning_moves(numbers: &[u32]) -> Option<Vec<u32>> {
    let legal = legal_moves(numbers)?;
    let mut winners = Vec::new();
    for &number in &legal {
        winners.extend(with(|oracle| oracle.is_p(&after(&legal, number)))?.then_some(number));
    }
    Some(winners)
}

/// Whether a finite position is P, or None if it is too large or not finite.
#[allow(dead_code, reason = "each test program uses its own part")]
pub fn is_p(numbers: &[u32]) -> Option<bool> {
    with(|oracle| oracle.is_p(&legal_moves(numbers)?))
}

/// For each number below the bound, whether it is a sum of the given ones.
pub fn sums(numbers: &[u32], bound: u32) -> Vec<bool> {
    let mut sums = vec![true];
    for n in 1..bound {
        sums.push(numbers.iter().any(|&g| 0 < g && g <= n && sums[(n - g) as usize]));
    }
    sums
}

/// The legal moves, 1 included, if they end soon enough.
pub fn legal_moves(numbers: &[u32]) -> Option<Vec<u32>> {
    let least = numbers.iter().copied().filter(|&n| n > 0).min().filter(|&n| n <= LARGEST)?;
    let sums = sums(numbers, LARGEST + least + 1);
    let legal: Vec<u32> = (0..).zip(sums).filter(|&(_, sum)| !sum).map(|(n, _)| n).collect();
    // After a run of sums as long as the least number, every number is a sum.
    legal.last().is_none_or(|&last| last <= LARGEST).then_some(legal)
}

/// The moves that are still legal after one of them.
pub fn after(legal: &[u32], number: u32) -> Vec<u32> {
    let mut stays = vec![false; legal.last().map_or(0, |&last| last as usize + 1)];
    for &n in legal {
        stays[n as usize] = n < number || stays[(n - number) as usize];
    }
    legal.iter().copied().filter(|&n| stays[n as usize]).collect()
}

fn with<T>(ask: impl FnOnce(&mut Oracle) -> T) -> T {
    SHARED.with_borrow_mut(|oracle| {
        if oracle.known.len() > 10 * POSITIONS {
            oracle.known.clear();
        }
        oracle.most = oracle.known.len() + POSITIONS;
        ask(oracle)
    })
}

/// False if any is; otherwise true if all are.
fn all(verdicts: Vec<Option<bool>>) -> Option<bool> {
    if verdicts.contains(&Some(false)) {
        Some(false)
    } else {
        verdicts.into_iter().try_fold(true, |_, v| v)
    }
}

#[derive(Default)]
struct Oracle {
    known: HashMap<Vec<u32>, bool>,
    most: usize,
}

impl Oracle {
    /// P: 1 has not been named, and no legal move leads to a P-position.
    fn is_p(&mut self, legal: &[u32]) -> Option<bool> {
        if let Some(&known) = self.known.get(legal) {
            return Some(known);
        }
        (self.known.len() < self.most).then_some(())?;
        let mut is_p = legal.contains(&1);
        for &number in legal {
            is_p = is_p && !self.is_p(&after(legal, number))?;
        }
        self.known.insert(legal.to_vec(), is_p);
        Some(is_p)
    }

    fn claim(&mut self, claim: &Claim) -> Option<bool> {
        match claim {
            Claim::P(position) => self.outcome(position, Outcome::P),
            Claim::N { position, winning_moves, complete } => {
                let mut verdicts = vec![Some(true)];
                for &winner in winning_moves {
                    let legal = (winner <= 100 * LARGEST)
                        .then(|| !sums(position, winner + 1)[winner as usize]);
                    verdicts
                        .extend([legal, self.outcome(&with_number(position, winner), Outcome::P)]);
                }
                if winning_moves.is_empty() {
                    verdicts.push(self.outcome(position, Outcome::N));
                }
                if *complete {
                    verdicts
                        .push(self.winner(position, winning_moves).map(|other| other.is_none()));
                }
                all(verdicts)
            }
            Claim::Family(family) => self.family(family),
            Claim::Every(kind) => self.kind(*kind),
            _ => None,
        }
    }

    /// The small positions of a kind.
    fn kind(&mut self, kind: Kind) -> Option<bool> {
        let (positions, claimed): (Vec<Vec<u32>>, _) = match kind {
            Kind::PrimeOpening => (vec![vec![5]], Outcome::P),
            Kind::CoprimePair => {
                let pairs = (4..10).flat_map(|n| (1..n).map(move |m| vec![m, n]));
                (pairs.filter(|pair| legal_moves(pair).is_some()).collect(), Outcome::N)
            }
            Kind::PairedPosition => {
                let evens = [[2, 3], [4, 6], [10, 14], [18, 22], [26, 30]];
                let with = |j: u32| evens.map(|[a, b]| vec![8, 12, a, b, 4 * j + 1, 4 * j + 3]);
                ((1..6).flat_map(with).collect(), Outcome::P)
            }
            _ => return None,
        };
        all(positions.iter().map(|position| self.outcome(position, claimed)).collect())
    }

    fn family(&mut self, family: &Family) -> Option<bool> {
        let Family { fixed, offsets, from, step, outcome, exceptions } = family;
        let other = if *outcome == Outcome::P { Outcome::N } else { Outcome::P };
        let end = fixed.iter().chain(exceptions).fold(*from, |a, &b| a.max(b)).checked_add(FAR)?;
        let mut verdicts = Vec::new();
        for x in (*from..end.min(LARGEST)).step_by((*step).max(1) as usize) {
            let terms: Option<Vec<u32>> =
                offsets.iter().map(|&o| x.checked_add_signed(o)).collect();
            let claimed = if exceptions.contains(&x) { other } else { *outcome };
            verdicts.extend(self.outcome(&[fixed.clone(), terms?].concat(), claimed));
        }
        (!verdicts.is_empty()).then(|| !verdicts.contains(&false))
    }

    fn outcome(&mut self, numbers: &[u32], claimed: Outcome) -> Option<bool> {
        if let Some(legal) = legal_moves(numbers) {
            return Some(self.is_p(&legal)? == (claimed == Outcome::P));
        }
        match (self.winner(numbers, &[])?, claimed) {
            (Some(_), _) => Some(claimed == Outcome::N),
            (None, Outcome::P) => Some(true),
            // The winning move may lie beyond the bound.
            (None, Outcome::N) => None,
        }
    }

    /// A move outside a list that leaves a finite P-position. None if no move could be compared.
    fn winner(&mut self, numbers: &[u32], listed: &[u32]) -> Option<Option<u32>> {
        let finite = legal_moves(numbers);
        let sums = sums(numbers, FAR);
        let moves =
            finite.clone().unwrap_or_else(|| (1..FAR).filter(|&n| !sums[n as usize]).collect());
        let mut compared = finite.is_some();
        for number in moves.into_iter().filter(|number| !listed.contains(number)) {
            match legal_moves(&with_number(numbers, number)).and_then(|legal| self.is_p(&legal)) {
                Some(true) => return Some(Some(number)),
                Some(false) => compared |= number > 1,
                None if finite.is_some() => return None,
                None => {}
            }
        }
        compared.then_some(None)
    }
}

fn with_number(numbers: &[u32], number: u32) -> Vec<u32> {
    [numbers, &[number]].concat()
}
