//! Reports of what is read straight off a game. They say `computed`, since nothing is certified.

use super::ids;
use crate::parity::witness::{abridged, listing};
use crate::parity::{Game, Play, Player};
use crate::report::Report;
use serde_json::{Value, json};

fn members(game: &Game, set: &[bool]) -> Vec<u32> {
    game.indices().filter(|&v| set[v as usize]).collect()
}

pub(crate) fn cpre(game: &Game, player: Player, cpre: &[bool]) -> Report {
    let cpre = members(game, cpre);
    let headline = format!("{player:?}'s controllable predecessor has size {}", cpre.len());
    let mut report = Report::computed(headline);
    report.line("vertices", listing(game, &cpre, ", "));
    report.field("cpre", ids(game, &cpre));
    report
}

pub(crate) fn play(game: &Game, Play { stem, cycle, winner }: &Play) -> Report {
    let top = game.top_priority(cycle);
    let reason = top.map_or_else(
        || format!("{:?} has no move", winner.opponent()),
        |top| format!("the top priority of its cycle is {top}"),
    );
    let mut report = Report::computed(format!("{winner:?} wins the play: {reason}"));
    for (label, part) in [("stem", stem), ("cycle", cycle)] {
        report.line(label, listing(game, part, " -> "));
        report.field(label, ids(game, part));
    }
    report.field("top_priority", top);
    report.field("winner", winner.name());
    report
}

pub(crate) fn info(game: &Game, within: &[bool]) -> Report {
    let (n, m, priorities) = (game.ids.len(), game.successors.len(), game.distinct_priorities());
    let headline = format!("a game of {n} vertices, {m} edges and {} priorities", priorities.len());
    let mut report = Report::computed(headline);
    report.field("vertices", n);
    report.field("edges", m);
    let ranked = priorities.iter().zip(0u64..).map(|(p, rank)| (p, rank, 2 * rank + p % 2));
    let words =
        ranked.clone().map(|(p, rank, compressed)| format!("{p} (rank {rank}) -> {compressed}"));
    report.line("compress", abridged(words, priorities.len(), ", "));
    let row =
        |(p, rank, compressed)| json!({ "priority": p, "rank": rank, "compressed": compressed });
    report.field("priorities", ranked.map(row).collect::<Value>());
    let (top, positions) = (game.max_priority(within), members(game, &game.max_positions(within)));
    report.line("largest", format!("{top}, at {}", listing(game, &positions, ", ")));
    report.field("max_priority", top);
    report.field("max_positions", ids(game, &positions));
    report
}
