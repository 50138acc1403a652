//! One instance of a claim, and whether it holds on the evidence of a source.

use super::domineering::Survey;
use super::language::{Datum, Evaluation};
use super::ledger::{Ledger, LedgerClaim, Part};
use super::sylver::FamilyClaim;
use super::tally::{InstanceResult, Tally, Truth};
use crate::evidence::{Halt, Inquiry, Oracle};
use crate::schedule::Repeatable;
use crate::sylver::Kind;
use crate::{Cause, Error, Limits};
use serde_json::{Map, Value};
use std::sync::Arc;

/// A part of a claim, and where it stands.
#[derive(Clone, Copy)]
pub(super) struct Clause<'a> {
    pub ledger: &'a Ledger,
    pub claim: &'a LedgerClaim,
    /// The claim's number among those of all ledgers.
    pub number: usize,
    /// The part's index in the claim.
    pub index: usize,
    pub part: &'a Part,
}

/// A part with values for its parameters.
#[derive(Clone)]
pub(super) struct Instance<'a> {
    pub clause: Clause<'a>,
    pub values: Vec<Datum>,
    /// If present, the instance is the whole class of its one value: that, and each a period on.
    pub family: Option<Arc<FamilyClaim>>,
    /// If present, the instance is the whole range of the last parameter, which has no value here.
    pub survey: Option<Arc<Survey>>,
    /// If present, the instance is a case of the theorem about this kind. Unless it is a family,
    /// it is all that the theorem covers, and has no values.
    pub kind: Option<Kind>,
}

impl<'a> Instance<'a> {
    pub(super) fn new(clause: Clause<'a>, values: Vec<Datum>) -> Instance<'a> {
        Instance { clause, values, family: None, survey: None, kind: None }
    }

    /// Whether it has one value for each parameter, and stands for no others.
    pub(super) fn is_plain(&self) -> bool {
        self.family.is_none() && self.survey.is_none() && self.kind.is_none()
    }

    /// The table's line, or the part's number if there are several.
    fn place(&self) -> Option<(&'static str, usize)> {
        let Clause { claim, index, part, .. } = self.clause;
        let line = part.row.as_ref().map(|(line, _)| ("line", *line));
        line.or((claim.parts.len() > 1).then_some(("part", index + 1)))
    }

    pub(super) fn parameters(&self) -> Map<String, Value> {
        let place = self.place().map(|(name, number)| (name.to_owned(), number.into()));
        let values = self.clause.part.parameters.iter().zip(&self.values);
        place
            .into_iter()
            .chain(values.map(|(p, value)| (p.name.clone(), value.to_json())))
            .collect()
    }

    pub(super) fn label(&self) -> String {
        let mut words =
            Vec::from_iter(self.place().map(|(name, number)| format!("{name} {number}")));
        words.extend(assignments(self.clause.part, &self.values));
        if let Some(family) = &self.family {
            words.push(format!("{}, …", self.values[0].natural() + family.period));
        }
        if let (Some(survey), Some(last)) = (&self.survey, self.clause.part.parameters.last()) {
            words.push(survey.label(&last.name));
        }
        words.join(", ")
    }

    pub(super) fn decide(&self, source: &dyn Oracle, limits: &Limits) -> Tally {
        let mut tally = Tally::default();
        let is_direct = |family: &&Arc<FamilyClaim>| {
            self.kind.is_none() || family.is_at_hand(self.values[0].natural(), source)
        };
        match (limits.poll(), self.family.as_ref().filter(is_direct), &self.survey, self.kind) {
            (Err(error), ..) => tally.halt(self, error.into()),
            (_, Some(family), ..) => self.decide_family(family, source, limits, &mut tally),
            (_, _, Some(survey), _) => self.decide_survey(survey, source, limits, &mut tally),
            (.., Some(kind)) => {
                let mut inquiry = Inquiry::new(source, limits);
                match inquiry.theorem(kind) {
                    Ok(()) => tally.record_family(self.clause, inquiry.grounds, false),
                    Err(halt) => tally.halt(self, halt),
                }
            }
            _ => tally.record(self, self.find(source, limits)),
        }
        tally
    }

    pub(super) fn find(
        &self,
        source: &dyn Oracle,
        limits: &Limits,
    ) -> Result<InstanceResult, Halt> {
        let part = self.clause.part;
        let mut scope = Evaluation::new(part, &self.values, source, limits);
        let placed = |halt| with_values(halt, part, &self.values);
        let truth = evaluate(part, &mut scope).map_err(placed)?;
        // What only the witness consults does not make the claim certified.
        let is_certified = scope.inquiry.grounds.are_certified();
        let witness = part.witness.as_ref().filter(|_| truth == Truth::Holds);
        let witness = witness.map(|witness| scope.evaluate(witness)).transpose().map_err(placed)?;
        Ok(InstanceResult { truth, grounds: scope.inquiry.grounds, is_certified, witness })
    }

    /// One certificate covers the range but for a few values, which are then decided one by one.
    fn decide_survey(
        &self,
        survey: &Survey,
        source: &dyn Oracle,
        limits: &Limits,
        tally: &mut Tally,
    ) {
        let mut inquiry = Evaluation::new(self.clause.part, &[], source, limits).inquiry;
        let member = |value| Instance::new(self.clause, [&self.values[..], &[value]].concat());
        match survey.exceptions(&mut inquiry) {
            Ok(exceptions) => {
                tally.record_family(self.clause, inquiry.grounds, false);
                tally.families -= u64::from(!survey.is_endless());
                for member in exceptions.into_iter().map(member) {
                    tally.record(&member, member.find(source, limits));
                }
            }
            Err(halt) => {
                tally.halt(self, halt);
                // A claim that has no proof may still have a small counterexample.
                for member in survey.sample().map(member) {
                    let Ok(finding) = member.find(source, limits) else { break };
                    tally.record(&member, Ok(finding));
                    if tally.failures > 0 {
                        break;
                    }
                }
            }
        }
    }

    fn decide_family(
        &self,
        family: &FamilyClaim,
        source: &dyn Oracle,
        limits: &Limits,
        tally: &mut Tally,
    ) {
        let mut inquiry = Evaluation::new(self.clause.part, &[], source, limits).inquiry;
        let first = self.values[0].natural();
        let suspects =
            match family.query(first).map_err(Halt::from).and_then(|q| inquiry.classes(q)) {
                Ok(classes) => {
                    let contrary = classes.iter().any(|class| class.outcome != family.expected);
                    tally.record_family(self.clause, inquiry.grounds, contrary);
                    classes.iter().flat_map(|class| family.failing(class)).collect()
                }
                Err(mut halt) => {
                    // That the solver has no rule for this shape of family is no fault of the ledger.
                    if let Halt::Failed(Error::Input(error)) = halt {
                        halt = Error::undecided(error.cause).into();
                    }
                    tally.halt(self, halt);
                    family.sample(first)
                }
            };
        for x in suspects {
            let member = Instance::new(self.clause, vec![x.into()]);
            tally.record(&member, member.find(source, limits));
        }
    }
}

impl Repeatable<Instance<'_>> for &dyn Oracle {
    type Attempt = Tally;
    const UNIT: &'static str = "instances";

    fn attempt(&self, instance: &Instance, limits: &Limits) -> Tally {
        instance.decide(*self, limits)
    }

    fn has_met(tally: &Tally, limit: Cause) -> bool {
        tally.has_met(limit)
    }

    fn start_round(&self) {
        self.forget_failures();
    }
}

/// Evaluates the hypotheses in order, and then the conclusions.
fn evaluate(part: &Part, scope: &mut Evaluation) -> Result<Truth, Halt> {
    if let Some((_, row)) = &part.row {
        return Ok(row.judge(&mut scope.inquiry)?.fault.map_or(Truth::Holds, |_| Truth::Fails));
    }
    let conditions = || part.hypotheses.iter().chain(&part.conclusions);
    for (index, condition) in conditions().enumerate() {
        let holds = scope.holds(condition);
        if !scope.guard(holds, conditions().skip(index + 1).chain(&part.witness))? {
            return Ok(if index < part.hypotheses.len() { Truth::Excluded } else { Truth::Fails });
        }
    }
    Ok(Truth::Holds)
}

fn assignments(part: &Part, values: &[Datum]) -> Vec<String> {
    part.parameters.iter().zip(values).map(|(p, value)| format!("{} = {value}", p.name)).collect()
}

/// Says in a fault for which parameters it arose.
pub(super) fn with_values(mut halt: Halt, part: &Part, values: &[Datum]) -> Halt {
    if let Halt::Mistake(fault) | Halt::Overflow(fault) = &mut halt
        && !values.is_empty()
    {
        fault.cause = format!("with {}: {}", assignments(part, values).join(", "), fault.cause);
    }
    halt
}
