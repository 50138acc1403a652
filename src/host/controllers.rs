//! Specifications, and their controllers.

use super::{Finding, Source};
use crate::parity::synthesis::{self, Controller, Format, Reply, Specification};
use crate::parity::{Algorithm, Verdict};
use crate::{Error, Limits, files, subject};
use serde_json::json;
use std::path::Path;

impl Source {
    /// Reads the bytes, and has a fault in them name their file.
    fn parse<T>(
        &self,
        limits: &Limits,
        parse: impl FnOnce(&[u8]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        match self {
            Source::Text(text) => parse(text.as_bytes()),
            Source::File(path) => {
                parse(&files::read(path, limits)?).map_err(|error| error.within(path.display()))
            }
        }
    }

    fn specification(&self, limits: &Limits) -> Result<Specification, Error> {
        self.parse(limits, |bytes| Specification::parse(&files::decode_text(bytes), limits))
    }
}

/// The format that a controller's file asks for, if it can be written there.
fn format_for(path: &Path, source: &Source) -> Result<Format, Error> {
    if let (Source::File(input), Ok(output)) = (source, path.canonicalize())
        && input.canonicalize().is_ok_and(|input| input == output)
    {
        return Err(Error::file(path, "is the specification, which the controller would replace"));
    }
    files::ensure_writable(path)?;
    match files::format_of(path).as_str() {
        "aag" => Ok(Format::Aag),
        "aig" => Ok(Format::Aig),
        "hoa" => Ok(Format::Hoa),
        _ => Err(Error::file(path, "a controller is saved as .aag, .aig or .hoa")),
    }
}

/// Proves whether a specification is realizable. If it is, writes an audited controller to `path`.
pub fn synthesize(source: &Source, path: Option<&Path>, limits: &Limits) -> Result<Finding, Error> {
    let format = path.map(|path| format_for(path, source)).transpose()?;
    let mut specification = source.specification(limits)?;
    let verified = specification.solve(Algorithm::Auto, limits)?;
    let mut report = subject::report(&verified);
    if let Some((path, format)) = path.zip(format) {
        report.field("controller", ());
        if let Some(Controller { bytes, audit }) =
            specification.controller(&verified, format, limits)?
        {
            files::write(path, &bytes)?;
            let circuit = synthesis::Finding::of(&audit).and_then(|found| found.claim.circuit());
            let circuit = circuit.expect("an audit is about a circuit");
            let fields = json!({
                "file": path.display().to_string(),
                "latches": circuit.latches.len(),
                "gates": circuit.gates.len(),
                "digest": audit.digest().to_string(),
            });
            report.line("controller", path.display());
            report.field("controller", fields);
        }
    }
    Ok(Finding::of_solver(report, verified))
}

/// Judges what a synthesis tool has said. The finding is ok only if that is correct.
pub fn audit_controller(source: &Source, said: &Source, limits: &Limits) -> Result<Finding, Error> {
    let mut specification = source.specification(limits)?;
    let reply =
        said.parse(limits, |bytes| Reply::parse(bytes, specification.automaton(), limits))?;
    let has_open_outputs = matches!(reply, Reply::Controller { has_open_outputs: true, .. });
    let (verdict, verified) = specification.judge(reply, limits)?;
    let mut report = subject::report(&verified);
    if has_open_outputs {
        report.line("machine", "it leaves outputs open; each is read as false where it may be");
    }
    report.field("open_outputs", has_open_outputs);
    report.field("verdict", verdict.name());
    report.retitle(verdict.name());
    report.require(verdict == Verdict::Correct);
    Ok(Finding::of_solver(report, verified))
}
