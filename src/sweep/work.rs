//! Solves one task, whatever its kind.

use super::folder::Folder;
use super::goal::{Goal, Library};
use super::plan::{Plan, Task};
use crate::checker::{Certificate, Verified};
use crate::{Error, Limits, claims, lemmas, store};

/// A plan, ready to be worked on.
pub(super) struct Work<'a> {
    folder: &'a Folder,
    /// The instances of the plan's ledger. Other plans have none.
    pub instances: claims::Plan<'a>,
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
        let saved = self.folder.draft(shard).join("checkpoint");
        lemmas::save(&saved, &[])?;
        let folders = cited.iter().map(|&lemma| self.folder.result(lemma)).chain([saved.clone()]);
        let mut library = Library::default();
        lemmas::load(&Vec::from_iter(folders), limits, |lemma| library.insert(lemma))?;
        match goal.attempt(&library, checkpoint.then_some(&saved), limits)? {
            Ok(answer) => {
                let own = store::expand(std::slice::from_ref(&saved))?;
                let own = own.iter().map(|path| store::load(path, limits));
                own.chain([Ok(answer.certificate().clone())]).collect()
            }
            Err((reason, proved)) => {
                lemmas::save(&saved, if checkpoint { &proved } else { &[] })?;
                Err(Error::Undecided(reason))
            }
        }
    }
}
