//! The `convert` command.

use super::destination::{self, Destination};
use super::options::LimitOptions;
use crate::report::Status;
use crate::{Error, store};
use std::path::PathBuf;

/// Convert a certificate between its binary and JSON forms, without judging it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen convert proof.cert proof.json
  certamen convert proof.json proof.cert")]
pub(super) struct Arguments {
    /// The certificate: JSON if the name ends in .json, and binary otherwise
    #[arg(value_name = "CERT")]
    input: PathBuf,
    /// The file to write, in the form that its name asks for
    #[arg(value_name = "OUT", value_parser = destination::file(&["cert", "json"]))]
    output: Destination,
    #[command(flatten)]
    limits: LimitOptions,
}

pub(super) fn run(arguments: Arguments) -> Result<Status, Error> {
    store::save(&store::load(&arguments.input, &arguments.limits.limits())?, &arguments.output)?;
    Ok(Status::Proved)
}
