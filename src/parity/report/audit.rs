//! The verdict on an audited solution, as report lines and JSON fields.

use super::ids;
use crate::parity::witness::{self, abridged, listing};
use crate::parity::{Audit, Fault, Game, Player, Solution, Verdict};
use crate::report::Report;
use serde_json::{Value, json};

pub(super) fn verdict(game: &Game, audit: &Audit, report: &mut Report) {
    let verdict = Verdict::of(game, audit);
    report.field("verdict", verdict.name());
    report.line("verdict", verdict.name());
    if let Some(fault) = &audit.fault {
        report.field("witness", witness_fields(game, audit, fault));
        report.line("witness", witness::words(game, audit, fault));
        let wrong = wrong_winners(game, audit);
        let (cause, words) = match wrong.as_deref() {
            None => ("undecided", "the true winners were not found within the limits".into()),
            Some([]) => ("losing_strategy", "a losing strategy: the winners are right".into()),
            Some(wrong) => {
                ("wrong_winner", format!("a wrong winner at {}", listing(game, wrong, ", ")))
            }
        };
        report.field("cause", cause);
        report.field("wrong_winners", wrong.map(|wrong| ids(game, &wrong)));
        return report.line("cause", words);
    }
    let [even, odd] = [Player::Even, Player::Odd]
        .map(|player| audit.winners.iter().filter(|&&winner| winner == Some(player)).count());
    let [unnamed, stuck] = witness::gaps(game, audit);
    let missing =
        || json!({ "kind": "missing", "winners": ids(game, &unnamed), "moves": ids(game, &stuck) });
    report.field("witness", (verdict == Verdict::Incomplete).then(missing));
    report.field("established", json!({ "even": even, "odd": odd }));
    report.line("proved", format!("its regions, of size {even} for Even and {odd} for Odd"));
    if audit.partial && !unnamed.is_empty() {
        super::proved(game, &|v| audit.winners[v as usize], report);
    }
    for (label, vertices) in [("no winner", unnamed), ("no move", stuck)] {
        if !vertices.is_empty() {
            report.line(label, listing(game, &vertices, ", "));
        }
    }
}

/// The vertices that the solution gives to their loser, if the true winners are proved.
fn wrong_winners(game: &Game, audit: &Audit) -> Option<Vec<u32>> {
    let regions = audit.regions.as_ref()?;
    let wrong = |&v: &u32| audit.winners[v as usize] == Some(regions[v as usize].opponent());
    Some(game.indices().filter(wrong).collect())
}

fn witness_fields(game: &Game, audit: &Audit, fault: &Fault) -> Value {
    let (vertices, player) = witness::subject(audit, fault);
    let ids: Vec<u64> = vertices.iter().map(|&v| game.ids[v as usize]).collect();
    let mut fields = match fault {
        Fault::IllegalMove(v) => {
            json!({ "kind": "illegal_move", "from": ids[0], "to": audit.moves[*v as usize] })
        }
        Fault::Escape(..) => json!({ "kind": "escape", "from": ids[0], "to": ids[1] }),
        Fault::LosingCycle(cycle) => {
            json!({ "kind": "losing_cycle", "cycle": ids, "top_priority": game.top_priority(cycle) })
        }
        Fault::Beaten(_) => json!({ "kind": "beaten", "vertex": ids[0] }),
    };
    fields["claimed_for"] = player.name().into();
    if !game.names.is_empty() {
        let names = game.vertex_names();
        fields["names"] = vertices.iter().map(|&v| names[v as usize]).collect();
    }
    fields["text"] = witness::words(game, audit, fault).into();
    fields
}

/// A move that an audit ignores, at a vertex that the solution gives to its owner's opponent.
pub(crate) struct IgnoredMove {
    from: u64,
    to: u64,
    is_edge: bool,
}

impl IgnoredMove {
    /// Those that are no edge come first, since they point to a fault in the solver.
    pub(crate) fn all(game: &Game, solution: &Solution) -> Vec<IgnoredMove> {
        let ignored = |v: u32| {
            let to = solution.moves[v as usize].filter(|_| !solution.is_owners(game, v))?;
            let is_edge = game.index_of(to).is_some_and(|w| game.successors_of(v).contains(&w));
            Some(IgnoredMove { from: game.ids[v as usize], to, is_edge })
        };
        let mut moves: Vec<_> = game.indices().filter_map(ignored).collect();
        moves.sort_by_key(|ignored| ignored.is_edge);
        moves
    }
}

/// Names the ignored moves. The certificate does not hold them, so `check` cannot repeat this.
pub(crate) fn name_ignored(moves: &[IgnoredMove], report: &mut Report) {
    if moves.is_empty() {
        return;
    }
    let words = moves.iter().map(|IgnoredMove { from, to, is_edge }| {
        format!("{from}->{to}{}", if *is_edge { "" } else { " (not an edge)" })
    });
    let words = abridged(words, moves.len(), ", ");
    report.line("ignored", format!("moves of the player who is said to lose there: {words}"));
    let field = |m: &IgnoredMove| json!({ "from": m.from, "to": m.to, "is_edge": m.is_edge });
    report.field_with("ignored_moves", || moves.iter().map(field).collect());
}
