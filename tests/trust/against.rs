//! The checker's own reader of PGSolver text, and the comparison of its game with a statement.

use crate::support::{Scratch, certamen_check};
use certamen::checker::Certificate;
use certamen::checker::parity::Game;
use serde_json::json;

const GAME: &str = "parity 9;\nstart 7;\n7 2 0 9,3,9 \"b\";\n3 4 0 3 \"a; \"\";\n9 0 1 3;\n";

/// A proof that Even wins all of `GAME`, by moving to vertex 3 and staying there.
fn certificate() -> Vec<u8> {
    let game = json!({
        "ids": [3, 7, 9], "priorities": [4, 2, 0], "owners": ["even", "even", "odd"],
        "ends": [1, 3, 4], "successors": [0, 0, 2, 0], "names": "a; \"\nb",
        "start": 1, "min_parity": false, "dead_ends_lose": false, "realizability": false,
    });
    let winners = ["even"; 3];
    let solution = json!({ "winners": winners, "moves": [0, 0, null], "order": [0, 1, 2] });
    let certificate = json!({
        "statement": { "parity": { "game": game, "claim": { "regions": winners } } },
        "proof": { "parity": { "solution": solution, "counter": null } },
    });
    serde_json::from_value::<Certificate>(certificate).unwrap().to_bytes().unwrap()
}

#[test]
fn every_part_of_the_game_is_compared() {
    let scratch = Scratch::new();
    let proof = scratch.write("proof.cert", certificate());
    let against = |text: &str| certamen_check([&proof, "--against", &scratch.write("a.pg", text)]);
    against(GAME).exits(0).says("Even wins from the start, vertex 7");
    let changes = [
        ("9", "8"),
        ("7 2", "7 6"),
        ("9 0 1", "9 0 0"),
        ("9,3,9", "9,7"),
        ("9,3,9", "3"),
        ("\"b\"", "\"c\""),
        ("start 7", "start 3"),
    ];
    for (old, new) in changes {
        against(&GAME.replace(old, new)).exits(1).says("rejected  against");
    }
    let twice = [&proof, "--against", &scratch.write("a.pg", GAME), "--against", "b.pg"];
    certamen_check(twice).exits(2).says("--against?");
}

#[test]
fn a_malformed_file_is_refused_at_its_line() {
    for entry in
        ["1 0 2 0;", "1 0 0 ,0;", "1 0 0 0,;", "1 0 0 0", "1 0 0 0 \"a\nb\";", "1 0 0 0 \"a;"]
    {
        let why = Game::from_pgsolver(format!("0 0 0 0;\n{entry}").as_bytes()).unwrap_err();
        assert!(why.starts_with("line 2") || entry.contains('\n'), "{entry}: {why}");
    }
    assert_eq!(Game::from_pgsolver(b"0 0 0 5;").unwrap_err(), "no vertex 5");
}
