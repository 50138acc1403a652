//! Regions, moves, stages and witnesses as text. Each takes one pass over the game at most.

use super::reading::Findings;
use crate::checker::parity::{Claim, Player};
use crate::checker::visible;
use crate::explain::text::{labelled, left_out, paragraph, table};
use crate::report::{clipped, count, list};

/// A set shows this many runs of consecutive ids.
const RUNS: usize = 12;

pub(super) fn strategy(reading: &Findings, first: Option<u32>, rows: usize) -> String {
    let won = |player| ids(reading, |v| reading.winners[v as usize] == Some(player));
    let mut text = String::new();
    let reading_of_moves = match reading.claim {
        Claim::Attractor { player, ranks, .. } => {
            let last = ranks.iter().flatten().max().map_or(0, |&last| last as usize);
            for stage in 1..=last.min(rows).min(8) {
                let members = ids(reading, |v| reading.rank(v) == Some(stage as u32));
                text += &labelled(&format!("stage {stage}"), members);
            }
            if last > rows.min(8) {
                text += &labelled("…", format!("up to stage {last}"));
            }
            text += &labelled("attractor", won(*player));
            text += &labelled("trap", won(player.opponent()));
            "In the attractor each move leads to an earlier stage. In the trap it stays in the trap."
        }
        Claim::Audit(audit) => {
            text.extend(
                reading.answer.verdict().map(|verdict| labelled("verdict", verdict.name())),
            );
            text.extend(reading.answer.witness().map(|words| labelled("witness", visible(&words))));
            for player in [Player::Even, Player::Odd] {
                let given = ids(reading, |v| audit.winners[v as usize] == Some(player));
                text += &labelled(&format!("{player:?}"), format!("is said to win {given}"));
            }
            "The claims are the audited solution's. Winners and moves are given where proved."
        }
        Claim::Regions(_) | Claim::Measure { .. } => {
            for player in [Player::Even, Player::Odd] {
                text += &labelled(&format!("{player:?}"), format!("wins {}", won(player)));
            }
            "A winner who owns a vertex makes its move. Elsewhere every move stays in the region."
        }
    };
    text + "\n" + &paragraph(reading_of_moves) + &vertices(reading, first, rows)
}

/// The table, which begins with an audit's witness and goes on from the vertex `first`.
fn vertices(reading: &Findings, first: Option<u32>, rows: usize) -> String {
    let mut shown: Vec<u32> = if first.is_some() { Vec::new() } else { reading.witness() };
    let mut listed = std::collections::HashSet::new();
    // A partial solution that holds may be a few vertices of a great many.
    let part = reading.audit().filter(|audit| audit.partial && audit.fault.is_none());
    let matters =
        |&v: &u32| Some(v) == first || part.is_none_or(|a| a.winners[v as usize].is_some());
    shown.extend(reading.vertices().skip(first.unwrap_or(0) as usize).filter(matters).take(rows));
    shown.retain(|&v| listed.len() < rows && listed.insert(v));

    let player = |player: Option<Player>| player.map(|p| format!("{p:?}")).unwrap_or_default();
    let arrow = |id: Option<u64>| id.map(|id| format!("→ {id}")).unwrap_or_default();
    let row = |&v: &u32| {
        let at = v as usize;
        let claim =
            reading.audit().map(|a| format!("{} {}", player(a.winners[at]), arrow(a.moves[at])));
        let measure = match reading.claim {
            Claim::Measure { tuples, .. } if tuples[at].is_empty() => "()".into(),
            Claim::Measure { tuples, .. } => format!("({})", list(&tuples[at], 12)),
            _ => String::new(),
        };
        [
            reading.id(v).to_string(),
            clipped(reading.name(v), 32),
            reading.priority(v).to_string(),
            player(Some(reading.owner(v))),
            claim.unwrap_or_default().trim().into(),
            match reading.claim {
                Claim::Attractor { .. } => String::new(),
                _ => player(reading.winners[at]),
            },
            match (reading.claim, reading.rank(v)) {
                (_, Some(rank)) => rank.to_string(),
                (Claim::Attractor { .. }, _) if reading.is_inside(v) => "trap".into(),
                (Claim::Attractor { .. }, _) => "outside".into(),
                _ => String::new(),
            },
            arrow(reading.moves[at].map(|w| reading.id(w))),
            measure,
        ]
    };
    let headings =
        ["vertex", "name", "priority", "owner", "claim", "winner", "stage", "move", "measure"];
    table(headings, &shown.iter().map(row).collect::<Vec<_>>())
        + &left_out(reading.vertices().filter(matters).count() - shown.len(), "vertex", "vertices")
}

/// The size of a set, and its first ids as ranges.
fn ids(reading: &Findings, is_member: impl Fn(u32) -> bool) -> String {
    let (mut runs, mut total, mut shown): (Vec<(u64, u64)>, usize, usize) = (Vec::new(), 0, 0);
    for id in reading.vertices().filter(|&v| is_member(v)).map(|v| reading.id(v)) {
        total += 1;
        let full = runs.len() == RUNS;
        match runs.last_mut() {
            Some((_, end)) if *end + 1 == id => *end = id,
            _ if full => continue,
            _ => runs.push((id, id)),
        }
        shown += 1;
    }
    let run = |&(first, last): &(u64, u64)| match last - first {
        0 => first.to_string(),
        1 => format!("{first}, {last}"),
        _ => format!("{first}-{last}"),
    };
    let (size, runs) = (count(total, "vertex", "vertices"), list(runs.iter().map(run), RUNS));
    match total - shown {
        _ if total == 0 => "no vertex".into(),
        0 => format!("{size}: {runs}"),
        more => format!("{size}: {runs} and {more} more"),
    }
}
