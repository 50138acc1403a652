//! PGSolver text: `parity N;`, `start ID;`, and `id priority owner successor,… "name";`.
//!
//! The header is optional, and its number never sizes anything. It is the only sign of a file that
//! was cut between two entries and is still a game.

use super::scanner::Scanner;
use crate::parity::builder::Flaw;
use crate::parity::{Builder, Conventions, Game};
use crate::{Error, Limits};
use rayon::prelude::*;
use std::io::{self, Write};

/// Limits are polled after this many entries.
const BATCH: usize = 1 << 16;
/// Fewer bytes are not worth a thread.
const PIECE: usize = 1 << 19;

pub(super) fn parse(text: &str, conventions: Conventions, limits: &Limits) -> Result<Game, Error> {
    let (mut scanner, mut builder) = (Scanner::new(text), Builder::new());
    let (header, start) = preamble(&mut scanner, &mut builder)?;
    let pieces = cut(scanner, limits);
    let read = |mut scanner: Scanner| {
        let mut builder = Builder::new();
        while entries(&mut scanner, &mut builder, BATCH)? {
            limits.poll()?;
        }
        Ok(builder)
    };
    let parts: Vec<Result<Builder, Error>> = match pieces.len() {
        1 => pieces.into_iter().map(read).collect(),
        _ => limits.in_parallel(|| pieces.into_par_iter().map(read).collect()),
    };
    for part in parts {
        builder.append(part?);
    }
    let game =
        builder.build(conventions).or_else(|flaw| Err(locate(text, &flaw, header, start)?))?;
    // Programs write the highest id in the header, or the number of vertices.
    let last = game.ids[game.ids.len() - 1];
    match header.filter(|&header| header > last.saturating_add(1) && !conventions.ignore_header) {
        Some(header) => Err(Error::at(
            text.as_bytes(),
            text.trim_end().len(),
            format!(
                "the header `parity {header}` promises more ids, but they end at {last}: the file \
                 looks cut short; --ignore-header (in a ledger, ignore_header = true) reads it anyway"
            ),
        )),
        None => Ok(game),
    }
}

/// One piece of the text for each thread. A name holds no line end, so a semicolon at the end of a
/// line is always the end of an entry.
fn cut<'a>(mut scanner: Scanner<'a>, limits: &Limits) -> Vec<Scanner<'a>> {
    let (length, mut pieces) = (scanner.rest().len(), Vec::new());
    let size = if length < 2 * PIECE { length } else { PIECE.max(length / limits.threads()) };
    while let Some(later) = scanner.rest().as_bytes().get(size..) {
        let ends_entry = |&at: &usize| later[..at].trim_ascii_end().ends_with(b";");
        let Some(end) = memchr::memchr_iter(b'\n', later).take(8).find(ends_entry) else { break };
        pieces.push(scanner.split_off(size + end + 1));
    }
    pieces.push(scanner);
    pieces
}

/// Reads what precedes the vertices. Returns the header's number, and the start line's offset.
fn preamble(scanner: &mut Scanner, builder: &mut Builder) -> Result<(Option<u64>, usize), Error> {
    // Strix prints its verdict before the game.
    let _ = scanner.keyword("realizable") || scanner.keyword("unrealizable");
    let at = scanner.at;
    if scanner.keyword("paritysol") {
        return Err(scanner.error(at, None, "this is a solution, where a game is expected"));
    }
    let (header, at) = (scanner.setting("parity")?, scanner.at);
    if let Some(id) = scanner.setting("start")? {
        builder.start(id);
    }
    Ok((header, at))
}

/// Reads up to `most` entries. Says whether there are more.
fn entries(scanner: &mut Scanner, builder: &mut Builder, most: usize) -> Result<bool, Error> {
    for _ in 0..most {
        if scanner.peek().is_none() {
            return Ok(false);
        }
        let id = scanner.number(None, "vertex id")?;
        let priority = scanner.number(Some(id), "priority")?;
        if scanner.peek() == Some(b',') {
            let cause = "it has several priorities, as in a generalized parity game; give it one";
            return Err(scanner.error(scanner.at, Some(id), cause));
        }
        let owner = scanner.player(id, "owner")?;
        if !matches!(scanner.peek(), Some(b';' | b'"')) {
            builder.successor(scanner.number(Some(id), "successor")?);
            while scanner.take(b',') {
                builder.successor(scanner.number(Some(id), "successor")?);
            }
        }
        let name = if scanner.peek() == Some(b'"') { name(scanner, id)? } else { "" };
        scanner.semicolon(Some(id))?;
        builder.end_entry(id, priority, owner, name);
    }
    Ok(true)
}

/// There are no escapes. A name ends at the first quote before white space or a semicolon, so most
/// other quotes can stand inside it, while a forgotten semicolon swallows no vertex.
fn name<'a>(scanner: &mut Scanner<'a>, id: u64) -> Result<&'a str, Error> {
    let rest = &scanner.rest()[1..];
    for at in memchr::memchr3_iter(b'"', b'\n', b'\r', rest.as_bytes()) {
        if rest.as_bytes()[at] != b'"' {
            return Err(scanner.error(scanner.at, Some(id), "the name does not end on its line"));
        }
        if rest[at + 1..].chars().next().is_none_or(|next| next == ';' || next.is_whitespace()) {
            scanner.pass(at + 2);
            return Ok(&rest[..at]);
        }
    }
    Err(scanner.error(scanner.at, Some(id), "the name does not end; the file looks truncated"))
}

/// Reads again as far as the flaw, so that a good file pays nothing for the places.
fn locate(text: &str, flaw: &Flaw, header: Option<u64>, start: usize) -> Result<Error, Error> {
    let (mut scanner, mut builder) = (Scanner::new(text), Builder::new());
    let entry = match *flaw {
        Flaw::Empty => return Ok(scanner.error(0, None, "the file is empty or has no vertices")),
        Flaw::TooLarge => return Ok(Error::input(flaw)),
        Flaw::Start(_) => return Ok(scanner.error(start, None, flaw)),
        Flaw::Twice { entry, .. } | Flaw::Undefined { entry, .. } | Flaw::DeadEnd { entry, .. } => {
            entry
        }
    };
    preamble(&mut scanner, &mut builder)?;
    entries(&mut scanner, &mut builder, entry)?;
    let Flaw::Undefined { successor, .. } = *flaw else {
        return Ok(scanner.error(scanner.at, None, flaw));
    };
    for field in 0.. {
        let at = scanner.at;
        if scanner.number(None, "successor")? == successor && field > 2 {
            scanner.at = at;
            break;
        }
        scanner.take(b',');
    }
    let promised = header.is_some_and(|header| successor < header);
    let hint = if promised { ", though the header covers it; is the file truncated?" } else { "" };
    Ok(scanner.error(scanner.at, None, format!("{flaw}{hint}")))
}

/// Writes a game as PGSolver text, which records neither min-parity nor the rule for dead ends.
///
/// A quote in a name is written as an apostrophe, since Oink and PGSolver end the name there.
pub fn write(game: &Game, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "parity {};", game.ids.last().unwrap_or(&0))?;
    if let Some(start) = game.start {
        writeln!(out, "start {};", game.ids[start as usize])?;
    }
    let mut entries = EntryWriter::new(out);
    game.indices().zip(game.each_name()).try_for_each(|(v, name)| {
        let at = v as usize;
        let successors = game.successors_of(v).iter().map(|&w| game.ids[w as usize]);
        entries.write([game.ids[at], game.priorities[at], game.owners[at] as u64], successors, name)
    })
}

pub(in crate::parity) struct EntryWriter<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
}

impl<'a> EntryWriter<'a> {
    pub fn new(out: &'a mut dyn Write) -> EntryWriter<'a> {
        EntryWriter { out, line: Vec::new() }
    }

    /// Writes a vertex's id, priority and owner, then its successors and its name.
    pub fn write(
        &mut self,
        head: [u64; 3],
        successors: impl Iterator<Item = u64>,
        name: &str,
    ) -> io::Result<()> {
        let line = &mut self.line;
        line.clear();
        head.into_iter().for_each(|number| push_number(line, number, b' '));
        successors.for_each(|id| push_number(line, id, b','));
        line.pop();
        if !name.is_empty() {
            write!(line, " \"{}\"", name.replace('"', "'"))?;
        }
        line.extend(b";\n");
        self.out.write_all(line)
    }
}

/// Several times as fast as `write!`, which would be most of the cost of a large game.
fn push_number(line: &mut Vec<u8>, mut number: u64, separator: u8) {
    let (mut digits, mut start) = ([separator; 21], 20);
    loop {
        start -= 1;
        digits[start] = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            return line.extend_from_slice(&digits[start..]);
        }
    }
}
