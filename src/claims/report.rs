//! The outcome of judging ledgers, as plain data for any renderer.
//!
//! Names, statements and citations are the user's text, which a renderer must escape.

use super::Game;
use crate::checker::Digest;
use serde_json::{Map, Value};

/// What a report rests on besides the checker, whatever its claims.
pub(crate) const COVERAGE: &str =
    "coverage (that the instances make up each range, and the logic and arithmetic that join them)";

/// In words, a counterexample comes with this many of the statements that it rests on.
const STATEMENTS: usize = 2;

/// Every claim of the ledgers, in their order.
#[derive(Clone, Debug)]
pub(crate) struct Report {
    pub entries: Vec<Entry>,
    /// What is wrong with the bundle that was checked: one line for each file.
    pub faults: Vec<String>,
    /// The number of certificates in the bundle that was checked or written.
    pub certificates: Option<usize>,
}

/// One claim and the evidence for it.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub name: String,
    pub game: Game,
    pub ledger: String,
    pub status: Status,
    pub standing: Standing,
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
    pub counterexamples: Vec<Case>,
    /// The smallest of those that hold, if the claim asks for a witness.
    pub witnesses: Vec<Case>,
    pub unsettled: Vec<Unsettled>,
    /// The checker's rules that the certificates rest on.
    pub rules: Vec<&'static str>,
    /// The figures used that are computed outside the checker.
    pub derived: Vec<&'static str>,
    /// The columns of its tables that are not read.
    pub ignored_columns: Vec<String>,
    pub notes: Vec<String>,
}

/// How strong the evidence is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Certified,
    Proved,
    Bounded,
    Tested,
    Refuted,
    Undecided,
}

/// What a claim means for the run. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// It holds, or is refuted and marked as known to be false.
    AsExpected,
    Undecided,
    /// It is refuted, or holds though marked as false, or its evidence is missing or rejected.
    Failed,
    /// It has no meaning, or no instance.
    Mistaken,
}

/// One instance.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub parameters: Map<String, Value>,
    /// The parameters in words. Empty if there is none.
    pub label: String,
    pub evidence: Vec<Evidence>,
    pub witness: Option<String>,
}

/// A verified statement.
#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    pub says: String,
    pub digest: Digest,
    /// Its certificate, if that is on disk.
    pub file: Option<String>,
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

impl Status {
    pub(crate) const ALL: [Status; 6] = [
        Status::Certified,
        Status::Proved,
        Status::Bounded,
        Status::Tested,
        Status::Refuted,
        Status::Undecided,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Status::Certified => "certified",
            Status::Proved => "proved",
            Status::Bounded => "bounded",
            Status::Tested => "tested",
            Status::Refuted => "refuted",
            Status::Undecided => "undecided",
        }
    }

    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Status::Certified => "checked certificates prove the whole statement",
            Status::Proved => {
                "a Lean theorem proves the whole statement, and the stated range was run too"
            }
            Status::Bounded => {
                "each instance in the stated range is certified; the rest is not claimed"
            }
            Status::Tested => "it held on each instance, but not each has a certificate",
            Status::Refuted => "an instance fails",
            Status::Undecided => "a limit was reached, or a certificate is missing",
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

    pub(super) fn standing(self) -> Standing {
        match self {
            Obstacle::Limit => Standing::Undecided,
            Obstacle::Missing | Obstacle::Rejected => Standing::Failed,
            Obstacle::Mistake => Standing::Mistaken,
        }
    }
}

impl Report {
    pub(crate) fn standing(&self) -> Standing {
        let bundle = if self.faults.is_empty() { Standing::AsExpected } else { Standing::Failed };
        self.entries.iter().map(|entry| entry.standing).fold(bundle, Ord::max)
    }

    /// All that the report rests on outside the trusted base.
    pub(crate) fn outside_trusted_base(&self) -> Vec<&'static str> {
        let mut outside: Vec<_> =
            self.entries.iter().flat_map(|entry| entry.derived.clone()).collect();
        outside.sort_unstable();
        outside.dedup();
        outside.insert(0, COVERAGE);
        let any = |status| self.entries.iter().any(|entry| entry.status == status);
        outside.extend(any(Status::Tested).then_some("all of each tested claim"));
        outside.extend(
            any(Status::Proved).then_some("the Lean theorems, which this run does not replay"),
        );
        outside
    }

    /// The count of each status, in words.
    pub(crate) fn summary(&self) -> String {
        let counts = Status::ALL.into_iter().filter_map(|status| {
            let count = self.entries.iter().filter(|entry| entry.status == status).count();
            (count > 0).then(|| format!("{count} {}", status.name()))
        });
        let claims = if self.entries.len() == 1 { "claim" } else { "claims" };
        let unexpected = self.entries.iter().filter(|e| e.standing != Standing::AsExpected).count();
        let verdict = match (unexpected, self.faults.len()) {
            (0, 0) => "all as expected".into(),
            (0, _) => "the bundle is faulty".into(),
            _ => format!("{unexpected} not as expected"),
        };
        format!(
            "{} {claims}: {}; {verdict}",
            self.entries.len(),
            counts.collect::<Vec<_>>().join(", ")
        )
    }
}

impl Entry {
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
