//! The `domineering` commands.

use super::lemmas::CheckpointOptions;
use super::options::{self, ProofOptions};
use super::pipeline;
use crate::domineering::{
    self, Answer, Board, Family, FamilyAnswer, Library, Outcome, Player, Question, Value,
};
use crate::report::Status;
use crate::{Error, Limits, subject};

const BOARD: &str = "5x4 (rows by columns), rows such as '.#|.#|..' (. is free), cells such as \
                     '(0,0),(0,1)', or a file that holds one of these or a drawn grid";

#[derive(clap::Subcommand)]
pub(super) enum Command {
    Value(ValueArguments),
    Solve(SolveArguments),
    Compare(CompareArguments),
    Family(FamilyArguments),
    Census(CensusArguments),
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
    #[arg(long, value_name = "L|R|N|P", value_parser = options::parser(subject::outcome))]
    expect: Option<Outcome>,
    /// Settle only the game in which this player starts
    #[arg(long, value_name = "vertical|horizontal", value_parser = options::parser(subject::starter))]
    first: Option<Player>,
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

/// Prove who wins the rectangles of one breadth, for every length, and list the exceptions
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen domineering family '3 x n'
  certamen domineering family '5 x n' --from 6 --expect R
  certamen domineering family '2n x 7'")]
pub(super) struct FamilyArguments {
    /// Rows by columns, such as '3 x n', 'n x 3', or '6 x 2n' for the even lengths
    family: String,
    /// Settle every n from here on, however long it takes [default: a hard n may stay open]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    from: Option<u32>,
    /// Exit with status 1 unless every n, from --from or else from 1, has this outcome
    #[arg(long, value_name = "L|R|N|P", value_parser = options::parser(subject::outcome))]
    expect: Option<Outcome>,
    #[command(flatten)]
    options: ProofOptions,
}

/// Prove the greatest temperature of the small connected boards, or which of them have a value
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen domineering census --cells 8
  certamen domineering census --cells 6 --value 1/2")]
pub(super) struct CensusArguments {
    /// Take every connected board of at most this many cells
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(1..))]
    cells: u8,
    /// List the boards that equal this game, and not the hottest
    #[arg(long, allow_hyphen_values = true)]
    value: Option<String>,
    #[command(flatten)]
    options: ProofOptions,
}

pub(super) fn run(command: Command) -> Result<Status, Error> {
    match command {
        Command::Value(arguments) => value(arguments),
        Command::Solve(arguments) => solve(arguments),
        Command::Compare(arguments) => compare(arguments),
        Command::Family(arguments) => family(arguments),
        Command::Census(arguments) => census(arguments),
        Command::Audit(arguments) => super::table::domineering(arguments),
        Command::Test(arguments) => super::test::domineering(arguments),
    }
}

fn value(ValueArguments { board, expect, options }: ValueArguments) -> Result<Status, Error> {
    let expected =
        expect.map(|text| Value::parse(&text).map_err(|e| e.within("--expect"))).transpose()?;
    let prove = |limits: &Limits| domineering::value(&read(&board, limits)?, limits);
    pipeline::prove(&options, prove, |verified, report| {
        if let Some(expected) = expected {
            let value = Answer::of(verified).and_then(|answer| answer.value());
            report.expectation(&expected, value.as_ref() == Some(&expected));
        }
        Ok(())
    })
}

fn solve(arguments: SolveArguments) -> Result<Status, Error> {
    let SolveArguments { board, expect, first, opening, lemmas, options } = arguments;
    let opening =
        opening.map(|text| domineering::parse_cell(&text).map_err(|e| e.within("--move")));
    let starter = first.unwrap_or(Player::Left);
    let question = match (first, opening.transpose()?) {
        (None, None) => Question::Outcome,
        (_, None) => Question::Starter(starter),
        (_, Some(cell)) => Question::Move(starter, cell),
    };
    let board = read(&board, &options.job.limits.limits())?;
    let solve = |library: &_, checkpoint: Option<&_>, limits: &_| {
        domineering::attempt(&board, question, library, checkpoint, limits).map(Ok)
    };
    lemmas.prove(&options, Library::insert, solve, |verified, report| {
        if let (Some(expected), Some(answer)) = (expect, Answer::of(verified)) {
            let mut starts = answer.starts().iter();
            let is_met = starts.all(|start| start.winner == expected.winner(start.starter));
            report.expectation(expectation(expected, question), is_met);
            report.field("expected", expected.to_string());
        }
    })
}

/// What `--expect` asks. One start or one move can bear out an outcome, or not, for itself alone.
fn expectation(outcome: Outcome, question: Question) -> String {
    match question {
        Question::Outcome => outcome.to_string(),
        Question::Starter(starter) => {
            format!("{:?} to win if {starter:?} starts", outcome.winner(starter))
        }
        Question::Move(starter, cell) => {
            format!("{:?} to win if {starter:?} starts at {cell:?}", outcome.winner(starter))
        }
    }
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
    pipeline::prove(&options, prove, |_, _| Ok(()))
}

fn family(
    FamilyArguments { family, from, expect, options }: FamilyArguments,
) -> Result<Status, Error> {
    let (family, first) = (Family::parse(&family)?, from.unwrap_or(1));
    // An expectation is judged only on lengths that are settled.
    let from = from.or(expect.map(|_| first));
    let prove = |limits: &Limits| domineering::family(family, from, limits);
    pipeline::prove(&options, prove, |verified, report| {
        if let (Some(expected), Some(answer)) = (expect, FamilyAnswer::of(verified)) {
            let mut lengths = first..=first.max(answer.threshold());
            let is_met = lengths.all(|n| answer.outcome(n) == Some(expected));
            report.expectation(format!("{expected} for every n >= {first}"), is_met);
            report.field("expected", expected.to_string());
        }
        Ok(())
    })
}

fn census(CensusArguments { cells, value, options }: CensusArguments) -> Result<Status, Error> {
    let value =
        value.map(|text| Value::parse(&text).map_err(|e| e.within("--value"))).transpose()?;
    let prove = |limits: &Limits| domineering::census(cells, value.as_ref(), limits);
    pipeline::prove(&options, prove, |_, _| Ok(()))
}

fn read(board: &str, limits: &Limits) -> Result<Board, Error> {
    limits.enter("read");
    Board::read(board, limits)
}
