//! The `sylver solve` command.

use super::{PositionWords, listing};
use crate::cli::job;
use crate::cli::lemmas::CheckpointOptions;
use crate::cli::options::{self, ProofOptions};
use crate::report::{Report, Status};
use crate::sylver::{
    self, Answer, Attempt, Form, OpenQuestion, Options, Outcome, Position, SettledMoves,
};
use crate::{Error, subject};
use serde_json::{Value, json};

/// Decide who wins a position, finite or not
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen sylver solve 4,11,13,14 --all-moves
  certamen sylver solve 8,14 --expect P -o proofs/8-14.cert
  certamen sylver solve 8 --lemmas proofs
  certamen sylver solve 16,21,156 --checkpoint saved --time-limit 1
  certamen sylver solve 16 --effort 100")]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    position: PositionWords,
    /// Find every winning move, and prove that there is no other
    #[arg(long)]
    all_moves: bool,
    /// Use the inductive definition alone, with no theorem as a leaf
    #[arg(long)]
    explicit: bool,
    /// How the proof covers the positions above one of gcd 2
    #[arg(long, value_enum, default_value_t, conflicts_with = "explicit")]
    form: Form,
    /// Exit with status 1 unless this is the outcome
    #[arg(long, value_name = "P|N", value_parser = options::parser(subject::sylver_outcome))]
    expect: Option<Outcome>,
    #[command(flatten)]
    lemmas: CheckpointOptions,
    #[command(flatten)]
    options: ProofOptions,
    /// Try moves up to N from a position that no rule can prove P
    #[arg(long, value_name = "N", default_value_t = sylver::DEFAULT_MOVE_BOUND, help_heading = "Limits",
        value_parser = clap::value_parser!(u32).range(2..=1_000_000))]
    move_bound: u32,
    #[arg(long, value_name = "MILLIONS", help_heading = "Limits", help = format!(
        "Stop undecided after this many million steps of search \
         [default: {} for a position that no rule can prove P, otherwise no bound]",
        sylver::DEFAULT_EFFORT
    ))]
    effort: Option<u64>,
}

pub(super) fn run(arguments: Arguments) -> Result<Status, Error> {
    let Arguments { all_moves, explicit, form, move_bound, effort, expect, .. } = arguments;
    let position = arguments.position.parse()?;
    let options = Options { all_moves, explicit, form, move_bound, effort, ..Options::default() };
    let solve = |library: &_, checkpoint: Option<&_>, limits: &_| {
        // Even with nowhere to save them, the moves that are settled by then are worth printing.
        if checkpoint.is_none() {
            job::catch_signals(limits)?;
        }
        Ok(match sylver::attempt(&position, &options, library, checkpoint, limits)? {
            Attempt::Proved(verified) => Ok(verified),
            Attempt::Open(progress) => Err(undecided(&position, &progress, expect)),
        })
    };
    arguments.lemmas.prove(
        &arguments.options,
        sylver::Library::insert,
        solve,
        |verified, report| {
            if let Some(expected) = expect {
                let is_met = Answer::of(verified).is_some_and(|answer| answer.outcome == expected);
                report.expectation(format!("{expected:?}"), is_met);
            }
        },
    )
}

/// What is known of the moves. Each verdict in it has been checked.
fn undecided(position: &Position, progress: &OpenQuestion, expect: Option<Outcome>) -> Report {
    let mut report = Report::of_failure(&Error::Undecided(progress.reason.clone()));
    let SettledMoves { winning, refuted } = &progress.settled;
    if !winning.is_empty() {
        report.line("proved", format!("{position} is an N-position"));
        report.line("winning", listing(winning.iter()));
        report.field("outcome", "N");
        report.field("winning_moves", winning.as_slice());
        report.field("complete", false);
        if let Some(expected) = expect {
            report.expectation(format!("{expected:?}"), expected == Outcome::N);
        }
    }
    let replies = refuted.iter().filter_map(|&(number, reply)| Some((number, reply?)));
    let replies: Vec<String> =
        replies.map(|(number, reply)| format!("{number} by {reply}")).collect();
    let enders = refuted.iter().filter(|(_, reply)| reply.is_none());
    let enders: Vec<u32> = enders.map(|&(number, _)| number).collect();
    report.line("refuted", listing(replies.iter()));
    if !enders.is_empty() {
        report.line("refuted", format!("{}, which leave enders", listing(enders.iter())));
    }
    report.line("open", listing(progress.open.iter()));
    if !progress.exhaustive {
        report.line("not listed", format!("moves above {}", progress.last_move));
    }
    let refuted = refuted.iter().map(|(number, reply)| json!({ "move": number, "reply": reply }));
    report.field("position", position.generators());
    report.field("refuted", refuted.collect::<Value>());
    report.field("open", progress.open.as_slice());
    report.field("last_move", progress.last_move);
    report.field("exhaustive", progress.exhaustive);
    report
}
