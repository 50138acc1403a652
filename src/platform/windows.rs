//! Windows. CI compiles this file, and nothing runs it. `unix` says what each item is for.

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};
use std::ffi::c_int;
use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

pub(crate) const PLAIN_TEMPORARY_FOLDER: &str = "C:/Windows/Temp";

/// Stable Rust gives no file index here. A hard link passes for another file, which is safe, since
/// an output is renamed into place and so leaves the other link as it was.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FileIdentity(PathBuf);

impl FileIdentity {
    pub(crate) fn of(path: &Path, _: &Metadata) -> FileIdentity {
        FileIdentity(path.canonicalize().unwrap_or_else(|_| path.to_owned()))
    }
}

pub(super) fn hang_up() -> Option<c_int> {
    None
}

pub(crate) fn lacks_locks(cause: &io::Error) -> bool {
    cause.kind() == ErrorKind::Unsupported
}

/// `FlushFileBuffers` needs the right to write.
pub(crate) fn sync_file(file: &Path) -> io::Result<()> {
    File::options().write(true).open(file)?.sync_data()
}

/// `File::open` refuses a folder here.
pub(crate) fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// `sh` would take a backslash for an escape.
pub(crate) fn for_shell(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

pub(crate) fn spawn_group(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    CommandWrap::from(command).wrap(JobObject).spawn()
}

/// No descendant leaves a job object.
pub(crate) fn kill_strays(_: &dyn ChildWrapper) {}

pub(crate) fn fatal_signal(_: ExitStatus) -> Option<c_int> {
    None
}
