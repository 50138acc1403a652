//! The files of a sweep. A file is whole once it has its name, and none is ever changed.
//!
//! | path | content |
//! |---|---|
//! | `plan.json` | the format version, and what is to be proved |
//! | `rounds/R.json` | the shards of round R, numbered on from the round before |
//! | `results/K/` | the certificates of the finished shard K, and its journal |
//! | `.work/K/` | the same, while shard K is unfinished |
//! | `.rejected/` | shards that `merge` has set aside |
//! | `.locks/` | one file for each thing that two runs must not do at once |

use super::plan::{Plan, Task};
use crate::{Error, Limits, files, platform};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

const VERSION: u32 = 1;
const LOCK_POLL: Duration = Duration::from_millis(20);

/// The tasks that one worker does in one go.
pub(super) type Shard = Vec<Task>;

/// A sweep folder that has a plan.
pub(crate) struct Folder {
    root: PathBuf,
    pub(super) plan: Plan,
    /// The ledger of the plan, if it has one.
    pub(super) ledgers: Vec<crate::claims::Ledger>,
}

/// The sole right to do something, which ends with the process at the latest.
pub(super) struct Lock {
    _file: File,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    plan: T,
}

impl Folder {
    /// Writes a plan and its first round. A folder that holds the same plan is left as it is.
    pub(crate) fn create(root: &Path, plan: Plan, limits: &Limits) -> Result<Folder, Error> {
        let record = root.join("plan.json");
        if !record.exists() {
            let visible = |entry: &fs::DirEntry| !files::is_hidden(&entry.path());
            if fs::read_dir(root).is_ok_and(|entries| entries.flatten().any(|e| visible(&e))) {
                return Err(Error::file(root, "is not empty; choose a new folder for the sweep"));
            }
            files::create_folder(root)?;
            write_json(&record, &Versioned { version: VERSION, plan: &plan })?;
        }
        let folder = Folder::open(root, limits)?;
        if folder.plan != plan {
            return Err(Error::file(root, "holds another plan; choose a new folder"));
        }
        folder.advance(limits)?;
        Ok(folder)
    }

    pub(crate) fn open(root: &Path, limits: &Limits) -> Result<Folder, Error> {
        let record = root.join("plan.json");
        if !record.exists() {
            return Err(Error::file(root, "holds no plan.json; make one with `sweep plan`"));
        }
        let Versioned::<serde_json::Value> { version, plan } = read_json(&record, limits)?;
        if version != VERSION {
            return Err(Error::file(&record, format!("format version {version} is not known")));
        }
        let plan: Plan =
            serde_json::from_value(plan).map_err(|cause| Error::file(&record, cause))?;
        let root = std::path::absolute(root).map_err(|cause| Error::file(root, cause))?;
        Ok(Folder { root, ledgers: plan.ledgers(limits)?, plan })
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// Makes what other machines have written visible here. An NFS client remembers for up to a
    /// minute that a name was absent, but asks the server again when the folder is opened.
    pub(super) fn refresh(&self) {
        for folder in [self.root.clone(), self.root.join("rounds"), self.results()] {
            drop(fs::read_dir(folder));
        }
    }

    /// The rounds planned so far.
    pub(super) fn rounds(&self, limits: &Limits) -> Result<Vec<Vec<Shard>>, Error> {
        self.refresh();
        let paths = (1..).map(|round| self.round(round)).take_while(|path| path.exists());
        paths.map(|path| read_json(&path, limits)).collect()
    }

    /// The shards of all rounds. A shard's number is its index.
    pub(super) fn shards(&self, limits: &Limits) -> Result<Vec<Shard>, Error> {
        Ok(self.rounds(limits)?.concat())
    }

    /// Plans the next round if the last one is finished, and returns the unfinished shards. None
    /// are left only when there is nothing more to do.
    pub(crate) fn advance(&self, limits: &Limits) -> Result<Vec<usize>, Error> {
        let _planning = self.lock("rounds", limits)?;
        let pending = self.earliest_pending(limits)?;
        if !pending.is_empty() {
            return Ok(pending);
        }
        let rounds = self.rounds(limits)?;
        let shards = rounds.concat();
        let next = self.plan.next_round(self, &shards, limits)?;
        if !next.is_empty() {
            files::create_folder(&self.root.join("rounds"))?;
            write_json(&self.round(rounds.len() + 1), &next)?;
        }
        Ok((shards.len()..).take(next.len()).collect())
    }

    /// The unfinished shards of the earliest round that has any. Later rounds may cite them.
    pub(super) fn earliest_pending(&self, limits: &Limits) -> Result<Vec<usize>, Error> {
        let mut planned = 0;
        let mut so_far = self.rounds(limits)?.into_iter().map(|round| {
            planned += round.len();
            Vec::from_iter((planned - round.len()..planned).filter(|&k| !self.is_finished(k)))
        });
        Ok(so_far.find(|pending| !pending.is_empty()).unwrap_or_default())
    }

    pub(super) fn is_finished(&self, shard: usize) -> bool {
        self.result(shard).is_dir()
    }

    fn round(&self, round: usize) -> PathBuf {
        self.root.join(format!("rounds/{round}.json"))
    }

    pub(super) fn results(&self) -> PathBuf {
        self.root.join("results")
    }

    pub(super) fn result(&self, shard: usize) -> PathBuf {
        self.results().join(shard.to_string())
    }

    pub(super) fn draft(&self, shard: usize) -> PathBuf {
        self.root.join(format!(".work/{shard}"))
    }

    /// Moves a faulty result out of the way, so that the next run does its shard again.
    pub(super) fn set_aside(&self, result: &Path) -> Result<(), Error> {
        let name = result.file_name().unwrap_or_default().display();
        let mut places = (1..).map(|copy| self.root.join(format!(".rejected/{name}.{copy}")));
        rename(result, &places.find(|place| !place.exists()).expect("an endless search"))
    }

    /// Waits for a lock, within the limits.
    pub(super) fn lock(&self, name: &str, limits: &Limits) -> Result<Lock, Error> {
        loop {
            if let Some(lock) = self.try_lock(name)? {
                return Ok(lock);
            }
            limits.poll()?;
            std::thread::sleep(LOCK_POLL);
        }
    }

    pub(super) fn try_lock(&self, name: &str) -> Result<Option<Lock>, Error> {
        files::create_folder(&self.root.join(".locks"))?;
        let path = self.root.join(".locks").join(name);
        let file = File::options().append(true).create(true).open(&path);
        let file = file.map_err(|cause| files::cannot_write(&path, &cause))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Lock { _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            // Some cluster file systems are mounted without locks. Their scheduler then keeps
            // workers apart, and `merge` names any shard that two of them have spoilt.
            Err(TryLockError::Error(cause)) if platform::lacks_locks(&cause) => {
                Ok(Some(Lock { _file: file }))
            }
            Err(TryLockError::Error(cause)) => Err(Error::file(&path, cause)),
        }
    }
}

pub(super) fn rename(from: &Path, to: &Path) -> Result<(), Error> {
    to.parent().into_iter().try_for_each(files::create_folder)?;
    fs::rename(from, to).map_err(|cause| files::cannot_write(to, &cause))
}

fn read_json<T: DeserializeOwned>(path: &Path, limits: &Limits) -> Result<T, Error> {
    serde_json::from_str(&files::read_text(path, limits)?).map_err(|why| Error::file(path, why))
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<(), Error> {
    files::write_with(path, |file| {
        serde_json::to_writer(&mut *file, value)?;
        file.write_all(b"\n")
    })
}
