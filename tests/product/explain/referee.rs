//! The rules of the three games, from their definitions. A referee shares nothing with the product.

use std::collections::BTreeSet;

/// A vertex of a max-parity game: its priority, whether Odd owns it, and its successors.
pub type Vertex = (u64, bool, Vec<usize>);

#[derive(Clone, Debug)]
pub enum Game {
    Parity(Vec<Vertex>),
    /// The numbers named so far.
    Sylver(Vec<usize>),
    /// The free cells.
    Domineering(BTreeSet<(i64, i64)>),
}

/// The referee of Sylver Coinage looks at numbers below this.
const HORIZON: usize = 3000;

pub struct Referee {
    game: Game,
    /// Whether the reader is Odd, or Left.
    reader: bool,
    /// The vertices visited.
    path: Vec<usize>,
    /// Whether the reader made the latest move.
    last: Option<bool>,
}

impl Referee {
    /// `sides` is the sentence in which the product says who plays what, and from where.
    pub fn new(game: &Game, sides: &str) -> Referee {
        let sides = sides.replace('\n', " ");
        let reader = sides.contains("You are Odd") || sides.contains("You are Left");
        let start = sides.split_once("from vertex ").map(|(_, rest)| {
            rest.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap()
        });
        let last = (start.is_none()).then(|| !sides.contains("You move first"));
        Referee { game: game.clone(), reader, path: start.into_iter().collect(), last }
    }

    pub fn reader_moves(&self) -> bool {
        match &self.game {
            Game::Parity(vertices) => vertices[*self.path.last().unwrap()].1 == self.reader,
            _ => self.last == Some(false),
        }
    }

    /// The cell below or to the left, which a domino named by this cell also covers.
    fn mate(&self, (x, y): (i64, i64)) -> (i64, i64) {
        if self.reader_moves() == self.reader { (x, y - 1) } else { (x - 1, y) }
    }

    pub fn legal(&self) -> Vec<String> {
        match &self.game {
            Game::Parity(vertices) => {
                vertices[*self.path.last().unwrap()].2.iter().map(usize::to_string).collect()
            }
            Game::Sylver(named) => {
                let mut is_sum = vec![true];
                for n in 1..HORIZON {
                    is_sum.push(named.iter().any(|&k| k <= n && is_sum[n - k]));
                }
                (1..HORIZON).filter(|&n| !is_sum[n]).map(|n| n.to_string()).collect()
            }
            Game::Domineering(cells) => {
                let open = cells.iter().filter(|&&cell| cells.contains(&self.mate(cell)));
                open.map(|(x, y)| format!("({x},{y})")).collect()
            }
        }
    }

    /// Makes a move, which must be legal and in turn.
    #[track_caller]
    pub fn play(&mut self, by_reader: bool, played: &str) {
        assert_eq!(self.reader_won(), None, "{played} comes after the end");
        assert_eq!(self.reader_moves(), by_reader, "{played} is out of turn in {:?}", self.game);
        assert!(self.legal().iter().any(|m| m == played), "{played} is illegal in {:?}", self.game);
        let numbers: Vec<i64> =
            played.trim_matches(['(', ')']).split(',').map(|n| n.parse().unwrap()).collect();
        let cell = (numbers[0], numbers[numbers.len() - 1]);
        let mate = self.mate(cell);
        match &mut self.game {
            Game::Parity(_) => self.path.push(numbers[0] as usize),
            Game::Sylver(named) => named.push(numbers[0] as usize),
            Game::Domineering(cells) => cells.retain(|c| ![cell, mate].contains(c)),
        }
        self.last = Some(by_reader);
    }

    /// Whether the reader has won, if the game is over.
    pub fn reader_won(&self) -> Option<bool> {
        match &self.game {
            Game::Parity(vertices) if !self.legal().is_empty() => {
                let (here, before) = self.path.split_last().unwrap();
                let cycle = &before[before.iter().position(|v| v == here)?..];
                let top = cycle.iter().map(|&v| vertices[v].0).max().unwrap();
                Some((top % 2 == 1) == self.reader)
            }
            Game::Sylver(named) if named.contains(&1) => Some(self.reader_moves()),
            Game::Sylver(_) => (self.legal() == ["1"]).then(|| !self.reader_moves()),
            _ => self.legal().is_empty().then(|| !self.reader_moves()),
        }
    }
}

impl Game {
    /// The cells of a board that is drawn as rows joined by `|`.
    pub fn board(rows: &str) -> Game {
        let rows = (0..).zip(rows.rsplit('|'));
        let cells =
            rows.flat_map(|(y, row)| row.match_indices('.').map(move |(x, _)| (x as i64, y)));
        Game::Domineering(cells.collect())
    }

    /// The game as a file, or as an argument.
    pub fn text(&self) -> String {
        fn joined(items: impl Iterator<Item = impl ToString>) -> String {
            items.map(|item| item.to_string()).collect::<Vec<_>>().join(",")
        }
        match self {
            Game::Parity(vertices) => {
                let line = |(id, (priority, odd, next)): (usize, &Vertex)| {
                    format!("{id} {priority} {} {};\n", u8::from(*odd), joined(next.iter()))
                };
                vertices.iter().enumerate().map(line).collect()
            }
            Game::Sylver(named) => joined(named.iter()),
            Game::Domineering(cells) => joined(cells.iter().map(|(x, y)| format!("({x},{y})"))),
        }
    }
}
