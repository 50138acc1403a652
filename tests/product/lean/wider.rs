//! The library and real exports under Lean: a build without warnings, the standard axioms alone,
//! and a replay by `leanchecker`.

use super::{GAME, certify, export, read, solved_game, users_project};
use crate::support::{
    Run, Scratch, certamen, in_repository, project_with_library, proved_checker, run,
};
use std::path::{Path, PathBuf};

fn lake(project: &Path, arguments: &[&str], input: &str) -> Run {
    run(assert_cmd::Command::new("lake").current_dir(project).args(arguments).write_stdin(input))
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// Builds every module below the roots, and lists the axioms of all that they declare.
fn audit(project: &Path, roots: &[&str], theorems: &[String]) -> Run {
    let name = |file: PathBuf| {
        file.strip_prefix(project).unwrap().with_extension("").to_str().unwrap().replace('/', ".")
    };
    let files = roots.iter().flat_map(|root| files_in(&project.join(root)));
    let modules =
        Vec::from_iter(files.filter(|f| f.extension() == Some("lean".as_ref())).map(name));
    let targets = Vec::from_iter(modules.iter().map(String::as_str));
    lake(project, &[&["build", "--wfail"], &targets[..]].concat(), "").exits(0);
    let imports: String = modules.iter().map(|module| format!("import {module}\n")).collect();
    let (roots, theorems) = (roots.join(", `"), theorems.join(", `"));
    let script = include_str!("Axioms.lean");
    let input = format!("import Lean\n{imports}{script}\n#eval audit [`{roots}] [`{theorems}]\n");
    lake(project, &["env", "lean", "--stdin"], &input)
}

#[track_caller]
fn assert_proved(project: &Path, roots: &[&str], theorems: &[String]) {
    audit(project, roots, theorems).exits(0);
    lake(project, &[&["env", "leanchecker"], roots].concat(), "").exits(0);
}

/// A user's project that takes several exports.
struct Exports {
    scratch: Scratch,
    folder: String,
    theorems: Vec<String>,
}

impl Exports {
    fn new(project: fn(&Scratch) -> String) -> Exports {
        let scratch = Scratch::new();
        Exports { folder: project(&scratch), scratch, theorems: Vec::new() }
    }

    /// Exports a certificate as `Games.NAME`, whose text must hold `stated`.
    #[track_caller]
    fn add(&mut self, name: &str, certificate: &str, stated: &str) {
        let module = format!("Games.{name}");
        let json =
            export(certificate, &self.folder, &["--module", &module, "--json"]).exits(0).json();
        let text = read(json["file"].as_str().unwrap());
        assert!(text.contains(stated), "{stated:?} is not in:\n{text}");
        self.theorems.push(json["theorem"].as_str().unwrap().into());
    }

    /// The kernel's evaluation refuses an export once its data is changed.
    #[track_caller]
    fn assert_refused(&self, name: &str, changes: &[(&str, &str)]) {
        let mut text = read(format!("{}/Games/{name}.lean", self.folder));
        for (from, to) in changes {
            assert!(text.contains(from), "{from:?} is not in:\n{text}");
            text = text.replacen(from, to, 1);
        }
        lake(self.folder.as_ref(), &["env", "lean", "--stdin"], &text).exits(1).says("`decide`");
    }
}

#[test]
#[ignore = "needs Lean"]
fn the_library_and_the_theorems_of_the_ledgers_are_proved() {
    let ledgers: String = files_in(&in_repository("claims")).iter().map(read).collect();
    let named = ledgers.lines().filter_map(|line| line.strip_prefix("lean = "));
    let mut theorems: Vec<String> = named.map(|name| name.trim_matches('"').into()).collect();
    assert!(theorems.iter().any(|name| name.ends_with("disjoint_parts_sum")));
    theorems.extend(["accept_sound", "proves_sound"].map(|t| format!("Certamen.Verified.{t}")));
    proved_checker();
    assert_proved(&in_repository("lean"), &["Certamen", "CertamenTest"], &theorems);
}

#[test]
#[ignore = "needs Lean"]
fn the_audit_notices_a_missing_theorem_and_a_foreign_axiom() {
    let Exports { scratch, folder, .. } = Exports::new(users_project);
    scratch.write("project/Games/A.lean", "theorem fast : 2 + 2 = 4 := by native_decide\n");
    audit(folder.as_ref(), &["Games"], &["slow".into()]).exits(1).says("slow is not a theorem");
    audit(folder.as_ref(), &["Games"], &["fast".into()]).exits(1).says("rests on");
}

#[test]
#[ignore = "needs Lean"]
fn the_proved_checker_runs_the_definitions_that_its_theorem_is_about() {
    proved_checker();
    let search = |declaration: &str| {
        let script = include_str!("Compiled.lean");
        let input = format!(
            "import Lean\nimport Certamen.Verified.Main\n{declaration}\n{script}\n#eval search\n"
        );
        lake(&in_repository("lean"), &["env", "lean", "--stdin"], &input)
    };
    search("").exits(0).says("searched");
    let forbidden = "partial def a (n : Nat) : Nat := a n\nunsafe def b := 0\n\
                     @[implemented_by b] def c := 1\n@[extern \"d\"] def d := 0\n\
                     theorem e : 1 < 2 := by native_decide";
    search(forbidden).exits(1).says("forbidden: [a, b, c, d, e.");
}

#[test]
#[ignore = "needs Lean"]
fn a_project_of_its_own_verifies() {
    let scratch = Scratch::new();
    let (certificate, out) = (solved_game(&scratch, "g", GAME, &[]), scratch.path("a b"));
    let json = export(&certificate, &out, &["--verify", "--json"]).exits(0).json();
    assert_eq!(json["axioms"], serde_json::json!(["Classical.choice", "Quot.sound", "propext"]));
}

#[test]
#[ignore = "needs Lean"]
fn parity_exports_are_proved_and_altered_ones_are_not() {
    let (mut exports, scratch) = (Exports::new(users_project), Scratch::new());
    let (game, large) = (scratch.write("game.pg", GAME), scratch.path("large.pg"));
    certamen(["parity", "generate", "random", "300", "-o", &large]).exits(0);
    let odd = "7 18446744073709551615 0 7,90 \"-/ \\\";\n90 1 1 500 \"é\u{202e}\";\n500 2 0;\n";
    let hub = Vec::from_iter((0..700).map(|v| v.to_string())).join(",");
    let star: String = (1..700).map(|v| format!("{v} {v} 0 0;\n")).collect();
    let attractor = |name, game: &str, flags: &[&str]| {
        certify(
            &scratch,
            name,
            &[&["parity", "attractor", game, "--player", "odd"], flags].concat(),
        )
    };
    let solved = |name, text: &str, flags: &[&str]| solved_game(&scratch, name, text, flags);
    exports.add("Max", &solved("max", GAME, &[]), "[.even, .even, .even, .even, .odd]");
    exports.add("Min", &solved("min", GAME, &["--min-parity"]), "game.Wins .min");
    exports.add("Stuck", &solved("stuck", odd, &["--dead-ends", "lose"]), "[.odd, .odd, .odd]");
    exports.add("Hub", &solved("hub", &format!("0 0 1 {hub};\n{star}"), &[]), "literal%");
    exports.add("Large", &solved("paged", &read(&large), &[]), "(pageCount 300)");
    let ranks = "[some 1, some 2, none, some 3, none]";
    exports.add("Whole", &attractor("whole", &game, &["--target", "0"]), ranks);
    let within = attractor("within", &large, &["--target", "0,1,2", "--within", "0-200"]);
    exports.add("Within", &within, "game.attractorIn");
    assert_proved(exports.folder.as_ref(), &["Games"], &exports.theorems);

    exports.assert_refused("Max", &[(".even, .odd]", ".even, .even]")]);
    exports.assert_refused("Max", &[("⟨5, .odd, [4]⟩", "⟨6, .odd, [4]⟩")]);
    exports.assert_refused("Max", &[("[0, 2]", "[0, 2, 4]")]);
    exports.assert_refused("Whole", &[("some 3", "some 2")]);
    exports.assert_refused("Whole", &[("[1, 3, 4]", "[1, 3]")]);
}

#[test]
#[ignore = "needs Lean"]
fn measures_and_audits_are_proved_and_altered_ones_are_not() {
    let mut exports = Exports::new(users_project);
    let cases = [
        ("Measure", "measure-progress", "game.IsMeasure p"),
        ("Right", "audit-holds", "theorem audit : solution.IsRight game"),
        ("Partial", "audit-holds.partial", "theorem audit : solution.IsRight game"),
        ("Illegal", "audit-witness.illegal-move", ".illegalMove 0"),
        ("Escape", "audit-witness.escape", ".escape 0 3"),
        ("Cycle", "audit-witness.losing-cycle", ".losingCycle #[1, 2]"),
        ("Beaten", "audit-witness.beaten", "∧ ¬solution.IsRight game"),
    ];
    for (name, rule, stated) in cases {
        let certificate = in_repository(&format!("tests/frozen/v1/parity-{rule}.cert"));
        exports.add(name, certificate.to_str().unwrap(), stated);
    }
    assert_proved(exports.folder.as_ref(), &["Games"], &exports.theorems);

    exports.assert_refused("Measure", &[("convention := .max", "convention := .min")]);
    exports.assert_refused("Right", &[("#[some 20", "#[some 40")]);
    exports.assert_refused("Escape", &[(".escape 0 3", ".escape 0 1")]);
}

#[test]
#[ignore = "needs Lean"]
fn domineering_exports_are_proved_and_altered_ones_are_not() {
    let (mut exports, scratch) = (Exports::new(project_with_library), Scratch::new());
    let cases: [(&str, &[&str], &str); 15] = [
        (
            "Half",
            &["value", ".#|.#|.."],
            "def g1 : Game := .mk [0] []\n\ndef value : Game := .mk [0] [g1]",
        ),
        ("Cell", &["value", "(-3,-3)"], "def value : Game := .mk [] []"),
        ("Parts", &["value", "...#.|...#.|#.###|###.."], "≈ value"),
        ("Greater", &["compare", "4x2", "0"], "value ≤ domineering board ∧"),
        ("Less", &["compare", "2x2", "2"], "domineering board ≤ value ∧"),
        ("Confused", &["compare", "2x2", "0"], "¬domineering board ≤ value ∧"),
        ("Twins", &["compare", "3x3", "2x2"], "domineering board ≈ domineering other"),
        ("Better", &["compare", "4x2", "1x2"], ": domineering other ≤ domineering board ∧"),
        ("Worse", &["compare", "(-9,-3),(-8,-3)", "(5,7),(5,8)"], ": domineering board ≤ dom"),
        ("Unlike", &["compare", "2x2", "2x1"], ": ¬domineering board ≤ domineering other ∧"),
        ("Second", &["solve", "5x5"], "HasOutcome board .P"),
        ("Left", &["solve", "5x4"], "HasOutcome board ."),
        ("Apart", &["solve", "....##...|....##...|....##...|.#..##..#"], "HasOutcome board ."),
        ("Starter", &["solve", "4x1", "--first", "horizontal"], "WinsSecond .left board"),
        ("Move", &["solve", "3x3", "--first", "vertical", "--move", "(1,1)"], "(1, 1) ∈ moves"),
    ];
    for (name, command, stated) in cases {
        exports.add(name, &certify(&scratch, name, &[&["domineering"], command].concat()), stated);
    }
    assert_proved(exports.folder.as_ref(), &["Games"], &exports.theorems);

    exports.assert_refused("Half", &[(".mk [0] [g1]", ".mk [0] [0]")]);
    exports.assert_refused("Half", &[(", (1, 0)]", "]")]);
    exports.assert_refused("Twins", &[(".rectangle 2 2", ".rectangle 2 3")]);
    exports.assert_refused("Second", &[(".rectangle 5 5", ".rectangle 4 4")]);
    exports.assert_refused("Starter", &[(".rectangle 4 1", ".rectangle 1 4")]);
}
