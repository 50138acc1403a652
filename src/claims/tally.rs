//! What the instances of one claim have come to. The order in which they finish does not matter.

use super::evidence::{Fact, Question};
use super::instance::{Instance, Subject};
use super::language::{Datum, Halt, Scope};
use super::properties::Trial;
use super::report::{Case, Evidence, Obstacle, Unsettled};
use crate::Error;
use serde_json::Map;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A report holds this many counterexamples of a claim, and as many witnesses.
const KEPT: usize = 100;

/// What one instance came to.
pub(super) enum Finding {
    /// It does not meet the hypotheses.
    Excluded(Grounds),
    Holds(Grounds),
    Fails(Grounds),
    Halted(Halt),
}

/// What a finding rests on.
pub(super) struct Grounds {
    pub facts: BTreeMap<Question, Arc<Fact>>,
    pub derived: BTreeSet<&'static str>,
    /// Whether certificates decide it, with no arithmetic on the values that they state.
    pub certified: bool,
    pub witness: Option<Datum>,
}

/// Smaller instances come first: by part, and then by each parameter's size in turn.
type Order = (usize, Vec<(u128, Datum)>);

/// The first values of a range with no end, which no rule covers.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub size: usize,
    pub end: i128,
}

#[derive(Clone, Default)]
pub(super) struct Tally {
    /// The instances that met the hypotheses, and those of them that had no certificate.
    pub met: u64,
    pub uncertified: u64,
    /// The parts that those instances belong to.
    pub parts_met: BTreeSet<usize>,
    pub families: u64,
    pub failures: u64,
    /// Whether a family shows that infinitely many instances fail.
    pub endless_failures: bool,
    pub counterexamples: BTreeMap<Order, Case>,
    pub witnesses: BTreeMap<Order, Case>,
    pub unsettled: Vec<(Order, Unsettled)>,
    samples: BTreeMap<Order, Sample>,
    pub derived: BTreeSet<&'static str>,
    pub rules: BTreeSet<&'static str>,
    /// Each question asked, and whether a counterexample rests on its answer.
    pub asked: BTreeMap<Question, bool>,
}

impl Finding {
    /// Sets apart a finding that is a mistake in the ledger.
    pub(super) fn into_fault(self) -> Result<Finding, Halt> {
        match self {
            Finding::Halted(halt @ (Halt::Mistake(_) | Halt::Overflow(_))) => Err(halt),
            finding => Ok(finding),
        }
    }
}

impl Grounds {
    pub(super) fn of(scope: &mut Scope, witness: Option<Datum>) -> Grounds {
        let (facts, derived) =
            (std::mem::take(&mut scope.facts), std::mem::take(&mut scope.derived));
        Grounds { certified: !facts.is_empty() && !scope.has_computed, facts, derived, witness }
    }
}

fn order(instance: &Instance) -> Order {
    let game = instance.subject.claim.game;
    (instance.subject.index, instance.values.iter().map(|v| (v.size(game), v.clone())).collect())
}

/// Adds a case if it is among the smallest.
fn keep(cases: &mut BTreeMap<Order, Case>, order: Order, case: impl FnOnce() -> Case) {
    if cases.len() < KEPT || cases.last_key_value().is_some_and(|(last, _)| order < *last) {
        cases.insert(order, case());
    }
    if cases.len() > KEPT {
        cases.pop_last();
    }
}

impl Tally {
    pub(super) fn is_vacuous(&self) -> bool {
        self.met == 0 && self.unsettled.is_empty()
    }

    pub(super) fn record(&mut self, instance: &Instance, finding: Finding) {
        let case = |evidence, witness| Case {
            parameters: instance.parameters(),
            label: instance.label(),
            evidence,
            witness,
        };
        let (grounds, fails) = match finding {
            Finding::Halted(halt) => return self.halt(instance.clone(), halt),
            Finding::Excluded(grounds) => return self.rest_on(grounds, false),
            Finding::Holds(grounds) => (grounds, false),
            Finding::Fails(grounds) => (grounds, true),
        };
        self.met += 1;
        self.parts_met.insert(instance.subject.index);
        self.uncertified += u64::from(!grounds.certified);
        self.failures += u64::from(fails);
        if fails {
            keep(&mut self.counterexamples, order(instance), || case(evidence(&grounds), None));
        } else if let Some(witness) = &grounds.witness {
            keep(&mut self.witnesses, order(instance), || case(vec![], Some(witness.to_string())));
        }
        self.rest_on(grounds, fails);
    }

    pub(super) fn record_family(&mut self, subject: Subject, grounds: Grounds, contrary: bool) {
        self.met += 1;
        self.parts_met.insert(subject.index);
        self.families += 1;
        self.endless_failures |= contrary;
        self.rest_on(grounds, false);
    }

    pub(super) fn record_trial(&mut self, subject: Subject, trial: Trial) {
        self.met += trial.met;
        self.uncertified += trial.met;
        self.parts_met.extend((trial.met > 0).then_some(subject.index));
        if let Some(game) = trial.counterexample {
            let parameters = Map::from_iter([("game".into(), game.clone().into())]);
            let case = Case { parameters, label: game, evidence: vec![], witness: None };
            self.failures += 1;
            self.counterexamples.insert(order(&subject.whole()), case);
        }
    }

    /// Leaves open the range that follows the parameters of `so_far`.
    pub(super) fn record_sample(&mut self, so_far: Instance, sample: Sample) {
        let name = &so_far.subject.part.parameters[so_far.values.len()].name;
        self.samples.insert(order(&so_far), sample);
        self.halt(so_far.clone(), Error::undecided(format!("no rule covers every {name}")).into());
    }

    /// Says of each open range how much of its sample was decided. `unsettled` must be in order.
    pub(super) fn count_samples(&mut self) {
        for ((part, earlier), Sample { size, end }) in &self.samples {
            let first = self.unsettled.partition_point(|((p, e), _)| (p, e) < (part, earlier));
            let below = self.unsettled[first..].iter().map(|(order, _)| order);
            let below = below.take_while(|(p, values)| p == part && values.starts_with(earlier));
            let open = BTreeSet::from_iter(below.filter_map(|(_, v)| v.get(earlier.len()))).len();
            self.unsettled[first].1.reason += &match open {
                0 => format!("; those up to {end} were tried"),
                _ => format!("; of the {size} up to {end}, {} were decided", size - open),
            };
        }
    }

    pub(super) fn halt(&mut self, instance: Instance, halt: Halt) {
        let cause = match &halt {
            Halt::Failed(Error::Undecided(stop)) => stop.cause,
            _ => crate::Cause::Other,
        };
        let (obstacle, reason) = match halt {
            Halt::Mistake(fault) | Halt::Overflow(fault) => {
                (Obstacle::Mistake, instance.subject.ledger.place(fault))
            }
            Halt::Missing(wanted) => (Obstacle::Missing, format!("no certificate gives {wanted}")),
            Halt::Open => (Obstacle::Limit, "it was not solved".into()),
            Halt::Failed(Error::Undecided(stop)) => (Obstacle::Limit, stop.to_string()),
            Halt::Failed(Error::Rejected(rejection)) => (Obstacle::Rejected, rejection.to_string()),
            Halt::Failed(Error::Input(error)) => (Obstacle::Mistake, error.to_string()),
        };
        self.unsettled.push((
            order(&instance),
            Unsettled { label: instance.label(), obstacle, reason, cause },
        ));
    }

    fn rest_on(&mut self, grounds: Grounds, refutes: bool) {
        self.derived.extend(grounds.derived);
        for (question, fact) in grounds.facts {
            self.rules.extend(fact.rules.iter());
            *self.asked.entry(question).or_default() |= refutes;
        }
    }

    pub(super) fn absorb(&mut self, other: Tally) {
        self.met += other.met;
        self.uncertified += other.uncertified;
        self.parts_met.extend(other.parts_met);
        self.families += other.families;
        self.failures += other.failures;
        self.endless_failures |= other.endless_failures;
        for (order, case) in other.counterexamples {
            keep(&mut self.counterexamples, order, || case);
        }
        for (order, case) in other.witnesses {
            keep(&mut self.witnesses, order, || case);
        }
        self.unsettled.extend(other.unsettled);
        self.samples.extend(other.samples);
        self.derived.extend(other.derived);
        self.rules.extend(other.rules);
        for (question, refutes) in other.asked {
            *self.asked.entry(question).or_default() |= refutes;
        }
    }
}

/// The distinct statements that a counterexample rests on.
fn evidence(grounds: &Grounds) -> Vec<Evidence> {
    let mut seen = BTreeSet::new();
    let facts = grounds.facts.values().filter(|fact| seen.insert(&fact.says));
    facts
        .map(|fact| Evidence {
            says: fact.says.clone(),
            digest: fact.digest,
            file: fact.file.clone(),
        })
        .collect()
}
