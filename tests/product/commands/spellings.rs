//! Every reader of users' files, on a file as people really save it.

use crate::support::{Run, Scratch, certamen, certamen_check};

const GAME: &str = "parity 2;\n0 2 0 1 \"état\";\n1 1 1 0,1;\n2 0 0 2 \"状態\";\n";
const SOLUTION: &str = "paritysol 3;\n0 1;\n1 1 1;\n2 0 2;\n";
const HOA: &str = "HOA: v1\nname: \"échange\"\nStates: 1\nStart: 0\nAP: 2 \"é\" \"ø\"\n\
    controllable-AP: 1\nacc-name: parity max even 2\nAcceptance: 2 Fin(1) & Inf(0)\n--BODY--\n\
    State: 0\n[0 & 1 | !0 & !1] 0 {0}\n[0 & !1 | !0 & 1] 0 {1}\n--END--\n";
const LEDGER: &str = "[[claim]]\nname = \"théorème\"\ngame = \"sylver\"\nposition = \"4, 5, 11\"\n\
    expect = \"P\"\n";

fn spellings(clean: &str) -> [(&'static str, Vec<u8>); 10] {
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let wide = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
    [
        ("clean", clean.into()),
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("BOM", format!("\u{feff}{clean}").into()),
        ("UTF-16LE", wide(u16::to_le_bytes)),
        ("UTF-16BE", wide(u16::to_be_bytes)),
        ("no final newline", clean.trim_end().into()),
        ("trailing spaces", clean.replace('\n', "  \n").into()),
        ("tabs", clean.replace(' ', "\t").replace('\n', "\t\n").into()),
        ("blank lines", format!("\n{}", clean.replace('\n', "\n\n")).into()),
    ]
}

/// Runs a reader on each spelling of a file, whose name is not ASCII either.
fn each_spelling(ending: &str, clean: &str, read: impl Fn(&str) -> Run, judge: impl Fn(&str, Run)) {
    let scratch = Scratch::new();
    for (spelling, bytes) in spellings(clean) {
        judge(spelling, read(&scratch.write(&format!("données 遊び.{ending}"), bytes)));
    }
}

#[track_caller]
fn reads_as(expected: &str, ending: &str, clean: &str, command: &[&str]) {
    let read = |path: &str| certamen([command, &[path]].concat());
    each_spelling(ending, clean, read, |spelling, Run { status, stdout, stderr }| {
        assert!(status == 0 && stdout.contains(expected), "{spelling}: {stdout}{stderr}");
    });
}

#[test]
fn games_and_solutions() {
    reads_as("Even wins from 1 and Odd from 2", "pg", GAME, &["parity", "solve"]);
    reads_as("\"realizable\":true", "ehoa", HOA, &["parity", "solve", "--json"]);
    let scratch = Scratch::new();
    let game = scratch.write("game.pg", GAME);
    reads_as("3 winners and 2 moves holds", "sol", SOLUTION, &["parity", "audit", &game]);
    let matrix = "{\"owner\": [false],\n\"move\": [[true]],\n\"priority\": [1]}\n";
    reads_as("Even wins from 0 and Odd from 1", "json", matrix, &["parity", "solve"]);
}

#[test]
fn boards() {
    for board in [". #\n. #\n. .\n", "(0, 0), (1, 0)\n(0, 1), (0, 2)\n"] {
        reads_as("is equal to 1/2", "txt", board, &["domineering", "value"]);
    }
    reads_as("is equal to {1|-1}", "txt", "2 x 2\n", &["domineering", "value"]);
}

#[test]
fn tables_and_ledgers() {
    let positions = "position,outcome,café\n\"4, 5, 11\",P,é\n\"4, 5\",N,\n";
    reads_as("2 rows, 2 correct", "csv", positions, &["sylver", "audit"]);
    let boards = "board;value\n2 x 2;{1 | -1}\n2x1;1\n";
    reads_as("2 rows, 2 correct", "csv", boards, &["domineering", "audit"]);
    reads_as("certified  théorème", "toml", LEDGER, &["claims", "run"]);
}

#[test]
fn certificates_in_json_and_the_game_that_they_are_held_against() {
    let scratch = Scratch::new();
    let [binary, json] = ["proof.cert", "proof.json"].map(|name| scratch.path(name));
    let solve = ["parity", "solve", &scratch.write("game.pg", GAME), "-o", &binary, "--json"];
    let digest = certamen(solve).exits(0).json()["digest"].as_str().unwrap().to_owned();
    certamen(["convert", &binary, &json]).exits(0);
    let value: serde_json::Value = serde_json::from_slice(&std::fs::read(json).unwrap()).unwrap();
    reads_as(&digest, "json", &format!("{value:#}\n"), &["check"]);
    reads_as(&digest, "pg", GAME, &["check", &binary, "--against"]);

    let alone = |path: &str| certamen_check([&binary, "--against", path]);
    each_spelling("pg", GAME, alone, |spelling, run| match spelling.starts_with("UTF-16") {
        true => drop(run.exits(2).says("遊び.pg").says("not plain UTF-8 text")),
        false => drop(run.exits(0).says(&digest)),
    });
}

#[test]
fn a_windows_1252_byte_does_harm_only_where_it_is_read() {
    let scratch = Scratch::new();
    let unread = scratch.write("a.csv", b"position,outcome,remark\n\"2,3\",P,caf\xe9\n");
    certamen(["sylver", "audit", &unread]).exits(0).says("1 correct");
    let read = scratch.write("a.pg", b"0 2 0 0;\n1 1\xa0000 0 0;\n");
    certamen(["parity", "solve", &read]).exits(2).says("line 2");
}

#[test]
fn archives_with_padding_several_members_or_a_long_window() {
    let scratch = Scratch::new();
    let halves = ["0 2 0 1;\n", "1 1 0 0;\n"];
    let gzip = halves.map(|half| {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        std::io::Write::write_all(&mut packer, half.as_bytes()).unwrap();
        packer.finish().unwrap()
    });
    // RFC 8878: a frame with a window of 2^28 bytes and one raw block, after a skippable frame.
    let header = b"\x50\x2a\x4d\x18\x01\0\0\0!\x28\xb5\x2f\xfd\x00\x90\x49\0\0";
    let zstd = halves.map(|half| [header, half.as_bytes()].concat());
    let bzip2 = halves.map(|half| {
        let mut packer = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
        std::io::Write::write_all(&mut packer, half.as_bytes()).unwrap();
        packer.finish().unwrap()
    });
    for members in [gzip, bzip2, zstd] {
        let whole = members.concat();
        let padded = scratch.write("padded", [&whole[..], &[0; 511]].concat());
        certamen(["parity", "solve", &padded]).exits(0).says("Even wins from 2");
        for damaged in [[&whole[..], b"\0\0junk"].concat(), whole[..whole.len() - 1].to_vec()] {
            certamen(["parity", "solve", &scratch.write("bad", damaged)]).exits(2).says("damaged");
        }
    }
}

#[test]
fn every_command_reads_an_outcome_a_position_and_a_limit_alike() {
    let scratch = Scratch::new();
    for first in ["N", "first", "1", "𝒩-position", "$\\mathcal{N}$"] {
        certamen(["sylver", "solve", "4,5", "--expect", first]).exits(0);
        certamen(["domineering", "solve", "2x2", "--expect", first]).exits(0);
        certamen(["sylver", "solve", "2,3", "--expect", first]).exits(1);
    }
    certamen(["sylver", "solve", "4,5", "--expect", "L"]).exits(2).says("P or N");
    certamen(["sweep", "plan", "(4,5)", "-o", &scratch.path("sweep")]).exits(0);
    assert!(std::fs::read_to_string(scratch.path("sweep/plan.json")).unwrap().contains("sylver"));
    certamen(["sylver", "solve", "5", "--time-limit", "1h", "--memory-limit", "1.5GiB"]).exits(0);
    let game = scratch.write("game.pg", format!("0 0 0 0;{}", " ".repeat(1016)));
    certamen(["parity", "solve", &game, "--input-limit", "1kB"]).exits(0);
    certamen(["parity", "solve", &game, "--input-limit", "1023"]).exits(2);
}
