//! The one way to a [`Verified`]: find the lemmas, set the budget, run the game's rules.

use super::{Budget, Certificate, Digest, Proof, Rejection, Result, Rule, Statement};
use super::{bytes, domineering, memory, memory::Grow, parity, sylver, synthesis};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// The most bytes of memory that a statement takes for each byte of its encoding.
const DECODED_SIZE: usize = 64;

/// A certificate that the checker has accepted. Only [`verify`] makes one.
///
/// It displays as its verdict, and with `{:#}` the statement there is not abridged.
#[derive(Clone, Debug)]
pub struct Verified {
    certificate: Certificate,
    digest: Digest,
    rules: BTreeSet<Rule>,
}

/// The statements verified so far in this run, for later proofs to cite.
#[derive(Clone, Debug, Default)]
pub struct Lemmas {
    /// Where there was no memory for a lemma, that shortage meets whoever cites it.
    by_digest: BTreeMap<Digest, Result<Box<Lemma>>>,
}

/// A true statement, without its proof.
#[derive(Clone, Debug)]
struct Lemma {
    statement: Statement,
    rules: BTreeSet<Rule>,
}

/// What one check may use. Threads and the limit on memory matter to Sylver Coinage alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resources {
    /// The steps, in place of the default.
    pub budget: Option<usize>,
    pub threads: usize,
    /// In bytes.
    pub memory: usize,
}

/// What the rules of every game share.
pub(super) struct Context<'a> {
    /// The verified statements that the proof cites, in its order.
    pub imports: Vec<&'a Statement>,
    pub budget: Budget,
    pub resources: Resources,
    /// The rules of inference that the proof and its lemmas rest on.
    rules: RefCell<BTreeSet<Rule>>,
}

impl Context<'_> {
    /// Lists a rule of inference in the verdict.
    pub fn rests_on(&self, rule: Rule) {
        self.rules.borrow_mut().insert(rule);
    }

    /// A context for another thread, with a copy of the budget, and no imports or rules.
    pub fn fork<'b>(&self) -> Context<'b> {
        let (budget, resources) = (self.budget.clone(), self.resources);
        Context { imports: Vec::new(), budget, resources, rules: RefCell::default() }
    }

    /// Lists the rules that a fork has used.
    pub fn join(&self, fork: Context) {
        self.rules.borrow_mut().extend(fork.rules.into_inner());
    }
}

/// Checks a certificate within `budget` steps, or within the default for its size.
pub fn verify(
    certificate: Certificate,
    lemmas: &Lemmas,
    budget: Option<usize>,
) -> Result<Verified, Rejection> {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    verify_with(certificate, lemmas, Resources { budget, threads, memory: usize::MAX })
}

/// As [`verify`], which uses every core and all the memory that the system grants.
pub(crate) fn verify_with(
    certificate: Certificate,
    lemmas: &Lemmas,
    resources: Resources,
) -> Result<Verified, Rejection> {
    let budget = Budget::new(resources.budget, bytes::size(&certificate)?);
    let mut context = Context { imports: Vec::new(), budget, resources, rules: RefCell::default() };
    for digest in certificate.proof.imports() {
        let lemma = lemma_verified(digest, lemmas)?;
        context.imports.grow(1)?.push(&lemma.statement);
        context.rules.get_mut().extend(&lemma.rules);
    }
    same_game(&certificate, &context)?;
    let digest = certificate.statement.digest()?;
    Ok(Verified { certificate, digest, rules: context.rules.take() })
}

/// `same-game`: statement and proof are about one game, whose rules then decide.
fn same_game(certificate: &Certificate, context: &Context) -> Result {
    match (&certificate.statement, &certificate.proof) {
        (Statement::Parity(statement), Proof::Parity(proof)) => {
            parity::check(statement, proof, context)
        }
        (Statement::Sylver(statement), Proof::Sylver(proof)) => {
            sylver::check(statement, proof, context)
        }
        (Statement::Domineering(statement), Proof::Domineering(proof)) => {
            domineering::check(statement, proof, context)
        }
        (Statement::Synthesis(statement), Proof::Synthesis(proof)) => {
            synthesis::check(statement, proof, context)
        }
        _ => Err(Rejection::new(Rule::SameGame, "the proof is about another game")),
    }
}

/// `lemma-verified`: an imported digest names a statement that was verified earlier.
fn lemma_verified<'a>(digest: &Digest, lemmas: &'a Lemmas) -> Result<&'a Lemma> {
    match lemmas.by_digest.get(digest) {
        Some(Ok(lemma)) => Ok(lemma),
        Some(Err(shortage)) => Err(shortage.clone()),
        None => {
            let detail = format!("{digest} was not verified");
            Err(Rejection::new(Rule::LemmaVerified, detail))
        }
    }
}

impl Lemma {
    fn of(verified: &Verified) -> Result<Box<Lemma>> {
        let statement = verified.statement();
        memory::expect(1, size_of::<Lemma>().saturating_mul(2))?;
        memory::expect(bytes::size(statement)?, DECODED_SIZE)?;
        let rules = verified.rules.clone();
        Ok(Box::new(Lemma { statement: statement.clone(), rules }))
    }
}

impl Lemmas {
    /// Makes a verified statement available to later proofs. None can cite one about a
    /// parity game or a specification.
    pub fn insert(&mut self, verified: &Verified) {
        if let Statement::Sylver(_) | Statement::Domineering(_) = verified.statement() {
            self.by_digest.insert(verified.digest, Lemma::of(verified));
        }
    }

    /// Takes over another set of verified statements.
    pub fn append(&mut self, other: Lemmas) {
        self.by_digest.extend(other.by_digest);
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

    /// The names of the rules of inference that the proof and its lemmas rest on, in
    /// alphabetical order.
    pub fn rules(&self) -> Vec<&'static str> {
        let mut names = Vec::from_iter(self.rules.iter().map(|rule| rule.name()));
        names.sort_unstable();
        names
    }
}

impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("verified  ")?;
        self.statement().fmt(f)?;
        write!(f, "\n  rules      {}", self.rules().join(", "))?;
        write!(f, "\n  statement  {}", self.digest)
    }
}
