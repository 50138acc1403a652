//! A folder of certificates with a manifest: what an author hands to a referee.
//!
//! The manifest only helps to name what is missing or altered. What counts is each certificate's
//! own verified statement.

mod inspection;
mod selection;

pub(super) use inspection::BundleCheck;
pub(super) use selection::certificates;

use super::game::{DIALECTS, Dialect};
use super::ledger::Ledger;
use super::report::{ClaimResult, Grade};
use super::shipped;
use crate::checker::{Digest, Verified};
use crate::evidence::sylver::is_explicit;
use crate::{Error, Limits, files, store};
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

const MANIFEST: &str = "manifest.json";
const VERSION: u32 = 1;
const PROGRAM: &str = concat!("certamen ", env!("CARGO_PKG_VERSION"));
/// A file's name takes this many characters from its claim's, and as many digits from its digest.
const NAME_LENGTH: usize = 60;
const DIGITS: usize = 12;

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
    /// The [`owner`] of each run that needs the file.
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

/// Fails now if the bundle could not be written later.
pub(super) fn prepare(folder: &Path, limits: &Limits) -> Result<(), Error> {
    files::create_folder(folder)?;
    Manifest::read(folder, limits)?;
    files::ensure_writable(&folder.join(MANIFEST))
}

/// What tells one set of ledgers, at one depth, from another of the same names: a digest of where
/// they lie, as seen from the bundle. So it outlasts their edits, and a move of the whole project.
fn owner(ledgers: &[Ledger], deep: bool, folder: &Path) -> String {
    let folder = folder.canonicalize().unwrap_or_default();
    let place = |ledger: &Ledger| match Path::new(&ledger.name).canonicalize() {
        _ if shipped::includes(ledger) => ledger.claims[0].game.name.into(),
        Ok(path) => {
            let common = path.iter().zip(&folder).take_while(|(a, b)| a == b).count();
            let down = PathBuf::from_iter(path.iter().skip(common));
            "../".repeat(folder.iter().count() - common) + &down.to_string_lossy()
        }
        Err(_) => ledger.text.clone(),
    };
    let places = BTreeSet::from_iter(ledgers.iter().map(place));
    format!("{:x}", Sha256::digest(format!("{places:?} {deep}")))[..DIGITS].into()
}

/// Writes each claim's certificates, under the name of a claim that needs them, and then the
/// manifest. Returns the path of each. If all is settled, a file that these ledgers alone needed,
/// and need no more, is removed.
pub(super) fn write(
    folder: &Path,
    ledgers: &[Ledger],
    deep: bool,
    claims: &[(&ClaimResult, Vec<Arc<Verified>>)],
) -> Result<HashMap<Digest, String>, Error> {
    let owner = owner(ledgers, deep, folder);
    let former = Manifest::read(folder, &Limits::default())?.unwrap_or_default();
    let own = former.certificates.into_iter().filter(|listing| is_own(&listing.file));
    let mut listings = BTreeMap::from_iter(own.map(|listing| (listing.file.clone(), listing)));
    if claims.iter().all(|(entry, _)| entry.unsettled.is_empty()) {
        listings.values_mut().for_each(|listing| _ = listing.owners.remove(&owner));
    }
    let mut files = HashMap::new();
    for (claim, verified) in distinct(claims) {
        let Listing { file, digest, statement, .. } = save(folder, claim, verified)?;
        let mut owners = listings.remove(&file).map(|former| former.owners).unwrap_or_default();
        owners.insert(owner.clone());
        files.insert(verified.digest(), file.clone());
        listings.insert(file.clone(), Listing { file, digest, statement, owners });
    }
    let (stale, certificates): (Vec<_>, _) =
        listings.into_values().partition(|l| l.owners.is_empty());
    let mut certified = Vec::from_iter(former.claims.into_iter().filter(|c| c.owner != owner));
    for (entry, needed) in claims.iter().filter(|(entry, _)| entry.grade == Grade::Certified) {
        let needed = BTreeSet::from_iter(needed.iter().map(|v| files[&v.digest()].clone().into()));
        let (name, statement) = (entry.name.clone(), entry.statement.clone());
        let files = needed.into_iter().collect();
        certified.push(CertifiedClaim { name, statement, files, owner: owner.clone() });
    }
    let own = ledgers.iter().filter(|ledger| !shipped::includes(ledger));
    let ledgers =
        own.filter_map(|own| Some(Path::new(&own.name).file_name()?.display().to_string()));
    let (program, ledgers) = (PROGRAM.into(), ledgers.collect());
    let manifest =
        Manifest { version: VERSION, program, ledgers, deep, certificates, claims: certified };
    files::write_with(&folder.join(MANIFEST), |file| {
        serde_json::to_writer_pretty(&mut *file, &manifest)?;
        file.write_all(b"\n")
    })?;
    for path in stale.iter().map(|stale| folder.join(&stale.file)).filter(|path| path.exists()) {
        std::fs::remove_file(&path).map_err(|cause| Error::file(&path, cause))?;
    }
    Ok(files
        .into_iter()
        .map(|(digest, file)| (digest, folder.join(file).display().to_string()))
        .collect())
}

/// One certificate for each statement, explicit if one is, with the first claim that needs it.
fn distinct<'a>(claims: &'a [(&ClaimResult, Vec<Arc<Verified>>)]) -> Vec<(&'a str, &'a Verified)> {
    let named = |(entry, needed): &'a (&ClaimResult, Vec<Arc<Verified>>)| {
        needed.iter().map(|verified| (entry.name.as_str(), &**verified))
    };
    let mut all = Vec::from_iter(claims.iter().flat_map(named));
    all.sort_by_cached_key(|(_, verified)| (verified.digest(), !is_explicit(verified)));
    all.dedup_by_key(|(_, verified)| verified.digest());
    all
}

fn save(folder: &Path, claim: &str, verified: &Verified) -> Result<Listing, Error> {
    let (game, digest) = (Dialect::of(verified.statement()).name, verified.digest().to_string());
    let safe = |c: char| if c.is_ascii_alphanumeric() || c == '_' { c } else { '-' };
    let stem: String = claim.chars().map(safe).take(NAME_LENGTH).collect();
    let file = format!("{game}/{stem}-{}.cert", &digest["sha256:".len()..][..DIGITS]);
    files::create_folder(&folder.join(game))?;
    store::save(verified.certificate(), &folder.join(&file))?;
    Ok(Listing {
        file,
        digest,
        statement: verified.statement().to_string(),
        owners: BTreeSet::new(),
    })
}

/// The certified claims of a bundle, as its manifest has them. If an earlier release wrote it, each
/// name that files begin with counts as one.
#[allow(dead_code, reason = "the export of bundles to Lean is to use it")]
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

/// Whether a manifest's entry is one that [`write`] could have made, and so lies in the bundle.
fn is_own(file: &str) -> bool {
    let steps: Vec<_> = Path::new(file).components().collect();
    matches!(steps[..], [Component::Normal(game), Component::Normal(_)]
        if file.ends_with(".cert") && DIALECTS.iter().any(|known| game == known.name))
}
