//! A folder of parity games to solve, or to audit against the solutions beside them.

use crate::checker::Verified;
use crate::parity::parse::Problem;
use crate::parity::synthesis::Finding;
use crate::parity::{self, Algorithm, Answer, Claim, Conventions, Game, Scope, Solution};
use crate::{Error, Limits, files};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const ENDINGS: [&str; 4] = [".pg", ".gm", ".ehoa", ".hoa"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Games {
    folder: PathBuf,
    pub(super) files: Vec<PathBuf>,
    audit: bool,
    min_parity: bool,
    dead_ends_lose: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    ignore_header: bool,
}

impl Games {
    pub(crate) fn below(folder: &Path, audit: bool, rules: Conventions) -> Result<Games, Error> {
        let home = std::path::absolute(folder).map_err(|cause| Error::file(folder, cause))?;
        let found = files::below(&home)?.into_iter().filter(|path| stem(path).is_some());
        let files = found.filter_map(|path| Some(path.strip_prefix(&home).ok()?.into())).collect();
        let Conventions { min_parity, dead_ends_lose, ignore_header } = rules;
        let games = Games { folder: home, files, audit, min_parity, dead_ends_lose, ignore_header };
        if games.files.is_empty() {
            let cause = format!("holds no file whose name ends in {}", ENDINGS.join(", "));
            return Err(Error::file(folder, cause));
        }
        match games.files.iter().map(|file| games.solution(file)).find(|s| audit && !s.exists()) {
            Some(absent) => Err(Error::file(&absent, "is missing, and the audit needs it")),
            None => Ok(games),
        }
    }

    fn solution(&self, file: &Path) -> PathBuf {
        self.folder.join(file).with_file_name(stem(file).unwrap_or_default() + ".sol")
    }

    fn conventions(&self) -> Conventions {
        let Games { min_parity, dead_ends_lose, ignore_header, .. } = *self;
        Conventions { min_parity, dead_ends_lose, ignore_header }
    }

    fn problem(&self, file: &Path, limits: &Limits) -> Result<Problem, Error> {
        Problem::read(&self.folder.join(file), self.conventions(), limits)
    }

    pub(super) fn read(
        &self,
        file: &Path,
        limits: &Limits,
    ) -> Result<(Game, Option<Solution>), Error> {
        let game = parity::read(&self.folder.join(file), self.conventions(), limits)?;
        let solution = self.audit.then(|| Solution::read(&self.solution(file), &game, limits));
        solution.transpose().map(|solution| (game, solution))
    }

    pub(super) fn solve(&self, file: &Path, limits: &Limits) -> Result<Verified, Error> {
        let problem = match self.audit {
            true => {
                self.read(file, limits).map(|(game, given)| (Problem::Game(game.into()), given))
            }
            false => self.problem(file, limits).map(|problem| (problem, None)),
        };
        match problem {
            // One malformed file must not stop the others. `merge` reports it.
            Err(Error::Input(fault)) => Err(Error::undecided(fault)),
            Err(error) => Err(error),
            Ok((Problem::Specification(mut read), _)) => read.solve(Algorithm::Auto, limits),
            Ok((Problem::Game(game), None)) => parity::solve(*game, Algorithm::Auto, limits),
            Ok((Problem::Game(game), Some(solution))) => {
                parity::audit(*game, solution, Scope::Complete, limits)
            }
        }
    }

    /// Whether a statement answers the question about a file, as that file now is.
    pub(super) fn is_settled_by(
        &self,
        file: &Path,
        verified: &Verified,
        limits: &Limits,
    ) -> Result<bool, Error> {
        if let Some(Finding { automaton, claim, .. }) = Finding::of(verified) {
            let Problem::Specification(read) = self.problem(file, limits)? else {
                return Ok(false);
            };
            return Ok(!self.audit && claim.circuit().is_none() && read.automaton() == automaton);
        }
        let (game, solution) = self.read(file, limits)?;
        let answer = Answer::of(verified).filter(|answer| *answer.game() == game);
        Ok(match (answer.map(Answer::claim), solution) {
            (Some(Claim::Regions(_)), None) => true,
            (Some(Claim::Audit(audit)), Some(Solution { winners, moves })) => {
                let judged = moves.iter().zip(&winners).zip(&game.owners);
                let judged = judged.map(|((next, won), &by)| next.filter(|_| *won == Some(by)));
                !audit.partial && audit.winners == winners && judged.eq(audit.moves.iter().copied())
            }
            _ => false,
        })
    }
}

/// A game's file name without its endings.
fn stem(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_str()?;
    let plain = files::without_compression(name.as_ref()).to_str()?.to_ascii_lowercase();
    let ending = ENDINGS.iter().find(|ending| plain.ends_with(**ending))?;
    Some(name[..plain.len() - ending.len()].to_owned())
}
