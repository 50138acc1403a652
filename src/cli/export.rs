//! The `export` command.

use super::destination::{self, Destination};
use super::job::{self, Overrun};
use super::options::{self, AgainstOptions, JobOptions};
use super::pipeline;
use crate::lean::{self, ModuleName, Project, Request};
use crate::lemmas::Grounded;
use crate::report::{Report, Status};
use crate::{Error, Limits, subject};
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
#[command(mut_arg("against", |flag| {
    flag.help("Require the certificate to be about this, and state a position as it is typed here")
}))]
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
    #[command(flatten)]
    against: AgainstOptions,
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
    pipeline::run(&arguments.options, |limits| export(&arguments, limits))
}

fn export(arguments: &Arguments, limits: &Limits) -> Result<Report, Error> {
    let (json, typed) = (arguments.options.json, arguments.against.against.as_deref());
    let project = Project::new(&arguments.output, arguments.module.clone())?;
    if arguments.verify {
        lean::ensure_installed()?;
    }
    let (verified, theory, mut report) = job::watch(limits, json, Overrun::Exit, || {
        let against = arguments.against.read(limits)?;
        let Grounded { verified, lemmas, .. } =
            Grounded::load(&arguments.lean, &arguments.lemmas, limits)?;
        let report = match against {
            Some(against) => against.report(&verified)?,
            None => subject::report(&verified),
        };
        let allowance = arguments.lean_time.as_secs_f64();
        let request = Request { verified: &verified, lemmas: &lemmas, typed, allowance, limits };
        request.theory().map(|theory| (verified, theory, report))
    })?;
    limits.enter("write");
    project.write(&theory, &verified)?;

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
        let accepted = job::watch(limits, json, Overrun::Wait, check)?;
        let (ran, axioms) = (accepted.lean_version, accepted.axioms);
        report.line("lean", format_args!("built by Lean {ran}, and replayed by leanchecker"));
        report.field("lean_version", ran);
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
