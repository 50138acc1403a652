//! The commands about sets and plays: `parity attractor`, `trap`, `cpre`, `play` and `info`.

use super::input::{self, GameFile, GamePart};
use crate::cli::options::{JobOptions, ProofOptions};
use crate::cli::pipeline;
use crate::parity::parse::lists;
use crate::parity::report::{self, facts};
use crate::parity::{self, Player, Solution};
use crate::report::Status;
use crate::{Error, Limits};
use std::path::PathBuf;

const IDS_HELP: &str =
    "IDS is a list of ids and ranges such as 0,3,7-9, or @FILE for one in a file.";

/// Prove from where, and how fast, a player can force a visit to a target
#[derive(clap::Args)]
#[command(after_help = format!("Examples:
  certamen parity attractor game.pg --player even --target 3,7
  certamen parity attractor game.pg --player odd --target 4 --within 0-9 --json

{IDS_HELP}"))]
pub(in crate::cli) struct Attractor {
    #[command(flatten)]
    source: GamePart,
    /// Who forces the visit
    #[arg(long, ignore_case = true)]
    player: Player,
    /// The vertices to reach, which have rank 1
    #[arg(long, value_name = "IDS")]
    target: String,
    #[command(flatten)]
    options: ProofOptions,
}

/// Prove that a player cannot force play out of a set, or that they can
#[derive(clap::Args)]
#[command(after_help = format!("Examples:
  certamen parity trap game.pg --player odd --set 0-2,5

The certificate is the player's attractor to the other vertices. Exit status 1 means no trap.
{IDS_HELP}"))]
pub(in crate::cli) struct Trap {
    #[command(flatten)]
    question: SetQuestion,
    #[command(flatten)]
    options: ProofOptions,
}

/// List the vertices from which a player forces the next vertex into a set
#[derive(clap::Args)]
#[command(after_help = format!("Examples:
  certamen parity cpre game.pg --player even --set 3,7

{IDS_HELP}"))]
pub(in crate::cli) struct Cpre {
    #[command(flatten)]
    question: SetQuestion,
    #[command(flatten)]
    options: JobOptions,
}

#[derive(clap::Args)]
struct SetQuestion {
    #[command(flatten)]
    source: GamePart,
    /// Who tries to force play
    #[arg(long, ignore_case = true)]
    player: Player,
    /// The vertices of the set
    #[arg(long, value_name = "IDS", alias = "target")]
    set: String,
}

/// Follow the play that two positional strategies produce, and say who wins it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen parity play game.pg --from 0 --moves 0:1,1:2,2:0
  certamen parity play game.pg --from 0 --solution game.sol --moves 1:2

A vertex with one successor needs no move.")]
pub(in crate::cli) struct Playout {
    #[command(flatten)]
    source: GameFile,
    /// The first vertex [default: the game's start]
    #[arg(long, value_name = "ID")]
    from: Option<u64>,
    /// Moves of either player, or @FILE; they override those of --solution
    #[arg(long, value_name = "FROM:TO,…")]
    moves: Vec<String>,
    /// Take moves from a paritysol file; a later file overrides an earlier one
    #[arg(long, value_name = "FILE")]
    solution: Vec<PathBuf>,
    #[command(flatten)]
    options: JobOptions,
}

/// List a game's size, its priorities with their ranks, and the vertices of the largest
#[derive(clap::Args)]
#[command(after_help = format!("Examples:
  certamen parity info game.pg
  certamen parity info game.pg --within 0-9 --json

{IDS_HELP}"))]
pub(in crate::cli) struct Info {
    #[command(flatten)]
    source: GameFile,
    /// Look for the largest priority among these vertices
    #[arg(long, value_name = "IDS")]
    within: Option<String>,
    #[command(flatten)]
    options: JobOptions,
}

pub(super) fn attractor(arguments: Attractor) -> Result<Status, Error> {
    let Attractor { source, player, target, options } = arguments;
    let solve = |limits: &Limits| {
        let (game, within) = source.with_set(limits)?;
        let target = input::set(&game, "--target", &target, limits)?;
        parity::attractor(game, player, target, Some(within), limits)
    };
    pipeline::prove(&options, solve, |verified, lines| {
        report::moves(input::answer(verified), lines);
        Ok(())
    })
}

pub(super) fn trap(Trap { question, options }: Trap) -> Result<Status, Error> {
    let solve = |limits: &Limits| {
        let (game, within) = question.source.with_set(limits)?;
        let set = input::set(&game, "--set", &question.set, limits)?;
        let rest = set.into_iter().map(|member| !member).collect();
        parity::attractor(game, question.player, rest, Some(within), limits)
    };
    pipeline::prove(&options, solve, |verified, lines| {
        let is_trap = report::trap(input::answer(verified), lines);
        lines.require(is_trap);
        Ok(())
    })
}

pub(super) fn cpre(Cpre { question, options }: Cpre) -> Result<Status, Error> {
    pipeline::run(&options, |limits| {
        let (game, within) = question.source.with_set(limits)?;
        let set = input::set(&game, "--set", &question.set, limits)?;
        Ok(facts::cpre(&game, question.player, &game.cpre(question.player, &set, &within)))
    })
}

pub(super) fn play(arguments: Playout) -> Result<Status, Error> {
    let Playout { source, from, moves, solution, options } = arguments;
    pipeline::run(&options, |limits| {
        let game = source.read(limits)?;
        let start = from.map(|id| game.defined(id).map_err(|e| e.within("--from"))).transpose()?;
        let start = start
            .or(game.start)
            .ok_or_else(|| Error::input("the game has no start; give --from"))?;
        let mut next = vec![None; game.vertex_count()];
        for path in &solution {
            for (slot, given) in next.iter_mut().zip(Solution::read(path, &game, limits)?.moves) {
                let given = given.map(|id| game.defined(id).map_err(|e| e.within(path.display())));
                *slot = given.transpose()?.or(*slot);
            }
        }
        for list in &moves {
            for (v, w) in
                input::list("--moves", list, limits, |text| lists::parse_moves(text, &game))?
            {
                next[v as usize] = Some(w);
            }
        }
        Ok(facts::play(&game, &game.play(start, |v| next[v as usize])?))
    })
}

pub(super) fn info(Info { source, within, options }: Info) -> Result<Status, Error> {
    pipeline::run(&options, |limits| {
        let (game, within) = GamePart { file: source, within }.with_set(limits)?;
        Ok(facts::info(&game, &within))
    })
}
