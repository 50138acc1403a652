//! What can be claimed about a parity game. The order of variants and fields is the
//! format: only append.

use super::memory;
use serde::{Deserialize, Serialize};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    /// Wins a play whose most significant recurring priority is even. Owner 0 in files.
    Even,
    /// Wins a play whose most significant recurring priority is odd. Owner 1 in files.
    Odd,
}

/// A parity game as the user wrote it, with its vertices in the order of their ids.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    /// The user's id of each vertex, ascending.
    #[serde(deserialize_with = "memory::list")]
    pub ids: Vec<u64>,
    /// The priority of each vertex.
    #[serde(deserialize_with = "memory::list")]
    pub priorities: Vec<u64>,
    /// Who moves at each vertex.
    #[serde(deserialize_with = "memory::list")]
    pub owners: Vec<Player>,
    /// For each vertex, where its run in `successors` ends and the next one's begins.
    #[serde(deserialize_with = "memory::list")]
    pub ends: Vec<u32>,
    /// The successors of each vertex in turn, each run ascending.
    #[serde(deserialize_with = "memory::list")]
    pub successors: Vec<u32>,
    /// Line k is the name of vertex k. An empty or missing line is no name. No line end
    /// comes last.
    #[serde(deserialize_with = "memory::text")]
    pub names: String,
    /// The vertex at which play starts.
    pub start: Option<u32>,
    /// Whether the least priority is the most significant, and not the largest.
    pub min_parity: bool,
    /// Whether a vertex may have no successor. Its owner loses there.
    pub dead_ends_lose: bool,
    /// Whether the game was translated from a specification, which is then realizable if
    /// Even wins the start vertex. The translation is not checked.
    pub realizability: bool,
}

/// A game, and what is claimed about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statement {
    /// The whole game.
    pub game: Game,
    /// The result.
    pub claim: Claim,
}

/// What can be claimed about a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Claim {
    /// The winning regions: the winner of each vertex.
    Regions(#[serde(deserialize_with = "memory::list")] Vec<Player>),
    /// The attractor of a target, stage by stage. The rest of the subgame is a trap for
    /// `player`.
    Attractor {
        /// Who forces the visit.
        player: Player,
        /// For each vertex, whether it is in the target.
        #[serde(deserialize_with = "memory::list")]
        target: Vec<bool>,
        /// For each vertex, whether it is in the subgame. Edges that leave it are
        /// ignored.
        #[serde(deserialize_with = "memory::list")]
        within: Vec<bool>,
        /// For each vertex, the first stage that holds it, if any does. Targets have rank
        /// 1.
        #[serde(deserialize_with = "memory::list")]
        ranks: Vec<Option<u32>>,
    },
    /// The winning regions, with a small progress measure on each.
    Measure {
        /// The winner of each vertex.
        #[serde(deserialize_with = "memory::list")]
        winners: Vec<Player>,
        /// For each vertex, a count for each priority of the game that favours its loser,
        /// the most significant first.
        #[serde(deserialize_with = "memory::lists")]
        tuples: Vec<Vec<u32>>,
    },
    /// The verdict on somebody's solution.
    Audit(Audit),
}

/// A solution, and whether it holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Audit {
    /// For each vertex, the winner that the solution names, if any.
    #[serde(deserialize_with = "memory::list")]
    pub winners: Vec<Option<Player>>,
    /// For each vertex given to its owner, the *id* that the solution moves to, if any.
    #[serde(deserialize_with = "memory::list")]
    pub moves: Vec<Option<u64>>,
    /// Whether the solution was allowed to leave things out. It only words the verdict.
    pub partial: bool,
    /// Why the solution does not hold. Without a fault, it holds.
    pub fault: Option<Fault>,
    /// The true winner of each vertex, which tells a losing strategy from a wrong winner.
    #[serde(default, deserialize_with = "memory::optional_list")]
    pub regions: Option<Vec<Player>>,
}

/// A witness that a solution does not hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// The move at this vertex is not an edge.
    IllegalMove(u32),
    /// The solution lets play go from the first vertex to the second, and gives them to
    /// different players.
    Escape(u32, u32),
    /// The solution lets play go round these vertices, whose top priority favours the
    /// other player.
    LosingCycle(#[serde(deserialize_with = "memory::list")] Vec<u32>),
    /// The other player wins from this vertex, however the solution's moves are
    /// completed.
    Beaten(u32),
}
