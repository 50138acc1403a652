//! Certificates about parity games, explained.

mod contest;
mod dot;
mod heading;
mod layout;
mod reading;
mod scene;
mod stage;
mod svg;
mod text;

pub(super) use heading::heading;

use super::figure::Figure;
use super::page::Stage;
use super::session::{Dialogue, Session};
use super::{Explanation, View};
use crate::checker::Verified;
use crate::report::count;
use crate::{Error, Limits};
use contest::ParityContest;
use reading::Findings;
use scene::Scene;

/// The vertices that a picture holds by default, in SVG and in DOT.
const DRAWN: (usize, usize) = (40, 300);
const DRAWN_ON_A_PAGE: usize = 24;
/// The layout takes cubic time, so SVG holds no more vertices than this.
const MOST_LAID_OUT: usize = 400;

pub(super) struct ParityExplanation<'a> {
    verified: &'a Verified,
    reading: Findings<'a>,
    view: &'a View,
    focus: u32,
}

impl<'a> ParityExplanation<'a> {
    pub(super) fn new(verified: &'a Verified, view: &'a View) -> Result<Self, Error> {
        let reading = read(verified)?;
        Ok(ParityExplanation {
            verified,
            focus: reading.focus(view.from.as_deref())?,
            reading,
            view,
        })
    }

    fn scene(&self, size: usize) -> Scene {
        Scene::of(&self.reading, self.reading.audit(), self.focus, size)
    }
}

fn read(verified: &Verified) -> Result<Findings<'_>, Error> {
    Findings::of(verified).ok_or_else(super::another_game)
}

impl Explanation for ParityExplanation<'_> {
    fn size(&self) -> String {
        let game = self.reading.game;
        let moves = self.reading.moves.iter().flatten().count();
        let vertices = count(game.ids.len(), "vertex", "vertices");
        let edges = count(game.successors.len(), "edge", "edges");
        format!("{vertices}, {edges}, {}", count(moves, "proved move", "proved moves"))
    }

    fn strategy(&self) -> String {
        text::strategy(&self.reading, self.view.from.as_ref().map(|_| self.focus), self.view.rows)
    }

    fn figures(&self, _: &Limits) -> Result<Vec<Figure>, Error> {
        let size = self.view.size.unwrap_or(DRAWN.0);
        if size.min(self.reading.game.ids.len()) > MOST_LAID_OUT {
            let cause = format!("SVG holds at most {MOST_LAID_OUT} vertices; --dot draws more");
            return Err(Error::input(cause).within("--size"));
        }
        Ok(vec![svg::draw(&self.scene(size))])
    }

    fn dot(&self, _: &Limits) -> Result<String, Error> {
        let scene = self.scene(self.view.size.unwrap_or(DRAWN.1));
        Ok(super::dot::graph(self.verified, &scene.notes, &dot::body(&scene)))
    }

    fn dialogue(&self, limits: &Limits) -> Result<Box<dyn Dialogue + '_>, Error> {
        Ok(Box::new(Session::new(ParityContest::new(read(self.verified)?, &[self.focus], limits)?)))
    }

    fn stage(&self, limits: &Limits) -> Result<Stage, Error> {
        let size = self.view.size.unwrap_or(DRAWN_ON_A_PAGE).min(MOST_LAID_OUT);
        let mut starts = scene::nearest(&self.reading, &[self.focus], size);
        starts[1..].sort_unstable();
        let contest = ParityContest::new(read(self.verified)?, &starts, limits)?;
        let picture = svg::draw(&Scene::of(&contest.reading, None, self.focus, size));
        Ok(stage::of(&contest, picture, self.view, limits))
    }
}
