//! Ledgers: their language, their mistakes, bundles, reports, and the shipped theorems.

mod bundles;
mod language;
mod mistakes;
mod mutations;
mod reports;
mod shipped;
mod statuses;
mod wider;

use crate::support::{Run, Scratch, certamen};
use serde_json::Value;

const FIFTH_FAMILY: &str = r#"[[claim]]
name = "fifth-family"
game = "sylver"
position = "4, x, x - 2, 14"
for = { x = "13..=101" }
where = "x % 8 == 5"
expect = "P"
"#;

/// Runs a ledger that names no other file.
fn run(ledger: &str, options: &[&str]) -> Run {
    let scratch = Scratch::new();
    let path = scratch.write("ledger.toml", ledger);
    certamen([&["claims", "run", &path], options].concat())
}

/// A ledger of one claim, whose own keys start on line 4.
fn claim(game: &str, keys: &str) -> String {
    named("c", game, keys)
}

fn named(name: &str, game: &str, keys: &str) -> String {
    format!("[[claim]]\nname = {name:?}\ngame = \"{game}\"\n{keys}\n")
}

/// The JSON entry of a ledger's only claim, given the exit status.
#[track_caller]
fn entry(game: &str, keys: &str, status: i32) -> Value {
    run(&claim(game, keys), &["--json"]).exits(status).json()["claims"][0].take()
}

fn claims(run: &Run) -> Vec<Value> {
    run.json()["claims"].as_array().unwrap().clone()
}

fn text(path: impl AsRef<std::path::Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

fn shipped_text(game: &str) -> String {
    text(crate::support::in_repository(&format!("claims/{game}.toml")))
}
