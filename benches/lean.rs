//! How long Lean takes over an export, and in how much memory, beside the program's estimate; and
//! the same of `certamen-verified`, beside `certamen-check`.
//!
//! `cargo bench --bench lean -- [NAME…]` needs `lake` on the path, and GNU `time`. The library is
//! built first, and is not counted. Lean runs on one thread.

use std::path::Path;
use std::process::Command;

/// A name, and the commands that make `proof.cert`.
type Row = (&'static str, &'static [&'static str]);

const EXPORTS: &[Row] = &[
    ("regions-10000", &["parity generate random 10000 -o g.pg", "parity solve g.pg"]),
    (
        "attractor-10000",
        &[
            "parity generate random 10000 -o g.pg",
            "parity attractor g.pg --player odd --target 0-99",
        ],
    ),
    ("outcome-6x6", &["domineering solve 6x6"]),
    ("value-4x4", &["domineering value 4x4"]),
    ("sylver-13-15-55", &["sylver solve 13,15,55"]),
];

const CHECKS: &[Row] = &[
    ("verified-16-21-156", &["sylver solve 16,21,156"]),
    ("verified-16-20-34", &["sylver solve 16,20,34"]),
    ("verified-regions-1e6", &["parity generate random 1000000 -o g.pg", "parity solve g.pg"]),
    ("verified-outcome-7x9", &["domineering solve 7x9"]),
    ("verified-value-5x5", &["domineering value 5x5"]),
];

fn output(folder: &Path, program: &str, arguments: &str) -> [String; 2] {
    let run = Command::new(program).args(arguments.split(' ')).current_dir(folder).output();
    let run = run.unwrap_or_else(|cause| panic!("{program}: {cause}"));
    let streams = [run.stdout, run.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
    assert!(run.status.success(), "{program} {arguments}: {streams:?}");
    streams
}

/// What GNU `time` reports of one run.
struct Usage {
    wall: f64,
    processor: f64,
    megabytes: f64,
}

/// Runs a command in the environment of the Lean package.
fn measure(library: &Path, command: &str) -> Usage {
    let [_, usage] = output(library, "lake", &format!("env time -f %e,%U,%S,%M {command}"));
    let figures = usage.lines().last().unwrap().split(',').map(|f| f.parse::<f64>().unwrap());
    let [wall, user, system, kilobytes] = figures.collect::<Vec<_>>().try_into().unwrap();
    Usage { wall, processor: user + system, megabytes: kilobytes / 1024.0 }
}

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|a| !a.starts_with('-')).collect();
    let is_wanted = |(name, _): &&Row| wanted.is_empty() || wanted.iter().any(|w| name.contains(w));
    let (scratch, library) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")));
    let (scratch, library) = (scratch.path(), library.join("lean"));
    let certamen = |arguments: &str| output(scratch, env!("CARGO_BIN_EXE_certamen"), arguments);
    let certify = |commands: &[&str]| {
        let (solve, preparation) = commands.split_last().unwrap();
        preparation.iter().for_each(|command| drop(certamen(command)));
        certamen(&format!("{solve} --threads 1 -o proof.cert"));
    };
    output(&library, "lake", "build Certamen certamen-verified");

    println!("{:<24} {:>10} {:>8} {:>8} {:>8}", "export", "estimate s", "wall s", "CPU s", "MB");
    for (name, commands) in EXPORTS.iter().filter(is_wanted) {
        certify(commands);
        let [report, _] = certamen(&format!("export --lean proof.cert -o {name} --json"));
        let report: serde_json::Value = serde_json::from_str(&report).unwrap();
        let file = scratch.join(name).join("Result.lean");
        let Usage { wall, processor, megabytes } =
            measure(&library, &format!("lean -j1 {}", file.display()));
        let estimate = report["estimated_seconds"].as_f64().unwrap();
        println!("{name:<24} {estimate:>10.0} {wall:>8.1} {processor:>8.1} {megabytes:>8.0}");
    }

    println!("\n{:<24} {:>24} {:>24}", "checker", "CPU s: Rust, Lean, ratio", "MB: the same");
    for (name, commands) in CHECKS.iter().filter(is_wanted) {
        certify(commands);
        let file = scratch.join("proof.cert");
        let [rust, lean] = [env!("CARGO_BIN_EXE_certamen-check"), "certamen-verified"]
            .map(|program| measure(&library, &format!("{program} {}", file.display())));
        let beside = |rust: f64, lean: f64| format!("{rust:>8.2} {lean:>8.2} {:>6.1}", lean / rust);
        let time = beside(rust.processor, lean.processor);
        println!("{name:<24} {time} {}", beside(rust.megabytes, lean.megabytes));
    }
}
