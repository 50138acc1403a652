//! One instance of a claim, and whether it holds on the evidence of a source.

use super::evidence::{Answer, Source};
use super::language::{Datum, Halt, Scope};
use super::ledger::{Claim, Ledger, Part};
use super::sylver::FamilyClaim;
use super::tally::{Finding, Grounds, Tally};
use crate::{Error, Limits};
use serde_json::{Map, Value};
use std::sync::Arc;

/// A part of a claim, and where it stands.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub ledger: &'a Ledger,
    pub claim: &'a Claim,
    /// The claim's number among those of all ledgers.
    pub number: usize,
    /// The part's index in the claim.
    pub index: usize,
    pub part: &'a Part,
}

/// A part with values for its parameters.
#[derive(Clone)]
pub(super) struct Instance<'a> {
    pub subject: Subject<'a>,
    pub values: Vec<Datum>,
    /// If present, the instance is the whole class of its one value: that, and each a period on.
    pub family: Option<Arc<FamilyClaim>>,
}

impl<'a> Subject<'a> {
    /// The part as a whole, to stand in a message.
    pub(super) fn whole(self) -> Instance<'a> {
        Instance::new(self, Vec::new())
    }
}

impl<'a> Instance<'a> {
    pub(super) fn new(subject: Subject<'a>, values: Vec<Datum>) -> Instance<'a> {
        Instance { subject, values, family: None }
    }

    /// The parameters by name, after the table's line or the part's number if there is one.
    pub(super) fn parameters(&self) -> Map<String, Value> {
        let Subject { claim, index, part, .. } = self.subject;
        let place = part.line.map(|line| ("line", line));
        let place = place.or((claim.parts.len() > 1).then_some(("part", index + 1)));
        let place = place.map(|(name, number)| (name.to_owned(), number.into()));
        let values = part.parameters.iter().zip(&self.values);
        place
            .into_iter()
            .chain(values.map(|(p, value)| (p.name.clone(), value.to_json())))
            .collect()
    }

    pub(super) fn label(&self) -> String {
        let Subject { claim, index, part, .. } = self.subject;
        let place = part.line.map(|line| format!("line {line}"));
        let place =
            place.or_else(|| (claim.parts.len() > 1).then(|| format!("part {}", index + 1)));
        let mut words: Vec<String> =
            place.into_iter().chain(assignments(part, &self.values)).collect();
        if let Some(pattern) = &self.family {
            words.push(format!("{}, …", self.values[0].natural() + pattern.period));
        }
        words.join(", ")
    }

    pub(super) fn decide(&self, source: &dyn Source, limits: &Limits) -> Tally {
        let mut tally = Tally::default();
        match &self.family {
            Some(pattern) => self.decide_family(pattern, source, limits, &mut tally),
            None => tally.record(self, self.find(source, limits)),
        }
        tally
    }

    /// Evaluates the hypotheses in order, and then the conclusions.
    pub(super) fn find(&self, source: &dyn Source, limits: &Limits) -> Finding {
        let mut scope = Scope::new(self.subject.part, source, limits);
        scope.variables.clone_from(&self.values);
        let finding = evaluate(&mut scope);
        finding.unwrap_or_else(|halt| Finding::Halted(with_values(halt, scope.part, &self.values)))
    }

    fn decide_family(
        &self,
        pattern: &FamilyClaim,
        source: &dyn Source,
        limits: &Limits,
        tally: &mut Tally,
    ) {
        let mut scope = Scope::new(self.subject.part, source, limits);
        let from = self.values[0].natural();
        let answer = pattern.question(from).map_err(Halt::from).and_then(|q| scope.ask(&q));
        let suspects: Vec<u64> = match answer {
            Ok(Answer::Family(classes)) => {
                let contrary = classes.iter().any(|class| class.outcome != pattern.expected);
                tally.record_family(self.subject, Grounds::of(&mut scope, None), contrary);
                classes.iter().flat_map(|class| pattern.failing(class)).collect()
            }
            Ok(_) => unreachable!("each kind of question has its own kind of answer"),
            Err(halt) => {
                // That the solver has no rule for this shape of family is no fault of the ledger.
                tally.halt(
                    self.clone(),
                    match halt {
                        Halt::Failed(Error::Input(error)) => Error::undecided(error.cause).into(),
                        halt => halt,
                    },
                );
                pattern.sample(from)
            }
        };
        for x in suspects {
            let member = Instance::new(self.subject, vec![x.into()]);
            tally.record(&member, member.find(source, limits));
        }
    }
}

fn evaluate(scope: &mut Scope) -> Result<Finding, Halt> {
    let part = scope.part;
    let conditions = || part.hypotheses.iter().chain(&part.conclusions);
    for (index, condition) in conditions().enumerate() {
        let holds = scope.holds(condition);
        if scope.guard(holds, conditions().skip(index + 1).chain(&part.witness))? {
            continue;
        }
        let grounds = Grounds::of(scope, None);
        let excluded = index < part.hypotheses.len();
        return Ok(if excluded { Finding::Excluded(grounds) } else { Finding::Fails(grounds) });
    }
    // What only the witness consults does not make the claim certified.
    let certified = !scope.facts.is_empty() && !scope.has_computed;
    let witness = part.witness.as_ref().map(|witness| scope.evaluate(witness)).transpose()?;
    Ok(Finding::Holds(Grounds { certified, ..Grounds::of(scope, witness) }))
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
