//! Jurdziński's small progress measures, one on each player's region.

use super::game::one_per_vertex;
use super::{Context, Game, Player, Rejection, Result, Rule, Vertex, memory};
use std::collections::BTreeMap;

/// The most bytes that one priority takes while its vertices are counted.
const COUNTER: usize = 64;

struct Measure<'a> {
    game: &'a Game,
    winners: &'a [Player],
    tuples: &'a [Vec<u32>],
}

/// A place in the tuples of one region. It stands for a priority that favours the loser.
struct Component {
    significance: u64,
    /// How many vertices have that priority.
    bound: u32,
}

pub(super) fn check(
    game: &Game,
    winners: &[Player],
    tuples: &[Vec<u32>],
    context: &Context,
) -> Result {
    one_per_vertex(game, &[winners.len(), tuples.len()])?;
    let measure = Measure { game, winners, tuples };
    let for_even = components(game, Player::Even)?;
    let for_odd = components(game, Player::Odd)?;
    for v in game.vertices() {
        let v = v?;
        let components = match game.at(winners, v.index)? {
            Player::Even => &for_even,
            Player::Odd => &for_odd,
        };
        measure.measure_bounds(&v, components)?;
        context.budget.spend(v.successors.len(), components.len())?;
        measure.measure_progress(&v, components)?;
    }
    Ok(())
}

/// The components in a winner's region, the most significant first.
fn components(game: &Game, winner: Player) -> Result<Vec<Component>> {
    let mut counts = BTreeMap::<u64, u32>::new();
    for v in game.vertices() {
        let v = v?;
        if v.favoured != winner {
            memory::expect(1, COUNTER)?;
            let count = counts.entry(game.significance(v.index)?).or_default();
            *count = count.saturating_add(1);
        }
    }
    let component = |(significance, bound)| Ok(Component { significance, bound });
    memory::collected(counts.into_iter().rev().map(component))
}

impl Measure<'_> {
    /// `measure-bounds`: the tuple has one count for each component, within its bound.
    fn measure_bounds(&self, v: &Vertex, components: &[Component]) -> Result {
        let tuple = self.game.at(self.tuples, v.index)?;
        let small = tuple.iter().zip(components).all(|(&count, c)| count <= c.bound);
        require!(
            small && tuple.len() == components.len(),
            Rule::MeasureBounds,
            "the tuple of {v} has the wrong length or is too large"
        );
        Ok(())
    }

    /// `measure-progress`: some edge progresses if the winner owns the vertex, and every
    /// edge otherwise.
    fn measure_progress(&self, v: &Vertex, components: &[Component]) -> Result {
        let winner = *self.game.at(self.winners, v.index)?;
        let own = self.game.significance(v.index)?;
        let compared = components.partition_point(|c| c.significance >= own);
        let (mut some, mut every) = (false, true);
        for &w in v.successors {
            let progresses = self.progresses(v, w, compared)?;
            some |= progresses;
            every &= progresses;
        }
        require!(
            if v.owner == winner { some } else { every },
            Rule::MeasureProgress,
            "the measure of {winner:?} fails at {v}"
        );
        Ok(())
    }

    /// Whether an edge stays in its region, and the first components of the tuple do not
    /// rise along it. They must fall if the priority of `v` favours the loser.
    fn progresses(&self, v: &Vertex, w: u32, compared: usize) -> Result<bool> {
        let game = self.game;
        let winner = *game.at(self.winners, v.index)?;
        let before = game.at(self.tuples, v.index)?.iter().take(compared);
        let after = game.at(self.tuples, w)?.iter().take(compared);
        let change = after.cmp(before);
        let enough = if v.favoured == winner { change.is_le() } else { change.is_lt() };
        Ok(enough && *game.at(self.winners, w)? == winner)
    }
}
