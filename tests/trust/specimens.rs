//! The stored certificates that these tests start from.

use crate::support::in_repository;
use certamen::checker::{Certificate, Lemmas, Verified, verify};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Valid certificates by file name, each after those that it cites.
pub static FROZEN: LazyLock<Vec<(String, Verified)>> = LazyLock::new(|| {
    let read = |path| Certificate::from_bytes(&std::fs::read(path).unwrap()).unwrap();
    let paths = files("tests/frozen", "cert");
    let mut waiting: Vec<_> = paths.iter().map(|path| (stem(path), read(path))).collect();
    let (mut lemmas, mut all) = (Lemmas::default(), Vec::<(String, Verified)>::new());
    while !waiting.is_empty() {
        let known = |digest: &_| all.iter().any(|(_, verified)| verified.digest() == *digest);
        let ready = waiting.iter().position(|(_, c)| c.proof.imports().iter().all(known));
        let (name, certificate) = waiting.remove(ready.expect("a lemma is missing"));
        let verified = verify(certificate, &lemmas, None);
        let verified = verified.unwrap_or_else(|why| panic!("{name}: {why}"));
        lemmas.insert(&verified);
        all.push((name, verified));
    }
    all
});

pub static LEMMAS: LazyLock<Lemmas> = LazyLock::new(|| {
    let mut lemmas = Lemmas::default();
    FROZEN.iter().for_each(|(_, verified)| lemmas.insert(verified));
    lemmas
});

pub struct Forgery {
    /// `GAME/RULE` or `GAME/RULE.CONDITION`.
    pub name: String,
    pub rule: String,
    pub certificate: Certificate,
}

pub static FORGERIES: LazyLock<Vec<Forgery>> = LazyLock::new(|| {
    let read = |path: PathBuf| {
        let name = format!("{}/{}", stem(path.parent().unwrap()), stem(&path));
        let rule = stem(&path).split('.').next().unwrap().to_owned();
        Forgery { rule, certificate: from_json(&path), name }
    };
    files("tests/forgeries", "json").into_iter().map(read).collect()
});

/// Reads the JSON form. A field that the format lacks, or one left out, is a mistake in the file.
pub fn from_json(path: &Path) -> Certificate {
    let read = || {
        let mut given: serde_json::Value = serde_json::from_slice(&std::fs::read(path).unwrap())?;
        let certificate = Certificate::deserialize(&given)?;
        given.as_object_mut().unwrap().remove("version");
        assert_eq!(serde_json::to_value(&certificate)?, given, "{}", path.display());
        Ok(certificate)
    };
    read().unwrap_or_else(|why: serde_json::Error| panic!("{}: {why}", path.display()))
}

/// The files of one extension below a folder of the repository, sorted.
pub fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let (mut folders, mut found) = (vec![in_repository(folder)], Vec::new());
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|found| found == extension) {
                found.push(path);
            }
        }
    }
    assert!(!found.is_empty(), "no *.{extension} below {folder}");
    found.sort();
    found
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_str().unwrap().to_owned()
}

/// A certificate's bytes without the checksum.
pub fn unsealed(certificate: &Certificate) -> Vec<u8> {
    let bytes = certificate.to_bytes().unwrap();
    bytes[..bytes.len() - 32].to_vec()
}

pub fn sealed(bytes: &[u8]) -> Vec<u8> {
    [bytes, &Sha256::digest(bytes)].concat()
}
