//! Generated games: seeded random ones, deep ones, and the families that defeat known algorithms.
//!
//! A game is produced one vertex at a time, in order of its ids 0, 1, 2, …, so that writing it
//! takes no memory that grows with its size. The same recipe gives the same bytes everywhere.

mod counters;
mod layers;
mod random;

use super::parse::pgsolver::EntryWriter;
use super::{Builder, Conventions, Game, Player};
use crate::Error;
use std::io::{self, Write};
use std::ops::RangeInclusive;

/// The most vertices of a generated game, which is more than a solver here can hold.
const MOST_VERTICES: u128 = u32::MAX as u128;
/// The most successors of one vertex, which are held in memory together.
const MOST_SUCCESSORS: u64 = 1 << 24;

/// A kind of game. N is its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Family {
    /// N vertices with uniform owners, priorities and successors
    Random,
    /// A path of N vertices with falling priorities that ends in a loop
    Chain,
    /// One cycle of N vertices with distinct, shuffled priorities
    Cycle,
    /// A ring of 2N vertices, each joined to the next two
    Ladder,
    /// N vertices with distinct priorities, each joined to all others
    Clique,
    /// N + 1 vertices whose cycles are nested N/2 deep
    #[value(alias = "nested-cycles")]
    Nested,
    /// Friedmann's ladder of 5N vertices, hard for Zielonka's algorithm
    #[value(alias = "recursive_ladder")]
    RecursiveLadder,
    /// Van Dijk's two counters of N bits, hard for Zielonka, promotion and tangle learning
    #[value(alias = "tc")]
    TwoCounters,
    /// Two counters with a track for each lower bit, hard for variants of tangle learning
    #[value(aliases = ["tcplus", "tc+"])]
    TwoCountersPlus,
    /// Gazda's 3N + 3 vertices, hard for Zielonka's algorithm and priority promotion
    #[value(aliases = ["counter_m", "gazda"])]
    CounterM,
    /// 6N + 3 vertices, hard for Zielonka's algorithm
    #[value(alias = "counter_core")]
    CounterCore,
    /// 4N + 4 vertices, hard for Zielonka's algorithm and priority promotion
    #[value(alias = "counter_dp")]
    CounterDp,
    /// 4N vertices, hard for Zielonka's algorithm and priority promotion
    #[value(alias = "counter_rr")]
    CounterRr,
    /// 5N + 1 vertices, hard for Zielonka's algorithm and priority promotion
    #[value(alias = "counter_ortl")]
    CounterOrtl,
}

/// How the priorities of a random game are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Priorities {
    /// Each uniformly from 0 up to, but without, this number.
    Below(u64),
    /// As a permutation of the vertex ids.
    Distinct,
}

/// All that determines one generated game.
///
/// ```
/// use certamen::parity::generate::{Family, Recipe};
///
/// let mut text = Vec::new();
/// Recipe::new(Family::Chain, 2)?.write(&mut text)?;
/// assert_eq!(text, b"parity 1;\n0 0 0 0;\n1 1 1 0;\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    family: Family,
    size: u64,
    vertices: u64,
    seed: u64,
    priorities: Priorities,
    degrees: RangeInclusive<u64>,
}

/// Takes a vertex's id, priority, owner (0 for Even) and successors.
type Visit<'a> = dyn FnMut(u64, u64, u64, &[u64]) -> io::Result<()> + 'a;

/// Numbers the vertices that a family lists, and drops their edges to ids outside the game.
struct Sink<'a> {
    next: u64,
    vertices: u64,
    successors: Vec<u64>,
    visit: &'a mut Visit<'a>,
}

impl Sink<'_> {
    fn vertex(
        &mut self,
        priority: u64,
        owner: u64,
        successors: impl IntoIterator<Item = u64>,
    ) -> io::Result<()> {
        self.successors.clear();
        self.successors.extend(successors.into_iter().filter(|&to| to < self.vertices));
        self.next += 1;
        (self.visit)(self.next - 1, priority, owner, &self.successors)
    }
}

impl Family {
    /// The number of vertices at a size below 2^32.
    fn vertices(self, size: u64) -> u128 {
        let n = u128::from(size);
        match self {
            Family::Random | Family::Chain | Family::Cycle | Family::Clique => n,
            Family::Ladder => 2 * n,
            Family::Nested => n + 1,
            Family::RecursiveLadder => 5 * n,
            Family::TwoCounters => 3 * n * n + 5 * n,
            Family::TwoCountersPlus => n * n * n + n * n + 6 * n,
            Family::CounterM => 3 * n + 3,
            Family::CounterCore => 6 * n + 3,
            Family::CounterDp => 4 * n + 4,
            Family::CounterRr => 4 * n,
            Family::CounterOrtl => 5 * n + 1,
        }
    }
}

impl Recipe {
    /// The member of a family with this size. A random game has seed 0, 8 priorities and 2 to 4
    /// successors for each vertex, unless these are set.
    pub fn new(family: Family, size: u64) -> Result<Recipe, Error> {
        if size == 0 {
            return Err(Error::input("the size must be at least 1"));
        }
        if u128::from(size) > MOST_VERTICES || family.vertices(size) > MOST_VERTICES {
            return Err(Error::input(format!(
                "size {size} gives more than {MOST_VERTICES} vertices"
            )));
        }
        if matches!(family, Family::Clique | Family::CounterOrtl) && size > MOST_SUCCESSORS {
            return Err(too_many_successors());
        }
        let vertices = family.vertices(size) as u64;
        let priorities = Priorities::Below(8);
        Ok(Recipe { family, size, vertices, seed: 0, priorities, degrees: 2..=4 })
    }

    /// Sets the seed of a random game or a cycle.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Recipe {
        Recipe { seed, ..self }
    }

    /// Sets the priorities of a random game.
    pub fn with_priorities(self, priorities: Priorities) -> Result<Recipe, Error> {
        if priorities == Priorities::Below(0) {
            return Err(Error::input("a game needs at least one priority"));
        }
        Ok(Recipe { priorities, ..self })
    }

    /// Sets how many distinct successors a vertex of a random game has, as far as there are
    /// vertices to choose from.
    pub fn with_degrees(self, degrees: RangeInclusive<u64>) -> Result<Recipe, Error> {
        if *degrees.start() == 0 || degrees.is_empty() {
            return Err(Error::input("the least degree must lie between 1 and the greatest"));
        }
        if self.vertices.min(*degrees.end()) > MOST_SUCCESSORS {
            return Err(too_many_successors());
        }
        Ok(Recipe { degrees, ..self })
    }

    /// The number of vertices.
    pub fn vertices(&self) -> u64 {
        self.vertices
    }

    /// Writes the game as PGSolver text, to be read with max-parity. `out` should be buffered.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "parity {};", self.vertices - 1)?;
        let mut entries = EntryWriter::new(out);
        self.visit(&mut |id, priority, owner, successors| {
            entries.write([id, priority, owner], successors.iter().copied(), "")
        })
    }

    /// The game in memory, unless it has more edges than a [`Game`] can hold.
    pub fn game(&self) -> Result<Game, Error> {
        let mut builder = Builder::new();
        let mut add = |id, priority, owner, successors: &[u64]| {
            builder.vertex(id, priority, Player::favoured_by(owner), successors.iter().copied());
            Ok(())
        };
        self.visit(&mut add).map_err(Error::input)?;
        builder.finish(Conventions::default())
    }

    /// Lists the vertices in order, until `visit` fails.
    fn visit<'a>(&self, visit: &'a mut Visit<'a>) -> io::Result<()> {
        let sink = &mut Sink { next: 0, vertices: self.vertices, successors: Vec::new(), visit };
        let n = self.size;
        match self.family {
            Family::Random => random::game(self, sink),
            Family::Cycle => random::cycle(self, sink),
            Family::Chain => layers::chain(n, sink),
            Family::Ladder => layers::ladder(n, sink),
            Family::Clique => layers::clique(n, sink),
            Family::Nested => layers::nested(n, sink),
            Family::RecursiveLadder => layers::recursive_ladder(n, sink),
            Family::CounterM => layers::counter_m(n, sink),
            Family::CounterCore => layers::counter_core(n, sink),
            Family::CounterDp => layers::counter_dp(n, sink),
            Family::CounterRr => layers::counter_rr(n, sink),
            Family::CounterOrtl => layers::counter_ortl(n, sink),
            Family::TwoCounters => counters::two_counters(n, sink),
            Family::TwoCountersPlus => counters::two_counters_plus(n, sink),
        }
    }
}

fn too_many_successors() -> Error {
    Error::input(format!("a vertex would have more than {MOST_SUCCESSORS} successors"))
}
