//! Audits a table of results, row by row.
//!
//! Every row is tried briefly before any is tried for longer, so a slow row delays no quick one.

mod columns;
mod grid;
mod report;
mod sheet;

pub(crate) use columns::Layout;
pub(super) use columns::{Schema, key};
pub(crate) use report::Report;
pub(super) use sheet::Cells;
pub(crate) use sheet::{Table, parse};

use super::{Judgement, Verdict, create_folder, reason};
use crate::checker::Verified;
use crate::{Error, Limits, files, store};
use rayon::prelude::*;
use report::Line;
use std::collections::HashSet;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// The time for a row in the first round, and the factor by which each round gives more.
const FIRST_ROUND: Duration = Duration::from_millis(100);
const GROWTH: u32 = 8;

/// What one row of a game's table claims.
pub(crate) trait Row: Sized + Sync {
    /// The game's command.
    const GAME: &'static str;
    const SCHEMA: Schema;

    fn read(cells: &Cells) -> Result<Self, String>;
    /// Whether the cells name a position or a board, whatever they say of it.
    fn has_subject(cells: &Cells) -> bool;
    /// The position or board.
    fn subject(&self) -> String;
    /// The claim, in the form of [`Judgement::certified`].
    fn claimed(&self) -> String;
    fn judge(&self, limits: &Limits) -> Result<Judgement, Error>;

    /// Whether the row is left to [`Row::judge_jointly`].
    fn is_joint(&self) -> bool {
        false
    }

    /// Judges rows that one proof can decide together.
    fn judge_jointly(rows: &[&Self], limits: &Limits) -> Vec<Result<Judgement, Error>> {
        rows.iter().map(|row| row.judge(limits)).collect()
    }
}

/// Reads a table and solves nothing. If any row cannot be read, the error names its line.
pub(crate) fn read<R: Row>(
    path: &Path,
    layout: &Layout,
    limits: &Limits,
) -> Result<Table<R>, Error> {
    parse(&files::read_text(path, limits)?, layout).map_err(|error| error.within(path.display()))
}

/// Judges every row, each within `row_time`, and saves the certificates in `folder`.
pub(crate) fn audit<R: Row>(
    name: String,
    table: Table<R>,
    row_time: Duration,
    folder: Option<&Path>,
    limits: &Limits,
) -> Result<Report, Error> {
    folder.into_iter().try_for_each(create_folder)?;
    limits.enter("solve");
    let untried = |(number, row): &(usize, R)| Line::new(*number, row.subject(), row.claimed());
    let mut lines: Vec<Line> = table.rows.iter().map(untried).collect();
    let folder = folder.map(|path| Folder { path, saved: Mutex::default() });
    let decided = AtomicUsize::new(0);
    let record = |line: &mut Line, result: Result<Judgement, Error>| match result {
        Ok(judgement) => {
            let (done, all) = (decided.fetch_add(1, Relaxed) + 1, table.rows.len());
            limits.report_progress(format!("{done} of {all} rows decided"));
            settle(line, judgement, folder.as_ref())
        }
        Err(error) => {
            line.detail = reason(limits.poll().err().unwrap_or(error));
            Ok(())
        }
    };
    for time in rounds(row_time) {
        let pairs = table.rows.iter().map(|(_, row)| row).zip(&mut lines);
        let open = pairs.filter(|(_, line)| line.verdict == Verdict::Undecided);
        let (joint, single): (Vec<_>, Vec<_>) = open.partition(|(row, _)| row.is_joint());
        let attempt = |(row, line): (&R, &mut Line)| {
            let judge = |()| row.judge(&limits.for_instance().with_time(time));
            record(line, limits.poll().and_then(judge))
        };
        limits.in_parallel(|| single.into_iter().par_bridge().try_for_each(attempt))?;
        let (rows, open_lines): (Vec<&R>, Vec<&mut Line>) = joint.into_iter().unzip();
        let pooled = time.saturating_mul(rows.len().try_into().unwrap_or(u32::MAX));
        let results = R::judge_jointly(&rows, &limits.clone().with_time(pooled));
        open_lines.into_iter().zip(results).try_for_each(|(line, result)| record(line, result))?;
    }
    Ok(Report { game: R::GAME, name, lines, ignored: table.ignored })
}

/// Allowances that grow to `longest`. All before the last add up to a seventh of it at most.
fn rounds(longest: Duration) -> impl Iterator<Item = Duration> {
    let shorter = |&time: &Duration| Some(time / GROWTH).filter(|&time| time >= FIRST_ROUND);
    Vec::from_iter(std::iter::successors(Some(longest), shorter)).into_iter().rev()
}

fn settle(line: &mut Line, judgement: Judgement, folder: Option<&Folder>) -> Result<(), Error> {
    let Judgement { certified, fault, evidence } = judgement;
    line.verdict = if fault.is_some() { Verdict::Wrong } else { Verdict::Correct };
    (line.certified, line.detail) = (certified, fault.unwrap_or_default());
    line.digests = evidence.iter().map(|verified| verified.digest().to_string()).collect();
    if let Some(folder) = folder {
        line.certificates =
            evidence.iter().map(|verified| folder.save(verified)).collect::<Result<_, _>>()?;
    }
    Ok(())
}

/// Where certificates are saved. Rows may share one, so each is named by its statement's digest.
struct Folder<'a> {
    path: &'a Path,
    saved: Mutex<HashSet<String>>,
}

impl Folder<'_> {
    fn save(&self, verified: &Verified) -> Result<String, Error> {
        let name =
            String::from_iter(verified.digest().0[..12].iter().map(|byte| format!("{byte:02x}")));
        let path = self.path.join(format!("{name}.cert"));
        let is_new = self.saved.lock().expect("no holder panics").insert(name);
        if is_new {
            store::save(verified.certificate(), &path)?;
        }
        Ok(path.display().to_string())
    }
}

/// A whole number, which a spreadsheet may have saved as `5.0` or `5,00`. Three zeros could as well
/// be thousands, and are refused.
pub(super) fn whole_number(text: &str) -> Result<u64, Error> {
    let digits = [".0", ",0", ".00", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros));
    digits
        .unwrap_or(text)
        .parse()
        .map_err(|_| Error::input("expected a whole number, in digits only"))
}
