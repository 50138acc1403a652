//! Solutions as PGSolver and `oink -p` print them on the screen, among their other messages.

use super::scanner::Scanner;
use crate::Error;
use crate::parity::{Game, Player, Solution};

/// The part of a solution that is being read.
struct ClaimedRegion<'a> {
    player: Player,
    game: &'a Game,
    solution: &'a mut Solution,
}

/// Adds what a printout says to a solution. Says whether the text is a printout.
pub(super) fn read(text: &str, game: &Game, solution: &mut Solution) -> Result<bool, Error> {
    let mut found = false;
    for player in [Player::Even, Player::Odd] {
        let mut claimed = ClaimedRegion { player, game, solution };
        let heading = format!("Player {} wins from nodes:", player as u8);
        for scanner in after_each(text, &heading) {
            found = true;
            claimed.pgsolver(scanner)?;
        }
        for scanner in after_each(text, &format!("won by {}", player.name())) {
            found = true;
            claimed.oink(scanner)?;
        }
    }
    Ok(found)
}

/// A scanner that stands after a heading, for each line that begins with it.
fn after_each<'a>(text: &'a str, heading: &str) -> Vec<Scanner<'a>> {
    let is_printed = |at: &usize| {
        let before = text[..*at].rsplit(['\n', '\r']).next().unwrap_or_default().trim();
        // Oink's lines begin with the time in square brackets.
        before.is_empty() || before.starts_with('[') && before.ends_with(']')
    };
    let scanner = |at: usize| {
        let mut scanner = Scanner::new(text);
        scanner.at = at;
        scanner.pass(heading.len());
        scanner
    };
    text.match_indices(heading).map(|(at, _)| at).filter(is_printed).map(scanner).collect()
}

impl ClaimedRegion<'_> {
    /// `{3, 1, 0} with strategy [1->0]`
    fn pgsolver(&mut self, mut scanner: Scanner) -> Result<(), Error> {
        list(&mut scanner, *b"{}", |scanner| self.vertex(scanner))?;
        if !(scanner.keyword("with") && scanner.keyword("strategy")) {
            return Ok(());
        }
        list(&mut scanner, *b"[]", |scanner| {
            let (at, id) = (scanner.at, scanner.number(None, "vertex id")?);
            if !(scanner.take(b'-') && scanner.take(b'>')) {
                return Err(scanner.unexpected(Some(id), "`->`"));
            }
            let own = self
                .game
                .index_of(id)
                .filter(|&v| self.solution.winners[v as usize] == Some(self.player));
            let outside =
                || scanner.error(at, Some(id), "it has a move, but is not in this region");
            let v = own.ok_or_else(outside)? as usize;
            match self.solution.moves[v].replace(scanner.number(Some(id), "move")?) {
                Some(_) => Err(scanner.error(at, Some(id), "it has two moves")),
                None => Ok(()),
            }
        })
    }

    /// `: 0/2 1/1`, each an id and its priority, which Oink may have renumbered. There are no moves.
    fn oink(&mut self, mut scanner: Scanner) -> Result<(), Error> {
        let line = scanner.at;
        if !self.game.names.is_empty() {
            let cause = "Oink prints a named vertex by its name; give Oink a file for its solution";
            return Err(scanner.error(line, None, cause));
        }
        scanner.take(b':');
        let mut last = line;
        while scanner.peek().is_some() && !scanner.has_left_line_of(last) {
            last = scanner.at;
            self.vertex(&mut scanner)?;
            if scanner.take(b'/') {
                scanner.number(None, "priority")?;
            }
        }
        Ok(())
    }

    fn vertex(&mut self, scanner: &mut Scanner) -> Result<(), Error> {
        let (at, id) = (scanner.at, scanner.number(None, "vertex id")?);
        self.solution
            .give(self.game, id, self.player)
            .map(drop)
            .map_err(|cause| scanner.error(at, None, cause))
    }
}

/// Reads items between brackets, with commas between them.
fn list(
    scanner: &mut Scanner,
    [open, close]: [u8; 2],
    mut item: impl FnMut(&mut Scanner) -> Result<(), Error>,
) -> Result<(), Error> {
    if !scanner.take(open) {
        return Err(scanner.unexpected(None, &format!("`{}`", char::from(open))));
    }
    while !scanner.take(close) {
        item(scanner)?;
        scanner.take(b',');
    }
    Ok(())
}
