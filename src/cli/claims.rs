//! The `claims` command.

use super::destination::{self, Destination};
use super::grade::GradeOptions;
use super::job::{self, Overrun};
use super::options::JobOptions;
use crate::claims::{self, Ledger, LedgerReport, shipped};
use crate::report::{Printout, Status};
use crate::{Error, Limits, files};
use std::path::PathBuf;

/// Check ledgers of claims, and say how strong the evidence for each is
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen claims run
  certamen claims run paper.toml -o bundle")]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Run(Run),
}

/// Establish every claim of some ledgers, or check them against a bundle of certificates
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen claims run
  certamen claims run paper.toml -o bundle --junit claims.xml
  certamen claims run paper.toml --check-only bundle

A ledger is a TOML file of claims such as this one:
  [[claim]]
  name = \"fifth-family\"
  game = \"sylver\"
  position = \"4, x, x - 2, 14\"
  for = { x = \"13..=101\" }
  where = \"x % 8 == 5\"
  expect = \"P\"

Exit status: 0 every claim stands, or is refuted and marked as known to be false; 1 a claim is
refuted, or a certificate is missing or rejected; 2 a mistake in a ledger; 3 a claim is undecided.")]
struct Run {
    /// TOML files of claims [default: the built-in ledgers of documented theorems]
    #[arg(value_name = "LEDGER")]
    ledgers: Vec<PathBuf>,
    /// Write the certificates and a manifest into this folder
    #[arg(short, long, value_name = "BUNDLE", value_parser = destination::folder())]
    output: Option<Destination>,
    /// Solve nothing: judge the claims by the certificates in this folder
    #[arg(long, value_name = "BUNDLE", conflicts_with = "output")]
    check_only: Option<PathBuf>,
    /// Use the wider ranges that claims give under `deep`
    #[arg(long)]
    deep: bool,
    /// Also write the report as a Markdown table
    #[arg(long, value_name = "FILE", value_parser = destination::file(&["md", "markdown"]))]
    markdown: Option<Destination>,
    /// Also write the report as a self-contained page
    #[arg(long, value_name = "FILE", value_parser = destination::file(&["html", "htm"]))]
    html: Option<Destination>,
    /// Also write the report as JUnit XML
    #[arg(long, value_name = "FILE", value_parser = destination::file(&["xml"]))]
    junit: Option<Destination>,
    #[command(flatten)]
    grade: GradeOptions,
    #[command(flatten)]
    options: JobOptions,
}

pub(super) fn run(Arguments { command: Command::Run(run) }: Arguments) -> Result<Status, Error> {
    run.grade.run(&run.options, |limits| judge(&run, limits))
}

fn judge(run: &Run, limits: &Limits) -> Result<Printout, Error> {
    limits.enter("read");
    let own = run.ledgers.iter().map(|path| Ledger::read(path, limits));
    let own = own.collect::<Result<Vec<_>, _>>()?;
    let ledgers = if own.is_empty() { shipped::ledgers() } else { &own };

    job::catch_signals(limits)?;
    let time = run.options.limits.time_limit;
    let options = claims::RunOptions { deep: run.deep, time, bundle: run.output.as_deref() };
    let report = job::watch(limits, run.options.json, Overrun::Wait, || match &run.check_only {
        Some(folder) => claims::check_only(ledgers, run.deep, folder, limits),
        None => claims::run(ledgers, options, limits),
    })?;

    if let Some(path) = &run.markdown {
        files::write(path, report.to_markdown().as_bytes())?;
    }
    if let Some(path) = &run.html {
        files::write(path, report.to_html().as_bytes())?;
    }
    if let Some(path) = &run.junit {
        files::write(path, report.to_junit().as_bytes())?;
    }
    Ok(printout(&report))
}

pub(super) fn printout(report: &LedgerReport) -> Printout {
    Printout { status: report.status(), text: report.to_string(), json: report.to_json() }
}
