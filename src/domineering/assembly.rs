//! One proof from several, each found in a small frame of its own.
//!
//! Bits are in the order of rows and then of columns in every frame, so a step stays right when
//! its cells are drawn in a larger one. Only the numbers of forms and of cuts change.

use super::search::frame::Frame;
use super::value::games::{Games, ZERO, renumbered};
use super::{Board, Cell, Player};
use crate::checker::domineering::{Proof, ProofStep, WinningAnswer, Words};
use crate::{Error, Limits};
use rustc_hash::FxHashSet;

pub(super) struct Assembly {
    frame: Frame,
    /// The forms so far, with all the steps.
    games: Games,
    sums: FxHashSet<(u32, u32)>,
    measured: FxHashSet<u32>,
    pieces: FxHashSet<Words>,
    proof: Proof,
}

impl Assembly {
    /// An empty proof, whose frame holds the boards of all that it will take in.
    pub fn new(frame: Frame, limits: &Limits) -> Assembly {
        let (mut games, (sums, measured, pieces)) = (Games::new(limits), Default::default());
        games.steps = Some(Vec::new());
        Assembly { frame, games, sums, measured, pieces, proof: frame.empty_proof() }
    }

    /// Takes in a proof that cites nothing, less the steps that are here already.
    pub fn absorb(&mut self, proof: Proof) -> Result<(), Error> {
        let (frame, stride) = (self.frame, u32::from(proof.frame.0) + 1);
        let cell = |bit: u32| (i64::from(bit % stride), i64::from(bit / stride));
        let redrawn = |words: &Words| {
            let is_set = |bit: &u32| words[*bit as usize / 64] >> (bit % 64) & 1 == 1;
            draw(frame, (0..64 * words.len() as u32).filter(is_set).map(cell))
        };
        let first_cut = self.proof.cuts.len() as u32;
        let moved = |answer: WinningAnswer| WinningAnswer {
            reply: answer.reply.map(|bit| frame.bit(cell(bit.into())) as u16),
            cut: answer.cut.map(|index| first_cut + index),
        };
        self.proof.cuts.extend(proof.cuts.iter().map(redrawn));
        self.proof.layouts.extend(proof.layouts.iter().map(redrawn));
        let mut ids = vec![ZERO];
        for step in proof.steps {
            self.games.tick()?;
            let id = |form: u32| ids[form as usize];
            let step = match step {
                ProofStep::Form(form) => {
                    ids.push(self.games.intern(renumbered(&form, id)));
                    None
                }
                ProofStep::Add(a, b, sum) => {
                    let (low, high) = (id(a).min(id(b)), id(a).max(id(b)));
                    self.sums.insert((low, high)).then_some(ProofStep::Add(low, high, id(sum)))
                }
                ProofStep::Mean(form, heat) => {
                    self.measured.insert(id(form)).then_some(ProofStep::Mean(id(form), heat))
                }
                ProofStep::Piece(board, form) => {
                    let board = redrawn(&board);
                    self.pieces.insert(board.clone()).then_some(ProofStep::Piece(board, id(form)))
                }
                ProofStep::Win(board, starter, winner, answer) => {
                    Some(ProofStep::Win(redrawn(&board), starter, winner, moved(answer)))
                }
                ProofStep::Loss(board, starter, answers) => {
                    let answers = answers.into_iter().map(moved).collect();
                    Some(ProofStep::Loss(redrawn(&board), starter, answers))
                }
            };
            step.into_iter().for_each(|step| self.games.record(|| step));
        }
        Ok(())
    }

    /// Proves the winner of a board of the frame by a cut, and lists it as a layout. The pieces
    /// have their values and their means already.
    pub fn cut(&mut self, board: &Board, starter: Player, winner: Player, given_up: &[Cell]) {
        let words = draw(self.frame, board.cells().iter().copied());
        let answer = WinningAnswer { reply: None, cut: Some(self.proof.cuts.len() as u32) };
        self.proof.cuts.push(draw(self.frame, given_up.iter().copied()));
        self.proof.layouts.push(words.clone());
        self.games.record(|| ProofStep::Win(words, starter, winner, answer));
    }

    pub fn finish(mut self) -> Proof {
        self.proof.layouts.dedup();
        Proof { steps: self.games.steps.unwrap_or_default(), ..self.proof }
    }
}

fn draw(frame: Frame, cells: impl Iterator<Item = Cell>) -> Words {
    let mut words = Words::new();
    for bit in cells.map(|cell| frame.bit(cell) as usize) {
        words.resize(words.len().max(bit / 64 + 1), 0);
        words[bit / 64] |= 1 << (bit % 64);
    }
    words
}
