//! Deciding one vertex: `solve_from` against the oracle, and `parity solve --from`.

use super::games::{ALGORITHMS, DOOR, Sample, parsed, solved, statement, winners};
use crate::oracles::parity as oracle;
use crate::support::{Scratch, certamen, certamen_check, property, snapshot};
use certamen::parity::generate::{Family, Recipe};
use certamen::parity::{self, Algorithm, Answer, Game, Player};
use certamen::{Error, Limits, checker::Verified};
use serde_json::json;
use std::collections::BTreeSet;
use std::fs;

fn decided(game: &Game, from: u32, algorithm: Algorithm) -> Verified {
    parity::solve_from(game.clone(), from, algorithm, &Limits::default()).unwrap()
}

/// The ids that play can reach from one.
fn reachable(game: &Game, id: u64) -> Vec<u64> {
    let (mut seen, mut open) = (BTreeSet::new(), vec![game.index_of(id).unwrap()]);
    while let Some(v) = open.pop() {
        if seen.insert(game.ids[v as usize]) {
            open.extend(game.successors_of(v));
        }
    }
    seen.into_iter().collect()
}

#[test]
fn one_vertex_gets_the_oracles_winner_and_a_claim_that_holds() {
    fn agrees(sample: Sample<7>) -> bool {
        let game = sample.game();
        let expected = oracle::winners(&game).unwrap();
        game.indices().all(|v| {
            let verified = decided(&game, v, Algorithm::Auto);
            Answer::of(&verified).unwrap().winner(v) == Some(expected[v as usize])
                && oracle::holds(statement(&verified)) == Some(true)
        })
    }
    property(300, 10, agrees as fn(_) -> bool);
}

#[test]
fn the_evidence_is_what_play_reaches_and_its_winner_wins_all_of_it() {
    fn holds(sample: Sample<120>, which: u8) -> bool {
        let (game, algorithm) = (sample.game(), ALGORITHMS[usize::from(which) % 6]);
        let expected = winners(&solved(&game, Algorithm::Auto));
        game.indices().step_by(17).all(|v| {
            let (verified, winner) = (decided(&game, v, algorithm), expected[v as usize]);
            let evidence = Answer::of(&verified).unwrap().evidence(v).unwrap();
            let has_its_edges = |u: u32| {
                let all = game.successors_of(game.index_of(evidence.ids[u as usize]).unwrap());
                let is_winners = evidence.owners[u as usize] == winner;
                evidence.successors_of(u).len() == if is_winners { 1 } else { all.len() }
            };
            evidence.ids == reachable(&evidence, game.ids[v as usize])
                && evidence.indices().all(has_its_edges)
                && winners(&solved(&evidence, Algorithm::Auto)).iter().all(|&p| p == winner)
        })
    }
    property(300, 10, holds as fn(_, _) -> bool);
}

#[test]
fn a_hard_part_that_the_winner_avoids_is_not_solved() {
    // Zielonka's algorithm would not end on these counters. Odd can walk 200 steps, or step to where
    // Even may enter the counters, and Even need not.
    let mut text = Vec::new();
    Recipe::new(Family::TwoCounters, 50).unwrap().write(&mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    let walk: String = (9001..9200).map(|v| format!("{v} 1 1 {};", v + 1)).collect();
    let counters = text.split_once('\n').unwrap().1;
    let game = parsed(&format!("{counters} 9000 0 1 9001,9200; {walk} 9200 2 0 0,9200;"));
    let from = game.index_of(9000).unwrap();
    let verified = decided(&game, from, Algorithm::Zielonka);
    let answer = Answer::of(&verified).unwrap();
    assert_eq!(answer.winner(from), Some(Player::Even));
    assert_eq!(answer.evidence(from).unwrap().ids, Vec::from_iter(9000..=9200));
    assert!(answer.evidence(0).is_none());
}

#[test]
fn a_vertex_outside_the_game_is_bad_input() {
    let result = parity::solve_from(parsed(DOOR), 5, Algorithm::Auto, &Limits::default());
    assert!(matches!(result, Err(Error::Input(_))));
    let scratch = Scratch::new();
    let game = scratch.write("door.pg", DOOR);
    certamen(["parity", "solve", &game, "--from", "11"]).exits(2).says("no vertex 11");
    certamen(["parity", "solve", &game, "--expect", "odd"]).exits(2).says("--from");
    certamen(["parity", "solve", &game, "--from", "10", "--evidence", &game]).exits(2);
    assert_eq!(fs::read_to_string(&game).unwrap(), DOOR);
}

#[test]
fn the_verdict_names_the_winner_and_the_certificate_is_about_the_whole_game() {
    let scratch = Scratch::new();
    let game = scratch.write("door.pg", DOOR);
    let [certificate, evidence] = ["40.cert", "40.pg"].map(|name| scratch.path(name));
    let solve =
        |flags: &[&str]| certamen([&["parity", "solve", &game, "--from", "40"], flags].concat());

    let made = solve(&["--strategies", "-o", &certificate, "--evidence", &evidence]).exits(0);
    let small = "parity 50;\nstart 40;\n40 5 1 50 \"cellar\";\n50 0 0 40;\n";
    assert_eq!(fs::read_to_string(&evidence).unwrap(), small);
    certamen_check([&certificate, "--against", &game]).exits(0);
    certamen_check([&certificate, "--against", &evidence]).exits(1);
    let refuted = solve(&["--expect", "even"]).exits(1);
    let checked = certamen(["check", &certificate]).exits(0);
    let shown = certamen(["show", &certificate]).exits(0);
    let transcript = [made, refuted, checked, shown].map(|run| run.stdout).join("\n");
    snapshot("parity-from", &transcript.replace(&certificate, "40.cert"));

    let fields = solve(&["--expect", "odd", "--json"]).exits(0).json();
    let regions = json!({ "even": [], "odd": [40, 50] });
    assert_eq!((&fields["from"], &fields["winner"]), (&json!(40), &json!("odd")));
    assert_eq!((&fields["as_expected"], &fields["proved"]), (&json!(true), &regions));
    assert_eq!(certamen(["check", &certificate, "--json"]).json()["proved"], regions);
}

#[test]
fn several_games_each_get_their_evidence() {
    let scratch = Scratch::new();
    let games =
        [scratch.write("even.pg", "0 2 0 0,1; 1 1 1 1;"), scratch.write("odd.pg", "0 1 0 0;")];
    let folder = scratch.path("why");
    let flags = ["--from", "0", "--expect", "even", "--evidence", &folder, "--json"];
    let run = certamen([&["parity", "solve", &games[0], &games[1]], &flags[..]].concat());
    let reports = run.exits(1).json()["games"].take();
    assert_eq!([&reports[0]["winner"], &reports[1]["winner"]], ["even", "odd"]);
    let written = fs::read_to_string(format!("{folder}/even.pg")).unwrap();
    assert_eq!(written, "parity 0;\nstart 0;\n0 2 0 0;\n");
}
