//! What can be claimed about a board, and the evidence. The order of variants and fields is the
//! format: only append.

use super::Digest;
use serde::{Deserialize, Serialize};

/// A cell `(x, y)`, with `y` growing upwards. A move is named by its upper or right-hand cell.
pub type Cell = (i64, i64);

/// A set of cells of the proof's frame: `(x, y)` is bit `y * (width + 1) + x`, low word first.
pub type Words = Vec<u64>;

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
    pub left: Vec<u32>,
    /// Right's options.
    pub right: Vec<u32>,
}

/// A claim about one board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statement {
    /// The free cells, in increasing order.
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
    Value(Relation, Vec<Form>),
    /// It stands in this relation to another board.
    Board(Relation, Vec<Cell>),
    /// Who wins it, for one starter or for both, Left first.
    Winners(Vec<Start>),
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

/// Lemmas about forms, and about boards that lie in one rectangular frame.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proof {
    /// The statements cited as lemmas.
    pub imports: Vec<Digest>,
    /// The columns and the rows of the frame.
    pub frame: (u16, u16),
    /// The cuts that answers refer to. Each is the set of moves that the winner gives up.
    pub cuts: Vec<Words>,
    /// The lemmas. Each relies on earlier ones only.
    pub steps: Vec<Step>,
    /// The boards of the frame that stand for the positions that the statement and the imports
    /// speak of. A layout has the same parts as its position.
    pub layouts: Vec<Words>,
}

/// One lemma. Forms are numbered as they are accepted; number 0 is `{|}` and needs no step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Step {
    /// This form is canonical.
    Form(Form),
    /// The first two forms add up to the third.
    Add(u32, u32, u32),
    /// This board equals this form.
    Piece(Words, u32),
    /// The walls of this form meet at this temperature, in units of 2^-40.
    Mean(u32, i64),
    /// On this board, when the first player named starts, the second one wins by this answer.
    Win(Words, Player, Player, Answer),
    /// On this board this starter loses: here is the answer to each move, in order of their bits.
    Loss(Words, Player, Vec<Answer>),
}

/// Why a position is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// The bit of a move that the winner makes first.
    pub reply: Option<u16>,
    /// The index of a cut that wins from there. Without one, an earlier lemma does.
    pub cut: Option<u32>,
}

impl Player {
    /// The other player.
    pub fn opponent(self) -> Player {
        self.pick(Player::Right, Player::Left)
    }

    pub(super) fn pick<T>(self, left: T, right: T) -> T {
        if self == Player::Left { left } else { right }
    }
}

impl Form {
    /// One player's options.
    pub fn options(&self, player: Player) -> &[u32] {
        player.pick(&self.left, &self.right)
    }
}
