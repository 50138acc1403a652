//! A tiny parity game with its sets as bit masks, and the notions that the theorems speak of.
//!
//! The controllable predecessor is the library's. All else follows its definition by exhaustion,
//! with no solver, so that a theorem is not assumed in testing it.

use super::games::LARGEST;
use crate::parity::{Game, Player};
use std::cell::OnceCell;

/// A set of vertices.
pub(super) type Set = u8;

pub(super) const PLAYERS: [Player; 2] = [Player::Even, Player::Odd];

pub(super) struct TinyGame<'a> {
    pub game: &'a Game,
    pub size: usize,
    pub everything: Set,
    /// The successors of each vertex.
    pub moves: MoveSets,
    /// For each player and each set, its controllable predecessor.
    predecessors: OnceCell<[Vec<Set>; 2]>,
}

/// The moves that remain at each vertex. A positional strategy leaves its player one.
#[derive(Clone, Copy)]
pub(super) struct MoveSets(pub [Set; LARGEST]);

pub(super) fn has(set: Set, vertex: usize) -> bool {
    set >> vertex & 1 == 1
}

pub(super) fn is_subset(set: Set, of: Set) -> bool {
    set & !of == 0
}

fn members(set: Set) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|rest| *rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

fn first(set: Set) -> Set {
    set & set.wrapping_neg()
}

impl MoveSets {
    /// The vertices that plays reach from `start`, itself included, without leaving `within`.
    pub(super) fn reach(&self, start: Set, within: Set) -> Set {
        let mut reached = start & within;
        loop {
            let further = members(reached).fold(reached, |set, v| set | self.0[v] & within);
            if further == reached {
                return reached;
            }
            reached = further;
        }
    }
}

impl<'a> TinyGame<'a> {
    pub(super) fn new(game: &'a Game) -> TinyGame<'a> {
        let (size, mut moves) = (game.vertex_count(), MoveSets([0; LARGEST]));
        for (vertex, set) in (0..).zip(&mut moves.0[..size]) {
            *set = game.successors_of(vertex).iter().fold(0, |set, next| set | 1 << next);
        }
        TinyGame { game, size, everything: (1 << size) - 1, moves, predecessors: OnceCell::new() }
    }

    #[cfg(test)]
    pub(super) fn with_predecessors_of(self, other: &Game) -> TinyGame<'a> {
        TinyGame { predecessors: TinyGame::new(other).tabulate().into(), ..self }
    }

    pub(super) fn those(&self, test: impl Fn(usize) -> bool) -> Set {
        (0..self.size).filter(|&vertex| test(vertex)).fold(0, |set, vertex| set | 1 << vertex)
    }

    pub(super) fn owns(&self, player: Player, vertex: usize) -> bool {
        self.game.owners[vertex] == player
    }

    fn column(&self, set: Set) -> [bool; LARGEST] {
        std::array::from_fn(|vertex| has(set, vertex))
    }

    fn tabulate(&self) -> [Vec<Set>; 2] {
        let all = &[true; LARGEST][..self.size];
        let of = |player, set| {
            let column = self.game.cpre(player, &self.column(set)[..self.size], all);
            self.those(|vertex| column[vertex])
        };
        PLAYERS.map(|player| (0..=self.everything).map(|set| of(player, set)).collect())
    }

    pub(super) fn cpre(&self, player: Player, set: Set) -> Set {
        self.predecessors.get_or_init(|| self.tabulate())[player as usize][usize::from(set)]
    }

    pub(super) fn is_trap(&self, player: Player, set: Set) -> bool {
        self.game.is_trap(player, &self.column(set)[..self.size])
    }

    /// The least fixed point: the intersection of the sets that the attractor operator keeps.
    pub(super) fn attractor(&self, player: Player, target: Set) -> Set {
        let closed = (0..=self.everything).filter(|&x| is_subset(target | self.cpre(player, x), x));
        closed.fold(self.everything, |meet, set| meet & set)
    }

    pub(super) fn stage(&self, player: Player, target: Set, number: usize) -> Set {
        (0..number).fold(0, |stage, _| target | self.cpre(player, stage))
    }

    /// The strategy that moves into the first of these sets that it can, and else anywhere.
    pub(super) fn preferring(&self, player: Player, sets: &[Set]) -> MoveSets {
        let mut moves = self.moves;
        for vertex in (0..self.size).filter(|&vertex| self.owns(player, vertex)) {
            let all = moves.0[vertex];
            moves.0[vertex] =
                first(sets.iter().map(|set| set & all).find(|&s| s != 0).unwrap_or(all));
        }
        moves
    }

    pub(super) fn attractor_strategy(&self, player: Player, target: Set) -> MoveSets {
        let stages: [Set; LARGEST + 1] = std::array::from_fn(|n| self.stage(player, target, n));
        self.preferring(player, &stages)
    }

    /// Every positional strategy of a player.
    pub(super) fn strategies(&self, player: Player) -> impl Iterator<Item = MoveSets> {
        // They are counted through like an odometer, with a wheel for each of the player's vertices.
        std::iter::successors(Some(self.preferring(player, &[])), move |previous| {
            let mut next = *previous;
            for vertex in (0..self.size).filter(|&vertex| self.owns(player, vertex)) {
                let later = self.moves.0[vertex] & !((next.0[vertex] << 1) - 1);
                next.0[vertex] = first(if later == 0 { self.moves.0[vertex] } else { later });
                if later != 0 {
                    return Some(next);
                }
            }
            None
        })
    }

    /// The vertices from which every play visits the target at one of its first `steps` places.
    pub(super) fn visits_within(&self, moves: &MoveSets, target: Set, steps: usize) -> Set {
        (0..steps).fold(0, |sure, _| target | self.those(|v| is_subset(moves.0[v], sure)))
    }

    /// A play that avoids the target for more steps than there are vertices can do so for ever.
    pub(super) fn forces_visit(&self, moves: &MoveSets, target: Set) -> Set {
        self.visits_within(moves, target, self.size + 1)
    }

    /// The vertices from which no play reaches a cycle whose top priority is the opponent's.
    pub(super) fn wins_from(&self, player: Player, strategy: &MoveSets) -> Set {
        let priorities = &self.game.priorities;
        let losing = self.those(|top| {
            let below = || self.those(|vertex| priorities[vertex] <= priorities[top]);
            priorities[top] % 2 != player as u64
                && has(strategy.reach(strategy.0[top], below()), top)
        });
        self.those(|vertex| strategy.reach(1 << vertex, self.everything) & losing == 0)
    }

    pub(super) fn region(&self, player: Player) -> Set {
        self.strategies(player)
            .fold(0, |region, strategy| region | self.wins_from(player, &strategy))
    }
}
