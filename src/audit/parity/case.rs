//! A small game in a form that is easy to take apart. Its ids are 0, 1, 2, …, which every solver
//! accepts, and every vertex has a successor.

use crate::parity::generate::Recipe;
use crate::parity::{Game, Player};
use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

#[derive(Clone, Hash)]
pub(crate) struct SmallGame(Vec<SmallVertex>);

#[derive(Clone, Hash)]
struct SmallVertex {
    priority: u64,
    owner: u64,
    successors: BTreeSet<usize>,
}

impl SmallGame {
    pub(super) fn of(recipe: &Recipe) -> SmallGame {
        SmallGame::renumbered(&recipe.game().expect("test games are small"))
    }

    pub(super) fn renumbered(game: &Game) -> SmallGame {
        let vertex = |v: usize| SmallVertex {
            priority: game.priorities[v],
            owner: u64::from(game.owners[v] == Player::Odd),
            successors: game.successors_of(v as u32).iter().map(|&to| to as usize).collect(),
        };
        SmallGame((0..game.ids.len()).map(vertex).collect())
    }

    /// Every game on `n` vertices whose priorities start at 0 or 1 and leave no gap.
    pub(super) fn all(n: usize) -> impl Iterator<Item = SmallGame> {
        let (priorities, edge_sets) = (n as u64 + 1, (1 << n) - 1);
        let decode = move |mut code: u64| {
            let mut digit = |base: u64| {
                let digit = code % base;
                code /= base;
                digit
            };
            let vertex = |_| {
                let (priority, owner, edges) = (digit(priorities), digit(2), digit(edge_sets) + 1);
                SmallVertex {
                    priority,
                    owner,
                    successors: (0..n).filter(|to| edges >> to & 1 == 1).collect(),
                }
            };
            SmallGame((0..n).map(vertex).collect())
        };
        let codes = 0..(priorities * 2 * edge_sets).pow(n as u32);
        codes.map(decode).filter(|case| case.compressed().is_none())
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn avoid_loops(&mut self) {
        let n = self.len();
        for (v, vertex) in self.0.iter_mut().enumerate() {
            if vertex.successors.remove(&v) {
                vertex.successors.insert((v + 1) % n);
            }
        }
    }

    pub(super) fn give_all_to(&mut self, owner: u64) {
        self.0.iter_mut().for_each(|vertex| vertex.owner = owner);
    }

    /// Games with fewer vertices, then with fewer edges, then with lower priorities.
    pub(super) fn simpler(&self) -> impl Iterator<Item = SmallGame> {
        let n = self.len();
        let widths = std::iter::successors(Some(n / 2), |width| Some(width / 2));
        let blocks = widths.take_while(|&width| width > 0).flat_map(move |width| {
            (0..n).step_by(width).map(move |from| from..n.min(from + width))
        });
        let edges = move || (0..n).flat_map(|v| self.0[v].successors.iter().map(move |&w| (v, w)));
        let removed = blocks.clone().map(|block| self.without(block));
        let bypassed = blocks.map(|block| self.bypassing(block.clone()).without(block));
        let merged = edges().filter(|(v, w)| v != w).flat_map(|(v, w)| [(v, w), (w, v)]);
        let spare = edges().filter(|&(v, _)| self.0[v].successors.len() > 1);
        let lower = (0..n).flat_map(|v| {
            let priority = self.0[v].priority;
            let values = [0, 1, priority.wrapping_sub(2), priority.wrapping_sub(1)];
            values.into_iter().filter(move |&value| value < priority).map(move |value| (v, value))
        });
        removed
            .chain(bypassed)
            .chain(merged.map(|(gone, kept)| self.merging(gone, kept)))
            .chain(spare.map(|(v, w)| self.changing(v, |vertex| _ = vertex.successors.remove(&w))))
            .chain(self.compressed())
            .chain(lower.map(|(v, value)| self.changing(v, |vertex| vertex.priority = value)))
    }

    fn changing(&self, v: usize, change: impl FnOnce(&mut SmallVertex)) -> SmallGame {
        let mut case = self.clone();
        change(&mut case.0[v]);
        case
    }

    /// A vertex that loses all its successors gets a loop.
    fn without(&self, block: Range<usize>) -> SmallGame {
        let renumber = |&v: &usize| match v {
            _ if block.contains(&v) => None,
            _ => Some(if v < block.start { v } else { v - block.len() }),
        };
        let keep = |(v, vertex): (usize, &SmallVertex)| {
            let mut successors: BTreeSet<usize> =
                vertex.successors.iter().filter_map(renumber).collect();
            let own = renumber(&v)?;
            successors.extend(successors.is_empty().then_some(own));
            Some(SmallVertex { successors, ..*vertex })
        };
        SmallGame(self.0.iter().enumerate().filter_map(keep).collect())
    }

    /// Gives each vertex the successors of its successors in the block.
    fn bypassing(&self, block: Range<usize>) -> SmallGame {
        let extend = |vertex: &SmallVertex| {
            let beyond =
                vertex.successors.range(block.clone()).flat_map(|&w| &self.0[w].successors);
            SmallVertex {
                successors: vertex.successors.iter().chain(beyond).copied().collect(),
                ..*vertex
            }
        };
        SmallGame(self.0.iter().map(extend).collect())
    }

    /// Contracts an edge. The vertex that remains has the higher priority, as a path through both has.
    fn merging(&self, gone: usize, kept: usize) -> SmallGame {
        let mut case = self.changing(kept, |vertex| {
            vertex.priority = vertex.priority.max(self.0[gone].priority);
            vertex.successors.remove(&gone);
            vertex.successors.extend(self.0[gone].successors.iter().filter(|&&to| to != kept));
        });
        for vertex in case.0.iter_mut().filter(|vertex| vertex.successors.contains(&gone)) {
            vertex.successors.insert(kept);
        }
        case.without(gone..gone + 1)
    }

    /// The game with the least priorities of the same parities and order, unless this is it.
    fn compressed(&self) -> Option<SmallGame> {
        let used = Vec::from_iter(BTreeSet::from_iter(self.0.iter().map(|vertex| vertex.priority)));
        let step = |level: &mut u64, priority: &u64| {
            *level += (*level ^ priority) & 1;
            Some(*level)
        };
        let levels: Vec<u64> = used.iter().scan(0, step).collect();
        let lowered = |vertex: &SmallVertex| SmallVertex {
            priority: levels[used.partition_point(|&other| other < vertex.priority)],
            ..vertex.clone()
        };
        (levels != used).then(|| SmallGame(self.0.iter().map(lowered).collect()))
    }
}

impl fmt::Display for SmallGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "parity {};", self.len() - 1)?;
        self.0.iter().enumerate().try_for_each(
            |(id, SmallVertex { priority, owner, successors })| {
                let successors = Vec::from_iter(successors.iter().map(usize::to_string)).join(",");
                writeln!(f, "{id} {priority} {owner} {successors};")
            },
        )
    }
}
