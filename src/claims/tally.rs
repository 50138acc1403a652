//! What the instances of one claim have come to. The order in which they finish does not matter.

use super::instance::{Clause, Instance};
use super::language::Datum;
use super::parity::PropertyTrial;
use super::report::{Example, Obstacle, Unsettled};
use crate::evidence::{Grounds, Halt, Query};
use crate::{Cause, Error};
use serde_json::Map;
use std::collections::{BTreeMap, BTreeSet};

/// A report holds this many counterexamples of a claim, and as many witnesses.
const KEPT: usize = 100;

/// What one instance came to.
pub(super) struct InstanceResult {
    pub truth: Truth,
    pub grounds: Grounds,
    pub is_certified: bool,
    pub witness: Option<Datum>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Truth {
    /// It does not meet the hypotheses.
    Excluded,
    Holds,
    Fails,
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
pub(crate) struct Tally {
    /// The instances that met the hypotheses, and those of them that had no certificate.
    pub met: u64,
    pub uncertified: u64,
    /// The parts that those instances belong to.
    pub parts_met: BTreeSet<usize>,
    pub families: u64,
    pub failures: u64,
    /// Whether a family shows that infinitely many instances fail.
    pub endless_failures: bool,
    pub counterexamples: BTreeMap<Order, Example>,
    pub witnesses: BTreeMap<Order, Example>,
    pub unsettled: Vec<(Order, Unsettled)>,
    samples: BTreeMap<Order, Sample>,
    pub grounds: Grounds,
    /// The queries whose answers a counterexample rests on.
    pub refuting: BTreeSet<Query>,
}

fn order(instance: &Instance) -> Order {
    let of_positions = instance.clause.claim.game.subject == "position";
    (
        instance.clause.index,
        instance.values.iter().map(|v| (v.size(of_positions), v.clone())).collect(),
    )
}

/// Adds a case if it is among the smallest.
fn keep(cases: &mut BTreeMap<Order, Example>, order: Order, case: impl FnOnce() -> Example) {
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

    pub(super) fn has_met(&self, limit: Cause) -> bool {
        self.unsettled.iter().any(|(_, open)| open.cause == limit)
    }

    /// What keeps one instance from being shown to hold or to fail, if anything does.
    pub(super) fn obstacle(&self) -> Option<&Unsettled> {
        self.unsettled.first().filter(|_| self.failures == 0).map(|(_, open)| open)
    }

    pub(super) fn record(&mut self, instance: &Instance, finding: Result<InstanceResult, Halt>) {
        let InstanceResult { truth, grounds, is_certified, witness } = match finding {
            Ok(finding) => finding,
            Err(halt) => return self.halt(instance, halt),
        };
        let example = || Example {
            parameters: instance.parameters(),
            label: instance.label(),
            evidence: grounds.distinct_facts().map(|fact| (**fact).clone()).collect(),
            witness: witness.as_ref().map(Datum::to_string),
        };
        if truth != Truth::Excluded {
            self.met += 1;
            self.parts_met.insert(instance.clause.index);
            self.uncertified += u64::from(!is_certified);
        }
        if truth == Truth::Fails {
            self.failures += 1;
            self.refuting.extend(grounds.facts.keys().cloned());
            keep(&mut self.counterexamples, order(instance), example);
        } else if witness.is_some() {
            keep(&mut self.witnesses, order(instance), example);
        }
        self.grounds.absorb(grounds);
    }

    pub(super) fn record_family(&mut self, clause: Clause, grounds: Grounds, contrary: bool) {
        self.met += 1;
        self.parts_met.insert(clause.index);
        self.families += 1;
        self.endless_failures |= contrary;
        self.grounds.absorb(grounds);
    }

    pub(super) fn record_trial(&mut self, clause: Clause, trial: PropertyTrial) {
        self.met += trial.met;
        self.uncertified += trial.met;
        self.parts_met.extend((trial.met > 0).then_some(clause.index));
        if let Some(game) = trial.counterexample {
            let parameters = Map::from_iter([("game".into(), game.clone().into())]);
            let case = Example { parameters, label: game, evidence: vec![], witness: None };
            self.failures += 1;
            self.counterexamples.insert((clause.index, Vec::new()), case);
        }
    }

    /// Leaves open the range that follows the parameters of `so_far`.
    pub(super) fn record_sample(&mut self, so_far: Instance, sample: Sample) {
        let name = &so_far.clause.part.parameters[so_far.values.len()].name;
        self.samples.insert(order(&so_far), sample);
        self.halt(&so_far, Error::undecided(format!("no rule covers every {name}")).into());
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

    pub(super) fn halt(&mut self, instance: &Instance, halt: Halt) {
        let limit = if let Halt::Missing(_) = halt { Obstacle::Missing } else { Obstacle::Limit };
        let error = match halt {
            Halt::Mistake(mistake) | Halt::Overflow(mistake) => {
                instance.clause.ledger.locate(mistake)
            }
            halt => halt.into(),
        };
        let (obstacle, cause, reason) = match error {
            Error::Undecided(stop) => (limit, stop.cause, stop.to_string()),
            Error::Rejected(rejection) => (Obstacle::Rejected, Cause::Other, rejection.to_string()),
            Error::Input(error) => (Obstacle::Mistake, Cause::Other, error.to_string()),
        };
        let open = Unsettled { label: instance.label(), obstacle, reason, cause };
        self.unsettled.push((order(instance), open));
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
        self.grounds.absorb(other.grounds);
        self.refuting.extend(other.refuting);
    }
}
