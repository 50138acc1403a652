//! Reads one part of a claim: its parameters, its subject, its hypotheses and its conclusions.
//!
//! The keys `expect`, `winning_moves` and `value` are short for conditions under `holds`.

use super::{Keys, LedgerReader, Setting};
use crate::claims::game::Dialect;
use crate::claims::language::Names;
use crate::claims::ledger::{LedgerClaim, Parameter, Part, Wording};
use crate::claims::parity::add_property;
use crate::expression::{Mistake, Syntax, is_name};

pub(super) const KEYS: &[&str] = &["for", "deep", "let", "where", "holds", "expect", "witness"];
/// Each parameter is one level of recursion in expanding a claim.
const MAX_PARAMETERS: usize = 32;

/// A part as it is being read, with the text of each of its pieces.
pub(crate) struct Draft<'a> {
    pub reader: &'a LedgerReader<'a>,
    pub keys: &'a Keys<'a>,
    game: &'static Dialect,
    names: Names,
    pub part: Part,
    pub definitions: Vec<String>,
    ranges: [Vec<String>; 2],
    hypotheses: Vec<String>,
    conclusions: Vec<String>,
    /// The position or board, as written.
    pub subject: Option<String>,
}

impl LedgerReader<'_> {
    pub(super) fn add_part(&self, claim: &mut LedgerClaim, keys: &Keys) -> Result<(), Mistake> {
        if let Some(setting) = keys.get("table") {
            alone(keys, "table", &["columns"])?;
            return self.add_table(claim, setting, keys);
        }
        if let Some(setting) = keys.get("property") {
            alone(keys, "property", &["games", "deep"])?;
            return add_property(claim, setting, keys);
        }
        if let Some(columns) = keys.get("columns") {
            return Err(Mistake::new(columns.at, "`columns` describes a `table`"));
        }
        if let Some(games) = keys.get("games") {
            return Err(Mistake::new(games.at, "`games` is the range of a `property`"));
        }
        let mut draft = Draft {
            reader: self,
            keys,
            game: claim.game,
            names: Names::new(claim.game),
            part: Part { at: keys.at, explicit: keys.flag("explicit")?, ..Part::default() },
            definitions: Vec::new(),
            ranges: Default::default(),
            hypotheses: Vec::new(),
            conclusions: Vec::new(),
            subject: None,
        };
        draft.define()?;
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
}

impl Draft<'_> {
    /// Gives the subject its name in expressions, and its words in the report.
    pub(crate) fn set_subject(
        &mut self,
        setting: Setting,
        syntax: Syntax,
        words: String,
    ) -> Result<(), Mistake> {
        self.subject = Some(words);
        self.names.define(self.game.subject, setting.at, syntax)
    }

    /// Reads the subject and the abbreviations, in the order of the file.
    fn define(&mut self) -> Result<(), Mistake> {
        for &setting in &self.keys.settings {
            if setting.key != "let" {
                (self.game.define)(self, setting)?;
                continue;
            }
            for definition in setting.table("{ F = \"frobenius(M)\" }")?.settings {
                let (name, snippet) = (name_of(definition)?, definition.snippet()?);
                self.names.define(name, definition.at, Syntax::expression(&snippet)?)?;
                self.definitions.push(format!("{name} = {}", snippet.line()));
            }
        }
        Ok(())
    }

    fn parameters(&mut self, keys: &Keys) -> Result<(), Mistake> {
        let settings = |key| -> Result<Vec<Setting>, Mistake> {
            let tables = keys.all(key).map(|setting| setting.table("{ x = \"5..=21\" }"));
            Ok(tables
                .collect::<Result<Vec<_>, _>>()?
                .into_iter()
                .flat_map(|t| t.settings)
                .collect())
        };
        let (usual, deep) = (settings("for")?, settings("deep")?);
        if let Some(extra) = usual.get(MAX_PARAMETERS) {
            return Err(Mistake::new(
                extra.at,
                format!("a claim has at most {MAX_PARAMETERS} parameters"),
            ));
        }
        if let Some(stray) = deep.iter().find(|d| usual.iter().all(|setting| setting.key != d.key))
        {
            return Err(Mistake::new(
                stray.at,
                format!("{:?} is not a parameter under `for`", stray.key),
            ));
        }
        for setting in usual {
            let name = name_of(setting)?;
            let deeper = deep.iter().rfind(|d| d.key == name).copied().unwrap_or(setting);
            let mut domain = |setting: Setting, depth: usize| {
                let snippet = setting.snippet()?;
                self.ranges[depth].push(format!("{name} in {}", snippet.line()));
                self.names.domain(&Syntax::expression(&snippet)?)
            };
            let domains = [domain(setting, 0)?, domain(deeper, 1)?];
            self.names.parameter(name, setting.at, &domains[0])?;
            if domains[0].ty != domains[1].ty {
                return Err(deeper.needs(&format!("a {}, as under `for`", domains[0].ty)));
            }
            self.part.parameters.push(Parameter { name: name.into(), domains });
        }
        Ok(())
    }

    fn conditions(&mut self, keys: &Keys) -> Result<(), Mistake> {
        self.names.check_definitions()?;
        for setting in keys.all("where").flat_map(Setting::items) {
            let snippet = setting.snippet()?;
            self.part
                .hypotheses
                .extend(self.names.condition(&Syntax::expression(&snippet)?)?.conjuncts());
            self.hypotheses.push(snippet.line());
        }
        for &setting in &keys.settings {
            let stated = match setting.key {
                "holds" => setting.items(),
                "expect" | "winning_moves" | "value" => vec![setting],
                _ => continue,
            };
            for setting in stated {
                let (syntax, text) = self.conclusion(setting)?;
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
    fn conclusion(&self, setting: Setting) -> Result<(Syntax, String), Mistake> {
        let snippet = setting.snippet()?;
        let (at, line) = (snippet.start(), snippet.line());
        if setting.key == "holds" {
            return Ok((Syntax::expression(&snippet)?, line));
        }
        let name = self.game.subject;
        let missing = || Mistake::new(setting.at, format!("this needs a `{name}`"));
        let subject = self.subject.as_ref().ok_or_else(missing)?;
        let (function, stated) = (self.game.stated)(setting, &snippet)?;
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
        let (name, ranges) = (self.game.subject, self.ranges.concat());
        let is_named =
            definitions.iter().chain(&ranges).chain([&formula]).any(|t| t.contains(name));
        let subject = self.subject.as_ref().filter(|subject| is_named && *subject != name);
        definitions.extend(subject.map(|subject| format!("{name} = {subject}")));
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

fn name_of<'a>(setting: Setting<'a>) -> Result<&'a str, Mistake> {
    let cause = || format!("{:?} cannot be a name in an expression", setting.key);
    if is_name(setting.key) { Ok(setting.key) } else { Err(Mistake::new(setting.at, cause())) }
}

/// Refuses every key of a part but `key` and its companions.
fn alone(keys: &Keys, key: &str, companions: &[&str]) -> Result<(), Mistake> {
    let allowed =
        |other| other == key || companions.contains(&other) || super::CLAIM_KEYS.contains(&other);
    match keys.settings.iter().find(|setting| !allowed(setting.key)) {
        Some(setting) => {
            Err(Mistake::new(setting.at, format!("`{}` cannot stand beside `{key}`", setting.key)))
        }
        None => Ok(()),
    }
}
