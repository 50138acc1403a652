//! No output replaces an input or another output, and each is written as its name says.

use crate::support::{Run, Scratch, run};
use clap::{Arg, Command};
use std::fs;
use std::path::PathBuf;

const GAME: &str = "0 2 0 1;\n1 1 0 0;\n";

/// Runs a line of `sh` in the folder, with the program as `certamen`.
pub(super) fn shell(scratch: &Scratch, line: &str) -> Run {
    let line = format!("certamen() {{ '{}' \"$@\"; }}; {line}", env!("CARGO_BIN_EXE_certamen"));
    run(assert_cmd::Command::new("sh").args(["-c", &line]).current_dir(scratch.path("")))
}

fn value_name(argument: &Arg) -> &str {
    argument.get_value_names().map_or("", |names| names[0].as_str())
}

/// An output is known by its help, so that one declared with the wrong type is tried too.
fn is_output(argument: &Arg) -> bool {
    let help = argument.get_help().map(ToString::to_string).unwrap_or_default().to_lowercase();
    let writes = help.split(' ').any(|word| ["write", "write:", "write,", "save"].contains(&word));
    let names_a_place = ["FILE", "DIR", "OUT", "BUNDLE"].contains(&value_name(argument));
    names_a_place && (writes || ["output", "svg"].contains(&argument.get_id().as_str()))
}

fn is_input(argument: &Arg) -> bool {
    let is_path = argument.get_value_parser().type_id() == std::any::TypeId::of::<PathBuf>();
    (is_path || value_name(argument).contains("BOARD")) && !is_output(argument)
}

/// The words that give `./input` to two arguments, and something harmless to the required others.
fn words(command: &Command, input: &Arg, output: &Arg) -> String {
    let word = |argument: &Arg| {
        let value = match value_name(argument) {
            _ if argument == input || argument == output => "./input",
            _ if !argument.is_required_set() => return None,
            name if name.contains("BOARD") => "2x2",
            "FAMILY" => "4,6,x",
            "PLAYER" => "even",
            _ => "5",
        };
        Some(argument.get_long().map_or(value.into(), |flag| format!("--{flag} {value}")))
    };
    command.get_arguments().filter_map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn no_command_replaces_one_of_its_inputs() {
    let (scratch, mut tried) = (Scratch::new(), Vec::new());
    let file = scratch.write("input", "..\n..\n");
    let mut root = certamen::cli::definition();
    root.build();
    let mut waiting = vec![("certamen".to_owned(), &root)];
    while let Some((name, command)) = waiting.pop() {
        waiting.extend(command.get_subcommands().map(|c| (format!("{name} {}", c.get_name()), c)));
        for output in command.get_arguments().filter(|argument| is_output(argument)) {
            for input in command.get_arguments().filter(|argument| is_input(argument)) {
                let mut line = format!("{name} {}", words(command, input, output));
                // clap does not tell which flags another needs, except in its message.
                let first = shell(&scratch, &line).stderr;
                let (_, lacking) = first.split_once("were not provided:\n").unwrap_or_default();
                for flag in lacking.lines().map_while(|line| line.split_whitespace().next()) {
                    line += &format!(" {flag} 5");
                }
                let Run { status, stdout, stderr } = shell(&scratch, &line);
                let refusals = ["would overwrite it", "needs a folder", "cannot be used with"];
                let is_refused = refusals.iter().any(|refusal| stderr.contains(refusal));
                assert!(status == 2 && stdout.is_empty() && is_refused, "{line}: {stderr}");
                assert_eq!(fs::read_to_string(&file).unwrap(), "..\n..\n", "{line}");
                tried.push(line);
            }
        }
    }
    assert!(tried.len() > 50, "{tried:#?}");
}

#[test]
fn an_input_is_known_under_any_name_and_wherever_it_is_met() {
    let scratch = Scratch::new();
    scratch.write("game", GAME);
    scratch.write("ids", "0");
    scratch.write("table.md", "position,outcome\n\"2,3\",P\n");
    scratch.write("a.toml", "[[claim]]\nname = 'a'\ngame = 'sylver'\ntable = 'table.md'\n");
    let setup = "mkdir d; ln -s game soft; ln game hard; ln -s d e; cp game d/game.pg; cp game \
        d/game.cert; mkdir proofs; certamen sylver solve 5 -o proofs/5.cert";
    shell(&scratch, setup).exits(0);
    let contents = || shell(&scratch, "cat game ids table.md d/* proofs/* | cksum").stdout;
    let before = contents();
    for line in [
        "parity solve game -o soft",
        "parity solve soft --solution game",
        "parity solve game -o hard",
        "parity solve game -o e/../game",
        "parity solve - -o game < game",
        "parity solve game --within @ids -o ids",
        "parity solve game d/game.cert -o e",
        "parity test --solver true --replay d/game.pg -o e",
        "sylver solve 7 --lemmas proofs -o proofs/5.cert",
        "sylver solve 7 --checkpoint proofs -o proofs/5.cert",
        "claims run a.toml --markdown table.md",
    ] {
        shell(&scratch, &format!("certamen {line}")).exits(2).says("would overwrite it");
        assert_eq!(contents(), before, "{line}");
    }
}

#[test]
fn two_outputs_are_never_one_file_and_none_belies_its_name() {
    let scratch = Scratch::new();
    scratch.write("game", GAME);
    scratch.write("paper.toml", "kept");
    for (line, cause) in [
        ("parity solve game -o out --solution ./out", "two outputs"),
        ("sylver solve 5 -o out --checkpoint out", "two outputs"),
        ("parity solve game -o - --solution -", "only one"),
        ("sylver pairs --up-to 9 --csv -o -", "only one"),
        ("claims run -o -", "a folder cannot"),
        ("claims run --junit paper.toml", "cannot be .toml"),
        ("claims run -o report.json", "cannot be .json"),
        ("parity solve game --solution x.aig", "cannot be .aig"),
        ("parity solve game -o x.SOL.gz", "cannot be .sol"),
        ("parity solve game -o x.cert.zip", "cannot be .zip"),
        ("parity convert game out.dot", "cannot be .dot"),
        ("parity generate random 5 -o x.json", "cannot be .json"),
    ] {
        shell(&scratch, &format!("certamen {line}")).exits(2).says(cause);
        assert_eq!(shell(&scratch, "ls -A; cat paper.toml").stdout, "game\npaper.toml\nkept");
    }
}

#[test]
fn a_name_that_says_compressed_is_written_so() {
    let scratch = Scratch::new();
    let verdict = shell(&scratch, "certamen sylver solve 4,5 -o plain.json").exits(0).stdout;
    let plain = fs::read(scratch.path("plain.json")).unwrap();
    let magic: [(&str, &[u8]); 4] =
        [("gz", b"\x1f\x8b"), ("bz2", b"BZh"), ("xz", b"\xfd7zXZ"), ("ZST", b"\x28\xb5\x2f\xfd")];
    for (ending, magic) in magic {
        let line = format!("certamen sylver solve 4,5 -o p.json.{ending}");
        assert_eq!(shell(&scratch, &line).exits(0).stdout, verdict);
        assert!(fs::read(scratch.path(&format!("p.json.{ending}"))).unwrap().starts_with(magic));
        let back = format!("certamen convert p.json.{ending} back.json && cat back.json");
        assert_eq!(shell(&scratch, &back).exits(0).stdout.as_bytes(), plain);
    }
}

#[test]
fn a_dash_is_standard_output_and_the_verdict_makes_way() {
    let scratch = Scratch::new();
    scratch.write("game", GAME);
    let solved = shell(&scratch, "certamen parity solve game --solution -").exits(0);
    assert!(solved.stdout.starts_with("paritysol") && solved.stderr.starts_with("verified"));
    let piped = shell(&scratch, "certamen parity solve game -o - | certamen check -").exits(0);
    assert!(piped.stdout.starts_with("verified"));
    assert_eq!(shell(&scratch, "ls").stdout, "game\n");
}

#[test]
fn a_file_that_is_replaced_stays_private() {
    let line = "touch p; chmod 600 p; certamen sylver solve 5 -o p >/dev/null; ls -l p";
    assert!(shell(&Scratch::new(), line).stdout.starts_with("-rw-------"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_result_that_cannot_be_printed_is_status_2() {
    let scratch = Scratch::new();
    scratch.write("empty.cert", "");
    for line in [
        "sylver solve 5",
        "sylver solve 5 -o -",
        "sylver solve 5 --expect N --json",
        "check empty.cert",
        "show empty.cert",
        "--help",
    ] {
        let full = shell(&scratch, &format!("certamen {line} > /dev/full"));
        full.exits(2).says("standard output: cannot be written");
    }
}
