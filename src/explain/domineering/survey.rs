//! Certificates about many boards: a family of rectangles, or a census. They are shown as text.

use crate::checker::Verified;
use crate::domineering::{CensusAnswer, FamilyAnswer};
use crate::explain::figure::Figure;
use crate::explain::page::Stage;
use crate::explain::session::Dialogue;
use crate::explain::{Explanation, View, text};
use crate::{Error, Limits};

pub(in crate::explain) struct SurveyExplanation<'a> {
    pub verified: &'a Verified,
    pub view: &'a View,
}

impl Explanation for SurveyExplanation<'_> {
    fn size(&self) -> String {
        super::size(self.verified)
    }

    fn strategy(&self) -> String {
        let rows = self.view.rows;
        if let Some(answer) = FamilyAnswer::of(self.verified) {
            let (family, threshold) = (answer.family(), answer.threshold());
            let mut table = format!("The outcome of {family}:\n");
            for n in (1..threshold).take(rows) {
                let outcome = answer.outcome(n).map_or("not claimed".into(), |o| o.to_string());
                table += &format!("  n = {n}: {outcome}\n");
            }
            table += &text::left_out((threshold as usize - 1).saturating_sub(rows), "n", "n");
            return format!(
                "{table}  n >= {threshold}: {}\n{:?} cuts a long board across into short ones, and \
                 answers each move in the one where it was made.\n",
                answer.eventual(),
                family.along
            );
        }
        let boards = CensusAnswer::of(self.verified).map(|answer| answer.boards());
        let boards = boards.unwrap_or_default();
        let drawn =
            boards.iter().take(rows).map(|board| board.to_string().replace('|', "\n") + "\n");
        let rest = text::left_out(boards.len().saturating_sub(rows), "board", "boards");
        Vec::from_iter(drawn).join("\n") + &rest
    }

    fn figures(&self, _: &Limits) -> Result<Vec<Figure>, Error> {
        Err(no_single_board())
    }

    fn dot(&self, _: &Limits) -> Result<String, Error> {
        Err(no_single_board())
    }

    fn dialogue(&self, _: &Limits) -> Result<Box<dyn Dialogue + '_>, Error> {
        Err(no_single_board())
    }

    fn stage(&self, _: &Limits) -> Result<Stage, Error> {
        Err(no_single_board())
    }
}

fn no_single_board() -> Error {
    Error::input(
        "the certificate is about many boards; to draw or play one, prove it with \
         `domineering solve` or `domineering value`",
    )
}
