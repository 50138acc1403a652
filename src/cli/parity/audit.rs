//! The `parity audit` command.

use super::controller::Judged;
use super::input::{self, GameFile};
use super::solve::write_solution;
use crate::cli::destination::{self, Destination};
use crate::cli::options::ProofOptions;
use crate::cli::pipeline;
use crate::parity::report::audit::{IgnoredMove, name_ignored};
use crate::parity::synthesis::{Reply, Specification};
use crate::parity::{self, Player, Scope, Solution, Verdict};
use crate::report::Status;
use crate::{Error, Limits, files};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// Judge another solver's solution, or a specification's controller, and prove the verdict
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen parity audit game.pg game.sol -o audit.cert
  certamen parity audit game.pg game.sol --player even
  my-solver game.pg | certamen parity audit game.pg - --winners-only
  certamen parity audit arbiter.ehoa arbiter.aag

Exit status 0 is `correct`, and 1 is `wrong` or `incomplete`.")]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    source: GameFile,
    /// A paritysol file, or what Oink or PGSolver prints; for a specification, a circuit in
    /// AIGER, a Mealy machine in HOA or SYNTCOMP's answer; - is standard input
    #[arg(value_name = "SOLUTION")]
    claimed: PathBuf,
    /// Pass a solution that leaves out vertices or moves, if what it says holds
    #[arg(long)]
    partial: bool,
    /// As --partial, and judge the winners and only this player's moves
    #[arg(long, ignore_case = true)]
    player: Option<Player>,
    /// As --partial, and judge no moves
    #[arg(long)]
    winners_only: bool,
    /// Write the winners and moves that the audit proved, as a paritysol file
    #[arg(long, value_name = "FILE", value_parser = destination::file(&["sol"]))]
    solution: Option<Destination>,
    #[command(flatten)]
    options: ProofOptions,
}

pub(super) fn run(arguments: Arguments) -> Result<Status, Error> {
    let Arguments { source, claimed, partial, player, winners_only, solution, options } = arguments;
    if [&source.path, &claimed] == [Path::new("-"); 2] {
        return Err(Error::input("standard input can hold the game or the solution, not both"));
    }
    let scope = match player {
        _ if winners_only => Scope::WinnersOnly,
        Some(player) => Scope::Player(player),
        None if partial => Scope::Partial,
        None => Scope::Complete,
    };
    let (ignored, judged) = (OnceLock::new(), OnceLock::new());
    let audit = |limits: &Limits| {
        limits.enter("read");
        let in_game = |error: Error| error.within(source.path.display());
        let in_claim = |error: Error| error.within(claimed.display());
        let (text, said) =
            (files::read_text(&source.path, limits)?, files::read(&claimed, limits)?);
        let is_circuit = ["aag", "aig", "hoa"].contains(&files::format_of(&claimed).as_str());
        if parity::parse::is_hoa(&text) && (is_circuit || Reply::is_one(&said)) {
            if solution.is_some() || player.is_some() {
                return Err(Error::input(
                    "--solution and --player are for games, not for controllers",
                ));
            }
            let mut specification = Specification::parse(&text, limits).map_err(in_game)?;
            let reply = Reply::parse(&said, specification.automaton(), limits).map_err(in_claim)?;
            let (found, verified) =
                Judged::of(&mut specification, reply, partial || winners_only, limits)?;
            judged.get_or_init(|| found);
            return Ok(verified);
        }
        let game = parity::parse(&text, source.reading.conventions(), limits).map_err(in_game)?;
        let claimed = Solution::parse(&files::decode_text(&said), &game).map_err(in_claim)?;
        drop((text, said));
        ignored.get_or_init(|| IgnoredMove::all(&game, &claimed));
        parity::audit(game, claimed, scope, limits)
    };
    pipeline::prove(&options, audit, |verified, report| {
        solution.iter().try_for_each(|path| write_solution(verified, path))?;
        ignored.get().into_iter().for_each(|moves| name_ignored(moves, report));
        let verdict = match judged.get() {
            Some(judged) => judged.describe(report),
            None => input::answer(verified).verdict().expect("an audit has a verdict"),
        };
        // "verified" would be true of the certificate, but reads as a pass for a wrong solution.
        report.retitle(verdict.name());
        report.require(verdict == Verdict::Correct);
        Ok(())
    })
}
