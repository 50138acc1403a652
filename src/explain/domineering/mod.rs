//! Certificates about DomineeringContest, explained.

mod contest;
mod grid;
mod stage;
mod starts;
mod survey;
mod svg;
mod text;

use super::contest::{Contest, Ply, Side};
use super::figure::Figure;
use super::page::Stage;
use super::session::{Dialogue, Session};
use super::{Explanation, View, tree};
use crate::checker::domineering::{self as rules, Claim, Statement};
use crate::checker::{Proof, Verified};
use crate::domineering::{self, strategy::Strategy};
use crate::lemmas::Grounded;
use crate::report::count;
use crate::{Error, Limits};
use contest::{DomineeringContest, Situation};
pub(super) use survey::SurveyExplanation;

pub(super) struct DomineeringExplanation<'a> {
    verified: &'a Verified,
    claim: &'a Claim,
    contest: DomineeringContest,
    view: &'a View,
}

impl<'a> DomineeringExplanation<'a> {
    pub(super) fn new(
        subject: &'a Grounded,
        statement: &'a Statement,
        view: &'a View,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let (verified, claim) = (&subject.verified, &statement.claim);
        let answer = domineering::Answer::of(verified).ok_or_else(super::another_game)?;
        let proofs = subject.proofs().filter(|proof| domineering::Answer::of(proof).is_some());
        let strategies =
            proofs.map(|proof| Strategy::of(proof, limits)).collect::<Result<Vec<_>, _>>()?;
        let (board, starts) = starts::of(answer, claim, &strategies[0], view.from.as_deref())?;
        let contest =
            DomineeringContest { board, strategies: strategies.into(), starts: starts.into() };
        Ok(DomineeringExplanation { verified, claim, contest, view })
    }

    /// The game up to the position that is drawn. By default that is the board of a value, and
    /// otherwise the position after the proof's first move.
    fn line(&self, limits: &Limits) -> Result<Vec<Ply<Situation>>, Error> {
        if let Some(moves) = &self.view.line {
            return Session::line(self.contest.clone(), moves, limits);
        }
        let state = self.contest.starts[0].state.clone();
        let opens =
            matches!(self.claim, Claim::Winners(_)) && self.contest.mover(&state) == Side::Proof;
        let first = opens.then(|| self.contest.stated_move(&state).ok()).flatten();
        Ok([Ply { played: String::new(), state }].into_iter().chain(first).collect())
    }
}

impl Explanation for DomineeringExplanation<'_> {
    fn size(&self) -> String {
        size(self.verified)
    }

    fn strategy(&self) -> String {
        text::strategy(&self.contest, self.view.rows)
    }

    fn figures(&self, limits: &Limits) -> Result<Vec<Figure>, Error> {
        if self.contest.board.len() > svg::MOST_CELLS {
            return Err(Error::input(format!("a picture holds at most {} cells", svg::MOST_CELLS)));
        }
        let line = self.line(limits)?;
        let state = &line[line.len() - 1].state;
        let (placed, sum) = (grid::dominoes(&line), self.contest.sum(state));
        let board = svg::board(&self.contest.board, &placed, state.proof, sum.as_ref());
        Ok([board]
            .into_iter()
            .chain(self.contest.value(state).as_ref().map(svg::thermograph))
            .collect())
    }

    fn dot(&self, limits: &Limits) -> Result<String, Error> {
        Ok(tree::dot(&self.contest, self.verified, self.view, limits))
    }

    fn dialogue(&self, _: &Limits) -> Result<Box<dyn Dialogue + '_>, Error> {
        Ok(Box::new(Session::new(self.contest.clone())))
    }

    fn stage(&self, limits: &Limits) -> Result<Stage, Error> {
        Ok(stage::of(&self.contest, self.view, limits))
    }
}

/// What a proof holds, counted.
fn size(verified: &Verified) -> String {
    let Proof::Domineering(proof) = &verified.certificate().proof else {
        return String::new();
    };
    let steps =
        |is: fn(&rules::ProofStep) -> bool| proof.steps.iter().filter(|step| is(step)).count();
    let forms = count(steps(|step| matches!(step, rules::ProofStep::Form(_))), "form", "forms");
    let pieces =
        count(steps(|step| matches!(step, rules::ProofStep::Piece(..))), "piece", "pieces");
    let decided =
        steps(|step| matches!(step, rules::ProofStep::Win(..) | rules::ProofStep::Loss(..)));
    let (decided, cuts) =
        (count(decided, "position", "positions"), count(proof.cuts.len(), "cut", "cuts"));
    format!("{forms}, {pieces}, {decided}, {cuts}")
}
