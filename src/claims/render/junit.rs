//! JUnit XML: a suite for each ledger, and a test for each claim.

use crate::Error;
use crate::checker::visible;
use crate::claims::report::{Entry, Report, Standing};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

const SHOWN: usize = 100;

impl Report {
    pub(crate) fn to_junit(&self) -> Result<String, Error> {
        let mut report = quick_junit::Report::new("certamen claims");
        for entries in self.entries.chunk_by(|a, b| a.ledger == b.ledger) {
            let mut suite = TestSuite::new(visible(&entries[0].ledger));
            suite.add_test_cases(entries.iter().map(test_case));
            report.add_test_suite(suite);
        }
        if !self.faults.is_empty() {
            let mut suite = TestSuite::new("bundle");
            let failure = || TestCaseStatus::non_success(NonSuccessKind::Failure);
            suite.add_test_cases(
                self.faults.iter().map(|fault| TestCase::new(visible(fault), failure())),
            );
            report.add_test_suite(suite);
        }
        report.to_string().map_err(Error::input)
    }
}

fn test_case(entry: &Entry) -> TestCase {
    let mut status = match entry.standing {
        Standing::AsExpected => TestCaseStatus::success(),
        Standing::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        // A skipped test would let a build pass on a claim that nothing supports.
        Standing::Undecided | Standing::Mistaken => {
            TestCaseStatus::non_success(NonSuccessKind::Error)
        }
    };
    let details = entry
        .details(SHOWN)
        .into_iter()
        .map(|(label, text)| format!("{label}: {}", visible(&text)));
    let details: Vec<String> = details.collect();
    status.set_type(entry.status.name()).set_description(details.join("\n"));
    status.set_message(details.first().map_or(entry.status.name(), String::as_str));
    let mut case = TestCase::new(visible(&entry.name), status);
    case.set_classname(entry.game.name());
    case.add_property(("status", entry.status.name()));
    case.add_property(("instances", entry.extent().as_str()));
    case.add_property(("range", visible(&entry.range).as_str()));
    case
}
