//! What a certificate holds. The order of variants and fields is the format: only
//! append.

use super::{domineering, parity, sylver, synthesis};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A statement and its alleged proof. Nothing about it is known until it is verified.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Certificate {
    /// All that is claimed.
    pub statement: Statement,
    /// The evidence for it.
    pub proof: Proof,
}

/// A self-contained claim about one of the games.
///
/// It displays in words, abridged if it is long, and whole with `{:#}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Statement {
    /// A claim about a parity game.
    Parity(parity::Statement),
    /// A claim about Sylver Coinage.
    Sylver(sylver::Statement),
    /// A claim about Domineering.
    Domineering(domineering::Statement),
    /// A claim about a specification, or about a circuit for it.
    Synthesis(synthesis::Statement),
}

/// The evidence for a [`Statement`] of the same game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Proof {
    /// A proof about a parity game.
    Parity(parity::Proof),
    /// A proof about Sylver Coinage.
    Sylver(sylver::Proof),
    /// A proof about Domineering.
    Domineering(domineering::Proof),
    /// A proof about a specification.
    Synthesis(synthesis::Proof),
}

/// The SHA-256 digest that names a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Digest(pub [u8; 32]);

impl Proof {
    /// The statements of other certificates that this proof cites as lemmas.
    pub fn imports(&self) -> &[Digest] {
        match self {
            Proof::Parity(_) | Proof::Synthesis(_) => &[],
            Proof::Sylver(proof) => &proof.imports,
            Proof::Domineering(proof) => &proof.imports,
        }
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Statement::Parity(statement) => statement.fmt(f),
            Statement::Sylver(statement) => statement.fmt(f),
            Statement::Domineering(statement) => statement.fmt(f),
            Statement::Synthesis(statement) => statement.fmt(f),
        }
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("sha256:")?;
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}
