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
mod recursion;
mod schedule;
pub(super) mod subgame;
mod tangles;
mod zielonka;

pub use algorithm::Algorithm;

use super::{Game, Player};
use crate::{Error, Limits};
use bits::VertexSet;
use components::Components;
use graph::{Graph, NONE};
use schedule::{Effort, QUICK_PASSES, take_turns};
use subgame::Subgame;
use zielonka::Zielonka;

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
    /// How many vertices are solved for good, where that should prolong the algorithm's turn.
    fn settled(&self) -> usize {
        0
    }
    /// The result, once.
    fn regions(&mut self) -> Regions;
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
    let mut effort = Effort::new(effort, limits);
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
