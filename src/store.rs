//! Certificates on disk. A name that ends in `.json` means the JSON form, and any other the
//! binary form: the contents never decide.

use crate::checker::{self, Certificate, Digest, Lemmas, Proof, Rejection, Statement, Verified};
use crate::{Error, Limits, files};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

const COMPRESSED: [&str; 4] = [".gz", ".bz2", ".xz", ".zst"];

#[derive(Serialize, Deserialize)]
struct JsonForm<S, P> {
    version: u32,
    statement: S,
    proof: P,
}

/// Reads a certificate, compressed or not, without judging its proof.
pub fn load(path: &Path, limits: &Limits) -> Result<Certificate, Error> {
    if without_compression(&path.to_string_lossy()).ends_with(".json") {
        Ok(from_json(&files::read_text(path, limits)?)?)
    } else {
        Ok(Certificate::from_bytes(&files::read(path, limits)?)?)
    }
}

/// A file's name in lower case, less an ending such as `.gz`.
pub(crate) fn without_compression(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    COMPRESSED.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name).to_owned()
}

/// Writes a certificate, whole or not at all.
pub fn save(certificate: &Certificate, path: &Path) -> Result<(), Error> {
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
        return files::write(path, &certificate.to_bytes()?);
    }
    let Certificate { statement, proof } = certificate;
    files::write_with(path, |file| {
        let form = JsonForm { version: checker::FORMAT_VERSION, statement, proof };
        serde_json::to_writer(&mut *file, &form)?;
        file.write_all(b"\n")
    })
}

fn from_json(text: &str) -> Result<Certificate, Rejection> {
    let (mut reader, mut unknown) = (serde_json::Deserializer::from_str(text), None);
    let note = |field: serde_ignored::Path| _ = unknown.get_or_insert_with(|| field.to_string());
    let form = serde_ignored::deserialize(&mut reader, note);
    let form = form.and_then(|form| reader.end().map(|()| form));
    let form: JsonForm<Statement, Proof> = form.map_err(|why| Rejection::new("encoding", why))?;
    if form.version != checker::FORMAT_VERSION {
        let detail = format!("format version {} is not known", form.version);
        return Err(Rejection::new("version", detail));
    }
    if let Some(field) = unknown {
        // A path has `?` in the place of each variant.
        let detail = format!("the field {:?} is not known", field.replace(".?", ""));
        return Err(Rejection::new("encoding", detail));
    }
    Ok(Certificate { statement: form.statement, proof: form.proof })
}

/// The named files, and the `*.cert` files below the named folders.
pub(crate) fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut found = Vec::new();
    for path in paths {
        if path.is_dir() {
            let is_certificate = |file: &PathBuf| file.extension() == Some("cert".as_ref());
            found.extend(files::below(path)?.into_iter().filter(is_certificate));
        } else {
            found.push(path.clone());
        }
    }
    Ok(found)
}

/// Verifies certificates that may cite one another, in parallel, with only those in work in memory.
///
/// `keep` gets each verified certificate and whether another cites it. Its results, or each
/// file's failure, are returned in the order of `paths`.
pub(crate) fn verify_all<T: Send>(
    paths: &[PathBuf],
    limits: &Limits,
    keep: impl Fn(Verified, bool) -> Result<T, Error> + Sync,
) -> Vec<Result<T, Error>> {
    verify_each(paths, limits, |_, verified, cited| keep(verified, cited))
}

/// As [`verify_all`], and `keep` first gets the index of the file.
pub(crate) fn verify_each<T: Send>(
    paths: &[PathBuf],
    limits: &Limits,
    keep: impl Fn(usize, Verified, bool) -> Result<T, Error> + Sync,
) -> Vec<Result<T, Error>> {
    let keep = &keep;
    if let [path] = paths {
        limits.enter("read");
        let verified = load(path, limits).and_then(|c| limits.verify(c, &Lemmas::default()));
        return vec![verified.and_then(|verified| keep(0, verified, false))];
    }
    limits.enter("check");
    limits.in_parallel(|| verify_in_rounds(paths, limits, keep))
}

fn verify_in_rounds<T: Send>(
    paths: &[PathBuf],
    limits: &Limits,
    keep: impl Fn(usize, Verified, bool) -> Result<T, Error> + Sync,
) -> Vec<Result<T, Error>> {
    let head = |path: &PathBuf| -> Result<(Digest, Vec<Digest>), Error> {
        let Certificate { statement, proof } = load(path, limits)?;
        Ok((statement.digest()?, proof.imports().to_vec()))
    };
    let (mut results, mut readable, mut heads) = (Vec::new(), Vec::new(), Vec::new());
    for (index, head) in paths.par_iter().map(head).collect::<Vec<_>>().into_iter().enumerate() {
        match head {
            Ok(head) => {
                readable.push(index);
                heads.push(head);
            }
            Err(error) => results.push((index, Err(error))),
        }
    }
    let rounds = rounds(&heads);
    // Only a citation from a later round counts. Otherwise a second proof of a statement could
    // cite the first, and neither would be a root.
    let mut last_cited: HashMap<&Digest, usize> = HashMap::new();
    for (number, round) in rounds.iter().enumerate() {
        last_cited.extend(round.iter().flat_map(|&at| &heads[at].1).map(|digest| (digest, number)));
    }
    let mut lemmas = Lemmas::default();
    for (number, round) in rounds.iter().enumerate() {
        limits.report_progress(format!("{} of {} certificates", results.len(), paths.len()));
        let proved = Mutex::new(Lemmas::default());
        let verify = |index: usize| {
            limits.poll()?;
            let verified = limits.for_instance().verify(load(&paths[index], limits)?, &lemmas)?;
            let cited = last_cited.get(&verified.digest()).is_some_and(|&last| last > number);
            if cited {
                proved.lock().expect("no holder panics").insert(&verified);
            }
            keep(index, verified, cited)
        };
        results.par_extend(round.par_iter().map(|&at| (readable[at], verify(readable[at]))));
        lemmas.append(proved.into_inner().expect("no holder panics"));
    }
    results.sort_by_key(|(index, _)| *index);
    let cites = heads.iter().map(|(digest, imports)| (digest, imports.as_slice())).collect();
    for (&index, (_, imports)) in readable.iter().zip(&heads) {
        if let (_, Err(Error::Rejected(why))) = &mut results[index]
            && why.rule == "lemma-verified"
            && let Some(detail) = missing_or_circular(imports, &cites)
        {
            why.detail = detail;
        }
    }
    results.into_iter().map(|(_, result)| result).collect()
}

/// Follows citations down from `imports` to a lemma that no file states, or that rests on itself.
fn missing_or_circular(imports: &[Digest], cites: &HashMap<&Digest, &[Digest]>) -> Option<String> {
    let (mut path, mut left) = (vec![(None, imports.iter())], HashMap::new());
    while let Some((lemma, cited)) = path.last_mut() {
        let Some(digest) = cited.next() else {
            left.extend(lemma.map(|lemma| (lemma, true)));
            path.pop();
            continue;
        };
        match (cites.get(digest), left.get(digest)) {
            (None, _) => return Some(format!("it rests on {digest}, which is missing")),
            (_, Some(false)) => return Some(format!("it rests on {digest}, on a cycle of lemmas")),
            (_, Some(true)) => {}
            (Some(next), None) => {
                left.insert(digest, false);
                path.push((Some(digest), next.iter()));
            }
        }
    }
    None
}

/// Orders certificates, each given by its digest and imports, so that each cites earlier rounds
/// only. Those that cannot be placed come last, where the checker refuses them.
pub(crate) fn rounds(heads: &[(Digest, Vec<Digest>)]) -> Vec<Vec<usize>> {
    let (mut rounds, mut placed) = (Vec::new(), HashSet::<&Digest>::new());
    let mut waiting: Vec<_> = heads.iter().enumerate().collect();
    while !waiting.is_empty() {
        let mut ready: Vec<_> = waiting
            .extract_if(.., |(_, (_, imports))| imports.iter().all(|d| placed.contains(d)))
            .collect();
        if ready.is_empty() {
            ready.append(&mut waiting);
        }
        placed.extend(ready.iter().map(|(_, (digest, _))| digest));
        rounds.push(ready.iter().map(|(index, _)| *index).collect());
    }
    rounds
}
