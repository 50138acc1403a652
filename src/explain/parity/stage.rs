//! A parity game on a page: its rules in words, and what the script knows of each vertex.

use super::contest::{ParityContest, Pawn};
use crate::Limits;
use crate::checker::parity::Claim;
use crate::explain::View;
use crate::explain::contest::Contest;
use crate::explain::figure::Figure;
use crate::explain::page::{self, Stage, Staging};
use serde_json::json;

const MOVES: &str = "A token moves along the arrows. Even chooses at circles, and Odd at squares.";
const KEY: &str = "The token is the black ring. Click a vertex with a red rim to move there. A \
                   closed cycle is red. A large picture scrolls, and where play leaves it a \
                   close-up follows the token.";

pub(super) fn of(contest: &ParityContest, picture: Figure, view: &View, limits: &Limits) -> Stage {
    let reading = &contest.reading;
    // The page judges a cycle itself, by the verdict of its most significant vertex.
    let place = |token: &Pawn| {
        let priority = reading.priority(token.vertex);
        json!({
            "id": reading.id(token.vertex).to_string(),
            "name": contest.name(token),
            "priority": priority.to_string(),
            "owner": reading.owner(token.vertex).name(),
            "region": reading.winners[token.vertex as usize].map(|winner| winner.name()),
            "cycle": contest.cycle_ending(*token, priority).to_string(),
        })
    };
    let staging = Staging {
        game: "parity",
        rules: format!("{MOVES} {}", aim(contest)),
        setting: json!({ "leastDecides": reading.game.min_parity }),
        place: &place,
        solve: &|_, _| {},
    };
    let mut stage = page::stage(contest, staging, view, limits);
    stage.notes = vec![KEY.into(), picture.notes.join(" ")];
    stage.board = Some(picture);
    stage.repeats_figures = !matches!(reading.claim, Claim::Audit(_));
    stage
}

fn aim(contest: &ParityContest) -> String {
    let game = contest.reading.game;
    let aim = match contest.reading.claim {
        Claim::Attractor { player, .. } => format!(
            "{player:?} wins if the token reaches the target, and {:?} if it closes a cycle first.",
            player.opponent()
        ),
        _ => format!(
            "Once it closes a cycle, Even wins if the {} priority on the cycle is even, and Odd if \
             it is odd.",
            if game.min_parity { "least" } else { "largest" }
        ),
    };
    if game.dead_ends_lose { aim + " A player with no move loses." } else { aim }
}
