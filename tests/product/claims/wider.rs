//! The shipped ledgers solved afresh, and held against the reference material.

use super::{claim, claims, run, shipped, shipped_text, text};
use crate::support::{Scratch, certamen, in_repository, in_shared};
use serde_json::Value;

#[test]
#[ignore = "reads ../shared"]
fn every_theorem_of_the_sources_has_an_entry() {
    for (game, source, count) in [
        ("sylver", "sylver-coinage", 16),
        ("parity", "parity-games", 29),
        ("domineering", "domineering", 16),
    ] {
        let (source, ledger) =
            (text(in_shared(&format!("sources/{source}.txt"))), shipped_text(game));
        let declared = source.lines().filter_map(|line| {
            let mut words = line.trim_start_matches("public ").split(' ');
            let (keyword, name) =
                (words.next()?, words.next()?.trim_start_matches("SetTheory.PGame."));
            let is_example = keyword == "def" && name.starts_with("domineering.");
            (is_example || keyword.starts_with("theorem"))
                .then(|| name.trim_start_matches("Domineering."))
        });
        let names: Vec<&str> = declared.collect();
        assert_eq!(names.len(), count, "{names:?}");
        names.iter().for_each(|name| {
            assert!(ledger.contains(&format!("\nname = \"{name}\"\n")), "{name} has no entry")
        });
    }
}

#[test]
#[ignore = "solves every shipped claim, and reads ../shared"]
fn solving_afresh_gives_the_same_statements_and_the_published_pairs() {
    let scratch = Scratch::new();
    let report = certamen(["claims", "run", "--json", "-o", &scratch.path("bundle")]).exits(0);
    shipped::pin(&report);
    certamen(["claims", "run", "--check-only", &scratch.path("bundle")]).exits(0);
    let count = |manifest: String| {
        serde_json::from_str::<Value>(&manifest).unwrap()["certificates"].as_array().unwrap().len()
    };
    assert_eq!(
        count(text(scratch.path("bundle/manifest.json"))),
        count(text(in_repository("certificates/manifest.json")))
    );

    let bounds = claims(&report)
        .into_iter()
        .find(|entry| entry["name"] == "sylver_four_pair_bounds")
        .unwrap();
    let pair = |w: &Value| {
        format!(
            "{}\t{}",
            w["parameters"]["q"],
            w["witness"].as_str().unwrap().trim_matches(['{', '}'])
        )
    };
    let found: Vec<String> = bounds["witnesses"].as_array().unwrap().iter().map(pair).collect();
    let published = text(in_shared("sylver/four-pairs.tsv"));
    let in_range = |line: &&str| {
        line.split('\t').next().unwrap().parse().is_ok_and(|q: u32| 7 < q && q <= 101)
    };
    assert_eq!(found, published.lines().filter(in_range).collect::<Vec<_>>());
}

#[test]
#[ignore = "reads ../shared"]
fn a_claim_may_name_a_published_table() {
    let rows = text(in_shared("sylver/positions.tsv"));
    let light = rows.lines().filter(|row| {
        row.starts_with(['p', '2', '3', '4', '5', '6', '7']) && row.find(',') != Some(2)
    });
    let scratch = Scratch::new();
    let table = scratch.write("positions.tsv", light.collect::<Vec<_>>().join("\n"));
    let entry =
        &claims(&run(&claim("sylver", &format!("table = {table:?}")), &["--json"]).exits(0))[0];
    assert!(entry["status"] == "certified" && entry["instances"].as_u64() > Some(40), "{entry}");
}
