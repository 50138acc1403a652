//! Users' files: read however they were compressed or encoded, and written whole or not at all.

mod bzip2;
mod compression;
pub(crate) mod guard;
mod read;
mod write;
mod zstd;

pub(crate) use read::{decode_text, read, read_text};
pub(crate) use write::{cannot_write, create_folder, ensure_writable, write, write_with};

use crate::Error;
use compression::Compression;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The files below a folder, in order of their paths. Hidden names are passed over, and links
/// to folders are not followed.
pub(crate) fn below(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !entry.is_hidden()) {
        files.push(entry.map_err(|cause| Error::file(folder, cause))?.into_path());
    }
    files.retain(|path| !path.is_dir());
    Ok(files)
}

/// Whether a name begins with a dot, as drafts and the side files of macOS do.
pub(crate) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// A path less an ending such as `.gz`.
pub(crate) fn without_compression(path: &Path) -> PathBuf {
    match Compression::of_name(path) {
        Some(_) => path.with_extension(""),
        None => path.to_owned(),
    }
}

/// The format that a name stands for: its extension in lower case, before any compression.
pub(crate) fn format_of(path: &Path) -> String {
    without_compression(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a path stands for standard output.
pub(crate) fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-") || path == Path::new("/dev/stdout")
}
