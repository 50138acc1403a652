//! Zielonka's recursive algorithm, with its calls on the heap.
//!
//! Each player has a stack of the vertices that they win in the calls that are under way. A call
//! owns the tops of both stacks, and leaves its whole subgame there when it returns. Only a head
//! can be the first vertex that the opponent attracts back, so a return looks at the heads alone.
//!
//! The stacks are the certificate's order too: an attracted vertex moves down its stack, and a head
//! stays among its call's vertices, of which none after it is higher.

use super::bits::VertexSet;
use super::graph::{Graph, NONE, Ranked};
use super::subgame::Subgame;
use super::{Regions, Resumable};
use crate::parity::Player;

pub(super) struct Zielonka<'a> {
    subgame: Subgame<'a>,
    descending: Vec<Ranked>,
    cursor: usize,
    /// How many vertices there are to solve.
    size: usize,
    won: [Vec<u32>; 2],
    /// Twice a vertex's height in its winner's stack, from 1, plus that winner. Others have 0.
    places: Vec<u32>,
    calls: Vec<Call>,
}

struct Call {
    player: Player,
    heads: u32,
    cursor: u32,
    /// The heights of the two stacks when the call began.
    floors: [u32; 2],
}

impl<'a> Zielonka<'a> {
    pub(super) fn new(graph: &'a Graph<'a>, free: VertexSet) -> Zielonka<'a> {
        let mut descending = graph.descending();
        descending.retain(|ranked| free.has(ranked.vertex()));
        Zielonka {
            subgame: Subgame::new(graph, free),
            size: descending.len(),
            descending,
            cursor: 0,
            won: [Vec::new(), Vec::new()],
            places: vec![0; graph.len()],
            calls: Vec::new(),
        }
    }

    fn attract(&mut self, player: Player, from: usize) {
        let won = &mut self.won[player as usize];
        self.subgame.attract(player, won, from);
        for (&v, height) in won[from..].iter().zip(from as u32 + 1..) {
            self.places[v as usize] = height << 1 | player as u32;
        }
    }

    fn descend(&mut self) {
        let floors = [0, 1].map(|player| self.won[player].len() as u32);
        let skipped = self.descending[self.cursor..].iter();
        let skipped = skipped.take_while(|v| !self.subgame.free.has(v.vertex())).count();
        self.subgame.work += skipped as u64 / 4;
        self.cursor += skipped;
        let (player, cursor) = (self.descending[self.cursor].favoured(), self.cursor as u32);
        let won = &mut self.won[player as usize];
        self.subgame.take_heads(&self.descending, &mut self.cursor, won);
        let floor = floors[player as usize];
        self.calls.push(Call { player, heads: won.len() as u32 - floor, cursor, floors });
        self.attract(player, floor as usize);
    }

    /// Ends a call whose inner game is solved. If the opponent can take heads, all that they then
    /// attract is theirs, and the rest is freed to be solved again.
    fn ascend(&mut self, Call { player, heads, cursor, floors }: Call) {
        let (graph, opponent) = (self.subgame.graph, player.opponent());
        let is_won_by = |winner: Player, v: u32| {
            let place = self.places[v as usize];
            place & 1 == winner as u32 && place >> 1 > floors[winner as usize]
        };
        let floor = floors[player as usize] as usize;
        let mut lost = Vec::new();
        for &head in &self.won[player as usize][floor..floor + heads as usize] {
            let (owner, successors) = (graph.owner(head), graph.successors.of(head));
            let next = successors.iter().copied().find(|&w| is_won_by(owner, w));
            self.subgame.moves[head as usize] = next.unwrap_or(NONE);
            self.subgame.work += 1 + successors.len() as u64;
            if next.is_some() == (owner == opponent) {
                lost.push((head, next.unwrap_or(NONE)));
            }
        }
        if lost.is_empty() {
            return;
        }
        self.subgame.release(&mut self.won[player as usize], floor);
        let won = &mut self.won[opponent as usize];
        let from = won.len();
        lost.into_iter().for_each(|(head, next)| self.subgame.take(head, next, won));
        self.attract(opponent, from);
        self.cursor = cursor as usize;
    }
}

impl Resumable for Zielonka<'_> {
    fn step(&mut self) -> bool {
        if self.won[0].len() + self.won[1].len() < self.size {
            self.descend();
        } else if let Some(call) = self.calls.pop() {
            self.ascend(call);
        } else {
            return true;
        }
        false
    }

    fn work(&self) -> u64 {
        self.subgame.work
    }

    fn regions(&mut self) -> Regions {
        let winners = self.places.iter().map(|&place| Player::favoured_by(place.into())).collect();
        let moves = std::mem::take(&mut self.subgame.moves);
        Regions { winners, moves, order: Some(self.won.concat()) }
    }
}
