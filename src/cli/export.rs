//! The `export` command.

use super::destination::{self, Destination};
use super::job::{self, Overrun};
use super::options::{self, JobOptions};
use super::status::Status;
use crate::checker::{self, Rejection, Verified};
use crate::lean::{self, ModuleName, Project, Request};
use crate::report::{self, Report};
use crate::{Error, Limits, store};
use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

/// Turn a certificate into a theorem that Lean checks
#[derive(clap::Args)]
#[command(after_help = format!("The library is written for Lean {}, and needs no Mathlib.

Examples:
  certamen export --lean proof.cert -o proof --verify
  certamen export --lean proof.cert --lemmas certificates -o proof
  certamen export --lean proof.cert -o games --module Games.Result --against 4,11,13,14,22",
    Project::supported_version()))]
pub(super) struct Arguments {
    /// The certificate
    #[arg(long, value_name = "CERT")]
    lean: PathBuf,
    /// The folder to write. No file that exists is changed
    #[arg(short, long, value_name = "DIR", value_parser = destination::folder())]
    output: Destination,
    /// Certificates that CERT cites, or folders of them
    #[arg(long, value_name = "CERT", num_args = 1..)]
    lemmas: Vec<PathBuf>,
    /// Write this module into the Lake project whose sources are in DIR
    #[arg(long, value_name = "NAME")]
    module: Option<ModuleName>,
    /// Require the certificate to be about this, and state a position as it is typed here
    #[arg(long, value_name = "GAME|POSITION|BOARD", allow_hyphen_values = true)]
    against: Option<String>,
    /// Build the export, list the axioms of its theorem, and replay it with leanchecker
    #[arg(long)]
    verify: bool,
    /// Write nothing if Lean is expected to need longer than this
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds, default_value = "600")]
    lean_time: Duration,
    #[command(flatten)]
    options: JobOptions,
}

pub(super) fn run(arguments: Arguments) -> Result<Status, Error> {
    let limits = arguments.options.limits.limits();
    let (report, status) = match export(&arguments, &limits) {
        Ok(report) => (report, Status::Proved),
        Err(error @ Error::Input(_)) => return Err(error),
        Err(error) => (Report::of_failure(&error), Status::of(&error)),
    };
    job::finish(report, &arguments.options, &limits)?;
    Ok(status)
}

fn export(arguments: &Arguments, limits: &Limits) -> Result<Report, Error> {
    let (json, typed) = (arguments.options.json, arguments.against.as_deref());
    let project = Project::new(&arguments.output, arguments.module.clone())?;
    if arguments.verify {
        lean::ensure_installed()?;
    }
    let (verified, theory) = job::watch(limits, json, Overrun::Exit, || {
        let (verified, lemmas) = verify_with_lemmas(arguments, limits)?;
        if let Some(subject) = typed
            && !report::is_about(verified.statement(), subject, limits)?
        {
            let detail = format!("not about {subject:?}; it states: {}", verified.statement());
            return Err(Rejection::new("against", detail).into());
        }
        let allowance = arguments.lean_time.as_secs_f64();
        let request = Request { verified: &verified, lemmas: &lemmas, typed, allowance, limits };
        request.theory().map(|theory| (verified, theory))
    })?;
    limits.enter("write");
    project.write(&theory, &verified)?;

    let mut report = Report::of(&verified);
    let (file, theorem) = (project.file().display().to_string(), project.theorem(&theory));
    let version = Project::supported_version();
    report.line("theorem", format_args!("{theorem} in {file}"));
    report.field("file", file);
    report.field("theorem", theorem);
    report.field("lean_version", version);
    report.field("estimated_seconds", theory.seconds.ceil());
    report.field("lean_verified", arguments.verify);
    if let Some(toolchain) = project.other_toolchain() {
        report.line("toolchain", format_args!("{toolchain}, but only Lean {version} is supported"));
    }
    if arguments.verify {
        job::catch_signals(limits)?;
        let check = || lean::verify(&project, &theory, limits);
        let axioms = job::watch(limits, json, Overrun::Wait, check)?;
        report.line("lean", "built, and replayed by leanchecker");
        report.line("axioms", if axioms.is_empty() { "none".into() } else { axioms.join(", ") });
        report.field("axioms", axioms);
    } else {
        let time = lean::duration(theory.seconds);
        report.line(
            "lean",
            format_args!("not run; Lean {version} needs about {time} after the library"),
        );
    }
    Ok(report)
}

/// The certificate, and those among the lemmas that it rests on, each after those that it cites.
fn verify_with_lemmas(
    arguments: &Arguments,
    limits: &Limits,
) -> Result<(Verified, Vec<Verified>), Error> {
    limits.enter("read");
    let certificate = store::load(&arguments.lean, limits)?;
    let (paths, mut heads) = (store::expand(&arguments.lemmas)?, Vec::new());
    for path in &paths {
        heads.push(store::Head::read(path, limits)?);
    }
    // Of two proofs of one statement, the earlier one is the one that cannot cite the other.
    let (mut order, mut seen) = (store::rounds(&heads).0.concat(), HashSet::new());
    order.retain(|&at| seen.insert(heads[at].digest));
    let (mut cited, mut needed) =
        (HashSet::<_>::from_iter(certificate.proof.imports()), Vec::new());
    for at in order.into_iter().rev() {
        if cited.remove(&heads[at].digest) {
            cited.extend(&heads[at].imports);
            needed.push(at);
        }
    }
    if let Some(digest) = cited.iter().min() {
        let detail = format!("{digest} is cited; give its certificate with --lemmas");
        return Err(Rejection::new("lemma-verified", detail).into());
    }
    let (mut known, mut lemmas) = (checker::Lemmas::default(), Vec::new());
    for at in needed.into_iter().rev() {
        let lemma = limits.verify(store::load(&paths[at], limits)?, &known)?;
        known.insert(&lemma);
        lemmas.push(lemma);
    }
    Ok((limits.verify(certificate, &known)?, lemmas))
}
