//! A finished job's report, with the proof or the other forms that go with it.

use crate::checker::Verified;
use crate::explain::{Explainer, View};
use crate::lemmas::Grounded;
use crate::report::{Printout, Report, Status};
use crate::{Error, Limits, files, store, subject};
use serde_json::Value;
use std::fmt::Display;
use std::path::Path;

/// The rows of a table in an explanation, as for `certamen show`.
const ROWS: usize = 20;

/// What the command line would print for a job.
pub struct Finding {
    status: Status,
    json: Value,
    /// It is put into words only when it is asked for, which a loop over small positions never does.
    text: Box<dyn Display + Send + Sync>,
    basis: Basis,
}

enum Basis {
    Proof(Box<Grounded>),
    /// A report on many cases has no one proof.
    Documents(Vec<Document>),
}

/// A report in one format, which is named by its extension.
pub(super) struct Document {
    pub format: &'static str,
    pub text: String,
}

impl From<Verified> for Finding {
    fn from(verified: Verified) -> Finding {
        Finding::of_solver(subject::report(&verified), verified)
    }
}

impl Finding {
    pub(super) fn of_solver(report: Report, verified: Verified) -> Finding {
        Finding::of_proof(report, Grounded { verified, lemmas: Vec::new(), bytes: None })
    }

    pub(super) fn of_proof(mut report: Report, proof: Grounded) -> Finding {
        let (status, json) = report.take_json();
        Finding { status, json, text: Box::new(report), basis: Basis::Proof(Box::new(proof)) }
    }

    pub(super) fn of_many(printout: Printout, documents: Vec<Document>) -> Finding {
        let Printout { status, text, json } = printout;
        Finding { status, json, text: Box::new(text), basis: Basis::Documents(documents) }
    }

    /// Whether the command would exit with status 0.
    pub fn is_ok(&self) -> bool {
        self.status == Status::Proved
    }

    /// The report as text.
    pub fn text(&self) -> String {
        self.text.to_string()
    }

    /// The report as a JSON object.
    pub fn json(&self) -> String {
        self.json.to_string()
    }

    /// One field of that object, as JSON.
    pub fn field(&self, name: &str) -> Option<String> {
        self.json.get(name).map(ToString::to_string)
    }

    /// The proof as `txt`, `svg`, `dot` or `html`, or a report on many cases in one of its formats.
    pub fn render(&self, format: &str, limits: &Limits) -> Result<String, Error> {
        let unknown =
            |known: &str| Error::input(format!("this is saved as {known}, not as .{format}"));
        let proof = match &self.basis {
            Basis::Proof(proof) => proof,
            Basis::Documents(_) if format == "json" => return Ok(self.json() + "\n"),
            Basis::Documents(_) if format == "txt" => return Ok(format!("{}\n", self.text())),
            Basis::Documents(documents) => {
                let own = documents.iter().find(|document| document.format == format);
                let known = documents.iter().map(|document| format!(".{}, ", document.format));
                let known = String::from_iter(known) + ".json or .txt";
                return own.map(|document| document.text.clone()).ok_or_else(|| unknown(&known));
            }
        };
        let view = View {
            from: None,
            line: None,
            rows: ROWS,
            size: None,
            page_size: None,
            command: "certamen play CERT".into(),
        };
        let explainer = || Explainer::new(proof, &view, limits);
        match format {
            "txt" => explainer().map(|both| format!("{}\n{}", both.verdict(), both.strategy())),
            "svg" => explainer()?.svg(None, limits),
            "dot" => explainer()?.dot(limits),
            "html" => explainer()?.html(limits),
            _ => Err(unknown(".cert, .json, .svg, .dot, .html or .txt")),
        }
    }

    /// Writes the certificate, or else what [`Finding::render`] gives, as the name's extension says.
    pub fn save(&self, path: &Path, limits: &Limits) -> Result<(), Error> {
        let format = files::format_of(path);
        match (&self.basis, format.as_str()) {
            (Basis::Proof(proof), "cert" | "json" | "") => {
                store::save(proof.verified.certificate(), path)
            }
            _ => {
                let text = self.render(&format, limits).map_err(|e| e.within(path.display()))?;
                files::write(path, text.as_bytes())
            }
        }
    }
}
