//! What ledgers can say of Sylver Coinage.

mod family;
mod functions;
mod kind;

pub(crate) use family::FamilyClaim;
pub(crate) use kind::KindClaim;

use super::game::Dialect;
use super::read::{self, Draft, Setting};
use crate::audit::PositionRow;
use crate::expression::{Mistake, Snippet, Syntax, is_name};
use crate::subject;

pub(super) static DIALECT: Dialect = Dialect {
    name: "sylver",
    title: "Sylver Coinage",
    keys: &["position", "winning_moves", "explicit", "table", "columns"],
    functions: functions::FUNCTIONS,
    subject: "position",
    define,
    stated,
    table: Some(read::assertions::<PositionRow>),
};

fn define(draft: &mut Draft, setting: Setting) -> Result<(), Mistake> {
    if setting.key != "position" {
        return Ok(());
    }
    let snippet = setting.snippet()?;
    let line = snippet.line();
    let inner = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(&line);
    let is_whole = line.starts_with('{') || is_name(&line);
    let words = if is_whole { line.clone() } else { format!("{{{inner}}}") };
    draft.set_subject(setting, Syntax::position(&snippet)?, words)
}

fn stated(setting: Setting, snippet: &Snippet) -> Result<(&'static str, Syntax), Mistake> {
    if setting.key == "winning_moves" {
        return Ok(("winning_moves", Syntax::position(snippet)?));
    }
    let outcome = subject::sylver_outcome(&snippet.text).ok().map(|outcome| format!("{outcome:?}"));
    Ok(("outcome", setting.word_or_expression(outcome, "P or N")?))
}
