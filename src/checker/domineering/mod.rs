//! The statements and rules of Domineering. This file holds a statement against the lemmas.

mod board;
mod forms;
mod means;
mod steps;
mod types;
mod words;

use super::{Context, Digest, Rejection, Result, Statement as Lemma, all, put};
use Player::{Left, Right};
use std::collections::BTreeSet;
pub use types::*;
use {board::Bits, board::Frame, forms::Forms, steps::Known};

pub(super) fn check(statement: &Statement, proof: &Proof, context: &Context) -> Result {
    let (columns, rows) = proof.frame;
    match usize::from(columns).saturating_add(1).saturating_mul(rows.into()) {
        0..=64 => within::<1>(statement, proof, context),
        65..=128 => within::<2>(statement, proof, context),
        129..=1024 => within::<16>(statement, proof, context),
        1025..=16384 => within::<256>(statement, proof, context),
        bits => Err(Rejection::new("frame", format!("the frame has {bits} bits, above 16384"))),
    }
}

/// Checks a proof whose frame fits in `N` words.
fn within<const N: usize>(statement: &Statement, proof: &Proof, context: &Context) -> Result {
    let (stride, rows) = (i32::from(proof.frame.0).saturating_add(1), proof.frame.1);
    let (frame, forms) = (Frame { stride, rows, context }, Forms::new(context));
    let (means, values, winners, layouts) = Default::default();
    let mut known = Known::<N> { frame, forms, means, cuts: &proof.cuts, values, winners, layouts };
    for cells in proof.layouts.iter().map(|words| known.frame.cells(Bits::new(words))) {
        let keys = known.frame.keys(&cells, (0, 0))?;
        known.layouts.entry(known.frame.signature(&cells, &[])?).or_default().extend(keys);
    }
    context.imports.iter().try_for_each(|lemma| known.import(lemma))?;
    for (at, step) in proof.steps.iter().enumerate() {
        let placed = |r: Rejection| Rejection { detail: format!("step {at}: {}", r.detail), ..r };
        context.rests_on(known.step(step).map_err(placed)?);
    }
    context.rests_on("sum");
    known.conclude(statement)
}

/// There is one way to list a value: its followers only, each as early as its options allow.
///
/// Once each option is known to be an earlier form, n − 1 distinct options are all the forms but
/// the last. `undominated` refuses an option that is repeated.
fn listed_in_order(forms: &[Form]) -> bool {
    let sides = || forms.iter().flat_map(|form| [&form.left, &form.right]);
    let ranks = forms.iter().map(|f| (f.left.last().max(f.right.last()), &f.left, &f.right));
    let options = BTreeSet::from_iter(sides().flatten());
    let all_used = forms.len().checked_sub(1) == Some(options.len());
    all_used && sides().all(|side| side.is_sorted()) && ranks.is_sorted_by(|a, b| a < b)
}

impl<const N: usize> Known<'_, N> {
    /// Records the winners that a lemma states, on the layouts that have the parts of its board.
    fn import(&mut self, lemma: &Lemma) -> Result {
        if let Lemma::Domineering(Statement { board, claim: Claim::Winners(starts) }) = lemma
            && let Some(keys) = self.layouts.get(&self.frame.signature(board, &[])?)
        {
            // That one opening loses says nothing about the others.
            for start in starts.iter().filter(|s| s.opening.is_none() || s.winner == s.starter) {
                self.frame.spend(keys.len(), 32)?;
                self.winners.extend(keys.iter().map(|&key| ((key, start.starter), start.winner)));
            }
        }
        Ok(())
    }

    fn conclude(&mut self, Statement { board, claim }: &Statement) -> Result {
        let other = if let Claim::Board(_, other) = claim { other } else { board };
        let increasing = [board, other].iter().all(|cells| cells.is_sorted_by(|a, b| a < b));
        require!(increasing, "cell-order", "the cells are not in increasing order");
        let (stated, found) = match claim {
            Claim::Value(relation, forms) => {
                require!(listed_in_order(forms), "form-order", "the value is listed out of order");
                let value = self.forms.accept_value(forms)?;
                (relation, self.order(board, &[], value)?)
            }
            Claim::Board(relation, other) => {
                let loses = |starter| self.winner(board, other, starter).map(|w| w != starter);
                (relation, [loses(Right)?, loses(Left)?])
            }
            Claim::Winners(starts) => {
                let once = !starts.is_empty() && starts.is_sorted_by(|a, b| a.starter < b.starter);
                require!(once, "starter-order", "the starters are not Left, Right or both");
                return starts.iter().try_for_each(|start| self.start(board, start));
            }
        };
        let at_least = matches!(stated, Relation::Equal | Relation::Greater);
        let at_most = matches!(stated, Relation::Equal | Relation::Less);
        require!(found == [at_least, at_most], "relation", "the relation is not {stated:?}");
        Ok(())
    }

    fn start(&self, board: &[Cell], start: &Start) -> Result {
        let (mut rest, mut starter) = (board.to_vec(), start.starter);
        if let Some((x, y)) = start.opening {
            // At the end of the range both cells are the same one, and the move is refused.
            let other = starter.pick((x, y.saturating_sub(1)), (x.saturating_sub(1), y));
            let covered = rest.extract_if(.., |cell| [(x, y), other].contains(cell)).count();
            require!(covered == 2, "legal-opening", "{starter:?} cannot play at ({x}, {y})");
            starter = starter.opponent();
        }
        let winner = self.winner(&rest, &[], starter)?;
        require!(winner == start.winner, "winner", "{winner:?} wins if {:?} starts", start.starter);
        Ok(())
    }

    /// Whether the parts of `a - b` add up to at least a form, and whether to at most.
    fn order(&self, a: &[Cell], b: &[Cell], form: u32) -> Result<[bool; 2]> {
        let values = self.frame.signature(a, b)?.into_iter().map(|key| self.value(key));
        let mut values = values.collect::<Result<Vec<u32>>>()?;
        values.sort_unstable();
        self.forms.compare(values.into_iter().try_fold(0, |a, b| self.forms.sum(a, b))?, form)
    }

    /// The winner of `a - b`: by a lemma on it or on its negative, or else by its value.
    fn winner(&self, a: &[Cell], b: &[Cell], starter: Player) -> Result<Player> {
        let proved = |a, b, starter| {
            let keys = self.layouts.get(&self.frame.signature(a, b).ok()?)?;
            keys.iter().find_map(|&key| self.winners.get(&(key, starter)).copied())
        };
        let negated = || proved(b, a, starter.opponent()).map(Player::opponent);
        if let Some(winner) = proved(a, b, starter).or_else(negated) {
            return Ok(winner);
        }
        let [at_least, at_most] = self.order(a, b, 0)?;
        Ok(if starter.pick(at_most, at_least) { starter.opponent() } else { starter })
    }
}
