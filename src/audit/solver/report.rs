//! The result of testing a solver, as text, JSON and JUnit XML.

use super::{Bench, Protocol, Shrunk};
use crate::Error;
use crate::audit::AuditForms;
use crate::report::junit::{self, Test};
use crate::report::{Printout, Report, Status, count};
use serde_json::{Value, json};

/// A report shows this many lines of a case or an output, and this many characters of each.
const SHOWN_LINES: usize = 16;
const SHOWN_CHARACTERS: usize = 400;

/// The cases of one stage: tiny, random, hard or replayed.
pub(super) struct StageCount {
    pub name: &'static str,
    pub passed: usize,
    /// For each case that certamen could not decide, why not.
    pub undecided: Vec<String>,
}

impl<P: Protocol> Bench<'_, P> {
    /// `stopped` says why the run ended before its budget did.
    pub(super) fn report(
        &self,
        stages: &[StageCount],
        stopped: Option<String>,
        shrunk: Option<Shrunk<P::Case>>,
    ) -> AuditForms {
        let passed = stages.iter().map(|stage| stage.passed).sum();
        let undecided = Vec::from_iter(stages.iter().flat_map(|stage| stage.undecided.clone()));
        let none_run = (passed == 0).then(|| "the budget allowed no case".into());
        let doubt =
            stopped.or(undecided.first().cloned()).or(none_run).filter(|_| shrunk.is_none());
        let cases = count(passed, "case", "cases");
        let bounded = format!("the solver is right on {cases}; nothing is claimed of others");
        let mut report = match (shrunk.as_ref().map(|shrunk| &shrunk.failure), &doubt) {
            (Some(failure), _) => {
                let headline = format!("{}: {}", failure.kind.name(), failure.witness);
                Report::new(Status::Refuted, "failed", headline)
            }
            (_, Some(doubt)) => {
                Report::new(Status::Undecided, "undecided", format!("{doubt}; {bounded}"))
            }
            _ => Report::new(Status::Proved, "passed", bounded),
        };
        let counts = |stage: &StageCount| {
            let StageCount { name, passed, undecided } = stage;
            json!({"stage": name, "passed": passed, "undecided": undecided.len()})
        };
        report.field("game", P::GAME);
        report.field("solver", self.plan.candidate.name());
        report.field("seed", self.plan.seed);
        report.field("passed", passed);
        report.field("undecided", undecided.len());
        report.field("stages", Vec::from_iter(stages.iter().map(counts)));
        report.field("reason", doubt.clone());
        let failure = shrunk.as_ref().map(|shrunk| self.describe(shrunk, &mut report));
        if failure.is_none() {
            let counts = stages.iter().map(|stage| format!("{} {}", stage.passed, stage.name));
            add_lines(&mut report, "cases", &Vec::from_iter(counts).join(", "));
        }
        report.field("failure", failure);
        report.line("seed", self.plan.seed);
        let printout = Printout::from(report);
        AuditForms { junit: self.junit(stages, doubt, shrunk, &printout.text), printout }
    }

    /// Saves a failure, adds its lines to the report, and gives it as JSON. A folder that cannot be
    /// written does not lose it.
    fn describe(&self, shrunk: &Shrunk<P::Case>, report: &mut Report) -> Value {
        let Shrunk { failure, number, stage, first_size, steps } = shrunk;
        let (input, (size, size_in_words)) =
            (self.protocol.input(&failure.case), self.protocol.size(&failure.case));
        let certified = failure.judgement.as_ref().map(|judgement| judgement.certified.as_str());
        let mut found = format!("case {number} ({stage}), {first_size}");
        if *steps > 0 {
            found += &format!("; shrunk in {} to {size_in_words}", count(*steps, "step", "steps"));
        }
        add_lines(report, "input", &excerpt(&input));
        add_lines(report, "answer", &excerpt(&failure.answer));
        add_lines(report, "stderr", &excerpt(&failure.stderr));
        add_lines(report, "certified", certified.unwrap_or_default());
        report.line("found", found);
        let saved = self.save(failure, &input);
        match &saved {
            Ok(saved) => {
                report.line("saved", &saved.folder);
                add_lines(report, "replay", &saved.replay);
            }
            Err(error) => report.line("not saved", error),
        }
        json!({
            "kind": failure.kind.name(),
            "witness": failure.witness,
            "input": input,
            "size": size,
            "answer": excerpt(&failure.answer),
            "stderr": failure.stderr,
            "certified": certified,
            "case": number,
            "stage": stage,
            "shrink_steps": steps,
            "folder": saved.as_ref().ok().map(|saved| &saved.folder),
            "certificates": saved.as_ref().map(|saved| &saved.certificates[..]).unwrap_or_default(),
            "replay": saved.as_ref().ok().map(|saved| &saved.replay),
            "not_saved": saved.as_ref().err().map(Error::to_string),
        })
    }

    /// One test for each stage, and one for the cases that were not reached.
    fn junit(
        &self,
        stages: &[StageCount],
        doubt: Option<String>,
        shrunk: Option<Shrunk<P::Case>>,
        text: &str,
    ) -> String {
        let suite = format!("{} test, seed {}", P::GAME, self.plan.seed);
        let test = |stage: &str, doubt: Option<String>| Test {
            name: format!("{stage} cases"),
            class: suite.clone(),
            status: if doubt.is_some() { Status::Undecided } else { Status::Proved },
            kind: "undecided",
            message: doubt.unwrap_or_default(),
            detail: text.lines().map(Into::into).collect(),
            properties: Vec::new(),
        };
        let finished = stages.iter().filter(|s| shrunk.as_ref().is_none_or(|f| f.stage != s.name));
        let mut tests =
            Vec::from_iter(finished.map(|s| test(s.name, s.undecided.first().cloned())));
        tests.extend(doubt.map(|doubt| test("remaining", Some(doubt))));
        tests.extend(shrunk.map(|Shrunk { failure, stage, .. }| Test {
            status: Status::Refuted,
            kind: failure.kind.name(),
            ..test(stage, Some(failure.witness))
        }));
        junit::document("certamen", vec![(suite, tests)])
    }
}

fn add_lines(report: &mut Report, mut label: &str, text: &str) {
    text.lines().for_each(|line| report.line(std::mem::take(&mut label), line));
}

fn excerpt(text: &str) -> String {
    let cut = |line: &str| match line.char_indices().nth(SHOWN_CHARACTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.into(),
    };
    let mut lines = text.trim().lines();
    let mut shown: Vec<String> = lines.by_ref().take(SHOWN_LINES).map(cut).collect();
    shown.extend(lines.next().map(|_| "…".into()));
    shown.join("\n")
}
