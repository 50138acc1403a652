//! The JSON form. Its fields are a contract: only add.

use crate::claims::report::{ClaimResult, Example, LedgerReport, Unsettled};
use crate::evidence::Attested;
use crate::report::Status;
use serde_json::{Value, json};

impl LedgerReport {
    pub(crate) fn to_json(&self) -> Value {
        json!({
            "claims": each(&self.entries, entry),
            "as_expected": self.status() == Status::Proved,
            "summary": self.summary(),
            "outside_trusted_base": self.outside_trusted_base(),
            "certificates": self.certificates,
            "bundle_faults": self.faults,
        })
    }
}

fn each<T>(items: &[T], form: impl Fn(&T) -> Value) -> Value {
    items.iter().map(form).collect()
}

fn entry(entry: &ClaimResult) -> Value {
    let evidence = |e: &Attested| json!({ "statement": e.says, "digest": e.digest.to_string(), "file": e.file });
    let refutation = |case: &Example| json!({ "parameters": case.parameters, "evidence": each(&case.evidence, evidence) });
    let witness =
        |case: &Example| json!({ "parameters": case.parameters, "witness": case.witness });
    let unsettled = |open: &Unsettled| json!({ "instance": open.label, "kind": open.obstacle.name(), "reason": open.reason });
    json!({
        "name": entry.name,
        "status": entry.grade.name(),
        "counterexamples": each(&entry.counterexamples, |case| case.parameters.clone().into()),
        "as_expected": entry.status == Status::Proved,
        "known_false": entry.known_false,
        "game": entry.game,
        "ledger": entry.ledger,
        "statement": entry.statement,
        "citation": entry.citation,
        "formulas": entry.formulas,
        "range": entry.range,
        "lean": entry.lean,
        "instances": entry.instances,
        "families": entry.families,
        "failures": entry.failures,
        "refutations": each(&entry.counterexamples, refutation),
        "witnesses": each(&entry.witnesses, witness),
        "unsettled": each(&entry.unsettled, unsettled),
        "rules": entry.rules,
        "derived": entry.derived,
        "ignored_columns": entry.ignored_columns,
        "notes": entry.notes,
    })
}
