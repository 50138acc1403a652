//! Writes a file whole or not at all, compressed if its name says so.

use super::compression::{Compression, Fill, buffered};
use super::{guard, is_standard_output};
use crate::Error;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// Writes a file, or standard output for `-`.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    // A replayed failure is saved where it came from, which changes nothing.
    if guard::before_writing(path).is_err() && fs::read(path).is_ok_and(|held| held == bytes) {
        return Ok(());
    }
    write_with(path, |file| file.write_all(bytes))
}

/// As [`write`], with the contents streamed by `fill`.
pub(crate) fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    send(path, Box::new(fill))
}

fn send(path: &Path, fill: Fill) -> Result<(), Error> {
    if is_standard_output(path) {
        return match buffered(io::stdout().lock(), fill).and_then(|mut out| out.flush()) {
            // A reader that has gone away, as `head` does, is no error: the status still tells.
            Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.map_err(|cause| cannot_write("standard output".as_ref(), &cause)),
        };
    }
    guard::before_writing(path)?;
    let encode = |file: &mut dyn Write| match Compression::of_name(path) {
        Some(compression) => compression.encode(file, fill),
        None => fill(file),
    };
    replace(path, Box::new(encode)).map_err(|cause| cannot_write(path, &cause))
}

fn replace(path: &Path, fill: Fill) -> io::Result<()> {
    // Renaming over a device or a pipe would replace it, so those are written in place.
    if is_stream(path) {
        return buffered(File::options().write(true).open(path)?, fill).map(drop);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let draft = draft_beside(&target)?;
    if let Ok(former) = fs::metadata(&target) {
        // Some file systems have no permissions to set, and can be written all the same.
        drop(draft.as_file().set_permissions(former.permissions()));
    }
    let draft = buffered(draft, fill)?;
    draft.as_file().sync_data()?;
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}

/// Fails now if writing the file later would, so that no long search is wasted.
pub(crate) fn ensure_writable(path: &Path) -> Result<(), Error> {
    if is_standard_output(path) || is_stream(path) {
        return Ok(());
    }
    if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
        return Err(cannot_write(path, &io::ErrorKind::IsADirectory.into()));
    }
    guard::before_writing(path)?;
    draft_beside(path).map(drop).map_err(|cause| cannot_write(path, &cause))
}

pub(crate) fn create_folder(folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).map_err(|cause| cannot_write(folder, &cause))
}

pub(crate) fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    Error::file(path, format!("cannot be written: {cause}"))
}

fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(".certamen-")
        .suffix(".draft")
        .make_in(guard::folder_of(path), |draft| File::create_new(draft))
}
