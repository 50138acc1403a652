//! The jobs with many cases: tests of solvers, audits of tables, and ledgers.

use super::finding::Document;
use super::{Finding, Function, Source};
use crate::audit::solver::{self, Candidate, Program, TestPlan};
use crate::audit::table::{self, ColumnChoices, Row};
use crate::audit::{AuditForms, BoardRow, Domineering, Parity, PositionRow, Sylver};
use crate::claims::{self, Ledger, RunOptions, shipped};
use crate::report::Printout;
use crate::{Error, Limits};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The solver to test.
pub enum Solver {
    /// A command for `sh`.
    Command(String),
    /// A function, which is called for one case at a time.
    Function(Function),
}

/// The flags of a game's `test` command.
#[expect(missing_docs, reason = "each field is the flag of its name")]
pub struct TestSettings {
    pub seed: u64,
    pub cases: Option<usize>,
    pub exhaustive: Option<usize>,
    pub max_size: Option<usize>,
    pub timeout: Duration,
    pub shrink_time: Duration,
    pub replay: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub winners_only: bool,
    pub all_moves: bool,
    pub infinite: bool,
}

/// Tests a solver of `parity`, `sylver` or `domineering`, and shrinks a case on which it fails.
pub fn test_solver(
    game: &str,
    solver: Solver,
    settings: TestSettings,
    limits: &Limits,
) -> Result<Finding, Error> {
    let (candidate, limits) = match solver {
        Solver::Command(command) => (Candidate::Command(Program::new(&command)?), limits.clone()),
        Solver::Function(function) => {
            (Candidate::Function(function), limits.clone().with_threads(1))
        }
    };
    let TestSettings { seed, cases, exhaustive, max_size, timeout, shrink_time, .. } = settings;
    let TestSettings { replay, output: folder, winners_only, all_moves, infinite, .. } = settings;
    let plan = TestPlan {
        candidate,
        seed,
        cases,
        exhaustive,
        max_size,
        timeout,
        shrink_time,
        replay,
        folder,
    };
    let AuditForms { printout, junit } = match game {
        "parity" => solver::test(&Parity { winners_only }, &plan, &limits),
        "sylver" => solver::test(&Sylver { all_moves, infinite }, &plan, &limits),
        "domineering" => solver::test(&Domineering, &plan, &limits),
        _ => Err(Error::input(format!("{game:?} is not a game"))),
    }?;
    Ok(Finding::of_many(printout, vec![Document { format: "xml", text: junit }]))
}

/// A table of results, with the flags of a game's `audit` command.
#[expect(missing_docs, reason = "each field is the argument of its name")]
pub struct Table {
    pub source: Source,
    pub columns: Vec<(String, String)>,
    pub no_header: bool,
    pub all_moves: bool,
    pub row_time_limit: Duration,
    pub output: Option<PathBuf>,
}

/// Judges each row of a table about `sylver` or `domineering`.
pub fn audit_table(game: &str, table: Table, limits: &Limits) -> Result<Finding, Error> {
    let all_moves = table.all_moves;
    match game {
        "sylver" => table.audit(|row: &mut PositionRow| row.assume_complete(all_moves), limits),
        "domineering" => table.audit(|_: &mut BoardRow| {}, limits),
        _ => Err(Error::input(format!("{game:?} is not a game with tables"))),
    }
}

impl Table {
    fn audit<R: Row>(self, adjust: impl Fn(&mut R), limits: &Limits) -> Result<Finding, Error> {
        let choices = ColumnChoices { columns: self.columns, headerless: self.no_header };
        let (name, mut rows) = match &self.source {
            Source::File(path) => {
                (path.display().to_string(), table::read(path, &choices, limits)?)
            }
            Source::Text(text) => ("the table".into(), table::parse(text, &choices)?),
        };
        rows.rows.iter_mut().for_each(|(_, row)| adjust(row));
        let report = table::audit(name, rows, self.row_time_limit, self.output.as_deref(), limits)?;
        let mut csv = Vec::new();
        report.csv(&mut csv).map_err(Error::input)?;
        let AuditForms { printout, junit } = report.audited();
        let documents = vec![
            Document { format: "csv", text: String::from_utf8_lossy(&csv).into() },
            Document { format: "xml", text: junit },
        ];
        Ok(Finding::of_many(printout, documents))
    }
}

/// Runs some ledgers, or else the built-in ones, and writes their certificates into `bundle`. With
/// `check_only` it solves nothing, and reads them from there. `time` is the job's time limit.
pub fn run_ledgers(
    sources: &[Source],
    deep: bool,
    bundle: Option<&Path>,
    check_only: bool,
    time: Option<Duration>,
    limits: &Limits,
) -> Result<Finding, Error> {
    let read = |source: &Source| match source {
        Source::File(path) => Ledger::read(path, limits),
        Source::Text(text) => Ledger::parse(text, "the ledger", Path::new(""), limits),
    };
    let own = sources.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    let ledgers = if own.is_empty() { shipped::ledgers() } else { &own };
    let report = match bundle.filter(|_| check_only) {
        Some(folder) => claims::check_only(ledgers, deep, folder, limits),
        None => claims::run(ledgers, RunOptions { deep, time, bundle }, limits),
    }?;
    let printout =
        Printout { status: report.status(), text: report.to_string(), json: report.to_json() };
    let documents = vec![
        Document { format: "html", text: report.to_html() },
        Document { format: "md", text: report.to_markdown() },
        Document { format: "xml", text: report.to_junit() },
    ];
    Ok(Finding::of_many(printout, documents))
}
