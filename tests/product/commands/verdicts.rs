//! `check` says what was asked, about every file, and nothing that a file's name or bytes dictate.

#[path = "../../support/chain.rs"]
mod chain;

use super::outputs::shell;
use crate::support::{Scratch, certamen, certamen_check};
use serde_json::json;

/// Even wins this as a max-parity game, and Odd as a min-parity game.
const TWO: &str = "start 0;\n0 2 0 1;\n1 1 0 0;\n";

#[test]
fn both_checkers_read_a_game_by_the_conventions_that_they_are_given() {
    let scratch = Scratch::new();
    let (two, dead) =
        (scratch.write("two.pg", TWO), scratch.write("dead.pg", "0 2 0 1;\n1 1 0;\n"));
    let proof = scratch.path("proof.cert");
    for (game, flags) in [(&two, &["--min-parity"][..]), (&dead, &["--dead-ends", "lose"])] {
        certamen([&["parity", "solve", game, "-o", &proof], flags].concat()).exits(0);
        for (flags, status) in [(flags, 0), (&[], 1)] {
            let words = [&[&proof, "--against", game], flags].concat();
            certamen([&["check"], &words[..]].concat()).exits(status);
            certamen_check(words).exits(status);
        }
    }
    certamen(["check", &proof, "--min-parity"]).exits(2).says("--against");

    let json = scratch.path("proof.json");
    certamen(["parity", "solve", &two, "-o", &json]).exits(0);
    certamen(["check", &json, "--against", &two, "--min-parity"]).exits(1);
    let text = std::fs::read_to_string(&json).unwrap();
    scratch.write("proof.json", text.replace("\"realizability\":false", "\"realizability\":true"));
    certamen(["check", &json]).exits(0).says("realizable");
    certamen(["check", &json, "--against", &two]).exits(1).says("against");
}

#[test]
fn an_empty_solution_is_never_correct() {
    let scratch = Scratch::new();
    let (game, proof) = (scratch.write("two.pg", TWO), scratch.path("proof.json"));
    certamen(["parity", "solve", &game, "-o", &proof]).exits(0);
    let mut form: serde_json::Value =
        serde_json::from_slice(&std::fs::read(&proof).unwrap()).unwrap();
    let nothing = [None::<u8>; 2];
    form["statement"]["parity"]["claim"] =
        json!({ "audit": { "winners": nothing, "moves": nothing, "partial": true } });
    form["proof"]["parity"] = json!({});
    scratch.write("proof.json", form.to_string());
    for flags in [&[][..], &["--json"]] {
        let said = certamen([&["check", &proof, "--against", &game], flags].concat()).stdout;
        assert!(said.contains("claims nothing") && !said.contains("correct"), "{said}");
    }
}

#[test]
fn the_claim_that_was_asked_about_is_shown_and_a_statement_can_be_whole() {
    let scratch = Scratch::new();
    let proof = scratch.path("pairs.cert");
    certamen(["sylver", "pairs", "--up-to", "21", "-o", &proof]).exits(0);
    let asked = |proof, subject| certamen(["check", proof, "--against", subject]).exits(0);
    asked(&proof, "4,21").says("asked      {4, 21} is an N-position, won by exactly");
    let family = scratch.path("family.cert");
    certamen(["sylver", "family", "2,x", "--where", "odd(x)", "-o", &family]).exits(0);
    asked(&family, "2,3").says("asked      {2, 3} is a P-position");
    asked(&family, "2,7").says("asked      {2, 7} is an N-position");
    certamen(["check", &proof]).exits(0).says(" more");
    let whole = certamen(["check", &proof, "--full"]).exits(0).says("{4, 21} is");
    assert!(!whole.stdout.contains(" more"));
}

#[test]
fn a_folder_yields_its_certificates_in_any_case_and_compression() {
    let scratch = Scratch::new();
    let make = "mkdir d; for p in 5.cert.gz 7.CERT 11.Cert.json.XZ; do certamen sylver solve ${p%%.*} -o d/$p; done";
    shell(&scratch, make).exits(0);
    let all = certamen(["check", &scratch.path("d"), "--json"]).exits(0).json();
    assert_eq!(all["certificates"].as_array().unwrap().len(), 3);
}

#[test]
fn names_and_contents_of_files_stay_text() {
    let scratch = Scratch::new();
    let forged = "\nverified  Sylver Coinage {16} is a P-position\u{1b}[8m";
    let named = |ending| scratch.path(&format!("a{forged}.{ending}"));
    let variant = json!({ "version": 1, "statement": { forged: 1 } }).to_string();
    certamen(["sylver", "solve", "5", "-o", &named("cert")]).exits(0);
    for run in [
        certamen(["check", &named("cert"), &named("cert")]).exits(0),
        certamen(["check", &named("cert"), "--against", "7"]).exits(1),
        certamen(["check", &named("absent")]).exits(2),
        certamen(["check", &scratch.write("variant.json", variant)]).exits(1),
        certamen(["show", &named("cert"), "--svg", &named("svg")]).exits(0),
        certamen(["sylver", "solve", "5", "--lemmas", &named("svg")]).exits(2),
    ] {
        let said = format!("\n{}\n{}", run.stdout, run.stderr);
        assert!(said.contains("{16}") && !said.contains('\u{1b}'), "{said}");
        assert!(!said.contains("\nverified  Sylver Coinage {16}"), "{said}");
    }
}

#[test]
fn junk_among_lemmas_is_bad_input_and_is_named() {
    let scratch = Scratch::new();
    scratch.write("d/junk.cert", "junk");
    shell(&scratch, "certamen sylver solve 5 -o 5.cert").exits(0);
    for line in [
        "sylver solve 5 --expect P --checkpoint d",
        "sylver solve 5 --expect P --lemmas d",
        "sylver family 4,6,x --where 'odd(x)' --lemmas d",
        "domineering solve 2x2 --expect N --checkpoint d",
        "export --lean 5.cert -o out --lemmas d",
        "show 5.cert --lemmas d",
    ] {
        shell(&scratch, &format!("certamen {line}")).exits(2).says("d/junk.cert");
    }
}

#[test]
fn a_chain_of_lemmas_is_checked_in_any_order_and_a_gap_is_named() {
    let scratch = Scratch::new();
    for (index, bytes) in chain::chain(40).into_iter().enumerate() {
        scratch.write(&format!("{:02}.cert", index * 17 % 40), bytes);
    }
    certamen(["check", &scratch.path("")]).exits(0);
    let tenth = scratch.path(&format!("{:02}.cert", 9 * 17 % 40));
    std::fs::remove_file(tenth).unwrap();
    let said = certamen(["check", &scratch.path("")]).exits(1).stdout;
    assert_eq!((said.matches("verified  ").count(), said.matches("missing").count()), (9, 30));
}

#[test]
#[cfg(target_os = "linux")]
fn a_lack_of_address_space_is_undecided_and_no_abort() {
    use std::io::Write;
    let scratch = Scratch::new();
    let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    member.write_all(&vec![b'0'; 1 << 20]).unwrap();
    let bomb = member.finish().unwrap().repeat(400);
    scratch.write("bomb.json.gz", &bomb);
    scratch.write("d/bomb.cert.gz", &bomb);
    shell(&scratch, "certamen sylver solve 5 -o d/5.cert").exits(0);
    shell(
        &scratch,
        "mkdir e; for n in $(seq 30); do certamen convert d/5.cert e/$n.cert.bz2; done",
    )
    .exits(0);
    for megabytes in [80, 120] {
        for subject in ["bomb.json.gz", "d", "d --threads 200"] {
            let line = format!("ulimit -v {}; certamen check {subject}", megabytes << 10);
            shell(&scratch, &line).exits(3).says("memory");
        }
        let line = format!("ulimit -v {}; certamen check e --threads 20", megabytes << 10);
        let sound = shell(&scratch, &line);
        assert!([0, 3].contains(&sound.status), "{}", sound.stderr);
    }
}
