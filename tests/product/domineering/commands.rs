//! `domineering value`, `solve` and `compare`, run as a user runs them.

use crate::support::{Scratch, certamen, certamen_check, certamen_with_input, snapshot};
use serde_json::json;

fn domineering(line: &str) -> crate::support::Run {
    certamen(["domineering"].into_iter().chain(line.split(' ')))
}

#[test]
fn verdicts() {
    let lines = [
        "value .|.",
        "value .#|.#|..",
        "value 2x3",
        "value 0x0",
        "value (-5,-1),(-5,0),(1000000000000,7),(1000000000000,8)",
        "solve 2x3",
        "solve 2x3 --first vertical --move 0,1",
        "solve 2x4 --first horizontal",
        "compare 3x3 2x2",
        "compare 2x3 -1/2",
    ];
    let shown = |line: &&str| {
        format!("$ certamen domineering {line}\n{}\n", domineering(line).exits(0).stdout)
    };
    snapshot("domineering-verdicts", &String::from_iter(lines.iter().map(shown)));
}

#[test]
fn check_reads_the_same_fields_from_the_certificate() {
    let scratch = Scratch::new();
    let path = scratch.path("proof.cert");
    for (line, field, expected) in [
        ("value 2x3", "value", json!("{2|-1/2}")),
        ("value 2x3", "temperature", json!("5/4")),
        ("solve 6x6", "outcome", json!("N")),
        ("compare 4x2 0", "relation", json!("greater")),
    ] {
        let arguments =
            ["domineering"].into_iter().chain(line.split(' ')).chain(["--json", "-o", &path]);
        assert_eq!(certamen(arguments).exits(0).json()[field], expected);
        assert_eq!(certamen(["check", &path, "--json"]).exits(0).json()[field], expected);
        certamen_check([&path]).exits(0);
    }
    certamen(["check", &path, "--against", "..|..|..|.."]).exits(0);
    certamen(["check", &path, "--against", "2x4"]).exits(1).says("against");
    certamen(["check", &path, "--against", "4,11,13,14"]).exits(1).says("against");
}

#[test]
fn expectations_are_compared_as_games() {
    domineering("value 2x3 --expect 3/4+-5/4").exits(0);
    domineering("value .#|.#|.. --expect {-1,0|1}").exits(0);
    domineering("value .. --expect -1").exits(0);
    domineering("value 2x3 --expect {2|0}").exits(1).says("refuted");
    domineering("solve 5x5 --expect p").exits(0);
    domineering("solve 5x5 --expect N").exits(1);
    domineering("solve 4x7 --first horizontal --expect L").exits(0);
    domineering("solve 4x7 --first horizontal --expect N")
        .exits(1)
        .says("expected   Right to win if Right starts, which is refuted");
    // 4x4 is N, but not by this move.
    domineering("solve 4x4 --first vertical --move 0,1 --expect N")
        .exits(1)
        .says("expected   Left to win if Left starts at (0, 1), which is refuted");
}

#[test]
fn a_board_is_read_from_a_file_or_standard_input() {
    let scratch = Scratch::new();
    let wide =
        Vec::from_iter("\u{feff}.#\r\n.#\r\n..\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    certamen(["domineering", "value", &scratch.write("l.txt", wide), "--expect", "1/2"]).exits(0);
    certamen_with_input(&["domineering", "value", "-", "--expect", "1"], ".\n.\n").exits(0);
    let ragged = scratch.write("ragged.txt", "..\n..\n.");
    certamen(["domineering", "value", &ragged]).exits(2).says("ragged.txt: line 3, column 2");
}

#[test]
fn bad_input_gets_status_2() {
    domineering("value ..|.").exits(2).says("line 1, column 5");
    domineering("solve ..|.o").exits(2).says("unknown character 'o'");
    domineering("value missing.txt").exits(2).says("missing.txt");
    domineering("value 2x2 --expect 1/3").exits(2).says("power of two");
    domineering("solve 2x2 --expect Q").exits(2).says("L, R, N or P");
    domineering("solve 2x2 --move 0,0").exits(2).says("(0, -1) is not on the board");
    domineering("compare 2x2 {1|").exits(2).says("the value");
    domineering("compare 2x2 Tiny(2").exits(2).says("the value").says("expected `)`");
    domineering("value [(0,0),(0,x)].toFinset").exits(2).says("expected a number");
    domineering("compare 2x2 ..|.").exits(2).says("ragged");
}

#[test]
fn a_board_too_large_stops_at_its_limits() {
    domineering("solve 13x13 --time-limit 0.2").exits(3).says("time limit");
    domineering("value 7x7 --memory-limit 20M").exits(3).says("memory limit");
    domineering("value 200x200").exits(3).says("frame");
    domineering("solve 100000x100000").exits(3).says("limit");
}
