//! A lower bound on what a board is worth to the vertical player, who is here called Left.
//!
//! It starts from the best staggered cut into strips, and improves that. Where Left then nearly
//! wins, it starts again from other cuts into strips that are almost as good.

use super::chart::Chart;
use super::cut::{Cut, Effort, HOPELESS, Standing};
use super::frame::Frame;
use super::mask::Mask;
use super::strips::{MOVE, Score, Strips};
use crate::domineering::Player::{self, Left, Right};

/// The most that having the move is taken to be worth.
const INITIATIVE: Score = 3 * MOVE / 2;

/// The further cuts into strips that are tried, and how far they may lie behind the best.
const MOST_RIVALS: usize = 6;
const RIVAL_MARGIN: Score = MOVE / 2;

pub(super) struct Bound<M> {
    chart: Chart,
    strips: Strips<M>,
    cut: Cut<M>,
    /// The board in the chart, with its score, and whether the chart has been run from the top too.
    surveyed: Option<(M, Score)>,
    has_descended: bool,
}

/// The bound for each player, in her own view. In a square frame one serves both.
pub(super) struct Bounds<M>(Vec<Bound<M>>);

impl<M: Mask> Bounds<M> {
    pub fn new(frame: Frame) -> Bounds<M> {
        let mut frames = vec![frame, frame.transposed()];
        frames.dedup();
        Bounds(frames.into_iter().map(Bound::new).collect())
    }

    /// The bound for the boards of a frame, which is the first one or its transpose.
    #[inline]
    pub fn of(&mut self, frame: Frame) -> &mut Bound<M> {
        let at = usize::from(self.0[0].strips.frame != frame);
        &mut self.0[at]
    }
}

impl<M: Mask> Bound<M> {
    fn new(frame: Frame) -> Bound<M> {
        let (chart, strips) = (Chart::new(frame), Strips::new(frame));
        Bound { chart, strips, cut: Cut::new(), surveyed: None, has_descended: false }
    }

    /// The mean of the best cut into strips.
    #[inline]
    pub fn score(&mut self, board: M) -> Score {
        if let Some((_, score)) = self.surveyed.filter(|&(surveyed, _)| surveyed == board) {
            return score;
        }
        let score = self.chart.survey(board, &mut self.strips);
        (self.surveyed, self.has_descended) = (Some((board, score)), false);
        score
    }

    #[inline]
    fn descend(&mut self, board: M) {
        self.score(board);
        if !std::mem::replace(&mut self.has_descended, true) {
            self.chart.descend(&mut self.strips);
        }
    }

    /// The score after a move. It is quick for further moves on the same board.
    pub fn score_after(&mut self, board: M, player: Player, bit: u32) -> Score {
        self.descend(board);
        let (x, y) = self.strips.frame.cell(bit);
        match player {
            Left => self.chart.after_own(x, y, &mut self.strips),
            Right => self.chart.after_other(x, y, &mut self.strips),
        }
    }

    /// Whether Left wins by keeping only these moves, with no piece too large to value.
    pub fn holds(&mut self, board: M, kept: M, starter: Player, effort: Effort) -> bool {
        let is_small =
            |piece: M, strips: &Strips<M>| piece.count() <= effort.cells || strips.is_strip(piece);
        self.cut.take((board, kept), &mut self.strips, is_small)
            && self.cut.standing(starter, &mut self.strips) == Standing::Won
    }

    /// Whether Left wins moving first by a cut that takes little finding.
    pub fn is_plain_win(&mut self, board: M) -> bool {
        self.score(board) > -MOVE && self.judge(board, Left, Effort::GLANCE).is_some()
    }

    /// The vertical moves that a winning cut keeps.
    pub fn judge(&mut self, board: M, starter: Player, effort: Effort) -> Option<M> {
        let score = self.score(board);
        if score < -HOPELESS - if starter == Left { INITIATIVE } else { 0 } {
            return None;
        }
        let best = self.chart.kept(&mut self.strips);
        if starter == Left && score > 0 {
            return Some(best);
        }
        match self.improve(board, best, starter, effort) {
            Standing::Won => return Some(self.cut.kept(&self.strips)),
            standing if !effort.goes_on(standing) => return None,
            Standing::Short(_) => self.descend(board),
        }
        let mut tried = vec![best];
        for division in self.chart.rivals(score - RIVAL_MARGIN) {
            if tried.len() > MOST_RIVALS {
                break;
            }
            let kept = self.chart.kept_through(division, &mut self.strips);
            if !tried.contains(&kept) {
                tried.push(kept);
                if self.improve(board, kept, starter, effort) == Standing::Won {
                    return Some(self.cut.kept(&self.strips));
                }
            }
        }
        None
    }

    fn improve(&mut self, board: M, kept: M, starter: Player, effort: Effort) -> Standing {
        self.cut.take((board, kept), &mut self.strips, |_, _| true);
        self.cut.improve(board, starter, effort, &mut self.strips)
    }
}
