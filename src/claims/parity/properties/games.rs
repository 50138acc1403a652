//! The games that a property is tested on, smallest first.

use crate::parity::{Game, Player};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::fmt;

/// The most vertices of a seeded game. Every set of vertices and every strategy is tried.
pub(super) const LARGEST: usize = 7;

/// Every game up to a size, and some seeded larger ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GameRange {
    vertices: u64,
    /// Priorities lie below this.
    priorities: u64,
    seeded: u64,
    seed: u64,
}

impl Default for GameRange {
    fn default() -> GameRange {
        GameRange { vertices: 3, priorities: 3, seeded: 200, seed: 1 }
    }
}

impl GameRange {
    pub(crate) const KEYS: [&str; 4] = ["vertices", "priorities", "seeded", "seed"];

    pub(crate) fn set(&mut self, key: &str, value: u64) -> Result<(), String> {
        let (field, least, most) = match key {
            "vertices" => (&mut self.vertices, 1, 4),
            "priorities" => (&mut self.priorities, 1, 8),
            "seeded" => (&mut self.seeded, 0, 100_000_000),
            _ => (&mut self.seed, 0, u64::MAX),
        };
        *field = value;
        let fits = (least..=most).contains(&value);
        fits.then_some(()).ok_or_else(|| format!("`{key}` lies between {least} and {most}"))
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Game> {
        let every = (1..=self.vertices as u32).flat_map(move |size| {
            let successor_sets = (1 << size) - 1;
            let kinds = 2 * self.priorities * successor_sets;
            (0..kinds.pow(size)).map(move |number| {
                game((0..size).map(|vertex| {
                    let kind = number / kinds.pow(vertex) % kinds;
                    (kind % 2 == 1, kind / 2 % self.priorities, 1 + kind / 2 / self.priorities)
                }))
            })
        });
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let sizes = LARGEST as u64 - self.vertices;
        let seeded = (0..self.seeded).map(move |number| {
            let size = self.vertices + 1 + number * sizes / self.seeded;
            game((0..size).map(|_| {
                let edges = random.random_range(1..=3u32);
                let successors =
                    (0..edges).fold(0, |set, _| set | 1 << random.random_range(0..size));
                (random.random(), random.random_range(0..2 * size), successors)
            }))
        });
        every.chain(seeded)
    }
}

/// From each vertex's owner (true for Odd), priority and bit set of successors.
fn game(vertices: impl Iterator<Item = (bool, u64, u64)>) -> Game {
    let mut game = Game::default();
    for (id, (odd, priority, successors)) in (0..).zip(vertices) {
        game.ids.push(id);
        game.owners.push(if odd { Player::Odd } else { Player::Even });
        game.priorities.push(priority);
        game.successors.extend((0..LARGEST as u32).filter(|vertex| successors >> vertex & 1 == 1));
        game.ends.push(game.successors.len() as u32);
    }
    game
}

impl fmt::Display for GameRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let GameRange { vertices, priorities, seeded, seed } = self;
        write!(f, "all games of up to {vertices} vertices with priorities below {priorities}")?;
        match seeded {
            0 => Ok(()),
            _ => write!(f, ", and {seeded} of up to {LARGEST} vertices from seed {seed}"),
        }
    }
}
