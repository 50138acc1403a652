//! What a sweep costs beyond its work, what a second worker gains, and what a split proof repeats.
//!
//! `cargo bench --bench sweep`

use serde_json::Value;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

/// Runs a command, and returns its JSON and its wall time.
fn certamen(arguments: &[&str]) -> (Value, f64) {
    let start = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_certamen"));
    let output = command.args(arguments).arg("--json").output().expect("the program starts");
    assert!(output.status.success(), "{arguments:?}: {output:?}");
    (
        serde_json::from_slice(&output.stdout).expect("one JSON object"),
        start.elapsed().as_secs_f64(),
    )
}

/// Plans, runs and merges. Returns the status, and the wall time of the run and of the merge.
fn sweep(subject: &str, threads: &str) -> (Value, f64, f64) {
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let folder = &scratch.path().join("sweep").display().to_string();
    certamen(&["sweep", "plan", subject, "-o", folder]);
    let (status, run) = certamen(&["sweep", "run", folder, "--threads", threads]);
    (status, run, certamen(&["sweep", "merge", folder, "--threads", threads]).1)
}

fn ledger(folder: &Path, claim: &str) -> String {
    let path = folder.join("ledger.toml");
    std::fs::write(&path, format!("[[claim]]\nname = 'bench'\ngame = 'sylver'\n{claim}"))
        .expect("space");
    path.display().to_string()
}

fn main() {
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let work = |status: &Value| status["seconds"].as_f64().expect("a number");

    let tiny = "position = '2, 3, x + y'\nfor = { x = '1..=100', y = '1..=100' }\nexpect = 'P'";
    let (status, run, merge) = sweep(&ledger(scratch.path(), tiny), "1");
    let each = |seconds: f64| 1e3 * seconds / status["tasks"].as_f64().expect("a number");
    let (beyond, merge) = (each(run - work(&status)), each(merge));
    println!(
        "{} tiny instances: {beyond:.2} ms each beyond their work, {merge:.2} ms to merge",
        status["tasks"]
    );

    let many = "for = { x = '100..=220' }\nholds = 'P({13, 16, x}) or N({13, 16, x})'";
    let many = ledger(scratch.path(), many);
    let (one, two) = (sweep(&many, "1").1, sweep(&many, "2").1);
    println!("one worker {one:.2} s, two {two:.2} s: {:.2} times as fast", one / two);

    for (game, subject) in [("sylver", "13,16,140"), ("sylver", "16,20,34"), ("domineering", "7x7")]
    {
        let whole = certamen(&[game, "solve", subject, "--threads", "1"]).1;
        let (status, _, _) = sweep(subject, "1");
        let (split, shards, rounds) = (work(&status), &status["shards"], &status["rounds"]);
        println!(
            "{subject}: {whole:.2} s whole, {split:.2} s in {shards} shards and {rounds} rounds: {:.1} times the work",
            split / whole
        );
    }
}
