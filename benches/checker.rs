//! The time and memory of `certamen-check`, for each game at a usual size and at ten times that.
//!
//! `cargo bench --bench checker`. It needs GNU `time`.

use std::process::{Command, Stdio};
use std::time::Instant;

/// Each figure is the least of this many runs.
const RUNS: usize = 3;

/// The commands whose certificates are checked. A parity game is generated with so many vertices.
const PAIRS: [(&str, [&str; 2]); 5] = [
    ("parity solve", ["1e5", "1e6"]),
    ("sylver solve", ["13,16,140", "16,23,36"]),
    ("sylver solve", ["16,20,34", "16,26,36,56"]),
    ("domineering value", ["5x5", "5x6"]),
    ("domineering solve", ["8x8", "7x9"]),
];

fn certamen(words: &[&str]) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_certamen"));
    assert!(command.args(words).stdout(Stdio::null()).status().unwrap().success(), "{words:?}");
}

/// The seconds and the peak megabytes of one check.
fn check(path: &str) -> [f64; 2] {
    let (start, mut command) = (Instant::now(), Command::new("time"));
    let output = command.args(["-f", "%M", env!("CARGO_BIN_EXE_certamen-check"), path]).output();
    let (output, seconds) = (output.expect("GNU time is installed"), start.elapsed().as_secs_f64());
    assert!(output.status.success(), "{output:?}");
    let kibibytes: f64 = String::from_utf8_lossy(&output.stderr).trim().parse().unwrap();
    [seconds, kibibytes * 1024e-6]
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let [game, proof] = ["game.pg", "proof.cert"].map(|name| folder.path().join(name));
    let (game, proof) = (game.to_str().unwrap(), proof.to_str().unwrap());
    for (command, subjects) in PAIRS {
        let [small, large] = subjects.map(|subject| {
            let is_parity = command.starts_with("parity");
            if is_parity {
                certamen(&["parity", "generate", "random", subject, "-o", game]);
            }
            let flags = [if is_parity { game } else { subject }, "--threads", "1", "-o", proof];
            certamen(&Vec::from_iter(command.split(' ').chain(flags)));
            let size = std::fs::metadata(proof).unwrap().len() as f64 * 1e-6;
            let runs = [(); RUNS].map(|()| check(proof));
            let [time, memory] =
                [0, 1].map(|at| runs.iter().map(|run| run[at]).fold(f64::MAX, f64::min));
            println!(
                "{command} {subject}: {size:.2} MB, checked in {time:.3} s and {memory:.1} MB"
            );
            [size, time, memory]
        });
        let [size, time, memory] = [0, 1, 2].map(|at| large[at] / small[at]);
        println!(
            "  {size:.1} times the size, {time:.1} times the time, {memory:.1} times the memory"
        );
    }
}
