//! Runs the user's program on one input, and leaves no process of it behind.
//!
//! The input reaches the program through a file or standard input only. All that is ever put into
//! the command is the path of a scratch file, whose characters mean nothing to a shell.

use crate::audit::Family;
use crate::{Error, Limits};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// A program that writes more than this to one stream or file is flooding it.
pub(super) const MOST_OUTPUT: u64 = 16 << 20;
/// This much of the end of standard error is kept.
const LAST_WORDS: u64 = 2000;
const SHELL_SYNTAX: &str = "|&;<>()$`*?~\n";

/// A command line, with `{game}` and `{solution}` still in it.
pub(crate) struct Program {
    command: String,
    words: Vec<String>,
}

/// How one run ended.
pub(super) enum Ending {
    Answered(Vec<u8>),
    /// It exited with status 0, but did not write `{solution}`.
    Silent,
    Crashed(ExitStatus),
    TimedOut,
    Flooded,
}

pub(super) struct Run {
    pub ending: Ending,
    pub time: Duration,
    pub stderr: String,
}

impl Program {
    /// Splits a command into words. One that uses a shell's syntax is left to `sh`.
    pub(crate) fn new(command: &str) -> Result<Program, Error> {
        let fault = |cause| Error::input(cause).within("--solver");
        let words = shlex::split(command).ok_or_else(|| fault("a quote is never closed"))?;
        let first = words.first().ok_or_else(|| fault("the command is empty"))?;
        let assigns = first.contains('=') && !Path::new(first).exists();
        let words = match assigns || has_unquoted_syntax(command) {
            true => vec!["sh".into(), "-c".into(), command.into()],
            false => words,
        };
        Ok(Program { command: command.into(), words })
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
    ) -> Result<Run, Error> {
        let scratch = Scratch::new(file_name, input).map_err(scratch_failed)?;
        let mut command = self.prepare(&scratch).map_err(scratch_failed)?;
        let start = Instant::now();
        let family = Family::spawn(&mut command).map_err(|cause| self.cannot_start(cause))?;
        let stopped = loop {
            let ended = family.has_ended();
            if scratch.is_flooded() {
                break Some(Ending::Flooded);
            } else if ended {
                break None;
            } else if start.elapsed() >= timeout {
                break Some(Ending::TimedOut);
            } else if limits.interrupt_flag().load(std::sync::atomic::Ordering::Relaxed) {
                return Err(Error::stopped(crate::Cause::Interrupted, "interrupted"));
            }
            let pause = start.elapsed() / 8;
            std::thread::sleep(pause.clamp(Duration::from_micros(200), Duration::from_millis(5)));
        };
        let time = start.elapsed();
        let status = family.stop().map_err(scratch_failed)?;
        let answer = if self.uses("{solution}") { &scratch.solution } else { &scratch.stdout };
        let ending = stopped.unwrap_or_else(|| match status.success() {
            true => read_answer(answer).map_or(Ending::Silent, Ending::Answered),
            false => Ending::Crashed(status),
        });
        Ok(Run { ending, time, stderr: last_words(&scratch.stderr).unwrap_or_default() })
    }

    pub(super) fn cannot_start(&self, cause: impl std::fmt::Display) -> Error {
        Error::input(format!("{:?} cannot be started: {cause}", self.command)).within("--solver")
    }

    fn uses(&self, placeholder: &str) -> bool {
        self.command.contains(placeholder)
    }

    fn prepare(&self, scratch: &Scratch) -> io::Result<Command> {
        let (game, solution) = (scratch.game.to_string_lossy(), scratch.solution.to_string_lossy());
        let fill = |word: &String| word.replace("{game}", &game).replace("{solution}", &solution);
        let mut command = Command::new(fill(&self.words[0]));
        command.args(self.words[1..].iter().map(fill));
        let stdin = if self.uses("{game}") { Stdio::null() } else { File::open(&*game)?.into() };
        command.stdin(stdin);
        // Files, unlike pipes, cannot block the program, nor us if a stray process holds them open.
        command.stdout(File::create(&scratch.stdout)?).stderr(File::create(&scratch.stderr)?);
        Ok(command)
    }
}

fn has_unquoted_syntax(command: &str) -> bool {
    let (mut quote, mut escaped) = (None, false);
    command.chars().any(|character| {
        match (quote, character) {
            _ if std::mem::take(&mut escaped) => {}
            (None | Some('"'), '\\') => escaped = true,
            (None, '\'' | '"') => quote = Some(character),
            (None, _) => return SHELL_SYNTAX.contains(character),
            (Some('"'), '$' | '`') => return true,
            (Some(open), _) => quote = (open != character).then_some(open),
        }
        false
    })
}

/// Says how a program died, as in "was killed by signal 11".
pub(super) fn describe(status: ExitStatus) -> String {
    match (status.code(), status.signal()) {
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
        let plain = |c: char| c.is_ascii_alphanumeric() || "/._-".contains(c);
        let usual = std::path::absolute(std::env::temp_dir())?;
        let parent = if usual.to_string_lossy().chars().all(plain) { usual } else { "/tmp".into() };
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
