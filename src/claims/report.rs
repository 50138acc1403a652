//! The outcome of judging ledgers, as plain data for any renderer.
//!
//! Names, statements and citations are the user's text, which a renderer must escape.

use crate::evidence::Attested;
use crate::report::{Status, count};
use serde_json::{Map, Value};
use std::collections::BTreeSet;

/// What a report rests on besides the checker, whatever its claims.
pub(crate) const COVERAGE: &str =
    "coverage (that the instances make up each range, and the logic and arithmetic that join them)";

/// In words, a counterexample comes with this many of the statements that it rests on.
const STATEMENTS: usize = 2;

/// Every claim of the ledgers, in their order.
#[derive(Clone, Debug)]
pub(crate) struct LedgerReport {
    pub entries: Vec<ClaimResult>,
    /// What is wrong with the bundle that was checked: one line for each file.
    pub faults: Vec<String>,
    /// The number of certificates in the bundle that was checked or written.
    pub certificates: Option<usize>,
}

/// One claim and the evidence for it.
#[derive(Clone, Debug)]
pub(crate) struct ClaimResult {
    pub name: String,
    pub game: &'static str,
    pub ledger: String,
    pub grade: Grade,
    /// What it means for the run: `Proved` if it holds, or is refuted and known to be false.
    pub status: Status,
    pub known_false: bool,
    /// The author's words, which nothing checks.
    pub statement: Option<String>,
    pub citation: Option<String>,
    /// What was evaluated, part by part.
    pub formulas: Vec<String>,
    /// The values of the parameters. Empty if there is none.
    pub range: String,
    /// The theorem of this program's Lean library that proves this very claim.
    pub lean: Option<String>,
    /// How many instances met the hypotheses. A family counts as one.
    pub instances: u64,
    /// How many of them are families, each of infinitely many positions.
    pub families: u64,
    /// How many instances fail, unless infinitely many do.
    pub failures: Option<u64>,
    /// The smallest of those that fail, smallest first.
    pub counterexamples: Vec<Example>,
    /// The smallest of those that hold, if the claim asks for a witness.
    pub witnesses: Vec<Example>,
    pub unsettled: Vec<Unsettled>,
    /// The checker's rules that the certificates rest on.
    pub rules: BTreeSet<&'static str>,
    /// The figures used that are computed outside the checker.
    pub derived: BTreeSet<&'static str>,
    /// The columns of its tables that are not read.
    pub ignored_columns: Vec<String>,
    pub notes: Vec<String>,
}

/// How strong the evidence is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    Certified,
    Proved,
    Bounded,
    Tested,
    Refuted,
    Undecided,
}

/// One instance.
#[derive(Clone, Debug)]
pub(crate) struct Example {
    pub parameters: Map<String, Value>,
    /// The parameters in words. Empty if there is none.
    pub label: String,
    pub evidence: Vec<Attested>,
    pub witness: Option<String>,
}

/// An instance that is neither shown to hold nor to fail.
#[derive(Clone, Debug)]
pub(crate) struct Unsettled {
    pub label: String,
    pub obstacle: Obstacle,
    pub reason: String,
    /// Which limit, if the obstacle is one.
    pub cause: crate::Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Limit,
    Missing,
    Rejected,
    Mistake,
}

impl Grade {
    pub(crate) const ALL: [Grade; 6] = [
        Grade::Certified,
        Grade::Proved,
        Grade::Bounded,
        Grade::Tested,
        Grade::Refuted,
        Grade::Undecided,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Grade::Certified => "certified",
            Grade::Proved => "proved",
            Grade::Bounded => "bounded",
            Grade::Tested => "tested",
            Grade::Refuted => "refuted",
            Grade::Undecided => "undecided",
        }
    }

    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Grade::Certified => "checked certificates prove the whole statement",
            Grade::Proved => {
                "a Lean theorem proves the whole statement, and the stated range was run too"
            }
            Grade::Bounded => {
                "each instance in the stated range is certified; the rest is not claimed"
            }
            Grade::Tested => "it held on each instance, but not each has a certificate",
            Grade::Refuted => "an instance fails",
            Grade::Undecided => "a limit was reached, or a certificate is missing",
        }
    }
}

impl Obstacle {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Obstacle::Limit => "undecided",
            Obstacle::Missing => "missing",
            Obstacle::Rejected => "rejected",
            Obstacle::Mistake => "error",
        }
    }

    pub(super) fn status(self) -> Status {
        match self {
            Obstacle::Limit => Status::Undecided,
            Obstacle::Missing | Obstacle::Rejected => Status::Refuted,
            Obstacle::Mistake => Status::BadInput,
        }
    }
}

impl LedgerReport {
    pub(crate) fn status(&self) -> Status {
        let bundle = if self.faults.is_empty() { Status::Proved } else { Status::Refuted };
        self.entries.iter().map(|entry| entry.status).fold(bundle, Status::and)
    }

    /// All that the report rests on outside the trusted base.
    pub(crate) fn outside_trusted_base(&self) -> Vec<&'static str> {
        let derived = BTreeSet::from_iter(self.entries.iter().flat_map(|entry| &entry.derived));
        let mut outside =
            Vec::from_iter([COVERAGE].into_iter().chain(derived.into_iter().copied()));
        let any = |grade| self.entries.iter().any(|entry| entry.grade == grade);
        outside.extend(any(Grade::Tested).then_some("all of each tested claim"));
        outside.extend(
            any(Grade::Proved).then_some("the Lean theorems, which this run does not replay"),
        );
        outside
    }

    /// The count of each status, in words.
    pub(crate) fn summary(&self) -> String {
        let counts = Grade::ALL.into_iter().filter_map(|grade| {
            let count = self.entries.iter().filter(|entry| entry.grade == grade).count();
            (count > 0).then(|| format!("{count} {}", grade.name()))
        });
        let claims = count(self.entries.len(), "claim", "claims");
        let unexpected = self.entries.iter().filter(|e| e.status != Status::Proved).count();
        let verdict = match (unexpected, self.faults.len()) {
            (0, 0) => "all as expected".into(),
            (0, _) => "the bundle is faulty".into(),
            _ => format!("{unexpected} not as expected"),
        };
        format!("{claims}: {}; {verdict}", counts.collect::<Vec<_>>().join(", "))
    }
}

impl ClaimResult {
    /// The number of instances, or `infinite`.
    pub(crate) fn extent(&self) -> String {
        if self.families > 0 { "infinite".into() } else { self.instances.to_string() }
    }

    /// What a reader must know beyond the status, as labelled lines. At most `shown`
    /// counterexamples, and as many unsettled instances, are spelt out.
    pub(crate) fn details(&self, shown: usize) -> Vec<(&'static str, String)> {
        let mut lines = Vec::new();
        for case in self.counterexamples.iter().take(shown) {
            let says = case.evidence.iter().take(STATEMENTS).map(|evidence| match &evidence.file {
                Some(file) => format!("{} ({file})", evidence.says),
                None => evidence.says.clone(),
            });
            let more = case.evidence.len().checked_sub(STATEMENTS).filter(|more| *more > 0);
            let says: Vec<_> = says.chain(more.map(|more| format!("and {more} more"))).collect();
            let says = says.join("; ");
            let says = if says.is_empty() { "by evaluation, with no certificate" } else { &says };
            lines.push(("counterexample", labelled(&case.label, says)));
        }
        match self.failures.map(|failures| failures.saturating_sub(lines.len() as u64)) {
            Some(0) if self.families > 0 && !lines.is_empty() && self.unsettled.is_empty() => {
                lines.push(("note", "there is no other counterexample".into()));
            }
            Some(0) => {}
            Some(more) => lines.push(("note", format!("{more} more instances fail"))),
            None => lines.push(("note", "infinitely many instances fail".into())),
        }
        let unsettled = self.unsettled.iter().take(shown);
        lines.extend(
            unsettled.map(|open| (open.obstacle.name(), labelled(&open.label, &open.reason))),
        );
        if let Some(more @ 1..) = self.unsettled.len().checked_sub(shown) {
            lines.push((
                "note",
                format!("{more} more instances are not settled; --json names each"),
            ));
        }
        if !self.ignored_columns.is_empty() {
            lines.push(("not read", self.ignored_columns.join(", ")));
        }
        lines.extend(self.notes.iter().map(|note| ("note", note.clone())));
        lines
    }
}

fn labelled(label: &str, text: &str) -> String {
    if label.is_empty() { text.into() } else { format!("{label}: {text}") }
}
