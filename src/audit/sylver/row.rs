//! A row of a table of Sylver Coinage positions, or of 4-pairs.

use super::Claim;
use super::claim;
use crate::audit::Judgement;
use crate::audit::table::{self, Cells, Schema, key};
use crate::sylver::{self, Answer, MAX_PAIR, Position};
use crate::{Error, Limits, subject};
use std::collections::HashMap;
use std::sync::Arc;

/// Above this q, {4, q} is read from the one proof of all 4-pairs, and not searched by itself.
const SEARCHED_PAIRS: u32 = 101;

/// The pair (q, x) is the claim that x wins from {4, q}.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub position: Position,
    pub claim: Claim,
    /// Whether the table itself says if the list of moves is complete.
    says_if_complete: bool,
}

impl Row {
    /// Takes the list of moves as complete or not, unless the table says which it is.
    pub(crate) fn assume_complete(&mut self, complete: bool) {
        self.claim.complete |= complete && !self.says_if_complete;
    }

    fn large_pair(&self) -> Option<u32> {
        match *self.position.generators() {
            [4, q] if q % 2 == 1 && (SEARCHED_PAIRS + 1..=MAX_PAIR).contains(&q) => Some(q),
            _ => None,
        }
    }
}

impl table::Row for Row {
    const GAME: &'static str = "sylver";
    const SCHEMA: Schema = Schema {
        roles: &[
            &["position", "generators"],
            &["outcome", "outcome class"],
            &["winning_moves", "winning move", "winning replies", "winning reply"],
            &["complete"],
            &["q"],
            &["x"],
        ],
        select: |has| match has("position") && (has("outcome") || has("winning_moves")) {
            true if has("winning_moves") => {
                Some(vec!["position", "outcome", "winning_moves", "complete"])
            }
            true => Some(vec!["position", "outcome"]),
            // With an outcome beside them, q and x would not be a list of pairs.
            false => (has("q") && has("x") && !has("outcome")).then(|| vec!["q", "x"]),
        },
        needs: "`position` with `outcome` or `winning_moves` (or just `q` and `x`)",
    };

    fn read(cells: &Cells) -> Result<Row, String> {
        let position = position(cells)?;
        if cells.text("q").is_some() {
            let claim = Claim::new(None, Some(vec![cells.required("x", number)?]), false);
            return Ok(Row { position, claim, says_if_complete: false });
        }
        let outcome = cells.optional("outcome", subject::sylver_outcome)?;
        let moves =
            cells.optional("winning_moves", |text| claim::moves(without_point(text)))?.flatten();
        let complete = cells.optional("complete", yes_or_no)?;
        let is_blank = outcome.is_none() && moves.is_none() && complete != Some(true);
        if is_blank && (cells.text("outcome").is_some() || complete.is_some()) {
            return Err("the row gives no outcome and no winning move".into());
        }
        let says_if_complete = complete.is_some() || cells.text("winning_moves").is_none();
        Ok(Row {
            position,
            claim: Claim::new(outcome, moves, complete == Some(true)),
            says_if_complete,
        })
    }

    fn has_subject(cells: &Cells) -> bool {
        position(cells).is_ok()
    }

    fn subject(&self) -> String {
        self.position.to_string()
    }

    fn claimed(&self) -> String {
        self.claim.to_string()
    }

    fn judge(&self, limits: &Limits) -> Result<Judgement, Error> {
        self.claim.judge(&self.position, limits)
    }

    fn is_joint(&self) -> bool {
        self.large_pair().is_some()
    }

    /// Proves the pairs up to growing bounds, so that a limit costs only the largest rows. The work
    /// is cubic in the bound, so all proofs before the last add a seventh.
    fn judge_jointly(rows: &[&Row], limits: &Limits) -> Vec<Result<Judgement, Error>> {
        let largest = rows.iter().filter_map(|row| row.large_pair()).max();
        let halve = |bound: &u32| Some(bound / 2).filter(|&half| half > SEARCHED_PAIRS);
        let bounds = Vec::from_iter(std::iter::successors(largest, halve));
        let (mut best, mut failure) = (None, Error::undecided("no proof covers this pair"));
        for bound in bounds.into_iter().rev() {
            match limits.poll().and_then(|()| sylver::pairs(bound, limits)) {
                Ok(verified) => best = Some(Arc::new(verified)),
                Err(error) => {
                    failure = error;
                    break;
                }
            }
        }
        let answers = Vec::from_iter(best.iter().flat_map(|verified| Answer::all(verified)));
        let whole = answers.iter().filter(|answer| answer.complete);
        let answers: HashMap<_, _> = whole.map(|answer| (&answer.position, answer)).collect();
        let judge = |row: &&Row| match answers.get(&row.position).zip(best.as_ref()) {
            Some((answer, verified)) => Ok(row.claim.against(answer, Arc::clone(verified))),
            None => Err(failure.clone()),
        };
        rows.iter().map(judge).collect()
    }
}

fn position(cells: &Cells) -> Result<Position, String> {
    match cells.text("q") {
        Some(_) => cells.required("q", |q| Position::new([4, number(q)?])),
        None => cells.required("position", |text| sylver::parse(without_point(text))),
    }
}

/// A list of one number, less the `.0` that it gets in a column of numbers with empty cells.
fn without_point(text: &str) -> &str {
    let whole = text.strip_suffix(".0").or(text.strip_suffix(".00"));
    whole.filter(|digits| digits.parse::<u64>().is_ok()).unwrap_or(text)
}

fn number(text: &str) -> Result<u32, Error> {
    table::whole_number(text).and_then(|number| match number.try_into() {
        Ok(number @ 1..) => Ok(number),
        _ => Err(Error::input(format!("expected a number from 1 to {}", u32::MAX))),
    })
}

fn yes_or_no(text: &str) -> Result<bool, Error> {
    match key(text).as_str() {
        "yes" | "y" | "true" | "1" => Ok(true),
        "no" | "n" | "false" | "0" => Ok(false),
        _ => Err(Error::input("expected yes or no")),
    }
}
