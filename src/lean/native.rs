//! Exports of any size: the checker that is proved in Lean runs, as machine code, on the bytes of
//! the certificates. So the theorem rests on Lean's compiler too.

use super::source::{self, Source};
use super::{DataFile, Request, Theory, domineering, sylver};
use crate::Error;
use crate::checker::Statement;

/// The module that brings the checker's machine code with it.
pub(super) const IMPORT: &str = "CertamenNative";
/// The slowest rate in the benchmark of `certamen-verified`, rounded up.
const SECONDS_PER_BYTE: f64 = 2e-6;

/// A game's side of a native export.
pub(super) struct Stated {
    /// The namespace of the game, below `Certamen`.
    pub game: &'static str,
    /// They end in that of `statement`, and may speak of `certificate0`.
    pub definitions: String,
    pub theorem: &'static str,
    /// Each sentence of the theorem, with its proof from `holds : statement.Holds`.
    pub conjuncts: Vec<(String, String)>,
}

/// The theory, and the files that it reads.
pub(super) fn theory(request: &Request) -> Result<(Theory, Vec<DataFile>), Error> {
    let Stated { game, definitions, theorem, conjuncts } = match request.verified.statement() {
        Statement::Parity(_) => from_file("Parity", "game"),
        Statement::Synthesis(_) => from_file("Synthesis", "automaton"),
        Statement::Sylver(statement) => sylver::stated(statement),
        Statement::Domineering(statement) => domineering::stated(statement),
    };
    let (mut source, mut files, mut names) = (Source::default(), Vec::new(), Vec::new());
    source.add(format_args!("open Certamen.{game}\nset_option maxRecDepth 100000"));
    for verified in [request.verified].into_iter().chain(request.lemmas) {
        let name = format!("certificate{}", files.len());
        let file = verified.digest().to_string().replace(':', "-") + ".cert";
        let literal = source::string(&file);
        source.add(format_args!("@[irreducible] def {name} : ByteArray := bytes% {literal}"));
        files.push((file, verified.certificate().to_bytes()?));
        names.push(name);
    }
    // A proof that comes before its lemmas is read twice.
    names.rotate_left(1);
    source.add(definitions);
    source.add(format_args!(
        "theorem holds : statement.Holds :=\n  Certamen.Verified.proves_sound (s := .{} statement)\n    \
         (certificates := {}) (by native_decide)",
        game.to_lowercase(),
        source::plain_list(names)
    ));
    source.conjunction(theorem, conjuncts);
    let size: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
    let (imports, seconds) = (vec![IMPORT], size as f64 * SECONDS_PER_BYTE);
    Ok((Theory { imports, body: source.into_text(), theorem, seconds }, files))
}

/// A large game or automaton is too long for Lean to read as source, so it is read from the certificate.
fn from_file(game: &'static str, subject: &str) -> Stated {
    let definitions = format!(
        "/-- The {subject} and the claim, as `certamen-verified` prints them. -/\n\
         def statement : Statement := .ofFile certificate0"
    );
    Stated {
        game,
        definitions,
        theorem: "result",
        conjuncts: vec![(format!("statement.claim.Holds statement.{subject}"), "holds.2".into())],
    }
}
