//! Deep and hard games. None is timed: a quadratic or exponential step would not end at all.

use super::games::{ALGORITHMS, parsed, solved, winners};
use certamen::parity::generate::{Family, Priorities, Recipe};
use certamen::parity::{self, Algorithm, Answer, Claim, Fault, Game, Player, Scope, Verdict};
use certamen::{Error, Limits};

fn generated(recipe: Recipe) -> Game {
    let mut text = Vec::new();
    recipe.write(&mut text).unwrap();
    parsed(std::str::from_utf8(&text).unwrap())
}

fn family(family: Family, size: u64) -> Game {
    generated(Recipe::new(family, size).unwrap())
}

fn won_by_even(game: &Game, algorithm: Algorithm) -> usize {
    winners(&solved(game, algorithm)).into_iter().filter(|&p| p == Player::Even).count()
}

/// The verdict on the solver's solution of one game, offered for another.
fn audit(game: &Game, offered_for: Game) -> (Verdict, Option<Fault>) {
    let solution = Answer::of(&solved(game, Algorithm::Auto)).unwrap().solution();
    let verified =
        parity::audit(offered_for, solution, Scope::Complete, &Limits::default()).unwrap();
    let answer = Answer::of(&verified).unwrap();
    let Claim::Audit(audit) = answer.claim() else { panic!() };
    (answer.verdict().unwrap(), audit.fault.clone())
}

#[test]
fn deep_games_are_solved_and_audited_on_a_small_stack() {
    let job = || {
        // The cycle's priorities are 0 to 99,999, so its top is odd.
        for (kind, even) in
            [(Family::Chain, 100_000), (Family::Nested, 100_001), (Family::Cycle, 0)]
        {
            let game = family(kind, 100_000);
            assert_eq!(won_by_even(&game, Algorithm::Auto), even, "{kind:?}");
            assert_eq!(audit(&game, game.clone()), (Verdict::Correct, None), "{kind:?}");
        }
    };
    std::thread::Builder::new().stack_size(1 << 18).spawn(job).unwrap().join().unwrap();
}

#[test]
fn a_losing_cycle_is_found_at_any_depth_of_nesting() {
    let game = family(Family::Nested, 60);
    for top in (2..=60).step_by(2) {
        let mut spoiled = game.clone();
        spoiled.priorities[top as usize] -= 1;
        let (verdict, Some(Fault::LosingCycle(mut cycle))) = audit(&game, spoiled) else {
            panic!()
        };
        cycle.sort_unstable();
        assert_eq!((verdict, cycle), (Verdict::Wrong, vec![top - 2, top - 1, top]));
    }
}

#[test]
fn tangled_nests_are_ordered_from_their_moves_alone() {
    // Every odd vertex is entered from a higher even one only, so Even wins every cycle.
    for step in [7, 11, 29, 53] {
        let entry = |v: u64| {
            let far = 2 * (v * step % 101);
            format!(
                "{v} {v} 1 {},{};",
                v.saturating_sub(1),
                if v.is_multiple_of(2) { far } else { 0 }
            )
        };
        let game = parsed(&(0..=200).map(entry).collect::<String>());
        assert_eq!(won_by_even(&game, Algorithm::TangleLearning), 201);
        assert_eq!(audit(&game, game.clone()), (Verdict::Correct, None));
    }
}

#[test]
fn the_default_solves_the_families_that_defeat_single_algorithms() {
    // Each player wins the half of a two-counters game that is their own counter.
    let cases = [
        (Family::TwoCounters, 30, 1425),
        (Family::TwoCountersPlus, 10, 580),
        (Family::RecursiveLadder, 100, 0),
        (Family::CounterM, 60, 0),
        (Family::CounterDp, 40, 164),
        (Family::CounterRr, 40, 160),
    ];
    for (kind, size, even) in cases {
        assert_eq!(won_by_even(&family(kind, size), Algorithm::Auto), even, "{kind:?}");
    }
}

#[test]
fn recursive_tangle_learning_is_not_distracted_by_two_counters() {
    let game = family(Family::TwoCounters, 40);
    assert_eq!(won_by_even(&game, Algorithm::RecursiveTangleLearning), game.vertex_count() / 2);
}

#[test]
fn a_path_of_many_small_dominions_takes_few_passes() {
    let entry = |v: u64| {
        let mixed = v.wrapping_mul(0x9e37_79b9_7f4a_7c15).swap_bytes().wrapping_mul(v | 1);
        format!("{v} {} {} {},{};", mixed >> 40, mixed >> 39 & 1, v.abs_diff(1), (v + 1) % 100_000)
    };
    let game = parsed(&(0..100_000).map(entry).collect::<String>());
    let [default, tangles] = [Algorithm::Auto, Algorithm::TangleLearning].map(|a| solved(&game, a));
    assert_eq!(default.digest(), tangles.digest());
}

#[test]
fn algorithms_agree_on_games_too_large_for_the_cache() {
    for priorities in [Priorities::Below(8), Priorities::Distinct] {
        let game = generated(
            Recipe::new(Family::Random, 140_000).unwrap().with_priorities(priorities).unwrap(),
        );
        let digests: Vec<_> = ALGORITHMS[..4].iter().map(|&a| solved(&game, a).digest()).collect();
        assert_eq!(digests, [digests[0]; 4]);
    }
}

#[test]
fn a_measure_too_large_for_the_memory_limit_is_undecided() {
    let limits = Limits::default().with_memory(1 << 31);
    let result = parity::measure(family(Family::Nested, 100_000), Algorithm::Auto, false, &limits);
    assert!(matches!(result, Err(Error::Undecided(_))));
}
