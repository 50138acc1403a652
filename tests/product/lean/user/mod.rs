//! A user's project that requires the library, and imports an export of each kind and each bridge.
//! The other packages are stand-ins.

use super::{GAME, certify, export, read, solved_game};
use crate::support::{Scratch, certamen, in_repository, proved_checker, run};
use std::path::Path;

/// A copy of this folder, beside which `certamen` leads to the library.
fn project(scratch: &Scratch) -> String {
    let source = in_repository("tests/product/lean/user");
    for entry in walkdir::WalkDir::new(&source).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(&source).unwrap().to_str().unwrap();
            scratch.write(&format!("project/{name}"), read(entry.path()));
        }
    }
    std::os::unix::fs::symlink(in_repository("lean"), scratch.path("certamen")).unwrap();
    scratch.path("project")
}

/// A bundle with two certified claims, whose names Lean would take for one, and a refuted claim.
fn bundle(scratch: &Scratch) -> String {
    let ledger = r#"
        [[claim]]
        name = "four » #exit"
        statement = "-/ two\nlines"
        game = "sylver"
        position = "4, 5, 11"
        expect = "P"

        [[claim]]
        name = "four _ _exit"
        game = "domineering"
        board = "2x2"
        expect = "N"

        [[claim]]
        name = "wrong"
        game = "sylver"
        position = "4, 5"
        expect = "P"
    "#;
    let (ledger, bundle) = (scratch.write("paper.toml", ledger), scratch.path("bundle"));
    certamen(["claims", "run", &ledger, "-o", &bundle]).exits(1);
    bundle
}

#[test]
fn a_project_that_requires_the_library_gets_no_copy() {
    let scratch = Scratch::new();
    let (certificate, project) = (solved_game(&scratch, "g", GAME, &[]), project(&scratch));
    export(&certificate, &project, &["--module", "Games.A"]).exits(0);
    assert!(
        read(format!("{project}/Games/A.lean")).starts_with("module\n\npublic import Certamen.")
    );
    assert!(!Path::new(&format!("{project}/Games/Certamen")).exists());
}

#[test]
fn a_native_export_names_its_axiom_and_needs_the_library() {
    let scratch = Scratch::new();
    let certificate = certify(&scratch, "s", &["sylver", "solve", "4,5,11"]);
    export(&certificate, &scratch.path("own"), &["--native"]).exits(0).says("native_decide.ax");
    assert!(read(scratch.path("own/Result.lean")).contains("theorem result : IsP {4, 5, 11}"));
    let without = super::users_project(&scratch);
    export(&certificate, &without, &["--native", "--module", "Games.A"]).exits(2).says("--library");
}

#[test]
fn the_library_is_written_with_its_theorems_bridges_and_licence() {
    let scratch = Scratch::new();
    let printed = certamen(["export", "--library", "-o", &scratch.path("a\"b")]).exits(0).stdout;
    let lines: toml::Table = printed.parse().unwrap();
    let folder = lines["require"][0]["path"].as_str().unwrap();
    for file in ["Bridges/SylverMathlib.lean", "Certamen/Sylver/Four/Bounds.lean", "lakefile.toml"]
    {
        assert_eq!(read(format!("{folder}/{file}")), read(in_repository("lean").join(file)));
    }
    assert!(read(format!("{folder}/LICENSE-MIT")).contains("Permission is hereby granted"));
}

#[test]
fn a_bundle_has_a_theorem_for_each_certified_claim() {
    let scratch = Scratch::new();
    let json = export(&bundle(&scratch), &scratch.path("out"), &["--json"]).exits(0).json();
    assert_eq!(json["claims"], serde_json::json!(["four » #exit", "four _ _exit"]));
    let text = read(scratch.path("out/Result.lean"));
    assert!(
        text.contains("theorem «four____exit» :") && text.contains("theorem «four____exit'» :")
    );
    assert!(text.contains("\n-- -/ two") && !text.contains("wrong"));
}

mod wider {
    use super::*;

    #[test]
    #[ignore = "needs Lean"]
    fn a_module_imports_an_export_of_each_kind_beside_the_library() {
        proved_checker();
        let scratch = Scratch::new();
        let (project, game) = (project(&scratch), scratch.write("game.pg", GAME));
        let solution = scratch.path("game.sol");
        certamen(["parity", "solve", &game, "--solution", &solution]).exits(0);
        let lemma = certify(&scratch, "lemma", &["sylver", "solve", "8,10,22"]);
        let kinds: [(&str, &[&str]); 13] = [
            ("Regions", &["parity", "solve", &game]),
            ("Attractor", &["parity", "attractor", &game, "--player", "odd", "--target", "0"]),
            ("Measure", &["parity", "measure", &game]),
            ("Audit", &["parity", "audit", &game, &solution]),
            ("Lost", &["sylver", "solve", "4,5,11"]),
            ("Cites", &["sylver", "solve", "8,10", "--lemmas", &lemma]),
            ("Moves", &["sylver", "solve", "4,11,13,14", "--all-moves"]),
            ("Family", &["sylver", "family", "4, x, x - 2, 14", "--where", "x % 8 == 5"]),
            ("Value", &["domineering", "value", ".#|.#|.."]),
            ("Less", &["domineering", "compare", "2x2", "2"]),
            ("Boards", &["domineering", "compare", "2x2", "2x3"]),
            ("Outcome", &["domineering", "solve", "3x3"]),
            ("Starter", &["domineering", "solve", "4x1", "--first", "horizontal"]),
        ];
        for (name, command) in kinds {
            let certificate = certify(&scratch, name, command);
            let [kernel, native] = ["Kernel", "Native"].map(|way| format!("Games.{way}.{name}"));
            export(&certificate, &project, &["--lemmas", &lemma, "--module", &kernel]).exits(0);
            export(&certificate, &project, &["--lemmas", &lemma, "--module", &native, "--native"])
                .exits(0);
        }
        let theorems = in_repository("tests/frozen/v1/sylver-kinds.cert");
        let theorems = theorems.to_str().unwrap();
        export(theorems, &project, &["--module", "Games.Kernel.Kinds"]).exits(0);
        export(theorems, &project, &["--module", "Games.Native.Kinds", "--native"]).exits(0);
        let circuit = in_repository("tests/frozen/v1/synthesis-correct.cert");
        let flags = ["--module", "Games.Native.Circuit", "--native"];
        export(circuit.to_str().unwrap(), &project, &flags).exits(0);
        export(&bundle(&scratch), &project, &["--module", "Games.Paper"]).exits(0);
        let lake = || {
            let mut lake = assert_cmd::Command::new("lake");
            run(lake.current_dir(&project).args(["build", "--wfail", "Games.UsesAll"]))
        };
        lake().exits(0);

        let mut lean = assert_cmd::Command::new("lake");
        lean.current_dir(&project).args(["env", "lean", "--stdin"]);
        let query = "import Games.Native.Lost\n#print axioms Games.Native.Lost.result";
        run(lean.write_stdin(query))
            .exits(0)
            .says("Games.Native.Lost.holds._native.native_decide.ax");

        let file = format!("{project}/Games/Native/Lost.lean");
        std::fs::write(&file, read(&file).replace("4, 5, 11", "4, 5, 7")).unwrap();
        lake().exits(1).says("native_decide");
    }
}
