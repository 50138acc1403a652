//! The pages in Chromium, and the graphs in Graphviz.

use super::referee::{Game, Referee};
use super::specimens::{HOSTILE, certificate, ledger_page, named, read, two_regions, wrong_audit};
use crate::support::{self, Scratch, certamen, in_repository};
use assert_cmd::Command;
use serde_json::Value;
use std::sync::Once;

/// Runs one of the scripts that drive Chromium.
fn drive(script: &str, arguments: &[String]) -> support::Run {
    static INSTALL: Once = Once::new();
    let tools = in_repository("tests/product/explain/browser");
    INSTALL.call_once(|| {
        let install = ["ci", "--ignore-scripts", "--no-audit", "--no-fund"];
        support::run(Command::new("npm").args(install).current_dir(&tools)).exits(0);
    });
    let path = std::env::var_os("PATH").unwrap();
    let mut candidates = std::env::split_paths(&path).map(|folder| folder.join("chromium"));
    let chromium = candidates.find(|program| program.is_file()).expect("chromium is not on PATH");
    support::run(Command::new("node").arg(tools.join(script)).arg(chromium).args(arguments))
        .exits(0)
}

/// Opens files in Chromium, plays on those that are games, and requires a silent console.
fn browse(files: &[String]) -> Vec<Value> {
    let seen = drive("player.js", files).json();
    let seen = seen.as_array().unwrap().clone();
    assert_eq!(seen.len(), files.len());
    for (file, page) in files.iter().zip(&seen) {
        assert_eq!(page["complaints"], serde_json::json!([]), "{file}");
    }
    seen
}

fn shown(proof: &str, format: &str, flags: &[&str]) -> String {
    let file = format!("{proof}.{format}");
    certamen(["show", proof, &format!("--{format}"), &file].iter().chain(flags)).exits(0);
    file
}

fn holds(list: &Value, text: &str) -> bool {
    list.as_array().unwrap().iter().any(|entry| entry.as_str().unwrap().contains(text))
}

/// Whether the reader won the game that was clicked through, if it came to an end.
fn judge(game: &Game, played: &Value) -> Option<bool> {
    let mut referee = Referee::new(game, played["sides"].as_str().unwrap());
    for ply in played["log"].as_array().unwrap() {
        referee.play(ply[0] == "reader", ply[1].as_str().unwrap());
    }
    referee.reader_won()
}

#[test]
#[ignore = "needs Chromium, Node.js and npm"]
fn clicked_and_random_games_are_played_to_their_end() {
    let games = [
        ("parity solve GAME", two_regions()),
        ("sylver solve 4,11,13,14", Game::Sylver(vec![4, 11, 13, 14])),
        ("sylver solve 8,14", Game::Sylver(vec![8, 14])),
        ("domineering value ..#.|....|.#..", Game::board("..#.|....|.#..")),
        ("domineering solve 5x5", Game::board(&["....."; 5].join("|"))),
    ];
    let scratch = Scratch::new();
    let page = |(n, (command, _)): (usize, &(&str, Game))| {
        shown(&certificate(&scratch, &format!("{n}.cert"), command), "html", &[])
    };
    let pages: Vec<String> = games.iter().enumerate().map(page).collect();
    for ((command, game), seen) in games.iter().zip(browse(&pages)) {
        let seen = &seen["games"];
        for played in seen["random"].as_array().unwrap().iter().chain([&seen["finished"]]) {
            assert_eq!(judge(game, played), Some(false), "{command}: {played}");
            assert!(played["status"].as_str().unwrap().starts_with("The proof wins"), "{played}");
        }
        let log = seen["finished"]["log"].as_array().unwrap();
        let last_own = log.iter().rposition(|ply| ply[0] == "reader").unwrap();
        assert_eq!(seen["undone"].as_array().unwrap()[..], log[..last_own], "{command}");
        assert_eq!(seen["restarted"], seen["opening"], "{command}");
    }
}

#[test]
#[ignore = "needs Chromium, Node.js and npm"]
fn a_page_that_stops_says_so_and_its_command_plays_on() {
    let scratch = Scratch::new();
    let proof = certificate(&scratch, "my proof.cert", "sylver solve 8,10,22");
    let seen = &browse(&[shown(&proof, "html", &["--page-size", "100"])])[0]["games"];
    let game = Game::Sylver(vec![8, 10, 22]);
    assert_eq!(judge(&game, &seen["finished"]), Some(false));
    let games = seen["random"].as_array().unwrap().iter();
    let stopped: Vec<&Value> = games.filter(|played| judge(&game, played).is_none()).collect();
    assert!(!stopped.is_empty());
    for played in stopped {
        let status = played["status"].as_str().unwrap();
        assert!(status.starts_with("The page stops here, and the game is not over"), "{status}");
        let command = status.split_once("run:").unwrap().1.replace("certamen", "\"$0\"");
        let mut shell = Command::new("sh");
        shell.args(["-c", &command, env!("CARGO_BIN_EXE_certamen")]);
        let run = support::run(shell.current_dir(scratch.path("")).write_stdin("2\n")).exits(0);
        let named = played["log"].as_array().unwrap().iter().map(|ply| ply[1].as_str().unwrap());
        let numbers = named.map(|number| number.parse().unwrap()).chain([8, 10, 22]);
        let position = certamen::sylver::Position::new(numbers).unwrap();
        run.says(&position.to_string()).says("The proof wins");
    }
}

#[test]
#[ignore = "needs Chromium, Node.js and npm"]
fn a_reader_finds_the_way_at_a_desk_and_on_a_phone() {
    let scratch = Scratch::new();
    // Even wins everywhere. Every cycle is long, and leaves the picture.
    let vertex = |v: usize| (2 * (v as u64 % 5), v % 3 != 1, vec![(v + 1) % 60, (v + 4) % 60]);
    let ring = scratch.write("ring.pg", Game::Parity((0..60).map(vertex).collect()).text());
    let pages: [(&str, &str, &[&str]); 7] = [
        ("5x5", "domineering solve 5x5", &[]),
        ("part", "domineering solve 5x5", &["--page-size", "200"]),
        ("opened", "domineering solve 4x4 --first vertical --move 0,1", &[]),
        ("8,14", "sylver solve 8,14", &[]),
        ("13", "sylver solve 13", &["--page-size", "100"]),
        ("regions", "parity solve GAME", &[]),
        ("ring", &format!("parity solve {ring}"), &[]),
    ];
    for (name, command, flags) in pages {
        shown(&certificate(&scratch, name, command), "html", flags);
    }
    ledger_page(&scratch);
    drive("reader.js", &[scratch.path("")]);
}

#[test]
#[ignore = "needs Chromium, Graphviz, Node.js and npm"]
fn a_hostile_name_is_read_back_as_that_text() {
    let scratch = Scratch::new();
    let proof = named(&scratch, HOSTILE);
    let rendered = scratch.path("graphviz.svg");
    support::run(Command::new("dot").args(["-Tsvg", "-o", &rendered, &shown(&proof, "dot", &[])]))
        .exits(0);
    let seen = browse(&[
        shown(&proof, "html", &[]),
        shown(&proof, "svg", &[]),
        rendered,
        ledger_page(&scratch),
    ]);
    assert!(holds(&seen[3]["written"], HOSTILE));
    for file in &seen[..3] {
        assert!(
            file["drawn"].as_array().unwrap().contains(&format!("0: {HOSTILE}").into()),
            "{file}"
        );
        assert!(
            file["bold"].as_array().unwrap().iter().all(|word| word == "You" || word == "Proof")
        );
    }
    assert!(holds(&seen[0]["written"], &format!("vertex 0 “{HOSTILE}”")));
}

#[test]
#[ignore = "needs Chromium, Graphviz, Node.js and npm"]
fn every_kind_of_picture_is_well_formed() {
    let scratch = Scratch::new();
    let commands = [
        "parity attractor GAME --player even --target 3",
        "sylver solve 6,9",
        "sylver pairs --up-to 19",
        "domineering value ..#.|....|.#..",
        "domineering solve 5x5",
    ];
    let proofs = (0..).zip(commands).map(|(n, c)| certificate(&scratch, &format!("{n}.cert"), c));
    let mut pictures = Vec::new();
    for proof in proofs.chain([wrong_audit(&scratch)]) {
        let graph = read(&shown(&proof, "dot", &[]));
        let run = support::run(Command::new("dot").arg("-Tsvg").write_stdin(graph)).exits(0);
        assert_eq!(run.says("Verified: ").stderr, "");
        pictures.push(shown(&proof, "svg", &[]));
    }
    assert!(browse(&pictures).iter().all(|picture| holds(&picture["drawn"], "Verified: ")));
}
