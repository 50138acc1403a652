//! One long solve saves its work, and the same command resumes it.

use crate::support::{Scratch, certamen, certamen_check, in_repository};
use rustix::process::{Pid, Signal, kill_process};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

#[test]
fn the_same_command_gets_further_each_time() {
    let scratch = Scratch::new();
    let (saved, proof) = (scratch.path("saved"), scratch.path("proof.cert"));
    // An effort stands in for a time limit, so that the test does not depend on the clock.
    let solve = ["sylver", "solve", "13,16,140", "--effort", "4", "--threads", "1", "-o", &proof];
    certamen(solve).exits(3);
    let resume = || certamen([&solve[..], &["--checkpoint", &saved]].concat());
    resume().exits(3).says("the same command resumes");
    let last = std::iter::repeat_with(resume).take(60).find(|run| run.status != 3);
    last.expect("no progress").exits(0).says("is a P-position").says("check them together");
    certamen_check([&proof, &saved]).exits(0);
    certamen_check([&proof]).exits(1).says("lemma-verified");
}

/// The win is published, and lies far beyond any search that is not the sieve.
const FAR_WIN: [&str; 7] = ["sylver", "solve", "8,30,34", "--effort", "2", "--threads", "1"];

#[test]
fn a_sieve_goes_on_from_where_it_stopped() {
    let scratch = Scratch::new();
    certamen(FAR_WIN).exits(3);
    let resume = || certamen([&FAR_WIN[..], &["--checkpoint", &scratch.path("saved")]].concat());
    resume().exits(3).says("saved in");
    let last = std::iter::repeat_with(resume).take(60).find(|run| run.status != 3);
    last.expect("no progress").exits(0).says("naming 49337 wins");
}

#[test]
fn a_stored_sieve_opens_and_a_damaged_one_is_named() {
    let stored = std::fs::read(in_repository("tests/product/sweep/v1-sieves.state")).unwrap();
    let resume = |bytes: &[u8]| {
        let scratch = Scratch::new();
        scratch.write("saved/sieves.state", bytes);
        let saved = scratch.path("saved");
        certamen(["sylver", "solve", "8,10,22", "--all-moves", "--checkpoint", &saved])
    };
    resume(&stored).exits(0).says("{8, 10, 22} is a P-position");
    for at in [0, 8, 20, stored.len() - 1] {
        let mut altered = stored.clone();
        altered[at] ^= 2;
        resume(&altered).exits(2).says("sieves.state").says("damaged");
        resume(&stored[..at]).exits(2).says("sieves.state").says("damaged");
    }
}

#[test]
fn a_falsified_sieve_proves_nothing_false() {
    use sha2::{Digest, Sha256};
    let stored = std::fs::read(in_repository("tests/product/sweep/v1-sieves.state")).unwrap();
    let (header, body) = (&stored[..12], &stored[44..]);
    let mut statuses = std::collections::BTreeSet::new();
    // The tables that this position needs come first.
    for at in (0..600).step_by(10) {
        let (scratch, mut body) = (Scratch::new(), body.to_vec());
        body[at] ^= 1 << (at % 7);
        scratch.write("saved/sieves.state", [header, &Sha256::digest(&body), &body].concat());
        let solve = ["sylver", "solve", "8,10,22", "--effort", "5", "--checkpoint"];
        let run = certamen([&solve[..], &[&scratch.path("saved")]].concat());
        assert!(!run.stdout.contains("{8, 10, 22} is an N-position"), "{}", run.stdout);
        assert!(run.status <= 3, "byte {at}: {}", run.stderr);
        statuses.insert(run.status);
    }
    assert!(statuses.contains(&1), "the checker never had to refuse a proof: {statuses:?}");
}

#[test]
fn a_damaged_table_or_lemma_is_bad_input_and_no_verdict() {
    let scratch = Scratch::new();
    let solve = ["sylver", "solve", "13,16,140", "--effort", "1", "--expect", "P", "--checkpoint"];
    let resume = || certamen([&solve[..], &[&scratch.path("")]].concat());
    resume().exits(3);
    let junk = scratch.write("junk.cert", "junk");
    resume().exits(2).says("junk.cert");
    std::fs::remove_file(junk).unwrap();
    let stored = std::fs::read(scratch.path("searches.state")).unwrap();
    scratch.write("searches.state", &stored[..stored.len() - 1]);
    resume().exits(2).says("searches.state").says("damaged");
}

#[test]
fn a_stored_table_opens_and_does_without_the_lemmas_that_have_gone() {
    let (scratch, lemmas) = (Scratch::new(), Scratch::new());
    certamen(["sylver", "solve", "2,3", "-o", &lemmas.path("end.cert")]).exits(0);
    let solve = ["sylver", "solve", "7,9,19", "--checkpoint", &scratch.path("")];
    certamen([&solve[..], &["--lemmas", &lemmas.path("")]].concat()).exits(0).says("cites");
    certamen([&solve[..], &["-o", &lemmas.path("alone.cert")]].concat()).exits(0);
    certamen_check([&lemmas.path("alone.cert")]).exits(0).says("{7, 9, 19} is a P-position");
    // With no effort to spend, only the table can tell.
    certamen([&solve[..], &["--effort", "0"]].concat()).exits(0);
}

const ENDLESS: [[&str; 3]; 2] = [["sylver", "solve", "17,19,400"], ["domineering", "solve", "9x9"]];

/// Starts a search, and returns when it has been catching signals for a moment. `hang_up` is an
/// option of `env`, which says what the search inherits for SIGHUP.
fn start(hang_up: &str, arguments: &[&str]) -> Child {
    let mut command = Command::new("env");
    command.args([hang_up, env!("CARGO_BIN_EXE_certamen")]).args(arguments).arg("--threads=1");
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    wait_until(|| {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & 1 << (Signal::TERM.as_raw() - 1) != 0
    });
    std::thread::sleep(Duration::from_millis(300));
    child
}

const HEEDED: &str = "--default-signal=HUP";

fn wait_until(holds: impl Fn() -> bool) {
    while !holds() {
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// What a search says when it has stopped undecided.
fn stopped(child: Child, signal: Signal) -> String {
    kill_process(Pid::from_child(&child), signal).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_signal_saves_the_work() {
    for subject in ENDLESS {
        for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
            let scratch = Scratch::new();
            let saved = scratch.path("saved");
            let said =
                stopped(start(HEEDED, &[&subject[..], &["--checkpoint", &saved]].concat()), signal);
            assert!(said.contains("the same command resumes"), "{said}");
            // How far a search comes in that time depends on the machine.
            let is_empty = Path::new(&saved).read_dir().unwrap().next().is_none();
            assert_eq!(said.contains("saved in"), !is_empty, "{said}");
            let resume = [&subject[..], &["--checkpoint", &saved, "--time-limit=0"]].concat();
            certamen(resume).exits(3).says("resumes");
        }
    }
}

#[test]
fn a_hang_up_does_not_stop_a_search_under_nohup() {
    let scratch = Scratch::new();
    let limited = ["--time-limit=1", "--checkpoint", &scratch.path("saved")];
    let said =
        stopped(start("--ignore-signal=HUP", &[&ENDLESS[0][..], &limited].concat()), Signal::HUP);
    assert!(said.contains("the time limit of 1 s") && said.contains("saved in"), "{said}");
}

#[test]
fn a_search_saves_as_it_goes_and_survives_a_kill() {
    for subject in ENDLESS {
        let scratch = Scratch::new();
        let saved = scratch.path("saved");
        let arguments = [&subject[..], &["--checkpoint", &saved]].concat();
        let mut child = start(HEEDED, &arguments);
        let is_whole =
            |file: std::fs::DirEntry| !file.file_name().to_string_lossy().starts_with('.');
        wait_until(|| Path::new(&saved).read_dir().unwrap().flatten().any(is_whole));
        assert!(child.try_wait().unwrap().is_none());
        child.kill().and_then(|()| child.wait()).unwrap();
        certamen([&arguments[..], &["--time-limit=0"]].concat()).exits(3).says("resumes");
    }
}

#[test]
fn ctrl_c_on_an_open_position_prints_the_refuted_moves() {
    let said = stopped(start(HEEDED, &["sylver", "solve", "16"]), Signal::INT);
    assert!(said.contains("interrupted") && said.contains("which leave enders"), "{said}");
}

#[test]
fn a_lemma_that_stops_at_a_limit_keeps_its_work_for_a_retry() {
    let sweep = super::Sweep::of(&["13,16,140", "--depth", "0", "--max-depth", "0"]);
    // An earlier worker has left a table and a lemma.
    let draft = sweep.path(".work/0/checkpoint");
    certamen([
        "sylver",
        "solve",
        "13,16,140",
        "--effort=2",
        "--checkpoint",
        draft.to_str().unwrap(),
    ])
    .exits(3);
    sweep.command("run", &["--budget=1"]).exits(0).says("1 stopped at a limit");
    assert!(sweep.path("results/0/checkpoint/searches.state").exists());
    sweep.command("merge", &[]).exits(3);
    sweep.command("run", &["--retry"]).exits(0);
    sweep.command("merge", &[]).exits(0).says("{13, 16, 140} is a P-position");
    assert!(!sweep.path("results/0/checkpoint").exists());
}
