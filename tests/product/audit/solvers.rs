//! Solvers with planted faults are caught and shrunk, and correct ones pass.

use super::{certamen_in, planted, test, test_in};
use crate::support::{self, Scratch};
use std::fs;

/// Finds a fault, and holds the saved failure to all that is promised of it.
#[track_caller]
fn is_caught(game: &str, fault: &str, flags: &str, kind: &str) -> serde_json::Value {
    let (scratch, solver) = (Scratch::new(), planted(&format!("{game} {fault}")));
    let run = test_in(&scratch, game, &solver, &format!("--json -o found {flags}")).exits(1);
    let failure = run.json()["failure"].take();
    assert_eq!(failure["kind"], kind, "{failure}");
    let (case, most) = match game {
        "parity" => ("found/game.pg", 5),
        "sylver" => ("found/position.txt", 6),
        _ => ("found/board.txt", 6),
    };
    assert!(failure["size"].as_u64().unwrap() <= most, "{failure}");
    let input = fs::read_to_string(scratch.path(case)).unwrap();
    assert_eq!(failure["input"], input);
    let subject = if game == "parity" { case } else { input.trim() };
    certamen_in(&scratch, &["check", "found", "--against", subject]).exits(0);
    let witness = fs::read_to_string(scratch.path("found/witness.txt")).unwrap();
    let replay = support::run(&mut assert_cmd::Command::new(scratch.path("found/replay.sh")));
    replay.exits(1).says(witness.trim());
    let mended = planted(&format!("{game} none"));
    test_in(&scratch, game, &mended, &format!("--replay {case}")).exits(0).says("1 replayed");
    failure
}

#[test]
fn parity_faults() {
    for fault in ["min-parity", "attractor", "nested-cycle", "swapped"] {
        is_caught("parity", fault, "", "wrong");
    }
    let incomplete = is_caught("parity", "no-moves", "", "incomplete");
    assert!(incomplete["witness"].as_str().unwrap().starts_with("vertex 0 has no move"));
    let crash = is_caught("parity", "crash", "", "crash");
    assert!(crash["stderr"].as_str().unwrap().contains("a planted crash"));
}

#[test]
fn sylver_faults() {
    assert_eq!(is_caught("sylver", "one-is-safe", "", "wrong")["input"], "2,3\n");
    is_caught("sylver", "swapped", "", "wrong");
    is_caught("sylver", "first-move", "--all-moves", "wrong");
    is_caught("sylver", "crash", "", "crash");
}

#[test]
fn domineering_faults() {
    assert_eq!(is_caught("domineering", "swapped", "", "wrong")["size"], 2);
    is_caught("domineering", "one-option", "", "wrong");
    is_caught("domineering", "crash", "", "crash");
}

#[test]
fn a_parity_solver_that_hangs() {
    is_caught("parity", "hang", "--timeout 2", "timeout");
}

#[test]
fn a_sylver_solver_that_hangs() {
    is_caught("sylver", "hang", "--timeout 2", "timeout");
}

#[test]
fn a_domineering_solver_that_hangs() {
    is_caught("domineering", "hang", "--timeout 2", "timeout");
}

/// The sizes are the least at which these faults can show at all.
#[test]
fn a_large_failure_shrinks_to_the_smallest() {
    for (game, fault, size) in
        [("parity", "min-parity", 2), ("sylver", "one-is-safe", 1), ("domineering", "swapped", 2)]
    {
        let (scratch, solver) = (Scratch::new(), planted(&format!("{game} {fault}")));
        let large = match game {
            "parity" => support::certamen(["parity", "generate", "random", "200"]).stdout,
            "sylver" => "7,9,13".into(),
            _ => "...|...|...|...".into(),
        };
        scratch.write("large", large);
        let flags = "--json --replay large --shrink-time 60";
        let failure = test_in(&scratch, game, &solver, flags).exits(1).json()["failure"].take();
        assert_eq!(failure["size"], size, "{failure}");
        assert!(failure["shrink_steps"].as_u64().unwrap() > 0);
    }
}

/// The counts are 4 + 6·36 games, OEIS A007323 for genus 1 to 7, and A001168 for 1 to 6 cells.
#[test]
fn correct_solvers_pass_every_stage() {
    for (game, files, tiny) in
        [("parity", "{game} {solution}", 220), ("sylver", "", 88), ("domineering", "{game}", 307)]
    {
        let flags = format!("--json --cases {} --max-size 12", tiny + 420);
        let report = test(game, &planted(&format!("{game} none {files}")), &flags).exits(0).json();
        assert_eq!(
            (&report["status"], &report["passed"]),
            (&"passed".into(), &(tiny + 420).into())
        );
        assert_eq!(report["stages"][0]["passed"], tiny);
        assert_eq!(report["stages"][2]["stage"], "hard");
    }
}

#[test]
fn less_than_everything_may_be_answered() {
    test("parity", &planted("parity no-moves"), "--cases 60 --winners-only").exits(0);
    test("parity", &planted("parity swapped"), "--winners-only").exits(1);
    test("sylver", &planted("sylver first-move"), "--cases 60").exits(0);
    for (game, filter) in [
        ("sylver", "cut -c1 | tr NP np"),
        ("sylver", "cut -c3- | tr ' ' ,"),
        ("domineering", "cut -c1"),
        ("domineering", "cut -c3-"),
    ] {
        test(game, &planted(&format!("{game} none | {filter}")), "--cases 30").exits(0);
        test(game, &planted(&format!("{game} swapped | {filter}")), "--cases 30")
            .exits(i32::from(!filter.contains(',')));
    }
}

#[test]
fn infinite_positions_are_followed_into_their_options() {
    // This solver calls every position with gcd 2 lost.
    let solver = format!(
        "read p; case $p, in *[13579],*) echo $p | {};; *) echo P;; esac",
        planted("sylver none")
    );
    let report = test("sylver", &solver, "--json --infinite --exhaustive 2").exits(1).json();
    assert_eq!(report["failure"]["input"], "2\n");
}

#[test]
fn a_seed_repeats_a_run_with_any_number_of_threads() {
    let failure = |flags: &str| {
        let run = test("parity", &planted("parity crash"), &format!("--json {flags}"));
        let failure = run.exits(1).json()["failure"].take();
        (failure["case"].clone(), failure["input"].clone())
    };
    assert_eq!(failure("--seed 5 --threads 1"), failure("--seed 5 --threads 4"));
    assert_ne!(failure("--seed 5"), failure("--seed 6"));
}

#[test]
fn a_budget_in_time_ends_the_run() {
    test("sylver", &planted("sylver none"), "--time-limit 0.5 --max-size 8")
        .exits(0)
        .says("passed");
    test("sylver", &planted("sylver none"), "--cases 0").exits(3).says("no case");
}

#[test]
fn reports() {
    let scratch = Scratch::new();
    let run = test_in(
        &scratch,
        "parity",
        &planted("parity min-parity"),
        "-o found --junit r.xml --threads 1",
    );
    let all = run.exits(1).stdout + &fs::read_to_string(scratch.path("r.xml")).unwrap();
    let stable = |line: &&str| !line.contains("--replay");
    support::snapshot(
        "audit-solver-failure",
        &Vec::from_iter(all.lines().filter(stable)).join("\n"),
    );
}

#[test]
fn a_failure_that_cannot_be_saved_is_still_reported() {
    let scratch = Scratch::new();
    scratch.write("file", "");
    test_in(&scratch, "sylver", "echo N", "-o file/below")
        .exits(1)
        .says("the outcome is P")
        .says("not saved");
}
