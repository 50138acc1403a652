//! Boards as sets of bits, with their moves, pieces, keys and signatures.
//!
//! Left's dominoes join bits that are a stride apart and Right's join neighbouring bits.
//! The last column of each row stays empty, so no domino wraps around. Shifting or
//! reversing the bits keeps both kinds of link, and so keeps the game.

use super::memory::{self, Grow};
use super::{Bits, Budget, Cell, Player, Proof, Rejection, Result, Rule};
use std::collections::BTreeSet;

/// The most bytes that a cell takes while a set of cells is built.
const CELL_IN_SET: usize = 64;

/// The rectangle that holds every board of a proof. Its bits fit in `N` words.
pub(super) struct Frame<'a, const N: usize> {
    /// The columns, and one more that stays empty.
    stride: i32,
    rows: u16,
    budget: &'a Budget,
}

/// The least key of each part of a game, sorted. Games with one signature are equal.
pub(super) type Signature<const N: usize> = Vec<Bits<N>>;

/// A board of the plane less another, which may be empty.
#[derive(Clone, Copy)]
pub(super) struct Difference<'a> {
    pub plus: &'a [Cell],
    pub minus: &'a [Cell],
}

/// Some dominoes of one player.
#[derive(Clone, Copy)]
pub(super) struct Moves<const N: usize> {
    /// The upper or right-hand bit of each.
    pub heads: Bits<N>,
    /// How far below that its other bit is.
    reach: i32,
}

/// The size of a proof's frame, the empty column included.
pub(super) fn bits_of(proof: &Proof) -> usize {
    let (columns, rows) = proof.frame;
    usize::from(columns).saturating_add(1).saturating_mul(rows.into())
}

impl<'a> Difference<'a> {
    pub fn of(board: &'a [Cell]) -> Self {
        Difference { plus: board, minus: &[] }
    }

    pub fn negated(self) -> Self {
        Difference { plus: self.minus, minus: self.plus }
    }
}

impl<const N: usize> Moves<N> {
    /// The two cells of the domino with this head.
    pub fn domino(self, bit: i32) -> Bits<N> {
        let head = Bits::single(bit);
        head.or(head.shift_down(self.reach))
    }

    /// Some cells, with all those that one of these dominoes joins to them.
    fn spread(self, cells: Bits<N>) -> Bits<N> {
        let touching = self.heads.and(cells.or(cells.shift(self.reach)));
        cells.or(touching).or(touching.shift_down(self.reach))
    }

    /// The pairs of these dominoes that overlap in a cell, each as one long domino.
    fn doubled(self) -> Self {
        let heads = self.heads.and(self.heads.shift(self.reach));
        Moves { heads, reach: self.reach.saturating_mul(2) }
    }
}

impl<'a, const N: usize> Frame<'a, N> {
    pub fn of(proof: &Proof, budget: &'a Budget) -> Self {
        let (columns, rows) = proof.frame;
        Frame { stride: i32::from(columns).saturating_add(1), rows, budget }
    }

    /// `frame`: a cell, counted from the lower left corner, lies in the frame.
    fn frame(&self, x: i32, y: i32) -> Result {
        let inside = x.saturating_add(1) < self.stride && y < self.rows.into();
        require!(inside, Rule::Frame, "({x}, {y}) is outside");
        Ok(())
    }

    /// Whether a rectangle of so many columns and rows lies in the frame.
    pub fn holds(&self, columns: usize, rows: usize) -> bool {
        let narrow = i32::try_from(columns).is_ok_and(|columns| columns < self.stride);
        narrow && rows <= self.rows.into()
    }

    /// Pays for some items, at so many operations on a board each.
    pub fn spend(&self, items: usize, operations: usize) -> Result {
        self.budget.spend(items, operations.saturating_mul(N))
    }

    /// All that a player can play on a board.
    pub fn moves(&self, board: Bits<N>, player: Player) -> Moves<N> {
        let reach = player.pick(self.stride, 1);
        Moves { heads: board.and(board.shift(reach)), reach }
    }

    fn bit(&self, x: i32, y: i32) -> Bits<N> {
        Bits::single(y.saturating_mul(self.stride).saturating_add(x))
    }

    pub fn cells(&self, board: Bits<N>) -> Vec<Cell> {
        let cell =
            |bit: i32| (bit.rem_euclid(self.stride).into(), bit.div_euclid(self.stride).into());
        board.members().map(cell).collect()
    }

    /// The cells of a key, for a message. Those right of an empty column have wrapped
    /// around.
    pub fn cells_of_key(&self, key: Bits<N>) -> Vec<Cell> {
        let used = BTreeSet::from_iter(key.members().map(|bit| bit.rem_euclid(self.stride)));
        let wrapped = (0..self.stride).rev().take_while(|column| used.contains(column));
        self.cells(key.shift(wrapped.fold(0, |count: i32, _| count.saturating_add(1))))
    }

    /// The keys of a board and of its mirror image. The board must lie in the frame.
    pub fn keys(&self, board: Bits<N>) -> Result<[Bits<N>; 2]> {
        self.keys_from(&self.cells(board), (0, 0))
    }

    /// The same for cells of the plane, which lie above and right of a corner.
    pub fn keys_from(&self, cells: &[Cell], (left, bottom): Cell) -> Result<[Bits<N>; 2]> {
        self.spend(cells.len().saturating_add(16), 4)?;
        let distance = |a: i64, b| i32::try_from(a.abs_diff(b)).unwrap_or(i32::MAX);
        let last_column = self.stride.saturating_sub(2);
        let (mut board, mut mirrored) = (Bits::EMPTY, Bits::EMPTY);
        for &(x, y) in cells {
            let (x, y) = (distance(x, left), distance(y, bottom));
            self.frame(x, y)?;
            board = board.or(self.bit(x, y));
            mirrored = mirrored.or(self.bit(last_column.saturating_sub(x), y));
        }
        Ok([board.key(), mirrored.key()])
    }

    /// Visits the keys of the pieces that hold together when a player gives up the moves
    /// in `cut`, in order of their lowest bits. Single cells are left out.
    pub fn for_each_piece(
        &self,
        board: Bits<N>,
        player: Player,
        cut: Bits<N>,
        mut visit: impl FnMut(Bits<N>) -> Result,
    ) -> Result {
        let all = self.moves(board, player);
        let own = Moves { heads: all.heads.without(cut), ..all };
        let opponents = self.moves(board, player.opponent());
        let mut rest = board;
        while let Some(seed) = rest.lowest().map(Bits::single) {
            let (mut piece, mut before) = (seed, Bits::EMPTY);
            while piece != before {
                self.spend(1, 2)?;
                before = piece;
                piece = self.spread(opponents, self.spread(own, piece)?)?;
            }
            rest = rest.without(piece);
            if piece != seed {
                visit(piece.key())?;
            }
        }
        Ok(())
    }

    /// Some cells, with more that these dominoes join to them, if there are any. A large
    /// frame may hold long lines, so there the steps double while they gain something.
    fn spread(&self, mut moves: Moves<N>, mut cells: Bits<N>) -> Result<Bits<N>> {
        loop {
            let grown = moves.spread(cells);
            if N <= 4 || grown == cells {
                return Ok(grown);
            }
            self.spend(1, 1)?;
            (cells, moves) = (grown, moves.doubled());
        }
    }

    /// Exchanging the coordinates exchanges the players, and so negates a board.
    pub fn signature(&self, game: Difference) -> Result<Signature<N>> {
        let cells = game.plus.len().saturating_add(game.minus.len());
        self.budget.spend(cells, 100)?;
        memory::expect(cells, CELL_IN_SET)?;
        let plus = BTreeSet::from_iter(game.plus.iter().copied());
        let transposed = BTreeSet::from_iter(game.minus.iter().map(|&(x, y)| (y, x)));
        let mut signature = Vec::new();
        for mut rest in [plus, transposed] {
            // The first cell of a set is in its leftmost column.
            while let Some((left, y)) = rest.pop_first() {
                let part = take_component(&mut rest, (left, y))?;
                let bottom = part.iter().map(|&(_, y)| y).fold(y, i64::min);
                let [key, mirrored] = self.keys_from(&part, (left, bottom))?;
                if part.len() > 1 {
                    signature.grow(1)?.push(key.min(mirrored));
                }
            }
        }
        signature.sort_unstable();
        Ok(signature)
    }
}

/// A cell that has been taken from a set, with all that can be reached from it there.
fn take_component(rest: &mut BTreeSet<Cell>, seed: Cell) -> Result<Vec<Cell>> {
    let (mut component, mut waiting) = (Vec::new(), vec![seed]);
    while let Some((x, y)) = waiting.pop() {
        component.grow(1)?.push((x, y));
        for step in [-1, 1] {
            // At the end of the range a neighbour is the cell itself, which is taken.
            for neighbour in [(x.saturating_add(step), y), (x, y.saturating_add(step))] {
                if rest.remove(&neighbour) {
                    waiting.grow(1)?.push(neighbour);
                }
            }
        }
    }
    Ok(component)
}
