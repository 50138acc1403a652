//! Reads the rows of a table, or names those that cannot be read.
//!
//! No line is a comment. One is passed over as a title only if it does not read as data.

use super::Row;
use super::columns::{ColumnChoices, Roles};
use super::grid::{self, Grid, Record};
use crate::Error;
use crate::audit::{quoted, reason};

/// An error names at most this many unreadable rows.
const LISTED_FAULTS: usize = 20;

/// The rows of a table, and which columns were not read.
pub(crate) struct ResultTable<Row> {
    /// Each row with its line, counted from 1.
    pub rows: Vec<(usize, Row)>,
    pub ignored: Vec<String>,
}

/// The cells of one row.
pub(crate) struct Cells<'a> {
    roles: &'a Roles,
    cells: Vec<String>,
}

impl Cells<'_> {
    /// The text of a cell, or `None` if the table has no such column.
    pub(crate) fn text(&self, role: &str) -> Option<&str> {
        let (_, column) = self.roles.iter().find(|(known, _)| *known == role)?;
        Some(self.cells.get(*column).map_or("", String::as_str))
    }

    /// Reads a cell, unless it is absent or empty.
    pub(crate) fn optional<T>(
        &self,
        role: &str,
        parse: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<Option<T>, String> {
        let Some(text) = self.text(role).filter(|text| !text.is_empty()) else { return Ok(None) };
        let cause = |error| format!("{role} {}: {}", quoted(text), reason(error));
        parse(text).map(Some).map_err(cause)
    }

    pub(crate) fn required<T>(
        &self,
        role: &str,
        parse: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<T, String> {
        self.optional(role, parse)?.ok_or_else(|| format!("the {role} cell is empty"))
    }
}

/// How the rows of one table are taken apart.
struct Sheet {
    separator: Option<u8>,
    /// Empty if the table has no header.
    titles: Vec<String>,
    roles: Roles,
}

pub(crate) fn parse<R: Row>(text: &str, choices: &ColumnChoices) -> Result<ResultTable<R>, Error> {
    let (sheet, records) = Sheet::find::<R>(text, choices)?;
    let (mut rows, mut data, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    for record in records.iter().filter(|record| record.cells != sheet.titles) {
        let cells = sheet.cells(record);
        let row = sheet.require_one_row::<R>(record, &cells).and_then(|()| R::read(&cells));
        match row {
            Ok(row) => {
                rows.push((record.line, row));
                data.push(cells);
            }
            Err(_) if record.is_aside && (cells.cells.len() < 2 || !R::has_subject(&cells)) => {}
            Err(cause) => faults.push(format!("line {}: {cause}", record.line)),
        }
    }
    if let Some(rest) = faults.len().checked_sub(LISTED_FAULTS).filter(|&rest| rest > 0) {
        faults.truncate(LISTED_FAULTS);
        faults.push(format!("and {rest} more rows cannot be read"));
    }
    if !faults.is_empty() {
        return Err(Error::inputs(faults.remove(0), faults));
    }
    if rows.is_empty() {
        return Err(Error::input("the table has no rows"));
    }
    let data = Vec::from_iter(data.iter().map(|row| &row.cells[..]));
    Ok(ResultTable {
        rows,
        ignored: choices.unread(&sheet.titles, &data, &sheet.roles, &R::SCHEMA)?,
    })
}

impl Sheet {
    fn find<R: Row>(text: &str, choices: &ColumnChoices) -> Result<(Sheet, Vec<Record>), Error> {
        choices.require_known_roles(&R::SCHEMA)?;
        let assign = |titles: &[String]| choices.assign(titles, &R::SCHEMA);
        let grid = grid::split(text, |titles| assign(titles).is_some())?;
        let found = grid.and_then(|grid| Some((assign(&grid.header.cells)?, grid)));
        let Some((roles, Grid { separator, mut header, mut rows })) = found else {
            return Err(Error::input(format!(
                "no header has {}, separated by commas, semicolons, tabs or bars; \
                 name other columns with --column ROLE=HEADER",
                R::SCHEMA.needs
            )));
        };
        let at_header = |cause: &str| Error::input(format!("line {}: {cause}", header.line));
        let roles = roles.map_err(|cause| at_header(&cause))?;
        if header.runs_on {
            return Err(at_header("a quote is never closed"));
        }
        if choices.headerless && separator.is_some() {
            rows.push(std::mem::take(&mut header));
            rows.sort_by_key(|record| record.line);
        }
        Ok((Sheet { separator, titles: header.cells, roles }, rows))
    }

    fn cells(&self, record: &Record) -> Cells<'_> {
        let cells = grid::join_bracketed(record.cells.clone(), self.separator);
        Cells { roles: &self.roles, cells }
    }

    /// Refuses a record that is wider than the header, or whose quotes would hide other rows.
    fn require_one_row<R: Row>(&self, record: &Record, cells: &Cells) -> Result<(), String> {
        let (found, width) = (cells.cells.len(), self.titles.len());
        if width > 0 && found > width {
            return Err(format!(
                "the row has {found} cells and the header {width}; \
                 put quotes around a cell that holds the separator"
            ));
        }
        if record.runs_on {
            return Err("a quote is never closed".into());
        }
        // Two stray quotes, such as ditto marks, close each other.
        let Some(separator) = self.separator else { return Ok(()) };
        let inner = record.inner_lines.iter();
        let mut inner = inner.flat_map(|line| grid::records(line, separator, record.line));
        match inner.any(|inner| inner.cells.len() > 1 && R::read(&self.cells(&inner)).is_ok()) {
            true => Err("a quoted cell runs on over what reads as another row".into()),
            false => Ok(()),
        }
    }
}
