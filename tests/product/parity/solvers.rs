//! Every algorithm and both measures, against the oracle and one another.

use super::games::{ALGORITHMS, Sample, refusal, solved, statement, winners};
use crate::oracles::parity as oracle;
use crate::support::property;
use certamen::Limits;
use certamen::parity::generate::{Family, Recipe};
use certamen::parity::{self, Algorithm, Answer, Claim, Game, Player};

#[test]
fn every_algorithm_agrees_with_the_oracle() {
    fn agrees(sample: Sample<7>) -> bool {
        let game = sample.game();
        let expected = oracle::winners(&game).unwrap();
        ALGORITHMS.into_iter().all(|algorithm| winners(&solved(&game, algorithm)) == expected)
    }
    property(1500, 10, agrees as fn(_) -> bool);
}

#[test]
fn larger_games_get_one_digest_from_every_algorithm() {
    fn agrees(sample: Sample<60>) -> bool {
        let game = sample.game();
        let digests = ALGORITHMS.map(|algorithm| solved(&game, algorithm).digest());
        digests.iter().all(|digest| *digest == digests[0])
    }
    property(600, 10, agrees as fn(_) -> bool);
}

#[test]
fn recursive_tangle_learning_solves_counters_with_changed_vertices() {
    // Most random games end before any inner game is looked at, and these do not.
    fn agrees(noise: Sample<1>, has_tracks: bool) -> bool {
        let family = if has_tracks { Family::TwoCountersPlus } else { Family::TwoCounters };
        let mut game = Recipe::new(family, 4).unwrap().game().unwrap();
        for which in 0..4 {
            let number = (0..8).fold(0, |number, digit| 4 * number + noise.draw(which, digit));
            let v = number % game.vertex_count();
            match which {
                0 => game.owners[v] = game.owners[v].opponent(),
                _ => game.priorities[v] += which as u64,
            }
        }
        let [recursive, plain] = [Algorithm::RecursiveTangleLearning, Algorithm::Zielonka];
        solved(&game, recursive).digest() == solved(&game, plain).digest()
    }
    property(200, 10, agrees as fn(_, _) -> bool);
}

#[test]
fn a_proof_is_refused_for_any_other_winner() {
    fn refused(sample: Sample<12>) -> bool {
        let verified = solved(&sample.game(), Algorithm::Auto);
        (0..winners(&verified).len()).all(|v| {
            let rule = refusal(&verified, |statement| {
                let Claim::Regions(winners) = &mut statement.claim else { panic!() };
                winners[v] = winners[v].opponent();
            });
            rule == Some("regions-proved")
        })
    }
    property(200, 10, refused as fn(_) -> bool);
}

#[test]
fn a_proof_is_refused_for_another_game_with_other_winners() {
    fn refused(sample: Sample<6>) -> bool {
        let (game, verified) = (sample.game(), solved(&sample.game(), Algorithm::Auto));
        let mut others = vec![Game { min_parity: !game.min_parity, ..game.clone() }];
        for v in 0..game.vertex_count() {
            let (mut raised, mut handed_over) = (game.clone(), game.clone());
            raised.priorities[v] += 1;
            handed_over.owners[v] = game.owners[v].opponent();
            others.extend([raised, handed_over]);
        }
        others.retain(|other| oracle::winners(other) != Some(winners(&verified)));
        others.into_iter().all(|other| refusal(&verified, |s| s.game = other).is_some())
    }
    property(300, 10, refused as fn(_) -> bool);
}

#[test]
fn the_dual_swaps_the_winners_and_other_forms_keep_them() {
    fn holds(sample: Sample<30>) -> bool {
        let game = sample.game();
        let of = |game: Game| winners(&solved(&game, Algorithm::Auto));
        let swapped: Vec<_> = of(game.dual().unwrap()).into_iter().map(Player::opponent).collect();
        [swapped, of(game.compressed()), of(game.clone().with_max_parity())]
            == [(); 3].map(|()| of(game.clone()))
    }
    property(300, 10, holds as fn(_) -> bool);
}

#[test]
fn measures_meet_the_conditions_and_give_winning_moves() {
    fn holds(sample: Sample<7>, least: bool) -> bool {
        let game = sample.game();
        let verified = parity::measure(game.clone(), Algorithm::Auto, least, &Limits::default());
        let verified = verified.unwrap();
        let solution = Answer::of(&verified).unwrap().solution();
        oracle::holds(statement(&verified)) == Some(true)
            && oracle::solution_holds(&game, &solution.winners, &solution.moves)
    }
    property(500, 10, holds as fn(_, _) -> bool);
}

/// The least measure by plain iteration: each vertex steps through all tuples, in order, until its
/// condition holds. Running out of tuples is the top.
fn least_measure(game: &Game, player: Player) -> Vec<Option<Vec<u32>>> {
    let mut tuples = vec![Vec::new()];
    for (_, bound) in oracle::components(game, player) {
        let extend = |prefix: Vec<u32>| (0..=bound).map(move |c| [&prefix[..], &[c]].concat());
        tuples = tuples.into_iter().flat_map(extend).collect();
    }
    let mut at = vec![0; game.vertex_count()];
    let fails = |at: &[usize], v: usize| {
        let good = |w: usize| {
            at[w] < tuples.len()
                && oracle::progresses(game, player, v, &tuples[at[v]], &tuples[at[w]])
        };
        let mut edges = oracle::moves(game, v).into_iter();
        at[v] < tuples.len()
            && !if game.owners[v] == player { edges.any(good) } else { edges.all(good) }
    };
    while let Some(v) = (0..at.len()).find(|&v| fails(&at, v)) {
        at[v] += 1;
    }
    at.into_iter().map(|at| tuples.get(at).cloned()).collect()
}

#[test]
fn the_least_measure_is_the_least() {
    fn is_least(sample: Sample<6>) -> bool {
        let game = sample.game();
        let verified = parity::measure(game.clone(), Algorithm::Auto, true, &Limits::default());
        let verified = verified.unwrap();
        let Claim::Measure { winners, tuples } = &statement(&verified).claim else { panic!() };
        let least = [Player::Even, Player::Odd].map(|player| least_measure(&game, player));
        (0..tuples.len()).all(|v| least[winners[v] as usize][v].as_ref() == Some(&tuples[v]))
    }
    property(400, 10, is_least as fn(_) -> bool);
}

#[test]
fn a_game_with_broken_columns_is_an_input_error() {
    let whole = super::games::parsed(super::games::DOOR);
    let broken = [
        Game::default(),
        Game { owners: Vec::new(), ..whole.clone() },
        Game { ends: vec![9, 2, 4, 6, 9], ..whole.clone() },
        Game { successors: vec![5; 9], ..whole },
    ];
    for game in broken {
        let result = parity::solve(game, Algorithm::Auto, &Limits::default());
        assert!(matches!(result, Err(certamen::Error::Input(_))), "{result:?}");
    }
}
