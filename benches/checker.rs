//! The time and memory of `certamen-check`, for each game at a usual size and at ten times that,
//! and for chains of lemmas.
//!
//! `cargo bench --bench checker`. It needs GNU `time`.

#[path = "../tests/support/chain.rs"]
mod chain;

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
fn check(path: &str, status: i32) -> [f64; 2] {
    let (start, mut command) = (Instant::now(), Command::new("time"));
    let output =
        command.args(["-q", "-f", "%M", env!("CARGO_BIN_EXE_certamen-check"), path]).output();
    let (output, seconds) = (output.expect("GNU time is installed"), start.elapsed().as_secs_f64());
    assert_eq!(output.status.code(), Some(status), "{output:?}");
    let kibibytes: f64 = String::from_utf8_lossy(&output.stderr).trim().parse().unwrap();
    [seconds, kibibytes * 1024e-6]
}

/// The seconds for a folder of so many lemmas, each of which cites the one before. `place` gives a
/// lemma's place among the file names, or leaves it out.
fn chained(length: usize, place: Place, status: i32) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    for (index, bytes) in chain::chain(length).into_iter().enumerate() {
        if let Some(place) = place(index, length) {
            std::fs::write(folder.path().join(format!("{place:06}.cert")), bytes).unwrap();
        }
    }
    let runs = [(); RUNS].map(|()| check(folder.path().to_str().unwrap(), status)[0]);
    runs.into_iter().fold(f64::MAX, f64::min)
}

type Place = fn(usize, usize) -> Option<usize>;

fn chains() {
    let orders: [(&str, Place, i32); 4] = [
        ("in order", |index, _| Some(index), 0),
        ("reversed", |index, length| Some(length - index), 0),
        ("shuffled", |index, length| Some(index * 7919 % length), 0),
        ("one missing", |index, length| (index != length / 2).then_some(length - index), 1),
    ];
    for (name, place, status) in orders {
        let [short, long] = [1_000, 10_000].map(|length| chained(length, place, status));
        let growth = long / short;
        println!("1,000 and 10,000 lemmas, {name}: {short:.3} and {long:.3} s, {growth:.1} times");
    }
}

fn main() {
    chains();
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
            let runs = [(); RUNS].map(|()| check(proof, 0));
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
