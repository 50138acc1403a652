//! Solutions as Oink and PGSolver write them: `paritysol N;`, then `id winner [successor];`.

use super::printout;
use super::scanner::Scanner;
use crate::parity::{Game, Solution};
use crate::{Error, Limits, files};
use std::io::{self, Write};
use std::path::Path;

impl Solution {
    /// Reads a `paritysol` file, compressed or not, or standard input for `-`.
    pub fn read(path: &Path, game: &Game, limits: &Limits) -> Result<Solution, Error> {
        let text = files::read_text(path, limits)?;
        Solution::parse(&text, game).map_err(|error| error.within(path.display()))
    }

    /// Reads `paritysol` text, or what PGSolver or Oink prints on the screen. Entries may be missing
    /// or in any order, and the header's number is ignored. An entry that is repeated, or is for no
    /// vertex of the game, is an error.
    pub fn parse(text: &str, game: &Game) -> Result<Solution, Error> {
        let vertices = game.ids.len();
        let mut solution = Solution { winners: vec![None; vertices], moves: vec![None; vertices] };
        let mut scanner = Scanner::new(text);
        let first = scanner.at;
        if scanner.peek().is_none() {
            return Err(scanner.error(0, None, "the file is empty"));
        } else if scanner.keyword("parity") {
            return Err(scanner.error(first, None, "this is a game, where a solution is expected"));
        } else if scanner.keyword("paritysol") {
            // Some versions of PGSolver write no number.
            if !scanner.take(b';') && !scanner.has_left_line_of(first) {
                scanner.at = first;
                scanner.setting("paritysol")?;
            }
        } else if printout::read(text, game, &mut solution)? {
            return Ok(solution);
        }
        solution.read_entries(&mut scanner, game).map(|()| solution)
    }

    /// As in Oink, a line end will do for a semicolon. A last entry with neither may have lost
    /// digits, so it is read only after a line that had no semicolon either.
    fn read_entries(&mut self, scanner: &mut Scanner, game: &Game) -> Result<(), Error> {
        let mut bare = false;
        while scanner.peek().is_some() {
            let (at, id) = (scanner.at, scanner.number(None, "vertex id")?);
            let (mut last, winner) = (scanner.at, scanner.player(id, "winner")?);
            let v = self.give(game, id, winner).map_err(|cause| scanner.error(at, None, cause))?;
            if !matches!(scanner.peek(), None | Some(b';')) && !scanner.has_left_line_of(last) {
                last = scanner.at;
                // Solvers keep -1 for "no move", and some print it.
                match scanner.rest().strip_prefix("-1") {
                    Some(rest) if !rest.starts_with(|c: char| c.is_ascii_digit()) => {
                        scanner.pass(2)
                    }
                    _ => self.moves[v] = Some(scanner.number(Some(id), "move")?),
                }
            }
            bare = match scanner.peek() {
                Some(b';') => false,
                None if bare => true,
                _ => scanner.has_left_line_of(last),
            };
            if !bare {
                scanner.semicolon(Some(id))?;
            }
        }
        Ok(())
    }

    /// Writes `paritysol` text. The header has the game's highest id, by which PGSolver sizes its
    /// tables. Oink skips the header.
    pub fn write(&self, game: &Game, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "paritysol {};", game.ids.last().unwrap_or(&0))?;
        for ((id, winner), next) in game.ids.iter().zip(&self.winners).zip(&self.moves) {
            match (winner, next) {
                (Some(winner), Some(next)) => writeln!(out, "{id} {} {next};", *winner as u8)?,
                (Some(winner), None) => writeln!(out, "{id} {};", *winner as u8)?,
                (None, _) => {}
            }
        }
        Ok(())
    }
}
