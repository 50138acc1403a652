//! Programs that misbehave are stopped, and those that cannot run are no finding.

use super::{test, test_in};
use crate::support::{self, Scratch};
use std::process::{Command, Stdio};
use std::time::Duration;

/// Waits for something that must soon be so.
#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    let pause = || std::thread::sleep(Duration::from_millis(20));
    assert!((0..1500).any(|_| holds() || (pause(), false).1));
}

/// Requires that the processes whose ids the solver wrote down have ended.
#[track_caller]
fn assert_all_ended(scratch: &Scratch) {
    let ids = std::fs::read_to_string(scratch.path("ids")).unwrap();
    assert!(!ids.is_empty());
    for id in ids.lines() {
        let status = || std::fs::read_to_string(format!("/proc/{id}/stat"));
        eventually(|| status().map_or(true, |status| status.contains(") Z ")));
    }
}

#[test]
fn a_command_that_cannot_start_is_bad_usage() {
    for solver in ["./no-such-solver {game}", "./no-such-solver < {game}", "/", "", "echo 'P"] {
        let scratch = Scratch::new();
        test_in(&scratch, "sylver", solver, "").exits(2).says("--solver");
        assert!(!std::fs::exists(scratch.path("certamen-failures")).unwrap());
    }
}

#[test]
fn a_hang_is_stopped_with_its_children_even_in_other_groups() {
    let scratch = Scratch::new();
    let solver =
        "sleep 600 & echo $! >> ids; setsid sleep 600 & echo $! >> ids; echo $$ >> ids; wait";
    test_in(&scratch, "sylver", solver, "--timeout 1").exits(1).says("timeout");
    assert_all_ended(&scratch);
}

#[test]
fn a_child_left_behind_neither_delays_nor_outlives_the_run() {
    let scratch = Scratch::new();
    test_in(&scratch, "sylver", "sleep 600 & echo $! >> ids; echo P", "--cases 1").exits(0);
    assert_all_ended(&scratch);
}

#[test]
fn a_flood_is_stopped_wherever_it_goes() {
    for solver in ["yes", "yes >&2", "yes > {solution}"] {
        let run = test("sylver", solver, "").exits(1).says("flood");
        assert!(run.stdout.len() < 5000);
    }
}

#[test]
fn an_interrupt_stops_the_solver_and_is_no_pass() {
    let scratch = Scratch::new();
    let mut certamen = Command::new(env!("CARGO_BIN_EXE_certamen"));
    certamen.args([
        "sylver",
        "test",
        "--timeout",
        "600",
        "--solver",
        "echo $$ >> ids; exec sleep 600",
    ]);
    let running = certamen.current_dir(scratch.path("")).stdout(Stdio::piped()).spawn().unwrap();
    eventually(|| std::fs::metadata(scratch.path("ids")).is_ok_and(|file| file.len() > 0));
    Command::new("sh").args(["-c", &format!("kill -INT {}", running.id())]).status().unwrap();
    let output = running.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(output.stdout.starts_with(b"undecided  interrupted"));
    assert_all_ended(&scratch);
}

#[test]
fn an_answer_that_is_none_is_a_finding() {
    for (game, solver, cause) in [
        ("sylver", "true", "printed nothing"),
        ("sylver", "true {solution}", "did not write"),
        ("sylver", "echo L", "expected P or N"),
        ("sylver", "printf 'thinking\\nP\\n'", "several lines"),
        ("sylver", "printf '\\377P'", "is not a whole number"),
        ("domineering", "echo", "cannot be read"),
        ("parity", "echo hello", "line 1"),
        ("parity", "kill -SEGV $$", "signal 11"),
    ] {
        test(game, solver, "").exits(1).says(cause);
    }
}

#[test]
fn a_solvers_output_cannot_steer_the_terminal_or_break_the_xml() {
    let scratch = Scratch::new();
    let run = test_in(
        &scratch,
        "sylver",
        "printf '\\033[2J<a>&\\001' | tee /dev/stderr",
        "--junit r.xml",
    );
    let (text, xml) =
        (run.exits(1).stdout, std::fs::read_to_string(scratch.path("r.xml")).unwrap());
    assert!(!text.contains(['\x1b', '\x01']) && !xml.contains(['\x1b', '\x01']));
    assert!(xml.contains("&lt;a&gt;&amp;") && !xml.contains("<a>"));
}

#[test]
fn an_odd_temporary_folder_does_not_reach_the_shell() {
    let scratch = Scratch::new();
    scratch.write("a b;$(touch ran)/file", "");
    let mut certamen = assert_cmd::Command::new(env!("CARGO_BIN_EXE_certamen"));
    certamen.current_dir(scratch.path("")).env("TMPDIR", scratch.path("a b;$(touch ran)"));
    certamen.args([
        "sylver",
        "test",
        "--cases",
        "1",
        "--solver",
        "cat {game} && echo P > {solution}",
    ]);
    support::run(&mut certamen).exits(0);
    assert!(!std::fs::exists(scratch.path("ran")).unwrap());
}

#[test]
fn every_command_runs_through_the_shell() {
    test("sylver", "exit 7", "").exits(1).says("exited with status 7");
    test("sylver", "echo P # a remark", "--cases 1").exits(0);
}
