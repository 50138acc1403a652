//! Results as text, JSON, Markdown and JUnit XML. Nothing here knows a game.
//!
//! Users' text is escaped where a form is written, so that no caller can forget to.

pub(crate) mod html;
pub(crate) mod junit;
mod status;
mod words;

pub(crate) use status::Status;
pub(crate) use words::{clipped, count, list};

use crate::Error;
use crate::checker::{Verified, visible};
use serde_json::{Map, Value, json};
use std::fmt;
use std::path::Path;
use std::sync::OnceLock;

/// Whether this process prints JSON. The command line sets it once.
pub(crate) static AS_JSON: OnceLock<bool> = OnceLock::new();

/// Room for this many fields spares a small job the growth of their table.
const USUAL_FIELDS: usize = 14;

/// A verdict line, labelled lines below it, and the same facts as JSON fields.
pub(crate) struct Report {
    status: Status,
    verdict: &'static str,
    headline: String,
    lines: Vec<(String, String)>,
    /// The lines that say what the result rests on, which come last.
    footer: Vec<(String, String)>,
    fields: Map<String, Value>,
}

/// All that a command prints, in both forms, and how it ends.
pub(crate) struct Printout {
    pub status: Status,
    pub text: String,
    pub json: Value,
}

impl Report {
    /// The statement in words, what `describe` adds, the rules used and the digest. A report of
    /// a result can be made in no other way.
    pub(crate) fn verified(verified: &Verified, describe: impl FnOnce(&mut Report)) -> Report {
        let mut report = Report::new(Status::Proved, "verified", verified.statement());
        describe(&mut report);
        let (rules, digest) = (verified.rules(), verified.digest().to_string());
        report.footer.push(("rules".into(), rules.join(", ")));
        report.footer.push(("statement".into(), digest.clone()));
        report.field("statement", report.headline.clone());
        report.field("digest", digest);
        report.field("rules", rules);
        report
    }

    /// A report that claims nothing.
    pub(crate) fn of_failure(error: &Error) -> Report {
        let reason = match error {
            Error::Input(error) => error.to_string(),
            Error::Undecided(stop) => stop.to_string(),
            Error::Rejected(rejection) => format!("{}: {}", rejection.rule, rejection.detail),
        };
        let mut report = Report::new(Status::of(error), Status::of(error).word(), &reason);
        if let Error::Rejected(rejection) = error {
            report.field("rule", rejection.rule.name());
        }
        report.field("reason", reason);
        report
    }

    /// Facts computed straight from the input, with no certificate.
    pub(crate) fn computed(headline: impl fmt::Display) -> Report {
        Report::new(Status::Proved, "computed", headline)
    }

    /// A report under a verdict of the caller's own.
    pub(crate) fn new(
        status: Status,
        verdict: &'static str,
        headline: impl fmt::Display,
    ) -> Report {
        let mut fields = Map::with_capacity(USUAL_FIELDS);
        fields.insert("status".into(), verdict.into());
        let headline = headline.to_string();
        Report { status, verdict, headline, lines: vec![], footer: vec![], fields }
    }

    /// Replaces the word that the text form begins with. The JSON `status` stays.
    pub(crate) fn retitle(&mut self, word: &'static str) {
        self.verdict = word;
    }

    /// Puts what the user asked, which the statement implies, before it in the text form.
    pub(crate) fn lead_with(&mut self, answer: impl fmt::Display) {
        self.headline = format!("{answer}: {}", self.headline);
    }

    /// Gives the whole statement in place of its abridged words and lines.
    pub(crate) fn spell_out(&mut self, verified: &Verified) {
        let whole = format!("{:#}", verified.statement());
        let mut lines = whole.lines().map(str::trim_start);
        self.headline = lines.next().unwrap_or_default().into();
        self.lines = lines.map(|line| (String::new(), line.into())).collect();
        self.field("statement", whole);
    }

    /// Adds a line to the text form.
    pub(crate) fn line(&mut self, label: &str, text: impl fmt::Display) {
        self.lines.push((label.into(), text.to_string()));
    }

    /// Adds a field to the JSON form.
    pub(crate) fn field(&mut self, name: &str, value: impl Into<Value>) {
        self.fields.insert(name.into(), value.into());
    }

    /// Adds a field that is too large to build unless JSON is printed.
    pub(crate) fn field_with(&mut self, name: &str, value: impl FnOnce() -> Value) {
        if AS_JSON.get() != Some(&false) {
            self.field(name, value());
        }
    }

    /// Makes the exit status 1 unless what the user asked about holds.
    pub(crate) fn require(&mut self, holds: bool) {
        if !holds {
            self.status = self.status.and(Status::Refuted);
        }
    }

    /// Records how `--expect` came out.
    pub(crate) fn expectation(&mut self, expected: impl fmt::Display, is_met: bool) {
        self.field("expected", expected.to_string());
        self.field("as_expected", is_met);
        if !is_met {
            self.line("expected", format!("{expected}, which is refuted"));
        }
        self.require(is_met);
    }

    /// The status and the JSON form, which leaves the text form.
    pub(crate) fn take_json(&mut self) -> (Status, Value) {
        (self.status, std::mem::take(&mut self.fields).into())
    }

    /// Names the file that the report is about.
    pub(crate) fn about_file(mut self, file: &Path) -> Report {
        self.line("file", file.display());
        self.field("file", file.display().to_string());
        self
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}  {}", self.verdict, visible(&self.headline))?;
        for (label, text) in self.lines.iter().chain(&self.footer) {
            write!(f, "\n  {:<10} {}", visible(label), visible(text))?;
        }
        Ok(())
    }
}

impl From<Report> for Printout {
    fn from(mut report: Report) -> Printout {
        let (status, json) = report.take_json();
        Printout { status, text: report.to_string(), json }
    }
}

impl Printout {
    /// The result for each of several files: in JSON, a list under `key` beside the status of all.
    pub(crate) fn of_files(
        key: &str,
        results: impl IntoIterator<Item = (impl AsRef<Path>, Result<Report, Error>)>,
    ) -> Printout {
        let (mut status, mut texts, mut objects) = (Status::Proved, Vec::new(), Vec::new());
        for (file, result) in results {
            let report = result.unwrap_or_else(|error| Report::of_failure(&error));
            let one = Printout::from(report.about_file(file.as_ref()));
            status = status.and(one.status);
            texts.push(one.text);
            objects.push(one.json);
        }
        let mut json = json!({ "status": status.word() });
        json[key] = objects.into();
        Printout { status, text: texts.join("\n"), json }
    }
}
