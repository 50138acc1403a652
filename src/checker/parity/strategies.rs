//! Positional strategies, shown to win by one order of the vertices.
//!
//! Play may always step backwards in the order. Only a vertex whose priority favours its
//! winner may step forwards, and never as far as a more significant priority. So play
//! cannot come back to a vertex whose priority favours the loser without meeting a more
//! significant one.

use super::game::one_per_vertex;
use super::memory::Grow;
use super::order::{NOWHERE, Order};
use super::{Audit, Game, Player, Proof, Strategies, Vertex};
use super::{Context, Rejection, Result, Rule};

/// The kept edges of this many vertices are listed first and judged after, so that their
/// cache misses overlap. Only the speed depends on it.
const BATCH: usize = 1024;

/// One set of strategies under test.
struct Regions<'a> {
    game: &'a Game,
    strategies: &'a Strategies,
    order: Order,
    /// The solution whose moves the loser is held to, if this is its `counter`.
    audited: Option<&'a Audit>,
}

/// An edge that play can take while the winner follows the strategy.
struct KeptEdge {
    from: u32,
    to: u32,
    /// The winner and the fence of `from`.
    winner: Player,
    fence: u32,
}

/// Shows that each player wins from their region.
pub(super) fn check(
    game: &Game,
    strategies: &Strategies,
    audited: Option<&Audit>,
    context: &Context,
) -> Result {
    context.rests_on(Rule::OrderProgress);
    let Strategies { winners, moves, order } = strategies;
    one_per_vertex(game, &[winners.len(), moves.len(), order.len()])?;
    let regions = Regions { game, strategies, order: Order::of(game, order)?, audited };

    let (mut vertices, mut edges) = (game.vertices(), Vec::new());
    for _ in game.ids.chunks(BATCH) {
        for v in vertices.by_ref().take(BATCH) {
            let v = v?;
            regions.order_complete(&v)?;
            regions.list_kept_edges(&v, &mut edges)?;
        }
        for edge in edges.drain(..) {
            regions.region_closed(&edge)?;
            regions.order_progress(&edge)?;
        }
    }
    Ok(())
}

impl Regions<'_> {
    /// The kept edges of a vertex with a winner are its move if the winner owns it.
    /// Otherwise they are all its edges, or only the one that an audited solution takes.
    fn list_kept_edges(&self, v: &Vertex, edges: &mut Vec<KeptEdge>) -> Result {
        let (game, from) = (self.game, v.index);
        let Some(winner) = *game.at(&self.strategies.winners, from)? else {
            return Ok(());
        };
        let fence = match v.favoured == winner {
            true => *game.at(&self.order.fences, from)?,
            false => *game.at(&self.order.positions, from)?,
        };
        let edge = |to| KeptEdge { from, to, winner, fence };
        if v.owner == winner {
            let chosen = self.strategy_move(v)?;
            edges.grow(1)?.extend(chosen.map(edge));
            return Ok(());
        }
        let given = match self.audited {
            Some(audit) => *game.at(&audit.moves, from)?,
            None => None,
        };
        for &to in v.successors {
            if given.is_none() || given == Some(*game.at(&game.ids, to)?) {
                edges.grow(1)?.push(edge(to));
            }
        }
        Ok(())
    }

    /// `order-complete`: the vertex is in the order. The order has n entries, so it is a
    /// permutation if all are.
    fn order_complete(&self, v: &Vertex) -> Result {
        let position = *self.game.at(&self.order.positions, v.index)?;
        require!(position != NOWHERE, Rule::OrderComplete, "{v} is left out");
        Ok(())
    }

    /// `strategy-move`: a vertex that its winner owns has a move, which is an edge.
    fn strategy_move(&self, v: &Vertex) -> Result<Option<u32>> {
        let chosen = *self.game.at(&self.strategies.moves, v.index)?;
        let legal = chosen.is_some_and(|w| v.successors.contains(&w));
        require!(legal, Rule::StrategyMove, "{:?} has no legal move at {v}", v.owner);
        Ok(chosen)
    }

    /// `region-closed`: both ends of a kept edge have the same winner.
    fn region_closed(&self, edge: &KeptEdge) -> Result {
        let (game, winner) = (self.game, edge.winner);
        require!(
            *game.at(&self.strategies.winners, edge.to)? == Some(winner),
            Rule::RegionClosed,
            "play can leave {winner:?}'s {} for {}",
            game.place(edge.from),
            game.place(edge.to)
        );
        Ok(())
    }

    /// `order-progress`: a kept edge ends before the fence of its start.
    fn order_progress(&self, edge: &KeptEdge) -> Result {
        let game = self.game;
        require!(
            *game.at(&self.order.positions, edge.to)? < edge.fence,
            Rule::OrderProgress,
            "{} is too late for a step from {}",
            game.place(edge.to),
            game.place(edge.from)
        );
        Ok(())
    }
}

/// `regions-proved`: each stated winner is the one whose strategy wins there.
pub(super) fn regions_proved(game: &Game, winners: &[Player], proof: &Proof) -> Result {
    one_per_vertex(game, &[winners.len()])?;
    for v in game.vertices() {
        let v = v?;
        let winner = *game.at(winners, v.index)?;
        require!(
            proved_winner(game, &proof.solution, v.index)? == Some(winner),
            Rule::RegionsProved,
            "{winner:?} is not shown to win {v}"
        );
    }
    Ok(())
}

/// The player whom a set of strategies, if there is one, shows to win from a vertex.
pub(super) fn proved_winner(
    game: &Game,
    strategies: &Option<Strategies>,
    index: u32,
) -> Result<Option<Player>> {
    match strategies {
        Some(strategies) => game.at(&strategies.winners, index).copied(),
        None => Ok(None),
    }
}
