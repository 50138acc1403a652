//! Text, pictures and play, all read from a verified certificate.
//!
//! Each game's folder gives an [`Explanation`] and a [`contest::Contest`]. The terminal session,
//! the page and the proof tree know no game.

mod contest;
mod domineering;
mod dot;
mod figure;
mod page;
mod parity;
mod session;
mod sylver;
mod synthesis;
mod text;
mod tree;
mod unfolding;

pub(crate) use session::Dialogue;

use crate::checker::{Statement, Verified};
use crate::lemmas::Grounded;
use crate::{Error, Limits};
use figure::Figure;

/// Which part of a proof to show, and how much of it.
pub(crate) struct View {
    /// The vertex, position or starter to begin with.
    pub from: Option<String>,
    /// The moves of the losing side, after which a position is drawn.
    pub line: Option<String>,
    /// The rows of a table.
    pub rows: usize,
    /// The vertices or positions of a picture, if not its default.
    pub size: Option<usize>,
    /// The positions of a page, if not as many as fit in a few megabytes.
    pub page_size: Option<usize>,
    /// The words that run `play` on this certificate, for a page to quote where it stops.
    pub command: String,
}

/// What a game has to say about one of its certificates.
trait Explanation {
    /// What the proof holds, counted.
    fn size(&self) -> String;
    fn strategy(&self) -> String;
    fn figures(&self, limits: &Limits) -> Result<Vec<Figure>, Error>;
    fn dot(&self, limits: &Limits) -> Result<String, Error>;
    fn dialogue(&self, limits: &Limits) -> Result<Box<dyn Dialogue + '_>, Error>;
    fn stage(&self, limits: &Limits) -> Result<page::Stage, Error>;
}

/// A verified certificate, ready to be shown in any form.
pub(crate) struct Explainer<'a> {
    subject: &'a Grounded,
    view: &'a View,
    game: Box<dyn Explanation + 'a>,
}

impl<'a> Explainer<'a> {
    pub(crate) fn new(
        subject: &'a Grounded,
        view: &'a View,
        limits: &Limits,
    ) -> Result<Self, Error> {
        limits.enter("explain");
        let game: Box<dyn Explanation> = match subject.verified.statement() {
            Statement::Parity(_) => {
                Box::new(parity::ParityExplanation::new(&subject.verified, view)?)
            }
            Statement::Synthesis(_) => {
                Box::new(synthesis::SynthesisExplanation::new(&subject.verified, view)?)
            }
            Statement::Sylver(_) => {
                Box::new(sylver::SylverExplanation::new(subject, view, limits)?)
            }
            Statement::Domineering(statement) if !statement.claim.has_board() => {
                Box::new(domineering::SurveyExplanation { verified: &subject.verified, view })
            }
            Statement::Domineering(statement) => Box::new(
                domineering::DomineeringExplanation::new(subject, statement, view, limits)?,
            ),
        };
        Ok(Explainer { subject, view, game })
    }

    /// The verdict, with the size of the proof and the lemmas that it cites.
    pub(crate) fn verdict(&self) -> String {
        let Grounded { verified, lemmas, bytes } = self.subject;
        let bytes = bytes.map(|bytes| format!("{bytes} bytes; ")).unwrap_or_default();
        let mut verdict = format!("{verified}\n  size       {bytes}{}\n", self.game.size());
        for lemma in lemmas.iter().take(self.view.rows) {
            verdict += &format!("  lemma      {}\n", lemma.statement());
        }
        verdict + &text::left_out(lemmas.len().saturating_sub(self.view.rows), "lemma", "lemmas")
    }

    pub(crate) fn strategy(&self) -> String {
        self.game.strategy()
    }

    /// All the figures on one sheet, or the one with this name.
    pub(crate) fn svg(&self, name: Option<&str>, limits: &Limits) -> Result<String, Error> {
        let mut figures = self.game.figures(limits)?;
        let names = crate::report::list(figures.iter().map(|figure| figure.name), usize::MAX);
        figures.retain(|figure| name.is_none_or(|name| name.eq_ignore_ascii_case(figure.name)));
        if figures.is_empty() {
            return Err(Error::input(format!("this certificate has: {names}")).within("--figure"));
        }
        Ok(figure::sheet(&self.subject.verified, &figures))
    }

    pub(crate) fn dot(&self, limits: &Limits) -> Result<String, Error> {
        self.game.dot(limits)
    }

    pub(crate) fn html(&self, limits: &Limits) -> Result<String, Error> {
        let stage = self.game.stage(limits)?;
        // What is too large to draw can still be played and read.
        let figures = if stage.repeats_figures {
            vec![]
        } else {
            self.game.figures(limits).unwrap_or_default()
        };
        Ok(page::write(&self.subject.verified, &stage, &figures, &self.strategy()))
    }

    pub(crate) fn dialogue(&self, limits: &Limits) -> Result<Box<dyn Dialogue + '_>, Error> {
        self.game.dialogue(limits)
    }
}

/// The statement, as it stands over a page or a picture.
fn heading(proof: &Verified) -> String {
    parity::heading(proof).unwrap_or_else(|| proof.statement().to_string())
}

fn another_game() -> Error {
    Error::input("the certificate is about another game")
}
