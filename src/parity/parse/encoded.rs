//! Encoded games as JSON: Boolean owners, a Boolean move matrix, and priorities.

use crate::Error;
use crate::parity::{Builder, Conventions, Game, Player};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

/// The matrix of a larger game would take more than half a gigabyte to write.
const MOST_WRITTEN: usize = 10_000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Encoded {
    n: Option<usize>,
    /// `false` is Even.
    owner: Vec<bool>,
    #[serde(rename = "move")]
    moves: Vec<Vec<bool>>,
    priority: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ids: Option<Vec<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    names: Option<Vec<String>>,
    /// An id.
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<u64>,
}

pub(super) fn parse(text: &str, conventions: Conventions) -> Result<Game, Error> {
    let encoded = serde_json::from_str(text).map_err(|cause| {
        let line = text.split_inclusive('\n').take(cause.line().saturating_sub(1)).map(str::len);
        let offset = line.sum::<usize>() + cause.column().saturating_sub(1);
        let message = cause.to_string();
        let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let hint = if cause.is_eof() { "; the file looks truncated" } else { "" };
        Error::at(
            text.as_bytes(),
            offset,
            format!("{}{hint}", message.replace(char::is_control, " ")),
        )
    });
    let Encoded { n, owner, moves, priority, ids, names, start } = encoded?;
    let n = n.unwrap_or(owner.len());
    let at_field = |field: &str, cause: String| {
        Error::at(text.as_bytes(), text.find(&format!("\"{field}\"")).unwrap_or(0), cause)
    };
    let lengths = [
        ("owner", owner.len()),
        ("move", moves.len()),
        ("priority", priority.len()),
        ("ids", ids.as_ref().map_or(n, Vec::len)),
        ("names", names.as_ref().map_or(n, Vec::len)),
    ];
    if let Some((field, length)) = lengths.into_iter().find(|&(_, length)| length != n) {
        return Err(at_field(field, format!("`{field}` has {length} entries for {n} vertices")));
    }
    let (mut builder, id) =
        (Builder::new(), |v: usize| ids.as_ref().map_or(v as u64, |ids| ids[v]));
    for (v, row) in moves.iter().enumerate() {
        if row.len() != n {
            let cause = format!("row {v} of `move` has {} entries for {n} vertices", row.len());
            return Err(at_field("move", cause));
        }
        let (owner, name) =
            (Player::favoured_by(owner[v].into()), names.as_ref().map(|all| &*all[v]));
        let successors = (0..n).filter(|&w| row[w]).map(id);
        builder.named(id(v), priority[v], owner, successors, name.unwrap_or(""));
    }
    if let Some(start) = start {
        builder.start(start);
    }
    builder.finish(conventions)
}

pub(crate) fn write(game: &Game, out: &mut dyn Write) -> io::Result<()> {
    let n = game.ids.len();
    if n > MOST_WRITTEN {
        let cause = format!("a move matrix is written for {MOST_WRITTEN} vertices at most");
        return Err(io::Error::other(cause));
    }
    let row = |v: u32| {
        let mut row = vec![false; n];
        game.successors_of(v).iter().for_each(|&w| row[w as usize] = true);
        row
    };
    let encoded = Encoded {
        n: Some(n),
        owner: game.owners.iter().map(|&owner| owner == Player::Odd).collect(),
        moves: game.indices().map(row).collect(),
        priority: game.priorities.clone(),
        ids: (game.ids.last() != Some(&(n as u64 - 1))).then(|| game.ids.clone()),
        names: (!game.names.is_empty()).then(|| game.each_name().map(String::from).collect()),
        start: game.start.map(|start| game.ids[start as usize]),
    };
    serde_json::to_writer(&mut *out, &encoded)?;
    out.write_all(b"\n")
}
