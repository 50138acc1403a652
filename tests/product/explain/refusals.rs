//! What is not proved is not shown, and bad arguments name their cause.

use super::specimens::{certificate, edited, read};
use crate::support::{Scratch, certamen, certamen_with_input};
use serde_json::{Value, json};

#[test]
fn a_rejected_certificate_is_never_drawn_or_played() {
    let forgeries: [(&str, &str, Value); 3] = [
        ("parity solve GAME", "/statement/parity/claim/regions/0", json!("odd")),
        ("sylver solve 4,5", "/statement/sylver/claims/0", json!({ "p": [4, 5] })),
        ("domineering value .|.", "/statement/domineering/board", json!([[0, 0], [1, 0]])),
    ];
    for (command, place, lie) in forgeries {
        let scratch = Scratch::new();
        let forged =
            edited(&scratch, command, |json| *json.pointer_mut(place).unwrap() = lie.clone());
        let (page, svg, dot) =
            (scratch.write("old.html", "kept"), scratch.path("a.svg"), scratch.path("a.dot"));
        let shown = certamen(["show", &forged, "--html", &page, "--svg", &svg, "--dot", &dot]);
        for run in [shown, certamen_with_input(&["play", &forged], "2\n")] {
            let run = run.exits(1);
            assert!(run.stdout.starts_with("rejected  ") && run.stdout.lines().count() == 1);
        }
        assert_eq!(read(&page), "kept");
        assert!([svg, dot].iter().all(|path| !std::path::Path::new(path).exists()));
        assert_eq!(certamen(["show", &forged, "--svg", "-"]).exits(1).says("rejected").stdout, "");
    }
}

#[test]
fn a_rejected_lemma_is_named() {
    let scratch = Scratch::new();
    let lemma = certificate(&scratch, "lemma.cert", "sylver solve 4,5,11");
    let proof = certificate(&scratch, "main.cert", &format!("sylver solve 4,5 --lemmas {lemma}"));
    let empty = |json: &mut Value| json["proof"]["sylver"]["sections"] = json!([]);
    let forged = edited(&scratch, "sylver solve 4,5,11", empty);
    certamen(["show", &proof, &forged]).exits(1).says("claim-proved").says("edited.json");
}

#[test]
fn bad_arguments_are_explained() {
    let scratch = Scratch::new();
    let game = certificate(&scratch, "game.cert", "parity solve GAME");
    let position = certificate(&scratch, "position.cert", "sylver solve 4,5");
    let board = certificate(&scratch, "board.cert", "domineering solve 2x2 --first vertical");
    let (missing, svg) = (scratch.path("missing/file"), scratch.path("a.svg"));
    let cases: [(&[&str], &str); 11] = [
        (&["show", &missing], "missing/file"),
        (&["show", &game, "--lemmas", &missing], "missing/file"),
        (&["show", &game, "--html", &missing], "cannot be written"),
        (&["show", &game, "--from", "9"], "--from: “9” is not a vertex"),
        (&["show", &game, "--line", "2 5"], "move 2 of --line: there is no edge from 3 to 5"),
        (&["show", &game, "--svg", "-", "--dot", "-"], "only one"),
        (&["show", &game, "--svg", &svg, "--figure", "gaps"], "this certificate has: game"),
        (&["show", &position, "--from", "4,7"], "not about this position"),
        (&["play", &board, "--first", "horizontal"], "does not say who wins if horizontal"),
        (&["play", &board, "--first", "up"], "not vertical or horizontal"),
        (&["play", "-"], "standard input"),
    ];
    for (arguments, cause) in cases {
        assert_eq!(certamen(arguments).exits(2).says(cause).stdout, "");
    }
}
