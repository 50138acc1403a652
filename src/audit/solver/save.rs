//! Keeps a failure: the case, the solver's output, the witness, the certificates and a replay.

use super::{Bench, Candidate, FailedCase, Protocol};
use crate::{Error, files, platform, store};
use sha2::{Digest, Sha256};
use std::path::{Path, PathBuf};

/// Failures are kept below this folder unless the user names another.
const FOLDER: &str = "certamen-failures";

pub(super) struct SavedFailure {
    pub folder: String,
    pub certificates: Vec<String>,
    /// The command that runs the case again, or for a function the argument that does.
    pub replay: String,
}

impl<P: Protocol> Bench<'_, P> {
    pub(super) fn save(
        &self,
        failure: &FailedCase<P::Case>,
        input: &str,
    ) -> Result<SavedFailure, Error> {
        let FailedCase { answer, stderr, witness, judgement, .. } = failure;
        // The name follows the failure, so that one run does not overwrite another's.
        let digest = Sha256::digest(format!("{}\0{input}\0{answer}", self.plan.candidate.name()));
        let own = || Path::new(FOLDER).join(format!("{}-{}", P::GAME, &format!("{digest:x}")[..8]));
        let folder = self.plan.folder.clone().unwrap_or_else(own);
        files::create_folder(&folder)?;
        for (name, text) in [
            (P::CASE_FILE, input),
            ("answer.txt", answer),
            ("stderr.txt", stderr),
            ("witness.txt", &format!("{witness}\n")),
        ] {
            files::write(&folder.join(name), text.as_bytes())?;
        }
        let case_file = folder.join(P::CASE_FILE);
        let replay = match &self.plan.candidate {
            Candidate::Command(_) => self.write_replay(&case_file)?,
            Candidate::Function(_) => format!("replay={:?}", case_file.to_string_lossy()),
        };
        let mut certificates = Vec::new();
        for verified in judgement.iter().flat_map(|judgement| &judgement.evidence) {
            let path = folder.join(format!("proof-{}.cert", certificates.len() + 1));
            store::save(verified.certificate(), &path)?;
            certificates.push(path.display().to_string());
        }
        Ok(SavedFailure { folder: folder.display().to_string(), certificates, replay })
    }

    /// Writes `replay.sh` beside a case, and gives the command in it.
    fn write_replay(&self, case_file: &Path) -> Result<String, Error> {
        let (script, replay) = (case_file.with_file_name("replay.sh"), self.replay(case_file));
        let here = std::env::current_dir().unwrap_or_else(|_| PathBuf::from("."));
        let enter = join(["cd", &here.to_string_lossy()]);
        let text = format!("#!/bin/sh\n{enter} || exit 2\nexec {replay} \"$@\"\n");
        files::write(&script, text.as_bytes())?;
        platform::make_executable(&script).map_err(|cause| Error::file(&script, cause))?;
        Ok(replay)
    }

    fn replay(&self, case_file: &Path) -> String {
        let (case_file, timeout) =
            (case_file.to_string_lossy(), self.plan.timeout.as_secs_f64().to_string());
        let program = std::env::args().next().unwrap_or_else(|| "certamen".into());
        let mut words = vec![&program, P::GAME, "test", "--solver", self.plan.candidate.name()];
        words.extend(["--timeout", &timeout, "--replay", &case_file]);
        words.extend(self.protocol.flag());
        join(words)
    }
}

fn join<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    shlex::try_join(words).expect("arguments and paths hold no NUL")
}
