//! The evidence for a statement: sections, each of which may rest on those before it.

use super::{super::Digest, Claim, memory};
use serde::{Deserialize, Serialize};

/// A list of sections, and the statements of other certificates that they cite.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    /// The statements cited as lemmas.
    #[serde(deserialize_with = "memory::list")]
    pub imports: Vec<Digest>,
    /// The steps, in the order in which they are checked.
    #[serde(deserialize_with = "memory::list")]
    pub sections: Vec<Section>,
}

/// One step of a proof.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Section {
    /// A strategy that answers every move.
    Closure(Closure),
    /// Hutchings' theorem: this prime alone is a P-position.
    Prime(u32),
    /// The position with these minimal generators is P by the pairing of {8, 12}.
    Pairing(#[serde(deserialize_with = "memory::list")] Vec<u32>),
    /// The even parts above positions of gcd 2, whose outcomes the checker computes.
    Sieve(Sieve),
    /// All winning moves of a position of any gcd.
    Absorbed(Absorbed),
}

/// Proves that exactly these moves win. Every P-position that it needs is known already.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Absorbed {
    /// The minimal generators, ascending.
    #[serde(deserialize_with = "memory::list")]
    pub position: Vec<u32>,
    /// Ascending.
    #[serde(deserialize_with = "memory::list")]
    pub winning_moves: Vec<u32>,
    /// For each move up to the bound that none of those eliminates: the reply, or 0 for
    /// an ender.
    #[serde(deserialize_with = "memory::list")]
    pub replies: Vec<u32>,
}

/// Proves claims by a recurrence over all positions with the listed even parts. No reply
/// is stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sieve {
    /// Each comes after those that its even moves lead to.
    #[serde(deserialize_with = "memory::list")]
    pub rows: Vec<Row>,
    /// What the section proves.
    #[serde(deserialize_with = "memory::list")]
    pub claims: Vec<Claim>,
}

/// One even part of a sieve. Its levels are halved: i stands for the odd number 2i + 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    /// Generators of a position of gcd 2.
    #[serde(deserialize_with = "memory::list")]
    pub even: Vec<u32>,
    /// The levels below this one are computed.
    pub depth: u32,
    /// How the levels repeat, if they are said to.
    pub fold: Option<Fold>,
}

/// Proves claims by a set of positions in which every move has a reply that stays in the
/// set. Only the replies are stored: the checker recomputes the positions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Closure {
    /// Generators that every position of the section contains.
    #[serde(deserialize_with = "memory::list")]
    pub base: Vec<u32>,
    /// Present under the periodic rule.
    pub fold: Option<Fold>,
    /// P-positions, proved earlier or imported, at which the strategy stops.
    #[serde(deserialize_with = "memory::lists")]
    pub lemmas: Vec<Vec<u32>>,
    /// What the section proves.
    #[serde(deserialize_with = "memory::list")]
    pub claims: Vec<Claim>,
    /// One number for each move that needs an answer: the reply, or 0 for an ender.
    #[serde(deserialize_with = "memory::list")]
    pub replies: Vec<u8>,
}

/// A position whose least odd member is at least `start` stands for all those that differ
/// from it by a shift of the odd members by a multiple of `period`, down to `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fold {
    /// The least level that is folded.
    pub start: u32,
    /// The length of a shift.
    pub period: u32,
}
