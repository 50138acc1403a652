//! The `parity solve` and `parity measure` commands.

use super::controller::{self, ControllerOptions};
use super::convert::write_game;
use super::input::{self, GAME_HELP, GameFile, GamePart, WITHIN_HELP};
use crate::checker::Verified;
use crate::cli::destination::{self, Destination};
use crate::cli::job::{self, Overrun};
use crate::cli::options::{ProofOptions, ReadingOptions};
use crate::cli::{output, pipeline};
use crate::parity::parse::Problem;
use crate::parity::synthesis::Controller;
use crate::parity::{self, Algorithm, Player};
use crate::report::{Printout, Report, Status};
use crate::{Error, Limits, files};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// Find who wins each vertex, and prove it with a strategy for both players
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen parity solve game.pg -o game.cert --solution game.sol
  certamen parity solve game.pg.xz --min-parity --dead-ends lose
  certamen parity solve game.pg --from 0 --expect even --evidence why.pg
  certamen parity solve games/*.pg -o certificates
  certamen parity solve arbiter.ehoa --controller arbiter.aag

A specification in extended HOA is proved realizable or unrealizable. With several games, -o,
--solution, --evidence and --controller name folders, which get NAME.cert, NAME.sol, NAME.pg and
NAME.aag for each.")]
pub(in crate::cli) struct Solve {
    #[arg(value_name = "GAME", required = true, help = GAME_HELP)]
    pub games: Vec<PathBuf>,
    /// Write winners and moves as a paritysol file
    #[arg(long, value_name = "FILE", value_parser = destination::file(&["sol"]))]
    solution: Option<Destination>,
    /// List both players' moves in the report
    #[arg(long)]
    strategies: bool,
    /// Decide this vertex alone, from as little of the game as will do
    #[arg(long, value_name = "ID")]
    from: Option<u64>,
    /// Exit with status 1 unless this player wins from that vertex
    #[arg(long, value_name = "PLAYER", requires = "from", ignore_case = true)]
    expect: Option<Player>,
    /// Write what play can reach from that vertex under the winner's moves, as a max-parity game
    #[arg(long, value_name = "FILE", requires = "from", value_parser = destination::file(&["pg", "gm", "json"]))]
    evidence: Option<Destination>,
    /// How to search
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true)]
    algorithm: Algorithm,
    #[arg(long, value_name = "IDS", help = WITHIN_HELP)]
    within: Option<String>,
    #[command(flatten)]
    synthesis: ControllerOptions,
    #[command(flatten)]
    reading: ReadingOptions,
    #[command(flatten)]
    options: ProofOptions,
}

/// Prove the winning regions by Jurdziński's small progress measures, and list them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen parity measure game.pg
  certamen parity measure game.pg --least --json")]
pub(in crate::cli) struct Measure {
    #[command(flatten)]
    source: GamePart,
    /// Give the least measures; that they are least is not certified
    #[arg(long)]
    least: bool,
    /// How to find the winners
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true)]
    algorithm: Algorithm,
    #[command(flatten)]
    options: ProofOptions,
}

pub(super) fn measure(arguments: Measure) -> Result<Status, Error> {
    let Measure { source, least, algorithm, options } = arguments;
    let solve =
        |limits: &Limits| parity::measure(source.subgame(limits)?, algorithm, least, limits);
    pipeline::prove(&options, solve, |_, report| {
        if least {
            report.line("least", "these are the least measures; their leastness is uncertified");
            report.field("least", "uncertified");
        }
        Ok(())
    })
}

pub(super) fn solve(arguments: Solve) -> Result<Status, Error> {
    let [path] = arguments.games.as_slice() else { return arguments.solve_many() };
    let (solution, evidence) = (arguments.solution.as_deref(), arguments.evidence.as_deref());
    let controller = arguments.synthesis.controller.as_deref();
    let outputs = Outputs { solution, evidence, controller, made: OnceLock::new() };
    let solve = |limits: &Limits| arguments.solve_one(path, &outputs, limits);
    pipeline::prove(&arguments.options, solve, |verified, report| {
        arguments.hand_over(verified, &outputs, report)
    })
}

pub(super) fn write_solution(verified: &Verified, path: &Path) -> Result<(), Error> {
    let answer = input::answer(verified);
    files::write_with(path, |file| answer.solution().write(answer.game(), file))
}

/// Where one game's files go, and the controller once it is made.
struct Outputs<'a> {
    solution: Option<&'a Path>,
    evidence: Option<&'a Path>,
    controller: Option<&'a Path>,
    made: OnceLock<Controller>,
}

impl Solve {
    /// Whether a flag is about vertices, which a specification has only once it is translated.
    fn needs_vertices(&self) -> bool {
        self.solution.is_some() || self.strategies || self.within.is_some() || self.from.is_some()
    }

    fn solve_one(
        &self,
        path: &Path,
        outputs: &Outputs,
        limits: &Limits,
    ) -> Result<Verified, Error> {
        let problem = if self.needs_vertices() {
            let file = GameFile { path: path.into(), reading: self.reading };
            Problem::Game(GamePart { file, within: self.within.clone() }.subgame(limits)?.into())
        } else {
            Problem::read(path, self.reading.conventions(), limits)?
        };
        match (problem, outputs.controller.map(controller::format_of)) {
            (Problem::Game(game), None) => self.solve_game(*game, limits),
            (Problem::Game(_), Some(_)) => Err(Error::file(
                path,
                "is a game, and a controller needs a specification's signals",
            )),
            (Problem::Specification(mut specification), format) => {
                let verified = specification.solve(self.algorithm, limits)?;
                if let Some(format) = format
                    && let Some(made) = specification.controller(&verified, format, limits)?
                {
                    outputs.made.get_or_init(|| made);
                }
                Ok(verified)
            }
        }
    }

    fn solve_game(&self, game: parity::Game, limits: &Limits) -> Result<Verified, Error> {
        let Some(id) = self.from else { return parity::solve(game, self.algorithm, limits) };
        let from = game.defined(id).map_err(|error| error.within("--from"))?;
        parity::solve_from(game, from, self.algorithm, limits)
    }

    fn hand_over(
        &self,
        verified: &Verified,
        outputs: &Outputs,
        report: &mut Report,
    ) -> Result<(), Error> {
        if let Some(path) = outputs.controller {
            self.synthesis.write(outputs.made.get(), path, report)?;
        }
        if let Some(id) = self.from {
            let answer = input::answer(verified);
            let from = answer.game().defined(id)?;
            let winner = answer.winner(from).expect("the vertex was decided");
            *report = parity::report::of_vertex(verified, from, winner);
            if let Some(expected) = self.expect {
                report.expectation(expected.name(), expected == winner);
            }
            if let Some(path) = outputs.evidence {
                let game = answer.evidence(from).expect("the vertex was decided");
                write_game(&game.with_max_parity(), path)?;
            }
        }
        if self.strategies {
            parity::report::moves(input::answer(verified), report);
        }
        outputs.solution.into_iter().try_for_each(|path| write_solution(verified, path))
    }

    /// One game's failure hides no other's result. The time limit holds for each game.
    fn solve_many(&self) -> Result<Status, Error> {
        let certificates = self.outputs(self.options.output.as_deref(), "cert")?;
        let solutions = self.outputs(self.solution.as_deref(), "sol")?;
        let evidence = self.outputs(self.evidence.as_deref(), "pg")?;
        let controllers = self.outputs(self.synthesis.controller.as_deref(), "aag")?;
        let options = &self.options.job;
        let one = |at: usize| {
            let limits = options.limits.limits().for_instance();
            let [certificate, solution, evidence, controller] =
                [&certificates, &solutions, &evidence, &controllers]
                    .map(|paths| paths.get(at).map(PathBuf::as_path));
            let outputs = Outputs { solution, evidence, controller, made: OnceLock::new() };
            let verified = self.solve_one(&self.games[at], &outputs, &limits)?;
            let mut report =
                pipeline::conclude(&verified, certificate, &limits, |verified, report| {
                    self.hand_over(verified, &outputs, report)
                })?;
            if let Some(timings) = pipeline::timings(options, &limits) {
                report.field("timings", timings);
            }
            Ok(report)
        };
        let limits = options.limits.limits();
        limits.enter("solve");
        let all = || (0..self.games.len()).into_par_iter().with_max_len(1).map(one).collect();
        let results: Vec<Result<Report, Error>> =
            job::watch(&limits, options.json, Overrun::Wait, || limits.in_parallel(all));
        for result in &results {
            if let Err(error @ Error::Input(_)) = result {
                output::note(error);
            }
        }
        output::publish(Printout::of_files("games", self.games.iter().zip(results)), options.json)
    }

    /// A file in the folder for each game, named after it, or none without a folder.
    fn outputs(&self, folder: Option<&Path>, extension: &str) -> Result<Vec<PathBuf>, Error> {
        let Some(folder) = folder else { return Ok(Vec::new()) };
        files::create_folder(folder)?;
        let name_after = |game: &PathBuf| {
            let mut name =
                files::without_compression(game.file_name().unwrap_or_default().as_ref());
            if ["pg", "gm", "ehoa", "json"].contains(&files::format_of(&name).as_str()) {
                name.set_extension("");
            }
            let path = folder.join(name.with_added_extension(extension));
            files::ensure_writable(&path)?;
            files::guard::declare_output(&path).map(|()| path)
        };
        self.games.iter().map(name_after).collect()
    }
}
