//! The theorems on players, plays, strategies and winning regions.

use super::arena::{PLAYERS, TinyGame, has, is_subset};
use super::{Property, property};
use crate::parity::Player;

pub(super) static PROPERTIES: &[Property] = &[
    property("two-players", |g, cases| {
        for player in PLAYERS {
            let owners = g.game.owners.iter();
            owners.for_each(|&owner| cases.always(owner == player || owner == player.opponent()));
        }
    }),
    property("strategies-exist", |g, cases| {
        for player in PLAYERS {
            cases.always(g.strategies(player).any(|strategy| {
                let legal = |v: usize| {
                    strategy.0[v].count_ones() == 1 && is_subset(strategy.0[v], g.moves.0[v])
                };
                (0..g.size).filter(|&v| g.owns(player, v)).all(legal)
            }));
        }
    }),
    property("some-player-wins", |g, cases| {
        for_lassos(g, |lasso, p| cases.always(lasso.won_by(p, 0) || lasso.won_by(p.opponent(), 0)));
    }),
    property("one-player-wins", |g, cases| {
        for_lassos(g, |lasso, p| {
            cases.always(!(lasso.won_by(p, 0) && lasso.won_by(p.opponent(), 0)))
        });
    }),
    property("prefix-independence", |g, cases| {
        for_lassos(g, |lasso, player| {
            let whole = lasso.won_by(player, 0);
            (1..=LASSO).for_each(|dropped| cases.always(lasso.won_by(player, dropped) == whole));
        });
    }),
    property("regions-are-disjoint", |g, cases| {
        cases.always(g.region(Player::Even) & g.region(Player::Odd) == 0);
    }),
    property("strategy-keeps-winning", |g, cases| {
        for player in PLAYERS {
            for strategy in g.strategies(player) {
                let won = g.wins_from(player, &strategy);
                pairs(g).for_each(|(v, w)| {
                    cases.given(has(won, v) && has(strategy.0[v], w), has(won, w))
                });
            }
        }
    }),
    property("opponent-stays-in-region", |g, cases| {
        for player in PLAYERS {
            let region = g.region(player);
            for (v, w) in pairs(g) {
                let theirs = g.owns(player.opponent(), v) && has(g.moves.0[v], w);
                cases.given(has(region, v) && theirs, has(region, w));
            }
        }
    }),
    property("strategy-stays-in-region", |g, cases| {
        for player in PLAYERS {
            let region = g.region(player);
            for strategy in g.strategies(player) {
                let won = g.wins_from(player, &strategy);
                for v in 0..g.size {
                    cases.given(has(won, v) && g.owns(player, v), is_subset(strategy.0[v], region));
                }
            }
        }
    }),
    property("region-is-trap", |g, cases| {
        PLAYERS.into_iter().for_each(|p| cases.always(g.is_trap(p.opponent(), g.region(p))));
    }),
];

/// The infinite sequences tried are those that repeat within this many places.
const LASSO: usize = 3;

/// The priorities along a sequence of vertices, which after the last goes back to `knot`.
struct Lasso {
    priorities: [u64; LASSO],
    knot: usize,
}

impl Lasso {
    /// Whether the player wins what is left of the sequence without its first places.
    fn won_by(&self, player: Player, dropped: usize) -> bool {
        let next = |place: usize| if place + 1 == LASSO { self.knot } else { place + 1 };
        // Whatever comes after as many steps as there are places comes again and again.
        let start = (0..dropped + LASSO).fold(0, |place, _| next(place));
        let recurring = std::iter::successors(Some(start), |&place| Some(next(place))).take(LASSO);
        recurring
            .map(|place| self.priorities[place])
            .max()
            .is_some_and(|top| top % 2 == player as u64)
    }
}

/// Visits each lasso, whether or not it follows the moves, with each player.
fn for_lassos(g: &TinyGame, mut visit: impl FnMut(&Lasso, Player)) {
    let priorities = &g.game.priorities;
    for ((u, v), &last) in pairs(g).flat_map(|pair| priorities.iter().map(move |last| (pair, last)))
    {
        for knot in 0..LASSO {
            let lasso = Lasso { priorities: [priorities[u], priorities[v], last], knot };
            PLAYERS.into_iter().for_each(|player| visit(&lasso, player));
        }
    }
}

pub(super) fn pairs(g: &TinyGame) -> impl Iterator<Item = (usize, usize)> {
    (0..g.size).flat_map(|v| (0..g.size).map(move |w| (v, w)))
}
