//! The checker's own reader of PGSolver text, so that a fault in the solver's cannot
//! pass unseen.

use super::memory::{self, Grow};
use super::{Game, Player, Rejection, Statement};
use std::fmt;

/// Why a file was not read as a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PgsolverError {
    /// It is not UTF-8.
    NotText,
    /// It has no entry.
    Empty,
    /// It departs from the grammar.
    Syntax {
        /// Where, from 1.
        line: usize,
    },
    /// The header is neither the highest id, nor one more, nor anything less.
    CutShort {
        /// The header's number.
        header: u64,
        /// The highest id in the file.
        highest: u64,
    },
    /// A successor or the start has this id, and no vertex has.
    Undefined(u64),
    /// It has 2^32 vertices or edges.
    TooLarge,
    /// There is no memory for it.
    Memory(Rejection),
}

type Result<T> = std::result::Result<T, PgsolverError>;

const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// A file as it is written.
struct File<'a> {
    header: Option<u64>,
    start: Option<u64>,
    /// By ascending id.
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    id: u64,
    priority: u64,
    owner: Player,
    /// Their ids, ascending.
    successors: Box<[u64]>,
    name: &'a str,
}

struct Reader<'a> {
    whole: &'a str,
    /// The end of it that is still to be read.
    rest: &'a str,
}

impl Game {
    /// Reads plain PGSolver text in UTF-8, as a max-parity game with no dead ends.
    ///
    /// Nothing but [`Statement::is_about`] relies on the result: a game with an id
    /// defined twice, say, matches no statement.
    pub fn from_pgsolver(bytes: &[u8]) -> Result<Game> {
        let file = File::read(bytes)?;
        // Programs write the highest id there, or the number of vertices.
        if let Some((header, last)) = file.header.zip(file.entries.last())
            && header > last.id.saturating_add(1)
        {
            return Err(PgsolverError::CutShort { header, highest: last.id });
        }
        file.into_game()
    }

    /// As [`Game::from_pgsolver`], though the header may promise more than there is.
    pub fn from_pgsolver_ignoring_header(bytes: &[u8]) -> Result<Game> {
        File::read(bytes)?.into_game()
    }
}

impl Statement {
    /// Whether the statement is about this game, under the same conventions. Whether
    /// dead ends lose matters only where there is one.
    pub fn is_about(&self, other: &Game) -> bool {
        let game = &self.game;
        let no_dead_end = [0].iter().chain(&game.ends).is_sorted_by(|a, b| a < b);
        game.ids == other.ids
            && game.priorities == other.priorities
            && game.owners == other.owners
            && game.ends == other.ends
            && game.successors == other.successors
            && game.names == other.names
            && game.start == other.start
            && game.min_parity == other.min_parity
            && game.realizability == other.realizability
            && (no_dead_end || other.dead_ends_lose)
    }
}

impl<'a> File<'a> {
    fn read(bytes: &'a [u8]) -> Result<File<'a>> {
        memory::taken(bytes.len())?;
        let whole = str::from_utf8(bytes).map_err(|_| PgsolverError::NotText)?;
        let mut reader = Reader { whole, rest: whole.trim_start_matches('\u{feff}') };
        // Strix writes its verdict before the game.
        if !reader.take("REALIZABLE") {
            reader.take("UNREALIZABLE");
        }
        let header = reader.setting("parity")?;
        let start = reader.setting("start")?;
        let mut entries = Vec::new();
        while !significant(reader.rest).is_empty() {
            entries.grow(1)?.push(reader.entry()?);
        }
        if entries.is_empty() {
            return Err(PgsolverError::Empty);
        }
        entries.sort_unstable_by_key(|entry| entry.id);
        Ok(File { header, start, entries })
    }

    fn into_game(self) -> Result<Game> {
        let ids = memory::collected(self.entries.iter().map(|entry| Ok(entry.id)))?;
        let narrow = |number| u32::try_from(number).map_err(|_| PgsolverError::TooLarge);
        let index = |id| match ids.binary_search(&id) {
            Ok(index) => narrow(index),
            Err(_) => Err(PgsolverError::Undefined(id)),
        };
        let start = self.start.map(index).transpose()?;
        let (mut game, mut names) = (Game::default(), Vec::new());
        for entry in self.entries {
            for id in entry.successors {
                game.successors.grow(1)?.push(index(id)?);
            }
            game.ends.grow(1)?.push(narrow(game.successors.len())?);
            game.priorities.grow(1)?.push(entry.priority);
            game.owners.grow(1)?.push(entry.owner);
            names.grow(entry.name.len())?.extend(entry.name.as_bytes());
            names.grow(1)?.push(b'\n');
        }
        while names.pop_if(|last| *last == b'\n').is_some() {}
        let names = String::from_utf8(names).map_err(|_| PgsolverError::NotText)?;
        Ok(Game { ids, names, start, ..game })
    }
}

impl<'a> Reader<'a> {
    /// An optional `keyword number`, up to a semicolon or the end of its line.
    fn setting(&mut self, keyword: &str) -> Result<Option<u64>> {
        if !self.take(keyword) {
            return Ok(None);
        }
        let number = self.number()?;
        let gap = self.rest.strip_suffix(significant(self.rest));
        let line_ends = gap.is_some_and(|gap| gap.contains(LINE_ENDS));
        if self.take(";") || line_ends { Ok(Some(number)) } else { Err(self.syntax()) }
    }

    fn entry(&mut self) -> Result<Entry<'a>> {
        let (id, priority) = (self.number()?, self.number()?);
        let owner = match self.number()? {
            0 => Player::Even,
            1 => Player::Odd,
            _ => return Err(self.syntax()),
        };
        let successors = self.successors()?.into();
        let name = if self.take("\"") { self.name()? } else { "" };
        self.expect(";")?;
        Ok(Entry { id, priority, owner, successors, name })
    }

    fn successors(&mut self) -> Result<Vec<u64>> {
        let mut ids = Vec::new();
        let mut more = significant(self.rest).starts_with(|c: char| c.is_ascii_digit());
        while more {
            ids.grow(1)?.push(self.number()?);
            more = self.take(",");
        }
        ids.sort_unstable();
        ids.dedup();
        Ok(ids)
    }

    /// A name ends at the first quote that a semicolon or white space follows.
    fn name(&mut self) -> Result<&'a str> {
        let text = self.rest;
        for (at, _) in text.match_indices('"') {
            let (name, rest) = text.split_at(at);
            let after = rest.strip_prefix('"').unwrap_or(rest);
            if after.starts_with(|next: char| next == ';' || next.is_whitespace()) {
                if name.contains(LINE_ENDS) {
                    break;
                }
                self.rest = after;
                return Ok(name);
            }
        }
        Err(self.syntax())
    }

    /// A number below 2^64.
    fn number(&mut self) -> Result<u64> {
        self.rest = significant(self.rest);
        let end = self.rest.find(|c: char| !c.is_ascii_digit());
        let (digits, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        let number = digits.parse().map_err(|_| self.syntax())?;
        self.rest = rest;
        Ok(number)
    }

    /// Reads a token if it is next.
    fn take(&mut self, token: &str) -> bool {
        let after = significant(self.rest).strip_prefix(token);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.take(token) { Ok(()) } else { Err(self.syntax()) }
    }

    fn syntax(&self) -> PgsolverError {
        let read = self.whole.strip_suffix(self.rest).unwrap_or(self.whole);
        PgsolverError::Syntax { line: read.split('\n').count() }
    }
}

/// The text from its next token on: past white space, and past comments, which run from
/// `%`, `#` or `//` to the end of a line.
fn significant(text: &str) -> &str {
    let mut rest = text.trim_start();
    while rest.starts_with(['%', '#']) || rest.starts_with("//") {
        rest = rest.split_once(LINE_ENDS).map_or("", |(_, after)| after).trim_start();
    }
    rest
}

impl From<Rejection> for PgsolverError {
    fn from(shortage: Rejection) -> Self {
        PgsolverError::Memory(shortage)
    }
}

impl fmt::Display for PgsolverError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PgsolverError::NotText => f.write_str("not plain UTF-8 text"),
            PgsolverError::Empty => f.write_str("the file is empty or has no vertices"),
            PgsolverError::Syntax { line } => {
                write!(f, "line {line}: expected ")?;
                f.write_str("`id priority owner successor,… \"name\";`")
            }
            PgsolverError::CutShort { header, highest } => {
                write!(f, "the header `parity {header};` promises more ids than the ")?;
                write!(f, "highest, {highest}, so the file looks cut short; ")?;
                f.write_str("--ignore-header reads it anyway")
            }
            PgsolverError::Undefined(id) => write!(f, "no vertex {id}"),
            PgsolverError::TooLarge => f.write_str("too large"),
            PgsolverError::Memory(shortage) => shortage.fmt(f),
        }
    }
}

impl std::error::Error for PgsolverError {}
