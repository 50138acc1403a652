//! The `--lemmas` and `--checkpoint` flags.

use super::destination::{self, Destination};
use super::job::{self, Overrun};
use super::options::ProofOptions;
use super::pipeline;
use crate::checker::Verified;
use crate::checkpoint::Checkpoint;
use crate::report::{Report, Status};
use crate::{Error, Limits, lemmas};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct LemmaOptions {
    /// Cite the certificates in this folder or file, after checking them; may be repeated
    #[arg(long, value_name = "DIR")]
    pub lemmas: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct CheckpointOptions {
    #[command(flatten)]
    lemmas: LemmaOptions,
    /// Save the work in this folder as it goes and when it is stopped, and resume from there
    #[arg(long, value_name = "DIR", value_parser = destination::folder())]
    checkpoint: Option<Destination>,
}

impl CheckpointOptions {
    fn places(&self) -> Vec<PathBuf> {
        self.lemmas
            .lemmas
            .iter()
            .cloned()
            .chain(self.checkpoint.as_deref().map(PathBuf::from))
            .collect()
    }

    /// As [`pipeline::prove`], for a solver that cites a library. If it stays undecided, it may
    /// give a report of its own.
    pub(super) fn prove<L: Default + Send>(
        &self,
        options: &ProofOptions,
        learn: fn(&mut L, &Verified),
        solve: impl FnOnce(&L, Option<&Checkpoint>, &Limits) -> Result<Result<Verified, Report>, Error>,
        judge: impl FnOnce(&Verified, &mut Report),
    ) -> Result<Status, Error> {
        let checkpoint = self.checkpoint.as_deref().map(Checkpoint::open).transpose()?;
        // The time starts after a checkpoint is read, so that each resumed run gets further.
        let mut untimed = options.job.clone();
        let time = untimed.limits.time_limit.take_if(|_| checkpoint.is_some());
        pipeline::run(&untimed, |limits| {
            let (json, mut library) = (untimed.json, L::default());
            let read = || lemmas::load(&self.places(), limits, |lemma| learn(&mut library, lemma));
            job::watch(limits, json, Overrun::Exit, read)?;
            let limits = &time.into_iter().fold(limits.clone(), Limits::with_time);
            let overrun = if checkpoint.is_some() { Overrun::Wait } else { Overrun::Exit };
            if checkpoint.is_some() {
                job::catch_signals(limits)?;
            }
            let solve = || solve(&library, checkpoint.as_ref(), limits);
            let verified = match job::watch(limits, json, overrun, solve) {
                Ok(Ok(verified)) => verified,
                Ok(Err(report)) => return Ok(resumable(report, checkpoint.as_ref())),
                Err(stop @ Error::Undecided(_)) => {
                    return Ok(resumable(Report::of_failure(&stop), checkpoint.as_ref()));
                }
                Err(error) => return Err(error),
            };
            pipeline::conclude(&verified, options.output.as_deref(), limits, |verified, report| {
                self.mention(verified, report);
                judge(verified, report);
                Ok(())
            })
        })
    }

    /// Says where the lemmas of a finished proof are, since it cannot be checked without them.
    fn mention(&self, verified: &Verified, report: &mut Report) {
        let cited = verified.certificate().proof.imports().len();
        let places: Vec<_> = self.places().iter().map(|path| path.display().to_string()).collect();
        if cited > 0 {
            report.line("cites", format!("{cited} of {}; check them together", places.join(", ")));
        }
    }
}

/// Has the report of an undecided search say where its work is.
fn resumable(mut report: Report, checkpoint: Option<&Checkpoint>) -> Report {
    if let Some(checkpoint) = checkpoint {
        let news = if checkpoint.has_grown() { "saved in" } else { "nothing new to save in" };
        let folder = checkpoint.folder().display();
        report.line("checkpoint", format!("{news} {folder}; the same command resumes"));
        report.field("checkpoint", folder.to_string());
    }
    report
}
