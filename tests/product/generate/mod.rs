//! `parity generate`, read back by a parser of its own.

use crate::support::{Scratch, certamen};
use std::collections::BTreeSet;

const FAMILIES: [&str; 14] = [
    "random",
    "chain",
    "cycle",
    "ladder",
    "clique",
    "nested",
    "recursive-ladder",
    "two-counters",
    "two-counters-plus",
    "counter-m",
    "counter-core",
    "counter-dp",
    "counter-rr",
    "counter-ortl",
];

struct Vertex {
    priority: u64,
    owner: u64,
    successors: Vec<usize>,
}

fn text(arguments: &str) -> String {
    certamen(format!("parity generate {arguments}").split(' ')).exits(0).stdout
}

/// Reads lines whose ids are 0, 1, 2, and so on.
fn parse(text: &str) -> Vec<Vertex> {
    let vertex = |(id, line): (usize, &str)| {
        let words: Vec<&str> = line.strip_suffix(';').unwrap().split(' ').collect();
        assert_eq!(words[0], id.to_string());
        let successors = words[3].split(',').map(|to| to.parse().unwrap()).collect();
        Vertex { priority: words[1].parse().unwrap(), owner: words[2].parse().unwrap(), successors }
    };
    text.lines().skip(1).enumerate().map(vertex).collect()
}

#[test]
fn every_family_gives_a_whole_game_at_every_small_size() {
    for (family, size) in FAMILIES.iter().flat_map(|family| (1..=5).map(move |n| (family, n))) {
        let text = text(&format!("{family} {size}"));
        let game = parse(&text);
        assert!(text.starts_with(&format!("parity {};\n", game.len() - 1)), "{family} {size}");
        for Vertex { owner, successors, .. } in &game {
            let distinct = BTreeSet::from_iter(successors).len() == successors.len();
            let inside = successors.iter().all(|&to| to < game.len());
            assert!(*owner < 2 && distinct && inside, "{family} {size}");
        }
    }
}

/// Each count follows from the family's definition.
#[test]
fn the_plain_families_have_their_known_winners() {
    for (game, even, odd) in
        [("chain 99", 99, 0), ("nested 98", 99, 0), ("ladder 9", 9, 9), ("cycle 100", 0, 100)]
    {
        let solve = ["parity", "solve", "-", "--json"];
        let report = crate::support::certamen_with_input(&solve, text(game)).exits(0).json();
        assert_eq!((&report["won_by_even"], &report["won_by_odd"]), (&even.into(), &odd.into()));
    }
}

#[test]
fn the_game_in_memory_is_the_game_in_the_text() {
    use certamen::parity::{self, generate::Family, generate::Recipe};
    let read = parity::parse(&text("random 50 --seed 3"), Default::default(), &Default::default());
    assert_eq!(Recipe::new(Family::Random, 50).unwrap().with_seed(3).game(), read);
}

#[test]
fn a_seed_fixes_the_game() {
    crate::support::snapshot("audit-generate-random", &text("random 6 --seed 7"));
    assert_ne!(text("random 50 --seed 7"), text("random 50 --seed 8"));
    assert_ne!(text("cycle 50 --seed 7"), text("cycle 50 --seed 8"));
}

/// Requires each of the values `0..kinds`, and no other, about equally often.
#[track_caller]
fn assert_uniform(kinds: usize, values: impl Iterator<Item = usize>) {
    let mut counts = vec![0.0; kinds];
    values.for_each(|value| counts[value] += 1.0);
    let mean = counts.iter().sum::<f64>() / kinds as f64;
    assert!(counts.iter().all(|count| (count - mean).abs() < 5.0 * mean.sqrt()), "{counts:?}");
}

#[test]
fn random_games_are_uniform_within_their_bounds() {
    let game = parse(&text("random 2e4 --priorities 5 --degree 1-3"));
    assert_uniform(5, game.iter().map(|v| v.priority as usize));
    assert_uniform(2, game.iter().map(|v| v.owner as usize));
    assert_uniform(3, game.iter().map(|v| v.successors.len() - 1));
    assert_uniform(20, game.iter().flat_map(|v| &v.successors).map(|to| to / 1000));
}

#[test]
fn dense_games_repeat_no_successor() {
    for (degree, expected) in [(30, 30), (99, 40)] {
        let game = parse(&text(&format!("random 40 --degree {degree}")));
        assert!(game.iter().all(|v| BTreeSet::from_iter(&v.successors).len() == expected));
    }
}

#[test]
fn distinct_priorities_are_a_shuffle_of_the_ids() {
    for size in [1, 2, 3, 1023, 1024, 1025] {
        let game = parse(&text(&format!("random {size} --priorities distinct")));
        assert!(BTreeSet::from_iter(game.iter().map(|v| v.priority)).into_iter().eq(0..size));
    }
    let game = parse(&text("cycle 10000"));
    assert_uniform(2, game.windows(2).map(|pair| usize::from(pair[0].priority < pair[1].priority)));
}

#[test]
fn a_file_holds_what_standard_output_would() {
    let scratch = Scratch::new();
    certamen(["parity", "generate", "tc", "3", "-o", &scratch.path("game.pg")]).exits(0);
    assert_eq!(std::fs::read_to_string(scratch.path("game.pg")).unwrap(), text("two-counters 3"));
}

#[test]
fn impossible_requests_are_refused() {
    for (arguments, cause) in [
        ("random 0", "at least 1"),
        ("random 1e10", "more than 4294967295 vertices"),
        ("tcplus 18446744073709551615", "more than 4294967295 vertices"),
        ("tc 40000", "more than 4294967295 vertices"),
        ("clique 1e9", "successors"),
        ("random 5 --degree 0-2", "least degree"),
        ("random 5 --degree 3-2", "least degree"),
        ("random 5 --priorities 0", "at least one priority"),
        ("chain 5 --degree 2", "`random` only"),
    ] {
        certamen(format!("parity generate {arguments}").split(' ')).exits(2).says(cause);
    }
}

mod wider {
    use super::*;
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    use std::io::Read;

    /// Colour refinement: equal for games that differ only in ids and in gaps between priorities.
    fn fingerprint(game: &[Vertex]) -> Vec<u64> {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let priorities = Vec::from_iter(BTreeSet::from_iter(game.iter().map(|v| v.priority)));
        let first = |v: &Vertex| (priorities.binary_search(&v.priority), v.priority % 2, v.owner);
        let mut colours: Vec<u64> = game.iter().map(|v| hasher.hash_one(first(v))).collect();
        for _ in 0..50 {
            let around = |v: &Vertex| {
                v.successors.iter().fold(0u64, |sum, &to| sum.wrapping_add(colours[to]))
            };
            colours = game.iter().map(around).zip(&colours).map(|c| hasher.hash_one(c)).collect();
        }
        colours.sort_unstable();
        colours
    }

    #[test]
    #[ignore = "reads ../shared"]
    fn the_hard_families_are_the_published_games() {
        let folder = crate::support::in_shared("parity/corpus/hard");
        let expected = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
        let files =
            Vec::from_iter(expected.lines().skip(1).filter_map(|row| row.split('\t').next()));
        assert_eq!(files.len(), 18);
        for name in files {
            let (mut file, mut published) =
                (std::fs::File::open(folder.join(name)).unwrap(), String::new());
            match name.ends_with(".gz") {
                true => flate2::read::GzDecoder::new(file).read_to_string(&mut published),
                false => file.read_to_string(&mut published),
            }
            .unwrap();
            let generated = text(&name.split('.').next().unwrap().replace('-', " "));
            assert!(fingerprint(&parse(&generated)) == fingerprint(&parse(&published)), "{name}");
        }
    }
}
