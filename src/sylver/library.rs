//! Verified statements that a proof may cite in place of proving them again.

use super::{Belief, Position};
use crate::checker::sylver::Claim;
use crate::checker::{Digest, Lemmas, Statement, Verified};
use std::collections::BTreeMap;

/// Verified results, as lemmas for further proofs.
///
/// A certificate that uses one imports its statement by digest, and must be checked together with
/// the lemma's own certificate.
#[derive(Clone, Debug, Default)]
pub struct Library {
    lemmas: Lemmas,
    /// By minimal generators. An ordered map keeps a search that reads all of it repeatable.
    facts: BTreeMap<Vec<u32>, KnownResult>,
}

#[derive(Clone, Copy, Debug)]
struct KnownResult {
    verdict: Belief,
    source: Digest,
    /// Whether it rests on the definition alone.
    explicit: bool,
}

impl Library {
    /// Adds the P-positions and winning moves that a statement names. Other games add nothing.
    pub fn insert(&mut self, verified: &Verified) {
        let Statement::Sylver(statement) = verified.statement() else { return };
        self.lemmas.insert(verified);
        let explicit =
            verified.rules().iter().all(|r| ["contains-one", "lemma", "reply"].contains(r));
        let mut add = |generators: &[u32], verdict| {
            let fact = KnownResult { verdict, source: verified.digest(), explicit };
            let known = self.facts.entry(generators.to_vec()).or_insert(fact);
            if explicit && !known.explicit {
                *known = fact;
            }
        };
        for claim in &statement.claims {
            match claim {
                Claim::P(position) => add(position, Belief::P),
                Claim::N { position, winning_moves, .. } => {
                    for &winner in winning_moves {
                        if let Ok(child) = Position::new(position.iter().copied().chain([winner])) {
                            add(position, Belief::N(winner));
                            add(child.generators(), Belief::P);
                        }
                    }
                }
                Claim::Family(_) | Claim::Every(_) => {}
            }
        }
    }

    /// The verified statements, as the checker takes them.
    pub(super) fn lemmas(&self) -> &Lemmas {
        &self.lemmas
    }

    /// What is known of a position, and the statement that says so.
    pub(super) fn get(&self, position: &Position, explicit: bool) -> Option<(Belief, Digest)> {
        let fact = self.facts.get(position.generators()).filter(|f| f.explicit || !explicit)?;
        Some((fact.verdict, fact.source))
    }

    pub(super) fn losing(&self, explicit: bool) -> impl Iterator<Item = Position> {
        let facts = self
            .facts
            .iter()
            .filter(move |(_, f)| f.verdict == Belief::P && (f.explicit || !explicit));
        facts.filter_map(|(generators, _)| Position::of(generators).ok())
    }
}
