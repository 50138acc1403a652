//! The witness of a verified audit, in the user's own ids and names.

use super::{Audit, Fault, Game, Player};

/// Text lists this many vertices at most. JSON lists all.
pub(crate) const LISTED: usize = 20;

/// The vertices with no winner, and those given to their owner with no move.
pub(super) fn gaps(game: &Game, audit: &Audit) -> [Vec<u32>; 2] {
    let unnamed = game.indices().filter(|&v| audit.winners[v as usize].is_none());
    let stuck = |v: usize| audit.winners[v] == Some(game.owners[v]) && audit.moves[v].is_none();
    [unnamed.collect(), game.indices().filter(|&v| stuck(v as usize)).collect()]
}

/// The first few of some vertices, each as its id and its name in quotes, with control characters
/// escaped.
pub(crate) fn listing(game: &Game, vertices: &[u32], separator: &str) -> String {
    let shown = &vertices[..vertices.len().min(LISTED)];
    let needed = shown.iter().max().map_or(0, |&last| last as usize + 1);
    let names: Vec<&str> = game.names.split('\n').take(needed).collect();
    let label = |&v: &u32| match names.get(v as usize) {
        None | Some(&"") => game.ids[v as usize].to_string(),
        Some(name) => format!("{} {name:?}", game.ids[v as usize]),
    };
    abridged(shown.iter().map(label), vertices.len(), separator)
}

/// The first few of `count` words, and how many are left out.
pub(super) fn abridged(
    words: impl Iterator<Item = String>,
    count: usize,
    separator: &str,
) -> String {
    let mut words: Vec<String> = words.take(LISTED).collect();
    words.extend((count > LISTED).then(|| format!("… ({} more)", count - LISTED)));
    if words.is_empty() { "none".into() } else { words.join(separator) }
}

/// The vertices of a fault, and the player whom the solution gives the first of them to.
pub(super) fn subject(audit: &Audit, fault: &Fault) -> (Vec<u32>, Player) {
    let vertices = match *fault {
        Fault::IllegalMove(v) | Fault::Beaten(v) => vec![v],
        Fault::Escape(from, to) => vec![from, to],
        Fault::LosingCycle(ref cycle) => cycle.clone(),
    };
    let player = audit.winners[vertices[0] as usize].expect("the checker saw a winner there");
    (vertices, player)
}

pub(super) fn words(game: &Game, audit: &Audit, fault: &Fault) -> String {
    let (vertices, player) = subject(audit, fault);
    let (first, other) = (vertices[0] as usize, player.opponent());
    let label = |v: u32| listing(game, &[v], "");
    let (vertex, owner) = (label(vertices[0]), game.owners[first]);
    match *fault {
        Fault::IllegalMove(_) => {
            let to = audit.moves[first].expect("the checker saw a move there");
            format!("{player:?} moves from vertex {vertex} to {to}, which is not an edge")
        }
        Fault::Escape(_, to) => format!(
            "{owner:?} {} from vertex {vertex}, claimed for {player:?}, to vertex {}, claimed for \
             {other:?}",
            if owner == player { "moves" } else { "can move" },
            label(to)
        ),
        Fault::LosingCycle(_) => format!(
            "in the region claimed for {player:?}, {other:?} can repeat the cycle {} -> {vertex}, \
             whose top priority is {}",
            listing(game, &vertices, " -> "),
            game.top_priority(&vertices).unwrap_or(0)
        ),
        Fault::Beaten(_) => format!(
            "vertex {vertex} is claimed for {player:?}, but {other:?} wins from it however the \
             solution is completed"
        ),
    }
}
