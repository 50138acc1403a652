//! Sylver certificates as Lean source. What needs Lean itself is in `wider`.

mod wider;

use crate::support::{Run, Scratch, certamen};

/// Runs `certamen sylver`, and returns the path of the certificate.
fn certify(scratch: &Scratch, name: &str, command: &[&str]) -> String {
    let path = scratch.path(&format!("{name}.cert"));
    certamen([&["sylver"], command, &["--threads", "1", "-o", &path]].concat()).exits(0);
    path
}

fn export(certificate: &str, folder: &str, options: &[&str]) -> Run {
    certamen([&["export", "--lean", certificate, "-o", folder], options].concat())
}

/// The module that the export of a command's certificate ends in.
fn exported(command: &[&str], options: &[&str]) -> String {
    let scratch = Scratch::new();
    export(&certify(&scratch, "proof", command), &scratch.path("out"), options).exits(0);
    std::fs::read_to_string(scratch.path("out/Result.lean")).unwrap()
}

#[track_caller]
fn assert_states(module: &str, statement: &str) {
    let result = &module[module.rfind("theorem result :").unwrap()..];
    let words: Vec<&str> = result[..result.find(":=").unwrap()].split_whitespace().collect();
    assert_eq!(words[3..].join(" "), statement);
}

#[test]
fn the_last_theorem_states_the_whole_claim() {
    let cases: [(&[&str], &str); 7] = [
        (&["solve", "4,5,11"], "IsP {4, 5, 11}"),
        (&["solve", "8,10"], "IsN {8, 10} ∧ Wins {8, 10} 22"),
        (
            &["solve", "4,11,13,14", "--all-moves"],
            "IsN {4, 11, 13, 14} ∧ (∀ a, Wins {4, 11, 13, 14} a ↔ a ∈ [5, 7])",
        ),
        (&["solve", "6", "--all-moves"], "IsN {6} ∧ (∀ a, Wins {6} a ↔ a ∈ [4, 9])"),
        (&["solve", "1000003"], "IsP {1000003}"),
        (
            &["family", "4, x, x + 2, 6", "--where", "x % 4 == 1", "--from", "5"],
            "∀ x, 5 ≤ x → x % 4 = 1 → IsP {4, 6, x, x + 2}",
        ),
        (
            &["family", "4, x, x - 2, 14", "--where", "x % 8 == 5"],
            "∀ x, 5 ≤ x → x % 8 = 5 → (IsP {4, 14, x - 2, x} ↔ x ∉ [5, 13])",
        ),
    ];
    for (command, statement) in cases {
        assert_states(&exported(command, &[]), statement);
    }
}

#[test]
fn a_sieve_is_given_replies_for_the_kernel_unless_they_are_too_many() {
    let module = exported(&["solve", "8,10", "--all-moves", "--form", "sieve"], &[]);
    assert_states(&module, "IsN {8, 10} ∧ (∀ a, Wins {8, 10} a ↔ a ∈ [22])");
    assert_states(&exported(&["solve", "8,10,22", "--form", "sieve"], &[]), "IsP {8, 10, 22}");
    let scratch = Scratch::new();
    let large = certify(&scratch, "large", &["solve", "16,20,34", "--form", "sieve"]);
    export(&large, &scratch.path("out"), &["--lean-time", "60"]).exits(3).says("--native");
}

#[test]
fn a_position_is_stated_as_it_was_typed() {
    let module = exported(&["solve", "4,5,11"], &["--against", "11 5 9 4"]);
    assert_states(&module, "IsP {11, 5, 9, 4}");
}

#[test]
fn an_export_takes_only_the_checkers_that_it_needs() {
    let scratch = Scratch::new();
    export(&certify(&scratch, "proof", &["solve", "5,7,8"]), &scratch.path("out"), &[]).exits(0);
    let written = |module: &str| {
        std::fs::exists(scratch.path(&format!("out/Certamen/Sylver/{module}.lean"))).unwrap()
    };
    assert!(written("Check/Finite"));
    assert!(!["Check/Periodic", "Pairing", "QuietEnd"].into_iter().any(written));
}

#[test]
fn a_proof_past_the_allowance_gets_an_estimate_and_no_file() {
    let scratch = Scratch::new();
    let (proof, folder) = (certify(&scratch, "proof", &["solve", "11,16,58"]), scratch.path("out"));
    export(&proof, &folder, &["--lean-time", "1"]).exits(3).says("Lean would need about");
    assert!(!std::fs::exists(folder).unwrap());
}
