//! Expands ledgers into independent instances. Nothing is solved here.
//!
//! Each instance is evaluated as far as it can be without a solver. That settles many, and finds
//! the faults in a ledger's arithmetic before any time is spent on solving.

use super::domineering::Survey;
use super::instance::{self, Clause, Instance};
use super::language::{Datum, Elements, Evaluation};
use super::ledger::{Ledger, Part};
use super::read;
use super::sylver::{FamilyClaim, KindClaim};
use super::tally::{Sample, Tally};
use crate::evidence::{Halt, Unsolved};
use crate::expression::Mistake;
use crate::sylver::Kind;
use crate::{Error, Limits, schedule};
use std::time::Duration;

/// The most values of its parameters that one part of a claim may have.
const MAX_ASSIGNMENTS: u64 = 10_000_000;
/// The most instances of one part that may need a solver.
const MAX_INSTANCES: usize = 1_000_000;
/// Where no rule covers a range with no end, this many of its values are tried.
const SAMPLE: u64 = 100;

/// The instances of some ledgers that need certificates, and what is known of the others.
/// The same ledgers give the same instances in the same order.
#[derive(Clone)]
pub(crate) struct LedgerPlan<'a> {
    pub(super) ledgers: &'a [Ledger],
    pub(super) deep: bool,
    pub(super) instances: Vec<Instance<'a>>,
    /// For each claim of each ledger in turn, the instances that needed no solver.
    pub(super) settled: Vec<Tally>,
}

/// The expansion of one part, in progress.
struct Expansion<'a, 'b> {
    clause: Clause<'a>,
    deep: bool,
    limits: &'b Limits,
    assignments: u64,
    /// Under a theorem, the values at which the ranges with no end are cut short.
    doubtful: Vec<Option<i128>>,
    /// While instances are only searched for mistakes, how many values each such range has.
    probed: Option<u64>,
    /// Present if the pairing covers the families too.
    pairing: Option<Kind>,
    instances: Vec<Instance<'a>>,
    settled: Tally,
}

/// Expands every claim, or finds the first mistake. A part that meets a limit is undecided.
pub(crate) fn expand<'a>(
    ledgers: &'a [Ledger],
    deep: bool,
    limits: &Limits,
) -> Result<LedgerPlan<'a>, Error> {
    let (mut plan, clauses) = LedgerPlan::start(ledgers, deep)?;
    plan.include(clauses, None, limits)?;
    Ok(plan)
}

impl<'a> LedgerPlan<'a> {
    /// A plan with nothing in it, and the parts that it has yet to include.
    pub(super) fn start(
        ledgers: &'a [Ledger],
        deep: bool,
    ) -> Result<(LedgerPlan<'a>, Vec<Clause<'a>>), Error> {
        read::require_distinct_names(ledgers)?;
        let claims =
            || ledgers.iter().flat_map(|ledger| ledger.claims.iter().map(move |c| (ledger, c)));
        let clauses = claims().enumerate().flat_map(|(number, (ledger, claim))| {
            let parts = claim.parts.iter().enumerate();
            parts.map(move |(index, part)| Clause { ledger, claim, number, index, part })
        });
        let settled = claims().map(|_| Tally::default()).collect();
        Ok((LedgerPlan { ledgers, deep, instances: Vec::new(), settled }, clauses.collect()))
    }

    /// Expands these parts, and returns those that need longer than the allowance.
    pub(super) fn include(
        &mut self,
        clauses: Vec<Clause<'a>>,
        allowance: Option<Duration>,
        limits: &Limits,
    ) -> Result<Vec<Clause<'a>>, Error> {
        // A property can hold no mistake, so it waits until the mistakes have been looked for.
        let (properties, written): (Vec<_>, Vec<_>) =
            clauses.into_iter().partition(|s| s.part.property.is_some());
        let (deep, mut postponed) = (self.deep, Vec::new());
        for (phase, clauses) in [("expand", written), ("test", properties)] {
            limits.enter(phase);
            let results = schedule::each(&clauses, limits, "claims and parts", |&clause| {
                let limits = &allowance.into_iter().fold(limits.for_instance(), Limits::with_time);
                let (assignments, doubtful, probed, pairing, instances, settled) =
                    Default::default();
                let expansion = Expansion {
                    clause,
                    deep,
                    limits,
                    assignments,
                    doubtful,
                    probed,
                    pairing,
                    instances,
                    settled,
                };
                (expansion.run(), limits.is_over())
            });
            for (clause, (result, overdue)) in clauses.into_iter().zip(results) {
                let (instances, settled) = result.map_err(|fault| clause.ledger.locate(fault))?;
                if overdue && !settled.unsettled.is_empty() && !limits.is_over() {
                    postponed.push(clause);
                } else {
                    self.instances.extend(instances);
                    self.settled[clause.number].absorb(settled);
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
        format!("{} {}", instance.clause.claim.name, instance.label()).trim_end().into()
    }
}

impl<'a> Expansion<'a, '_> {
    fn run(mut self) -> Result<(Vec<Instance<'a>>, Tally), Mistake> {
        let part = self.clause.part;
        let expanded = match &part.property {
            Some((property, games)) => {
                let trial = property.try_on(games[usize::from(self.deep)], self.limits);
                trial.map(|trial| self.settled.record_trial(self.clause, trial)).map_err(Halt::from)
            }
            None => self.cover().and_then(|()| self.assign(&mut Vec::new())),
        };
        match expanded {
            Err(Halt::Mistake(fault) | Halt::Overflow(fault)) => return Err(fault),
            Err(halt) => self.settled.halt(&Instance::new(self.clause, Vec::new()), halt),
            Ok(()) => {}
        }
        if self.instances.is_empty() && self.settled.is_vacuous() {
            return Err(part.vacuity());
        }
        Ok((self.instances, self.settled))
    }

    /// Leaves to a theorem what it covers. The first of those instances are still evaluated, to
    /// find their mistakes.
    fn cover(&mut self) -> Result<(), Halt> {
        let part = self.clause.part;
        let Some(KindClaim { kind, doubtful }) = KindClaim::of(part, self.deep, self.limits) else {
            return Ok(());
        };
        // A family that the periodic rule covers stays one, since a bundle may hold its certificate.
        if FamilyClaim::of(part).is_some_and(|family| family.has_gcd_two()) {
            self.pairing = Some(kind).filter(|&kind| kind == Kind::PairedPosition);
            return Ok(());
        }
        let ranges = doubtful.iter().flatten().count() as u32;
        self.probed = (1..=SAMPLE).rfind(|values| values.saturating_pow(ranges) <= SAMPLE);
        self.assign(&mut Vec::new())?;
        (self.probed, self.assignments, self.doubtful) = (None, 0, doubtful);
        self.instances
            .push(Instance { kind: Some(kind), ..Instance::new(self.clause, Vec::new()) });
        Ok(())
    }

    /// Visits every way to give values to the parameters after these.
    fn assign(&mut self, values: &mut Vec<Datum>) -> Result<(), Halt> {
        let part = self.clause.part;
        let Some(parameter) = part.parameters.get(values.len()) else { return self.visit(values) };
        let domain = &parameter.domains[usize::from(self.deep)];
        let mut scope = Evaluation::new(part, values, &Unsolved, self.limits);
        if let Some(survey) = Survey::of(part, domain, &mut scope) {
            let before = survey.before();
            let instance = Instance::new(self.clause, values.clone());
            self.instances.push(Instance { survey: Some(survey.into()), ..instance });
            return before.into_iter().try_for_each(|v| self.visit(&[&values[..], &[v]].concat()));
        }
        let endless = domain.call().filter(|(name, _)| *name == "from");
        let mut sample = None;
        let elements = match endless {
            Some((_, start)) => scope.evaluate(&start[0]).and_then(|start| {
                let probed = self.probed.map(|count| start.natural().saturating_add(count - 1));
                let doubtful = self.doubtful.get(values.len()).copied().flatten();
                match probed.map(i128::from).or(doubtful) {
                    Some(last) => Ok(Elements::Range(start.number()..=last)),
                    None => self.endless(start.natural(), &mut sample),
                }
            }),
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
            self.settled.record_sample(Instance::new(self.clause, values.clone()), sample);
        }
        Ok(())
    }

    /// Covers a range with no end by families, and returns the values that come before them.
    /// Where no rule covers it, returns a sample.
    fn endless(&mut self, start: u64, sample: &mut Option<Sample>) -> Result<Elements, Halt> {
        let part = self.clause.part;
        let Some(pattern) = FamilyClaim::of(part).filter(|_| start < u32::MAX.into()) else {
            let end = i128::from(start.saturating_add(SAMPLE - 1));
            *sample = Some(Sample { size: (end - i128::from(start) + 1) as usize, end });
            return Ok(Elements::Range(start.into()..=end));
        };
        let periodic = start.max(pattern.threshold);
        for first in periodic..periodic + pattern.period {
            let instance = Instance::new(self.clause, vec![first.into()]);
            let mut scope = Evaluation::new(part, &instance.values, &Unsolved, self.limits);
            let mut meets = true;
            for hypothesis in &part.hypotheses {
                meets =
                    meets && scope.holds(hypothesis).map_err(|halt| periodic_fault(halt, part))?;
            }
            if meets {
                if let Err(halt @ (Halt::Mistake(_) | Halt::Overflow(_))) =
                    instance.find(&Unsolved, self.limits)
                {
                    return Err(halt);
                }
                let family = Some(pattern.clone().into());
                self.instances.push(Instance { family, kind: self.pairing, ..instance });
            }
        }
        Ok(Elements::Range(start.into()..=i128::from(periodic) - 1))
    }

    fn visit(&mut self, values: &[Datum]) -> Result<(), Halt> {
        self.limits.poll()?;
        let instance = Instance::new(self.clause, values.to_vec());
        match instance.find(&Unsolved, self.limits) {
            Err(halt @ (Halt::Mistake(_) | Halt::Overflow(_))) => return Err(halt),
            _ if self.probed.is_some() => {}
            Err(Halt::Open) if self.instances.len() == MAX_INSTANCES => {
                let cause = format!("more than {MAX_INSTANCES} instances need a certificate");
                return Err(Halt::Mistake(Mistake::new(self.clause.part.at, cause)));
            }
            Err(Halt::Open) => self.instances.push(instance),
            finding => self.settled.record(&instance, finding),
        }
        Ok(())
    }
}

fn periodic_fault(halt: Halt, part: &Part) -> Halt {
    let cause = "over a range with no end, `where` cannot depend on who wins";
    if matches!(halt, Halt::Open) { Halt::Mistake(Mistake::new(part.at, cause)) } else { halt }
}
