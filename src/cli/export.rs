//! The `export` command.

use super::destination::{self, Destination};
use super::job::{self, Overrun};
use super::options::{self, AgainstOptions, JobOptions};
use super::pipeline;
use crate::lean::{self, ClaimParts, Exported, ModuleName, Project, Request};
use crate::lemmas::Grounded;
use crate::report::{Printout, Report, Status};
use crate::{Error, Limits, claims, subject};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Turn a certificate, or a bundle of them, into theorems that Lean checks
#[derive(clap::Args)]
#[command(after_help = format!("The library is written for Lean {}, and needs no Mathlib.

Examples:
  certamen export --lean proof.cert -o proof --verify
  certamen export --lean large.cert -o large --native
  certamen export --lean bundle -o paper
  certamen export --library -o certamen
  certamen export --lean proof.cert --lemmas certificates -o proof
  certamen export --lean proof.cert -o games --module Games.Result --against 4,11,13,14,22",
    Project::supported_version()))]
#[command(mut_arg("against", |flag| {
    flag.help("Require the certificate to be about this, and state a position as it is typed here")
}))]
pub(super) struct Arguments {
    /// The certificate, or a folder that `claims run -o` wrote
    #[arg(long, value_name = "CERT|BUNDLE", required = true)]
    lean: Option<PathBuf>,
    /// Write the whole library, with its theorems and bridges, as a package that projects require
    #[arg(long, conflicts_with_all = ["lean", "lemmas", "module", "against", "native", "verify"])]
    library: bool,
    /// Take a proof of any size, at the price of an axiom: Lean's compiler is trusted
    #[arg(long)]
    native: bool,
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
    /// Write nothing if Lean's kernel is expected to need longer than this
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds, default_value = "600")]
    lean_time: Duration,
    #[command(flatten)]
    options: JobOptions,
}

pub(super) fn run(arguments: Arguments) -> Result<Status, Error> {
    match &arguments.lean {
        Some(input) => {
            pipeline::run(&arguments.options, |limits| export(input, &arguments, limits))
        }
        None => pipeline::run(&arguments.options, |_| library(&arguments.output)),
    }
}

fn library(folder: &Path) -> Result<Printout, Error> {
    lean::write_library(folder)?;
    let whole = std::path::absolute(folder).map_err(|cause| Error::file(folder, cause))?;
    let require = lean::require_lines(&whole);
    let text = format!("# The library is written. Add this to your lakefile.toml:\n{require}");
    let json = serde_json::json!({ "status": "written", "require": require });
    Ok(Printout { status: Status::Proved, text, json })
}

impl Arguments {
    fn module_of(&self, grounded: &Grounded, limits: &Limits) -> Result<Exported, Error> {
        let Grounded { verified, lemmas, .. } = grounded;
        let (typed, allowance) = (self.against.against.as_deref(), self.lean_time.as_secs_f64());
        Request { verified, lemmas, typed, allowance, native: self.native, limits }.export()
    }

    fn certificate(&self, file: &Path, limits: &Limits) -> Result<(Exported, Report), Error> {
        let against = self.against.read(limits)?;
        let grounded = Grounded::load(file, &self.lemmas, limits)?;
        let report = match against {
            Some(against) => against.report(&grounded.verified)?,
            None => subject::report(&grounded.verified),
        };
        Ok((self.module_of(&grounded, limits)?, report))
    }

    fn bundle(&self, folder: &Path, limits: &Limits) -> Result<(Exported, Report), Error> {
        if self.against.against.is_some() {
            return Err(Error::file(folder, "is a bundle, and --against is for one certificate"));
        }
        let library = [&self.lemmas[..], &[folder.to_owned()]].concat();
        let (mut places, mut modules, mut claims) = (HashMap::new(), Vec::new(), Vec::new());
        for claim in claims::certified(folder, limits)? {
            let mut parts = Vec::new();
            for file in claim.files {
                if !places.contains_key(&file) {
                    places.insert(file.clone(), modules.len());
                    modules
                        .push(self.module_of(&Grounded::load(&file, &library, limits)?, limits)?);
                }
                parts.push(places[&file]);
            }
            claims.push(ClaimParts { name: claim.name, statement: claim.statement, parts });
        }
        claims.retain(|claim| !claim.parts.is_empty());
        if claims.is_empty() {
            return Err(Error::file(folder, "holds no certified claim"));
        }
        let names = Vec::from_iter(claims.iter().map(|claim| claim.name.as_str()));
        let mut report = Report::computed(format_args!("a theorem for {}", names.join(", ")));
        report.retitle("exported");
        report.field("claims", names);
        Ok((lean::bundle(&claims, modules), report))
    }
}

fn export(input: &Path, arguments: &Arguments, limits: &Limits) -> Result<Report, Error> {
    let json = arguments.options.json;
    let project = Project::new(&arguments.output, arguments.module.clone())?;
    if arguments.native {
        project.ensure_native()?;
    }
    if arguments.verify {
        lean::ensure_installed()?;
    }
    let read = if input.is_dir() { Arguments::bundle } else { Arguments::certificate };
    let (exported, mut report) =
        job::watch(limits, json, Overrun::Exit, || read(arguments, input, limits))?;
    limits.enter("write");
    project.write(&exported)?;

    let (file, theorem) = (project.file().display().to_string(), project.theorem(&exported));
    let version = Project::supported_version();
    report.line("theorem", format_args!("{theorem} in {file}"));
    report.field("file", file);
    report.field("theorem", theorem);
    report.field("lean_version", version);
    report.field("estimated_seconds", exported.seconds().ceil());
    report.field("lean_verified", arguments.verify);
    report.field("native", arguments.native);
    if arguments.native {
        let axiom = lean::NATIVE_AXIOM;
        report.line("native", format_args!("Lean's compiler is trusted, by the axiom {axiom}"));
    }
    if let Some(toolchain) = project.other_toolchain() {
        report.line("toolchain", format_args!("{toolchain}, but only Lean {version} is supported"));
    }
    if arguments.verify {
        job::catch_signals(limits)?;
        let check = || lean::verify(&project, &exported, limits);
        let accepted = job::watch(limits, json, Overrun::Wait, check)?;
        let (ran, axioms) = (accepted.lean_version, accepted.axioms);
        report.line("lean", format_args!("built by Lean {ran}, and replayed by leanchecker"));
        report.field("lean_version", ran);
        report.line("axioms", if axioms.is_empty() { "none".into() } else { axioms.join(", ") });
        report.field("axioms", axioms);
    } else {
        let time = lean::duration(exported.seconds());
        report.line(
            "lean",
            format_args!("not run; Lean {version} needs about {time} after the library"),
        );
    }
    Ok(report)
}
