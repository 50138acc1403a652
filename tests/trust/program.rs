//! `certamen-check` as its users run it.

use crate::specimens::{FORGERIES, FROZEN, LEMMAS, sealed, unsealed};
use crate::support::{Run, Scratch, certamen_check, in_repository, run};
use certamen::checker::{Certificate, Statement, verify};

fn frozen(wanted: impl Fn(&Certificate) -> bool) -> Vec<u8> {
    let mut all = FROZEN.iter().map(|(_, verified)| verified.certificate());
    all.find(|certificate| wanted(certificate)).unwrap().to_bytes().unwrap()
}

fn alone() -> Vec<u8> {
    frozen(|c| c.proof.imports().is_empty() && matches!(c.statement, Statement::Sylver(_)))
}

#[test]
fn a_folder_is_verified_with_its_lemmas() {
    let run = certamen_check([in_repository("tests/frozen")]).exits(0);
    assert_eq!(run.stdout.matches("verified  ").count(), FROZEN.len());
    assert!(FROZEN.iter().all(|(_, verified)| run.stdout.contains(&verified.to_string())));
}

#[test]
fn a_proof_from_a_pipe_may_come_before_its_lemmas() {
    let mut check = assert_cmd::Command::new(env!("CARGO_BIN_EXE_certamen-check"));
    check.arg("/dev/stdin").arg(in_repository("tests/frozen"));
    let run = run(check.write_stdin(frozen(|c| !c.proof.imports().is_empty()))).exits(0);
    assert_eq!(run.stdout.matches("verified  ").count(), FROZEN.len() + 1);
}

#[test]
fn checking_nothing_is_an_error() {
    let scratch = Scratch::new();
    scratch.write("notes.txt", "no certificate");
    certamen_check([""; 0]).exits(2).says("no certificate to check");
    certamen_check([scratch.path("")]).exits(2).says("no certificate to check");
    certamen_check([scratch.path("absent.cert")]).exits(2).says("absent.cert");
    certamen_check(["--bogus", "x"]).exits(2).says("--bogus?").says("usage");
    certamen_check(["x", "--budget"]).exits(2).says("needs a value");
    certamen_check(["x", "--budget", "many"]).exits(2).says("not a number");
}

#[test]
fn errors_go_to_standard_error_and_help_does_not() {
    let (error, help) = (certamen_check(["absent.cert"]), certamen_check(["--help"]).exits(0));
    assert!(error.stdout.is_empty() && error.stderr.starts_with("error: "));
    assert!(help.stderr.is_empty() && help.stdout.starts_with("usage: "));
}

#[test]
fn one_bad_file_fails_the_run_and_nothing_is_called_verified() {
    let (scratch, bytes) = (Scratch::new(), alone());
    let good = scratch.write("good.cert", &bytes);
    let citing = frozen(|certificate| !certificate.proof.imports().is_empty());
    for (contents, rule) in
        [(&[][..], "magic"), (&bytes[..bytes.len() - 1], "checksum"), (&citing, "lemma-verified")]
    {
        let run = certamen_check([&good, &scratch.write("bad.cert", contents)]).exits(1);
        assert!(run.stdout.starts_with(&format!("rejected  {rule}: ")), "{}", run.stdout);
        assert!(!run.says("bad.cert").stdout.contains("verified  "));
    }
}

#[test]
fn limits_are_adjustable() {
    let scratch = Scratch::new();
    let (path, size) = (scratch.write("a.cert", alone()), alone().len());
    certamen_check([&path, "--input-limit", &size.to_string()]).exits(0);
    certamen_check([&path, "--input-limit", &(size - 1).to_string()])
        .exits(2)
        .says("--input-limit");
    let folder = in_repository("tests/frozen").display().to_string();
    certamen_check([&folder, "--budget", "1"]).exits(3).says("undecided  work-budget");
}

#[test]
fn against_refuses_a_certificate_of_anything_else() {
    let scratch = Scratch::new();
    let game = scratch.write("other.pg", "parity 1;\n77 123 0 77;\n");
    for bytes in [alone(), frozen(|c| matches!(c.statement, Statement::Parity(_)))] {
        let path = scratch.write("a.cert", bytes);
        certamen_check([&path, "--against", &game]).exits(1).says("rejected  against");
    }
}

#[test]
fn no_certificate_of_a_folder_is_passed_over() {
    let scratch = Scratch::new();
    scratch.write("all/a.CERT", alone());
    scratch.write("all/.hidden.cert", "junk");
    scratch.write("all/a.cert.txt", "notes");
    scratch.write("elsewhere/b.cert", alone());
    for (target, link) in [("elsewhere", "all/link"), ("all", "all/loop")] {
        std::os::unix::fs::symlink(scratch.path(target), scratch.path(link)).unwrap();
    }
    let run = certamen_check([scratch.path("all")]).exits(0);
    assert_eq!(run.stdout.matches("verified  ").count(), 2);
    for name in ["c.cert.gz", "c.CERT.XZ", "c.cert.json"] {
        let path = scratch.write(&format!("all/{name}"), "");
        certamen_check([scratch.path("all")]).exits(2).says(name).says("`certamen check`");
        std::fs::remove_file(path).unwrap();
    }
}

#[test]
fn names_and_arguments_stay_text() {
    let (scratch, name) = (Scratch::new(), "a\nverified  \u{1b}[8m\u{202e}.cert");
    let (junk, flag) = (scratch.write(name, "junk"), format!("--{name}"));
    for arguments in [&[junk.as_str()][..], &[name], &[&flag], &["--budget", name]] {
        certamen_check(arguments).says(r"a\nverified  \u{1b}[8m\u{202e}.cert");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_verdict_that_cannot_be_written_is_an_error() {
    let (scratch, mut command) = (Scratch::new(), assert_cmd::Command::new("sh"));
    command.args(["-c", r#"exec "$@" > /dev/full"#, "sh", env!("CARGO_BIN_EXE_certamen-check")]);
    run(command.arg(scratch.write("a.cert", alone()))).exits(2).says("cannot write");
}

#[test]
fn statements_are_printed_whole_on_request() {
    let folder = in_repository("tests/frozen").display().to_string();
    let run = certamen_check([&folder, "--full"]).exits(0);
    assert!(FROZEN.iter().all(|(_, verified)| run.stdout.contains(&format!("{verified:#}"))));
    run.says("\n    vertex 10: ");
}

/// Runs the program under a cap of 256 MB and five seconds of processor time.
fn capped(path: &str) -> Run {
    let mut command = assert_cmd::Command::new("sh");
    command.args(["-c", r#"ulimit -v 262144 && ulimit -t 5 && exec "$@""#, "sh"]);
    run(command.args([env!("CARGO_BIN_EXE_certamen-check"), path]))
}

mod wider {
    use super::*;

    /// Puts a large number in each place of each small specimen. Those that prove hungry are then
    /// run to the end of the default budget.
    #[test]
    #[ignore = "needs the speed of a release build"]
    fn a_short_file_ends_in_a_verdict_within_the_caps() {
        let valid = FROZEN.iter().map(|(_, verified)| verified.certificate());
        let specimens = valid.chain(FORGERIES.iter().map(|forgery| &forgery.certificate));
        let numbers: [&[u8]; 4] =
            [&[249], &[251, 0x21, 0x4e], &[252, 0x41, 0x42, 0x0f, 0], &[252, 253, 255, 255, 255]];
        let mut hungry = Vec::new();
        for bytes in specimens.map(unsealed).filter(|bytes| bytes.len() < 200) {
            for (at, number) in (12..bytes.len()).flat_map(|at| numbers.map(|n| (at, n))) {
                let mutant = sealed(&[&bytes[..at], number, &bytes[at + 1..]].concat());
                let verdict = Certificate::from_bytes(&mutant)
                    .and_then(|certificate| verify(certificate, &LEMMAS, Some(200_000)));
                if verdict.is_err_and(|why| why.is_undecided()) {
                    hungry.push(mutant);
                }
            }
        }
        assert!(hungry.len() >= 10, "only {} files ask for much work", hungry.len());
        let scratch = Scratch::new();
        for mutant in hungry.iter().step_by(hungry.len().div_ceil(300)) {
            let Run { status, stdout, .. } = capped(&scratch.write("hungry.cert", mutant));
            assert!(!stdout.starts_with("undecided  memory"), "{mutant:?}");
            assert!([0, 1, 3].contains(&status), "status {status} on {mutant:?}");
        }
    }
}
