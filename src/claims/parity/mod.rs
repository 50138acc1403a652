//! What ledgers can say of parity games: of one game, or of all.

mod functions;
mod properties;

pub(crate) use properties::{GameRange, Property, PropertyTrial};

use super::game::Dialect;
use super::ledger::{LedgerClaim, Part, Wording};
use super::read::{Draft, Keys, Setting};
use crate::evidence::parity::NamedGame;
use crate::expression::{Mistake, Snippet, Syntax};
use crate::parity::{self, Conventions};

pub(super) static DIALECT: Dialect = Dialect {
    name: "parity",
    title: "Parity games",
    keys: &["file", "pgsolver", "min_parity", "dead_ends", "ignore_header", "property", "games"],
    functions: functions::FUNCTIONS,
    subject: "start",
    define,
    stated,
    table: None,
};

fn define(draft: &mut Draft, setting: Setting) -> Result<(), Mistake> {
    let Draft { keys, reader, .. } = *draft;
    if keys.get("file").or(keys.get("pgsolver")).is_none() {
        return Err(Mistake::new(keys.at, "a parity claim needs `file`, `pgsolver` or `property`"));
    }
    let game = match setting.key {
        "file" | "pgsolver" if draft.part.game.is_some() => {
            return Err(Mistake::new(setting.at, "this claim has a game already"));
        }
        "file" => {
            let conventions = conventions(keys)?;
            reader.file(setting, |path, limits| parity::read(path, conventions, limits))?
        }
        "pgsolver" => parity::parse(setting.text()?, conventions(keys)?, reader.limits)
            .map_err(|error| setting.cites(error))?,
        _ => return Ok(()),
    };
    draft.part.game = Some(NamedGame::new(game).map_err(|error| setting.cites(error))?);
    draft.definitions.push(format!("the game {}", setting.snippet()?.line()));
    draft.subject = Some(DIALECT.subject.into());
    Ok(())
}

fn conventions(keys: &Keys) -> Result<Conventions, Mistake> {
    if let Some(dead_ends) = keys.get("dead_ends")
        && !dead_ends.text()?.eq_ignore_ascii_case("lose")
    {
        return Err(dead_ends.needs("\"lose\""));
    }
    Ok(Conventions {
        min_parity: keys.flag("min_parity")?,
        dead_ends_lose: keys.get("dead_ends").is_some(),
        ignore_header: keys.flag("ignore_header")?,
    })
}

fn stated(setting: Setting, snippet: &Snippet) -> Result<(&'static str, Syntax), Mistake> {
    let player = Some(snippet.text.trim().to_lowercase()).filter(|p| p == "even" || p == "odd");
    Ok(("winner", setting.word_or_expression(player, "even or odd")?))
}

pub(super) fn add_property(
    claim: &mut LedgerClaim,
    name: Setting,
    keys: &Keys,
) -> Result<(), Mistake> {
    let property = properties::named(name.text()?).map_err(|cause| name.fault(cause))?;
    let usual = games(keys.all("games"), GameRange::default())?;
    let ranges = [usual, games(keys.all("deep"), usual)?];
    let formula = format!("property {}", property.name);
    claim.wording.push(Wording { formula, ranges: ranges.map(|games| games.to_string()) });
    claim.parts.push(Part { at: keys.at, property: Some((property, ranges)), ..Part::default() });
    Ok(())
}

fn games<'a>(
    tables: impl Iterator<Item = Setting<'a>>,
    mut games: GameRange,
) -> Result<GameRange, Mistake> {
    for table in tables {
        let keys = table.table("{ vertices = 3, priorities = 3, seeded = 200 }")?;
        keys.allow(&[&GameRange::KEYS], "a range of games")?;
        for setting in keys.settings {
            games.set(setting.key, setting.number()?).map_err(|cause| setting.fault(cause))?;
        }
    }
    Ok(games)
}
