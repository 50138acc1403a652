//! Reads a ledger from TOML. Each mistake is reported at its line and column.

mod keys;
mod part;
mod table;

pub(crate) use keys::{Keys, Setting};
pub(crate) use part::Draft;
pub(crate) use table::assertions;

use super::game::{DIALECTS, Dialect};
use super::ledger::{Ledger, LedgerClaim};
use crate::expression::Mistake;
use crate::{Error, Limits, files};
use std::collections::HashSet;
use std::path::Path;
use toml::de::DeTable;

const VERSION: u64 = 1;
const CLAIM_KEYS: &[&str] =
    &["name", "game", "statement", "citation", "lean", "known_false", "part"];

/// What reading a claim needs besides its keys.
pub(crate) struct LedgerReader<'a> {
    /// The folder that the ledger's file names are relative to.
    folder: &'a Path,
    pub limits: &'a Limits,
}

impl Ledger {
    /// Reads a ledger's file, and the games and tables that it names.
    pub(crate) fn read(path: &Path, limits: &Limits) -> Result<Ledger, Error> {
        let (text, folder) = (files::read_text(path, limits)?, path.parent());
        Ledger::parse(&text, &path.display().to_string(), folder.unwrap_or(path), limits)
    }

    /// Reads a ledger's text. `name` is for messages, and files are looked for in `folder`.
    pub(crate) fn parse(
        text: &str,
        name: &str,
        folder: &Path,
        limits: &Limits,
    ) -> Result<Ledger, Error> {
        let mut ledger = Ledger { name: name.into(), text: text.into(), claims: Vec::new() };
        ledger.claims =
            LedgerReader { folder, limits }.claims(text).map_err(|fault| ledger.locate(fault))?;
        Ok(ledger)
    }
}

/// Refuses a name that two claims share, in one ledger or in two.
pub(super) fn require_distinct_names(ledgers: &[Ledger]) -> Result<(), Error> {
    let mut seen = HashSet::new();
    for ledger in ledgers {
        if let Some(claim) = ledger.claims.iter().find(|claim| !seen.insert(&claim.name)) {
            let cause = format!("an earlier claim is also named {:?}", claim.name);
            return Err(ledger.locate(Mistake::new(claim.at, cause)));
        }
    }
    Ok(())
}

impl LedgerReader<'_> {
    /// Reads the file that a key names.
    pub(crate) fn file<T>(
        &self,
        name: Setting,
        read: impl FnOnce(&Path, &Limits) -> Result<T, Error>,
    ) -> Result<T, Mistake> {
        read(&self.folder.join(name.text()?), self.limits).map_err(|error| name.cites(error))
    }

    fn claims(&self, text: &str) -> Result<Vec<LedgerClaim>, Mistake> {
        let document = DeTable::parse(text).map_err(|error| {
            let at = error.span().map_or(0, |span| span.start);
            let cause = match text.get(at..).and_then(|rest| rest.chars().next()) {
                Some('“' | '”' | '‘' | '’') => "TOML needs straight quotes",
                Some('\u{a0}') => "TOML needs a plain space here, not a no-break space",
                _ if text.starts_with("```") => "a ledger is plain TOML, with no Markdown fence",
                _ => error.message(),
            };
            Mistake::new(at, cause)
        })?;
        let keys = Keys::new(document.get_ref(), 0, text);
        keys.allow(&[&["claim", "version"]], "a ledger")?;
        if let Some(version) = keys.get("version")
            && version.number()? != VERSION
        {
            return Err(version.fault(format!("this program reads ledgers of version {VERSION}")));
        }
        let tables = keys.get("claim").map(|claims| claims.items()).unwrap_or_default();
        if tables.is_empty() {
            return Err(Mistake::new(0, "there is no claim; each starts with the line [[claim]]"));
        }
        tables.into_iter().map(|table| self.claim(&table.table("[[claim]]")?)).collect()
    }

    fn claim(&self, keys: &Keys) -> Result<LedgerClaim, Mistake> {
        let all_keys = DIALECTS.map(|game| game.keys).concat();
        keys.allow(&[CLAIM_KEYS, part::KEYS, &all_keys], "a claim")?;
        let (name, game) = (keys.require("name")?, keys.require("game")?);
        if name.text()?.trim().is_empty() {
            return Err(name.needs("a name that is not blank"));
        }
        let spelt = game.text()?.trim();
        let named = |known: &&Dialect| {
            [known.name, known.title].iter().any(|n| n.eq_ignore_ascii_case(spelt))
        };
        let game =
            DIALECTS.into_iter().find(named).ok_or(game.needs("sylver, parity or domineering"))?;
        let place = format!("a {} claim", game.name);
        keys.allow(&[CLAIM_KEYS, part::KEYS, game.keys], &place)?;

        let prose = |key| {
            Ok(keys.text(key)?.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")))
        };
        let mut claim = LedgerClaim {
            at: name.at,
            name: name.text()?.into(),
            game,
            statement: prose("statement")?,
            citation: prose("citation")?,
            lean: prose("lean")?,
            known_false: keys.flag("known_false")?,
            wording: Vec::new(),
            parts: Vec::new(),
            ignored_columns: Vec::new(),
        };
        let parts = keys.get("part").map(|parts| parts.items()).unwrap_or_default();
        if parts.is_empty() {
            self.add_part(&mut claim, keys)?;
        }
        for part in parts {
            let own = part.table("[[claim.part]]")?;
            own.allow(&[part::KEYS, game.keys], &format!("a part of {place}"))?;
            let settings = [&keys.settings[..], &own.settings].concat();
            self.add_part(&mut claim, &Keys { at: own.at, settings })?;
        }
        Ok(claim)
    }
}
