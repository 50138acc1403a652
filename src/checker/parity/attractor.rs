//! Attractors. The equations below have one solution: the first stage that holds each
//! vertex.

use super::{Game, Player, Rejection, Result, Rule, game::one_per_vertex};

/// The rank of a vertex that no stage holds.
const NEVER: u64 = u64::MAX;

/// `attractor-rank`: a target has rank 1. Any other vertex comes one stage after its
/// first successor if the player owns it, and after its last if the opponent does.
pub(super) fn attractor_rank(
    game: &Game,
    player: Player,
    target: &[bool],
    within: &[bool],
    ranks: &[Option<u32>],
) -> Result {
    one_per_vertex(game, &[target.len(), within.len(), ranks.len()])?;
    let rank = |v| game.at(ranks, v).map(|rank| rank.map_or(NEVER, u64::from));
    for v in game.vertices() {
        let v = v?;
        let expected = if !*game.at(within, v.index)? {
            NEVER
        } else if *game.at(target, v.index)? {
            1
        } else {
            let (mut least, mut greatest) = (NEVER, 0);
            for &w in v.successors {
                if *game.at(within, w)? {
                    least = least.min(rank(w)?);
                    greatest = greatest.max(rank(w)?);
                }
            }
            let decisive = if v.owner == player { least } else { greatest };
            decisive.saturating_add(1)
        };
        let right = rank(v.index)? == expected;
        require!(right, Rule::AttractorRank, "{v} has the wrong rank");
    }
    Ok(())
}
