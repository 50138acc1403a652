//! Canonical values of connected pieces, each found from the values of what its moves leave.

use super::frame::{Frame, turned_key};
use super::mask::Mask;
use crate::checker::domineering::{Form, ProofStep};
use crate::domineering::Player;
use crate::domineering::value::games::{Games, Id, ZERO};
use crate::{Error, Limits};
use rustc_hash::FxHashMap;

pub(in crate::domineering) struct Pieces<M> {
    pub frame: Frame,
    pub games: Games,
    /// Each piece is here twice, with its mirror image, which spares a look-up the mirroring.
    values: FxHashMap<M, Id>,
    /// The number of pieces past which the work is given up.
    pub allowance: usize,
    limits: Limits,
}

impl<M: Mask> Pieces<M> {
    pub fn new(frame: Frame, limits: &Limits) -> Pieces<M> {
        let (games, limits) = (Games::new(limits), limits.clone());
        Pieces { frame, games, values: FxHashMap::default(), allowance: usize::MAX, limits }
    }

    /// Pieces that write the steps of a proof as they go.
    pub fn recording(frame: Frame, limits: &Limits) -> Pieces<M> {
        let mut pieces = Pieces::new(frame, limits);
        pieces.games.steps = Some(Vec::new());
        pieces
    }

    pub fn len(&self) -> usize {
        self.values.len() / 2
    }

    /// The value of a connected piece that lies in the frame.
    #[inline]
    pub fn value(&mut self, piece: M) -> Result<Id, Error> {
        self.values.get(&turned_key(piece)).copied().map_or_else(|| self.evaluate(piece), Ok)
    }

    fn evaluate(&mut self, piece: M) -> Result<Id, Error> {
        if self.len() > self.allowance {
            return Err(Error::undecided("there are too many pieces"));
        }
        let left = self.options(piece, Player::Left)?;
        let x = Form { left, right: self.options(piece, Player::Right)? };
        let id = self.games.simplify(x)?;
        if self.values.len() + 2 > self.values.capacity() && self.values.len() > 1 << 16 {
            self.limits.reserve(3 * self.values.len() * size_of::<(M, Id)>())?;
        }
        if M::BITS > 128 || self.values.len() % (1 << 14) < 2 {
            self.limits.poll()?;
            self.limits.report_progress(format!("{} pieces", self.len()));
        }
        self.values.insert(turned_key(piece), id);
        self.values.insert(turned_key(self.frame.flipped(piece)), id);
        let empty_rows = piece.lowest() / self.frame.stride() * self.frame.stride();
        self.games.record(|| ProofStep::Piece((piece >> empty_rows).words(), id));
        Ok(id)
    }

    fn options(&mut self, piece: M, player: Player) -> Result<Vec<Id>, Error> {
        let (frame, mut options) = (self.frame, Vec::new());
        for bit in frame.moves(piece, player).members() {
            let mut total = ZERO;
            for part in frame.parts(frame.after(piece, player, bit)) {
                let value = self.value(part)?;
                total = self.games.add(total, value)?;
            }
            self.games.offer(player, &mut options, total);
        }
        Ok(options)
    }
}
