//! Claims about Sylver Coinage as Lean theorems.
//!
//! The export follows the strategy of a certificate, and of those that it cites, from the claims
//! down. Finite positions go into one table, and the shifts of each periodic section into a fold.
//! Every other position is a theorem of its own, which comes after all that it uses.

mod claims;
mod cost;
mod finite;
mod fold;
mod native;
mod sections;

pub(super) use native::stated;

use super::source::Source;
use super::{Request, Theory};
use crate::Error;
use crate::checker::sylver::Statement;
use crate::sylver::Position;
use cost::Cost;
use sections::{Section, Sections};
use std::collections::{BTreeMap, BTreeSet};

/// The proof of a side condition, which the kernel alone evaluates.
const EVALUATE: &str = "(by decide +kernel)";

/// What has been asked for so far.
struct Export<'a> {
    sections: &'a Sections<'a>,
    cost: Cost<'a>,
    imports: BTreeSet<&'static str>,
    table: finite::Table,
    folds: BTreeMap<Section, fold::Fold>,
    /// The theorems, each after those that it uses.
    theorems: Vec<String>,
    /// For each P-position that has a theorem of its own, the name of that theorem.
    lemmas: BTreeMap<Position, String>,
}

pub(super) fn theory(statement: &Statement, request: &Request) -> Result<Theory, Error> {
    let cost = Cost::new(request)?;
    let strategies = sections::strategies(request)?;
    let sections = Sections::new(&strategies)?;
    cost.foresee(&sections)?;
    let imports = ["Certamen.Sylver.Bridge", "Certamen.Sylver.Check.Claims"].into();
    let (table, folds, theorems, lemmas) = Default::default();
    let mut export = Export { sections: &sections, cost, imports, table, folds, theorems, lemmas };

    let result = export.result(statement, request.typed)?;
    export.close_folds()?;
    export.close_table()?;

    let mut source = Source::default();
    source.add("open Certamen.Kernel Certamen.Sylver\nset_option maxRecDepth 100000");
    if export.table.write(&mut source) {
        export.imports.insert("Certamen.Kernel.Packed");
    }
    export.folds.values().for_each(|fold| fold.write(&mut source));
    source.add("/-! ## The claim -/");
    export.theorems.iter().chain([&result]).for_each(|theorem| source.add(theorem));
    Ok(Theory {
        imports: export.imports.into_iter().collect(),
        body: source.into_text(),
        theorem: "result",
        seconds: export.cost.seconds(),
    })
}

/// Things in the order in which they were first asked for.
struct Numbered<T> {
    items: Vec<T>,
    numbers: rustc_hash::FxHashMap<T, usize>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Numbered { items: Vec::new(), numbers: Default::default() }
    }
}

impl<T: Clone + Eq + std::hash::Hash> Numbered<T> {
    fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}
