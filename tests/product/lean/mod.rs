//! The Lean library and `certamen export --lean`.

mod command;
mod proved;
mod user;
mod verify;
mod wider;

use crate::support::{Run, Scratch, certamen};

/// Even wins 0 to 3 by moving from 2 to 1, and Odd wins the loop at 4.
const GAME: &str = "parity 4;\n0 4 1 3;\n1 2 1 0,2;\n2 1 0 1,3,4;\n3 3 1 1;\n4 5 1 4;\n";

/// Runs a command that proves something, and returns the path of its certificate.
#[track_caller]
fn certify(scratch: &Scratch, name: &str, command: &[&str]) -> String {
    let path = scratch.path(&format!("{name}.cert"));
    certamen([command, &["--threads", "1", "-o", &path]].concat()).exits(0);
    path
}

#[track_caller]
fn solved_game(scratch: &Scratch, name: &str, text: &str, flags: &[&str]) -> String {
    let game = scratch.write(&format!("{name}.pg"), text);
    certify(scratch, name, &[&["parity", "solve", &game], flags].concat())
}

fn export(certificate: &str, folder: &str, flags: &[&str]) -> Run {
    certamen([&["export", "--lean", certificate, "-o", folder], flags].concat())
}

fn read(path: impl AsRef<std::path::Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// Makes a Lake project with one library, `Games`, and returns its folder.
fn users_project(scratch: &Scratch) -> String {
    let lakefile = "name = \"games\"\n[[lean_lib]]\nname = \"Games\"\n";
    scratch.write("project/lakefile.toml", lakefile);
    scratch.path("project")
}
