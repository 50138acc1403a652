//! What a verified statement says, as report lines and JSON fields.

pub(crate) mod audit;
pub(crate) mod facts;

use super::witness::{LISTED, abridged, listing};
use super::{Answer, Claim, Game, Player, solve};
use crate::checker::Verified;
use crate::checker::parity::Statement;
use crate::report::Report;
use serde_json::{Value, json};

fn setting(game: &Game, report: &mut Report) {
    report.field("vertices", game.ids.len());
    report.field("edges", game.successors.len());
    report.field("min_parity", game.min_parity);
    report.field("dead_ends_lose", game.dead_ends_lose);
}

pub(crate) fn describe(Statement { game, claim }: &Statement, report: &mut Report) {
    setting(game, report);
    match claim {
        Claim::Regions(winners) => regions(game, winners, report),
        Claim::Attractor { player, within, ranks, .. } => {
            attractor(game, *player, within, ranks, report);
        }
        Claim::Measure { winners, tuples } => {
            regions(game, winners, report);
            measure(game, winners, tuples, report);
        }
        Claim::Audit(audit) => audit::verdict(game, audit, report),
    }
}

/// The report of one decided vertex. Its claim has the form of an audit, but nobody asked for one.
pub(crate) fn of_vertex(verified: &Verified, from: u32, winner: Player) -> Report {
    let answer = Answer::of(verified).expect("a statement about a parity game");
    let game = answer.game();
    let mut report = Report::verified(verified, |report| {
        setting(game, report);
        report.field("from", game.ids[from as usize]);
        report.field("winner", winner.name());
        proved(game, &|v| answer.winner(v), report);
    });
    report.lead_with(format!("{winner:?} wins from vertex {}", listing(game, &[from], "")));
    report
}

/// Lists the vertices that each player is proved to win, where that is not all of the game.
fn proved(game: &Game, winner: &dyn Fn(u32) -> Option<Player>, report: &mut Report) {
    let [even, odd] = [Player::Even, Player::Odd].map(|player| {
        let won: Vec<u32> = game.indices().filter(|&v| winner(v) == Some(player)).collect();
        if !won.is_empty() {
            let listed = listing(game, &won, ", ");
            report.line(&format!("{player:?} wins"), format!("at least {listed}"));
        }
        won
    });
    report.field_with("proved", || json!({ "even": ids(game, &even), "odd": ids(game, &odd) }));
}

/// Adds each player's proved moves. They are part of the proof, so `check` does not repeat them.
pub(crate) fn moves(answer: Answer, report: &mut Report) {
    let game = answer.game();
    let mut fields = json!({});
    for player in [Player::Even, Player::Odd] {
        let owned = game.indices().filter(|&v| game.owners[v as usize] == player);
        let id = |v: u32| game.ids[v as usize];
        let moves: Vec<_> = owned.filter_map(|v| Some((id(v), id(answer.next(v)?)))).collect();
        let words = moves.iter().map(|(v, w)| format!("{v}->{w}"));
        if !moves.is_empty() {
            report.line(&format!("{player:?} moves"), abridged(words, moves.len(), ", "));
        }
        fields[player.name()] = moves.into_iter().map(|(v, w)| (v.to_string(), w)).collect();
    }
    report.field("strategies", fields);
}

/// Says whether all that lies outside an attractor's target is a trap, and adds that to the report.
pub(crate) fn trap(answer: Answer, report: &mut Report) -> bool {
    let Claim::Attractor { player, target, ranks, .. } = answer.claim() else { return false };
    let leaks = |&v: &u32| !target[v as usize] && ranks[v as usize].is_some();
    let leaks: Vec<u32> = answer.game().indices().filter(leaks).collect();
    moves(answer, report);
    report.field("is_trap", leaks.is_empty());
    if leaks.is_empty() {
        report.line("verdict", format!("the set is a trap for {player:?}"));
    } else {
        let from = listing(answer.game(), &leaks, ", ");
        report.line("verdict", format!("no trap: {player:?} forces play out from {from}"));
    }
    leaks.is_empty()
}

fn ids(game: &Game, vertices: &[u32]) -> Value {
    vertices.iter().map(|&v| game.ids[v as usize]).collect()
}

fn region(game: &Game, winners: &[Player], player: Player) -> Vec<u32> {
    game.indices().filter(|&v| winners[v as usize] == player).collect()
}

fn regions(game: &Game, winners: &[Player], report: &mut Report) {
    let regions = [Player::Even, Player::Odd].map(|player| region(game, winners, player));
    for (player, region) in [Player::Even, Player::Odd].into_iter().zip(&regions) {
        report.field(&format!("won_by_{}", player.name()), region.len());
        report.line(&format!("{player:?} wins"), listing(game, region, ", "));
    }
    report.field_with(
        "regions",
        || json!({ "even": ids(game, &regions[0]), "odd": ids(game, &regions[1]) }),
    );
    let Some(start) = game.start.map(|start| start as usize) else { return };
    report.field("start", game.ids[start]);
    report.field("start_winner", winners[start].name());
    if game.realizability {
        let realizable = winners[start] == Player::Even;
        report.field("realizable", realizable);
        report.line("automaton", if realizable { "realizable" } else { "unrealizable" });
    }
}

fn attractor(
    game: &Game,
    player: Player,
    within: &[bool],
    ranks: &[Option<u32>],
    report: &mut Report,
) {
    let inside = game.indices().filter(|&v| within[v as usize]);
    let (mut attracted, trap): (Vec<u32>, _) = inside.partition(|&v| ranks[v as usize].is_some());
    let rank = |v: &u32| ranks[*v as usize];
    report.field("player", player.name());
    let entries = attracted.iter().map(|v| (game.ids[*v as usize].to_string(), rank(v)));
    report.field_with("ranks", || entries.collect());
    report.field("trap", ids(game, &trap));
    attracted.sort_by_key(rank);
    let stages = attracted.last().and_then(rank).unwrap_or(0) as usize;
    report.field("stages", stages);
    for (stage, number) in attracted.chunk_by(|a, b| rank(a) == rank(b)).zip(1..=LISTED) {
        report.line(&format!("rank {number}"), listing(game, stage, ", "));
    }
    if stages > LISTED {
        report.line("…", format!("{} more ranks; --json lists all", stages - LISTED));
    }
    report.line("trap", listing(game, &trap, ", "));
}

fn measure(game: &Game, winners: &[Player], tuples: &[Vec<u32>], report: &mut Report) {
    fn tuple(entries: &[impl ToString]) -> String {
        let words = abridged(entries.iter().map(ToString::to_string), entries.len(), ", ");
        if entries.is_empty() { "()".into() } else { format!("({words})") }
    }
    let (mut counted, mut measures) = (json!({}), json!({}));
    for player in [Player::Even, Player::Odd] {
        let region = region(game, winners, player);
        let priorities = solve::components(game, player);
        if !region.is_empty() {
            report.line(&format!("for {player:?}"), format!("priorities {}", tuple(&priorities)));
        }
        for &v in region.iter().take(LISTED) {
            report.line(&format!("  {}", listing(game, &[v], "")), tuple(&tuples[v as usize]));
        }
        if region.len() > LISTED {
            report.line("  …", format!("{} more; --json lists all", region.len() - LISTED));
        }
        let entry = |v: u32| (game.ids[v as usize].to_string(), tuples[v as usize].as_slice());
        measures[player.name()] = region.into_iter().map(entry).collect();
        counted[player.name()] = priorities.into();
    }
    report.field("components", counted);
    report.field("measures", measures);
}
