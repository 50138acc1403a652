//! What a shard has done so far: its certificates, and a line for each task.
//!
//! A task's line is appended only after its certificates are written, and a line counts only with
//! its line end. So a worker may be killed at any moment. Nothing here is believed: `merge` checks
//! the certificates.

use super::folder::{self, Folder};
use crate::checker::Certificate;
use crate::{Error, files, platform};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

const NAME: &str = "journal.jsonl";

/// The folder within a shard that holds the work of a lemma until it is proved.
pub(super) const CHECKPOINT: &str = "checkpoint";

/// How one task ended.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct TaskRecord {
    pub shard: usize,
    /// The task's index in its shard.
    pub task: usize,
    /// How many certificates it wrote. The last is its answer, and may cite the others.
    pub certificates: usize,
    /// The limit that stopped it, if one did.
    pub undecided: Option<String>,
    /// The time spent on solving and checking.
    pub seconds: f64,
}

/// The journal of a shard that is in work.
pub(super) struct Journal {
    draft: PathBuf,
    file: File,
    pub entries: BTreeMap<usize, TaskRecord>,
}

impl TaskRecord {
    /// The paths of the task's certificates in its shard's folder.
    pub(super) fn paths(&self, folder: &Path) -> impl Iterator<Item = PathBuf> {
        (0..self.certificates).map(move |index| folder.join(format!("{}-{index}.cert", self.task)))
    }
}

/// The latest entry of each task in a shard's folder.
pub(super) fn read(folder: &Path) -> Result<BTreeMap<usize, TaskRecord>, Error> {
    Ok(read_whole_lines(&folder.join(NAME))?.0)
}

fn read_whole_lines(path: &Path) -> Result<(BTreeMap<usize, TaskRecord>, usize), Error> {
    let bytes = match fs::read(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
        other => other.map_err(|cause| Error::file(path, cause))?,
    };
    let (mut entries, mut length) = (BTreeMap::new(), 0);
    for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n")) {
        let Ok(entry) = serde_json::from_slice::<TaskRecord>(line) else { break };
        entries.insert(entry.task, entry);
        length += line.len();
    }
    Ok((entries, length))
}

impl Journal {
    /// Starts or resumes a shard. The caller holds its lock.
    pub(super) fn open(folder: &Folder, shard: usize) -> Result<Journal, Error> {
        let draft = folder.draft(shard);
        files::create_folder(&draft)?;
        let path = draft.join(NAME);
        let (entries, length) = read_whole_lines(&path)?;
        let file = File::options().append(true).create(true).open(&path);
        let file = file.and_then(|file| file.set_len(length as u64).map(|()| file));
        Ok(Journal { file: file.map_err(|why| files::cannot_write(&path, &why))?, draft, entries })
    }

    pub(super) fn record(
        &mut self,
        entry: TaskRecord,
        proofs: &[Certificate],
    ) -> Result<(), Error> {
        for (path, proof) in entry.paths(&self.draft).zip(proofs) {
            let written = fs::write(&path, proof.to_bytes()?);
            written.map_err(|cause| files::cannot_write(&path, &cause))?;
        }
        let line = serde_json::to_string(&entry).map_err(Error::input)? + "\n";
        let written = self.file.write_all(line.as_bytes());
        written.map_err(|cause| files::cannot_write(&self.draft.join(NAME), &cause))?;
        self.entries.insert(entry.task, entry);
        Ok(())
    }

    /// Brings the shard to the disk, less what a killed worker left, and gives it its final name.
    pub(super) fn publish(self, result: &Path) -> Result<(), Error> {
        let recorded = self.entries.values().flat_map(|entry| entry.paths(&self.draft));
        let kept: std::collections::HashSet<_> = recorded.chain([self.draft.join(NAME)]).collect();
        let is_open = self.entries.values().any(|entry| entry.undecided.is_some());
        let settle = || {
            for entry in fs::read_dir(&self.draft)? {
                let path = entry?.path();
                match (kept.contains(&path), path.is_dir()) {
                    (true, _) => platform::sync_file(&path)?,
                    // `run --retry` goes on from it.
                    (false, true) if is_open && path.ends_with(CHECKPOINT) => {}
                    (false, true) => fs::remove_dir_all(path)?,
                    (false, false) => fs::remove_file(path)?,
                }
            }
            platform::sync_folder(&self.draft)
        };
        settle().map_err(|cause| files::cannot_write(&self.draft, &cause))?;
        folder::rename(&self.draft, result)
    }
}
