//! The proof tree in DOT: boxes for the positions that the mover loses, and an edge for each move
//! with its reply. It shows the certificate alone, so it stops at the proof's leaves.

use super::contest::Contest;
use super::figure::{BLUE, PALE_BLUE, PALE_ORANGE};
use super::text::wrap;
use super::unfolding::{Next, Reach, Unfolding};
use super::{View, dot};
use crate::Limits;
use crate::checker::Verified;
use crate::report::{count, list};
use std::collections::{BTreeMap, BTreeSet};

/// The positions that are drawn by default.
const DRAWN: usize = 40;

pub(super) fn dot<C: Contest>(
    contest: &C,
    proof: &Verified,
    view: &View,
    limits: &Limits,
) -> String {
    // A move and its reply are two nodes of the unfolding, and one edge here.
    let size = view.size.unwrap_or(DRAWN).saturating_mul(2);
    let Unfolding { nodes, starts } = Unfolding::of(contest, &Reach::positions(size), limits);
    let mut edges: BTreeMap<(usize, usize), Vec<String>> = BTreeMap::new();
    let (mut drawn, mut waiting) = (BTreeSet::from_iter(starts.iter().copied()), starts.clone());
    let (mut body, mut unexplored) = (String::new(), 0);
    while let Some(node) = waiting.pop() {
        let mut edge = |to: usize, label: String| {
            edges.entry((node, to)).or_default().push(label);
            waiting.extend(drawn.insert(to).then_some(to));
        };
        let mut label = contest.name(&nodes[node].state);
        let lost = format!("fillcolor=\"{PALE_BLUE}\" color=\"{BLUE}\"");
        let style = match &nodes[node].next {
            Next::Choice { moves, more } => {
                for (played, child) in moves {
                    match &nodes[*child].next {
                        Next::Reply { played: reply, to, .. } => {
                            edge(*to, format!("{played} → {reply}"));
                        }
                        Next::Over(_) => {}
                        _ => edge(*child, played.clone()),
                    }
                }
                if *more {
                    label += &format!("\nfirst {} moves only", moves.len());
                }
                lost
            }
            Next::Reply { played, to, .. } => {
                edge(*to, format!("→ {played}"));
                "fillcolor=white style=\"filled,rounded\"".into()
            }
            Next::Over(_) => format!("{lost} peripheries=2"),
            Next::Leaf(reason) => {
                label += &format!("\n{}", wrap(reason, 32));
                format!("fillcolor=\"{PALE_ORANGE}\" shape=note")
            }
            Next::Unexplored => {
                unexplored += 1;
                "style=dashed".into()
            }
        };
        body += &format!("  n{node} [label={} {style}];\n", dot::label(&label));
    }
    for ((from, to), labels) in edges {
        let label =
            list(labels.iter().map(|label| label.replace(", ", ",")), 6).replace(", ", "\n");
        body += &format!("  n{from} -> n{to} [label={}];\n", dot::label(&label));
    }
    let mut notes = vec![
        "Whoever moves from a blue box loses, and \"a → b\" is a move with its reply. A double box ends \
         the game. At a folded corner the proof rests on a theorem."
            .to_string(),
    ];
    if unexplored > 0 {
        let dashed = count(unexplored, "dashed box", "dashed boxes");
        notes.push(format!("Left out: what follows {dashed}; --size draws more."));
    }
    let defaults = "  rankdir=LR;\n  node [shape=box style=filled fontname=Courier];\n";
    dot::graph(proof, &notes, &format!("{defaults}{body}"))
}
