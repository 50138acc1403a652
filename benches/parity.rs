//! Times `certamen parity` as whole processes with one thread, beside Oink where it is named.
//!
//! `cargo bench --bench parity -- [--oink PROGRAM] [--corpus FOLDER] [PART…]`, where a part is
//! `corpus`, `hard`, `families`, `random`, `deep` or `scale`. It needs `timeout` and GNU `time`.

use certamen::parity::{self, Builder, Conventions, Player};
use clap::Parser;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

const CERTAMEN: &str = env!("CARGO_BIN_EXE_certamen");
const OINK_ALGORITHMS: [&str; 4] = ["--zlk", "--npp", "--tl", "--rtl"];

#[derive(Parser)]
struct Arguments {
    /// Oink's `oink` program, with its generator `counter_symsi` beside it
    #[arg(long)]
    oink: Option<String>,
    /// A folder of games whose expected.tsv, and hard/expected.tsv, list them in the first column
    #[arg(long)]
    corpus: Option<PathBuf>,
    /// Each figure is the least of this many runs
    #[arg(long, default_value_t = 3)]
    runs: usize,
    /// Seconds after which Oink is stopped on a generated game
    #[arg(long, default_value_t = 10)]
    patience: u32,
    #[arg(long, hide = true)]
    bench: bool,
    #[arg(value_parser = ["corpus", "hard", "families", "random", "deep", "scale"])]
    parts: Vec<String>,
}

struct Bench {
    arguments: Arguments,
    folder: tempfile::TempDir,
}

fn main() {
    let bench = Bench { arguments: Arguments::parse(), folder: tempfile::tempdir().unwrap() };
    let Arguments { parts, corpus, .. } = &bench.arguments;
    let wanted = |part: &str| parts.is_empty() || parts.iter().any(|asked| asked == part);
    if let Some(corpus) = corpus.as_ref().filter(|_| wanted("corpus")) {
        let games = bench.plain_copies(corpus);
        bench.compare(&format!("corpus, {} games", games.len()), &games, &[]);
    }
    if let Some(corpus) = corpus.as_ref().filter(|_| wanted("hard")) {
        for game in bench.plain_copies(&corpus.join("hard")) {
            let name = Path::new(&game).file_stem().unwrap().display();
            println!("{name:<34} {:.3} s", bench.least(&solve(&game)));
        }
    }
    if wanted("families") {
        bench.families();
    }
    for priorities in ["8", "distinct"].into_iter().filter(|_| wanted("random")) {
        let game = bench.generate(&["random", "1e6", "--priorities", priorities]);
        bench.race(&format!("random, {priorities} priorities"), game);
    }
    for family in ["chain", "nested", "cycle"].into_iter().filter(|_| wanted("deep")) {
        ["1e5", "1e6"].into_iter().for_each(|size| bench.steps(&[family, size]));
    }
    for size in ["1e6", "1e7"].into_iter().filter(|_| wanted("scale")) {
        bench.steps(&["random", size]);
    }
}

fn solve(game: &str) -> Vec<&str> {
    vec![CERTAMEN, "parity", "solve", game, "--threads", "1"]
}

/// The wall time of a command, which is infinite if `timeout` stopped it.
fn seconds(words: &[&str]) -> f64 {
    let start = Instant::now();
    let status = Command::new(words[0]).args(&words[1..]).stdout(Stdio::null()).status().unwrap();
    match status.code() {
        Some(0) => start.elapsed().as_secs_f64(),
        Some(124) => f64::INFINITY,
        _ => panic!("{words:?} failed"),
    }
}

/// Jurdziński's game against progress measures (STACS 2000): rows of linked blocks, each of which
/// is joined to the block below it in the lowest row.
fn jurdzinski(height: u64, width: u64) -> Builder {
    let id = |row: u64, block: u64, part: u64| {
        let (row_start, parts) = if row == 0 { (0, 2) } else { (row * (3 * width + 1) - width, 3) };
        row_start + parts * block + part
    };
    let mut game = Builder::new();
    for (row, block) in (0..height).flat_map(|row| (0..=width).map(move |block| (row, block))) {
        let [joint, middle, peak] = [0, 1, 2].map(|part| id(row, block, part));
        let mut from_joint = Vec::from_iter(block.checked_sub(1).map(|before| id(row, before, 1)));
        let sides = [joint, id(row, block + 1, 0)].into_iter();
        if block < width && row == 0 {
            game.vertex(middle, 1, Player::Odd, sides.chain((1..height).map(|r| id(r, block, 1))));
            from_joint.push(middle);
        } else if block < width {
            game.vertex(middle, 2 * row, Player::Even, sides.chain([id(0, block, 1)]));
            game.vertex(peak, 2 * row + 1, Player::Even, [middle]);
            from_joint.extend([middle, peak]);
        }
        game.vertex(joint, 2 * row, if row == 0 { Player::Even } else { Player::Odd }, from_joint);
    }
    game
}

/// The players alternate, with 2 to 4 moves each. There are as many priorities as vertices.
fn bipartite(vertices: u64) -> Builder {
    let (mut game, mut random) = (Builder::new(), ChaCha8Rng::seed_from_u64(0));
    for v in 0..vertices {
        let (priority, degree) = (random.random_range(0..vertices), random.random_range(2..=4));
        let successors = (0..degree).map(|_| 2 * random.random_range(0..vertices / 2) + 1 - v % 2);
        game.vertex(v, priority, Player::favoured_by(v), successors);
    }
    game
}

impl Bench {
    /// Games on which one algorithm is far ahead of the others, so that the schedule counts.
    fn families(&self) {
        for recipe in [["two-counters", "60"], ["two-counters", "100"], ["two-counters-plus", "30"]]
        {
            self.race(&recipe.join(" "), self.generate(&recipe));
        }
        if let Some(oink) = &self.arguments.oink {
            let game = self.path("symsi.pg");
            let mut generator = Command::new(Path::new(oink).with_file_name("counter_symsi"));
            generator.arg("1000").stdout(File::create(&game).unwrap());
            assert!(generator.status().unwrap().success());
            self.race("counter_symsi 1000", game);
        }
        self.race("Jurdziński 100 × 200", self.written(jurdzinski(100, 200)));
        self.race("random bipartite 1e5", self.written(bipartite(100_000)));
    }

    fn written(&self, game: Builder) -> String {
        let (path, mut text) = (self.path("built.pg"), Vec::new());
        parity::write(&game.finish(Conventions::default()).unwrap(), &mut text).unwrap();
        std::fs::write(&path, text).unwrap();
        path
    }

    /// Compares on one game, on which some of Oink's algorithms may never end.
    fn race(&self, label: &str, game: String) {
        self.compare(label, &[game], &["timeout", &self.arguments.patience.to_string()]);
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).to_str().unwrap().to_owned()
    }

    fn generate(&self, recipe: &[&str]) -> String {
        let game = self.path("generated.pg");
        seconds(&[&[CERTAMEN, "parity", "generate", "-o", &game], recipe].concat());
        game
    }

    /// Uncompressed copies with true headers, so that both programs read the same bytes.
    fn plain_copies(&self, corpus: &Path) -> Vec<String> {
        let table = std::fs::read_to_string(corpus.join("expected.tsv")).unwrap();
        let copy = |row: &str| {
            let name = row.split('\t').next().unwrap();
            let plain = self.path(&format!("{}.pg", name.replace('/', "-").replace(".pg", "")));
            seconds(&[CERTAMEN, "parity", "convert", corpus.join(name).to_str().unwrap(), &plain]);
            plain
        };
        table.lines().skip(1).map(copy).collect()
    }

    fn least(&self, words: &[&str]) -> f64 {
        let times = (0..self.arguments.runs).map(|_| seconds(words));
        times.take_while(|time| time.is_finite()).fold(f64::INFINITY, f64::min)
    }

    /// Our whole job against Oink's read, solve and verify, under its best algorithm for each game.
    fn compare(&self, label: &str, games: &[String], wrapper: &[&str]) {
        let (mut ours, mut theirs) = (0.0, 0.0);
        for game in games {
            ours += self.least(&solve(game));
            let Some(oink) = self.arguments.oink.as_deref() else { continue };
            let run = |algorithm| self.least(&[wrapper, &[oink, "-v", algorithm, game]].concat());
            theirs += OINK_ALGORITHMS.map(run).into_iter().fold(f64::INFINITY, f64::min);
        }
        let peer = match theirs {
            0.0 => String::new(),
            f64::INFINITY => format!("Oink over {} s", self.arguments.patience),
            _ => format!("Oink {theirs:.3} s, ratio {:.2}", ours / theirs),
        };
        println!("{label:<34} {ours:.3} s  {peer}");
    }

    /// The time and peak memory of solving, of checking the certificate, and of an audit.
    fn steps(&self, recipe: &[&str]) {
        let game = self.generate(recipe);
        let [certificate, solution, peak] = ["cert", "sol", "peak"].map(|name| self.path(name));
        seconds(&[solve(&game), vec!["-o", &certificate, "--solution", &solution]].concat());
        let check = vec![env!("CARGO_BIN_EXE_certamen-check"), &certificate];
        let audit = vec![CERTAMEN, "parity", "audit", &game, &solution, "--threads", "1"];
        print!("{:<14}", recipe.join(" "));
        for (step, words) in [("solve", solve(&game)), ("check", check), ("audit", audit)] {
            let time = self.least(&[&["time", "-f", "%M", "-o", &peak], &words[..]].concat());
            let kilobytes: u64 = std::fs::read_to_string(&peak).unwrap().trim().parse().unwrap();
            print!("  {step} {time:.3} s, {} MiB", kilobytes / 1024);
        }
        println!();
    }
}
