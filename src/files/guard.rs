//! Keeps a command from replacing one of its inputs.
//!
//! The command line declares its inputs and outputs once, and every read and write consults them.
//! So a file that is met only later, in a ledger or a folder, is guarded too. A program that uses
//! the library declares nothing, and is refused nothing.

use crate::Error;
use crate::platform::FileIdentity;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What a path leads to, however it is spelt or linked.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    File(FileIdentity),
    Vacant(PathBuf),
}

struct Declared {
    inputs: BTreeSet<Place>,
    outputs: BTreeSet<Place>,
    standard_output: bool,
}

static DECLARED: Mutex<Declared> = Mutex::new(Declared {
    inputs: BTreeSet::new(),
    outputs: BTreeSet::new(),
    standard_output: false,
});

fn declared() -> MutexGuard<'static, Declared> {
    DECLARED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Declares a file that no write may replace.
pub(crate) fn declare_input(path: &Path) {
    declared().inputs.extend(source(path));
}

/// Declares a file that will be written, and refuses one that another output has taken.
pub(crate) fn declare_output(path: &Path) -> Result<(), Error> {
    if super::is_standard_output(path) {
        return match std::mem::replace(&mut declared().standard_output, true) {
            true => Err(Error::input("only one output can go to standard output")),
            false => Ok(()),
        };
    }
    if place(path).is_some_and(|place| !declared().outputs.insert(place)) {
        return Err(Error::file(path, "is named for two outputs, so one would replace the other"));
    }
    Ok(())
}

/// Whether a declared output goes to standard output, so that nothing else may.
pub(crate) fn is_standard_output_taken() -> bool {
    declared().standard_output
}

pub(super) fn before_reading(path: &Path) -> Result<(), Error> {
    let Some(place) = source(path).filter(|place| declared().outputs.contains(place)) else {
        return Ok(());
    };
    // The caller may report this failure and go on, and the file must stay safe if it does.
    declared().inputs.insert(place);
    Err(refusal(path))
}

pub(super) fn before_writing(path: &Path) -> Result<(), Error> {
    match place(path) {
        Some(place) if declared().inputs.contains(&place) => Err(refusal(path)),
        _ => Ok(()),
    }
}

fn refusal(path: &Path) -> Error {
    Error::file(path, "is an input of this command, and an output would overwrite it")
}

/// The file that reading a path would read. Standard input may be redirected from one.
fn source(path: &Path) -> Option<Place> {
    let path = if path == Path::new("-") { Path::new("/dev/stdin") } else { path };
    place(path).filter(|place| matches!(place, Place::File(_)))
}

/// A folder, a device or a pipe is never replaced, and so has no place.
fn place(path: &Path) -> Option<Place> {
    match path.metadata() {
        Ok(file) => file.is_file().then(|| Place::File(FileIdentity::of(path, &file))),
        Err(_) => Some(Place::Vacant(folder_of(path).canonicalize().ok()?.join(path.file_name()?))),
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
