//! A folder of certificates with a manifest: what an author hands to a referee.
//!
//! The manifest only helps to name what is missing or altered. What counts is each certificate's
//! own verified statement.

use super::evidence::Knowledge;
use super::ledger::{Game, Ledger};
use super::shipped;
use crate::checker::{Digest, Statement, Verified};
use crate::{Error, Limits, files, store};
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::{Component, Path, PathBuf};

const MANIFEST: &str = "manifest.json";
const VERSION: u32 = 1;
const PROGRAM: &str = concat!("certamen ", env!("CARGO_PKG_VERSION"));
/// A file's name takes this many characters from its claim's, and as many digits from its digest.
const NAME_LENGTHS: (usize, usize) = (60, 12);

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    version: u32,
    /// The release that worded the statements.
    program: String,
    /// The file names of the ledgers. The shipped ones are not listed.
    pub ledgers: Vec<String>,
    pub deep: bool,
    certificates: Vec<Listing>,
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
    pub(super) fn new(ledgers: Vec<String>, deep: bool) -> Manifest {
        Manifest {
            version: VERSION,
            program: PROGRAM.into(),
            ledgers,
            deep,
            certificates: Vec::new(),
        }
    }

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
    create(folder)?;
    Manifest::read(folder, limits)?;
    files::ensure_writable(&folder.join(MANIFEST))
}

fn create(folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder)
        .map_err(|cause| Error::file(folder, format!("cannot be made: {cause}")))
}

/// What tells one set of ledgers, at one depth, from another of the same names: a digest of where
/// they lie, as seen from the bundle. So it outlasts their edits, and a move of the whole project.
pub(super) fn owner(ledgers: &[Ledger], deep: bool, folder: &Path) -> String {
    let folder = folder.canonicalize().unwrap_or_default();
    let place = |ledger: &Ledger| match Path::new(&ledger.name).canonicalize() {
        _ if shipped::includes(ledger) => ledger.claims[0].game.name().into(),
        Ok(path) => {
            let common = path.iter().zip(&folder).take_while(|(a, b)| a == b).count();
            let down = PathBuf::from_iter(path.iter().skip(common));
            "../".repeat(folder.iter().count() - common) + &down.to_string_lossy()
        }
        Err(_) => ledger.text.clone(),
    };
    let places = BTreeSet::from_iter(ledgers.iter().map(place));
    format!("{:x}", Sha256::digest(format!("{places:?} {deep}")))[..NAME_LENGTHS.1].into()
}

/// Writes the certificates, each under the name of a claim that needs it, and then the manifest.
/// Returns the path of each. If the run `finished`, a file that `owner` alone needed, and needs no
/// more, is removed.
pub(super) fn write(
    folder: &Path,
    mut manifest: Manifest,
    owner: &str,
    certificates: &[(&str, &Verified)],
    finished: bool,
) -> Result<HashMap<Digest, String>, Error> {
    let former = Manifest::read(folder, &Limits::default())?;
    let former = former.into_iter().flat_map(|former| former.certificates);
    let former = former.filter(|listing| is_own(&listing.file));
    let (mut listings, mut paths) =
        (BTreeMap::from_iter(former.map(|l| (l.file.clone(), l))), HashMap::new());
    let mut needed = BTreeSet::new();
    for &(claim, verified) in certificates {
        let (game, digest) = (game_of(verified.statement()).name(), verified.digest().to_string());
        let safe = |c: char| if c.is_ascii_alphanumeric() || c == '_' { c } else { '-' };
        let stem: String = claim.chars().map(safe).take(NAME_LENGTHS.0).collect();
        let file = format!("{game}/{stem}-{}.cert", &digest["sha256:".len()..][..NAME_LENGTHS.1]);
        create(&folder.join(game))?;
        store::save(verified.certificate(), &folder.join(&file))?;
        paths.insert(verified.digest(), folder.join(&file).display().to_string());
        let statement = verified.statement().to_string();
        let mut owners = listings.remove(&file).map_or_else(BTreeSet::new, |former| former.owners);
        owners.insert(owner.into());
        needed.insert(file.clone());
        listings.insert(file.clone(), Listing { file, digest, statement, owners });
    }
    for listing in listings.values_mut().filter(|l| finished && !needed.contains(&l.file)) {
        listing.owners.remove(owner);
    }
    let stale: Vec<Listing>;
    (stale, manifest.certificates) = listings.into_values().partition(|l| l.owners.is_empty());
    files::write_with(&folder.join(MANIFEST), |file| {
        serde_json::to_writer_pretty(&mut *file, &manifest)?;
        file.write_all(b"\n")
    })?;
    for path in stale.iter().map(|listing| folder.join(&listing.file)).filter(|path| path.exists())
    {
        fs::remove_file(&path).map_err(|cause| Error::file(&path, cause))?;
    }
    Ok(paths)
}

fn game_of(statement: &Statement) -> Game {
    match statement {
        Statement::Parity(_) => Game::Parity,
        Statement::Sylver(_) => Game::Sylver,
        Statement::Domineering(_) => Game::Domineering,
    }
}

/// Whether a manifest's entry is one that [`write`] could have made, and so lies in the bundle.
fn is_own(file: &str) -> bool {
    let steps: Vec<_> = Path::new(file).components().collect();
    matches!(steps[..], [Component::Normal(game), Component::Normal(_)]
        if file.ends_with(".cert") && Game::ALL.iter().any(|known| game == known.name()))
}

/// What some certificates prove, and what is wrong with them.
pub(super) struct Inspection {
    pub knowledge: Knowledge,
    pub faults: Vec<String>,
    /// The digest and the words of each file's statement, if the file was accepted.
    files: HashMap<PathBuf, Option<(String, String)>>,
}

impl Inspection {
    /// Checks every certificate. Only a limit makes this fail.
    pub(super) fn of(paths: &[PathBuf], limits: &Limits) -> Result<Inspection, Error> {
        let learn = |verified: Verified, _| {
            let (digest, words) = (verified.digest().to_string(), verified.statement().to_string());
            Ok((Knowledge::of(&verified, limits)?, (digest, words)))
        };
        let (knowledge, faults, files) = Default::default();
        let mut inspection = Inspection { knowledge, faults, files };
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
    pub(super) fn compare(&mut self, folder: &Path, manifest: &Manifest) {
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

    pub(super) fn accepted(&self) -> usize {
        self.files.values().flatten().count()
    }
}
