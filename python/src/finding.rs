//! Results as Python holds them, and the places of inputs as it gives them.

use crate::job::Job;
use certamen::checker::Verified;
use certamen::host;
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;

/// A `str` is the input itself, and a path is where it is.
#[derive(FromPyObject)]
pub enum Source {
    Text(String),
    File(PathBuf),
}

impl From<Source> for host::Source {
    fn from(source: Source) -> host::Source {
        match source {
            Source::Text(text) => host::Source::Text(text),
            Source::File(path) => host::Source::File(path),
        }
    }
}

/// Python cannot construct or change one.
#[pyclass(frozen, module = "certamen._native")]
pub struct Finding(Arc<host::Finding>);

impl From<host::Finding> for Finding {
    fn from(finding: host::Finding) -> Finding {
        Finding(Arc::new(finding))
    }
}

impl From<Verified> for Finding {
    fn from(verified: Verified) -> Finding {
        host::Finding::from(verified).into()
    }
}

#[pymethods]
impl Finding {
    fn is_ok(&self) -> bool {
        self.0.is_ok()
    }

    fn text(&self) -> String {
        self.0.text()
    }

    fn json(&self) -> String {
        self.0.json()
    }

    fn field(&self, name: &str) -> Option<String> {
        self.0.field(name)
    }

    fn render(&self, py: Python, format: String, job: &Job) -> PyResult<String> {
        let finding = Arc::clone(&self.0);
        job.run(py, move |limits| finding.render(&format, limits))
    }

    fn save(&self, py: Python, path: PathBuf, job: &Job) -> PyResult<()> {
        let finding = Arc::clone(&self.0);
        job.run(py, move |limits| finding.save(&path, limits))
    }
}
