//! Exports under Lean: a build without warnings, the standard axioms alone, and a replay.

use super::{certify, export};
use crate::support::{Run, Scratch, certamen, in_repository, project_with_library, run};
use std::fs::read_to_string;

/// Each module's name, and the command whose certificate it states.
const EXPORTS: &[(&str, &[&str])] = &[
    ("Finite", &["solve", "10,11,47"]),
    ("Small", &["solve", "4,5,11"]),
    ("Explicit", &["solve", "5,7", "--explicit"]),
    ("AllMoves", &["solve", "4,11,13,14", "--all-moves"]),
    ("One", &["solve", "1"]),
    ("Start", &["solve", "{}"]),
    ("Two", &["solve", "2", "--all-moves"]),
    ("Prime", &["solve", "1000003"]),
    ("Short", &["solve", "12,15,18"]),
    ("ShortOnLong", &["solve", "8,14"]),
    ("Long", &["solve", "6,8,10", "--all-moves"]),
    ("Pairing", &["solve", "8,12"]),
    ("AbsorbedByPrimes", &["solve", "35", "--all-moves"]),
    ("Pairs", &["pairs", "--up-to", "15"]),
    ("Exceptions", &["family", "4, x, x - 2, 14", "--where", "x % 8 == 5"]),
    ("Losing", &["family", "4, x, x + 2, 6", "--where", "x % 4 == 1"]),
    ("Winning", &["family", "6, 8, 10, x", "--where", "odd(x)"]),
    ("Constant", &["family", "4, 6, x"]),
];

/// A module, and a change that makes its statement false.
const ALTERATIONS: &[(&str, &[(&str, &str)])] = &[
    ("Small", &[("4, 5, 11", "4, 5, 7")]),
    // The table then lists {4, 5, 7}, which is N, with its own legal moves 1, 2, 3 and 6.
    ("Small", &[("4, 5, 11", "4, 5, 7"), ("nat_lit 0xce)", "nat_lit 0x4e)")]),
    ("AllMoves", &[("a ∈ [5, 7]", "a ∈ [5]"), (", (7, (entry 1))", "")]),
    ("Prime", &[("1000003", "1000002")]),
    ("Pairing", &[("8, 12", "8, 12, 9")]),
    ("AbsorbedByPrimes", &[("[35]", "[70]"), ("{35}", "{70}")]),
    ("Exceptions", &[("[5, 13]", "[5]")]),
];

fn lake(project: &str, arguments: &[&str], input: &str) -> Run {
    run(assert_cmd::Command::new("lake").current_dir(project).args(arguments).write_stdin(input))
}

#[test]
#[ignore = "needs Lean"]
fn every_rule_is_proved_and_altered_data_is_refused() {
    let scratch = Scratch::new();
    let (project, lemmas) = (project_with_library(&scratch), scratch.path("Lemma.cert"));
    let mut modules = Vec::new();
    let mut add = |name: &str, command: &[&str], options: &[&str]| {
        let module = format!("Games.{name}");
        let options = [&["--module", &module], options].concat();
        export(&certify(&scratch, name, command), &project, &options).exits(0);
        modules.push(module);
    };
    EXPORTS.iter().for_each(|(name, command)| add(name, command, &[]));
    add("Typed", &["solve", "4,6"], &["--against", "6, 10, 4, 6"]);
    certify(&scratch, "Lemma", &["solve", "8,10,22"]);
    add("Cites", &["solve", "8,10", "--lemmas", &lemmas], &["--lemmas", &lemmas]);
    certamen(["check", &scratch.path("Cites.cert"), &lemmas]).exits(0).says("lemma");

    let frozen = in_repository("tests/frozen/v1");
    let files = std::fs::read_dir(&frozen).unwrap().map(|file| file.unwrap().path());
    let files =
        files.filter(|file| file.file_name().unwrap().to_str().unwrap().starts_with("sylver"));
    for (number, file) in files.enumerate() {
        let module = format!("Games.Frozen{number}");
        let options = ["--module", &module, "--lemmas", frozen.to_str().unwrap()];
        export(file.to_str().unwrap(), &project, &options).exits(0);
        modules.push(module);
    }
    assert!(modules.iter().any(|module| module.contains("Frozen")));

    let targets: Vec<&str> = modules.iter().map(String::as_str).collect();
    lake(&project, &[&["build", "--wfail"], &targets[..]].concat(), "").exits(0);
    let imports = modules.iter().map(|module| format!("import {module}\n"));
    let queries = modules.iter().map(|module| format!("#print axioms {module}.result\n"));
    let script: String = imports.chain(queries).collect();
    let printed = lake(&project, &["env", "lean", "--stdin"], &script).exits(0).stdout;
    let lists: Vec<_> = printed.split('[').skip(1).filter_map(|s| s.split(']').next()).collect();
    assert_eq!(lists.len(), modules.len(), "{printed}");
    for name in lists.iter().flat_map(|list| list.split(',')).map(str::trim) {
        assert!(["propext", "Classical.choice", "Quot.sound"].contains(&name), "{printed}");
    }
    lake(&project, &["env", "leanchecker", "Games"], "").exits(0);

    for (name, changes) in ALTERATIONS {
        let mut text = read_to_string(format!("{project}/Games/{name}.lean")).unwrap();
        for (from, to) in *changes {
            assert!(text.contains(from), "{from:?} is not in:\n{text}");
            text = text.replace(from, to);
        }
        lake(&project, &["env", "lean", "--stdin"], &text).exits(1).says("`decide`");
    }
}
