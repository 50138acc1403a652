//! Makes a canonical [`Game`] from vertices in any order, with sparse ids and repeated edges.
//!
//! Memory follows what is given, never the size of an id.

use super::game::MOST_VERTICES;
use super::{Game, Player};
use crate::Error;
use rustc_hash::FxHashMap;

/// How a game is to be understood, which its file does not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conventions {
    /// The least recurring priority decides a play, and not the largest.
    pub min_parity: bool,
    /// A vertex may have no successor, and its owner loses there. Otherwise it is an error.
    pub dead_ends_lose: bool,
    /// A PGSolver header may promise more ids than follow. Otherwise the file counts as cut short.
    pub ignore_header: bool,
}

/// Collects the vertices of a game.
///
/// ```
/// use certamen::parity::{Builder, Conventions, Player};
///
/// let mut builder = Builder::new();
/// builder.vertex(70, 1, Player::Odd, [5, 70]).named(5, 2, Player::Even, [70], "idle");
/// let game = builder.finish(Conventions::default())?;
/// assert_eq!((game.ids[0], game.successors_of(0)), (5, &[1][..]));
/// # Ok::<(), certamen::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Builder {
    /// The entries as given, with the low halves of the successors' ids.
    game: Game,
    /// The high halves, as far as the last that is not zero.
    high: Vec<u32>,
    /// How many lines of names are complete.
    lines: usize,
    start: Option<u64>,
}

/// Why the entries are no game. An entry is numbered in the order given.
pub(super) enum Flaw {
    Empty,
    TooLarge,
    Twice { entry: usize, id: u64 },
    Undefined { entry: usize, id: u64, successor: u64 },
    DeadEnd { entry: usize, id: u64 },
    Start(u64),
}

impl Builder {
    /// A builder with no vertices.
    pub fn new() -> Builder {
        Builder::default()
    }

    /// Adds a vertex, with the ids of its successors.
    pub fn vertex(
        &mut self,
        id: u64,
        priority: u64,
        owner: Player,
        successors: impl IntoIterator<Item = u64>,
    ) -> &mut Builder {
        self.named(id, priority, owner, successors, "")
    }

    /// Adds a vertex with a name. A line end in the name becomes a space.
    pub fn named(
        &mut self,
        id: u64,
        priority: u64,
        owner: Player,
        successors: impl IntoIterator<Item = u64>,
        name: &str,
    ) -> &mut Builder {
        successors.into_iter().for_each(|successor| self.successor(successor));
        self.end_entry(id, priority, owner, &name.replace(['\r', '\n'], " "));
        self
    }

    /// Sets the vertex at which play starts.
    pub fn start(&mut self, id: u64) -> &mut Builder {
        self.start = Some(id);
        self
    }

    /// The game, unless an id is defined twice or not at all, or a dead end is not allowed.
    pub fn finish(self, conventions: Conventions) -> Result<Game, Error> {
        self.build(conventions).map_err(Error::input)
    }

    /// Adds a successor to the entry that the next [`Builder::end_entry`] ends.
    #[inline]
    pub(super) fn successor(&mut self, id: u64) {
        if id >> 32 != 0 {
            self.high.resize(self.game.successors.len(), 0);
            self.high.push((id >> 32) as u32);
        }
        self.game.successors.push(id as u32);
    }

    #[inline]
    pub(super) fn end_entry(&mut self, id: u64, priority: u64, owner: Player, name: &str) {
        let game = &mut self.game;
        if !name.is_empty() {
            (self.lines..game.ids.len()).for_each(|_| game.names.push('\n'));
            game.names.push_str(name);
            self.lines = game.ids.len();
        }
        game.ids.push(id);
        game.priorities.push(priority);
        game.owners.push(owner);
        game.ends.push(game.successors.len() as u32);
    }

    /// Adds the entries of another builder after these.
    pub(super) fn append(&mut self, other: Builder) {
        let Builder { game, high, lines, .. } = self;
        if game.ids.is_empty() {
            return *self = Builder { start: self.start, ..other };
        }
        let edges = game.successors.len();
        if !other.high.is_empty() {
            high.resize(edges, 0);
            high.extend(other.high);
        }
        if !other.game.names.is_empty() {
            (*lines..game.ids.len()).for_each(|_| game.names.push('\n'));
            game.names.push_str(&other.game.names);
            *lines = game.ids.len() + other.lines;
        }
        game.ids.extend(other.game.ids);
        game.priorities.extend(other.game.priorities);
        game.owners.extend(other.game.owners);
        // Too many edges wrap here, and are refused when the game is built.
        game.ends.extend(other.game.ends.into_iter().map(|end| end.wrapping_add(edges as u32)));
        game.successors.extend(other.game.successors);
    }

    pub(super) fn build(self, conventions: Conventions) -> Result<Game, Flaw> {
        let Builder { mut game, high, start, .. } = self;
        if game.ids.len() > MOST_VERTICES || game.successors.len() >= u32::MAX as usize {
            return Err(Flaw::TooLarge);
        }
        let mut entries: Vec<u32> = Vec::new();
        if !game.ids.is_sorted_by(|a, b| a < b) {
            let mut sorted: Vec<(u64, u32)> = game.ids.iter().copied().zip(0..).collect();
            sorted.sort_unstable();
            let repeats = sorted.windows(2).filter(|pair| pair[0].0 == pair[1].0);
            if let Some((id, entry)) = repeats.map(|pair| pair[1]).min_by_key(|repeat| repeat.1) {
                return Err(Flaw::Twice { entry: entry as usize, id });
            }
            entries = sorted.into_iter().map(|(_, entry)| entry).collect();
        }
        let sorted_id = |v: usize| game.ids[entries.get(v).map_or(v, |&entry| entry as usize)];
        let last = game.ids.len().checked_sub(1).ok_or(Flaw::Empty)?;
        let first = sorted_id(0);
        let sparse: Option<FxHashMap<u64, u32>> = (sorted_id(last) - first != last as u64)
            .then(|| (0..=last).map(|v| (sorted_id(v), v as u32)).collect());
        let index = |id: u64| match &sparse {
            Some(indices) => indices.get(&id).copied(),
            None => id.checked_sub(first).filter(|&v| v <= last as u64).map(|v| v as u32),
        };
        game.start = start.map(|id| index(id).ok_or(Flaw::Start(id))).transpose()?;
        resolve(&mut game, &high, index, conventions.dead_ends_lose)?;
        (game.min_parity, game.dead_ends_lose) =
            (conventions.min_parity, conventions.dead_ends_lose);
        Ok(if entries.is_empty() { game } else { reordered(&game, &entries) })
    }
}

impl Game {
    /// The subgame inside a set, with the same ids. A player who is left with no move loses.
    pub fn subgame(&self, within: &[bool]) -> Result<Game, Error> {
        self.ensure_set(within)?;
        let conventions =
            Conventions { min_parity: self.min_parity, dead_ends_lose: true, ..Default::default() };
        let mut builder = Builder::new();
        for (v, name) in self.indices().zip(self.each_name()).filter(|(v, _)| within[*v as usize]) {
            let inside = self.successors_of(v).iter().filter(|&&w| within[w as usize]);
            let (at, successors) = (v as usize, inside.map(|&w| self.ids[w as usize]));
            builder.named(self.ids[at], self.priorities[at], self.owners[at], successors, name);
        }
        if let Some(start) = self.start.filter(|&start| within[start as usize]) {
            builder.start(self.ids[start as usize]);
        }
        builder.finish(conventions)
    }
}

/// Turns successors' ids into vertices, and sorts each run and drops its repeats, in place.
fn resolve(
    game: &mut Game,
    high: &[u32],
    index: impl Fn(u64) -> Option<u32>,
    dead_ends: bool,
) -> Result<(), Flaw> {
    let Game { ids, ends, successors, .. } = game;
    let (mut begin, mut kept) = (0, 0);
    for (entry, end) in ends.iter_mut().enumerate() {
        let first = kept;
        for at in begin..*end as usize {
            let successor =
                u64::from(*high.get(at).unwrap_or(&0)) << 32 | u64::from(successors[at]);
            let undefined = || Flaw::Undefined { entry, id: ids[entry], successor };
            successors[kept] = index(successor).ok_or_else(undefined)?;
            kept += 1;
        }
        if first == kept && !dead_ends {
            return Err(Flaw::DeadEnd { entry, id: ids[entry] });
        }
        kept = first + sort_distinct(&mut successors[first..kept]);
        begin = std::mem::replace(end, kept as u32) as usize;
    }
    successors.truncate(kept);
    Ok(())
}

/// Sorts the distinct values to the front, and counts them.
#[inline]
fn sort_distinct(run: &mut [u32]) -> usize {
    if let 2..=4 = run.len() {
        // A sorting network has no branch to mispredict.
        let mut four = [0, 1, 2, 3].map(|at| run.get(at).copied().unwrap_or(u32::MAX));
        for (a, b) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            (four[a], four[b]) = (four[a].min(four[b]), four[a].max(four[b]));
        }
        run.iter_mut().zip(four).for_each(|(slot, value)| *slot = value);
    } else if run.is_sorted_by(|a, b| a < b) {
        return run.len();
    } else {
        run.sort_unstable();
    }
    let mut distinct = 1;
    for at in 1..run.len() {
        run[distinct] = run[at];
        distinct += usize::from(run[at] != run[distinct - 1]);
    }
    distinct
}

fn reordered(game: &Game, entries: &[u32]) -> Game {
    fn column<T: Copy>(column: &[T], entries: &[u32]) -> Vec<T> {
        entries.iter().map(|&entry| column[entry as usize]).collect()
    }
    let (mut ends, mut successors) = (Vec::new(), Vec::with_capacity(game.successors.len()));
    for &entry in entries {
        successors.extend(game.successors_of(entry));
        ends.push(successors.len() as u32);
    }
    let names = match game.names.is_empty() {
        true => String::new(),
        false => column(&game.vertex_names(), entries).join("\n").trim_end_matches('\n').into(),
    };
    let (ids, priorities) = (column(&game.ids, entries), column(&game.priorities, entries));
    Game {
        ids,
        priorities,
        owners: column(&game.owners, entries),
        ends,
        successors,
        names,
        ..*game
    }
}

impl std::fmt::Display for Flaw {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Flaw::Empty => write!(f, "the game is empty: it has no vertices"),
            Flaw::TooLarge => write!(f, "a game may have 2^30 vertices and 2^32 - 2 edges at most"),
            Flaw::Twice { id, .. } => write!(f, "vertex {id} is defined twice"),
            Flaw::Undefined { id, successor, .. } => {
                write!(f, "vertex {id}: successor {successor} is not defined")
            }
            Flaw::DeadEnd { id, .. } => {
                write!(f, "vertex {id} has no successor; with --dead-ends lose, its owner loses")
            }
            Flaw::Start(id) => write!(f, "the start vertex {id} is not defined"),
        }
    }
}
