//! Domineering on a page: its rules in words, and the board to click on.

use super::contest::{DomineeringContest, Situation, direction, spelt};
use super::svg;
use crate::Limits;
use crate::explain::View;
use crate::explain::contest::Contest;
use crate::explain::page::{self, Stage, Staging};
use serde_json::json;

/// A page solves on where at most this many cells are free.
const MOST_FREE: usize = 64;

const RULES: &str = "You and the proof take turns to cover two free cells with a domino: Left's \
                     are vertical, and Right's horizontal. Whoever has no room for one loses.";
const KEY: &str = "Click a cell to cover it and its nearer free neighbour. Each dot joins two cells \
                   that you can cover. Your dominoes are light orange, and the proof's dark blue. \
                   A move is named (x,y), by its upper or right-hand cell.";

pub(super) fn of(contest: &DomineeringContest, view: &View, limits: &Limits) -> Stage {
    let solve = |leaves: &mut [Situation], limits: &Limits| {
        let small = leaves.iter_mut().filter(|leaf| leaf.board.len() <= MOST_FREE);
        for leaf in small.take_while(|_| limits.poll().is_ok()) {
            // A leaf that is not solved stays one, and the page says that it stops there.
            contest.solve_on(leaf, limits).ok();
        }
    };
    // The losing first move, where a start is the position that it leaves.
    let opening = |state: &Situation| {
        let (player, cell) = state.latest?;
        Some(json!({ "played": spelt(cell), "direction": direction(player) }))
    };
    let staging = Staging {
        game: "domineering",
        rules: RULES.into(),
        setting: contest.starts.iter().map(|start| opening(&start.state)).collect(),
        place: &|state: &Situation| direction(state.mover).into(),
        solve: &solve,
    };
    let mut stage = page::stage(contest, staging, view, limits);
    if contest.board.len() <= svg::MOST_CELLS {
        stage.board = Some(svg::board(&contest.board, &[], contest.starts[0].state.proof, None));
        stage.notes.push(KEY.into());
    }
    stage
}
