//! Certificates as Lean source.
//!
//! Each game turns a verified statement into a [`Theory`]: one module that imports the library and
//! ends in a theorem. Nothing here is trusted, since Lean checks what it is given.

mod bundle;
mod cache;
mod domineering;
mod library;
mod native;
mod parity;
mod project;
mod proved;
mod source;
mod sylver;
mod toolchain;
mod verify;

pub(crate) use bundle::{ClaimParts, bundle};
pub(crate) use project::{ModuleName, Project, require_lines, write_library};
pub(crate) use proved::ProvedChecker;
pub(crate) use toolchain::ensure_installed;
pub(crate) use verify::{NATIVE_AXIOM, verify};

use crate::checker::{Statement, Verified};
use crate::{Error, Limits};

/// What to export.
pub(crate) struct Request<'a> {
    pub verified: &'a Verified,
    /// The certificates that it cites, directly or not. Each comes after those that it cites.
    pub lemmas: &'a [Verified],
    /// The position, board or game as the user typed it. The statement is known to be about it.
    pub typed: Option<&'a str>,
    /// The most seconds that Lean may be expected to need.
    pub allowance: f64,
    /// Whether Lean may run the proved checker as machine code.
    pub native: bool,
    pub limits: &'a Limits,
}

/// A module, and all that is written with it.
pub(crate) struct Exported {
    /// Comment lines that say what is proved.
    heading: String,
    theory: Theory,
    files: Vec<DataFile>,
    /// The modules below it that it imports, by the last word of their names.
    parts: Vec<(String, Exported)>,
}

/// The name and the bytes of a file that lies beside the module that reads it.
type DataFile = (String, Vec<u8>);

impl Exported {
    /// How long Lean is expected to need after the library, on one core.
    pub(crate) fn seconds(&self) -> f64 {
        self.theory.seconds
    }

    /// All of the library that it needs.
    fn library(&self) -> std::collections::BTreeSet<library::PackageFile> {
        let modules = self.parts.iter().map(|(_, part)| part).chain([self]);
        library::closure(modules.flat_map(|module| module.theory.imports.iter().copied()))
    }

    fn is_native(&self) -> bool {
        !self.files.is_empty() || self.parts.iter().any(|(_, part)| part.is_native())
    }
}

/// The declarations of an exported module.
struct Theory {
    /// The modules of the library that it imports, such as `Certamen.Parity.Table`.
    imports: Vec<&'static str>,
    /// The text inside its namespace.
    body: String,
    /// The name, inside that namespace, of the last theorem, which states all that is claimed.
    theorem: &'static str,
    /// How long Lean is expected to need for the body, on one core.
    seconds: f64,
}

impl Request<'_> {
    pub(crate) fn export(&self) -> Result<Exported, Error> {
        self.limits.enter("export");
        let (theory, files) =
            if self.native { native::theory(self)? } else { (self.for_kernel()?, Vec::new()) };
        let (statement, digest) = (self.verified.statement(), self.verified.digest());
        let heading = source::comment(&format!("{statement}\nStatement {digest}."));
        Ok(Exported { heading, theory, files, parts: Vec::new() })
    }

    fn for_kernel(&self) -> Result<Theory, Error> {
        let mut theory = match self.verified.statement() {
            Statement::Parity(statement) => parity::theory(statement, self),
            Statement::Sylver(statement) => sylver::theory(statement, self),
            Statement::Domineering(statement) => domineering::theory(statement, self),
            Statement::Synthesis(_) => {
                Err(Error::input("a statement about a specification is exported with --native"))
            }
        }?;
        // This module imports Lean's own elaborator, which short exports are quicker without.
        if theory.body.contains(":= literal% ") {
            theory.imports.insert(0, "Certamen.Kernel.Literal");
        }
        Ok(theory)
    }

    /// Fails if Lean would need too long for something of this size, such as "9000 vertices".
    fn afford(&self, seconds: f64, size: impl std::fmt::Display) -> Result<(), Error> {
        if seconds <= self.allowance {
            return Ok(());
        }
        Err(Error::undecided(format!(
            "Lean would need about {} for {size}, so nothing was written; \
             use --native, or raise --lean-time",
            duration(seconds)
        )))
    }
}

/// The refusal of a rule that the library cannot follow.
fn no_counterpart(rule: &str, explanation: &str) -> Error {
    Error::input(format!("the rule `{rule}` has no Lean counterpart: {explanation}"))
}

/// An estimate, in the unit that suits it.
pub(crate) fn duration(seconds: f64) -> String {
    match seconds {
        ..120.0 => format!("{:.0} s", seconds.ceil()),
        ..7200.0 => format!("{:.0} minutes", seconds / 60.0),
        _ => format!("{:.0} hours", seconds / 3600.0),
    }
}
