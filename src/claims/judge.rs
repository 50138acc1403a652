//! From the tally of each claim to its grade. No grade is stronger than its weakest instance.

use super::expand::LedgerPlan;
use super::language::Term;
use super::ledger::{Ledger, LedgerClaim, Part};
use super::report::{ClaimResult, Grade, LedgerReport, Obstacle, Unsettled};
use super::shipped;
use super::tally::Tally;
use crate::report::Status;
use std::collections::BTreeSet;

pub(super) fn report(plan: LedgerPlan) -> LedgerReport {
    let claims =
        plan.ledgers.iter().flat_map(|ledger| ledger.claims.iter().map(move |c| (ledger, c)));
    let entries = claims
        .zip(plan.settled)
        .map(|((ledger, claim), tally)| entry(ledger, claim, tally, plan.deep));
    LedgerReport { entries: entries.collect(), faults: Vec::new(), certificates: None }
}

fn entry(ledger: &Ledger, claim: &LedgerClaim, mut tally: Tally, deep: bool) -> ClaimResult {
    tally.unsettled.sort_by(|a, b| a.0.cmp(&b.0));
    tally.count_samples();
    let vacuous = vacuous_parts(ledger, claim, &tally);
    let unsettled: Vec<_> =
        tally.unsettled.drain(..).map(|(_, open)| open).chain(vacuous).collect();
    let lean = claim.lean.clone().filter(|_| shipped::proves(claim));
    let grade = if tally.failures > 0 || tally.endless_failures {
        Grade::Refuted
    } else if !unsettled.is_empty() {
        Grade::Undecided
    } else if tally.uncertified == 0 && claim.parts.iter().all(|part| is_whole(part, deep)) {
        Grade::Certified
    } else if lean.is_some() {
        Grade::Proved
    } else if tally.uncertified == 0 {
        Grade::Bounded
    } else {
        Grade::Tested
    };

    let mut notes = Vec::new();
    let status = match (grade, claim.known_false) {
        (Grade::Refuted, false) => Status::Refuted,
        (Grade::Undecided, _) => Status::Undecided,
        (Grade::Refuted, true) | (_, false) => Status::Proved,
        (_, true) => {
            notes.push("it is marked as known to be false, but no instance fails".into());
            Status::Refuted
        }
    };
    // A refutation stands whatever limit the other instances met.
    let obstacles = unsettled.iter().map(|open| open.obstacle).filter(|o| *o != Obstacle::Limit);
    if let (Some(name), None) = (&claim.lean, &lean) {
        notes.push(format!(
            "`lean` is ignored: this program has no theorem {name} for this very claim"
        ));
    }
    let mut ranges: Vec<_> =
        claim.wording.iter().map(|w| w.ranges[usize::from(deep)].as_str()).collect();
    ranges.retain(|range| !range.is_empty());
    ranges.dedup();
    ClaimResult {
        name: claim.name.clone(),
        game: claim.game.name,
        ledger: ledger.name.clone(),
        grade,
        status: obstacles.map(Obstacle::status).fold(status, Status::and),
        known_false: claim.known_false,
        statement: claim.statement.clone(),
        citation: claim.citation.clone(),
        formulas: claim.wording.iter().map(|wording| wording.formula.clone()).collect(),
        range: ranges.join("; "),
        lean,
        instances: tally.met,
        families: tally.families,
        failures: (!tally.endless_failures).then_some(tally.failures),
        counterexamples: tally.counterexamples.into_values().collect(),
        witnesses: tally.witnesses.into_values().collect(),
        unsettled,
        rules: BTreeSet::from_iter(
            tally.grounds.facts.values().flat_map(|fact| fact.rules.clone()),
        ),
        derived: tally.grounds.derived,
        ignored_columns: claim.ignored_columns.clone(),
        notes,
    }
}

/// The parts whose every instance turned out, on solving, not to meet the hypotheses.
fn vacuous_parts(ledger: &Ledger, claim: &LedgerClaim, tally: &Tally) -> Vec<Unsettled> {
    let is_open =
        |index| tally.unsettled.binary_search_by_key(&index, |(order, _)| order.0).is_ok();
    let parts = claim.parts.iter().enumerate();
    let vacuous = parts.filter(|(index, _)| !tally.parts_met.contains(index) && !is_open(*index));
    let mistake = |(_, part): (_, &Part)| Unsettled {
        label: String::new(),
        obstacle: Obstacle::Mistake,
        reason: ledger.place(part.vacuity()),
        cause: crate::Cause::Other,
    };
    vacuous.map(mistake).collect()
}

/// Whether the instances are all that the part speaks of: no range cuts it short.
fn is_whole(part: &Part, deep: bool) -> bool {
    let calls =
        |term: &Term, names: &[&str]| term.call().is_some_and(|(name, _)| names.contains(&name));
    let is_range = |term: &Term| calls(term, &["..", "..=", "semigroups", "boards", "connected"]);
    let mut conditions = part.hypotheses.iter().chain(&part.conclusions);
    part.parameters.iter().all(|parameter| calls(&parameter.domains[usize::from(deep)], &["from"]))
        && !conditions
            .any(|condition| condition.any(&|term| term.domain().is_some_and(|d| d.any(&is_range))))
}
