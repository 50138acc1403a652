//! Boards up to shifts and mirror images of their parts, and the steps of a proof filed by shape.

use crate::domineering::{Board, Cell, Player};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;

/// The parts of a board, each as the least of its four mirror images, in order.
type Images = Vec<Vec<Cell>>;

/// The numbers of vertical and of horizontal moves, which boards of one shape share.
type Census = (usize, usize);

/// Two boards with one key are the same game, and their `cells` correspond one by one.
pub(super) struct Silhouette {
    key: Images,
    pub cells: Vec<Cell>,
    census: Census,
}

/// Steps of a proof, found by the shape of their boards. A large proof has millions, so a shape is
/// worked out only when one with the same census is asked for.
#[derive(Default)]
pub(super) struct Index(FxHashMap<Census, Shelf>);

#[derive(Default)]
struct Shelf {
    steps: Vec<usize>,
    by_key: OnceCell<FxHashMap<Images, Vec<usize>>>,
}

impl Silhouette {
    pub(super) fn of(board: &Board) -> Silhouette {
        let mut parts: Vec<_> = board.parts().iter().filter_map(least_image).collect();
        parts.sort_unstable();
        let (key, cells): (Images, Vec<Vec<Cell>>) = parts.into_iter().unzip();
        let moves = |player| board.moves(player).len();
        let census = (moves(Player::Left), moves(Player::Right));
        Silhouette { key, cells: cells.concat(), census }
    }

    pub(super) fn is_like(&self, other: &Silhouette) -> bool {
        self.key == other.key
    }
}

/// The least image of a part, and the part's own cells in the order of that image.
fn least_image(part: &Board) -> Option<(Vec<Cell>, Vec<Cell>)> {
    let labelled = |mirror| {
        let mut pairs: Vec<_> = part.image(mirror).zip(part.cells().iter().copied()).collect();
        pairs.sort_unstable();
        pairs.into_iter().unzip()
    };
    Board::MIRRORS.map(labelled).min()
}

impl Index {
    /// Files a step about the board in `words`, which has `stride` bits to a row.
    pub(super) fn file(&mut self, step: usize, words: &[u64], stride: usize) {
        let word = |at: usize| words.get(at).copied().unwrap_or(0);
        let links = |reach: usize| {
            let pair = |at| u128::from(word(at + 1)) << 64 | u128::from(word(at));
            let linked = |at: usize| word(at) & (pair(at + reach / 64) >> (reach % 64)) as u64;
            (0..words.len()).map(|at| linked(at).count_ones() as usize).sum()
        };
        self.0.entry((links(stride), links(1))).or_default().steps.push(step);
    }

    /// The steps about boards of this shape, in their order. `board` gives the board of a step.
    pub(super) fn find(&self, shape: &Silhouette, board: impl Fn(usize) -> Board) -> &[usize] {
        let Some(shelf) = self.0.get(&shape.census) else { return &[] };
        let by_key = shelf.by_key.get_or_init(|| {
            let mut by_key: FxHashMap<Images, Vec<usize>> = FxHashMap::default();
            for &step in &shelf.steps {
                by_key.entry(Silhouette::of(&board(step)).key).or_default().push(step);
            }
            by_key
        });
        by_key.get(&shape.key).map_or(&[], Vec::as_slice)
    }
}
