//! Solves one task, whatever its kind.

use super::folder::Folder;
use super::goal::{Citable, Goal};
use super::journal;
use super::plan::{Plan, Task};
use crate::checker::{Certificate, Verified};
use crate::checkpoint::Checkpoint;
use crate::{Error, Limits, claims, lemmas};

/// A plan, ready to be worked on.
pub(super) struct Work<'a> {
    folder: &'a Folder,
    /// The instances of the plan's ledger. Other plans have none.
    pub instances: claims::LedgerPlan<'a>,
}

impl<'a> Work<'a> {
    pub(super) fn of(folder: &'a Folder, limits: &'a Limits) -> Result<Work<'a>, Error> {
        let deep = matches!(folder.plan, Plan::Ledger { deep: true, .. });
        Ok(Work { folder, instances: claims::expand(&folder.ledgers, deep, limits)? })
    }

    /// Fails unless the task belongs to the plan.
    pub(super) fn admit(&self, task: &Task) -> Result<(), Error> {
        let belongs = match (task, &self.folder.plan) {
            (Task::Instance { index, label }, _) => {
                *index < self.instances.len() && self.instances.label(*index) == *label
            }
            (Task::Game(_), Plan::Games { .. }) | (Task::Goal { .. }, Plan::Proof { .. }) => true,
            _ => false,
        };
        let foreign = || Error::file(self.folder.root(), format!("{task} is not part of the plan"));
        belongs.then_some(()).ok_or_else(foreign)
    }

    /// The certificates of a task, its answer last. With `checkpoint`, a search that is stopped
    /// saves its work in the shard's draft.
    pub(super) fn solve(
        &self,
        task: &Task,
        shard: usize,
        checkpoint: bool,
        limits: &Limits,
    ) -> Result<Vec<Certificate>, Error> {
        self.admit(task)?;
        let bare = |verified: &Verified| verified.certificate().clone();
        match (task, &self.folder.plan) {
            (Task::Instance { index, .. }, _) => {
                Ok(self.instances.solve(*index, limits)?.iter().map(bare).collect())
            }
            (Task::Game(file), Plan::Games { games, .. }) => {
                Ok(vec![bare(&games.solve(file, limits)?)])
            }
            (Task::Goal { goal, lemmas }, _) => self.prove(goal, lemmas, shard, checkpoint, limits),
            _ => unreachable!("the task was admitted"),
        }
    }

    fn prove(
        &self,
        goal: &Goal,
        cited: &[usize],
        shard: usize,
        checkpoint: bool,
        limits: &Limits,
    ) -> Result<Vec<Certificate>, Error> {
        let saved = Checkpoint::open(&self.folder.draft(shard).join(journal::CHECKPOINT))?;
        let mut places = Vec::from_iter(cited.iter().map(|&lemma| self.folder.result(lemma)));
        places.push(saved.folder().into());
        let mut library = Citable::default();
        lemmas::load(&places, limits, |lemma| library.insert(lemma))?;
        let answer = goal.prove(&library, checkpoint.then_some(&saved), limits)?;
        let mut proofs = saved.cited_by(answer.certificate(), limits)?;
        proofs.push(answer.certificate().clone());
        Ok(proofs)
    }
}
