//! Audits of other people's work: solvers, run on generated cases, and tables of results.
//!
//! Whatever is called wrong comes with a verified certificate of what is right.

pub(crate) mod solver;
pub(crate) mod table;

mod domineering;
mod parity;
mod sylver;
mod synthesis;

pub(crate) use domineering::{BoardRow, Domineering};
pub(crate) use parity::Parity;
pub(crate) use sylver::{PositionRow, Sylver};
pub(crate) use synthesis::Synthesis;

use crate::checker::Verified;
use crate::evidence::{Halt, Inquiry, Oracle, Solvers};
use crate::report::Printout;
use crate::{Error, Limits};
use std::fmt::Debug;
use std::sync::Arc;

/// A quotation shows at most this many characters.
const QUOTED: usize = 80;

/// The result of an audit, in the forms that every audit has.
pub(crate) struct AuditForms {
    pub printout: Printout,
    pub junit: String,
}

/// What the checker says to somebody's claim.
pub(crate) struct Judgement {
    /// The certified result, in the words of a claim.
    certified: String,
    /// What is false in the claim, if anything is.
    pub fault: Option<String>,
    /// The certificates that show it. Each stands alone.
    evidence: Vec<Arc<Verified>>,
}

/// What a table or a solver says of one position or board.
pub(crate) trait Checkable: Debug + Send + Sync {
    /// The one judge, for audits and for ledgers. The evidence is left in the inquiry.
    fn judge(&self, inquiry: &mut Inquiry) -> Result<Judgement, Halt>;

    fn judge_by(&self, source: &dyn Oracle, limits: &Limits) -> Result<Judgement, Halt> {
        let mut inquiry = Inquiry::new(source, limits);
        let judgement = self.judge(&mut inquiry)?;
        let evidence = inquiry.grounds.distinct_facts().filter_map(|fact| fact.certificate.clone());
        Ok(Judgement { evidence: evidence.collect(), ..judgement })
    }

    /// A limit of certamen's own, such as a board too wide, is never an error in the input.
    fn judge_afresh(&self, limits: &Limits) -> Result<Judgement, Error> {
        limits.poll()?;
        self.judge_by(&Solvers::new(true), limits).map_err(|halt| match halt.into() {
            Error::Input(error) => Error::undecided(error.cause),
            error => error,
        })
    }
}

/// A user's text in quotes, shortened, and with nothing that a terminal would obey.
fn quoted(text: &str) -> String {
    let ellipsis = if text.chars().nth(QUOTED).is_some() { "…" } else { "" };
    format!("{:?}{ellipsis}", text.chars().take(QUOTED).collect::<String>())
}

/// Why certamen has no verdict. A refusal of its own certificate is no fault of the user's.
fn reason(error: Error) -> String {
    match error {
        Error::Undecided(stop) => stop.to_string(),
        Error::Input(error) => error.cause,
        Error::Rejected(rejection) => format!("certamen's own proof was {rejection}"),
    }
}

/// The line of a one-line answer, which may be blank but must be there.
fn only_line(answer: &str) -> Result<&str, Error> {
    match answer.trim().lines().count() {
        0 if answer.is_empty() => Err(Error::input("the solver printed nothing")),
        0 | 1 => Ok(answer.trim()),
        _ => Err(Error::input("it has several lines; print remarks on standard error")),
    }
}

/// Whether a word names an outcome class where it could also be a move or a value, as a digit could.
fn is_outcome(word: &str) -> bool {
    word.contains(char::is_alphabetic) && crate::subject::outcome(word).is_ok()
}
