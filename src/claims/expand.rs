//! Expands ledgers into independent instances. Nothing is solved here.
//!
//! Each instance is evaluated as far as it can be without a solver. That settles many, and finds
//! the faults in a ledger's arithmetic before any time is spent on solving.

use super::evidence::Unsolved;
use super::instance::{self, Instance, Subject};
use super::language::{Datum, Elements, Halt, Scope};
use super::ledger::{Ledger, Part};
use super::sylver::FamilyClaim;
use super::tally::{Finding, Sample, Tally};
use super::{read, schedule};
use crate::expression::Mistake;
use crate::{Error, Limits};
use std::time::Duration;

/// The most values of its parameters that one part of a claim may have.
const MAX_ASSIGNMENTS: u64 = 10_000_000;
/// The most instances of one part that may need a solver.
const MAX_INSTANCES: usize = 1_000_000;
/// Where no rule covers a range with no end, this many of its values are tried.
const SAMPLE: u64 = 100;

/// The instances of some ledgers that need certificates, and what is known of the others.
/// The same ledgers give the same instances in the same order.
pub(crate) struct Plan<'a> {
    pub(super) ledgers: &'a [Ledger],
    pub(super) deep: bool,
    pub(super) instances: Vec<Instance<'a>>,
    /// For each claim of each ledger in turn, the instances that needed no solver.
    pub(super) settled: Vec<Tally>,
}

/// The expansion of one part, in progress.
struct Expansion<'a, 'b> {
    subject: Subject<'a>,
    deep: bool,
    limits: &'b Limits,
    assignments: u64,
    instances: Vec<Instance<'a>>,
    settled: Tally,
}

/// Expands every claim, or finds the first mistake. A part that meets a limit is undecided.
pub(crate) fn expand<'a>(
    ledgers: &'a [Ledger],
    deep: bool,
    limits: &Limits,
) -> Result<Plan<'a>, Error> {
    let (mut plan, subjects) = Plan::start(ledgers, deep)?;
    plan.include(subjects, None, limits)?;
    Ok(plan)
}

impl<'a> Plan<'a> {
    /// A plan with nothing in it, and the parts that it has yet to include.
    pub(super) fn start(
        ledgers: &'a [Ledger],
        deep: bool,
    ) -> Result<(Plan<'a>, Vec<Subject<'a>>), Error> {
        read::require_distinct_names(ledgers)?;
        let claims =
            || ledgers.iter().flat_map(|ledger| ledger.claims.iter().map(move |c| (ledger, c)));
        let subjects = claims().enumerate().flat_map(|(number, (ledger, claim))| {
            let parts = claim.parts.iter().enumerate();
            parts.map(move |(index, part)| Subject { ledger, claim, number, index, part })
        });
        let settled = claims().map(|_| Tally::default()).collect();
        Ok((Plan { ledgers, deep, instances: Vec::new(), settled }, subjects.collect()))
    }

    /// Expands these parts, and returns those that need longer than the allowance.
    pub(super) fn include(
        &mut self,
        subjects: Vec<Subject<'a>>,
        allowance: Option<Duration>,
        limits: &Limits,
    ) -> Result<Vec<Subject<'a>>, Error> {
        // A property can hold no mistake, so it waits until the mistakes have been looked for.
        let (properties, written): (Vec<_>, Vec<_>) =
            subjects.into_iter().partition(|s| s.part.property.is_some());
        let (deep, mut postponed) = (self.deep, Vec::new());
        for (phase, subjects) in [("expand", written), ("test", properties)] {
            limits.enter(phase);
            let results = schedule::each(&subjects, limits, "claims and parts", |&subject| {
                let limits = &allowance.into_iter().fold(limits.for_instance(), Limits::with_time);
                let (instances, settled) = Default::default();
                let expansion =
                    Expansion { subject, deep, limits, assignments: 0, instances, settled };
                (expansion.run(), limits.is_over())
            });
            for (subject, (result, overdue)) in subjects.into_iter().zip(results) {
                let (instances, settled) = result.map_err(|fault| subject.ledger.locate(fault))?;
                if overdue && !settled.unsettled.is_empty() && !limits.is_over() {
                    postponed.push(subject);
                } else {
                    self.instances.extend(instances);
                    self.settled[subject.number].absorb(settled);
                }
            }
        }
        Ok(postponed)
    }

    /// The number of instances that need certificates.
    pub(crate) fn len(&self) -> usize {
        self.instances.len()
    }

    /// An instance's claim and parameters, in words.
    pub(crate) fn label(&self, index: usize) -> String {
        let instance = &self.instances[index];
        format!("{} {}", instance.subject.claim.name, instance.label()).trim_end().into()
    }
}

impl<'a> Expansion<'a, '_> {
    fn run(mut self) -> Result<(Vec<Instance<'a>>, Tally), Mistake> {
        let part = self.subject.part;
        let expanded = match &part.property {
            Some((property, games)) => {
                let trial = property.try_on(games[usize::from(self.deep)], self.limits);
                trial
                    .map(|trial| self.settled.record_trial(self.subject, trial))
                    .map_err(Halt::from)
            }
            None => self.assign(&mut Vec::new()),
        };
        match expanded {
            Err(Halt::Mistake(fault) | Halt::Overflow(fault)) => return Err(fault),
            Err(halt) => self.settled.halt(self.subject.whole(), halt),
            Ok(()) => {}
        }
        if self.instances.is_empty() && self.settled.is_vacuous() {
            return Err(part.vacuity());
        }
        Ok((self.instances, self.settled))
    }

    /// Visits every way to give values to the parameters after these.
    fn assign(&mut self, values: &mut Vec<Datum>) -> Result<(), Halt> {
        let part = self.subject.part;
        let Some(parameter) = part.parameters.get(values.len()) else { return self.visit(values) };
        let domain = &parameter.domains[usize::from(self.deep)];
        let mut scope = Scope::new(part, &Unsolved, self.limits);
        scope.variables.clone_from(values);
        let endless = domain.call().filter(|(name, _)| *name == "from");
        let mut sample = None;
        let elements = match endless {
            Some((_, start)) => {
                scope.evaluate(&start[0]).and_then(|s| self.endless(s.natural(), &mut sample))
            }
            None => scope.elements(domain),
        };
        let elements = elements.map_err(|halt| match halt {
            Halt::Open => {
                let cause =
                    "a range under `for` cannot depend on who wins; use `where` or `forall`";
                Halt::Mistake(Mistake::new(domain.start(), cause))
            }
            halt => instance::with_values(halt, part, values),
        })?;
        let count = elements.count_left();
        if count == 0 && endless.is_none() && !domain.mentions_parameter(values.len()) {
            return Err(Halt::Mistake(Mistake::new(domain.start(), "this range is empty")));
        }
        self.assignments = self.assignments.saturating_add(count);
        if self.assignments > MAX_ASSIGNMENTS {
            let cause = format!("the parameters take more than {MAX_ASSIGNMENTS} values");
            return Err(Halt::Mistake(Mistake::new(domain.start(), cause)));
        }
        for element in elements {
            values.push(element);
            self.assign(values)?;
            values.pop();
        }
        if let Some(sample) = sample {
            self.settled.record_sample(Instance::new(self.subject, values.clone()), sample);
        }
        Ok(())
    }

    /// Covers a range with no end by families, and returns the values that come before them.
    /// Where no rule covers it, returns a sample.
    fn endless(&mut self, start: u64, sample: &mut Option<Sample>) -> Result<Elements, Halt> {
        let part = self.subject.part;
        let Some(pattern) = FamilyClaim::of(part).filter(|_| start < u32::MAX.into()) else {
            let end = i128::from(start.saturating_add(SAMPLE - 1));
            *sample = Some(Sample { size: (end - i128::from(start) + 1) as usize, end });
            return Ok(Elements::Range(start.into()..=end));
        };
        let periodic = start.max(pattern.threshold);
        for first in periodic..periodic + pattern.period {
            let mut scope = Scope::new(part, &Unsolved, self.limits);
            scope.variables.push(first.into());
            let mut meets = true;
            for hypothesis in &part.hypotheses {
                meets =
                    meets && scope.holds(hypothesis).map_err(|halt| periodic_fault(halt, part))?;
            }
            if meets {
                let instance = Instance::new(self.subject, vec![first.into()]);
                instance.find(&Unsolved, self.limits).into_fault()?;
                self.instances.push(Instance { family: Some(pattern.clone().into()), ..instance });
            }
        }
        Ok(Elements::Range(start.into()..=i128::from(periodic) - 1))
    }

    fn visit(&mut self, values: &[Datum]) -> Result<(), Halt> {
        self.limits.poll()?;
        let instance = Instance::new(self.subject, values.to_vec());
        match instance.find(&Unsolved, self.limits).into_fault()? {
            Finding::Halted(Halt::Open) if self.instances.len() == MAX_INSTANCES => {
                let cause = format!("more than {MAX_INSTANCES} instances need a certificate");
                return Err(Halt::Mistake(Mistake::new(self.subject.part.at, cause)));
            }
            Finding::Halted(Halt::Open) => self.instances.push(instance),
            finding => self.settled.record(&instance, finding),
        }
        Ok(())
    }
}

fn periodic_fault(halt: Halt, part: &Part) -> Halt {
    let cause = "over a range with no end, `where` cannot depend on who wins";
    if matches!(halt, Halt::Open) { Halt::Mistake(Mistake::new(part.at, cause)) } else { halt }
}
