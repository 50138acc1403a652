//! The text of `show`.

use super::referee::{Game, Referee};
use super::specimens::{certificate, wrong_audit};
use crate::support::{Scratch, certamen, snapshot};

/// What `show` prints below the verdict, whose sizes and digests other tests pin.
fn shown(proof: &str, flags: &[&str]) -> String {
    let run = certamen(["show", proof].iter().chain(flags)).exits(0);
    let (verdict, rest) = run.stdout.split_once("\n\n").unwrap();
    assert!(verdict.starts_with("verified  ") && verdict.contains("\n  size  "), "{verdict}");
    rest.into()
}

fn transcript(cases: &[(&str, &[&str])]) -> String {
    let scratch = Scratch::new();
    let case = |&(command, flags): &(&str, &[&str])| {
        let text = shown(&certificate(&scratch, "proof.cert", command), flags);
        format!("$ {command}; show {flags:?}\n{text}\n")
    };
    cases.iter().map(case).collect()
}

#[test]
fn parity_games() {
    let text = transcript(&[
        ("parity solve GAME", &[]),
        ("parity solve GAME", &["--from", "gate", "--rows", "2"]),
        ("parity solve GAME", &["--line", "2,1"]),
        ("parity attractor GAME --player even --target 3 --within 0,1,2,3", &[]),
        ("parity measure GAME --least", &[]),
    ]);
    snapshot("explain-show-parity", &(text + &shown(&wrong_audit(&Scratch::new()), &[])));
}

#[test]
fn sylver_coinage() {
    let text = transcript(&[
        ("sylver solve 4,5 --explicit --all-moves", &[]),
        ("sylver solve 4,5 --explicit", &["--line", "6 2"]),
        ("sylver solve 1", &[]),
        ("sylver solve 6,9", &[]),
        ("sylver solve 8,12", &[]),
        ("sylver solve 6 --all-moves", &[]),
        ("sylver solve 8,10,22", &["--rows", "6"]),
        ("sylver family 4,6,x,x+2 --where x%4==1 --from 5", &[]),
        ("sylver family 4,6,x,x+2 --where x%4==3", &[]),
        ("sylver family 4,6,x,x+2 --where x%4==3", &["--from", "x=1003", "--rows", "2"]),
        ("sylver pairs --up-to 11", &["--rows", "2"]),
    ]);
    snapshot("explain-show-sylver", &text);
}

#[test]
fn domineering() {
    let text = transcript(&[
        ("domineering value .#|.#|..", &[]),
        ("domineering value .#.#..|.#..#.|######|..#..#|..#..#", &["--rows", "3"]),
        ("domineering value (0,0),(0,1),(9000000000,-5),(9000000001,-5)", &["--line", ""]),
        ("domineering solve 2x3 --first vertical --move 0,1", &[]),
    ]);
    snapshot("explain-show-domineering", &text);
}

/// A formula is read off near the horizon. Here it must give the reply that is played far out,
/// and that reply must be legal.
#[test]
fn periodic_formulas_give_the_replies_that_are_played() {
    let scratch = Scratch::new();
    let proof = certificate(&scratch, "long.cert", "sylver solve 8,10,22");
    let text = shown(&proof, &[]);
    let formulas: Vec<&str> = text.lines().filter_map(|line| line.strip_prefix("  y = ")).collect();
    assert!(formulas.iter().any(|formula| formula.contains("…  y ")), "{text}");
    for formula in formulas {
        let (values, reply) = formula.split_once(", …").unwrap();
        let values: Vec<i64> = values.split(", ").map(|value| value.parse().unwrap()).collect();
        for y in [0, 1, 250].map(|k| values[0] + k * (values[1] - values[0])) {
            let reply = match reply.replace(' ', "").strip_prefix('y') {
                Some(offset) => y + offset.parse::<i64>().unwrap(),
                None => reply.trim().parse().expect(formula),
            };
            let mut referee = Referee::new(&Game::Sylver(vec![8, 10, 22]), "You move first");
            referee.play(true, &y.to_string());
            referee.play(false, &reply.to_string());
            let line = shown(&proof, &["--line", &y.to_string()]);
            assert!(line.contains(&format!("proof      {reply}\n")), "{formula}: {line}");
        }
    }
}

#[test]
fn output_stays_short_and_says_what_it_left_out() {
    let scratch = Scratch::new();
    let size = 30_000;
    let ring = Game::Parity((0..size).map(|v| (2, false, vec![(v + 1) % size])).collect());
    let file = scratch.write("ring.pg", ring.text());
    let proof = certificate(&scratch, "ring.cert", &format!("parity solve {file}"));
    let cases: [(&[&str], &str); 2] =
        [(&[], "left out: 29980 vertices"), (&["--line", ""], "… 29990 more moves")];
    for (flags, omission) in cases {
        let text = shown(&proof, flags);
        assert!(text.contains(omission) && text.len() < 2000, "{text}");
    }
    let drawn = certamen(["show", &proof, "--svg", "-"]).exits(0).says("Left out: 29960 vertices");
    assert_eq!(drawn.stdout.matches("<g data-vertex").count(), 40);
}

#[test]
fn replies_come_from_cited_lemmas() {
    let scratch = Scratch::new();
    let lemma = certificate(&scratch, "lemma.cert", "sylver solve 4,5,11 --explicit");
    let proof = certificate(&scratch, "main.cert", &format!("sylver solve 4,5 --lemmas {lemma}"));
    scratch.write("library/lemma.cert", std::fs::read(&lemma).unwrap());
    certamen(["show", &proof]).exits(1).says("lemma-verified").says("--lemmas");
    for library in [vec![lemma], vec!["--lemmas".into(), scratch.path("library")]] {
        let arguments =
            ["show", &proof, "--line", "6"].into_iter().chain(library.iter().map(String::as_str));
        let run = certamen(arguments).exits(0).says("lemma      Sylver Coinage {4, 5, 11} is a P");
        assert!(run.stdout.contains("you        6\nproof      7\n"), "{}", run.stdout);
    }
}
