//! Attractors. The equations below have one solution: the first stage that holds each vertex.

use super::{Game, Player, Rejection, Result, at};

/// The rank of a vertex that no stage holds.
const NEVER: u64 = u64::MAX;

/// `attractor-rank`.
pub(super) fn check(
    game: &Game,
    player: Player,
    target: &[bool],
    within: &[bool],
    ranks: &[Option<u32>],
) -> Result {
    game.columns(&[target.len(), within.len(), ranks.len()])?;
    let rank = |v| at(ranks, v).flatten().map_or(NEVER, u64::from);
    let inside = |v| at(within, v) == Some(true);
    for (v, &is_target) in game.vertices().zip(target) {
        let next = v.successors.iter().filter(|&&w| inside(w)).map(|&w| rank(w));
        let expected = match (inside(v.index), is_target) {
            (false, _) => NEVER,
            (true, true) => 1,
            _ if v.owner == player => next.min().unwrap_or(NEVER).saturating_add(1),
            _ => next.max().unwrap_or(0).saturating_add(1),
        };
        require!(rank(v.index) == expected, "attractor-rank", "{v} has the wrong rank");
    }
    Ok(())
}
