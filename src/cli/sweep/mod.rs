//! The `sweep` commands.

mod plan;
mod run;

use super::grade::GradeOptions;
use super::job::{self, Overrun};
use super::options::JobOptions;
use super::output;
use crate::checker::visible;
use crate::report::{Printout, Report, Status};
use crate::sweep::{self, Folder, Merged};
use crate::{Error, Limits};
use serde_json::json;
use std::path::PathBuf;

/// Run many instances, or one large proof, in resumable shards, here or on Slurm
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen sweep plan paper.toml -o sweep
  certamen sweep run sweep
  certamen sweep merge sweep")]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Plan(plan::Arguments),
    Run(run::Arguments),
    /// Say how far a sweep has come, without checking anything
    #[command(after_help = "Examples:
  certamen sweep status sweep
  certamen sweep status sweep --pending | parallel certamen sweep run sweep --shard")]
    Status {
        #[arg(value_name = "DIR", help = FOLDER)]
        folder: PathBuf,
        /// Print only the numbers of the shards that can run now, one on a line
        #[arg(long, conflicts_with = "json")]
        pending: bool,
        /// Print one JSON object in place of text
        #[arg(long)]
        json: bool,
    },
    /// Check every certificate of a sweep, and that together they cover its plan
    #[command(after_help = "Examples:
  certamen sweep merge sweep --json

A faulty shard is named and moved to DIR/.rejected, and the next run does it again.")]
    Merge {
        #[arg(value_name = "DIR", help = FOLDER)]
        folder: PathBuf,
        #[command(flatten)]
        grade: GradeOptions,
        #[command(flatten)]
        options: JobOptions,
    },
}

const FOLDER: &str = "The folder of the sweep";

pub(super) fn run(arguments: Arguments) -> Result<Status, Error> {
    match arguments.command {
        Command::Plan(arguments) => plan::run(arguments),
        Command::Run(arguments) => run::run(arguments),
        Command::Status { folder, pending, json } => {
            let limits = Limits::default();
            let folder = Folder::open(&folder, &limits)?;
            if !pending {
                return print_status(&folder, None, json, &limits);
            }
            let shards = folder.advance(&limits)?;
            output::stream(|out| shards.iter().try_for_each(|shard| writeln!(out, "{shard}")))?;
            Ok(Status::Proved)
        }
        Command::Merge { folder, grade, options } => grade.run(&options, |limits| {
            let folder = Folder::open(&folder, limits)?;
            let merge = || sweep::merge(&folder, limits);
            job::watch(limits, options.json, Overrun::Exit, merge).map(printout)
        }),
    }
}

fn print_status(
    folder: &Folder,
    note: Option<&str>,
    json: bool,
    limits: &Limits,
) -> Result<Status, Error> {
    let progress = sweep::Overview::of(folder, limits)?;
    let mut printout =
        Printout { status: Status::Proved, text: progress.to_string(), json: json!(progress) };
    if let Some(note) = note {
        printout.text += &format!("\n  note       {note}");
        printout.json["note"] = note.into();
    }
    output::publish(printout, json)
}

fn printout(merged: Merged) -> Printout {
    match merged {
        Merged::Proof(mut report, certificates) => {
            report.line("checked", format!("{certificates} certificates"));
            report.field("certificates", certificates);
            report.into()
        }
        Merged::Faulty(faults) => {
            let mut text =
                "incomplete  nothing is claimed until `sweep run` has redone these".to_owned();
            text.extend(faults.iter().map(|fault| format!("\n  {}", visible(&fault.to_string()))));
            let json = json!({ "status": "incomplete", "faults": faults });
            Printout { status: Status::Refuted, text, json }
        }
        Merged::Ledger(report) => super::claims::printout(&report),
        Merged::Games(games) => {
            let judge = |(mut report, passes): (Report, bool)| {
                report.require(passes);
                report
            };
            let results = games.into_iter().map(|(file, result)| (file, result.map(judge)));
            Printout::of_files("games", results)
        }
    }
}
