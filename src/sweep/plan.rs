//! What a sweep is to prove, and the tasks that it comes to. These types are the stored format.

use super::folder::{Folder, Shard};
use super::games::Games;
use super::goal::Goal;
use super::split;
use crate::claims::Ledger;
use crate::{Error, Limits, files};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// By default, many instances make about this many shards, and no shard has more than the second.
const SHARDS: (usize, usize) = (128, 1000);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Plan {
    /// Every instance of a ledger. Its text is kept, so that editing the file changes no sweep.
    Ledger { path: PathBuf, text: String, deep: bool, shard_size: Option<usize> },
    /// Every parity game of a folder.
    Games { games: Games, shard_size: Option<usize> },
    /// One position or board.
    Proof { goal: Goal, shape: Splitting },
}

/// How a proof is split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Splitting {
    /// Positions fewer moves than this from the root are split without being tried.
    pub depth: u8,
    /// Positions fewer moves than this from the root are split once they were tried in vain.
    pub max_depth: u8,
    /// At least this many moves of a split position are tried in one round.
    pub width: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Task {
    /// An instance of the ledger, with its claim and parameters in words.
    Instance { index: usize, label: String },
    /// A game, by its path within the folder of games.
    Game(PathBuf),
    /// A position, with the earlier shards whose certificates its proof may cite.
    Goal { goal: Goal, lemmas: Vec<usize> },
}

impl Plan {
    pub(crate) fn of_ledger(
        path: &Path,
        deep: bool,
        shard_size: Option<usize>,
        limits: &Limits,
    ) -> Result<Plan, Error> {
        let text = files::read_text(path, limits)?;
        let path = std::path::absolute(path).map_err(|cause| Error::file(path, cause))?;
        let plan = Plan::Ledger { path, text, deep, shard_size };
        crate::claims::expand(&plan.ledgers(limits)?, deep, limits)?;
        Ok(plan)
    }

    /// The ledger, if that is what the plan is of.
    pub(super) fn ledgers(&self, limits: &Limits) -> Result<Vec<Ledger>, Error> {
        let Plan::Ledger { path, text, .. } = self else { return Ok(Vec::new()) };
        let (name, home) = (path.display().to_string(), path.parent().unwrap_or(path));
        Ok(vec![Ledger::parse(text, &name, home, limits)?])
    }

    /// The shards that come after these finished ones.
    pub(super) fn next_round(
        &self,
        folder: &Folder,
        finished: &[Shard],
        limits: &Limits,
    ) -> Result<Vec<Shard>, Error> {
        let (tasks, size): (Vec<Task>, _) = match self {
            Plan::Proof { goal, shape } => {
                (split::next_round(goal, *shape, folder, finished, limits)?, Some(1))
            }
            _ if !finished.is_empty() => return Ok(Vec::new()),
            Plan::Ledger { deep, shard_size, .. } => {
                let instances = crate::claims::expand(&folder.ledgers, *deep, limits)?;
                let task = |index| Task::Instance { index, label: instances.label(index) };
                ((0..instances.len()).map(task).collect(), *shard_size)
            }
            Plan::Games { games, shard_size } => {
                (games.files.iter().cloned().map(Task::Game).collect(), *shard_size)
            }
        };
        // Neighbours are about equally hard, so each shard takes every k-th task.
        let size = size.unwrap_or(tasks.len().div_ceil(SHARDS.0).min(SHARDS.1));
        let count = tasks.len().div_ceil(size.max(1));
        Ok((0..count).map(|k| tasks[k..].iter().step_by(count).cloned().collect()).collect())
    }
}

impl std::fmt::Display for Task {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Task::Instance { label, .. } => write!(f, "{}", label.escape_debug()),
            Task::Game(path) => write!(f, "{path:?}"),
            Task::Goal { goal, .. } => goal.fmt(f),
        }
    }
}
