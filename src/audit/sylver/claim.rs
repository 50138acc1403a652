//! What a table or a solver says about one position, held against certificates.

use crate::Error;
use crate::audit::Judgement;
use crate::evidence::sylver::{PositionResult, SEMIGROUP_FIGURES};
use crate::evidence::{Halt, Inquiry};
use crate::sylver::{self, Outcome, Position};
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PositionClaim {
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

impl PositionClaim {
    /// With neither an outcome nor a list, the claim is that nothing wins.
    pub(super) fn new(
        outcome: Option<Outcome>,
        moves: Option<Vec<u32>>,
        complete: bool,
    ) -> PositionClaim {
        let none_wins = moves.as_ref().map_or(outcome.is_none(), Vec::is_empty);
        let mut moves = moves.unwrap_or_default();
        moves.sort_unstable();
        moves.dedup();
        PositionClaim { outcome, moves, complete: complete || none_wins }
    }

    /// Proves no more than the verdict needs, since a full list of moves can be far out of reach.
    pub(super) fn judge(
        &self,
        position: &Position,
        inquiry: &mut Inquiry,
    ) -> Result<Judgement, Halt> {
        if inquiry.has_all_moves(position)
            && let Ok(result) = inquiry.position(position, true)
        {
            return Ok(self.against(position, result));
        }
        let needs_all = self.complete && !self.moves.is_empty();
        match self.judge_in_part(position, inquiry) {
            Ok(judgement) if judgement.fault.is_none() && needs_all => {}
            Err(Halt::Missing(_)) if self.complete => {}
            judgement => return judgement,
        }
        Ok(self.against(position, inquiry.position(position, true)?))
    }

    /// Decides the positions that the listed moves lead to, which spares the search for a move.
    fn judge_in_part(&self, position: &Position, inquiry: &mut Inquiry) -> Result<Judgement, Halt> {
        let said_to_lose = self.outcome == Some(Outcome::P);
        if self.moves.is_empty() || said_to_lose || self.unplayable(position).is_some() {
            return Ok(self.against(position, inquiry.position(position, false)?));
        }
        inquiry.grounds.derived.insert(SEMIGROUP_FIGURES);
        for &number in &self.moves {
            let option = position.after(number)?;
            let result = inquiry.position(&option, false)?;
            if result.outcome == Outcome::N {
                return Ok(Judgement {
                    certified: format!("{option} is {}", PositionClaim::from(result)),
                    fault: Some(format!("naming {number} does not win")),
                    evidence: Vec::new(),
                });
            }
        }
        let result =
            PositionResult { outcome: Outcome::N, moves: self.moves.clone(), complete: false };
        Ok(self.against(position, result))
    }

    fn against(&self, position: &Position, result: PositionResult) -> Judgement {
        let outcome = result.outcome;
        let truth = PositionClaim::from(result);
        let beyond = |some: &PositionClaim, all: &PositionClaim| {
            some.moves.iter().copied().find(|m| all.complete && all.moves.binary_search(m).is_err())
        };
        let other_outcome = || format!("the outcome is {outcome:?}");
        // That no move wins is refuted by the outcome, even where no move is named.
        let hides_a_move = self.complete && self.moves.is_empty() && !truth.complete;
        let fault = (self.unplayable(position))
            .or(self.outcome.filter(|own| *own != outcome).map(|_| other_outcome()))
            .or(beyond(self, &truth).map(|number| format!("naming {number} does not win")))
            .or(beyond(&truth, self)
                .map(|number| format!("naming {number} wins, and is not listed")))
            .or(hides_a_move.then(other_outcome));
        Judgement { certified: truth.to_string(), fault, evidence: Vec::new() }
    }

    fn unplayable(&self, position: &Position) -> Option<String> {
        match self.moves.iter().find(|&&number| number == 1 || !position.is_legal(number))? {
            1 => Some("naming 1 loses".into()),
            number => Some(format!("{number} is a sum of named numbers, and so no legal move")),
        }
    }
}

impl From<PositionResult> for PositionClaim {
    fn from(PositionResult { outcome, moves, complete }: PositionResult) -> PositionClaim {
        PositionClaim { outcome: Some(outcome), moves, complete }
    }
}

impl fmt::Display for PositionClaim {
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
