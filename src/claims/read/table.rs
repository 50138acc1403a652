//! A claim that names a table. Each row becomes a part, whose conditions say what the row says.

use super::Reader;
use super::keys::{Entry, Keys};
use crate::Error;
use crate::audit::table::{self, Layout, Row, Table};
use crate::audit::{DomineeringRow, SylverRow};
use crate::claims::language::{Datum, Names};
use crate::claims::ledger::{Claim, Game, Part, Wording};
use crate::expression::{Mistake, Snippet, Syntax};
use crate::sylver::Outcome;
use std::path::Path;

impl Reader<'_> {
    pub(super) fn add_table(
        &self,
        claim: &mut Claim,
        entry: Entry,
        keys: &Keys,
    ) -> Result<(), Mistake> {
        let layout = layout(keys)?;
        let path = self.folder.join(entry.text()?);
        let rows = match claim.game {
            Game::Sylver => self.rows(&path, &layout, sylver),
            _ => self.rows(&path, &layout, domineering),
        };
        let Table { rows, ignored } = rows.map_err(|error| entry.cites(error))?;
        claim.ignored_columns.extend(ignored);
        for (line, conditions) in rows {
            let mut names = Names::new(claim.game);
            let term = |text: &String| {
                names.condition(&Syntax::expression(&Snippet::new(text, "", entry.at))?)
            };
            let conclusions = conditions.iter().map(term).collect::<Result<_, _>>()?;
            claim.parts.push(Part {
                at: entry.at,
                conclusions,
                line: Some(line),
                ..Part::default()
            });
        }
        let formula = format!("each row of {}", entry.text()?);
        claim.wording.push(Wording { formula, ranges: Default::default() });
        Ok(())
    }

    fn rows<R: Row>(
        &self,
        path: &Path,
        layout: &Layout,
        says: fn(&R) -> Vec<String>,
    ) -> Result<Table<Vec<String>>, Error> {
        let table = table::read::<R>(path, layout, self.limits)?;
        let rows = table.rows.iter().map(|(line, row)| (*line, says(row))).collect();
        Ok(Table { rows, ignored: table.ignored })
    }
}

/// The roles under `columns`, each with a header or a number. `ignore` may have a list of them.
fn layout(keys: &Keys) -> Result<Layout, Mistake> {
    let mut layout = Layout::default();
    for table in keys.all("columns") {
        let roles = table.table("{ outcome = \"Class\" }")?.entries;
        for column in roles.into_iter().flat_map(Entry::items) {
            layout.columns.push((column.key.into(), column.snippet()?.text));
        }
    }
    Ok(layout)
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("{{{}}}", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

/// Asks for no more than the row says, since a full list of moves can be far out of reach.
fn sylver(SylverRow { position, claim, .. }: &SylverRow) -> Vec<String> {
    let position = list(position.generators());
    let shown_by_a_move = claim.outcome == Some(Outcome::N) && !claim.moves.is_empty();
    let outcome = claim.outcome.filter(|_| !shown_by_a_move);
    let mut conditions = Vec::from_iter(outcome.map(|outcome| format!("{outcome:?}({position})")));
    let wins = |number| format!("legal({position}, {number}) and P(insert({position}, {number}))");
    match claim.complete {
        true if outcome == Some(Outcome::P) && claim.moves.is_empty() => {}
        true => conditions.push(format!("winning_moves({position}) == {}", list(&claim.moves))),
        false => conditions.extend(claim.moves.iter().map(wins)),
    }
    conditions
}

fn domineering(DomineeringRow { board, claim, .. }: &DomineeringRow) -> Vec<String> {
    let board = list(board.cells().iter().copied().map(Datum::Cell));
    let value = claim.value.as_ref().map(|value| format!("value({board}) == '{value}'"));
    let heat = claim.temperature.map(|heat| format!("temperature(value({board})) == '{heat}'"));
    let outcome = claim.outcome.map(|outcome| format!("outcome({board}) == {outcome}"));
    let mean = claim.mean.map(|mean| format!("mean(value({board})) == '{mean}'"));
    [value, heat, mean, outcome].into_iter().flatten().collect()
}
