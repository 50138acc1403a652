//! Rectangles of one breadth and every length, such as `3 x n`.

use super::{Board, Player};
use crate::Error;
use std::fmt;

/// The rectangles of one breadth whose length is `step * n`, for n = 1, 2, …
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Family {
    /// The player whose dominoes lie along the length: Right in `3 x n`, and Left in `n x 3`.
    pub along: Player,
    /// The rows of `3 x n`, or the columns of `n x 3`.
    pub breadth: u16,
    /// The 2 of `6 x 2n`.
    pub step: u16,
}

impl Family {
    /// Reads rows by columns, one of which is a number and the other a letter or a multiple of
    /// one: `3 x n`, `n x 3`, `6 x 2n` or `6 x 2*n`.
    pub fn parse(text: &str) -> Result<Family, Error> {
        let tidy = String::from_iter(text.split_whitespace()).to_lowercase();
        let positive = |digits: &str| digits.parse().ok().filter(|&number: &u16| number > 0);
        let family = |along, breadth, length: &str| {
            let factor = length.strip_suffix(|c: char| c.is_ascii_alphabetic())?;
            let factor = if factor.is_empty() { "1" } else { factor.trim_end_matches('*') };
            Some(Family { along, breadth: positive(breadth)?, step: positive(factor)? })
        };
        let read = tidy.split_once(['x', '×']).and_then(|(rows, columns)| {
            family(Player::Right, rows, columns).or(family(Player::Left, columns, rows))
        });
        read.ok_or_else(|| {
            Error::input(format!(
                "{text:?} is no family; write rows by columns, as in '3 x n', 'n x 3' or '6 x 2n', \
                 with numbers from 1 to 65535"
            ))
        })
    }

    /// The rectangle for one n.
    pub fn member(self, n: u32) -> Result<Board, Error> {
        let (breadth, length) = (self.breadth.into(), u64::from(self.step) * u64::from(n));
        match self.along {
            Player::Right => Board::rectangle(breadth, length),
            Player::Left => Board::rectangle(length, breadth),
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = if self.step == 1 { "n".into() } else { format!("{}n", self.step) };
        match self.along {
            Player::Right => write!(f, "{} x {length}", self.breadth),
            Player::Left => write!(f, "{length} x {}", self.breadth),
        }
    }
}
