//! The stand-alone checker. With `src/checker`, this file is the whole trusted base.

#![forbid(unsafe_code)]

use certamen::checker::{Certificate, Lemmas, Statement, parity::Game, verify};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::{collections::VecDeque, env, ffi::OsString, fs, process::ExitCode};

const USAGE: &str = "\
usage: certamen-check CERT|FOLDER... [--against GAME] [--budget STEPS] [--input-limit BYTES]
Checks binary certificates, and the *.cert files below folders. GAME is plain PGSolver text.
Example: certamen-check a.cert --against a.pg (the verdict says if it is min- or max-parity)
Exit status: 0 all verified, 1 rejected, 2 bad input or usage, 3 out of budget or depth.";

/// An exit status and its message.
type Failure = (u8, String);

fn main() -> ExitCode {
    let (status, message) = run().map_or_else(|failure| failure, |verdicts| (0, verdicts));
    // The status is the verdict, so a closed stream must not change it.
    let _ = match status {
        2 => writeln!(io::stderr(), "error: {message}"),
        _ => writeln!(io::stdout(), "{message}"),
    };
    ExitCode::from(status)
}

/// Returns the verdicts, once every certificate is verified.
fn run() -> Result<String, Failure> {
    let (mut paths, mut against, mut budget, mut limit) = (Vec::new(), None, None, 1 << 31);
    let mut arguments = env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().ok_or((2, format!("{argument:?} needs a value")));
        match argument.to_str() {
            Some("--against") if against.is_none() => against = Some(PathBuf::from(value()?)),
            Some("--budget") => budget = Some(number(value()?)?),
            Some("--input-limit") => limit = number(value()?)?,
            Some("--help" | "-h") => return Ok(USAGE.into()),
            Some(flag) if flag.starts_with('-') => return Err((2, format!("{flag}?\n{USAGE}"))),
            _ => paths.push(PathBuf::from(argument)),
        }
    }
    let parse = |path: PathBuf| Game::from_pgsolver(&read(&path, limit)?).map_err(bad(&path));
    let (mut waiting, game) = (certificates(paths)?, against.map(parse).transpose()?);
    let (mut lemmas, mut verdicts, mut deferred) = (Lemmas::default(), Vec::new(), 0usize);
    // One proof is in memory at a time. A file that comes before its lemmas goes to the back.
    while let Some(path) = waiting.pop_front() {
        let certificate = Certificate::from_bytes(&read(&path, limit)?);
        let verified = match certificate.and_then(|c| verify(c, &lemmas, budget)) {
            Ok(verified) => verified,
            Err(why) if why.rule == "lemma-verified" && deferred < waiting.len() => {
                deferred = deferred.saturating_add(1);
                waiting.push_back(path);
                continue;
            }
            Err(why) if why.is_undecided() => return Err((3, format!("{why}\n  in {path:?}"))),
            Err(why) => return Err((1, format!("{why}\n  in {path:?}"))),
        };
        let about = |game| matches!(verified.statement(), Statement::Parity(s) if s.is_about(game));
        if !game.iter().all(about) {
            return Err((1, format!("rejected  against: {path:?} is about another game")));
        }
        lemmas.insert(&verified);
        verdicts.push(verified.to_string());
        deferred = 0;
    }
    Ok(verdicts.join("\n"))
}

/// The named files, and the `*.cert` files below the named folders, hidden names aside.
fn certificates(paths: Vec<PathBuf>) -> Result<VecDeque<PathBuf>, Failure> {
    let (mut folders, mut files): (Vec<_>, Vec<_>) = paths.into_iter().partition(|p| p.is_dir());
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(&folder).map_err(bad(&folder))? {
            let path = entry.map_err(bad(&folder))?.path();
            let shown = path.file_name().is_some_and(|n| !n.as_encoded_bytes().starts_with(b"."));
            if shown && path.is_dir() && !path.is_symlink() {
                folders.push(path);
            } else if shown && path.extension() == Some("cert".as_ref()) {
                files.push(path);
            }
        }
    }
    files.sort();
    files.first().ok_or((2, format!("no certificate to check\n{USAGE}")))?;
    Ok(files.into())
}

fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Failure> {
    let (file, mut bytes) = (fs::File::open(path).map_err(bad(path))?, Vec::new());
    let size = file.take(limit.saturating_add(1)).read_to_end(&mut bytes).map_err(bad(path))?;
    let excess = format!("{path:?}: larger than {limit} bytes; raise --input-limit");
    if size as u64 <= limit { Ok(bytes) } else { Err((2, excess)) }
}

fn number<T: std::str::FromStr>(text: OsString) -> Result<T, Failure> {
    text.to_str().and_then(|t| t.parse().ok()).ok_or((2, format!("{text:?} is not a number")))
}

fn bad<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> Failure {
    move |cause| (2, format!("{path:?}: {cause}"))
}
