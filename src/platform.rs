//! What signals, locks and folders do differently from one operating system to the next.

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Has Ctrl-C, SIGTERM and a hang-up set the flag. A second Ctrl-C ends the process at once.
pub(crate) fn on_stop_signals(flag: &Arc<AtomicBool>) -> io::Result<()> {
    use signal_hook::flag::{register, register_conditional_default};
    let pressed = Arc::default();
    register_conditional_default(SIGINT, Arc::clone(&pressed))?;
    register(SIGINT, pressed)?;
    let mut signals = [SIGINT, SIGTERM].into_iter().chain(heeds_hang_up().then_some(SIGHUP));
    signals.try_for_each(|signal| register(signal, Arc::clone(flag)).map(drop))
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

/// Brings the names in a folder to the disk.
pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    File::open(folder)?.sync_all()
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
