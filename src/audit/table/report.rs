//! The result of auditing a table, as text, JSON, CSV and JUnit XML.

use crate::audit::junit::{self, Mark};
use crate::audit::{Verdict, counted, quoted};
use crate::checker::visible;
use serde_json::{Value, json};
use std::{fmt, io};

pub(crate) struct Report {
    pub(super) game: &'static str,
    pub(super) name: String,
    pub(super) lines: Vec<Line>,
    /// The headers of the columns that were not read.
    pub(super) ignored: Vec<String>,
}

/// The result of one row.
pub(super) struct Line {
    pub number: usize,
    pub subject: String,
    pub claimed: String,
    pub verdict: Verdict,
    /// Empty while the row is undecided.
    pub certified: String,
    /// What is false, or why the row is undecided.
    pub detail: String,
    pub digests: Vec<String>,
    pub certificates: Vec<String>,
}

impl Line {
    pub(super) fn new(number: usize, subject: String, claimed: String) -> Line {
        Line {
            number,
            subject,
            claimed,
            verdict: Verdict::Undecided,
            certified: String::new(),
            detail: String::new(),
            digests: Vec::new(),
            certificates: Vec::new(),
        }
    }

    fn comparison(&self) -> String {
        let certified = format!("certified  {}", self.certified);
        let last = if self.certified.is_empty() {
            &format!("reason     {}", self.detail)
        } else {
            &certified
        };
        format!("claimed    {}\n{last}", self.claimed)
    }
}

fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Correct => "correct",
        Verdict::Wrong => "wrong",
        Verdict::Undecided => "undecided",
    }
}

impl Report {
    fn count(&self, verdict: Verdict) -> usize {
        self.lines.iter().filter(|line| line.verdict == verdict).count()
    }

    /// One wrong row makes the table wrong, whatever is undecided.
    pub(crate) fn verdict(&self) -> Verdict {
        let worst = [Verdict::Wrong, Verdict::Undecided].into_iter().find(|&v| self.count(v) > 0);
        worst.unwrap_or(Verdict::Correct)
    }

    pub(crate) fn json(&self) -> Value {
        let subject = if self.game == "sylver" { "position" } else { "board" };
        let row = |line: &Line| {
            json!({
                "line": line.number,
                "verdict": word(line.verdict),
                subject: line.subject,
                "claimed": line.claimed,
                "certified": Some(&line.certified).filter(|text| !text.is_empty()),
                "reason": Some(&line.detail).filter(|text| !text.is_empty()),
                "digests": line.digests,
                "certificates": line.certificates,
            })
        };
        json!({
            "status": word(self.verdict()),
            "game": self.game,
            "table": self.name,
            "correct": self.count(Verdict::Correct),
            "wrong": self.count(Verdict::Wrong),
            "undecided": self.count(Verdict::Undecided),
            "ignored_columns": self.ignored,
            "rows": Vec::from_iter(self.lines.iter().map(row)),
        })
    }

    pub(crate) fn junit(&self) -> String {
        let case = |line: &Line| {
            let message = line.detail.clone();
            let mark = match line.verdict {
                Verdict::Correct => Mark::Passed,
                Verdict::Wrong => {
                    Mark::Failed { kind: "wrong", message, detail: line.comparison() }
                }
                Verdict::Undecided => Mark::Skipped(message),
            };
            (format!("line {}: {}", line.number, line.subject), mark)
        };
        junit::document(&format!("{} audit {}", self.game, self.name), self.lines.iter().map(case))
    }

    pub(crate) fn csv(&self, out: &mut dyn io::Write) -> io::Result<()> {
        // A spreadsheet that splits at semicolons must not find the start of a cell within one.
        let mut builder = csv::WriterBuilder::new();
        let mut writer = builder.quote_style(csv::QuoteStyle::NonNumeric).from_writer(out);
        writer.write_record(["line", "verdict", "subject", "claimed", "certified", "reason"])?;
        for Line { number, verdict, subject, claimed, certified, detail, .. } in &self.lines {
            let cells = [&number.to_string(), word(*verdict), subject, claimed, certified, detail];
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

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in self.lines.iter().filter(|line| line.verdict != Verdict::Correct) {
            write!(f, "{}  line {}, {}", word(line.verdict), line.number, line.subject)?;
            if line.verdict == Verdict::Wrong {
                write!(f, ": {}", line.detail)?;
            }
            writeln!(f, "\n  {}", line.comparison().replace('\n', "\n  "))?;
            let mut certificates = line.certificates.iter();
            certificates.try_for_each(|path| writeln!(f, "  saved      {}", visible(path)))?;
        }
        let [correct, wrong, undecided] =
            [Verdict::Correct, Verdict::Wrong, Verdict::Undecided].map(|v| self.count(v));
        let (name, rows) = (visible(&self.name), counted(self.lines.len(), "row", "rows"));
        write!(f, "{name}: {rows}, {correct} correct, {wrong} wrong, {undecided} undecided")?;
        if !self.ignored.is_empty() {
            let ignored = Vec::from_iter(self.ignored.iter().map(|title| quoted(title)));
            write!(f, "\n  not read   {}", ignored.join(", "))?;
        }
        Ok(())
    }
}
