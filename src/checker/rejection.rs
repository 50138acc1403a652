//! Why a certificate was not accepted.

use std::fmt;

/// The rule that refused a certificate, and the place where it did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rejection {
    /// The rule's name in `SPEC.md`.
    pub rule: &'static str,
    /// The place, in the statement's own vertex ids, numbers or cells.
    pub detail: String,
}

impl Rejection {
    pub(crate) fn new(rule: &'static str, detail: impl ToString) -> Self {
        Rejection { rule, detail: detail.to_string() }
    }

    /// Whether the checker ran out of budget or of depth, which says nothing about the proof.
    pub fn is_undecided(&self) -> bool {
        matches!(self.rule, "work-budget" | "form-depth")
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.is_undecided() { "undecided" } else { "rejected" };
        write!(f, "{verdict}  {}: {}", self.rule, self.detail)
    }
}

impl std::error::Error for Rejection {}
