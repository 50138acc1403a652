//! A result as text and as JSON. A report of a result can only be made from a [`Verified`].

use crate::checker::{Statement, Verified, visible};
use crate::{Error, Limits, domineering, parity, sylver};
use serde_json::{Map, Value};
use std::fmt;

/// A verdict line, labelled lines below it, and the same facts as JSON fields.
pub(crate) struct Report {
    verdict: &'static str,
    headline: String,
    lines: Vec<(String, String)>,
    /// The lines that say what the result rests on, which come last.
    footer: Vec<(String, String)>,
    fields: Map<String, Value>,
}

impl Report {
    /// The statement in words, its game's fields, the rules used and the digest.
    pub(crate) fn of(verified: &Verified) -> Report {
        let mut report = Report::new("verified", verified.statement());
        match verified.statement() {
            Statement::Parity(statement) => parity::report::describe(statement, &mut report),
            Statement::Sylver(statement) => sylver::report::describe(statement, &mut report),
            Statement::Domineering(statement) => {
                domineering::report::describe(statement, &mut report);
            }
        }
        report.footer.push(("rules".into(), verified.rules().join(", ")));
        report.footer.push(("statement".into(), verified.digest().to_string()));
        report.field("statement", verified.statement().to_string());
        report.field("digest", verified.digest().to_string());
        report.field("rules", verified.rules());
        report
    }

    /// A report that claims nothing.
    pub(crate) fn of_failure(error: &Error) -> Report {
        let mut report = match error {
            Error::Input(error) => Report::new("error", error),
            Error::Undecided(reason) => Report::new("undecided", reason),
            Error::Rejected(rejection) => {
                let headline = format!("{}: {}", rejection.rule, rejection.detail);
                let mut report = Report::new("rejected", headline);
                report.field("rule", rejection.rule.name());
                report
            }
        };
        report.field("reason", report.headline.clone());
        report
    }

    /// Facts computed straight from the input, with no certificate.
    pub(crate) fn computed(headline: impl fmt::Display) -> Report {
        Report::new("computed", headline)
    }

    fn new(verdict: &'static str, headline: impl fmt::Display) -> Report {
        let fields = Map::from_iter([("status".into(), verdict.into())]);
        Report { verdict, headline: headline.to_string(), lines: vec![], footer: vec![], fields }
    }

    /// Replaces the word that the text form begins with. The JSON `status` stays.
    pub(crate) fn retitle(&mut self, word: &'static str) {
        self.verdict = word;
    }

    /// Adds a line to the text form.
    pub(crate) fn line(&mut self, label: &str, text: impl fmt::Display) {
        self.lines.push((label.into(), text.to_string()));
    }

    /// Adds a field to the JSON form.
    pub(crate) fn field(&mut self, name: &str, value: impl Into<Value>) {
        self.fields.insert(name.into(), value.into());
    }

    pub(crate) fn into_json(self) -> Value {
        Value::Object(self.fields)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}  {}", self.verdict, visible(&self.headline))?;
        let mut lines = self.lines.iter().chain(&self.footer);
        lines
            .try_for_each(|(label, text)| write!(f, "\n  {:<10} {}", visible(label), visible(text)))
    }
}

/// Whether a statement is about the game, position or board that the user names.
pub(crate) fn is_about(
    statement: &Statement,
    subject: &str,
    limits: &Limits,
) -> Result<bool, Error> {
    let is_typed = || sylver::parse(subject).is_ok() || domineering::Board::parse(subject).is_ok();
    match statement {
        Statement::Parity(_) if !std::path::Path::new(subject).exists() && is_typed() => Ok(false),
        Statement::Parity(statement) => parity::report::is_about(statement, subject, limits),
        Statement::Sylver(statement) => sylver::report::is_about(statement, subject, limits),
        Statement::Domineering(statement) => {
            domineering::report::is_about(statement, subject, limits)
        }
    }
}
