//! All that ledgers need to know of a game. Each game's folder supplies one [`Dialect`].

use super::language::Function;
use super::read::{Draft, Setting};
use super::{domineering, parity, sylver};
use crate::audit::Checkable;
use crate::audit::table::{ColumnChoices, ResultTable};
use crate::checker::Statement;
use crate::expression::{Mistake, Snippet, Syntax};
use crate::{Error, Limits};
use std::path::Path;
use std::sync::Arc;

pub(crate) static DIALECTS: [&Dialect; 3] =
    [&sylver::DIALECT, &parity::DIALECT, &domineering::DIALECT];

pub(crate) type CheckableTable = ResultTable<Arc<dyn Checkable>>;
type ReadTable = fn(&Path, &ColumnChoices, &Limits) -> Result<CheckableTable, Error>;
type Stated = fn(Setting, &Snippet) -> Result<(&'static str, Syntax), Mistake>;

#[derive(Debug)]
pub(crate) struct Dialect {
    /// The name in ledgers, in JSON and among a bundle's folders.
    pub name: &'static str,
    pub title: &'static str,
    /// The keys that only this game's claims may have.
    pub keys: &'static [&'static str],
    pub functions: &'static [Function],
    /// What expressions call the thing that `expect` is about.
    pub subject: &'static str,
    /// Reads a key, if it gives the subject.
    pub define: fn(&mut Draft, Setting) -> Result<(), Mistake>,
    /// For `expect` and its like: a function of the subject, and what it is said to be.
    pub stated: Stated,
    pub table: Option<ReadTable>,
}

impl Dialect {
    pub(crate) fn of(statement: &Statement) -> &'static Dialect {
        match statement {
            Statement::Sylver(_) => &sylver::DIALECT,
            Statement::Parity(_) | Statement::Synthesis(_) => &parity::DIALECT,
            Statement::Domineering(_) => &domineering::DIALECT,
        }
    }
}

impl PartialEq for Dialect {
    fn eq(&self, other: &Dialect) -> bool {
        self.name == other.name
    }
}
