//! A position of either game whose proof can be split, behind one face.

use crate::checker::sylver::Claim as SylverClaim;
use crate::checker::{Statement, Verified, domineering::Claim};
use crate::checkpoint::Checkpoint;
use crate::domineering::{self, Board, Cell, Player, Question};
use crate::sylver::{self, Position};
use crate::{Error, Limits};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The question who wins.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Goal {
    /// From the position with these minimal generators.
    Sylver(Vec<u32>),
    /// On this board with this starter, or with each.
    Domineering { cells: Vec<Cell>, starter: Option<Player> },
}

/// The verified statements that a goal's proof may cite.
#[derive(Default)]
pub(super) struct Citable {
    sylver: sylver::Library,
    domineering: domineering::Library,
}

impl Citable {
    pub(super) fn insert(&mut self, verified: &Verified) {
        self.sylver.insert(verified);
        self.domineering.insert(verified);
    }
}

impl Goal {
    /// Whether the goal is the conjunction of its children, and not a choice among them.
    pub(super) fn is_conjunction(&self) -> bool {
        matches!(self, Goal::Domineering { starter: None, .. })
    }

    /// The goals one move on, in the order in which to try them. Moves that a theorem refutes
    /// are left out, and a goal that is solved at a glance has no children.
    pub(super) fn children(&self, limits: &Limits) -> Result<Vec<Goal>, Error> {
        let board_goal =
            |board: &Board, starter| Goal::Domineering { cells: board.cells().into(), starter };
        match self {
            Goal::Sylver(generators) => {
                let position = Position::of(generators)?;
                let options = sylver::Options { effort: Some(0), ..Default::default() };
                let glance =
                    sylver::attempt(&position, &options, &Default::default(), None, limits)?;
                limits.poll()?;
                let sylver::Attempt::Open(progress) = glance else { return Ok(Vec::new()) };
                let winning = progress.settled.winning;
                let moves = if winning.is_empty() { progress.open } else { winning };
                let child = |&number| Ok(Goal::Sylver(position.after(number)?.generators().into()));
                moves.iter().map(child).collect()
            }
            Goal::Domineering { cells, starter } => {
                let board = Board::new(cells.iter().copied());
                let Some(mover) = *starter else {
                    return Ok([Player::Left, Player::Right]
                        .map(|p| board_goal(&board, Some(p)))
                        .into());
                };
                let moves = domineering::ordered_moves(&board, mover).into_iter();
                let rests = moves.filter_map(|cell| board.after(mover, cell));
                Ok(rests.map(|rest| board_goal(&rest, Some(mover.opponent()))).collect())
            }
        }
    }

    /// Whether the player to move wins, if the statement answers this goal. Both starters' goal
    /// has no mover, and counts as won.
    pub(super) fn answer_in(&self, statement: &Statement) -> Option<bool> {
        match (self, statement) {
            (Goal::Sylver(goal), Statement::Sylver(statement)) => match &statement.claims[..] {
                [SylverClaim::P(position)] if position == goal => Some(false),
                [SylverClaim::N { position, .. }] if position == goal => Some(true),
                _ => None,
            },
            (Goal::Domineering { cells, starter }, Statement::Domineering(statement)) => {
                let Claim::Winners(starts) = &statement.claim else { return None };
                let wins = |mover: Player| {
                    let start = starts.iter().find(|start| start.starter == mover)?;
                    // That one opening loses says nothing of the others.
                    (start.winner == mover || start.opening.is_none())
                        .then_some(start.winner == mover)
                };
                let both = || wins(Player::Left).and(wins(Player::Right)).map(|_| true);
                starter.map_or_else(both, wins).filter(|_| statement.board == *cells)
            }
            _ => None,
        }
    }

    pub(super) fn prove(
        &self,
        library: &Citable,
        checkpoint: Option<&Checkpoint>,
        limits: &Limits,
    ) -> Result<Verified, Error> {
        match self {
            Goal::Sylver(generators) => {
                let (position, options) = (Position::of(generators)?, Default::default());
                match sylver::attempt(&position, &options, &library.sylver, checkpoint, limits)? {
                    sylver::Attempt::Proved(verified) => Ok(verified),
                    sylver::Attempt::Open(progress) => Err(Error::Undecided(progress.reason)),
                }
            }
            Goal::Domineering { cells, starter } => {
                let board = Board::new(cells.iter().copied());
                let question = starter.map_or(Question::Outcome, Question::Starter);
                domineering::attempt(&board, question, &library.domineering, checkpoint, limits)
            }
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Goal::Sylver(generators) => {
                let listed: Vec<_> = generators.iter().map(u32::to_string).collect();
                write!(f, "{{{}}}", listed.join(", "))
            }
            Goal::Domineering { cells, starter } => {
                write!(f, "{}", Board::new(cells.iter().copied()))?;
                starter.iter().try_for_each(|starter| write!(f, " with {starter:?} to move"))
            }
        }
    }
}
