//! One cut of a board, and the ways to improve it for the vertical player, who is here called Left.
//!
//! Neighbouring pieces are joined, the greatest gain in mean first, as long as they stay small.
//! That gives Left moves back, so it never hurts her. Where she then nearly wins, single runs of
//! cells go over to a neighbouring piece while the mean grows.

use super::mask::Mask;
use super::strips::{MOVE, Score, Strips, score_of};
use super::sums::{Profile, Summand};
use crate::domineering::Player::{self, Left, Right};

/// A sum whose estimated stop is further behind is neither played out nor improved.
pub(super) const HOPELESS: Score = MOVE;

/// A sum that is no further behind nearly wins.
const NEAR: Score = 5 * MOVE / 8;

const MOST_TRANSFERS: usize = 4;

/// How much is done to find a cut.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The most cells of a joined piece.
    pub cells: u32,
    /// Whether anything more is tried where joins nearly win.
    pub persists: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Won,
    /// The estimated stop.
    Short(Score),
}

#[derive(Clone, Copy)]
struct Piece<M> {
    cells: M,
    size: u32,
    term: Summand,
}

/// The union of two pieces, and what it gains in mean.
#[derive(Clone, Copy)]
struct Join<M> {
    union: Piece<M>,
    gain: i64,
}

/// A run of cells, and the pieces that it leaves and enters.
#[derive(Clone, Copy)]
struct Transfer<M> {
    run: M,
    from: usize,
    to: usize,
}

pub(super) struct Cut<M> {
    pieces: Vec<Piece<M>>,
    joins: Vec<Join<M>>,
    shapes: Vec<Profile>,
}

impl Effort {
    /// Enough for most positions that are clearly won.
    pub const GLANCE: Effort = Effort { cells: 12, persists: false };

    pub fn goes_on(self, standing: Standing) -> bool {
        self.persists && matches!(standing, Standing::Short(stop) if stop >= -NEAR)
    }
}

impl<M: Mask> Piece<M> {
    fn new(cells: M, strips: &mut Strips<M>) -> Piece<M> {
        Piece { cells, size: cells.count(), term: strips.term(cells) }
    }

    fn mean(&self) -> i64 {
        self.term.1
    }
}

impl<M: Mask> Cut<M> {
    pub fn new() -> Cut<M> {
        Cut { pieces: Vec::new(), joins: Vec::new(), shapes: Vec::new() }
    }

    /// Takes the pieces of a board in which Left keeps these moves. It stops and fails at a piece
    /// for which `admits` does.
    #[inline]
    pub fn take(
        &mut self,
        (board, kept): (M, M),
        strips: &mut Strips<M>,
        admits: impl Fn(M, &Strips<M>) -> bool,
    ) -> bool {
        let frame = strips.frame;
        self.pieces.clear();
        for cells in frame.pieces(kept & frame.moves(board, Left), frame.moves(board, Right)) {
            if !admits(cells, strips) {
                return false;
            }
            self.pieces.push(Piece::new(cells, strips));
        }
        true
    }

    /// Left's moves that lie within a piece.
    pub fn kept(&self, strips: &Strips<M>) -> M {
        let moves = self.pieces.iter().map(|piece| strips.frame.moves(piece.cells, Left));
        moves.fold(M::EMPTY, |kept, moves| kept | moves)
    }

    fn mean(&self) -> i64 {
        self.pieces.iter().map(Piece::mean).sum()
    }

    pub fn standing(&mut self, starter: Player, strips: &mut Strips<M>) -> Standing {
        let (mean, sums) = (self.mean(), &mut strips.sums);
        if starter == Left && mean > 0 {
            return Standing::Won;
        }
        self.shapes.clear();
        self.shapes.extend(self.pieces.iter().filter_map(|piece| piece.term.0));
        self.shapes.sort_unstable();
        let initiative = self.shapes.iter().fold(0, |rest, &shape| sums.temperature(shape) - rest);
        let sign = if starter == Left { 1 } else { -1 };
        let stop = score_of(mean + sign * initiative);
        let wins = stop >= -HOPELESS
            && sums.starter_wins(&mut self.shapes, starter, sign * mean) == (starter == Left);
        if wins { Standing::Won } else { Standing::Short(stop) }
    }

    /// Improves the pieces that were taken from a board, until Left wins them or nothing helps.
    pub fn improve(
        &mut self,
        board: M,
        starter: Player,
        effort: Effort,
        strips: &mut Strips<M>,
    ) -> Standing {
        let mut standing = self.standing(starter, strips);
        if !matches!(standing, Standing::Short(stop) if stop >= -HOPELESS) {
            return standing;
        }
        for round in 0..=MOST_TRANSFERS {
            if round > 0 {
                let Some(transfer) = self.best_transfer(effort.cells, strips) else { break };
                self.transfer(transfer, strips);
            }
            self.add_single_cells(board);
            if self.join(starter, effort.cells, strips) || round > 0 {
                standing = self.standing(starter, strips);
            }
            if !effort.goes_on(standing) {
                break;
            }
        }
        standing
    }

    /// A single cell is worth nothing, but it can be joined.
    fn add_single_cells(&mut self, board: M) {
        let single = self.pieces.iter().fold(board, |rest, piece| rest ^ piece.cells);
        let piece = |bit| Piece { cells: M::bit(bit), size: 1, term: (None, 0) };
        self.pieces.extend(single.members().map(piece));
    }

    /// Returns whether any pieces were joined.
    fn join(&mut self, starter: Player, largest: u32, strips: &mut Strips<M>) -> bool {
        let count = self.pieces.len();
        self.joins.clear();
        (1..count).for_each(|at| self.propose(at, largest, strips));
        while let Some(&Join { union, .. }) =
            self.joins.iter().max_by_key(|join| (join.gain, !join.union.size))
        {
            self.pieces.retain(|piece| piece.cells & union.cells == M::EMPTY);
            self.joins.retain(|join| join.union.cells & union.cells == M::EMPTY);
            self.pieces.push(union);
            if starter == Left && self.mean() > 0 {
                break;
            }
            self.propose(self.pieces.len() - 1, largest, strips);
        }
        self.pieces.len() < count
    }

    /// Lists the joins of one piece with those before it.
    fn propose(&mut self, at: usize, largest: u32, strips: &mut Strips<M>) {
        let (piece, stride) = (self.pieces[at], strips.frame.stride());
        let beside = piece.cells << stride | piece.cells >> stride;
        for other in &self.pieces[..at] {
            let (cells, size) = (piece.cells | other.cells, piece.size + other.size);
            if size <= largest && beside & other.cells != M::EMPTY {
                let union = Piece { cells, size, term: strips.term(cells) };
                self.joins.push(Join { union, gain: union.mean() - piece.mean() - other.mean() });
            }
        }
    }

    /// The transfer that gains most in mean, if any gains.
    fn best_transfer(&self, largest: u32, strips: &mut Strips<M>) -> Option<Transfer<M>> {
        let (frame, mut best, mut most) = (strips.frame, None, 0);
        for (from, giver) in self.pieces.iter().enumerate() {
            for run in frame.runs(giver.cells).filter(|&run| run != giver.cells) {
                let beside = (run << frame.stride() | run >> frame.stride()) & !giver.cells;
                let mut left = None;
                for (to, taker) in self.pieces.iter().enumerate() {
                    if beside & taker.cells == M::EMPTY || taker.size + run.count() > largest {
                        continue;
                    }
                    let left: i64 = *left.get_or_insert_with(|| {
                        frame.parts(giver.cells ^ run).map(|part| strips.term(part).1).sum()
                    });
                    let gain =
                        left + strips.term(taker.cells | run).1 - giver.mean() - taker.mean();
                    if gain > most {
                        (best, most) = (Some(Transfer { run, from, to }), gain);
                    }
                }
            }
        }
        best
    }

    fn transfer(&mut self, Transfer { run, from, to }: Transfer<M>, strips: &mut Strips<M>) {
        self.pieces[to] = Piece::new(self.pieces[to].cells | run, strips);
        let rest = self.pieces.swap_remove(from).cells ^ run;
        self.pieces.extend(strips.frame.parts(rest).map(|part| Piece::new(part, strips)));
    }
}
