//! Certificates on disk. A name that ends in `.json` means the JSON form, and any other the
//! binary form: the contents never decide.

mod batch;

pub(crate) use batch::{Head, rounds, verify_all, verify_each};

use crate::checker::{self, Certificate, Proof, Rejection, Rule, Statement};
use crate::{Error, Limits, files};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Serialize, Deserialize)]
struct JsonForm<S, P> {
    version: u32,
    statement: S,
    proof: P,
}

/// Reads a certificate, compressed or not, without judging its proof.
pub fn load(path: &Path, limits: &Limits) -> Result<Certificate, Error> {
    if files::format_of(path) == "json" {
        Ok(from_json(&files::read_text(path, limits)?)?)
    } else {
        Ok(Certificate::from_bytes(&files::read(path, limits)?)?)
    }
}

/// Writes a certificate, whole or not at all.
pub fn save(certificate: &Certificate, path: &Path) -> Result<(), Error> {
    if files::format_of(path) != "json" {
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
    let form: JsonForm<Statement, Proof> = form.map_err(Rejection::undecodable)?;
    if form.version != checker::FORMAT_VERSION {
        let detail = format!("format version {} is not known", form.version);
        return Err(Rejection::new(Rule::Version, detail));
    }
    if let Some(field) = unknown {
        // A path has `?` in the place of each variant.
        let detail = format!("the field {:?} is not known", field.replace(".?", ""));
        return Err(Rejection::new(Rule::Encoding, detail));
    }
    Ok(Certificate { statement: form.statement, proof: form.proof })
}

/// The named files, and the certificates below the named folders.
pub(crate) fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut found = Vec::new();
    for path in paths {
        if path.is_dir() {
            found.extend(files::below(path)?.into_iter().filter(|file| is_certificate(file)));
        } else {
            found.push(path.clone());
        }
    }
    Ok(found)
}

/// Whether a name ends in `.cert` or `.cert.json`, in any case and compression.
fn is_certificate(file: &Path) -> bool {
    match files::format_of(file).as_str() {
        "json" => files::format_of(&files::without_compression(file).with_extension("")) == "cert",
        format => format == "cert",
    }
}
