//! Vertices and moves as they are typed on a command line.

use crate::Error;
use crate::parity::Game;

/// Reads ids and inclusive ranges such as `0,3 7-9`, in braces or not. A range may span gaps.
pub(crate) fn parse_set(text: &str, game: &Game) -> Result<Vec<bool>, Error> {
    // Ranges are summed as differences, so that many long ones stay linear.
    let mut changes = vec![0isize; game.ids.len() + 1];
    for (at, item) in items(text) {
        let fail = |cause: String| Error::at(text.as_bytes(), at, cause);
        let ends = ["..=", "-", "\u{2013}"].iter().find_map(|dash| item.split_once(dash));
        let (first, last) = ends.unwrap_or((item, item));
        let (Ok(first), Ok(last)) = (first.parse::<u64>(), last.parse::<u64>()) else {
            return Err(fail(format!(
                "expected a vertex id or a range such as 3-7, found {item:?}"
            )));
        };
        let begin = game.ids.partition_point(|&id| id < first);
        let end = game.ids.partition_point(|&id| id <= last);
        if begin >= end {
            return Err(fail(format!("the game has no vertex {item}")));
        }
        changes[begin] += 1;
        changes[end] -= 1;
    }
    let mut depth = 0;
    let covered = changes[..game.ids.len()].iter().map(|change| {
        depth += change;
        depth > 0
    });
    Ok(covered.collect())
}

/// Reads moves such as `0:1,2:5` or `0->1 2->5`, as pairs of vertices.
pub(crate) fn parse_moves(text: &str, game: &Game) -> Result<Vec<(u32, u32)>, Error> {
    let step = |(at, item): (usize, &str)| {
        let fail = |cause: String| Error::at(text.as_bytes(), at, cause);
        let ends = [":", "->", "="].iter().find_map(|arrow| item.split_once(arrow));
        let Some((Ok(from), Ok(to))) = ends.map(|(from, to)| (from.parse(), to.parse())) else {
            return Err(fail(format!("expected a move such as 3:7, found {item:?}")));
        };
        let edge = game.index_of(from).zip(game.index_of(to));
        let edge = edge.filter(|(v, w)| game.successors_of(*v).binary_search(w).is_ok());
        edge.ok_or_else(|| fail(format!("the game has no edge from {from} to {to}")))
    };
    items(text).map(step).collect()
}

/// The items of a list, each with its offset.
fn items(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let items = text.split(|c: char| c.is_whitespace() || ",;{}[]".contains(c));
    items
        .filter(|item| !item.is_empty())
        .map(|item| (item.as_ptr().addr() - text.as_ptr().addr(), item))
}
