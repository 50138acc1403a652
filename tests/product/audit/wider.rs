//! The published tables, as they are and with a row altered.

use crate::support::{self, Scratch};

/// Requires the altered line, and no other, to be wrong, and so many rows to be decided.
fn only_the_altered_row_is_wrong(
    game: &str,
    table: &str,
    change: (&str, &str),
    seconds: &str,
    least: u64,
) {
    let published = std::fs::read_to_string(support::in_shared(table)).unwrap();
    let altered = format!(
        "{published}{}\n",
        published
            .lines()
            .find(|row| row.starts_with(change.0))
            .unwrap()
            .replacen(change.0, change.1, 1)
    );
    let scratch = Scratch::new();
    let path = scratch.write("table.tsv", &altered);
    let report = support::certamen([game, "audit", &path, "--json", "--row-time-limit", seconds])
        .exits(1)
        .json();
    let rows = report["rows"].as_array().unwrap();
    assert_eq!(rows.len(), altered.lines().count() - 1);
    assert_eq!((&report["wrong"], &rows[rows.len() - 1]["verdict"]), (&1.into(), &"wrong".into()));
    assert!(report["correct"].as_u64().unwrap() >= least, "{} are correct", report["correct"]);
}

#[test]
#[ignore = "reads ../shared"]
fn sylver_positions() {
    only_the_altered_row_is_wrong(
        "sylver",
        "sylver/positions.tsv",
        ("2,15\tN\t3", "2,15\tN\t5"),
        "0.5",
        110,
    );
}

/// The rows pool their time. How far that reaches depends on the machine, but the proof that
/// decides the altered row decides 60 others.
#[test]
#[ignore = "reads ../shared"]
fn four_pairs() {
    only_the_altered_row_is_wrong(
        "sylver",
        "sylver/four-pairs.tsv",
        ("281\t723", "281\t727"),
        "0.004",
        60,
    );
}

#[test]
#[ignore = "reads ../shared"]
fn domineering_values() {
    only_the_altered_row_is_wrong(
        "domineering",
        "domineering/values.tsv",
        (".|.\t1", ".|.\t2"),
        "2",
        140,
    );
}

#[test]
#[ignore = "reads ../shared"]
fn domineering_outcomes() {
    only_the_altered_row_is_wrong(
        "domineering",
        "domineering/outcomes.tsv",
        ("1\t2\tR", "1\t2\tL"),
        "0.1",
        60,
    );
}
