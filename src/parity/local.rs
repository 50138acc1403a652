//! Decides one vertex from as little of the game around it as will do.
//!
//! A part of the game grows outwards from the vertex. It is solved once for each player, as if they
//! lost wherever play leaves it, so that what they win there they win in the whole game. Their
//! winning moves are then held, and the part does not grow along the edges that these pass over.

use super::certify::{self, Kept};
use super::search::graph::{self, NONE};
use super::search::{self, Regions};
use super::{Algorithm, Audit, Claim, Game, Player, solve};
use crate::checker::Verified;
use crate::checker::parity::Proof;
use crate::{Error, Limits};

/// The first part has about this many edges.
const FIRST_EDGES: usize = 8;
/// Each part is this many times larger than the last, so that all before it cost little.
const GROWTH: usize = 4;
/// A part that play can leave is given up after this many passes. It may be harder than the game.
const PASSES: u64 = 256;

/// Proves who wins from one vertex, by the part of their strategy that play from there can reach.
///
/// The claim is an audit, about the whole game, of the partial solution that names just that part.
pub fn solve_from(
    game: Game,
    from: u32,
    algorithm: Algorithm,
    limits: &Limits,
) -> Result<Verified, Error> {
    game.ensure_solvable()?;
    if from as usize >= game.vertex_count() {
        return Err(Error::input(format!("the game has no vertex of index {from}")));
    }
    limits.enter("solve");
    let mut explorer = Explorer { game: &game, from, held: vec![NONE; game.vertex_count()] };
    let winner = explorer.decide(algorithm, limits)?;

    limits.enter("certify");
    let (mut winners, mut moves) = (vec![None; game.ids.len()], vec![NONE; game.ids.len()]);
    for v in explorer.part(usize::MAX).vertices.into_iter().map(|v| v as usize) {
        (winners[v], moves[v]) = (Some(winner), explorer.held[v]);
    }
    let levels = graph::levels(&game);
    let kept = Kept { game: &game, levels: &levels, winners: &winners, moves: &moves };
    // Moves that lose get any order, and the checker's refusal.
    let order = kept.order().unwrap_or_else(|_| game.indices().collect());
    let solution = certify::assemble(winners.clone(), &moves, order);
    let moves = solution.moves.iter().map(|next| next.map(|w| game.ids[w as usize])).collect();
    let audit = Audit { winners, moves, partial: true, fault: None, regions: None };
    let proof = Proof { solution: Some(solution), counter: None };
    solve::verify(game, Claim::Audit(audit), proof, limits)
}

struct Explorer<'a> {
    game: &'a Game,
    from: u32,
    /// A winning move at each vertex that its owner is known to win, and [`NONE`] elsewhere.
    held: Vec<u32>,
}

/// The vertices nearest to the first, as a game of their own.
struct Part {
    game: Game,
    /// For each vertex of the part, that of the whole game.
    vertices: Vec<u32>,
    /// So many vertices have their edges. The others are the border, and are dead ends.
    inner: usize,
}

impl Explorer<'_> {
    fn decide(&mut self, algorithm: Algorithm, limits: &Limits) -> Result<Player, Error> {
        let mut edges = FIRST_EDGES;
        loop {
            let mut part = self.part(edges);
            let levels = graph::levels(&part.game);
            if part.inner == part.vertices.len() {
                let regions = search::regions(&part.game, &levels, algorithm, u64::MAX, limits)?;
                self.hold(&part, &regions, regions.winners[0]);
                return Ok(regions.winners[0]);
            }
            let effort = PASSES * (part.vertices.len() + part.game.successors.len()) as u64;
            for player in [Player::Even, Player::Odd] {
                part.game.owners[part.inner..].fill(player);
                let result = search::regions(&part.game, &levels, algorithm, effort, limits);
                limits.poll()?;
                let Ok(regions) = result else { continue };
                self.hold(&part, &regions, player);
                if regions.winners[0] == player {
                    return Ok(player);
                }
            }
            // Two solves of much of the game would cost more than one of all that is in reach.
            let is_small = edges < self.game.successors.len() / (GROWTH * GROWTH);
            edges = if is_small { edges * GROWTH } else { usize::MAX };
        }
    }

    /// Explores breadth first, until it has this many edges or all that play can reach.
    fn part(&self, edges: usize) -> Part {
        // A vertex's number in the part, from 1. Pages of zeros cost nothing until they are used.
        let mut numbers = vec![0u32; self.held.len()];
        numbers[self.from as usize] = 1;
        let (mut vertices, mut ends, mut successors) = (vec![self.from], Vec::new(), Vec::new());
        while let Some(&v) = vertices.get(ends.len()).filter(|_| successors.len() < edges) {
            let onward = match &self.held[v as usize] {
                &NONE => self.game.successors_of(v),
                next => std::slice::from_ref(next),
            };
            for &w in onward {
                if numbers[w as usize] == 0 {
                    vertices.push(w);
                    numbers[w as usize] = vertices.len() as u32;
                }
                successors.push(numbers[w as usize] - 1);
            }
            ends.push(successors.len() as u32);
        }
        let inner = ends.len();
        ends.resize(vertices.len(), successors.len() as u32);
        let game = Game {
            ids: (0..vertices.len() as u64).collect(),
            priorities: vertices.iter().map(|&v| self.game.priorities[v as usize]).collect(),
            owners: vertices.iter().map(|&v| self.game.owners[v as usize]).collect(),
            ends,
            successors,
            min_parity: self.game.min_parity,
            ..Game::default()
        };
        Part { game, vertices, inner }
    }

    /// Holds the moves by which a player wins in a part.
    fn hold(&mut self, part: &Part, regions: &Regions, player: Player) {
        for (at, &v) in part.vertices[..part.inner].iter().enumerate() {
            if regions.winners[at] == player && part.game.owners[at] == player {
                self.held[v as usize] = part.vertices[regions.moves[at] as usize];
            }
        }
    }
}
