//! The `check` command.

use super::grade::GradeOptions;
use super::job::{self, Overrun};
use super::options::{AgainstOptions, JobOptions};
use crate::checker::Verified;
use crate::report::{Printout, Report, Status};
use crate::{Error, Limits, store, subject};
use std::path::PathBuf;

/// Check certificates, which may cite one another
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen check proof.cert
  certamen check proof.cert --against 4,11,13,14
  certamen check game.cert --against game.pg --min-parity
  certamen check certificates --verified")]
pub(super) struct Arguments {
    /// Certificates (JSON if the name ends in .json), or folders of *.cert files
    #[arg(value_name = "CERT", required = true)]
    paths: Vec<PathBuf>,
    /// Print each statement whole, however long
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    against: AgainstOptions,
    #[command(flatten)]
    grade: GradeOptions,
    #[command(flatten)]
    options: JobOptions,
}

pub(super) fn run(arguments: Arguments) -> Result<Status, Error> {
    arguments.grade.run(&arguments.options, |limits| {
        job::watch(limits, arguments.options.json, Overrun::Exit, || check(&arguments, limits))
    })
}

fn check(arguments: &Arguments, limits: &Limits) -> Result<Printout, Error> {
    let files = store::expand(&arguments.paths)?;
    if files.is_empty() {
        let cause = "holds no *.cert file, so there is nothing to check";
        return Err(Error::file(&arguments.paths[0], cause));
    }
    let against = arguments.against.read(limits)?;
    let describe = |verified: Verified, cited: bool| {
        let mut report = match &against {
            Some(against) if !cited => against.report(&verified)?,
            _ => subject::report(&verified),
        };
        if arguments.full {
            report.spell_out(&verified);
        }
        Ok(report)
    };
    let mut results = store::verify_all(&files, limits, describe);
    if let Some(Err(unread)) = results.iter().find(|result| matches!(result, Err(Error::Input(_))))
    {
        return Err(unread.clone());
    }
    let [file] = files.as_slice() else {
        return Ok(Printout::of_files("certificates", files.iter().zip(results)));
    };
    Ok(match results.remove(0) {
        Ok(mut report) => {
            report.field("file", file.display().to_string());
            report.into()
        }
        Err(error) => Report::of_failure(&error).about_file(file).into(),
    })
}
