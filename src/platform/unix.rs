//! Linux, macOS and the other kinds of Unix.

use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};
use signal_hook::consts::{SIGHUP, SIGSTOP};
use std::ffi::c_int;
use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, IsTerminal};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// A folder for temporary files whose name means nothing to a shell.
pub(crate) const PLAIN_TEMPORARY_FOLDER: &str = "/tmp";

/// The same for all paths that lead to one file.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FileIdentity {
    device: u64,
    inode: u64,
}

impl FileIdentity {
    pub(crate) fn of(_: &Path, file: &Metadata) -> FileIdentity {
        FileIdentity { device: file.dev(), inode: file.ino() }
    }
}

/// The signal of a closed terminal, unless the process is meant to ignore it.
pub(super) fn hang_up() -> Option<c_int> {
    heeds_hang_up().then_some(SIGHUP)
}

/// A job under `nohup` must go on after a hang-up, and a handler would undo that. Linux lists the
/// ignored signals. Elsewhere the sign is that `nohup` never leaves the output on a terminal.
fn heeds_hang_up() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask & (1 << (SIGHUP - 1)) == 0,
        None => io::stdout().is_terminal(),
    }
}

/// Whether a lock failed because the file system has none. NFS without its lock daemon says
/// `ENOLCK`, and Lustre without `flock` says `ENOSYS`.
pub(crate) fn lacks_locks(cause: &io::Error) -> bool {
    cause.kind() == ErrorKind::Unsupported
        || cause.raw_os_error() == Some(rustix::io::Errno::NOLCK.raw_os_error())
}

/// Brings the contents of a file to the disk.
pub(crate) fn sync_file(file: &Path) -> io::Result<()> {
    File::open(file)?.sync_data()
}

/// Brings the names in a folder to the disk.
pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    File::open(folder)?.sync_all()
}

pub(crate) fn make_executable(script: &Path) -> io::Result<()> {
    std::fs::set_permissions(script, PermissionsExt::from_mode(0o755))
}

/// A path as `sh` spells it, before any quoting.
pub(crate) fn for_shell(path: &Path) -> String {
    path.to_string_lossy().into()
}

/// Starts a child in a group of its own, so that killing it kills what it has started.
pub(crate) fn spawn_group(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    CommandWrap::from(command).wrap(ProcessGroup::leader()).spawn()
}

/// Kills the descendants of a running child, of which some, such as those of `timeout`, have left
/// its group. They can be traced only while their parents live, so the group is paused first.
pub(crate) fn kill_strays(leader: &dyn ChildWrapper) {
    let _ = leader.signal(SIGSTOP);
    let Ok(mut system) = System::new() else { return };
    let only_parents = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, only_parents);
    let mut parents = vec![Pid::from_u32(leader.id())];
    while let Some(parent) = parents.pop() {
        for child in system.processes().values().filter(|other| other.parent() == Some(parent)) {
            parents.push(child.pid());
            let _ = child.kill();
        }
    }
}

/// The signal that killed a process, if one did.
pub(crate) fn fatal_signal(status: ExitStatus) -> Option<c_int> {
    status.signal()
}

#[cfg(test)]
mod tests {
    use rustix::io::Errno;

    #[test]
    fn a_file_system_without_locks_is_told_from_a_broken_one() {
        let causes = [Errno::NOLCK, Errno::NOSYS, Errno::IO];
        assert_eq!(causes.map(|errno| super::lacks_locks(&errno.into())), [true, true, false]);
    }
}
