//! The `parity` commands, with their files, fields and exit statuses.

use super::games::DOOR;
use crate::support::{Run, Scratch, certamen, certamen_check, certamen_with_input, snapshot};
use serde_json::json;
use std::fs;
use std::io::Write;

/// Runs `parity COMMAND - FLAGS…` on a game from standard input.
fn on(game: &str, line: &str) -> Run {
    let mut words: Vec<&str> = line.split(' ').collect();
    words.insert(1, "-");
    certamen_with_input(&[&["parity"], &words[..]].concat(), game)
}

#[test]
fn the_verdicts_of_each_command() {
    let lines = [
        "solve --strategies",
        "solve --min-parity",
        "solve --within 10,40-50",
        "attractor --player odd --target 40",
        "attractor --player even --target 10 --within 10-40",
        "measure --least",
        "trap --player odd --set 10-30",
        "cpre --player even --set 10",
        "play --moves 10:20,20:30,30:20",
        "info --within 10-30",
    ];
    let transcript = lines.map(|line| format!("$ {line}\n{}", on(DOOR, line).exits(0).stdout));
    snapshot("parity-commands", &transcript.join("\n"));
}

#[test]
fn check_gives_the_fields_of_the_command_that_made_the_certificate() {
    let scratch = Scratch::new();
    let (game, certificate) = (scratch.write("door.pg", DOOR), scratch.path("door.cert"));
    let cases = [
        ("solve", json!({ "vertices": 5, "edges": 9, "won_by_even": 3, "won_by_odd": 2 })),
        ("solve", json!({ "regions": { "even": [10, 20, 30], "odd": [40, 50] } })),
        ("attractor --player odd --target 40", json!({ "ranks": { "40": 1, "50": 2 } })),
        ("measure --least", json!({ "components": { "even": [5, 3], "odd": [4, 2, 0] } })),
    ];
    for (line, fields) in cases {
        let made = on(DOOR, &format!("{line} --json -o {certificate}")).exits(0).json();
        let checked =
            certamen(["check", "--json", &certificate, "--against", &game]).exits(0).json();
        for (name, value) in fields.as_object().unwrap() {
            assert_eq!((&made[name], &checked[name]), (value, value), "{line}: {name}");
        }
        certamen_check([&certificate, "--against", &game])
            .exits(0)
            .says(made["digest"].as_str().unwrap());
    }
}

#[test]
fn against_refuses_a_game_that_differs_in_any_part() {
    let scratch = Scratch::new();
    let certificate = scratch.path("door.cert");
    on(DOOR, &format!("solve -o {certificate}")).exits(0);
    let edits = [
        ("50", "60"),
        ("30 2 0", "30 0 0"),
        ("30 2 0", "30 2 1"),
        ("0 40;", "0 40,50;"),
        ("30,50", "20,50"),
        ("hall", "hell"),
        ("start 10", "start 20"),
        ("0 40;", "0 40; 60 0 0 60;"),
    ];
    for (from, to) in edits {
        let other = scratch.write("other.pg", DOOR.replace(from, to));
        certamen(["check", &certificate, "--against", &other]).exits(1).says("against");
        certamen_check([&certificate, "--against", &other]).exits(1).says("against");
    }
}

#[test]
fn compressed_and_wide_text_give_the_same_statement() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    let mut xz =
        lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(1)).unwrap();
    for encoder in [&mut gzip as &mut dyn Write, &mut bzip2, &mut xz] {
        encoder.write_all(DOOR.as_bytes()).unwrap();
    }
    let zstd = ruzstd::encoding::compress_to_vec(
        DOOR.as_bytes(),
        ruzstd::encoding::CompressionLevel::Fastest,
    );
    let wide = format!("\u{feff}{DOOR}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let plain = on(DOOR, "solve").exits(0).stdout;
    for bytes in [gzip.finish().unwrap(), bzip2.finish().unwrap(), xz.finish().unwrap(), zstd, wide]
    {
        let solve = |bytes: &[u8]| certamen_with_input(&["parity", "solve", "-"], bytes);
        assert_eq!(solve(&bytes).exits(0).stdout, plain);
        solve(&bytes[..bytes.len() - 5]).exits(2);
    }
}

#[test]
fn conventions_change_the_result_and_are_restated() {
    let (cycle, stuck) = ("0 1 0 1; 1 2 0 0;", "0 2 0 1; 1 2 0;");
    assert_eq!(on(cycle, "solve --json").json()["won_by_even"], 2);
    on(cycle, "solve --min-parity").exits(0).says("min-parity").says("Odd from 2");
    on(stuck, "solve").exits(2).says("--dead-ends lose");
    on(stuck, "solve --dead-ends lose").exits(0).says("no move loses").says("Odd from 2");
}

#[test]
fn a_game_cut_short_of_its_header_is_refused_wherever_games_are_read() {
    let (scratch, cut) = (Scratch::new(), "parity 3;\n0 2 0 1;\n1 1 0 0;\n");
    let (game, proof) = (scratch.write("cut.pg", cut), scratch.path("cut.cert"));
    let solution = scratch.write("cut.sol", "0 0 1; 1 0 0;");
    let refused = |run: Run| drop(run.exits(2).says("parity 3").says("--ignore-header"));
    for line in [
        format!("solve -o {proof}"),
        format!("audit {solution}"),
        "measure".into(),
        "attractor --player even --target 0".into(),
        "trap --player even --set 0-1".into(),
        "cpre --player even --set 0".into(),
        "play --from 0".into(),
        "info".into(),
        "convert -".into(),
    ] {
        refused(on(cut, &line));
        on(cut, &format!("{line} --ignore-header")).exits(0);
    }
    refused(certamen(["check", &proof, "--against", &game]));
    certamen(["check", &proof, "--against", &game, "--ignore-header"]).exits(0);
    let claim = "[[claim]]\nname = 'all'\ngame = 'parity'\nfile = 'cut.pg'\n\
                 holds = 'region(even) == vertices'\n";
    refused(certamen(["claims", "run", &scratch.write("cut.toml", claim)]));
    let lenient = scratch.write("lenient.toml", format!("{claim}ignore_header = true"));
    certamen(["claims", "run", &lenient]).exits(0);
    on(&cut.replace("parity 3", "parity 2"), "solve").exits(0);
    on(&cut.replace("parity 3", "parity 1000000000000"), "solve --ignore-header").exits(0);
}

#[test]
fn many_games_each_get_a_result_and_their_files() {
    let scratch = Scratch::new();
    let (door, bad) = (scratch.write("door.pg", DOOR), scratch.write("bad.pg", "0 0 0 1;"));
    let (one, out) = (scratch.write("one.v2.pg", "0 1 0 0;"), scratch.path("out"));
    let run =
        certamen(["parity", "solve", &door, &bad, &one, "--json", "-o", &out, "--solution", &out]);
    let games = run.exits(2).says("bad.pg: line 1, column 7").json()["games"].take();
    let results = [0, 1, 2].map(|at| games[at]["won_by_odd"].as_u64());
    assert_eq!(results, [Some(2), None, Some(1)]);
    certamen(["check", &scratch.path("out/door.cert"), "--against", &door]).exits(0);
    assert_eq!(fs::read_to_string(scratch.path("out/one.v2.sol")).unwrap(), "paritysol 0;\n0 1;\n");
    let twin = scratch.write("elsewhere/door.pg", DOOR);
    certamen(["parity", "solve", &door, &twin, "-o", &out]).exits(2).says("two outputs");
}

#[test]
fn convert_writes_the_derived_games() {
    let convert = |game: &str, flags: &str| on(game, &format!("convert - {flags}")).exits(0).stdout;
    let game = "3 10 0 3,8; 8 7 1 3;";
    assert_eq!(convert(game, "--dual"), "parity 8;\n3 11 1 3,8;\n8 8 0 3;\n");
    assert_eq!(convert(game, "--compress"), "parity 8;\n3 2 0 3,8;\n8 1 1 3;\n");
    assert_eq!(convert(game, "--dual --compress"), "parity 8;\n3 3 1 3,8;\n8 0 0 3;\n");
    assert_eq!(convert(game, "--min-parity"), "parity 8;\n3 0 0 3,8;\n8 3 1 3;\n");
    assert_eq!(convert(game, "--within 8"), "parity 8;\n8 7 1;\n");
    assert_eq!(convert(game, "--renumber"), "parity 1;\n0 10 0 0,1;\n1 7 1 0;\n");
    assert_eq!(convert("0 0 0 0 \"a\"b\";", "--renumber"), "parity 0;\n0 0 0 0 \"a'b\";\n");
    let scratch = Scratch::new();
    on(DOOR, &format!("convert {}", scratch.path("door.dot"))).exits(2);
    on(DOOR, &format!("solve --solution {}", scratch.path("door.aig"))).exits(2);
    let encoded = scratch.path("door.json");
    on(DOOR, &format!("convert {encoded}")).exits(0);
    assert_eq!(certamen(["parity", "convert", &encoded, "-"]).exits(0).stdout, DOOR);
}

#[test]
fn a_set_that_leaks_is_no_trap() {
    on(DOOR, "trap --player even --set 10-30").exits(1).says("forces play out from 10 \"hall\"");
}

#[test]
fn bad_arguments_name_their_cause() {
    let cases = [
        ("attractor --player odd --target 10,11", "--target: line 1, column 4: the game has no"),
        ("attractor --player odd --target 10,x", "found \"x\""),
        ("attractor --player odd --target 10 --within 30-20", "--within"),
        ("attractor --player odd --target @absent.txt", "absent.txt"),
        ("play --moves 10:30", "no edge from 10 to 30"),
        ("play --from 20", "vertex 20, where Odd has no move"),
        ("solve --solution /absent/door.sol", "cannot be written"),
        ("solve -o /absent/door.cert", "cannot be written"),
        ("audit -", "not both"),
    ];
    for (line, message) in cases {
        on(DOOR, line).exits(2).says(message);
    }
    certamen(["parity", "solve", "absent.pg"]).exits(2).says("absent.pg");
}

#[test]
fn a_limit_is_undecided_and_writes_nothing() {
    let scratch = Scratch::new();
    let (game, out) = (certamen(["parity", "generate", "tc", "40"]).stdout, scratch.path("out"));
    for limit in ["--time-limit 0.1", "--memory-limit 1M"] {
        let run =
            on(&game, &format!("solve --algorithm zielonka {limit} --json -o {out}")).exits(3);
        assert_eq!(
            (&run.json()["status"], run.json().get("won_by_even")),
            (&json!("undecided"), None)
        );
        assert!(!fs::exists(&out).unwrap());
    }
}

#[test]
fn a_measure_too_large_says_what_it_would_need() {
    let game = certamen(["parity", "generate", "recursive-ladder", "4"]).stdout;
    on(&game, "measure --memory-limit 1G").exits(0);
    let game = certamen(["parity", "generate", "chain", "20000"]).stdout;
    on(&game, "measure --memory-limit 1G").exits(3).says("would need at least");
}

#[test]
fn the_same_game_gives_the_same_bytes() {
    let scratch = Scratch::new();
    let game = certamen(["parity", "generate", "tc", "12"]).stdout;
    let [first, second] = ["a", "b"].map(|name| {
        on(&game, &format!("solve --threads 1 -o {}", scratch.path(name))).exits(0);
        fs::read(scratch.path(name)).unwrap()
    });
    assert_eq!(first, second);
}
