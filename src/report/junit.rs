//! JUnit XML, the form in which CI systems display results.

use super::Status;
use crate::checker::visible;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

/// One result. Its kind, message and detail are written unless it is proved.
pub(crate) struct Test {
    pub name: String,
    pub class: String,
    pub status: Status,
    pub kind: &'static str,
    pub message: String,
    pub detail: Vec<String>,
    pub properties: Vec<(&'static str, String)>,
}

/// A document of named suites.
pub(crate) fn document(title: &str, suites: Vec<(String, Vec<Test>)>) -> String {
    let mut report = quick_junit::Report::new(title);
    for (name, tests) in suites {
        let mut suite = TestSuite::new(visible(&name));
        suite.add_test_cases(tests.into_iter().map(test_case));
        report.add_test_suite(suite);
    }
    report.to_string().expect("writing to memory cannot fail")
}

fn test_case(test: Test) -> TestCase {
    let mut status = match test.status {
        Status::Proved => TestCaseStatus::success(),
        Status::Refuted => TestCaseStatus::non_success(NonSuccessKind::Failure),
        // A skipped test would let a build pass on a claim that nothing supports.
        Status::Undecided | Status::BadInput => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    let detail = Vec::from_iter(test.detail.iter().map(|line| visible(line))).join("\n");
    status.set_type(test.kind).set_message(visible(&test.message)).set_description(detail);
    let mut case = TestCase::new(visible(&test.name), status);
    case.set_classname(visible(&test.class));
    for (name, value) in test.properties {
        case.add_property((name, visible(&value).as_str()));
    }
    case
}
