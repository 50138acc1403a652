//! The `--lemmas` and `--checkpoint` flags.

use super::destination::{self, Destination};
use super::job::{self, Overrun};
use super::options::ProofOptions;
use crate::checker::Verified;
use crate::report::Report;
use crate::{Error, Limits, files, lemmas, store};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(super) struct LemmaOptions {
    /// Cite the certificates in this folder or file, after checking them; may be repeated
    #[arg(long, value_name = "DIR")]
    lemmas: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct CheckpointOptions {
    #[command(flatten)]
    lemmas: LemmaOptions,
    /// Save the work in this folder on Ctrl-C, SIGTERM or a limit, and resume from what it holds
    #[arg(long, value_name = "DIR", value_parser = destination::folder())]
    checkpoint: Option<Destination>,
}

impl LemmaOptions {
    /// Verifies the lemmas and hands each to `learn`.
    pub(super) fn load(
        &self,
        limits: &Limits,
        mut learn: impl FnMut(&Verified) + Send,
    ) -> Result<(), Error> {
        lemmas::load(&store::expand(&self.lemmas)?, false, limits, |lemma| learn(&lemma))
    }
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

    /// Verifies the lemmas and the checkpoint, hands each to `learn`, and returns the limits of the
    /// search. Its time starts only now, so that each resumed run gets further.
    pub(super) fn resume(
        &self,
        options: &ProofOptions,
        mut learn: impl FnMut(&Verified) + Send,
    ) -> Result<(Limits, Overrun), Error> {
        let mut untimed = options.job.limits.clone();
        if let Some(folder) = &self.checkpoint {
            lemmas::save(folder, &[])?;
            files::ensure_writable(&folder.join("lemma"))?;
        }
        let time = untimed.time_limit.take_if(|_| self.is_kept());
        let limits = untimed.limits();
        let paths = self.places();
        if !paths.is_empty() {
            let read =
                || lemmas::load(&store::expand(&paths)?, false, &limits, |lemma| learn(&lemma));
            job::watch(&limits, options.job.json, Overrun::Exit, read)?;
        }
        if !self.is_kept() {
            return Ok((limits, Overrun::Exit));
        }
        job::catch_signals(&limits)?;
        Ok((time.into_iter().fold(limits, Limits::with_time), Overrun::Wait))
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
    pub(super) fn mention(&self, verified: &Verified, report: &mut Report) {
        let cited = verified.certificate().proof.imports().len();
        let places: Vec<_> = self.places().iter().map(|path| path.display().to_string()).collect();
        if cited > 0 {
            report.line("cites", format!("{cited} of {}; check them together", places.join(", ")));
        }
    }
}
