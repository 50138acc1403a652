//! The checker's own reader of PGSolver text, and the comparison of its game with a statement.

use crate::support::{Scratch, certamen_check};
use certamen::checker::Certificate;
use certamen::checker::parity::{Game, PgsolverError};
use serde_json::{Value, json};

const GAME: &str = "parity 9;\nstart 7;\n7 2 0 9,3,9 \"b\";\n3 4 0 3 \"a; \"\";\n9 0 1 3;\n";

/// A proof that Even wins all of `GAME`, by moving to vertex 3 and staying there.
fn certificate() -> Vec<u8> {
    certificate_with(json!({}))
}

/// The same proof, for the game with some fields changed.
fn certificate_with(changes: Value) -> Vec<u8> {
    let mut game = json!({
        "ids": [3, 7, 9], "priorities": [4, 2, 0], "owners": ["even", "even", "odd"],
        "ends": [1, 3, 4], "successors": [0, 0, 2, 0], "names": "a; \"\nb",
        "start": 1, "min_parity": false, "dead_ends_lose": false, "realizability": false,
    });
    game.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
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
        assert!(why.to_string().starts_with("line 2: expected"), "{entry}: {why}");
    }
    assert_eq!(Game::from_pgsolver(b"0 0 0 5;").unwrap_err().to_string(), "no vertex 5");
    assert_eq!(Game::from_pgsolver(b"parity 0;\n"), Err(PgsolverError::Empty));
}

#[test]
fn a_plain_file_is_max_parity_with_no_dead_ends() {
    let scratch = Scratch::new();
    let status = |changes: Value, text: &str, flags: &[&str]| {
        let proof = scratch.write("proof.cert", certificate_with(changes));
        let game = scratch.write("a.pg", text);
        certamen_check([&[&proof, "--against", &game], flags].concat()).status
    };
    let (min, lose) = (&["--min-parity"], &["--dead-ends", "lose"]);
    assert_eq!(status(json!({ "min_parity": true }), GAME, &[]), 1);
    assert_eq!(status(json!({ "min_parity": true }), GAME, min), 0);
    assert_eq!(status(json!({}), GAME, min), 1);
    assert_eq!(status(json!({ "realizability": true }), GAME, &[]), 1);

    let stuck = json!({ "ends": [1, 3, 3], "successors": [0, 0, 2], "dead_ends_lose": true });
    let text = GAME.replace("9 0 1 3;", "9 0 1;");
    assert_eq!(status(stuck.clone(), &text, &[]), 1);
    assert_eq!(status(stuck.clone(), &text, &["--dead-ends", "error"]), 1);
    assert_eq!(status(stuck, &text, lose), 0);
    // Where no vertex is a dead end, both conventions give one game.
    assert_eq!(status(json!({ "dead_ends_lose": true }), GAME, &[]), 0);
    assert_eq!(status(json!({}), GAME, lose), 0);
    assert_eq!(status(json!({}), GAME, &["--dead-ends", "win"]), 2);
}

#[test]
fn an_option_about_the_game_needs_a_game() {
    let scratch = Scratch::new();
    let proof = scratch.write("proof.cert", certificate());
    for flags in [&["--min-parity"][..], &["--dead-ends", "lose"], &["--ignore-header"]] {
        certamen_check([&[proof.as_str()], flags].concat()).exits(2).says("needs --against");
    }
}

#[test]
fn a_game_cut_short_of_its_header_is_refused() {
    let headed = |header: u64| GAME.replace("parity 9", &format!("parity {header}"));
    for header in [0, 3, 9, 10] {
        Game::from_pgsolver(headed(header).as_bytes()).unwrap();
    }
    let why = Game::from_pgsolver(headed(11).as_bytes()).unwrap_err();
    assert_eq!(why, PgsolverError::CutShort { header: 11, highest: 9 });

    let scratch = Scratch::new();
    let proof = scratch.write("proof.cert", certificate());
    let game = scratch.write("a.pg", headed(u64::MAX));
    let run = certamen_check([&proof, "--against", &game]).exits(2);
    run.says("cut short").says("--ignore-header");
    certamen_check([&proof, "--against", &game, "--ignore-header"]).exits(0);
}

#[test]
fn comments_and_the_habits_of_other_programs_change_nothing() {
    let expected = Game::from_pgsolver(GAME.as_bytes());
    let spellings = [
        format!("% one\n# two\n{GAME}// three"),
        format!("REALIZABLE\n{GAME}"),
        format!("UNREALIZABLE\n{GAME}"),
        GAME.replace("9,3,9", "9, # 7;\r3"),
        GAME.replace("parity 9;", "parity 9").replace("start 7;", "start 7 # here"),
    ];
    for text in spellings {
        assert_eq!(Game::from_pgsolver(text.as_bytes()), expected, "{text}");
    }
    assert!(Game::from_pgsolver(b"parity 0 0 0 0 0;").is_err());
}

#[test]
fn any_white_space_after_a_quote_ends_a_name() {
    let game = Game::from_pgsolver(b"0 0 0 0 \"a\"\x0c; 1 1 1 1 \"b\";").unwrap();
    assert_eq!(game.names, "a\nb");
}
