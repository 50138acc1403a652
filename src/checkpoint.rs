//! The folder in which a long search keeps its work, and the turns in which it stops to save it.
//!
//! Nothing in the folder is trusted. Its lemmas are certificates, which are checked when they are
//! read back. Its state files hold a search's tables, from which a proof is still built and checked.
//! Such a file is a header, the SHA-256 of the rest, and values in the encoding of a certificate.

use crate::checker::{Certificate, Digest, Verified};
use crate::{Cause, Error, Limits, Stop, files, store};
use bincode::config::standard;
use bincode::error::EncodeError;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest as _, Sha256};
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// Turns double from the first to the longest, which is the most that a kill can cost.
const FIRST_TURN: Duration = Duration::from_secs(4);
const LONGEST_TURN: Duration = Duration::from_secs(300);

/// A checkpoint folder.
pub(crate) struct Checkpoint {
    folder: PathBuf,
    grown: AtomicBool,
}

/// A kind of state file.
pub(crate) struct StateFile<'a> {
    pub name: &'a str,
    /// Eight letters, and the format version in four bytes.
    pub header: &'static [u8; 12],
}

impl Checkpoint {
    /// Makes the folder if need be, and fails now if a save would fail later.
    pub(crate) fn open(folder: &Path) -> Result<Checkpoint, Error> {
        files::create_folder(folder)?;
        files::ensure_writable(&folder.join("lemma"))?;
        Ok(Checkpoint { folder: folder.into(), grown: AtomicBool::new(false) })
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whether this run has saved anything.
    pub(crate) fn has_grown(&self) -> bool {
        self.grown.load(Relaxed)
    }

    fn path_of(&self, digest: Digest) -> PathBuf {
        self.folder.join(digest.to_string().replace(':', "-") + ".cert")
    }

    /// Saves a lemma. One that is there already is kept, since a second proof may cite the first.
    pub(crate) fn add(&self, lemma: &Verified) -> Result<(), Error> {
        let path = self.path_of(lemma.digest());
        if !path.exists() {
            store::save(lemma.certificate(), &path)?;
            self.grown.store(true, Relaxed);
        }
        Ok(())
    }

    /// The saved lemmas on which a proof rests.
    pub(crate) fn cited_by(
        &self,
        proof: &Certificate,
        limits: &Limits,
    ) -> Result<Vec<Certificate>, Error> {
        let (mut wanted, mut seen) = (proof.proof.imports().to_vec(), HashSet::new());
        let mut lemmas = Vec::new();
        while let Some(digest) = wanted.pop() {
            if seen.insert(digest) && self.path_of(digest).exists() {
                let lemma = store::load(&self.path_of(digest), limits)?;
                wanted.extend(lemma.proof.imports());
                lemmas.push(lemma);
            }
        }
        Ok(lemmas)
    }

    /// Replaces a state file. The values are listed twice, for the checksum and for the file, since
    /// there may be no memory for a copy.
    pub(crate) fn write<I: IntoIterator<Item: Serialize>>(
        &self,
        state: &StateFile,
        values: impl Fn() -> I,
    ) -> Result<(), Error> {
        let encode = |sink: &mut dyn Write| {
            let mut sink = BufWriter::new(sink);
            for value in values() {
                match bincode::serde::encode_into_std_write(value, &mut sink, standard()) {
                    Ok(_) => {}
                    Err(EncodeError::Io { inner, .. }) => return Err(inner),
                    Err(other) => return Err(io::Error::other(other)),
                }
            }
            sink.flush()
        };
        files::write_with(&self.folder.join(state.name), |file| {
            let mut hash = Sha256::new();
            encode(&mut hash)?;
            file.write_all(&[state.header, &hash.finalize()[..]].concat())?;
            encode(file)
        })?;
        self.grown.store(true, Relaxed);
        Ok(())
    }

    /// Hands each value of a state file, if there is one, to `take`, which says whether it is sound.
    pub(crate) fn read<T: DeserializeOwned>(
        &self,
        state: &StateFile,
        limits: &Limits,
        mut take: impl FnMut(T) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let path = self.folder.join(state.name);
        let unreadable = |cause: io::Error| Error::file(&path, cause);
        let damaged = || {
            Error::file(&path, "is damaged, or from a later release; remove it to go on without it")
        };
        let mut file = match File::open(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(()),
            file => BufReader::new(file.map_err(unreadable)?),
        };
        let (mut head, mut hash) = (Vec::new(), Sha256::new());
        let start = (state.header.len() + Sha256::output_size()) as u64;
        file.by_ref().take(start).read_to_end(&mut head).map_err(unreadable)?;
        limits.reserve(io::copy(&mut file, &mut hash).map_err(unreadable)? as usize)?;
        if head != [state.header, &hash.finalize()[..]].concat() {
            return Err(damaged());
        }
        file.seek(SeekFrom::Start(start)).map_err(unreadable)?;
        while !file.fill_buf().map_err(unreadable)?.is_empty() {
            limits.poll()?;
            let value = bincode::serde::decode_from_std_read(&mut file, standard());
            if !take(value.map_err(|_| damaged())?)? {
                return Err(damaged());
            }
        }
        Ok(())
    }
}

/// The turns of a search. With a checkpoint each ends at a time limit of its own, at which the
/// search saves its work and then goes on. Without one there is a single turn.
pub(crate) struct Turns<'a> {
    limits: &'a Limits,
    length: Option<Duration>,
}

impl<'a> Turns<'a> {
    pub(crate) fn new(checkpoint: Option<&Checkpoint>, limits: &'a Limits) -> Turns<'a> {
        Turns { limits, length: checkpoint.map(|_| FIRST_TURN) }
    }

    /// The limits of a turn that starts now.
    pub(crate) fn start(&self) -> Limits {
        self.length.into_iter().fold(self.limits.clone(), Limits::with_time)
    }

    /// Fails unless the stop was no more than the end of a turn.
    pub(crate) fn go_on_after(&mut self, stop: Stop) -> Result<(), Error> {
        let length = self.length.filter(|_| stop.cause == Cause::Time);
        self.length = Some(LONGEST_TURN.min(2 * length.ok_or(Error::Undecided(stop))?));
        self.limits.poll()
    }
}
