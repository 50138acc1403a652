//! Answers questions by running the solvers, each question once, and keeps what a bundle needs.

use super::evidence::{Answer, Fact, Knowledge, Question, Source};
use super::language::Halt;
use super::ledger::Part;
use super::tally::Tally;
use crate::checker::Verified;
use crate::parity::{self, Algorithm, Player};
use crate::sylver::{self, Library, Position};
use crate::{Error, Limits, domineering};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Up to this genus all winning moves are found even if one would do. It costs little, and a
/// report then does not depend on which move the solver happens to find first.
const SMALL_GENUS: u64 = 24;
/// From this many positions on, those of one claim share a certificate.
const SHARED_FROM: usize = 4;

pub(super) struct Solver {
    /// Whether certificates are kept, and not only their answers.
    keeps: bool,
    slots: Mutex<BTreeMap<Question, Arc<Mutex<Option<Solved>>>>>,
    /// Many instances may ask one hard question, which should cost its time only once.
    failures: Mutex<BTreeMap<Question, Error>>,
}

#[derive(Clone)]
struct Solved {
    answer: (Answer, Arc<Fact>),
    certificate: Option<Arc<Verified>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Source for Solver {
    fn answer(
        &self,
        question: &Question,
        part: &Part,
        limits: &Limits,
    ) -> Result<(Answer, Arc<Fact>), Halt> {
        let slot = lock(&self.slots).entry(question.clone()).or_default().clone();
        let mut slot = lock(&slot);
        if let Some(solved) = &*slot {
            return Ok(solved.answer.clone());
        }
        if let Some(error) = lock(&self.failures).get(question) {
            return Err(error.clone().into());
        }
        let verified = solve(question, part, limits).inspect_err(|error| {
            lock(&self.failures).insert(question.clone(), error.clone());
        })?;
        let partial = || Error::undecided(format!("the solver did not establish {question}"));
        let answer = Knowledge::of(&verified, limits)?.get(question).ok_or_else(partial)?;
        *slot = Some(Solved {
            answer: answer.clone(),
            certificate: self.keeps.then(|| verified.into()),
        });
        Ok(answer)
    }

    fn forget_failures(&self) {
        lock(&self.failures).clear();
    }
}

fn solve(question: &Question, part: &Part, limits: &Limits) -> Result<Verified, Error> {
    let game = || part.arena.as_ref().map(|arena| arena.game.clone()).unwrap_or_default();
    match question.clone() {
        Question::WinningMoves { position, explicit } => {
            sylver::solve(&Position::new(position)?, &options(true, explicit), limits)
        }
        Question::PositionOutcome { position, explicit } => {
            let position = Position::new(position)?;
            let is_small = position.genus().is_some_and(|genus| genus <= SMALL_GENUS);
            sylver::solve(&position, &options(is_small, explicit), limits)
        }
        Question::Family { fixed, offsets, from, step } => sylver::family(
            &sylver::Pattern::new(Position::new(fixed)?, &offsets, from, step)?,
            &Library::default(),
            limits,
        ),
        Question::Value(board) => domineering::value(&board, limits),
        Question::BoardOutcome(board) => {
            domineering::solve(&board, domineering::Question::Outcome, limits)
        }
        Question::AgainstBoard(board, other) => domineering::compare(&board, &other, limits),
        Question::AgainstValue(board, value) => {
            domineering::compare_value(&board, &value.0, limits)
        }
        Question::Regions(_) => parity::solve(game(), Algorithm::Auto, limits),
        Question::Attractor { odd, target, within, .. } => {
            let player = if odd { Player::Odd } else { Player::Even };
            parity::attractor(game(), player, target, Some(within), limits)
        }
    }
}

fn options(all_moves: bool, explicit: bool) -> sylver::Options {
    sylver::Options { all_moves, explicit, outcome_only: true, ..Default::default() }
}

/// The finite position that a question is about, and whether it asks for all moves, and explicitly.
fn shareable(question: &Question) -> Option<(Position, (bool, bool))> {
    let (position, manner) = match question {
        Question::WinningMoves { position, explicit } => (position, (true, *explicit)),
        Question::PositionOutcome { position, explicit } => (position, (false, *explicit)),
        _ => return None,
    };
    Position::new(position.clone())
        .ok()
        .filter(Position::is_finite)
        .map(|position| (position, manner))
}

impl Solver {
    pub(super) fn new(keeps: bool) -> Solver {
        Solver { keeps, slots: Mutex::default(), failures: Mutex::default() }
    }

    fn certificate(&self, question: &Question) -> Option<Arc<Verified>> {
        lock(&*lock(&self.slots).get(question)?.clone()).as_ref()?.certificate.clone()
    }

    /// A certificate for each statement proved.
    pub(super) fn into_certificates(self) -> Vec<Verified> {
        let slots = self.slots.into_inner().unwrap_or_else(PoisonError::into_inner);
        let made = slots.into_values().filter_map(|slot| lock(&slot).take()?.certificate);
        distinct(made.map(|verified| (0, verified)).collect())
            .into_iter()
            .map(|(_, v)| Arc::unwrap_or_clone(v))
            .collect()
    }

    /// Certificates for all that the claims asked, each with the number of a claim that needs it.
    ///
    /// Positions of one claim have most of their proofs in common, so they are solved once more,
    /// together. A counterexample keeps its own certificate.
    pub(super) fn certificates_for(
        &self,
        tallies: &[Tally],
        limits: &Limits,
    ) -> Vec<(usize, Arc<Verified>)> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (claim, tally) in tallies.iter().enumerate() {
            for (question, &refutes) in &tally.asked {
                let manner = shareable(question).filter(|_| !refutes).map(|(_, manner)| manner);
                groups.entry((claim, manner)).or_default().push(question);
            }
        }
        let (shared, apart): (Vec<_>, Vec<_>) = groups
            .into_iter()
            .partition(|((_, manner), group)| manner.is_some() && group.len() >= SHARED_FROM);
        let own = |claim: usize, group: Vec<&Question>| -> Vec<_> {
            group
                .into_iter()
                .filter_map(|question| Some((claim, self.certificate(question)?)))
                .collect()
        };
        let mut chosen: Vec<_> =
            apart.into_iter().flat_map(|((claim, _), group)| own(claim, group)).collect();
        let mut known = Knowledge::default();
        for ((claim, manner), mut group) in shared {
            group.retain(|question| known.get(question).is_none());
            let (all_moves, explicit) = manner.unwrap_or_default();
            match together(&group, &options(all_moves, explicit), limits) {
                Some((verified, knowledge)) => {
                    known.absorb(knowledge);
                    chosen.push((claim, verified.into()));
                }
                None => chosen.extend(own(claim, group)),
            }
        }
        distinct(chosen)
    }
}

/// One certificate that answers all the questions, if the limits allow.
fn together(
    questions: &[&Question],
    options: &sylver::Options,
    limits: &Limits,
) -> Option<(Verified, Knowledge)> {
    let positions: Vec<_> =
        questions.iter().filter_map(|question| Some(shareable(question)?.0)).collect();
    let verified = sylver::solve_all(
        Some(&positions).filter(|all| !all.is_empty())?,
        options,
        &Library::default(),
        limits,
    )
    .ok()?;
    let knowledge = Knowledge::of(&verified, limits).ok()?;
    questions
        .iter()
        .all(|question| knowledge.get(question).is_some())
        .then_some((verified, knowledge))
}

/// One certificate for each statement: an explicit one, if there is one.
fn distinct(mut certificates: Vec<(usize, Arc<Verified>)>) -> Vec<(usize, Arc<Verified>)> {
    certificates
        .sort_by_cached_key(|(claim, v)| (v.digest(), !super::evidence::is_explicit(v), *claim));
    certificates.dedup_by_key(|(_, verified)| verified.digest());
    certificates
}
