//! Strips of two rows, and what they are worth to the vertical player. Their pieces are few enough
//! to have exact values, which are found as they are first needed.

use super::frame::Frame;
use super::mask::Mask;
use super::pieces::Pieces;
use super::sums::{Summand, Sums};
use crate::Limits;
use crate::domineering::value::dyadic::PROOF_PLACES;
use rustc_hash::FxHashMap;

/// The free cells of one row.
pub(super) type RowBits = u64;

/// A mean that guides the search, in units of 2^-8 moves.
pub(super) type Score = i32;

pub(super) const MOVE: Score = 1 << 8;

/// Strips up to this width are indexed by their cells; wider ones are hashed.
const WIDEST_INDEXED: u32 = 11;

/// On a board of up to this width every strip has a value.
const WIDEST_WHOLE: u32 = 16;

/// On a wider board a wider piece than this would cost too much, so its vertical links are given up.
const WIDEST_PIECE: u32 = 14;

/// Added to a stored score so that it is never 0, and a new table needs no filling.
const BIAS: Score = 1 << 14;

pub(super) struct Strips<M> {
    pub frame: Frame,
    pub sums: Sums,
    pieces: Pieces<M>,
    /// The pieces that were asked for, each moved down to bit 0.
    terms: FxHashMap<M, Summand>,
    indexed: Vec<u16>,
    hashed: FxHashMap<(RowBits, RowBits), Score>,
}

/// The maximal runs of neighbouring cells in a row, lowest first.
pub(super) fn runs(mut row: RowBits) -> impl Iterator<Item = RowBits> {
    std::iter::from_fn(move || {
        let run = row & !row.wrapping_add(row & row.wrapping_neg());
        row ^= run;
        (run != 0).then_some(run)
    })
}

pub(super) fn score_of(mean: i64) -> Score {
    (mean >> (PROOF_PLACES - MOVE.ilog2())) as Score
}

impl<M: Mask> Strips<M> {
    pub fn new(frame: Frame) -> Strips<M> {
        let entries = if frame.columns <= WIDEST_INDEXED { 1 << (2 * frame.columns) } else { 0 };
        // No piece takes more than a moment, so the search's own limits are enough.
        let pieces = Pieces::new(frame, &Limits::default().with_memory(u64::MAX));
        Strips {
            frame,
            sums: Sums::default(),
            pieces,
            terms: FxHashMap::default(),
            indexed: vec![0; entries],
            hashed: FxHashMap::default(),
        }
    }

    /// The value of a connected piece: a strip's, or one of a few cells.
    #[inline]
    pub fn term(&mut self, piece: M) -> Summand {
        let key = piece >> piece.lowest();
        self.terms.get(&key).copied().unwrap_or_else(|| {
            let term = self.term_afresh(piece);
            self.terms.insert(key, term);
            term
        })
    }

    #[inline(never)]
    fn term_afresh(&mut self, piece: M) -> Summand {
        let rest = piece >> piece.lowest();
        // A run of n cells is the number -floor(n/2), however long it is.
        if rest >> self.frame.stride() == M::EMPTY && rest.low_word() & (rest.low_word() + 1) == 0 {
            return (None, -i64::from(rest.low_word().trailing_ones() / 2) << PROOF_PLACES);
        }
        let id = self.pieces.value(piece).expect("a small piece is within the limits on values");
        self.sums.term(&self.pieces.games, id)
    }

    /// Whether a piece is no larger than a strip's may be, and lies in two rows.
    pub fn is_strip(&self, piece: M) -> bool {
        let stride = self.frame.stride();
        let lowered = piece >> (piece.lowest() / stride * stride);
        let is_cheap = self.frame.columns <= WIDEST_WHOLE || piece.count() <= 2 * WIDEST_PIECE;
        lowered >> stride >> stride == M::EMPTY && is_cheap
    }

    /// The columns in which a strip keeps its vertical link.
    #[inline]
    pub fn links(&self, lower: RowBits, upper: RowBits) -> RowBits {
        if self.frame.columns <= WIDEST_WHOLE {
            return lower & upper;
        }
        let joined = lower & lower >> 1 | upper & upper >> 1;
        let too_wide = runs(joined).filter(|run| run.count() >= WIDEST_PIECE);
        too_wide.fold(lower & upper, |links, run| links & !(run | run << 1))
    }

    #[inline]
    pub fn score(&mut self, lower: RowBits, upper: RowBits) -> Score {
        match self.indexed.get((lower << self.frame.columns | upper) as usize) {
            Some(&stored) if stored != 0 => Score::from(stored) - BIAS,
            _ => self.score_afresh(lower, upper),
        }
    }

    #[inline(never)]
    fn score_afresh(&mut self, lower: RowBits, upper: RowBits) -> Score {
        if let Some(&score) = self.hashed.get(&(lower, upper)) {
            return score;
        }
        let (frame, stride) = (self.frame, self.frame.stride());
        let vertical = M::from_word(self.links(lower, upper)) << stride;
        let horizontal =
            M::from_word(lower & lower << 1) | M::from_word(upper & upper << 1) << stride;
        let score =
            score_of(frame.pieces(vertical, horizontal).map(|piece| self.term(piece).1).sum());
        match self.indexed.get_mut((lower << frame.columns | upper) as usize) {
            Some(stored) => *stored = (score + BIAS) as u16,
            None => drop(self.hashed.insert((lower, upper), score)),
        }
        score
    }
}
