//! A row of a table of Sylver Coinage positions, or of 4-pairs.

use super::PositionClaim;
use super::claim;
use crate::audit::table::{self, Cells, Schema, key, without_zeros};
use crate::audit::{Checkable, Judgement};
use crate::evidence::{Halt, Inquiry, Knowledge};
use crate::sylver::{self, MAX_PAIR, Position};
use crate::{Error, Limits, subject};

/// Above this q, {4, q} is read from the one proof of all 4-pairs, and not searched by itself.
const SEARCHED_PAIRS: u32 = 101;

/// The pair (q, x) is the claim that x wins from {4, q}.
#[derive(Clone, Debug)]
pub(crate) struct PositionRow {
    position: Position,
    claim: PositionClaim,
    /// Whether the table itself says if the list of moves is complete.
    says_if_complete: bool,
}

impl PositionRow {
    pub(super) fn new(position: Position, claim: PositionClaim) -> PositionRow {
        PositionRow { position, claim, says_if_complete: false }
    }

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

impl table::Row for PositionRow {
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

    fn read(cells: &Cells) -> Result<PositionRow, String> {
        let position = position(cells)?;
        if cells.text("q").is_some() {
            let claim = PositionClaim::new(None, Some(vec![cells.required("x", number)?]), false);
            return Ok(PositionRow::new(position, claim));
        }
        let outcome = cells.optional("outcome", subject::sylver_outcome)?;
        let moves =
            cells.optional("winning_moves", |text| claim::moves(without_zeros(text)))?.flatten();
        let complete = cells.optional("complete", yes_or_no)?;
        let is_blank = outcome.is_none() && moves.is_none() && complete != Some(true);
        if is_blank && (cells.text("outcome").is_some() || complete.is_some()) {
            return Err("the row gives no outcome and no winning move".into());
        }
        let says_if_complete = complete.is_some() || cells.text("winning_moves").is_none();
        Ok(PositionRow {
            position,
            claim: PositionClaim::new(outcome, moves, complete == Some(true)),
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

    fn is_joint(&self) -> bool {
        self.large_pair().is_some()
    }

    /// Proves the pairs up to growing bounds, so that a limit costs only the largest rows. The work
    /// is cubic in the bound, so all proofs before the last add a seventh.
    fn judge_together(rows: &[&PositionRow], limits: &Limits) -> Vec<Result<Judgement, Error>> {
        let Some(largest) = rows.iter().filter_map(|row| row.large_pair()).max() else {
            return rows.iter().map(|row| row.judge_afresh(limits)).collect();
        };
        let halve = |bound: &u32| Some(bound / 2).filter(|&half| half > SEARCHED_PAIRS);
        let bounds = Vec::from_iter(std::iter::successors(Some(largest), halve));
        let mut known = Knowledge::default();
        let proved = bounds.into_iter().rev().try_for_each(|bound| {
            limits.poll()?;
            sylver::pairs(bound, limits).and_then(Knowledge::keeping).map(|more| known = more)
        });
        let why = |halt: Halt| proved.clone().err().unwrap_or(halt.into());
        rows.iter().map(|row| row.judge_by(&known, limits).map_err(why)).collect()
    }
}

impl Checkable for PositionRow {
    fn judge(&self, inquiry: &mut Inquiry) -> Result<Judgement, Halt> {
        self.claim.judge(&self.position, inquiry)
    }
}

fn position(cells: &Cells) -> Result<Position, String> {
    match cells.text("q") {
        Some(_) => cells.required("q", |q| Position::new([4, number(q)?])),
        None => cells.required("position", |text| sylver::parse(without_zeros(text))),
    }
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
