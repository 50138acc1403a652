//! The sections of a certificate and of its lemmas in one row, and which of them proves what.

use crate::Error;
use crate::checker::Statement;
use crate::checker::sylver::Fold;
use crate::lean::{Request, no_counterpart};
use crate::sylver::strategy::{Answer, Part, Strategy};
use crate::sylver::{Claim, Position, Winners};
use rustc_hash::{FxHashMap, FxHashSet};

/// The place of a section in the row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Section(pub usize);

pub(super) struct Sections<'a> {
    row: Vec<(&'a Strategy, &'a Part)>,
    /// For each section, the P-positions that it takes from earlier ones.
    lemmas: Vec<FxHashSet<&'a [u32]>>,
    /// The first section that makes each claim. The P-position that a winning move leaves counts.
    proofs: FxHashMap<Claim, Section>,
}

/// The strategies of the cited certificates, and then of the one to export.
pub(super) fn strategies(request: &Request) -> Result<Vec<Strategy>, Error> {
    let all = request.lemmas.iter().chain([request.verified]);
    all.filter(|verified| matches!(verified.statement(), Statement::Sylver(_)))
        .map(|verified| Strategy::with_replies(verified, request.limits))
        .collect()
}

impl<'a> Sections<'a> {
    pub(super) fn new(strategies: &'a [Strategy]) -> Result<Self, Error> {
        let parts = |strategy: &'a Strategy| strategy.parts().iter().map(move |p| (strategy, p));
        let row: Vec<_> = strategies.iter().flat_map(parts).collect();
        let (mut lemmas, mut proofs) =
            (vec![FxHashSet::default(); row.len()], FxHashMap::default());
        for (at, (_, part)) in row.iter().enumerate() {
            let mut learn = |claim| _ = proofs.entry(claim).or_insert(Section(at));
            let closure = match part {
                Part::Closure(replay) => replay.section(),
                Part::Absorbed(section) => {
                    let Winners { position, children } = &section.winners;
                    let position = position.generators().to_vec();
                    let winning_moves = children.keys().copied().collect();
                    learn(Claim::N { position, winning_moves, complete: true });
                    continue;
                }
                Part::Sieve(_) => continue,
                Part::Prime(prime) => {
                    learn(Claim::P(vec![*prime]));
                    continue;
                }
                Part::Pairing(position) => {
                    learn(losing(position));
                    continue;
                }
            };
            lemmas[at].extend(closure.lemmas.iter().map(Vec::as_slice));
            for claim in &closure.claims {
                learn(claim.clone());
                if let Claim::N { position, winning_moves, .. } = claim {
                    for &winner in winning_moves {
                        learn(losing(&Position::new(position.iter().copied().chain([winner]))?));
                    }
                }
            }
        }
        Ok(Sections { row, lemmas, proofs })
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = &'a Part> {
        self.row.iter().map(|&(_, part)| part)
    }

    pub(super) fn part(&self, section: Section) -> &'a Part {
        self.row[section.0].1
    }

    /// The fold of a section and its horizon.
    pub(super) fn fold(&self, section: Section) -> Option<(Fold, u32)> {
        match self.part(section) {
            Part::Closure(replay) => replay.fold(),
            _ => None,
        }
    }

    /// The section that proves a claim.
    pub(super) fn proving(&self, claim: &Claim) -> Result<Section, Error> {
        self.proofs.get(claim).copied().ok_or_else(|| missing(format_args!("that {claim}")))
    }

    /// The section that proves a position P for all that follow.
    pub(super) fn proving_p(&self, position: &Position) -> Result<Section, Error> {
        self.proving(&losing(position))
    }

    /// The section that answers the moves of a P-position which `section` has reached.
    pub(super) fn home(&self, section: Section, position: &Position) -> Result<Section, Error> {
        let is_lemma = self.lemmas[section.0].contains(position.generators());
        match is_lemma || matches!(self.part(section), Part::Absorbed(_)) {
            true => self.proving_p(position),
            false => Ok(section),
        }
    }

    /// The answer to a move from a position whose moves the section answers.
    pub(super) fn answer(
        &self,
        section: Section,
        position: &Position,
        number: u32,
    ) -> Result<Answer, Error> {
        let answer = match self.row[section.0] {
            (_, Part::Closure(replay)) => replay.answer(position, number),
            (_, Part::Absorbed(absorption)) => absorption.answer(position, number),
            (strategy, _) => strategy.answer(position, number),
        };
        answer.ok_or_else(|| missing(format_args!("how to answer {number} in {position}")))
    }

    /// Why a position is N that the section claims without a move.
    pub(super) fn winning_move(
        &self,
        section: Section,
        position: &Position,
    ) -> Result<Answer, Error> {
        let answer = match self.part(section) {
            Part::Closure(replay) => replay.winning_move(position),
            _ => None,
        };
        answer.ok_or_else(|| missing(format_args!("how to win {position}")))
    }
}

fn losing(position: &Position) -> Claim {
    Claim::P(position.generators().to_vec())
}

fn missing(what: std::fmt::Arguments) -> Error {
    no_counterpart("claim-proved", &format!("no section shows {what}"))
}
