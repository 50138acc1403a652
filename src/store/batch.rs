//! Verifies many certificates that may cite one another, in time linear in their number.

use super::load;
use crate::checker::{Agenda, Digest, Lemmas, Rejection, Rule, Verified};
use crate::{Error, Limits};
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// What a certificate states and what it cites.
pub(crate) struct Head {
    pub digest: Digest,
    pub imports: Vec<Digest>,
}

impl Head {
    pub(crate) fn read(path: &Path, limits: &Limits) -> Result<Head, Error> {
        limits.poll()?;
        let certificate = load(path, limits)?;
        let imports = certificate.proof.imports().to_vec();
        Ok(Head { digest: certificate.statement.digest()?, imports })
    }
}

/// Verifies certificates in parallel, with only those in work in memory.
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
    let (mut results, mut readable, mut heads) = (Vec::new(), Vec::new(), Vec::new());
    let read: Vec<_> = paths.par_iter().map(|path| Head::read(path, limits)).collect();
    for (index, head) in read.into_iter().enumerate() {
        match head {
            Ok(head) => {
                readable.push(index);
                heads.push(head);
            }
            Err(error) => results.push((index, Err(error))),
        }
    }
    let (rounds, left) = match rounds(&heads) {
        Ok(order) => order,
        Err(shortage) => return paths.iter().map(|_| Err(shortage.clone().into())).collect(),
    };
    // Only a citation from a later round counts. Otherwise a second proof of a statement could
    // cite the first, and neither would be a root.
    let mut last_cited: HashMap<&Digest, usize> = HashMap::new();
    for (number, round) in rounds.iter().enumerate() {
        let imports = round.iter().flat_map(|&at| &heads[at].imports);
        last_cited.extend(imports.map(|digest| (digest, number)));
    }
    for (at, rejection) in unfounded(&heads, &left) {
        last_cited.extend(heads[at].imports.iter().map(|digest| (digest, rounds.len())));
        results.push((readable[at], Err(rejection.into())));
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
    results.into_iter().map(|(_, result)| result).collect()
}

/// Orders certificates so that each cites earlier rounds only. The agenda holds those that cannot
/// be placed.
pub(crate) fn rounds(heads: &[Head]) -> Result<(Vec<Vec<usize>>, Agenda), Rejection> {
    let (mut rounds, mut ready, mut agenda) = (Vec::new(), Vec::new(), Agenda::default());
    for (at, head) in heads.iter().enumerate() {
        ready.extend(agenda.admit(at, &head.imports)?.then_some(at));
    }
    while !ready.is_empty() {
        let next = ready.iter().flat_map(|&at| agenda.release(heads[at].digest)).collect();
        rounds.push(std::mem::replace(&mut ready, next));
    }
    Ok((rounds, agenda))
}

/// The refusal of each certificate that cannot be placed: it rests on a lemma that no file states,
/// or else on a cycle.
fn unfounded(heads: &[Head], left: &Agenda) -> HashMap<usize, Rejection> {
    let stated: HashSet<&Digest> = heads.iter().map(|head| &head.digest).collect();
    let mut citing: HashMap<&Digest, &[usize]> = left.awaited().collect();
    let mut refusals = HashMap::new();
    for (missing, _) in left.awaited().filter(|(lemma, _)| !stated.contains(lemma)) {
        let detail = format!("it rests on {missing}, which is missing");
        let mut lost = vec![missing];
        while let Some(lemma) = lost.pop() {
            for &at in citing.remove(lemma).unwrap_or_default() {
                refusals.entry(at).or_insert_with(|| Rejection::new(Rule::LemmaVerified, &detail));
                lost.push(&heads[at].digest);
            }
        }
    }
    for (lemma, citing) in left.awaited() {
        let detail = format!("it rests on {lemma}, and so on a cycle of lemmas");
        for &at in citing {
            refusals.entry(at).or_insert_with(|| Rejection::new(Rule::LemmaVerified, &detail));
        }
    }
    refusals
}
