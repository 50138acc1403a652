//! The commands, as a user runs them.

use crate::support::{Run, Scratch, certamen, certamen_check, snapshot};
use serde_json::json;

/// Arguments are separated by two spaces, so that one may hold a single space.
fn sylver(line: &str) -> Run {
    certamen(["sylver"].into_iter().chain(line.split("  ")))
}

fn transcript(lines: &[&str]) -> String {
    let shown = |line: &&str| {
        let Run { status, stdout, stderr } = sylver(line);
        format!("$ {line}\n{stdout}{stderr}exit {status}\n")
    };
    lines.iter().map(shown).collect::<Vec<_>>().join("\n")
}

#[test]
fn verdicts() {
    let lines = [
        "solve  4,11,13,14  --all-moves",
        "solve  14  13  11  4  8  --all-moves  --explicit  --json",
        "solve  2,3",
        "solve  1,5",
        "solve  {}",
        "solve  8,10,22  --expect  P",
        "solve  8,12  --expect  n",
        "solve  16  --move-bound  15",
        "solve  6  --all-moves",
        "solve  6  --all-moves  --move-bound  7",
        "family  4, x, x + 2, 6  --where  x % 4 == 1",
        "family  4, x, x - 2, 14  --where  x % 8 == 5  --expect  P",
        "family  4, x, x - 2, 14  --where  x % 8 == 5  --from  21  --json",
        "family  4, 6, x, x + 2  --where  odd(x)",
        "family  4, x  --where  odd(x)",
        "pairs  --up-to  15",
        "pairs  --up-to  9  --csv",
        "info  4,11,13,14",
        "info  4,5,7  --json",
        "info  8,14",
    ];
    snapshot("sylver-verdicts", &transcript(&lines));
}

#[test]
fn bad_input_is_named_with_its_place() {
    let lines = [
        "solve  4,x",
        "solve  0",
        "solve  -3",
        "solve  4,−5",
        "solve  4,,5",
        "solve  {4,5",
        "solve  4.5",
        "solve  4,4294967296",
        "info  5000001,5000002",
        "pairs  --up-to  3",
        "family  4, 6",
        "family  4, 6, 2x",
        "family  4, 6, x  --where  x < 9",
        "family  4, 6, x  --where  odd(x) and even(x)",
        "family  4, 6, x - 8  --from  3",
    ];
    for line in lines {
        assert!(sylver(line).exits(2).stdout.is_empty());
    }
    snapshot("sylver-errors", &transcript(&lines));
}

#[test]
fn a_certificate_is_checked_alone_and_only_against_its_position() {
    let file = Scratch::new();
    let file = file.path("proof.cert");
    let solved =
        sylver(&format!("solve  4,11,13,14  --all-moves  --json  -o  {file}")).exits(0).json();
    certamen_check([&file]).exits(0).says("won by exactly 5, 7");
    let checked =
        certamen(["check", &file, "--json", "--against", "{14, 13, 11, 8, 4}"]).exits(0).json();
    for field in ["position", "outcome", "winning_moves", "complete"] {
        assert!(!solved[field].is_null() && solved[field] == checked[field], "{field}");
    }
    for other in ["4,11,13", "4,5,11", "2x2", "(0,0),(0,1)"] {
        certamen(["check", &file, "--against", other]).exits(1).says("against");
    }
    certamen(["check", &file, "--against", "4,0"]).exits(2);

    sylver(&format!("pairs  --up-to  10  -o  {file}")).exits(0);
    assert_eq!(
        certamen(["check", &file, "--json"]).json()["pairs"],
        json!([[5, 11], [7, 13], [9, 19]])
    );
    sylver(&format!("family  4, x, x + 2, 6  --where  x % 4 == 1  -o  {file}")).exits(0);
    for (subject, status) in
        [("6, 4, x + 2, x", 0), ("4,6,101,103", 0), ("4,6,103,105", 1), ("4,6,x", 1)]
    {
        certamen(["check", &file, "--against", subject]).exits(status);
    }
}

#[test]
fn a_library_of_lemmas_grows_and_is_reused() {
    let scratch = Scratch::new();
    let (folder, lemma, root) =
        (scratch.path(""), scratch.path("lemma.cert"), scratch.path("root.cert"));
    let solve = |position: &str, file: &str| {
        sylver(&format!("solve  {position}  --lemmas  {folder}  -o  {file}")).exits(0)
    };
    solve("8,10,22", &lemma);
    solve("8,10", &root).says("lemma");
    certamen_check([&root]).exits(1).says("lemma-verified");
    // Replacing a lemma could leave a proof that rests on itself, or one that rests on nothing.
    sylver(&format!("solve  4,6  --lemmas  {folder}  -o  {lemma}")).exits(2).says("overwrite");
    certamen_check([&root, &lemma]).exits(0);
    let explicit = sylver(&format!("solve  8,10  --explicit  --effort  1  --lemmas  {folder}"));
    explicit.exits(3);
    scratch.write("broken.cert", "CERTAMEN");
    sylver(&format!("solve  4,5  --lemmas  {folder}")).exits(2).says("broken.cert");
}

#[test]
fn a_search_past_its_limits_claims_nothing() {
    let scratch = Scratch::new();
    let file = scratch.path("proof.cert");
    for line in [
        "solve  101,103  --time-limit  0.2",
        "solve  31,37  --memory-limit  12M",
        "solve  100,102,106  --time-limit  0.2",
        "solve  1000003,1000033  --time-limit  0.2",
        "pairs  --up-to  20001  --memory-limit  50M",
    ] {
        let report = sylver(&format!("{line}  --json  -o  {file}")).exits(3).says("limit").json();
        assert!(report["status"] == "undecided" && report["outcome"].is_null(), "{line}");
    }
    assert!(!std::path::Path::new(&file).exists());
}

#[test]
fn a_job_too_large_for_the_memory_is_refused_with_what_it_would_need() {
    let refusal = sylver("pairs  --up-to  20001  --memory-limit  64G").exits(3);
    let refusal = refusal.says("the certificate would take about 41").says("would need at least");
    assert!(!refusal.stdout.contains("was reached"), "{}", refusal.stdout);
}

#[test]
fn what_is_known_of_sixteen_is_certified() {
    let saved = Scratch::new();
    let line = format!("solve  16  --move-bound  19  --json  --checkpoint  {}", saved.path(""));
    let report = sylver(&line).exits(3).json();
    assert_eq!(report["refuted"].as_array().unwrap().len(), 17);
    assert_eq!((&report["open"], &report["exhaustive"]), (&json!([]), &json!(false)));
    certamen(["check", &saved.path(""), "--against", "16,19"]).exits(0);
}

#[test]
fn an_incomplete_list_of_winning_moves_shows_what_is_proved() {
    // Winning Ways: {8, 12} is P. The other winner, 14, is past the bound.
    let report = sylver("solve  8  --all-moves  --move-bound  13  --json").exits(3).json();
    assert_eq!((&report["outcome"], &report["complete"]), (&json!("N"), &json!(false)));
    assert_eq!((&report["winning_moves"], &report["open"]), (&json!([12]), &json!([])));
    sylver("solve  6  --all-moves  --move-bound  5  --expect  P").exits(1).says("refuted");
}

#[test]
fn a_range_of_gap_is_a_position() {
    let winners =
        |position: &str| sylver(&format!("solve  {position}  --all-moves")).exits(0).stdout;
    assert_eq!(winners("[ 5 .. 9 ]"), winners("5,6,7,8,9"));
}
