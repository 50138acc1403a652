//! What a verified statement says about many boards: a family of rectangles, or a census.

use super::{Board, Dyadic, Family, Outcome, Value};
use crate::checker::domineering::{Census, Claim, Feature, Strip};
use crate::checker::{Statement, Verified};

/// The outcomes of a family of rectangles, as a verified statement gives them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FamilyAnswer(pub(super) Strip);

/// The connected boards that a verified census singles out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CensusAnswer(pub(super) Census);

fn claim(verified: &Verified) -> Option<&Claim> {
    if let Statement::Domineering(s) = verified.statement() { Some(&s.claim) } else { None }
}

impl FamilyAnswer {
    /// The answer, if the statement is about a family of rectangles.
    pub fn of(verified: &Verified) -> Option<FamilyAnswer> {
        let Claim::Strip(strip) = claim(verified)? else { return None };
        Some(FamilyAnswer(strip.clone()))
    }

    /// The rectangles that the statement is about.
    pub fn family(&self) -> Family {
        Family { along: self.0.winner, breadth: self.0.breadth, step: self.0.step }
    }

    /// From this n on, every rectangle has the outcome [`FamilyAnswer::eventual`].
    pub fn threshold(&self) -> u32 {
        self.0.shorter.len() as u32 + 1
    }

    /// The outcome of all long rectangles.
    pub fn eventual(&self) -> Outcome {
        Outcome::from_winners(self.0.winner, self.0.winner)
    }

    /// The outcome for one n, from 1 up, unless it is left open.
    pub fn outcome(&self, n: u32) -> Option<Outcome> {
        let stated = self.0.shorter.get(n.checked_sub(1)? as usize);
        stated.map_or(Some(self.eventual()), |relation| relation.map(Outcome::from))
    }

    /// Each n that is stated to have another outcome than the eventual one.
    pub fn exceptions(&self) -> Vec<(u32, Outcome)> {
        let stated = (1..self.threshold()).filter_map(|n| Some((n, self.outcome(n)?)));
        stated.filter(|&(_, outcome)| outcome != self.eventual()).collect()
    }

    /// Each n of which nothing is stated.
    pub fn open(&self) -> Vec<u32> {
        (1..self.threshold()).filter(|&n| self.outcome(n).is_none()).collect()
    }
}

impl CensusAnswer {
    /// The answer, if the statement is a census.
    pub fn of(verified: &Verified) -> Option<CensusAnswer> {
        let Claim::Census(census) = claim(verified)? else { return None };
        Some(CensusAnswer(census.clone()))
    }

    /// The most cells of a board that is counted.
    pub fn cells(&self) -> u8 {
        self.0.cells
    }

    /// The greatest temperature, if that is what the boards have in common.
    pub fn temperature(&self) -> Option<Dyadic> {
        let Feature::Hottest(units) = self.0.feature else { return None };
        Some(Dyadic::from_units(units))
    }

    /// The value, if that is what the boards have in common.
    pub fn value(&self) -> Option<Value> {
        let Feature::Value(forms) = &self.0.feature else { return None };
        Some(Value(forms.clone()))
    }

    /// The boards, one for each class of translates and mirror images.
    pub fn boards(&self) -> Vec<Board> {
        self.0.boards.iter().map(|cells| Board::new(cells.iter().copied())).collect()
    }
}
