//! The theorems on attractors, their stages and strategies, and traps.

use super::arena::{MoveSets, PLAYERS, Set, TinyGame, has, is_subset};
use super::{Cases, Property, property};
use crate::parity::Player;

pub(super) static PROPERTIES: &[Property] = &[
    property("attractor-is-fixed", |g, cases| {
        for Problem { player, target, attractor } in problems(g) {
            cases.always(target | g.cpre(player, attractor) == attractor);
        }
    }),
    property("attractor-is-least", |g, cases| {
        for Problem { player, target, .. } in problems(g) {
            // `TinyGame::attractor` is least by construction, so the limit of the stages is tested.
            let limit = g.stage(player, target, g.size + 1);
            for set in 0..=g.everything {
                cases.given(is_subset(target | g.cpre(player, set), set), is_subset(limit, set));
            }
        }
    }),
    property("stages-stabilize", |g, cases| {
        for Problem { player, target, attractor } in problems(g) {
            cases.always(attractor == g.stage(player, target, g.size));
        }
    }),
    property("attractor-strategy-descends", |g, cases| {
        for_stages(g, |Problem { player, .. }, strategy, _, stage| {
            for v in 0..g.size {
                let descends = is_subset(strategy.0[v], stage);
                cases.given(has(g.cpre(player, stage), v) && g.owns(player, v), descends);
            }
        });
    }),
    property("stage-bounds-visit", |g, cases| {
        for_stages(g, |Problem { target, .. }, strategy, number, stage| {
            each_vertex(g, cases, stage, g.visits_within(strategy, target, number));
        });
    }),
    property("size-bounds-visit", |g, cases| {
        for Problem { player, target, attractor } in problems(g) {
            let strategy = g.attractor_strategy(player, target);
            each_vertex(g, cases, attractor, g.visits_within(&strategy, target, g.size));
        }
    }),
    property("attractor-strategy-forces", |g, cases| {
        for Problem { player, target, attractor } in problems(g) {
            let strategy = g.attractor_strategy(player, target);
            each_vertex(g, cases, attractor, g.forces_visit(&strategy, target));
        }
    }),
    property("complement-is-trap", |g, cases| {
        for Problem { player, attractor, .. } in problems(g) {
            cases.always(g.is_trap(player, !attractor));
        }
    }),
    property("trap-misses-attractor", |g, cases| {
        let traps =
            PLAYERS.map(|p| (0..=g.everything).map(|u| g.is_trap(p, u)).collect::<Vec<_>>());
        for Problem { player, target, attractor } in problems(g) {
            for (set, &is_trap) in (0..=g.everything).zip(&traps[player as usize]) {
                cases.given(is_trap && set & target == 0, set & attractor == 0);
            }
        }
    }),
    property("trap-strategy-stays", |g, cases| {
        for (player, set) in
            PLAYERS.into_iter().flat_map(|p| (0..=g.everything).map(move |u| (p, u)))
        {
            let trapped = if g.is_trap(player, set) { set } else { 0 };
            each_vertex(g, cases, trapped, kept_within(g, player, set, set));
        }
    }),
    property("trap-strategy-avoids", |g, cases| {
        for Problem { player, target, attractor } in problems(g) {
            each_vertex(g, cases, !attractor, kept_within(g, player, !attractor, !target));
        }
    }),
    property("no-force-from-outside", |g, cases| {
        for Problem { player, target, attractor } in problems(g) {
            for strategy in g.strategies(player) {
                each_vertex(g, cases, !attractor, !g.forces_visit(&strategy, target));
            }
        }
    }),
    property("attractor-is-forcing", |g, cases| {
        for Problem { player, target, attractor } in problems(g) {
            let forced = g.strategies(player).fold(0, |set, s| set | g.forces_visit(&s, target));
            (0..g.size).for_each(|v| cases.always(has(attractor, v) == has(forced, v)));
        }
    }),
];

#[derive(Clone, Copy)]
struct Problem {
    player: Player,
    target: Set,
    attractor: Set,
}

/// Each player with each target.
fn problems(g: &TinyGame) -> impl Iterator<Item = Problem> {
    PLAYERS.into_iter().flat_map(move |player| {
        (0..=g.everything).map(move |target| Problem {
            player,
            target,
            attractor: g.attractor(player, target),
        })
    })
}

/// Visits each problem's attractor strategy with each stage and its number.
fn for_stages(g: &TinyGame, mut visit: impl FnMut(Problem, &MoveSets, usize, Set)) {
    for problem in problems(g) {
        let strategy = g.attractor_strategy(problem.player, problem.target);
        for number in 0..=g.size + 1 {
            visit(problem, &strategy, number, g.stage(problem.player, problem.target, number));
        }
    }
}

/// One case for each vertex: if it is in the first set, it is in the second.
fn each_vertex(g: &TinyGame, cases: &mut Cases, given: Set, then: Set) {
    (0..g.size).for_each(|v| cases.given(has(given, v), has(then, v)));
}

/// The vertices from which the trap strategy against `player` keeps every play within `bounds`.
fn kept_within(g: &TinyGame, player: Player, trap: Set, bounds: Set) -> Set {
    let strategy = g.preferring(player.opponent(), &[trap]);
    g.those(|v| is_subset(strategy.reach(1 << v, g.everything), bounds))
}
