//! The shipped ledgers, against `certificates/`, the snapshots and the manual.

use super::{claims, text};
use crate::support::{Run, Scratch, certamen, certamen_check, in_repository, run, snapshot};
use serde_json::Value;
use std::path::PathBuf;

const GAMES: [&str; 3] = ["sylver", "parity", "domineering"];

/// What a faster solver must not change: no digest, rule or size is in it.
pub fn pin(report: &Run) {
    for game in GAMES {
        let entries = claims(report).into_iter().filter(|entry| entry["game"] == game);
        snapshot(
            &format!("claims-{game}"),
            &entries.map(|entry| pinned(&entry)).collect::<Vec<_>>().join("\n\n"),
        );
    }
}

fn pinned(entry: &Value) -> String {
    let words = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let list = |field: &str| entry[field].as_array().unwrap().iter();
    let mut lines = vec![words(&entry["name"])];
    let fields = ["statement", "status", "lean", "range", "instances"].into_iter();
    let present = fields.filter(|field| !entry[field].is_null() && entry[field] != "");
    lines.extend(present.map(|field| format!("  {field:<10} {}", words(&entry[field]))));
    lines.extend(list("formulas").map(|formula| format!("  formula    {}", words(formula))));
    lines.extend(list("refutations").map(|r| {
        format!("  fails      {} {}", r["parameters"], words(&r["evidence"][0]["statement"]))
    }));
    lines.extend(
        list("witnesses")
            .map(|w| format!("  witness    {} {}", w["parameters"], words(&w["witness"]))),
    );
    lines.join("\n")
}

fn certificates() -> Vec<PathBuf> {
    let folders = GAMES.map(|game| in_repository("certificates").join(game));
    let files = folders.into_iter().flat_map(|folder| folder.read_dir().unwrap());
    files.map(|file| file.unwrap().path()).collect()
}

/// The first examples of the manual: a name, a subject, and words of its line in the manifest.
const EXAMPLES: [(&str, &str, &str); 5] = [
    ("two-three", "2,3", "Coinage {2, 3} is a P-position"),
    ("one-named", "1", "Coinage {1} is an N-position"),
    ("thirteen", "4,11,13,14", "Coinage {4, 11, 13, 14} is an N-position, won by exactly 5, 7"),
    ("one", ".|.", "domineering/domineering-one-"),
    ("L", ".#|.#|..", "domineering/domineering-L-"),
];

/// The certificate whose file or statement the manifest lists with these words.
fn certificate(words: &str) -> String {
    let manifest: Value =
        serde_json::from_str(&text(in_repository("certificates/manifest.json"))).unwrap();
    let mut listings = manifest["certificates"].as_array().unwrap().iter();
    let listing = listings.find(|listing| listing.to_string().contains(words)).expect(words);
    in_repository("certificates").join(listing["file"].as_str().unwrap()).to_str().unwrap().into()
}

#[test]
fn the_certificates_establish_every_claim_and_the_manual_says_so() {
    let scratch = Scratch::new();
    let table = scratch.path("theorems.md");
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_certamen"));
    command.current_dir(in_repository("")).args(["claims", "run", "--check-only", "certificates"]);
    pin(&run(command.args(["--json", "--markdown", &table])).exits(0));
    assert!(
        text(table) == text(in_repository("docs/theorems.md")),
        "write it again as docs/ledgers.md says"
    );
}

/// Without a manifest of its own, a campaign's heavy proofs would count as part of the built-in bundle.
#[test]
fn each_campaign_is_a_bundle_of_its_own() {
    let entries = in_repository("certificates").read_dir().unwrap();
    for folder in entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()) {
        let is_built_in = GAMES.iter().any(|game| folder.ends_with(game));
        assert_ne!(is_built_in, folder.join("manifest.json").is_file(), "{folder:?}");
    }
}

#[test]
fn the_certificates_are_small_and_need_only_the_checker() {
    let size: u64 = certificates().iter().map(|file| file.metadata().unwrap().len()).sum();
    assert!(
        size + text(in_repository("certificates/manifest.json")).len() as u64 <= 5_000_000,
        "{size}"
    );
    certamen_check(certificates()).exits(0);
}

#[test]
fn the_first_examples_have_certificates_of_their_own() {
    let mut verdicts = String::new();
    for (_, subject, claim) in EXAMPLES {
        let verdict = certamen(["check", &certificate(claim), "--against", subject, "--json"])
            .exits(0)
            .json();
        verdicts += &format!(
            "{}\n  {}\n",
            verdict["statement"].as_str().unwrap(),
            verdict["digest"].as_str().unwrap()
        );
    }
    snapshot("claims-examples", &verdicts);
}

#[test]
fn tiny_certificates_in_full() {
    let scratch = Scratch::new();
    let json = scratch.path("certificate.json");
    for (name, _, claim) in EXAMPLES.into_iter().chain([("regions", "", "parity/example_regions-")])
    {
        certamen(["convert", &certificate(claim), &json]).exits(0);
        snapshot(&format!("claims-certificate-{name}"), &text(&json));
    }
}
