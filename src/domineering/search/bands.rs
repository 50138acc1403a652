//! Long boards, cut right across into bands of two or three lines.
//!
//! The player whose dominoes lie along the board gives up those between bands. The bands are
//! narrow enough to have exact values, and their number costs next to nothing.

use super::frame::Frame;
use super::pieces::Pieces;
use super::sums::{Summand, Sums};
use crate::checker::domineering::Proof;
use crate::domineering::value::games::ONE;
use crate::domineering::value::thermograph::MeanSteps;
use crate::domineering::{Board, Cell, Player};
use crate::{Error, Limits};
use rustc_hash::FxHashSet;

/// The greatest breadth for which bands of two lines are valued, and bands of three.
const BROADEST_PAIR: u64 = 16;
const BROADEST_TRIPLE: u64 = 11;

/// A band of this many cells costs nothing, however many lines it has.
const FREE_CELLS: u64 = 8;

/// A band of three lines is dear, and gains less than this over one of two and one of one.
const GAIN_OF_A_TRIPLE: i64 = 2 * ONE;

/// Where the means do not decide, a sum is played out if it has at most this many hot terms.
const MOST_PLAYED_OUT: usize = 32;

/// The values of bands, for boards of one breadth and one winner.
pub(in crate::domineering) struct Bands {
    winner: Player,
    breadth: u64,
    pieces: Pieces<u64>,
    sums: Sums,
    means: MeanSteps,
}

/// A board in bands.
pub(in crate::domineering) struct Slicing {
    /// The moves that the winner gives up.
    pub given_up: Vec<Cell>,
    parts: Vec<Board>,
    /// The sum of the means, in favour of the winner.
    lead: i64,
    has_single_line: bool,
}

impl Bands {
    /// Bands for boards of this breadth across the winner's dominoes, unless it is too great.
    pub fn new(winner: Player, breadth: u64, limits: &Limits) -> Option<Bands> {
        let widest = (FREE_CELLS / breadth.max(1)).max(3);
        let extent = if winner == Player::Left { (breadth, widest) } else { (widest, breadth) };
        let frame = Frame::around([extent]).ok().filter(|_| breadth <= BROADEST_PAIR)?;
        let (pieces, sums, means) =
            (Pieces::recording(frame, limits), Sums::default(), MeanSteps::default());
        Some(Bands { winner, breadth, pieces, sums, means })
    }

    /// A slicing that wins with this starter. The board touches both axes.
    pub fn win(&mut self, board: &Board, starter: Player) -> Result<Option<Slicing>, Error> {
        let narrow = self.slice(board, (FREE_CELLS / self.breadth.max(1)).max(2))?;
        if self.wins(&narrow.parts, starter)? {
            return Ok(Some(narrow));
        }
        let is_hopeful = narrow.has_single_line && narrow.lead >= -GAIN_OF_A_TRIPLE;
        if !is_hopeful || self.breadth > BROADEST_TRIPLE {
            return Ok(None);
        }
        let wide = self.slice(board, 3)?;
        Ok(self.wins(&wide.parts, starter)?.then_some(wide))
    }

    /// A first move with which the winner wins the bands.
    pub fn opening(&mut self, slicing: &Slicing) -> Result<Option<Cell>, Error> {
        let mut tried = FxHashSet::default();
        for (at, part) in slicing.parts.iter().enumerate() {
            if !tried.insert(Vec::from_iter(part.image(0))) {
                continue;
            }
            for cell in part.moves(self.winner) {
                let mut parts = part.after(self.winner, cell).unwrap_or_default().parts();
                parts.extend_from_slice(&slicing.parts[..at]);
                parts.extend_from_slice(&slicing.parts[at + 1..]);
                if self.wins(&parts, self.winner.opponent())? {
                    return Ok(Some(cell));
                }
            }
        }
        Ok(None)
    }

    /// The values and the means that the slicings rest on.
    pub fn finish(self) -> Proof {
        let steps = self.pieces.games.steps.unwrap_or_default();
        Proof { steps, ..self.pieces.frame.empty_proof() }
    }

    /// The slicing with the best sum of means, into bands of at most so many lines.
    fn slice(&mut self, board: &Board, widest: u64) -> Result<Slicing, Error> {
        let winner = self.winner;
        let line_of = |&(x, y): &Cell| if winner == Player::Left { y } else { x } as usize;
        let count = board.cells().iter().map(line_of).max().map_or(0, |last| last + 1);
        let mut lines = vec![Vec::new(); count];
        board.cells().iter().for_each(|cell| lines[line_of(cell)].push(*cell));
        let parts = |start: usize, end: usize| Board::new(lines[start..end].concat()).parts();

        // For so many lines: the best lead, and where the last band starts. Wider wins a tie.
        let mut best = vec![(0, 0)];
        for end in 1..=count {
            let mut choice = (i64::MIN, 0);
            for (start, &(mut lead, _)) in
                best.iter().enumerate().skip(end.saturating_sub(widest as usize))
            {
                for part in parts(start, end) {
                    lead += favour(winner, self.term(&part)?.1);
                }
                if lead > choice.0 {
                    choice = (lead, start);
                }
            }
            best.push(choice);
        }

        let (given_up, lead) = (Vec::new(), best[count].0);
        let mut slicing = Slicing { given_up, parts: Vec::new(), lead, has_single_line: false };
        let mut end = count;
        while end > 0 {
            let start = best[end].1;
            slicing.given_up.extend(lines[start].iter().filter(|&&c| board.is_legal(winner, c)));
            slicing.parts.extend(parts(start, end));
            slicing.has_single_line |= end - start == 1;
            end = start;
        }
        slicing.parts.reverse();
        Ok(slicing)
    }

    fn term(&mut self, part: &Board) -> Result<Summand, Error> {
        let id = self.pieces.value(self.pieces.frame.place(part))?;
        self.means.measure(&mut self.pieces.games, id);
        Ok(self.sums.term(&self.pieces.games, id))
    }

    /// Whether the winner is seen to win the sum of some parts.
    fn wins(&mut self, parts: &[Board], starter: Player) -> Result<bool, Error> {
        let (mut shapes, mut lead) = (Vec::new(), 0);
        for part in parts {
            let (shape, mean) = self.term(part)?;
            shapes.extend(shape);
            lead += favour(starter, mean);
        }
        let hottest = shapes.iter().map(|&shape| self.sums.temperature(shape)).max();
        let is_close = lead <= 0 && lead + hottest.unwrap_or(0) >= 0;
        if is_close && shapes.len() > MOST_PLAYED_OUT {
            return Ok(false);
        }
        shapes.sort_unstable();
        Ok(self.sums.starter_wins(&mut shapes, starter, lead) == (starter == self.winner))
    }
}

fn favour(player: Player, mean: i64) -> i64 {
    if player == Player::Left { mean } else { -mean }
}
