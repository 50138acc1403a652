//! What `parity solve` and `parity audit` do with a specification's controllers.

use crate::checker::Verified;
use crate::cli::destination::{self, Destination};
use crate::parity::Verdict;
use crate::parity::synthesis::{Controller, Finding, Format, Reply, Specification};
use crate::report::{Report, count};
use crate::{Error, Limits, files};
use serde_json::json;
use std::path::Path;

/// The flags of `solve` that are about the vertices of a game.
const OF_GAMES: [&str; 4] = ["solution", "strategies", "within", "from"];

#[derive(clap::Args)]
pub(super) struct ControllerOptions {
    /// Write an audited controller for a realizable specification: AIGER as .aag or .aig, or a Mealy
    /// machine as .hoa; - is standard output
    #[arg(long, value_name = "FILE", value_parser = destination::file(&["aag", "aig", "hoa"]))]
    #[arg(default_value_if("syntcomp", "true", "-"), conflicts_with_all = OF_GAMES)]
    pub controller: Option<Destination>,
    /// Put REALIZABLE or UNREALIZABLE before the controller, on standard output by default
    #[arg(long, conflicts_with_all = OF_GAMES)]
    syntcomp: bool,
}

pub(super) fn format_of(path: &Path) -> Format {
    match files::format_of(path).as_str() {
        "aig" => Format::Aig,
        "hoa" => Format::Hoa,
        _ => Format::Aag,
    }
}

impl ControllerOptions {
    /// Writes the controller that was asked for, if there is one, and reports it.
    pub(super) fn write(
        &self,
        controller: Option<&Controller>,
        path: &Path,
        report: &mut Report,
    ) -> Result<(), Error> {
        let Some(Controller { bytes, audit }) = controller else {
            report.line("controller", "none exists");
            report.field("controller", ());
            return if self.syntcomp { files::write(path, b"UNREALIZABLE\n") } else { Ok(()) };
        };
        let word: &[u8] = if self.syntcomp { b"REALIZABLE\n" } else { b"" };
        files::write(path, &[word, bytes].concat())?;
        let circuit = Finding::of(audit).and_then(|finding| finding.claim.circuit());
        let circuit = circuit.expect("an audit is about a circuit");
        let (latches, gates, file) = (circuit.latches.len(), circuit.gates.len(), path.display());
        let size =
            format!("{} and {}", count(latches, "latch", "latches"), count(gates, "gate", "gates"));
        report.line("controller", format!("{file}, audited as a circuit of {size}"));
        let (file, digest) = (file.to_string(), audit.digest().to_string());
        let fields = json!({ "file": file, "latches": latches, "gates": gates, "digest": digest });
        report.field("controller", fields);
        Ok(())
    }
}

/// The verdict on what a synthesis tool has said.
pub(super) struct Judged {
    verdict: Verdict,
    /// The tool's word, if it gave no controller.
    word: Option<bool>,
    has_open_outputs: bool,
}

impl Judged {
    /// With `may_omit`, the word `REALIZABLE` needs no controller.
    pub(super) fn of(
        specification: &mut Specification,
        reply: Reply,
        may_omit: bool,
        limits: &Limits,
    ) -> Result<(Judged, Verified), Error> {
        let (word, has_open_outputs) = match reply {
            Reply::Word { realizable } => (Some(realizable), false),
            Reply::Controller { has_open_outputs, .. } => (None, has_open_outputs),
        };
        let (verdict, verified) = specification.judge(reply, limits)?;
        let verdict =
            if may_omit && verdict == Verdict::Incomplete { Verdict::Correct } else { verdict };
        Ok((Judged { verdict, word, has_open_outputs }, verified))
    }

    pub(super) fn describe(&self, report: &mut Report) -> Verdict {
        if let Some(realizable) = self.word {
            report.line(
                "answer",
                if realizable { "REALIZABLE, with no controller" } else { "UNREALIZABLE" },
            );
        }
        if self.has_open_outputs {
            report.line("machine", "it leaves outputs open; each is read as false where it may be");
        }
        report.field("open_outputs", self.has_open_outputs);
        report.field("verdict", self.verdict.name());
        self.verdict
    }
}
