//! Why a certificate was not accepted.

use super::{Rule, memory, visible};
use std::fmt;

/// What a rule computes, or its refusal.
pub(super) type Result<T = (), E = Rejection> = std::result::Result<T, E>;

/// The rule that refused a certificate, and the place where it did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rejection {
    /// The rule of `SPEC.md`.
    pub rule: Rule,
    /// The place, in the statement's own vertex ids, numbers or cells.
    pub detail: String,
}

impl Rejection {
    #[cold]
    pub(crate) fn new(rule: Rule, detail: impl ToString) -> Self {
        Rejection { rule, detail: visible(&detail.to_string()) }
    }

    /// The refusal for an error that a decoder of certificates has just given.
    pub(crate) fn undecodable(cause: impl ToString) -> Self {
        let malformed = || Rejection::new(Rule::Encoding, cause);
        memory::shortage_in_decoding().unwrap_or_else(malformed)
    }

    /// Whether the checker ran out of budget, memory or depth, which says nothing about
    /// the proof.
    pub fn is_undecided(&self) -> bool {
        matches!(self.rule, Rule::WorkBudget | Rule::Memory | Rule::FormDepth)
    }
}

/// A place in a list that the checker made itself. An index past its end is refused
/// under the rule that the list serves.
#[inline]
pub(super) fn slot<T>(list: &mut [T], index: usize, rule: Rule) -> Result<&mut T> {
    let absent = || Rejection::new(rule, format!("there is no entry {index}"));
    list.get_mut(index).ok_or_else(absent)
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.is_undecided() { "undecided" } else { "rejected" };
        write!(f, "{verdict}  {}: {}", self.rule, self.detail)
    }
}

impl std::error::Error for Rejection {}
