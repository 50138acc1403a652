//! Certificates on disk as lemmas for a new proof.

use crate::checker::{Digest, Lemmas, Rejection, Rule, Verified};
use crate::store::{self, Head};
use crate::{Error, Limits};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// A verified certificate, with all that it rests on.
pub(crate) struct Grounded {
    pub verified: Verified,
    /// Each comes after those that it cites.
    pub lemmas: Vec<Verified>,
    /// The size of the certificate's file, if it came from one.
    pub bytes: Option<u64>,
}

impl Grounded {
    /// Verifies a certificate. Of the `library`, files and folders, only what it cites is checked.
    pub(crate) fn load(path: &Path, library: &[PathBuf], limits: &Limits) -> Result<Self, Error> {
        limits.enter("read");
        let (certificate, files) = (store::load(path, limits)?, store::expand(library)?);
        let head = |file: &PathBuf| Head::read(file, limits).map_err(|error| unusable(file, error));
        let heads = files.iter().map(head).collect::<Result<Vec<_>, _>>()?;
        let (mut known, mut lemmas) = (Lemmas::default(), Vec::new());
        for at in needed(certificate.proof.imports(), &heads)? {
            let verdict = limits.verify(store::load(&files[at], limits)?, &known);
            let lemma = verdict.map_err(|mut error| {
                if let Error::Rejected(why) = &mut error {
                    let file = files[at].display();
                    *why = Rejection::new(why.rule, format!("{}, in the lemma {file}", why.detail));
                }
                error
            })?;
            known.insert(&lemma);
            lemmas.push(lemma);
        }
        let bytes = path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
        Ok(Grounded { verified: limits.verify(certificate, &known)?, lemmas, bytes })
    }

    /// The certificate, and then its lemmas.
    pub(crate) fn proofs(&self) -> impl Iterator<Item = &Verified> {
        [&self.verified].into_iter().chain(&self.lemmas)
    }
}

/// The certificates that `imports` rest on, each after those that it cites.
fn needed(imports: &[Digest], heads: &[Head]) -> Result<Vec<usize>, Rejection> {
    // Of two proofs of one statement, the earlier one is the one that cannot cite the other.
    let (mut order, mut seen) = (store::rounds(heads)?.0.concat(), HashSet::new());
    order.retain(|&at| seen.insert(heads[at].digest));
    let (mut cited, mut needed) = (HashSet::<&Digest>::from_iter(imports), Vec::new());
    for at in order.into_iter().rev() {
        if cited.remove(&heads[at].digest) {
            cited.extend(&heads[at].imports);
            needed.push(at);
        }
    }
    if let Some(digest) = cited.iter().min() {
        let detail = format!(
            "{digest} is cited; give its certificate, and all that it cites, with --lemmas"
        );
        return Err(Rejection::new(Rule::LemmaVerified, detail));
    }
    needed.reverse();
    Ok(needed)
}

/// Verifies the certificates in some files and folders, and hands each to `learn`.
pub(crate) fn load(
    places: &[PathBuf],
    limits: &Limits,
    learn: impl FnMut(&Verified) + Send,
) -> Result<(), Error> {
    if places.is_empty() {
        return Ok(());
    }
    let (files, learn) = (store::expand(places)?, Mutex::new(learn));
    let results = store::verify_all(&files, limits, |verified, _| {
        learn.lock().expect("no holder panics")(&verified);
        Ok(())
    });
    let failures =
        files.iter().zip(results).filter_map(|(file, result)| Some((file, result.err()?)));
    // A damaged file makes those that cite it fail too, and it is the one to name.
    let follows =
        |error: &Error| matches!(error, Error::Rejected(why) if why.rule == Rule::LemmaVerified);
    let first = failures.min_by_key(|(_, error)| follows(error));
    first.map_or(Ok(()), |(file, error)| Err(unusable(file, error)))
}

/// A bad lemma is bad input. As a rejection, it would read as a verdict on what was asked.
fn unusable(file: &Path, error: Error) -> Error {
    match error {
        Error::Rejected(Rejection { rule, detail, .. }) => {
            Error::file(file, format!("cannot serve as a lemma ({rule}: {detail})"))
        }
        other => other,
    }
}
