//! Times `certamen sylver` as whole processes with one thread, beside a peer where it is named.
//! Finite positions are timed with two threads too.
//!
//! `cargo bench --bench sylver -- [--peer PROGRAM] [PART…]`, where a part is `finite`, `long`,
//! `pairs`, `heavy` or `frontier`. The peer takes the generators as arguments and prints P or N first. The
//! benchmark needs GNU `time`.

use clap::Parser;
use std::process::Command;

const CERTAMEN: &str = env!("CARGO_BIN_EXE_certamen");

/// Positions with their published outcomes.
const FINITE: [(&str, &str); 3] = [("13,16,140", "P"), ("16,23,36", "P"), ("16,21,156", "P")];
const LONG: [(&str, &str); 3] = [("8,30,34", "N"), ("16,20,34", "P"), ("10,26", "P")];
const HEAVY: [(&str, &str); 3] =
    [("16,26,82,88", "N"), ("16,26,82,88,701", "P"), ("16,26,36,56", "P")];
const FRONTIER: [(&str, &str); 2] = [("16,36,40,58", "P"), ("16,38,72", "P")];

#[derive(Parser)]
struct Arguments {
    /// A solver for finite positions, such as Cilibrasi's `kunz_solver`
    #[arg(long)]
    peer: Option<String>,
    /// Seconds after which a position is left undecided
    #[arg(long, default_value = "600")]
    patience: String,
    #[arg(long, hide = true)]
    bench: bool,
    #[arg(value_parser = ["finite", "long", "pairs", "heavy", "frontier"], default_values = ["finite", "long", "pairs"])]
    parts: Vec<String>,
}

fn main() {
    let arguments = Arguments::parse();
    let solve_on = |threads, (position, outcome)| {
        ours(&["solve", position, "--expect", outcome, "--threads", threads], &arguments.patience)
    };
    let solve = |case| solve_on("1", case);
    let pairs = |q| ours(&["pairs", "--up-to", q, "--threads", "1"], &arguments.patience);
    for part in &arguments.parts {
        match part.as_str() {
            "finite" => {
                for (position, outcome) in FINITE {
                    let seconds = solve((position, outcome));
                    let gain = seconds / solve_on("2", (position, outcome));
                    println!("  two threads are {gain:.2} times as fast as one");
                    let Some(peer) = &arguments.peer else { continue };
                    let (answer, theirs, megabytes) =
                        measure(peer, &position.split(',').collect::<Vec<_>>());
                    assert!(answer.starts_with(outcome), "the peer says {answer}");
                    let ratio = seconds / theirs;
                    println!(
                        "  peer {theirs:.2} s, {megabytes} MB; one thread takes {ratio:.2} of that"
                    );
                }
            }
            "long" => drop(LONG.map(solve)),
            "frontier" => drop(FRONTIER.map(solve)),
            "heavy" => drop(HEAVY.map(solve)),
            _ => drop(["501", "1001"].map(pairs)),
        }
    }
}

/// Prints the figures of one command, and returns its seconds.
fn ours(words: &[&str], patience: &str) -> f64 {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let flags = ["--json", "--timings", "--time-limit", patience, "-o", file.to_str().unwrap()];
    let (answer, seconds, megabytes) = measure(CERTAMEN, &[&["sylver"], words, &flags].concat());
    let report: serde_json::Value = serde_json::from_str(&answer).unwrap();
    assert!(report["status"] != "rejected" && report["as_expected"] != false, "{report}");
    let phase =
        |name: &str| format!("{name} {:.2}", report["timings"][name].as_f64().unwrap_or(0.0));
    println!(
        "{}: {} in {seconds:.2} s ({}), {megabytes} MB, certificate {} bytes",
        words.join(" "),
        report["status"],
        ["solve", "certify", "check"].map(phase).join(", "),
        file.metadata().unwrap().len(),
    );
    seconds
}

/// What a program prints, its wall time, and its peak memory in megabytes.
fn measure(program: &str, words: &[&str]) -> (String, f64, u64) {
    let start = std::time::Instant::now();
    let output = Command::new("time").args(["-f", "%M", program]).args(words).output().unwrap();
    let seconds = start.elapsed().as_secs_f64();
    let kilobytes: u64 =
        String::from_utf8_lossy(&output.stderr).lines().last().unwrap().parse().unwrap();
    (String::from_utf8(output.stdout).unwrap(), seconds, kilobytes * 1024 / 1_000_000)
}
