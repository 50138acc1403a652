//! The ledgers that are built into the program.

use super::ledger::{Ledger, LedgerClaim};
use crate::Limits;
use std::path::Path;
use std::sync::LazyLock;

const TEXTS: [(&str, &str); 3] = [
    ("claims/sylver.toml", include_str!("../../claims/sylver.toml")),
    ("claims/parity.toml", include_str!("../../claims/parity.toml")),
    ("claims/domineering.toml", include_str!("../../claims/domineering.toml")),
];

static LEDGERS: LazyLock<Vec<Ledger>> = LazyLock::new(|| {
    let parse = |(name, text)| Ledger::parse(text, name, Path::new(""), &Limits::default());
    TEXTS.map(|ledger| parse(ledger).unwrap_or_else(|error| panic!("{error}"))).into()
});

/// One ledger for each game, with every theorem that the manual documents.
pub(crate) fn ledgers() -> &'static [Ledger] {
    &LEDGERS
}

pub(super) fn includes(ledger: &Ledger) -> bool {
    TEXTS.iter().any(|(_, text)| *text == ledger.text)
}

/// Whether a shipped claim names the same Lean theorem and says the same, in formulas and in
/// words. Only the shipped claims have been set beside their theorems.
pub(super) fn proves(claim: &LedgerClaim) -> bool {
    ledgers().iter().flat_map(|ledger| &ledger.claims).any(|shipped| {
        (shipped.game, &shipped.lean, &shipped.wording) == (claim.game, &claim.lean, &claim.wording)
            && (claim.statement.is_none() || claim.statement == shipped.statement)
    })
}
