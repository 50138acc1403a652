//! Reads a ledger from TOML. Each mistake is reported at its line and column.

mod keys;
mod part;
mod table;

use super::ledger::{Claim, Game, Ledger};
use crate::expression::Mistake;
use crate::{Error, Limits, files};
use keys::Keys;
use std::collections::HashSet;
use std::path::Path;
use toml::de::DeTable;

const VERSION: u64 = 1;
const CLAIM_KEYS: &[&str] =
    &["name", "game", "statement", "citation", "lean", "known_false", "part"];

/// What reading a claim needs besides its keys.
struct Reader<'a> {
    /// The folder that the ledger's file names are relative to.
    folder: &'a Path,
    limits: &'a Limits,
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
            Reader { folder, limits }.claims(text).map_err(|fault| ledger.locate(fault))?;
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

impl Reader<'_> {
    fn claims(&self, text: &str) -> Result<Vec<Claim>, Mistake> {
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

    fn claim(&self, keys: &Keys) -> Result<Claim, Mistake> {
        let all_keys = Game::ALL.map(part::keys_of).concat();
        keys.allow(&[CLAIM_KEYS, part::KEYS, &all_keys], "a claim")?;
        let (name, game) = (keys.require("name")?, keys.require("game")?);
        if name.text()?.trim().is_empty() {
            return Err(name.needs("a name that is not blank"));
        }
        let spelt = game.text()?.trim();
        let named = |known: &Game| {
            [known.name(), known.title()].iter().any(|n| n.eq_ignore_ascii_case(spelt))
        };
        let game =
            Game::ALL.into_iter().find(named).ok_or(game.needs("sylver, parity or domineering"))?;
        let place = format!("a {} claim", game.name());
        keys.allow(&[CLAIM_KEYS, part::KEYS, part::keys_of(game)], &place)?;

        let prose = |key| {
            Ok(keys.text(key)?.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")))
        };
        let mut claim = Claim {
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
            own.allow(&[part::KEYS, part::keys_of(game)], &format!("a part of {place}"))?;
            let entries = [&keys.entries[..], &own.entries].concat();
            self.add_part(&mut claim, &Keys { at: own.at, entries })?;
        }
        Ok(claim)
    }
}
