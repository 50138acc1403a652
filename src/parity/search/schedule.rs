//! Shares the time among algorithms, since each has games on which it is hopeless.
//!
//! They take turns, and each resumes where it paused. One that keeps settling vertices keeps its
//! turn. Everything is counted in work and not by the clock, so a game always gets the same proof.

use super::bits::VertexSet;
use super::graph::Graph;
use super::improvement::Improvement;
use super::lifting::ProgressMeasures;
use super::promotion::Promotion;
use super::recursion::RecursiveTangleLearning;
use super::tangles::TangleLearning;
use super::zielonka::Zielonka;
use super::{Algorithm, Regions, Resumable};
use crate::{Error, Limits};

/// Zielonka's algorithm ends within this many passes over most games, with no components needed.
pub(super) const QUICK_PASSES: u64 = 24;
/// An algorithm keeps its turn while it settles vertices at a pace that ends in this many passes.
const STEADY_PASSES: u64 = 1024;
/// It keeps its turn up to this many times as long, since another may still be far quicker.
const LONGEST_TURN: u64 = 8;
/// Limits are polled after this much work, which is about a millisecond.
const SLICE: u64 = 1 << 17;

/// An algorithm's turn in the early rounds and in the late ones, in passes over the game.
struct Share {
    algorithm: Algorithm,
    early: u64,
    late: u64,
}

/// Tangle learning ends at once on most games that are hard for the others, so it goes first.
/// Zielonka's algorithm is the best on sparse random games, where it took up to √n passes in trials,
/// and the early rounds give it that many. A game that outlasts them is likely built against it.
/// Promotion solves those that are built against tangle learning too, but needs many passes.
const TEAM: [Share; 4] = [
    Share { algorithm: Algorithm::RecursiveTangleLearning, early: 32, late: 8 },
    Share { algorithm: Algorithm::PriorityPromotion, early: 32, late: 20 },
    Share { algorithm: Algorithm::Zielonka, early: 96, late: 2 },
    Share { algorithm: Algorithm::StrategyImprovement, early: 16, late: 3 },
];

/// The limits of a search, and the work that it may still do.
pub(super) struct Effort<'a> {
    limits: &'a Limits,
    left: u64,
    unpolled: u64,
}

struct Contender<'a> {
    solver: Box<dyn Resumable + 'a>,
    /// The work at which its turn ends.
    allowance: u64,
}

/// Runs the chosen algorithm, or all of the team in turns, until one ends.
pub(super) fn take_turns(
    graph: &Graph,
    algorithm: Algorithm,
    effort: &mut Effort,
) -> Result<Regions, Error> {
    let alone = [Share { algorithm, early: QUICK_PASSES, late: QUICK_PASSES }];
    let team = if algorithm == Algorithm::Auto { &TEAM[..] } else { &alone };
    let mut contenders = Vec::new();
    let mut early_rounds = 1 + graph.len().isqrt() / 64;
    loop {
        for (turn, share) in team.iter().enumerate() {
            let passes = if early_rounds > 0 { share.early } else { share.late };
            if turn == contenders.len() {
                let solver = start(graph, share.algorithm, effort.limits)?;
                contenders.push(Contender { solver, allowance: 0 });
            }
            if contenders[turn].take_turn(graph, passes, effort)? {
                return Ok(contenders[turn].solver.regions());
            }
        }
        early_rounds = early_rounds.saturating_sub(1);
    }
}

impl Contender<'_> {
    /// Says whether the game is solved. Settled vertices pay for the work that found them and for
    /// no more, so an algorithm that stalls after a good start soon gives way.
    fn take_turn(
        &mut self,
        graph: &Graph,
        passes: u64,
        effort: &mut Effort,
    ) -> Result<bool, Error> {
        let (solver, turn) = (self.solver.as_mut(), passes * graph.size());
        let pay = STEADY_PASSES * graph.size() / graph.len() as u64;
        self.allowance += turn;
        let last = self.allowance + (LONGEST_TURN - 1) * turn;
        while solver.work() < self.allowance {
            let (work, settled) = (solver.work(), solver.settled());
            if effort.run(solver, self.allowance)? {
                return Ok(true);
            }
            let earned = pay * (solver.settled() - settled) as u64;
            self.allowance = last.min(self.allowance + earned.min(solver.work() - work));
        }
        Ok(false)
    }
}

fn start<'a>(
    graph: &'a Graph<'a>,
    algorithm: Algorithm,
    limits: &Limits,
) -> Result<Box<dyn Resumable + 'a>, Error> {
    Ok(match algorithm {
        Algorithm::Auto | Algorithm::Zielonka => {
            Box::new(Zielonka::new(graph, VertexSet::from_fn(graph.len(), |_| true)))
        }
        Algorithm::PriorityPromotion => Box::new(Promotion::new(graph)),
        Algorithm::TangleLearning => Box::new(TangleLearning::new(graph)),
        Algorithm::RecursiveTangleLearning => Box::new(RecursiveTangleLearning::new(graph)),
        Algorithm::StrategyImprovement => Box::new(Improvement::new(graph)),
        Algorithm::SmallProgressMeasures => Box::new(ProgressMeasures::new(graph, limits)?),
    })
}

impl<'a> Effort<'a> {
    pub(super) fn new(work: u64, limits: &'a Limits) -> Effort<'a> {
        Effort { limits, left: work, unpolled: 0 }
    }

    /// Runs a solver until it has done `allowance` work in all. Says whether it ended.
    pub(super) fn run(
        &mut self,
        solver: &mut dyn Resumable,
        allowance: u64,
    ) -> Result<bool, Error> {
        let mut before = solver.work();
        while before < allowance {
            let solved = solver.step();
            let spent = solver.work() - before;
            (before, self.unpolled) = (before + spent, self.unpolled + spent);
            let exhausted = || Error::undecided("the search reached its bound on work");
            self.left = self.left.checked_sub(spent).ok_or_else(exhausted)?;
            if self.unpolled >= SLICE {
                self.unpolled = 0;
                self.limits.poll()?;
            }
            if solved {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
