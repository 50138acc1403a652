//! A row of a table of Domineering boards.

use super::claim::{self, BoardClaim};
use crate::audit::table::{self, Cells, Schema, whole_number};
use crate::audit::{Checkable, Judgement};
use crate::domineering::Board;
use crate::evidence::{Halt, Inquiry};
use crate::subject;

const CLAIMS: [&str; 4] = ["value", "outcome", "temperature", "mean"];

#[derive(Clone, Debug)]
pub(crate) struct BoardRow {
    claim: BoardClaim,
    /// The board as the table writes it, on one line.
    label: String,
}

impl table::Row for BoardRow {
    const GAME: &'static str = "domineering";
    const SCHEMA: Schema = Schema {
        roles: &[
            &["board", "position", "grid"],
            &["rows"],
            &["columns", "cols"],
            &["value", "canonical form", "game value"],
            &["outcome", "outcome class"],
            &["temperature"],
            &["mean", "mean value"],
        ],
        select: |has| {
            let subject: &[&str] = if has("board") { &["board"] } else { &["rows", "columns"] };
            let usable = subject.iter().all(|role| has(role)) && CLAIMS.into_iter().any(has);
            usable.then(|| [subject, &CLAIMS].concat())
        },
        needs: "`board` (or `rows` and `columns`) with `value`, `outcome` or `temperature`",
    };

    fn read(cells: &Cells) -> Result<BoardRow, String> {
        let (board, label) = board(cells)?;
        let claim = BoardClaim {
            board,
            outcome: cells.optional("outcome", subject::outcome)?,
            value: cells.optional("value", claim::value)?,
            temperature: cells.optional("temperature", claim::number)?,
            mean: cells.optional("mean", claim::number)?,
        };
        if CLAIMS.iter().all(|role| cells.text(role).is_none_or(str::is_empty)) {
            return Err("the row gives no value, outcome or temperature".into());
        }
        Ok(BoardRow { claim, label })
    }

    fn has_subject(cells: &Cells) -> bool {
        board(cells).is_ok()
    }

    fn subject(&self) -> String {
        self.label.clone()
    }

    fn claimed(&self) -> String {
        self.claim.to_string()
    }
}

impl Checkable for BoardRow {
    fn judge(&self, inquiry: &mut Inquiry) -> Result<Judgement, Halt> {
        self.claim.judge(inquiry)
    }
}

/// The board, and its label.
fn board(cells: &Cells) -> Result<(Board, String), String> {
    if let Some(text) = cells.text("board") {
        let board = cells.required("board", Board::parse)?;
        let label = if text.contains(char::is_control) { board.to_string() } else { text.into() };
        return Ok((board, label));
    }
    let rows = cells.required("rows", whole_number)?;
    cells.required("columns", |text| {
        let columns = whole_number(text)?;
        Ok((Board::rectangle(rows, columns)?, format!("{rows}x{columns}")))
    })
}
