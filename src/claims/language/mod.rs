//! What expressions mean in a ledger: syntax, to checked terms, to results.

mod datum;
mod evaluate;
pub(crate) mod functions;
mod term;
pub(crate) mod types;

pub(crate) use datum::Datum;
pub(crate) use evaluate::{Elements, Evaluation};
pub(crate) use functions::Function;
pub(crate) use term::{Names, Term, TermForm};

/// The most elements in a set.
const MAX_ELEMENTS: usize = 2_000_000;

/// The end of a message about an unknown word, if a known word is close to it.
pub(crate) fn suggestion<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    let word = word.to_lowercase();
    let likeness = |known: &str| strsim::jaro(&word, &known.to_lowercase());
    let close = known.into_iter().filter(|known| word.len() < 100 && likeness(known) > 0.8);
    let closest = close.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    Some(format!("; did you mean `{closest}`?"))
}
