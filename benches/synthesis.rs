//! Controllers for a folder of specifications, beside Spot's `ltlsynt`: processor time and gates.
//!
//! `cargo bench --bench synthesis -- FOLDER [--every N]`. It needs `bash`, `timeout` and `ltlsynt`.

use clap::Parser;
use std::path::PathBuf;
use std::process::Command;

#[derive(Parser)]
struct Arguments {
    /// A folder with *.ehoa files below it
    folder: PathBuf,
    /// Take one file in N
    #[arg(long, default_value_t = 1)]
    every: usize,
    /// Seconds after which either program is stopped
    #[arg(long, default_value = "20")]
    patience: String,
    /// The program to measure, if not the one that was just built
    #[arg(long, default_value = env!("CARGO_BIN_EXE_certamen"))]
    certamen: String,
    #[arg(long, hide = true)]
    bench: bool,
}

struct Answer {
    seconds: f64,
    /// There is no circuit for an unrealizable specification.
    gates: Option<f64>,
}

/// What a program answers in SYNTCOMP's convention, unless it fails or is stopped.
fn answer(patience: &str, words: &[&str]) -> Option<Answer> {
    let script = r#"TIMEFORMAT='%3U %3S'; time timeout "$@" 2>/dev/null"#;
    let output =
        Command::new("bash").args(["-c", script, "-", patience]).args(words).output().ok()?;
    let times = String::from_utf8(output.stderr).ok()?;
    let seconds: f64 = times.split_whitespace().flat_map(str::parse::<f64>).sum();
    let printed = String::from_utf8(output.stdout).ok()?;
    let gates = match printed.split_whitespace().take(7).collect::<Vec<_>>()[..] {
        ["UNREALIZABLE", ..] => None,
        ["REALIZABLE", "aag", _, _, _, _, gates] => Some(gates.parse().ok()?),
        _ => return None,
    };
    Some(Answer { seconds: seconds.max(0.001), gates })
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

fn main() {
    let Arguments { folder, every, patience, certamen, .. } = Arguments::parse();
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.unwrap().path().display().to_string());
    let (mut times, mut gates, mut totals, mut failures) = (vec![], vec![], [0.0; 2], [0; 2]);
    for path in paths.filter(|path| path.ends_with(".ehoa")).step_by(every) {
        let ours = [&certamen, "parity", "solve", &path, "--syntcomp", "--threads", "1"];
        let spots = ["ltlsynt", "--aiger", "--from-pgame", &path];
        match [answer(&patience, &ours), answer(&patience, &spots)] {
            [Some(ours), Some(spots)] => {
                assert_eq!(ours.gates.is_some(), spots.gates.is_some(), "{path}");
                times.push(ours.seconds / spots.seconds);
                totals = [totals[0] + ours.seconds, totals[1] + spots.seconds];
                // One is added on both sides, since a circuit may have no gate.
                gates.extend(ours.gates.zip(spots.gates).map(|(a, b)| (a + 1.0) / (b + 1.0)));
            }
            both => (0..2).for_each(|side| failures[side] += usize::from(both[side].is_none())),
        }
    }
    println!("no answer: certamen on {} files, Spot on {}", failures[0], failures[1]);
    println!("{} files: certamen {:.2} s, Spot {:.2} s", times.len(), totals[0], totals[1]);
    println!("time, by geometric mean: {:.2} of Spot's", geometric_mean(&times));
    println!("gates of {} circuits: {:.2} of Spot's", gates.len(), geometric_mean(&gates));
}
