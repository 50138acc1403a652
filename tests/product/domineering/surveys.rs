//! Long boards, families of rectangles, and censuses: as commands and in ledgers.

use crate::oracles;
use crate::support::{Run, Scratch, certamen, certamen_check, snapshot};
use certamen::Limits;
use certamen::checker::{Statement, Verified};
use certamen::domineering::{self, Family, Value};
use serde_json::json;

fn domineering(line: &str) -> Run {
    certamen(["domineering"].into_iter().chain(line.split(' ')))
}

fn oracle(verified: &Verified) -> Option<bool> {
    let Statement::Domineering(statement) = verified.statement() else { panic!("another game") };
    oracles::domineering::holds(statement)
}

/// The report on one claim with these keys.
fn claim(keys: &str, status: i32) -> serde_json::Value {
    let scratch = Scratch::new();
    let text = format!("[[claim]]\nname = 'c'\ngame = 'domineering'\n{}", keys.replace("; ", "\n"));
    let (ledger, bundle) = (scratch.write("c.toml", text), scratch.path("bundle"));
    let solved = certamen(["claims", "run", &ledger, "--json", "-o", &bundle]).exits(status).json();
    let checked = certamen(["claims", "run", &ledger, "--json", "--check-only", &bundle]);
    assert_eq!(checked.exits(status).json()["claims"][0]["status"], solved["claims"][0]["status"]);
    solved["claims"][0].clone()
}

#[test]
fn verdicts() {
    let lines = [
        "family 1xn",
        "family 3xn",
        "family nx3",
        "family 2x4n",
        "census --cells 1",
        "census --cells 6",
        "census --cells 5 --value 1/2",
        "census --cells 5 --value *2",
    ];
    let shown = |line: &&str| {
        format!("$ certamen domineering {line}\n{}\n", domineering(line).exits(0).stdout)
    };
    snapshot("domineering-surveys", &String::from_iter(lines.iter().map(shown)));
}

#[test]
fn a_long_board_is_no_harder_than_a_short_one() {
    domineering("solve 3x63 --expect R").exits(0);
    domineering("solve 200x5 --expect L").exits(0);
    domineering("solve 1x999 --expect R").exits(0);
    domineering("solve 2x64 --expect R").exits(0);
    domineering("solve 3x100 --first vertical --move 50,1 --expect R").exits(0);
    domineering("solve 3x100 --first horizontal --move 50,1 --expect R").exits(0);
    domineering("compare 3x100 -3").exits(0).says("is less than");
    domineering("value 1x257 --expect -128").exits(0);
    let holed = [".".repeat(70), "......#".repeat(10), ".".repeat(70)].join("|");
    domineering(&format!("solve {holed} --expect R")).exits(0);
}

#[test]
fn a_band_of_three_settles_an_odd_length() {
    domineering("solve 9x19 --expect R --time-limit 300").exits(0);
}

/// A case of Uiterwijk's conjecture. It needs the values of strips that are 15 cells long.
#[test]
fn left_wins_a_board_of_fifteen_columns_by_starting() {
    domineering("solve 10x15 --first vertical --expect L --time-limit 300").exits(0);
}

/// The outcomes are those of Lachmann, Moore and Rapaport.
#[test]
fn a_family_lists_its_exceptions() {
    let scratch = Scratch::new();
    let path = scratch.path("five.cert");
    certamen(["domineering", "family", "5 × N", "-o", &path]).exits(0);
    let report = certamen(["check", &path, "--json"]).exits(0).json();
    let exceptions = [(1, "L"), (3, "L"), (5, "P")].map(|(n, o)| json!({"n": n, "outcome": o}));
    assert_eq!(report["exceptions"], json!(exceptions));
    assert_eq!((&report["threshold"], &report["open"]), (&json!(6), &json!([])));
    certamen_check([&path]).exits(0);
    certamen(["check", &path, "--against", "5x1001"]).exits(0).says("the 5x1001 board is R");
    certamen(["check", &path, "--against", "5x5"]).exits(0).says("the 5x5 board is P");
    certamen(["check", &path, "--against", "10x5"]).exits(1).says("against");
    certamen(["check", &path, "--against", "0x0"]).exits(1).says("against");
    certamen(["show", &path]).exits(0).says("n = 5: P").says("n >= 6: R");
    certamen(["play", &path]).exits(2).says("many boards");
    certamen(["export", "--lean", &path, "-o", &scratch.path("lean")]).exits(2).says("--native");
}

#[test]
fn an_expectation_covers_every_length_from_the_first() {
    domineering("family 3xn --from 4 --expect R").exits(0);
    domineering("family 3xn --from 4000 --expect R").exits(0);
    domineering("family 3xn --from 3 --expect R").exits(1);
    domineering("family 3xn --expect R").exits(1);
    domineering("family 3xn --from 4000 --expect L").exits(1);
}

#[test]
fn what_cannot_be_asked_is_refused() {
    for family in ["3x4", "mxn", "0xn", "3x0n", "3xn+1", "70000xn", "n"] {
        domineering(&format!("family {family}")).exits(2).says("'3 x n'");
    }
    domineering("family 100xn").exits(3).says("too large");
    domineering("family 12xn --time-limit 0.2").exits(3).says("time limit");
    domineering("census --cells 0").exits(2);
    domineering("census --cells 17").exits(3).says("at most 16 cells");
    domineering("census --cells 4 --value 1/3").exits(2).says("--value");
}

#[test]
fn the_oracle_agrees() {
    let limits = &Limits::default();
    for text in ["1 x n", "n x 1", "3 x n", "3 x 2*n", "4n x 2", "n x 5"] {
        let verified = domineering::family(Family::parse(text).unwrap(), None, limits).unwrap();
        assert_ne!(oracle(&verified), Some(false), "{verified}");
    }
    let values = ["0", "*", "-1/2", "{1|-1}", "^", "9"].map(|text| Value::parse(text).ok());
    for cells in 1..=7 {
        for value in values.iter().chain([&None]) {
            let verified = domineering::census(cells, value.as_ref(), limits).unwrap();
            assert_eq!(oracle(&verified), Some(true), "{verified}");
        }
    }
}

#[test]
fn a_ledger_certifies_every_length() {
    for keys in [
        "board = '3 x n'; for = { n = '4..' }; expect = 'R'",
        "board = '3 x n'; for = { n = '1000..' }; expect = 'R'",
        "board = '4*n x 2'; for = { n = '1..' }; expect = 'L'",
        "board = '5 x n'; for = { n = '0..' }; where = 'n > 0 and (even(n) or n > 5)'; expect = 'R'",
    ] {
        assert_eq!(claim(keys, 0)["status"], "certified", "{keys}");
    }
    let rows = claim("board = 'm x n'; for = { m = [1, 3], n = 'm + 1..' }; expect = 'R'", 0);
    assert_eq!((&rows["status"], &rows["families"]), (&json!("bounded"), &json!(2)));
}

#[test]
fn a_threshold_too_small_is_refuted_with_the_board() {
    let report = claim("board = '3 x n'; for = { n = '0..' }; expect = 'R'", 1);
    assert_eq!(report["counterexamples"], json!([{"n": 0}, {"n": 1}, {"n": 2}, {"n": 3}]));
    let report = claim("board = '2 x 2*n'; for = { n = '9..' }; expect = 'R'", 1);
    assert_eq!(report["counterexamples"], json!([{"n": 9}]));
    assert!(report["refutations"].to_string().contains("the 2x18 board"), "{report}");
}

#[test]
fn a_ledger_takes_a_range_of_connected_boards() {
    let over = |cells: u8, keys: &str, status| {
        claim(&format!("for = {{ b = 'connected({cells})' }}; {keys}"), status)
    };
    // The 2x2 board is {1|-1}.
    for keys in ["holds = 'temperature(value(b)) <= 1'", "holds = \"value(b) != '*2'\""] {
        let report = over(4, keys, 0);
        assert_eq!((&report["status"], &report["instances"]), (&json!("bounded"), &json!(1)));
        assert!(report["rules"].as_array().unwrap().contains(&json!("census")));
    }
    let square = json!([{"b": "(0,0),(0,1),(1,0),(1,1)"}]);
    assert_eq!(over(4, "holds = '1 > temperature(value(b))'", 1)["counterexamples"], square);
    over(4, "where = 'value(b) == 1/2'; holds = 'count(b) == 4'", 0);
    // Each of the four mirror images of the L is a counterexample.
    assert_eq!(over(3, "holds = \"value(b) != '*'\"", 1)["failures"], 4);
    // No rule covers this one, so the 1 + 2 + 6 boards are tried one by one.
    assert_eq!(over(3, "holds = 'value(mirror(b)) == value(b)'", 0)["instances"], 9);
}
