//! The `domineering` commands.

use super::job;
use super::lemmas::CheckpointOptions;
use super::options::ProofOptions;
use super::status::Status;
use crate::checker::Verified;
use crate::domineering::{self, Answer, Attempt, Board, Library, Outcome, Player, Question, Value};
use crate::report::Report;
use crate::{Error, Limits};
use std::fmt::Display;

const BOARD: &str = "5x4 (rows by columns), rows such as '.#|.#|..' (. is free), cells such as \
                     '(0,0),(0,1)', or a file that holds one of these or a drawn grid";

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Value(ValueArguments),
    Solve(SolveArguments),
    Compare(CompareArguments),
    Audit(super::table::DomineeringArguments),
    Test(super::test::DomineeringArguments),
}

/// Prove a board's canonical value
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen domineering value '.#|.#|..'
  certamen domineering value 2x3 --expect '3/4 + +-5/4' -o 2x3.cert")]
pub(super) struct ValueArguments {
    #[arg(help = BOARD)]
    board: String,
    /// Exit with status 1 unless the board equals this game, such as 1/2, '^*' or '{2|0} - 1'
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    expect: Option<String>,
    #[command(flatten)]
    options: ProofOptions,
}

/// Prove who wins a board, and with which first move
#[derive(clap::Args)]
#[command(
    after_help = "Left plays vertically. (0,0) is the bottom left cell, and a move is named by \
its upper or right-hand cell.

Examples:
  certamen domineering solve 8x8 -o 8x8.cert
  certamen domineering solve 6x9 --first horizontal --expect L
  certamen domineering solve 4x4 --first vertical --move 1,1"
)]
pub(super) struct SolveArguments {
    #[arg(help = BOARD)]
    board: String,
    /// Exit with status 1 unless this is the outcome; with --first, unless it has the same winner
    #[arg(long, value_name = "L|R|N|P")]
    expect: Option<String>,
    /// Settle only the game in which this player starts
    #[arg(long, value_enum, value_name = "PLAYER", ignore_case = true)]
    first: Option<Starter>,
    /// Judge this first move, X,Y, of the --first player [default player: vertical]
    #[arg(long = "move", value_name = "CELL", allow_hyphen_values = true)]
    opening: Option<String>,
    #[command(flatten)]
    lemmas: CheckpointOptions,
    #[command(flatten)]
    options: ProofOptions,
}

/// Prove that a board is greater than, less than, equal to or confused with a board or a value
#[derive(clap::Args)]
#[command(after_help = "Greater is better for Left, who plays vertically.

Examples:
  certamen domineering compare 3x3 2x2
  certamen domineering compare 4x2 0
  certamen domineering compare 2x3 -1/2")]
pub(super) struct CompareArguments {
    #[arg(help = BOARD)]
    board: String,
    /// Another board, or a value such as 1/2, '*' or '{1|-1}'
    #[arg(value_name = "BOARD|VALUE", allow_hyphen_values = true)]
    other: String,
    #[command(flatten)]
    options: ProofOptions,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Starter {
    /// Left
    #[value(alias = "left", alias = "v", alias = "l")]
    Vertical,
    /// Right
    #[value(alias = "right", alias = "h", alias = "r")]
    Horizontal,
}

pub(super) fn run(command: Command) -> Result<Status, Error> {
    match command {
        Command::Value(arguments) => value(arguments),
        Command::Solve(arguments) => solve(arguments),
        Command::Compare(arguments) => compare(arguments),
        Command::Audit(arguments) => super::table::domineering(arguments),
        Command::Test(arguments) => super::test::domineering(arguments),
    }
}

fn value(ValueArguments { board, expect, options }: ValueArguments) -> Result<Status, Error> {
    let expected =
        expect.map(|text| Value::parse(&text).map_err(|e| e.within("--expect"))).transpose()?;
    let prove = |limits: &Limits| domineering::value(&read(&board, limits)?, limits);
    job::prove(&options, prove, |verified, report| {
        Ok(judge(expected, verified, report, |expected, answer| {
            answer.value().as_ref() == Some(expected)
        }))
    })
}

fn solve(arguments: SolveArguments) -> Result<Status, Error> {
    let SolveArguments { board, expect, first, opening, lemmas, options } = arguments;
    let expected =
        expect.map(|text| text.parse::<Outcome>().map_err(|e| e.within("--expect"))).transpose()?;
    let opening =
        opening.map(|text| domineering::parse_cell(&text).map_err(|e| e.within("--move")));
    let starter =
        if matches!(first, Some(Starter::Horizontal)) { Player::Right } else { Player::Left };
    let question = match (first, opening.transpose()?) {
        (None, None) => Question::Outcome,
        (_, None) => Question::Starter(starter),
        (_, Some(cell)) => Question::Move(starter, cell),
    };
    let mut library = Library::default();
    let (limits, overrun) = lemmas.resume(&options, |lemma| library.insert(lemma))?;
    let solve = || {
        let board = read(&board, &limits)?;
        match domineering::attempt(&board, question, &library, lemmas.is_kept(), &limits)? {
            Attempt::Proved(verified) => Ok(Ok(verified)),
            Attempt::Open { reason, lemmas: proved } => {
                let mut report = Report::of_failure(&Error::Undecided(reason));
                lemmas.save(&proved, false, &mut report)?;
                Ok(Err(report))
            }
        }
    };
    let conclude = |verified| {
        let mut report = Report::of(&verified);
        lemmas.mention(&verified, &mut report);
        let status = judge(expected, &verified, &mut report, |expected, answer| {
            answer.starts().iter().all(|start| start.winner == expected.winner(start.starter))
        });
        (report, status)
    };
    let (report, status) =
        job::attempt(&options, &limits, overrun, solve)?.map_or_else(|failure| failure, conclude);
    job::finish(report, &options.job, &limits).map(|()| status)
}

fn compare(CompareArguments { board, other, options }: CompareArguments) -> Result<Status, Error> {
    let prove = |limits: &Limits| {
        let board = read(&board, limits)?;
        match Value::parse(&other) {
            Err(fault) if domineering::resembles_value(&other) => Err(fault.within("the value")),
            Err(_) => domineering::compare(&board, &Board::read(&other, limits)?, limits),
            Ok(value) => domineering::compare_value(&board, &value, limits),
        }
    };
    job::prove(&options, prove, |_, _| Ok(Status::Proved))
}

fn read(board: &str, limits: &Limits) -> Result<Board, Error> {
    limits.enter("read");
    Board::read(board, limits)
}

fn judge<T: Display>(
    expected: Option<T>,
    verified: &Verified,
    report: &mut Report,
    is_met: impl FnOnce(&T, Answer) -> bool,
) -> Status {
    let Some(expected) = expected else { return Status::Proved };
    let met = Answer::of(verified).is_some_and(|answer| is_met(&expected, answer));
    report.field("expected", expected.to_string());
    report.field("as_expected", met);
    if met {
        return Status::Proved;
    }
    report.line("expected", format!("{expected}, which is refuted"));
    Status::Refuted
}
