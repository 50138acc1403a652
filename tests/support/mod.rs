//! Runs the two programs as a user does, and pins output in `snapshots/`.

#![allow(dead_code, reason = "each test program uses its own part")]

use quickcheck::{Gen, QuickCheck, Testable};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn certamen(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Run {
    run(assert_cmd::Command::new(env!("CARGO_BIN_EXE_certamen")).args(arguments))
}

pub fn certamen_with_input(arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    run(assert_cmd::Command::new(env!("CARGO_BIN_EXE_certamen")).args(arguments).write_stdin(input))
}

pub fn certamen_check(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Run {
    run(assert_cmd::Command::new(env!("CARGO_BIN_EXE_certamen-check")).args(arguments))
}

pub fn run(command: &mut assert_cmd::Command) -> Run {
    let output = command.output().unwrap();
    Run {
        status: output.status.code().expect("the program was killed by a signal"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Run {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    /// Requires the text on either stream.
    #[track_caller]
    pub fn says(self, text: &str) -> Run {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert!(all.contains(text), "{text:?} is not in:\n{all}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|e| panic!("{e}: {}", self.stdout))
    }
}

/// A temporary folder whose paths are strings, to stand in a list of arguments.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        let path = self.path(name);
        std::fs::create_dir_all(Path::new(&path).parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// `certamen-verified`, built in the checkout, where all tests share it. Needs Lean.
pub fn proved_checker() -> &'static Path {
    static PROGRAM: std::sync::LazyLock<PathBuf> = std::sync::LazyLock::new(|| {
        let mut lake = assert_cmd::Command::new("lake");
        // All that any test needs, since two builds in one folder would get in each other's way.
        let targets = ["certamen-verified", "Certamen", "CertamenNative:shared", "CertamenTest"];
        run(lake.current_dir(in_repository("lean")).arg("build").args(targets)).exits(0);
        in_repository("lean/.lake/build/bin/certamen-verified")
    });
    &PROGRAM
}

/// Makes a Lake project that has the library `Games` and requires ours, and returns its folder.
pub fn project_with_library(scratch: &Scratch) -> String {
    proved_checker();
    std::os::unix::fs::symlink(in_repository("lean"), scratch.path("certamen")).unwrap();
    scratch.write("project/lakefile.toml", include_str!("../product/lean/user/lakefile.toml"));
    scratch.write("project/lean-toolchain", include_str!("../../lean/lean-toolchain"));
    scratch.path("project")
}

/// Reference data beside the checkout. Only the ignored tests of a module `wider` read it.
pub fn in_shared(path: &str) -> PathBuf {
    let path = in_repository("../shared").join(path);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// Compares text with `snapshots/NAME.snap`.
#[track_caller]
pub fn snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(in_repository("snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}

/// Runs a property on the same `cases` inputs every time.
pub fn property(cases: u64, size: usize, property: impl Testable) {
    let seeded = Gen::from_size_and_seed(size, 1);
    QuickCheck::new().rng(seeded).tests(cases).min_tests_passed(cases / 2).quickcheck(property);
}
