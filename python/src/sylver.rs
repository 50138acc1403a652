//! Sylver Coinage. Positions and families come as text.

use crate::finding::Finding;
use crate::job::{Job, raised};
use certamen::sylver::{self, Library, Options, Pattern};
use pyo3::prelude::*;

#[pyfunction]
pub fn sylver_solve(
    py: Python,
    position: &str,
    all_moves: bool,
    explicit: bool,
    move_bound: Option<u32>,
    effort: Option<u64>,
    job: &Job,
) -> PyResult<Finding> {
    let position = sylver::parse(position).map_err(raised)?;
    let mut options = Options::default();
    (options.all_moves, options.explicit, options.effort) = (all_moves, explicit, effort);
    options.move_bound = move_bound.unwrap_or(options.move_bound);
    job.run_eagerly(py, move |limits| sylver::solve(&position, &options, limits).map(Into::into))
}

#[pyfunction]
pub fn sylver_family(
    py: Python,
    terms: &str,
    condition: Option<&str>,
    start: Option<u32>,
    job: &Job,
) -> PyResult<Finding> {
    let pattern = Pattern::parse(terms, condition, start).map_err(raised)?;
    job.run(py, move |limits| sylver::family(&pattern, &Library::default(), limits).map(Into::into))
}

#[pyfunction]
pub fn sylver_pairs(py: Python, up_to: u32, job: &Job) -> PyResult<Finding> {
    job.run(py, move |limits| sylver::pairs(up_to, limits).map(Into::into))
}
