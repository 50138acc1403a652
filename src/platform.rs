//! What signals, locks and folders do differently from one operating system to the next.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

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
