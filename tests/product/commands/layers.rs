//! Imports point down, so that no two modules need each other.

use crate::support::in_repository;
use std::collections::BTreeSet;

/// From the bottom up. A module may import those of lower layers only.
const LAYERS: [&str; 15] = [
    "checker",
    "error",
    "platform",
    "process",
    "limits",
    "files report expression schedule",
    "store",
    "lemmas",
    "checkpoint",
    "parity sylver domineering",
    "subject",
    "evidence",
    "audit claims explain lean sweep",
    "cli fuzz host",
    "lib bin",
];

/// The features that are built on another.
const BESIDE: [(&str, &str); 2] = [("sweep", "claims"), ("claims", "audit")];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.split(' ').any(|name| name == module))
}

/// The first name of each path that follows `crate::`, in a group or alone.
fn imports(source: &str) -> BTreeSet<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let paths = code.flat_map(|line| line.split("crate::").skip(1));
    let grouped = source.split("use crate::{").skip(1).filter_map(|rest| rest.split(';').next());
    let paths = paths.chain(grouped.flat_map(|group| group.split(',')));
    paths.filter_map(|path| path.trim_start().split(|c| !is_word(c)).next()).collect()
}

#[test]
fn imports_point_down() {
    let (root, mut upward) = (in_repository("src"), Vec::new());
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        if path.extension() != Some("rs".as_ref()) {
            continue;
        }
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
        let module = name.split(['/', '.']).next().unwrap();
        let own = layer(module).unwrap_or_else(|| panic!("{module} is in no layer"));
        for import in imports(&std::fs::read_to_string(&path).unwrap()) {
            let import = match import {
                "Error" | "Cause" | "Stop" | "InputError" => "error",
                "Limits" => "limits",
                other => other,
            };
            let is_allowed = import == module || BESIDE.contains(&(module, import));
            if layer(import).is_some_and(|layer| layer >= own) && !is_allowed {
                upward.push(format!("{name} imports {import}"));
            }
        }
    }
    assert!(upward.is_empty(), "{upward:#?}");
}
