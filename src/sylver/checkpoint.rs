//! The part of a checkpoint that is not a certificate: the sieves of an interrupted search.
//!
//! A sieve proves nothing until it has come far enough, which may take days. So its tables are
//! saved as they are. They are trusted no more than the search was: a proof is still built from
//! them, and checked.
//!
//! The file is `CERTSIEV`, the format version in four bytes, and the SHA-256 of the rest, which is
//! a list of tables for each sieve in the encoding of a certificate.

use super::sieve::{self, Saved, Sieve};
use crate::{Error, Limits, files};
use bincode::config::standard;
use sha2::{Digest, Sha256};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

const NAME: &str = "sieves.state";
const HEADER: &[u8; 12] = b"CERTSIEV\x01\0\0\0";

/// The sieves that a folder holds.
pub(crate) struct Checkpoint {
    path: PathBuf,
    pub(super) sieves: Vec<Box<dyn Sieve>>,
    /// The size of what was read.
    size: usize,
}

impl Checkpoint {
    /// Reads the sieves of a folder, which need not exist.
    pub(crate) fn open(folder: &Path, limits: &Limits) -> Result<Checkpoint, Error> {
        let path = folder.join(NAME);
        limits.reserve(path.metadata().map_or(0, |metadata| metadata.len() as usize))?;
        let tables = match std::fs::read(&path) {
            Ok(bytes) => decode(&bytes),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Some(Vec::new()),
            Err(cause) => return Err(Error::file(&path, cause)),
        };
        let size = tables.as_deref().map_or(0, size);
        let sieves = tables.and_then(|all| all.into_iter().map(sieve::restored).collect());
        let cause = "is damaged, or from a later release; remove it to go on without it";
        Ok(Checkpoint { sieves: sieves.ok_or_else(|| Error::file(&path, cause))?, path, size })
    }

    /// Saves the sieves if they have come further than those that were read, and says if they had.
    pub(super) fn save(&self, sieves: &[Box<dyn Sieve>]) -> Result<bool, Error> {
        let tables = sieves.iter().map(|sieve| sieve.saved()).filter(|tables| !tables.is_empty());
        let tables = Vec::from_iter(tables);
        if size(&tables) == self.size {
            return Ok(false);
        }
        // Encoding twice needs no copy, and memory may be the limit that was reached.
        files::write_with(&self.path, |file| {
            let mut hash = Sha256::new();
            encode(&tables, &mut hash)?;
            file.write_all(&[HEADER, &hash.finalize()[..]].concat())?;
            encode(&tables, file)
        })?;
        Ok(true)
    }
}

fn size(tables: &[Vec<Saved>]) -> usize {
    tables.iter().flatten().map(Saved::size).sum()
}

fn encode(tables: &[Vec<Saved>], sink: &mut dyn Write) -> io::Result<()> {
    let mut sink = BufWriter::new(sink);
    let written = bincode::serde::encode_into_std_write(tables, &mut sink, standard());
    written.map_err(|cause| match cause {
        bincode::error::EncodeError::Io { inner, .. } => inner,
        other => io::Error::other(other),
    })?;
    sink.flush()
}

fn decode(bytes: &[u8]) -> Option<Vec<Vec<Saved<'static>>>> {
    let (checksum, body) = bytes.strip_prefix(HEADER)?.split_first_chunk::<32>()?;
    (Sha256::digest(body)[..] == *checksum).then_some(())?;
    bincode::serde::decode_from_slice(body, standard()).ok().map(|(tables, _)| tables)
}
