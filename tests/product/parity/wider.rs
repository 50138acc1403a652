//! Published games, with the results that Oink gives for them.

use crate::support::{Run, certamen, in_shared};
use serde_json::Value;
use std::collections::HashMap;

type Row = HashMap<String, String>;

fn table(folder: &str) -> Vec<Row> {
    let path = in_shared(&format!("parity/{folder}/expected.tsv"));
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_path(path).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

fn file(folder: &str, name: &str) -> String {
    in_shared(&format!("parity/{folder}/{name}")).to_str().unwrap().to_owned()
}

fn solve(folder: &str, rows: &[Row], flags: &[&str]) -> Run {
    let arguments = ["parity", "solve", "--json"].iter().chain(flags).map(|word| word.to_string());
    certamen(arguments.chain(rows.iter().map(|row| file(folder, &row["file"]))))
}

fn assert_counts(row: &Row, report: &Value) {
    for field in ["vertices", "edges", "won_by_even", "won_by_odd"] {
        if let Some(expected) = row.get(field) {
            assert_eq!(&report[field].to_string(), expected, "{}: {report}", row["file"]);
        }
    }
}

/// Every game is solved with the listed counts, or with `may_stop` is left undecided.
fn assert_table(folder: &str, rows: &[Row], flags: &[&str], may_stop: bool) {
    let reports = solve(folder, rows, flags).json()["games"].take();
    let finished = |(_, report): &(_, &Value)| !may_stop || report["status"] != "undecided";
    let finished: Vec<_> = rows.iter().zip(reports.as_array().unwrap()).filter(finished).collect();
    assert!(!finished.is_empty(), "{flags:?}");
    finished.into_iter().for_each(|(row, report)| assert_counts(row, report));
}

#[test]
#[ignore = "reads ../shared"]
fn every_algorithm_gets_the_counts_of_the_corpus() {
    let rows = table("corpus");
    assert_eq!(rows.len(), 338);
    for algorithm in ["auto", "zielonka", "promotion", "tangles", "rtl", "improvement"] {
        assert_table("corpus", &rows, &["--algorithm", algorithm], false);
    }
    assert_table("corpus", &rows, &["--algorithm", "spm", "--time-limit", "0.5"], true);
}

#[test]
#[ignore = "reads ../shared"]
fn the_default_solves_every_hard_game_and_the_others_agree() {
    let rows = table("corpus/hard");
    assert_table("corpus/hard", &rows, &[], false);
    for algorithm in ["zielonka", "promotion", "tangles", "rtl", "improvement", "spm"] {
        assert_table(
            "corpus/hard",
            &rows,
            &["--algorithm", algorithm, "--time-limit", "0.2"],
            true,
        );
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_form_of_file_gives_its_result() {
    for row in table("format") {
        let run = solve("format", std::slice::from_ref(&row), &[]);
        if row["result"] == "ok" {
            assert_counts(&row, &run.exits(0).json());
            continue;
        }
        let places = row["message_must_name"].split("; ");
        let places = places.filter(|fact| fact.starts_with("line ") || fact.starts_with("vertex "));
        places.fold(run.exits(2), Run::says);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_audit_gives_its_verdict() {
    for row in table("audit") {
        let [game, solution] =
            ["pg", "sol"].map(|end| file("audit", &format!("{}.{end}", row["name"])));
        let run = certamen(["parity", "audit", "--json", &game, &solution]);
        let status = i32::from(row["verdict"] != "correct");
        assert_eq!(run.exits(status).json()["verdict"], row["verdict"].as_str(), "{game}");
    }
}
