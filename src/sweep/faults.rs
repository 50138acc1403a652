//! What `merge` holds against the shards, and their removal so that the next run does them again.

use super::folder::Folder;
use crate::checker::Rule;
use crate::{Error, Limits, files};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum FaultKind {
    Missing,
    Damaged,
    Duplicated,
    Forged,
    /// It rests on a lemma that is not proved, which may be another shard's fault.
    Unsupported,
}

impl FaultKind {
    /// What a certificate's rejection says of its shard.
    pub(super) fn of(rule: Rule) -> FaultKind {
        match rule {
            Rule::LemmaVerified => FaultKind::Unsupported,
            Rule::Magic | Rule::Checksum => FaultKind::Damaged,
            _ => FaultKind::Forged,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Fault {
    /// The name of the shard's folder.
    shard: String,
    fault: FaultKind,
    detail: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flaw = format!("{:?}", self.fault).to_lowercase();
        write!(f, "shard {} is {flaw}: {}", self.shard, self.detail)
    }
}

/// The first fault of each shard, where a fault of its own comes before a lack of support.
#[derive(Default)]
pub(super) struct Faults(BTreeMap<usize, Fault>);

impl Faults {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn blame(&mut self, shard: usize, fault: FaultKind, detail: impl ToString) {
        let gives_way =
            |known: &Fault| known.fault == FaultKind::Unsupported && fault != known.fault;
        if self.0.get(&shard).is_none_or(gives_way) {
            self.0.insert(
                shard,
                Fault { shard: shard.to_string(), fault, detail: detail.to_string() },
            );
        }
    }

    /// Sets faulty shards aside, and folders that are no shard. One that only lacks a lemma stays
    /// while another fault may be the cause.
    pub(super) fn set_aside(self, folder: &Folder, limits: &Limits) -> Result<Vec<Fault>, Error> {
        let explained = self.0.values().any(|known| known.fault != FaultKind::Unsupported);
        for (&shard, known) in &self.0 {
            if known.fault != FaultKind::Missing
                && !(known.fault == FaultKind::Unsupported && explained)
            {
                folder.set_aside(&folder.result(shard))?;
            }
        }
        let (mut faults, planned) =
            (Vec::from_iter(self.0.into_values()), folder.shards(limits)?.len());
        for entry in std::fs::read_dir(folder.results()).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let known = name.parse().is_ok_and(|k: usize| k < planned && k.to_string() == name);
            if !known && entry.path().is_dir() && !files::is_hidden(&entry.path()) {
                folder.set_aside(&entry.path())?;
                let detail = "the plan has no shard of this name".into();
                faults.push(Fault { shard: name, fault: FaultKind::Duplicated, detail });
            }
        }
        Ok(faults)
    }
}
