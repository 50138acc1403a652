//! What the command writes and refuses. Lean is not run.

use super::{GAME, certify, export, read, solved_game, users_project};
use crate::support::{Scratch, certamen, property, snapshot};
use std::path::Path;

fn exported(scratch: &Scratch, certificate: &str) -> String {
    export(certificate, &scratch.path("out"), &[]).exits(0);
    read(scratch.path("out/Result.lean"))
}

#[test]
fn regions_end_in_a_theorem() {
    let scratch = Scratch::new();
    snapshot("lean-regions", &exported(&scratch, &solved_game(&scratch, "g", GAME, &[])));
}

#[test]
fn a_value_ends_in_a_theorem() {
    let scratch = Scratch::new();
    let certificate =
        certify(&scratch, "l", &["domineering", "value", "(5,-1),(5,0),(5,1),(6,-1)"]);
    snapshot("lean-value", &exported(&scratch, &certificate));
}

#[test]
fn an_export_holds_only_the_library_of_its_game() {
    let scratch = Scratch::new();
    exported(&scratch, &solved_game(&scratch, "g", GAME, &[]));
    let has = |name: &str| Path::new(&scratch.path(&format!("out/{name}"))).exists();
    assert!(has("lakefile.toml") && has("lean-toolchain") && has("Certamen/Parity/Order.lean"));
    assert!(!has("Certamen/Domineering") && !has("Certamen/Sylver"));
    assert!(!has("Certamen/Parity/CheckAttractor.lean"));
}

#[test]
fn no_file_is_overwritten() {
    let scratch = Scratch::new();
    let (certificate, out) = (solved_game(&scratch, "g", GAME, &[]), scratch.path("out"));
    let mine = scratch.write("out/Result.lean", "mine");
    export(&certificate, &out, &[]).exits(2).says("never overwritten");
    assert_eq!(read(&mine), "mine");
    assert_eq!(std::fs::read_dir(&out).unwrap().count(), 1);

    std::fs::remove_file(&mine).unwrap();
    export(&certificate, &out, &[]).exits(0);
    export(&certificate, &out, &[]).exits(0);
}

#[test]
fn a_link_is_not_written_through() {
    let scratch = Scratch::new();
    scratch.write("out/other", "");
    std::os::unix::fs::symlink(scratch.path("absent"), scratch.path("out/Result.lean")).unwrap();
    export(&solved_game(&scratch, "g", GAME, &[]), &scratch.path("out"), &[]).exits(2);
    assert!(!Path::new(&scratch.path("absent")).exists());
}

#[test]
fn names_are_data() {
    let scratch = Scratch::new();
    let game = "0 0 0 1 \"-/ #exit \\\";\n1 0 0 0 \"é\u{202e}\";\n";
    let text = exported(&scratch, &solved_game(&scratch, "x\n#check 1", game, &[]));
    assert!(text.contains(r#"[["-/ #exit \\", "é\u202e"]]"#), "{text}");
    assert_eq!(text.matches("#exit").count(), 1);
    assert!(!text.contains("#check"));
}

#[test]
fn modules_share_a_library_below_the_users_own() {
    let scratch = Scratch::new();
    let (certificate, project) = (solved_game(&scratch, "g", GAME, &[]), users_project(&scratch));
    scratch.write("project/lean-toolchain", "leanprover/lean4:v4.9.0\n");
    export(&certificate, &project, &["--module", "Games.A"]).exits(0).says("v4.9.0, but only Lean");
    let json = export(&certificate, &project, &["--module", "Games.B", "--json"]).exits(0).json();
    assert_eq!(json["theorem"], "Games.B.regions");
    assert_eq!(json["lean_verified"], false);
    let order = read(scratch.path("project/Games/Certamen/Parity/Order.lean"));
    assert!(order.contains("\npublic import Games.Certamen.Parity.Game\n"));
}

#[test]
fn a_module_needs_a_plain_name_and_a_project() {
    let scratch = Scratch::new();
    let (certificate, project) = (solved_game(&scratch, "g", GAME, &[]), users_project(&scratch));
    for name in ["../A", "A..B", "A B", "a", "A.Type", "Lean.A", "A\n#exit", ""] {
        export(&certificate, &project, &["--module", name]).exits(2).says("--module");
    }
    export(&certificate, &scratch.path(""), &["--module", "A.B"]).exits(2).says("no Lake project");
}

#[test]
fn two_boards_end_in_a_comparison() {
    let scratch = Scratch::new();
    let boards = certify(&scratch, "c", &["domineering", "compare", "3x3", "2x2"]);
    let text = exported(&scratch, &boards);
    assert!(text.contains("def other : Board := .rectangle 2 2"), "{text}");
    assert!(text.contains("theorem comparison : domineering board ≈ domineering other"), "{text}");
}

#[test]
fn boards_that_cannot_be_set_side_by_side_are_not_exported() {
    let scratch = Scratch::new();
    let (out, last) = (scratch.path("out"), format!("({0},0),({0},1)", i64::MAX));
    let boards = certify(&scratch, "c", &["domineering", "compare", &last, "2x2"]);
    export(&boards, &out, &[]).exits(3).says("side by side");
    assert!(!Path::new(&out).exists());
}

#[test]
fn too_large_an_export_gives_an_estimate_and_writes_nothing() {
    let scratch = Scratch::new();
    let cycle: String = (0..3000).map(|v| format!("{v} 0 0 {};\n", (v + 1) % 3000)).collect();
    let game = solved_game(&scratch, "g", &cycle, &[]);
    let board = certify(&scratch, "b", &["domineering", "value", "4x4"]);
    for certificate in [game, board] {
        let out = scratch.path("out");
        export(&certificate, &out, &["--lean-time", "1"]).exits(3).says("Lean would need about");
        assert!(!Path::new(&out).exists());
    }
}

#[test]
fn a_false_or_unrelated_certificate_is_not_exported() {
    let scratch = Scratch::new();
    let (json, out) = (scratch.path("b.json"), scratch.path("out"));
    certamen(["domineering", "value", "2x2", "-o", &json]).exits(0);
    export(&json, &out, &["--against", "2x3"]).exits(1).says("against");
    scratch.write("b.json", read(&json).replace("\"equal\"", "\"less\""));
    export(&json, &out, &[]).exits(1).says("rejected");
    assert!(!Path::new(&out).exists());
}

#[test]
fn every_small_board_exports() {
    fn exports(cells: Vec<(u8, u8)>, by_value: bool) -> bool {
        let cell = |&(x, y): &(u8, u8)| format!(",({},{})", x % 5, y % 4);
        let board = format!("(0,0){}", cells.iter().map(cell).collect::<String>());
        let (scratch, question) = (Scratch::new(), if by_value { "value" } else { "solve" });
        let mut unique: Vec<&str> =
            board.split_inclusive(')').map(|c| c.trim_matches(',')).collect();
        unique.sort_unstable();
        unique.dedup();
        let certificate = certify(&scratch, "b", &["domineering", question, &unique.join(",")]);
        exported(&scratch, &certificate).contains("Derivation.beats")
    }
    property(30, 30, exports as fn(_, _) -> _);
}
