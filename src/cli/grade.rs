//! `--verified`: a second check of all that a command verifies, by the checker that is proved.

use super::job::{self, Overrun};
use super::options::JobOptions;
use super::pipeline;
use crate::lean::ProvedChecker;
use crate::report::{Printout, Status};
use crate::{Error, Limits};
use std::sync::Arc;

#[derive(clap::Args)]
pub(super) struct GradeOptions {
    /// Also run each certificate through the checker that is proved in Lean, built on first use
    #[arg(long)]
    verified: bool,
}

impl GradeOptions {
    /// As [`pipeline::run`]. With `--verified`, the result stands only if the proved checker agrees.
    pub(super) fn run(
        &self,
        options: &JobOptions,
        job: impl FnOnce(&Limits) -> Result<Printout, Error>,
    ) -> Result<Status, Error> {
        if !self.verified {
            return pipeline::run(options, job);
        }
        pipeline::run(options, |limits| {
            let checker = Arc::new(ProvedChecker::new(limits)?);
            let mut printout = job(&limits.clone().with_witness(checker.clone()))?;
            job::catch_signals(limits)?;
            let confirm = || checker.confirm(limits);
            if let Some(confirmed) = job::watch(limits, options.json, Overrun::Wait, confirm)? {
                let (count, version) = (confirmed.certificates, confirmed.lean_version);
                printout.text += &format!(
                    "\ngrade  proved checker: certamen-verified, built by Lean {version}, accepts \
                     each certificate that is verified here ({count} in all)"
                );
                printout.json["grade"] = "proved-checker".into();
                printout.json["lean_version"] = version.into();
                printout.json["lean_certificates"] = count.into();
            }
            Ok(printout)
        })
    }
}
