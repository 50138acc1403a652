//! One long solve saves its work, and the same command resumes it.

use crate::support::{Scratch, certamen, certamen_check, in_repository};
use rustix::process::{Pid, Signal, kill_process};
use std::process::{Command, Stdio};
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
fn a_signal_or_a_time_limit_saves_the_work() {
    for subject in [["sylver", "solve", "17,19,400"], ["domineering", "solve", "10x10"]] {
        for signal in [Some(Signal::INT), Some(Signal::TERM), None] {
            let scratch = Scratch::new();
            let saved = scratch.path("saved");
            let mut command = Command::new(env!("CARGO_BIN_EXE_certamen"));
            command.args(subject).args(["--checkpoint", &saved, "--threads", "1"]);
            command.args(["--time-limit", if signal.is_some() { "600" } else { "0.3" }]);
            let child = command.stdout(Stdio::piped()).spawn().unwrap();
            while !std::path::Path::new(&saved).exists() {
                std::thread::sleep(Duration::from_millis(5));
            }
            if let Some(signal) = signal {
                std::thread::sleep(Duration::from_millis(300));
                kill_process(Pid::from_child(&child), signal).unwrap();
            }
            let output = child.wait_with_output().unwrap();
            assert_eq!(output.status.code(), Some(3));
            let said = String::from_utf8(output.stdout).unwrap();
            assert!(said.contains("the same command resumes"), "{said}");
            // How far a search comes in that time depends on the machine.
            certamen_check([&saved]).exits(if said.contains("saved in") { 0 } else { 2 });
        }
    }
}
