//! The evidence for a statement about a board. The order of variants and fields is the
//! format: only append.

use super::{super::Digest, Form, Player, memory};
use serde::{Deserialize, Serialize};

/// A set of cells of the proof's frame: `(x, y)` is bit `y * (width + 1) + x`, low word
/// first.
pub type Words = Vec<u64>;

/// Lemmas about forms, and about boards that lie in one rectangular frame.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    /// The statements cited as lemmas.
    #[serde(deserialize_with = "memory::list")]
    pub imports: Vec<Digest>,
    /// The columns and the rows of the frame.
    pub frame: (u16, u16),
    /// The cuts that answers refer to. Each is the set of moves that the winner gives up.
    #[serde(deserialize_with = "memory::lists")]
    pub cuts: Vec<Words>,
    /// The lemmas. Each relies on earlier ones only.
    #[serde(deserialize_with = "memory::list")]
    pub steps: Vec<ProofStep>,
    /// The boards of the frame that stand for the positions that the statement and the
    /// imports speak of. A layout has the same parts as its position.
    #[serde(deserialize_with = "memory::lists")]
    pub layouts: Vec<Words>,
}

/// One lemma. Forms are numbered as they are accepted; number 0 is `{|}` and needs no
/// step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ProofStep {
    /// This form is canonical.
    Form(Form),
    /// The first two forms add up to the third.
    Add(u32, u32, u32),
    /// This board equals this form.
    Piece(#[serde(deserialize_with = "memory::list")] Words, u32),
    /// The walls of this form meet at this temperature, in units of 2^-40.
    Mean(u32, i64),
    /// On this board, when the first player named starts, the second one wins by this
    /// answer.
    Win(#[serde(deserialize_with = "memory::list")] Words, Player, Player, WinningAnswer),
    /// On this board this starter loses: here is the answer to each move, in order of
    /// their bits.
    Loss(
        #[serde(deserialize_with = "memory::list")] Words,
        Player,
        #[serde(deserialize_with = "memory::list")] Vec<WinningAnswer>,
    ),
}

/// Why a position is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WinningAnswer {
    /// The bit of a move that the winner makes first.
    pub reply: Option<u16>,
    /// The index of a cut that wins from there. Without one, an earlier lemma does.
    pub cut: Option<u32>,
}
