//! Runs Lean on an export.
//!
//! A build passes even if a proof has a gap. So a theorem counts only when it also rests on Lean's
//! standard axioms alone, and `leanchecker` has replayed its module and the library's.

use super::toolchain::{Lake, broken, excerpt};
use super::{Exported, Project};
use crate::checker::{Rejection, Rule};
use crate::{Error, Limits};

const STANDARD_AXIOMS: [&str; 3] = ["Classical.choice", "Quot.sound", "propext"];
/// `native_decide` makes an axiom of what it has computed, named after the theorem that uses it
/// and numbered.
pub(crate) const NATIVE_AXIOM: &str = "holds._native.native_decide.ax";

/// What Lean found of an export that it accepts.
pub(crate) struct Accepted {
    /// The version that ran.
    pub lean_version: String,
    /// The axioms that the theorem rests on.
    pub axioms: Vec<String>,
}

/// Checks a written export.
pub(crate) fn verify(
    project: &Project,
    exported: &Exported,
    limits: &Limits,
) -> Result<Accepted, Error> {
    let (module, theorem) = (&project.module, project.theorem(exported));
    let lake = Lake { root: &project.root, limits };
    limits.enter("build");
    let lean_version = lake.lean_version()?;
    lake.run(&["build", &format!("+{module}")], "", |printed| {
        printed.lines().any(faults_the_export).then(|| refusal("the build failed", printed))
    })?;

    limits.enter("axioms");
    let query = format!("import {module}\n#print axioms {theorem}\n");
    let answer = lake.run(&["env", "lean", "--threads=1", "--stdin"], &query, |_| None)?;
    let axioms = axioms_in(&answer, &theorem)
        .ok_or_else(|| broken(format_args!("it did not list the axioms of {theorem}"), &answer))?;
    let allowed = |axiom: &str| {
        let evaluation = axiom.starts_with(module) && axiom.contains(NATIVE_AXIOM);
        STANDARD_AXIOMS.contains(&axiom) || (evaluation && exported.is_native())
    };
    if let Some(axiom) = axioms.iter().find(|axiom| !allowed(axiom)) {
        return Err(refusal(&format!("{theorem} rests on the axiom {axiom}"), ""));
    }

    limits.enter("replay");
    let modules = project.modules(exported);
    let arguments = ["env", "leanchecker"].into_iter().chain(modules.iter().map(String::as_str));
    lake.run(&arguments.collect::<Vec<_>>(), "", |printed| {
        let found = printed.contains("leanchecker found a problem");
        found.then(|| refusal("leanchecker refuses a module", printed))
    })?;
    Ok(Accepted { lean_version, axioms })
}

/// Whether a line of Lake's reports an error in the export. One in the library or in a lakefile
/// comes from the toolchain or from the project.
fn faults_the_export(line: &str) -> bool {
    let file = line.strip_prefix("error: ").and_then(|rest| rest.split_once(".lean:"));
    file.is_some_and(|(file, _)| !file.contains("Certamen/") && !file.ends_with("lakefile"))
}

/// The axioms that `#print axioms` lists, in alphabetical order.
fn axioms_in(answer: &str, theorem: &str) -> Option<Vec<String>> {
    let (_, verdict) = answer.split_once(&format!("'{theorem}' "))?;
    if verdict.starts_with("does not depend on any axioms") {
        return Some(Vec::new());
    }
    let (list, _) = verdict.strip_prefix("depends on axioms: [")?.split_once(']')?;
    let mut axioms: Vec<String> = list.split(',').map(|axiom| axiom.trim().into()).collect();
    axioms.sort();
    Some(axioms)
}

fn refusal(detail: &str, printed: &str) -> Error {
    let mut rejection = Rejection::new(Rule::Lean, detail);
    // A new rejection is one line, but Lean's words keep theirs.
    rejection.detail += &excerpt(printed);
    rejection.into()
}
