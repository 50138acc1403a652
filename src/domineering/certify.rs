//! Writes the part of a search that a result rests on as a proof, with the values of its pieces.

use super::Board;
use super::Player::{self, Left, Right};
use super::search::mask::Mask;
use super::search::pieces::Pieces;
use super::search::{Log, Position, Reason, Shared, Verdict};
use super::value::thermograph::MeanSteps;
use crate::checker::domineering::{Claim, Proof, ProofStep, Statement, WinningAnswer};
use crate::checker::{self, Certificate, Digest, Lemmas, Verified};
use crate::{Error, Limits};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;

/// At least this many of the latest cuts are searched for one that will do.
const RECENT_CUTS: usize = 256;

/// The key of a board in the proof's frame, and the player to move.
pub(super) type Key<M> = (M, Player);

/// For each position that a lemma settles: the lemma, and its board in the frame.
pub(super) type Citations<M> = FxHashMap<Key<M>, (Digest, M)>;

pub(super) struct ProofWriter<'a, M> {
    logs: &'a [Log<M>; 2],
    citations: &'a Citations<M>,
    limits: &'a Limits,
    pieces: Pieces<M>,
    means: MeanSteps,
    /// In each winner's view: the pieces that have a mean, each moved down to bit 0, and the keys of
    /// the losses so far.
    measured: [FxHashSet<M>; 2],
    written: [FxHashSet<M>; 2],
    cited: FxHashSet<Key<M>>,
    cuts: CutList<M>,
    proof: Proof,
}

/// The cuts of a proof. One entry serves many answers, since each cares about its own moves only.
struct CutList<M> {
    cuts: Vec<Shared<M>>,
    /// Indices of cuts that were used lately, the latest last.
    recent: Vec<u32>,
    uses: Vec<u32>,
}

impl<M: Mask> CutList<M> {
    fn index(&mut self, cut: Shared<M>) -> u32 {
        let found = self.recent.iter().rposition(|&at| self.cuts[at as usize].absorb(cut));
        let index = found.map(|at| self.recent.remove(at)).unwrap_or_else(|| {
            self.cuts.push(cut);
            self.uses.push(0);
            self.cuts.len() as u32 - 1
        });
        if self.recent.len() == 2 * RECENT_CUTS {
            self.recent.drain(..RECENT_CUTS);
        }
        self.recent.push(index);
        index
    }

    /// Lists the cuts in a proof. The most used come first, since a small index is shorter.
    fn finish(self, proof: &mut Proof) {
        let mut order = Vec::from_iter(0..self.cuts.len() as u32);
        order.sort_by_key(|&at| Reverse(self.uses[at as usize]));
        let mut places = self.uses;
        order.iter().zip(0..).for_each(|(&at, place)| places[at as usize] = place);
        for step in &mut proof.steps {
            let answers = match step {
                ProofStep::Win(.., answer) => std::slice::from_mut(answer),
                ProofStep::Loss(.., answers) => answers,
                _ => continue,
            };
            let cuts = answers.iter_mut().filter_map(|answer| answer.cut.as_mut());
            cuts.for_each(|cut| *cut = places[*cut as usize]);
        }
        proof.cuts = order.iter().map(|&at| self.cuts[at as usize].members.words()).collect();
    }
}

impl<'a, M: Mask> ProofWriter<'a, M> {
    pub fn new(
        logs: &'a [Log<M>; 2],
        citations: &'a Citations<M>,
        limits: &'a Limits,
    ) -> ProofWriter<'a, M> {
        let (means, measured, written, cited) = Default::default();
        let cuts = CutList { cuts: Vec::new(), recent: Vec::new(), uses: Vec::new() };
        let frame = logs[0].frame;
        let (pieces, proof) = (Pieces::recording(frame, limits), frame.empty_proof());
        ProofWriter {
            logs,
            citations,
            limits,
            pieces,
            means,
            measured,
            written,
            cited,
            cuts,
            proof,
        }
    }

    /// Proves the winner of a position, and lists its board as a layout.
    pub fn conclude(&mut self, verdict: Verdict<M>) -> Result<(), Error> {
        let Verdict { position, winner, reason } = verdict;
        let answer = self.answers(winner, &[(position.seen_by(winner), reason)])?[0];
        let board = position.board.words();
        if answer.reply.is_some() || answer.cut.is_some() {
            let step = ProofStep::Win(board.clone(), position.mover, winner, answer);
            self.pieces.games.record(|| step);
        }
        self.proof.layouts.push(board);
        Ok(())
    }

    pub fn finish(mut self) -> Proof {
        self.proof.layouts.dedup();
        self.proof.steps = self.pieces.games.steps.unwrap_or_default();
        self.cuts.finish(&mut self.proof);
        self.proof
    }

    /// Writes all that the reasons for some positions rest on. They are in the winner's view.
    fn answers(
        &mut self,
        winner: Player,
        reasons: &[(Position<M>, Reason<M>)],
    ) -> Result<Vec<WinningAnswer>, Error> {
        let frame = self.logs[winner as usize].frame;
        let in_proof = |cells| if winner == Left { cells } else { frame.transpose(cells) };
        // Each distinct cut, with the moves for which it matters.
        let mut cuts: Vec<(M, M)> = Vec::new();
        let mut answers = Vec::with_capacity(reasons.len());
        for &(position, Reason { reply, kept }) in reasons {
            let position = reply.map_or(position, |bit| position.after(bit.into()));
            let reply = reply.map(|bit| frame.bit_for(winner, bit.into()) as u16);
            let Some(kept) = kept else {
                self.lemma(winner, position)?;
                answers.push(WinningAnswer { reply, cut: None });
                continue;
            };
            let moves = frame.moves(position.board, Left);
            for piece in frame.pieces(kept & moves, frame.moves(position.board, Right)) {
                if self.measured[winner as usize].insert(piece >> piece.lowest()) {
                    let id = self.pieces.value(in_proof(piece))?;
                    self.means.measure(&mut self.pieces.games, id);
                }
            }
            let at = cuts.iter().position(|cut| cut.0 == kept).unwrap_or(cuts.len());
            cuts.resize(cuts.len().max(at + 1), (kept, M::EMPTY));
            cuts[at].1 = cuts[at].1 | moves;
            answers.push(WinningAnswer { reply, cut: Some(at as u32) });
        }
        let index = |&(kept, moves): &(M, M)| {
            self.cuts.index(Shared { members: in_proof(moves & !kept), among: in_proof(moves) })
        };
        let indices = Vec::from_iter(cuts.iter().map(index));
        for cut in answers.iter_mut().filter_map(|answer| answer.cut.as_mut()) {
            *cut = indices[*cut as usize];
            self.cuts.uses[*cut as usize] += 1;
        }
        Ok(answers)
    }

    /// Cites the lemma on a position of the winner's view, or writes its recorded loss.
    fn lemma(&mut self, winner: Player, position: Position<M>) -> Result<(), Error> {
        let log = &self.logs[winner as usize];
        if log.lemma(position.board, position.mover) == Some(true) {
            self.cite(position.seen_by(winner));
            return Ok(());
        }
        let (key, written) = (log.key(position.board), &mut self.written[winner as usize]);
        if !written.insert(key) {
            return Ok(());
        }
        if written.len().is_multiple_of(64) {
            self.limits.poll()?;
            self.limits.report_progress(format!("{} lost positions", written.len()));
        }
        let (board, reasons) = log.loss(key).expect("an answer without a cut leads to a loss");
        let lost = Position { board, ..position };
        let mut moves = Vec::from_iter(log.frame.moves(board, Right).members().zip(reasons));
        moves.sort_by_cached_key(|&(bit, _)| log.frame.bit_for(winner, bit));
        let reasons = Vec::from_iter(moves.iter().map(|&(bit, reason)| (lost.after(bit), reason)));
        let answers = self.answers(winner, &reasons)?;
        let board = lost.seen_by(winner).board.words();
        self.pieces.games.record(|| ProofStep::Loss(board, winner.opponent(), answers));
        Ok(())
    }

    fn cite(&mut self, position: Position<M>) {
        let key = (self.logs[0].key(position.board), position.mover);
        if self.cited.insert(key) {
            let (digest, board) = self.citations[&key];
            self.proof.imports.extend((!self.proof.imports.contains(&digest)).then_some(digest));
            self.proof.layouts.push(board.words());
        }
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
