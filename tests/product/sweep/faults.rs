//! Workers are untrusted: `merge` names each faulty shard, and claims nothing until it is redone.

use super::{LEDGER, Sweep};
use crate::support::certamen;
use certamen::checker::{Certificate, Proof};
use std::fs;
use std::path::Path;

pub fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

fn read(path: &Path) -> Certificate {
    Certificate::from_bytes(&fs::read(path).unwrap()).unwrap()
}

#[track_caller]
fn is_named_and_redone(sweep: &Sweep, fault: &str, spoil: impl FnOnce()) {
    let before = sweep.statements();
    spoil();
    let refused = sweep.command("merge", &[]).exits(1).says(fault);
    assert!(refused.stdout.starts_with("incomplete"), "{}", refused.stdout);
    sweep.command("run", &[]).exits(0);
    sweep.command("merge", &[]).exits(0);
    assert_eq!(sweep.statements(), before);
}

#[test]
fn each_kind_of_fault_is_named() {
    for sweep in [Sweep::of_ledger(LEDGER, "8").run(), Sweep::of(&["7,9,19", "--depth", "1"]).run()]
    {
        let (shard, other) = (sweep.path("results/1"), sweep.path("results/2"));
        let (own, foreign) = (shard.join("0-0.cert"), other.join("0-0.cert"));
        let named = |fault: &str, spoil: &dyn Fn()| is_named_and_redone(&sweep, fault, spoil);
        named("shard 1 is missing", &|| fs::remove_dir_all(&shard).unwrap());
        named("shard 1 is damaged", &|| fs::remove_file(&own).unwrap());
        named("shard 1 is damaged", &|| fs::write(&own, &fs::read(&own).unwrap()[..40]).unwrap());
        named("shard 1 is damaged", &|| fs::write(shard.join("journal.jsonl"), "{").unwrap());
        named("shard 1 is duplicated", &|| copy(&other, &shard));
        named("shard 1 (copy) is duplicated", &|| copy(&shard, &sweep.path("results/1 (copy)")));
        named("shard 1 is forged", &|| fs::write(&own, fs::read(&foreign).unwrap()).unwrap());
        named("shard 1 is forged", &|| {
            let forgery = Certificate { proof: read(&foreign).proof, ..read(&own) };
            fs::write(&own, forgery.to_bytes().unwrap()).unwrap();
        });
    }
}

#[test]
fn a_missing_lemma_and_a_cycle_are_told_apart() {
    let sweep = Sweep::of(&["7,9,19", "--depth", "1"]).run();
    let root =
        sweep.command("merge", &["--json"]).json()["certificate"].as_str().unwrap().to_owned();
    let root = read(root.as_ref());
    let lemmas = (0..).map(|shard| sweep.path(&format!("results/{shard}/0-0.cert")));
    let mut lemmas = lemmas.map(|path| (read(&path), path));
    let is_cited =
        |lemma: &Certificate| root.proof.imports().contains(&lemma.statement.digest().unwrap());
    let (mut lemma, path) = lemmas.find(|(lemma, _)| is_cited(lemma)).unwrap();
    let missing = format!("{}, which is missing", lemma.statement.digest().unwrap());

    is_named_and_redone(&sweep, &missing, || fs::remove_file(&path).unwrap());
    is_named_and_redone(&sweep, "on a cycle of lemmas", || {
        let Proof::Sylver(proof) = &mut lemma.proof else { panic!("not about Sylver Coinage") };
        proof.imports.push(root.statement.digest().unwrap());
        fs::write(&path, lemma.to_bytes().unwrap()).unwrap();
        certamen(["check", &sweep.folder]).exits(1).says("on a cycle of lemmas");
        crate::support::certamen_check([&sweep.folder]).exits(1).says("lemma-verified");
    });
}

#[test]
fn a_round_that_leaves_out_instances_proves_no_claim() {
    let sweep = Sweep::of_ledger(LEDGER, "8");
    let round = fs::read(sweep.path("rounds/1.json")).unwrap();
    let mut shards: Vec<serde_json::Value> = serde_json::from_slice(&round).unwrap();
    shards.pop();
    fs::write(sweep.path("rounds/1.json"), serde_json::to_vec(&shards).unwrap()).unwrap();
    let merged = sweep.run().command("merge", &["--json"]);
    assert_ne!(merged.status, 0);
    assert_eq!(merged.json()["claims"][0]["status"], "undecided");
}

#[test]
fn a_limit_of_ours_condemns_no_shard() {
    let ledger = "[[claim]]\nname = 'wide'\ngame = 'sylver'\nposition = '11, 16, 58'\nexpect = 'N'";
    for sweep in [Sweep::of_ledger(ledger, "1"), Sweep::of(&["11,16,58", "--depth", "0"])] {
        let sweep = sweep.run();
        let size = fs::metadata(sweep.path("results/0/0-0.cert")).unwrap().len();
        let input = format!("--input-limit={}", size - 1);
        sweep.command("merge", &[&input]).exits(2).says("0-0.cert").says("--input-limit");
        sweep.command("merge", &["--budget=1"]).exits(3);
        for limit in ["--memory-limit=1K", "--time-limit=0"] {
            assert_ne!(sweep.command("merge", &[limit]).status, 1, "{limit}");
        }
        assert!(!sweep.path(".rejected").exists());
        assert_eq!(sweep.command("status", &["--pending"]).stdout, "");
    }
}
