//! Reads a verified certificate back into winners and verdicts.

use super::{Audit, Claim, Game, Player, witness};
use crate::checker::{self, Verified, parity};

/// What a verified certificate proves about a parity game.
#[derive(Clone, Copy, Debug)]
pub struct Answer<'a> {
    statement: &'a parity::Statement,
    pub(super) proof: &'a parity::Proof,
}

/// The verdict on an audited solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It holds, and says as much as was asked.
    Correct,
    /// It does not hold.
    Wrong,
    /// It holds, but leaves out winners or moves.
    Incomplete,
}

impl<'a> Answer<'a> {
    /// The answer, if the certificate is about a parity game.
    pub fn of(verified: &'a Verified) -> Option<Answer<'a>> {
        match (verified.statement(), &verified.certificate().proof) {
            (checker::Statement::Parity(statement), checker::Proof::Parity(proof)) => {
                Some(Answer { statement, proof })
            }
            _ => None,
        }
    }

    /// The game.
    pub fn game(self) -> &'a Game {
        &self.statement.game
    }

    /// What is proved about it.
    pub fn claim(self) -> &'a Claim {
        &self.statement.claim
    }

    /// Who is proved to win the parity game from a vertex. An attractor proves no winner.
    pub fn winner(self, v: u32) -> Option<Player> {
        match self.claim() {
            Claim::Regions(winners) | Claim::Measure { winners, .. } => Some(winners[v as usize]),
            Claim::Audit(_) => self.proof.solution.as_ref()?.winners[v as usize],
            Claim::Attractor { .. } => None,
        }
    }

    /// The verdict, if this is an audit.
    pub fn verdict(self) -> Option<Verdict> {
        let Claim::Audit(audit) = self.claim() else { return None };
        Some(Verdict::of(self.game(), audit))
    }

    /// Why an audited solution is wrong, in the user's own ids and names.
    pub fn witness(self) -> Option<String> {
        let Claim::Audit(audit) = self.claim() else { return None };
        audit.fault.as_ref().map(|fault| witness::words(self.game(), audit, fault))
    }
}

impl Verdict {
    pub(super) fn of(game: &Game, audit: &Audit) -> Verdict {
        // A solution that says nothing passes in no scope.
        let may_omit = audit.partial && audit.winners.iter().any(Option::is_some);
        match audit.fault {
            Some(_) => Verdict::Wrong,
            None if may_omit || witness::gaps(game, audit).iter().all(Vec::is_empty) => {
                Verdict::Correct
            }
            None => Verdict::Incomplete,
        }
    }

    /// The verdict's name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Correct => "correct",
            Verdict::Wrong => "wrong",
            Verdict::Incomplete => "incomplete",
        }
    }
}
