//! The `--lemmas` and `--checkpoint` flags.

use super::destination::{self, Destination};
use super::job::{self, Overrun};
use super::options::ProofOptions;
use super::pipeline;
use crate::checker::Verified;
use crate::report::{Report, Status};
use crate::{Error, Limits, files, lemmas};
use std::path::{Path, PathBuf};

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
    /// Save the work in this folder on Ctrl-C, SIGTERM or a limit, and resume from what it holds
    #[arg(long, value_name = "DIR", value_parser = destination::folder())]
    checkpoint: Option<Destination>,
}

impl CheckpointOptions {
    pub(super) fn is_kept(&self) -> bool {
        self.checkpoint.is_some()
    }

    fn places(&self) -> Vec<PathBuf> {
        self.lemmas.lemmas.iter().cloned().chain(self.folder().map(PathBuf::from)).collect()
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        self.checkpoint.as_deref()
    }

    /// As [`pipeline::prove`], for a solver that cites a library. If it stays undecided, it may
    /// give a report of its own.
    pub(super) fn prove<L: Default + Send>(
        &self,
        options: &ProofOptions,
        learn: fn(&mut L, &Verified),
        solve: impl FnOnce(&L, &Limits) -> Result<Result<Verified, Report>, Error>,
        judge: impl FnOnce(&Verified, &mut Report),
    ) -> Result<Status, Error> {
        if let Some(folder) = &self.checkpoint {
            files::create_folder(folder)?;
            files::ensure_writable(&folder.join("lemma"))?;
        }
        // The time starts after a checkpoint is read, so that each resumed run gets further.
        let mut untimed = options.job.clone();
        let time = untimed.limits.time_limit.take_if(|_| self.is_kept());
        pipeline::run(&untimed, |limits| {
            let (json, mut library) = (untimed.json, L::default());
            let read = || lemmas::load(&self.places(), limits, |lemma| learn(&mut library, lemma));
            job::watch(limits, json, Overrun::Exit, read)?;
            let limits = &time.into_iter().fold(limits.clone(), Limits::with_time);
            let overrun = if self.is_kept() { Overrun::Wait } else { Overrun::Exit };
            if self.is_kept() {
                job::catch_signals(limits)?;
            }
            let verified = match job::watch(limits, json, overrun, || solve(&library, limits))? {
                Ok(verified) => verified,
                Err(undecided) => return Ok(undecided),
            };
            pipeline::conclude(&verified, options.output.as_deref(), limits, |verified, report| {
                self.mention(verified, report);
                judge(verified, report);
                Ok(())
            })
        })
    }

    /// Saves what an undecided search has proved, and says so in its report. With `more`, the search
    /// has saved something itself.
    pub(super) fn save(
        &self,
        proved: &[Verified],
        more: bool,
        report: &mut Report,
    ) -> Result<(), Error> {
        let Some(folder) = &self.checkpoint else { return Ok(()) };
        lemmas::save(folder, proved)?;
        let news = if more || !proved.is_empty() { "saved in" } else { "nothing new to save in" };
        report.line("checkpoint", format!("{news} {}; the same command resumes", folder.display()));
        report.field("checkpoint", folder.display().to_string());
        Ok(())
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
