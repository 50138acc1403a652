//! How `--verify` reads Lean's verdicts, with a script in the place of `lake`.

use super::{GAME, solved_game};
use crate::support::{Run, Scratch, run};
use std::os::unix::fs::PermissionsExt;

const CLEAN: &str = r#"echo "'Result.regions' depends on axioms: [propext,"; echo " Quot.sound]""#;

/// Verifies an export where `lake` runs these commands to build, to list axioms and to replay.
fn verify_with(lake: Option<[&str; 3]>, flags: &[&str]) -> Run {
    let scratch = Scratch::new();
    if let Some([build, axioms, replay]) = lake {
        let script = format!(
            "#!/bin/sh\ncase \"$2 $3\" in\n*short-version) echo 4.99.1;;\n+Result*) {build};;\n\
             leanchecker*) {replay};;\nlean*) {axioms};;\nesac\n"
        );
        let executable = std::fs::Permissions::from_mode(0o755);
        std::fs::set_permissions(scratch.write("bin/lake", script), executable).unwrap();
    }
    let certificate = solved_game(&scratch, "g", GAME, &[]);
    run(assert_cmd::Command::new(env!("CARGO_BIN_EXE_certamen"))
        .env("PATH", scratch.path("bin"))
        .args(["export", "--lean", &certificate, "-o", &scratch.path("out"), "--verify"])
        .args(flags))
}

#[test]
fn without_lean_it_says_how_to_get_it() {
    verify_with(None, &[]).exits(2).says("elan").says("conda-forge lean4=");
}

#[test]
fn each_of_the_three_conditions_is_needed() {
    let json = verify_with(Some([":", CLEAN, ":"]), &["--json"]).exits(0).json();
    assert_eq!(json["axioms"], serde_json::json!(["Quot.sound", "propext"]));

    assert_eq!(json["lean_version"], "4.99.1");

    let failure = "echo error: Result.lean:9:2: no such luck; exit 1";
    verify_with(Some([failure, CLEAN, ":"]), &[]).exits(1).says("no such luck");
    let problem = "echo leanchecker found a problem in Result; exit 1";
    verify_with(Some([":", CLEAN, problem]), &[]).exits(1).says("leanchecker");
    let gap = CLEAN.replace("propext", "sorryAx");
    verify_with(Some([":", &gap, ":"]), &[]).exits(1).says("the axiom sorryAx");
}

#[test]
fn only_a_native_export_may_rest_on_its_own_evaluation() {
    let own = CLEAN.replace("propext", "Result.holds._native.native_decide.ax_1_1");
    verify_with(Some([":", &own, ":"]), &[]).exits(1).says("rests on the axiom");
    let own = own.replace("regions", "result");
    verify_with(Some([":", &own, ":"]), &["--native"]).exits(0).says("ax_1_1");
    let foreign = own.replace("Result.holds", "Certamen.holds");
    verify_with(Some([":", &foreign, ":"]), &["--native"]).exits(1).says("rests on the axiom");
}

#[test]
fn a_broken_toolchain_is_no_rejection() {
    let faults = [
        "echo error: no such toolchain; exit 1",
        "echo error: Certamen/Parity/Order.lean:9:2: unknown tactic; exit 1",
        "echo error: ./lakefile.lean:1:0: unknown package; exit 1",
        "kill -9 $$",
    ];
    for fault in faults {
        for lake in [[fault, CLEAN, ":"], [":", fault, ":"], [":", CLEAN, fault]] {
            verify_with(Some(lake), &[]).exits(2).says("nothing is judged");
        }
    }
    verify_with(Some([":", ":", ":"]), &[]).exits(2).says("did not list the axioms");
}

#[test]
fn the_time_limit_stops_lean() {
    verify_with(Some(["/bin/sleep 600", CLEAN, ":"]), &["--time-limit", "0.5"]).exits(3);
}
