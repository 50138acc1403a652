//! Writes the part of a search that a result rests on as a proof, with the values of its pieces.

use super::Board;
use super::Player::{self, Left, Right};
use super::search::frame::Frame;
use super::search::mask::Mask;
use super::search::pieces::Pieces;
use super::search::{Key, LossTable, Position, Reason};
use super::value::thermograph::MeanSteps;
use crate::checker::domineering::{Claim, Proof, ProofStep, Statement, WinningAnswer};
use crate::checker::{self, Certificate, Digest, Lemmas, Verified};
use crate::{Error, Limits};
use rustc_hash::{FxHashMap, FxHashSet};

/// For each position that a lemma settles: the lemma, and its board in the frame.
pub(super) type Citations<M> = FxHashMap<Key<M>, (Digest, M)>;

pub(super) struct ProofWriter<'a, M> {
    table: &'a LossTable<M>,
    citations: &'a Citations<M>,
    limits: &'a Limits,
    pieces: Pieces<M>,
    means: MeanSteps,
    written: FxHashSet<Key<M>>,
    cuts: FxHashMap<M, u32>,
    proof: Proof,
}

impl<'a, M: Mask> ProofWriter<'a, M> {
    pub fn new(
        frame: Frame,
        table: &'a LossTable<M>,
        citations: &'a Citations<M>,
        limits: &'a Limits,
    ) -> ProofWriter<'a, M> {
        let (means, written, cuts) = Default::default();
        let (pieces, proof) = (Pieces::recording(frame, limits), frame.empty_proof());
        ProofWriter { table, citations, limits, pieces, means, written, cuts, proof }
    }

    /// Proves the winner of a position, and lists its board as a layout.
    pub fn conclude(
        &mut self,
        position: Position<M>,
        winner: Player,
        reason: Reason<M>,
    ) -> Result<(), Error> {
        let (board, severed) = (position.board(), reason.cut.map(|cut| cut.0));
        let answer = self.answer((board, position.mover), winner, reason.reply, severed)?;
        if answer.reply.is_some() || answer.cut.is_some() {
            self.pieces
                .games
                .record(|| ProofStep::Win(board.words(), position.mover, winner, answer));
        }
        self.proof.layouts.push(board.words());
        Ok(())
    }

    pub fn finish(mut self) -> Proof {
        self.proof.layouts.dedup();
        Proof { steps: self.pieces.games.steps.unwrap_or_default(), ..self.proof }
    }

    /// Writes all that an answer rests on.
    fn answer(
        &mut self,
        (mut board, mut mover): (M, Player),
        winner: Player,
        reply: Option<u16>,
        severed: Option<M>,
    ) -> Result<WinningAnswer, Error> {
        let frame = self.pieces.frame;
        if let Some(bit) = reply {
            (board, mover) = (frame.after(board, mover, bit.into()), mover.opponent());
        }
        let Some(severed) = severed else {
            self.lemma((frame.key(board), mover))?;
            return Ok(WinningAnswer { reply, cut: None });
        };
        let kept = |player| {
            frame.moves(board, player) & if player == winner { !severed } else { !M::EMPTY }
        };
        for piece in frame.pieces(kept(Left), kept(Right)) {
            let id = self.pieces.value(piece)?;
            self.means.measure(&mut self.pieces.games, id);
        }
        let index = *self.cuts.entry(severed).or_insert_with(|| {
            self.proof.cuts.push(severed.words());
            self.proof.cuts.len() as u32 - 1
        });
        Ok(WinningAnswer { reply, cut: Some(index) })
    }

    /// Cites the lemma on a position, or writes its recorded loss.
    fn lemma(&mut self, key @ (_, loser): Key<M>) -> Result<(), Error> {
        if !self.written.insert(key) {
            return Ok(());
        }
        if let Some(&(digest, board)) = self.citations.get(&key) {
            self.proof.imports.extend((!self.proof.imports.contains(&digest)).then_some(digest));
            self.proof.layouts.push(board.words());
            return Ok(());
        }
        if self.written.len().is_multiple_of(64) {
            self.limits.poll()?;
            self.limits.report_progress(format!("{} lost positions", self.written.len()));
        }
        let loss = self.table.get(key).expect("an answer without a cut leads to a recorded loss");
        let (frame, winner) = (self.pieces.frame, loser.opponent());
        let mut answers = Vec::with_capacity(loss.answers.len());
        for (bit, &(reply, cut)) in frame.moves(loss.board, loser).members().zip(&loss.answers) {
            let severed = cut.map(|at| loss.cuts[usize::from(at)]);
            answers.push(self.answer(
                (frame.after(loss.board, loser, bit), winner),
                winner,
                reply,
                severed,
            )?);
        }
        self.pieces.games.record(|| ProofStep::Loss(loss.board.words(), loser, answers));
        Ok(())
    }
}

/// Hands a claim about a board, and its proof, to the checker.
pub(super) fn verify(
    board: &Board,
    claim: Claim,
    proof: Proof,
    lemmas: &Lemmas,
    limits: &Limits,
) -> Result<Verified, Error> {
    let statement =
        checker::Statement::Domineering(Statement { board: board.cells().to_vec(), claim });
    limits.verify(Certificate { statement, proof: checker::Proof::Domineering(proof) }, lemmas)
}
