//! A child process that can be stopped together with its own children.

use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};
use std::io;
use std::process::{Command, ExitStatus};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// A child that leads a process group, with all that it started. Dropping it stops them.
pub(crate) struct ProcessTree(Box<dyn ChildWrapper>);

impl ProcessTree {
    /// The child no longer gets the terminal's signals, so the caller has to catch them.
    pub(crate) fn spawn(command: Command) -> io::Result<ProcessTree> {
        CommandWrap::from(command).wrap(ProcessGroup::leader()).spawn().map(ProcessTree)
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
            // Some descendants, such as those of `timeout`, have left the group. They can be
            // traced only while their parents live, so the group is paused first.
            let _ = self.0.signal(signal_hook::consts::SIGSTOP);
            kill_descendants(Pid::from_u32(self.0.id()));
        }
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

fn kill_descendants(root: Pid) {
    let Ok(mut system) = System::new() else { return };
    let only_parents = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, only_parents);
    let mut parents = vec![root];
    while let Some(parent) = parents.pop() {
        for child in system.processes().values().filter(|other| other.parent() == Some(parent)) {
            parents.push(child.pid());
            let _ = child.kill();
        }
    }
}
