//! `--verified`: how the proved checker is built, kept and believed.

use super::{GAME, read, solved_game};
use crate::support::{Run, Scratch, certamen, in_repository, run};
use std::os::unix::fs::PermissionsExt;

/// Accepts what the Rust checker does, in the same words.
const HONEST: &str = concat!("exec ", env!("CARGO_BIN_EXE_certamen-check"), " \"$1\"");

const LEDGER: &str = "[[claim]]\nname = \"a\"\ngame = \"sylver\"\nposition = \"4, x\"\n\
                      for = { x = [5, 7] }\nexpect = \"N\"\n";

/// A cache, and a script in the place of `lake`.
struct Machine(Scratch);

impl Machine {
    fn with_lake(script: &str) -> Machine {
        let machine = Machine(Scratch::new());
        machine.script("bin/lake", script);
        machine
    }

    /// A build logs its threads, runs `build`, and installs a program that runs `program`.
    fn new(build: &str, program: &str) -> Machine {
        let machine = Machine(Scratch::new());
        let program = machine.script("program", &format!("[ $1 = --help ] && exit\n{program}"));
        let log = machine.0.write("log", "");
        let lake = format!(
            "[ $1 = build ] || {{ echo 4.99.1; exit; }}\necho $LEAN_NUM_THREADS >>{log}\n{build}\n\
             mkdir -p .lake/build/bin && cp {program} .lake/build/bin/certamen-verified"
        );
        machine.script("bin/lake", &lake);
        machine
    }

    fn script(&self, name: &str, text: &str) -> String {
        let path = self.0.write(name, format!("#!/bin/sh\nPATH='{}'\n{text}\n", path()));
        std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o755)).unwrap();
        path
    }

    fn verified(&self, arguments: &[&str]) -> Run {
        run(assert_cmd::Command::new(env!("CARGO_BIN_EXE_certamen"))
            .env("PATH", self.0.path("bin"))
            .env("XDG_CACHE_HOME", self.0.path("cache"))
            .args(arguments)
            .arg("--verified"))
    }

    fn check(&self, flags: &[&str]) -> Run {
        let certificate = in_repository("tests/frozen/v1/parity-order-progress.cert");
        self.verified(&[&["check", certificate.to_str().unwrap()], flags].concat())
    }

    /// Each command that takes the flag has all its certificates confirmed, in whatever form.
    fn assert_each_command_is_confirmed(&self) {
        let confirmed = |arguments: &[&str]| {
            let json = self.verified(&[arguments, &["--json"]].concat()).exits(0).json();
            assert_eq!(json["grade"], "proved-checker");
            json["lean_certificates"].as_u64().unwrap()
        };
        let (game, json) = (solved_game(&self.0, "g", GAME, &[]), self.0.path("g.json.gz"));
        certamen(["convert", &game, &json]).exits(0);
        assert_eq!(confirmed(&["check", &json]), 1);
        let frozen = in_repository("tests/frozen/v1");
        let count = std::fs::read_dir(&frozen).unwrap().count() as u64;
        assert_eq!(confirmed(&["check", frozen.to_str().unwrap()]), count);
        let (ledger, sweep) = (self.0.write("a.toml", LEDGER), self.0.path("sweep"));
        assert_eq!(confirmed(&["claims", "run", &ledger]), 2);
        certamen(["sweep", "plan", &ledger, "-o", &sweep]).exits(0);
        certamen(["sweep", "run", &sweep]).exits(0);
        assert_eq!(confirmed(&["sweep", "merge", &sweep]), 2);
    }
}

fn path() -> String {
    std::env::var("PATH").unwrap()
}

#[test]
fn runs_side_by_side_build_it_once_and_then_need_no_lean() {
    let machine = Machine::new("sleep 0.3", HONEST);
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| machine.check(&["--threads", "3"]).exits(0).says("proved checker"));
        }
    });
    assert_eq!(read(machine.0.path("log")), "3\n");
    std::fs::remove_file(machine.0.path("bin/lake")).unwrap();
    assert_eq!(machine.check(&["--json"]).exits(0).json()["lean_version"], "4.99.1");
    machine.assert_each_command_is_confirmed();
}

#[test]
fn a_stopped_build_or_a_damaged_program_is_built_again() {
    let machine = Machine::new("mkdir ../../../slept 2>/dev/null && sleep 600", HONEST);
    machine.check(&["--time-limit", "2"]).exits(3);
    std::fs::create_dir_all(machine.0.path("cache/slept")).unwrap();
    machine.check(&[]).exits(0);
    let home = std::fs::read_dir(machine.0.path("cache/certamen")).unwrap().next().unwrap();
    let home = home.unwrap().path();
    std::fs::write(home.join("installed/certamen-verified"), "#!/bin/sh\nexit 127").unwrap();
    std::fs::create_dir(home.join("left by a killed build")).unwrap();
    machine.check(&[]).exits(0);
    assert_eq!(std::fs::read_dir(home).unwrap().count(), 2, "the lock and the program");
}

#[test]
fn a_missing_or_broken_toolchain_is_no_rejection() {
    Machine(Scratch::new()).check(&[]).exits(2).says("conda-forge lean4=");
    Machine::with_lake("echo error: no toolchain; exit 1").check(&[]).exits(2).says("no toolchain");
    Machine::new("echo error: no cc; exit 1", HONEST).check(&[]).exits(2).says("no cc");
    for silent in ["exit 0", "exit 1", "echo '  statement  sha256:00'"] {
        Machine::new("", silent).check(&[]).exits(2).says("without a verdict");
    }
}

#[test]
fn nothing_is_verified_unless_the_proved_checker_agrees() {
    let cases = [
        ("echo 'rejected  region-closed\n  in \"./0.cert\"'; exit 1", 1, "of sha256:c09de2a1"),
        ("echo 'undecided  form-depth'; exit 3", 3, "form-depth"),
        ("echo INTERNAL PANIC: out of memory; exit 1", 3, "out of memory"),
        ("kill -9 $$", 3, "killed"),
    ];
    for (program, status, text) in cases {
        let run = Machine::new("", program).check(&[]).exits(status).says(text);
        assert!(!run.stdout.contains("Even wins"), "{}", run.stdout);
    }
}

mod wider {
    use super::*;
    use crate::support::proved_checker;

    /// Lake is given what it has built in the checkout, so that it need not do that again.
    #[test]
    #[ignore = "needs Lean"]
    fn the_built_in_sources_give_a_program_that_confirms_each_command() {
        let built = proved_checker().ancestors().nth(3).unwrap().display();
        let lake = format!("[ $1 = build ] && cp -R '{built}' .\nexec lake \"$@\"");
        Machine::with_lake(&lake).assert_each_command_is_confirmed();
    }
}
