//! The result of auditing a table, as text, JSON, CSV and JUnit XML.

use crate::audit::{AuditForms, quoted};
use crate::checker::visible;
use crate::report::junit::{self, Test};
use crate::report::{Printout, Status, count};
use serde_json::{Value, json};
use std::{fmt, io};

pub(crate) struct TableReport {
    pub(super) game: &'static str,
    /// What the game calls the subject of a row.
    pub(super) subject: &'static str,
    pub(super) name: String,
    pub(super) rows: Vec<RowResult>,
    /// The headers of the columns that were not read.
    pub(super) ignored: Vec<String>,
}

pub(super) struct RowResult {
    pub line: usize,
    pub subject: String,
    pub claimed: String,
    pub status: Status,
    /// Empty while the row is undecided.
    pub certified: String,
    /// What is false, or why the row is undecided.
    pub reason: String,
    pub digests: Vec<String>,
    pub certificates: Vec<String>,
}

impl RowResult {
    fn comparison(&self) -> Vec<String> {
        let second = match self.status {
            Status::Undecided => format!("reason     {}", self.reason),
            _ => format!("certified  {}", self.certified),
        };
        vec![format!("claimed    {}", self.claimed), second]
    }
}

fn word(status: Status) -> &'static str {
    match status {
        Status::Proved => "correct",
        Status::Refuted => "wrong",
        _ => "undecided",
    }
}

impl TableReport {
    fn counts(&self) -> [usize; 3] {
        [Status::Proved, Status::Refuted, Status::Undecided]
            .map(|status| self.rows.iter().filter(|row| row.status == status).count())
    }

    pub(crate) fn audited(&self) -> AuditForms {
        let status = self.rows.iter().map(|row| row.status).fold(Status::Proved, Status::and);
        let printout = Printout { status, text: self.to_string(), json: self.json(status) };
        AuditForms { printout, junit: self.junit() }
    }

    fn json(&self, status: Status) -> Value {
        let row = |row: &RowResult| {
            json!({
                "line": row.line,
                "verdict": word(row.status),
                self.subject: row.subject,
                "claimed": row.claimed,
                "certified": Some(&row.certified).filter(|text| !text.is_empty()),
                "reason": Some(&row.reason).filter(|text| !text.is_empty()),
                "digests": row.digests,
                "certificates": row.certificates,
            })
        };
        let [correct, wrong, undecided] = self.counts();
        json!({
            "status": word(status),
            "game": self.game,
            "table": self.name,
            "correct": correct,
            "wrong": wrong,
            "undecided": undecided,
            "ignored_columns": self.ignored,
            "rows": Vec::from_iter(self.rows.iter().map(row)),
        })
    }

    fn junit(&self) -> String {
        let suite = format!("{} audit {}", self.game, self.name);
        let test = |row: &RowResult| Test {
            name: format!("line {}: {}", row.line, row.subject),
            class: suite.clone(),
            status: row.status,
            kind: word(row.status),
            message: row.reason.clone(),
            detail: row.comparison(),
            properties: Vec::new(),
        };
        let tests = self.rows.iter().map(test).collect();
        junit::document("certamen", vec![(suite, tests)])
    }

    pub(crate) fn csv(&self, out: &mut dyn io::Write) -> io::Result<()> {
        // A spreadsheet that splits at semicolons must not find the start of a cell within one.
        let mut builder = csv::WriterBuilder::new();
        let mut writer = builder.quote_style(csv::QuoteStyle::NonNumeric).from_writer(out);
        writer.write_record(["line", "verdict", "subject", "claimed", "certified", "reason"])?;
        for RowResult { line, status, subject, claimed, certified, reason, .. } in &self.rows {
            let cells = [&line.to_string(), word(*status), subject, claimed, certified, reason];
            writer.write_record(cells.map(inert))?;
        }
        writer.flush()
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn inert(cell: &str) -> String {
    let guard = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", visible(cell))
}

impl fmt::Display for TableReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows.iter().filter(|row| row.status != Status::Proved) {
            write!(f, "{}  line {}, {}", word(row.status), row.line, visible(&row.subject))?;
            if row.status == Status::Refuted {
                write!(f, ": {}", row.reason)?;
            }
            writeln!(f, "\n  {}", row.comparison().join("\n  "))?;
            for path in &row.certificates {
                writeln!(f, "  saved      {}", visible(path))?;
            }
        }
        let [correct, wrong, undecided] = self.counts();
        let (name, rows) = (visible(&self.name), count(self.rows.len(), "row", "rows"));
        write!(f, "{name}: {rows}, {correct} correct, {wrong} wrong, {undecided} undecided")?;
        if !self.ignored.is_empty() {
            let ignored = Vec::from_iter(self.ignored.iter().map(|title| quoted(title)));
            write!(f, "\n  not read   {}", ignored.join(", "))?;
        }
        Ok(())
    }
}
