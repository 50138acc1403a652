//! The order in which moves are tried, in the view of the player who is to win.
//!
//! The loser's moves come hardest first, so that a wrong reply fails early. Among replies of about
//! equal merit, those that have won before come first, so that lines of play run together.

use super::appraisal::{Move, appraise};
use super::bound::Bounds;
use super::frame::Frame;
use super::mask::Mask;
use super::network::{HASTY, Network, PATIENT, chance};
use super::strips::{MOVE, Score};
use crate::domineering::Player::Right;
use rustc_hash::FxHashMap;

/// What a reply's merit gains, beside the mean of its cut in moves, for each unit of: mobility, the
/// logarithm of its chance, that of its shares of earlier wins, and nearness to a corner.
const MOBILITY: f32 = 0.3;
const CAUTION: f32 = 1.6;
const HABIT: f32 = 0.06;
const OUTWARDNESS: f32 = 0.02;

/// What a certain win would add to the danger of a move of the loser's, in moves.
const ALARM: f32 = 100.0;

/// The hasty network's log-odds lie about this much closer to even.
const HASTY_SCALE: f32 = 0.125;

/// Which moves a search thinks worth a try.
#[derive(Clone, Copy)]
pub(super) struct Breadth {
    /// How far the cut after a reply may lie behind the best reply's.
    slack: Score,
    /// The longest log-odds against her that the winner takes on.
    odds: f32,
}

/// Each is tried for both players before the next. The last leaves nothing out.
pub(super) const BREADTHS: [Breadth; 3] = [
    Breadth { slack: MOVE, odds: 4.0 },
    Breadth { slack: 2 * MOVE, odds: 9.0 },
    Breadth { slack: Score::MAX, odds: f32::INFINITY },
];

/// The judge of moves for one winner and one breadth.
#[derive(Clone, Copy)]
pub(super) struct Guide {
    frame: Frame,
    breadth: Breadth,
}

/// How often each reply has won by search, in some set of positions.
#[derive(Default)]
pub(super) struct Tally {
    wins: FxHashMap<u32, u32>,
    total: u32,
}

impl Tally {
    pub fn count(&mut self, bit: u32) {
        *self.wins.entry(bit).or_default() += 1;
        self.total += 1;
    }

    /// A reply's share, as if there had been so many more wins by others.
    fn share(&self, bit: u32, others: f32) -> f32 {
        self.wins.get(&bit).map_or(0.0, |&wins| wins as f32 / (self.total as f32 + others))
    }
}

impl Guide {
    pub fn new(frame: Frame, breadth: Breadth) -> Guide {
        Guide { frame, breadth }
    }

    /// The network, and the scale of its log-odds. At an even height cuts are never far off, and it
    /// pays to head for them. At an odd height play is long, and what matters is not to lose.
    fn network(self) -> (&'static Network, f32) {
        if self.frame.rows.is_multiple_of(2) { (&HASTY, HASTY_SCALE) } else { (&PATIENT, 1.0) }
    }

    pub fn is_worth_a_search(self, reply: &Move) -> bool {
        reply.odds >= -self.breadth.odds * self.network().1
    }

    /// The winner's moves, best first. The tallies are of this depth, and of the last position.
    pub fn replies<M: Mask>(
        self,
        board: M,
        [at_depth, of_siblings]: [&Tally; 2],
        bounds: &mut Bounds<M>,
    ) -> Vec<Move> {
        let merit = |step: &Move| {
            let usual = at_depth.share(step.bit, 1.0) + 0.02;
            let recent = of_siblings.share(step.bit, 0.1) + 0.05;
            step.own as f32 / MOVE as f32
                + MOBILITY * step.mobility as f32
                + CAUTION * chance(step.odds).ln()
                + HABIT * (usual * recent).ln()
                - OUTWARDNESS * inwardness(self.frame, step.bit) as f32
        };
        let moves = appraise((self.frame, board), self.breadth.slack, bounds, self.network().0);
        best_first(moves.into_iter().map(|step| (merit(&step), step)).collect())
    }

    /// The loser's moves, hardest first, unless one of them seems to win.
    pub fn threats<M: Mask>(self, board: M, bounds: &mut Bounds<M>) -> Option<Vec<u32>> {
        let (frame, (network, scale)) = (self.frame, self.network());
        let bound = bounds.of(frame);
        let danger = |bit| (-bound.score_after(board, Right, bit) as f32 / MOVE as f32, bit);
        let mut threats = Vec::from_iter(frame.moves(board, Right).members().map(danger));
        if threats.iter().any(|&(danger, _)| danger > 0.0) {
            let view = (frame.transposed(), frame.transpose(board));
            for step in appraise(view, MOVE / 2, bounds, network) {
                if step.odds > (self.breadth.odds + 1.0) * scale {
                    return None;
                }
                let bit = frame.transposed().transpose_bit(step.bit);
                let at = threats.partition_point(|&(_, other)| other < bit);
                threats[at].0 += ALARM * chance(step.odds);
            }
        }
        Some(best_first(threats))
    }
}

/// Whether the vertical player seems to win moving first.
pub(super) fn seems_won<M: Mask>(view: (Frame, M), bounds: &mut Bounds<M>) -> bool {
    appraise(view, MOVE, bounds, &PATIENT).iter().any(|step| step.odds > 0.0)
}

/// The few replies after which a cut may well win at once, the likeliest first.
pub(super) fn near_a_cut(replies: &[Move]) -> impl Iterator<Item = u32> + use<> {
    let hopeful = replies.iter().filter(|step| step.own >= -MOVE / 2 && step.odds > -1.0);
    best_first(hopeful.map(|step| (step.odds, step.bit)).collect()).into_iter().take(10)
}

fn best_first<T>(mut items: Vec<(f32, T)>) -> Vec<T> {
    items.sort_by(|a, b| b.0.total_cmp(&a.0));
    items.into_iter().map(|(_, item)| item).collect()
}

/// A vertical move's distance from the nearest corner.
fn inwardness(frame: Frame, bit: u32) -> u32 {
    let (x, y) = frame.cell(bit);
    x.min(frame.columns - 1 - x) + (y - 1).min(frame.rows - 1 - y)
}
