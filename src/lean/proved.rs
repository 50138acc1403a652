//! Has `certamen-verified`, the checker that is proved in Lean, confirm each certificate that a job
//! has verified. It gets their bytes and nothing else.

use super::cache::{Cache, PROGRAM};
use super::toolchain::{self, broken};
use crate::checker::{Digest, Rejection, Rule, Verified};
use crate::limits::Witness;
use crate::{Error, Limits};
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;
use std::process::ExitStatus;
use std::sync::Mutex;

#[derive(Debug)]
pub(crate) struct ProvedChecker {
    cache: Cache,
    /// A failure to keep a certificate is none of that certificate's, so it waits here.
    queue: Mutex<io::Result<Queue>>,
}

/// Certificates, one after another in a file with no name, which no end of the job leaves behind.
#[derive(Debug)]
struct Queue {
    bytes: File,
    entries: Vec<Entry>,
    checksums: HashSet<[u8; 32]>,
}

#[derive(Debug)]
struct Entry {
    statement: Digest,
    length: u64,
}

/// What the proved checker has accepted.
pub(crate) struct Confirmed {
    pub certificates: usize,
    /// The version that built it.
    pub lean_version: String,
}

impl Witness for ProvedChecker {
    fn see(&self, verified: &Verified) {
        let bytes = verified.certificate().to_bytes().map_err(io::Error::other);
        let mut queue = self.queue.lock().expect("no holder panics");
        if let Ok(open) = &mut *queue
            && let Err(cause) = bytes.and_then(|bytes| open.push(verified.digest(), &bytes))
        {
            *queue = Err(cause);
        }
    }
}

impl ProvedChecker {
    pub(crate) fn new(limits: &Limits) -> Result<ProvedChecker, Error> {
        let bytes = tempfile::tempfile().map_err(no_room)?;
        let queue = Queue { bytes, entries: Vec::new(), checksums: HashSet::new() };
        Ok(ProvedChecker { cache: Cache::open(limits)?, queue: Mutex::new(Ok(queue)) })
    }

    /// Succeeds only if the program accepts every certificate seen, as a proof of the same
    /// statement. If there is none, it does not run.
    pub(crate) fn confirm(&self, limits: &Limits) -> Result<Option<Confirmed>, Error> {
        let mut queue = self.queue.lock().expect("no holder panics");
        let queue = queue.as_mut().map_err(no_room)?;
        if queue.entries.is_empty() {
            return Ok(None);
        }
        let lean_version = self.cache.fill(limits)?;
        limits.enter("verify");
        let folder = tempfile::tempdir().map_err(no_room)?;
        queue.unpack(folder.path()).map_err(no_room)?;
        let mut program = self.cache.program();
        program.current_dir(&folder).args([".", "--input-limit", &u64::MAX.to_string()]);
        let (status, printed) = toolchain::run(program, "", limits)?;
        read_verdicts(&queue.entries, status, printed)?;
        Ok(Some(Confirmed { certificates: queue.entries.len(), lean_version }))
    }
}

impl Queue {
    fn push(&mut self, statement: Digest, bytes: &[u8]) -> io::Result<()> {
        if bytes.last_chunk().is_none_or(|checksum| self.checksums.insert(*checksum)) {
            self.bytes.write_all(bytes)?;
            self.entries.push(Entry { statement, length: bytes.len() as u64 });
        }
        Ok(())
    }

    /// Writes each certificate under its number. Lemmas were verified first, and so sort first.
    fn unpack(&mut self, folder: &Path) -> io::Result<()> {
        self.bytes.rewind()?;
        for (number, entry) in self.entries.iter().enumerate() {
            let mut file = File::create(folder.join(format!("{number:012}.cert")))?;
            io::copy(&mut (&self.bytes).take(entry.length), &mut file)?;
        }
        Ok(())
    }
}

fn read_verdicts(entries: &[Entry], status: ExitStatus, printed: File) -> Result<(), Error> {
    let mut open: HashSet<_> = entries.iter().map(|entry| entry.statement.to_string()).collect();
    let (mut lines, mut last) = (BufReader::new(printed).lines(), String::new());
    while let Some(line) = lines.next().transpose().map_err(Error::input)? {
        if let Some(digest) = line.strip_prefix("  statement  ") {
            open.remove(digest);
        } else if let Some((verdict @ ("rejected" | "undecided"), rule)) = line.split_once("  ") {
            let file = lines.next().and_then(Result::ok).unwrap_or_default();
            let number = file.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok();
            let entry = number.and_then(|number: usize| entries.get(number));
            let what = entry.map_or("a statement".into(), |entry| entry.statement.to_string());
            if verdict == "undecided" {
                return Err(Error::undecided(format!("{PROGRAM} stops at `{rule}` on {what}")));
            }
            let detail = format!("{PROGRAM} rejects the proof of {what} by `{rule}`");
            return Err(Rejection::new(Rule::Lean, detail).into());
        }
        last = line;
    }
    match status.code() {
        Some(0) if open.is_empty() => Ok(()),
        Some(_) if !last.contains("out of memory") => {
            Err(broken(format_args!("{PROGRAM} ended without a verdict ({status})"), &last))
        }
        _ => Err(Error::undecided(format!("{PROGRAM} was killed, or ran out of memory"))),
    }
}

fn no_room(cause: impl std::fmt::Display) -> Error {
    let cause = format!("the certificates cannot be kept for {PROGRAM} ({cause}); set TMPDIR");
    Error::file(&std::env::temp_dir(), cause)
}
