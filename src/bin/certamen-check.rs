//! The stand-alone checker. With `src/checker`, this file is the whole trusted base.

#![forbid(unsafe_code)]

use certamen::checker::parity::{Game, PgsolverError};
use certamen::checker::synthesis::{Automaton, HoaError};
use certamen::checker::{Agenda, Certificate, Digest, Lemmas, Rejection, Rule};
use certamen::checker::{Statement, taken, verify, visible};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fmt::{self, Display, Write as _};
use std::io::{self, Read, Write as _};
use std::path::{Path, PathBuf};
use std::{env, fs, process::ExitCode};

const USAGE: &str = "\
usage: certamen-check CERT|FOLDER... [OPTION]...
Checks binary certificates, and the *.cert files below folders.
  --against GAME       each must be about this game, in plain PGSolver text,
                       or about this specification, in extended HOA
  --min-parity         GAME is min-parity, and not max-parity
  --dead-ends lose     in GAME, a player with no move loses
  --ignore-header      read GAME though its header promises more vertices
  --full               print each statement whole
  --budget STEPS       the most work for one certificate
  --input-limit BYTES  the largest file to read
Example: certamen-check a.cert --against a.pg
Exit status: 0 all verified, 1 rejected, 2 bad input, usage or output,
3 out of budget, memory or depth.";

/// The endings of certificates that only `certamen check` reads.
const OTHER_FORMS: [&str; 5] = ["gz", "bz2", "xz", "zst", "json"];

/// Why a run does not end with every certificate verified.
enum Failure {
    Rejected(String),
    BadInput(String),
    Undecided(String),
}

type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Default)]
struct Arguments {
    paths: Vec<PathBuf>,
    against: Option<PathBuf>,
    min_parity: bool,
    dead_ends_lose: bool,
    ignore_header: bool,
    full: bool,
    budget: Option<usize>,
    input_limit: u64,
    help: bool,
}

/// What the file of `--against` holds.
enum Subject {
    Game(Game),
    Specification(Automaton),
}

/// The verdicts so far. None is printed until all certificates are verified.
#[derive(Default)]
struct Verdicts(String);

fn main() -> ExitCode {
    let (status, message) = match run() {
        Ok(verdicts) => (0, verdicts),
        Err(Failure::Rejected(verdict)) => (1, verdict),
        Err(Failure::BadInput(cause)) => return error(cause),
        Err(Failure::Undecided(verdict)) => (3, verdict),
    };
    let mut output = io::stdout();
    match writeln!(output, "{}", message.trim_end()).and_then(|()| output.flush()) {
        Ok(()) => ExitCode::from(status),
        Err(cause) => error(format!("cannot write the verdict: {cause}")),
    }
}

fn error(cause: String) -> ExitCode {
    // If this fails too, the status is all that is left to tell.
    let _ = writeln!(io::stderr(), "error: {cause}");
    ExitCode::from(2)
}

/// Returns the verdicts, once every certificate is verified.
fn run() -> Result<String> {
    let arguments = Arguments::parse(env::args_os().skip(1))?;
    if arguments.help {
        return Ok(USAGE.into());
    }
    let files = certificates(&arguments.paths)?;
    let subject = arguments.subject()?;
    let mut run = Run {
        arguments,
        subject,
        lemmas: Lemmas::default(),
        agenda: Agenda::default(),
        waiting: BTreeMap::new(),
        verdicts: Verdicts::default(),
    };
    for (number, path) in files.iter().enumerate() {
        run.take(number, path)?;
    }
    run.finish()
}

/// A run over files that may cite one another. One proof is in memory at a time: a file
/// that comes before its lemmas is read a second time when they are verified.
struct Run<'a> {
    arguments: Arguments,
    subject: Option<Subject>,
    lemmas: Lemmas,
    agenda: Agenda,
    waiting: BTreeMap<usize, Waiting<'a>>,
    verdicts: Verdicts,
}

struct Waiting<'a> {
    path: &'a Path,
    /// The digest of its statement.
    states: Digest,
    /// The certificate, if it came from a pipe, which cannot be read again.
    kept: Option<Box<Certificate>>,
}

impl<'a> Run<'a> {
    /// Lets a file wait for its lemmas, or checks it and then all that waited for it.
    fn take(&mut self, number: usize, path: &'a Path) -> Result {
        let certificate = self.load(path)?;
        let imports = certificate.proof.imports();
        if !self.agenda.admit(number, imports).map_err(refused(path))? {
            let states = certificate.statement.digest().map_err(refused(path))?;
            let kept = (!path.is_file()).then(|| Box::new(certificate));
            self.waiting.insert(number, Waiting { path, states, kept });
            return Ok(());
        }
        let mut proved = vec![self.check(certificate, path)?];
        while let Some(lemma) = proved.pop() {
            for ready in self.agenda.release(lemma) {
                if let Some(file) = self.waiting.remove(&ready) {
                    proved.push(self.resume(file)?);
                }
            }
        }
        Ok(())
    }

    /// Hands the files that still wait to the checker, which refuses them. The first is
    /// one that cites what no file states, if there is one, since that is the cause.
    fn finish(mut self) -> Result<String> {
        let mut waiting = std::mem::take(&mut self.waiting);
        let stated = BTreeSet::from_iter(waiting.values().map(|file| file.states));
        let missing = self.agenda.awaited().find(|(lemma, _)| !stated.contains(lemma));
        let cause = missing.and_then(|(_, citing)| waiting.remove(citing.first()?));
        for file in cause.into_iter().chain(waiting.into_values()) {
            self.resume(file)?;
        }
        Ok(self.verdicts.0)
    }

    fn resume(&mut self, Waiting { path, kept, .. }: Waiting) -> Result<Digest> {
        let certificate = kept.map_or_else(|| self.load(path), |kept| Ok(*kept))?;
        self.check(certificate, path)
    }

    fn load(&self, path: &Path) -> Result<Certificate> {
        let bytes = read(path, self.arguments.input_limit)?;
        Certificate::from_bytes(&bytes).map_err(refused(path))
    }

    fn check(&mut self, certificate: Certificate, path: &Path) -> Result<Digest> {
        let verified = verify(certificate, &self.lemmas, self.arguments.budget);
        let verified = verified.map_err(refused(path))?;
        if let Some(subject) = &self.subject {
            against(subject, verified.statement(), path)?;
        }
        self.lemmas.insert(&verified);
        let written = match self.arguments.full {
            true => writeln!(self.verdicts, "{verified:#}"),
            false => writeln!(self.verdicts, "{verified}"),
        };
        written.map_err(|_| no_memory(path))?;
        Ok(verified.digest())
    }
}

/// `against`: the statement is about the given specification, or about the given game
/// under the given conventions.
fn against(subject: &Subject, statement: &Statement, path: &Path) -> Result {
    let hint = match (subject, statement) {
        (Subject::Game(game), Statement::Parity(stated)) if stated.is_about(game) => return Ok(()),
        (Subject::Specification(automaton), Statement::Synthesis(stated))
            if stated.automaton == *automaton =>
        {
            return Ok(());
        }
        (Subject::Specification(_), Statement::Parity(stated)) if stated.game.realizability => {
            "\n  only `certamen check --against` translates a specification to its game"
        }
        (Subject::Game(_), Statement::Parity(_)) => {
            "\n  GAME is max-parity with no dead ends, \
            unless --min-parity or --dead-ends lose is given"
        }
        _ => "",
    };
    let (rule, file) = (Rule::Against, quoted(path));
    let verdict = format!("rejected  {rule}: {file} is about another game");
    Err(Failure::Rejected(format!("{verdict}\n  it states: {statement}{hint}")))
}

impl Arguments {
    fn parse(mut words: impl Iterator<Item = OsString>) -> Result<Arguments> {
        let mut given = Arguments { input_limit: 1 << 31, ..Arguments::default() };
        while let Some(word) = words.next() {
            let no_value = || usage(format!("{} needs a value", quoted(&word)));
            let mut value = || words.next().ok_or_else(no_value);
            match word.to_str() {
                Some("--against") if given.against.is_none() => {
                    given.against = Some(value()?.into());
                }
                Some("--min-parity") => given.min_parity = true,
                Some("--dead-ends") => match value()?.to_str() {
                    Some("lose") => given.dead_ends_lose = true,
                    Some("error") => given.dead_ends_lose = false,
                    _ => return Err(usage("--dead-ends takes `lose` or `error`")),
                },
                Some("--ignore-header") => given.ignore_header = true,
                Some("--full") => given.full = true,
                Some("--budget") => given.budget = Some(number(value()?)?),
                Some("--input-limit") => given.input_limit = number(value()?)?,
                Some("--help" | "-h") => return Ok(Arguments { help: true, ..given }),
                Some(flag) if flag.starts_with('-') => {
                    return Err(usage(format!("{}?", visible(flag))));
                }
                _ => given.paths.push(word.into()),
            }
        }
        Ok(given)
    }

    /// The subject of `--against`. A specification states its own conventions.
    fn subject(&self) -> Result<Option<Subject>> {
        let Arguments { min_parity, dead_ends_lose, ignore_header, .. } = *self;
        let Some(path) = &self.against else {
            return match min_parity || dead_ends_lose || ignore_header {
                true => Err(usage("an option about GAME needs --against GAME")),
                false => Ok(None),
            };
        };
        let text = read(path, self.input_limit)?;
        match Automaton::from_hoa(&text) {
            Ok(automaton) => return Ok(Some(Subject::Specification(automaton))),
            Err(HoaError::NotHoa) => {}
            Err(HoaError::Memory(why)) => return Err(refused(path)(why)),
            Err(cause) => return Err(bad(path)(cause)),
        }
        let game = match ignore_header {
            true => Game::from_pgsolver_ignoring_header(&text),
            false => Game::from_pgsolver(&text),
        };
        match game {
            Ok(game) => Ok(Some(Subject::Game(Game { min_parity, dead_ends_lose, ..game }))),
            Err(PgsolverError::Memory(why)) => Err(refused(path)(why)),
            Err(cause) => Err(bad(path)(cause)),
        }
    }
}

fn number<T: std::str::FromStr>(text: OsString) -> Result<T> {
    let number = text.to_str().and_then(|text| text.parse().ok());
    number.ok_or_else(|| usage(format!("{} is not a number", quoted(&text))))
}

/// The named files, and the certificates below the named folders, hidden names aside.
fn certificates(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let (mut folders, mut files): (Vec<_>, Vec<_>) =
        paths.iter().cloned().partition(|path| path.is_dir());
    // Links can lead to a folder twice.
    let mut visited = BTreeSet::new();
    while let Some(folder) = folders.pop() {
        if !visited.insert(folder.canonicalize().map_err(bad(&folder))?) {
            continue;
        }
        for entry in fs::read_dir(&folder).map_err(bad(&folder))? {
            let entry = entry.map_err(bad(&folder))?;
            let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
            let path = entry.path();
            if name.starts_with('.') {
                continue;
            } else if path.is_dir() {
                folders.push(path);
            } else if name.ends_with(".cert") {
                files.push(path);
            } else if let Some((_, ending)) = name.rsplit_once(".cert.")
                && OTHER_FORMS.contains(&ending)
            {
                let remedy = "is not the binary form; `certamen check` reads it";
                return Err(bad(&path)(remedy));
            }
        }
    }
    files.sort();
    match files.is_empty() {
        true => Err(usage("no certificate to check")),
        false => Ok(files),
    }
}

fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let excess = || bad(path)(format!("larger than {limit} bytes; raise --input-limit"));
    let file = fs::File::open(path).map_err(bad(path))?;
    let stated = file.metadata().map_err(bad(path))?.len();
    if stated > limit {
        return Err(excess());
    }
    let mut bytes = Vec::new();
    let room = usize::try_from(stated).map_err(|_| no_memory(path))?;
    bytes.try_reserve_exact(room).map_err(|_| no_memory(path))?;
    // A pipe states no size, so the limit holds for what is really read as well.
    match file.take(limit.saturating_add(1)).read_to_end(&mut bytes) {
        Ok(size) if size as u64 > limit => Err(excess()),
        Ok(_) => Ok(bytes),
        Err(cause) if cause.kind() == io::ErrorKind::OutOfMemory => Err(no_memory(path)),
        Err(cause) => Err(bad(path)(cause)),
    }
}

impl fmt::Write for Verdicts {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let before = self.0.capacity();
        self.0.try_reserve(text.len()).map_err(|_| fmt::Error)?;
        taken(self.0.capacity().saturating_sub(before)).map_err(|_| fmt::Error)?;
        self.0.write_str(text)
    }
}

/// A file's name or an argument, as text that cannot pass for a verdict.
fn quoted(name: &(impl AsRef<Path> + ?Sized)) -> String {
    format!("\"{}\"", visible(&name.as_ref().to_string_lossy()))
}

fn usage(cause: impl Display) -> Failure {
    Failure::BadInput(format!("{cause}\n{USAGE}"))
}

fn bad<E: Display>(path: &Path) -> impl Fn(E) -> Failure {
    move |cause| Failure::BadInput(format!("{}: {cause}", quoted(path)))
}

fn refused(path: &Path) -> impl Fn(Rejection) -> Failure {
    move |why| {
        let verdict = format!("{why}\n  in {}", quoted(path));
        match why.is_undecided() {
            true => Failure::Undecided(verdict),
            false => Failure::Rejected(verdict),
        }
    }
}

fn no_memory(path: &Path) -> Failure {
    let detail = "the file or its verdict needs more memory than the system grants";
    let (rule, file) = (Rule::Memory, quoted(path));
    Failure::Undecided(format!("undecided  {rule}: {detail}\n  in {file}"))
}
