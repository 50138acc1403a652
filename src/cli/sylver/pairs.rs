//! The `sylver pairs` command.

use crate::cli::options::ProofOptions;
use crate::cli::output;
use crate::cli::pipeline;
use crate::report::Status;
use crate::{Error, files, sylver};

/// List the 4-pairs: the P-positions {4, q, x} with odd q < x
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen sylver pairs --up-to 101
  certamen sylver pairs --up-to 501 --csv -o pairs.cert > pairs.csv")]
pub(in crate::cli) struct Arguments {
    /// The largest q
    #[arg(long, value_name = "Q")]
    up_to: u32,
    /// Print the pairs as CSV, and the verdict on standard error
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    options: ProofOptions,
}

pub(super) fn run(Arguments { up_to, csv, options }: Arguments) -> Result<Status, Error> {
    if csv {
        files::guard::declare_output("-".as_ref())?;
    }
    pipeline::prove(
        &options,
        |limits| sylver::pairs(up_to, limits),
        |verified, _| {
            let pairs = sylver::four_pairs(verified).unwrap_or_default();
            if csv {
                files::write_with("-".as_ref(), |out| {
                    writeln!(out, "q,x")?;
                    pairs.iter().try_for_each(|(q, x)| writeln!(out, "{q},{x}"))
                })?;
            } else if !options.job.json {
                output::stream(|out| {
                    writeln!(out, "{:>6} {:>6}", "q", "x")?;
                    pairs.iter().try_for_each(|(q, x)| writeln!(out, "{q:>6} {x:>6}"))
                })?;
            }
            Ok(())
        },
    )
}
