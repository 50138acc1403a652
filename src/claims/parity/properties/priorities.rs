//! The theorems on the library's ranks and compression of priorities.

use super::arena::TinyGame;
use super::winning::pairs;
use super::{Property, property};

pub(super) static PROPERTIES: &[Property] = &[
    property("rank-below-count", |g, cases| {
        let priorities = &g.game.priorities;
        let firsts = g.those(|v| !priorities[..v].contains(&priorities[v]));
        ranks(g).into_iter().for_each(|rank| cases.always(rank < firsts.count_ones().into()));
    }),
    property("rank-is-strictly-monotone", |g, cases| {
        let (priorities, ranks) = (&g.game.priorities, ranks(g));
        pairs(g).for_each(|(v, w)| cases.given(priorities[w] < priorities[v], ranks[w] < ranks[v]));
    }),
    property("rank-is-monotone", |g, cases| {
        let (priorities, ranks) = (&g.game.priorities, ranks(g));
        pairs(g)
            .for_each(|(v, w)| cases.given(priorities[w] <= priorities[v], ranks[w] <= ranks[v]));
    }),
    property("compression-is-bounded", |g, cases| {
        let compressed = g.game.compressed().priorities;
        compressed.into_iter().for_each(|priority| cases.always(priority < 2 * g.size as u64));
    }),
    property("compression-keeps-order", |g, cases| {
        let (old, new) = (&g.game.priorities, g.game.compressed().priorities);
        pairs(g).for_each(|(v, w)| cases.always((new[v] < new[w]) == (old[v] < old[w])));
    }),
    property("compression-keeps-parity", |g, cases| {
        let (old, new) = (&g.game.priorities, g.game.compressed().priorities);
        (0..g.size).for_each(|v| cases.always(new[v] % 2 == old[v] % 2));
    }),
];

fn ranks(g: &TinyGame) -> Vec<u64> {
    g.game.priorities.iter().map(|&priority| g.game.priority_rank(priority) as u64).collect()
}
