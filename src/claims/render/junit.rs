//! JUnit XML: a suite for each ledger, and a test for each claim.

use crate::claims::report::{ClaimResult, LedgerReport};
use crate::report::Status;
use crate::report::junit::{self, Test};

const SHOWN: usize = 100;

impl LedgerReport {
    pub(crate) fn to_junit(&self) -> String {
        let suite = |entries: &[ClaimResult]| {
            (entries[0].ledger.clone(), entries.iter().map(test).collect())
        };
        let mut suites =
            Vec::from_iter(self.entries.chunk_by(|a, b| a.ledger == b.ledger).map(suite));
        if !self.faults.is_empty() {
            suites
                .push(("bundle".into(), self.faults.iter().map(|fault| failure(fault)).collect()));
        }
        junit::document("certamen claims", suites)
    }
}

fn test(entry: &ClaimResult) -> Test {
    let (grade, details) = (entry.grade.name(), entry.details(SHOWN));
    let detail = Vec::from_iter(details.iter().map(|(label, text)| format!("{label}: {text}")));
    Test {
        name: entry.name.clone(),
        class: entry.game.into(),
        status: entry.status,
        kind: grade,
        message: detail.first().cloned().unwrap_or(grade.into()),
        detail,
        properties: vec![
            ("status", grade.into()),
            ("instances", entry.extent()),
            ("range", entry.range.clone()),
        ],
    }
}

fn failure(fault: &str) -> Test {
    Test {
        name: fault.into(),
        class: "bundle".into(),
        status: Status::Refuted,
        kind: "faulty",
        message: fault.into(),
        detail: Vec::new(),
        properties: Vec::new(),
    }
}
