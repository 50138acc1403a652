//! The claims of a ledger as theorems: a module for each certificate, and one that joins them.
//!
//! A claim's theorem is the conjunction of what its certificates state. That they cover its range
//! is the ledger's word, as in a report.

use super::source::{self, Source};
use super::{Exported, Theory};
use std::collections::HashSet;

/// A claim, and the places of its certificates among the parts.
pub(crate) struct ClaimParts {
    pub name: String,
    /// The author's words.
    pub statement: Option<String>,
    pub parts: Vec<usize>,
}

pub(crate) fn bundle(claims: &[ClaimParts], parts: Vec<Exported>) -> Exported {
    let parts = Vec::from_iter(
        parts.into_iter().enumerate().map(|(at, part)| (format!("Certificate{at}"), part)),
    );
    let (mut source, mut taken) = (Source::default(), HashSet::from(["«result»".to_owned()]));
    source.add("set_option maxRecDepth 100000");
    let mut theorems = Vec::new();
    for claim in claims {
        let mut word = claim.name.replace(|c: char| !c.is_alphanumeric(), "_");
        while !taken.insert(format!("«{word}»")) {
            word.push('\'');
        }
        let words = claim.statement.as_deref().unwrap_or_default();
        source.add(source::comment(&format!("{}\n{words}", claim.name)).trim_end());
        let used =
            claim.parts.iter().map(|&at| format!("{}.{}", parts[at].0, parts[at].1.theory.theorem));
        source.conjunction(&format!("«{word}»"), used.map(restated).collect());
        theorems.push(format!("«{word}»"));
    }
    source.conjunction("result", theorems.into_iter().map(restated).collect());
    let seconds = parts.iter().map(|(_, part)| part.seconds()).sum();
    Exported {
        heading: source::comment("One theorem for each certified claim of a bundle."),
        theory: Theory {
            imports: Vec::new(),
            body: source.into_text(),
            theorem: "result",
            seconds,
        },
        files: Vec::new(),
        parts,
    }
}

fn restated(theorem: String) -> (String, String) {
    (format!("(type_of% @{theorem})"), format!("@{theorem}"))
}
