//! Domineering and its values. Boards come as text, and numbers leave as text.

use crate::finding::Finding;
use crate::job::{Job, raised};
use certamen::domineering::{self, Board, Cell, Family, Player, Question, Value};
use certamen::host;
use pyo3::prelude::*;
use std::sync::Arc;

fn read(board: &str, job: &Job) -> PyResult<Board> {
    host::board(board, &job.limits).map_err(raised)
}

#[pyfunction]
pub fn domineering_value(py: Python, board: &str, job: &Job) -> PyResult<Finding> {
    let board = read(board, job)?;
    job.run_eagerly(py, move |limits| domineering::value(&board, limits).map(Into::into))
}

#[pyfunction]
pub fn domineering_solve(
    py: Python,
    board: &str,
    first: Option<&str>,
    opening: Option<Cell>,
    job: &Job,
) -> PyResult<Finding> {
    let board = read(board, job)?;
    let question = match (first.map(host::starter).transpose().map_err(raised)?, opening) {
        (None, None) => Question::Outcome,
        (Some(starter), None) => Question::Starter(starter),
        (starter, Some(cell)) => Question::Move(starter.unwrap_or(Player::Left), cell),
    };
    job.run_eagerly(py, move |limits| domineering::solve(&board, question, limits).map(Into::into))
}

#[pyfunction]
pub fn domineering_compare(py: Python, board: &str, other: String, job: &Job) -> PyResult<Finding> {
    let board = read(board, job)?;
    job.run(py, move |limits| host::compare(&board, &other, limits).map(Into::into))
}

#[pyfunction]
pub fn domineering_family(
    py: Python,
    family: &str,
    start: Option<u32>,
    job: &Job,
) -> PyResult<Finding> {
    let family = Family::parse(family).map_err(raised)?;
    job.run(py, move |limits| domineering::family(family, start, limits).map(Into::into))
}

#[pyfunction]
pub fn domineering_census(
    py: Python,
    cells: u8,
    value: Option<&Form>,
    job: &Job,
) -> PyResult<Finding> {
    let value = value.map(|form| Arc::clone(&form.0));
    job.run(py, move |limits| domineering::census(cells, value.as_deref(), limits).map(Into::into))
}

/// A canonical form.
#[pyclass(frozen, module = "certamen._native")]
pub struct Form(Arc<Value>);

#[pymethods]
impl Form {
    #[new]
    fn new(py: Python, text: &str) -> PyResult<Form> {
        py.detach(|| Value::parse(text)).map(|value| Form(value.into())).map_err(raised)
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn negated(&self) -> Form {
        Form(self.0.negated().into())
    }

    fn plus(&self, py: Python, other: &Form, job: &Job) -> PyResult<Form> {
        let (one, other) = (Arc::clone(&self.0), Arc::clone(&other.0));
        job.run_eagerly(py, move |limits| Ok(Form(one.plus_within(&other, limits)?.into())))
    }

    /// `Greater`, `Less`, `Equal` or `Confused`.
    fn compare(&self, py: Python, other: &Form) -> String {
        format!("{:?}", py.detach(|| self.0.compare(&other.0)))
    }

    fn outcome(&self) -> String {
        self.0.outcome().to_string()
    }

    fn number(&self) -> Option<String> {
        self.0.number().map(|number| number.to_string())
    }

    fn stops(&self) -> (String, String) {
        let (left, right) = self.0.stops();
        (left.to_string(), right.to_string())
    }

    fn mean_and_temperature(&self) -> (String, String) {
        let graph = self.0.thermograph();
        (graph.mean.to_string(), graph.temperature.to_string())
    }
}
