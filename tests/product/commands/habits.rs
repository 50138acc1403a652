//! How the program behaves in a shell.

use crate::support::{certamen, run};
use std::process::{Command, Stdio};

const CERTAMEN: &str = env!("CARGO_BIN_EXE_certamen");

#[test]
fn every_command_has_examples_in_its_help() {
    let (mut waiting, mut commands) = (vec![Vec::new()], 0);
    while let Some(words) = waiting.pop() {
        let help = certamen([words.clone(), vec!["--help".to_owned()]].concat()).exits(0).stdout;
        let Some((_, listing)) = help.split_once("\nCommands:\n") else {
            assert!(help.contains("\nExample"), "{words:?} has no example");
            commands += 1;
            continue;
        };
        let rows = listing.lines().take_while(|row| !row.is_empty());
        let names = rows.filter_map(|row| row.strip_prefix("  ")?.split(' ').next());
        let names = names.filter(|name| !name.is_empty() && *name != "help");
        waiting.extend(names.map(|name| [words.clone(), vec![name.to_owned()]].concat()));
    }
    assert!(commands > 25);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly_with_its_status() {
    let commands: [(&[&str], i32); 3] = [
        (&["parity", "generate", "random", "100000"], 0),
        (&["sylver", "solve", "4,5"], 0),
        (&["sylver", "solve", "4,5", "--expect", "P"], 1),
    ];
    for (arguments, status) in commands {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(CERTAMEN);
        let output =
            command.args(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(status), Vec::new()));
    }
}

#[test]
fn colour_is_for_terminals_and_yields_to_no_color() {
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut command = assert_cmd::Command::new(CERTAMEN);
        command.args(["sylver", "solve", "2,3"]).env_clear().envs(variables.iter().copied());
        run(&mut command).exits(0).stdout.contains('\u{1b}')
    };
    assert!(!is_coloured(&[("TERM", "xterm")]));
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_limit_leaves_a_search_undecided_and_shows_no_progress_off_a_terminal() {
    for subject in [["sylver", "solve", "101,103"], ["domineering", "value", "8x8"]] {
        for limit in [["--time-limit", "0.7"], ["--memory-limit", "12M"]] {
            let run = certamen([&subject[..], &limit, &["--json"]].concat()).exits(3);
            assert_eq!(
                (run.json()["status"].as_str(), run.stderr.as_str()),
                (Some("undecided"), "")
            );
            assert!(run.json().get("outcome").is_none());
        }
    }
}

#[test]
fn a_time_limit_stops_a_claim_with_billions_of_easy_moves() {
    let scratch = crate::support::Scratch::new();
    let claim = "[[claim]]\nname = 'far'\ngame = 'sylver'\nexpect = 'P'\n\
        position = '4, 14, 4294967291, 4294967293'";
    let ledger = scratch.write("far.toml", claim);
    certamen(["claims", "run", &ledger, "--time-limit", "0.5"]).exits(3).says("undecided");
}
