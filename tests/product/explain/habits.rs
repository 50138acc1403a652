//! Completions, manual pages, and a reader that goes away.

use super::specimens::{certificate, read};
use crate::support::{Scratch, certamen};
use std::io::Write;
use std::process::{Command, Stdio};

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "PowerShell"] {
        certamen(["completions", shell]).exits(0).says("domineering").says("all-moves");
    }
    certamen(["completions", "sh"]).exits(2).says("possible values");
}

#[test]
fn every_command_has_a_manual_page() {
    certamen(["manual"]).exits(0).says(".TH certamen 1").says(r"certamen\-show(1)");
    certamen(["manual", "sylver", "fly"]).exits(2).says("sylver has no command \"fly\"");
    let scratch = Scratch::new();
    certamen(["manual", "-o", &scratch.path("man1")]).exits(0);
    let page = read(&scratch.path("man1/certamen-sylver-solve.1"));
    assert_eq!(page, certamen(["manual", "sylver", "solve"]).exits(0).stdout);
    assert!(
        page.contains(r"\-\-all\-moves")
            && page.contains(".SH EXAMPLES\n.nf\ncertamen sylver solve")
    );
}

#[test]
fn play_ends_quietly_when_nobody_reads() {
    let scratch = Scratch::new();
    let proof = certificate(&scratch, "s.cert", "sylver solve 5");
    let mut program = Command::new(env!("CARGO_BIN_EXE_certamen"));
    program
        .args(["play", &proof])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut program = program.spawn().unwrap();
    drop(program.stdout.take());
    let mut input = program.stdin.take().unwrap();
    while input.write_all(b"help\n").is_ok() {}
    let ended = program.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}
