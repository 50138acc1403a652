//! Positions and fences: what an order says of each vertex, found in linear time.

use super::memory::{self, Grow};
use super::{Game, Result, Rule, slot};

/// The position of a vertex that is left out, and the fence that is never met.
pub(super) const NOWHERE: u32 = u32::MAX;

/// Two columns.
pub(super) struct Order {
    pub positions: Vec<u32>,
    /// The first later position that holds a more significant priority.
    pub fences: Vec<u32>,
}

/// A vertex whose fence is yet to come.
struct Open {
    vertex: usize,
    significance: u64,
}

impl Order {
    pub fn of(game: &Game, order: &[u32]) -> Result<Order> {
        // An entry that is no vertex places none. Some vertex is then left out, which
        // `order-complete` refuses.
        let entries = order.iter().zip(0..NOWHERE).filter(|(v, _)| game.has_vertex(**v));
        // A pass of its own, in which the cache misses overlap.
        let significances = entries.clone().map(|(&v, _)| game.significance(v));
        let significances = memory::collected(significances)?;

        let mut positions = memory::filled(NOWHERE, game.ids.len())?;
        let mut fences = memory::filled(NOWHERE, game.ids.len())?;
        let mut open = Vec::<Open>::new();
        for ((&v, position), significance) in entries.zip(significances) {
            let vertex = v as usize;
            *slot(&mut positions, vertex, Rule::OrderComplete)? = position;
            while let Some(lesser) = open.pop_if(|u| u.significance < significance) {
                *slot(&mut fences, lesser.vertex, Rule::OrderComplete)? = position;
            }
            open.grow(1)?.push(Open { vertex, significance });
        }
        Ok(Order { positions, fences })
    }
}
