//! The untrusted search for winners and moves.
//!
//! Dead ends and winning self-loops are settled first, and losing self-loops dropped. The rest is
//! solved one strongly connected component at a time, sinks first, by solvers that take turns.

mod algorithm;
pub(super) mod bits;
pub(super) mod components;
mod decomposition;
pub(super) mod graph;
mod improvement;
pub(super) mod lifting;
mod locality;
mod promotion;
pub(super) mod subgame;
mod tangles;
mod zielonka;

pub use algorithm::Algorithm;

use super::{Game, Player};
use crate::{Error, Limits};
use bits::VertexSet;
use components::Components;
use graph::{Graph, NONE};
use subgame::Subgame;
use zielonka::Zielonka;

/// Zielonka's algorithm ends within this many passes over most games, with no components needed.
const QUICK_PASSES: u64 = 24;
/// Limits are polled after this much work, which is about a millisecond.
const SLICE: u64 = 1 << 17;

/// A winner for each vertex, and a move for each that its winner owns. Other moves mean nothing.
pub(super) struct Regions {
    pub winners: Vec<Player>,
    pub moves: Vec<u32>,
    /// An order that proves the moves, if the solver has one at no cost.
    pub order: Option<Vec<u32>>,
}

/// An algorithm that can be paused, on a graph with no dead end.
trait Resumable {
    /// Does about one pass over the graph at most. Says whether the game is solved.
    fn step(&mut self) -> bool;
    /// The work so far, in edges looked at or their equivalent in time.
    fn work(&self) -> u64;
    /// The result, once.
    fn regions(&mut self) -> Regions;
}

/// The limits of a search, and the work that it may still do.
struct Effort<'a> {
    limits: &'a Limits,
    left: u64,
    unpolled: u64,
}

/// Solves a game. Past `effort` units of work, the result is undecided.
pub(super) fn regions(
    game: &Game,
    levels: &[u32],
    algorithm: Algorithm,
    effort: u64,
    limits: &Limits,
) -> Result<Regions, Error> {
    let wins_loop = |v: u32| game.owners[v as usize] == game.favoured(v);
    let graph = Graph::new(game, levels, |v, w| v != w || wins_loop(v));
    let mut effort = Effort { limits, left: effort, unpolled: 0 };
    let (unsolved, winners) = (Subgame::whole(&graph), vec![Player::Even; graph.len()]);
    let mut progress = Remainder { unsolved, winners, order: Some(Vec::new()) };
    let obvious = |v: u32| match graph.successors.of(v) {
        [] => Some((v, graph.owner(v).opponent(), NONE)),
        successors => successors.contains(&v).then(|| (v, graph.owner(v), v)),
    };
    progress.settle(graph.vertices().filter_map(obvious).collect());

    if algorithm == Algorithm::Auto {
        let mut zielonka = Zielonka::new(&graph, progress.unsolved.free.clone());
        if effort.run(&mut zielonka, QUICK_PASSES * graph.size())? {
            return Ok(progress.completed_by(zielonka.regions()));
        }
    }
    let (vertices, ends) = sinks_first(&graph, &progress.unsolved.free);
    let (mut numbers, mut begin) = (vec![NONE; graph.len()], 0);
    for end in ends {
        let component = vertices[begin..end].iter().copied();
        let mut left: Vec<u32> = component.filter(|&v| progress.unsolved.free.has(v)).collect();
        begin = end;
        if left.is_empty() {
            continue;
        }
        left.sort_unstable();
        let Regions { winners, moves, order } =
            take_turns(&graph.induced(&left, &mut numbers), algorithm, &mut effort)?;
        progress.order.take_if(|_| order.is_none());
        let vertex = |number: u32| left.get(number as usize).copied().unwrap_or(NONE);
        let solved = |at: u32| (vertex(at), winners[at as usize], vertex(moves[at as usize]));
        let order = order.unwrap_or_else(|| (0..left.len() as u32).collect());
        progress.settle(order.into_iter().map(solved).collect());
    }
    let Remainder { unsolved, winners, order } = progress;
    Ok(Regions { winners, moves: unsolved.moves, order })
}

/// The part of a game that is solved, and the subgame that is left.
struct Remainder<'a> {
    unsolved: Subgame<'a>,
    winners: Vec<Player>,
    /// The solved vertices, while every solver has given an order.
    order: Option<Vec<u32>>,
}

impl Remainder<'_> {
    /// Removes vertices, each given with its winner and move, and all that their winners attract.
    fn settle(&mut self, solved: Vec<(u32, Player, u32)>) {
        for player in [Player::Even, Player::Odd] {
            let mut won = Vec::new();
            for &(v, _, next) in solved.iter().filter(|&&(_, winner, _)| winner == player) {
                self.unsolved.take(v, next, &mut won);
            }
            self.unsolved.attract(player, &mut won, 0);
            won.iter().for_each(|&v| self.winners[v as usize] = player);
            self.order.iter_mut().for_each(|order| order.extend(&won));
        }
    }

    /// Joins this to a solution of all that is left.
    fn completed_by(self, Regions { mut winners, mut moves, order }: Regions) -> Regions {
        let Remainder { unsolved, .. } = &self;
        for v in unsolved.graph.vertices().filter(|&v| !unsolved.free.has(v)).map(|v| v as usize) {
            (winners[v], moves[v]) = (self.winners[v], unsolved.moves[v]);
        }
        let order = self.order.zip(order).map(|(first, rest)| [first, rest].concat());
        Regions { winners, moves, order }
    }
}

/// The vertices of a set by component, and where each component ends.
fn sinks_first(graph: &Graph, set: &VertexSet) -> (Vec<u32>, Vec<usize>) {
    let members: Vec<u32> = graph.vertices().filter(|&v| set.has(v)).collect();
    let (mut vertices, mut ends) = (Vec::with_capacity(members.len()), Vec::new());
    let successors = |v| graph.successors.of(v);
    Components::new(graph.len()).each(&members, successors, |component| {
        vertices.extend(component);
        ends.push(vertices.len());
    });
    (vertices, ends)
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
        Algorithm::PriorityPromotion => Box::new(promotion::Promotion::new(graph)),
        Algorithm::TangleLearning => Box::new(tangles::TangleLearning::new(graph)),
        Algorithm::StrategyImprovement => Box::new(improvement::Improvement::new(graph)),
        Algorithm::SmallProgressMeasures => {
            Box::new(lifting::ProgressMeasures::new(graph, limits)?)
        }
    })
}

/// Runs the chosen algorithms in turns, each resuming where it paused, until one ends.
fn take_turns(graph: &Graph, algorithm: Algorithm, effort: &mut Effort) -> Result<Regions, Error> {
    use Algorithm::{PriorityPromotion, StrategyImprovement, TangleLearning, Zielonka};
    let team = match algorithm {
        Algorithm::Auto => &[TangleLearning, PriorityPromotion, Zielonka, StrategyImprovement][..],
        _ => &[algorithm],
    };
    let (mut solvers, mut allowance) = (Vec::new(), QUICK_PASSES * graph.size());
    loop {
        for (turn, &algorithm) in team.iter().enumerate() {
            if turn == solvers.len() {
                solvers.push(start(graph, algorithm, effort.limits)?);
            }
            if effort.run(solvers[turn].as_mut(), allowance)? {
                return Ok(solvers[turn].regions());
            }
        }
        allowance = allowance.saturating_add(allowance / 4);
    }
}

impl Effort<'_> {
    /// Runs a solver until it has done `allowance` work in all. Says whether it ended.
    fn run(&mut self, solver: &mut dyn Resumable, allowance: u64) -> Result<bool, Error> {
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
