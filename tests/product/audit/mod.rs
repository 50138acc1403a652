//! Audits of solvers and of tables, as a user runs them.

mod children;
mod solvers;
mod tables;
mod wider;

use crate::support::{Run, Scratch};
use std::sync::LazyLock;

/// The example `planted_solver`, built here because Cargo tells a test nothing about examples.
static PLANTED: LazyLock<String> = LazyLock::new(|| {
    let program = format!("{}/planted_solver", env!("CARGO_TARGET_TMPDIR"));
    let mut rustc = std::process::Command::new(std::env::var("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition", "2024", "-C", "opt-level=1", "-o", &program]);
    assert!(
        rustc
            .arg(crate::support::in_repository("examples/planted_solver/main.rs"))
            .status()
            .unwrap()
            .success()
    );
    format!("'{program}'")
});

/// Runs certamen in a scratch folder, where it saves failures.
fn certamen_in(scratch: &Scratch, arguments: &[&str]) -> Run {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_certamen"));
    crate::support::run(command.current_dir(scratch.path("")).args(arguments))
}

/// Tests a solver. The time-out is long, so that a busy machine is not taken for a hang.
fn test_in(scratch: &Scratch, game: &str, solver: &str, flags: &str) -> Run {
    let timeout = if flags.contains("--timeout") { "" } else { "--timeout 60" };
    let flags = flags.split_whitespace().chain(timeout.split_whitespace());
    certamen_in(
        scratch,
        &Vec::from_iter([game, "test", "--solver", solver].into_iter().chain(flags)),
    )
}

fn test(game: &str, solver: &str, flags: &str) -> Run {
    test_in(&Scratch::new(), game, solver, flags)
}

fn planted(arguments: &str) -> String {
    format!("{} {arguments}", *PLANTED)
}
