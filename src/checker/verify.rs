//! The one way to a [`Verified`]: resolve the lemmas, set the budget, run the game's rules.

use super::{Certificate, Context, Digest, Proof, Rejection, Statement};
use super::{bytes, domineering, parity, sylver};
use std::{collections::BTreeSet, collections::HashMap, fmt};

/// The default budget is this many steps, and `STEPS_PER_BYTE` more for each byte of the body.
const BASE_STEPS: usize = 100_000_000;
const STEPS_PER_BYTE: usize = 50_000;

/// A certificate that the checker has accepted. Only [`verify`] makes one.
#[derive(Clone, Debug)]
pub struct Verified {
    certificate: Certificate,
    digest: Digest,
    rules: BTreeSet<&'static str>,
}

/// The statements verified so far in this run, without their proofs, for later proofs to cite.
#[derive(Clone, Debug, Default)]
pub struct Lemmas(HashMap<Digest, (Statement, BTreeSet<&'static str>)>);

/// Checks a certificate within `budget` steps, or within the default for its size.
pub fn verify(
    certificate: Certificate,
    lemmas: &Lemmas,
    budget: Option<usize>,
) -> Result<Verified, Rejection> {
    let allowance = bytes::size(&certificate)?.saturating_mul(STEPS_PER_BYTE);
    let steps_left = budget.unwrap_or(allowance.saturating_add(BASE_STEPS)).into();
    let mut context = Context { imports: Vec::new(), rules: BTreeSet::new().into(), steps_left };
    for digest in certificate.proof.imports() {
        let absent = || Rejection::new("lemma-verified", format!("{digest} was not verified"));
        let (statement, rules) = lemmas.0.get(digest).ok_or_else(absent)?;
        context.imports.push(statement);
        context.rules.get_mut().extend(rules);
    }
    match (&certificate.statement, &certificate.proof) {
        (Statement::Parity(s), Proof::Parity(p)) => parity::check(s, p, &context),
        (Statement::Sylver(s), Proof::Sylver(p)) => sylver::check(s, p, &context),
        (Statement::Domineering(s), Proof::Domineering(p)) => domineering::check(s, p, &context),
        _ => Err(Rejection::new("same-game", "the proof is about another game")),
    }?;
    let (digest, rules) = (certificate.statement.digest()?, context.rules.take());
    Ok(Verified { certificate, digest, rules })
}

impl Lemmas {
    /// Makes a verified statement available to later proofs. None can cite one about a parity game.
    pub fn insert(&mut self, verified: &Verified) {
        if let lemma @ (Statement::Sylver(_) | Statement::Domineering(_)) = verified.statement() {
            self.0.insert(verified.digest, (lemma.clone(), verified.rules.clone()));
        }
    }

    /// Takes over another set of verified statements.
    pub fn append(&mut self, other: Lemmas) {
        self.0.extend(other.0);
    }
}

impl Verified {
    /// The statement, which is true.
    pub fn statement(&self) -> &Statement {
        &self.certificate.statement
    }

    /// The accepted certificate.
    pub fn certificate(&self) -> &Certificate {
        &self.certificate
    }

    /// The statement's digest.
    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// The rules of inference that the proof rests on, its lemmas included, in alphabetical order.
    pub fn rules(&self) -> Vec<&'static str> {
        self.rules.iter().copied().collect()
    }
}

impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "verified  {}", self.statement())?;
        writeln!(f, "  rules      {}", self.rules().join(", "))?;
        write!(f, "  statement  {}", self.digest)
    }
}
