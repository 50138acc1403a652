//! The stages put together: a run that solves, a check that does not, and the steps of a sweep.

use super::bundle::{self, BundleCheck, Manifest};
use super::expand::{LedgerPlan, expand};
use super::instance::Instance;
use super::ledger::Ledger;
use super::report::{LedgerReport, Obstacle};
use super::{judge, shipped};
use crate::checker::Verified;
use crate::evidence::{Halt, Knowledge, Oracle, Solvers};
use crate::{Cause, Error, Limits, schedule, store};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RunOptions<'a> {
    /// Whether to use the ranges under `deep`.
    pub deep: bool,
    /// The time limit, of which each claim should get its share.
    pub time: Option<Duration>,
    /// Where to write the certificates.
    pub bundle: Option<&'a Path>,
}

/// Solves and judges every claim.
pub(crate) fn run(
    ledgers: &[Ledger],
    options: RunOptions,
    limits: &Limits,
) -> Result<LedgerReport, Error> {
    let (mut plan, clauses) = LedgerPlan::start(ledgers, options.deep)?;
    // Under a time limit, a part that takes long to evaluate must leave time for the solvers.
    let share = options.time.map(|time| time.div_f64(2.0 * clauses.len() as f64));
    let postponed = plan.include(clauses, share, limits)?;
    options.bundle.into_iter().try_for_each(|folder| bundle::prepare(folder, limits))?;
    let solvers = Solvers::new(options.bundle.is_some());
    if let Some(time) = options.time.filter(|_| !postponed.is_empty()) {
        limits.enter("solve");
        plan.decide(&solvers, Some(time / 4), false, &limits.clone().with_time(time / 4));
        plan.include(postponed, None, limits)?;
    }
    limits.enter("solve");
    if options.time.is_none() {
        plan.share_sieves(&solvers, limits)?;
    }
    plan.decide(&solvers, options.time, true, limits);
    let Some(folder) = options.bundle else { return Ok(judge::report(plan)) };

    limits.enter("write");
    let certificates = bundle::certificates(&plan.settled, limits);
    let mut report = judge::report(plan);
    let claims = Vec::from_iter(report.entries.iter().zip(certificates));
    let paths = bundle::write(folder, ledgers, options.deep, &claims)?;
    let examples = report.entries.iter_mut().flat_map(|entry| &mut entry.counterexamples);
    for fact in examples.flat_map(|example| &mut example.evidence) {
        fact.file = paths.get(&fact.digest).map(|path| path.display().to_string());
    }
    Ok(LedgerReport { certificates: Some(paths.len()), ..report })
}

/// Judges every claim by the certificates in a bundle, and solves nothing.
pub(crate) fn check_only(
    ledgers: &[Ledger],
    deep: bool,
    folder: &Path,
    limits: &Limits,
) -> Result<LedgerReport, Error> {
    if !folder.is_dir() {
        return Err(Error::file(folder, "is not a folder of certificates"));
    }
    let manifest = Manifest::read(folder, limits)?;
    if let Some(Manifest { ledgers: names, .. }) = &manifest
        && !names.is_empty()
        && std::ptr::eq(ledgers, shipped::ledgers())
    {
        return Err(Error::file(
            folder,
            format!("was written for the ledgers {names:?}; name them too"),
        ));
    }
    let plan = expand(ledgers, deep || manifest.as_ref().is_some_and(|m| m.deep), limits)?;
    let mut paths = store::expand(&[folder.to_owned()])?;
    // A bundle inside a bundle belongs to other ledgers, and may take far longer to check.
    let is_nested = |path: &PathBuf| {
        let mut between = path.ancestors().skip(1).take_while(|above| *above != folder);
        between.any(|above| above.join(bundle::MANIFEST).exists())
    };
    paths.retain(|path| manifest.is_none() || !is_nested(path));
    let mut inspection = BundleCheck::of(&paths, limits)?;
    manifest.iter().for_each(|manifest| inspection.compare(folder, manifest));
    let accepted = inspection.accepted();
    Ok(LedgerReport {
        faults: inspection.faults,
        ..plan.judge(inspection.knowledge, accepted, limits)
    })
}

impl LedgerPlan<'_> {
    /// Solves the large positions of gcd 2 together, since they have most of their tables in common,
    /// for the solver and for the checker. The other instances go first, so that none waits for
    /// them. If that solve fails, each position is still tried alone.
    fn share_sieves(&mut self, solvers: &Solvers, limits: &Limits) -> Result<(), Error> {
        let (mut groups, nothing) = (BTreeMap::<_, Vec<_>>::new(), Knowledge::default());
        let mut is_sieved = |instance: &mut Instance| {
            let is_plain = instance.is_plain() && !limits.is_over();
            let Some(Err(Halt::Missing(query))) = is_plain.then(|| instance.find(&nothing, limits))
            else {
                return false;
            };
            let sieved = query.sieved_position();
            sieved
                .map(|(manner, position)| groups.entry(manner).or_default().push(position))
                .is_some()
        };
        let sieved = Vec::from_iter(self.instances.extract_if(.., &mut is_sieved));
        self.decide(solvers, None, true, limits);
        self.instances = sieved;
        for (manner, positions) in groups.into_iter().filter(|(_, group)| group.len() > 1) {
            manner.solve_all(&positions, limits).map(|proof| solvers.learn(proof)).transpose()?;
        }
        Ok(())
    }

    /// Decides the instances, in turns of up to `longest`. Unless this is the last try, those that
    /// run out of time stay in the plan.
    fn decide(
        &mut self,
        source: &dyn Oracle,
        longest: Option<Duration>,
        is_last: bool,
        limits: &Limits,
    ) {
        // The first instance of each claim comes first, then the second of each, and so on.
        let (mut instances, mut counts) = (std::mem::take(&mut self.instances), HashMap::new());
        instances.sort_by_cached_key(|instance| {
            *counts.entry(instance.clause.number).and_modify(|count| *count += 1).or_insert(0)
        });
        let tallies = schedule::in_turns(&source, &instances, longest, limits);
        for (instance, tally) in instances.into_iter().zip(tallies) {
            match tally.has_met(Cause::Time) && !is_last {
                true => self.instances.push(instance),
                false => self.settled[instance.clause.number].absorb(tally),
            }
        }
    }

    /// Judges every claim by what this many checked certificates prove.
    pub(crate) fn judge(
        &self,
        knowledge: Knowledge,
        certificates: usize,
        limits: &Limits,
    ) -> LedgerReport {
        limits.enter("judge");
        let mut plan = self.clone();
        plan.decide(&knowledge, None, true, limits);
        LedgerReport { certificates: Some(certificates), ..judge::report(plan) }
    }

    /// Whether what is known shows that an instance holds, or that it fails. A limit is an error.
    pub(crate) fn is_decided_by(
        &self,
        index: usize,
        knowledge: &Knowledge,
        limits: &Limits,
    ) -> Result<bool, Error> {
        match self.instances[index].decide(knowledge, limits).obstacle() {
            Some(open) if open.obstacle == Obstacle::Limit => {
                Err(Error::stopped(open.cause, &open.reason))
            }
            open => Ok(open.is_none()),
        }
    }

    /// The certificates that decide one instance, whether it holds or not.
    pub(crate) fn solve(&self, index: usize, limits: &Limits) -> Result<Vec<Verified>, Error> {
        let tally = self.instances[index].decide(&Solvers::new(true), limits);
        match tally.obstacle() {
            Some(open) if open.obstacle == Obstacle::Mistake => Err(Error::input(&open.reason)),
            Some(open) => Err(Error::stopped(open.cause, &open.reason)),
            None => {
                let all = tally.grounds.facts.values().flat_map(|fact| fact.certificate.as_deref());
                let distinct =
                    BTreeMap::from_iter(all.map(|verified| (verified.digest(), verified)));
                Ok(distinct.into_values().cloned().collect())
            }
        }
    }
}
