//! The checker that is proved in Lean and the one in Rust give the same verdicts.

use crate::mutation::Mutator;
use crate::specimens::{FORGERIES, FROZEN, LEMMAS, files, sealed, unsealed};
use crate::support::{Run, Scratch, certamen_check, in_repository, proved_checker, run};
use certamen::checker::{Certificate, Rejection, Verified, verify};
use serde::Deserialize;
use std::collections::{BTreeSet, HashMap};

/// Enough for every specimen, and little enough that a mutant with huge numbers ends at once.
const BUDGET: usize = 3_000_000;

fn certamen_verified(arguments: &[&str]) -> Run {
    run(assert_cmd::Command::new(proved_checker()).args(arguments))
}

fn digests(run: &Run) -> BTreeSet<&str> {
    run.stdout.lines().filter_map(|line| line.strip_prefix("  statement  ")).collect()
}

/// Lean's verdict on each file, in one run with the frozen certificates as lemmas: `verified` and
/// the digest, `rejected` and the rule, or `undecided` and the limit.
fn in_lean<'a>(files: impl Iterator<Item = &'a [u8]>) -> Vec<String> {
    let (scratch, frozen) = (Scratch::new(), in_repository("tests/frozen"));
    let write = |(index, bytes)| scratch.write(&format!("in/{index}.cert"), bytes);
    let paths = Vec::from_iter(files.enumerate().map(write));
    let run = certamen_verified(&[&scratch.path("in"), frozen.to_str().unwrap()]);
    let (mut verdicts, mut verdict) = (HashMap::new(), String::new());
    for line in run.stdout.lines() {
        if let Some(path) = line.strip_prefix("  in ") {
            verdicts.insert(path.trim_matches('"'), std::mem::take(&mut verdict));
        } else if let Some(digest) = line.strip_prefix("  statement  ") {
            verdict = format!("verified  {digest}");
        } else if !line.starts_with(' ') {
            verdict = line.into();
        }
    }
    let of = |path: &String| verdicts.remove(&**path).unwrap_or_else(|| panic!("{}", run.stderr));
    paths.iter().map(of).collect()
}

fn in_rust(bytes: &[u8], budget: Option<usize>) -> Result<Verified, Rejection> {
    verify(Certificate::from_bytes(bytes)?, &LEMMAS, budget)
}

/// A file with several faults may be rejected by any of their rules. Files on which Rust runs out
/// of budget are replaced, since they have no verdict to compare.
fn assert_agreement(count: usize, mut next: impl FnMut() -> Option<Vec<u8>>) {
    let mut cases = Vec::new();
    while cases.len() < count {
        let Some(bytes) = next() else { continue };
        match in_rust(&bytes, Some(BUDGET)) {
            Ok(verified) => cases.push((bytes, format!("verified  {}", verified.digest()))),
            Err(why) if why.is_undecided() => {}
            Err(_) => cases.push((bytes, "rejected".into())),
        }
    }
    let accepted = cases.iter().filter(|(_, verdict)| verdict != "rejected").count();
    assert!(accepted > count / 100 && accepted < count / 2, "{accepted} are accepted");
    let verdicts = in_lean(cases.iter().map(|(bytes, _)| &bytes[..]));
    let mut differences = Vec::new();
    for ((bytes, rust), lean) in cases.iter().zip(verdicts) {
        if !lean.starts_with(rust) {
            let read = Certificate::from_bytes(bytes).map(|c| serde_json::to_string(&c).unwrap());
            let why = in_rust(bytes, Some(BUDGET)).err();
            differences.push(format!("Lean: {lean}\nRust: {why:?}\n{}", read.unwrap_or_default()));
        }
    }
    let shown = differences[..differences.len().min(10)].join("\n\n");
    assert!(differences.is_empty(), "{} verdicts differ:\n{shown}", differences.len());
}

fn small_specimens() -> impl Iterator<Item = &'static Certificate> {
    let valid = FROZEN.iter().map(|(_, verified)| verified.certificate());
    // Valid ones are few, and their mutants are the ones that may be accepted.
    let valid = valid.flat_map(|certificate| [certificate; 5]);
    let specimens = valid.chain(FORGERIES.iter().map(|forgery| &forgery.certificate));
    specimens.filter(|certificate| unsealed(certificate).len() < 600)
}

#[test]
#[ignore = "needs Lean"]
fn both_accept_every_shipped_and_every_frozen_certificate() {
    // The campaigns take too long, and are left out.
    for folder in
        ["certificates/sylver", "certificates/parity", "certificates/domineering", "tests/frozen"]
    {
        let path = in_repository(folder);
        let lean = certamen_verified(&[path.to_str().unwrap()]).exits(0);
        assert_eq!(digests(&lean), digests(&certamen_check([&path]).exits(0)));
        let verdicts = lean.stdout.lines().filter(|line| line.starts_with("verified  "));
        assert_eq!(verdicts.count(), files(folder, "cert").len());
    }
}

#[test]
#[ignore = "needs Lean"]
fn both_word_a_parity_game_alike_and_lean_lists_it_whole() {
    let folder = in_repository("tests/frozen");
    let lean = certamen_verified(&[folder.to_str().unwrap()]).exits(0);
    for (name, verified) in FROZEN.iter().filter(|(name, _)| name.starts_with("parity")) {
        let headline = format!("verified  {}", verified.statement());
        assert!(lean.stdout.lines().any(|line| line == headline), "{name}: {headline}");
    }
    let rows = "0 1 Even 1: Odd wins\n    1 2 Odd 0,2: Odd wins\n    \
                2 18446744073709551615 Odd: Even wins\n  statement";
    lean.says(rows).says("fault      at 20,30\n").says("40 5 Odd 30,50 \"cellar\": given to Odd");
}

#[test]
#[ignore = "needs Lean"]
fn both_word_a_board_alike() {
    let lean = certamen_verified(&[in_repository("tests/frozen").to_str().unwrap()]).exits(0);
    let boards = Vec::from_iter(FROZEN.iter().filter(|(name, _)| name.starts_with("domineering")));
    assert!(!boards.is_empty());
    for (name, verified) in boards {
        let headline = format!("verified  {}", verified.statement());
        assert!(lean.stdout.lines().any(|line| line == headline), "{name}: {headline}");
    }
}

#[test]
#[ignore = "needs Lean"]
fn both_word_a_specification_and_its_circuit_alike_and_whole() {
    let lean = certamen_verified(&[in_repository("tests/frozen").to_str().unwrap()]).exits(0);
    let samples = Vec::from_iter(FROZEN.iter().filter(|(name, _)| name.starts_with("synthesis")));
    assert!(!samples.is_empty());
    for (name, verified) in samples {
        let whole = format!("verified  {:#}\n  statement", verified.statement());
        assert!(lean.stdout.contains(&whole), "{name}: {whole}");
    }
}

#[test]
#[ignore = "needs Lean"]
fn both_refuse_each_forgery_by_the_same_rule() {
    let bytes = Vec::from_iter(FORGERIES.iter().map(|f| f.certificate.to_bytes().unwrap()));
    let verdicts = in_lean(bytes.iter().map(|bytes| &bytes[..]));
    let mut differences = Vec::new();
    for ((forgery, bytes), lean) in FORGERIES.iter().zip(&bytes).zip(verdicts) {
        let agrees = match in_rust(bytes, None).unwrap_err() {
            // The limits of the two need not be the same, but nothing false may pass either.
            why if why.is_undecided() => {
                let statement = &forgery.certificate.statement;
                !lean.starts_with("verified") || crate::soundness::holds(statement) == Some(true)
            }
            why => lean == format!("rejected  {}", why.rule),
        };
        differences.extend((!agrees).then(|| format!("{}: {lean}", forgery.name)));
    }
    assert!(differences.is_empty(), "{differences:#?}");
}

#[test]
#[ignore = "needs Lean"]
fn they_agree_on_ten_thousand_mutants() {
    let pool = Vec::from_iter(small_specimens().map(|c| serde_json::to_value(c).unwrap()));
    let mut mutator = Mutator::new(3, &pool);
    assert_agreement(10_000, || {
        let parent = &pool[mutator.below(pool.len())];
        let mut mutant = parent.clone();
        (0..=mutator.below(2)).for_each(|_| mutator.mutate(&mut mutant));
        Certificate::deserialize(&mutant).ok().filter(|_| mutant != *parent)?.to_bytes().ok()
    });
}

#[test]
#[ignore = "needs Lean"]
fn they_agree_on_altered_bytes() {
    let pool = Vec::from_iter(small_specimens().map(unsealed));
    let mut random = Mutator::new(4, &[]);
    assert_agreement(5_000, || {
        let mut bytes = pool[random.below(pool.len())].clone();
        let at = random.below(bytes.len());
        let byte = [0, 1, 2, 3, 10, 128, 250, 251, 252, 253, 254, 255][random.below(12)];
        match random.below(6) {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, byte),
            2 => drop(bytes.splice(at..=at, [251, bytes[at], 0])),
            _ => bytes[at] = byte,
        }
        Some(sealed(&bytes))
    });
}

#[test]
#[ignore = "needs Lean"]
fn both_refuse_a_damaged_container_by_the_same_rule() {
    let body = unsealed(FROZEN[0].1.certificate());
    let with = |at: usize, bytes: &[u8]| sealed(&[&body[..at], bytes, &body[at + 1..]].concat());
    let cases = [
        ("magic", Vec::new()),
        ("magic", with(0, b"c")),
        ("checksum", body[..20].to_vec()),
        ("checksum", [&body[..], &[0; 32]].concat()),
        ("version", with(8, &[2])),
        ("encoding", with(12, &[4])),
        ("encoding", sealed(&body[..body.len() - 1])),
        ("trailing-bytes", sealed(&[&body[..], &[0]].concat())),
        ("shortest-integers", with(12, &[251, body[12], 0])),
    ];
    let verdicts = in_lean(cases.iter().map(|(_, bytes)| &bytes[..]));
    for ((rule, bytes), lean) in cases.iter().zip(verdicts) {
        assert_eq!(in_rust(bytes, None).unwrap_err().rule.name(), *rule);
        assert_eq!(lean, format!("rejected  {rule}"));
    }
}

#[test]
#[ignore = "needs Lean"]
fn the_program_finds_files_and_gives_the_statuses_of_certamen_check() {
    let scratch = Scratch::new();
    let mut certificates = FROZEN.iter().map(|(_, verified)| verified.certificate());
    let alone = certificates.clone().find(|c| c.proof.imports().is_empty()).unwrap();
    let citing = certificates.find(|c| !c.proof.imports().is_empty()).unwrap();
    let good = scratch.write("in/deep/a\n\u{1b}\u{202e}é.cert", alone.to_bytes().unwrap());
    let lacking = scratch.write("lacking.cert", citing.to_bytes().unwrap());
    for passed_over in ["in/.hidden.cert", "in/.git/a.cert", "in/notes.txt", "empty/a.txt"] {
        scratch.write(passed_over, "junk");
    }
    std::os::unix::fs::symlink(scratch.path("in"), scratch.path("in/loop")).unwrap();
    let cases: [(&[&str], i32, &str); 7] = [
        (&[&scratch.path("in")], 0, r#"deep/a\u{a}\u{1b}\u{202e}é.cert""#),
        (&[&good, &lacking], 1, "rejected  lemma-verified"),
        (&[&scratch.path("empty")], 2, "no certificate"),
        (&[&scratch.path("absent\n")], 2, r"absent\u{a}"),
        (&[&good, "--input-limit", "20"], 2, "raise --input-limit"),
        (&["--sure"], 2, "usage"),
        (&["--help"], 0, "usage"),
    ];
    for (arguments, status, text) in cases {
        certamen_verified(arguments).exits(status).says(text);
        certamen_check(arguments).exits(status);
    }
}
