//! The vertical player's best staggered cut of a board.
//!
//! Each horizontal run of cells joins the strip above it or the strip below it, so no domino of the
//! opponent's is severed. Dynamic programming over the rows finds the choice with the greatest sum
//! of means. It is run from both ends, so that a move costs only the rows that it touches.

use super::frame::Frame;
use super::mask::Mask;
use super::strips::{RowBits, Score, Strips, runs};

/// A row has at most this many ways to be divided. Further runs go the way of earlier ones.
const MOST_WAYS: usize = 16;

/// A row, with the ways to divide it and the best total score up to each way.
#[derive(Clone, Copy)]
struct Level {
    cells: RowBits,
    count: usize,
    /// The cells that join the strip above.
    ways: [RowBits; MOST_WAYS],
    below: [Score; MOST_WAYS],
    above: [Score; MOST_WAYS],
}

/// The rows of a board, with two empty ones at each end.
pub(super) struct Chart {
    frame: Frame,
    levels: Vec<Level>,
    spare: [Level; 2],
}

/// One way to divide one row.
#[derive(Clone, Copy)]
pub(super) struct Division {
    level: usize,
    way: usize,
}

const MARGIN: usize = 2;

impl Level {
    const EMPTY: Level = Level {
        cells: 0,
        count: 1,
        ways: [0; MOST_WAYS],
        below: [0; MOST_WAYS],
        above: [0; MOST_WAYS],
    };

    /// Only a run with links on both sides has a choice.
    #[inline]
    fn divide(&mut self, under: RowBits, cells: RowBits, over: RowBits) {
        let (mut count, mut rising, mut spilled) = (1, 0, 0);
        self.ways[0] = 0;
        for run in runs(cells) {
            if run & under == 0 {
                rising |= run;
            } else if run & over != 0 && count < MOST_WAYS {
                for at in 0..count {
                    self.ways[(count + at) % MOST_WAYS] = self.ways[at % MOST_WAYS] | run;
                }
                count *= 2;
            } else if run & over != 0 {
                let bit = 1 << (spilled % MOST_WAYS.ilog2());
                (0..count).filter(|at| at & bit != 0).for_each(|at| self.ways[at] |= run);
                spilled += 1;
            }
        }
        self.ways[..count].iter_mut().for_each(|way| *way |= rising);
        (self.cells, self.count) = (cells, count);
    }

    /// The best score of the strips below, if these cells of the next row join this one's strip.
    #[inline]
    fn reach(&self, falling: RowBits, strips: &mut Strips<impl Mask>) -> Score {
        let ways = self.ways[..self.count].iter().zip(&self.below);
        ways.fold(Score::MIN, |best, (&way, &score)| best.max(score + strips.score(way, falling)))
    }

    #[inline]
    fn climb_from(&mut self, under: &Level, strips: &mut Strips<impl Mask>) {
        for (way, score) in self.ways[..self.count].iter().zip(&mut self.below) {
            *score = under.reach(self.cells ^ way, strips);
        }
    }

    /// The best score of the whole board, through this row and the next.
    #[inline]
    fn join(&self, over: &Level, strips: &mut Strips<impl Mask>) -> Score {
        let ways = over.ways[..over.count].iter().zip(&over.above);
        ways.fold(Score::MIN, |best, (way, score)| {
            best.max(score + self.reach(over.cells ^ way, strips))
        })
    }
}

impl Chart {
    pub fn new(frame: Frame) -> Chart {
        let levels = vec![Level::EMPTY; frame.rows as usize + 2 * MARGIN];
        Chart { frame, levels, spare: [Level::EMPTY; 2] }
    }

    /// Takes a board, and returns the score of its best cut.
    pub fn survey<M: Mask>(&mut self, board: M, strips: &mut Strips<impl Mask>) -> Score {
        let (mut rest, mut under, full) = (board, 0, (1 << self.frame.columns) - 1);
        let top = self.levels.len() - MARGIN;
        for at in MARGIN..=top {
            let cells = rest.low_word() & full;
            rest = rest >> self.frame.stride();
            let [lower, level] = self.pair(at - 1);
            level.divide(under, cells, rest.low_word() & full);
            level.climb_from(lower, strips);
            under = cells;
        }
        self.levels[top].below[0]
    }

    fn pair(&mut self, at: usize) -> &mut [Level; 2] {
        self.levels[at..].first_chunk_mut().expect("there is a row above")
    }

    /// Prepares the surveyed board for [`Chart::after_own`], [`Chart::after_other`] and
    /// [`Chart::rivals`].
    pub fn descend(&mut self, strips: &mut Strips<impl Mask>) {
        for at in (MARGIN - 1..self.levels.len() - MARGIN).rev() {
            let [level, over] = self.pair(at);
            for (&way, score) in level.ways[..level.count].iter().zip(&mut level.above) {
                let ways = over.ways[..over.count].iter().zip(&over.above);
                let totals = ways.map(|(next, score)| score + strips.score(way, over.cells ^ next));
                *score = totals.fold(Score::MIN, Score::max);
            }
        }
    }

    /// The score after a vertical domino whose upper cell is (x, y).
    pub fn after_own(&mut self, x: u32, y: u32, strips: &mut Strips<impl Mask>) -> Score {
        let [under, lower, upper, over] = &self.levels[y as usize + MARGIN - 2..][..4] else {
            unreachable!()
        };
        let ([first, second], keep) = (&mut self.spare, !(1 << x));
        first.divide(under.cells, lower.cells & keep, upper.cells & keep);
        second.divide(first.cells, upper.cells & keep, over.cells);
        first.climb_from(under, strips);
        second.climb_from(first, strips);
        second.join(over, strips)
    }

    /// The score after a horizontal domino whose right-hand cell is (x, y).
    pub fn after_other(&mut self, x: u32, y: u32, strips: &mut Strips<impl Mask>) -> Score {
        let [under, row, over] = &self.levels[y as usize + MARGIN - 1..][..3] else {
            unreachable!()
        };
        let changed = &mut self.spare[0];
        changed.divide(under.cells, row.cells & !(0b11 << (x - 1)), over.cells);
        changed.climb_from(under, strips);
        changed.join(over, strips)
    }

    /// The divisions through which some cut scores at least so much, the best first.
    pub fn rivals(&self, least: Score) -> Vec<Division> {
        let score = |&Division { level, way }: &Division| {
            self.levels[level].below[way] + self.levels[level].above[way]
        };
        let ways =
            |level: usize| (0..self.levels[level].count).map(move |way| Division { level, way });
        let all = (MARGIN..self.levels.len() - MARGIN).flat_map(ways);
        let mut rivals = Vec::from_iter(all.filter(|division| score(division) >= least));
        rivals.sort_by_key(|division| -score(division));
        rivals
    }

    /// The vertical moves that the best cut of the surveyed board keeps.
    pub fn kept<M: Mask>(&self, strips: &mut Strips<M>) -> M {
        self.kept_below(Division { level: self.levels.len() - MARGIN, way: 0 }, strips)
    }

    /// The same for the best cut with this division.
    pub fn kept_through<M: Mask>(&self, division: Division, strips: &mut Strips<M>) -> M {
        let (mut kept, mut way) = (self.kept_below(division, strips), division.way);
        for at in division.level + 1..self.levels.len() - MARGIN {
            let (under, level) = (&self.levels[at - 1], &self.levels[at]);
            let (rising, total) = (under.ways[way], under.above[way]);
            let falling = |way: usize| level.cells ^ level.ways[way];
            way = (0..level.count)
                .find(|&way| level.above[way] + strips.score(rising, falling(way)) == total)
                .expect("the descent found this total");
            kept = kept | self.in_row(at, strips.links(rising, falling(way)));
        }
        kept
    }

    fn kept_below<M: Mask>(&self, division: Division, strips: &mut Strips<M>) -> M {
        let (mut kept, mut way) = (M::EMPTY, division.way);
        for at in (MARGIN + 1..=division.level).rev() {
            let (under, level) = (&self.levels[at - 1], &self.levels[at]);
            let (falling, total) = (level.cells ^ level.ways[way], level.below[way]);
            way = (0..under.count)
                .find(|&way| under.below[way] + strips.score(under.ways[way], falling) == total)
                .expect("the survey found this total");
            if falling != 0 {
                kept = kept | self.in_row(at, strips.links(under.ways[way], falling));
            }
        }
        kept
    }

    fn in_row<M: Mask>(&self, level: usize, cells: RowBits) -> M {
        M::from_word(cells) << ((level - MARGIN) as u32 * self.frame.stride())
    }
}
