//! The board with its pieces and their values, and the first replies for each starter.

use super::contest::{DomineeringContest, Piece, Situation};
use super::grid::{Axes, letter};
use crate::explain::contest::{Contest, Ply, Side, StartingPoint};
use crate::explain::text::{labelled, left_out, paragraph, table};
use crate::report::clipped;

pub(super) fn strategy(contest: &DomineeringContest, rows: usize) -> String {
    let whole = Situation { board: contest.board.clone(), ..contest.starts[0].state.clone() };
    let value = contest.value(&whole);
    let pieces = value.as_ref().and(contest.sum(&whole)).map(|sum| sum.pieces).unwrap_or_default();
    let mut text = labelled("board", Axes::of(&contest.board).text(&contest.board, &[], &pieces));
    if let Some(value) = value {
        let (graph, (left, right)) = (value.thermograph(), value.stops());
        text += &labelled("value", clipped(&value.to_string(), 400));
        let (mean, temperature) = (graph.mean, graph.temperature);
        let derived = format!("stops {left} and {right}, mean {mean}, temperature {temperature}");
        text += &labelled("derived", derived);
    }
    if !pieces.is_empty() {
        let row = |(n, piece): (usize, &Piece)| {
            [letter(n).to_string(), piece.cells.len().to_string(), piece.worth(70)]
        };
        let shown: Vec<_> = pieces.iter().enumerate().take(rows).map(row).collect();
        text += &format!("\n{}", table(["piece", "cells", "value"], &shown));
        text += &left_out(pieces.len() - shown.len(), "piece", "pieces");
    }
    for start in contest.starts.iter() {
        text += &format!("\n{}", replies(contest, start, rows));
    }
    text + "\nA move is named by its upper or right-hand cell. --line follows a game further.\n"
}

fn replies(contest: &DomineeringContest, start: &StartingPoint<Situation>, rows: usize) -> String {
    let mut state = start.state.clone();
    let (winner, loser) = (state.proof, state.proof.opponent());
    let mut sentence = format!("If {}, {winner:?} wins", start.label);
    if contest.mover(&state) == Side::Proof {
        match contest.stated_move(&state) {
            Ok(step) => (sentence, state) = (format!("{sentence} by {}", step.played), step.state),
            Err(reason) => return paragraph(&format!("{sentence}: {reason}.")),
        }
    }
    if contest.ending(&state).is_some() {
        return paragraph(&format!("{sentence}: {loser:?} has no move."));
    }
    if contest.sum(&state).is_some_and(|sum| sum.is_cut) {
        let placed = [start.state.latest, state.latest].map(|latest| Ply {
            played: String::new(),
            state: Situation { latest, ..state.clone() },
        });
        let sentence = format!("{sentence}, and gives up the moves between these pieces:");
        return paragraph(&sentence) + &labelled("", contest.draw(&placed));
    }
    let row = |played: String| {
        let answered =
            contest.after(&state, &played).and_then(|step| contest.stated_move(&step.state));
        match answered {
            Ok(step) => {
                let rest =
                    contest.sum(&step.state).map_or("further replies".into(), |sum| sum.words());
                [played, step.played, rest]
            }
            Err(reason) => [played, "-".into(), reason],
        }
    };
    let shown: Vec<_> = contest.moves(&state).take(rows).map(row).collect();
    paragraph(&format!("{sentence}, and answers each move of {loser:?}:"))
        + &table(["move", "reply", "then the proof rests on"], &shown)
        + &left_out(contest.moves(&state).count() - shown.len(), "move", "moves")
}
