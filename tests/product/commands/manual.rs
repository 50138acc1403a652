//! Runs the `console` blocks of the walk-throughs, so that they cannot go stale.

use crate::support::{Scratch, in_repository, run};
use std::path::Path;

/// Whether the lines are those shown, where `...` stands for any number of them.
fn agrees(shown: &[&str], lines: &[&str]) -> bool {
    match shown {
        [] => lines.is_empty(),
        ["...", rest @ ..] => (0..=lines.len()).any(|skipped| agrees(rest, &lines[skipped..])),
        [first, rest @ ..] => lines.first() == Some(first) && agrees(rest, &lines[1..]),
    }
}

fn follow(with_lean: bool) {
    let manual = std::fs::read_to_string(in_repository("docs/walkthroughs.md")).unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_certamen")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    assert_eq!(manual.matches("\n## ").count(), 3);
    for walk in manual.split("\n## ").skip(1) {
        let scratch = Scratch::new();
        let blocks = walk.split("```console").skip(1).map(|b| b.split("```").next().unwrap());
        let steps: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
        assert!(steps.len() >= 3);
        for step in steps.into_iter().filter(|step| with_lean || !step.contains("--verify")) {
            let lines: Vec<_> = step.lines().collect();
            let typed = 1 + lines[1..].iter().take_while(|line| line.starts_with("> ")).count();
            let command = lines[..typed].join("\n").replace("\n> ", "\n");
            let mut shell = assert_cmd::Command::new("sh");
            shell.args(["-c", &command]).current_dir(scratch.path("")).env("PATH", &path);
            let printed = run(&mut shell).exits(0).stdout;
            assert!(agrees(&lines[typed..], &Vec::from_iter(printed.lines())), "{step}\n{printed}");
        }
    }
}

#[test]
fn the_walk_throughs_print_what_they_show() {
    follow(false);
}

#[test]
fn the_readme_shows_what_its_first_command_prints() {
    let readme = std::fs::read_to_string(in_repository("README.md")).unwrap();
    let command = readme.split("cargo run --release -- ").nth(1).unwrap().lines().next().unwrap();
    let scratch = Scratch::new();
    let mut program = assert_cmd::Command::new(env!("CARGO_BIN_EXE_certamen"));
    let printed = run(program.args(command.split(' ')).current_dir(scratch.path(""))).exits(0);
    assert!(readme.contains(&format!("```text\n{}```", printed.stdout)), "{}", printed.stdout);
}

mod wider {
    #[test]
    #[ignore = "needs Lean"]
    fn the_walk_throughs_run_with_lean() {
        super::follow(true);
    }
}
