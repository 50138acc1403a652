//! Audits a table of results, row by row.

mod columns;
mod grid;
mod report;
mod sheet;

pub(crate) use columns::ColumnChoices;
pub(super) use columns::{Schema, key};
pub(crate) use report::TableReport;
pub(super) use sheet::Cells;
pub(crate) use sheet::{ResultTable, parse};

use super::{Checkable, Judgement, reason};
use crate::checker::Verified;
use crate::report::Status;
use crate::schedule::{self, Repeatable};
use crate::{Cause, Error, Limits, files, store};
use report::RowResult;
use std::collections::HashSet;
use std::path::Path;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

/// One row of a game's table.
pub(crate) trait Row: Checkable + Sized {
    /// The game's command.
    const GAME: &'static str;
    /// Its first role is what the game calls a row's subject.
    const SCHEMA: Schema;

    fn read(cells: &Cells) -> Result<Self, String>;
    /// Whether the cells name a position or a board, whatever they say of it.
    fn has_subject(cells: &Cells) -> bool;
    /// The position or board.
    fn subject(&self) -> String;
    /// The claim, in the form of [`Judgement::certified`].
    fn claimed(&self) -> String;

    /// Whether the row pools its time with the others that one proof can decide.
    fn is_joint(&self) -> bool {
        false
    }

    /// Judges the joint rows, or one other.
    fn judge_together(rows: &[&Self], limits: &Limits) -> Vec<Result<Judgement, Error>> {
        rows.iter().map(|row| row.judge_afresh(limits)).collect()
    }
}

/// Reads a table and solves nothing. If any row cannot be read, the error names its line.
pub(crate) fn read<R: Row>(
    path: &Path,
    choices: &ColumnChoices,
    limits: &Limits,
) -> Result<ResultTable<R>, Error> {
    parse(&files::read_text(path, limits)?, choices).map_err(|error| error.within(path.display()))
}

/// Judges every row, each within `row_time`, and saves the certificates in `folder`.
pub(crate) fn audit<R: Row>(
    name: String,
    table: ResultTable<R>,
    row_time: Duration,
    folder: Option<&Path>,
    limits: &Limits,
) -> Result<TableReport, Error> {
    folder.into_iter().try_for_each(files::create_folder)?;
    limits.enter("solve");
    let ResultTable { rows, ignored } = table;
    let (joint, single): (Vec<_>, Vec<_>) = (0..rows.len()).partition(|&at| rows[at].1.is_joint());
    let mut batches = Vec::from_iter(single.into_iter().map(|at| vec![at]));
    batches.extend(Some(joint).filter(|joint| !joint.is_empty()));
    let results = rows.iter().map(|_| OnceLock::new()).collect();
    let auditor = Auditor { rows, results, folder, saved: Mutex::default() };
    for open in schedule::in_turns(&auditor, &batches, Some(row_time), limits) {
        for (at, error) in open? {
            auditor.results[at].get_or_init(|| auditor.undecided(at, reason(error)));
        }
    }
    let rows = auditor.results.into_iter().filter_map(OnceLock::into_inner).collect();
    Ok(TableReport { game: R::GAME, subject: R::SCHEMA.roles[0][0], name, rows, ignored })
}

struct Auditor<'a, R> {
    rows: Vec<(usize, R)>,
    /// A row that is decided stays so, whatever becomes of a later attempt at its batch.
    results: Vec<OnceLock<RowResult>>,
    folder: Option<&'a Path>,
    saved: Mutex<HashSet<String>>,
}

impl<R: Row> Repeatable<Vec<usize>> for Auditor<'_, R> {
    /// The rows that stay open and why, unless a certificate cannot be saved.
    type Attempt = Result<Vec<(usize, Error)>, Error>;
    const UNIT: &'static str = "rows";

    fn attempt(&self, batch: &Vec<usize>, limits: &Limits) -> Self::Attempt {
        let rows = Vec::from_iter(batch.iter().map(|&at| &self.rows[at].1));
        let mut open = Vec::new();
        for (&at, judgement) in batch.iter().zip(R::judge_together(&rows, limits)) {
            match judgement {
                Ok(judgement) => drop(self.results[at].set(self.decided(at, judgement)?)),
                Err(error) => open.push((at, error)),
            }
        }
        Ok(open)
    }

    fn has_met(attempt: &Self::Attempt, limit: Cause) -> bool {
        let mut errors = attempt.iter().flatten();
        errors.any(|(_, error)| matches!(error, Error::Undecided(stop) if stop.cause == limit))
    }

    fn weight(batch: &Vec<usize>) -> u32 {
        batch.len().try_into().unwrap_or(u32::MAX)
    }
}

impl<R: Row> Auditor<'_, R> {
    fn undecided(&self, at: usize, reason: String) -> RowResult {
        let (line, row) = &self.rows[at];
        let (subject, claimed, status) = (row.subject(), row.claimed(), Status::Undecided);
        let (certified, digests, certificates) = Default::default();
        RowResult {
            line: *line,
            subject,
            claimed,
            status,
            certified,
            reason,
            digests,
            certificates,
        }
    }

    fn decided(&self, at: usize, judgement: Judgement) -> Result<RowResult, Error> {
        let Judgement { certified, fault, evidence } = judgement;
        let saved = evidence.iter().filter_map(|verified| Some(self.save(verified, self.folder?)));
        Ok(RowResult {
            status: if fault.is_some() { Status::Refuted } else { Status::Proved },
            certified,
            digests: evidence.iter().map(|verified| verified.digest().to_string()).collect(),
            certificates: saved.collect::<Result<_, _>>()?,
            ..self.undecided(at, fault.unwrap_or_default())
        })
    }

    /// Rows may share a certificate, so each is named by its statement's digest.
    fn save(&self, verified: &Verified, folder: &Path) -> Result<String, Error> {
        let name =
            String::from_iter(verified.digest().0[..12].iter().map(|byte| format!("{byte:02x}")));
        let path = folder.join(format!("{name}.cert"));
        if self.saved.lock().expect("no holder panics").insert(name) {
            store::save(verified.certificate(), &path)?;
        }
        Ok(path.display().to_string())
    }
}

/// A cell less the `.0` or `,00` that a spreadsheet gives a whole number. Three zeros could as well
/// be thousands, and stay.
pub(super) fn without_zeros(text: &str) -> &str {
    let whole = [".0", ",0", ".00", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros));
    whole.filter(|digits| digits.parse::<u64>().is_ok()).unwrap_or(text)
}

pub(super) fn whole_number(text: &str) -> Result<u64, Error> {
    without_zeros(text).parse().map_err(|_| Error::input("expected a whole number, in digits only"))
}
