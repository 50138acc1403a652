//! Checks every certificate of a sweep, and that together they cover its plan.
//!
//! Coverage is judged from `plan.json` and the verified statements. Rounds and journals only tell
//! which shard to blame.

use super::faults::{Fault, FaultKind, Faults};
use super::folder::{Folder, Shard};
use super::journal::{self, TaskRecord};
use super::plan::{Plan, Task};
use super::work::Work;
use crate::checker::Verified;
use crate::claims::LedgerReport;
use crate::claims::report::{Grade, Obstacle};
use crate::evidence::Knowledge;
use crate::parity::{Answer, Verdict};
use crate::report::Report;
use crate::{Error, Limits, store};
use std::collections::HashMap;
use std::path::PathBuf;

/// What a sweep has established.
pub(crate) enum Merged {
    /// Nothing, because of these shards.
    Faulty(Vec<Fault>),
    Ledger(LedgerReport),
    Games(Vec<(PathBuf, Outcome)>),
    /// The root's report, and the number of certificates that were checked.
    Proof(Report, usize),
}

/// A task's report and whether it passes, or why it has none.
type Outcome = Result<(Report, bool), Error>;

/// What is kept of a verified certificate.
enum Examined {
    Lemma,
    Instance(Knowledge),
    /// The answer to its task, and whether that passes.
    Answer(Report, bool),
    /// A true statement that does not answer its task.
    Beside(String),
}

/// A task that a journal says is done.
struct Done<'a> {
    task: &'a Task,
    entry: TaskRecord,
    findings: Vec<Examined>,
}

struct Inspection<'a> {
    folder: &'a Folder,
    work: Work<'a>,
    done: Vec<Done<'a>>,
    faults: Faults,
    limits: &'a Limits,
}

/// Checks a sweep. Faulty shards are set aside, so that the next run does them again.
pub(crate) fn merge(folder: &Folder, limits: &Limits) -> Result<Merged, Error> {
    let (shards, work) = (folder.shards(limits)?, Work::of(folder, limits)?);
    let mut inspection =
        Inspection { folder, work, done: vec![], faults: Faults::default(), limits };
    shards.iter().enumerate().try_for_each(|(shard, tasks)| inspection.list(shard, tasks))?;
    let certificates = inspection.verify()?;
    let knowledge = inspection.cover()?;
    if inspection.faults.is_empty() {
        for unplanned in folder.advance(limits)? {
            inspection.faults.blame(unplanned, FaultKind::Missing, "it has not been run");
        }
    }
    let faults = std::mem::take(&mut inspection.faults).set_aside(folder, limits)?;
    if !faults.is_empty() {
        return Ok(Merged::Faulty(faults));
    }
    inspection.conclude(knowledge, certificates)
}

impl<'a> Inspection<'a> {
    fn list(&mut self, shard: usize, tasks: &'a Shard) -> Result<(), Error> {
        tasks.iter().try_for_each(|task| self.work.admit(task))?;
        let mut blame = |flaw, detail: &str| self.faults.blame(shard, flaw, detail);
        if !self.folder.is_finished(shard) {
            blame(FaultKind::Missing, "it has not been run, or not to its end");
            return Ok(());
        }
        let result = self.folder.result(shard);
        let mut entries = journal::read(&result)?;
        let (files, saved) =
            (store::expand(std::slice::from_ref(&result))?, result.join(journal::CHECKPOINT));
        let mut present = files.iter().filter(|file| !file.starts_with(&saved)).count();
        for (index, task) in tasks.iter().enumerate() {
            match entries.remove(&index) {
                Some(entry) if entry.shard != shard => {
                    blame(FaultKind::Duplicated, &format!("it is a copy of shard {}", entry.shard));
                }
                Some(entry) if entry.certificates > present => {
                    blame(FaultKind::Damaged, "a certificate has gone");
                }
                Some(entry) => {
                    present -= entry.certificates;
                    self.done.push(Done { task, entry, findings: Vec::new() });
                }
                None => blame(FaultKind::Damaged, &format!("its journal lacks {task}")),
            }
        }
        if present > 0 {
            blame(FaultKind::Damaged, "it holds a certificate that its journal does not list");
        }
        Ok(())
    }

    /// Checks the certificates, and returns their number.
    fn verify(&mut self) -> Result<usize, Error> {
        let (mut paths, mut owners) = (Vec::new(), Vec::new());
        for (owner, Done { entry, .. }) in self.done.iter().enumerate() {
            paths.extend(entry.paths(&self.folder.result(entry.shard)));
            owners.extend((1..=entry.certificates).map(|nth| (owner, nth == entry.certificates)));
        }
        let results = store::verify_each(&paths, self.limits, |index, verified, _| {
            let (owner, is_last) = owners[index];
            Ok(self.examine(self.done[owner].task, is_last, &verified, &paths[index]))
        });
        for ((path, &(owner, _)), result) in paths.iter().zip(&owners).zip(results) {
            let (flaw, error) = match result {
                Ok(finding) => {
                    self.done[owner].findings.push(finding?);
                    continue;
                }
                Err(Error::Undecided(why)) => {
                    return Err(Error::Undecided(why.within(path.display())));
                }
                Err(Error::Rejected(why)) => (FaultKind::of(why.rule), why.to_string()),
                // A file that this run may not read, or cannot, may well be sound.
                Err(error) if path.exists() => return Err(error),
                Err(error) => (FaultKind::Damaged, error.to_string()),
            };
            let name = path.file_name().unwrap_or_default().display();
            self.faults.blame(self.done[owner].entry.shard, flaw, format!("{name}: {error}"));
        }
        Ok(paths.len())
    }

    fn examine(
        &self,
        task: &Task,
        is_last: bool,
        verified: &Verified,
        path: &std::path::Path,
    ) -> Result<Examined, Error> {
        let limits = self.limits.for_instance();
        let answers = match (task, &self.folder.plan) {
            (Task::Instance { .. }, _) => {
                return Ok(Examined::Instance(Knowledge::of(verified)?.filed(path)));
            }
            _ if !is_last => return Ok(Examined::Lemma),
            (Task::Game(file), Plan::Games { games, .. }) => {
                games.is_settled_by(file, verified, &limits)?
            }
            (Task::Goal { goal, .. }, _) => goal.answer_in(verified.statement()).is_some(),
            _ => false,
        };
        if !answers {
            return Ok(Examined::Beside(verified.statement().to_string()));
        }
        let verdict = Answer::of(verified).and_then(Answer::verdict);
        let mut report = crate::subject::report(verified);
        report.field("certificate", path.display().to_string());
        Ok(Examined::Answer(report, verdict.is_none_or(|verdict| verdict == Verdict::Correct)))
    }

    /// Blames each shard whose certificates do not decide its tasks. Returns all that is known of
    /// a ledger's instances.
    fn cover(&mut self) -> Result<Knowledge, Error> {
        let mut all = Knowledge::default();
        for Done { task, entry, findings } in &mut self.done {
            if entry.undecided.is_some() || findings.len() < entry.certificates {
                continue;
            }
            let covered = match (*task, findings.last()) {
                (Task::Instance { index, .. }, _) => {
                    let mut own = Knowledge::default();
                    for finding in findings.drain(..) {
                        if let Examined::Instance(knowledge) = finding {
                            own.absorb(knowledge);
                        }
                    }
                    let decided = self.work.instances.is_decided_by(*index, &own, self.limits)?;
                    all.absorb(own);
                    decided
                }
                (_, last) => matches!(last, Some(Examined::Answer(..))),
            };
            if !covered {
                let instead = match findings.last() {
                    Some(Examined::Beside(statement)) => format!("; it states: {statement}"),
                    _ => String::new(),
                };
                self.faults.blame(
                    entry.shard,
                    FaultKind::Forged,
                    format!("it does not settle {task}{instead}"),
                );
            }
        }
        Ok(all)
    }

    fn conclude(self, knowledge: Knowledge, certificates: usize) -> Result<Merged, Error> {
        let outcome = |mut done: Done| match done.findings.pop() {
            Some(Examined::Answer(report, passes)) => Ok((report, passes)),
            _ => Err(Error::undecided(done.entry.undecided.unwrap_or("no answer".into()))),
        };
        match &self.folder.plan {
            Plan::Ledger { .. } => {
                let mut report = self.work.instances.judge(knowledge, certificates, self.limits);
                // No shard is faulty, so an instance without a certificate stopped at a limit.
                for entry in report.entries.iter_mut().filter(|e| e.grade == Grade::Undecided) {
                    if entry.unsettled.iter().all(|open| open.obstacle == Obstacle::Missing) {
                        entry.unsettled.iter_mut().for_each(|open| open.obstacle = Obstacle::Limit);
                        entry.status = crate::report::Status::Undecided;
                    }
                }
                Ok(Merged::Ledger(report))
            }
            Plan::Games { games, .. } => {
                let by_file = self.done.into_iter().filter_map(|done| match done.task {
                    Task::Game(file) => Some((file, outcome(done))),
                    _ => None,
                });
                let mut by_file: HashMap<_, _> = by_file.collect();
                let result = |file: &PathBuf| {
                    let result = by_file.remove(file);
                    let result = result.unwrap_or(Err(Error::undecided("no shard has it")));
                    // A file that cannot be read is bad input, and not a limit.
                    let explain = |why| games.read(file, self.limits).err().unwrap_or(why);
                    (file.clone(), result.map_err(explain))
                };
                Ok(Merged::Games(games.files.iter().map(result).collect()))
            }
            Plan::Proof { goal: root, .. } => {
                let is_root = |task: &Task| matches!(task, Task::Goal { goal, .. } if goal == root);
                let (open, decided): (Vec<_>, Vec<_>) =
                    self.done.into_iter().partition(|done| done.entry.undecided.is_some());
                let Some(done) = decided.into_iter().find(|done| is_root(done.task)) else {
                    let last = open.last().map(|done| format!(", the last on {}", done.task));
                    let (count, last) = (open.len(), last.unwrap_or_default());
                    let reason = format!("{root} is open: {count} tasks stopped at a limit{last}");
                    return Err(Error::undecided(reason));
                };
                Ok(Merged::Proof(outcome(done)?.0, certificates))
            }
        }
    }
}
