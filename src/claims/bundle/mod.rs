//! A folder of certificates with a manifest: what an author hands to a referee.
//!
//! The manifest only helps to name what is missing or altered. What counts is each certificate's
//! own verified statement.

mod inspection;
mod selection;
mod writing;

pub(super) use inspection::BundleCheck;
pub(super) use selection::certificates;
pub(super) use writing::{prepare, write};

use crate::{Error, Limits, files};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

pub(super) const MANIFEST: &str = "manifest.json";
const VERSION: u32 = 1;
const PROGRAM: &str = concat!("certamen ", env!("CARGO_PKG_VERSION"));

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Manifest {
    version: u32,
    /// The release that worded the statements.
    program: String,
    /// The file names of the ledgers. The shipped ones are not listed.
    pub ledgers: Vec<String>,
    pub deep: bool,
    certificates: Vec<Listing>,
    #[serde(default)]
    claims: Vec<CertifiedClaim>,
}

/// A claim that came out `certified`, with all the files that it rests on.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct CertifiedClaim {
    pub name: String,
    pub statement: Option<String>,
    pub files: Vec<PathBuf>,
    owner: String,
}

#[derive(Serialize, Deserialize)]
struct Listing {
    file: String,
    digest: String,
    statement: String,
    /// A mark of each run that needs the file.
    #[serde(default = "unknown_owner")]
    owners: BTreeSet<String>,
}

/// Nothing shows who needs a file that an earlier release wrote, so it is never removed.
fn unknown_owner() -> BTreeSet<String> {
    BTreeSet::from(["unknown".into()])
}

impl Manifest {
    /// The folder's manifest, if it has one.
    pub(super) fn read(folder: &Path, limits: &Limits) -> Result<Option<Manifest>, Error> {
        let path = folder.join(MANIFEST);
        if !path.exists() {
            return Ok(None);
        }
        let parsed = serde_json::from_str::<Manifest>(&files::read_text(&path, limits)?);
        let manifest = parsed
            .map_err(|cause| Error::file(&path, format!("is not a bundle's manifest: {cause}")))?;
        if manifest.version != VERSION {
            return Err(Error::file(&path, format!("version {} is not known", manifest.version)));
        }
        Ok(Some(manifest))
    }
}

/// The certified claims of a bundle, as its manifest has them. If an earlier release wrote it, each
/// name that files begin with counts as one.
pub(crate) fn certified(folder: &Path, limits: &Limits) -> Result<Vec<CertifiedClaim>, Error> {
    let manifest = Manifest::read(folder, limits)?;
    let Manifest { mut claims, certificates, .. } =
        manifest.ok_or_else(|| Error::file(folder, format!("has no {MANIFEST}")))?;
    let mut stems = BTreeMap::<&str, Vec<PathBuf>>::new();
    for Listing { file, .. } in certificates.iter().filter(|l| l.owners == unknown_owner()) {
        let stem = file.rsplit('/').next().and_then(|name| name.rsplit_once('-'));
        stems.entry(stem.map_or(file, |(stem, _)| stem)).or_default().push(file.into());
    }
    for (name, files) in stems {
        claims.push(CertifiedClaim { name: name.into(), files, ..CertifiedClaim::default() });
    }
    claims
        .iter_mut()
        .flat_map(|claim| &mut claim.files)
        .for_each(|file| *file = folder.join(&file));
    Ok(claims)
}
