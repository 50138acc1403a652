//! From the tally of each claim to its status. No status is stronger than its weakest instance.

use super::expand::Plan;
use super::language::Term;
use super::ledger::{Claim, Ledger, Part};
use super::report::{Entry, Obstacle, Report, Standing, Status, Unsettled};
use super::shipped;
use super::tally::Tally;

pub(super) fn report(plan: &Plan, tallies: Vec<Tally>) -> Report {
    let claims =
        plan.ledgers.iter().flat_map(|ledger| ledger.claims.iter().map(move |c| (ledger, c)));
    let entries =
        claims.zip(tallies).map(|((ledger, claim), tally)| entry(ledger, claim, tally, plan.deep));
    Report { entries: entries.collect(), faults: Vec::new(), certificates: None }
}

fn entry(ledger: &Ledger, claim: &Claim, mut tally: Tally, deep: bool) -> Entry {
    tally.unsettled.sort_by(|a, b| a.0.cmp(&b.0));
    tally.count_samples();
    let vacuous = vacuous_parts(ledger, claim, &tally);
    let unsettled: Vec<_> =
        tally.unsettled.drain(..).map(|(_, open)| open).chain(vacuous).collect();
    let lean = claim.lean.clone().filter(|_| shipped::proves(claim));
    let status = if tally.failures > 0 || tally.endless_failures {
        Status::Refuted
    } else if !unsettled.is_empty() {
        Status::Undecided
    } else if tally.uncertified == 0 && claim.parts.iter().all(|part| is_whole(part, deep)) {
        Status::Certified
    } else if lean.is_some() {
        Status::Proved
    } else if tally.uncertified == 0 {
        Status::Bounded
    } else {
        Status::Tested
    };

    let mut notes = Vec::new();
    let standing = match (status, claim.known_false) {
        (Status::Refuted, false) => Standing::Failed,
        (Status::Undecided, _) => Standing::Undecided,
        (Status::Refuted, true) | (_, false) => Standing::AsExpected,
        (_, true) => {
            notes.push("it is marked as known to be false, but no instance fails".into());
            Standing::Failed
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
    Entry {
        name: claim.name.clone(),
        game: claim.game,
        ledger: ledger.name.clone(),
        status,
        standing: obstacles.map(Obstacle::standing).fold(standing, Ord::max),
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
        rules: tally.rules.into_iter().collect(),
        derived: tally.derived.into_iter().collect(),
        ignored_columns: claim.ignored_columns.clone(),
        notes,
    }
}

/// The parts whose every instance turned out, on solving, not to meet the hypotheses.
fn vacuous_parts(ledger: &Ledger, claim: &Claim, tally: &Tally) -> Vec<Unsettled> {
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
    let is_range = |term: &Term| calls(term, &["..", "..=", "semigroups", "boards"]);
    let mut conditions = part.hypotheses.iter().chain(&part.conclusions);
    part.parameters.iter().all(|parameter| calls(&parameter.domains[usize::from(deep)], &["from"]))
        && !conditions
            .any(|condition| condition.any(&|term| term.domain().is_some_and(|d| d.any(&is_range))))
}
