//! Specifications for a synthesis tool under test: extended HOA in, and SYNTCOMP's answer out.

mod case;

use super::Judgement;
use super::solver::{FailureKind, Graded, Protocol, SizeFlag};
use crate::parity::synthesis::{Finding, Reply, Specification, report};
use crate::parity::{Algorithm, Verdict};
use crate::report::count;
use crate::{Error, Limits};
use case::SmallSpecification;
use rand_chacha::ChaCha8Rng;

/// A witness spells out this many rounds. The saved certificate has all.
const LISTED: usize = 8;

pub(crate) struct Synthesis {
    /// Whether `REALIZABLE` needs no controller after it.
    pub winners_only: bool,
}

impl Protocol for Synthesis {
    type Case = SmallSpecification;

    const GAME: &'static str = "parity";
    const CASE_FILE: &'static str = "specification.ehoa";
    const EXHAUSTIVE: SizeFlag = SizeFlag { default: 1, most: 2 };
    const MAX_SIZE: SizeFlag = SizeFlag { default: 24, most: 10_000 };

    fn tiny(&self, size: usize) -> impl Iterator<Item = SmallSpecification> + Send {
        (1..=size).flat_map(SmallSpecification::all)
    }

    fn random(&self, size: usize, random: &mut ChaCha8Rng) -> SmallSpecification {
        SmallSpecification::random(size, random)
    }

    fn hard(&self, size: usize) -> Vec<SmallSpecification> {
        let members =
            |n: usize| [SmallSpecification::delay(n), SmallSpecification::divider((1 << n) + 1)];
        (1..=size.ilog2() as usize).flat_map(members).filter(|case| case.len() <= size).collect()
    }

    fn simpler(&self, case: &SmallSpecification) -> impl Iterator<Item = SmallSpecification> {
        case.simpler()
    }

    fn size(&self, case: &SmallSpecification) -> (Option<usize>, String) {
        (Some(case.len()), count(case.len(), "state", "states"))
    }

    fn input(&self, case: &SmallSpecification) -> String {
        case.to_string()
    }

    fn parse(&self, text: &str, limits: &Limits) -> Result<SmallSpecification, Error> {
        SmallSpecification::of(Specification::parse(text, limits)?.automaton())
    }

    fn flag(&self) -> Option<&'static str> {
        Some(if self.winners_only { "--synthesis=verdicts" } else { "--synthesis" })
    }

    fn judge(
        &self,
        case: &SmallSpecification,
        answer: &str,
        limits: &Limits,
    ) -> Result<Graded, Error> {
        // The specification is read from the very text that the tool was given.
        let mut specification = Specification::parse(&case.to_string(), limits)?;
        let reply = Reply::parse(answer.as_bytes(), specification.automaton(), limits)?;
        let (verdict, verified) = specification.judge(reply, limits)?;
        let run = Finding::of(&verified).and_then(Finding::counter_run);
        let (kind, fault) = match (verdict, &run) {
            (Verdict::Incomplete, _) if !self.winners_only => (
                FailureKind::Incomplete,
                "there is no controller; --synthesis=verdicts requires none".into(),
            ),
            (Verdict::Correct | Verdict::Incomplete, _) => {
                let passed = Judgement { certified: String::new(), fault: None, evidence: vec![] };
                return Ok((passed, FailureKind::Wrong));
            }
            (Verdict::Wrong, None) => (FailureKind::Wrong, verified.statement().to_string()),
            (Verdict::Wrong, Some(run)) => {
                let rounds = run.rounds.iter().take(LISTED);
                let rounds =
                    Vec::from_iter(rounds.map(|r| report::words(specification.automaton(), r)));
                let rest = if run.rounds.len() > LISTED { "; …" } else { "" };
                (FailureKind::Wrong, format!("{}: {}{rest}", report::fault(run), rounds.join("; ")))
            }
        };
        let mut judgement = Judgement { fault: Some(fault), ..self.solve(case, limits)? };
        judgement.evidence.splice(..0, run.map(|_| verified.into()));
        Ok((judgement, kind))
    }

    fn solve(&self, case: &SmallSpecification, limits: &Limits) -> Result<Judgement, Error> {
        let verified =
            Specification::parse(&case.to_string(), limits)?.solve(Algorithm::Auto, limits)?;
        let is_realizable = Finding::of(&verified).is_some_and(|found| found.claim.is_positive());
        let certified = if is_realizable { "REALIZABLE" } else { "UNREALIZABLE" }.into();
        Ok(Judgement { certified, fault: None, evidence: vec![verified.into()] })
    }
}
