//! Inputs as people and other programs write them, with the results that are right for them.

use crate::support::{in_shared, run};
use serde::Deserialize;
use serde_json::{Map, Value};

#[derive(Deserialize)]
struct Case {
    case: String,
    /// The words after `certamen`, as JSON.
    arguments: String,
    /// The exit statuses that are right, with commas between them.
    status: String,
    /// Part of the output under status 0, as JSON.
    fields: String,
    /// A message that would mislead.
    not_in_error: String,
}

impl Case {
    fn fault(&self) -> Option<String> {
        let arguments: Vec<String> = serde_json::from_str(&self.arguments).unwrap();
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_certamen"));
        let run = run(command.current_dir(in_shared("inputs")).args(arguments).arg("--json"));
        let output = format!("{}{}", run.stdout, run.stderr);
        let fields: Map<String, Value> = serde_json::from_str(&self.fields).unwrap();
        let is_right = self.status.split(',').any(|status| status == run.status.to_string())
            && match run.status {
                0 => fields.iter().all(|(name, value)| run.json()[name] == *value),
                _ => self.not_in_error.is_empty() || !output.contains(&self.not_in_error),
            };
        (!is_right).then(|| format!("{}: status {}: {output}", self.case, run.status))
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_ordinary_input_is_read_rightly_or_refused_with_its_cause() {
    let mut table = csv::ReaderBuilder::new();
    let table = table.delimiter(b'\t').quoting(false).from_path(in_shared("inputs/expected.tsv"));
    let cases: Vec<Case> = table.unwrap().deserialize().map(Result::unwrap).collect();
    let faults: Vec<String> = cases.iter().filter_map(Case::fault).collect();
    assert!(!cases.is_empty() && faults.is_empty(), "{}", faults.join("\n"));
}
