//! Jurdziński's small progress measures, one on each player's region.

use super::{Context, Game, Player, Rejection, Result, at};
use std::{cmp::Reverse, collections::BTreeMap};

/// `measure-bounds` and `measure-progress`.
pub fn check(game: &Game, winners: &[Player], tuples: &[Vec<u32>], context: &Context) -> Result {
    game.columns(&[winners.len(), tuples.len()])?;
    context.rests_on("measure-progress");
    let [even, odd] = [Player::Even, Player::Odd].map(|winner| components(game, winner));
    for ((v, &winner), tuple) in game.vertices().zip(winners).zip(tuples) {
        let components = if winner == Player::Even { &even } else { &odd };
        let small = tuple.iter().zip(components).all(|(count, (_, bound))| count <= bound);
        let fits = small && tuple.len() == components.len();
        require!(fits, "measure-bounds", "the tuple of {v} has the wrong length or is too large");
        context.spend(v.successors.len(), tuple.len())?;
        let compared = components.partition_point(|(k, _)| k.0 >= game.significance(v.index));
        let progresses = |&w: &u32| {
            let next = tuples.get(w as usize).into_iter().flatten().take(compared);
            let change = next.cmp(tuple.iter().take(compared));
            let enough = if v.favoured == winner { change.is_le() } else { change.is_lt() };
            enough && at(winners, w) == Some(winner)
        };
        let mut edges = v.successors.iter();
        let holds = if v.owner == winner { edges.any(progresses) } else { edges.all(progresses) };
        require!(holds, "measure-progress", "the measure of {winner:?} fails at {v}");
    }
    Ok(())
}

/// The priorities that favour the loser, most significant first, each with its number of vertices.
fn components(game: &Game, winner: Player) -> Vec<(Reverse<u64>, u32)> {
    let mut counts = BTreeMap::new();
    for v in game.vertices().filter(|v| v.favoured != winner) {
        let count: &mut u32 = counts.entry(Reverse(game.significance(v.index))).or_default();
        *count = count.saturating_add(1);
    }
    counts.into_iter().collect()
}
