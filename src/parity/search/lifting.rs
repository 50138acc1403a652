//! Jurdziński's small progress measures (STACS 2000), lifted to their least fixed point.
//!
//! A tuple has a count for each level that favours the opponent, the highest first. Lifting a lost
//! vertex to the top is slow, so the solver lifts both players' measures in turns, and whatever has
//! come to rest in one goes to the top in the other.

use super::graph::{Graph, NONE};
use super::{Regions, Resumable};
use crate::parity::Player;
use crate::{Error, Limits};
use std::collections::VecDeque;

/// One player's measure.
pub(in crate::parity) struct Lifting<'a> {
    graph: &'a Graph<'a>,
    player: Player,
    /// The number of vertices that each component counts.
    bounds: Vec<u32>,
    /// For each vertex, how many components are at or above its level.
    compared: Vec<u32>,
    tuples: Vec<u32>,
    top: Vec<bool>,
    moves: Vec<u32>,
    /// The vertices that may need lifting.
    queue: VecDeque<u32>,
    queued: Vec<bool>,
    work: u64,
}

pub(super) struct ProgressMeasures<'a>([Lifting<'a>; 2]);

impl<'a> Lifting<'a> {
    /// The zero measure. With `merged`, levels with none of the other parity between them share a
    /// component.
    pub fn new(
        graph: &'a Graph<'a>,
        player: Player,
        merged: bool,
        limits: &Limits,
    ) -> Result<Lifting<'a>, Error> {
        let (mut bounds, mut compared) = (Vec::new(), vec![0; graph.len()]);
        let mut previous = None;
        for ranked in graph.descending() {
            let level = graph.levels[ranked.vertex() as usize];
            let class = Some(if merged { level & 1 } else { level });
            if ranked.favoured() != player {
                bounds.extend((previous != class).then_some(0));
                *bounds.last_mut().expect("a component was begun") += 1;
            }
            (previous, compared[ranked.vertex() as usize]) = (class, bounds.len() as u32);
        }
        let counts = graph.len().saturating_mul(bounds.len());
        if counts > 1 << 20 {
            limits.reserve(counts.saturating_mul(8))?;
        }
        Ok(Lifting {
            graph,
            player,
            bounds,
            compared,
            tuples: vec![0; counts],
            top: vec![false; graph.len()],
            moves: vec![NONE; graph.len()],
            queue: graph.vertices().collect(),
            queued: vec![true; graph.len()],
            work: 0,
        })
    }

    pub fn tuple(&self, v: u32) -> &[u32] {
        &self.tuples[v as usize * self.bounds.len()..][..self.bounds.len()]
    }

    /// Declares a vertex lost.
    pub fn raise_to_top(&mut self, v: u32) {
        if !std::mem::replace(&mut self.top[v as usize], true) {
            self.wake_predecessors(v);
        }
    }

    fn wake_predecessors(&mut self, v: u32) {
        for &u in self.graph.predecessors.of(v) {
            if !std::mem::replace(&mut self.queued[u as usize], true) {
                self.queue.push_back(u);
            }
        }
    }

    /// Lifts about as many vertices as the graph has. Says whether the measure is at rest.
    pub fn round(&mut self) -> bool {
        let mut needed = Vec::new();
        for _ in 0..self.graph.len() {
            let Some(v) = self.queue.pop_front() else { break };
            self.queued[v as usize] = false;
            if !self.top[v as usize] {
                self.lift(v, &mut needed);
            }
        }
        self.queue.is_empty()
    }

    fn lift(&mut self, v: u32, needed: &mut Vec<u32>) {
        let (graph, compared) = (self.graph, self.compared[v as usize] as usize);
        let successors = graph.successors.of(v).iter().copied();
        self.work += (successors.len() * (compared + 1)) as u64;
        let key = |&w: &u32| (self.top[w as usize], &self.tuple(w)[..compared]);
        let best = match graph.owner(v) == self.player {
            true => successors.min_by_key(key),
            false => successors.max_by_key(key),
        };
        let Some(best) = best else { return };
        self.moves[v as usize] = best;
        needed.clear();
        needed.extend(&self.tuple(best)[..compared]);
        if self.top[best as usize] || graph.favoured(v) != self.player && !self.increment(needed) {
            self.raise_to_top(v);
        } else if needed[..] > self.tuple(v)[..compared] {
            self.tuples[v as usize * self.bounds.len()..][..compared].copy_from_slice(needed);
            self.wake_predecessors(v);
        }
    }

    /// Steps to the next tuple within the bounds, if there is one.
    fn increment(&self, tuple: &mut [u32]) -> bool {
        tuple.iter_mut().zip(&self.bounds).rev().any(|(count, &bound)| {
            *count = if *count < bound { *count + 1 } else { 0 };
            *count > 0
        })
    }

    /// The vertices from which the player's moves never lead to one that may still be lifted. The
    /// measure is a progress measure there, so they are won.
    fn at_rest(&self) -> impl Iterator<Item = u32> {
        let graph = self.graph;
        let mut restless: Vec<bool> =
            self.top.iter().zip(&self.queued).map(|(a, b)| a | b).collect();
        let mut pending: Vec<u32> = graph.vertices().filter(|&v| restless[v as usize]).collect();
        while let Some(w) = pending.pop() {
            for &v in graph.predecessors.of(w) {
                let kept = graph.owner(v) != self.player || self.moves[v as usize] == w;
                if kept && !std::mem::replace(&mut restless[v as usize], true) {
                    pending.push(v);
                }
            }
        }
        graph.vertices().filter(move |&v| !restless[v as usize])
    }
}

impl<'a> ProgressMeasures<'a> {
    pub(super) fn new(graph: &'a Graph<'a>, limits: &Limits) -> Result<Self, Error> {
        let lifting = |player| Lifting::new(graph, player, true, limits);
        Ok(ProgressMeasures([lifting(Player::Even)?, lifting(Player::Odd)?]))
    }
}

impl Resumable for ProgressMeasures<'_> {
    fn step(&mut self) -> bool {
        let [even, odd] = &mut self.0;
        even.round();
        even.at_rest().for_each(|v| odd.raise_to_top(v));
        odd.round();
        odd.at_rest().for_each(|v| even.raise_to_top(v));
        even.work += 2 * even.graph.size();
        even.queue.is_empty() && odd.queue.is_empty()
    }

    fn work(&self) -> u64 {
        self.0[0].work + self.0[1].work
    }

    fn regions(&mut self) -> Regions {
        let winner = |&lost: &bool| if lost { Player::Odd } else { Player::Even };
        let winners: Vec<Player> = self.0[0].top.iter().map(winner).collect();
        let moves = winners.iter().enumerate().map(|(v, &p)| self.0[p as usize].moves[v]).collect();
        Regions { winners, moves, order: None }
    }
}
