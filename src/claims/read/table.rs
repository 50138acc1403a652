//! A claim that names a table. Each row becomes a part, which the audit's judge decides.

use super::{Keys, LedgerReader, Setting};
use crate::audit::Checkable;
use crate::audit::table::{self, ColumnChoices, ResultTable, Row};
use crate::claims::game::CheckableTable;
use crate::claims::ledger::{LedgerClaim, Part, Wording};
use crate::expression::Mistake;
use crate::{Error, Limits};
use std::path::Path;
use std::sync::Arc;

impl LedgerReader<'_> {
    pub(super) fn add_table(
        &self,
        claim: &mut LedgerClaim,
        file: Setting,
        keys: &Keys,
    ) -> Result<(), Mistake> {
        let read = claim.game.table.expect("only a game with tables has the key");
        let choices = choices(keys)?;
        let table = self.file(file, |path, limits| read(path, &choices, limits))?;
        let part = |row| Part { at: file.at, row: Some(row), ..Part::default() };
        claim.parts.extend(table.rows.into_iter().map(part));
        claim.ignored_columns.extend(table.ignored);
        let formula = format!("each row of {}", file.text()?);
        claim.wording.push(Wording { formula, ranges: Default::default() });
        Ok(())
    }
}

pub(crate) fn assertions<R: Row + 'static>(
    path: &Path,
    choices: &ColumnChoices,
    limits: &Limits,
) -> Result<CheckableTable, Error> {
    let ResultTable { rows, ignored } = table::read::<R>(path, choices, limits)?;
    let rows = rows.into_iter().map(|(line, row)| (line, Arc::new(row) as Arc<dyn Checkable>));
    Ok(ResultTable { rows: rows.collect(), ignored })
}

/// The roles under `columns`, each with a header or a number. `ignore` may have a list of them.
fn choices(keys: &Keys) -> Result<ColumnChoices, Mistake> {
    let mut choices = ColumnChoices::default();
    for table in keys.all("columns") {
        let roles = table.table("{ outcome = \"Class\" }")?.settings;
        for column in roles.into_iter().flat_map(Setting::items) {
            choices.columns.push((column.key.into(), column.snippet()?.text));
        }
    }
    Ok(choices)
}
