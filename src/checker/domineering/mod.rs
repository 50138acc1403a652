//! Domineering: which rule each step of a proof needs.
//!
//! Steps add to tables of forms, sums, values, means and winners, in order, so no
//! argument is circular. The statement must then follow from the tables.

mod bits;
mod canonical;
mod census;
mod conclusion;
mod forms;
mod frame;
mod means;
mod order;
mod pieces;
mod proof;
mod race;
mod statement;
mod strip;
mod sums;
mod winners;
mod wording;

pub use proof::{Proof, ProofStep, WinningAnswer, Words};
pub use statement::{
    Cell, Census, Claim, Feature, Form, Player, Relation, Start, Statement, Strip,
};

use super::{Budget, Context, Rejection, Result, Rule};
use super::{interner::Interner, memory, rejection::slot, text};
use bits::Bits;
use forms::{Depth, Forms};
use frame::{Frame, Signature};
use means::Means;
use std::collections::HashMap;
use winners::Position;

/// What a proof has shown so far. Every entry of a table is true.
struct Known<'a, const N: usize> {
    context: &'a Context<'a>,
    frame: Frame<'a, N>,
    cuts: &'a [Words],
    forms: Forms<'a>,
    means: Means,
    /// For the key of a board, the form that it equals.
    values: HashMap<Bits<N>, u32>,
    /// For the key of a board and a starter, the winner.
    winners: HashMap<Position<N>, Player>,
    /// For a signature, the keys of the layouts that have it.
    layouts: HashMap<Signature<N>, Vec<Bits<N>>>,
}

pub(super) fn check(statement: &Statement, proof: &Proof, context: &Context) -> Result {
    match frame::bits_of(proof) {
        0..=64 => check_in_words::<1>(statement, proof, context),
        65..=128 => check_in_words::<2>(statement, proof, context),
        129..=256 => check_in_words::<4>(statement, proof, context),
        257..=1024 => check_in_words::<16>(statement, proof, context),
        1025..=16384 => check_in_words::<256>(statement, proof, context),
        bits => {
            let detail = format!("the frame has {bits} bits, above 16384");
            Err(Rejection::new(Rule::Frame, detail))
        }
    }
}

/// Checks a proof whose frame fits in `N` words.
fn check_in_words<const N: usize>(
    statement: &Statement,
    proof: &Proof,
    context: &Context,
) -> Result {
    let mut known = Known::<N> {
        context,
        frame: Frame::of(proof, &context.budget),
        cuts: &proof.cuts,
        forms: Forms::new(&context.budget),
        means: Means::new(matches!(statement.claim, Claim::Census(_)))?,
        values: HashMap::new(),
        winners: HashMap::new(),
        layouts: HashMap::new(),
    };
    for layout in &proof.layouts {
        known.list_layout(Bits::new(layout))?;
    }
    for import in &context.imports {
        if let super::Statement::Domineering(lemma) = import {
            known.import(lemma)?;
        }
    }
    for (number, step) in proof.steps.iter().enumerate() {
        known
            .take_step(step)
            .map_err(|why| Rejection::new(why.rule, format!("step {number}: {}", why.detail)))?;
    }
    known.conclude(statement)
}

impl<const N: usize> Known<'_, N> {
    fn take_step(&mut self, step: &ProofStep) -> Result {
        let rule = match step {
            ProofStep::Form(form) => {
                self.forms.form(form)?;
                Rule::Form
            }
            ProofStep::Add(a, b, total) => {
                self.forms.add(*a, *b, *total)?;
                Rule::Add
            }
            ProofStep::Piece(board, form) => {
                self.piece(Bits::new(board), *form)?;
                Rule::Piece
            }
            ProofStep::Mean(form, temperature) => {
                self.means.mean(&self.forms, *form, *temperature)?;
                Rule::Mean
            }
            ProofStep::Win(board, starter, winner, answer) => {
                let position = Position { board: Bits::new(board), starter: *starter };
                self.win(position, *winner, *answer)?;
                Rule::Win
            }
            ProofStep::Loss(board, starter, answers) => {
                let position = Position { board: Bits::new(board), starter: *starter };
                self.loss(position, answers)?;
                Rule::Loss
            }
        };
        self.context.rests_on(rule);
        Ok(())
    }
}
