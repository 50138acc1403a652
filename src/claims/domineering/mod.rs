//! What ledgers can say of Domineering.

mod comparison;
mod functions;
mod survey;

pub(super) use survey::Survey;

use super::game::Dialect;
use super::read::{self, Draft, Setting};
use crate::audit::BoardRow;
use crate::domineering::{Board, Value};
use crate::expression::{Mistake, Snippet, Syntax};
use crate::{files, subject};

pub(super) static DIALECT: Dialect = Dialect {
    name: "domineering",
    title: "Domineering",
    keys: &["board", "file", "value", "table", "columns"],
    functions: functions::FUNCTIONS,
    subject: "board",
    define,
    stated,
    table: Some(read::assertions::<BoardRow>),
};

fn define(draft: &mut Draft, setting: Setting) -> Result<(), Mistake> {
    match setting.key {
        "board" => {
            let snippet = setting.snippet()?;
            let is_drawn = snippet.text.trim_start().starts_with(['.', '#']);
            let board = match is_drawn || Board::parse(&snippet.text).is_ok() {
                true => Syntax::quoted(snippet.start(), &snippet.text),
                false => Syntax::board(&snippet)?,
            };
            draft.set_subject(setting, board, snippet.line())
        }
        "file" => {
            let text = draft.reader.file(setting, files::read_text)?;
            draft.set_subject(setting, Syntax::quoted(setting.at, &text), setting.text()?.into())
        }
        _ => Ok(()),
    }
}

fn stated(setting: Setting, snippet: &Snippet) -> Result<(&'static str, Syntax), Mistake> {
    if setting.key == "expect" {
        let outcome = subject::outcome(&snippet.text).ok().map(|outcome| outcome.to_string());
        return Ok(("outcome", setting.word_or_expression(outcome, "L or R or N or P")?));
    }
    let value = match Value::parse(&snippet.text) {
        Ok(_) => Syntax::quoted(snippet.start(), &snippet.text),
        Err(cause) if snippet.text.contains(['{', '|']) => {
            Syntax::expression(snippet).map_err(|_| Mistake::within(snippet.start(), cause))?
        }
        Err(_) => Syntax::expression(snippet)?,
    };
    Ok(("value", value))
}
