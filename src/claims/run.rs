//! The stages put together: a run that solves, a check that does not, and the steps of a sweep.

use super::bundle::{self, Inspection, Manifest};
use super::evidence::Knowledge;
use super::expand::{Plan, expand};
use super::ledger::Ledger;
use super::report::{Obstacle, Report};
use super::solver::Solver;
use super::{judge, schedule, shipped};
use crate::checker::Verified;
use crate::{Error, Limits, store};
use std::path::Path;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options<'a> {
    /// Whether to use the ranges under `deep`.
    pub deep: bool,
    /// The time limit, of which each claim should get its share.
    pub time: Option<Duration>,
    /// Where to write the certificates.
    pub bundle: Option<&'a Path>,
}

/// Solves and judges every claim.
pub(crate) fn run(ledgers: &[Ledger], options: Options, limits: &Limits) -> Result<Report, Error> {
    let (mut plan, subjects) = Plan::start(ledgers, options.deep)?;
    // Under a time limit, a part that takes long to evaluate must leave time for the solvers.
    let share = options.time.map(|time| time.div_f64(2.0 * subjects.len() as f64));
    let postponed = plan.include(subjects, share, limits)?;
    options.bundle.into_iter().try_for_each(|folder| bundle::prepare(folder, limits))?;
    let solver = Solver::new(options.bundle.is_some());
    if let Some(time) = options.time.filter(|_| !postponed.is_empty()) {
        limits.enter("solve");
        let brief = limits.clone().with_time(time / 4);
        let hard = schedule::decide(&plan.instances, &solver, true, &brief, &mut plan.settled);
        plan.instances = hard.into_iter().map(|(instance, _)| instance).collect();
        plan.include(postponed, None, limits)?;
    }
    limits.enter("solve");
    let mut tallies = std::mem::take(&mut plan.settled);
    schedule::settle(&plan.instances, &solver, options.time.is_some(), limits, &mut tallies);
    let Some(folder) = options.bundle else { return Ok(judge::report(&plan, tallies)) };

    limits.enter("write");
    let certificates = solver.certificates_for(&tallies, limits);
    let mut report = judge::report(&plan, tallies);
    let named: Vec<_> = certificates
        .iter()
        .map(|(claim, v)| (report.entries[*claim].name.as_str(), &**v))
        .collect();
    // What an earlier run proved is kept if this one was cut short.
    let finished = report.entries.iter().all(|entry| entry.unsettled.is_empty());
    let manifest = Manifest::new(file_names(ledgers), options.deep);
    let owner = bundle::owner(ledgers, options.deep, folder);
    let paths = bundle::write(folder, manifest, &owner, &named, finished)?;
    let cases = report.entries.iter_mut().flat_map(|entry| &mut entry.counterexamples);
    for evidence in cases.flat_map(|case| &mut case.evidence) {
        evidence.file = paths.get(&evidence.digest).cloned();
    }
    Ok(Report { certificates: Some(paths.len()), ..report })
}

/// Judges every claim by the certificates in a bundle, and solves nothing.
pub(crate) fn check_only(
    ledgers: &[Ledger],
    deep: bool,
    folder: &Path,
    limits: &Limits,
) -> Result<Report, Error> {
    if !folder.is_dir() {
        return Err(Error::file(folder, "is not a folder of certificates"));
    }
    let manifest = Manifest::read(folder, limits)?;
    if let Some(Manifest { ledgers: names, .. }) = &manifest
        && !names.is_empty()
        && is_shipped(ledgers)
    {
        return Err(Error::file(
            folder,
            format!("was written for the ledgers {names:?}; name them too"),
        ));
    }
    let plan = expand(ledgers, deep || manifest.as_ref().is_some_and(|m| m.deep), limits)?;
    let mut inspection = Inspection::of(&store::expand(&[folder.to_owned()])?, limits)?;
    manifest.iter().for_each(|manifest| inspection.compare(folder, manifest));
    let accepted = inspection.accepted();
    Ok(Report { faults: inspection.faults, ..plan.judge(inspection.knowledge, accepted, limits) })
}

impl Plan<'_> {
    /// Judges every claim by what this many checked certificates prove.
    pub(crate) fn judge(
        &self,
        knowledge: Knowledge,
        certificates: usize,
        limits: &Limits,
    ) -> Report {
        limits.enter("judge");
        let mut tallies = self.settled.clone();
        schedule::settle(&self.instances, &knowledge, false, limits, &mut tallies);
        Report { certificates: Some(certificates), ..judge::report(self, tallies) }
    }

    /// Whether what is known shows that an instance holds, or that it fails. A limit is an error.
    pub(crate) fn is_decided_by(
        &self,
        index: usize,
        knowledge: &Knowledge,
        limits: &Limits,
    ) -> Result<bool, Error> {
        let tally = self.instances[index].decide(knowledge, limits);
        match tally.unsettled.into_iter().next().filter(|_| tally.failures == 0) {
            Some((_, open)) if open.obstacle == Obstacle::Limit => {
                Err(Error::stopped(open.cause, open.reason))
            }
            open => Ok(open.is_none()),
        }
    }

    /// The certificates that decide one instance, whether it holds or not.
    pub(crate) fn solve(&self, index: usize, limits: &Limits) -> Result<Vec<Verified>, Error> {
        let solver = Solver::new(true);
        let tally = self.instances[index].decide(&solver, limits);
        match tally.unsettled.into_iter().next().filter(|_| tally.failures == 0) {
            Some((_, open)) if open.obstacle == Obstacle::Mistake => Err(Error::input(open.reason)),
            Some((_, open)) => Err(Error::stopped(open.cause, open.reason)),
            None => Ok(solver.into_certificates()),
        }
    }
}

fn is_shipped(ledgers: &[Ledger]) -> bool {
    std::ptr::eq(ledgers, shipped::ledgers())
}

/// The names of the user's own ledgers, without the folders that they were in.
fn file_names(ledgers: &[Ledger]) -> Vec<String> {
    let own = ledgers.iter().filter(|ledger| !shipped::includes(ledger));
    own.filter_map(|ledger| Some(Path::new(&ledger.name).file_name()?.to_string_lossy().into()))
        .collect()
}
