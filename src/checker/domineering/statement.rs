//! What can be claimed about a board. The order of variants and fields is the
//! format: only append.

use super::memory;
use serde::{Deserialize, Serialize};

/// A cell `(x, y)`, with `y` growing upwards. A move is named by its upper or right-hand
/// cell.
pub type Cell = (i64, i64);

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    /// Places dominoes vertically, and prefers greater values.
    Left,
    /// Places dominoes horizontally, and prefers lesser values.
    Right,
}

/// How one game stands to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    /// Left wins their difference, whoever starts.
    Greater,
    /// Right wins their difference, whoever starts.
    Less,
    /// Whoever starts their difference loses.
    Equal,
    /// Whoever starts their difference wins.
    Confused,
}

/// A game given by its options, which are the numbers of earlier forms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Form {
    /// Left's options.
    #[serde(deserialize_with = "memory::list")]
    pub left: Vec<u32>,
    /// Right's options.
    #[serde(deserialize_with = "memory::list")]
    pub right: Vec<u32>,
}

/// A claim about one board, or about many.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statement {
    /// The free cells, in increasing order. A claim about many boards has none.
    #[serde(deserialize_with = "memory::list")]
    pub board: Vec<Cell>,
    /// What is claimed of them.
    pub claim: Claim,
}

/// What can be claimed of a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Claim {
    /// It stands in this relation to the last of these forms, which are all canonical.
    Value(Relation, #[serde(deserialize_with = "memory::list")] Vec<Form>),
    /// It stands in this relation to another board.
    Board(Relation, #[serde(deserialize_with = "memory::list")] Vec<Cell>),
    /// Who wins it, for one starter or for both, Left first.
    Winners(#[serde(deserialize_with = "memory::list")] Vec<Start>),
    /// Who wins the rectangles of one breadth.
    Strip(Strip),
    /// Which small connected boards have a feature.
    Census(Census),
}

/// The outcomes of the rectangles of one breadth whose length is `step` times n, for
/// n = 1, 2, …
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Strip {
    /// The player whose dominoes lie along the length, and who wins whoever starts for
    /// every n past the end of `shorter`.
    pub winner: Player,
    /// The rows if Right is the winner, and the columns if Left is.
    pub breadth: u16,
    /// What the length grows by.
    pub step: u16,
    /// How each of the first rectangles stands to 0, where that is claimed.
    #[serde(deserialize_with = "memory::list")]
    pub shorter: Vec<Option<Relation>>,
}

/// All the connected boards up to a size that have a feature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    /// The most cells of a board.
    pub cells: u8,
    /// What singles the boards out.
    pub feature: Feature,
    /// The boards, in increasing order. Each is the least of its four mirror images, when
    /// all are shifted to touch both axes.
    #[serde(deserialize_with = "memory::lists")]
    pub boards: Vec<Vec<Cell>>,
}

/// What the boards of a census have in common.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Feature {
    /// They have this temperature, in units of 2^-40. Some board does, and none is hotter.
    Hottest(i64),
    /// They equal the last of these forms, which are all canonical.
    Value(#[serde(deserialize_with = "memory::list")] Vec<Form>),
}

/// Who wins with a given starter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    /// The player who moves first.
    pub starter: Player,
    /// The first move, which is legal, if the claim is about that move alone.
    pub opening: Option<Cell>,
    /// The player who has a winning strategy from there.
    pub winner: Player,
}

impl Player {
    /// The other player.
    pub fn opponent(self) -> Player {
        self.pick(Player::Right, Player::Left)
    }

    /// The first of two things for Left, and the second for Right.
    pub(super) fn pick<T>(self, left: T, right: T) -> T {
        if self == Player::Left { left } else { right }
    }
}

impl Claim {
    /// Whether it is about the statement's board.
    pub fn has_board(&self) -> bool {
        !matches!(self, Claim::Strip(_) | Claim::Census(_))
    }
}

impl Form {
    /// One player's options.
    pub fn options(&self, player: Player) -> &[u32] {
        player.pick(&self.left, &self.right)
    }
}
