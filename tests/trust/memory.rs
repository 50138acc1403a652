//! Under a limit on memory, `certamen-check` ends in a verdict or is undecided. It never aborts.

#![cfg(target_os = "linux")]

use crate::specimens::files;
use crate::support::{Run, Scratch, run};
use certamen::checker::domineering::{self, Form, ProofStep, Relation};
use certamen::checker::sylver::{self, Closure, Row, Section, Sieve};
use certamen::checker::{Certificate, Digest, Proof, Statement};

fn within(megabytes: usize, arguments: &[&str]) -> Run {
    let script = format!(r#"ulimit -v {} && exec "$@""#, megabytes << 10);
    let mut command = assert_cmd::Command::new("sh");
    command.args(["-c", &script, "sh", env!("CARGO_BIN_EXE_certamen-check")]);
    run(command.args(arguments))
}

/// With more and more memory, the run is undecided until it ends with this status.
#[track_caller]
fn is_undecided_until(status: i32, arguments: &[&str]) {
    let mut runs = (12..200).step_by(3).map(|megabytes| within(megabytes, arguments));
    runs.next().unwrap().exits(3).says("undecided  memory");
    let last = runs.find(|run| !run.stdout.starts_with("undecided  memory"));
    last.unwrap().exits(status);
}

fn sylver(generators: &[u32], proof: sylver::Proof) -> Vec<u8> {
    let claims = vec![sylver::Claim::P(generators.into())];
    let statement = Statement::Sylver(sylver::Statement { claims });
    Certificate { statement, proof: Proof::Sylver(proof) }.to_bytes().unwrap()
}

/// Says that a position is P, with nothing but enders to show for it.
fn closure(generators: &[u32], replies: usize) -> Vec<u8> {
    let closure = Closure {
        base: generators[..1].into(),
        fold: None,
        lemmas: Vec::new(),
        claims: vec![sylver::Claim::P(generators.into())],
        replies: vec![0; replies],
    };
    let sections = vec![Section::Closure(closure)];
    sylver(generators, sylver::Proof { imports: Vec::new(), sections })
}

#[test]
fn moves_that_are_never_answered_take_no_memory() {
    let scratch = Scratch::new();
    let path = scratch.write("a.cert", closure(&[2, 300_000_001], 100_000));
    within(32, &[&path]).exits(1).says("rejected  ender");
}

#[test]
fn a_large_modulus() {
    let scratch = Scratch::new();
    is_undecided_until(1, &[&scratch.write("a.cert", closure(&[400_000], 0))]);
}

/// The row for {2} ends at once, but it is paid for by its depth, and so threads are wanted.
#[test]
fn a_deep_sieve() {
    let rows = vec![Row { even: vec![2], depth: 40_000_000, fold: None }; 2];
    let listed = sylver::Claim::N { position: vec![2], winning_moves: vec![3], complete: true };
    let sections = vec![Section::Sieve(Sieve { rows, claims: vec![listed] })];
    let (scratch, proof) = (Scratch::new(), sylver::Proof { imports: Vec::new(), sections });
    let path = scratch.write("a.cert", sylver(&[2, 3], proof));
    is_undecided_until(0, &[&path]);
    within(1000, &[&path]).exits(0);
}

#[test]
fn many_small_forms() {
    let integer = |n| ProofStep::Form(Form { left: vec![n], right: vec![] });
    let steps = (0..60_000).map(integer).collect();
    let claim = domineering::Claim::Value(Relation::Equal, vec![Form::default()]);
    let certificate = Certificate {
        statement: Statement::Domineering(domineering::Statement { board: vec![], claim }),
        proof: Proof::Domineering(domineering::Proof { steps, ..Default::default() }),
    };
    let scratch = Scratch::new();
    is_undecided_until(0, &[&scratch.write("a.cert", certificate.to_bytes().unwrap())]);
}

#[test]
fn many_missing_lemmas() {
    let digest = |n: u32| Digest(std::array::from_fn(|at| n.to_le_bytes()[at % 4]));
    let imports = (0..40_000).map(digest).collect();
    let (scratch, proof) = (Scratch::new(), sylver::Proof { imports, sections: Vec::new() });
    is_undecided_until(1, &[&scratch.write("a.cert", sylver(&[5], proof))]);
}

#[test]
fn a_large_file_and_a_large_game() {
    let scratch = Scratch::new();
    is_undecided_until(1, &[&scratch.write("a.cert", vec![0; 16 << 20])]);
    let game = scratch.write("a.pg", "0 0 0 0;".repeat(100_000));
    let other = files("certificates", "cert").remove(0);
    is_undecided_until(1, &[other.to_str().unwrap(), "--against", &game]);
}

#[test]
fn every_stored_list_is_decoded_fallibly() {
    let stored = |name: &str| name == "statement.rs" || name == "proof.rs";
    for path in files("src/checker", "rs") {
        if stored(path.file_name().unwrap().to_str().unwrap()) {
            let code = std::fs::read_to_string(&path).unwrap();
            let is_type = |line: &&str| !line.trim().starts_with("//") && line.starts_with(' ');
            let fields = Vec::from_iter(code.lines().filter(is_type)).join(" ");
            // Each field or variant ends in a comma.
            for field in fields.replace("default,", "").split(',') {
                let is_list = field.contains("Vec<") || field.contains("Words");
                assert!(!is_list || field.contains("memory::"), "{}: {field}", path.display());
            }
        }
    }
}
