//! Runs the user's program on one input, and leaves no process of it behind.
//!
//! The input reaches the program through a file or standard input only. All that is ever put into
//! the command is the path of a scratch file, whose characters mean nothing to a shell.

use crate::process::ProcessTree;
use crate::{Cause, Error, Limits, platform};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// A program that writes more than this to one stream or file is flooding it.
pub(super) const MOST_OUTPUT: u64 = 16 << 20;
/// This much of the end of standard error is kept.
const LAST_WORDS: u64 = 2000;

/// A command line, with `{game}` and `{solution}` still in it.
pub(crate) struct Program {
    command: String,
}

/// How one run ended.
pub(super) enum Ending {
    Answered(Vec<u8>),
    /// It ended well but gave no answer, for this reason.
    Unreadable(String),
    Crashed(ExitStatus),
    /// A function raised this exception.
    Raised(String),
    TimedOut,
    Flooded,
}

pub(super) struct SolverRun {
    pub ending: Ending,
    pub time: Duration,
    pub stderr: String,
}

impl Program {
    /// Takes a command for `sh`, which is first asked whether it is well formed.
    pub(crate) fn new(command: &str) -> Result<Program, Error> {
        let parsed = Command::new("sh").args(["-n", "-c", command]).output();
        match parsed.map_err(|cause| cannot_start(command, cause))? {
            _ if command.trim().is_empty() => Err(cannot_start(command, "the command is empty")),
            parsed if parsed.status.success() => Ok(Program { command: command.into() }),
            parsed => Err(cannot_start(command, String::from_utf8_lossy(&parsed.stderr).trim())),
        }
    }

    pub(crate) fn command(&self) -> &str {
        &self.command
    }

    /// Runs the program once. Only an interrupt or a fault of ours or of the command is an error.
    pub(super) fn run(
        &self,
        file_name: &str,
        input: &str,
        timeout: Duration,
        limits: &Limits,
    ) -> Result<SolverRun, Error> {
        let scratch = Scratch::new(file_name, input).map_err(scratch_failed)?;
        let command = self.prepare(&scratch).map_err(scratch_failed)?;
        let answer = if self.uses("{solution}") { &scratch.solution } else { &scratch.stdout };
        let start = Instant::now();
        let mut tree =
            ProcessTree::spawn(command).map_err(|cause| cannot_start(&self.command, cause))?;
        let ending = loop {
            match tree.status().map_err(scratch_failed)? {
                _ if scratch.is_flooded() => break Ending::Flooded,
                Some(status) if !status.success() => break Ending::Crashed(status),
                Some(_) => {
                    let silent = Ending::Unreadable("the solver did not write {solution}".into());
                    break read_answer(answer).map_or(silent, Ending::Answered);
                }
                None if start.elapsed() >= timeout => break Ending::TimedOut,
                None if limits.interrupt_flag().load(std::sync::atomic::Ordering::Relaxed) => {
                    return Err(Error::stopped(Cause::Interrupted, "interrupted"));
                }
                None => {}
            }
            let pause = start.elapsed() / 8;
            std::thread::sleep(pause.clamp(Duration::from_micros(200), Duration::from_millis(5)));
        };
        let time = start.elapsed();
        drop(tree);
        Ok(SolverRun { ending, time, stderr: last_words(&scratch.stderr).unwrap_or_default() })
    }

    fn uses(&self, placeholder: &str) -> bool {
        self.command.contains(placeholder)
    }

    fn prepare(&self, scratch: &Scratch) -> io::Result<Command> {
        let [game, solution] = [&scratch.game, &scratch.solution].map(|p| platform::for_shell(p));
        let mut command = Command::new("sh");
        command
            .arg("-c")
            .arg(self.command.replace("{game}", &game).replace("{solution}", &solution));
        let stdin = if self.uses("{game}") { Stdio::null() } else { File::open(&*game)?.into() };
        command.stdin(stdin);
        // Files, unlike pipes, cannot block the program, nor us if a stray process holds them open.
        command.stdout(File::create(&scratch.stdout)?).stderr(File::create(&scratch.stderr)?);
        Ok(command)
    }
}

pub(super) fn cannot_start(command: &str, cause: impl std::fmt::Display) -> Error {
    Error::input(format!("{command:?} cannot be started: {cause}")).within("--solver")
}

/// Says how a program died, as in "was killed by signal 11".
pub(super) fn describe(status: ExitStatus) -> String {
    match (status.code(), platform::fatal_signal(status)) {
        (Some(code), _) => format!("exited with status {code}"),
        (None, signal) => format!("was killed by signal {}", signal.unwrap_or(0)),
    }
}

/// The files of one run, which are removed when it is dropped.
struct Scratch {
    _folder: TempDir,
    game: PathBuf,
    solution: PathBuf,
    stdout: PathBuf,
    stderr: PathBuf,
}

impl Scratch {
    fn new(file_name: &str, input: &str) -> io::Result<Scratch> {
        let plain = |c: char| c.is_ascii_alphanumeric() || "/:._-".contains(c);
        let usual = std::path::absolute(std::env::temp_dir())?;
        let is_plain = platform::for_shell(&usual).chars().all(plain);
        let parent = if is_plain { usual } else { platform::PLAIN_TEMPORARY_FOLDER.into() };
        let folder = tempfile::Builder::new().prefix("certamen-").tempdir_in(parent)?;
        let [game, solution, stdout, stderr] =
            [file_name, "answer.sol", "stdout", "stderr"].map(|name| folder.path().join(name));
        fs::write(&game, input)?;
        Ok(Scratch { _folder: folder, game, solution, stdout, stderr })
    }

    fn is_flooded(&self) -> bool {
        let large = |path| fs::metadata(path).is_ok_and(|metadata| metadata.len() > MOST_OUTPUT);
        [&self.solution, &self.stdout, &self.stderr].into_iter().any(large)
    }
}

fn scratch_failed(cause: io::Error) -> Error {
    Error::input(format!("the solver cannot be run in the temporary folder: {cause}"))
}

fn read_answer(path: &Path) -> Option<Vec<u8>> {
    let mut answer = Vec::new();
    // Opening a named pipe would block.
    let file = path.is_file().then(|| File::open(path).ok())??;
    file.take(MOST_OUTPUT).read_to_end(&mut answer).ok().map(|_| answer)
}

fn last_words(path: &Path) -> io::Result<String> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(LAST_WORDS)))?;
    file.take(LAST_WORDS).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
