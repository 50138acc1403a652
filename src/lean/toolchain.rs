//! Runs Lean's programs within a job's limits. A fault of theirs is bad input, never a verdict.

use super::library;
use crate::process::ProcessTree;
use crate::{Error, Limits};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

/// This many lines of a failed run are shown.
const SHOWN_LINES: usize = 20;

/// Fails, saying how to get Lean, unless `lake` can be started.
pub(crate) fn ensure_installed() -> Result<(), Error> {
    let mut lake = Command::new("lake");
    lake.arg("--version").stdin(Stdio::null()).output().map(drop).map_err(|cause| {
        let version = library::TOOLCHAIN.trim().rsplit(":v").next().unwrap_or_default();
        Error::input(format!(
            "this needs Lean {version}, but `lake` cannot be started ({cause}). Install elan \
             (https://lean-lang.org/install), or run `conda install -c conda-forge lean4={version}`"
        ))
    })
}

/// Runs a program to its end, and returns a file with all that it printed.
pub(super) fn run(
    mut command: Command,
    input: &str,
    limits: &Limits,
) -> Result<(ExitStatus, File), Error> {
    let name = command.get_program().display().to_string();
    let broken = |cause: io::Error| Error::input(format!("`{name}` cannot be run: {cause}"));
    // Files, unlike pipes, cannot fill up and block Lean.
    let mut printed = tempfile::tempfile().map_err(broken)?;
    let start = || {
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        // Lake runs this many jobs at once. The lakefile gives each of them one thread.
        command.env("LEAN_NUM_THREADS", limits.threads().to_string());
        command.stdin(stdin).stdout(printed.try_clone()?).stderr(printed.try_clone()?);
        ProcessTree::spawn(command)
    };
    let mut tree = start().map_err(broken)?;
    let status = loop {
        if let Some(status) = tree.status().map_err(broken)? {
            break status;
        }
        limits.poll()?;
        std::thread::sleep(Duration::from_millis(10));
    };
    drop(tree);
    printed.rewind().map_err(broken)?;
    Ok((status, printed))
}

/// `lake`, in one project.
pub(super) struct Lake<'a> {
    pub root: &'a Path,
    pub limits: &'a Limits,
}

impl Lake<'_> {
    /// All that `lake` prints, if it succeeds. A failure is the toolchain's unless `judge` makes
    /// another error of the output.
    pub(super) fn run(
        &self,
        arguments: &[&str],
        input: &str,
        judge: impl Fn(&str) -> Option<Error>,
    ) -> Result<String, Error> {
        let mut lake = Command::new("lake");
        lake.args(arguments).current_dir(self.root);
        let (status, mut printed) = run(lake, input, self.limits)?;
        let mut bytes = Vec::new();
        printed.read_to_end(&mut bytes).map_err(Error::input)?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        if status.success() {
            return Ok(text);
        }
        let command = arguments[..arguments.len().min(2)].join(" ");
        let fault = || broken(format_args!("`lake {command}` failed"), &text);
        Err(judge(&text).unwrap_or_else(fault))
    }

    /// The version of Lean that runs here, which need not be the one that the project names.
    pub(super) fn lean_version(&self) -> Result<String, Error> {
        let answer = self.run(&["env", "lean", "--short-version"], "", |_| None)?;
        let last = answer.lines().last().unwrap_or_default().trim();
        match last.starts_with(|c: char| c.is_ascii_digit()) {
            true => Ok(last.into()),
            false => Err(broken("Lean does not tell its version", &answer)),
        }
    }
}

/// A fault of the installation or of the project, which says nothing about a certificate.
pub(super) fn broken(fault: impl std::fmt::Display, printed: &str) -> Error {
    Error::input(format!("Lean cannot be used, so nothing is judged: {fault}{}", excerpt(printed)))
}

/// What Lean said from its first error on, as indented lines.
pub(super) fn excerpt(printed: &str) -> String {
    let lines = printed[printed.find("error").unwrap_or(0)..].lines().take(SHOWN_LINES);
    let shown = |line: &str| String::from_iter(line.chars().filter(|c| !c.is_control()).take(200));
    lines.map(|line| format!("\n    {}", shown(line))).collect()
}
