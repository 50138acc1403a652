//! The `sweep plan` command.

use crate::cli::destination::{self, Destination};
use crate::cli::options::{self, ReadingOptions};
use crate::domineering::Player;
use crate::parity::Conventions;
use crate::report::Status;
use crate::subject::{self, Subject};
use crate::sweep::{Folder, Games, Goal, Plan, Splitting};
use crate::sylver::Position;
use crate::{Error, Limits};
use std::num::NonZeroUsize;
use std::path::Path;

const WHOLE: &str = "not split, since the lemmas of a finite position repeat each other's search; \
    `sylver solve --checkpoint DIR` uses all threads";
const REPEATED: &str = "the lemmas of a finite position repeat each other's search; \
    `sylver solve --checkpoint DIR` is faster";

/// Divide a ledger, a folder of parity games, a position or a board into shards
#[derive(clap::Args)]
#[command(after_help = "Examples:
  certamen sweep plan paper.toml -o sweep
  certamen sweep plan games --audit -o sweep
  certamen sweep plan 16,20,34 -o sweep
  certamen sweep plan 9x9 --first vertical --depth 2 -o sweep")]
pub(super) struct Arguments {
    /// A *.toml ledger, a folder of *.pg games, a Sylver Coinage position or a Domineering board
    #[arg(value_name = "LEDGER|FOLDER|POSITION|BOARD", required = true)]
    subject: Vec<String>,
    /// The folder of the sweep, which must be new or hold this same plan
    #[arg(short, long, value_name = "DIR", value_parser = destination::folder())]
    output: Destination,
    /// Print one JSON object in place of text
    #[arg(long)]
    json: bool,
    /// Put this many instances in a shard [default: for about 128 shards]
    #[arg(long, value_name = "N", help_heading = "Many instances")]
    shard_size: Option<NonZeroUsize>,
    /// Use the wider ranges that the ledger's claims give under `deep`
    #[arg(long, help_heading = "Many instances")]
    deep: bool,
    /// Audit NAME.sol for each game NAME.pg, in place of solving it
    #[arg(long, help_heading = "Many instances")]
    audit: bool,
    #[command(flatten)]
    reading: ReadingOptions,
    /// Settle a board for this starter alone
    #[arg(long, value_name = "vertical|horizontal", value_parser = options::parser(subject::starter), help_heading = "One proof")]
    first: Option<Player>,
    /// Split this many moves deep from the start [default: 1, or 0 for a finite position]
    #[arg(long, value_name = "MOVES", value_parser = clap::value_parser!(u8).range(..=16), help_heading = "One proof")]
    depth: Option<u8>,
    /// Split a lemma that stops at a limit, down to this many moves from the root
    #[arg(long, value_name = "MOVES", default_value_t = 4, value_parser = clap::value_parser!(u8).range(..=16), help_heading = "One proof")]
    max_depth: u8,
    /// Try at least this many moves of a split position in a round
    #[arg(long, value_name = "N", default_value = "2", help_heading = "One proof")]
    width: NonZeroUsize,
}

pub(super) fn run(arguments: Arguments) -> Result<Status, Error> {
    let limits = Limits::default();
    let folder = Folder::create(&arguments.output, arguments.plan(&limits)?, &limits)?;
    let note = match folder.plan() {
        Plan::Proof { goal, shape } if is_finite(goal) && shape.depth == 0 => Some(WHOLE),
        Plan::Proof { goal, .. } if is_finite(goal) => Some(REPEATED),
        _ => None,
    };
    super::print_status(&folder, note, arguments.json, &limits)
}

/// Whether the goal is a finite position, whose moves all need nearly the same P-positions.
fn is_finite(goal: &Goal) -> bool {
    matches!(goal, Goal::Sylver(numbers) if Position::of(numbers).is_ok_and(|p| p.is_finite()))
}

impl Arguments {
    fn plan(&self, limits: &Limits) -> Result<Plan, Error> {
        let (subject, shard_size) = (self.subject.join(" "), self.shard_size.map(usize::from));
        let path = Path::new(&subject);
        let conventions = self.reading.conventions();
        let plan = if path.is_dir() {
            let games = Games::below(path, self.audit, conventions)?;
            Plan::Games { games, shard_size }
        } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
            Plan::of_ledger(path, self.deep, shard_size, limits)?
        } else {
            let goal = self.goal(&subject, limits)?;
            let depth = self.depth.unwrap_or_else(|| self.default_depth(&goal, limits));
            let max_depth = self.max_depth.max(depth);
            Plan::Proof { goal, shape: Splitting { depth, max_depth, width: self.width.get() } }
        };
        let is_board = matches!(plan, Plan::Proof { goal: Goal::Domineering { .. }, .. });
        let stray = match plan {
            _ if self.first.is_some() && !is_board => "--first needs a board",
            Plan::Games { .. } | Plan::Proof { .. } if self.deep => "--deep needs a ledger",
            Plan::Ledger { .. } | Plan::Proof { .. }
                if self.audit || conventions != Conventions::default() =>
            {
                "--audit, --min-parity and --dead-ends need a folder of games"
            }
            _ => return Ok(plan),
        };
        Err(Error::input(stray))
    }

    /// A folder that is planned already keeps its depth.
    fn default_depth(&self, goal: &Goal, limits: &Limits) -> u8 {
        match Folder::open(&self.output, limits).as_ref().map(Folder::plan) {
            Ok(Plan::Proof { shape, .. }) => shape.depth,
            _ => u8::from(!is_finite(goal)),
        }
    }

    fn goal(&self, subject: &str, limits: &Limits) -> Result<Goal, Error> {
        match Subject::read(subject, limits)? {
            Subject::Position(position) => Ok(Goal::Sylver(position.generators().into())),
            Subject::Board(board) => {
                Ok(Goal::Domineering { cells: board.cells().into(), starter: self.first })
            }
            Subject::Game(_) | Subject::Specification { .. } => {
                Err(Error::input("one game is not divided; name a folder of games"))
            }
            Subject::Family { .. } => Err(Error::input("a family is not divided; use a ledger")),
        }
    }
}
