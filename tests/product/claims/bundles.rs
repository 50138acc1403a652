//! What `-o` writes, and what `--check-only` makes of it.

use super::{FIFTH_FAMILY, claim, claims, named, text};
use crate::support::{Run, Scratch, certamen, certamen_check};
use serde_json::Value;
use std::fs;

const COLUMNS: &str = "board = 'n x 1'\nfor.n = '2..=4'\nvalue = 'floor(n / 2)'";

struct Bundle {
    scratch: Scratch,
    folder: String,
}

impl Bundle {
    fn of(ledger: &str, status: i32) -> Bundle {
        let scratch = Scratch::new();
        let bundle = Bundle { folder: scratch.path("bundle"), scratch };
        bundle.run(ledger, "-o").exits(status);
        bundle
    }

    fn run(&self, ledger: &str, option: &str) -> Run {
        let path = self.scratch.write("ledger.toml", ledger);
        certamen(["claims", "run", &path, option, &self.folder, "--json", "--threads", "1"])
    }

    fn files(&self) -> Vec<String> {
        let manifest: Value =
            serde_json::from_str(&text(format!("{}/manifest.json", self.folder))).unwrap();
        let listed = manifest["certificates"].as_array().unwrap().iter();
        listed
            .map(|listing| format!("{}/{}", self.folder, listing["file"].as_str().unwrap()))
            .collect()
    }
}

#[test]
fn a_counterexample_has_a_certificate_of_its_own() {
    let bundle = Bundle::of(FIFTH_FAMILY, 1);
    let (solved, checked) =
        (bundle.run(FIFTH_FAMILY, "-o"), bundle.run(FIFTH_FAMILY, "--check-only").exits(1));
    assert_eq!(claims(&solved)[0]["refutations"], claims(&checked)[0]["refutations"]);
    let file =
        claims(&checked)[0]["refutations"][0]["evidence"][0]["file"].as_str().unwrap().to_owned();
    let verdict = certamen(["check", &file, "--against", "4,11,13,14", "--json"]).exits(0).json();
    assert_eq!(verdict["winning_moves"][0], 5);
    certamen_check(bundle.files()).exits(0);
}

#[test]
fn nothing_is_solved_to_fill_a_gap() {
    let ledger = FIFTH_FAMILY.replace("13..", "21..");
    let bundle = Bundle::of(&ledger, 0);
    assert_eq!(claims(&bundle.run(&ledger, "--check-only").exits(0))[0]["status"], "bounded");
    let entry = &claims(&bundle.run(&ledger.replace("101", "109"), "--check-only").exits(1))[0];
    assert_eq!(
        (&entry["status"], &entry["unsettled"][0]["instance"]),
        (&"undecided".into(), &"x = 109".into())
    );
    bundle.run(&ledger.replace("=101", ""), "--check-only").exits(1).says("no certificate gives");
    assert_eq!(
        claims(&bundle.run(&ledger.replace("\"P\"", "\"N\""), "--check-only").exits(1))[0]["failures"],
        11
    );
}

#[test]
fn weaker_certificates_do_not_pass_for_stronger_ones() {
    let ender = "position = '11, 12'\nexpect = 'N'";
    let bundle = Bundle::of(&claim("sylver", ender), 0);
    for more in ["explicit = true", "holds = 'count(winning_moves(position)) < 2'"] {
        bundle
            .run(&claim("sylver", &format!("{ender}\n{more}")), "--check-only")
            .exits(1)
            .says("\"missing\"");
    }
    let bundle =
        Bundle::of(&claim("parity", "pgsolver = '0 2 0 0;'\nholds = 'winner(0) == even'"), 0);
    let other = claim("parity", "pgsolver = '0 1 0 0;'\nholds = 'winner(0) == even'");
    bundle.run(&other, "--check-only").exits(1).says("\"missing\"");
}

#[test]
fn a_missing_damaged_or_swapped_file_is_named() {
    let ledger = claim("domineering", COLUMNS);
    for fault in ["missing", "rejected", "mismatched"] {
        let bundle = Bundle::of(&ledger, 0);
        let files = bundle.files();
        match fault {
            "missing" => fs::remove_file(&files[0]),
            "rejected" => fs::write(&files[0], &fs::read(&files[0]).unwrap()[..40]),
            _ => fs::copy(&files[1], &files[0]).map(drop),
        }
        .unwrap();
        let report =
            bundle.run(&ledger, "--check-only").exits(1).says(&format!("{}: {fault}", files[0]));
        assert_eq!(claims(&report)[0]["unsettled"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn the_manifest_is_optional_but_every_certificate_is_checked() {
    let ledger = claim("domineering", COLUMNS);
    let bundle = Bundle::of(&ledger, 0);
    certamen(["claims", "run", "--check-only", &bundle.folder]).exits(2).says("ledger.toml");
    fs::remove_file(bundle.scratch.path("bundle/manifest.json")).unwrap();
    bundle.run(&ledger, "--check-only").exits(0);
    bundle.scratch.write("bundle/stray.cert", "no proof");
    bundle.run(&ledger, "--check-only").exits(1).says("stray.cert: rejected");
}

#[test]
fn writing_again_removes_only_the_bundles_own_stale_files() {
    let bundle = Bundle::of(&named("../a/b", "domineering", COLUMNS), 0);
    let (old, note) =
        (bundle.files(), bundle.scratch.write("bundle/domineering/mine.cert", "mine"));
    assert!(old.iter().all(|file| file.contains("/bundle/domineering/---a-b-")), "{old:?}");
    let outside = bundle.scratch.write("outside.cert", "mine");
    let manifest = text(bundle.scratch.path("bundle/manifest.json"));
    bundle.scratch.write(
        "bundle/manifest.json",
        manifest.replace(&old[0][bundle.folder.len() + 1..], "../outside.cert"),
    );
    bundle.run(&claim("sylver", "position = '2, 3'\nexpect = 'P'"), "-o").exits(0);
    assert_eq!(
        [&old[1], &note, &outside].map(|file| fs::exists(file).unwrap()),
        [false, true, true]
    );
}

#[test]
fn one_thread_writes_the_same_bytes() {
    let ledger = format!("{FIFTH_FAMILY}{}", claim("domineering", COLUMNS));
    let contents = |bundle: Bundle| {
        bundle.files().iter().map(|file| fs::read(file).unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(contents(Bundle::of(&ledger, 1)), contents(Bundle::of(&ledger, 1)));
}

#[test]
fn another_ledger_of_the_same_name_keeps_its_certificates() {
    let scratch = Scratch::new();
    let folder = scratch.path("bundle");
    let [a, b] = [("A", "4, 5, 11"), ("B", "4, 7, 13")].map(|(paper, position)| {
        let ledger = claim("sylver", &format!("position = '{position}'\nexpect = 'P'"));
        scratch.write(&format!("{paper}/paper.toml"), ledger)
    });
    for ledger in [&a, &b, &b] {
        certamen(["claims", "run", ledger, "-o", &folder]).exits(0);
    }
    for ledger in [&a, &b] {
        certamen(["claims", "run", ledger, "--check-only", &folder]).exits(0);
    }
}

#[test]
fn a_comparison_is_certified_by_its_own_certificate_and_not_by_values() {
    let sum = claim("domineering", "holds = \"value('.|.') + value('....') < 0\"");
    let bundle = Bundle::of(&sum, 0);
    assert_eq!(claims(&bundle.run(&sum, "--check-only").exits(0))[0]["status"], "certified");
    certamen(["check", &bundle.folder, "--against", ".#####|.#...."]).exits(0).says("less");
    let values = "holds = [\"value('.|.') == 1\", \"value('....') == -2\"]";
    let bundle = Bundle::of(&claim("domineering", values), 0);
    assert_eq!(claims(&bundle.run(&sum, "--check-only").exits(0))[0]["status"], "tested");
}

#[test]
fn the_manifest_lists_all_files_of_each_certified_claim() {
    let first = named("first", "sylver", "holds = 'P({2, 3})'");
    let both = named("both", "sylver", "holds = 'P({2, 3}) and N({4, 5})'");
    let bundle = Bundle::of(&[first, both, claim("domineering", COLUMNS)].concat(), 0);
    let manifest: Value =
        serde_json::from_str(&text(bundle.scratch.path("bundle/manifest.json"))).unwrap();
    let files = |claim: &Value| claim["files"].as_array().unwrap().len();
    assert_eq!(Vec::from_iter(manifest["claims"].as_array().unwrap().iter().map(files)), [1, 2]);
}

#[test]
fn a_deep_run_asks_no_more_of_another_ledger_in_the_bundle() {
    let ledger = claim("domineering", &format!("{COLUMNS}\ndeep.n = '2..=6'"));
    let bundle = Bundle::of(&ledger, 0);
    let other = claim("sylver", "position = '2, 3'\nexpect = 'P'");
    let other = bundle.scratch.write("other.toml", other);
    certamen(["claims", "run", &other, "--deep", "-o", &bundle.folder]).exits(0);
    bundle.run(&ledger, "--check-only").exits(0);
}
