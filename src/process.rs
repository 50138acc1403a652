//! A child process that can be stopped together with its own children.

use crate::platform;
use process_wrap::std::ChildWrapper;
use std::io;
use std::process::{Command, ExitStatus};

/// A child that leads a process group, with all that it started. Dropping it stops them.
pub(crate) struct ProcessTree(Box<dyn ChildWrapper>);

impl ProcessTree {
    /// The child no longer gets the terminal's signals, so the caller has to catch them.
    pub(crate) fn spawn(command: Command) -> io::Result<ProcessTree> {
        platform::spawn_group(command).map(ProcessTree)
    }

    /// How the child ended, if it has.
    pub(crate) fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.try_wait()
    }
}

impl Drop for ProcessTree {
    /// A signal fails only if its process has gone already.
    fn drop(&mut self) {
        if matches!(self.status(), Ok(None)) {
            platform::kill_strays(&*self.0);
        }
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}
