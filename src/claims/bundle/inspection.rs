//! Checks the certificates of a folder, and holds them against its manifest.

use super::{Listing, Manifest, PROGRAM};
use crate::checker::Verified;
use crate::evidence::Knowledge;
use crate::{Error, Limits, store};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// What some certificates prove, and what is wrong with them.
pub(crate) struct BundleCheck {
    pub knowledge: Knowledge,
    pub faults: Vec<String>,
    /// The digest and the words of each file's statement, if the file was accepted.
    files: HashMap<PathBuf, Option<(String, String)>>,
}

impl BundleCheck {
    /// Checks every certificate. Only a limit makes this fail.
    pub(crate) fn of(paths: &[PathBuf], limits: &Limits) -> Result<BundleCheck, Error> {
        let learn = |verified: Verified, _| {
            let (digest, words) = (verified.digest().to_string(), verified.statement().to_string());
            Ok((Knowledge::of(&verified)?, (digest, words)))
        };
        let (knowledge, faults, files) = Default::default();
        let mut inspection = BundleCheck { knowledge, faults, files };
        for (path, result) in paths.iter().zip(store::verify_all(paths, limits, learn)) {
            let accepted = match result {
                Ok((knowledge, statement)) => {
                    inspection.knowledge.absorb(knowledge.filed(path));
                    Some(statement)
                }
                Err(Error::Undecided(reason)) => {
                    return Err(Error::Undecided(reason.within(path.display())));
                }
                Err(error) => {
                    inspection.faults.push(format!("{}: {error}", path.display()));
                    None
                }
            };
            inspection.files.insert(path.clone(), accepted);
        }
        Ok(inspection)
    }

    /// Names each certificate that the manifest lists and the folder does not hold as listed.
    pub(crate) fn compare(&mut self, folder: &Path, manifest: &Manifest) {
        let same_wording = manifest.program == PROGRAM;
        for Listing { file, digest, statement, .. } in &manifest.certificates {
            let path = folder.join(file);
            let fault = match self.files.get(&path) {
                None => format!("missing; it should state: {statement}"),
                Some(Some((found, words)))
                    if found != digest || (same_wording && words != statement) =>
                {
                    format!(
                        "mismatched; the manifest has {digest}, \"{statement}\", but the file has {found}, \"{words}\""
                    )
                }
                Some(_) => continue,
            };
            self.faults.push(format!("{}: {fault}", path.display()));
        }
    }

    pub(crate) fn accepted(&self) -> usize {
        self.files.values().flatten().count()
    }
}
