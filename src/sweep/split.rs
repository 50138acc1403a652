//! Which lemmas a split proof needs next, given the answers so far.
//!
//! One winning move makes the others needless, so a position's moves are tried a few at a time.
//! Each refuted move is evidence that all will be, so the batch grows with their number: a lost
//! position takes logarithmically many rounds, and a won one wastes no more tasks than it needed.
//!
//! The answers are read unchecked. A false one misleads the plan, but proves nothing.

use super::folder::{Folder, Shard};
use super::goal::Goal;
use super::journal;
use super::plan::{Splitting, Task};
use crate::{Error, Limits, store};
use std::collections::{BTreeSet, HashMap};

#[derive(Clone)]
enum GoalState {
    /// Whether the mover wins, and the shards that together prove it.
    Decided(bool, BTreeSet<usize>),
    /// These tasks come next.
    Working(Vec<Task>),
    /// Tried in every way that the plan allows.
    Stuck,
}

struct Planner<'a> {
    shape: Splitting,
    decided: HashMap<&'a Goal, GoalState>,
    /// Each goal that was tried in vain, with the lemmas that it had.
    failed: Vec<(&'a Goal, &'a [usize])>,
    limits: &'a Limits,
}

pub(super) fn next_round(
    root: &Goal,
    shape: Splitting,
    folder: &Folder,
    finished: &[Shard],
    limits: &Limits,
) -> Result<Vec<Task>, Error> {
    let mut planner = Planner { shape, decided: HashMap::new(), failed: Vec::new(), limits };
    for (shard, tasks) in finished.iter().enumerate() {
        let [Task::Goal { goal, lemmas }] = &tasks[..] else { continue };
        let result = folder.result(shard);
        let faulty = || Error::file(&result, "is faulty; `sweep merge` sets it aside to be redone");
        let entry = journal::read(&result)?.remove(&0).ok_or_else(faulty)?;
        let Some(path) = entry.paths(&result).last() else {
            planner.failed.push((goal, lemmas));
            continue;
        };
        let answer = match store::load(&path, limits) {
            Ok(certificate) => goal.answer_in(&certificate.statement),
            Err(Error::Rejected(_)) => None,
            Err(error) => return Err(error),
        };
        let shards = lemmas.iter().copied().chain([shard]).collect();
        planner.decided.insert(goal, GoalState::Decided(answer.ok_or_else(faulty)?, shards));
    }
    let GoalState::Working(mut tasks) = planner.visit(root, 0)? else { return Ok(Vec::new()) };
    let mut seen = std::collections::HashSet::new();
    tasks.retain(|task| matches!(task, Task::Goal { goal, .. } if seen.insert(goal.clone())));
    Ok(tasks)
}

impl Planner<'_> {
    fn visit(&self, goal: &Goal, depth: u8) -> Result<GoalState, Error> {
        if let Some(state) = self.decided.get(goal) {
            return Ok(state.clone());
        }
        let alone = self.request(goal, BTreeSet::new());
        let tried = matches!(alone, GoalState::Stuck);
        let limit = if tried { self.shape.max_depth } else { self.shape.depth };
        let children = if depth < limit { goal.children(self.limits)? } else { Vec::new() };
        let (mut next, mut lemmas, mut stuck) = (Vec::new(), BTreeSet::new(), false);
        let (mut refuted, mut open) = (0, 0);
        for child in &children {
            match self.visit(child, depth + u8::from(!goal.is_conjunction()))? {
                GoalState::Decided(false, shards) if !goal.is_conjunction() => {
                    return Ok(self.request(goal, shards));
                }
                GoalState::Decided(_, shards) => {
                    lemmas.extend(shards);
                    refuted += 1;
                }
                GoalState::Working(tasks) => {
                    next.extend(tasks);
                    open += 1;
                }
                GoalState::Stuck => stuck = true,
            }
            if open >= self.shape.width.max(refuted) && !goal.is_conjunction() {
                break;
            }
        }
        Ok(match (open, stuck) {
            (0, false) => self.request(goal, lemmas),
            (0, true) => GoalState::Stuck,
            _ => GoalState::Working(next),
        })
    }

    fn request(&self, goal: &Goal, lemmas: BTreeSet<usize>) -> GoalState {
        let lemmas = Vec::from_iter(lemmas);
        if self.failed.contains(&(goal, &lemmas)) {
            return GoalState::Stuck;
        }
        GoalState::Working(vec![Task::Goal { goal: goal.clone(), lemmas }])
    }
}
