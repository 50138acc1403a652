//! Games as people save them, through the solver's reader and the checker's own.

use super::games::{DOOR, Sample, parsed};
use crate::support::property;
use certamen::Limits;
use certamen::parity::{self, Builder, Conventions, Game, Player};

fn failure(text: &str) -> String {
    parity::parse(text, Conventions::default(), &Limits::default()).unwrap_err().to_string()
}

fn written(game: &Game) -> String {
    let mut text = Vec::new();
    parity::write(game, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn both_readers_give_one_game_for_every_spelling() {
    let mut builder = Builder::new();
    builder.named(10, 4, Player::Even, [20, 40], "hall").named(
        20,
        3,
        Player::Odd,
        [10, 30],
        "door",
    );
    builder.vertex(30, 2, Player::Even, [10, 20]).named(40, 5, Player::Odd, [30, 50], "cellar");
    builder.vertex(50, 0, Player::Even, [40]).start(10);
    let expected = builder.finish(Conventions::default()).unwrap();
    let mut lines: Vec<&str> = DOOR.lines().collect();
    lines[2..].reverse();
    let spellings = [
        DOOR.to_owned(),
        lines.join("\n"),
        format!("\u{feff}\n\n{DOOR}  \n"),
        DOOR.replace('\n', "\r\n"),
        DOOR.replace('\n', ""),
        DOOR.replace(' ', "\t"),
        DOOR.replace(' ', "\u{a0}"),
        DOOR.replace(',', " , ").replace(';', " ;"),
        DOOR.replace("20,40", "40,20,40,40,020"),
        DOOR.replace("10,20;", "10,20 \"\";"),
        DOOR.replace("parity 50;", ""),
        DOOR.replace("parity 50", "parity 1"),
    ];
    for text in spellings {
        assert_eq!(parsed(&text), expected, "{text}");
        assert_eq!(Game::from_pgsolver(text.as_bytes()).as_ref(), Ok(&expected), "{text}");
    }
    assert_eq!(parsed(&DOOR.replace("parity", "PARITY").replace("start", "Start")), expected);
    assert_eq!(written(&expected), DOOR);
}

#[test]
fn comments_banners_and_bare_headers_change_nothing() {
    let spellings = [
        format!("% a door\n# drawn by hand; 7 0 0 7;\n{DOOR}// the end"),
        DOOR.replace(";\n", "; % so far\r\n"),
        DOOR.replace("parity 50;", "parity 50").replace("start 10;", "start 10"),
        format!("REALIZABLE\n{DOOR}"),
        format!("UNREALIZABLE\r\n{DOOR}"),
    ];
    spellings.iter().for_each(|text| assert_eq!(parsed(text), parsed(DOOR), "{text}"));
    assert_eq!(parsed("0 0 0 0 \"50% // #1\";").vertex_names(), ["50% // #1"]);
    assert!(failure("0 2,1 0 0;").contains("column 4: vertex 0: it has several priorities"));
}

#[test]
fn a_written_game_reads_back_in_both_readers() {
    fn survives(sample: Sample<20>) -> bool {
        let game = Game { min_parity: false, dead_ends_lose: true, ..sample.game() };
        let (text, mut conventions) = (written(&game), Conventions::default());
        conventions.dead_ends_lose = true;
        let theirs = Game::from_pgsolver(text.as_bytes()).unwrap();
        parity::parse(&text, conventions, &Limits::default()).unwrap() == game
            && Game { dead_ends_lose: true, ..theirs } == game
    }
    property(300, 10, survives as fn(_) -> bool);
}

#[test]
fn numbers_of_every_length_are_read_exactly() {
    for digits in 1..=20 {
        let number: u64 = "18446744073709551615"[..digits].parse().unwrap();
        let nines = 10u64.pow(digits.min(19) as u32) - 1;
        let game = parsed(&format!("{number} {nines} 0 {number};"));
        assert_eq!((game.ids, game.priorities), (vec![number], vec![nines]));
    }
}

#[test]
fn names_are_kept_as_text() {
    for name in ["a; 1 1 1 1;", "état 状態", "</script><b>\"&\\", "ends in a quote\""] {
        let text = format!("0 0 0 0; 1 0 0 0 \"{name}\";");
        assert_eq!(parsed(&text).vertex_names(), ["", name]);
        assert_eq!(Game::from_pgsolver(text.as_bytes()), Ok(parsed(&text)));
    }
    let mut builder = Builder::new();
    builder.named(0, 0, Player::Even, [0], "a\";\n1 1 1 1 \"b");
    let reread = parsed(&written(&builder.finish(Conventions::default()).unwrap()));
    assert_eq!(reread.vertex_names(), ["a'; 1 1 1 1 'b"]);
}

#[test]
fn a_malformed_game_has_its_line_column_and_cause() {
    let cases = [
        (" \n", "line 1, column 1: the file is empty or has no vertices"),
        ("0 0 0 0;\n 0 1 1 0;", "line 2, column 2: vertex 0 is defined twice"),
        ("0 0 0 0;\n1 9 0 0, 9;", "line 2, column 10: vertex 1: successor 9 is not defined"),
        ("0 0 0 4294967296;", "line 1, column 7: vertex 0: successor 4294967296 is not defined"),
        ("0 0 0 0;\n1 0 0;", "line 2, column 1: vertex 1 has no successor; with --dead-ends lose"),
        ("0 0 2 0;", "line 1, column 5: vertex 0: owner 2 must be 0 or 1"),
        ("0 \u{2212}3 0 0;", "line 1, column 3: vertex 0: priority -3 must not be negative"),
        ("0 18446744073709551616 0 0;", "line 1, column 3: vertex 0: priority too large"),
        ("0 0 0 0\n1 0 0 0;", "line 1, column 8: vertex 0: missing semicolon"),
        ("0 0 0 0 \"a\" 1 0 0 0 \"b\";", "line 1, column 13: vertex 0: expected a comma or a"),
        ("0 0 0 0 \"a;\n1 0 0 0 \"b\";", "line 1, column 9: vertex 0: the name does not end on"),
        ("0 0 0 0,;", "line 1, column 9: vertex 0: expected the successor, found \";\""),
        ("0 1.5 0 0;", "line 1, column 4: vertex 0: expected the owner, found \".5\""),
        ("parity 0;\nstart 1;\n0 0 0 0;", "line 2, column 1: the start vertex 1 is not defined"),
        ("paritysol 1;\n0 0;", "line 1, column 1: this is a solution"),
    ];
    for (text, message) in cases {
        assert!(failure(text).contains(message), "{text}: {}", failure(text));
        // The checker's reader leaves these two faults to the comparison with a statement.
        let compared = message.contains("twice") || message.contains("no successor");
        assert_eq!(Game::from_pgsolver(text.as_bytes()).is_ok(), compared, "{text}");
    }
}

#[test]
fn a_game_cut_at_any_byte_is_refused() {
    for length in 0..DOOR.trim_end().len() {
        let (text, message) = (&DOOR[..length], failure(&DOOR[..length]));
        let causes = ["truncated", "no vertices", "is not defined", "expected the vertex id"];
        assert!(causes.iter().any(|cause| message.contains(cause)), "{text}: {message}");
        assert!(Game::from_pgsolver(text.as_bytes()).is_err(), "{text}");
    }
}

#[test]
fn threads_read_a_large_file_as_one_thread_does() {
    let id = |v: u64| if v < 70_000 { v } else { v << 32 };
    let entry = |v: u64| {
        let name = if v % 30_000 == 7 { format!(" \"n{v};\"") } else { String::new() };
        format!("{} {} {} {},{}{name};\r\n", id(v), v % 9, v % 2, id(v / 2), id(v))
    };
    let text: String = (0..90_000).map(entry).collect();
    let read = |text: &str, threads| {
        parity::parse(text, Conventions::default(), &Limits::default().with_threads(threads))
    };
    assert!(read(&text, 4).unwrap() == Game::from_pgsolver(text.as_bytes()).unwrap());
    let damaged = text.replace("\n60000 ", "\nx ").replace("\n69999 ", "\ny ");
    let message = read(&damaged, 4).unwrap_err().to_string();
    assert!(message.contains("line 60001, column 1"), "{message}");
}

#[test]
fn an_encoded_game_is_a_matrix_of_moves() {
    let text = r#"{"owner": [false, true], "move": [[true, true], [false, true]],
        "priority": [2, 1]}"#;
    assert_eq!(parsed(text), parsed("0 2 0 0,1; 1 1 1 1;"));
    let cases = [
        (text.replace("[2, 1]", "[2]"), "line 2, column 9: `priority` has 1 entries for 2"),
        (text.replace("[true, true]", "[true]"), "row 0 of `move` has 1 entries"),
        (text.replace("[2, 1]", "[2, -1]"), "line 2, column 26: invalid value"),
        (text.replace("true, true", "false, false"), "vertex 0 has no successor"),
        (text.replace('}', ""), "truncated"),
    ];
    for (text, message) in cases {
        assert!(failure(&text).contains(message), "{}", failure(&text));
    }
}
