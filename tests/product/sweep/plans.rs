//! Each kind of plan, from `plan` to `merge`.

use super::{LEDGER, Sweep};
use crate::support::{Scratch, certamen};
use serde_json::json;

#[test]
fn a_ledger_gets_the_statuses_of_a_plain_run() {
    let fifth = "[[claim]]\nname = 'fifth'\ngame = 'sylver'\nposition = '4, x, x - 2, 14'\n\
        for = { x = '13..=61' }\nwhere = 'x % 8 == 5'\nexpect = 'P'";
    let sweep = Sweep::of_ledger(&format!("{LEDGER}{fifth}"), "8").run();
    let claims = &sweep.command("merge", &["--json"]).exits(1).json()["claims"];
    assert_eq!(
        (&claims[0]["status"], &claims[1]["status"]),
        (&json!("bounded"), &json!("refuted"))
    );
    assert_eq!(claims[1]["counterexamples"], json!([{ "x": 13 }]));
    assert_eq!(sweep.command("status", &["--json"]).json()["decided"], 47);
}

#[test]
fn a_position_is_split_into_lemmas() {
    // Sicherman's tables: 19 and 24 win in {7, 9}.
    for (position, depth, outcome) in [("7,9,19", "1", "P"), ("7,9", "2", "N"), ("6,9", "1", "P")] {
        let sweep = Sweep::of(&[position, "--depth", depth]).run();
        let merged = sweep.command("merge", &["--json"]).exits(0).json();
        assert_eq!(merged["outcome"], outcome);
        assert_eq!(merged["certificates"], sweep.statements().len());
        certamen(["check", &sweep.folder]).exits(0);
        if position == "7,9,19" {
            assert!(merged["rules"].as_array().unwrap().contains(&json!("lemma")));
            certamen(["check", merged["certificate"].as_str().unwrap()])
                .exits(1)
                .says("lemma-verified");
        }
    }
}

#[test]
fn a_finite_position_is_split_only_on_request() {
    let scratch = Scratch::new();
    let plan = |words: &[&str], name| {
        certamen([&["sweep", "plan", "-o", &scratch.path(name)], words].concat()).exits(0)
    };
    plan(&["7,9,19"], "whole").says("0 of 1 shards").says("not split");
    plan(&["7,9,19", "--depth", "1"], "split").says("0 of 2 shards").says("repeat each other");
    plan(&["7,9,19"], "split").says("0 of 2 shards");
    assert_eq!(plan(&["8,14", "--json"], "infinite").json()["shards"], 2);
    let sweep = Sweep::of(&["7,9,19"]).run();
    sweep.command("merge", &[]).exits(0).says("{7, 9, 19} is a P-position");
    assert_eq!(sweep.statements().len(), 1);
}

#[test]
fn a_board_is_split_into_lemmas() {
    // Bullock's chart.
    for (board, outcome) in [("5x5", "P"), ("4x7", "L")] {
        let sweep = Sweep::of(&[board]).run();
        assert_eq!(sweep.command("merge", &["--json"]).exits(0).json()["outcome"], outcome);
        assert!(sweep.statements().len() > 4);
    }
}

#[test]
fn an_open_position_stays_undecided() {
    let sweep = Sweep::of(&["16,23,36", "--depth", "0", "--max-depth", "0"]);
    sweep.command("run", &["--task-time-limit", "0"]).exits(0);
    sweep.command("merge", &[]).exits(3).says("{16, 23, 36} is open");
}

#[test]
fn undecided_tasks_are_split_or_retried() {
    let split = Sweep::of(&["7,9,19", "--depth", "0"]);
    split.command("run", &["--shard", "0", "--task-time-limit", "0"]).exits(0);
    split.run().command("merge", &[]).exits(0).says("is a P-position").says("lemma");

    let many = Sweep::of_ledger(LEDGER, "20");
    many.command("run", &["--task-time-limit", "0"]).exits(0).says("40 stopped at a limit");
    many.command("merge", &[]).exits(3);
    many.command("run", &["--retry"]).exits(0);
    many.command("merge", &[]).exits(0);
}

#[test]
fn any_scheduler_can_drive_the_rounds() {
    let sweep = Sweep::of(&["5,7,8", "--depth", "1"]);
    let pending = || sweep.command("status", &["--pending"]).exits(0).stdout;
    for round in std::iter::repeat_with(pending).take_while(|shards| !shards.is_empty()) {
        for shard in round.lines().rev() {
            sweep.command("run", &["--shard", shard]).exits(0);
        }
    }
    sweep.command("merge", &[]).exits(0).says("{5, 7, 8} is a P-position");
    sweep.command("run", &["--shard", "999"]).exits(2).says("no shard 999");
}

#[test]
fn a_folder_of_games_is_solved_or_audited() {
    let games = Scratch::new();
    games.write("even.pg", "0 2 0 0;");
    games.write("even.sol", "paritysol 1; 0 0 0;");
    games.write("more/odd.PG", "0 1 0 0;");
    games.write("more/odd.sol", "paritysol 1; 0 0 0;");
    let solved = Sweep::of(&[&games.path("")]).run();
    let reports = &solved.command("merge", &["--json"]).exits(0).json()["games"];
    assert_eq!([&reports[0]["won_by_even"], &reports[1]["won_by_even"]], [1, 0]);

    let audited = Sweep::of(&[&games.path(""), "--audit"]).run();
    let reports = &audited.command("merge", &["--json"]).exits(1).json()["games"];
    assert_eq!([&reports[0]["verdict"], &reports[1]["verdict"]], ["correct", "wrong"]);

    // A certificate of the file as it was does not cover the file as it is.
    games.write("even.pg", "0 4 0 0;");
    games.write("more/odd.sol", "paritysol 1; 0 1;");
    solved.command("merge", &[]).exits(1).says("shard 0 is forged");
    audited.command("merge", &[]).exits(1).says("shard 1 is forged");

    games.write("broken.pg", "0 1 0 7;");
    Sweep::of(&[&games.path("")])
        .run()
        .command("merge", &[])
        .exits(2)
        .says("broken.pg")
        .says("Odd wins");
}

#[test]
fn a_folder_keeps_its_plan_and_its_version() {
    let sweep = Sweep::of(&["5,7"]);
    certamen(["sweep", "plan", "7, 5", "-o", &sweep.folder]).exits(0);
    certamen(["sweep", "plan", "5,8", "-o", &sweep.folder]).exits(2).says("another plan");
    certamen(["sweep", "plan", "5,8", "-o", &sweep.scratch.path("")]).exits(2).says("not empty");
    let plan = std::fs::read_to_string(sweep.path("plan.json")).unwrap();
    std::fs::write(sweep.path("plan.json"), plan.replace("\"version\":1", "\"version\":2"))
        .unwrap();
    sweep.command("run", &[]).exits(2).says("format version 2");
}

#[test]
fn a_folder_of_format_version_1_still_merges() {
    let (scratch, frozen) =
        (Scratch::new(), crate::support::in_repository("tests/product/sweep/v1"));
    super::faults::copy(&frozen, scratch.path("").as_ref());
    certamen(["sweep", "merge", &scratch.path("")]).exits(0).says("{5, 7, 8} is a P-position");
}

#[test]
fn the_light_answers_to_the_opening_16_are_certified_shard_by_shard() {
    let ledger = crate::support::in_repository("campaigns/opening-16.toml");
    let sweep = Sweep::of(&[ledger.to_str().unwrap()]);
    sweep.command("run", &["--shard", "0,1,2,3,4,5,6,7,9,10"]).exits(0);
    let verdicts = crate::support::certamen_check([&sweep.folder]).exits(0);
    verdicts.says("{10, 16, 24} is a P-position").says("{12, 16, 22} is a P-position");
    sweep.command("merge", &[]).exits(1).says("shard 11 is missing");
}

#[test]
fn a_subject_is_read_as_every_other_command_reads_it() {
    for (subject, claim) in [("(4,5)", "{4, 5} is an N"), ("[ 5 .. 9 ]", "{5, 6, 7, 8, 9} is an N")]
    {
        Sweep::of(&[subject]).run().command("merge", &[]).exits(0).says(claim);
    }
}
