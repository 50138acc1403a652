//! Published and independently computed results, from the reference data beside the checkout.

use super::positions::{answer, limits};
use crate::support::in_shared;
use certamen::sylver;

/// The benchmark has these.
const HEAVY: [&str; 8] = [
    "16,21,156",
    "16,26,82,88,701",
    "16,26,82,88",
    "16,26",
    "16,26,88",
    "16,28,58",
    "16,30,56",
    "16,26,36,56",
];

fn rows(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(in_shared(name)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

fn numbers(list: &str) -> Vec<u32> {
    list.split_terminator(',').map(|number| number.parse().unwrap()).collect()
}

#[test]
#[ignore = "reads ../shared"]
fn every_position_comes_out_as_listed() {
    let rows: Vec<_> =
        rows("sylver/positions.tsv").into_iter().filter(|row| !HEAVY.contains(&&*row[0])).collect();
    assert_eq!(rows.len(), 146);
    for row in rows {
        let complete = row[3] == "yes";
        let found = answer(&numbers(&row[0]), complete);
        assert_eq!(format!("{:?}", found.outcome), row[1], "{row:?}");
        assert!(!complete || found.winning_moves == numbers(&row[2]), "{row:?}: {found:?}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_pairs_up_to_1001_are_as_listed() {
    let listed = rows("sylver/four-pairs.tsv")
        .into_iter()
        .map(|row| (numbers(&row[0])[0], numbers(&row[1])[0]));
    let expected: Vec<(u32, u32)> = listed.filter(|&(q, _)| q <= 1001).collect();
    assert_eq!(sylver::four_pairs(&sylver::pairs(1001, &limits()).unwrap()), Some(expected));
}
