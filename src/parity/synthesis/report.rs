//! What a verified statement about a specification says, as report lines and JSON fields.

use super::{CounterRun, Finding, Round, spelled};
use crate::checker::Verified;
use crate::checker::synthesis::{Automaton, Claim, Signal};
use crate::report::{Report, list};
use serde_json::{Value, json};

/// The text form lists this many signals, and this many rounds.
const LISTED: (usize, usize) = (20, 40);

pub(crate) fn describe(verified: &Verified, report: &mut Report) {
    let Some(finding @ Finding { automaton, claim, .. }) = Finding::of(verified) else { return };
    report.field("states", automaton.states.len());
    for (label, signals) in [("inputs", &automaton.inputs), ("outputs", &automaton.outputs)] {
        let names = signals.iter().map(|signal| signal.0.as_str());
        report.line(label, list(names.clone(), LISTED.0));
        report.field(label, Value::from_iter(names));
    }
    let Some(circuit) = claim.circuit() else {
        return report.field("realizable", *claim == Claim::Realizable);
    };
    report.field("latches", circuit.latches.len());
    report.field("gates", circuit.gates.len());
    report.field("verdict", if claim.is_positive() { "correct" } else { "wrong" });
    if let Some(run) = finding.counter_run() {
        witness(automaton, &run, report);
    }
}

fn witness(automaton: &Automaton, run: &CounterRun, report: &mut Report) {
    report.line("witness", fault(run));
    for (number, round) in run.rounds.iter().enumerate().take(LISTED.1) {
        report.line(&format!("round {number}"), words(automaton, round));
    }
    if run.rounds.len() > LISTED.1 {
        report.line("…", format!("{} more; --json lists all", run.rounds.len() - LISTED.1));
    }
    let named = |signals: &[Signal], values: &[bool]| {
        Value::from_iter(signals.iter().map(|signal| signal.0.as_str()).zip(values.iter().copied()))
    };
    let round = |Round { state, inputs, outputs, priority }: &Round| {
        let (inputs, outputs) =
            (named(&automaton.inputs, inputs), named(&automaton.outputs, outputs));
        json!({ "inputs": inputs, "outputs": outputs, "state": state, "priority": priority })
    };
    report.field_with("witness", || {
        json!({
            "kind": if run.repeats_from.is_some() { "rejecting_cycle" } else { "no_transition" },
            "rounds": Value::from_iter(run.rounds.iter().map(round)),
            "repeats_from": run.repeats_from,
            "top_priority": run.top_priority(),
        })
    });
}

/// Why a run is rejected.
pub(crate) fn fault(run: &CounterRun) -> String {
    let last = run.rounds.len() - 1;
    let rounds = match run.repeats_from {
        None => return format!("the specification has no transition for round {last}"),
        Some(first) if first == last => format!("round {last}"),
        Some(first) => format!("rounds {first} to {last}"),
    };
    let top = run.top_priority().unwrap_or_default();
    format!(
        "the environment can repeat {rounds} for ever, and the top priority there, {top}, is odd"
    )
}

/// A round as its inputs, its outputs, and what the automaton makes of them.
pub(crate) fn words(automaton: &Automaton, round: &Round) -> String {
    let inputs = spelled(&automaton.inputs, &round.inputs);
    let outputs = spelled(&automaton.outputs, &round.outputs);
    let outcome = round.priority.map_or("no transition".into(), |p| format!("priority {p}"));
    format!("{inputs} -> {outputs}  (state {}, {outcome})", round.state)
}
