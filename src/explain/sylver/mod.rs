//! Certificates about Sylver Coinage, explained.

mod contest;
mod formulas;
mod stage;
mod starts;
mod svg;
mod text;

use super::figure::Figure;
use super::page::Stage;
use super::session::{Dialogue, Session};
use super::{Explanation, View, tree};
use crate::checker::{Statement, Verified};
use crate::lemmas::Grounded;
use crate::report::count;
use crate::sylver::strategy::{Answer, Strategy};
use crate::sylver::{self, Claim};
use crate::{Error, Limits};
use contest::{SylverContest, Turn};
use text::ReplyTables;

/// The numbers in a picture of the gaps, by default.
const DRAWN: usize = 240;

pub(super) struct SylverExplanation<'a> {
    verified: &'a Verified,
    claims: &'a [Claim],
    contest: SylverContest,
    view: &'a View,
}

impl<'a> SylverExplanation<'a> {
    pub(super) fn new(
        subject: &'a Grounded,
        view: &'a View,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let (verified, claims) = (&subject.verified, sylver::claims(&subject.verified));
        let starts = starts::of(claims, view.from.as_deref())?.into();
        let proofs =
            subject.proofs().filter(|proof| matches!(proof.statement(), Statement::Sylver(_)));
        let strategies =
            proofs.map(|proof| Strategy::of(proof, limits)).collect::<Result<_, _>>()?;
        Ok(SylverExplanation {
            verified,
            claims,
            contest: SylverContest { strategies, starts },
            view,
        })
    }

    fn gaps(&self, state: &Turn) -> Figure {
        let winners =
            match (text::winners(self.claims, &state.position), self.contest.winning_move(state)) {
                (Some((stated, _)), _) => stated.to_vec(),
                (None, Some(Answer::Reply(number))) => vec![number],
                _ => Vec::new(),
            };
        let refutation = |number| self.contest.refutation(state, number);
        svg::gaps(&state.position, &winners, &refutation, self.view.size.unwrap_or(DRAWN))
    }
}

impl Explanation for SylverExplanation<'_> {
    fn size(&self) -> String {
        let strategy = &self.contest.strategies[0];
        let positions = count(strategy.positions(), "P-position", "P-positions");
        format!("{}, {positions} spelt out", count(strategy.parts().len(), "section", "sections"))
    }

    fn strategy(&self) -> String {
        let tables = ReplyTables { contest: &self.contest, rows: self.view.rows };
        match self.view.from {
            Some(_) => tables.of_start(self.claims),
            None => tables.of_statement(self.claims),
        }
    }

    fn figures(&self, limits: &Limits) -> Result<Vec<Figure>, Error> {
        if let Some(moves) = &self.view.line {
            let line = Session::line(self.contest.clone(), moves, limits)?;
            return Ok(vec![self.gaps(&line[line.len() - 1].state)]);
        }
        let pairs = sylver::four_pairs(self.verified).filter(|pairs| pairs.len() > 1);
        Ok(match pairs.filter(|_| self.view.from.is_none()) {
            Some(pairs) => svg::pairs(&pairs),
            None => vec![self.gaps(&self.contest.starts[0].state)],
        })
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
