//! Reads one part of a claim: its parameters, its subject, its hypotheses and its conclusions.
//!
//! The keys `expect`, `winning_moves` and `value` are short for conditions under `holds`.

use super::Reader;
use super::keys::{Entry, Keys};
use crate::claims::evidence::name_of as name_of_game;
use crate::claims::language::{Names, read_board, read_value};
use crate::claims::ledger::{Arena, Claim, Game, Parameter, Part, Wording};
use crate::claims::properties::{self, Games};
use crate::expression::{Mistake, Snippet, Syntax, is_name};
use crate::{files, parity};

pub(super) const KEYS: &[&str] = &["for", "deep", "let", "where", "holds", "expect", "witness"];
/// Each parameter is one level of recursion in expanding a claim.
const MAX_PARAMETERS: usize = 32;

/// The keys that only the claims of one game may have.
pub(super) fn keys_of(game: Game) -> &'static [&'static str] {
    match game {
        Game::Sylver => &["position", "winning_moves", "explicit", "table", "columns"],
        Game::Parity => {
            &["file", "pgsolver", "min_parity", "dead_ends", "ignore_header", "property", "games"]
        }
        Game::Domineering => &["board", "file", "value", "table", "columns"],
    }
}

/// A part as it is being read, with the text of each of its pieces.
struct Draft {
    game: Game,
    names: Names,
    part: Part,
    definitions: Vec<String>,
    ranges: [Vec<String>; 2],
    hypotheses: Vec<String>,
    conclusions: Vec<String>,
    /// The position or board, as written.
    subject: Option<String>,
}

impl Reader<'_> {
    pub(super) fn add_part(&self, claim: &mut Claim, keys: &Keys) -> Result<(), Mistake> {
        if let Some(entry) = keys.get("table") {
            alone(keys, "table", &["columns"])?;
            return self.add_table(claim, entry, keys);
        }
        if let Some(entry) = keys.get("property") {
            alone(keys, "property", &["games", "deep"])?;
            return add_property(claim, entry, keys);
        }
        if let Some(columns) = keys.get("columns") {
            return Err(Mistake::new(columns.at, "`columns` describes a `table`"));
        }
        if let Some(games) = keys.get("games") {
            return Err(Mistake::new(games.at, "`games` is the range of a `property`"));
        }
        let mut draft = Draft {
            game: claim.game,
            names: Names::new(claim.game),
            part: Part { at: keys.at, explicit: keys.flag("explicit")?, ..Part::default() },
            definitions: Vec::new(),
            ranges: Default::default(),
            hypotheses: Vec::new(),
            conclusions: Vec::new(),
            subject: None,
        };
        self.define(&mut draft, keys)?;
        draft.parameters(keys)?;
        draft.conditions(keys)?;
        if let Some(witness) = keys.get("witness") {
            draft.part.witness =
                Some(draft.names.shown(&Syntax::expression(&witness.snippet()?)?)?);
        }
        claim.wording.push(draft.wording());
        claim.parts.push(draft.part);
        Ok(())
    }

    /// Reads the subject and the abbreviations, in the order of the file.
    fn define(&self, draft: &mut Draft, keys: &Keys) -> Result<(), Mistake> {
        for &entry in &keys.entries {
            match (entry.key, draft.game) {
                ("let", _) => {
                    for definition in entry.table("{ F = \"frobenius(M)\" }")?.entries {
                        let (name, snippet) = (name_of(definition)?, definition.snippet()?);
                        draft.names.define(name, definition.at, Syntax::expression(&snippet)?)?;
                        draft.definitions.push(format!("{name} = {}", snippet.line()));
                    }
                }
                ("position", _) => {
                    let snippet = entry.snippet()?;
                    draft.names.define("position", entry.at, Syntax::position(&snippet)?)?;
                    let line = snippet.line();
                    let inner = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
                    let whole = line.starts_with('{') || is_name(&line);
                    let listed = || format!("{{{}}}", inner.unwrap_or(&line));
                    draft.subject = Some(if whole { line.clone() } else { listed() });
                }
                ("board", _) => {
                    let snippet = entry.snippet()?;
                    draft.names.define("board", entry.at, board(&snippet)?)?;
                    draft.subject = Some(snippet.line());
                }
                ("file", Game::Domineering) => {
                    let text = files::read_text(&self.folder.join(entry.text()?), self.limits);
                    let text = text.map_err(|error| entry.cites(error))?;
                    draft.names.define("board", entry.at, Syntax::quoted(entry.at, &text))?;
                    draft.subject = Some(entry.text()?.into());
                }
                ("file" | "pgsolver", _) if draft.part.arena.is_some() => {
                    return Err(Mistake::new(entry.at, "this claim has a game already"));
                }
                ("file" | "pgsolver", _) => {
                    draft.part.arena = Some(self.arena(entry, keys)?);
                    draft.definitions.push(format!("the game {}", entry.snippet()?.line()));
                }
                _ => {}
            }
        }
        if draft.game == Game::Parity && draft.part.arena.is_none() {
            return Err(Mistake::new(
                keys.at,
                "a parity claim needs `file`, `pgsolver` or `property`",
            ));
        }
        Ok(())
    }

    fn arena(&self, entry: Entry, keys: &Keys) -> Result<Arena, Mistake> {
        let mut conventions =
            parity::Conventions { min_parity: keys.flag("min_parity")?, ..Default::default() };
        conventions.ignore_header = keys.flag("ignore_header")?;
        if let Some(dead_ends) = keys.get("dead_ends") {
            conventions.dead_ends_lose = dead_ends.text()?.eq_ignore_ascii_case("lose");
            if !conventions.dead_ends_lose {
                return Err(dead_ends.needs("\"lose\""));
            }
        }
        let game = match entry.key {
            "file" => parity::read(&self.folder.join(entry.text()?), conventions, self.limits),
            _ => parity::parse(entry.text()?, conventions, self.limits),
        };
        game.and_then(|game| Ok(Arena { name: name_of_game(&game)?, game }))
            .map_err(|error| entry.cites(error))
    }
}

impl Draft {
    fn parameters(&mut self, keys: &Keys) -> Result<(), Mistake> {
        let entries = |key| -> Result<Vec<Entry>, Mistake> {
            let tables = keys.all(key).map(|entry| entry.table("{ x = \"5..=21\" }"));
            Ok(tables.collect::<Result<Vec<_>, _>>()?.into_iter().flat_map(|t| t.entries).collect())
        };
        let (usual, deep) = (entries("for")?, entries("deep")?);
        if let Some(extra) = usual.get(MAX_PARAMETERS) {
            return Err(Mistake::new(
                extra.at,
                format!("a claim has at most {MAX_PARAMETERS} parameters"),
            ));
        }
        if let Some(stray) = deep.iter().find(|d| usual.iter().all(|entry| entry.key != d.key)) {
            return Err(Mistake::new(
                stray.at,
                format!("{:?} is not a parameter under `for`", stray.key),
            ));
        }
        for entry in usual {
            let name = name_of(entry)?;
            let deeper = deep.iter().rfind(|d| d.key == name).copied().unwrap_or(entry);
            let mut domain = |entry: Entry, depth: usize| {
                let snippet = entry.snippet()?;
                self.ranges[depth].push(format!("{name} in {}", snippet.line()));
                self.names.domain(&Syntax::expression(&snippet)?)
            };
            let domains = [domain(entry, 0)?, domain(deeper, 1)?];
            self.names.parameter(name, entry.at, &domains[0])?;
            if domains[0].ty != domains[1].ty {
                return Err(deeper.needs(&format!("a {}, as under `for`", domains[0].ty)));
            }
            self.part.parameters.push(Parameter { name: name.into(), domains });
        }
        Ok(())
    }

    fn conditions(&mut self, keys: &Keys) -> Result<(), Mistake> {
        self.names.check_definitions()?;
        for entry in keys.all("where").flat_map(Entry::items) {
            let snippet = entry.snippet()?;
            self.part
                .hypotheses
                .extend(self.names.condition(&Syntax::expression(&snippet)?)?.conjuncts());
            self.hypotheses.push(snippet.line());
        }
        for &entry in &keys.entries {
            let stated = match entry.key {
                "holds" => entry.items(),
                "expect" | "winning_moves" | "value" => vec![entry],
                _ => continue,
            };
            for entry in stated {
                let (syntax, text) = self.conclusion(entry)?;
                self.part.conclusions.push(self.names.condition(&syntax)?);
                self.conclusions.push(text);
            }
        }
        if self.conclusions.is_empty() {
            return Err(Mistake::new(
                keys.at,
                "this claim states nothing; give it `expect` or `holds`",
            ));
        }
        // The premise of an implication is a hypothesis, and counts as one.
        while let [only] = &self.part.conclusions[..]
            && let Some(("implies", [premise, conclusion])) = only.call()
        {
            self.part.hypotheses.extend(premise.clone().conjuncts());
            self.part.conclusions = vec![conclusion.clone()];
        }
        Ok(())
    }

    /// The condition that a key states, and its text.
    fn conclusion(&self, entry: Entry) -> Result<(Syntax, String), Mistake> {
        let snippet = entry.snippet()?;
        let (at, line) = (snippet.start(), snippet.line());
        let (name, subject) = match (self.game, &self.subject) {
            _ if entry.key == "holds" => return Ok((Syntax::expression(&snippet)?, line)),
            (Game::Parity, _) => ("start", "start"),
            (Game::Sylver, Some(subject)) => ("position", subject.as_str()),
            (Game::Domineering, Some(subject)) => ("board", subject.as_str()),
            (Game::Sylver, None) => return Err(Mistake::new(entry.at, "this needs a `position`")),
            (Game::Domineering, None) => {
                return Err(Mistake::new(entry.at, "this needs a `board`"));
            }
        };
        let (function, stated) = match (entry.key, self.game) {
            ("expect", Game::Parity) => ("winner", word(entry, &snippet, &["even", "odd"])?),
            ("expect", Game::Sylver) => ("outcome", word(entry, &snippet, &["P", "N"])?),
            ("expect", _) => ("outcome", word(entry, &snippet, &["L", "R", "N", "P"])?),
            ("winning_moves", _) => ("winning_moves", Syntax::position(&snippet)?),
            _ => ("value", value(&snippet)?),
        };
        let found = Syntax::call(at, function, vec![Syntax::name(at, name)])?;
        Ok((
            Syntax::call(at, "==", vec![found, stated])?,
            format!("{function}({subject}) == {line}"),
        ))
    }

    fn wording(&self) -> Wording {
        let all = |list: &[String]| match list {
            [only] => only.clone(),
            _ => list.iter().map(|text| bracketed(text)).collect::<Vec<_>>().join(" and "),
        };
        let mut formula = all(&self.conclusions);
        if !self.hypotheses.is_empty() {
            formula = format!("if {} then {formula}", all(&self.hypotheses));
        }
        let mut definitions = self.definitions.clone();
        let name = if self.game == Game::Sylver { "position" } else { "board" };
        if let Some(subject) = &self.subject
            && definitions
                .iter()
                .chain(&self.ranges.concat())
                .chain([&formula])
                .any(|t| t.contains(name))
        {
            definitions.push(format!("{name} = {subject}"));
        }
        if !definitions.is_empty() {
            formula = format!("{formula}, with {}", definitions.join(", "));
        }
        Wording { formula, ranges: self.ranges.each_ref().map(|range| range.join(", ")) }
    }
}

fn bracketed(text: &str) -> String {
    let loose = [
        ":", " or ", "implies", "iff", "if ", "->", "=>", "||", "∨", "→", "↔", "∀", "∃", "forall",
        "exists",
    ];
    if loose.iter().any(|sign| text.contains(sign)) { format!("({text})") } else { text.into() }
}

fn name_of<'a>(entry: Entry<'a>) -> Result<&'a str, Mistake> {
    let cause = || format!("{:?} cannot be a name in an expression", entry.key);
    if is_name(entry.key) { Ok(entry.key) } else { Err(Mistake::new(entry.at, cause())) }
}

/// One of the words in any letter case, or an expression that gives one.
fn word(entry: Entry, snippet: &Snippet, words: &[&str]) -> Result<Syntax, Mistake> {
    let text = snippet.text.trim();
    match words.iter().find(|word| word.eq_ignore_ascii_case(text)) {
        Some(word) => Ok(Syntax::name(snippet.start(), word)),
        None if is_name(text) => Err(entry.needs(&words.join(" or "))),
        None => Syntax::expression(snippet),
    }
}

fn board(snippet: &Snippet) -> Result<Syntax, Mistake> {
    let drawn = snippet.text.trim_start().starts_with(['.', '#']);
    if drawn || read_board(&snippet.text).is_ok() {
        return Ok(Syntax::quoted(snippet.start(), &snippet.text));
    }
    Syntax::board(snippet)
}

fn value(snippet: &Snippet) -> Result<Syntax, Mistake> {
    match read_value(&snippet.text) {
        Ok(_) => Ok(Syntax::quoted(snippet.start(), &snippet.text)),
        Err(cause) if snippet.text.contains(['{', '|']) => {
            Syntax::expression(snippet).map_err(|_| Mistake::within(snippet.start(), cause))
        }
        Err(_) => Syntax::expression(snippet),
    }
}

/// Refuses every key of a part but `key` and its companions.
fn alone(keys: &Keys, key: &str, companions: &[&str]) -> Result<(), Mistake> {
    let allowed =
        |other| other == key || companions.contains(&other) || super::CLAIM_KEYS.contains(&other);
    match keys.entries.iter().find(|entry| !allowed(entry.key)) {
        Some(entry) => {
            Err(Mistake::new(entry.at, format!("`{}` cannot stand beside `{key}`", entry.key)))
        }
        None => Ok(()),
    }
}

fn add_property(claim: &mut Claim, entry: Entry, keys: &Keys) -> Result<(), Mistake> {
    let property = properties::named(entry.text()?).map_err(|cause| entry.fault(cause))?;
    let usual = games(keys.all("games"), Games::default())?;
    let ranges = [usual, games(keys.all("deep"), usual)?];
    let formula = format!("property {}", property.name);
    claim.wording.push(Wording { formula, ranges: ranges.map(|games| games.to_string()) });
    claim.parts.push(Part { at: keys.at, property: Some((property, ranges)), ..Part::default() });
    Ok(())
}

fn games<'a>(tables: impl Iterator<Item = Entry<'a>>, mut games: Games) -> Result<Games, Mistake> {
    for table in tables {
        let keys = table.table("{ vertices = 3, priorities = 3, seeded = 200 }")?;
        keys.allow(&[&Games::KEYS], "a range of games")?;
        for entry in keys.entries {
            games.set(entry.key, entry.number()?).map_err(|cause| entry.fault(cause))?;
        }
    }
    Ok(games)
}
