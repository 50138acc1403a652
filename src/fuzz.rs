//! Ways into the parsers that have no public face, for the targets in `fuzz/`. Not part of the API.

use crate::audit::table::{self, ColumnChoices};
use crate::audit::{BoardRow, PositionRow};
use crate::claims::{self, Ledger};
use crate::{Limits, files};

/// Reads bytes as a table of each game.
pub fn table(bytes: &[u8]) {
    let text = files::decode_text(bytes);
    drop(table::parse::<PositionRow>(&text, &ColumnChoices::default()));
    drop(table::parse::<BoardRow>(&text, &ColumnChoices::default()));
}

/// Reads a ledger and evaluates its expressions. One that may name a file is passed over.
pub fn ledger(text: &str, limits: &Limits) {
    if ["file", "table", "\\"].iter().any(|word| text.to_lowercase().contains(word)) {
        return;
    }
    if let Ok(ledger) = Ledger::parse(text, "ledger", "".as_ref(), limits) {
        drop(claims::expand(&[ledger], false, limits));
    }
}
