//! A board with its dominoes and pieces, and a thermograph.

use super::contest::{Piece, Sum};
use super::grid::{Axes, Placed, letter};
use crate::domineering::{Board, Cell, Dyadic, Player, Value};
use crate::explain::figure::{
    Anchor, BLUE, Figure, GREY, INK, PALE_BLUE, PALE_GREY, PALE_ORANGE, Point, VERMILION,
    text_width,
};
use crate::report::{clipped, list};
use std::collections::HashMap;

const SIDE: f64 = 48.0;
/// A board of more cells is not drawn.
pub(super) const MOST_CELLS: usize = 20_000;

/// `whole` is the board before any move, and `proof` the player whose dominoes are dark.
pub(super) fn board(whole: &Board, placed: &[Placed], proof: Player, sum: Option<&Sum>) -> Figure {
    let (mut figure, grid) = (Figure::new("board"), Axes::of(whole));
    let offsets = |axis: &[Option<i64>]| -> HashMap<i64, f64> {
        (0..).zip(axis).filter_map(|(at, &value)| Some((value?, f64::from(at) * SIDE))).collect()
    };
    let (left, top) = (offsets(&grid.columns), offsets(&grid.rows));
    let corner = |(x, y): Cell| (left[&x], top[&y]);
    let label = |at: &Option<i64>| at.map_or("…".into(), |at| at.to_string());
    for (column, x) in (0..).zip(&grid.columns) {
        let at = ((f64::from(column) + 0.5) * SIDE, grid.rows.len() as f64 * SIDE + 14.0);
        figure.text(at, Anchor::Middle, (76.0 / label(x).len() as f64).min(12.0), GREY, &label(x));
    }
    for (row, y) in (0..).zip(&grid.rows) {
        figure.text((-9.0, (f64::from(row) + 0.5) * SIDE), Anchor::End, 12.0, GREY, &label(y));
    }
    let pieces = sum.map_or(&[][..], |sum| &sum.pieces);
    let numbered = pieces.iter().enumerate();
    let piece_of: HashMap<Cell, usize> = numbered
        .flat_map(|(n, piece)| piece.cells.cells().iter().map(move |&cell| (cell, n)))
        .collect();
    for &(x, y) in whole.cells() {
        let fill = if piece_of.contains_key(&(x, y)) { PALE_BLUE } else { "#f7f7f7" };
        let style = format!(r##"data-cell="({x},{y})" fill="{fill}" stroke="#a8a8a8""##);
        figure.rectangle(corner((x, y)), (SIDE, SIDE), &style);
    }
    for (number, piece) in pieces.iter().enumerate() {
        outline(&mut figure, piece, number, &corner);
    }
    for (number, &(player, cell)) in (1..).zip(placed) {
        let (x, y) = corner(cell);
        let (x, wide, tall) =
            if player == Player::Left { (x, 1.0, 2.0) } else { (x - SIDE, 2.0, 1.0) };
        let (fill, ink) = if player == proof { (BLUE, "white") } else { (PALE_ORANGE, INK) };
        let style = format!(r#"rx="7" fill="{fill}" stroke="{INK}""#);
        figure.rectangle((x + 4.0, y + 4.0), (wide * SIDE - 8.0, tall * SIDE - 8.0), &style);
        let centre = (x + wide * SIDE / 2.0, y + tall * SIDE / 2.0);
        figure.text(centre, Anchor::Middle, 11.0, ink, &format!("move {number}"));
    }
    figure.notes.push("Left plays vertically and Right horizontally.".into());
    if !placed.is_empty() {
        figure.notes.push(format!("The dark dominoes are those of {proof:?}, who wins."));
    }
    if let Some(sum) = sum.filter(|sum| !sum.pieces.is_empty()) {
        let worth = |(n, piece): (usize, &Piece)| format!("{} = {}", letter(n), piece.worth(44));
        let values = list(pieces.iter().enumerate().map(worth), 26);
        figure.notes.push(format!("The free cells have {}.", sum.words()));
        figure.notes.extend((pieces.len() > 1).then(|| values.replace(" = ", "\u{a0}=\u{a0}")));
        figure
            .notes
            .extend(sum.is_cut.then(|| format!("{proof:?} never plays across a thick line.")));
    }
    figure
}

/// Draws the border of a piece, and its letter on its first cell from the top.
fn outline(figure: &mut Figure, piece: &Piece, number: usize, corner: &dyn Fn(Cell) -> Point) {
    let pen = format!(r#"stroke="{INK}" stroke-width="3" stroke-linecap="round""#);
    for &(x, y) in piece.cells.cells() {
        let (a, b) = corner((x, y));
        let (c, d) = (a + SIDE, b + SIDE);
        let sides = [
            (-1, 0, [(a, b), (a, d)]),
            (1, 0, [(c, b), (c, d)]),
            (0, 1, [(a, b), (c, b)]),
            (0, -1, [(a, d), (c, d)]),
        ];
        for (dx, dy, side) in sides {
            let beyond = x.checked_add(dx).zip(y.checked_add(dy));
            if !beyond.is_some_and(|cell| piece.cells.contains(cell)) {
                figure.line(&side, &pen);
            }
        }
    }
    let Some(&first) = piece.cells.cells().iter().max_by_key(|&&(x, y)| (y, !x)) else { return };
    let ((x, y), value) = (corner(first), piece.worth(40));
    figure.text((x + 6.0, y + 11.0), Anchor::Start, 11.0, GREY, &letter(number).to_string());
    // The value goes along the run of cells that starts there, if it fits.
    let run = (first.0..=i64::MAX).take_while(|&x| piece.cells.contains((x, first.1))).count();
    let room = run as f64 * SIDE;
    let fits = |size: &f64| text_width(&value, *size) < room - 4.0;
    if let Some(size) = [16.0, 13.0, 10.5].into_iter().find(fits) {
        figure.caption((x + room / 2.0, y + SIDE * 0.6), Anchor::Middle, size, &value);
    }
}

/// Values grow to the left, as is the custom, and the tax upwards, both on one scale.
pub(super) fn thermograph(value: &Value) -> Figure {
    let (mut figure, graph) = (Figure::new("thermograph"), value.thermograph());
    let (high, low) = (graph.left[0].0.to_f64(), graph.right[0].0.to_f64());
    let hot = graph.temperature.to_f64().max(0.0);
    let span = (high - low).max(hot * 1.4).max(0.5);
    let scale = 240.0 / span;
    let place = |&(x, t): &(Dyadic, Dyadic)| ((high - x.to_f64()) * scale, -t.to_f64() * scale);
    let (west, east, ceiling) = (-70.0, (high - low) * scale + 70.0, -hot * scale - 70.0);
    let (mast, corners) =
        (place(&graph.left[graph.left.len() - 1]), [&graph.left[..], &graph.right].concat());

    let mut marks: Vec<Point> = Vec::new();
    let mut is_clear = |at: Point, room: Point| {
        let clear =
            marks.iter().all(|m| (m.0 - at.0).abs() > room.0 || (m.1 - at.1).abs() > room.1);
        marks.extend(clear.then_some(at));
        clear
    };
    // The mast and the stops are labelled first, and other corners where there is room.
    let chief = [graph.left[graph.left.len() - 1], graph.left[0], graph.right[0]];
    for corner in chief.iter().chain(&corners) {
        let ((x, y), guide) = (place(corner), format!(r#"stroke="{PALE_GREY}""#));
        figure.line(&[(west, y), (x, y), (x, 0.0)], &guide);
        if is_clear((x, 16.0), (34.0, 1.0)) {
            figure.text((x, 16.0), Anchor::Middle, 12.0, INK, &corner.0.to_string());
        }
        if is_clear((west - 8.0, y), (1.0, 13.0)) {
            figure.text((west - 8.0, y), Anchor::End, 12.0, INK, &corner.1.to_string());
        }
    }
    figure.line(&[(west, ceiling), (west, 0.0), (east, 0.0)], &format!(r#"stroke="{GREY}""#));
    figure.text((west, ceiling - 12.0), Anchor::Middle, 12.0, GREY, "tax");
    figure.text((east + 6.0, 0.0), Anchor::Start, 12.0, GREY, "value");
    let wall = |corners: &[(Dyadic, Dyadic)]| corners.iter().map(place).collect::<Vec<_>>();
    figure.line(&wall(&graph.left), &format!(r#"stroke="{BLUE}" stroke-width="3""#));
    let dashed = format!(r#"stroke="{VERMILION}" stroke-width="3" stroke-dasharray="8 4""#);
    figure.line(&wall(&graph.right), &dashed);
    figure.line(&[mast, (mast.0, ceiling)], &format!(r#"stroke="{INK}" stroke-width="3""#));
    figure.circle(mast, 4.0, &format!(r#"fill="{INK}""#));
    let (mean, temperature, value) =
        (graph.mean, graph.temperature, clipped(&value.to_string(), 44));
    figure
        .notes
        .push(format!("The thermograph of {value}: mean {mean}, temperature {temperature}."));
    figure.notes.extend((hot > 0.0).then(|| "Left's wall is solid, and Right's is dashed.".into()));
    figure.notes.push("It is derived from certified values, outside the checker.".into());
    figure
}
