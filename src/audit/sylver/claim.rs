//! What a table or a solver says about one position, held against certificates.

use crate::audit::Judgement;
use crate::checker::{self, Certificate, Lemmas, Statement, Verified};
use crate::sylver::{self, Answer, Library, Options, Outcome, Position};
use crate::{Error, Limits};
use std::fmt;
use std::sync::Arc;

/// Up to this genus all winning moves are found in a few milliseconds, so reports give them all.
const SMALL_GENUS: u64 = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    pub outcome: Option<Outcome>,
    /// Moves that are said to win, ascending.
    pub moves: Vec<u32>,
    /// Whether no other move is said to.
    pub complete: bool,
}

/// Reads a list of moves. A blank or a dash is no list, and `none` or `{}` is the empty one.
pub(super) fn moves(text: &str) -> Result<Option<Vec<u32>>, Error> {
    let text = text.to_lowercase();
    match text.trim() {
        "" | "-" | "--" | "n/a" => Ok(None),
        "none" => Ok(Some(Vec::new())),
        list => {
            sylver::parse::numbers(&list.replace(", and ", ",").replace(" and ", ",")).map(Some)
        }
    }
}

impl Claim {
    /// With neither an outcome nor a list, the claim is that nothing wins.
    pub(super) fn new(outcome: Option<Outcome>, moves: Option<Vec<u32>>, complete: bool) -> Claim {
        let none_wins = moves.as_ref().map_or(outcome.is_none(), Vec::is_empty);
        let mut moves = moves.unwrap_or_default();
        moves.sort_unstable();
        moves.dedup();
        Claim { outcome, moves, complete: complete || none_wins }
    }

    /// How this claim contradicts a true one.
    fn fault(&self, truth: &Claim) -> Option<String> {
        if let Some(outcome) = truth.outcome.filter(|&o| self.outcome.is_some_and(|own| own != o)) {
            return Some(format!("the outcome is {outcome:?}"));
        }
        let beyond = |some: &Claim, all: &Claim| {
            some.moves.iter().copied().find(|m| all.complete && all.moves.binary_search(m).is_err())
        };
        let loser = beyond(self, truth).map(|number| format!("naming {number} does not win"));
        loser
            .or(beyond(truth, self)
                .map(|number| format!("naming {number} wins, and is not listed")))
    }

    /// Holds this claim against one answer of a certificate, which is enough if it finds a fault or
    /// lists all winning moves.
    pub(super) fn against(&self, answer: &Answer, verified: Arc<Verified>) -> Judgement {
        let Answer { position, outcome, winning_moves, complete, .. } = answer;
        let complete = *complete || position.contains(1);
        let truth = Claim { outcome: Some(*outcome), moves: winning_moves.clone(), complete };
        let fault = self.unplayable(position).or_else(|| self.fault(&truth));
        Judgement { certified: truth.to_string(), fault, evidence: vec![verified] }
    }

    fn unplayable(&self, position: &Position) -> Option<String> {
        match self.moves.iter().find(|&&number| number == 1 || !position.is_legal(number))? {
            1 => Some("naming 1 loses".into()),
            number => Some(format!("{number} is a sum of named numbers, and so no legal move")),
        }
    }

    /// Proves no more than the verdict needs, since a full list of moves can be far out of reach.
    pub(super) fn judge(&self, position: &Position, limits: &Limits) -> Result<Judgement, Error> {
        if position.genus().is_none_or(|genus| genus > SMALL_GENUS) {
            let (judgement, is_complete) =
                if self.moves.is_empty() || self.unplayable(position).is_some() {
                    let verified = sylver::solve(position, &outcome_only(), limits)?;
                    let answer = answer_of(&verified);
                    (self.against(&answer, verified.into()), answer.complete)
                } else {
                    (self.judge_moves(position, limits)?, false)
                };
            if judgement.fault.is_some() || !self.complete || is_complete {
                return Ok(judgement);
            }
            // That no move wins is refuted by the outcome, even where no move is named.
            if self.moves.is_empty() && !position.contains(1) {
                return Ok(Judgement { fault: Some("the outcome is N".into()), ..judgement });
            }
        }
        let options = Options { all_moves: true, ..Options::default() };
        let verified = sylver::solve(position, &options, limits)?;
        let answer = answer_of(&verified);
        if !answer.complete && !position.contains(1) {
            return Err(Error::undecided("the list of winning moves is not proved complete"));
        }
        Ok(self.against(&answer, verified.into()))
    }

    /// Decides the positions that the listed moves lead to, which spares the search for a move.
    fn judge_moves(&self, position: &Position, limits: &Limits) -> Result<Judgement, Error> {
        let options: Vec<Position> =
            self.moves.iter().map(|&m| position.after(m)).collect::<Result<_, _>>()?;
        let verified = sylver::solve_all(&options, &outcome_only(), &Library::default(), limits)?;
        let answers = Answer::all(&verified);
        let refutation = |(number, option): (&u32, &Position)| {
            let wins =
                |answer: &&Answer| answer.position == *option && answer.outcome == Outcome::N;
            answers.iter().find(wins).map(|answer| (*number, answer))
        };
        if let Some((number, answer)) = self.moves.iter().zip(&options).find_map(refutation) {
            let Judgement { certified, evidence, .. } = self.against(answer, verified.into());
            let certified = format!("{} is {certified}", answer.position);
            return Ok(Judgement {
                certified,
                fault: Some(format!("naming {number} does not win")),
                evidence,
            });
        }
        // The same proof shows that the moves win, and the checker is asked to say so.
        let (position, winning_moves) = (position.generators().to_vec(), self.moves.clone());
        let claims = vec![sylver::Claim::N { position, winning_moves, complete: false }];
        let statement = Statement::Sylver(checker::sylver::Statement { claims });
        let certificate = Certificate { statement, proof: verified.certificate().proof.clone() };
        let verified = limits.verify(certificate, &Lemmas::default())?;
        Ok(self.against(&answer_of(&verified), verified.into()))
    }
}

fn outcome_only() -> Options {
    Options { outcome_only: true, ..Options::default() }
}

fn answer_of(verified: &Verified) -> Answer {
    Answer::of(verified).expect("a statement about one position")
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = Vec::from_iter(self.moves.iter().map(u32::to_string)).join(", ");
        let winners = match (self.moves.is_empty(), self.complete) {
            (true, true) if self.outcome != Some(Outcome::P) => Some("no winning move".into()),
            (true, _) => None,
            (false, true) => Some(format!("won by exactly {moves}")),
            (false, false) => Some(format!("won by {moves}")),
        };
        let outcome = self.outcome.map(|outcome| format!("{outcome:?}"));
        f.write_str(&Vec::from_iter(outcome.into_iter().chain(winners)).join(", "))
    }
}
