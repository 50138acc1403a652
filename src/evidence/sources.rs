//! Where answers come from: nowhere yet, from certificates at hand, or from the solvers.

use super::{Attested, Excerpt, Halt, Inquiry, Query, domineering, parity, sylver};
use crate::Error;
use crate::checker::{Statement, Verified};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

pub(crate) trait Oracle: Sync {
    fn answer(&self, query: &Query, inquiry: &Inquiry) -> Result<Arc<Attested>, Halt>;

    /// Whether the answer is at hand, however hard it would be to find.
    fn holds(&self, _: &Query) -> bool {
        false
    }

    /// Lets the queries that went unanswered be tried again.
    fn forget_failures(&self) {}
}

/// The source before any solving, which answers nothing.
pub(crate) struct Unsolved;

impl Oracle for Unsolved {
    fn answer(&self, _: &Query, _: &Inquiry) -> Result<Arc<Attested>, Halt> {
        Err(Halt::Open)
    }
}

/// The answers that some verified statements give.
#[derive(Clone, Debug, Default)]
pub(crate) struct Knowledge(BTreeMap<Query, Arc<Attested>>);

impl Oracle for Knowledge {
    fn answer(&self, query: &Query, _: &Inquiry) -> Result<Arc<Attested>, Halt> {
        self.get(query).ok_or_else(|| Halt::Missing(query.clone()))
    }

    fn holds(&self, query: &Query) -> bool {
        self.0.contains_key(query)
    }
}

impl Knowledge {
    pub(crate) fn of(verified: &Verified) -> Result<Knowledge, Error> {
        let excerpts = match verified.statement() {
            Statement::Sylver(statement) => sylver::excerpts(statement, verified),
            Statement::Domineering(statement) => vec![domineering::excerpt(statement, verified)],
            Statement::Parity(statement) => Vec::from_iter(parity::excerpt(statement, verified)?),
            Statement::Synthesis(_) => Vec::new(),
        };
        let (mut knowledge, rules) = (Knowledge::default(), verified.rules());
        for Excerpt { says, content, queries } in excerpts {
            let (digest, rules) = (verified.digest(), rules.clone());
            let fact =
                Arc::new(Attested { says, digest, rules, file: None, certificate: None, content });
            knowledge.0.extend(queries.into_iter().map(|query| (query, fact.clone())));
        }
        Ok(knowledge)
    }

    /// As [`Knowledge::of`], and each fact keeps the certificate.
    pub(crate) fn keeping(verified: Verified) -> Result<Knowledge, Error> {
        let (mut knowledge, verified) = (Knowledge::of(&verified)?, Arc::new(verified));
        for fact in knowledge.0.values_mut() {
            Arc::make_mut(fact).certificate = Some(verified.clone());
        }
        Ok(knowledge)
    }

    /// Records the file that the statements came from.
    pub(crate) fn filed(mut self, path: &Path) -> Knowledge {
        for fact in self.0.values_mut() {
            Arc::make_mut(fact).file = Some(path.display().to_string());
        }
        self
    }

    pub(crate) fn get(&self, query: &Query) -> Option<Arc<Attested>> {
        self.0.get(query).cloned()
    }

    /// Adds what is not known yet. True statements cannot disagree.
    pub(crate) fn absorb(&mut self, other: Knowledge) {
        for (query, fact) in other.0 {
            self.0.entry(query).or_insert(fact);
        }
    }
}

/// Whoever comes first fills a slot, and the others wait for it.
type Slot = Arc<OnceLock<Result<Arc<Attested>, Error>>>;

/// Runs the solvers, once for each query. A failure too is kept, since many may ask one hard thing.
pub(crate) struct Solvers {
    /// Whether certificates are kept, and not only their answers.
    keeps: bool,
    slots: Mutex<BTreeMap<Query, Slot>>,
}

impl Solvers {
    pub(crate) fn new(keeps: bool) -> Solvers {
        Solvers { keeps, slots: Mutex::default() }
    }

    fn knowledge(&self, verified: Verified) -> Result<Knowledge, Error> {
        if self.keeps { Knowledge::keeping(verified) } else { Knowledge::of(&verified) }
    }

    /// Takes answers that have been found together.
    pub(crate) fn learn(&self, verified: Verified) -> Result<(), Error> {
        let answers = self.knowledge(verified)?.0.into_iter();
        let filled = answers.map(|(query, fact)| (query, Arc::new(OnceLock::from(Ok(fact)))));
        self.slots.lock().expect("no holder panics").extend(filled);
        Ok(())
    }
}

impl Oracle for Solvers {
    fn answer(&self, query: &Query, inquiry: &Inquiry) -> Result<Arc<Attested>, Halt> {
        let solve = || {
            let mut knowledge = self.knowledge(inquiry.solve(query)?)?;
            let partial = || Error::undecided(format!("the solver did not establish {query}"));
            knowledge.0.remove(query).ok_or_else(partial)
        };
        let slot =
            self.slots.lock().expect("no holder panics").entry(query.clone()).or_default().clone();
        Ok(slot.get_or_init(solve).clone()?)
    }

    fn forget_failures(&self) {
        let mut slots = self.slots.lock().expect("no holder panics");
        slots.retain(|_, slot| slot.get().is_some_and(Result::is_ok));
    }
}
