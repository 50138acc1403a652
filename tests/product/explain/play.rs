//! `play`, against a referee that knows the rules and nothing else.

use super::referee::{Game, Referee};
use super::specimens::{certificate, two_regions};
use crate::support::{self, Scratch, certamen, certamen_with_input};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

/// Plays one game in which `choices` picks among the first legal moves, and says who won it.
fn reader_wins(game: &Game, arguments: &[&str], choices: &[u8]) -> bool {
    let mut program = Command::new(env!("CARGO_BIN_EXE_certamen"));
    program.arg("play").args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut program = program.spawn().unwrap();
    let mut input = program.stdin.take().unwrap();
    let lines = BufReader::new(program.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut choices = choices.iter().chain(&[3, 1, 4]).cycle();
    let (mut heard, mut referee) = (String::new(), None);
    for line in lines {
        heard += &format!("{line}\n");
        let (label, rest) = line.split_once("  ").unwrap_or_default();
        assert!(!["illegal", "undecided"].contains(&label), "{heard}");
        if !["you", "proof", "moves", "over"].contains(&label) {
            continue;
        }
        let referee = referee.get_or_insert_with(|| Referee::new(game, &heard));
        match label {
            "moves" => {
                assert!(referee.reader_moves() && referee.reader_won().is_none(), "{heard}");
                let mut legal = referee.legal();
                // Naming 1 would end most games of Sylver Coinage before they began.
                legal.drain(..usize::from(matches!(game, Game::Sylver(_))));
                let choice = usize::from(*choices.next().unwrap()) % legal.len().min(24);
                writeln!(input, "{}", legal[choice]).unwrap();
            }
            "over" => break,
            _ => {
                let played = rest.split_whitespace().next().unwrap().trim_end_matches(',');
                referee.play(label == "you", played);
            }
        }
    }
    drop(input);
    assert!(program.wait().unwrap().success(), "{heard}");
    let won = referee.and_then(|referee| referee.reader_won()).expect(&heard);
    assert_eq!(heard.contains("The proof wins"), !won, "{heard}");
    won
}

#[test]
fn random_moves_never_win_a_parity_game() {
    fn loses(
        rows: Vec<(u8, bool, u8, u8, u8)>,
        start: u8,
        measure: bool,
        choices: Vec<u8>,
    ) -> bool {
        let size = rows.len().clamp(1, 12);
        let vertex = |&(priority, odd, a, b, c): &(u8, bool, u8, u8, u8)| {
            (u64::from(priority % 6), odd, [a, b, c].map(|v| usize::from(v) % size).to_vec())
        };
        let game =
            Game::Parity(rows.iter().chain(&[(0, true, 0, 0, 0)]).take(size).map(vertex).collect());
        let scratch = Scratch::new();
        let (file, verb) =
            (scratch.write("game.pg", game.text()), if measure { "measure" } else { "solve" });
        let proof = certificate(&scratch, "game.cert", &format!("parity {verb} {file}"));
        !reader_wins(&game, &[&proof, "--from", &(usize::from(start) % size).to_string()], &choices)
    }
    support::property(60, 16, loses as fn(_, _, _, _) -> bool);
}

#[test]
fn random_moves_never_win_a_finite_position_of_sylver_coinage() {
    fn loses(least: u8, others: Vec<u8>, explicit: bool, choices: Vec<u8>) -> bool {
        let least = 4 + usize::from(least % 5);
        let others = others.iter().take(2).map(|&n| least + usize::from(n % 30));
        let game = Game::Sylver([least, 2 * least + 1].into_iter().chain(others).collect());
        let (scratch, flag) = (Scratch::new(), if explicit { "--explicit" } else { "--all-moves" });
        let proof =
            certificate(&scratch, "s.cert", &format!("sylver solve {} {flag}", game.text()));
        !reader_wins(&game, &[&proof], &choices)
    }
    support::property(40, 12, loses as fn(_, _, _, _) -> bool);
}

/// One position for each rule: Hutchings, quiet end, pairing, period, an opening, and two families.
#[test]
fn random_moves_never_win_an_infinite_position_of_sylver_coinage() {
    fn loses(which: u8, choices: Vec<u8>) -> bool {
        let (command, named): (_, &[usize]) = match which % 7 {
            0 => ("solve 5", &[5]),
            1 => ("solve 6,9", &[6, 9]),
            2 => ("solve 8,12", &[8, 12]),
            3 => ("solve 8,10,22", &[8, 10, 22]),
            4 => ("solve 6", &[6]),
            5 => ("family 4,6,x,x+2 --where x%4==1 --from 5", &[4, 6, 101, 103]),
            _ => ("family 4,6,x,x+2 --where x%4==3", &[4, 6, 103, 105]),
        };
        let (scratch, game) = (Scratch::new(), Game::Sylver(named.to_vec()));
        let proof = certificate(&scratch, "s.cert", &format!("sylver {command}"));
        !reader_wins(&game, &[&proof, "--from", &game.text()], &choices)
    }
    support::property(42, 12, loses as fn(_, _) -> bool);
}

#[test]
fn random_moves_never_win_domineering() {
    fn loses(holes: Vec<u8>, value: bool, vertical: bool, choices: Vec<u8>) -> bool {
        let is_hole = |n: &i64| holes.iter().take(7).any(|&hole| i64::from(hole % 20) == *n);
        let cells = (0..20).filter(|n| !is_hole(n)).map(|n| (n % 5 - 2, n / 5 - 1));
        let (scratch, game) = (Scratch::new(), Game::Domineering(cells.collect()));
        let verb = if value { "value" } else { "solve" };
        let proof = certificate(&scratch, "d.cert", &format!("domineering {verb} {}", game.text()));
        !reader_wins(
            &game,
            &[&proof, "--first", if vertical { "vertical" } else { "horizontal" }],
            &choices,
        )
    }
    support::property(40, 12, loses as fn(_, _, _, _) -> bool);
}

/// These proofs come from the search, so they hold mirrored lemmas and end in cuts.
#[test]
fn random_moves_never_win_a_searched_board() {
    let (scratch, game) = (Scratch::new(), Game::board(&["......"; 6].join("|")));
    let proof = certificate(&scratch, "d.cert", "domineering solve 6x6");
    for seed in 0..12 {
        let first = if seed % 2 == 0 { "vertical" } else { "horizontal" };
        assert!(!reader_wins(&game, &[&proof, "--first", first], &[seed * 5, seed * 7, seed * 11]));
    }
}

/// The property could not fail if the referee never saw the reader win.
#[test]
fn the_referee_can_find_for_the_reader() {
    let games = [
        (two_regions(), "You are Odd, from vertex 2", &[(false, "2")]),
        (Game::Sylver(vec![2, 5]), "You move first", &[(true, "3")]),
        (Game::board(".|."), "You are Left. You move first", &[(true, "(0,1)")]),
    ];
    for (game, sides, moves) in games {
        let mut referee = Referee::new(&game, sides);
        moves.iter().for_each(|&(by_reader, played)| referee.play(by_reader, played));
        assert_eq!(referee.reader_won(), Some(true), "{game:?}");
    }
}

#[test]
fn an_illegal_move_is_explained_and_the_game_goes_on() {
    let games = [
        (
            "parity",
            "parity solve GAME",
            "undo\n9\n4\n\u{1b}[2J\nright\nundo\nleft\n2\nrestart\nquit\n1\n",
        ),
        ("sylver", "sylver solve 4,5,11 --explicit", "14\n4\n0\n−2\nsix\n2 3\n1\nUNDO\n 6 \r\n2\n"),
        (
            "domineering",
            "domineering value ....|....|.#..",
            "1\n7,7\n0,0\n(3, 1)\n3 1\nundo\nmoves\n",
        ),
    ];
    for (name, command, typed) in games {
        let scratch = Scratch::new();
        let proof = certificate(&scratch, "proof.cert", command);
        let run = certamen_with_input(&["play", &proof], typed).exits(0);
        support::snapshot(&format!("explain-play-{name}"), &run.stdout);
    }
}

#[test]
fn a_move_that_cannot_be_answered_in_time_is_taken_back() {
    let scratch = Scratch::new();
    let proof = certificate(&scratch, "prime.cert", "sylver solve 101");
    let run = certamen_with_input(&["play", &proof, "--time-limit", "0.5"], "103\n2\n").exits(0);
    let (_, after) = run.stdout.split_once("your move is taken back\n").expect(&run.stdout);
    assert!(after.starts_with("position   {101}\n") && after.contains("The proof wins"), "{after}");
}

#[test]
fn attractors_traps_and_dead_ends_end_by_their_own_rules() {
    let scratch = Scratch::new();
    let proof = certificate(
        &scratch,
        "a.cert",
        "parity attractor GAME --player odd --target 4 --within 0,1,4,5,6",
    );
    let follow = |from, line| certamen(["show", &proof, "--from", from, "--line", line]);
    follow("4", "").exits(0).says("The proof wins: play has reached the target");
    follow("0", "1").exits(0).says("The proof wins: play goes round for ever, off the target");
    follow("0", "2").exits(2).says("2 lies outside the subgame");
    follow("3", "").exits(2).says("vertex 3 lies outside the subgame");

    let stuck = scratch.write("stuck.pg", "0 1 1 1;\n1 1 0 2,0;\n2 1 1;\n");
    let proof = certificate(&scratch, "d.cert", &format!("parity solve {stuck} --dead-ends lose"));
    certamen(["show", &proof, "--from", "0", "--line", "1"])
        .exits(0)
        .says("The proof wins: Odd has no move");
    let ring = scratch.write("ring.pg", "0 1 0 1;\n1 2 0 0;\n");
    let proof = certificate(&scratch, "m.cert", &format!("parity solve {ring} --min-parity"));
    let run = certamen(["show", &proof, "--line", "1 0"]);
    run.exits(0).says("The proof wins").says("its least priority, 1, is odd");
}

#[test]
fn a_comparison_is_played_on_the_difference() {
    let scratch = Scratch::new();
    let proof = certificate(&scratch, "c.cert", "domineering compare .|. .#|.#|..");
    // The second board, transposed, stands one empty column to the right of the first.
    let difference = Game::board(".#.##|.#...");
    for first in ["vertical", "horizontal"] {
        assert!(!reader_wins(&difference, &[&proof, "--first", first], &[0, 1]));
    }
}
