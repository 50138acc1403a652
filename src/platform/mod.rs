//! What signals, processes and files do differently from one operating system to the next.
//!
//! `unix` and `windows` give the same items, and no other module names a system.

#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub(crate) use unix::*;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
pub(crate) use windows::*;

use signal_hook::consts::{SIGABRT, SIGINT, SIGTERM};
use signal_hook::flag::{register, register_conditional_default, register_conditional_shutdown};
use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Has Ctrl-C, SIGTERM and a hang-up set the flag. A second Ctrl-C ends the process at once.
pub(crate) fn on_stop_signals(flag: &Arc<AtomicBool>) -> io::Result<()> {
    let pressed = Arc::default();
    register_conditional_default(SIGINT, Arc::clone(&pressed))?;
    register(SIGINT, pressed)?;
    outlive_stop_signals(flag)
}

/// Has Ctrl-C, SIGTERM and a hang-up set the flag, however often they come.
pub(crate) fn outlive_stop_signals(flag: &Arc<AtomicBool>) -> io::Result<()> {
    let mut signals = [SIGINT, SIGTERM].into_iter().chain(hang_up());
    signals.try_for_each(|signal| register(signal, Arc::clone(flag)).map(drop))
}

/// Has an abort end the process with this status, where the system allows it.
pub(crate) fn exit_on_abort(status: i32) {
    drop(register_conditional_shutdown(SIGABRT, status, Arc::new(AtomicBool::new(true))));
}
