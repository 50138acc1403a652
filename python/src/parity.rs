//! Parity games. A player is `false` for Even and `true` for Odd.

use crate::finding::{Finding, Source};
use crate::job::{BadInput, Job, raised};
use certamen::parity::{self, Builder, Conventions, Player, Scope};
use certamen::{Error, Limits, host};
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;

/// A game of up to this many edges, or bytes of text, is likely to need no thread.
const SMALL: usize = 10_000;

/// Whether the least priority decides, dead ends lose, and the header is ignored.
#[derive(FromPyObject)]
pub struct Reading(bool, bool, bool);

impl From<Reading> for Conventions {
    fn from(Reading(min_parity, dead_ends_lose, ignore_header): Reading) -> Conventions {
        let mut conventions = Conventions::default();
        conventions.min_parity = min_parity;
        conventions.dead_ends_lose = dead_ends_lose;
        conventions.ignore_header = ignore_header;
        conventions
    }
}

/// An id, a priority, an owner (0 or 1) and successors.
#[derive(FromPyObject, IntoPyObject)]
pub struct Vertex(u64, u64, u8, Vec<u64>);

fn player(is_odd: bool) -> Player {
    if is_odd { Player::Odd } else { Player::Even }
}

#[pyclass(frozen, module = "certamen._native")]
pub struct Game(pub Arc<parity::Game>);

#[pymethods]
impl Game {
    #[staticmethod]
    fn read(py: Python, source: Source, reading: Reading, job: &Job) -> PyResult<Game> {
        let conventions = reading.into();
        let is_small = matches!(&source, Source::Text(text) if text.len() <= SMALL);
        let read = move |limits: &Limits| match &source {
            Source::Text(text) => parity::parse(text, conventions, limits),
            Source::File(path) => parity::read(path, conventions, limits),
        };
        let game = if is_small { job.run_eagerly(py, read) } else { job.run(py, read) }?;
        Ok(Game(game.into()))
    }

    /// There may be fewer names than vertices.
    #[staticmethod]
    fn build(vertices: Vec<Vertex>, names: Vec<String>, reading: Reading) -> PyResult<Game> {
        let (mut builder, mut names) = (Builder::new(), names.into_iter());
        for Vertex(id, priority, owner, successors) in vertices {
            if owner > 1 {
                return Err(BadInput::new_err(format!("{owner} is no player")));
            }
            let is_odd = owner == 1;
            builder.named(
                id,
                priority,
                player(is_odd),
                successors,
                &names.next().unwrap_or_default(),
            );
        }
        builder.finish(reading.into()).map(|game| Game(game.into())).map_err(raised)
    }

    fn vertices(&self) -> Vec<Vertex> {
        let game = &self.0;
        let id = |&v: &u32| game.ids[v as usize];
        let vertex = |v: u32| {
            let (priority, owner) = (game.priorities[v as usize], game.owners[v as usize]);
            let successors = game.successors_of(v).iter().map(id).collect();
            Vertex(id(&v), priority, u8::from(owner == Player::Odd), successors)
        };
        game.indices().map(vertex).collect()
    }
}

impl Game {
    /// A statement owns its game, so each proof gets a copy.
    fn prove(
        &self,
        py: Python,
        job: &Job,
        prove: impl Fn(parity::Game, &Limits) -> Result<host::Finding, Error> + Send + Sync + 'static,
    ) -> PyResult<Finding> {
        let game = Arc::clone(&self.0);
        let work = move |limits: &Limits| prove((*game).clone(), limits).map(Into::into);
        if self.0.successors.len() <= SMALL { job.run_eagerly(py, work) } else { job.run(py, work) }
    }
}

#[pyfunction]
pub fn parity_solve(
    py: Python,
    game: &Game,
    algorithm: Option<&str>,
    strategies: bool,
    start: Option<u64>,
    job: &Job,
) -> PyResult<Finding> {
    let algorithm = algorithm.map(host::algorithm).transpose().map_err(raised)?.unwrap_or_default();
    let describe = if strategies { host::with_strategies } else { host::Finding::from };
    game.prove(py, job, move |game, limits| match start {
        Some(id) => host::solve_vertex(game, id, algorithm, strategies, limits),
        None => parity::solve(game, algorithm, limits).map(describe),
    })
}

#[pyfunction]
pub fn parity_measure(py: Python, game: &Game, job: &Job) -> PyResult<Finding> {
    game.prove(py, job, |game, limits| {
        parity::measure(game, Default::default(), false, limits).map(Into::into)
    })
}

#[pyfunction]
pub fn parity_attractor(
    py: Python,
    game: &Game,
    is_odd: bool,
    target: Vec<u64>,
    job: &Job,
) -> PyResult<Finding> {
    game.prove(py, job, move |game, limits| {
        let target = game.set_of(target.iter().copied())?;
        parity::attractor(game, player(is_odd), target, None, limits).map(host::with_strategies)
    })
}

/// Never run eagerly: an audit that is short of time says less, and does not fail.
#[pyfunction]
pub fn parity_audit(
    py: Python,
    game: &Game,
    solution: Source,
    partial: bool,
    judged: Option<bool>,
    winners_only: bool,
    job: &Job,
) -> PyResult<Finding> {
    let scope = match judged {
        _ if winners_only => Scope::WinnersOnly,
        Some(is_odd) => Scope::Player(player(is_odd)),
        None if partial => Scope::Partial,
        None => Scope::Complete,
    };
    let (game, solution) = (Arc::clone(&game.0), solution.into());
    job.run(py, move |limits| {
        host::audit_solution((*game).clone(), &solution, scope, limits).map(Into::into)
    })
}

#[pyfunction]
pub fn synthesize(
    py: Python,
    source: Source,
    path: Option<PathBuf>,
    job: &Job,
) -> PyResult<Finding> {
    job.run(py, move |limits| {
        host::synthesize(&source.into(), path.as_deref(), limits).map(Into::into)
    })
}

#[pyfunction]
pub fn audit_controller(py: Python, source: Source, said: Source, job: &Job) -> PyResult<Finding> {
    job.run(py, move |limits| {
        host::audit_controller(&source.into(), &said.into(), limits).map(Into::into)
    })
}
