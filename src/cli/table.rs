//! The `audit` command of Sylver Coinage and Domineering.

use super::destination::{self, Destination};
use super::options::seconds;
use super::test::ReportOptions;
use crate::audit::table::{self, ColumnChoices, Row};
use crate::audit::{BoardRow, PositionRow};
use crate::report::Status;
use crate::{Error, files};
use std::path::PathBuf;
use std::time::Duration;

/// Check every row of a table of positions, in CSV, TSV, Markdown or JSON
#[derive(clap::Args)]
#[command(after_help = "\
Columns: position, with outcome, winning_moves or both; complete says whether a list of moves is
the whole list. A table with the columns q and x lists 4-pairs.

Examples:
  certamen sylver audit table.csv
  certamen sylver audit table.csv --column position=Semigroup --all-moves --csv verdicts.csv")]
pub(super) struct SylverArguments {
    /// Read each list of winning moves as complete, unless a column `complete` says otherwise
    #[arg(long)]
    all_moves: bool,
    #[command(flatten)]
    arguments: CommonArguments,
}

/// Check every row of a table of boards, in CSV, TSV, Markdown or JSON
#[derive(clap::Args)]
#[command(after_help = "\
Columns: board, or rows and columns; with any of value, outcome, temperature and mean.

Examples:
  certamen domineering audit values.tsv
  certamen domineering audit table.csv --column rows=m --column columns=n --row-time-limit 60")]
pub(super) struct DomineeringArguments {
    #[command(flatten)]
    arguments: CommonArguments,
}

#[derive(clap::Args)]
struct CommonArguments {
    /// The table, or - for standard input
    table: PathBuf,
    /// Find a column by another header, or by its number from 1. The role `ignore` passes it over
    #[arg(long, value_name = "ROLE=HEADER", value_parser = column)]
    column: Vec<(String, String)>,
    /// The table has no header, and --column gives numbers
    #[arg(long, requires = "column")]
    no_header: bool,
    /// Leave a row undecided after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    row_time_limit: Duration,
    /// Save the certificates of all decided rows here
    #[arg(short, long, value_name = "DIR", value_parser = destination::folder())]
    output: Option<Destination>,
    /// Also write each row's verdict as CSV
    #[arg(long, value_name = "FILE", value_parser = destination::file(&["csv"]))]
    csv: Option<Destination>,
    #[command(flatten)]
    reports: ReportOptions,
}

pub(super) fn sylver(given: SylverArguments) -> Result<Status, Error> {
    run(given.arguments, |row: &mut PositionRow| row.assume_complete(given.all_moves))
}

pub(super) fn domineering(given: DomineeringArguments) -> Result<Status, Error> {
    run(given.arguments, |_: &mut BoardRow| {})
}

fn run<R: Row>(arguments: CommonArguments, adjust: impl Fn(&mut R)) -> Result<Status, Error> {
    let CommonArguments { table: path, column, no_header, row_time_limit, output, csv, reports } =
        arguments;
    let (limits, choices) =
        (reports.limits(), ColumnChoices { columns: column, headerless: no_header });
    limits.enter("read");
    let mut rows = table::read::<R>(&path, &choices, &limits)?;
    rows.rows.iter_mut().for_each(|(_, row)| adjust(row));
    let name = path.display().to_string();
    let audit = || table::audit(name, rows, row_time_limit, output.as_deref(), &limits);
    super::job::catch_signals(&limits)?;
    let report = reports.watch(&limits, audit)?;
    let written = csv.map(|path| files::write_with(&path, |file| report.csv(file)));
    let status = reports.publish(report.audited(), &limits)?;
    written.transpose().map(|_| status)
}

fn column(text: &str) -> Result<(String, String), String> {
    let (role, header) =
        text.split_once('=').ok_or("expected ROLE=HEADER, such as outcome=Class")?;
    Ok((role.trim().into(), header.trim().into()))
}
