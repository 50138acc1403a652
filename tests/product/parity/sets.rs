//! Attractors, traps, subgames, compression and plays, against their definitions.

use super::games::{Sample, parsed, refusal, solved, statement, winners};
use crate::oracles::parity as oracle;
use crate::support::property;
use certamen::Limits;
use certamen::checker::Verified;
use certamen::parity::{self, Algorithm, Answer, Claim, Game, Player};

fn attractor(game: &Game, player: Player, target: &[bool], within: &[bool]) -> Verified {
    let (target, within) = (target.to_vec(), Some(within.to_vec()));
    parity::attractor(game.clone(), player, target, within, &Limits::default()).unwrap()
}

fn player(odd: bool) -> Player {
    Player::favoured_by(odd.into())
}

#[test]
fn ranks_are_the_first_stages_and_no_others_pass() {
    fn exact(sample: Sample<12>, odd: bool) -> bool {
        let verified = attractor(&sample.game(), player(odd), &sample.set(0, 1), &sample.set(1, 3));
        let moved = |v: usize, to: fn(Option<u32>) -> Option<u32>| {
            refusal(&verified, |statement| {
                let Claim::Attractor { ranks, .. } = &mut statement.claim else { panic!() };
                ranks[v] = to(ranks[v]);
            })
        };
        oracle::holds(statement(&verified)) == Some(true)
            && (0..sample.game().vertex_count()).all(|v| {
                let later = moved(v, |rank| Some(rank.map_or(1, |rank| rank + 1)));
                let earlier = moved(v, |rank| rank.map_or(Some(9), |rank| Some(rank - 1)));
                [later, earlier] == [Some("attractor-rank"); 2]
            })
    }
    property(400, 10, exact as fn(_, _) -> bool);
}

#[test]
fn the_attractor_strategy_descends_and_the_trap_strategy_stays() {
    fn holds(sample: Sample<12>, odd: bool) -> bool {
        let (game, target, within) = (sample.game(), sample.set(0, 1), sample.set(1, 3));
        let verified = attractor(&game, player(odd), &target, &within);
        let ranks = oracle::ranks(&game, player(odd), &target, &within);
        (0..ranks.len()).filter(|&v| within[v] && !target[v]).all(|v| {
            let next = Answer::of(&verified).unwrap().next(v as u32).map(|w| w as usize);
            let next = next.filter(|w| within[*w] && oracle::moves(&game, v).contains(w));
            match (game.owners[v] == player(odd), ranks[v]) {
                (true, Some(rank)) => next.is_some_and(|w| ranks[w] == Some(rank - 1)),
                (false, None) => next.is_some_and(|w| ranks[w].is_none()),
                _ => next.is_none(),
            }
        })
    }
    property(400, 10, holds as fn(_, _) -> bool);
}

#[test]
fn a_vertex_with_many_successors_is_attracted_after_the_last() {
    let chain: String = (1..=40).map(|v| format!("{v} 0 0 {};", (v - 1).max(1))).collect();
    let successors: Vec<String> = (1..=40).map(|v| v.to_string()).collect();
    let game = parsed(&format!("0 0 1 {};{chain}", successors.join(",")));
    let verified = attractor(&game, Player::Even, &game.set_of([1]).unwrap(), &[true; 41]);
    let Claim::Attractor { ranks, .. } = &statement(&verified).claim else { panic!() };
    assert_eq!(ranks[0], Some(41));
}

#[test]
fn cpre_and_traps_follow_their_definitions() {
    fn holds(sample: Sample<8>, odd: bool) -> bool {
        let (game, set, within) = (sample.game(), sample.set(0, 3), sample.set(1, 3));
        let stays = |v: usize| {
            let mut inside = oracle::moves(&game, v).into_iter().map(|w| set[w]);
            if game.owners[v] == player(odd) { inside.all(|is| is) } else { inside.any(|is| is) }
        };
        game.cpre(player(odd), &set, &within) == oracle::cpre(&game, player(odd), &set, &within)
            && game.is_trap(player(odd), &set) == (0..set.len()).all(|v| !set[v] || stays(v))
    }
    property(400, 10, holds as fn(_, _) -> bool);
}

#[test]
fn a_winning_region_is_a_subgame_that_its_winner_wins_whole() {
    fn holds(sample: Sample<20>) -> bool {
        let (game, all) = (sample.game(), winners(&solved(&sample.game(), Algorithm::Auto)));
        let region: Vec<bool> = all.iter().map(|&winner| winner == all[0]).collect();
        let subgame = game.subgame(&region).unwrap();
        game.is_trap(all[0].opponent(), &region)
            && subgame.ids == game.ids_of(&region)
            && winners(&solved(&subgame, Algorithm::Auto)).iter().all(|&winner| winner == all[0])
    }
    property(300, 10, holds as fn(_) -> bool);
}

#[test]
fn a_play_follows_the_moves_and_has_the_oracles_winner() {
    fn holds(sample: Sample<8>) -> bool {
        let game = sample.game();
        let next = |v: usize| oracle::moves(&game, v).into_iter().cycle().nth(sample.draw(0, v));
        let play = game.play(0, |v| next(v as usize).map(|w| w as u32)).unwrap();
        let visited = play.stem.iter().chain(play.cycle.iter().cycle()).map(|&v| v as usize);
        visited.take(20).eq(std::iter::successors(Some(0), |&v| next(v)).take(20))
            && play.winner == oracle::play_winner(&game, 0, next)
    }
    property(400, 10, holds as fn(_) -> bool);
}

#[test]
fn compression_is_twice_the_rank_plus_the_parity() {
    let game = parsed("0 7 0 0; 1 100 0 1; 2 7 0 2; 3 18446744073709551615 0 3; 4 9 0 4;");
    assert_eq!(game.compressed().priorities, [1, 4, 1, 7, 3]);
    assert_eq!([0, 7, 8, 9, 101].map(|priority| game.priority_rank(priority)), [0, 0, 1, 1, 3]);
    let set = game.set_of([0, 2]).unwrap();
    assert_eq!((game.max_priority(&set), game.max_positions(&set)), (7, set));
    assert_eq!(game.max_priority(&[false; 5]), 0);
    assert!(game.dual().is_err());
    let mirrored = Game { min_parity: true, ..game }.with_max_parity();
    assert_eq!(mirrored.priorities, [7, 4, 7, 1, 5]);
}
