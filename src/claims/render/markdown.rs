//! One Markdown table of every claim and its evidence.

use crate::checker::visible;
use crate::claims::report::{ClaimResult, Grade, LedgerReport};

const SHOWN: usize = 5;

impl LedgerReport {
    pub(crate) fn to_markdown(&self) -> String {
        let mut lines =
            vec!["# Claims and their evidence\n".into(), format!("{}.\n", self.summary())];
        let used =
            Grade::ALL.into_iter().filter(|grade| self.entries.iter().any(|e| e.grade == *grade));
        lines.extend(used.map(|grade| format!("- `{}`: {}.", grade.name(), grade.meaning())));
        lines.push("\n| claim | game | statement | status | instances | evidence |".into());
        lines.push("|---|---|---|---|--:|---|".into());
        lines.extend(self.entries.iter().map(row));
        lines.push(String::new());
        lines.extend(self.faults.iter().map(|fault| format!("- {}\n", escaped(fault))));
        lines.push(format!(
            "Outside the trusted base: {}.\n",
            self.outside_trusted_base().join("; ")
        ));
        lines.join("\n")
    }
}

fn row(entry: &ClaimResult) -> String {
    let mut statement = entry.statement.clone().unwrap_or_else(|| entry.formulas.join("; "));
    statement.extend(entry.citation.iter().map(|citation| format!(" ({citation})")));
    let mut evidence: Vec<String> = entry.lean.iter().map(|name| format!("Lean: {name}")).collect();
    evidence.extend((!entry.range.is_empty()).then(|| entry.range.clone()));
    evidence.extend(
        (!entry.rules.is_empty())
            .then(|| format!("rules: {}", Vec::from_iter(entry.rules.clone()).join(", "))),
    );
    evidence
        .extend(entry.details(SHOWN).into_iter().map(|(label, text)| format!("{label}: {text}")));
    let expected =
        if entry.known_false && entry.grade == Grade::Refuted { ", as expected" } else { "" };
    let cells = [
        escaped(&entry.name),
        entry.game.into(),
        escaped(&statement),
        format!("{}{expected}", entry.grade.name()),
        entry.extent(),
        evidence.iter().map(|line| escaped(line)).collect::<Vec<_>>().join("<br>"),
    ];
    format!("| {} |", cells.join(" | "))
}

/// Keeps text from becoming markup. An underscore within a word is none.
fn escaped(text: &str) -> String {
    let characters: Vec<char> = visible(text).chars().collect();
    let in_word = |index: usize| characters.get(index).is_some_and(|c| c.is_alphanumeric());
    let mut escaped = String::new();
    for (index, &character) in characters.iter().enumerate() {
        let harmless = character == '_' && in_word(index.wrapping_sub(1)) && in_word(index + 1);
        if "\\`*_[]<>|&~$".contains(character) && !harmless {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
