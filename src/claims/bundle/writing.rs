//! Adds one run's certificates to a bundle, which may hold those of other ledgers.

use super::{CertifiedClaim, Listing, MANIFEST, Manifest, PROGRAM, VERSION};
use crate::checker::{Digest, Verified};
use crate::claims::game::{DIALECTS, Dialect};
use crate::claims::report::{ClaimResult, Grade};
use crate::claims::{Ledger, shipped};
use crate::evidence::sylver::is_explicit;
use crate::{Error, Limits, files, store};
use sha2::{Digest as _, Sha256};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// A file's name takes this many characters from its claim's, and this many digits from its digest.
const NAME_LENGTH: usize = 60;
const DIGITS: usize = 12;

/// A claim, and the certificates that it rests on.
type Supported<'a> = (&'a ClaimResult, Vec<Arc<Verified>>);

/// Fails now if the bundle could not be written later.
pub(crate) fn prepare(folder: &Path, limits: &Limits) -> Result<(), Error> {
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

/// Writes the certificates and then the manifest, and returns the path of each certificate. If all
/// is settled, a file that these ledgers alone needed, and need no more, is removed.
pub(crate) fn write(
    folder: &Path,
    ledgers: &[Ledger],
    deep: bool,
    claims: &[Supported],
) -> Result<HashMap<Digest, PathBuf>, Error> {
    let both_depths = [false, true].map(|deep| owner(ledgers, deep, folder));
    let owner = &both_depths[usize::from(deep)];
    let mut manifest = Manifest::read(folder, &Limits::default())?.unwrap_or_default();
    // A check takes its depth from the manifest, and must not ask more of others than they wrote.
    let mut owners = manifest.certificates.iter().flat_map(|listing| &listing.owners);
    manifest.deep = deep && (manifest.deep || owners.all(|other| both_depths.contains(other)));
    (manifest.version, manifest.program) = (VERSION, PROGRAM.into());
    manifest.ledgers = file_names(ledgers);

    let former = manifest.certificates.drain(..).filter(|listing| is_own(&listing.file));
    let mut listings = BTreeMap::from_iter(former.map(|listing| (listing.file.clone(), listing)));
    if claims.iter().all(|(claim, _)| claim.unsettled.is_empty()) {
        listings.values_mut().for_each(|listing| _ = listing.owners.remove(owner));
    }
    let mut saved = HashMap::new();
    for (claim, verified) in distinct(claims) {
        let mut listing = save(folder, claim, verified, owner)?;
        listing.owners.extend(listings.remove(&listing.file).into_iter().flat_map(|l| l.owners));
        saved.insert(verified.digest(), PathBuf::from(&listing.file));
        listings.insert(listing.file.clone(), listing);
    }
    let stale: Vec<Listing>;
    (stale, manifest.certificates) = listings.into_values().partition(|l| l.owners.is_empty());

    manifest.claims.retain(|claim| claim.owner != *owner);
    for (claim, needed) in claims.iter().filter(|(claim, _)| claim.grade == Grade::Certified) {
        let files = BTreeSet::from_iter(needed.iter().map(|proof| saved[&proof.digest()].clone()));
        manifest.claims.push(CertifiedClaim {
            name: claim.name.clone(),
            statement: claim.statement.clone(),
            files: files.into_iter().collect(),
            owner: owner.clone(),
        });
    }
    files::write_with(&folder.join(MANIFEST), |file| {
        serde_json::to_writer_pretty(&mut *file, &manifest)?;
        file.write_all(b"\n")
    })?;
    for path in stale.iter().map(|stale| folder.join(&stale.file)).filter(|path| path.exists()) {
        std::fs::remove_file(&path).map_err(|cause| Error::file(&path, cause))?;
    }
    Ok(saved.into_iter().map(|(digest, file)| (digest, folder.join(file))).collect())
}

/// The names of the user's own ledgers, without the folders that they were in.
fn file_names(ledgers: &[Ledger]) -> Vec<String> {
    let own = ledgers.iter().filter(|ledger| !shipped::includes(ledger));
    own.filter_map(|own| Some(Path::new(&own.name).file_name()?.display().to_string())).collect()
}

/// One certificate for each statement, explicit if one is, with the first claim that needs it.
fn distinct<'a>(claims: &'a [Supported]) -> Vec<(&'a str, &'a Verified)> {
    let named = |(entry, needed): &'a Supported| {
        needed.iter().map(|verified| (entry.name.as_str(), &**verified))
    };
    let mut all = Vec::from_iter(claims.iter().flat_map(named));
    all.sort_by_cached_key(|(_, verified)| (verified.digest(), !is_explicit(verified)));
    all.dedup_by_key(|(_, verified)| verified.digest());
    all
}

fn save(folder: &Path, claim: &str, verified: &Verified, owner: &str) -> Result<Listing, Error> {
    let (game, digest) = (Dialect::of(verified.statement()).name, verified.digest().to_string());
    let safe = |c: char| if c.is_ascii_alphanumeric() || c == '_' { c } else { '-' };
    let stem: String = claim.chars().map(safe).take(NAME_LENGTH).collect();
    let file = format!("{game}/{stem}-{}.cert", &digest["sha256:".len()..][..DIGITS]);
    files::create_folder(&folder.join(game))?;
    store::save(verified.certificate(), &folder.join(&file))?;
    let statement = verified.statement().to_string();
    Ok(Listing { file, digest, statement, owners: BTreeSet::from([owner.into()]) })
}

/// Whether a manifest's entry is one that [`write`] could have made, and so lies in the bundle.
fn is_own(file: &str) -> bool {
    let steps: Vec<_> = Path::new(file).components().collect();
    matches!(steps[..], [Component::Normal(game), Component::Normal(_)]
        if file.ends_with(".cert") && DIALECTS.iter().any(|known| game == known.name))
}
