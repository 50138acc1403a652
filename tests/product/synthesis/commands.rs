//! `solve`, `audit`, `check`, `show`, `play` and `test` on specifications.

use super::{DELAY, LATCH, STARVED};
use crate::support::{Scratch, certamen, certamen_check, certamen_with_input};
use serde_json::json;

#[test]
fn each_form_of_a_controller_passes_its_audit() {
    let scratch = Scratch::new();
    let file = scratch.write("delay.ehoa", DELAY);
    for name in ["c.aag", "c.aig", "c.hoa", "c.aig.gz"] {
        let path = scratch.path(name);
        let solved = certamen(["parity", "solve", &file, "--controller", &path, "--json"]).exits(0);
        let audited = certamen(["parity", "audit", &file, &path, "--json"]).exits(0).json();
        assert_eq!(audited["verdict"], "correct");
        assert_eq!(solved.json()["controller"]["digest"], audited["digest"]);
    }
    assert_eq!(std::fs::read_to_string(scratch.path("c.aag")).unwrap(), LATCH);
}

#[test]
fn syntcomps_convention_is_written_and_read() {
    let scratch = Scratch::new();
    let (good, bad) = (scratch.write("good.ehoa", DELAY), scratch.write("bad.ehoa", STARVED));
    let answer = |file: &str| certamen(["parity", "solve", file, "--syntcomp"]).exits(0).stdout;
    assert_eq!([answer(&good), answer(&bad)], [&format!("REALIZABLE\n{LATCH}"), "UNREALIZABLE\n"]);
    for (file, said, status, verdict) in [
        (&good, answer(&good), 0, "correct"),
        (&bad, answer(&bad), 0, "correct"),
        (&good, answer(&bad), 1, "wrong"),
        (&bad, answer(&good), 1, "wrong"),
        (&good, "REALIZABLE".into(), 1, "incomplete"),
    ] {
        let run = certamen_with_input(&["parity", "audit", file, "-", "--json"], said);
        assert_eq!(run.exits(status).json()["verdict"], verdict);
    }
    let unwritten = scratch.path("none.aag");
    certamen(["parity", "solve", &bad, "--controller", &unwritten]).exits(0).says("none exists");
    assert!(!std::fs::exists(unwritten).unwrap());
}

#[test]
fn a_wrong_circuit_is_refuted_by_a_run_in_its_names() {
    let scratch = Scratch::new();
    let (file, proof) = (scratch.write("delay.ehoa", DELAY), scratch.path("audit.cert"));
    let never = scratch.write("never.aag", LATCH.replace("4 2", "4 0"));
    let run = certamen(["parity", "audit", &file, &never, "--json", "-o", &proof]).exits(1);
    let round = |request, state, priority: Option<u8>| {
        let (inputs, outputs) = (json!({ "request": request }), json!({ "grant": false }));
        json!({ "inputs": inputs, "outputs": outputs, "state": state, "priority": priority })
    };
    assert_eq!(
        run.json()["witness"]["rounds"],
        json!([round(true, 0, Some(0)), round(false, 1, None)])
    );
    certamen_check([&proof, "--against", &file]).exits(0).says("violates");
    certamen(["show", &proof]).exits(0).says("request -> !grant").says("no transition for round 1");
}

#[test]
fn a_mealy_machine_that_leaves_outputs_open_says_so() {
    let scratch = Scratch::new();
    let file = scratch.write("delay.ehoa", DELAY);
    let open = scratch.write("open.hoa", DELAY.replace("[!0&1]", "[1]"));
    certamen(["parity", "audit", &file, &open]).exits(0).says("leaves outputs open");
}

#[test]
fn certificates_of_the_automaton_and_of_its_game_are_tied_to_the_file() {
    let scratch = Scratch::new();
    let (file, other) = (scratch.write("a.ehoa", DELAY), scratch.write("b.ehoa", STARVED));
    let (proof, translated) = (scratch.path("a.cert"), scratch.path("game.cert"));
    certamen(["parity", "solve", &file, "-o", &proof]).exits(0);
    certamen(["parity", "solve", &file, "--strategies", "-o", &translated])
        .exits(0)
        .says("translation");
    for certificate in [&proof, &translated] {
        certamen(["check", certificate, "--against", &file]).exits(0);
        certamen(["check", certificate, "--against", &other]).exits(1).says("against");
    }
    certamen_check([&proof, "--against", &file]).exits(0).says("is realizable");
    certamen_check([&proof, "--against", &other]).exits(1).says("rejected  against");
    certamen_check([&translated, "--against", &file]).exits(1).says("only `certamen check");
}

#[test]
fn the_environments_strategy_is_shown_and_played() {
    let scratch = Scratch::new();
    let (file, proof) = (scratch.write("a.ehoa", STARVED), scratch.path("a.cert"));
    certamen(["parity", "solve", &file, "-o", &proof]).exits(0).says("is unrealizable");
    certamen(["show", &proof]).exits(0).says("state 0  !request  state 0 (priority 1)");
    certamen(["show", &proof, "--dot", "-"]).exits(0).says(r"state 0\n!request");
    certamen_with_input(&["play", &proof], "rant\ngrant\nundo\n-\n")
        .exits(0)
        .says("\"rant\" is not one of your signals")
        .says("The proof wins: the specification has no transition")
        .says("The proof wins: play has closed a cycle, and its largest priority, 1, is odd");
    certamen(["parity", "solve", &scratch.write("b.ehoa", DELAY), "-o", &proof]).exits(0);
    certamen(["show", &proof, "--line", "request; 0"])
        .exits(0)
        .says("grant  (priority 0, to state 0)");
}

/// State k waits for client k. Any one client that asks may be granted, so a state has 2^n choices.
#[test]
fn an_arbiter_for_twenty_clients_gets_a_controller() {
    let n = 20;
    let mut text = format!("HOA: v1 Start: 0 AP: {}", 2 * n);
    text.extend((0..n).map(|k| format!(" \"r{k}\" \"g{k}\"")));
    text += " controllable-AP:";
    text.extend((0..n).map(|k| format!(" {}", 2 * k + 1)));
    text += " Acceptance: 1 Inf(0) --BODY--";
    let grants =
        |only| (0..n).map(move |k| format!("&{}{}", if k == only { "" } else { "!" }, 2 * k + 1));
    for state in 0..n {
        text += &format!("\nState: {state}");
        for k in 0..n {
            let mark = if k == state { "{0}" } else { "" };
            text +=
                &format!("\n[{}{}] {} {mark}", 2 * k, String::from_iter(grants(k)), (k + 1) % n);
        }
        text += &format!(
            "\n[!{}{}] {} {{0}}",
            2 * state,
            String::from_iter(grants(n)),
            (state + 1) % n
        );
    }
    let run = certamen_with_input(&["parity", "solve", "-", "--syntcomp"], text + "\n--END--");
    assert!(run.exits(0).stdout.starts_with("REALIZABLE\naag "));
}

#[test]
fn a_synthesis_tool_is_tested_and_its_failure_shrunk() {
    let scratch = Scratch::new();
    let own = format!("'{}' parity solve {{game}} --syntcomp", env!("CARGO_BIN_EXE_certamen"));
    let test = |solver: &str, more: &[&str]| {
        let common =
            ["parity", "test", "--synthesis", "--timeout", "60", "--json", "--solver", solver];
        certamen([&common[..], more, &["-o", &scratch.path("found")]].concat())
    };
    assert_eq!(test(&own, &["--cases", "24"]).exits(0).json()["passed"], 24);
    // This one gives up on all that needs memory.
    let forgetful = format!(
        "{own} | awk '$1 == \"aag\" && $4 {{ w = 1 }} {{ a = a $0 \"\\n\" }} \
        END {{ printf \"%s\", w ? \"UNREALIZABLE\" : a }}'"
    );
    let large = DELAY.replace("[0&1] 1\n", "[0&1] 2\nState: 2\n[0&!1] 0\n[0&1] 1\n");
    let replay = ["--replay", &scratch.write("large.ehoa", large), "--shrink-time", "60"];
    let failure = test(&forgetful, &replay).exits(1).json()["failure"].take();
    assert_eq!((&failure["kind"], &failure["certified"]), (&json!("wrong"), &json!("REALIZABLE")));
    assert!(failure["size"].as_u64().unwrap() < 4, "{failure}");
    let case = scratch.path("found/specification.ehoa");
    certamen_check([&scratch.path("found"), "--against", &case]).exits(0);
}
